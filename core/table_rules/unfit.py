"""Why a table rule cannot be played in a game."""

from __future__ import annotations


class Unfit(Exception):
    """`word` is what to point at, if it can be found in what the author wrote."""

    def __init__(self, message: str, word: str = "") -> None:
        super().__init__(message)
        self.word = word
