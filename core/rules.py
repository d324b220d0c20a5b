"""Joins the stages: from rule files, through the checker, to a variant from which games are made."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from turnout.core import plugins as plugin_registry
from turnout.core.checker.deck import expand_deck
from turnout.core.checker.rulebook import check_rulebook
from turnout.core.checker.scopes import FORMAT
from turnout.core.compiler.link import Evaluator
from turnout.core.engine import records, snapshots
from turnout.core.engine.game import Game
from turnout.core.engine.variant import Change, Variant
from turnout.core.errors import PluginError, Problem, RecordError, RulebookError, RuleFault, SetupError, shown
from turnout.core.hooks import extensions_of
from turnout.core.language.deck import Deck
from turnout.core.nodes import plain, position_of
from turnout.core.reading import library as reading
from turnout.core.reading.library import RuleText
from turnout.core.runtime.layout import ASIDE

if TYPE_CHECKING:
    from turnout.core.sentences import Reader
    from turnout.core.table_rules.reading import TableRules
    from turnout.core.table_rules.vocabulary import Vocabulary

Reference = str | os.PathLike[str] | RuleText


class Library(reading.Library):
    __doc__ = reading.Library.__doc__

    def _expand(self, variant: Reference, house_rule: str) -> None:
        load(variant, None, [house_rule], library=self)


def load(
    variant: Reference,
    options: Mapping[str, Any] | None = None,
    house_rules: Iterable[Reference] = (),
    *,
    library: Library | None = None,
) -> Rules:
    """Reads, merges and compiles a variant.

    Raises RulebookError with every problem, or SetupError for the options.
    """
    library = library or Library()
    house_rules = (
        [house_rules] if isinstance(house_rules, str | os.PathLike | RuleText) else list(house_rules or ())
    )
    merged = library.merge(variant, house_rules, tolerant=True)
    table_rules = None
    if merged.rulebook.get("rules") and isinstance(options or {}, Mapping):
        from turnout.core.table_rules.reading import read_table_rules  # other games pay nothing for it

        table_rules = read_table_rules(merged, options or {})
        merged = table_rules.expanded()
    rules = Rules(merged.rulebook, options or {}, merged.house_rules, merged.changes, merged.problems)
    rules._library, rules._variant, rules.table_rules = library, variant, table_rules
    rules.loaded_from = (library, variant, house_rules)
    rules.cites_files = library.paths
    return rules


class Rules(Variant):
    """Get one from `turnout.load`. It never changes, and any number of games and threads may share it."""

    def __init__(
        self,
        rulebook: dict[str, Any],
        options: Mapping[str, Any],
        house_rules: Sequence[Mapping[str, Any]] = (),
        changes: Sequence[Change] = (),
        problems: Sequence[Problem] = (),
        format: int = FORMAT,
    ) -> None:
        plugins = {str(name): _plugin(name) for name in rulebook.get("plugins", ())}
        extensions = extensions_of(plugins)
        if not isinstance(options, Mapping):
            raise SetupError(f"Options are a mapping from names to values, not {shown(options)}.")
        checked = check_rulebook(rulebook, options, extensions, Evaluator(), problems, format)
        super().__init__(checked, plain(house_rules), plain(changes), plugins, extensions)
        self._library: Library | None = None
        self._variant: Reference = self.id
        self.loaded_from: tuple[Library, Reference, Sequence[Reference]] | None = None
        self.table_rules: TableRules | None = None  # as they were before their expansion

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """What table rules and sentences can say of this game, with these house rules in force."""
        from turnout.core.table_rules.reading import vocabulary_of

        return self.table_rules.vocabulary if self.table_rules else vocabulary_of(self.rulebook, self.options)

    @cached_property
    def reader(self) -> Reader:
        """Reads, completes and suggests sentences for this game, with these house rules in force."""
        from turnout.core.sentences import Reader

        return Reader(self.vocabulary)

    def describe(self, paths: bool = False) -> dict[str, Any]:
        """The variant: its options, its rules in words, its zones, actions and deck, and how to draw it.

        With `paths` every rule has words, even one that other words cover.
        """
        from turnout.core.explain.description import describe

        on_offer = (self._library or Library()).house_rules(self._variant) if self._is_in_library() else []
        offered = [entry.id for entry in on_offer]
        return describe(
            self.checked, self.house_rules_in_force, self.changes, self._left_out(), offered, paths
        )

    def audit(self) -> dict[str, Any]:
        """What each house rule does, in words that its author did not choose, and what to beware of."""
        from turnout.core.explain.audit import audit

        return audit(self.checked, self.house_rules, self.changes)

    @cached_property
    def amendments(self) -> dict[str, str]:
        """By a rule's path, what house rules add to the words of its refusal."""
        if not self.changes:
            return {}
        from turnout.core.explain.refusals import amendments

        return amendments(self.checked, self.changes)

    def _left_out(self) -> list[int]:
        """The pieces that no zone starts with."""
        if any(zone.get("starts_with") == "deck" for zone in self.rulebook.get("zones", {}).values()):
            return []
        try:
            return list(self.machine(None).initial[ASIDE])
        except RuleFault:
            return []  # a game that cannot be set up can still be read

    def _is_in_library(self) -> bool:
        return self._library is not None or any(entry.id == self.id for entry in Library().variants())

    @classmethod
    def from_resolved(cls, data: dict[str, Any]) -> Rules:
        """Raises RecordError, or RulebookError if the rules need a plugin that is not installed."""
        snapshots.check_format(data, "a set of rules", FORMAT)
        try:
            return cls(
                plain(data["rulebook"]),
                data["options"],
                data["house_rules"],
                data["changes"],
                (),
                data["format"],
            )
        except (LookupError, TypeError, AttributeError, ValueError, RecursionError) as error:
            raise RecordError(f"These stored rules are damaged: {type(error).__name__}: {error}") from None


def _plugin(name: str) -> object:
    try:
        return plugin_registry.plugin_named(name)
    except PluginError as error:
        raise RulebookError([Problem.at(position_of(name), str(error), len(name))]) from error


def check_deck(data: Mapping[str, Any]) -> Deck:
    """Expands a deck on its own. Raises RulebookError."""
    return expand_deck(data, {}, Evaluator())


def replay(record: dict[str, Any]) -> Game:
    """Plays a record again.

    Raises RecordError unless every move is legal, and chance and the result are as it says.
    """
    return records.replayed(record, Rules.from_resolved)
