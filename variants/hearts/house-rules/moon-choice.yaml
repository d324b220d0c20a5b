# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: moon-choice
title: Whoever shoots the moon chooses 26 on everyone else, or 26 off their own total
for: [hearts]
changes:
  - remove: phases.counting.start.moon
  - add: phases
    before: counting
    item:
      id: moon
      when: shooter
      about: A player who won all 26 points has shot the moon.
      start: [{id: shooter-chooses, next: shooter, about: That player chooses how it is scored.}]
  - add: actions.add_to_others
    item:
      phase: moon
      about: Score the moon against the others.
      say: "{me} shot the moon, and gives everyone else 26."
      do:
        - {id: add-26, for_each: player, in: others, do: [{id: add, increase: player.total, by: 26}], about: Everyone else adds 26.}
        - {id: done, end: phase, about: The counting follows.}
  - add: actions.take_off_own
    item:
      phase: moon
      about: Score the moon for yourself.
      say: "{me} shot the moon, and takes 26 off."
      do:
        - {id: take-26, decrease: me.total, by: 26, about: "Take 26 off your own total, even below 0."}
        - {id: done, end: phase, about: The counting follows.}

scenarios:
  - name: the shooter is asked, whoever played last
    given: &last-card-of-a-moon
      phase: tricks
      turn: 1
      trick_number: 13
      trick: [3-clubs, A-hearts, K-clubs]
      hand: [[], [5-clubs], [], []]
      won: [[2-hearts, 3-hearts, 4-hearts, 5-hearts, 6-hearts, 7-hearts, 8-hearts, 9-hearts, 10-hearts, J-hearts,
             Q-hearts, K-hearts, Q-spades], [], [], []]
      total: [10, 20, 30, 74]
    moves: [{action: play, piece: 5-clubs}]
    then: {to_move: [0], total: [10, 20, 30, 74], legal: [{action: add_to_others}, {action: take_off_own}]}
  - name: adding to the others can end the game
    given: *last-card-of-a-moon
    moves: [{action: play, piece: 5-clubs}, {action: add_to_others}]
    then: {result: {winners: [0], scores: [10, 46, 56, 100], reason: target-reached}}
  - name: taking off can go below 0
    given: *last-card-of-a-moon
    moves: [{action: play, piece: 5-clubs}, {action: take_off_own}]
    then: {total: [-16, 20, 30, 74], phase: passing}
  - name: a game of one deal waits for the choice
    options: {deals: 1}
    given: *last-card-of-a-moon
    moves: [{action: play, piece: 5-clubs}, {action: take_off_own}]
    then: {result: {scores: [-16, 20, 30, 74], reason: last-deal}}
  - name: a total that the choice brings to exactly 100 can still fall to 50
    house_rules: [exactly-100]
    given: *last-card-of-a-moon
    moves: [{action: play, piece: 5-clubs}, {action: add_to_others}]
    then: {total: [10, 46, 56, 50], result: none}
  - name: nobody is asked after an ordinary deal
    given: {phase: tricks, trick_number: 13, trick: [3-clubs, A-hearts, 4-clubs], hand: [[5-clubs], [], [], []]}
    moves: [{action: play, piece: 5-clubs}]
    then: {total: [1, 0, 0, 0], phase: passing}
