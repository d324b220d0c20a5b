"""Habits in games of tricks: what practice finds out, and how well they play with no search at all."""

from random import Random

import pytest
from support.small_games import rulebook

import turnout
from turnout.core.bots import SearchBot
from turnout.core.bots.habits import Whims
from turnout.core.bots.practice import experience_of
from turnout.core.bots.tricks import TrickHabits

TRICKS = """
players: 4
deck: {deck}
zones: {{won: {{per: player, seen_by: all}}}}
setup: [{{shuffle: stock}}, {{deal: 10, from: stock, to: hand}}]
define:
  led: first(pile).suit
  power(card): card.value + (100 if card.suit == '{trumps}' else 50 if card.suit == led else 0)
actions:
  wait: {{rules: [{{id: never, require: player_count > 9, else: No.}}]}}
  play:
    choose: [{{id: piece, from: me.hand}}]
    rules: [{{id: follow, when: pile, if_able: piece.suit == led, else: Follow suit.}}]
    do:
      - {{move: piece, to: pile}}
      - if: count(pile) == 4
        then:
          - {{let: winner, be: "me + 1 + position(pile, with_highest(power(card) for card in pile))"}}
          - {{move: all, from: pile, to: winner.won}}
          - {{next: winner}}
      - {{end: turn}}
endings: [{{id: over, when: not any(player.hand for player in players)}}]
scoring: {{score: count(me.won) // 4, wins: {wins}}}
"""
PLAIN = "{pieces: [{id: cards, each: {suit: [red, blue, green, grey], value: 1..10}}]}"
LONG_AND_DOUBLE = "{pieces: [{id: cards, count: 2, each: {suit: [red, blue], value: 1..10}}]}"
HEARTS = turnout.load("hearts", {"deals": 1})


def tricks(wins="highest", deck=PLAIN, trumps="red"):
    text = TRICKS.format(wins=wins, deck=deck, trumps=trumps)
    return turnout.load(rulebook(text if trumps else text.replace("100 if card.suit == '' else ", "")))


def habits_at(rules):
    habits = experience_of(rules.new_game(4, 0), 70_000).habits
    assert isinstance(habits, TrickHabits)
    return habits


def lead_over_random(rules, deals=200):
    habits, rng, lead = habits_at(rules), Random(1), 0
    for seed in range(deals):
        game, whims = rules.new_game(4, seed), Whims(rng)
        player = habits.player(game)
        while moves := game.legal_moves():
            game.play(player.pick(moves if game.to_move[0] % 2 == seed % 2 else [rng.choice(moves)], whims))
        lead += sum(game.scores()[seed % 2 :: 2]) - sum(game.scores()) / 2
    return lead / deals


def test_practice_finds_what_each_piece_costs():
    costs = habits_at(HEARTS).pack.costs.by_kind
    points = {kind: round(26 * cost / sum(costs.values())) for kind, cost in costs.items()}
    assert points == {kind: 13 if kind == "Q-spades" else int("hearts" in kind) for kind in HEARTS.kinds}


def test_habit_alone_keeps_clear_of_points():
    assert lead_over_random(HEARTS) < -8.5


@pytest.mark.parametrize(
    ("wins", "deck", "trumps"),
    [("highest", PLAIN, ""), ("lowest", LONG_AND_DOUBLE, ""), ("highest", PLAIN, "red")],
    ids=["to be won", "to be lost, with twins in long suits", "with trumps"],
)
def test_habit_alone_plays_other_games_of_tricks(wins, deck, trumps):
    assert lead_over_random(tricks(wins, deck, trumps)) * (1 if wins == "highest" else -1) > 0.5


def test_following_the_moves_picks_what_reading_the_table_likes_best():
    habits, rng = habits_at(HEARTS), Random(2)
    whims = Whims(rng)
    whims.row = [0.0] * len(whims.row)
    for seed in range(5):
        game = HEARTS.new_game(4, seed)
        player = habits.player(game)
        while moves := game.legal_moves():
            likings, picked = habits.likings(game, moves), player.for_copy(game).pick(moves, whims)
            assert likings[picked] == pytest.approx(max(likings.values()))
            player.note(move := rng.choice(moves))
            game.play(move)


def test_search_plays_on_when_tricks_come_back_into_the_hands():
    text = TRICKS.format(wins="highest", deck=PLAIN, trumps="red").replace("winner.won}", "winner.hand}")
    game = turnout.load(rulebook(text, endings=[{"id": "over", "when": "turn_number > 200"}])).new_game(4, 1)
    assert SearchBot(0, budget=3000).choose(game, 0) in game.legal_moves()
