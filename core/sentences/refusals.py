"""Why a sentence is not taken as a rule."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from turnout.core.sentences.meaning import Meaning


WORD = "<word>"  # in a reason, the text at fault


class Unreadable(Exception):
    """`span` is the characters at fault. `readings` are what may have been meant, to pick from."""

    def __init__(
        self,
        reason: str,
        readings: Sequence[Sequence[Meaning]] = (),
        span: tuple[int, int] | None = None,
        instead: Sequence[str] = (),
        unfinished: bool = False,
    ) -> None:
        super().__init__(reason)
        self.reason, self.readings, self.span = reason, readings, span
        self.instead = instead  # sentences to offer, if they work in the game
        self.unfinished = unfinished

    def at(self, start: int, end: int) -> Unreadable:
        """The same refusal, placed unless it has a place already."""
        return self if self.span else type(self)(self.reason, self.readings, (start, end), self.instead)


class Misparsed(Unreadable):
    """The clauses do not hang together, which may only mean that the words were grouped wrongly."""


class Dangling(Unreadable):
    """It is a rule only if the next sentence goes on from it."""
