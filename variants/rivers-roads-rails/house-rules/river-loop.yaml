# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: river-loop
title: Closing a river into a loop takes three off your score
ruling: Unless the table lets a tile end the network, some other route must stay open.
for: [rivers-roads-rails]
rules:
  - {when: closes_route, route: river, loop: true, then: [{bonus: 3}], about: Whoever closes a river into a loop takes three off their score.}

scenarios:
  - name: four curves make a lake
    options: {continuation: "off"}
    given:
      board:
        - {kind: river-curve-left, cell: [0, 0], rotation: 1}
        - {kind: river-curve-left, cell: [1, 0], rotation: 2}
        - {kind: river-curve-left, cell: [1, 1], rotation: 3}
      hand: [[river-curve-left, road-straight, road-straight], [rail-straight]]
      stock: []
    moves: [{action: place, piece: river-curve-left, cell: [0, 1], rotation: 0}]
    then: {result: {winners: [0], scores: [-1, 1]}}
  - name: a loop of road earns nothing
    options: {continuation: "off"}
    given:
      board:
        - {kind: road-curve, cell: [0, 0], rotation: 1}
        - {kind: road-curve, cell: [1, 0], rotation: 2}
        - {kind: road-curve, cell: [1, 1], rotation: 3}
      hand: [[road-curve, road-straight, road-straight], [rail-straight]]
      stock: []
    moves: [{action: place, piece: road-curve, cell: [0, 1], rotation: 0}]
    then: {result: {winners: [1], scores: [2, 1]}}
