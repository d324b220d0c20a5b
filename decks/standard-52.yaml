# yaml-language-server: $schema=../schemas/deck.schema.json
turnout: 1
id: standard-52
title: Standard playing cards
noun: card
about: There are {count} playing cards.

# `value` orders the ranks, with the ace highest.
tables:
  faces:
    - {rank: "2", name: two, value: 2}
    - {rank: "3", name: three, value: 3}
    - {rank: "4", name: four, value: 4}
    - {rank: "5", name: five, value: 5}
    - {rank: "6", name: six, value: 6}
    - {rank: "7", name: seven, value: 7}
    - {rank: "8", name: eight, value: 8}
    - {rank: "9", name: nine, value: 9}
    - {rank: "10", name: ten, value: 10}
    - {rank: J, name: jack, value: 11}
    - {rank: Q, name: queen, value: 12}
    - {rank: K, name: king, value: 13}
    - {rank: A, name: ace, value: 14}

pieces:
  - id: cards
    about: Each of the four suits runs from two to ace.
    each: {face: faces, suit: [clubs, diamonds, hearts, spades]}
    kind: "{face.rank}-{suit}"
    name: "{face.name} of {suit}"
    attributes: {rank: "{face.rank}", value: "{face.value}"}

spares:
  joker:
    pieces: {id: joker, about: "There are {count} jokers.", count: 2, attributes: {rank: joker, value: 15}}
    art:
      faces: [{id: jokers, match: {rank: joker}, label: "★", symbol: star, pips: 1, ink: purple}]
    rules:
      - {wild: piece is joker, about: Jokers are wild.}
      - {counts: 50, which: piece is joker, about: A joker counts 50.}

art:
  back: {colour: red, symbol: crown}
  markers:
    clubs: {symbol: clubs, colour: black}
    diamonds: {symbol: diamonds, colour: red}
    hearts: {symbol: hearts, colour: red}
    spades: {symbol: spades, colour: black}
  faces:
    - {id: cards, label: "{rank}", corner: "{suit}", pips: "{value}"}
    - {id: red-suits, match: {suit: [diamonds, hearts]}, ink: red}
    - {id: jacks, match: {rank: J}, symbol: jack}
    - {id: queens, match: {rank: Q}, symbol: queen}
    - {id: kings, match: {rank: K}, symbol: king}
    - {id: aces, match: {rank: A}, pips: 1}
