# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: exchange
title: Instead of passing, put a tile under the stock and take another
about: Every turn still takes one tile from the stock for good, so the game still ends.
for: [rivers-roads-rails]
changes:
  - add: actions
    item:
      id: exchange
      about: Instead of passing, you may put a tile under the stock and take the top one. That ends your turn.
      say: "{me} makes an exchange."
      choose:
        - {id: piece, from: me.hand, else: You can only exchange a tile from your own hand.}
      rules:
        - {id: instead-of-passing, require: can(pass), else: You may exchange a tile only when you could pass.}
        - {id: nothing-to-draw, require: stock, else: You may not exchange a tile once the stock is empty.}
      do:
        - {id: bury, move: piece, to: stock, put: bottom, say: "{me} puts a {piece} under the stock."}
        - {id: draw, move: 1, from: stock, to: me.hand, say: "{me} takes a {moved} instead."}
        - {id: next, end: turn}

scenarios:
  - name: the tile goes under the stock, the top one comes, and the turn ends
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[river-straight], [road-straight]]
      stock: [river-curve-left, rail-curve-left, road-curve, rail-straight]
    moves: [{action: exchange, piece: river-straight}]
    then:
      hand: [[rail-straight, road-curve], [road-straight, rail-curve-left]]
      stock: [river-straight, river-curve-left]
      to_move: [1]
  - name: a player who must lay a tile may not exchange
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[road-straight], [road-straight]]
    refused: {move: {action: exchange, piece: road-straight}, rule: instead-of-passing}
  - name: there is no exchange with an empty stock
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[river-straight], [road-straight]]
      stock: []
    refused: {move: {action: exchange, piece: river-straight}, rule: nothing-to-draw}
    then: {legal: [{action: pass}]}
  - name: the stock runs down although everyone exchanges
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[river-straight], [river-straight]]
      stock: [rail-straight, rail-straight, rail-straight]
    moves:
      - {action: exchange, piece: river-straight}
      - {action: exchange, piece: river-straight}
    then: {result: {reason: blocked, scores: [3, 2]}}
  - name: with the market, a tile must be taken before one is exchanged
    house_rules: [tile-market]
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[river-straight], [river-straight]]
    refused: {move: {action: exchange, piece: river-straight}, rule: instead-of-passing}
