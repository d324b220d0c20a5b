# yaml-language-server: $schema=../../schemas/rulebook.schema.json
turnout: 1
id: roadblock
title: Roadblock
about: Lay your tiles inside a small square, and leave the others nowhere to lay theirs.
players: {min: 2, max: 4}
include: [edge-matching, lay-or-pass, fewest-pieces]

options:
  hand_size: {type: int, default: 10, min: 1, max: 30, about: Tiles dealt to each player.}
  may_decline_draw:
    type: bool
    default: false
    about: Whether a player who cannot lay a tile may pass without drawing.
    ruling: The published rules say that such a player can draw, but their endings assume the draws. So the player must.

zones:
  board: {width: 6, height: 6, about: The board is a square of six spaces by six. Routes may point out of it.}
  stock: {seen_by: nobody, starts_with: deck, about: The tiles still to be drawn lie face down.}

vars:
  draws: {start: 0, resets: turn, about: Tiles drawn this turn.}
  failed_turns: {start: 0, about: Turns in a row that ended in a pass.}

define:
  is_corner(space): count(beside for beside in neighbours(space) if inside(board, beside)) == 2
  points_inward(tile, space, way): all(inside(board, beyond) for beyond in exits(tile, space, way))
  fits_at(tile, space): any(fits(board, tile, space, way) for way in rotations(tile))
  fits_somewhere(tile): any(fits_at(tile, space) for space in open_cells(board))
  draws_allowed: 3
  failures_to_end: 4 if player_count == 2 else player_count

setup:
  - id: corners
    about: Put a curve, picked by chance, in each corner. Turn it so that its routes run along the square's sides.
    for_each: corner
    in: "[space for space in empty_cells(board) if is_corner(space)]"
    do:
      - {id: pick, let: picked, be: random(tile for tile in stock if tile.shape == curve)}
      - id: lay
        place: picked
        from: stock
        to: board
        at: corner
        rotation: first(way for way in rotations(picked) if points_inward(picked, corner, way))
        say: "One corner is a {moved}."
  - {id: shuffle, shuffle: stock, about: Shuffle the other tiles.}
  - id: deal
    deal: hand_size
    from: stock
    to: hand
    about: "Deal {hand_size} to each player. The youngest player begins."

actions:
  place:
    about: Lay one tile from your hand inside the square. You may block a route on purpose. That ends your turn.
    choose:
      - {id: cell, else: A tile must join an open end inside the square.}
    do:
      - {id: forget-failures, set: failed_turns, to: 0}
      - {id: next, end: turn}
  draw:
    about: If you cannot lay a tile, draw one at a time, up to three, and lay one as soon as it fits.
    say: "{me} has no tile that fits."
    rules:
      - {id: must-place, require: not can(place), else: You may draw only when you cannot lay a tile.}
      - {id: draw-limit, require: draws < draws_allowed, else: You may draw at most three tiles in a turn.}
      - {id: nothing-to-draw, require: stock, about: There is no draw once the stock is empty., else: There is nothing left to draw.}
    do:
      - {id: draw, move: 1, from: stock, to: me.hand, say: "{me} draws a {moved}."}
      - {id: count-draw, increase: draws}
  pass:
    about: End your turn without laying a tile. That is a failed turn.
    rules:
      - id: must-draw
        when: not may_decline_draw
        require: not can(draw)
        about: Unless the table lets players decline the draw, you must first draw three tiles, or as many as are left.
        else: Before you pass, you must draw three tiles, or as many as are left.
    do:
      - {id: count-failure, increase: failed_turns}

endings:
  - id: went-out
    label: a player has laid all their tiles
    ruling: The published rules do not say what an empty hand does. Here it wins.
  - id: blocked
    label: nobody can lay a tile
    when: not stock and nobody_can_place
    about: The game ends once the stock is empty and nobody can lay a tile.
  - id: nothing-fits
    label: no tile that is left fits anywhere
    when: nobody_can_place and not any(fits_somewhere(tile) for tile in stock)
    about: The game ends once no tile in any hand or in the stock fits anywhere.
  - id: failed-turns
    when: failed_turns >= failures_to_end
    about: The game ends when everyone has failed a turn in a row, or two turns each with two players.

roles:
  settings:
    board_size: {zones.board.width: value, zones.board.height: value}
    draw_limit: {define.draws_allowed: value}

display:
  cover: [road-curve, road-rail-to-rail, road-straight]
  vars: {draws: {show: hidden}, failed_turns: {label: Passes in a row}}
  actions: {draw: {zone: stock}}
