# yaml-language-server: $schema=../../schemas/rulebook.schema.json
turnout: 1
id: rivers-roads-rails
title: Rivers, Roads & Rails
about: Build one winding network of rivers, roads and railways, and be the first to lay all your tiles.
players: {min: 1, max: 8}
include: [edge-matching, continuation, opening-draw, lay-or-pass, fewest-pieces]

options:
  hand_size: {type: int, default: 10, min: 1, max: 17, about: Tiles dealt to each player.}
  may_pass:
    type: bool
    default: false
    about: Whether a player who could lay a tile may pass instead.
    ruling: Unless the table agrees otherwise, a player who can lay a tile must.

zones:
  stock: {seen_by: nobody, starts_with: deck, about: The tiles still to be drawn lie face down.}

vars:
  passes: {start: 0, about: Passes in a row since the stock ran out.}

setup:
  - {id: shuffle, shuffle: stock, about: Shuffle the tiles.}
  - {id: deal, deal: hand_size, from: stock, to: hand, about: "Deal {hand_size} to each player."}
  - id: first-tile
    place: top(stock)
    to: board
    at: cell(0, 0)
    about: Lay one tile from the stock to start the board. The youngest player begins.
    say: "The board starts with a {moved}."

actions:
  place:
    about: Lay one tile from your hand on the board. That ends your turn.
    do:
      - {id: forget-passes, set: passes, to: 0}
      - {id: next, end: turn}
  pass:
    rules:
      - {id: must-place, when: not may_pass, about: "You must lay a tile when you can, unless the table has agreed that passing is free."}
    do:
      - {id: count-pass, when: not stock, increase: passes}

endings:
  - id: blocked
    label: nobody can lay a tile
    when: not stock and nobody_can_place
    about: The game ends once the stock is empty and nobody can lay a tile.
  - id: all-passed
    label: everyone has passed
    when: may_pass and passes >= player_count
    about: If passing is free, the game ends when everyone has passed in a row with the stock empty.

display:
  cover: [river-road-rail-straight, river-road-rail-to-rail, road-rail-curve-left]
  vars: {passes: {show: hidden}}
