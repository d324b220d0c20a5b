# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: cooperative
title: Everyone wins together, or nobody does
for: [rivers-roads-rails]
changes:
  - {set: teams, to: 1}
  - set: scoring.winners
    to: players if sum(left(player) for player in players) <= 5 else []
  - set: scoring.about
    to: You all win if at most five tiles are left in all your hands together. Otherwise nobody wins.

scenarios:
  - name: all win with five tiles left between them
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[road-straight], [river-straight, river-straight], [rail-straight, rail-straight, rail-straight]]
      stock: []
    moves: [{action: place, piece: road-straight, cell: [0, 1], rotation: 0}]
    then: {result: {winners: [0, 1, 2], scores: [0, 2, 3]}}
  - name: nobody wins with six left, not even the player who went out
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[road-straight], [river-straight, river-straight, river-straight], [rail-straight, rail-straight, rail-straight]]
      stock: []
    moves: [{action: place, piece: road-straight, cell: [0, 1], rotation: 0}]
    then: {result: {winners: [], reason: went-out}}
