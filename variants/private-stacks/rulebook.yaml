# yaml-language-server: $schema=../../schemas/rulebook.schema.json
turnout: 1
id: private-stacks
title: Private stacks
about: Everyone has a stack of tiles of their own. Lay as many as you can each turn, and be the first to lay them all.
players: {min: 2, max: 4}
include: [edge-matching, continuation, lay-or-pass, fewest-pieces]

options:
  hand_size: {type: int, default: 10, min: 1, max: 35, about: Tiles that each player keeps turned up.}
  must_place_all:
    type: bool
    default: false
    about: Whether a player must go on laying tiles for as long as one fits.
    ruling: Unless the table agrees otherwise, a player who can must lay one tile, and may stop after any.
  redraws:
    type: int
    default: 0
    min: 0
    max: 20
    about: How many times each player may change their hand instead of passing.
    ruling: A stuck hand never changes, so two players often block early. Allow a redraw or two for a longer game.

zones:
  box: {seen_by: nobody, starts_with: deck, about: Tiles that cannot be shared out evenly stay in the box.}
  stack: {per: player, seen_by: nobody, about: "Each player's stack lies face down, and nobody may look at it."}

vars:
  laid: {start: 0, resets: turn, about: Tiles laid this turn.}
  passes: {start: 0, about: Turns in a row in which no tile was laid.}
  redraws_used: {per: player, start: 0, about: How many times the player has changed their hand.}

define:
  left(player): count(player.hand) + count(player.stack)

routines:
  refill:
    of: [player]
    do:
      - id: turn-up
        when: player.stack and count(player.hand) < hand_size
        move: hand_size - count(player.hand)
        from: player.stack
        to: player.hand
        say: "{player} turns up a {moved}."

setup:
  - {id: shuffle, shuffle: box, about: Shuffle the tiles.}
  - id: share-out
    deal: count(box) // player_count
    from: box
    to: stack
    about: Share them out evenly into a stack for each player.
    ruling: Any that are left over stay in the box.
  - id: turn-up
    about: "Each player turns up {hand_size}. The youngest player begins."
    for_each: player
    in: players
    do:
      - {id: refill, run: refill(player)}

after_turn:
  - {id: refill, run: refill(me), about: "Turn up tiles from your own stack until you have {hand_size} again."}

actions:
  place:
    about: Lay a tile from your hand on the board. It is still your turn.
    choose:
      - id: cell
        from: open_cells(board) if board else [cell(0, 0)]
        ruling: The first player opens with any tile in hand, turned any way, in the middle of the table.
        else: The first tile goes at [0, 0], and every other must join an open end.
    do:
      - {id: count-tile, increase: laid}
      - {id: forget-passes, set: passes, to: 0}
  end_turn:
    label: End turn
    about: Stop laying tiles for this turn.
    say: "{me} stops there."
    rules:
      - {id: lay-first, require: laid > 0, else: "Lay a tile before you end your turn, or pass if you cannot."}
      - id: place-all
        when: must_place_all
        require: not can(place)
        about: If the table has agreed that every tile must be laid, you may not stop while a tile fits.
        else: You must go on laying tiles for as long as you can.
    do:
      - {id: next, end: turn}
  pass:
    rules:
      - id: nothing-laid
        require: laid == 0
        about: A pass is a whole turn without a tile.
        else: You have laid a tile, so end your turn instead of passing.
    do:
      - {id: count-pass, increase: passes}
  redraw:
    about: If the table allows redraws, you may put your hand under your stack and turn up a new one instead of passing.
    ruling: A redraw ends the turn. The new hand gets its chance, so the count of turns without a tile starts again.
    say: "{me} redraws."
    rules:
      - id: redraw-limit
        require: me.redraws_used < redraws
        about: "The redraws that each player has for the whole game: {redraws}."
        else: You have no redraws left.
      - id: instead-of-passing
        require: laid == 0 and not can(place)
        else: You may redraw only when you would have to pass.
      - id: nothing-to-draw
        require: me.stack
        about: There is no redraw once your stack is empty.
        else: Your stack is empty, so you would get the same tiles back.
    do:
      - {id: bury, move: all, from: me.hand, to: me.stack, put: bottom, say: "{me} puts a {moved} under their stack."}
      - {id: count-redraw, increase: me.redraws_used}
      - {id: forget-passes, set: passes, to: 0}
      - {id: next, end: turn}

endings:
  - id: went-out
    label: a player has laid all their tiles
    about: The game ends as soon as a player has emptied both hand and stack.
  - id: all-passed
    label: everyone has passed
    when: passes >= player_count
    about: The game ends after a full round in which nobody lays a tile.

scoring:
  about: Your score is the tiles left in your hand and your stack, and the fewest wins. Players who stay tied share the win.

roles: {reserve: stack}

display:
  cover: [rail-curve-left, rail-split, road-rail-straight]
  zones: {box: {layout: hidden}}
  vars: {laid: {show: hidden}, passes: {show: hidden}, redraws_used: {show: hidden}}
  actions: {end_turn: {marker: check, automatic: true}, redraw: {marker: reverse}}
