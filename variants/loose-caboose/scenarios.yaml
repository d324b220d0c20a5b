# yaml-language-server: $schema=../../schemas/scenarios.schema.json
turnout: 1
for: loose-caboose
scenarios:
  # Setting up
  - name: with two players 13 cards go to the box, each gets two, and seat 0 has drawn
    players: 2
    then: {track: 3, box: 13, hand: [3, 2], stock: 29, caboose: 1}

  - name: with three players 11 cards go to the box
    players: 3
    then: {box: 11, hand: [3, 2, 2], stock: 29}

  - name: with four players 7 cards go to the box
    players: 4
    then: {box: 7, hand: [3, 2, 2, 2], stock: 31}

  - name: the track sets off eastward from [0, 0]
    stacked: {stock: [straight-1, straight-2, straight-3]}
    then:
      track: &three-straights
        - {kind: straight-1, cell: [0, 0], rotation: 1}
        - {kind: straight-2, cell: [1, 0], rotation: 1}
        - {kind: straight-3, cell: [2, 0], rotation: 1}
      front: [3, 0]

  - name: its curves turn left, then right, then left
    stacked: {stock: [curve-1, curve-2, curve-3]}
    then:
      track:
        - {kind: curve-1, cell: [0, 0], rotation: 3}
        - {kind: curve-2, cell: [0, -1], rotation: 1}
        - {kind: curve-3, cell: [1, -1], rotation: 3}
      front: [1, -2]

  - name: broken track under the caboose at the start costs nobody anything
    stacked: {stock: [curve-1, broken-2, curve-3]}
    then: {caboose: 1, face_down: [0, 0], front: [1, -2], to_move: [0]}

  # Laying
  - name: a card goes on the front, joining it, and a player may pass instead but not roll
    given:
      track: *three-straights
      hand: [[straight-4], null]
      stock: [curve-1, curve-2]
    refused:
      - {move: {action: lay, piece: straight-4, cell: [-1, 0], rotation: 1}, rule: choose-cell}
      - {move: {action: lay, piece: straight-4, cell: [3, 0], rotation: 0}, rule: join-track}
      - {move: {action: lay, piece: straight-1, cell: [3, 0], rotation: 1}, rule: choose-piece}
      - {move: {action: roll}, rule: lay-first}
    then:
      legal:
        - {action: lay, piece: straight-4, cell: [3, 0], rotation: 1}
        - {action: lay, piece: curve-2, cell: [3, 0], rotation: 2}
        - {action: lay, piece: curve-2, cell: [3, 0], rotation: 3}
        - {action: pass}

  - name: after one card come only more of its number, or the roll
    given:
      track: *three-straights
      hand: [[curve-2, straight-2], null]
      stock: [curve-1, straight-4]
    moves: [{action: lay, piece: curve-2, cell: [3, 0], rotation: 2}]
    refused:
      - {move: {action: lay, piece: straight-4, cell: [3, 1], rotation: 0}, rule: same-number}
      - {move: {action: pass}, rule: must-roll}
    then:
      front: [3, 1]
      legal: [{action: lay, piece: straight-2, cell: [3, 1], rotation: 0}, {action: roll}]

  - name: a card may not point the track at itself
    given:
      track:
        - {kind: straight-1, cell: [0, 0], rotation: 1}
        - {kind: curve-1, cell: [1, 0], rotation: 2}
        - {kind: curve-1, cell: [1, 1], rotation: 3}
      hand: [[curve-2], null]
    refused: {move: {action: lay, piece: curve-2, cell: [0, 1], rotation: 0}, rule: keep-clear}

  - name: other sides that touch need not match
    about: The new card's blank north side lies against the loose rail at the back of the track.
    given:
      track:
        - {kind: curve-1, cell: [0, 0], rotation: 1}
        - {kind: curve-1, cell: [1, 0], rotation: 2}
        - {kind: curve-1, cell: [1, 1], rotation: 3}
      hand: [[straight-2], null]
    moves: [{action: lay, piece: straight-2, cell: [0, 1], rotation: 1}]
    then: {front: [-1, 1]}

  # Rolling
  - name: two threes throw three dice, and the caboose moves one card for each wheel
    given:
      track: *three-straights
      hand: [[straight-3, broken-3], null]
    rolls: [1, 0, 1]
    moves:
      - {action: lay, piece: straight-3, cell: [3, 0], rotation: 1}
      - {action: lay, piece: broken-3, cell: [4, 0], rotation: 1}
      - {action: roll}
    then: {last_roll: [1, 0, 1], caboose: 3, penalties: [0, 0], face_down: [0, 0], to_move: [1]}

  - name: with no wheels the caboose stays, and the roll is kept until the next
    given:
      track: *three-straights
      hand: [[straight-1], [straight-4]]
    rolls: [0]
    moves:
      - {action: lay, piece: straight-1, cell: [3, 0], rotation: 1}
      - {action: roll}
      - {action: lay, piece: straight-4, cell: [4, 0], rotation: 1}
    then: {last_roll: [0], caboose: 1}

  - name: with 4 wheels rolled and 2 cards ahead, the player takes 2 penalty cards from the back
    given:
      track: *three-straights
      hand: [[straight-4], null]
    rolls: [1, 2, 0, 1]
    moves:
      - {action: lay, piece: straight-4, cell: [3, 0], rotation: 1}
      - {action: roll}
    then:
      penalties: [[straight-1, straight-2], []]
      track:
        - {kind: straight-3, cell: [2, 0], rotation: 1}
        - {kind: straight-4, cell: [3, 0], rotation: 1}
      caboose: 1
      front: [4, 0]

  - name: each broken card entered costs one face down, and those are taken before the face-up ones
    given:
      track:
        - {kind: straight-1, cell: [0, 0], rotation: 1}
        - {kind: straight-2, cell: [1, 0], rotation: 1}
        - {kind: broken-3, cell: [2, 0], rotation: 1}
      hand: [[broken-2], null]
    rolls: [2, 1]
    moves:
      - {action: lay, piece: broken-2, cell: [3, 0], rotation: 1}
      - {action: roll}
    then: {face_down: [[straight-1, straight-2], []], penalties: [[broken-3], []], caboose: 0}

  - name: leaving a broken card costs nothing
    given:
      track:
        - {kind: straight-1, cell: [0, 0], rotation: 1}
        - {kind: broken-2, cell: [1, 0], rotation: 1}
        - {kind: straight-3, cell: [2, 0], rotation: 1}
      hand: [[straight-1], null]
    rolls: [1]
    moves:
      - {action: lay, piece: straight-1, cell: [3, 0], rotation: 1}
      - {action: roll}
    then: {face_down: [0, 0], caboose: 2}

  # Penalties
  - name: once the caboose stands on the back card, penalties come from the stock
    given:
      track: [{kind: straight-1, cell: [0, 0], rotation: 1}]
      hand: [[straight-2], null]
      stock: [curve-1, curve-2, curve-3, curve-4]
    rolls: [2, 1]
    moves:
      - {action: lay, piece: straight-2, cell: [1, 0], rotation: 1}
      - {action: roll}
    then: {penalties: [[straight-1, curve-3], []], track: 1, caboose: 0}

  - name: a face-up penalty cancels a top card of the same number, one card at a time
    given:
      track: *three-straights
      hand: [[straight-4], null]
      penalties: [[curve-4, curve-2, curve-1], []]
    rolls: [1, 2, 0, 1]
    moves:
      - {action: lay, piece: straight-4, cell: [3, 0], rotation: 1}
      - {action: roll}
    then: {penalties: [[curve-4], []], discard: 4}

  - name: only the top card can be cancelled
    given:
      track: *three-straights
      penalties: [[curve-1, curve-4], []]
    moves: [{action: pass}]
    then: {penalties: [[curve-1, curve-4, straight-1], []], discard: 0}

  - name: a face-down penalty never cancels, and is never cancelled
    given:
      track:
        - {kind: straight-1, cell: [0, 0], rotation: 1}
        - {kind: straight-2, cell: [1, 0], rotation: 1}
        - {kind: broken-3, cell: [2, 0], rotation: 1}
      penalties: [[curve-1], []]
      face_down: [[curve-2, curve-1], []]
    moves: [{action: pass}]
    then: {face_down: [[curve-2, curve-1, straight-1], []], penalties: [[curve-1, straight-2], []], discard: 0}

  # Passing
  - name: a pass moves the caboose one card and costs one face-up penalty
    given: {track: *three-straights}
    moves: [{action: pass}]
    then: {penalties: [[straight-1], []], track: 2, caboose: 1, to_move: [1]}

  - name: a pass with the caboose at the front still costs only one
    given: {track: *three-straights, caboose: 2}
    moves: [{action: pass}]
    then: {penalties: [[straight-1], []], caboose: 1}

  # The end
  - name: the player who draws the last card still has that turn
    given: {track: *three-straights, stock: [curve-4]}
    then: {stock: 0, result: none, to_move: [0]}

  - name: the game then ends, and hands join the penalties without cancelling
    given:
      track: *three-straights
      hand: [[curve-1], [curve-2, curve-2]]
      penalties: [[], [straight-2]]
      face_down: [[], [broken-3]]
      stock: [curve-4]
    moves: [{action: pass}]
    then:
      hand: [0, 0]
      penalties: [3, 3]
      result: {reason: stock-ran-out, winners: [0], scores: [6, 9]}

  - name: a penalty that takes the last card ends the game too
    given:
      track: [{kind: straight-1, cell: [0, 0], rotation: 1}]
      hand: [[], [curve-1]]
      stock: [curve-3, curve-4]
    moves: [{action: pass}]
    then: {result: {reason: stock-ran-out, scores: [7, 1]}}

  - name: an empty stock is rebuilt from the discards for a penalty, and the game still ends
    given:
      track: [{kind: straight-1, cell: [0, 0], rotation: 1}]
      hand: [[], [curve-1]]
      stock: [curve-4]
      discard: [curve-2, straight-2, curve-3, straight-3]
    shuffles: {stock: [[curve-2]]}
    moves: [{action: pass}]
    then:
      penalties: [[curve-2, curve-4], [curve-1]]
      stock: 3
      discard: 0
      result: {reason: stock-ran-out}

  - name: with no stock and no discards the penalty is waived
    given:
      track: [{kind: straight-1, cell: [0, 0], rotation: 1}]
      hand: [[], [curve-1]]
      penalties: [[curve-2, straight-2], []]
      stock: [curve-4]
    moves: [{action: pass}]
    then: {penalties: [[curve-2, straight-2, curve-4], [curve-1]], track: 1, discard: 0}

  - name: a tie goes to the fewest cards
    given:
      track: *three-straights
      hand: [[curve-1], [curve-4]]
      stock: [curve-2]
    moves: [{action: pass}]
    then: {result: {winners: [1], scores: [4, 4]}}

  - name: players tied on cards too share the win
    given:
      track: *three-straights
      hand: [[], [curve-2, curve-2]]
      stock: [curve-3]
    moves: [{action: pass}]
    then: {result: {winners: [0, 1], scores: [4, 4]}}
