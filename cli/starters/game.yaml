# yaml-language-server: $schema=SCHEMA
turnout: 1
id: NAME
title: TITLE
about: Climb the pile with ever higher cards, and be the first with none left.
players: {min: 2, max: 4}

deck:
  noun: card
  about: There are {count} cards, numbered 1 to 9 in four colours.
  pieces:
    - id: numbers
      each: {colour: [red, yellow, green, blue], number: 1..9}
      kind: "{colour}-{number}"

options:
  hand_size: {type: int, default: 5, min: 1, max: 9, about: Cards dealt to each player.}

zones:
  stock: {seen_by: nobody, starts_with: deck, about: The cards that are not dealt lie face down.}
  hand: {per: player, seen_by: owner, about: Keep your cards to yourself.}
  pile: {seen_by: all, about: Cards are played face up on one pile.}
  discard: {seen_by: all, about: Cleared piles are put aside.}

setup:
  - {id: shuffle, shuffle: stock, about: Shuffle the cards.}
  - {id: deal, deal: hand_size, from: stock, to: hand, about: "Deal {hand_size} to each player."}

actions:
  play:
    about: Play a card on the pile.
    say: "{me} plays {piece}."
    choose:
      - {id: piece, from: me.hand, else: You can only play a card from your own hand.}
    rules:
      - id: climb
        when: count(pile) > 0
        require: piece.number > top(pile).number
        else: Your card must be higher than the top of the pile.
    do:
      - {id: lay, move: piece, to: pile}
      - {id: next, end: turn}
  pass:
    about: Clear the pile away, and miss your turn.
    say: "{me} passes."
    rules:
      - {id: must-play, require: not can(play), else: You must play a card if you can.}
    do:
      - {id: clear, move: all, from: pile, to: discard, say: The pile is cleared.}
      - {id: next, end: turn}

endings:
  - id: went-out
    when: any(count(player.hand) == 0 for player in players)
    about: The game ends when a player has no cards left.

scoring: {score: count(me.hand), wins: lowest, about: The player with the fewest cards wins.}

# Examples that `turnout check` plays, to show that the rules do what you meant.
scenarios:
  - name: only a higher card may follow
    players: 2
    given: {hand: [[red-5, red-1], [blue-4, blue-6]]}
    moves:
      - {action: play, piece: red-5}
    refused: {move: {action: play, piece: blue-4}, rule: climb}
    then: {pile: [red-5], to_move: [1]}
