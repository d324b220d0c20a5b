"""Finds where a rule makes a difference, by playing the same game with it and without until the two part."""

from __future__ import annotations

import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from random import Random
from typing import Any

from turnout import Game, Rules
from turnout.core.bots.races import allows_moves_out_of_turn
from turnout.core.checks.positions import given_for, opened_at, tables
from turnout.core.checks.rivals import Rival, rivals_of
from turnout.core.engine.events import Entry, seen_by
from turnout.core.errors import IllegalMove, RuleFault, SetupError

Written = dict[str, Any]  # a move
_MOVES = 1_500  # of one game
_PARTINGS_TRIED = 5


@dataclass(frozen=True)
class Outcome:
    """What came of the move: a refusal, or its events with nothing veiled; and the table afterwards."""

    refusal: str | None
    events: list[dict[str, Any]]
    position: dict[str, Any]
    to_move: list[int]
    scores: list[int]
    result: dict[str, Any] | None


@dataclass(frozen=True)
class Example:
    """`rules.new_game(players, seed, given=given)` opens it. Without a `move`, the deal itself differs."""

    house_rule: str | None
    rule: str | None
    said: str | None
    about: str
    found: bool = False
    reason: str = ""  # why none was
    never: bool = False  # whether that is because the rule made no difference
    players: int | None = None
    seed: str | None = None
    given: dict[str, Any] | None = None
    seat: int | None = None
    move: Written | None = None
    with_rule: Outcome | None = None
    without: Outcome | None = None

    def to_dict(self) -> dict[str, Any]:
        return {"with" if key == "with_rule" else key: value for key, value in asdict(self).items()}


def find_examples(
    rules: Rules, players: int | None = None, seconds: float = 3.0, only: bool = False
) -> list[Example]:
    """One for each sentence and table rule, and one for the patches of each house rule.

    `seconds` of processor time are shared among them, but each number of players is always tried once:
    `players` first, and with `only` no other.
    """
    rivals, examples = list(rivals_of(rules)), []
    deadline = time.process_time() + seconds
    for done, rival in enumerate(rivals):
        share = (deadline - time.process_time()) / (len(rivals) - done)
        examples.append(_Search(rules, rival).run(players, only, time.process_time() + share))
    return examples


class _Search:
    def __init__(self, rules: Rules, rival: Rival) -> None:
        self._rules, self._rival = rules, rival
        self._nothing = Example(*rival[:4])
        self._anybody_moves = allows_moves_out_of_turn(rules)

    def run(self, players: int | None, only: bool, deadline: float) -> Example:
        other = self._rival.load()
        if other is None:
            return replace(self._nothing, reason="The other rules cannot be played without this one.")
        self._other, tried, games, partings = other, set[int](), 0, 0
        self._choices = {
            str(name): {"action", *(str(choice["id"]) for choice in action.get("choose", ()))}
            for name, action in other.rulebook["actions"].items()
        }
        counts = 1 if only else self._rules.max_players - self._rules.min_players + 1
        for count, seed in tables(self._rules, players, only):
            if len(tried) == counts and (time.process_time() > deadline or partings > _PARTINGS_TRIED):
                break
            tried.add(count)
            games += 1
            with suppress(RuleFault, SetupError):  # a playtest is what reports these
                for example in self._partings(count, seed):
                    partings += 1
                    if example is not None:
                        return example
        low, high = min(tried), max(tried)
        sizes = f"{low} to {high} players" if low < high else f"{low} player{'s' * (low > 1)}"
        if partings:
            return replace(
                self._nothing, reason="It made a difference, but not at a position that can be shown."
            )
        reason = f"It made no difference in {games} game{'s' * (games > 1)} of random play, with {sizes}."
        return replace(self._nothing, reason=reason, never=True)

    def _partings(self, players: int, seed: int) -> Iterator[Example | None]:
        """The first, if there is one; None if it cannot be brought about again from its position."""
        ours, rng = self._rules.new_game(players, seed), Random(seed)
        if not self._other.min_players <= players <= self._other.max_players:
            return
        theirs = self._other.new_game(players, seed)
        if self._differ(ours, theirs) or _sights(ours) != _sights(theirs):
            yield self._example(players, seed, None, ours.to_move[0] if ours.to_move else 0, None)
            return
        earlier: list[tuple[Game, int, Written]] = []
        while ours.to_move and ours.seq < _MOVES:
            before = ours.copy(memory=False)
            parting = self._move_of_one(ours, theirs)
            if parting is None:
                seat = rng.choice(ours.to_move)
                move = rng.choice(ours.legal_moves(seat)).to_dict()
                earlier.append((before, seat, move))
                ours.play(move, seat)
                try:
                    theirs.play(self._shared(move), seat)
                    parting = (seat, move) if self._differ(ours, theirs) else None
                except IllegalMove:
                    parting = seat, move
            if parting is not None:
                yield self._example(players, seed, given_for(before), *parting)
                return
        if seed == 1:  # a rule may only show or say something
            seqs = (entry["seq"] for entry in ours.events(0) if self._is_cause_of(entry))
            if seq := next((seq for seq in seqs if seq), None):
                before, seat, move = earlier[seq - 1]
                yield self._example(players, seed, given_for(before), seat, move)

    def _is_cause_of(self, event: Mapping[str, Any]) -> bool:
        data = event.get("data", {})
        return (data.get("house_rule"), data.get("rule")) == self._rival[:2]

    def _shared(self, move: Written) -> Written:
        """Without the choices that only the rule asks for."""
        known = self._choices.get(move["action"], move)
        return {key: value for key, value in move.items() if key in known}

    def _move_of_one(self, ours: Game, theirs: Game) -> tuple[int, Written] | None:
        """A move that only one of the two allows."""
        for seat in range(ours.players) if self._anybody_moves else ours.to_move:
            mine, other = ([move.to_dict() for move in game.legal_moves(seat)] for game in (ours, theirs))
            if mine == other:
                continue
            open_here, open_there = {repr(self._shared(m)) for m in mine}, set(map(repr, other))
            only = [move for move in other if repr(move) not in open_here]
            only += [move for move in mine if repr(self._shared(move)) not in open_there]
            if only:
                return seat, only[0]
        return None

    @staticmethod
    def _differ(ours: Game, theirs: Game) -> bool:
        if (ours.to_move, ours.result) != (theirs.to_move, theirs.result):
            return True
        mine, other = ours.position(), theirs.position()
        if any(mine[key] != value for key, value in other.items() if key in mine):
            return True
        return ours.scores() != theirs.scores()

    def _example(
        self, players: int, seed: int, given: dict[str, Any] | None, seat: int, move: Written | None
    ) -> Example | None:
        ours, theirs = (opened_at(rules, players, seed, given) for rules in (self._rules, self._other))
        with_rule, without = _outcome(ours, seat, move), _outcome(theirs, seat, move and self._shared(move))
        texts = [[event["text"] for event in each.events] for each in (with_rule, without)]
        same = (
            with_rule.refusal == without.refusal and texts[0] == texts[1] and not self._differ(ours, theirs)
        )
        if move is not None and (same or (with_rule.refusal and without.refusal)):
            return None
        where = {"players": players, "seed": str(seed), "given": given, "seat": seat, "move": move}
        return replace(self._nothing, found=True, with_rule=with_rule, without=without, **where)  # type: ignore[arg-type]


def _sights(game: Game) -> list[Any]:
    """Who may see the zones that both games have is part of the deal."""
    zones = game.rules.rulebook.get("zones", {})
    shown = [name for name, var in game.rules.rulebook.get("vars", {}).items() if "is" in var]
    return [shown, {name: zone["seen_by"] for name, zone in zones.items() if name in _own_zones(game)}]


def _own_zones(game: Game) -> set[str]:
    added = {change["path"] for change in game.rules.changes if change["op"] == "add"}
    return {name for name in game.rules.rulebook.get("zones", ()) if f"zones.{name}" not in added}


def _plainest(entry: Entry, players: int) -> dict[str, Any] | None:
    """The event as the seat that knows most of it sees it."""

    def veils(event: Mapping[str, Any]) -> int:
        return sum(value["type"] in ("count", "hidden") for value in event["message"]["values"].values())

    return min(filter(None, (seen_by(entry, seat) for seat in range(players))), key=veils, default=None)


def _outcome(game: Game, seat: int, move: Written | None) -> Outcome:
    refusal, seen = None, len(game.log()) if move else 0
    try:
        if move is not None:
            game.play(move, seat)
    except IllegalMove as error:
        refusal = str(error)
    told = (_plainest(entry, game.players) for entry in game.log()[seen:])
    events = [each for each in told if each and each["type"] != "turn" and not each["data"].get("told")]
    return Outcome(refusal, events, game.position(), list(game.to_move), game.scores(), game.result)
