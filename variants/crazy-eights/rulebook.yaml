# yaml-language-server: $schema=../../schemas/rulebook.schema.json
turnout: 1
id: crazy-eights
title: Crazy eights
about: Match the top card by suit or by rank, and be the first to play all your cards. Eights are wild.
players: {min: 2, max: 7}
deck: standard-52

options:
  max_draws: {type: int, default: 5, min: 1, max: 52, about: The most cards that a player may draw in one turn.}
  reshuffle: {type: bool, default: false, about: Whether the discards make a new stock when it runs out.}
  max_turns: {type: int, default: 100, min: 1, max: 10000, about: The game stops after so many turns with a card played.}

zones:
  stock: {seen_by: nobody, starts_with: deck, about: The cards still to be drawn lie face down.}
  discard: {seen_by: all, about: Played cards lie face up in one pile.}
  hand: {per: player, seen_by: owner, about: Keep your cards to yourself.}

vars:
  suit_to_follow: {type: text, about: "The top card's suit, or the one named with an eight."}
  draws: {start: 0, resets: turn, about: Cards drawn this turn.}
  passes: {start: 0, about: Passes in a row with the stock empty.}
  plays: {start: 0, about: Turns in which a card was played.}

define:
  wild(card): card.rank == '8'
  penalty(card): 50 if wild(card) else 1 if card.rank == A else min(card.value, 10)

setup:
  - {id: shuffle, shuffle: stock, about: Shuffle the cards.}
  - {id: deal, deal: 7 if player_count == 2 else 5, from: stock, to: hand, about: "Deal five each, or seven to two players."}
  - {id: turn-up, move: 1, from: stock, to: discard, about: Turn one card up., say: "The first card is the {moved}."}
  - id: bury-eights
    while: wild(top(discard))
    ruling: An eight goes under the stock, and another card is turned up.
    do:
      - {id: bury, move: 1, from: discard, to: stock, put: bottom, say: It goes under the stock.}
      - {id: turn-up, move: 1, from: stock, to: discard, say: "The next is the {moved}."}

start:
  - {id: first-suit, set: suit_to_follow, to: top(discard).suit, about: The card that stays face up gives the suit to follow.}

actions:
  play:
    about: Play a card from your hand on the discards.
    say: "{me} plays the {piece}."
    choose:
      - {id: piece, from: me.hand, else: You can only play a card from your own hand.}
      - id: suit
        when: wild(piece)
        from: [clubs, diamonds, hearts, spades]
        about: Whoever plays an eight names the suit to follow.
        else: "An eight needs a suit: clubs, diamonds, hearts or spades."
    rules:
      - id: match
        about: "Your card must match in one of these ways:"
        any_of:
          - {id: same-suit, require: piece.suit == suit_to_follow, about: It has the suit to follow.}
          - {id: same-rank, require: piece.rank == top(discard).rank, about: It has the top card's rank.}
          - {id: eight, require: wild(piece), about: An eight may go on anything.}
        else: Your card must have the suit to follow or the top card's rank, unless it is an eight.
    do:
      - {id: discard, move: piece, to: discard}
      - {id: follow-suit, set: suit_to_follow, to: top(discard).suit}
      - {id: name-suit, when: wild(piece), set: suit_to_follow, to: suit, say: "{me} names {suit}."}
      - {id: forget-passes, set: passes, to: 0}
      - {id: count-play, increase: plays}
      - {id: go-out, when: not me.hand, end: game, ending: went-out}
      - {id: next, end: turn}
  draw:
    about: Draw a card, whether or not you could play. It is still your turn.
    say: "{me} goes to the stock."
    rules:
      - {id: nothing-to-draw, require: stock, else: You cannot draw from an empty stock.}
      - {id: draw-limit, require: draws < max_draws, else: "You may draw at most {max_draws} cards in a turn."}
    do:
      - {id: draw, move: 1, from: stock, to: me.hand, say: "{me} draws the {moved}."}
      - {id: count-draw, increase: draws}
  pass:
    about: End your turn without playing.
    ruling: A player who may draw no more may pass, even with a card that matches.
    say: "{me} passes."
    rules:
      - id: draw-first
        require: draws >= max_draws or not stock
        else: "You may pass only after drawing {max_draws} cards, or when the stock is empty."
    do:
      - {id: count-pass, when: not stock, increase: passes}
      - {id: next, end: turn}

triggers:
  - id: new-stock
    when: reshuffle and not stock and count(discard) > 1
    about: If the table reshuffles, all the discards but the top one replace the stock as soon as it is empty.
    do:
      - {id: gather, move: count(discard) - 1, from: discard, take: bottom, to: stock, say: The discards make a new stock.}
      - {id: shuffle, shuffle: stock}

endings:
  - {id: went-out, label: the last card of a hand was played, about: The game ends as soon as a player plays their last card.}
  - id: all-passed
    label: everyone has passed
    when: passes > player_count
    ruling: With the stock empty, the game ends when everyone has passed in a row and the first of them passes again.
  - {id: turn-limit, label: the last turn has been played, when: plays >= max_turns, ruling: "The game ends after {max_turns} turns in which a card was played."}

scoring:
  score: sum(penalty(card) for card in me.hand)
  wins: lowest
  about: Cards left in your hand count against you, and the lowest score wins.
  ruling: An eight counts 50, a picture card 10, an ace 1 and any other card its number.

display:
  cover: [8-clubs, 8-diamonds, 8-spades]
  zones: {discard: {layout: stack}, hand: {sort: [suit, value]}}
  vars: {suit_to_follow: {label: Suit}, draws: {show: hidden}, passes: {show: hidden}, plays: {show: hidden}}
  actions: {draw: {zone: stock}}
