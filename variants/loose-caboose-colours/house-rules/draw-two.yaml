# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: draw-two
title: A draw-two makes the next player take two cards and lose their turn
for: [loose-caboose-colours]
changes:
  - add: deck.pieces
    item:
      id: draw-twos
      about: There are {count} draw-twos, shared evenly among the colours.
      each: {colour: [red, yellow, green, blue]}
      kind: "{colour}-draw-two"
      name: "{colour} draw-two"
      count: 2
      attributes: {special: draw_two}
  - {add: deck.art.faces, item: {id: draw-twos, match: {special: draw_two}, label: "+2"}}
  - add: actions.play.rules.match.any_of
    item:
      id: draw-two-on-draw-two
      require: piece.special == draw_two and top(discard).special == draw_two
      about: A draw-two may go on a draw-two of any colour.
  - add: actions.play.do
    before: next
    item:
      id: take-two
      if: piece.special == draw_two
      about: After a draw-two, the next player takes two cards and loses their turn.
      then:
        - {id: take, move: 2, from: stock, to: next_player.hand, say: "{next_player} takes {moved} and loses a turn."}
        - {id: skip, skip: next_player, say: ""}

scenarios:
  - name: the deck gains eight cards
    then: {hand: [7, 7], discard: 1, stock: 77}
  - name: the next player takes two and loses the turn
    players: 3
    given: {discard: [red-5], hand: [[red-draw-two, blue-1], [blue-7], [blue-8]], stock: [green-1, green-2, green-3]}
    moves: [{action: play, piece: red-draw-two}]
    then: {hand: [[blue-1], [blue-7, green-3, green-2], [blue-8]], to_move: [2]}
  - name: it follows the direction of play
    players: 4
    given: {discard: [red-5], hand: [[red-draw-two, blue-1], [blue-7], [blue-8], [blue-9]], direction: -1}
    moves: [{action: play, piece: red-draw-two}]
    then: {hand: [1, 1, 1, 3], to_move: [2]}
  - name: with two players the turn comes straight back, and a draw-two matches a draw-two
    given: {discard: [red-5], hand: [[red-draw-two, green-draw-two, blue-reverse, blue-1], [blue-7]]}
    moves: [{action: play, piece: red-draw-two}]
    then: {to_move: [0], legal: [{action: play, piece: green-draw-two}, {action: draw}]}
  - name: when the piles run out the player takes what there is
    given: {discard: [red-5], hand: [[red-draw-two, blue-1], [blue-7]], stock: []}
    moves: [{action: play, piece: red-draw-two}]
    then: {hand: [[blue-1], [blue-7, red-5]], discard: [red-draw-two], to_move: [0]}
  - name: a draw-two never starts the discards
    options: {hand_size: 1}
    stacked: {stock: [red-1, blue-2, red-draw-two, yellow-5]}
    then: {discard: [yellow-5], hand: [1, 1]}
