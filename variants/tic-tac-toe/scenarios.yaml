# yaml-language-server: $schema=../../schemas/scenarios.schema.json
turnout: 1
for: tic-tac-toe
scenarios:
  - name: crosses begin, and the players take turns
    moves: [{seat: 0, action: mark, cell: [1, 1]}, {seat: 1, action: mark, cell: [0, 0]}]
    then: {board: [{kind: x, cell: [1, 1]}, {kind: o, cell: [0, 0]}], crosses: 4, noughts: 3, to_move: [0]}
  - name: a mark goes in an empty square of the board
    moves: [{action: mark, cell: [1, 1]}]
    refused:
      - {move: {action: mark, cell: [1, 1]}, rule: choose-cell}
      - {move: {action: mark, cell: [3, 0]}, rule: choose-cell}
  - name: three across win
    given: {board: [{kind: x, cell: [0, 0]}, {kind: x, cell: [2, 0]}]}
    moves: [{action: mark, cell: [1, 0]}]
    then: {result: {winners: [0], scores: [1, 0], reason: three-in-a-row}}
  - name: three down win, for noughts too
    given: {board: [{kind: o, cell: [2, 0]}, {kind: o, cell: [2, 1]}], turn: 1}
    moves: [{action: mark, cell: [2, 2]}]
    then: {result: {winners: [1], scores: [0, 1], reason: three-in-a-row}}
  - name: a row of mixed marks wins nothing
    given: {board: [{kind: x, cell: [0, 0]}, {kind: o, cell: [1, 0]}]}
    moves: [{action: mark, cell: [2, 0]}]
    then: {result: none}
  - name: a diagonal made in the last square is a win and not a tie
    moves:
      - {action: mark, cell: [0, 0]}
      - {action: mark, cell: [1, 0]}
      - {action: mark, cell: [2, 0]}
      - {action: mark, cell: [0, 1]}
      - {action: mark, cell: [1, 1]}
      - {action: mark, cell: [2, 1]}
      - {action: mark, cell: [1, 2]}
      - {action: mark, cell: [0, 2]}
      - {action: mark, cell: [2, 2]}
    then: {result: {winners: [0], reason: three-in-a-row}}
  - name: a full board with no row is a tie
    moves:
      - {action: mark, cell: [0, 0]}
      - {action: mark, cell: [1, 0]}
      - {action: mark, cell: [2, 0]}
      - {action: mark, cell: [1, 1]}
      - {action: mark, cell: [0, 1]}
      - {action: mark, cell: [2, 1]}
      - {action: mark, cell: [1, 2]}
      - {action: mark, cell: [0, 2]}
      - {action: mark, cell: [2, 2]}
    then: {result: {winners: [0, 1], reason: board-full}}
