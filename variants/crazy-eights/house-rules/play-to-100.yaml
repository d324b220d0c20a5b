# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: play-to-100
title: Deal again until somebody has 100 points
for: [crazy-eights, block-dominoes, loose-caboose]
rules:
  - {match: {to: 100}, about: "Scores add up from deal to deal, until a total reaches 100."}

scenarios:
  - name: under 100, there is another deal, and the next player opens it
    given: {discard: [2-hearts], hand: [[3-hearts], [K-clubs]]}
    moves: [{action: play, piece: 3-hearts}]
    then: {hand: [7, 7], to_move: [1], result: null}
  - name: 100 ends the match, and the lowest total wins
    given: {discard: [2-hearts], hand: [[3-hearts], [K-clubs]], match: {deal: 3, totals: [40, 90]}}
    moves: [{action: play, piece: 3-hearts}]
    then: {result: {winners: [0], scores: [40, 100]}}
