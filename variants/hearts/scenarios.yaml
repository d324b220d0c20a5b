# yaml-language-server: $schema=../../schemas/scenarios.schema.json
turnout: 1
for: hearts
scenarios:
  # Passing
  - name: everyone gets 13 cards, and all choose at once
    then: {hand: [13, 13, 13, 13], stock: 0, phase: passing, to_move: [0, 1, 2, 3]}
  - name: a player passes three cards and then waits for the others
    given:
      hand:
        - [2-clubs, 3-clubs, 4-clubs, 5-clubs]
        - [2-diamonds, 3-diamonds, 4-diamonds, 5-diamonds]
        - [2-hearts, 3-hearts, 4-hearts, 5-hearts]
        - [2-spades, 3-spades, 4-spades, 5-spades]
    moves:
      - {seat: 2, action: give, piece: 2-hearts}
      - {seat: 0, action: give, piece: 2-clubs}
      - {seat: 2, action: give, piece: 3-hearts}
      - {seat: 2, action: give, piece: 4-hearts}
    refused: {move: {seat: 1, action: give, piece: 5-clubs}, rule: choose-piece}
    then: {aside: [1, 0, 3, 0], hand: [3, 4, 1, 4], to_move: [0, 1, 3]}
  - name: a fourth card may not be passed
    given: {aside: [[2-clubs, 3-clubs, 4-clubs], [], [], []], hand: [[5-clubs], [2-diamonds], [2-hearts], [2-spades]]}
    refused: {move: {seat: 0, action: give, piece: 5-clubs}, rule: three-cards}
  - name: the first deal passes to the next seat, and whoever then holds the two of clubs leads it
    given:
      aside: [[2-clubs, 3-clubs, 4-clubs], [2-diamonds, 3-diamonds, 4-diamonds], [2-hearts, 3-hearts, 4-hearts], [2-spades, 3-spades]]
      hand: [[5-clubs], [5-diamonds], [5-hearts], [4-spades, 5-spades]]
    moves: [{seat: 3, action: give, piece: 4-spades}]
    refused: {move: {action: play, piece: 3-clubs}, rule: two-of-clubs}
    then:
      hand:
        - [5-clubs, 2-spades, 3-spades, 4-spades]
        - [5-diamonds, 2-clubs, 3-clubs, 4-clubs]
        - [5-hearts, 2-diamonds, 3-diamonds, 4-diamonds]
        - [5-spades, 2-hearts, 3-hearts, 4-hearts]
      phase: tricks
      to_move: [1]
      legal: [{action: play, piece: 2-clubs}]

  # Tricks
  - name: a player must follow suit if they can
    given: {phase: tricks, hand: [[2-clubs, 3-spades], [9-clubs, A-spades], [4-clubs, 4-spades], [5-clubs, 5-spades]]}
    moves: [{action: play, piece: 2-clubs}]
    refused: {move: {action: play, piece: A-spades}, rule: follow-suit}
    then: {legal: [{action: play, piece: 9-clubs}]}
  - name: no points may go on the first trick
    given: {phase: tricks, hand: [[2-clubs], [Q-spades, 2-hearts, K-spades], [4-clubs], [5-clubs]]}
    moves: [{action: play, piece: 2-clubs}]
    refused:
      - {move: {action: play, piece: Q-spades}, rule: no-points-first}
      - {move: {action: play, piece: 2-hearts}, rule: no-points-first}
    then: {legal: [{action: play, piece: K-spades}]}
  - name: a player with nothing but points may play them to the first trick
    given: {phase: tricks, hand: [[2-clubs], [Q-spades, 2-hearts], [4-clubs], [5-clubs]]}
    moves: [{action: play, piece: 2-clubs}]
    then: {legal: [{action: play, piece: Q-spades}, {action: play, piece: 2-hearts}]}
  - name: the highest card of the suit led wins the trick and leads the next
    given: {phase: tricks, hand: [[10-clubs, 3-spades], [A-spades, 6-spades], [2-clubs, 4-spades], [J-clubs, 5-spades]]}
    moves:
      - {seat: 2, action: play, piece: 2-clubs}
      - {action: play, piece: J-clubs}
      - {action: play, piece: 10-clubs}
      - {action: play, piece: A-spades}
    then: {won: [[], [], [], [2-clubs, J-clubs, 10-clubs, A-spades]], trick: [], trick_number: 2, to_move: [3]}
  - name: a heart may not be led until hearts are broken
    given: {phase: tricks, trick_number: 5, hand: [[2-hearts, Q-spades], [3-clubs], [4-clubs], [5-clubs]]}
    refused: {move: {action: play, piece: 2-hearts}, rule: break-hearts}
    then: {legal: [{action: play, piece: Q-spades}]}
  - name: a player with only hearts may lead one
    given: {phase: tricks, trick_number: 5, hand: [[2-hearts, 3-hearts], [3-clubs], [4-clubs], [5-clubs]]}
    then: {legal: [{action: play, piece: 2-hearts}, {action: play, piece: 3-hearts}]}
  - name: a heart thrown on another suit breaks hearts
    given: {phase: tricks, trick_number: 5, hand: [[A-clubs, 2-hearts, 2-spades], [3-hearts, 3-spades], [4-clubs, 4-spades], [5-clubs, 5-spades]]}
    moves:
      - {action: play, piece: A-clubs}
      - {action: play, piece: 3-hearts}
      - {action: play, piece: 4-clubs}
      - {action: play, piece: 5-clubs}
    then: {hearts_broken: true, legal: [{action: play, piece: 2-hearts}, {action: play, piece: 2-spades}]}
  - name: the queen of spades breaks hearts
    given: {phase: tricks, trick_number: 5, hand: [[Q-spades], [3-clubs], [4-clubs], [5-clubs]]}
    moves: [{action: play, piece: Q-spades}]
    then: {hearts_broken: true}

  # Counting. Each position is the last card of a deal.
  - name: hearts count 1 and the queen of spades 13, and then the cards are dealt again
    given:
      phase: tricks
      trick_number: 13
      hearts_broken: true
      trick: [3-clubs, Q-spades, 4-clubs]
      hand: [[5-clubs], [], [], []]
      won: [[], [2-hearts, 3-hearts], [4-hearts], []]
      total: [10, 20, 98, 0]
    moves: [{action: play, piece: 5-clubs}]
    then:
      total: [23, 22, 99, 0]
      hand: [13, 13, 13, 13]
      won: [0, 0, 0, 0]
      trick_number: 1
      hearts_broken: false
      phase: passing
      result: none
  - name: shooting the moon gives everyone else 26
    given:
      phase: tricks
      trick_number: 13
      trick: [3-clubs, A-hearts, 4-clubs]
      hand: [[5-clubs], [], [], []]
      won: [[2-hearts, 3-hearts, 4-hearts, 5-hearts, 6-hearts, 7-hearts, 8-hearts, 9-hearts, 10-hearts, J-hearts,
             Q-hearts, K-hearts, Q-spades], [], [], []]
    moves: [{action: play, piece: 5-clubs}]
    then: {total: [0, 26, 26, 26]}
  - name: one heart short of the moon costs 25
    given:
      phase: tricks
      trick_number: 13
      trick: [K-clubs, A-hearts, 4-clubs]
      hand: [[5-clubs], [], [], []]
      won: [[2-hearts, 3-hearts, 4-hearts, 5-hearts, 6-hearts, 7-hearts, 8-hearts, 9-hearts, 10-hearts, J-hearts,
             Q-hearts, K-hearts, Q-spades], [], [], []]
    moves: [{action: play, piece: 5-clubs}]
    then: {total: [25, 1, 0, 0]}
  - name: the game ends when a total reaches 100, and the lowest totals share the win
    given: {phase: tricks, trick_number: 13, trick: [3-clubs, A-hearts, 4-clubs], hand: [[5-clubs], [], [], []], total: [99, 40, 60, 40]}
    moves: [{action: play, piece: 5-clubs}]
    then: {result: {winners: [1, 3], scores: [100, 40, 60, 40], reason: target-reached}}
  - name: the table may play just one deal
    options: {deals: 1}
    given: {phase: tricks, trick_number: 13, trick: [3-clubs, A-hearts, 4-clubs], hand: [[5-clubs], [], [], []]}
    moves: [{action: play, piece: 5-clubs}]
    then: {result: {winners: [1, 2, 3], scores: [1, 0, 0, 0], reason: last-deal}}
  - name: a fixed number of deals is played out whatever the totals
    options: {deals: 2}
    given: {phase: tricks, trick_number: 13, trick: [3-clubs, A-hearts, 4-clubs], hand: [[5-clubs], [], [], []], total: [99, 40, 60, 40]}
    moves: [{action: play, piece: 5-clubs}]
    then: {result: none, phase: passing}
