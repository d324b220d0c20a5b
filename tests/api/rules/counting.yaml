turnout: 1
id: counting
title: Counting
about: No chance and no secrets, and as long as a test needs.
players: {min: 1, max: 4}
deck:
  pieces: [{id: pebble}]
options:
  target: {type: int, default: 100000, min: 1, max: 100000, about: Where the count ends.}
zones:
  bag: {seen_by: all, starts_with: deck}
vars:
  total: 0
actions:
  add:
    choose:
      - {id: amount, from: "[1, 2, 3]"}
    say: "{me} adds {amount}."
    do:
      - {id: count-on, increase: total, by: amount}
      - {id: next, end: turn}
  pass:
    do:
      - {id: next, end: turn}
endings:
  - {id: reached, when: total >= target, winners: me}
