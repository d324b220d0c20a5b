# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: bigger-square
title: An 8 × 8 square
for: [roadblock]
changes:
  - {set: zones.board.width, to: 8}
  - {set: zones.board.height, to: 8}
  - {set: zones.board.about, to: The board is a square of eight spaces by eight. Routes may point out of it.}

scenarios:
  - name: the corners move out to the bigger square
    given:
      hand: [[road-straight], [road-straight]]
    refused:
      - {move: {action: place, piece: road-straight, cell: [4, 0], rotation: 1}, rule: choose-cell}
      - {move: {action: place, piece: road-straight, cell: [4, 5], rotation: 1}, rule: choose-cell}
    then: {board: 4}
  - name: a tile may go in the eighth column, but not beyond it
    given:
      board: [{kind: road-straight, cell: [6, 7], rotation: 1}]
      hand: [[road-straight, road-straight], [road-straight]]
    moves: [{action: place, piece: road-straight, cell: [7, 7], rotation: 1}]
    then:
      legal: [{action: place, piece: road-straight, cell: [5, 7], rotation: 1}]
