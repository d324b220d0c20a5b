"""Has bots play a game many times, and reports what an author would want to know."""

from turnout.core.playtest.report import compare
from turnout.core.playtest.run import default_players, playtest

__all__ = ["compare", "default_players", "playtest"]
