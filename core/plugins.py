"""Plugins: the hooks through which the engine reaches every variant, and the packages that implement them."""

from __future__ import annotations

import threading
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pluggy

from turnout.core.errors import PluginError, did_you_mean
from turnout.core.language.types import parse_type
from turnout.core.runtime.moves import Move

if TYPE_CHECKING:
    from turnout.core.engine.table import Table

GROUP = "turnout"
hookspec = pluggy.HookspecMarker(GROUP)
hookimpl = pluggy.HookimplMarker(GROUP)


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


_registered: dict[str, object] = {}
_lock = threading.RLock()
# A plugin's function of one of these names is used in place of the language's.
_YIELDING_FUNCTIONS = {
    *("route", "routes", "route_ends", "open_ends", "is_closed", "is_loop", "region", "regions"),
    *("turns_to_miss", "extra_turns", "score", "match_total", "played_by"),
}


def register(plugin: object, name: str) -> None:
    """Makes a plugin known without an entry point. It still acts only on games that name it."""
    from turnout.core.language.functions import FUNCTIONS

    with _lock:
        if _registered.get(name, plugin) is not plugin:
            raise PluginError(f"There is already a plugin called '{name}'.")
        try:
            manager = manager_of({name: plugin})
            manager.check_pending()
            if not manager.get_hookcallers(plugin):
                raise ValueError("it implements no hook. Mark each with @turnout.hookimpl")
            if taken := extensions_of({name: plugin}).keys() & (FUNCTIONS.keys() - _YIELDING_FUNCTIONS):
                raise ValueError(f"the language already has a function called '{min(taken)}'")
        except Exception as error:
            raise PluginError(f"The plugin '{name}' is refused: {error}") from error
        _registered[name] = plugin


def unregister(name: str) -> None:
    _registered.pop(name, None)


def _entry_points() -> dict[str, Any]:
    from importlib.metadata import entry_points  # slow, and most games name no plugin

    return {point.name: point for point in entry_points(group=GROUP)}


def plugin_named(name: str) -> object:
    with _lock:
        if name not in _registered:
            points = _entry_points()
            if name not in points:
                raise PluginError(
                    f"No plugin called '{name}' is installed.{did_you_mean(name, [*points, *_registered])}"
                )
            try:
                plugin = points[name].load()
            except Exception as error:
                raise PluginError(f"The plugin '{name}' cannot be imported: {error}") from error
            register(plugin, name)
        return _registered[name]


def rule_folders() -> list[Path]:
    """One broken plugin must not hide every game, so here it is only a warning."""
    folders: list[Path] = []
    for name in dict.fromkeys([*_entry_points(), *_registered]):
        try:
            for found in manager_of({name: plugin_named(name)}).hook.turnout_rule_folders():
                folders += map(Path, found)
        except Exception as error:
            warnings.warn(f"Leaving out the rules of the plugin '{name}'. {error}", stacklevel=2)
    return folders
