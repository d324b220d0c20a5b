"""Hearts beside OpenSpiel's, which plays one deal and has the seats pass one after another."""

import random

import pyspiel
from support.playing_cards import CARDS

import turnout

# OpenSpiel names a direction by how many seats on the cards go: left, right, across, then no pass.
DIRECTIONS = [1, 3, 2, 0]


def cards(moves):
    return sorted(CARDS.index(move.to_dict()["piece"]) for move in moves)


def deal_to_peer(deal, order):
    state = pyspiel.load_game("hearts").new_initial_state()
    state.apply_action(DIRECTIONS[deal % 4])
    for card in order:
        state.apply_action(CARDS.index(card))
    return state


def pass_in_lock_step(game, state, rng):
    """Our seats pass in a random order. Each must be offered what OpenSpiel offers it in its turn."""
    given = [[] for _ in range(4)]
    for _ in range(12):
        assert game.to_move == tuple(seat for seat in range(4) if len(given[seat]) < 3)
        seat = rng.choice(game.to_move)
        moves = game.legal_moves(seat)
        assert {move.action for move in moves} == {"give"}
        move = rng.choice(moves)
        given[seat].append((cards(moves), *cards([move])))
        game.play(move, seat)
    for seat in range(4):
        for offered, card in given[seat]:
            assert (state.current_player(), state.legal_actions()) == (seat, offered)
            state.apply_action(card)


def play_deal_in_lock_step(game, deal, order, rng):
    """Plays one deal on both sides, and returns each seat's points by OpenSpiel."""
    state = deal_to_peer(deal, order)
    if DIRECTIONS[deal % 4]:
        pass_in_lock_step(game, state, rng)
    while not state.is_terminal():
        assert game.to_move == (state.current_player(),)
        assert cards(game.legal_moves()) == state.legal_actions()
        move = rng.choice(game.legal_moves())
        game.play(move)
        state.apply_action(*cards([move]))
    return [26 - reward for reward in state.returns()]


def test_moves_and_points_equal_openspiels_in_400_single_deals():
    rules = turnout.load("hearts", {"deals": 1})
    moons = 0
    for seed in range(400):
        rng = random.Random(seed)
        order = rng.sample(CARDS, 52)
        game = rules.new_game(stacked={"stock": order})
        points = play_deal_in_lock_step(game, 0, order, rng)
        winners = [seat for seat in range(4) if points[seat] == min(points)]
        assert game.result == {"winners": winners, "scores": points, "reason": "last-deal"}, seed
        moons += sum(points) == 78
    assert moons


def test_every_deal_of_a_game_to_100_equals_openspiels():
    rules = turnout.load("hearts")
    for seed in range(25):
        rng = random.Random(seed)
        orders = [rng.sample(CARDS, 52) for _ in range(16)]  # 16 deals give out more than 4 × 99 points
        game = rules.new_game(stacked={"stock": orders[0]}, shuffles={"stock": orders[1:]})
        totals, deal = [0] * 4, 0
        while max(totals) < 100:
            assert game.result is None, seed
            points = play_deal_in_lock_step(game, deal, orders[deal], rng)
            totals = [total + more for total, more in zip(totals, points, strict=True)]
            assert [seat["vars"]["total"] for seat in game.view(None)["seats"]] == totals, seed
            deal += 1
        assert (game.result["scores"], game.result["reason"]) == (totals, "target-reached"), seed
