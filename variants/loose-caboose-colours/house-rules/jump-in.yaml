# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: jump-in
title: Anyone holding the very same card as the top one may play it out of turn
about: Play goes on from the player who jumped in.
for: [loose-caboose-colours]
changes:
  - set: actions.play.by
    to: anyone
  - add: actions.play.rules
    before: drawn-card-only
    item:
      id: same-card
      when: me != current
      require: piece == top(discard)
      about: Anyone may play out of turn, but only the very same card as the top one.
      else: Out of turn, you may play only the very same card as the top one.

scenarios:
  - name: the same card jumps in, and play goes on from there
    players: 4
    given: {discard: [red-5], hand: [[blue-1], [blue-7], [red-5, blue-8], [blue-9]]}
    moves: [{seat: 2, action: play, piece: red-5}]
    then: {discard: [red-5, red-5], hand: [1, 1, 1, 1], to_move: [3]}
  - name: a card that only matches may not jump in, and nobody waits for a jump
    players: 3
    given: {discard: [red-5], hand: [[blue-1], [red-7, blue-5], [red-5, blue-8]]}
    refused:
      - {move: {seat: 1, action: play, piece: red-7}, rule: same-card}
      - {move: {seat: 1, action: play, piece: blue-5}, rule: same-card}
    then: {to_move: [0]}
  - name: a jump may cut short a turn in which a card was drawn
    players: 3
    given: {discard: [red-5], hand: [[red-1], [blue-7], [red-5, blue-8]], stock: [green-2, green-3]}
    moves: [{action: draw}, {seat: 2, action: play, piece: red-5}]
    then: {to_move: [0], legal: [{action: play, piece: red-1}, {action: draw}]}
  - name: a reverse that jumps in turns play round from its player
    players: 4
    given: {discard: [red-reverse], hand: [[blue-1], [blue-7], [red-reverse, blue-8], [blue-9]]}
    moves: [{seat: 2, action: play, piece: red-reverse}]
    then: {direction: -1, to_move: [1]}
  - name: a draw-two that jumps in hits the player after the jumper
    players: 4
    house_rules: [draw-two]
    given: {discard: [red-draw-two], hand: [[blue-1], [blue-7], [red-draw-two, blue-8], [blue-9]]}
    moves: [{seat: 2, action: play, piece: red-draw-two}]
    then: {hand: [1, 1, 1, 3], to_move: [0]}
  - name: a player may go out by jumping in
    given: {discard: [red-5], hand: [[blue-1], [red-5]]}
    moves: [{seat: 1, action: play, piece: red-5}]
    then: {result: {winners: [1], reason: went-out}}
