# yaml-language-server: $schema=../../schemas/rulebook.schema.json
turnout: 1
id: compact-network
title: Compact network
about: Lay all the tiles of your own stack first. If you can tidy a straggling tile off the board, the next player gets it.
extends: private-stacks

options:
  max_turns:
    type: int
    default: 400
    min: 1
    max: 10000
    about: The game stops after so many turns.
    ruling: Lifting and laying could go on for ever, so we set a limit.

vars:
  has_lifted: {type: bool, resets: turn, about: Whether a tile has been lifted this turn.}

actions:
  lift:
    about: Take a tile off the board to make the layout more compact. It goes under the next player's stack.
    ruling: Lifting is not laying. You must still lay a tile if you can, or else pass. The rule about going on does not apply to a lift.
    say: "{me} lifts a {board[cell]}."
    choose:
      - {id: cell, from: cells(board), about: Choose a tile on the board., else: There is no tile there to lift.}
    rules:
      - id: first-move
        require: laid == 0 and not has_lifted
        else: You may lift a tile only as the first move of your turn.
        ruling: That makes one lift a turn at most.
      - {id: leave-one, require: count(board) > 1, else: At least one tile must stay on the board.}
      - id: stay-joined
        require: connected(without_piece(board, cell))
        else: The tiles that stay must still be joined by their routes.
      - id: more-compact
        require: gaps(without_piece(board, cell)) < gaps(board)
        else: You may lift a tile only if that makes the layout more compact.
        ruling: More compact means fewer empty spaces inside the smallest rectangle that holds the layout.
    do:
      - id: lift
        move: cell
        from: board
        to: next_player.stack
        put: bottom
        say: "{next_player} gets a {moved}, under their stack."
      - {id: remember, set: has_lifted, to: true}

endings:
  - id: turn-limit
    label: the last turn has been played
    checked: after_turn
    when: turn_number >= max_turns
    ruling: "The game ends after {max_turns} turns."

display:
  cover: [river-road-curve-left, river-road-split, river-curve-right]
  vars: {has_lifted: {show: hidden}}
  actions: {lift: {marker: lift}}
