# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: no-special-finish
title: The last card may not be a special one
for: [loose-caboose-colours]
changes:
  - add: actions.play.rules
    item:
      id: finish-on-a-number
      when: count(me.hand) == 1
      require: not piece.special
      about: You may not go out on a special card.
      else: Your last card must be a number.

scenarios:
  - name: a last caboose cannot be played
    given: {discard: [red-5], hand: [[caboose], [blue-7]], turn: 0}
    refused: {move: {action: play, piece: caboose, colour: red}, rule: finish-on-a-number}
    then: {legal: [{action: draw}]}
  - name: its holder has no playable card, and so draws until one comes
    given: {discard: [red-5], hand: [[red-reverse], [blue-7]], stock: [green-1, red-2, green-3], turn: 0}
    moves: [{action: draw}]
    then: {hand: [[red-reverse, green-3, red-2], [blue-7]], legal: [{action: play, piece: red-2}, {action: pass}]}
  - name: a special card may be the last but one
    given: {discard: [red-5], hand: [[red-reverse, red-1], [red-7, blue-7]]}
    moves: [{action: play, piece: red-reverse}, {action: play, piece: red-7}, {action: play, piece: red-1}]
    then: {result: {winners: [0], reason: went-out}}
  - name: players left with special cards and nothing to draw are not stuck
    given: {discard: [red-5], hand: [[red-reverse], [caboose]], stock: []}
    moves: [{action: pass}, {action: pass}]
    then: {result: {winners: [0, 1], reason: all-passed}}
  - name: a draw-two is a special card too
    house_rules: [draw-two]
    given: {discard: [red-5], hand: [[red-draw-two], [blue-7]], turn: 0}
    refused: {move: {action: play, piece: red-draw-two}, rule: finish-on-a-number}
