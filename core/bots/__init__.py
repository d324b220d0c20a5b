"""Players for any rulebook. A bot uses only what its seat may know."""

from __future__ import annotations

from turnout.core.bots.base import Bot, RandomBot
from turnout.core.bots.casual import CasualBot
from turnout.core.bots.search import SearchBot
from turnout.core.errors import SetupError, did_you_mean

__all__ = ["BOT_NAMES", "Bot", "CasualBot", "RandomBot", "SearchBot", "make_bot", "remembers"]

_BOTS: dict[str, type[Bot]] = {"random": RandomBot, "casual": CasualBot, "search": SearchBot}
BOT_NAMES = tuple(_BOTS)  # weakest first


def remembers(name: str) -> bool:
    """Whether the bot would play worse in a game that was copied without its memory."""
    return _BOTS.get(name) is SearchBot


def make_bot(name: str, seed: int | str = 0) -> Bot:
    """A new bot. Two with the same seed, asked the same questions in turn, give the same answers."""
    if name not in _BOTS:
        raise SetupError(f"There is no bot called '{name}'.{did_you_mean(name, BOT_NAMES)}")
    return _BOTS[name](seed)
