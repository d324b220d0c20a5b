# yaml-language-server: $schema=SCHEMA
turnout: 1
id: NAME
title: TITLE
noun: card
about: There are {count} cards, numbered 1 to 9 in four colours, and jokers.

pieces:
  # One kind of card for each colour with each number.
  - id: numbers
    each: {colour: [red, yellow, green, blue], number: 1..9}
    kind: "{colour}-{number}"
    count: 1

  - id: joker
    count: 2
    attributes: {wild: true}
