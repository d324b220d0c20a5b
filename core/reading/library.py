"""The rule files that a program can use: those shipped, those in some folders, and those of plugins."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from turnout.core.errors import Problem, RulebookError
from turnout.core.reading.documents import Document, RuleText
from turnout.core.reading.finder import Entry, Finder, Reference
from turnout.core.reading.merging import Merged, Merger, is_for
from turnout.core.reading.report import Report
from turnout.core.reading.trees import copy

__all__ = ["Document", "Entry", "Library", "Merged", "Reference", "RuleText"]


class Library:
    """Files are read when asked for, so edits are picked up. It is safe to share between threads.

    A file in one of `folders` takes the place of a shipped one with the same id. With `paths=False`, as a
    server needs, rules can be named by id only.
    """

    def __init__(self, folders: Iterable[str | os.PathLike[str]] = (), *, paths: bool = True) -> None:
        self._finder = Finder([folders] if isinstance(folders, str | os.PathLike) else folders, paths)

    @property
    def folders(self) -> tuple[Path, ...]:
        return self._finder.folders

    @property
    def paths(self) -> bool:
        return self._finder.paths

    def variants(self) -> list[Entry]:
        return self._finder.entries("rulebook")

    def decks(self) -> list[Entry]:
        return self._finder.entries("deck")

    def parts(self) -> list[Entry]:
        return self._finder.entries("part")

    def house_rules(self, variant_id: Reference | None = None) -> list[Entry]:
        """All house rules, or a game's: those written for it, and those for its parts that fit it."""
        entries = self._finder.entries("house_rule")
        if variant_id is None:
            return entries
        lineage = self._merger(variant_id).lineage
        return [
            entry
            for entry in entries
            if lineage[0] in entry.games or (is_for(entry.games, lineage) and self._fits(variant_id, entry))
        ]

    def problems(self) -> list[Problem]:
        """What is wrong with each file in the folders, taken alone."""
        return self._finder.problems()

    def read(self, reference: Reference) -> Document:
        """One file, typed but not merged. An id is looked for among games, house rules, parts and decks."""
        document = self._finder.find(None, reference, None, Report())
        if document.problems:
            raise RulebookError(document.problems)
        return document._replace(data=copy(document.data))

    def merge(
        self, variant: Reference, house_rules: Iterable[Reference] = (), *, tolerant: bool = False
    ) -> Merged:
        """The checked, canonical rulebook of a game with its house rules.

        Raises RulebookError with every problem found. If `tolerant`, a broken rule, effect, change or ending
        is left out and listed in `problems` instead, so that the compiler can add its own in the same run.
        """
        one = isinstance(house_rules, str | os.PathLike | RuleText)
        references: list[Reference] = [house_rules] if one else list(house_rules)  # type: ignore[list-item]
        return self._merger(variant).merge(references, tolerant)

    def _merger(self, variant: Reference) -> Merger:
        return Merger(self._finder, self._finder.find("rulebook", variant, None, Report()))

    def _fits(self, variant: Reference, entry: Entry) -> bool:
        try:
            if "rules" in self.merge(variant, [entry.id]).rulebook:  # only expanding them shows if they fit
                self._expand(variant, entry.id)
        except RulebookError:
            return False
        return True

    def _expand(self, variant: Reference, house_rule: str) -> None:
        """Raises RulebookError if its table rules do not fit. Only `turnout.Library` can tell."""
