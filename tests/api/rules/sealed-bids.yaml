turnout: 1
id: sealed-bids
title: Sealed bids
about: Everybody bids at once and in secret, three times over.
players: {min: 2, max: 8}
deck:
  pieces: [{id: pebble}]
zones:
  bag: {seen_by: all, starts_with: deck}
vars:
  offer: {per: player, start: 0, seen_by: owner, resets: phase}
  spent: {per: player, start: 0}
  sales: 0
phases:
  - id: bidding
    simultaneous: true
    until: all(player.offer > 0 for player in players)
    finish:
      - {id: pay, for_each: player, in: players, do: [{id: add, increase: player.spent, by: player.offer}]}
      - {id: sell, increase: sales}
actions:
  bid:
    choose:
      - {id: amount, from: "[1, 2, 3]", secret: true}
    rules:
      - {id: once, require: me.offer == 0, else: You have bid.}
    do:
      - {id: seal, set: me.offer, to: amount}
endings:
  - {id: sold-out, when: sales == 3}
scoring:
  score: me.spent
