# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: longest-road
title: The longest road wins a tie
for: [rivers-roads-rails]
rules:
  - ties: most(longest(road, player))
    about: A tie goes to the player with the longest road.
    ruling: A road is yours if you laid any tile of it.

scenarios:
  - name: the player who added to the road wins the tie
    given:
      board: [{kind: road-straight, cell: [0, 0]}, {kind: road-straight, cell: [0, 1]}]
      hand: [[rail-straight], [road-straight, rail-straight]]
      stock: []
      turn: 1
    moves: [{action: place, piece: road-straight, cell: [0, 2], rotation: 0}]
    then: {result: {winners: [1], scores: [1, 1]}}
