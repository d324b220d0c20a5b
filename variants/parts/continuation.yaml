# yaml-language-server: $schema=../../schemas/rulebook.schema.json
turnout: 1
part: continuation
title: No tile may make it impossible to go on

options:
  continuation:
    type: choice
    values: [every_end, any_end, "off"]
    default: every_end
    about: Which open ends must still be playable after a tile is laid.
    ruling: >-
      With "every end", an open end must remain, and for each empty space that an open end faces, the deck must have
      some tile that would fit, wherever its copies are now. If there is only one such space, that tile must also
      lead on to a new open end. With "any end", one space that could be filled is enough. With "off", anything goes.

define:
  every_end_goes_on(layout): >-
    not dead_ends(layout) and (count(open_cells(layout)) > 1 or any(leads_on(layout, space) for space in open_cells(layout)))
  some_end_goes_on(layout): count(open_cells(layout)) > count(dead_ends(layout))
  goes_on(layout): every_end_goes_on(layout) if continuation == every_end else some_end_goes_on(layout)

roles:
  limits: {going_on: [continuation]}

actions:
  place:
    rules:
      - id: continuation
        when: continuation != 'off'
        require: goes_on(with_piece(board, piece, cell, rotation))
        else: You may not lay a tile that makes it impossible to go on.
