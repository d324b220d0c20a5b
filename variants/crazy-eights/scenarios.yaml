# yaml-language-server: $schema=../../schemas/scenarios.schema.json
turnout: 1
for: crazy-eights
scenarios:
  - name: two players get seven cards each
    then: {hand: [7, 7], discard: 1, stock: 37, to_move: [0]}
  - name: more players get five each
    players: 3
    then: {hand: [5, 5, 5], discard: 1, stock: 36}
  - name: an eight never starts the discards
    stacked:
      stock: [2-clubs, 3-clubs, 4-clubs, 5-clubs, 6-clubs, 7-clubs, 9-clubs, 2-hearts, 3-hearts, 4-hearts, 5-hearts,
              6-hearts, 7-hearts, 9-hearts, 8-clubs, 8-hearts, K-spades]
    then: {discard: [K-spades], suit_to_follow: spades, stock: 37}
  - name: a card matches by suit or by rank, and an eight matches anything
    given: {discard: [5-hearts], hand: [[K-hearts, 5-clubs, 8-spades, 2-clubs], [3-clubs]]}
    refused:
      - {move: {action: play, piece: 2-clubs}, rule: match}
      - {move: {action: play, piece: 2-hearts}, rule: choose-piece}
    then:
      legal:
        - {action: play, piece: K-hearts}
        - {action: play, piece: 5-clubs}
        - {action: play, piece: 8-spades, suit: clubs}
        - {action: play, piece: 8-spades, suit: diamonds}
        - {action: play, piece: 8-spades, suit: hearts}
        - {action: play, piece: 8-spades, suit: spades}
        - {action: draw}
  - name: an eight needs a real suit
    given: {discard: [5-hearts], hand: [[8-spades, 2-clubs], [3-clubs]]}
    refused:
      - {move: {action: play, piece: 8-spades}, rule: choose-suit}
      - {move: {action: play, piece: 8-spades, suit: wild}, rule: choose-suit}
  - name: the named suit follows an eight, and its own suit does not
    given: {discard: [5-hearts], hand: [[8-spades, 2-clubs], [3-clubs, 3-spades]]}
    moves: [{action: play, piece: 8-spades, suit: clubs}]
    then: {suit_to_follow: clubs, to_move: [1], legal: [{action: play, piece: 3-clubs}, {action: draw}]}
  - name: after drawing, a player may still play any card that matches
    given: {discard: [5-hearts], hand: [[K-hearts], [3-clubs]], stock: [2-spades, 4-hearts]}
    moves: [{action: draw}]
    refused: {move: {action: pass}, rule: draw-first}
    then: {legal: [{action: play, piece: K-hearts}, {action: play, piece: 4-hearts}, {action: draw}]}
  - name: after five draws a player may draw no more
    given: {discard: [5-hearts], hand: [[2-clubs], [3-clubs]], stock: [2-spades, 3-spades, 4-spades, 6-spades, 7-spades, 9-spades]}
    moves: [{action: draw}, {action: draw}, {action: draw}, {action: draw}, {action: draw}]
    refused: {move: {action: draw}, rule: draw-limit}
    then: {hand: [6, 1], legal: [{action: pass}]}
  - name: the next player has all their draws again
    options: {max_draws: 1}
    given: {discard: [5-hearts], hand: [[2-clubs], [3-clubs]], stock: [2-spades, 3-spades]}
    moves: [{action: draw}, {action: pass}]
    then: {to_move: [1], passes: 0, legal: [{action: draw}]}
  - name: the game goes on when the stock is empty
    given: {discard: [4-hearts, 5-hearts], hand: [[K-hearts], [3-clubs]], stock: [2-spades]}
    moves: [{action: draw}]
    refused: {move: {action: draw}, rule: nothing-to-draw}
    then: {stock: [], legal: [{action: play, piece: K-hearts}, {action: pass}]}
  - name: a reshuffle leaves the top card where it is
    options: {reshuffle: true}
    given: {discard: [3-hearts, 4-hearts, 5-hearts], hand: [[K-hearts], [3-clubs]], stock: [2-spades]}
    moves: [{action: draw}]
    then: {discard: [5-hearts], stock: 2}
  - name: the first empty hand wins, and the cards left count against the others
    players: 3
    given: {discard: [5-hearts], hand: [[K-hearts], [8-clubs, A-clubs], [Q-spades, 10-spades, 7-spades]]}
    moves: [{action: play, piece: K-hearts}]
    then: {result: {winners: [0], scores: [0, 51, 27], reason: went-out}}
  - name: one round of passes on an empty stock is not yet the end
    given: {discard: [5-hearts], hand: [[K-clubs], [3-clubs]], stock: []}
    moves: [{action: pass}, {action: pass}]
    then: {result: none}
  - name: one more pass ends it, and the lowest score wins
    given: {discard: [5-hearts], hand: [[K-clubs], [3-clubs, 4-clubs]], stock: []}
    moves: [{action: pass}, {action: pass}, {action: pass}]
    then: {result: {winners: [1], scores: [10, 7], reason: all-passed}}
  - name: playing a card starts the count of passes again
    given: {discard: [5-hearts], hand: [[K-hearts, K-clubs], [3-clubs]], stock: []}
    moves: [{action: pass}, {action: pass}, {action: play, piece: K-hearts}, {action: pass}]
    then: {result: none, passes: 1}
  - name: the game stops at the turn limit
    options: {max_turns: 2}
    given: {discard: [5-hearts], hand: [[K-hearts, 2-clubs], [K-clubs, 3-clubs]]}
    moves: [{action: play, piece: K-hearts}, {action: play, piece: K-clubs}]
    then: {result: {winners: [0], scores: [2, 3], reason: turn-limit}}
