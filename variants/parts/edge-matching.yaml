# yaml-language-server: $schema=../../schemas/rulebook.schema.json
turnout: 1
part: edge-matching
title: Laying tiles so that their routes join
deck: rivers-roads-rails

zones:
  board: {grid: square, seen_by: all, about: Tiles are laid side by side on the table.}
  hand: {per: player, seen_by: all, about: Each player's tiles lie face up.}

actions:
  place:
    about: Lay a tile from your hand on the board.
    say: "{me} lays a {piece}."
    choose:
      - {id: piece, from: me.hand, else: You can only lay a tile from your own hand.}
      - {id: cell, from: open_cells(board), else: A tile must join an open end.}
      - {id: rotation, from: rotations(piece), else: "A tile is turned by 0, 1, 2 or 3 quarter turns."}
    rules:
      - id: edges-match
        require: fits(board, piece, cell, rotation)
        else: Wherever tiles touch, a river must meet a river, a road a road, a rail a rail and grass grass.
    do:
      - {id: lay, place: piece, to: board, at: cell, rotation: rotation}
