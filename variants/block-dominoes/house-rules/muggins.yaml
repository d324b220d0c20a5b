# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: muggins
title: Score the sum of the open ends whenever it is a multiple of five
ruling: A double at an end counts both its halves. Pips left in hand come off the points scored.
for: [block-dominoes]
changes:
  - set: about
    to: Add matching dominoes to either end of a line, and score when the ends add up to a multiple of five.
  - add: vars.points
    item: {per: player, start: 0, about: Points scored from the open ends.}
  - add: define
    items:
      - id: shown_at_end
        of: [domino, number]
        is: domino.pips if domino.low == domino.high else number
        about: An end shows its open number, or both halves of a double.
      - id: ends_total
        about: The two ends are added up. A domino that lies alone counts once.
        is: first(line).pips if count(line) == 1 else shown_at_end(first(line), left_end) + shown_at_end(last(line), right_end)
  - add: actions.play.do
    before: go-out
    item:
      id: score-fives
      when: ends_total in [5, 10, 15, 20]
      increase: me.points
      by: ends_total
      about: If the two open ends now add up to a multiple of five, score that many points.
      say: "{me} scores {ends_total}."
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
  - name: a double at an end counts both halves
    given: {line: [2-4], left_end: 2, right_end: 4, hand: [[4-4, 0-0], [2-2, 1-3]]}
    moves: [{action: play, piece: 4-4, end: 4}, {action: play, piece: 2-2, end: 2}]
    then: {points: [10, 0]}
  - name: so it does not score as one half would
    given: {line: [1-4], left_end: 1, right_end: 4, hand: [[4-4, 0-0], [1-3]]}
    moves: [{action: play, piece: 4-4, end: 4}]
    then: {points: [0, 0]}
  - name: the first domino can score
    given: {hand: [[5-5, 0-0], [1-5]]}
    moves: [{action: play, piece: 5-5}]
    then: {points: [10, 0]}
  - name: the last domino scores, and points can beat going out
    given: {line: [1-2], left_end: 1, right_end: 2, hand: [[2-4], [1-3]], points: [0, 10]}
    moves: [{action: play, piece: 2-4, end: 2}]
    then: {result: {winners: [1], scores: [5, 6], reason: went-out}}
