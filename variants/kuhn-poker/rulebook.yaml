# yaml-language-server: $schema=../../schemas/rulebook.schema.json
turnout: 1
id: kuhn-poker
title: Kuhn poker
about: The smallest game of poker, with three cards and one bet.
players: 2

deck:
  noun: card
  about: There are {count} cards. The king beats the queen, and the queen beats the jack.
  pieces:
    - {id: J-spades, name: jack of spades, attributes: {rank: J, suit: spades, value: 11}}
    - {id: Q-spades, name: queen of spades, attributes: {rank: Q, suit: spades, value: 12}}
    - {id: K-spades, name: king of spades, attributes: {rank: K, suit: spades, value: 13}}
  art:
    faces:
      - {id: jack, match: {rank: J}, label: J, corner: spades, symbol: jack}
      - {id: queen, match: {rank: Q}, label: Q, corner: spades, symbol: queen}
      - {id: king, match: {rank: K}, label: K, corner: spades, symbol: king}

zones:
  stock: {seen_by: nobody, starts_with: deck, about: The third card stays face down.}
  hand: {per: player, seen_by: owner, about: Keep your card to yourself.}

vars:
  stake: {per: player, start: 1, about: Your chips in the pot. Each player puts in one before the deal.}

define:
  opponent: me + 1
  stakes_level: me.stake == opponent.stake
  takes_pot: top(me.hand).value > top(opponent.hand).value if stakes_level else me.stake > opponent.stake

setup:
  - {id: shuffle, shuffle: stock, about: Shuffle the cards.}
  - {id: deal, deal: 1, from: stock, to: hand, about: Deal one to each player.}

actions:
  pass:
    about: Put nothing in. If your opponent has bet, this gives up the pot.
    say: "{me} passes."
    do:
      - {id: fold, when: me.stake < opponent.stake, end: game, ending: fold}
      - {id: next, end: turn}
  bet:
    about: Put one more chip in, to open the betting or to match your opponent's bet.
    say: "{me} bets a chip."
    do:
      - {id: pay, increase: me.stake}
      - {id: next, end: turn}

endings:
  - {id: fold, label: a player has folded, about: "If you pass after a bet, your opponent takes the pot and no card is shown."}
  - id: showdown
    label: the cards are on the table
    checked: after_turn
    when: turn_number >= 2 and stakes_level
    about: Once both have spoken and the stakes are level, the cards are shown and the higher takes the pot.
    do:
      - {id: show-cards, for_each: player, in: players, do: [{id: show, reveal: player.hand, say: "{player} shows the {moved}."}]}

scoring:
  score: opponent.stake if takes_pot else -me.stake
  stakes: true
  about: Your score is the chips that you win or lose.

display:
  markers: {chip: {symbol: chip, colour: red}}
  vars: {stake: {show: counters, marker: chip}}
  actions: {bet: {marker: chip}}
