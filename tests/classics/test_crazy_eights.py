"""Crazy eights beside OpenSpiel's, where naming an eight's suit is a second action.

OpenSpiel 2.0.2 scores a low card by its index and not its rank, so hands are compared and scores are not.
"""

import itertools
import random

import pyspiel
import pytest
from support.playing_cards import CARDS, SUITS

import turnout

DRAW, PASS, FIRST_SUIT, FIRST_DEALER = 52, 53, 54, 52


def peer_actions(move):
    choices = move.to_dict()
    if move.action != "play":
        return (DRAW if move.action == "draw" else PASS,)
    card = CARDS.index(choices["piece"])
    return (card, FIRST_SUIT + SUITS.index(choices["suit"])) if "suit" in choices else (card,)


def peer_moves(state):
    """OpenSpiel's legal actions, with each eight followed by each suit that it then offers."""
    moves = []
    for action in state.legal_actions():
        if action < DRAW and CARDS[action].startswith("8-"):
            # An eight that ends the game is not asked for its suit there; ours always is.
            suits = state.child(action).legal_actions() or range(FIRST_SUIT, FIRST_SUIT + 4)
            moves += [(action, suit) for suit in suits]
        else:
            moves.append((action,))
    return moves


def peer_hand(state, seat):
    """The observation opens with two numbers for each card: not held, and held."""
    held = state.observation_tensor(seat)[1 : 2 * len(CARDS) : 2]
    return sorted(itertools.compress(CARDS, held))


def deal_to_peer(peer, players, order):
    state = peer.new_initial_state()
    state.apply_action(FIRST_DEALER + players - 1)
    cards = iter(order)
    while state.is_chance_node():
        state.apply_action(CARDS.index(next(cards)))
    return state


def play_in_lock_step(rules, peer, players, seed):
    rng = random.Random(seed)
    order = rng.sample(CARDS, 52)
    game = rules.new_game(players=players, seed=seed, stacked={"stock": order})
    state = deal_to_peer(peer, players, order)
    while not state.is_terminal():
        seat = state.current_player()
        assert game.to_move == (seat,), seed
        assert sorted(map(peer_actions, game.legal_moves())) == peer_moves(state), seed
        move = rng.choice(game.legal_moves())
        game.play(move)
        for action in peer_actions(move):
            if not state.is_terminal():
                state.apply_action(action)
        hands = game.position()["hand"]
        if move.action == "draw":
            drawn = CARDS.index(hands[seat][-1])
            assert drawn in state.legal_actions(), seed
            state.apply_action(drawn)
        assert list(map(sorted, hands)) == [peer_hand(state, seat) for seat in range(players)], seed
    assert game.result, seed
    if game.result["reason"] == "went-out":
        assert game.result["winners"] == [state.returns().index(0)], seed
    return game.result["reason"]


@pytest.mark.parametrize(("players", "games"), [(5, 200), (4, 40), (3, 40), (2, 40)])
def test_moves_and_hands_equal_openspiels_with_the_defaults_of_both(players, games):
    rules, peer = turnout.load("crazy-eights"), pyspiel.load_game("crazy_eights", {"players": players})
    reasons = {play_in_lock_step(rules, peer, players, seed) for seed in range(games)}
    assert reasons == {"went-out", "all-passed"}


@pytest.mark.parametrize(("max_draws", "max_turns"), [(5, 100), (1, 60)])
def test_reshuffling_and_the_limits_on_draws_and_turns_equal_openspiels(max_draws, max_turns):
    rules = turnout.load("crazy-eights", {"reshuffle": True, "max_draws": max_draws, "max_turns": max_turns})
    peer = pyspiel.load_game(
        "crazy_eights", {"reshuffle": True, "max_draw_cards": max_draws, "max_turns": max_turns}
    )
    reasons = {play_in_lock_step(rules, peer, 5, seed) for seed in range(40)}
    assert reasons == {"went-out", "turn-limit"}
