"""Turnout: a rules-as-data engine for card and tile games."""

from turnout.core.engine.game import Game
from turnout.core.rules import Library, Rules, load, replay
from turnout.core.engine.table import Table
from turnout.core.errors import (
    GameOver,
    IllegalMove,
    NotYourTurn,
    PluginError,
    Problem,
    RecordError,
    RulebookError,
    RuleError,
    RuleFault,
    SetupError,
    TurnoutError,
    UnknownVariant,
)
from turnout.core.hooks import Extension, hookimpl
from turnout.core.plugins import register as register_plugin
from turnout.core.plugins import unregister as unregister_plugin
from turnout.core.reading.library import RuleText
from turnout.core.reading.sentence_list import Sentences
from turnout.core.runtime.moves import Move

__version__ = "0.1.0"

__all__ = [
    "Extension",
    "Game",
    "GameOver",
    "IllegalMove",
    "Library",
    "Move",
    "NotYourTurn",
    "PluginError",
    "Problem",
    "RecordError",
    "RuleError",
    "RuleFault",
    "RuleText",
    "RulebookError",
    "Rules",
    "Sentences",
    "SetupError",
    "Table",
    "TurnoutError",
    "UnknownVariant",
    "hookimpl",
    "load",
    "register_plugin",
    "replay",
    "unregister_plugin",
]
