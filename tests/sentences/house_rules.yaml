# House rules that people play, as sentences. Model-written, with scenarios.
#   says       two wordings of one rule: a careful one, then a casual one
#   scenarios  use only the base game's names, and `target` for a chosen player; `result: null` is a game that goes on
#   views      how many pieces of each hand a seat sees after the deal

- id: queen-skips
  game: crazy-eights
  family: skip
  says:
    - ["When someone plays a queen, the next player misses a turn."]
    - ["Queens skip the next person."]
  scenarios:
    - name: a queen skips seat 1
      given: {discard: [5-hearts], hand: [[Q-hearts, 2-clubs], [3-clubs, 4-clubs], [6-clubs, 7-clubs]]}
      moves: [{action: play, piece: Q-hearts}]
      then: {to_move: [2], hand: [1, 2, 2]}
    - name: a king skips nobody
      given: {discard: [5-hearts], hand: [[K-hearts, Q-clubs], [3-clubs, 4-clubs], [6-clubs, 7-clubs]]}
      moves: [{action: play, piece: K-hearts}]
      then: {to_move: [1]}
    - name: with two players the turn comes back, and only one turn is missed
      given: {discard: [5-hearts], hand: [[Q-hearts, 2-hearts, 2-clubs], [3-clubs, 4-clubs]]}
      moves: [{seat: 0, action: play, piece: Q-hearts}, {seat: 0, action: play, piece: 2-hearts}]
      then: {to_move: [1]}

- id: two-draws-two
  game: crazy-eights
  family: draw
  says:
    - ["When someone plays a two, the next player draws two cards."]
    - ["If you put down a 2 the next person has to pick up 2."]
  scenarios:
    - name: the next player gets two cards, round the end of the table
      given: {discard: [5-hearts], hand: [[3-clubs, 4-clubs], [6-clubs, 7-clubs], [2-hearts, 9-clubs]], turn: 2}
      moves: [{action: play, piece: 2-hearts}]
      then: {hand: [4, 2, 1]}
    - name: a three costs nobody anything, even on a two
      given: {discard: [5-hearts, 2-hearts], hand: [[3-hearts, 9-clubs], [3-clubs, 4-clubs], [6-clubs, 7-clubs]]}
      moves: [{action: play, piece: 3-hearts}]
      then: {hand: [1, 2, 2], to_move: [1]}

- id: ace-reverses
  game: crazy-eights
  family: reverse
  says:
    - ["When someone plays an ace, the direction of play reverses."]
    - ["Aces change direction."]
  scenarios:
    - name: play goes backwards after an ace, and keeps going backwards
      given: {discard: [5-hearts], hand: [[A-hearts, 2-clubs], [3-clubs, 4-clubs], [6-clubs, 7-clubs], [9-hearts, 9-clubs]]}
      moves: [{seat: 0, action: play, piece: A-hearts}, {seat: 3, action: play, piece: 9-hearts}]
      then: {to_move: [2]}
    - name: a second ace turns it forwards again
      given: {discard: [5-hearts], hand: [[A-hearts, 2-clubs], [3-clubs, 4-clubs], [6-clubs, 7-clubs], [A-spades, 9-clubs]]}
      moves: [{seat: 0, action: play, piece: A-hearts}, {seat: 3, action: play, piece: A-spades}]
      then: {to_move: [0]}
    - name: a king changes nothing
      given: {discard: [5-hearts], hand: [[K-hearts, A-clubs], [3-clubs, 4-clubs], [6-clubs, 7-clubs]]}
      moves: [{action: play, piece: K-hearts}]
      then: {to_move: [1]}

- id: jacks-are-wild
  game: crazy-eights
  family: allow
  says:
    - ["A jack is wild: it may be played on any card, and whoever plays it names the suit to follow."]
    - ["Jacks are wild too, same as eights."]
  scenarios:
    - name: a jack goes on anything, and the named suit follows
      given: {discard: [5-hearts], hand: [[J-spades, 2-clubs], [3-diamonds, 4-spades]]}
      moves: [{action: play, piece: J-spades, suit: diamonds}]
      then: {suit_to_follow: diamonds, to_move: [1], legal: [{action: play, piece: 3-diamonds}, {action: draw}]}
    - name: a queen is not wild, and an eight still is
      given: {discard: [5-hearts], hand: [[Q-spades, 8-clubs], [3-diamonds, 4-spades]]}
      then:
        legal:
          - {action: play, piece: 8-clubs, suit: clubs}
          - {action: play, piece: 8-clubs, suit: diamonds}
          - {action: play, piece: 8-clubs, suit: hearts}
          - {action: play, piece: 8-clubs, suit: spades}
          - {action: draw}

- id: no-finish-on-an-eight
  game: crazy-eights
  family: forbid
  says:
    - ["A player may not play an eight as their last card."]
    - ["You can't go out on an 8."]
  scenarios:
    - name: a last eight cannot be played, even in the suit to follow
      given: {discard: [5-hearts], hand: [[8-hearts], [3-clubs, 4-clubs]]}
      then: {legal: [{action: draw}]}
    - name: an eight may be the last but one, and another card may be the last
      given: {discard: [5-hearts], hand: [[8-spades, 2-clubs], [3-clubs, 4-clubs]]}
      moves: [{action: play, piece: 8-spades, suit: clubs}, {action: play, piece: 3-clubs}, {action: play, piece: 2-clubs}]
      then: {result: {winners: [0], reason: went-out}}

- id: queen-of-spades-draws-five
  game: crazy-eights
  family: condition
  says:
    - ["When someone plays the queen of spades, the next player draws five cards, unless it was the last card in the hand of the one who played it."]
    - ["Queen of spades makes the next player pick up 5, unless it's your last card."]
  scenarios:
    - name: the next player gets five
      given: {discard: [5-spades], hand: [[Q-spades, 2-clubs], [3-clubs], [6-clubs, 7-clubs]]}
      moves: [{action: play, piece: Q-spades}]
      then: {hand: [1, 6, 2]}
    - name: as the last card it only wins
      given: {discard: [5-spades], hand: [[Q-spades], [3-clubs, 4-clubs]]}
      moves: [{action: play, piece: Q-spades}]
      then: {hand: [0, 2], result: {winners: [0], scores: [0, 7]}}
    - name: another queen and another spade do nothing
      given: {discard: [Q-hearts], hand: [[Q-clubs, K-spades, 2-hearts], [K-clubs, 4-hearts]]}
      moves: [{action: play, piece: Q-clubs}, {action: play, piece: K-clubs}, {action: play, piece: K-spades}]
      then: {hand: [1, 1]}

- id: must-play-if-able
  game: crazy-eights
  family: must
  says:
    - ["A player who has a card that they can play may not draw."]
    - ["No picking up if you've got something you can play."]
  scenarios:
    - name: with a playable card there is no draw
      given: {discard: [5-hearts], hand: [[K-hearts, 2-clubs], [3-clubs, 4-clubs]]}
      then: {legal: [{action: play, piece: K-hearts}]}
    - name: without one the player draws
      given: {discard: [5-hearts], hand: [[K-spades, 2-clubs], [3-hearts, 4-clubs]]}
      then: {legal: [{action: draw}]}
    - name: drawing stops once a playable card comes
      given: {discard: [5-hearts], hand: [[K-spades, 2-clubs], [3-clubs, 4-clubs]], stock: [6-spades, 7-spades, 9-hearts]}
      moves: [{action: draw}]
      then: {legal: [{action: play, piece: 9-hearts}]}

- id: ten-cards-for-two
  game: crazy-eights
  family: deal
  says:
    - ["With two players, each player is dealt ten cards."]
    - ["Deal 10 each when there's only two of us."]
  scenarios:
    - name: two players get ten each
      players: 2
      then: {hand: [10, 10], discard: 1, stock: 31}
    - name: three players still get five
      players: 3
      then: {hand: [5, 5, 5], discard: 1, stock: 36}

- id: aces-cost-fifteen
  game: crazy-eights
  family: scoring
  says:
    - ["Each ace left in a player's hand at the end counts 15 points instead of 1."]
    - ["Aces are worth 15 points."]
  scenarios:
    - name: two aces and a four make 34
      given: {discard: [5-hearts], hand: [[K-hearts], [A-clubs, A-spades, 4-clubs]]}
      moves: [{action: play, piece: K-hearts}]
      then: {result: {winners: [0], scores: [0, 34]}}
    - name: other cards count as before, and an ace that is played counts nothing
      given: {discard: [5-hearts], hand: [[A-hearts], [8-clubs, K-spades, 4-clubs]]}
      moves: [{action: play, piece: A-hearts}]
      then: {result: {winners: [0], scores: [0, 64]}}

- id: four-picks-a-victim
  game: crazy-eights
  family: draw
  says:
    - ["When someone plays a four, they choose another player, who draws one card."]
    - ["If you play a 4, pick someone else to take a card from the pile."]
  scenarios:
    - name: the chosen player gets one card
      given: {discard: [5-hearts], hand: [[4-hearts, 2-clubs], [3-clubs, 5-clubs], [6-clubs, 7-clubs]]}
      moves: [{action: play, piece: 4-hearts, target: 2}]
      then: {hand: [1, 2, 3], to_move: [1]}
    - name: seat 0 may be chosen
      given: {discard: [5-hearts], hand: [[3-clubs, 5-clubs], [4-hearts, 2-clubs], [6-clubs, 7-clubs]], turn: 1}
      moves: [{action: play, piece: 4-hearts, target: 0}]
      then: {hand: [3, 1, 2], to_move: [2]}
    - name: a six chooses nobody
      given: {discard: [5-hearts], hand: [[6-hearts, 4-clubs], [3-clubs, 5-clubs], [6-clubs, 7-clubs]]}
      moves: [{action: play, piece: 6-hearts}]
      then: {hand: [1, 2, 2], to_move: [1]}

- id: two-skips-add-up
  game: crazy-eights
  family: combination
  says:
    - ["When someone plays a jack, one player is skipped.", "When someone plays a spade, one player is skipped."]
    - ["Jacks skip a player.", "Spades skip a player too."]
  scenarios:
    - name: the jack of spades skips two players
      about: Two skips by one card add up.
      given: {discard: [5-spades], hand: [[J-spades, 2-clubs], [3-clubs], [4-clubs], [5-clubs], [6-clubs]]}
      moves: [{action: play, piece: J-spades}]
      then: {to_move: [3]}
    - name: another spade or another jack skips one
      given: {discard: [J-diamonds], hand: [[J-hearts, 2-clubs], [3-clubs], [4-hearts, 4-clubs], [4-spades, 5-clubs], [6-clubs]]}
      moves: [{seat: 0, action: play, piece: J-hearts}, {seat: 2, action: play, piece: 4-hearts}, {seat: 3, action: play, piece: 4-spades}]
      then: {to_move: [0]}
    - name: the queen of clubs skips nobody
      given: {discard: [7-clubs], hand: [[Q-clubs, 2-clubs], [3-clubs], [4-clubs], [5-clubs], [6-clubs]]}
      moves: [{action: play, piece: Q-clubs}]
      then: {to_move: [1]}

- id: seven-draws-two-and-skips
  game: crazy-eights
  family: combination
  says:
    - ["When someone plays a seven, the next player draws two cards.", "When someone plays a seven, the next player misses a turn."]
    - ["A 7 makes the next player pick up two.", "They miss their go as well."]
  scenarios:
    - name: the same player draws and is skipped
      given: {discard: [5-hearts], hand: [[7-hearts, 2-clubs], [3-clubs], [4-clubs], [5-clubs]]}
      moves: [{action: play, piece: 7-hearts}]
      then: {hand: [1, 3, 1, 1], to_move: [2]}
    - name: the card after the seven does neither
      given: {discard: [5-hearts], hand: [[7-hearts, 2-clubs], [3-clubs], [6-hearts, 4-clubs], [5-clubs]]}
      moves: [{seat: 0, action: play, piece: 7-hearts}, {seat: 2, action: play, piece: 6-hearts}]
      then: {hand: [1, 3, 1, 1], to_move: [3]}
    - name: a six does neither
      given: {discard: [5-hearts], hand: [[6-hearts, 2-clubs], [3-clubs], [4-clubs], [5-clubs]]}
      moves: [{action: play, piece: 6-hearts}]
      then: {hand: [1, 1, 1, 1], to_move: [1]}

- id: four-cards-face-up
  game: crazy-eights
  family: open
  says:
    - ["Each player is dealt four cards.", "Everyone plays with their hand face up."]
    - ["Just deal 4 each.", "We can all see each other's cards."]
  scenarios:
    - name: two players get four each
      players: 2
      then: {hand: [4, 4], discard: 1, stock: 43}
    - name: a hand may still grow past four
      given: {discard: [5-hearts], hand: [[2-clubs, 3-clubs, 4-clubs, 6-clubs], [2-spades, 3-spades, 4-spades, 6-spades]]}
      moves: [{action: draw}]
      then: {hand: [5, 4], to_move: [0]}
  views:
    - {players: 3, seat: 1, sees: {hand: [4, 4, 4], stock: 0}}

- id: one-passes-all-hands
  game: loose-caboose-colours
  family: swap
  says:
    - ["When someone plays a one, every player passes their hand to the next player in the direction of play."]
    - ["On a 1, everybody hands all their cards to whoever plays after them."]
  scenarios:
    - name: hands move forwards
      given: {discard: [red-2], hand: [[red-1, blue-2], [green-4, green-5], [yellow-2, yellow-3, yellow-4]], turn: 0}
      moves: [{action: play, piece: red-1}]
      then: {hand: [3, 1, 2], to_move: [1]}
    - name: when play goes backwards, so do the hands
      given: {discard: [red-2], hand: [[red-1, blue-2], [green-4, green-5], [yellow-2, yellow-3, yellow-4]], turn: 0, direction: -1}
      moves: [{action: play, piece: red-1}]
      then: {hand: [2, 3, 1], to_move: [2]}
    - name: a three moves nothing
      given: {discard: [red-1], hand: [[red-3, blue-2], [green-4, green-5], [yellow-2, yellow-3, yellow-4]], turn: 0}
      moves: [{action: play, piece: red-3}]
      then: {hand: [1, 2, 3]}

- id: six-goes-on-nine
  game: loose-caboose-colours
  family: allow
  says:
    - ["A six may be played on a nine of any colour."]
    - ["You can put any 6 on any 9."]
  scenarios:
    - name: a six of another colour goes on a nine, and a five does not
      given: {discard: [red-9], hand: [[blue-6, blue-5, red-1], [green-4]], turn: 0}
      then: {legal: [{action: play, piece: blue-6}, {action: play, piece: red-1}, {action: draw}]}
    - name: a nine does not go on a six
      given: {discard: [red-6], hand: [[blue-9, blue-5], [green-4]], turn: 0}
      then: {legal: [{action: draw}]}
    - name: a six does not go on an eight
      given: {discard: [red-8], hand: [[blue-6, blue-5], [green-4]], turn: 0}
      then: {legal: [{action: draw}]}

- id: highest-number-begins
  game: loose-caboose-colours
  family: begin
  says:
    - ["The player who holds the highest number begins."]
    - ["Whoever's got the biggest number goes first."]
  scenarios:
    - name: the nine begins, and neither the one nor the biggest total
      given: {discard: [red-2], hand: [[blue-7, blue-8], [green-1, green-5], [yellow-9, yellow-2]]}
      then: {to_move: [2]}
    - name: later turns go round as usual
      given: {discard: [red-2], hand: [[red-1, blue-9], [green-4, green-5], [yellow-8, yellow-2]]}
      moves: [{seat: 0, action: play, piece: red-1}]
      then: {to_move: [1]}

- id: twelve-cards-ends-it
  game: loose-caboose-colours
  family: ending
  says:
    - ["The game ends as soon as any player holds twelve or more cards."]
    - ["Game's over the moment anyone has 12 cards or more."]
  scenarios:
    - name: the twelfth card ends it, and the fewest cards win
      given:
        discard: [red-2]
        hand: [[red-1, blue-1, blue-3, blue-4, blue-5, blue-6, blue-7, blue-8, blue-9, green-1, green-3], [green-4, green-5], [green-6]]
        turn: 0
      moves: [{action: draw}]
      then: {result: {winners: [2], scores: [12, 2, 1]}}
    - name: the eleventh does not
      given:
        discard: [red-2]
        hand: [[red-1, blue-1, blue-3, blue-4, blue-5, blue-6, blue-7, blue-8, blue-9, green-1], [green-4, green-5], [green-6]]
        turn: 0
      moves: [{action: draw}, {action: pass}]
      then: {hand: [11, 2, 1], result: null}

- id: jack-of-diamonds-bonus
  game: hearts
  family: scoring
  says:
    - ["The player who wins the jack of diamonds in a trick takes ten points off their score."]
    - ["Jack of diamonds is minus 10."]
  scenarios:
    - name: whoever wins it gets the bonus, and not whoever played it
      given: {phase: tricks, trick_number: 13, trick: [3-clubs, A-hearts, K-clubs], hand: [[J-diamonds], [], [], []], total: [20, 20, 20, 20]}
      moves: [{action: play, piece: J-diamonds}]
      then: {total: [20, 20, 20, 11]}
    - name: another jack or another diamond counts nothing
      given: {phase: tricks, trick_number: 13, trick: [3-clubs, Q-diamonds, K-clubs], hand: [[J-spades], [], [], []], total: [20, 20, 20, 20]}
      moves: [{action: play, piece: J-spades}]
      then: {total: [20, 20, 20, 20]}
    - name: all the hearts and the queen are still a moon
      given: {phase: tricks, trick_number: 13, trick: [3-clubs, J-diamonds, Q-spades], hand: [[5-clubs], [], [], []], total: [20, 20, 20, 20],
              won: [[2-hearts, 3-hearts, 4-hearts, 5-hearts, 6-hearts, 7-hearts, 8-hearts, 9-hearts, 10-hearts, J-hearts, Q-hearts, K-hearts, A-hearts], [], [], []]}
      moves: [{action: play, piece: 5-clubs}]
      then: {total: [10, 46, 46, 46]}
    - name: it does not break hearts
      given: {phase: tricks, trick_number: 5, hand: [[A-diamonds, 2-hearts, 2-spades], [J-diamonds, 3-spades], [4-diamonds, 4-spades], [5-diamonds, 5-spades]]}
      moves: [{action: play, piece: A-diamonds}, {action: play, piece: J-diamonds}, {action: play, piece: 4-diamonds}, {action: play, piece: 5-diamonds}]
      then: {legal: [{action: play, piece: 2-spades}]}

- id: no-leading-the-queen
  game: hearts
  family: forbid
  says:
    - ["A player may not lead the queen of spades, unless it is their last card."]
    - ["You can't lead the queen of spades unless it's the only card you have left."]
  scenarios:
    - name: the queen cannot be led, and another spade or queen can
      given: {phase: tricks, trick_number: 11, hand: [[Q-spades, 4-spades, Q-clubs], [3-clubs], [4-clubs], [5-clubs]]}
      then: {legal: [{action: play, piece: 4-spades}, {action: play, piece: Q-clubs}]}
    - name: she may follow a lead
      given: {phase: tricks, trick_number: 12, hand: [[K-spades, 6-clubs], [Q-spades, 3-spades], [4-clubs], [5-clubs]]}
      moves: [{action: play, piece: K-spades}]
      then: {legal: [{action: play, piece: Q-spades}, {action: play, piece: 3-spades}]}
    - name: she may be led as the last card
      given: {phase: tricks, trick_number: 13, hand: [[Q-spades], [3-clubs], [4-clubs], [5-clubs]]}
      then: {legal: [{action: play, piece: Q-spades}]}

- id: lead-hearts-any-time
  game: hearts
  family: allow
  says:
    - ["A heart may be led even if hearts have not been broken."]
    - ["You don't have to wait for hearts to be broken to lead one."]
  scenarios:
    - name: a heart may be led unbroken
      given: {phase: tricks, trick_number: 5, hand: [[2-hearts, 6-clubs], [3-clubs], [4-clubs], [5-clubs]]}
      then: {legal: [{action: play, piece: 2-hearts}, {action: play, piece: 6-clubs}]}
    - name: a player must still follow suit
      given: {phase: tricks, trick_number: 5, hand: [[6-clubs, 7-clubs], [3-clubs, 2-hearts], [4-clubs], [5-clubs]]}
      moves: [{action: play, piece: 6-clubs}]
      then: {legal: [{action: play, piece: 3-clubs}]}
    - name: the two of clubs still opens the deal
      given: {phase: tricks, hand: [[2-clubs, 2-hearts], [3-clubs], [4-clubs], [5-clubs]]}
      then: {legal: [{action: play, piece: 2-clubs}]}

- id: pass-two-cards
  game: hearts
  family: passing
  says:
    - ["Each player passes two cards instead of three."]
    - ["We only pass 2 cards."]
  scenarios:
    - name: the tricks begin once everyone has passed two
      given:
        hand: [[2-clubs, 3-clubs, 4-clubs], [2-diamonds, 3-diamonds, 4-diamonds], [2-hearts, 3-hearts, 4-hearts], [2-spades, 3-spades, 4-spades]]
      moves:
        - {seat: 0, action: give, piece: 2-clubs}
        - {seat: 0, action: give, piece: 3-clubs}
        - {seat: 1, action: give, piece: 2-diamonds}
        - {seat: 1, action: give, piece: 3-diamonds}
        - {seat: 2, action: give, piece: 2-hearts}
        - {seat: 2, action: give, piece: 3-hearts}
        - {seat: 3, action: give, piece: 2-spades}
        - {seat: 3, action: give, piece: 3-spades}
      then: {phase: tricks, hand: [3, 3, 3, 3], to_move: [1]}
    - name: one card is not enough
      given:
        hand: [[2-clubs, 3-clubs, 4-clubs], [2-diamonds, 3-diamonds, 4-diamonds], [2-hearts, 3-hearts, 4-hearts], [2-spades, 3-spades, 4-spades]]
      moves: [{seat: 0, action: give, piece: 2-clubs}]
      then: {phase: passing, to_move: [0, 1, 2, 3]}
    - name: there is no third card
      given:
        hand: [[2-clubs, 3-clubs, 4-clubs], [2-diamonds, 3-diamonds, 4-diamonds], [2-hearts, 3-hearts, 4-hearts], [2-spades, 3-spades, 4-spades]]
      moves: [{seat: 0, action: give, piece: 2-clubs}, {seat: 0, action: give, piece: 3-clubs}, {seat: 1, action: give, piece: 2-diamonds}]
      then: {phase: passing, to_move: [1, 2, 3]}

- id: exactly-100-falls-to-zero
  game: hearts
  family: scoring
  says:
    - ["If a player's total is exactly 100 at the end of a deal, it goes back to zero and does not end the game."]
    - ["Finish a hand on exactly 100 and you go back to 0 instead of losing."]
  scenarios:
    - name: exactly 100 becomes 0, and play goes on
      given: {phase: tricks, trick_number: 13, trick: [3-clubs, A-hearts, 4-clubs], hand: [[5-clubs], [], [], []], total: [99, 40, 60, 70]}
      moves: [{action: play, piece: 5-clubs}]
      then: {total: [0, 40, 60, 70], result: null}
    - name: 101 still ends the game
      given: {phase: tricks, trick_number: 13, trick: [3-clubs, A-hearts, K-hearts], hand: [[5-clubs], [], [], []], total: [99, 40, 60, 70]}
      moves: [{action: play, piece: 5-clubs}]
      then: {result: {winners: [1], scores: [101, 40, 60, 70]}}

- id: double-goes-again
  game: block-dominoes
  family: again
  says:
    - ["When someone plays a double, they take another turn."]
    - ["Doubles get you another go."]
  scenarios:
    - name: a double keeps the turn
      given: {line: [1-4], left_end: 1, right_end: 4, hand: [[4-4, 4-5, 2-2], [1-6, 3-3]]}
      moves: [{action: play, piece: 4-4, end: 4}]
      then: {to_move: [0]}
    - name: the double blank is a double too
      given: {line: [0-4], left_end: 0, right_end: 4, hand: [[0-0, 4-5, 2-2], [0-6, 3-3], [1-1]]}
      moves: [{action: play, piece: 0-0, end: 0}]
      then: {to_move: [0]}
    - name: another domino does not, even when it makes the ends equal
      given: {line: [1-2, 2-4], left_end: 1, right_end: 4, hand: [[1-4, 4-5, 2-2], [4-6, 3-3]]}
      moves: [{action: play, piece: 1-4, end: 1}]
      then: {to_move: [1]}

- id: must-open-with-a-double
  game: block-dominoes
  family: must
  says:
    - ["The first domino played must be a double, if the player has one."]
    - ["You have to start the game with a double if you've got one."]
  scenarios:
    - name: only the doubles may open
      given: {hand: [[2-2, 5-5, 5-6], [0-1, 3-3]]}
      then: {legal: [{action: play, piece: 2-2}, {action: play, piece: 5-5}]}
    - name: without a double anything opens
      given: {hand: [[1-2, 5-6], [0-1, 3-3]]}
      then: {legal: [{action: play, piece: 1-2}, {action: play, piece: 5-6}]}
    - name: the second domino is free
      given: {hand: [[1-2, 5-6], [1-1, 1-3]]}
      moves: [{action: play, piece: 1-2}]
      then: {legal: [{action: play, piece: 1-1, end: 1}, {action: play, piece: 1-3, end: 1}]}

- id: tie-goes-to-fewest-dominoes
  game: block-dominoes
  family: ties
  says:
    - ["If players are tied for the win, the one with the fewest dominoes left wins."]
    - ["Ties go to whoever has fewer dominoes."]
  scenarios:
    - name: six pips on one domino beat six on two
      given: {line: [1-4], left_end: 1, right_end: 4, hand: [[1-5, 0-2, 2-2], [3-3]]}
      moves: [{action: play, piece: 1-5, end: 1}]
      then: {result: {winners: [1], scores: [6, 6], reason: blocked}}
    - name: without a tie the pips decide
      given: {line: [1-4], left_end: 1, right_end: 4, hand: [[1-5, 0-2, 2-2], [6-6]]}
      moves: [{action: play, piece: 1-5, end: 1}]
      then: {result: {winners: [0], scores: [6, 12], reason: blocked}}

- id: youngest-gets-seven
  game: rivers-roads-rails
  family: handicap
  says:
    - ["The youngest player is dealt seven tiles instead of ten."]
    - ["The youngest only starts with 7 tiles."]
  scenarios:
    - name: seat 0, the youngest, has seven and the turn's draw
      players: 2
      then: {hand: [8, 10], stock: 121, to_move: [0]}
    - name: all the others still get ten
      players: 4
      then: {hand: [null, 10, 10, 10]}

- id: no-splits-or-switches
  game: rivers-roads-rails
  family: deck
  says:
    - ["The splits and the switches are left out of the game."]
    - ["Leave the split and switch tiles in the box."]
  scenarios:
    - name: 98 of the 140 tiles are left
      players: 2
      then: {hand: [11, 10], board: 1, stock: 76}
    - name: straights and curves stay
      given: {board: [{kind: road-straight, cell: [0, 0]}], hand: [[road-curve, rail-curve-left], [road-straight, river-curve-right]], stock: []}
      moves: [{action: place, piece: road-curve, cell: [0, 1], rotation: 0}]
      then: {board: 2, hand: [1, 2]}

- id: empty-stock-ends-it
  game: rivers-roads-rails
  family: ending
  says:
    - ["The game ends as soon as the stock is empty.", "A tie goes to the youngest of the tied players."]
    - ["We stop the moment the draw pile runs out.", "If it's a tie the younger one wins."]
  scenarios:
    - name: seat 0 draws the last tile, and wins the tie as the younger
      given:
        board: [{kind: road-straight, cell: [0, 0]}]
        hand: [[road-curve], [road-straight, road-curve]]
        stock: [river-straight, river-straight]
        turn: 1
      moves: [{action: place, piece: road-straight, cell: [0, 1], rotation: 0}]
      then: {result: {winners: [0], scores: [2, 2]}}
    - name: without a tie the fewest tiles win
      given:
        board: [{kind: road-straight, cell: [0, 0]}]
        hand: [[road-curve, road-curve], [road-straight, road-curve]]
        stock: [river-straight, river-straight]
        turn: 1
      moves: [{action: place, piece: road-straight, cell: [0, 1], rotation: 0}]
      then: {result: {winners: [1], scores: [3, 2]}}
    - name: with one tile left in the stock the game goes on
      given:
        board: [{kind: road-straight, cell: [0, 0]}]
        hand: [[road-straight, road-curve], [road-curve]]
        stock: [river-straight, river-straight, river-straight]
      moves: [{action: place, piece: road-straight, cell: [0, 1], rotation: 0}]
      then: {result: null, stock: 1, to_move: [1]}

- id: no-centre-start
  game: tic-tac-toe
  family: forbid
  says:
    - ["The first move of the game may not be in the centre square."]
    - ["Whoever goes first can't start in the middle."]
  scenarios:
    - name: the first mark has eight squares
      then:
        legal:
          - {action: mark, cell: [0, 0]}
          - {action: mark, cell: [1, 0]}
          - {action: mark, cell: [2, 0]}
          - {action: mark, cell: [0, 1]}
          - {action: mark, cell: [2, 1]}
          - {action: mark, cell: [0, 2]}
          - {action: mark, cell: [1, 2]}
          - {action: mark, cell: [2, 2]}
    - name: the second player may take the centre at once
      moves: [{action: mark, cell: [0, 0]}, {action: mark, cell: [1, 1]}]
      then: {board: 2, to_move: [0]}
    - name: the first player may take it later
      moves: [{action: mark, cell: [0, 0]}, {action: mark, cell: [1, 0]}, {action: mark, cell: [1, 1]}]
      then: {board: 3, to_move: [1]}

- id: three-in-a-row-loses
  game: tic-tac-toe
  family: ending
  says:
    - ["The player who makes three in a row loses instead of winning."]
    - ["Get three in a row and you lose."]
  scenarios:
    - name: crosses make a row, and noughts win
      moves: [{action: mark, cell: [0, 0]}, {action: mark, cell: [0, 1]}, {action: mark, cell: [1, 0]}, {action: mark, cell: [1, 1]}, {action: mark, cell: [2, 0]}]
      then: {result: {winners: [1]}}
    - name: a full board with no row is still a tie
      moves:
        - {action: mark, cell: [0, 0]}
        - {action: mark, cell: [1, 0]}
        - {action: mark, cell: [2, 0]}
        - {action: mark, cell: [1, 1]}
        - {action: mark, cell: [0, 1]}
        - {action: mark, cell: [2, 1]}
        - {action: mark, cell: [1, 2]}
        - {action: mark, cell: [0, 2]}
        - {action: mark, cell: [2, 2]}
      then: {result: {winners: [0, 1]}}
