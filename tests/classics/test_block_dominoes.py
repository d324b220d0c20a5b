"""Block dominoes beside OpenSpiel's, which skips a seat that cannot play where ours has it pass."""

import itertools
import random
import re

import pyspiel
from open_spiel.python.games import block_dominoes  # noqa: F401  (importing it registers the game)

import turnout

DOMINOES = [f"{low}-{high}" for low, high in itertools.combinations_with_replacement(range(7), 2)]


def peer_moves(state):
    """OpenSpiel's actions by (kind, end). It prints one as `p0 tile:(1.0, 4.0) pip:4.0`."""
    moves = {}
    for action in state.legal_actions():
        low, high, *end = re.findall(r"(\d)\.0", state.action_to_string(action))
        moves[f"{low}-{high}", int(end[0]) if end else None] = action
    return moves


def key(move):
    choices = move.to_dict()
    return choices["piece"], choices.get("end")


def returns(result):
    """OpenSpiel pays the winner the loser's pips."""
    if len(result["winners"]) == 2:
        return [0, 0]
    [winner] = result["winners"]
    stake = result["scores"][1 - winner]
    return [stake, -stake] if winner == 0 else [-stake, stake]


def test_moves_and_outcomes_equal_openspiels_in_300_games():
    rules, peer = turnout.load("block-dominoes"), pyspiel.load_game("python_block_dominoes")
    reasons, passes = set(), 0
    for seed in range(300):
        rng = random.Random(seed)
        order = rng.sample(DOMINOES, 14)
        game, state = rules.new_game(players=2, stacked={"stock": order}), peer.new_initial_state()
        for kind in order[0::2] + order[1::2]:  # OpenSpiel deals one whole hand and then the other
            state.apply_action(DOMINOES.index(kind))
        while not state.is_terminal():
            if game.to_move != (state.current_player(),):
                assert not state.get_legal_actions(game.to_move[0]), seed
                assert [move.action for move in game.legal_moves()] == ["pass"], seed
                game.play({"action": "pass"})
                passes += 1
            assert game.to_move == (state.current_player(),), seed
            theirs = peer_moves(state)
            assert sorted(map(key, game.legal_moves())) == sorted(theirs), seed
            move = rng.choice(game.legal_moves())
            game.play(move)
            state.apply_action(theirs[key(move)])
        assert game.result["scores"] == [sum(map(sum, hand)) for hand in state.hands], seed
        assert returns(game.result) == state.returns(), seed
        reasons.add(game.result["reason"])
    assert reasons == {"went-out", "blocked"}
    assert passes
