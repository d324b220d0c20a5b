"""The values in a scenario, read by the types that the game declares.

YAML cannot tell whether `7` is a number, a rank or the name of a kind, but the rulebook can.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from turnout.core.errors import Problem, did_you_mean
from turnout.core.nodes import NOWHERE, Position, position_of

_WHOLE = re.compile(r"[+-]?[0-9]{1,15}")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NOTHING = ("none", "null", "~", "")
_QUOTED_CHARACTERS = 400


class ScenarioFault(Exception):
    """A scenario that cannot go on, and the place in its file to look at."""

    def __init__(self, position: Position, message: str) -> None:
        super().__init__(message)
        self.problem = Problem.at(position, message)


def spelt(value: Any) -> str:
    """A value as a scenario would write it."""
    if isinstance(value, dict):
        text = "{" + ", ".join(f"{key}: {spelt(item)}" for key, item in value.items()) + "}"
    elif isinstance(value, list | tuple):
        text = "[" + ", ".join(map(spelt, value)) + "]"
    else:
        text = str(value).lower() if value is None or isinstance(value, bool) else str(value)
    return text if len(text) <= _QUOTED_CHARACTERS else text[:_QUOTED_CHARACTERS] + "..."


class Written:
    """A value in a scenario with its place. Each reader raises ScenarioFault if it is something else."""

    def __init__(self, value: Any, near: Position = NOWHERE) -> None:
        self.value = value
        own = position_of(value)
        self.position = near if own is NOWHERE else own

    def fault(self, message: str) -> ScenarioFault:
        return ScenarioFault(self.position, message)

    def _not(self, wanted: str) -> ScenarioFault:
        return self.fault(f"Expected {wanted} here, not {spelt(self.value) or 'nothing'}.")

    @property
    def is_none(self) -> bool:
        if isinstance(self.value, str):
            return not getattr(self.value, "quoted", False) and self.value.lower() in _NOTHING
        return self.value is None

    @property
    def is_nothing(self) -> bool:
        """Where no word could be meant, quotes round `none` make no difference."""
        return self.is_none or (isinstance(self.value, str) and self.value.lower() in _NOTHING)

    @property
    def is_list(self) -> bool:
        return isinstance(self.value, list)

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.value, dict)

    def items(self) -> list[Written]:
        if not self.is_list:
            raise self._not("a list in square brackets")
        return [Written(item, self.position) for item in self.value]

    def one_or_more(self) -> list[Written]:
        return self.items() if self.is_list else [self]

    def entries(self, known: list[str] | None = None, noun: str = "a keyword here") -> dict[str, Written]:
        if not self.is_mapping:
            raise self._not("names and values, like {name: value},")
        entries = {}
        for key, value in self.value.items():
            name = Written(key, self.position)
            if known is not None and key not in known:
                raise name.fault(f"'{key}' is not {noun}.{did_you_mean(str(key), known)}")
            entries[str(key)] = Written(value, name.position)
        return entries

    def text(self) -> str:
        if self.value is None or self.is_list or self.is_mapping:
            raise self._not("a name")
        return str(self.value) if isinstance(self.value, str) else spelt(self.value)

    def number(self) -> int:
        if not _WHOLE.fullmatch(spelt(self.value)):
            raise self._not("a whole number")
        return int(self.value)

    def numbers(self) -> Any:
        """A number or none, or lists of those."""
        if self.is_list:
            return [item.numbers() for item in self.items()]
        return None if self.is_nothing else self.number()

    def flag(self) -> bool:
        if (word := spelt(self.value).lower()) not in _FLAGS:
            raise self._not("true or false")
        return _FLAGS[word]

    def cell(self) -> list[int]:
        if not self.is_list or len(self.value) != 2:
            raise self._not("a cell, like [0, 1],")
        return [item.number() for item in self.items()]

    def by_seat(self, players: int) -> Iterator[tuple[int, Written]]:
        """The seats that a list or a mapping speaks of. A `null` in a list leaves its seat out."""
        if self.is_mapping:
            pairs = [(Written(key, item.position).number(), item) for key, item in self.entries().items()]
        elif self.is_list:
            pairs = [(seat, item) for seat, item in enumerate(self.items()) if not item.is_none]
        else:
            raise self._not("a list with an item for each seat, or {seat: value},")
        for seat, item in pairs:
            if not 0 <= seat < players:
                raise item.fault(f"There is no seat {seat} in a game for {players}. Seats count from 0.")
            yield seat, item


class Vocabulary:
    """The names and types of one game, from `Rules.describe()`."""

    def __init__(self, variant: dict[str, Any]) -> None:
        self.id: str = variant["id"]
        self.zones: dict[str, Any] = variant["zones"]
        self.vars: dict[str, Any] = variant["vars"]
        self.actions: dict[str, Any] = variant["actions"]
        self.edges = {kind["kind"]: kind["attributes"].get("edges") for kind in variant["deck"]}

    def is_per_seat(self, name: str) -> bool:
        return bool((self.zones.get(name) or self.vars.get(name) or {}).get("per"))

    def kind(self, written: Written) -> str:
        kind = written.text()
        if kind not in self.edges:
            raise written.fault(f"'{kind}' is not a kind in this deck.{did_you_mean(kind, self.edges)}")
        return kind

    def kinds(self, written: Written) -> list[str]:
        return [self.kind(item) for item in written.items()]

    def value(self, written: Written, type: str) -> Any:
        could_be_a_word = type == "text" or (type == "piece" and str(written.value) in self.edges)
        if written.is_none if could_be_a_word else written.is_nothing:
            return None
        if type.startswith("list"):
            return [
                self.value(item, type.removeprefix("list").removeprefix(" of ")) for item in written.items()
            ]
        if type in ("int", "seat", "rotation"):
            return written.number()
        if type == "piece":
            return self.kind(written)
        if type == "cell":
            return written.cell()
        return written.flag() if type == "bool" else written.text()

    def contents(self, name: str, written: Written) -> Any:
        """What one zone or var holds, for one seat if it has one each."""
        if name in self.vars:
            return self.value(written, self.vars[name]["type"])
        if not self.zones[name]["grid"]:
            return self.kinds(written)
        return [self._placed(item) for item in written.items()]

    def _placed(self, written: Written) -> dict[str, Any]:
        entries = written.entries(["kind", "cell", "rotation"]) if written.is_mapping else {}
        if "kind" not in entries or "cell" not in entries:
            raise written.fault("A piece on a grid is written {kind: ..., cell: [x, y], rotation: 0}.")
        rotation = entries["rotation"].number() if "rotation" in entries else 0
        return {"kind": self.kind(entries["kind"]), "cell": entries["cell"].cell(), "rotation": rotation}

    def move(self, written: Written) -> tuple[dict[str, Any], int | None]:
        """A move and its seat. A value that the game does not know stays in, for the game to refuse."""
        entries = written.entries()
        if "action" not in entries:
            raise written.fault("A move needs an action, like {action: pass}.")
        action = entries.pop("action").text()
        choices = {choice["id"]: choice for choice in self.actions.get(action, {}).get("choices", ())}
        seat = entries.pop("seat").number() if "seat" in entries and "seat" not in choices else None
        move: dict[str, Any] = {"action": action}
        for name, item in entries.items():
            choice = choices.get(name, {"type": "text", "set": False})
            type = "text" if choice["type"] == "piece" else choice["type"]
            if name not in choices:
                move[name] = spelt(item.value)
            elif (value := self.value(item, f"list of {type}" if choice["set"] else type)) is not None:
                move[name] = value
        return move, seat

    def least_rotation(self, kind: Any, rotation: int) -> int:
        """The smallest turn that leaves a tile looking the same."""
        edges = self.edges.get(kind) if isinstance(kind, str) else None
        if not edges or not 0 <= rotation < 4:
            return rotation
        return rotation % next(turn for turn in (1, 2, 4) if edges[turn:] + edges[:turn] == edges)

    def outcome_of(self, move: dict[str, Any]) -> str:
        """One spelling for all the ways to write a move."""
        same = {"action": move["action"]}
        choices = self.actions.get(move["action"], {}).get("choices", ())
        piece = next((move.get(choice["id"]) for choice in choices if choice["type"] == "piece"), None)
        for choice in choices:
            value = move.get(choice["id"])
            if value is None or value == []:
                continue
            if choice["set"]:
                value = sorted(value)
            elif choice["type"] == "rotation":
                value = self.least_rotation(piece, value)
            same[choice["id"]] = value
        declared = {choice["id"] for choice in choices}
        return spelt(same | {name: value for name, value in move.items() if name not in declared})
