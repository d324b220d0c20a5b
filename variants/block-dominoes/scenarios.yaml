# yaml-language-server: $schema=../../schemas/scenarios.schema.json
turnout: 1
for: block-dominoes
scenarios:
  - name: two players get seven each
    then: {hand: [7, 7], stock: 14, line: [], to_move: [0]}
  - name: four players share out the whole set
    players: 4
    then: {hand: [7, 7, 7, 7], stock: 0}
  - name: any domino may start the line
    given: {hand: [[1-4, 6-6], [0-1, 2-2]]}
    then: {legal: [{action: play, piece: 1-4}, {action: play, piece: 6-6}]}
  - name: the first domino opens both ends
    given: {hand: [[1-4, 6-6], [0-1, 2-2]]}
    moves: [{action: play, piece: 1-4}]
    then: {line: [1-4], left_end: 1, right_end: 4, to_move: [1]}
  - name: a domino must match the end that it is played on
    given: {line: [1-4], left_end: 1, right_end: 4, hand: [[0-1, 2-2], [4-4]]}
    refused:
      - {move: {action: play, piece: 0-1, end: 4}, rule: match}
      - {move: {action: play, piece: 2-2, end: 2}, rule: choose-end}
      - {move: {action: play, piece: 0-1}, rule: choose-end}
      - {move: {action: play, piece: 4-4, end: 4}, rule: choose-piece}
      - {move: {action: pass}, rule: must-play}
    then: {legal: [{action: play, piece: 0-1, end: 1}]}
  - name: the line grows at both ends, and the far half is left open
    given: {line: [1-4], left_end: 1, right_end: 4, hand: [[0-1, 2-2], [2-4, 6-6]]}
    moves: [{action: play, piece: 0-1, end: 1}, {action: play, piece: 2-4, end: 4}]
    then: {line: [0-1, 1-4, 2-4], left_end: 0, right_end: 2}
  - name: a domino that matches both ends may go on either
    given: {line: [1-2, 2-4], left_end: 1, right_end: 4, hand: [[1-4, 2-2], [4-4]]}
    then: {legal: [{action: play, piece: 1-4, end: 1}, {action: play, piece: 1-4, end: 4}]}
  - name: two equal ends make one move
    given: {line: [3-3], left_end: 3, right_end: 3, hand: [[3-5, 2-2], [4-4]]}
    then: {legal: [{action: play, piece: 3-5, end: 3}]}
  - name: a blank end matches a blank
    given: {line: [0-0], left_end: 0, right_end: 0, hand: [[0-5, 2-2], [5-5]]}
    moves: [{action: play, piece: 0-5, end: 0}]
    then: {line: [0-0, 0-5], left_end: 0, right_end: 5}
  - name: a player who cannot play passes, and draws nothing
    given: {line: [1-4], left_end: 1, right_end: 4, hand: [[2-2], [4-4, 6-6]]}
    moves: [{action: pass}]
    then: {hand: [[2-2], [4-4, 6-6]], to_move: [1], result: none}
  - name: laying the last domino ends the game
    given: {line: [1-4], left_end: 1, right_end: 4, hand: [[1-6], [4-4, 2-3]]}
    moves: [{action: play, piece: 1-6, end: 1}]
    then: {result: {winners: [0], scores: [0, 13], reason: went-out}}
  - name: the double blank ties with going out
    given: {line: [1-4], left_end: 1, right_end: 4, hand: [[1-6], [0-0]]}
    moves: [{action: play, piece: 1-6, end: 1}]
    then: {result: {winners: [0, 1], scores: [0, 0], reason: went-out}}
  - name: when nobody can play, the fewest pips win and not the fewest dominoes
    given: {line: [1-4], left_end: 1, right_end: 4, hand: [[1-3, 6-6], [0-2, 2-2]]}
    moves: [{action: play, piece: 1-3, end: 1}]
    then: {result: {winners: [1], scores: [12, 6], reason: blocked}}
