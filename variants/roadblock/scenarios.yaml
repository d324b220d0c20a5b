# yaml-language-server: $schema=../../schemas/scenarios.schema.json
turnout: 1
for: roadblock
scenarios:
  - name: four curves make the corners, each player gets ten, and nobody draws
    players: 3
    then: {board: 4, hand: [10, 10, 10], stock: 106, to_move: [0]}

  - name: a tile joins an open end inside the square, and its route may point out of it
    given:
      board: [{kind: road-curve, cell: [0, 0], rotation: 1}]
      hand: [[road-curve], [river-straight]]
    then:
      legal:
        - {action: place, piece: road-curve, cell: [1, 0], rotation: 2}
        - {action: place, piece: road-curve, cell: [1, 0], rotation: 3}
        - {action: place, piece: road-curve, cell: [0, 1], rotation: 0}
        - {action: place, piece: road-curve, cell: [0, 1], rotation: 3}

  - name: no tile goes outside the square, or against an edge that it does not match
    given:
      board: [{kind: road-straight, cell: [5, 2], rotation: 1}]
      hand: [[road-straight, river-straight], [river-straight]]
    refused:
      - {move: {action: place, piece: road-straight, cell: [6, 2], rotation: 1}, rule: choose-cell}
      - {move: {action: place, piece: road-straight, cell: [5, 3], rotation: 1}, rule: choose-cell}
      - {move: {action: place, piece: river-straight, cell: [4, 2], rotation: 1}, rule: edges-match}

  - name: a route may be blocked on purpose
    given:
      board:
        - {kind: road-straight, cell: [2, 0]}
        - {kind: river-straight, cell: [1, 2], rotation: 1}
      hand: [[road-straight, rail-straight], [river-straight]]
    moves: [{action: place, piece: road-straight, cell: [2, 1], rotation: 0}]
    then: {board: 3, to_move: [1], hand: [1, 1]}

  - name: a player who can lay a tile may neither draw nor pass
    given:
      board: [{kind: road-curve, cell: [0, 0], rotation: 1}]
      hand: [[road-straight], [river-straight]]
    refused:
      - {move: {action: draw}, rule: must-place}
      - {move: {action: pass}, rule: must-place}

  - name: a player who cannot lay a tile must draw
    given:
      board: [{kind: road-curve, cell: [0, 0], rotation: 1}]
      hand: [[river-straight], [river-straight]]
    refused: {move: {action: pass}, rule: must-draw}
    then: {legal: [{action: draw}]}

  - name: with may_decline_draw, that player may pass instead
    options: {may_decline_draw: true}
    given:
      board: [{kind: road-curve, cell: [0, 0], rotation: 1}]
      hand: [[river-straight], [river-straight]]
    then: {legal: [{action: draw}, {action: pass}]}

  - name: drawing stops as soon as a tile fits
    given:
      board: [{kind: road-curve, cell: [0, 0], rotation: 1}]
      hand: [[river-straight], [river-straight]]
      stock: [road-curve, road-straight, rail-straight]
    moves: [{action: draw}, {action: draw}]
    then:
      legal:
        - {action: place, piece: road-straight, cell: [1, 0], rotation: 1}
        - {action: place, piece: road-straight, cell: [0, 1], rotation: 0}

  - name: a third tile that fits must still be laid
    given:
      board: [{kind: road-curve, cell: [0, 0], rotation: 1}]
      hand: [[river-straight], [river-straight]]
      stock: [road-curve, road-straight, rail-straight, rail-straight]
    moves: [{action: draw}, {action: draw}, {action: draw}]
    refused: {move: {action: pass}, rule: must-place}

  - name: after three tiles that do not fit, the move is pass
    given:
      board: [{kind: road-curve, cell: [0, 0], rotation: 1}]
      hand: [[river-straight], [river-straight]]
      stock: [road-curve, rail-straight, rail-straight, rail-straight]
    moves: [{action: draw}, {action: draw}, {action: draw}]
    refused: {move: {action: draw}, rule: draw-limit}
    then: {legal: [{action: pass}], hand: [4, 1]}

  - name: with the stock empty the move is pass, and the game goes on while a hand can be played
    given:
      board: [{kind: road-curve, cell: [0, 0], rotation: 1}]
      hand: [[river-straight], [road-straight]]
      stock: []
    refused: {move: {action: draw}, rule: nothing-to-draw}
    then: {legal: [{action: pass}], result: none}

  - name: the game ends when no tile in any hand or in the stock fits
    given:
      board: [{kind: road-curve, cell: [0, 0], rotation: 1}]
      hand: [[river-straight, river-straight], [river-straight]]
      stock: [rail-straight, rail-curve-left]
    then: {result: {reason: nothing-fits, winners: [1], scores: [2, 1]}}

  - name: the game ends when the stock is empty and nobody can lay a tile
    given:
      board: [{kind: road-straight, cell: [0, 0], rotation: 1}]
      hand: [[river-straight], [river-straight]]
      stock: [road-to-rail]
    moves:
      - {action: draw}
      - {action: place, piece: road-to-rail, cell: [1, 0], rotation: 3}
    then: {result: {reason: blocked, winners: [0, 1], scores: [1, 1]}}

  - name: with two players, three failed turns do not end the game
    options: {may_decline_draw: true}
    given:
      board: [{kind: road-curve, cell: [0, 0], rotation: 1}]
      hand: [[river-straight], [river-straight]]
    moves: [{action: pass}, {action: pass}, {action: pass}]
    then: {result: none}

  - name: with two players, four failed turns in a row end it
    options: {may_decline_draw: true}
    given:
      board: [{kind: road-curve, cell: [0, 0], rotation: 1}]
      hand: [[river-straight], [river-straight]]
    moves: [{action: pass}, {action: pass}, {action: pass}, {action: pass}]
    then: {result: {reason: failed-turns}}

  - name: with three players, one failed turn each ends it
    given:
      board: [{kind: road-curve, cell: [0, 0], rotation: 1}]
      hand: [[river-curve-left], [river-curve-left, river-curve-left], [river-curve-left]]
      stock: [road-curve, rail-straight, rail-straight, rail-straight, rail-straight, rail-straight, rail-straight,
              river-straight, river-straight, river-straight]
    moves:
      [{action: draw}, {action: draw}, {action: draw}, {action: pass},
       {action: draw}, {action: draw}, {action: draw}, {action: pass},
       {action: draw}, {action: draw}, {action: draw}, {action: pass}]
    then: {result: {reason: failed-turns, winners: [0, 2], scores: [4, 5, 4]}}

  - name: a tile laid starts the count of failed turns again
    options: {may_decline_draw: true}
    given:
      board: [{kind: road-curve, cell: [0, 0], rotation: 1}]
      hand: [[river-straight], [river-straight], [road-straight, river-straight]]
    moves:
      - {action: pass}
      - {action: pass}
      - {action: place, piece: road-straight, cell: [1, 0], rotation: 1}
      - {action: pass}
      - {action: pass}
    then: {result: none, failed_turns: 2}

  - name: an empty hand wins
    given:
      board: [{kind: road-curve, cell: [0, 0], rotation: 1}]
      hand: [[road-straight], [river-straight]]
    moves: [{action: place, piece: road-straight, cell: [1, 0], rotation: 1}]
    then: {result: {reason: went-out, winners: [0], scores: [0, 1]}}
