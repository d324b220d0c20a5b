# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: youngest-handicap
title: The youngest starts with three fewer
for: [rivers-roads-rails, roadblock]
rules:
  - {deal: dealt - 3, who: youngest, about: "The youngest player is dealt three tiles fewer, but at least one."}

scenarios:
  - name: seven against ten, and the youngest has drawn for the first turn
    players: 3
    then: {hand: [8, 10, 10]}
  - name: a small hand still leaves the youngest a tile
    players: 2
    options: {hand_size: 2}
    then: {hand: [2, 2]}
