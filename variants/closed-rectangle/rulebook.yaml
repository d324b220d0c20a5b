# yaml-language-server: $schema=../../schemas/rulebook.schema.json
turnout: 1
id: closed-rectangle
title: Closed rectangle
about: A puzzle for one. Can you fill the frame with tiles, and leave no gap and no open end?
players: 1
include: [edge-matching]

options:
  width: {type: int, default: 14, min: 1, max: 70, about: Spaces across the frame.}
  height: {type: int, default: 10, min: 1, max: 70, about: Spaces down the frame.}

zones:
  board: {width: width, height: height, about: "The frame is {width} spaces across and {height} down."}
  box: {seen_by: nobody, starts_with: deck, about: The tiles come out of the box.}

define:
  spaces_left: width * height - count(board)

setup:
  - id: deal
    deal: count(box)
    from: box
    to: hand
    about: Spread out all the tiles face up. They are your hand.

actions:
  place:
    about: Lay a tile on any empty space of the frame. It need not join another.
    choose:
      - {id: cell, from: empty_cells(board), else: A tile must go on an empty space inside the frame.}
    rules:
      - id: stay-inside
        require: stays_inside(board, piece, cell, rotation)
        else: No route may leave the frame.
  lift:
    about: Take any tile back into your hand.
    say: "{me} lifts a {board[cell]}."
    choose:
      - {id: cell, from: cells(board), about: Choose a tile in the frame., else: There is no tile there to lift.}
    do:
      - {id: lift, move: cell, from: board, to: me.hand, say: ""}
  give_up:
    label: Give up
    about: Stop trying.
    say: "{me} gives up."
    do:
      - {id: stop, end: game, ending: gave-up}

endings:
  - {id: filled, label: the frame is full, when: spaces_left == 0, winners: players, about: You win by filling the frame.}
  - {id: gave-up, label: the puzzle was given up, winners: none, about: "If you give up, nobody wins."}
  - id: frame-too-big
    label: the frame is too big to play in
    when: width * height > 400
    winners: none
    ruling: A frame of more than 400 spaces has too many moves to list, so that game ends at once with no winner.

scoring:
  score: spaces_left
  wins: lowest
  about: Your score is the spaces still empty.

display:
  cover: [river-rail-curve-right, river-road-rail-curve-left, rail-to-road]
  zones: {box: {layout: hidden}, hand: {sort: [shape]}}
  actions: {lift: {marker: lift}, give_up: {marker: flag, confirm: true}}
