# yaml-language-server: $schema=../../schemas/rulebook.schema.json
turnout: 1
part: lay-or-pass
title: Passing when no tile can be laid

define:
  nobody_can_place: not any(can(place, player) for player in players)

actions:
  pass:
    about: End your turn without laying a tile.
    say: "{me} passes."
    rules:
      - {id: must-place, require: not can(place), else: You must lay a tile when you can.}
    do:
      - {id: next, end: turn}
