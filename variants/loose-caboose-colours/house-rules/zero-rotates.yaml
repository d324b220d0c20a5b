# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: zero-rotates
title: A zero passes every hand on to the next player
ruling: A zero played as the last card wins, and no hands move.
for: [loose-caboose-colours]
rules:
  - {id: zeros, add: zero, about: There is a zero in each colour.}
  - {id: pass-on, when: plays, if: piece is zero, then: [{pass_hands: next}], about: "After a zero, everyone passes their hand to the next player."}

scenarios:
  - name: hands move in the direction of play
    given: {discard: [red-2], hand: [[red-0, blue-1], [blue-2], [blue-3]], turn: 0}
    moves: [{action: play, piece: red-0}]
    then: {hand: [[blue-3], [blue-1], [blue-2]], to_move: [1]}
  - name: and backwards after a reverse
    given: {discard: [red-2], hand: [[red-0, blue-1], [blue-2], [blue-3]], turn: 0, direction: -1}
    moves: [{action: play, piece: red-0}]
    then: {hand: [[blue-2], [blue-3], [blue-1]], to_move: [2]}
  - name: a zero goes on a zero, and a last one wins
    given: {discard: [red-0], hand: [[blue-0], [blue-2]], turn: 0}
    moves: [{action: play, piece: blue-0}]
    then: {result: {winners: [0]}}
  - name: a zero is the lowest number, and begins
    given: {discard: [red-2], hand: [[blue-1], [blue-0, blue-9]]}
    then: {to_move: [1]}
