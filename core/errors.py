"""Everything that Turnout raises on purpose."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from turnout.core.messages import Message, from_words, text_of
from turnout.core.nodes import Position

_EXCERPT_WIDTH = 160
_COMPARED_NAMES = 40


class TurnoutError(Exception):
    """The base of Turnout's errors. The message is written for a person."""


@dataclass(frozen=True)
class Problem:
    """One thing wrong with a rule file, and where."""

    source: str
    line: int
    column: int
    message: str
    excerpt: str = ""
    width: int = 1

    @classmethod
    def at(cls, position: Position, message: str, width: int = 1) -> Problem:
        lines = position.source.text.split("\n", position.line)
        excerpt = lines[position.line - 1].rstrip() if 0 < position.line <= len(lines) else ""
        return cls(position.source.name, position.line, position.column, message, excerpt, width)

    def to_dict(self) -> dict[str, Any]:
        return {"source": self.source, "line": self.line, "column": self.column, "message": self.message}

    def __str__(self) -> str:
        head = f"{self.source}:{self.line}:{self.column}: {self.message}"
        if not self.excerpt:
            return head
        start = max(0, self.column - _EXCERPT_WIDTH // 2) if len(self.excerpt) > _EXCERPT_WIDTH else 0
        shown = self.excerpt[start : start + _EXCERPT_WIDTH]
        indent = self.column - 1 - start
        return f"{head}\n{shown}\n{' ' * indent}{'^' * max(1, min(self.width, len(shown) - indent))}"


class RulebookError(TurnoutError):
    """Rule files that cannot be used.

    `problems` has them all; `file`, `line` and `column` are the first's.
    """

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        super().__init__(self.problems)
        first = self.problems[0]
        self.file, self.line, self.column = first.source, first.line, first.column

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class UnknownVariant(RulebookError):
    """No game has this id."""


class SetupError(TurnoutError, ValueError):
    """Players, options or forced chance that these rules cannot take."""


class RecordError(TurnoutError, ValueError):
    """A record or snapshot that is damaged, too new, or does not replay as it claims."""


class PluginError(TurnoutError):
    """A plugin that cannot be registered."""


class RuleError(TurnoutError):
    """Something that one rule is behind: `rule` is its id, `house_rule` the house rule that wrote it.

    `message` is its words as data.
    """

    def __init__(self, message: str | Message, rule: str = "", house_rule: str | None = None) -> None:
        self.message = from_words(message) if isinstance(message, str) else message
        super().__init__(text_of(self.message))
        self.rule = rule
        self.house_rule = house_rule


class IllegalMove(RuleError):
    """A refused move, with the rulebook's words as its message. The game is unchanged."""


class NotYourTurn(IllegalMove):
    """The seat may do nothing of the kind until its turn."""


class GameOver(IllegalMove):
    """The game has ended."""


class RuleFault(RuleError):
    """A rule failed or ran out of fuel. The game is unchanged."""


def nearest(name: str, known: Iterable[str], most: int = 1) -> list[str]:
    """The known names that look most like `name`, best first."""
    import difflib  # only mistakes pay for it

    by_folded = {candidate.casefold(): candidate for candidate in known}
    if (
        len(by_folded) > _COMPARED_NAMES
    ):  # difflib is slow, so it gets only those that share most pairs of letters
        pairs = set(itertools.pairwise(name[:80].casefold()))
        ranked = sorted(
            itertools.islice(by_folded, 2000),
            key=lambda c: -len(pairs.intersection(itertools.pairwise(c[:80]))),
        )
        by_folded = {candidate: by_folded[candidate] for candidate in ranked[:_COMPARED_NAMES]}
    return [by_folded[match] for match in difflib.get_close_matches(name[:80].casefold(), by_folded, most)]


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to append to a message: the nearest name or, failing that, some that exist."""
    names = list(known)
    if close := nearest(name, names):
        return f" Did you mean '{close[0]}'?"
    return f" There are: {listed(names)}." if names else ""


def listed(names: Iterable[object], most: int = 12) -> str:
    items = [str(name) for name in names]
    most += len(items) == most + 1
    return ", ".join(items[:most]) + (f" and {len(items) - most} more" if len(items) > most else "")


def shown(value: object) -> str:
    """A client's value, short enough to quote back."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):
        return "that"
    return text if len(text) <= 60 else f"{text[:57]}..."
