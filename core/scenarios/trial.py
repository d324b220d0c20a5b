"""Playing one scenario: its position, its moves, its refusals and what must then hold."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from turnout.core.errors import IllegalMove, Problem, RuleFault, SetupError, listed
from turnout.core.scenarios.values import ScenarioFault, Vocabulary, Written, spelt

if TYPE_CHECKING:
    from turnout import Game, Rules

_ABOUT_PLAY = ["to_move", "phase", "result", "legal"]
_ABOUT_THE_LOG = ["reads", "never_reads"]
_SLIPS = ("refusal.malformed", "refusal.unknown-seat")


class Trial:
    """One run of a scenario. `keep_going` is called before each piece of work, and raises to stop."""

    def __init__(
        self, rules: Rules, words: Vocabulary, scenario: Written, keep_going: Callable[[Written], None]
    ) -> None:
        self.words = words
        self.entries = scenario.entries()
        self.keep_going = keep_going
        self._kept = rules.circumstances
        self.game = self._set_up(rules, scenario)

    def problems(self) -> Iterator[Problem]:
        for number, written in enumerate(self._list("moves"), 1):
            self._play(number, written)
        for written in self._list("refused"):
            yield from self._refuse(written)
        if "then" in self.entries:
            names = [*self.words.zones, *self.words.vars, *_ABOUT_PLAY, *self._kept]
            then = self.entries["then"].entries(names, f"a zone or var of {self.words.id}")
            for name, written in then.items():
                try:
                    yield from self._hold(name, written)
                except ScenarioFault as fault:
                    yield fault.problem
        for viewer, written in self.entries["sees"].entries().items() if "sees" in self.entries else ():
            yield from self._sees(viewer, written)

    def _list(self, key: str) -> Iterator[Written]:
        for written in self.entries[key].one_or_more() if key in self.entries else ():
            self.keep_going(written)
            yield written

    def _mapping(self, key: str, known: list[str], noun: str) -> dict[str, Written]:
        return self.entries[key].entries(known, f"{noun} of {self.words.id}") if key in self.entries else {}

    def _set_up(self, rules: Rules, scenario: Written) -> Game:
        words, entries = self.words, self.entries
        position = self._mapping(
            "given", [*words.zones, *words.vars, "turn", "phase", "round", *self._kept], "a zone or var"
        )
        if "players" in entries:
            players = entries["players"].number()
        else:
            seated = [item for name, item in position.items() if words.is_per_seat(name) and item.is_list]
            players = max([rules.min_players, *(len(item.value) for item in seated)])
        stacked = self._mapping("stacked", list(words.zones), "a zone")
        shuffles = self._mapping("shuffles", list(words.zones), "a zone")
        try:
            return rules.new_game(
                players=players,
                seed=entries["seed"].text() if "seed" in entries else 0,
                given={name: self._given(name, item, players) for name, item in position.items()} or None,
                stacked={zone: words.kinds(item) for zone, item in stacked.items()} or None,
                shuffles={zone: list(map(words.kinds, item.items())) for zone, item in shuffles.items()}
                or None,
                rolls=[face.number() for face in self._list("rolls")] or None,
                opener=entries["opener"].number() if "opener" in entries else 0,
            )
        except (SetupError, RuleFault) as error:
            raise scenario.fault(f"The game cannot be set up like this. {error}") from None

    def _given(self, name: str, written: Written, players: int) -> Any:
        if self.words.is_per_seat(name):
            return {seat: self.words.contents(name, item) for seat, item in written.by_seat(players)}
        if name in self.words.zones or name in self.words.vars:
            return self.words.contents(name, written)
        if name in self._kept:
            return {key: item.numbers() for key, item in written.entries().items()}
        return written.number() if name in ("turn", "round") else written.text()

    def _play(self, number: int, written: Written) -> None:
        move, seat = self.words.move(written)
        try:
            self.game.play(move, seat=seat)
        except IllegalMove as refusal:
            message = f"Expected move {number} to be allowed, but '{refusal.rule}' refused it: {refusal}"
            raise written.fault(message) from None
        except RuleFault as fault:
            raise written.fault(f"The rule '{fault.rule}' failed in move {number}: {fault}") from None

    def _refuse(self, written: Written) -> Iterator[Problem]:
        entries = written.entries(["move", "rule", "about"])
        if "move" not in entries:
            raise written.fault("A refusal is written {move: {action: ...}}, with a 'rule' if you like.")
        move, seat = self.words.move(entries["move"])
        rule = entries["rule"].text() if "rule" in entries else None
        expected = (
            "Expected this move to be refused" if rule is None else f"Expected '{rule}' to refuse this move"
        )
        try:
            self.game.copy().play(move, seat=seat)
        except IllegalMove as refusal:
            if rule is None and refusal.message["id"] in _SLIPS:  # or a misspelt move would pass
                yield (
                    entries["move"]
                    .fault(f"{expected} by a rule, but it is no move at all: {refusal}")
                    .problem
                )
            elif rule not in (None, refusal.rule):
                yield entries["rule"].fault(f"{expected}, but '{refusal.rule}' did: {refusal}").problem
        except RuleFault as fault:
            yield entries["move"].fault(f"The rule '{fault.rule}' failed in this move: {fault}").problem
        else:
            yield entries["move"].fault(f"{expected}, but it was allowed.").problem

    def _sees(self, viewer: str, written: Written) -> Iterator[Problem]:
        seats = {"spectator": None} | {str(seat): seat for seat in range(self.game.players)}
        if viewer not in seats:
            raise written.fault(f"'{viewer}' is not a viewer of this game. There are: {listed(seats)}.")
        seat, words = seats[viewer], self.words
        who, view = "a spectator" if seat is None else f"seat {seat}", self.game.view(seat)
        names = [*words.zones, *words.vars, *_ABOUT_THE_LOG]
        for name, item in written.entries(names, f"a zone or var of {words.id}").items():
            self.keep_going(item)
            if name not in words.zones and name not in words.vars:
                yield from self._reads(who, seat, name == "reads", item)
            elif not words.is_per_seat(name):
                yield from self._seen(who, name, name, item, view)
            else:
                for owner, each in item.by_seat(self.game.players):
                    yield from self._seen(who, name, f"seat {owner}'s {name}", each, view["seats"][owner])

    def _seen(self, who: str, name: str, label: str, written: Written, holder: Any) -> Iterator[Problem]:
        zone = holder["zones"].get(name)
        if zone is None:
            is_hidden, found = name not in holder["vars"], holder["vars"].get(name)
        else:
            found = [piece for piece in zone["pieces"] if "kind" in piece]
            found = found if self.words.zones[name]["grid"] else [piece["kind"] for piece in found]
            is_hidden = zone["count"] > 0 and not found
        if written.value == "hidden":
            if not is_hidden:
                yield written.fault(
                    f"Expected {label} to be hidden from {who}, who sees {spelt(found)}."
                ).problem
        elif is_hidden and (zone is None or written.is_list):
            yield written.fault(f"Expected {who} to see {label}, but it is hidden.").problem
        else:
            yield from self._contents(name, f"what {who} sees of {label}", written, found)

    def _reads(self, who: str, seat: int | None, wanted: bool, written: Written) -> Iterator[Problem]:
        log = [event["text"] for event in self.game.events(seat)]
        for item in written.one_or_more():
            found = next((text for text in log if item.text().casefold() in text.casefold()), None)
            if wanted and found is None:
                yield item.fault(
                    f"Expected {who} to read this, but the log ends: {' '.join(log[-3:])}"
                ).problem
            elif not wanted and found is not None:
                yield item.fault(f"Expected {who} never to read this, but the log says: {found}").problem

    def _hold(self, name: str, written: Written) -> Iterator[Problem]:
        game = self.game
        self.keep_going(written)
        if name in self.words.zones or name in self.words.vars:
            yield from self._table(name, written)
        elif name in self._kept:
            found = game.position()[name]
            for key, item in written.entries([*found], f"part of '{name}'").items():
                yield from _compare(item, f"{name}.{key}", item.numbers(), found[key])
        elif name == "to_move":
            seats = [] if written.is_nothing else sorted(seat.number() for seat in written.one_or_more())
            yield from _compare(written, name, seats, sorted(game.to_move))
        elif name == "phase":
            yield from _compare(written, name, self.words.value(written, "text"), game.phase)
        elif name == "result":
            yield from self._result(written)
        else:
            yield from self._legal(written)

    def _table(self, name: str, written: Written) -> Iterator[Problem]:
        found = self.game.position()[name]
        if not self.words.is_per_seat(name):
            yield from self._contents(name, name, written, found)
            return
        for seat, item in written.by_seat(len(found)):
            yield from self._contents(name, f"seat {seat}'s {name}", item, found[seat])

    def _contents(self, name: str, label: str, written: Written, found: Any) -> Iterator[Problem]:
        if name in self.words.zones and not written.is_list:
            yield from _compare(written, f"the number of pieces in {label}", written.number(), len(found))
            return
        expected = self.words.contents(name, written)
        if name in self.words.zones and self.words.zones[name]["grid"]:
            wanted, there = self._layout(expected), self._layout(found)
            yield from _differ(written, f"on {label}", wanted, there)
        else:
            yield from _compare(written, label, expected, found)

    def _layout(self, pieces: list[dict[str, Any]]) -> list[str]:
        turned = self.words.least_rotation
        return [
            spelt({"kind": p["kind"], "cell": p["cell"], "rotation": turned(p["kind"], p.get("rotation", 0))})
            for p in pieces
        ]

    def _result(self, written: Written) -> Iterator[Problem]:
        result = self.game.result
        if written.is_nothing:
            if result is not None:
                yield written.fault(f"Expected the game to go on, but it ended: {spelt(result)}.").problem
            return
        entries = written.entries(["winners", "scores", "reason"], "part of a result")
        if result is None:
            yield written.fault("Expected the game to have ended, but it goes on.").problem
            return
        for name, item in entries.items():
            expected: Any
            if name == "reason":
                expected = item.text()
            else:
                expected = [] if item.is_nothing else [number.number() for number in item.one_or_more()]
            in_order = sorted(expected) if name == "winners" else expected
            yield from _compare(item, f"the {name}", in_order, result[name])

    def _legal(self, written: Written) -> Iterator[Problem]:
        """Checks the moves of every awaited seat, and of any other seat that a listed move names."""
        game, words = self.game, self.words
        first = game.to_move[0] if game.to_move else 0
        expected = [
            (move, first if seat is None else seat) for move, seat in map(words.move, written.items())
        ]
        seats = {*game.to_move, *(seat for _, seat in expected if 0 <= seat < game.players)}

        def named(move: dict[str, Any], seat: int) -> str:
            return words.outcome_of(move) + ("" if seat == first else f" by seat {seat}")

        try:
            found = [named(move.to_dict(), seat) for seat in sorted(seats) for move in game.legal_moves(seat)]
        except RuleFault as fault:
            raise written.fault(f"The rule '{fault.rule}' failed in listing the moves: {fault}") from None
        yield from _differ(written, "among the legal moves", [named(*pair) for pair in expected], found)


def _compare(written: Written, label: str, expected: Any, found: Any) -> Iterator[Problem]:
    if expected == found:
        return
    message = f"Expected {label} to be {spelt(expected)}, but found {spelt(found)}."
    if isinstance(expected, list) and isinstance(found, list):
        same_items = sorted(map(spelt, expected)) == sorted(map(spelt, found))
        message += " Only the order differs." if same_items else ""
    yield written.fault(message).problem


def _differ(written: Written, where: str, expected: list[str], found: list[str]) -> Iterator[Problem]:
    if missing := sorted(set(expected) - set(found)):
        yield written.fault(f"Expected {where}, but did not find: {listed(missing, 6)}.").problem
    if extra := sorted(set(found) - set(expected)):
        yield written.fault(f"Found {where}, but did not expect: {listed(extra, 6)}.").problem
