# A game with no art and no display, which asks for every type of choice.
turnout: 1
id: bazaar
title: Bazaar
players: 3
deck:
  noun: ware
  pieces:
    - {id: wares, each: {good: [silk, tea, salt], size: 1..3}, kind: "{good}-{size}", count: 3}
zones:
  stock: {seen_by: nobody, starts_with: deck}
  sold: {seen_by: top}
  fan: {seen_by: nobody, fanned: true}
  hand: {per: player, seen_by: owner}
  stall: {per: player, grid: square, width: 2, height: 2, seen_by: all}
vars:
  coins: {per: player, start: 0}
  rival: {type: seat}
  cry: {type: text}
setup:
  - {shuffle: stock}
  - {deal: 4, from: stock, to: hand}
  - {move: 3, from: stock, to: fan}
actions:
  sell:
    choose: [{id: lot, from: me.hand, at_least: 2, at_most: 3}]
    rules: [{id: one-good, require: all(ware.good == first(lot).good for ware in lot), else: A lot is of one good.}]
    do: [{move: lot, from: me.hand, to: sold}, {increase: me.coins, by: count(lot)}, {end: turn}]
  show:
    choose: [{id: piece, from: me.hand}, {id: cell, from: empty_cells(me.stall)}]
    do: [{place: piece, to: me.stall, at: cell}, {end: turn}]
  dump:
    choose: [{id: piece, from: me.hand}]
    do: [{move: piece, to: sold}, {end: turn}]
  gamble:
    choose: [{id: index, from: places(fan)}]
    do: [{move: "fan[index]", to: me.hand}, {end: turn}]
  haggle:
    choose:
      - {id: target, from: others}
      - {id: price, from: "numbers(1, 3)"}
      - {id: words, from: "['cheap', 'dear']"}
      - {id: loudly, from: "[true, false]"}
    do: [{set: rival, to: target}, {set: cry, to: words}, {increase: me.coins, by: price if loudly else 0}, {end: turn}]
endings:
  - {id: closing-time, when: turn_number > 15}
scoring: {score: me.coins}
