# yaml-language-server: $schema=SCHEMA
turnout: 1
house_rule: NAME
title: A curve earns another turn
for: [rivers-roads-rails]

# A rule may also be a sentence, such as: The youngest only starts with 7 tiles.
rules:
  - when: plays
    if: piece is curve
    then:
      - again: me

# Examples that `turnout check` plays, to show that the rule does what you meant.
scenarios:
  - name: whoever lays a curve goes again
    players: 2
    given:
      board: [{kind: road-straight, cell: [0, 0], rotation: 0}]
      hand: [[road-curve, road-straight], [river-straight]]
    moves:
      - {action: place, piece: road-curve, cell: [0, 1], rotation: 0}
    then: {to_move: [0]}
