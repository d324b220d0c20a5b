# yaml-language-server: $schema=../../schemas/scenarios.schema.json
turnout: 1
for: rivers-roads-rails
scenarios:
  - name: each player gets ten, one tile starts the board, and seat 0 has drawn
    players: 4
    then: {hand: [11, 10, 10, 10], board: 1, stock: 98, to_move: [0]}

  - name: the tiles are dealt one at a time, and the next starts the board at [0, 0]
    players: 2
    options: {hand_size: 1}
    stacked: {stock: [road-straight, river-straight, road-curve, rail-straight]}
    then:
      hand: [[road-straight, rail-straight], [river-straight]]
      board: [{kind: road-curve, cell: [0, 0], rotation: 0}]

  - name: eight players can have the largest hands
    players: 8
    options: {hand_size: 17}
    then: {stock: 2, result: none}

  - name: one tile is laid, and the next player's turn opens with a draw
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[road-straight], [river-straight]]
      stock: [rail-curve-left, road-curve, rail-straight]
    moves: [{action: place, piece: road-straight, cell: [0, 1], rotation: 0}]
    then:
      hand: [[rail-straight], [river-straight, road-curve]]
      stock: [rail-curve-left]
      to_move: [1]

  - name: a player alone takes every turn
    players: 1
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[road-straight]]
      stock: [road-curve, rail-straight]
    moves: [{action: place, piece: road-straight, cell: [0, 1], rotation: 0}]
    then: {hand: [[rail-straight, road-curve]], to_move: [0]}

  - name: each way to lay a tile is listed once, however many copies are in hand
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[road-straight, road-straight, river-straight], [river-straight]]
      stock: []
    then:
      legal:
        - {action: place, piece: road-straight, cell: [0, -1], rotation: 0}
        - {action: place, piece: road-straight, cell: [0, 1], rotation: 0}

  - name: a half turn that changes nothing is accepted too
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[road-straight], [river-straight]]
    moves: [{action: place, piece: road-straight, cell: [0, 1], rotation: 2}]
    then: {board: 2}

  - name: a tile comes from the hand, joins an open end and matches it
    given:
      board: [{kind: river-straight, cell: [0, 0]}]
      hand: [[river-straight, road-straight], [rail-straight]]
      stock: []
    refused:
      - {move: {action: place, piece: rail-straight, cell: [0, 1], rotation: 0}, rule: choose-piece}
      - {move: {action: place, piece: river-straight, cell: [1, 0], rotation: 0}, rule: choose-cell}
      - {move: {action: place, piece: river-straight, cell: [0, 0], rotation: 0}, rule: choose-cell}
      - {move: {action: place, piece: river-straight, cell: [5, 5], rotation: 0}, rule: choose-cell}
      - {move: {action: place, piece: road-straight, cell: [0, 1], rotation: 0}, rule: edges-match}

  - name: a river must meet a river in the same lane
    given:
      board: [{kind: river-straight, cell: [0, 0]}]
      hand: [[river-straight], [rail-straight]]
    refused: {move: {action: place, piece: river-straight, cell: [0, 1], rotation: 2}, rule: edges-match}

  - name: a needed choice is never made up
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[road-curve], [rail-straight]]
    refused:
      - {move: {action: place, piece: road-curve, cell: [0, 1]}, rule: choose-rotation}
      - {move: {action: place, piece: road-curve, rotation: 0}, rule: choose-cell}

  - name: every edge that touches a tile must match, so no road runs into grass
    given:
      board:
        - {kind: road-curve, cell: [0, 0], rotation: 1}
        - {kind: road-curve, cell: [1, 0], rotation: 2}
        - {kind: road-straight, cell: [1, 1]}
      hand: [[road-curve], [rail-straight]]
    refused: {move: {action: place, piece: road-curve, cell: [0, 1], rotation: 0}, rule: edges-match}

  - name: no tile may leave a space that nothing in the deck could fill
    about: The space at [0, 2] would need a curve from a road to a river.
    given:
      board:
        - {kind: road-straight, cell: [0, 0]}
        - {kind: river-straight, cell: [-1, 2], rotation: 1}
      hand: [[road-straight], [rail-straight]]
    refused: {move: {action: place, piece: road-straight, cell: [0, 1], rotation: 0}, rule: continuation}

  - name: with any_end, one space that could be filled is enough
    options: {continuation: any_end}
    given:
      board:
        - {kind: road-straight, cell: [0, 0]}
        - {kind: river-straight, cell: [-1, 2], rotation: 1}
      hand: [[road-straight], [rail-straight]]
    moves: [{action: place, piece: road-straight, cell: [0, 1], rotation: 0}]
    then: {board: 3}

  - name: three curves may not make a U, since the only tile that fits would lead nowhere
    given:
      board:
        - {kind: road-curve, cell: [0, 0], rotation: 1}
        - {kind: road-curve, cell: [1, 0], rotation: 2}
      hand: [[road-curve], [rail-straight]]
    refused: {move: {action: place, piece: road-curve, cell: [0, 1], rotation: 0}, rule: continuation}

  - name: with any_end, the U is allowed but may not be closed
    options: {continuation: any_end}
    given:
      board:
        - {kind: road-curve, cell: [0, 0], rotation: 1}
        - {kind: road-curve, cell: [1, 0], rotation: 2}
      hand: [[road-curve], [road-curve]]
    moves: [{action: place, piece: road-curve, cell: [0, 1], rotation: 0}]
    refused: {move: {action: place, piece: road-curve, cell: [1, 1], rotation: 3}, rule: continuation}

  - name: with continuation off, a ring may be closed
    options: {continuation: "off"}
    given:
      board:
        - {kind: road-curve, cell: [0, 0], rotation: 1}
        - {kind: road-curve, cell: [1, 0], rotation: 2}
        - {kind: road-curve, cell: [0, 1], rotation: 0}
      hand: [[road-curve, road-straight], [road-straight, road-straight]]
      stock: []
    moves: [{action: place, piece: road-curve, cell: [1, 1], rotation: 3}]
    then: {result: {reason: blocked, winners: [0]}}

  - name: a space counts as playable even if every tile that fits it is out of reach
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[road-to-river, rail-straight], [rail-straight]]
      stock: []
    moves: [{action: place, piece: road-to-river, cell: [0, 1], rotation: 0}]
    then: {board: 2}

  - name: a player who can lay a tile must
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[road-straight], [rail-straight]]
    refused: {move: {action: pass}, rule: must-place}

  - name: a player who cannot lay a tile can only pass, and an empty stock does not end the game
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[river-straight], [road-straight]]
      stock: []
    then: {legal: [{action: pass}], result: none}

  - name: the game goes on while the stock has tiles, although nobody can lay one
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[river-straight], [river-straight]]
      stock: [rail-straight, rail-straight, rail-straight, rail-straight]
    moves: [{action: pass}, {action: pass}]
    then: {result: none, stock: 1}

  - name: the first empty hand wins
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[road-straight], [river-straight, road-curve]]
      stock: []
    moves: [{action: place, piece: road-straight, cell: [0, 1], rotation: 0}]
    then: {result: {winners: [0], scores: [0, 2], reason: went-out}, to_move: []}

  - name: when the last tile is drawn and nobody can lay one, the fewest tiles win at once
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[river-straight], [river-straight], [rail-straight]]
      stock: [rail-straight]
    then: {result: {winners: [1, 2], scores: [2, 1, 1], reason: blocked}}

  - name: with may_pass, a full round of passes on an empty stock ends the game
    options: {may_pass: true}
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[road-straight, road-curve], [road-straight]]
      stock: []
    moves: [{action: pass}, {action: pass}]
    then: {result: {winners: [1], reason: all-passed}}

  - name: with may_pass, passes count only on an empty stock and only in a row
    options: {may_pass: true}
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[road-straight, road-curve], [road-straight]]
      stock: [rail-straight, rail-straight]
    moves:
      - {action: pass}
      - {action: pass}
      - {action: place, piece: road-straight, cell: [0, 1], rotation: 0}
      - {action: pass}
    then: {result: none}
