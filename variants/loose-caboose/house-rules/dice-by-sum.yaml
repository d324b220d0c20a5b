# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: dice-by-sum
title: Lay any cards together, and roll as many dice as their numbers add up to
for: [loose-caboose]
changes:
  - remove: actions.lay.rules.same-number
  - {set: actions.lay.do.note-number.to, to: number_laid + piece.number}
  - {set: actions.lay.do.note-number.about, to: Keep a total of the numbers that you lay.}
  - {set: actions.lay.about, to: "Lay a card at the front of the track. Then lay any others that you like, and roll."}
  - {set: actions.roll.do.throw.about, to: Throw as many dice as the numbers on the cards that you laid add up to.}
  - {set: vars.number_laid.about, to: The sum of the numbers on the cards laid this turn.}

scenarios:
  - name: a two and a three go down together, and five dice are thrown
    given:
      track:
        - {kind: straight-1, cell: [0, 0], rotation: 1}
        - {kind: straight-1, cell: [1, 0], rotation: 1}
        - {kind: straight-1, cell: [2, 0], rotation: 1}
      hand: [[straight-2, straight-3], null]
    rolls: [1, 0, 0, 1, 1]
    moves:
      - {action: lay, piece: straight-2, cell: [3, 0], rotation: 1}
      - {action: lay, piece: straight-3, cell: [4, 0], rotation: 1}
      - {action: roll}
    then: {last_roll: [1, 0, 0, 1, 1], caboose: 4, penalties: [0, 0]}
