# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: last-card-call
title: Call your last card, or be challenged and draw two
for: [loose-caboose-colours, crazy-eights]
rules:
  - when: plays
    then: [{call: last card, if: held(me) == 1, or_else: [{draw: 2}]}]
    about: Whoever is left with one card must call it. If they are challenged before they do, they draw two.
    ruling: A challenge is too late once somebody has played, drawn or passed.

scenarios:
  - name: a missed call is caught
    given: {discard: [red-2], hand: [[red-5, blue-1], [red-3, red-4], [blue-3, blue-4]], turn: 0}
    moves: [{action: play, piece: red-5}, {seat: 2, action: challenge}]
    then: {hand: [3, 2, 2], to_move: [1]}
  - name: a call is safe
    given: {discard: [red-2], hand: [[red-5, blue-1], [red-3, red-4], [blue-3, blue-4]], turn: 0}
    moves: [{action: play, piece: red-5}, {seat: 0, action: call}]
    refused:
      - {move: {seat: 2, action: challenge}, rule: missed-call}
      - {move: {seat: 0, action: call}, rule: nothing-to-call}
  - name: after the next play it is too late
    given: {discard: [red-2], hand: [[red-5, blue-1], [red-3, red-4, red-8], [blue-3, blue-4]], turn: 0}
    moves: [{action: play, piece: red-5}, {action: play, piece: red-3}]
    refused: {move: {seat: 2, action: challenge}, rule: missed-call}
