# yaml-language-server: $schema=../../schemas/rulebook.schema.json
turnout: 1
id: hearts
title: Hearts
about: Avoid winning tricks that hold hearts or the queen of spades, unless you can win them all.
players: 4
deck: standard-52

options:
  target: {type: int, default: 100, min: 1, max: 1000, about: The total that ends the game.}
  deals: {type: int, default: 0, min: 0, max: 100, about: "Play just so many deals, or with 0 play on to the target."}

zones:
  stock: {seen_by: nobody, starts_with: deck, about: The cards before they are dealt.}
  hand: {per: player, seen_by: owner, about: Keep your cards to yourself.}
  aside: {per: player, seen_by: owner, about: The cards that you have chosen to pass on.}
  trick: {seen_by: all, about: The cards played to this trick.}
  won: {per: player, seen_by: all, about: The tricks that you have won in this deal.}

vars:
  total: {per: player, start: 0, about: Your points from the deals so far.}
  pass_size: {is: cards_to_pass, about: How many cards each player passes.}
  passes_to: {per: player, is: receiver(me), about: The player who gets the cards that you pass in this deal.}
  trick_number: {start: 1, resets: round, about: Which trick of the deal this is.}
  hearts_broken: {start: false, resets: round, about: Whether a heart has been played in this deal., ruling: The queen of spades breaks hearts too.}

define:
  points(card): 1 if card.suit == hearts else 13 if card == 'Q-spades' else 0
  card_worth(card): points(card)  # a house rule may change this, and the moon stays what it was
  taken(player): sum(card_worth(card) for card in player.won)
  taken_besides(player): sum(card_worth(card) for card in player.won if points(card) == 0)
  shooter: first(player for player in players if sum(points(card) for card in player.won) == 26)
  cards_to_pass: 3
  seats_to_pass: 1 if round % 4 == 1 else -1 if round % 4 == 2 else 2 if round % 4 == 3 else 0
  receiver(player): player + seats_to_pass
  opener: first(player for player in players if '2-clubs' in player.hand)
  suit_led: first(trick).suit
  best_card: with_highest(card.value for card in trick if card.suit == suit_led)
  leader: me + 1  # once the trick is complete, the seat after its last player is the one that led it

routines:
  deal_cards:
    do:
      - {id: shuffle, shuffle: stock}
      - {id: deal, deal: 13, from: stock, to: hand}

setup:
  - {id: deal, run: deal_cards(), about: Shuffle the cards and deal 13 to each player.}

phases:
  - id: dealing
    when: round > 1
    about: For each later deal, gather the cards, shuffle them and deal again.
    start:
      - {id: gather, for_each: player, in: players, do: [{id: return, move: all, from: player.won, to: stock}], say: The cards are gathered.}
      - {id: deal, run: deal_cards()}
      - {id: done, end: phase}
  - id: passing
    when: cards_to_pass > 0 and seats_to_pass != 0
    simultaneous: true
    until: all(count(player.aside) == cards_to_pass for player in players)
    about: >-
      Everyone passes three cards at once. They go to the next seat in the first deal, to the seat before in the
      second and across in the third. In the fourth deal nobody passes, and then the pattern starts again.
    finish:
      - id: pass-on
        for_each: player
        in: players
        do: [{id: give, move: all, from: player.aside, to: receiver(player).hand, say: "{player} passes the {moved} to {receiver(player)}."}]
  - id: tricks
    about: Each player plays one card to each of 13 tricks.
    start:
      - {id: first-lead, when: opener, next: opener, about: Whoever holds the two of clubs leads.}
  - id: counting
    about: Each heart that you won adds 1 to your total, and the queen of spades adds 13.
    start:
      - id: add-points
        when: not shooter
        for_each: player
        in: players
        do: [{id: add, increase: player.total, by: taken(player), say: "{player} scores {taken(player)}."}]
      - id: moon
        when: shooter
        about: A player who won all 26 points has shot the moon, and everyone else adds 26 instead.
        for_each: player
        in: without(players, shooter)
        do: [{id: add, increase: player.total, by: 26, say: "{shooter} shot the moon, so {player} scores 26."}]
      - id: besides-the-moon
        when: shooter
        about: If the table counts any other cards, they count in a moon too.
        for_each: player
        in: "[player for player in players if taken_besides(player) != 0]"
        do: [{id: add, increase: player.total, by: taken_besides(player), say: "{player} scores {taken_besides(player)}."}]
      - {id: reach-target, when: not deals and any(player.total >= target for player in players), end: game, ending: target-reached}
      - {id: last-deal, when: round == deals, end: game, ending: last-deal}
      - {id: done, end: phase}

actions:
  give:
    phase: passing
    about: Choose a card to pass on. Nobody gets theirs until everyone has chosen.
    say: "{me} puts the {piece} aside."
    choose: [{id: piece, from: me.hand, else: You can only pass a card from your own hand.}]
    rules: [{id: three-cards, require: count(me.aside) < cards_to_pass, else: "You may pass only {cards_to_pass} cards."}]
    do: [{id: put-aside, move: piece, to: me.aside}]
  play:
    phase: tricks
    about: Play a card to the trick.
    say: "{me} plays the {piece}."
    choose: [{id: piece, from: me.hand, else: You can only play a card from your own hand.}]
    rules:
      - {id: two-of-clubs, when: trick_number == 1 and not trick, if_able: piece == '2-clubs', else: The two of clubs leads the first trick.}
      - {id: follow-suit, when: trick, if_able: piece.suit == suit_led, else: You must follow the suit that was led if you can.}
      - id: no-points-first
        when: trick_number == 1
        if_able: points(piece) == 0
        else: You may not play a heart or the queen of spades to the first trick, unless you hold nothing else.
      - id: break-hearts
        when: not trick and not hearts_broken
        if_able: piece.suit != hearts
        else: You may not lead a heart until hearts are broken, unless you hold nothing else.
    do:
      - {id: lay, move: piece, to: trick}
      - {id: break-hearts, when: not hearts_broken and points(piece) > 0, set: hearts_broken, to: true, say: Hearts are broken.}
      - id: take-trick
        if: count(trick) == 4
        about: The highest card of the suit led wins the trick, with aces high. Its player leads the next.
        then:
          - {id: find-winner, let: winner, be: "leader + position(trick, best_card)"}
          - {id: collect, move: all, from: trick, to: winner.won, say: "{winner} wins the trick."}
          - {id: count-trick, increase: trick_number}
          - {id: lead, next: winner}
          - {id: last-trick, when: not me.hand, end: phase}
      - {id: next, end: turn}

endings:
  - {id: target-reached, label: a total has reached the target, about: "The game ends after the deal in which a total reaches {target}."}
  - {id: last-deal, label: that was the last deal, about: "If the table has fixed the number of deals, the game ends after the last of them, whatever the totals."}

scoring: {score: me.total, wins: lowest, about: The lowest total wins. Tied players share the win.}

roles:
  worth: card_worth
  limits: {leading: [break-hearts], first_trick: [no-points-first], opening: [two-of-clubs]}
  settings:
    pieces_passed: {define.cards_to_pass: value}
    pass_direction: {define.seats_to_pass: value}
    only_hearts_break: {actions.play.do.break-hearts.when: not hearts_broken and piece.suit == hearts}
    no_moon: {define.shooter: first(player for player in players if false)}
    moon_subtracts:
      phases.counting.start.moon.in: "[shooter]"
      phases.counting.start.moon.do.add.by: -26
      phases.counting.start.moon.do.add.say: "{shooter} shot the moon, and takes 26 off."

words:
  hearts are broken: {state: hearts_broken}
  shoots the moon: {moment: deal_ends, each: shooter}
  point card: {piece: points(piece) > 0, also: [penalty card]}

display:
  cover: [A-hearts, Q-spades, 10-hearts]
  zones: {stock: {layout: hidden}, hand: {sort: [suit, value]}, trick: {layout: row}, won: {layout: stack}}
  vars:
    total: {label: Points, show: score}
    trick_number: {show: hidden}
    pass_size: {show: hidden}
    passes_to: {show: hidden}
  actions: {give: {label: Pass, pick: pass_size, into: aside, receiver: passes_to}}
