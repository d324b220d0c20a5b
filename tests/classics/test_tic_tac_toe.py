"""Tic-tac-toe beside OpenSpiel's, and its whole game tree."""

import random
from collections import Counter

import pyspiel

import turnout


def square(move):
    x, y = move.to_dict()["cell"]
    return 3 * y + x


def test_moves_and_outcomes_equal_openspiels_in_300_games():
    rules, peer = turnout.load("tic-tac-toe"), pyspiel.load_game("tic_tac_toe")
    outcomes = set()
    for seed in range(300):
        rng = random.Random(seed)
        game, state = rules.new_game(seed=seed), peer.new_initial_state()
        while not state.is_terminal():
            assert game.to_move == (state.current_player(),), seed
            assert sorted(map(square, game.legal_moves())) == state.legal_actions(), seed
            move = rng.choice(game.legal_moves())
            game.play(move)
            state.apply_action(square(move))
        assert game.result["winners"] == [seat for seat in (0, 1) if state.returns()[seat] >= 0], seed
        outcomes.add(tuple(game.result["winners"]))
    assert outcomes == {(0,), (1,), (0, 1)}


def test_there_are_255168_complete_games():
    outcomes = Counter()

    def walk(game):
        for move in game.legal_moves():
            after = game.copy()
            after.play(move)
            if result := after.result:
                outcomes[tuple(result["winners"])] += 1
            else:
                walk(after)

    walk(turnout.load("tic-tac-toe").new_game(seed=0))
    assert outcomes.total() == 255_168
    assert outcomes == {(0,): 131_184, (1,): 77_904, (0, 1): 46_080}
