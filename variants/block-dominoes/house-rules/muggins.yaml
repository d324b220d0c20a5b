# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: muggins
title: Score the sum of the open ends whenever it is a multiple of five
ruling: A double at an end counts its number once. Pips left in hand come off the points scored.
for: [block-dominoes]
changes:
  - set: about
    to: Add matching dominoes to either end of a line, and score when the ends add up to 5 or 10.
  - add: vars.points
    item: {per: player, start: 0, about: Points scored from the open ends.}
  - add: actions.play.do
    before: go-out
    item:
      id: score-fives
      when: left_end + right_end in [5, 10]
      increase: me.points
      by: left_end + right_end
      about: If the two open ends now add up to 5 or 10, score that many points.
      say: "{me} scores {left_end + right_end}."
  - replace: scoring
    with:
      score: me.points - pips_left(me)
      wins: highest
      about: Your score is your points less the pips left in your hand, and the highest wins.

scenarios:
  - name: ends that add up to five or ten score for whoever made them
    given: {line: [1-2], left_end: 1, right_end: 2, hand: [[2-4, 0-4], [1-6, 3-3]]}
    moves: [{action: play, piece: 2-4, end: 2}, {action: play, piece: 1-6, end: 1}]
    then: {points: [5, 10]}
  - name: other sums score nothing, and neither does a pass
    given: {line: [1-4], left_end: 1, right_end: 4, hand: [[2-2], [4-6, 3-6]]}
    moves: [{action: pass}, {action: play, piece: 4-6, end: 4}]
    then: {points: [0, 0]}
  - name: the first domino can score
    given: {hand: [[5-5, 0-0], [1-5]]}
    moves: [{action: play, piece: 5-5}]
    then: {points: [10, 0]}
  - name: the last domino scores, and points can beat going out
    given: {line: [1-2], left_end: 1, right_end: 2, hand: [[2-4], [1-3]], points: [0, 10]}
    moves: [{action: play, piece: 2-4, end: 2}]
    then: {result: {winners: [1], scores: [5, 6], reason: went-out}}
