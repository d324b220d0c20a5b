# yaml-language-server: $schema=../../schemas/scenarios.schema.json
turnout: 1
for: loose-caboose-colours
scenarios:
  # Setting up
  - name: each player gets seven cards and one is turned up
    players: 4
    then: {hand: [7, 7, 7, 7], discard: 1, stock: 55, direction: 1}
  - name: eight players still leave a stock
    players: 8
    then: {hand: [7, 7, 7, 7, 7, 7, 7, 7], discard: 1, stock: 27}
  - name: special cards go under the stock until a number turns up
    options: {hand_size: 1}
    stacked: {stock: [red-1, blue-2, caboose, green-reverse, yellow-5]}
    then: {hand: [[red-1], [blue-2]], discard: [yellow-5], colour: yellow, direction: 1, stock: 81, to_move: [0]}
  - name: the holder of the lowest number begins
    players: 3
    given: {hand: [[red-3, caboose], [blue-9, green-4], [yellow-8, blue-2]]}
    then: {to_move: [2]}
  - name: the lowest seat begins among those tied for the lowest number
    players: 3
    given: {hand: [[caboose], [blue-2], [red-2]]}
    then: {to_move: [1]}
  - name: seat 0 begins if nobody holds a number
    given: {hand: [[red-reverse], [caboose]]}
    then: {to_move: [0]}

  # Playing a card
  - name: a card matches by colour or by number, and a caboose matches anything
    given: {discard: [red-5], hand: [[red-1, red-1, blue-5, green-2, green-reverse, caboose], [blue-9]]}
    refused:
      - {move: {action: play, piece: green-2}, rule: match}
      - {move: {action: play, piece: green-reverse}, rule: match}
      - {move: {action: play, piece: red-9}, rule: choose-piece}
    then:
      legal:
        - {action: play, piece: red-1}
        - {action: play, piece: blue-5}
        - {action: play, piece: caboose, colour: red}
        - {action: play, piece: caboose, colour: yellow}
        - {action: play, piece: caboose, colour: green}
        - {action: play, piece: caboose, colour: blue}
        - {action: draw}
  - name: a card played by its number changes the colour
    given: {discard: [red-5], hand: [[blue-5, green-2], [blue-9]]}
    moves: [{action: play, piece: blue-5}]
    then: {discard: [red-5, blue-5], colour: blue, hand: [[green-2], [blue-9]], to_move: [1]}
  - name: a caboose needs a real colour
    given: {discard: [red-5], hand: [[caboose, green-2], [blue-9]]}
    refused:
      - {move: {action: play, piece: caboose}, rule: choose-colour}
      - {move: {action: play, piece: caboose, colour: caboose}, rule: choose-colour}
  - name: only the named colour follows a caboose
    given: {discard: [red-5], hand: [[caboose, green-2], [blue-9, red-5, red-reverse]]}
    moves: [{action: play, piece: caboose, colour: blue}]
    then: {colour: blue, legal: [{action: play, piece: blue-9}, {action: draw}]}
  - name: a reverse goes on a reverse of another colour, and a number does not
    given: {discard: [red-reverse], hand: [[blue-reverse, blue-2], [blue-9]]}
    then: {legal: [{action: play, piece: blue-reverse}, {action: draw}]}

  # Direction
  - name: a reverse sends play back the other way
    players: 4
    given: {discard: [red-5], hand: [[red-reverse, red-1], [blue-7], [blue-8], [red-9, blue-9]]}
    moves: [{action: play, piece: red-reverse}, {seat: 3, action: play, piece: red-9}]
    then: {direction: -1, to_move: [2]}
  - name: a second reverse restores the order
    players: 3
    given: {discard: [red-5], hand: [[red-reverse, red-1], [blue-7], [blue-reverse, blue-9]]}
    moves: [{action: play, piece: red-reverse}, {seat: 2, action: play, piece: blue-reverse}]
    then: {direction: 1, to_move: [0]}
  - name: with two players the other still moves after a reverse
    given: {discard: [red-5], hand: [[red-reverse, red-1], [blue-7]]}
    moves: [{action: play, piece: red-reverse}]
    then: {direction: -1, to_move: [1]}
  - name: with two players the table may let a reverse skip
    options: {reverse_skips_with_two: true}
    given: {discard: [red-5], hand: [[blue-1], [blue-7]], stock: [red-reverse]}
    moves: [{action: draw}, {action: play, piece: red-reverse}]
    then: {to_move: [0], has_drawn: [false, false]}
  - name: that option does nothing with three players
    players: 3
    options: {reverse_skips_with_two: true}
    given: {discard: [red-5], hand: [[red-reverse, red-1], [blue-7], [blue-8]]}
    moves: [{action: play, piece: red-reverse}]
    then: {to_move: [2]}

  # Drawing and passing
  - name: a player must draw before passing
    given: {discard: [red-5], hand: [[blue-1], [blue-7]]}
    refused: {move: {action: pass}, rule: draw-first}
    then: {legal: [{action: draw}]}
  - name: a player who could play draws just one, and may not go back to the old card
    given: {discard: [red-5], hand: [[red-1], [blue-7]], stock: [red-9, green-3]}
    moves: [{action: draw}]
    refused:
      - {move: {action: play, piece: red-1}, rule: drawn-card-only}
      - {move: {action: play, piece: green-3}, rule: match}
      - {move: {action: draw}, rule: draw-once}
    then: {hand: [[red-1, green-3], [blue-7]], legal: [{action: pass}]}
  - name: a player who could not play draws until a card matches
    given: {discard: [red-5], hand: [[blue-1], [blue-7]], stock: [yellow-1, red-9, green-4, green-3]}
    moves: [{action: draw}]
    then:
      hand: [[blue-1, green-3, green-4, red-9], [blue-7]]
      stock: [yellow-1]
      legal: [{action: play, piece: red-9}, {action: pass}]
  - name: the card drawn may be kept
    given: {discard: [red-5], hand: [[blue-1], [blue-7]], stock: [yellow-1, red-9]}
    moves: [{action: draw}, {action: pass}]
    then: {hand: [[blue-1, red-9], [blue-7]], to_move: [1], passes: 0}
  - name: an empty stock is rebuilt from all the discards but the top one
    given: {discard: [red-5, green-3, blue-4, red-5], hand: [[blue-1], [blue-7]], stock: []}
    shuffles: {stock: [[blue-4, red-5, green-3]]}
    moves: [{action: draw}]
    then: {discard: [red-5], stock: [green-3], hand: [[blue-1, blue-4, red-5], [blue-7]]}
  - name: the stock is not rebuilt until somebody draws from it
    given: {discard: [green-3, red-5], hand: [[blue-1], [blue-7]], stock: [red-9]}
    moves: [{action: draw}, {action: play, piece: red-9}]
    then: {discard: [green-3, red-5, red-9], stock: [], result: none, legal: [{action: draw}]}
  - name: drawing stops when both piles have run out
    given: {discard: [green-3, red-5], hand: [[blue-1], [blue-7]], stock: [green-4]}
    moves: [{action: draw}]
    then: {hand: [[blue-1, green-4, green-3], [blue-7]], discard: [red-5], legal: [{action: pass}]}
  - name: with nothing to draw, a player who can play must
    given: {discard: [red-5], hand: [[red-1, blue-2], [blue-7]], stock: []}
    refused:
      - {move: {action: draw}, rule: nothing-to-draw}
      - {move: {action: pass}, rule: must-play}
    then: {legal: [{action: play, piece: red-1}]}

  # Endings
  - name: the first empty hand wins
    players: 3
    given: {discard: [red-5], hand: [[red-1], [blue-7, blue-8], [caboose]]}
    moves: [{action: play, piece: red-1}]
    then: {result: {winners: [0], scores: [0, 2, 1], reason: went-out}}
  - name: after a round of passes with nothing to draw, the fewest cards share the win
    players: 3
    given: {discard: [red-5], hand: [[blue-1], [blue-7, blue-8], [green-2]], stock: []}
    moves: [{action: pass}, {action: pass}, {action: pass}]
    then: {result: {winners: [0, 2], scores: [1, 2, 1], reason: all-passed}}
  - name: a pass after drawing does not count toward that round
    given: {discard: [red-5], hand: [[blue-1], [blue-7]], stock: [green-2]}
    moves: [{action: draw}, {action: pass}, {action: pass}]
    then: {result: none, passes: 1, to_move: [0]}
  - name: playing a card starts the count of passes again
    given: {discard: [red-5], hand: [[blue-1], [red-7, blue-7]], stock: []}
    moves: [{action: pass}, {action: play, piece: red-7}]
    then: {result: none, passes: 0}
