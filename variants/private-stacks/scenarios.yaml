# yaml-language-server: $schema=../../schemas/scenarios.schema.json
turnout: 1
for: private-stacks
scenarios:
  - name: four players get 35 each, and turn up ten
    players: 4
    then: {hand: [10, 10, 10, 10], stack: [25, 25, 25, 25], box: 0, board: 0}

  - name: three players get 46 each, and two tiles stay in the box
    players: 3
    then: {hand: [10, 10, 10], stack: [36, 36, 36], box: 2}

  - name: two players get 70 each
    players: 2
    then: {hand: [10, 10], stack: [60, 60], box: 0}

  - name: seat 0 opens with any tile, turned any way, at [0, 0]
    given:
      hand: [[road-straight, road-curve], null]
    refused: {move: {action: place, piece: road-straight, cell: [1, 0], rotation: 0}, rule: choose-cell}
    then:
      legal:
        - {action: place, piece: road-straight, cell: [0, 0], rotation: 0}
        - {action: place, piece: road-straight, cell: [0, 0], rotation: 1}
        - {action: place, piece: road-curve, cell: [0, 0], rotation: 0}
        - {action: place, piece: road-curve, cell: [0, 0], rotation: 1}
        - {action: place, piece: road-curve, cell: [0, 0], rotation: 2}
        - {action: place, piece: road-curve, cell: [0, 0], rotation: 3}

  - name: tiles must match, and may not make it impossible to go on
    given:
      board:
        - {kind: road-curve, cell: [0, 0], rotation: 1}
        - {kind: road-curve, cell: [1, 0], rotation: 2}
      hand: [[road-curve, river-straight], null]
    refused:
      - {move: {action: place, piece: river-straight, cell: [0, 1], rotation: 0}, rule: edges-match}
      - {move: {action: place, piece: road-curve, cell: [0, 1], rotation: 0}, rule: continuation}

  - name: a player who can must lay at least one tile
    options: {redraws: 1}
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[road-straight], null]
    refused:
      - {move: {action: pass}, rule: must-place}
      - {move: {action: end_turn}, rule: lay-first}
      - {move: {action: redraw}, rule: instead-of-passing}

  - name: after one tile, a player may lay more or end the turn
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[road-straight, road-straight], null]
    moves: [{action: place, piece: road-straight, cell: [0, 1], rotation: 0}]
    then:
      legal:
        - {action: place, piece: road-straight, cell: [0, -1], rotation: 0}
        - {action: place, piece: road-straight, cell: [0, 2], rotation: 0}
        - {action: end_turn}

  - name: with must_place_all, the turn goes on while a tile fits
    options: {must_place_all: true}
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[road-straight, road-straight], null]
    moves: [{action: place, piece: road-straight, cell: [0, 1], rotation: 0}]
    refused: {move: {action: end_turn}, rule: place-all}

  - name: an empty hand with a stack behind it neither wins nor is refilled until the turn ends
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[road-straight], null]
    moves: [{action: place, piece: road-straight, cell: [0, 1], rotation: 0}]
    refused: {move: {action: pass}, rule: nothing-laid}
    then: {legal: [{action: end_turn}], hand: [0, null], result: none}

  - name: the hand is refilled from the top of the player's own stack
    options: {hand_size: 3}
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[road-straight, road-straight, river-straight], [river-straight]]
      stack: [[rail-curve-left, road-curve, rail-straight], [rail-straight]]
    moves:
      - {action: place, piece: road-straight, cell: [0, 1], rotation: 0}
      - {action: place, piece: road-straight, cell: [0, 2], rotation: 0}
      - {action: end_turn}
    then:
      hand: [[river-straight, rail-straight, road-curve], [river-straight]]
      stack: [[rail-curve-left], [rail-straight]]
      to_move: [1]

  - name: a player with nothing to lay can only pass
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[river-straight], null]
    refused: {move: {action: redraw}, rule: redraw-limit}
    then: {legal: [{action: pass}]}

  - name: a redraw puts the hand under the stack, turns up a new one and ends the turn
    options: {redraws: 1, hand_size: 1}
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[river-straight], [river-straight]]
      stack: [[road-curve, rail-straight], [road-curve]]
    moves: [{action: redraw}]
    then:
      hand: [[rail-straight], [river-straight]]
      stack: [[river-straight, road-curve], [road-curve]]
      to_move: [1]

  - name: the new hand gets its turn, and each player has only so many redraws
    options: {redraws: 1, hand_size: 1}
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[river-straight], [river-straight]]
      stack: [[road-curve, rail-straight], [road-curve]]
    moves: [{action: redraw}, {action: pass}]
    refused: {move: {action: redraw}, rule: redraw-limit}
    then: {result: none}

  - name: there is no redraw from an empty stack
    options: {redraws: 1}
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[river-straight], null]
      stack: [[], null]
    refused: {move: {action: redraw}, rule: nothing-to-draw}

  - name: the first player with an empty hand and stack wins at once
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[road-straight], [river-straight]]
      stack: [[], [rail-straight, rail-straight]]
    moves: [{action: place, piece: road-straight, cell: [0, 1], rotation: 0}]
    then: {result: {reason: went-out, winners: [0], scores: [0, 3]}}

  - name: after a full round without a tile, the fewest in hand and stack together win
    options: {hand_size: 2}
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[river-straight, river-straight], [river-straight, river-straight], [river-straight, river-straight]]
      stack: [[rail-straight, rail-straight], [], [rail-straight]]
    moves: [{action: pass}, {action: pass}, {action: pass}]
    then: {result: {reason: all-passed, winners: [1], scores: [4, 2, 3]}}

  - name: a tile laid starts the round of passes again
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[river-straight], [road-straight, river-straight]]
      stack: [[], []]
    moves:
      - {action: pass}
      - {action: place, piece: road-straight, cell: [0, 1], rotation: 0}
      - {action: end_turn}
      - {action: pass}
    then: {result: none}
