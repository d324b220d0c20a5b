# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: slap-six
title: Everyone slaps on a six, and the last draws two
ruling: A six played as the last card wins, and nobody slaps.
for: [loose-caboose-colours, crazy-eights]
rules:
  - when: plays
    if: piece is six
    then: [{race: slap, last: [{draw: 2}]}]
    about: After a six, everyone slaps the pile, and the last to do so draws two cards.

scenarios:
  - name: play waits for the slaps, and the last draws two
    given: {discard: [red-2], hand: [[red-6, blue-1], [red-3], [blue-3]], turn: 0}
    moves: [{action: play, piece: red-6}, {seat: 1, action: slap}, {seat: 0, action: slap}, {seat: 2, action: slap}]
    then: {hand: [1, 1, 3], to_move: [1]}
  - name: there is no slap without a six
    given: {discard: [red-2], hand: [[red-5, blue-1], [red-3]], turn: 0}
    refused: {move: {seat: 0, action: slap}, rule: not-asked}
  - name: nobody plays on meanwhile
    given: {discard: [red-2], hand: [[red-6, blue-1], [red-3], [blue-3]], turn: 0}
    moves: [{action: play, piece: red-6}]
    refused: {move: {seat: 1, action: play, piece: red-3}, rule: answer-first}
    then: {to_move: [0, 1, 2]}
