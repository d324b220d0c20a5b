# yaml-language-server: $schema=../../schemas/rulebook.schema.json
turnout: 1
id: tic-tac-toe
title: Tic-tac-toe
about: Take turns to mark the squares, and be the first with three in a row. Crosses begin.
players: 2

deck:
  noun: mark
  about: There are {count} marks, crosses and noughts.
  pieces:
    - {id: x, name: a cross, count: 5}
    - {id: o, name: a nought, count: 4}
  art:
    shape: tile
    faces:
      - {id: cross, match: {kind: x}, symbol: cross, ink: red}
      - {id: nought, match: {kind: o}, symbol: nought, ink: blue}

zones:
  board: {grid: square, width: 3, height: 3, seen_by: all, about: The board is three squares by three.}
  crosses: {seen_by: all, starts_with: "[piece for piece in deck if piece == 'x']", about: The first player's marks.}
  noughts: {seen_by: all, starts_with: "[piece for piece in deck if piece == 'o']", about: The second player's marks.}

actions:
  mark:
    about: Put your mark in an empty square.
    say: "{me} marks {cell}."
    choose:
      - {id: cell, from: empty_cells(board), else: You must mark an empty square of the board.}
    do:
      - {id: cross, when: me == opener, place: 1, from: crosses, to: board, at: cell, say: ""}
      - {id: nought, when: me != opener, place: 1, from: noughts, to: board, at: cell, say: ""}
      - {id: win, when: "count(line_through(board, cell)) >= 3", end: game, ending: three-in-a-row}
      - {id: next, end: turn}

endings:
  - {id: three-in-a-row, winners: me, about: "Three of your marks in a row, across, down or corner to corner, win."}
  - {id: board-full, label: the board is full, when: count(board) == 9, winners: players, about: A full board with no such row is a tie.}

roles:
  settings:
    any_opener: {deck.pieces.o.count: 5}
    row_length: {actions.mark.do.win.when: "count(line_through(board, cell)) >= value"}
    no_diagonals:
      actions.mark.do.win.when: >-
        any(count(spot for spot in neighbours(middle) if spot.x == middle.x and board[spot] == board[middle]) == 2
        or count(spot for spot in neighbours(middle) if spot.y == middle.y and board[spot] == board[middle]) == 2
        for middle in cells(board) if board[middle] == board[cell])
    board_size:
      zones.board.width: value
      zones.board.height: value
      deck.pieces.x.count: (value * value + 1) // 2
      deck.pieces.o.count: (value * value + 1) // 2
      endings.board-full.when: count(board) == value * value

words:
  crosses: {player: opener, also: [x]}
  noughts: {player: opener + 1, also: [o]}

display:
  zones:
    crosses: {seat: 0, from_opener: true, layout: stack}
    noughts: {seat: 1, from_opener: true, layout: stack}
