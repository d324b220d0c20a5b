# yaml-language-server: $schema=../../schemas/rulebook.schema.json
turnout: 1
id: loose-caboose
title: Loose Caboose
about: The caboose has broken loose! Lay track in front of it, roll to see how far it runs, and do not let it derail.
players: {min: 2, max: 4}
deck: loose-caboose
include: [opening-draw]

zones:
  stock:
    seen_by: nobody
    starts_with: deck
    about: The cards still to be drawn lie face down.
    when_empty:
      - id: rebuild
        if: discard
        about: If a penalty must come from an empty stock, the discards are shuffled into a new one. With no discards either, it is waived.
        then:
          - {id: gather, move: all, from: discard, to: stock, say: The discards make a new stock.}
          - {id: shuffle, shuffle: stock}
          - {id: remember, set: stock_rebuilt, to: true}
  box: {seen_by: nobody, about: Some cards stay in the box unseen.}
  discard: {seen_by: all, about: Cancelled penalties lie face up.}
  track: {grid: square, seen_by: all, about: The track grows at its front and is taken up from its back.}
  hand: {per: player, seen_by: owner, about: Keep your cards to yourself.}
  penalties: {per: player, seen_by: all, about: Your face-up penalty cards lie in one pile.}
  face_down: {per: player, seen_by: owner, about: "Penalty cards for broken track lie face down, and never cancel."}

vars:
  caboose: {type: int, about: "The card that the caboose stands on, counting from 0 at the back of the track."}
  front: {type: cell, start: "cell(0, 0)", about: The empty space that the track points at.}
  last_roll: {type: list of int, about: The wheels on the dice last thrown.}
  number_laid: {start: 0, resets: turn, about: "The number on the cards laid this turn, or 0 before the first."}
  stock_rebuilt: {type: bool, about: Whether the stock has run out and been made anew.}

define:
  end_of_track: last(cells(track)) if track else cell(-1, 0)
  joins(card, way): end_of_track in exits(card, front, way)
  far_end(card, way): first(without(exits(card, front, way), end_of_track))
  # A track that sets off east and turns left, right, left only ever heads east or north.
  heads_east_or_north(card, way): far_end(card, way) in [cell(front.x + 1, front.y), cell(front.x, front.y - 1)]
  ends_of_front_card: exits(last(track), end_of_track, rotation_at(track, end_of_track))
  cards_ahead: count(track) - 1 - caboose
  top_two_match(pile): count(pile) >= 2 and pile[-1].number == pile[-2].number
  penalty_cards(player): player.penalties + player.face_down

routines:
  move_caboose:
    of: [steps]
    about: Each broken card that the caboose enters costs one penalty card, face down.
    do:
      - {id: look-ahead, let: entered, be: "track[caboose + 1 : caboose + 1 + steps]"}
      - {id: roll-on, when: steps > 0, increase: caboose, by: steps, say: "The caboose rolls on by {steps}."}
      - id: broken-track
        repeat: count(card for card in entered if card.broken)
        do:
          - {id: bump, say: Bump! It hits broken track.}
          - {id: penalty, run: take_penalty(me.face_down)}
  take_penalty:
    of: [pile]
    about: A penalty card comes from the back of the track. If the caboose stands on the back card, it comes from the stock.
    do:
      - id: source
        if: caboose > 0
        then:
          - {id: from-track, move: bottom(track), to: pile, say: "{me} takes a {moved} from the back of the track."}
          - {id: keep-place, decrease: caboose}
        otherwise:
          - {id: from-stock, move: 1, from: stock, to: pile, say: "{me} takes a {moved} from the stock."}
  take_face_up:
    about: >-
      Face-up penalties are taken one at a time. One with the same number as the top card of your pile cancels it,
      and both are discarded.
    do:
      - {id: count-pile, let: had, be: count(me.penalties)}
      - {id: penalty, run: take_penalty(me.penalties)}
      - id: cancel
        when: count(me.penalties) > had and top_two_match(me.penalties)
        move: 2
        from: me.penalties
        to: discard
        say: "The numbers match, so {me} discards a {moved}."

setup:
  - {id: shuffle, shuffle: stock, about: Shuffle the cards.}
  - id: start-track
    repeat: 3
    about: Lay three cards end to end to start the track.
    ruling: The track sets off eastward from [0, 0], and its curves turn left and right by turns.
    do:
      - id: turn-card
        let: way
        be: first(way for way in rotations(top(stock)) if joins(top(stock), way) and heads_east_or_north(top(stock), way))
      - {id: look-ahead, let: ahead, be: "far_end(top(stock), way)"}
      - {id: lay, place: top(stock), to: track, at: front, rotation: way, say: "The track gets a {moved}."}
      - {id: move-front, set: front, to: ahead}
  - id: box
    move: 13 if player_count == 2 else 11 if player_count == 3 else 7
    from: stock
    to: box
    about: Put 13 cards in the box with two players, 11 with three, or 7 with four.
    say: "The box gets a {moved}."
  - {id: deal, deal: 2, from: stock, to: hand, about: "Deal two to each player. The youngest player begins."}

start:
  - {id: caboose, set: caboose, to: count(track) // 2, ruling: The caboose starts on the middle card.}
  - id: front
    set: front
    to: first(space for space in ends_of_front_card if space not in cells(track))
    about: The front of the track is the free end of the last card laid.

actions:
  lay:
    about: Lay a card at the front of the track. Then lay more of the same number if you like, and roll.
    say: "{me} lays a {piece}."
    choose:
      - {id: piece, from: me.hand, else: You can only lay a card from your own hand.}
      - {id: cell, from: "[front]", else: A card goes on the space that the front of the track points at.}
      - {id: rotation, from: rotations(piece), else: "A card is turned by 0, 1, 2 or 3 quarter turns."}
    rules:
      - id: same-number
        when: number_laid
        require: piece.number == number_laid
        else: All the cards that you lay in one turn must have the same number.
      - id: join-track
        require: joins(piece, rotation)
        else: The card's rails must join the front of the track.
        ruling: Its other sides need not match the cards that they touch.
      - id: keep-clear
        require: far_end(piece, rotation) not in cells(track)
        else: You may not block the track. The card's far end must point at an empty space.
    do:
      - {id: look-ahead, let: ahead, be: "far_end(piece, rotation)"}
      - {id: lay, place: piece, to: track, at: cell, rotation: rotation}
      - {id: move-front, set: front, to: ahead}
      - {id: note-number, set: number_laid, to: piece.number}
  roll:
    about: Throw the dice to end your turn. The caboose moves one card for each wheel, and stops at the front card.
    ruling: The caboose moves first. Then you take your face-down penalties, and then your face-up ones.
    say: "{me} throws the dice."
    rules:
      - {id: lay-first, require: number_laid, else: Lay a card before you roll.}
    do:
      - id: throw
        roll: wheels
        count: number_laid
        into: last_roll
        about: Throw as many dice as the number on the cards that you laid, however many you laid.
        say: "The dice show {last_roll}."
      - {id: count-steps, let: steps, be: "min(sum(last_roll), cards_ahead)"}
      - {id: move-caboose, run: move_caboose(steps)}
      - {id: crash, when: sum(last_roll) > steps, say: Crash! The caboose runs out of track.}
      - id: derail
        repeat: sum(last_roll) - steps
        about: Each step that the caboose could not make costs one penalty card, face up.
        do:
          - {id: penalty, run: take_face_up()}
      - {id: next, end: turn}
  pass:
    about: Lay nothing. The caboose moves one card forward if there is one, and you take one face-up penalty.
    say: "{me} passes."
    rules:
      - id: must-roll
        require: not number_laid
        about: You may not pass once you have laid a card.
        else: You have laid a card, so you must roll.
    do:
      - {id: move-caboose, run: "move_caboose(min(1, cards_ahead))"}
      - {id: penalty, run: take_face_up()}
      - {id: next, end: turn}

endings:
  - id: stock-ran-out
    label: the stock has run out
    checked: after_turn
    when: not stock or stock_rebuilt
    about: The game ends after the turn in which the last card of the stock is taken, even if the discards then rebuild it.
    do:
      - id: count-up
        about: The cards in your hand join your penalties, without cancelling.
        for_each: player
        in: players
        do:
          - {id: hand, when: player.hand, move: all, from: player.hand, to: player.penalties, say: "{player} is left with a {moved}."}
          - {id: show, when: player.face_down, reveal: player.face_down, say: "{player} turns over a {moved}."}

scoring:
  score: sum(card.number for card in penalty_cards(me))
  wins: lowest
  about: Add up the numbers on all your penalty cards, face up and face down. The lowest total wins.
  ties:
    - {id: fewest-cards, lowest: count(penalty_cards(me)), about: A tie goes to the player with the fewest penalty cards.}

roles:
  discards: none  # nothing is played on them
  limits: {same_number: [same-number]}

display:
  cover: [curve-1, broken-3, straight-2]
  zones:
    box: {layout: hidden}
    discard: {layout: stack}
    hand: {sort: [number]}
    penalties: {layout: stack}
    face_down: {layout: stack}
  vars:
    caboose: {show: marker, marker: caboose, grid: track}
    last_roll: {show: dice}
    front: {show: hidden}
    number_laid: {show: hidden}
    stock_rebuilt: {show: hidden}
  actions: {roll: {marker: die}}
