"""A variant with its house rules and options settled, from which games are made."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from turnout.core import plugins as plugin_registry
from turnout.core.checker.deck import expand_deck
from turnout.core.checker.rulebook import check_rulebook
from turnout.core.checker.scopes import FORMAT
from turnout.core.compiler.link import Evaluator
from turnout.core.compiler.module import Mode
from turnout.core.compiler.program import Program
from turnout.core.compiler.switches import ALL
from turnout.core.engine import snapshots
from turnout.core.engine.game import Game, opened
from turnout.core.engine.machine import Machine
from turnout.core.engine.setting_up import SEEDS, Setup, read_seed, set_up
from turnout.core.errors import PluginError, Problem, RecordError, RulebookError, RuleFault, SetupError, shown
from turnout.core.language.deck import Deck
from turnout.core.nodes import plain, position_of
from turnout.core.reading.library import Library, RuleText
from turnout.core.runtime.layout import ASIDE

if TYPE_CHECKING:
    from turnout.core.sentences import Reader
    from turnout.core.table_rules.reading import TableRules
    from turnout.core.table_rules.vocabulary import Vocabulary

Change = dict[str, Any]
Reference = str | os.PathLike[str] | RuleText
_WORDS = ("about", "ruling", "assumed", "say")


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


class Rules:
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
        self.rulebook = rulebook
        self.id, self.title = str(rulebook["id"]), str(rulebook.get("title") or rulebook["id"])
        self.min_players, self.max_players = int(rulebook["players"]["min"]), int(rulebook["players"]["max"])
        self.house_rules = [str(house_rule["id"]) for house_rule in house_rules]
        self.house_rules_in_force: list[dict[str, Any]] = plain(house_rules)
        self.changes: list[Change] = plain(changes)
        self.plugins = {str(name): _plugin(name) for name in rulebook.get("plugins", ())}
        self.cites_files = True  # a server does not tell strangers where its files are
        self._extensions = plugin_registry.extensions_of(self.plugins)
        self._library: Library | None = None
        self._variant: Reference = self.id
        self.loaded_from: tuple[Library, Reference, Sequence[Reference]] | None = None
        self.table_rules: TableRules | None = None  # as they were before their expansion
        if not isinstance(options, Mapping):
            raise SetupError(f"Options are a mapping from names to values, not {shown(options)}.")
        self.checked = check_rulebook(rulebook, options, self._extensions, Evaluator(), problems, format)
        self.deck, self.kinds = self.checked.deck, list(self.checked.deck.kinds[1:])
        calls = {name: extension.invoke for name, extension in self._extensions.items()}
        self.program, self.optimisations = Program(self.checked, calls, self._author_of), ALL
        self._plain: dict[int, Machine] = {}
        self._machines: dict[Mode, dict[int, Machine]] = {
            "plain": self._plain,
            "narrating": {},
            "tracing": {},
        }

    @property
    def options(self) -> dict[str, Any]:
        return {name: value.constant for name, value in self.checked.options.items()}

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

    def machine(self, players: int | None, mode: Mode = "plain") -> Machine:
        machines = self._machines[mode]
        if type(players) is int and players in machines:
            return machines[players]
        low, high = self.min_players, self.max_players
        players = min(max(2, low), high) if players is None else players
        if isinstance(players, bool) or not hasattr(players, "__index__") or not low <= players <= high:
            counts = f"{low} to {high} players" if low < high else f"{low} player{'s' * (low > 1)}"
            raise SetupError(f"{self.title} is for {counts}, not {shown(players)}.")
        if players not in machines:
            machines[int(players)] = Machine(self, int(players), mode)
        return machines[players]

    def new_game(
        self,
        players: int | None = None,
        seed: int | str | None = None,
        stacked: Mapping[str, Sequence[str]] | None = None,
        rolls: Sequence[int] | None = None,
        given: Mapping[str, Any] | None = None,
        shuffles: Mapping[str, Sequence[Sequence[str]]] | None = None,
        narrate: bool = False,
        opener: int = 0,
    ) -> Game:
        """Sets a game up. The `opener` begins, unless the rules name somebody else.

        With `narrate` its events are built as it goes, which is slower unless they are all wanted.
        """
        if stacked or rolls or given or shuffles:
            asked = {"stacked": stacked, "shuffles": shuffles, "rolls": rolls, "given": given}
            try:
                forcing = plain({key: value for key, value in asked.items() if value})
            except RecursionError:
                raise SetupError("The forced chance or position is nested too deeply.") from None
            return self.begin(players, Setup(read_seed(seed), True, forcing, opener), narrate)
        if opener != 0:
            return self.begin(players, Setup(read_seed(seed), seed is not None, None, opener), narrate)
        number = seed if type(seed) is int and 0 <= seed < SEEDS else read_seed(seed)
        machine = self._plain.get(players) if type(players) is int and not narrate else None
        if machine is None:
            machine = self.machine(players, "narrating" if narrate else "plain")
        return opened(machine, Setup(number, seed is not None))

    def begin(self, players: int | None, setup: Setup, narrate: bool = False) -> Game:
        machine = self.machine(players, "narrating" if narrate else "plain")
        return Game(machine, setup, *set_up(machine, setup))

    def restore(self, snapshot: dict[str, Any], narrate: bool = False) -> Game:
        """The game that `Game.snapshot` saved, without its past. Raises RecordError."""
        return snapshots.restore(self, snapshot, narrate)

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

    def house_rule_of(self, path: str) -> str | None:
        """The last house rule that wrote the thing at this path, or a part of it."""
        for change in reversed(self.changes):
            changed = change["path"]
            within = f"{path}.".startswith(f"{changed}.") and change["op"] != "remove"
            if change.get("house_rule") in self.house_rules and (within or changed.startswith(f"{path}.")):
                return str(change["house_rule"])
        return None

    def _author_of(self, path: str) -> str | None:
        """The last house rule that wrote the effect at this path, or changed what it does."""
        for change in reversed(self.changes):
            if change.get("house_rule") in self.house_rules and change["op"] != "remove":
                holder, _, key = change["path"].rpartition(".")
                if f"{path}.".startswith(f"{change['path']}.") or (holder == path and key not in _WORDS):
                    return str(change["house_rule"])
        return None

    def resolved(self) -> dict[str, Any]:
        """These rules as JSON that needs no file, so that editing or upgrading a rulebook never changes a
        stored game.
        """
        return {
            "format": self.checked.format,
            "rulebook": plain(self.rulebook),
            "options": self.options,
            "house_rules": plain(self.house_rules_in_force),
            "changes": plain(self.changes),
        }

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

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self.resolved()).encode()).hexdigest()

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules.from_resolved, (self.resolved(),)

    def __repr__(self) -> str:
        return f"<Rules of {' + '.join([self.id, *self.house_rules])}>"


def _plugin(name: str) -> object:
    try:
        return plugin_registry.plugin_named(name)
    except PluginError as error:
        raise RulebookError([Problem.at(position_of(name), str(error), len(name))]) from error


def check_deck(data: Mapping[str, Any]) -> Deck:
    """Expands a deck on its own. Raises RulebookError."""
    return expand_deck(data, {}, Evaluator())
