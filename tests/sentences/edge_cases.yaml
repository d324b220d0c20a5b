# Sentences that could be said back rightly and still play wrongly. Model-written.
- id: a-leader-is-not-void
  game: hearts
  says: [If you can't follow suit you must play the queen of spades.]
  scenarios:
    - name: whoever leads may keep her
      given: {phase: tricks, trick_number: 12, hand: [[Q-spades, 2-diamonds], [3-clubs], [4-clubs], [5-clubs]]}
      then: {legal: [{action: play, piece: 2-diamonds}, {action: play, piece: Q-spades}]}
- id: a-ban-is-no-excuse
  game: hearts
  says: [You can't play the queen until hearts are broken.]
  scenarios:
    - name: an only spade must follow suit
      given: {phase: tricks, trick_number: 12, trick: [3-spades], hand: [[Q-spades, 2-hearts], [3-clubs], [4-clubs], [5-clubs]]}
      then: {legal: [{action: play, piece: Q-spades}]}
- id: the-opener-leads-anything
  game: hearts
  says: [Whoever has the 2 of clubs can lead anything.]
  scenarios:
    - name: another club opens
      given: {phase: tricks, trick_number: 1, hand: [[2-clubs, 9-clubs], [3-clubs], [4-clubs], [5-clubs]]}
      then: {legal: [{action: play, piece: 2-clubs}, {action: play, piece: 9-clubs}]}
- id: the-queen-breaks-nothing
  game: hearts
  says: [The queen of spades does not break hearts.]
  scenarios:
    - name: hearts stay unbroken
      given: {phase: tricks, trick_number: 12, hand: [[Q-spades, 2-hearts], [3-clubs], [4-clubs], [5-clubs]]}
      moves: [{action: play, piece: Q-spades}]
      then: {hearts_broken: false}
- id: that-suit
  game: crazy-eights
  says: [A seven lets you dump all your cards of that suit.]
  scenarios:
    - name: it is the suit of the seven, not of the card under it
      given: {discard: [7-hearts], hand: [[7-clubs, 2-clubs, 3-clubs, 4-hearts], [3-spades]]}
      moves: [{action: play, piece: 7-clubs}]
      then: {hand: [[4-hearts], [3-spades]]}
- id: the-next-two
  game: crazy-eights
  says: [Aces reverse., 'On an ace the next two players pick up one each.']
  scenarios:
    - name: they are counted in the new direction
      given: {discard: [5-hearts], hand: [[A-hearts, 2-clubs], [3-clubs], [4-clubs], [6-clubs]]}
      moves: [{action: play, piece: A-hearts}]
      then: {hand: [1, 1, 2, 2]}
- id: the-opponent-with-fewest
  game: crazy-eights
  says: [Kings make the opponent with the fewest cards draw two.]
  scenarios:
    - name: the player is passed over
      given: {discard: [5-hearts], hand: [[K-hearts, 2-clubs], [3-clubs, 9-clubs, 10-clubs], [4-clubs, 6-clubs]]}
      moves: [{action: play, piece: K-hearts}]
      then: {hand: [1, 3, 4]}
- id: decks-by-table
  game: crazy-eights
  says: [Use two decks if three or more play., 'With two players, take out the kings.']
  scenarios:
    - {name: three play with 104 cards, players: 3, then: {stock: 88}}
    - {name: two play with 48, players: 2, then: {stock: 33}}
- id: said-of-pieces-that-do-so
  game: loose-caboose-colours
  says: [Add the skip cards., A skip card makes the next player miss a turn., A reverse changes direction and skips the next player.]
  scenarios:
    - name: a skip passes one player
      given: {turn: 0, discard: [red-5], hand: [[red-skip, red-2], [blue-1], [blue-2], [blue-3], [blue-4]]}
      moves: [{action: play, piece: red-skip}]
      then: {to_move: [2]}
    - name: a reverse turns play round once
      given: {turn: 0, discard: [red-5], hand: [[red-reverse, red-2], [blue-1], [blue-2], [blue-3], [blue-4]]}
      moves: [{action: play, piece: red-reverse}]
      then: {to_move: [3]}
- id: the-blocker-wins
  game: block-dominoes
  says: ['If nobody can go, whoever put down the last domino wins.']
  scenarios:
    - name: with more pips too
      given: {line: [3-4], left_end: 3, right_end: 4, hand: [[4-6, 5-5], [0-0, 0-1]]}
      moves: [{action: play, piece: 4-6, end: 4}]
      then: {result: {winners: [0]}}
- id: a-first-move-that-is-past
  game: tic-tac-toe
  says: [Neither player may take the centre on their first move.]
  scenarios:
    - name: marks that are given count as moves
      given: {board: [{kind: x, cell: [0, 0]}, {kind: o, cell: [0, 1]}]}
      moves: [{action: mark, cell: [1, 1]}]
      then: {board: 3}
- id: marks-for-extra-turns
  game: tic-tac-toe
  says: [Take the centre and you go again.]
  scenarios:
    - name: noughts can make a fifth mark
      moves:
        - {action: mark, cell: [0, 0]}
        - {action: mark, cell: [1, 1]}
        - {action: mark, cell: [1, 0]}
        - {action: mark, cell: [1, 2]}
        - {action: mark, cell: [0, 1]}
        - {action: mark, cell: [2, 1]}
        - {action: mark, cell: [2, 2]}
        - {action: mark, cell: [0, 2]}
        - {action: mark, cell: [2, 0]}
      then: {board: 9}
- id: a-choice-and-then-its-point
  game: crazy-eights
  says: [Whoever plays a four chooses another player., That player draws a card.]
  scenarios:
    - name: one choice serves both sentences
      given: {discard: [5-hearts], hand: [[4-hearts, 2-clubs], [3-clubs], [4-clubs]]}
      moves: [{action: play, piece: 4-hearts, target: 2}]
      then: {hand: [1, 1, 2]}
- id: no-diagonals
  game: tic-tac-toe
  says: [Diagonals don't count.]
  scenarios:
    - name: corner to corner is nothing
      given: {board: [{kind: x, cell: [0, 0]}, {kind: x, cell: [1, 1]}]}
      moves: [{action: mark, cell: [2, 2]}]
      then: {to_move: [1]}
    - name: three down still win
      given: {board: [{kind: x, cell: [0, 0]}, {kind: x, cell: [0, 1]}]}
      moves: [{action: mark, cell: [0, 2]}]
      then: {result: {winners: [0]}}
- id: noughts-begin-on-a-bigger-board
  game: tic-tac-toe
  says: [The board is 4x4., O goes first.]
  scenarios:
    - {name: they have a mark for every other square, then: {noughts: 8, to_move: [1]}}
