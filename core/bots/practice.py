"""A bot's practice at some rules: a few games against itself, from which it learns habits and how to judge.

It is done once for each set of rules and number of seats, with seeds of its own, so it knows no real game.
"""

from __future__ import annotations

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from turnout.core.bots.budget import Budget, cost_of_a_move
from turnout.core.bots.habits import Habits, Likings, Pile
from turnout.core.bots.merit import Merit
from turnout.core.bots.standing import Standing, standing_for
from turnout.core.bots.traits import Case, Situation, Traits
from turnout.core.errors import RuleError

if TYPE_CHECKING:
    from turnout import Game, Move, Rules

_ROUNDS, _GAMES_IN_A_ROUND = 6, 200
_LONGEST_GAME = 150
_SCOUTED_MOVES = 60
_SAMPLE_TABLES = 40
_OFTEN = 4  # moves between changes of score
_MOST_WEIGHED = 24  # moves at one point; of more, a sample
_FADING = 0.7  # the part of the later changes of score that is put down to a move, at each change
_STEP, _LARGEST_STEP, _DOUBT = 7.0, 1.0, 100.0
_MOVES_EACH_IN_A_DEAL = 6  # a shorter round is only part of a deal


class Experience(NamedTuple):
    habits: Habits
    merit: Merit
    is_open: bool  # no seat has anything that another cannot see
    pieces: int
    each_move: float  # its cost, in the units of a budget
    cost: float  # of a decision, with the listing of its moves
    length: float  # of a game or a deal, in moves
    spread: float  # of the leads that a game or a deal ends with
    rounds_are_deals: bool
    scores_move: bool  # most games showed who was doing well
    scores_often: bool  # every few moves
    standing: Standing | None


class _Decision(NamedTuple):
    seat: int
    likings: Likings
    moves: Sequence[Move]
    chances: list[float]
    chosen: Move


class _Episode(NamedTuple):
    stretches: list[tuple[list[_Decision], list[float]]]  # decisions, and the gains in lead that followed
    moves: int
    is_a_deal: bool


_experience: WeakKeyDictionary[Rules, dict[tuple[int, int], Experience]] = WeakKeyDictionary()


def experience_of(game: Game, decisions: int) -> Experience:
    known = _experience.setdefault(game.rules, {})
    if (game.players, decisions) not in known:
        known[game.players, decisions] = _Practice(game, decisions).run()
    return known[game.players, decisions]


class _Practice:
    def __init__(self, game: Game, decisions: int) -> None:
        self._rules, self._players, self._rng = game.rules, game.players, Random(0)
        described = game.rules.describe()
        self._merit, self._pieces = Merit(game), sum(entry["count"] for entry in described["deck"])
        self._tiles = any("edges" in entry["attributes"] for entry in described["deck"])
        self._budget = Budget(decisions)
        holders = [*described["zones"].values(), *described["vars"].values()]
        self._is_open = all(holder["seen_by"] == "all" or not holder["per"] for holder in holders)
        self._tables: list[Game] = []
        open_piles = [
            name
            for name, zone in described["zones"].items()
            if zone["seen_by"] in ("all", "top") and not zone["per"] and not zone["grid"]
        ]
        pile = self._scout(open_piles)
        if pile and described["zones"][pile.name]["seen_by"] == "top":
            pile = Pile(pile.name, is_trick=False)  # which would be read whole
        self._habits = Habits(Traits(described["deck"], game.players), pile, {})

    def run(self) -> Experience:
        budget, episodes = self._budget, list[_Episode]()
        for left in reversed(range(_ROUNDS)):
            batch = list(islice(self._episodes(until=budget.whole * left / _ROUNDS), _GAMES_IN_A_ROUND))
            self._habits = self._habits.with_weights(_improved(self._habits, batch))
            episodes += batch
        gains = [
            sum(gain[seat] for _, gain in episode.stretches)
            for episode in episodes[len(episodes) // 2 :]
            for seat in range(self._players)
        ]
        moves = max(1, sum(episode.moves for episode in episodes))
        scores_move = 3 * sum(bool(episode.stretches) for episode in episodes) > len(episodes)
        return Experience(
            self._habits,
            self._merit,
            self._is_open,
            self._pieces,
            budget.each_move,
            cost=(budget.whole - budget.left) / moves,
            length=moves / max(1, len(episodes)),
            spread=(statistics.pstdev(gains) if gains else 0.0) or 1.0,
            rounds_are_deals=2 * sum(episode.is_a_deal for episode in episodes) > len(episodes),
            scores_move=scores_move,
            scores_often=_OFTEN * sum(len(episode.stretches) for episode in episodes) > moves,
            standing=standing_for(self._tables, scores_move),
        )

    def _new_game(self) -> Game:
        game: Game = self._rules.new_game(self._players, self._rng.getrandbits(64))
        return game

    def _scout(self, names: list[str]) -> Pile | None:
        """Plays at random to learn what a move costs, and which of these piles chosen pieces land on."""
        landings, tallest, fuel = Counter[str](), Counter[str](), 0
        with suppress(RuleError):
            game = self._new_game()
            while game.to_move and game.seq < _SCOUTED_MOVES and self._budget.left > self._budget.whole / 2:
                move = self._rng.choice(game.legal_moves())
                fuel += game.fuel_for(move)
                game.play(move)
                self._budget.each_move = cost_of_a_move(fuel / game.seq, self._tiles)
                self._budget.pay_for_decisions(game)
                for name in names:
                    pile = game.zone(name)
                    landings[name] += bool(pile) and pile[-1] in move.to_dict().values()
                    tallest[name] = max(tallest[name], len(pile))
        name = max(names, key=landings.__getitem__, default="")
        return Pile(name, tallest[name] <= self._players) if landings[name] else None

    def _episodes(self, until: float) -> Iterator[_Episode]:
        while self._budget.left > until:
            self._budget.left -= self._pieces / 12
            try:
                yield self._episode(self._new_game())
            except RuleError:
                self._budget.pay_for_fault()

    def _episode(self, game: Game) -> _Episode:
        """A game, or its first deal."""
        merit, budget, scores, stretches = self._merit, self._budget, game.scores(), []
        decisions: list[_Decision] = []
        rounds, round_began = game.round_number, 0
        budget.pay_for_decisions(game)
        while game.to_move and game.seq < _LONGEST_GAME and budget.left > 0:
            moves = game.legal_moves()
            if len(moves) > 1:
                decisions.append(self._decide(game, moves))
            game.play(decisions[-1].chosen if len(moves) > 1 else moves[0])
            budget.pay_for_decisions(game)
            if game.seq % 5 == 1 and len(self._tables) < _SAMPLE_TABLES:
                self._tables.append(game.copy(memory=False))
            if (now := game.scores()) != scores:
                changes = [new - old for new, old in zip(now, scores, strict=True)]
                stretches.append((decisions, merit.leads(changes, merit.sign)))
                decisions, scores = [], now
            if game.round_number != rounds:
                if game.seq - round_began >= _MOVES_EACH_IN_A_DEAL * self._players:
                    return _Episode(stretches, game.seq, True)
                rounds, round_began = game.round_number, game.seq
        return _Episode(stretches, game.seq, False)

    def _decide(self, game: Game, moves: Sequence[Move]) -> _Decision:
        if len(moves) > _MOST_WEIGHED:
            moves = self._rng.sample(moves, _MOST_WEIGHED)
        likings = self._habits.likings(game)
        odds = [math.exp(likings[move]) for move in moves]
        return _Decision(game.to_move[0], likings, moves, odds, self._rng.choices(moves, odds)[0])


def _improved(habits: Habits, episodes: list[_Episode]) -> dict[Hashable, float]:
    """One step along the policy gradient, scaled for each weight by how much was seen of its trait."""
    judged: list[tuple[_Decision, float]] = []
    for episode in episodes:
        later: Sequence[float] = ()
        for decisions, gains in reversed(episode.stretches):
            later = (
                [gain + _FADING * more for gain, more in zip(gains, later, strict=True)] if later else gains
            )
            judged += [(decision, later[decision.seat]) for decision in decisions]
    outcomes = [outcome for _, outcome in judged] or [0.0]
    mean = statistics.fmean(outcomes)
    spread = math.sqrt(statistics.fmean([(outcome - mean) ** 2 for outcome in outcomes])) or 1.0
    by_move: defaultdict[Situation, defaultdict[Move, list[float]]] = defaultdict(
        lambda: defaultdict(lambda: [0.0, 0.0])
    )
    for (_, likings, moves, odds, chosen), outcome in judged:
        surprise, total, tallies = (outcome - mean) / spread, sum(odds), by_move[likings.situation]
        tallies[chosen][0] += surprise
        for move, odd in zip(moves, odds, strict=True):
            tally, chance = tallies[move], odd / total
            tally[0] -= surprise * chance
            tally[1] += chance * (1 - chance)
    by_case: defaultdict[Case, list[float]] = defaultdict(lambda: [0.0, 0.0])
    for situation, tallies in by_move.items():
        for move, (slope, seen) in tallies.items():
            tally = by_case[habits.traits.case(move, situation)]
            tally[0] += slope
            tally[1] += seen
    slopes, evidence = defaultdict[Hashable, float](float), defaultdict[Hashable, float](float)
    for case, (slope, seen) in by_case.items():
        for trait, amount in habits.traits.of(case):
            slopes[trait] += slope * amount
            evidence[trait] += seen * amount * amount
    weights = dict(habits.weights)
    for trait, slope in slopes.items():
        step = _STEP * slope / (evidence[trait] + _DOUBT)
        weights[trait] = weights.get(trait, 0.0) + max(-_LARGEST_STEP, min(_LARGEST_STEP, step))
    return weights
