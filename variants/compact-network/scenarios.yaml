# yaml-language-server: $schema=../../schemas/scenarios.schema.json
turnout: 1
for: compact-network
scenarios:
  # Most of these start from an L, with one empty space inside its rectangle.
  - name: a lifted tile goes under the next player's stack, and the turn goes on
    given:
      board: &an-L
        - {kind: road-straight, cell: [0, 0]}
        - {kind: road-curve, cell: [0, 1]}
        - {kind: road-to-river, cell: [1, 1], rotation: 3}
      hand: [[road-straight], [rail-straight], [rail-straight]]
      stack: [[], [river-straight], []]
    moves: [{action: lift, cell: [1, 1]}]
    then: {board: 2, stack: [[], [road-to-river, river-straight], []], to_move: [0]}

  - name: the last seat's lift goes to seat 0
    given:
      board: *an-L
      hand: [[rail-straight], [rail-straight]]
      stack: [[], []]
      turn: 1
    moves: [{action: lift, cell: [1, 1]}]
    then: {stack: [[road-to-river], []]}

  - name: the tiles that stay must still be joined by their routes
    given: {board: *an-L}
    refused:
      - {move: {action: lift, cell: [0, 1]}, rule: stay-joined}
      - {move: {action: lift, cell: [1, 0]}, rule: choose-cell}

  - name: tiles that only touch are not joined
    given:
      board:
        - {kind: road-straight, cell: [0, 0]}
        - {kind: road-curve, cell: [0, 1]}
        - {kind: road-curve, cell: [1, 1], rotation: 3}
        - {kind: road-straight, cell: [1, 0]}
    refused: {move: {action: lift, cell: [0, 1]}, rule: stay-joined}

  - name: a lift must leave fewer empty spaces in the layout's rectangle
    given:
      board:
        - {kind: road-straight, cell: [0, 0]}
        - {kind: road-straight, cell: [0, 1]}
    refused: {move: {action: lift, cell: [0, 1]}, rule: more-compact}

  - name: the only tile may not be lifted
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
    refused: {move: {action: lift, cell: [0, 0]}, rule: leave-one}

  - name: there is no lift after laying a tile
    given:
      board: *an-L
      hand: [[road-straight], null]
    moves: [{action: place, piece: road-straight, cell: [0, -1], rotation: 0}]
    refused: {move: {action: lift, cell: [1, 1]}, rule: first-move}

  - name: there is no second lift in a turn
    given:
      board:
        - {kind: road-straight, cell: [0, -1]}
        - {kind: road-straight, cell: [0, 0]}
        - {kind: road-curve, cell: [0, 1]}
        - {kind: road-straight, cell: [1, 1], rotation: 1}
    moves: [{action: lift, cell: [0, -1]}]
    refused: {move: {action: lift, cell: [1, 1]}, rule: first-move}

  - name: after a lift, the player must still lay a tile if able
    given:
      board: *an-L
      hand: [[road-straight], null]
    moves: [{action: lift, cell: [1, 1]}]
    refused:
      - {move: {action: end_turn}, rule: lay-first}
      - {move: {action: pass}, rule: must-place}

  - name: a turn with only a lift counts towards the round without a tile
    given:
      board: *an-L
      hand: [[rail-straight], [rail-straight]]
      stack: [[], []]
    moves: [{action: lift, cell: [1, 1]}, {action: pass}, {action: pass}]
    then: {result: {reason: all-passed, winners: [0], scores: [1, 2]}}

  - name: the rule about going on does not apply to a lift
    about: The lift leaves a U, which nobody would have been allowed to lay.
    given:
      board:
        - {kind: road-curve, cell: [0, 0], rotation: 1}
        - {kind: road-curve, cell: [1, 0], rotation: 2}
        - {kind: road-curve, cell: [0, 1], rotation: 0}
        - {kind: road-straight, cell: [5, 5]}
    moves: [{action: lift, cell: [5, 5]}]
    then: {board: 3}

  - name: the game ends after its last turn, and the fewest tiles win
    options: {max_turns: 2}
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[road-straight, road-curve, road-curve], [road-straight, road-curve]]
      stack: [[], []]
    moves:
      - {action: place, piece: road-straight, cell: [0, 1], rotation: 0}
      - {action: end_turn}
      - {action: place, piece: road-straight, cell: [0, 2], rotation: 0}
      - {action: end_turn}
    then: {result: {reason: turn-limit, winners: [1], scores: [2, 1]}}
