"""Finding and registering the packages that implement the hooks."""

from __future__ import annotations

import threading
import warnings
from pathlib import Path
from typing import Any

from turnout.core.errors import PluginError, did_you_mean
from turnout.core.hooks import GROUP, extensions_of, manager_of
from turnout.core.language.functions import FUNCTIONS

_registered: dict[str, object] = {}
_lock = threading.RLock()
# A plugin's function of one of these names is used in place of the language's.
_YIELDING_FUNCTIONS = {
    *("route", "routes", "route_ends", "open_ends", "is_closed", "is_loop", "region", "regions"),
    *("turns_to_miss", "extra_turns", "score", "match_total", "played_by"),
}


def register(plugin: object, name: str) -> None:
    """Makes a plugin known without an entry point. It still acts only on games that name it."""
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
