"""Players' names, as others read them."""

from __future__ import annotations

import itertools
import unicodedata
from collections.abc import Iterable

from turnout.api.wire.requests import NAME_CHARACTERS


def told_apart(name: str, others: Iterable[str | None]) -> str:
    """A second Ann is "Ann (2)"."""
    used = {_as_it_looks(other) for other in others if other}
    marks = (f" ({number})" for number in itertools.count(2))
    numbered = (name.rstrip()[: NAME_CHARACTERS - len(mark)] + mark for mark in marks)
    return next(each for each in itertools.chain([name], numbered) if _as_it_looks(each) not in used)


def _as_it_looks(name: str) -> str:
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in letters if unicodedata.category(each)[0] not in "CZ")
