# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: tile-market
title: Three tiles lie face up, and a turn opens by choosing one
for: [rivers-roads-rails]
changes:
  - {add: zones, item: {id: market, seen_by: all, about: The market's tiles lie face up.}}
  - {add: vars, item: {id: has_taken, type: bool, resets: turn, about: Whether a tile has been taken this turn.}}
  - {add: setup, item: {id: open-market, move: 3, from: stock, to: market, about: Turn up three tiles as the market., say: "The market opens with a {moved}."}}
  - remove: turn.draw
  - add: actions
    item:
      id: take
      about: Open your turn by taking a tile from the market. The top tile of the stock replaces it.
      say: "{me} takes a {piece} from the market."
      choose: [{id: piece, from: market, else: You can only take a tile that is in the market.}]
      rules: [{id: take-once, require: not has_taken, else: You may take only one tile in a turn.}]
      do:
        - {id: take, move: piece, to: me.hand}
        - {id: restock, when: stock, move: 1, from: stock, to: market, say: "The market gets a {moved}."}
        - {id: remember, set: has_taken, to: true}
  - add: actions.place.rules
    item: &take-first
      id: take-first
      when: market
      require: has_taken
      about: You must take a tile from the market first, while it has any.
      else: Take a tile from the market first.
  - {add: actions.pass.rules, item: *take-first}
  - {set: actions.pass.do.count-pass.when, to: not stock and not market}
  - {set: actions.pass.do.count-pass.about, to: A pass counts towards the end only once the stock and the market are empty.}
  - {set: vars.passes.about, to: Passes in a row since the stock and the market ran out.}
  - set: endings.all-passed.about
    to: If passing is free, the game ends when everyone has passed in a row with the stock and the market empty.
  - {set: endings.blocked.when, to: not stock and not market and nobody_can_place}
  - {set: endings.blocked.about, to: The game ends once the stock and the market are empty and nobody can lay a tile.}

scenarios:
  - name: three tiles are turned up, and nobody draws blind
    players: 2
    then: {market: 3, hand: [10, 10], stock: 116}
  - name: a turn opens with a choice from the market
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[road-straight], [river-straight]]
      market: [road-curve, rail-straight, rail-straight]
    refused:
      - {move: {action: place, piece: road-straight, cell: [0, 1], rotation: 0}, rule: take-first}
      - {move: {action: pass}, rule: take-first}
      - {move: {action: take, piece: river-straight}, rule: choose-piece}
    then:
      legal: [{action: take, piece: road-curve}, {action: take, piece: rail-straight}]
  - name: the stock replaces the tile taken, and only one may be taken
    given:
      hand: [[road-straight], [river-straight]]
      market: [road-curve, rail-straight, rail-straight]
      stock: [river-straight, river-curve-left]
    moves: [{action: take, piece: road-curve}]
    refused: {move: {action: take, piece: rail-straight}, rule: take-once}
    then:
      hand: [[road-straight, road-curve], [river-straight]]
      market: [rail-straight, rail-straight, river-curve-left]
      to_move: [0]
  - name: the game is not blocked while the market has a tile
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[river-straight], [river-straight]]
      market: [rail-straight]
      stock: []
    then: {result: none, legal: [{action: take, piece: rail-straight}]}
  - name: it is blocked once the market is empty too
    given:
      board: [{kind: road-straight, cell: [0, 0]}]
      hand: [[river-straight], [river-straight]]
      market: [rail-straight]
      stock: []
    moves: [{action: take, piece: rail-straight}]
    then: {result: {reason: blocked, winners: [1]}}
