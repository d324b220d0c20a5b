# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: hold-five
title: Five tiles instead of ten
for: [rivers-roads-rails, roadblock, private-stacks, compact-network]
changes:
  - set: options.hand_size.default
    to: 5

scenarios:
  - name: each player is dealt five, and the first has drawn a sixth
    players: 2
    then: {hand: [6, 5]}
  - name: roadblock deals five too
    for: roadblock
    then: {hand: [5, 5]}
  - name: five are turned up from each private stack
    for: private-stacks
    then: {hand: [5, 5], stack: [65, 65]}
  - name: a hand size chosen by the players beats the house rule
    players: 2
    options: {hand_size: 7}
    then: {hand: [8, 7]}
