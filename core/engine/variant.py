"""A checked rulebook with its house rules and plugins, from which games are made."""

from __future__ import annotations

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from turnout.core.compiler.module import Mode
from turnout.core.compiler.program import Program
from turnout.core.compiler.switches import ALL
from turnout.core.engine import snapshots
from turnout.core.engine.circumstances import names_in_use
from turnout.core.engine.game import Game, class_for, opened
from turnout.core.engine.machine import Machine
from turnout.core.engine.setting_up import SEEDS, Setup, read_seed, set_up
from turnout.core.errors import SetupError, shown
from turnout.core.hooks import Extension
from turnout.core.language.rulebook import Rulebook
from turnout.core.nodes import plain

Change = dict[str, Any]
_WORDS = ("about", "ruling", "assumed", "say")


class Variant(ABC):
    """The part of `Rules` that games need. What takes the other stages is left to that."""

    def __init__(
        self,
        checked: Rulebook,
        house_rules: list[dict[str, Any]],
        changes: list[Change],
        plugins: dict[str, object],
        extensions: Mapping[str, Extension],
    ) -> None:
        self.checked, self.plugins = checked, plugins
        self.rulebook: dict[str, Any] = checked.source  # type: ignore[assignment]
        self.id, self.title = checked.id, str(checked.source.get("title") or checked.id)
        self.min_players, self.max_players = checked.min_players, checked.max_players
        self.house_rules = [str(house_rule["id"]) for house_rule in house_rules]
        self.house_rules_in_force, self.changes = house_rules, changes
        self.deck, self.kinds = checked.deck, list(checked.deck.kinds[1:])
        self.cites_files = True  # a server does not tell strangers where its files are
        calls = {name: extension.invoke for name, extension in extensions.items()}
        self.program, self.optimisations = Program(checked, calls, self._author_of), ALL
        self._plain: dict[int, Machine] = {}
        self._machines: dict[Mode, dict[int, Machine]] = {
            "plain": self._plain,
            "narrating": {},
            "tracing": {},
        }

    @classmethod
    @abstractmethod
    def from_resolved(cls, data: dict[str, Any]) -> Variant: ...

    @abstractmethod
    def describe(self, paths: bool = False) -> dict[str, Any]: ...

    @property
    @abstractmethod
    def amendments(self) -> dict[str, str]: ...

    @property
    def options(self) -> dict[str, Any]:
        return {name: value.constant for name, value in self.checked.options.items()}

    @property
    def circumstances(self) -> Sequence[str]:
        """What a position of this game has besides zones and vars, such as `order` and `match`."""
        return list(names_in_use(self.program.layout))

    def machine(self, players: int | None, mode: Mode = "plain") -> Machine:
        machines = self._machines[mode]
        if type(players) is int and players in machines:
            return machines[players]
        low, high = self.min_players, self.max_players
        players = min(max(2, low), high) if players is None else players
        if isinstance(players, bool) or not hasattr(players, "__index__") or not low <= players <= high:
            counts = f"{low} to {high} players" if low < high else f"{low} player{'s' * (low > 1)}"
            raise SetupError(f"{self.title} is for {counts}, not {shown(players)}.")
        if players not in machines:
            machines[int(players)] = Machine(self, int(players), mode)
        return machines[players]

    def new_game(
        self,
        players: int | None = None,
        seed: int | str | None = None,
        stacked: Mapping[str, Sequence[str]] | None = None,
        rolls: Sequence[int] | None = None,
        given: Mapping[str, Any] | None = None,
        shuffles: Mapping[str, Sequence[Sequence[str]]] | None = None,
        narrate: bool = False,
        opener: int = 0,
    ) -> Game:
        """Sets a game up. The `opener` begins, unless the rules name somebody else.

        With `narrate` its events are built as it goes, which is slower unless they are all wanted.
        """
        if stacked or rolls or given or shuffles:
            asked = {"stacked": stacked, "shuffles": shuffles, "rolls": rolls, "given": given}
            try:
                forcing = plain({key: value for key, value in asked.items() if value})
            except RecursionError:
                raise SetupError("The forced chance or position is nested too deeply.") from None
            return self.begin(players, Setup(read_seed(seed), True, forcing, opener), narrate)
        if opener != 0:
            return self.begin(players, Setup(read_seed(seed), seed is not None, None, opener), narrate)
        number = seed if type(seed) is int and 0 <= seed < SEEDS else read_seed(seed)
        machine = self._plain.get(players) if type(players) is int and not narrate else None
        if machine is None:
            machine = self.machine(players, "narrating" if narrate else "plain")
        return opened(machine, Setup(number, seed is not None))

    def begin(self, players: int | None, setup: Setup, narrate: bool = False) -> Game:
        machine = self.machine(players, "narrating" if narrate else "plain")
        return class_for(machine)(machine, setup, *set_up(machine, setup))

    def restore(self, snapshot: dict[str, Any], narrate: bool = False) -> Game:
        """The game that `Game.snapshot` saved, without its past. Raises RecordError."""
        return snapshots.restore(self, snapshot, narrate)

    def house_rule_of(self, path: str) -> str | None:
        """The last house rule that wrote the thing at this path, or a part of it."""
        for change in reversed(self.changes):
            changed = change["path"]
            within = f"{path}.".startswith(f"{changed}.") and change["op"] != "remove"
            if change.get("house_rule") in self.house_rules and (within or changed.startswith(f"{path}.")):
                return str(change["house_rule"])
        return None

    def _author_of(self, path: str) -> str | None:
        """The last house rule that wrote the effect at this path, or changed what it does."""
        for change in reversed(self.changes):
            if change.get("house_rule") in self.house_rules and change["op"] != "remove":
                holder, _, key = change["path"].rpartition(".")
                if f"{path}.".startswith(f"{change['path']}.") or (holder == path and key not in _WORDS):
                    return str(change["house_rule"])
        return None

    def resolved(self) -> dict[str, Any]:
        """These rules as JSON that needs no file, so that editing or upgrading a rulebook never changes a
        stored game.
        """
        return {
            "format": self.checked.format,
            "rulebook": plain(self.rulebook),
            "options": self.options,
            "house_rules": plain(self.house_rules_in_force),
            "changes": plain(self.changes),
        }

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self.resolved()).encode()).hexdigest()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (type(self), json.dumps(self.resolved()))

    def __repr__(self) -> str:
        return f"<Rules of {' + '.join([self.id, *self.house_rules])}>"


@lru_cache(maxsize=8)
def _unpickled(kind: type[Variant], resolved: str) -> Variant:
    """A worker that is sent many games of the same rules compiles them once, and its bots practise once."""
    return kind.from_resolved(json.loads(resolved))
