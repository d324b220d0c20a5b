# yaml-language-server: $schema=../schemas/deck.schema.json
turnout: 1
id: double-six
title: Double-six dominoes
noun: domino
about: There are {count} dominoes.

pieces:
  - id: dominoes
    about: There is one for each pair of numbers from blank to six.
    each: {low: 0..6, high: 0..6}
    where: low <= high
    kind: "{low}-{high}"
    name: "{low}-{high}"
    attributes: {pips: "{low + high}"}

words:
  boneyard: {zone: stock}

art:
  shape: domino
  back: {colour: brown, symbol: diamonds}
  faces:
    - {id: pips, halves: ["{low}", "{high}"]}
