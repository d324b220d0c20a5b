"""A seat that plays on, and cannot win."""

from random import Random

import pytest

import turnout


def played_out(game, seed):
    chance = Random(seed)
    while game.result is None:
        game.play(chance.choice(game.legal_moves()))
    return game


@pytest.mark.parametrize("seed", range(3))
def test_when_a_retired_seat_comes_first_the_best_of_the_rest_wins(seed):
    rules = turnout.load("crazy-eights")
    (first,) = played_out(rules.new_game(4, seed=seed), seed).result["winners"]
    game = rules.new_game(4, seed=seed)
    game.retire(first)
    result = played_out(game.copy(), seed).result
    best = min(score for seat, score in enumerate(result["scores"]) if seat != first)
    assert result["winners"] == [
        seat for seat in range(4) if seat != first and result["scores"][seat] == best
    ]
    assert played_out(rules.restore(game.snapshot()), seed).result == result
    assert turnout.replay(played_out(game, seed).record()).result == result


def test_without_scores_a_retired_winner_leaves_nobody():
    game = turnout.load("tic-tac-toe").new_game()
    game.retire(0)
    for cell in ([0, 0], [0, 1], [1, 0], [1, 1], [2, 0]):
        game.play({"action": "mark", "cell": cell})
    assert (game.result["winners"], game.result["scores"]) == ([], [0, 0])
    assert game.events()[-1]["data"] == game.result
    with pytest.raises(turnout.IllegalMove):
        game.retire(1)
