# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: stacking
title: A draw-two may be answered with another, and the total passes on
for: [loose-caboose-colours]
requires: [draw-two]
changes:
  - add: vars.owed
    item: {start: 0, about: The cards that the draw-twos played in a row add up to.}
  - replace: actions.play.do.take-two
    with: {id: take-two, when: piece.special == draw_two, increase: owed, by: 2, about: A draw-two adds two to the cards owed.}
  - add: actions.play.rules
    item:
      id: answer-draw-two
      when: owed
      require: piece.special == draw_two
      about: While cards are owed, you may play only another draw-two, which passes the total on.
      else: Only a draw-two answers a draw-two.
  - add: actions.draw.rules
    item:
      id: no-draw-when-owing
      require: not owed
      about: While cards are owed, you answer the draw-two or take them instead of drawing.
      else: You may not draw while cards are owed.
  - add: actions.pass.rules
    item:
      id: no-pass-when-owing
      require: not owed
      about: While cards are owed, you answer the draw-two or take them instead of passing.
      else: You may not pass while cards are owed.
  - add: endings.went-out.do
    item:
      id: last-draw-two
      when: owed
      move: owed
      from: stock
      to: next_player.hand
      about: If the last card was a draw-two, the next player still takes all that is owed.
      say: "{next_player} takes the {moved}."
  - add: actions.take
    item:
      about: Leave a draw-two unanswered.
      say: "{me} does not answer the draw-two."
      rules: [{id: nothing-owed, require: owed, else: You may take cards only when they are owed.}]
      do:
        - {id: take, move: owed, from: stock, to: me.hand, about: Take all the cards owed., say: "{me} takes {moved}."}
        - {id: settle, set: owed, to: 0, about: Nothing is owed any more.}
        - {id: next, end: turn, about: You lose your turn.}

scenarios:
  - name: a draw-two must be answered or taken
    given: {discard: [red-5], hand: [[red-draw-two, blue-1], [green-draw-two, red-7, caboose]]}
    moves: [{action: play, piece: red-draw-two}]
    refused:
      - {move: {action: play, piece: red-7}, rule: answer-draw-two}
      - {move: {action: draw}, rule: no-draw-when-owing}
    then: {owed: 2, to_move: [1], legal: [{action: play, piece: green-draw-two}, {action: take}]}
  - name: the total passes on, and whoever takes it loses the turn
    players: 3
    given: {discard: [red-5], hand: [[red-draw-two, blue-1], [green-draw-two, red-7], [blue-8]]}
    moves: [{action: play, piece: red-draw-two}, {action: play, piece: green-draw-two}, {action: take}]
    refused: {move: {action: take}, rule: nothing-owed}
    then: {hand: [1, 1, 5], owed: 0, to_move: [0]}
  - name: a last draw-two is still taken
    given: {discard: [red-5], hand: [[red-draw-two], [green-draw-two], [blue-8, blue-9]], turn: 0}
    moves: [{action: play, piece: red-draw-two}]
    then: {result: {winners: [0], scores: [0, 3, 2]}}
  - name: an empty stock is no excuse to pass the total on
    given: {discard: [red-draw-two], hand: [[blue-1], [red-7]], stock: [], owed: 2}
    refused: {move: {action: pass}, rule: no-pass-when-owing}
    then: {legal: [{action: take}]}
  - name: jumping in with the same draw-two adds to the total
    players: 4
    house_rules: [jump-in]
    given: {discard: [red-5], hand: [[red-draw-two, blue-1], [blue-7], [red-draw-two, blue-8], [blue-9]]}
    moves: [{action: play, piece: red-draw-two}, {seat: 2, action: play, piece: red-draw-two}]
    then: {owed: 4, to_move: [3]}
