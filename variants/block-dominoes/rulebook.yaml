# yaml-language-server: $schema=../../schemas/rulebook.schema.json
turnout: 1
id: block-dominoes
title: Block dominoes
about: Add matching dominoes to either end of a line, and be left with the fewest pips.
players: {min: 2, max: 4}
deck: double-six

options:
  hand_size: {type: int, default: 7, min: 1, max: 7, about: Dominoes dealt to each player.}

zones:
  stock: {seen_by: nobody, starts_with: deck, about: The dominoes left over stay face down. Nobody draws them.}
  hand: {per: player, seen_by: owner, about: Keep your dominoes to yourself.}
  line: {seen_by: all, about: "The dominoes played, from left to right."}

vars:
  left_end: {type: int, start: none, about: The number open at the left of the line.}
  right_end: {type: int, start: none, about: The number open at the right of the line.}

define:
  pips_left(player): sum(domino.pips for domino in player.hand)

routines:
  show_hands:
    about: Everyone shows the dominoes that they have left.
    do:
      - {id: each-hand, for_each: player, in: players, do: [{id: show, reveal: player.hand, say: "{player} is left with {moved}."}]}

setup:
  - {id: shuffle, shuffle: stock, about: Shuffle the dominoes.}
  - {id: deal, deal: hand_size, from: stock, to: hand, about: "Deal {hand_size} to each player."}

actions:
  play:
    about: Lay a domino against an end of the line. Any domino may start it.
    say: "{me} plays the {piece}."
    choose:
      - {id: piece, from: me.hand, else: You can only play a domino from your own hand.}
      - id: end
        when: line
        from: [left_end, right_end]
        about: Choose which end of the line to play on.
        ruling: An end is named by its number. When both show the same, the domino goes on the right.
        else: "Name the end to play on: {left_end} or {right_end}."
    rules:
      - id: match
        when: line
        require: piece.low == end or piece.high == end
        else: One half of your domino must show the same number as the end that it touches.
    do:
      - id: start-line
        if: not line
        then:
          - {id: open-left, set: left_end, to: piece.low}
          - {id: open-right, set: right_end, to: piece.high}
          - {id: lay, move: piece, to: line}
        otherwise:
          - id: extend-line
            if: end == right_end
            then:
              - {id: lay-right, move: piece, to: line}
              - {id: new-right, set: right_end, to: piece.pips - end}
            otherwise:
              - {id: lay-left, move: piece, to: line, put: bottom}
              - {id: new-left, set: left_end, to: piece.pips - end}
      - {id: go-out, when: not me.hand, end: game, ending: went-out}
      - {id: next, end: turn}
  pass:
    about: Miss your turn when none of your dominoes matches.
    say: "{me} cannot play, and passes."
    rules:
      - {id: must-play, require: not can(play), else: You must play a domino when you can.}
    do:
      - {id: next, end: turn}

endings:
  - id: went-out
    label: the last domino of a hand was laid
    about: The game ends as soon as a player lays their last domino.
    do: [{id: show-hands, run: show_hands()}]
  - id: blocked
    label: nobody can play
    when: not any(can(play, player) for player in players)
    about: The game ends as soon as nobody can play.
    do: [{id: show-hands, run: show_hands()}]

scoring:
  score: pips_left(me)
  wins: lowest
  about: Your score is the pips left in your hand, and the fewest wins.
  ruling: Only pips count, so a player left with just the double blank ties with one who went out.

display:
  cover: [1-4, 6-6, 2-5]
  zones:
    stock: {layout: hidden}
    line: {layout: chain, halves: [low, high], ends: [left_end, right_end], choice: end}
  vars: {left_end: {show: hidden}, right_end: {show: hidden}}
