# yaml-language-server: $schema=../../schemas/scenarios.schema.json
turnout: 1
for: foursies
scenarios:
  - name: of the 82 tiles without a bend, seven make the centre line, one the marker, and three each hand
    stacked:
      stock: [road-straight, river-straight, rail-straight, road-to-rail, rail-to-road, road-to-river, river-to-road,
              river-road-straight]
    then:
      board:
        - {kind: road-straight, cell: [0, 0], rotation: 1}
        - {kind: river-straight, cell: [0, 1], rotation: 1}
        - {kind: rail-straight, cell: [0, 2], rotation: 1}
        - {kind: road-to-rail, cell: [0, 3], rotation: 1}
        - {kind: rail-to-road, cell: [0, 4], rotation: 1}
        - {kind: road-to-river, cell: [0, 5], rotation: 1}
        - {kind: river-to-road, cell: [0, 6], rotation: 1}
      marker: [river-road-straight]
      hand: [4, 3]
      stock: 67

  - name: seat 0 builds to the west, with a tile that matches, and must if able
    given:
      board: [{kind: road-straight, cell: [0, 0], rotation: 1}]
      hand: [[road-straight, river-straight], [road-straight]]
      stock: []
    refused:
      - {move: {action: place, piece: road-straight, cell: [1, 0], rotation: 1}, rule: own-side}
      - {move: {action: place, piece: river-straight, cell: [-1, 0], rotation: 1}, rule: edges-match}
      - {move: {action: place, piece: road-straight, cell: [-1, 1], rotation: 1}, rule: choose-cell}
      - {move: {action: pass}, rule: must-place}
    then:
      legal: [{action: place, piece: road-straight, cell: [-1, 0], rotation: 1}]

  - name: seat 1 draws, and builds to the east
    given:
      board: [{kind: road-straight, cell: [0, 0], rotation: 1}]
      hand: [[river-straight], [river-straight]]
      stock: [road-straight, rail-straight]
    moves: [{action: pass}]
    then:
      hand: [[river-straight, rail-straight], [river-straight, road-straight]]
      legal: [{action: place, piece: road-straight, cell: [1, 0], rotation: 1}]

  - name: a third tile claims nothing
    given:
      board:
        - {kind: road-straight, cell: [0, 0], rotation: 1}
        - {kind: road-straight, cell: [-1, 0], rotation: 1}
        - {kind: road-straight, cell: [-2, 0], rotation: 1}
        - {kind: road-straight, cell: [1, 0], rotation: 1}
      hand: [[road-straight], [river-straight]]
    moves: [{action: place, piece: road-straight, cell: [-3, 0], rotation: 1}]
    then: {won: [0, 0], board: 5}

  - name: the fourth tile claims the whole row and no other, and the stock starts it again
    given:
      board:
        - {kind: river-straight, cell: [0, 1], rotation: 1}
        - {kind: road-straight, cell: [0, 2], rotation: 1}
        - {kind: road-straight, cell: [-1, 2], rotation: 1}
        - {kind: road-straight, cell: [-2, 2], rotation: 1}
        - {kind: road-straight, cell: [-3, 2], rotation: 1}
        - {kind: road-straight, cell: [1, 2], rotation: 1}
      hand: [[road-straight], [river-straight]]
      stock: [river-straight, rail-to-road, rail-straight]
    moves: [{action: place, piece: road-straight, cell: [-4, 2], rotation: 1}]
    then:
      won: [6, 0]
      board:
        - {kind: river-straight, cell: [0, 1], rotation: 1}
        - {kind: rail-to-road, cell: [0, 2], rotation: 1}
      to_move: [1]

  - name: with the stock empty a claimed row is closed, and the game goes on while a tile can be laid
    given:
      board:
        - {kind: river-straight, cell: [0, 1], rotation: 1}
        - {kind: road-straight, cell: [0, 2], rotation: 1}
        - {kind: road-straight, cell: [1, 2], rotation: 1}
        - {kind: road-straight, cell: [2, 2], rotation: 1}
        - {kind: road-straight, cell: [3, 2], rotation: 1}
      hand: [[river-straight], [road-straight]]
      stock: []
      turn: 1
    moves: [{action: place, piece: road-straight, cell: [4, 2], rotation: 1}]
    then:
      won: [0, 5]
      board: [{kind: river-straight, cell: [0, 1], rotation: 1}]
      result: none

  - name: when neither can lay a tile on an empty stock, tiles in hand count against those won, but not below 0
    given:
      board: [{kind: road-straight, cell: [0, 0], rotation: 1}]
      hand: [[river-straight], [river-straight, river-straight]]
      won: [[rail-straight, rail-straight, rail-straight, rail-straight, rail-straight], []]
      stock: []
    then: {result: {reason: blocked, winners: [0], scores: [4, 0]}}

  - name: equal scores share the win
    given:
      board: [{kind: road-straight, cell: [0, 0], rotation: 1}]
      hand: [[river-straight], [river-straight, river-straight]]
      stock: []
    then: {result: {winners: [0, 1], scores: [0, 0]}}
