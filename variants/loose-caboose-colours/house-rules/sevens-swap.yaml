# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: sevens-swap
title: Whoever plays a seven swaps hands with a player of their choice
ruling: A seven played as the last card wins, and nothing is swapped.
for: [loose-caboose-colours]
changes:
  - add: actions.play.choose
    item:
      id: target
      from: others
      when: piece.number == 7 and count(me.hand) > 1
      about: Whoever plays a seven, unless it is their last card, names another player.
      else: A seven needs another player to swap hands with.
  - add: actions.play.do
    before: next
    item:
      id: swap-hands
      when: target
      swap: [me.hand, target.hand]
      about: Whoever plays a seven swaps hands with the player that they named.
      say: "{me} swaps hands with {target}."

scenarios:
  - name: a seven swaps
    given: {discard: [red-2], hand: [[red-7, blue-1], [green-4, green-5]]}
    moves: [{action: play, piece: red-7, target: 1}]
    then: {hand: [[green-4, green-5], [blue-1]]}
  - name: any other player may be chosen, and one must be
    players: 3
    given: {discard: [red-2], hand: [[red-7, red-1], [green-4], [green-5]]}
    refused:
      - {move: {action: play, piece: red-7}, rule: choose-target}
      - {move: {action: play, piece: red-7, target: 0}, rule: choose-target}
    then:
      legal:
        - {action: play, piece: red-7, target: 1}
        - {action: play, piece: red-7, target: 2}
        - {action: play, piece: red-1}
        - {action: draw}
  - name: seat 0 can be chosen too
    given: {discard: [red-2], hand: [[green-4, green-5], [red-7, blue-1]]}
    moves: [{action: play, piece: red-7, target: 0}]
    then: {hand: [[blue-1], [green-4, green-5]], to_move: [0]}
  - name: a last seven wins
    given: {discard: [red-2], hand: [[red-7], [green-8, green-9]]}
    moves: [{action: play, piece: red-7}]
    then: {result: {winners: [0], scores: [0, 2]}}
