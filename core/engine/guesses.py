"""Values that the hidden vars may have: a crowd of guesses, carried through each move as it was seen."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle, islice
from operator import ne
from random import Random
from typing import Any

from turnout.core import limits
from turnout.core.engine.viewpoint import Guess, Viewpoint
from turnout.core.engine.witnessed import Witnessed
from turnout.core.runtime import layout
from turnout.core.runtime.layout import State

_CROWD = 100
_SCOUTS = 8  # tried first, to see whether a move has anything to do with the hidden vars
_TRIES = 3 * _CROWD
_LONGEST_GAME = 40
_FUEL = 2 * limits.FUEL  # for the guesses of one move
_OUT_OF_STEP = 1000

Graded = tuple[int, Guess]  # with how many things the viewer would have seen otherwise


def first_guesses(viewpoint: Viewpoint, state: State, just_dealt: bool) -> list[Guess]:
    """For a table with no known past: what the vars hold in random games, when those look most like it."""
    if not viewpoint.hidden_vars:
        return [()]
    graded = list(_in_random_games(viewpoint, state, 0 if just_dealt else _LONGEST_GAME))
    return _best(graded) or [viewpoint.guess_in(viewpoint.machine.initial)]


def _in_random_games(viewpoint: Viewpoint, real: State, moves: int) -> Iterator[Graded]:
    machine, rng, outline, fuel = viewpoint.machine, Random(0), viewpoint.outline(real), _FUEL
    awaited = machine.awaited(real) if machine.phase(real).simultaneous else (real[layout.CURRENT],)
    for _ in range(_CROWD if moves else _TRIES):
        graded = []
        with suppress(Exception):  # a game that breaks has been a guide up to there
            game = machine.rules.new_game(machine.players, rng.getrandbits(64), opener=real[layout.OPENER])
            while True:
                state = game._state
                in_step = game.to_move == awaited and state[layout.PHASE] == real[layout.PHASE]
                distance = _distance(viewpoint.outline(state), outline) + _OUT_OF_STEP * (not in_step)
                graded.append((distance, viewpoint.guess_in(state)))
                fuel -= limits.FUEL - state[layout.FUEL]
                if game.seq == moves or not game.to_move or fuel < 0:
                    break
                seat = rng.choice(game.to_move)
                game.play(rng.choice(game.legal_moves(seat)), seat)
        if graded:
            yield min(graded, key=lambda each: each[0])
        if fuel < 0:
            return


def guesses_after(seen: Witnessed, guesses: list[Guess], seq: int) -> list[Guess]:
    """The move is made again under each guess, with random secret choices. Those that fit are kept."""
    if not seen.viewpoint.hidden_vars:
        return guesses
    rng = Random(seq)
    scouts = rng.choices(guesses, k=_SCOUTS)
    table = seen.dealer.deal(rng, scouts[0])
    reports = [_tried(seen, seen.viewpoint.machine.copy(table), guess, rng) for guess in scouts]
    if reports[0] and reports == [(reports[0][0], guess) for guess in scouts]:
        return guesses
    graded: list[Graded] = []
    fitting, fuel = 0, _FUEL
    for guess in islice(cycle(rng.sample(guesses, len(guesses))), _TRIES):
        table = seen.dealer.deal(rng, guess)
        if report := _tried(seen, table, guess, rng):
            graded.append(report)
            fitting += not report[0]
        fuel -= limits.FUEL - table[layout.FUEL]
        if fitting == _CROWD or fuel < 0:
            break
    return _best(graded) or guesses


def _tried(seen: Witnessed, state: State, guess: Guess, rng: Random) -> Graded | None:
    viewpoint = seen.viewpoint
    viewpoint.suppose(state, guess)
    with suppress(Exception):  # no such move, or one that fails: either way it is not what happened
        viewpoint.machine.play(state, seen.seat, rng.choice(seen.possible_moves(state)))
        return _distance(viewpoint.outward(state), seen.outcome), viewpoint.guess_in(state)
    return None


def _distance(one: list[Any], other: list[Any]) -> int:
    return sum(map(ne, one, other))


def _best(graded: list[Graded]) -> list[Guess]:
    least = min((distance for distance, _ in graded), default=0)
    return [guess for distance, guess in graded if distance == least]
