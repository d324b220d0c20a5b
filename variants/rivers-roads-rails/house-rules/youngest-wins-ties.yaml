# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: youngest-wins-ties
title: A tie goes to the youngest player
for: [fewest-pieces]
changes:
  - add: scoring.ties
    item: {id: youngest, lowest: me.seat, about: "A tie goes to the youngest of the tied players, who has the lowest seat."}

scenarios:
  - name: the lowest of the tied seats wins
    for: rivers-roads-rails
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[river-straight, river-straight], [rail-straight], [rail-straight]]
      stock: []
    then: {result: {winners: [1], scores: [2, 1, 1]}}
  - name: it settles a tie of private stacks too
    for: private-stacks
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[river-straight], [rail-straight]]
      stack: [[], []]
    moves: [{action: pass}, {action: pass}]
    then: {result: {winners: [0], scores: [1, 1]}}
