# yaml-language-server: $schema=../../schemas/scenarios.schema.json
turnout: 1
for: kuhn-poker
scenarios:
  - name: each player has one card and one chip in the pot
    then: {hand: [1, 1], stock: 1, stake: [1, 1], to_move: [0], legal: [{action: pass}, {action: bet}]}
  - name: after two passes the higher card wins one chip
    given: {hand: [[J-spades], [Q-spades]]}
    moves: [{action: pass}, {action: pass}]
    then: {result: {winners: [1], scores: [-1, 1], reason: showdown}}
  - name: after a bet is matched the higher card wins two
    given: {hand: [[K-spades], [Q-spades]]}
    moves: [{action: bet}, {action: bet}]
    then: {result: {winners: [0], scores: [2, -2], reason: showdown}}
  - name: passing after a bet loses the pot, even with the king
    given: {hand: [[J-spades], [K-spades]]}
    moves: [{action: bet}, {action: pass}]
    then: {result: {winners: [0], scores: [1, -1], reason: fold}}
  - name: seat 0 may answer a bet made after its pass
    moves: [{action: pass}, {action: bet}]
    then: {result: none, to_move: [0], stake: [1, 2]}
  - name: seat 0 may match that bet
    given: {hand: [[J-spades], [K-spades]]}
    moves: [{action: pass}, {action: bet}, {action: bet}]
    then: {result: {winners: [1], scores: [-2, 2], reason: showdown}}
  - name: seat 0 may give up to that bet
    given: {hand: [[K-spades], [J-spades]]}
    moves: [{action: pass}, {action: bet}, {action: pass}]
    then: {result: {winners: [1], scores: [-1, 1], reason: fold}}
