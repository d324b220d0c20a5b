# Sentences that must be refused, never guessed at. Model-written.
- id: joker-is-wild
  game: crazy-eights
  says: ['When someone plays a joker, the next player draws five cards.']
  why: 'No such card: the deck has no jokers.'
- id: double-nine
  game: block-dominoes
  says: [Whoever plays the double nine goes again.]
  why: 'No such card: the set stops at double six, and dropping ''nine'' would catch every double.'
- id: someone-draws
  game: crazy-eights
  says: ['When someone plays a five, somebody draws two cards.']
  why: 'Ambiguous: it does not say who draws, or who decides.'
- id: draws-or-misses
  game: crazy-eights
  says: ['When someone plays a two, the next player draws two cards or misses a turn.']
  why: 'Ambiguous: it does not say what decides between the two, or who.'
- id: unless-birthday
  game: crazy-eights
  says: ['When someone plays a queen, the next player misses a turn, unless it is their birthday.']
  why: 'Unknowable clause: the game knows no birthdays, and the rest must not be taken without it.'
- id: does-not-miss-a-turn
  game: crazy-eights
  says: ['When someone plays a queen, the next player does not miss a turn.']
  why: 'Negation: queens skip nobody in this game, so there is nothing to undo. Dropping ''not'' gives the opposite rule.'
- id: more-than-five-fewer-than-three
  game: loose-caboose-colours
  says: ['When someone plays a six, they go again if they hold more than five cards and fewer than three cards.']
  why: 'Contradiction: no hand meets both numbers, and dropping either makes a rule that was not asked for.'
- id: deal-thirty-each
  game: block-dominoes
  says: [Each player is dealt 30 dominoes.]
  why: 'Number: the set has only 28, too few for even one hand.'
- id: tricks-in-dominoes
  game: block-dominoes
  says: [Whoever wins the last trick scores ten points.]
  why: 'No such notion: dominoes has no tricks.'
- id: a-question
  game: crazy-eights
  says: ['Should the next player miss a turn when someone plays a queen?']
  why: 'Not a rule: it is a question, though it has every word of one.'
- id: goes-last
  game: crazy-eights
  says: [The youngest can't go last.]
  why: It speaks of the order of play, not of their last card.
- id: two-rules-in-one
  game: crazy-eights
  says: ['The next player draws two cards on a two, or four on a four.']
  why: The first four is a number of cards, not a card.
- id: makes-them
  game: crazy-eights
  says: ['A two makes the next player draw two, a three makes them draw three.']
  why: The second half names nobody, and must not fall on the player.
- id: they-from-before
  game: crazy-eights
  says: [On a two the next player draws two., On a three they draw three.]
  why: "'They' may be the next player again."
- id: first-to-a-penalty
  game: block-dominoes
  says: [First to 50 points wins.]
  why: A score is what the hand counts, so whoever was dealt 50 pips would win at once.
- id: which-two-players
  game: crazy-eights
  says: ['When a jack is played, two players trade hands.']
  why: It does not say which two, and it is not about a game for two.
- id: a-two-gives-two
  game: crazy-eights
  says: [A two gives the next person two cards.]
  why: They could come from the stock or from the hand.
- id: reverses-reverse
  game: loose-caboose-colours
  says: [Reverse cards only change the direction with three or more players.]
  why: They do so already, and twice would undo it.
- id: a-six-on-a-four
  game: block-dominoes
  says: [You can't play a six on a four.]
  why: It is about the end that is touched, not about the domino played before.
- id: they-may-not
  game: crazy-eights
  says: [A two makes the next player draw two., They may not play an eight.]
  why: The ban is on one player for one turn, not on everyone.
- id: whose-score-doubles
  game: hearts
  says: [Whoever takes the ten of clubs doubles their score.]
  why: It most likely means their points in that deal, not their total.
- id: face-value-of-a-king
  game: crazy-eights
  says: [Kings count their face value.]
  why: A king shows no number, and could count 10 or 13.
- id: no-that-spells-out
  game: loose-caboose-colours
  says: ["You've got to go out on a number, no reverses or cabooses."]
  why: It spells out the limit, and does not take those cards out of the deck.
- id: a-ban-that-goes-on
  game: crazy-eights
  says: ['You must go out on a number, no playing eights.']
  why: The second ban may be only on going out.
- id: draws-twice
  game: crazy-eights
  says: [If you draw twice you miss a turn.]
  why: It must not fall on the first draw.
- id: a-choice-for-nothing
  game: crazy-eights
  says: [Whoever plays a four chooses another player.]
  why: Nothing says what happens to the player who is chosen.
- id: the-last-player
  game: crazy-eights
  says: ['When someone plays a two, the last player draws a card.']
  why: Nothing speaks of a race, so it is not the last to slap the pile.
- id: take-out-a-king
  game: crazy-eights
  says: [Take out a king.]
  why: It is one card, not all four, and it does not say which.
- id: on-seventy-five
  game: hearts
  says: [We stop when someone's on 75.]
  why: Read as exactly 75, the game would go on past it.
- id: pieces-that-are-gone
  game: crazy-eights
  says: [Take out the twos., They count 20.]
  why: The deck has no such cards any more, and looking for their name must not go on for ever.
- id: a-trick-with-an-ace
  game: hearts
  says: [Whoever wins a trick with an ace adds one point.]
  why: The ace may be the winning card, or only one of the four.
