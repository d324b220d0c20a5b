# yaml-language-server: $schema=../../schemas/rulebook.schema.json
turnout: 1
id: loose-caboose-colours
title: Loose Caboose (colours)
about: Match the top card by colour or by number, and be the first to play all your cards.
players: {min: 2, max: 8}
deck: loose-caboose-colours
include: [fewest-pieces]

options:
  hand_size: {type: int, default: 7, min: 1, max: 8, about: Cards dealt to each player.}
  reverse_skips_with_two:
    type: bool
    default: false
    about: Whether, with two players, a reverse gives its player another turn.
    ruling: Unless the table agrees otherwise, the other player still moves next.

zones:
  stock:
    seen_by: nobody
    starts_with: deck
    about: The cards still to be drawn lie face down.
    when_empty:
      - id: gather
        when: count(discard) > 1
        move: count(discard) - 1
        from: discard
        take: bottom
        to: stock
        about: When somebody draws from an empty stock, all the discards but the top one become the new stock.
        say: The discards are turned over to make a new stock.
      - {id: shuffle, when: stock, shuffle: stock, about: Shuffle it.}
  discard: {seen_by: all, about: Played cards lie face up in one pile.}
  hand: {per: player, seen_by: owner, about: Keep your cards to yourself.}

vars:
  colour: {type: text, about: The colour to follow.}
  direction: {start: 1, about: "Which way play goes: 1 is up the seat numbers, and -1 is down."}
  has_drawn: {type: bool, per: player, resets: turn, about: Whether the player has drawn this turn.}
  passes: {start: 0, about: Passes in a row with nothing to draw.}

define:
  lowest_number(player): min(card.number for card in player.hand)
  follows_colour(card): card.colour == colour
  names_colour(card): card.special == caboose
  cards_to_draw: count(stock) > 0 or count(discard) > 1

setup:
  - {id: shuffle, shuffle: stock, about: Shuffle the cards.}
  - {id: deal, deal: hand_size, from: stock, to: hand, about: "Deal {hand_size} to each player."}
  - {id: turn-up, move: 1, from: stock, to: discard, about: Turn one card up., say: "The first card is {moved}."}
  - id: find-number
    while: top(discard).special
    ruling: Special cards are put under the stock until a number turns up.
    do:
      - {id: bury, move: 1, from: discard, to: stock, put: bottom, say: It goes under the stock.}
      - {id: turn-up, move: 1, from: stock, to: discard, say: "The next is {moved}."}

start:
  - {id: first-colour, set: colour, to: top(discard).colour, about: The card that stays face up gives the colour to follow.}
  - id: first-player
    when: any(lowest_number(player) != none for player in players)
    next: with_lowest(lowest_number(player) for player in players if lowest_number(player) != none)
    about: Whoever holds the lowest number begins.
    ruling: Among players tied for it, the one who is first in the seating order begins. If nobody holds a number, the first player does.

next_player: me + direction

actions:
  play:
    about: Play a card from your hand on the discards.
    say: "{me} plays {piece}."
    choose:
      - {id: piece, from: me.hand, else: You can only play a card from your own hand.}
      - id: colour
        when: names_colour(piece)
        from: [red, yellow, green, blue]
        about: Whoever plays a caboose names the colour to follow.
        else: "A caboose needs a colour: red, yellow, green or blue."
    rules:
      - id: drawn-card-only
        when: me.has_drawn
        require: piece == top(me.hand)
        else: After drawing, you may play only the card that you have just drawn.
      - id: match
        about: "Your card must match in one of these ways:"
        any_of:
          - {id: same-colour, require: follows_colour(piece), about: It has the colour to follow.}
          - id: same-number
            require: piece.number != none and piece.number == top(discard).number
            about: It has the top card's number.
          - id: reverse-on-reverse
            require: piece.special == reverse and top(discard).special == reverse
            ruling: A reverse may go on a reverse of any colour.
          - {id: caboose, require: names_colour(piece), ruling: A caboose may go on anything.}
        else: Your card must have the colour to follow or match the top card, unless it is a caboose.
    do:
      - {id: discard, move: piece, to: discard}
      - {id: follow-colour, when: piece.colour, set: colour, to: piece.colour}
      - id: name-colour
        when: names_colour(piece)
        set: colour
        to: colour  # the one that the player named
        say: "{me} names {colour}."
      - id: reverse
        when: piece.special == reverse
        set: direction
        to: -direction
        about: A reverse turns the order of play round.
        say: Play turns round.
      - id: play-again
        when: reverse_skips_with_two and player_count == 2 and piece.special == reverse
        next: me
        about: If the table has agreed to it, a reverse gives its player another turn in a game of two.
        say: "{me} goes again."
      - {id: forget-passes, set: passes, to: 0}
      - {id: next, end: turn}

  draw:
    about: Draw instead of playing. Then play the card that you have just drawn, if it matches, or pass.
    ruling: A player who held a playable card draws just one. A player who held none draws until one comes.
    say: "{me} goes to the stock."
    rules:
      - {id: draw-once, require: not me.has_drawn, else: You may draw only once in a turn.}
      - {id: nothing-to-draw, require: cards_to_draw, else: You cannot draw when no cards are left to draw.}
    do:
      - {id: look, let: could_play, be: can(play)}
      - {id: draw, move: 1, from: stock, to: me.hand, say: "{me} draws {moved}."}
      - {id: remember, set: me.has_drawn, to: true}
      - id: keep-drawing
        while: not could_play and cards_to_draw and not can(play)
        do:
          - {id: draw, move: 1, from: stock, to: me.hand, say: "{me} draws {moved}."}

  pass:
    about: End your turn without playing.
    say: "{me} passes."
    rules:
      - {id: draw-first, require: me.has_drawn or not cards_to_draw, else: You must draw before you pass.}
      - id: must-play
        when: not me.has_drawn
        require: not can(play)
        else: With nothing left to draw, you must play a card if you can.
    do:
      - {id: count-pass, when: not me.has_drawn, increase: passes}
      - {id: next, end: turn}

endings:
  - id: all-passed
    label: everyone has passed
    when: passes >= player_count
    ruling: The game ends when everyone has passed in a row with nothing to draw. A pass after drawing does not count.

roles:
  wild: names_colour
  settings:
    draw_one: {actions.draw.do.keep-drawing.while: "false"}

display:
  cover: [blue-3, caboose, yellow-reverse]
  zones: {discard: {layout: stack}, hand: {sort: [colour, number]}}
  vars:
    direction: {label: Play goes, values: {1: forwards, -1: backwards}}
    has_drawn: {show: hidden}
    passes: {show: hidden}
  actions: {draw: {zone: stock}}
