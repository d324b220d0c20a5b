# yaml-language-server: $schema=../../schemas/rulebook.schema.json
turnout: 1
id: foursies
title: Foursies
about: Race along seven rows. Whoever first has four tiles on their side of a row wins all of it.
players: 2
include: [edge-matching, opening-draw, lay-or-pass]

zones:
  board: {about: Seven rows run east and west from a centre line. Seat 0 owns the west side and seat 1 the east.}
  stock:
    seen_by: nobody
    starts_with: "[tile for tile in deck if tile.shape in [straight, switch]]"
    about: Only the tiles without a bend are used. Those still to be drawn lie face down.
  marker: {seen_by: nobody, about: One tile lies face down to mark the centre line.}
  won: {per: player, seen_by: all, about: The tiles that a player has won lie face up.}

define:
  on_my_side(space): space.x < 0 if me.seat == 0 else space.x > 0
  row_of(space): "[other for other in cells(board) if other.y == space.y]"

routines:
  start_row:
    of: [row]
    about: A row starts with the top tile of the stock, laid on the centre line.
    ruling: It is given one quarter turn clockwise, so that its routes run east and west.
    do:
      - id: lay
        place: top(stock)
        to: board
        at: cell(0, row)
        rotation: 1
        say: "A row starts with a {moved}."

setup:
  - {id: shuffle, shuffle: stock, about: Shuffle the tiles.}
  - id: centre-line
    about: Lay seven tiles in a line from north to south, with their routes running east and west.
    for_each: row
    in: numbers(0, 6)
    do:
      - {id: start-row, run: start_row(row)}
  - {id: marker, move: 1, from: stock, to: marker, about: Put one tile face down as the marker., say: A tile is laid face down as the marker.}
  - {id: deal, deal: 3, from: stock, to: hand, about: "Deal three to each player. The younger player begins."}

actions:
  place:
    about: Make a row one tile longer on your own side. That ends your turn.
    choose:
      - {id: cell, else: A tile must go at the end of a row.}
    rules:
      - id: own-side
        require: on_my_side(cell)
        else: You may build only on your own side of the centre line.
    do:
      - id: claim
        when: abs(cell.x) == 4
        move: row_of(cell)
        from: board
        to: me.won
        about: The fourth tile on your side wins you the whole row, with its centre tile and your opponent's tiles.
        say: "Foursies! {me} wins the row."
      - id: refill
        when: abs(cell.x) == 4 and stock
        run: start_row(cell.y)
        about: A tile from the stock starts that row again. If the stock is empty, the row is closed.
      - {id: next, end: turn}

endings:
  - id: blocked
    label: nobody can lay a tile
    when: not stock and nobody_can_place
    about: The game ends once the stock is empty and neither player can lay a tile.

scoring:
  score: max(0, count(me.won) - count(me.hand))
  wins: highest
  about: Your score is the tiles that you have won less those in your hand, but never below 0. The highest wins, and tied players share the win.

display:
  cover: [river-straight, river-to-river-rail, river-rail-straight]
  zones:
    marker: {layout: hidden}
    won: {layout: stack}
    board:
      areas:
        - {id: west, from: [-4, 0], to: [-1, 6], seat: 0, progress: rows}
        - {id: centre-line, from: [0, 0], to: [0, 6], label: Centre}
        - {id: east, from: [1, 0], to: [4, 6], seat: 1, progress: rows}
