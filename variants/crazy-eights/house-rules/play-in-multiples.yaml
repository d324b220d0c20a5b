# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: play-in-multiples
title: Several cards of one rank may be played in a turn
ruling: The first card must match as usual. The player chooses which of the others ends up on top.
for: [crazy-eights]
changes:
  - add: actions.play.choose
    item:
      id: also
      from: "[card for card in me.hand if card.rank == piece.rank and card != piece]"
      at_least: 0
      about: You may add any other cards of the same rank from your hand.
      else: Only other cards of the same rank from your hand may be played with it.
  - add: actions.play.choose
    item:
      id: on_top
      when: also
      from: also
      about: If you add any, say which of them goes on top.
      else: Say which of the other cards goes on top.
  - add: actions.play.do
    after: discard
    item:
      id: discard-more
      when: also
      move: without(also, on_top) + [on_top]
      from: me.hand
      to: discard
      about: The added cards go on the discards after the first.
      say: "{me} also plays the {moved}."

scenarios:
  - name: cards of one rank go together, and the top one sets the suit
    given: {discard: [9-hearts], hand: [[5-hearts, 5-clubs, 5-spades, 2-clubs], [3-clubs]]}
    moves: [{action: play, piece: 5-hearts, also: [5-clubs, 5-spades], on_top: 5-clubs}]
    then: {discard: [9-hearts, 5-hearts, 5-spades, 5-clubs], suit_to_follow: clubs, hand: [[2-clubs], [3-clubs]], to_move: [1]}
  - name: the first card must match, and the others must have its rank
    given: {discard: [9-hearts], hand: [[5-hearts, 5-clubs, 2-clubs], [3-clubs]]}
    refused:
      - {move: {action: play, piece: 5-clubs, also: [5-hearts], on_top: 5-hearts}, rule: match}
      - {move: {action: play, piece: 5-hearts, also: [2-clubs], on_top: 2-clubs}, rule: choose-also}
      - {move: {action: play, piece: 5-hearts, also: [5-clubs], on_top: 5-hearts}, rule: choose-on_top}
    then:
      legal:
        - {action: play, piece: 5-hearts}
        - {action: play, piece: 5-hearts, also: [5-clubs], on_top: 5-clubs}
        - {action: draw}
  - name: several eights name one suit
    given: {discard: [9-hearts], hand: [[8-hearts, 8-clubs, 2-clubs], [3-clubs]]}
    moves: [{action: play, piece: 8-hearts, suit: spades, also: [8-clubs], on_top: 8-clubs}]
    then: {discard: [9-hearts, 8-hearts, 8-clubs], suit_to_follow: spades}
  - name: a player may go out with several cards at once
    given: {discard: [9-hearts], hand: [[5-hearts, 5-clubs], [3-clubs]]}
    moves: [{action: play, piece: 5-hearts, also: [5-clubs], on_top: 5-clubs}]
    then: {result: {winners: [0], reason: went-out}}
