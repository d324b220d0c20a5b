# yaml-language-server: $schema=../../../schemas/house-rule.schema.json
turnout: 1
house_rule: needless-draw
title: Drawing when you could play costs a card
for: [loose-caboose-colours, crazy-eights]
rules:
  - {when: draws, if: can_play, then: [{draw: 1}], about: Whoever draws when they could have played takes one more card as a fine.}

scenarios:
  - name: a needless draw costs a card
    given: {discard: [red-2], hand: [[red-5], [blue-3]], stock: [green-9, green-8, green-7], turn: 0}
    moves: [{action: draw}]
    then: {hand: [[red-5, green-7, green-8], [blue-3]]}
  - name: an honest draw is free
    given: {discard: [red-2], hand: [[blue-5], [blue-3]], stock: [green-9, green-8, red-7], turn: 0}
    moves: [{action: draw}, {action: play, piece: red-7}]
    then: {hand: [[blue-5], [blue-3]]}
