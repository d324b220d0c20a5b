"""A bot's practice at some rules: a few games against itself, from which it learns habits and how to judge.

It is done once for each set of rules and number of seats, with seeds of its own, so it knows no real game.
"""

from __future__ import annotations

import math
import statistics
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, islice
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary

from turnout.core.bots.budget import Budget, cost_of_a_move
from turnout.core.bots.costs import UNKNOWN, Haul, fitted
from turnout.core.bots.habits import Habits, PileHabits, Player
from turnout.core.bots.instincts import instincts
from turnout.core.bots.learning import Decision, Stretch, improved
from turnout.core.bots.merit import Merit
from turnout.core.bots.pack import Pack, Tricks
from turnout.core.bots.standing import Standing, standing_for
from turnout.core.bots.traits import Traits
from turnout.core.bots.tricks import TrickHabits
from turnout.core.errors import RuleError

if TYPE_CHECKING:
    from turnout import Game, Move, Rules

_ROUNDS, _GAMES_IN_A_ROUND = 6, 200
_LONGEST_GAME = 150
_SCOUTED_MOVES = 60
_SAMPLE_TABLES = 40
_OFTEN = 4  # moves between changes of score
_MOST_WEIGHED = 24  # moves at one point; of more, a sample
_ROUNDS_BEFORE_INSTINCTS = 2
_SHARE_FOR_TRICKS = 0.45  # of the budget, since their habits take longer to weigh
_CAUTION = 2.0  # in standard errors: a few games must not undo good instincts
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
    scores_once: bool  # at most, in a game or a deal
    standing: Standing | None


class _Episode(NamedTuple):
    stretches: list[Stretch]
    moves: list[tuple[int, Move]]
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
        self._habits = self._scout(Traits(described["deck"]), described["zones"])

    def run(self) -> Experience:
        budget, episodes, caution = self._budget, list[_Episode](), 0.0
        share = _SHARE_FOR_TRICKS if isinstance(self._habits, TrickHabits) else 1
        for done in range(1, _ROUNDS + 1):
            batch = list(
                islice(self._episodes(until=budget.whole * (1 - share * done / _ROUNDS)), _GAMES_IN_A_ROUND)
            )
            weights = improved(self._habits.weights, [episode.stretches for episode in batch], caution)
            self._habits = self._habits.with_weights(weights)
            episodes += batch
            if done == _ROUNDS_BEFORE_INSTINCTS and isinstance(self._habits, TrickHabits):
                self._habits = self._with_instincts(self._habits, episodes)
                caution = _CAUTION * self._habits.pack.costs.trust
        gains = [
            sum(gain[seat] for _, gain in episode.stretches)
            for episode in episodes[len(episodes) // 2 :]
            for seat in range(self._players)
        ]
        moves = max(1, sum(len(episode.moves) for episode in episodes))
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
            scores_once=all(len(episode.stretches) <= 1 for episode in episodes),
            standing=standing_for(self._tables, scores_move),
        )

    def _new_game(self) -> Game:
        game: Game = self._rules.new_game(self._players, self._rng.getrandbits(64))
        return game

    def _scout(self, traits: Traits, zones: dict[str, Any]) -> Habits:
        """Plays at random to learn what a move costs, and which open pile chosen pieces land on.

        It is a trick if it is cleared whenever each seat has laid a piece.
        """
        piles = {name: zone for name, zone in zones.items() if not zone["grid"]}
        shared = [
            name for name, zone in piles.items() if zone["seen_by"] in ("all", "top") and not zone["per"]
        ]
        landings, fuel = {name: list[str]() for name in shared}, 0  # the actions that brought them
        course: list[tuple[Move, dict[str, int]]] = []
        with suppress(RuleError):
            game = self._new_game()
            while game.to_move and game.seq < _SCOUTED_MOVES and self._budget.left > self._budget.whole / 2:
                move = self._rng.choice(game.legal_moves())
                fuel += game.fuel_for(move)
                game.play(move)
                self._budget.each_move = cost_of_a_move(fuel / game.seq, self._tiles)
                self._budget.pay_for_decisions(game)
                held = {name: game.zone(name) for name in shared}
                course.append((move, {name: len(pile) for name, pile in held.items()}))
                for name, pile in held.items():
                    landings[name] += [move.action] * (bool(pile) and pile[-1] in move.to_dict().values())
        name = max(shared, key=lambda name: len(landings[name]), default="")
        if not landings.get(name):
            return PileHabits(traits, None, {})
        actions, players = frozenset(landings[name]), self._players
        laid = accumulate(move.action in actions for move, _ in course)
        heights = zip(laid, (heights[name] for _, heights in course), strict=True)
        is_trick = all(height <= players and (count - height) % players == 0 for count, height in heights)
        # Where all is open, a tree of replies is worth more than quick habits.
        if not is_trick or self._is_open or piles[name]["seen_by"] == "top":
            return PileHabits(traits, name, {})
        open_piles = [
            (each, seat)
            for each, zone in piles.items()
            if zone["seen_by"] == "all"
            for seat in (range(players) if zone["per"] else [None])
        ]
        return TrickHabits(Pack(traits, Tricks(name, actions, players, open_piles), UNKNOWN), {})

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
        decisions: list[Decision] = []
        rounds, round_began, player = game.round_number, 0, self._habits.player(game)
        budget.pay_for_decisions(game)
        while game.to_move and game.seq < _LONGEST_GAME and budget.left > 0:
            move = self._decide(game, player, decisions)
            game.play(move)
            player.note(move)
            budget.pay_for_decisions(game)
            if game.seq % 5 == 1 and len(self._tables) < _SAMPLE_TABLES:
                self._tables.append(game.copy(memory=False))
            if (now := game.scores()) != scores:
                changes = [new - old for new, old in zip(now, scores, strict=True)]
                stretches.append((decisions, merit.leads(changes, merit.sign)))
                decisions, scores = [], now
            if game.round_number != rounds:
                if game.seq - round_began >= _MOVES_EACH_IN_A_DEAL * self._players:
                    return _Episode(stretches, game.history, True)
                rounds, round_began, player = game.round_number, game.seq, self._habits.player(game)
        return _Episode(stretches, game.history, False)

    def _decide(self, game: Game, player: Player, decisions: list[Decision]) -> Move:
        moves: Sequence[Move] = game.legal_moves()
        if len(moves) == 1:
            return moves[0]
        if len(moves) > _MOST_WEIGHED:
            moves = self._rng.sample(moves, _MOST_WEIGHED)
        cases, liking = player.cases(moves), self._habits.liking.__getitem__
        odds = [math.exp(sum(map(liking, each))) for each in cases]
        (chosen,) = self._rng.choices(range(len(moves)), odds)
        decisions.append(Decision(game.to_move[0], cases, odds, chosen))
        return moves[chosen]

    def _with_instincts(self, habits: TrickHabits, episodes: list[_Episode]) -> TrickHabits:
        """They replace what has been learnt so far, to the extent that they are trusted."""
        pack = habits.pack
        costs = fitted([haul for episode in episodes for haul in self._hauls(pack, episode)])
        weights = {trait: weight * (1 - costs.trust) ** 2 for trait, weight in habits.weights.items()}
        for trait, weight in instincts(costs).items():
            weights[trait] = weights.get(trait, 0.0) + weight
        return TrickHabits(Pack(pack.traits, pack.tricks, costs), weights)

    def _hauls(self, pack: Pack, episode: _Episode) -> list[Haul]:
        """What each side took, if the highest of the suit led won each trick."""
        sides = range(self._merit.sides)
        hauls = [Haul([], -sum(gain[side] for _, gain in episode.stretches)) for side in sides]
        laid = [
            (kind, seat)
            for seat, move in episode.moves
            if move.action in pack.tricks.actions and (kind := pack.traits.piece_of(move))
        ]
        for first in range(0, len(laid), self._players):
            trick = laid[first : first + self._players]
            led = pack.pieces[trick[0][0]].suit
            _, taker = max(
                (pack.pieces[kind].place, seat) for kind, seat in trick if pack.pieces[kind].suit == led
            )
            hauls[taker % len(sides)].pieces.extend(kind for kind, _ in trick)
        return hauls
