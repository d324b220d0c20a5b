"""Players for any rulebook. A bot uses only what its seat may know."""

from __future__ import annotations

from turnout.core.bots.base import Bot, RandomBot
from turnout.core.bots.search import SearchBot
from turnout.core.errors import SetupError, did_you_mean

__all__ = ["BOT_NAMES", "Bot", "RandomBot", "SearchBot", "make_bot"]

_BOTS: dict[str, type[Bot]] = {"random": RandomBot, "search": SearchBot}
BOT_NAMES = tuple(_BOTS)


def make_bot(name: str, seed: int | str = 0) -> Bot:
    """A new bot. Two with the same seed, asked the same questions in turn, give the same answers."""
    if name not in _BOTS:
        raise SetupError(f"There is no bot called '{name}'.{did_you_mean(name, BOT_NAMES)}")
    return _BOTS[name](seed)
