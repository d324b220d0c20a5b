# yaml-language-server: $schema=../../schemas/scenarios.schema.json
turnout: 1
for: closed-rectangle
scenarios:
  - name: the player starts with all 140 tiles and an empty frame
    then: {hand: [140], board: 0, to_move: [0]}

  - name: the frame is 14 across and 10 down, and a tile need not join another
    moves:
      - {action: place, piece: road-curve, cell: [0, 0], rotation: 1}
      - {action: place, piece: road-curve, cell: [13, 9], rotation: 3}
    refused:
      - {move: {action: place, piece: road-curve, cell: [14, 5], rotation: 3}, rule: choose-cell}
      - {move: {action: place, piece: road-curve, cell: [5, 10], rotation: 3}, rule: choose-cell}
      - {move: {action: place, piece: road-curve, cell: [0, 0], rotation: 1}, rule: choose-cell}
    then: {hand: [138], board: 2}

  - name: no route may leave the frame
    refused:
      - {move: {action: place, piece: road-straight, cell: [5, 0], rotation: 0}, rule: stay-inside}
      - {move: {action: place, piece: road-straight, cell: [13, 5], rotation: 1}, rule: stay-inside}

  - name: all that a tile touches must match
    moves: [{action: place, piece: road-straight, cell: [5, 5], rotation: 0}]
    refused:
      - {move: {action: place, piece: river-straight, cell: [5, 6], rotation: 0}, rule: edges-match}
      - {move: {action: place, piece: road-straight, cell: [6, 5], rotation: 1}, rule: edges-match}

  - name: any tile may be lifted back into the hand
    moves:
      - {action: place, piece: rail-split, cell: [5, 5], rotation: 0}
      - {action: lift, cell: [5, 5]}
    refused: {move: {action: lift, cell: [5, 5]}, rule: choose-cell}
    then: {hand: [140], board: 0}

  - name: filling the frame wins
    options: {width: 2, height: 2}
    moves:
      - {action: place, piece: road-curve, cell: [0, 0], rotation: 1}
      - {action: place, piece: road-curve, cell: [1, 1], rotation: 3}
      - {action: place, piece: road-curve, cell: [1, 0], rotation: 2}
      - {action: place, piece: road-curve, cell: [0, 1], rotation: 0}
    then: {result: {reason: filled, winners: [0], scores: [0]}}

  - name: giving up ends the game with no winner, and the empty spaces are the score
    moves:
      - {action: place, piece: road-curve, cell: [0, 0], rotation: 1}
      - {action: give_up}
    then: {result: {reason: gave-up, winners: [], scores: [139]}}

  - name: in a frame where nothing fits, the player can still give up
    options: {width: 1, height: 1}
    then: {legal: [{action: give_up}]}

  - name: a frame of 400 spaces can be played in
    options: {width: 20, height: 20}
    moves: [{action: place, piece: road-curve, cell: [19, 19], rotation: 3}]
    then: {result: none}

  - name: a bigger frame ends the game at once
    options: {width: 70, height: 70}
    then: {result: {reason: frame-too-big, winners: []}}
