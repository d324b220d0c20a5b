# yaml-language-server: $schema=../schemas/deck.schema.json
turnout: 1
id: loose-caboose
title: Loose Caboose track cards
noun: card
about: >-
  There are 50 cards of straight or curved track, numbered 1 to 4. One card of each number shows broken track.
  The four dice show 0, 1 or 2 wheels.
assumed: >-
  The published rules do not list the cards. We guess 13 ones, 13 twos, 12 threes and 12 fours, with six curves of
  each number and the broken cards straight. If your box differs, correct the deck file.

pieces:
  - id: straights
    each: {number: 1..4}
    kind: "straight-{number}"
    count: 6 if number <= 2 else 5
    attributes: {shape: straight, edges: [".t.", "...", ".t.", "..."]}

  - id: curves
    each: {number: 1..4}
    kind: "curve-{number}"
    count: 6
    attributes: {shape: curve, edges: [".t.", ".t.", "...", "..."]}

  - id: broken-track
    each: {number: 1..4}
    kind: "broken-{number}"
    attributes: {shape: straight, broken: true, edges: [".t.", "...", ".t.", "..."]}

dice:
  wheels:
    faces: [0, 0, 1, 1, 1, 2]
    assumed: The published rules do not list the faces. We guess two blanks, three with one wheel and one with two.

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
