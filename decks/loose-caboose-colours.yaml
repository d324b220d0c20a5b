# yaml-language-server: $schema=../schemas/deck.schema.json
turnout: 1
id: loose-caboose-colours
title: Loose Caboose colour cards
noun: card
about: There are {count} cards.
assumed: The rules that go round do not list the cards, so these counts are our guess. Correct the deck file if yours differ.

pieces:
  - id: numbers
    about: There are {count} number cards. Red, yellow, green and blue each have 1 to 9, twice over.
    each: {colour: [red, yellow, green, blue], number: 1..9}
    kind: "{colour}-{number}"
    count: 2

  - id: reverses
    about: There are {count} reverses, shared evenly among the colours.
    each: {colour: [red, yellow, green, blue]}
    kind: "{colour}-reverse"
    count: 2
    attributes: {special: reverse}

  - id: caboose
    about: There are {count} cabooses, which have no colour.
    count: 4
    attributes: {special: caboose}

words:
  special: {piece: piece.special != none, also: [action card]}

spares:
  zero:
    pieces:
      id: zeros
      about: There are {count} zeros, shared evenly among the colours.
      each: {colour: [red, yellow, green, blue], number: [0]}
      kind: "{colour}-{number}"
  skip:
    pieces:
      id: skips
      about: There are {count} skips, shared evenly among the colours.
      each: {colour: [red, yellow, green, blue]}
      kind: "{colour}-skip"
      count: 2
      attributes: {special: skip}
    art:
      faces: [{id: skips, match: {special: skip}, symbol: cross}]
    rules:
      - {allow: plays, if: piece is skip and top_piece is skip, about: A skip may go on a skip of any colour.}
      - {when: plays, if: piece is skip, then: [{skip: next_player}], about: A skip makes the next player miss a turn.}
  draw two:
    pieces:
      id: draw-twos
      about: There are {count} draw-twos, shared evenly among the colours.
      each: {colour: [red, yellow, green, blue]}
      kind: "{colour}-draw-two"
      name: "{colour} draw-two"
      count: 2
      attributes: {special: draw_two}
    art:
      faces: [{id: draw-twos, match: {special: draw_two}, label: "+2"}]
    rules:
      - {allow: plays, if: piece is draw_two and top_piece is draw_two, about: A draw-two may go on a draw-two of any colour.}
      - when: plays
        if: piece is draw_two
        then: [{draw: 2, who: next_player}, {skip: next_player}]
        about: After a draw-two, the next player takes two cards and misses a turn.

art:
  back: {colour: navy, symbol: train}
  # Each colour has a shape too, for players who cannot tell the colours apart.
  markers:
    red: {symbol: hearts, colour: red}
    yellow: {symbol: sun, colour: "#dfa300"}
    green: {symbol: leaf, colour: green}
    blue: {symbol: drop, colour: blue}
  faces:
    - {id: colours, colour: "{colour}", corner: "{colour}", label: "{number}", symbol: "{special}"}
    - {id: caboose, match: {special: caboose}, colour: black, ink: red, corner: star}
