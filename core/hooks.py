"""The hooks through which the engine reaches every variant."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pluggy

from turnout.core.errors import PluginError
from turnout.core.language.types import parse_type

GROUP = "turnout"
hookspec = pluggy.HookspecMarker(GROUP)
hookimpl = pluggy.HookimplMarker(GROUP)

Table = Any  # the engine's `Table`
Move = Any


class Extension:
    """A function that a plugin adds to the language or, without `gives`, an effect for `run`.

    `call` gets the table and then one argument for each type in `takes`, spelt as a client would see it.
    """

    def __init__(
        self, name: str, call: Callable[..., Any], takes: Sequence[str] = (), gives: str | None = None
    ) -> None:
        self.name, self.call = name, call
        self.takes = tuple(map(parse_type, takes))
        self.gives = parse_type(gives).maybe(gives not in ("int", "bool")) if gives else None

    def invoke(self, table: Table, *arguments: Any) -> Any:
        table = table.writable() if self.gives is None else table
        result = self.call(table, *map(table.to_public, self.takes, arguments))
        return table.from_public(self.gives, result) if self.gives else None


class Hooks:
    """A hook with one answer goes to the last-named plugin first, and to the rulebook last."""

    @hookspec(firstresult=True)
    def turnout_setup(self, table: Table) -> bool | None:
        """Lay the pieces out. Return True if that is all done."""

    @hookspec(firstresult=True)
    def turnout_legal_moves(self, table: Table, seat: int) -> Sequence[Move | Mapping[str, Any]] | None:
        """All the moves that the seat has now."""

    @hookspec(firstresult=True)
    def turnout_score(self, table: Table, ending: str) -> Mapping[str, Sequence[int]] | None:
        """The `scores` and `winners` of a game that has ended."""

    @hookspec(firstresult=True)
    def turnout_refusal(self, table: Table, seat: int, move: Move) -> tuple[str, str] | None:
        """A rule id and words for a move that the rulebook allows and this plugin took away."""

    @hookspec
    def turnout_extensions(self) -> Iterable[Extension] | None:
        """Functions and effects to add to the language."""

    @hookspec
    def turnout_rule_folders(self) -> Iterable[Path] | None:
        """Folders of rulebooks, decks and house rules that come with the plugin."""


def manager_of(plugins: Mapping[str, object]) -> pluggy.PluginManager:
    manager = pluggy.PluginManager(GROUP)
    manager.add_hookspecs(Hooks)
    for name, plugin in plugins.items():
        manager.register(plugin, name)
    return manager


def extensions_of(plugins: Mapping[str, object]) -> dict[str, Extension]:
    found: dict[str, Extension] = {}
    for extensions in manager_of(plugins).hook.turnout_extensions() if plugins else ():
        for extension in extensions:
            if found.setdefault(extension.name, extension) is not extension:
                raise PluginError(f"'{extension.name}' is added twice, by {' and '.join(plugins)}.")
    return found
