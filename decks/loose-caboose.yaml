# yaml-language-server: $schema=../schemas/deck.schema.json
turnout: 1
id: loose-caboose
title: Loose Caboose track cards
noun: card
about: There are {count} cards of track, each with a number, and dice that show wheels.
assumed: >-
  The published rules do not list the cards. How many there are of each number and shape is our guess, and so
  is that the broken cards are straight. If your box differs, correct the deck file.

pieces:
  - id: straights
    about: There are {count} straights, numbered 1 to 4, with an extra 1 and an extra 2.
    each: {number: 1..4}
    kind: "straight-{number}"
    count: 6 if number <= 2 else 5
    attributes: {shape: straight, edges: [".t.", "...", ".t.", "..."]}

  - id: curves
    about: There are {count} curves, shared evenly among the numbers 1 to 4.
    each: {number: 1..4}
    kind: "curve-{number}"
    count: 6
    attributes: {shape: curve, edges: [".t.", ".t.", "...", "..."]}

  - id: broken-track
    about: There are {count} cards of broken track, one of each number.
    each: {number: 1..4}
    kind: "broken-{number}"
    name: "broken straight {number}"
    attributes: {shape: straight, broken: true, edges: [".t.", "...", ".t.", "..."]}

dice:
  wheels:
    faces: [0, 0, 1, 1, 1, 2]
    assumed: The published rules do not list the faces, so these are our guess.

art:
  back: {colour: navy, symbol: train}
  markers:
    caboose: {symbol: caboose, colour: red}
  dice:
    wheels: {symbol: wheel}
  faces:
    - {id: track, label: "{number}", broken: "{broken}"}
    - {id: ones, match: {number: 1}, ink: blue}
    - {id: twos, match: {number: 2}, ink: orange}
    - {id: threes, match: {number: 3}, ink: purple}
    - {id: fours, match: {number: 4}, ink: black}
