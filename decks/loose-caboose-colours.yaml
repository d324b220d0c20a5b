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
