# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: exactly-100
title: A total of exactly 100 falls to 50
for: [hearts]
changes:
  - add: phases.counting.start
    before: reach-target
    item:
      id: fall-to-50
      for_each: player
      in: "[player for player in players if player.total == 100]"
      about: A total of exactly 100 falls to 50.
      do:
        - {id: fall, set: player.total, to: 50, say: "{player} has exactly 100, and falls to 50."}

scenarios:
  - name: exactly 100 falls to 50, and the game goes on
    given: {phase: tricks, trick_number: 13, trick: [3-clubs, A-hearts, 4-clubs], hand: [[5-clubs], [], [], []], total: [99, 40, 60, 70]}
    moves: [{action: play, piece: 5-clubs}]
    then: {total: [50, 40, 60, 70], result: none}
  - name: going past 100 still ends the game, after any fall
    given:
      phase: tricks
      trick_number: 13
      trick: [3-clubs, A-hearts, 4-clubs]
      hand: [[5-clubs], [], [], []]
      won: [[], [2-hearts, 3-hearts], [], []]
      total: [99, 99, 60, 70]
    moves: [{action: play, piece: 5-clubs}]
    then: {result: {winners: [0], scores: [50, 101, 60, 70], reason: target-reached}}
