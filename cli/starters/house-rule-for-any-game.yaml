# yaml-language-server: $schema=SCHEMA
turnout: 1
house_rule: NAME
title: A short game of 30 moves
for: [GAME]

# Most rules are shorter as sentences or table rules, under `rules`. A change can reach anything else:
# `turnout explain GAME --paths` shows the names that it can aim at.
changes:
  - add: vars
    item: {id: moves_to_go, start: 30, about: The moves left before time is up.}
  - add: triggers
    item: {id: count-down, do: [{id: count, decrease: moves_to_go}], about: Every move counts.}
  - add: endings
    item: {id: time-up, when: moves_to_go == 0, about: The game is scored as it stands after 30 moves.}

# Examples that `turnout check` plays, to show that the rule does what you meant.
scenarios:
  - name: the last move ends the game
    players: PLAYERS
    seed: 1
    given: {moves_to_go: 1}
    moves:
      - MOVE
    then: {result: {reason: time-up}}
