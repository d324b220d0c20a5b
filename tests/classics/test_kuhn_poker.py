"""Kuhn poker beside OpenSpiel's, and its whole game tree."""

import itertools
import random

import pyspiel
import pytest

import turnout

CARDS = ["J-spades", "Q-spades", "K-spades"]
ACTIONS = ["pass", "bet"]


@pytest.fixture(scope="module")
def rules():
    return turnout.load("kuhn-poker")


def peer_with(cards):
    state = pyspiel.load_game("kuhn_poker").new_initial_state()
    for card in cards:
        state.apply_action(CARDS.index(card))
    return state


def assert_agree(game, state):
    assert sorted(ACTIONS.index(move.action) for move in game.legal_moves()) == state.legal_actions()
    if state.is_terminal():
        assert game.result["scores"] == state.returns()
        assert game.result["winners"] == [seat for seat in (0, 1) if state.returns()[seat] > 0]
    else:
        assert game.to_move == (state.current_player(),)


def test_moves_and_outcomes_equal_openspiels_in_200_games(rules):
    deals = set()
    for seed in range(200):
        rng = random.Random(seed)
        game = rules.new_game(seed=seed)
        cards = tuple(card for [card] in game.position()["hand"])
        state = peer_with(cards)
        assert_agree(game, state)
        while not state.is_terminal():
            move = rng.choice(game.legal_moves())
            game.play(move)
            state.apply_action(ACTIONS.index(move.action))
            assert_agree(game, state)
        deals.add(cards)
    assert len(deals) == 6


def test_there_are_30_complete_games_and_each_equals_openspiels(rules):
    def games_from(game, state):
        assert_agree(game, state)
        if game.result:
            return 1
        total = 0
        for move in game.legal_moves():
            after = game.copy()
            after.play(move)
            total += games_from(after, state.child(ACTIONS.index(move.action)))
        return total

    deals = map(list, itertools.permutations(CARDS, 2))
    assert sum(games_from(rules.new_game(stacked={"stock": deal}), peer_with(deal)) for deal in deals) == 30
