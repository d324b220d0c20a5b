"""Finds the scenarios of a rule file, loads the game of each, and runs it."""

from __future__ import annotations

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import turnout
from turnout import Library
from turnout.core.errors import Problem, RulebookError, SetupError, UnknownVariant
from turnout.core.reading.library import RuleText
from turnout.core.scenarios.trial import Trial
from turnout.core.scenarios.values import ScenarioFault, Vocabulary, Written

if TYPE_CHECKING:
    from turnout import Rules

POSTED_SCENARIOS = 100  # in rule text, which may come from a stranger
POSTED_SECONDS = 3.0  # of processor time, for all of them together

Ref = str | Path | RuleText
Company = tuple[Ref, Sequence[Ref]]

_KEYWORDS = [
    *("name", "about", "players", "for", "options", "house_rules"),
    *("opener", "seed", "stacked", "shuffles", "rolls", "given", "moves", "refused", "then", "sees"),
]
_SUFFIXES = (".yaml", ".yml", ".json")
_ID = re.compile(r"[\w-]+")


class Outcome(NamedTuple):
    """How one scenario went. Each problem points at the line that did not hold."""

    name: str
    ok: bool
    problems: list[Problem]


@dataclass(frozen=True)
class Scenario:
    """One example, ready to run. `data` is as it was written."""

    name: str
    data: Any = field(repr=False)
    _file: _File = field(repr=False)

    @property
    def line(self) -> int:
        return Written(self.data).position.line

    def run(self) -> Outcome:
        problems: list[Problem] = []
        try:
            for problem in self._trial().problems():
                problems.append(problem)
        except ScenarioFault as fault:
            problems.append(fault.problem)
        except RulebookError as error:
            problems.extend(error.problems)
        return Outcome(self.name, not problems, problems)

    def _trial(self) -> Trial:
        written = Written(self.data, self._file.top.position)
        self._file.keep_going(written)
        rules, words = self._file.rules_for(written)
        return Trial(rules, words, written, self._file.keep_going)


def run_scenarios(ref: Ref, library: Library | None = None, company: Company | None = None) -> list[Outcome]:
    """Run the scenarios of a file, named by id or path or given as text.

    For a rulebook, those of the scenario files in its folder run too. A file that cannot be read gives one
    failed outcome, so nothing is raised for bad input. `company` is a game and some house rules, which are
    then in force in the scenarios that are for that game.
    """
    library = library or Library()
    outcomes = []
    pending = [ref]
    game = None
    for source in pending:
        try:
            # The files beside a rulebook are ours to read, even where a caller may not name a path.
            file = _File(source, library, None if source is ref else Library(library.folders))
            file.company = company
            if source is ref and file.kind == "rulebook":
                game = file.id
                pending += _scenario_files(file.path)
            if source is ref or (file.kind == "scenarios" and file.is_for(game)):
                outcomes += [scenario.run() for scenario in file.scenarios()]
        except RulebookError as error:
            name = source.name if isinstance(source, RuleText) else str(source)
            outcomes.append(Outcome(name, False, list(error.problems)))
    return outcomes


def find_scenarios(ref: Ref, library: Library | None = None) -> list[Scenario]:
    """The scenarios written in one file. Raises RulebookError if it cannot be read."""
    return _File(ref, library or Library()).scenarios()


def _scenario_files(rulebook: Path | None) -> list[Path]:
    if rulebook is None:
        return []
    found = [*sorted(rulebook.parent.glob("scenarios.*")), *sorted(rulebook.parent.glob("scenarios/*"))]
    return [path for path in found if path.suffix in _SUFFIXES and path.is_file() and path != rulebook]


class _File:
    """A file with scenarios, and the rules that they have loaded so far."""

    def __init__(self, ref: Ref, library: Library, reader: Library | None = None) -> None:
        document = (reader or library).read(ref)
        self.ref, self.library = ref, library
        self.kind, self.path, self.top = document.kind, document.path, Written(document.data)
        self.entries = self.top.entries()
        self.id = str(document.data.get("id") or document.data.get("house_rule") or "")
        self.is_posted = isinstance(ref, RuleText)
        self.company: Company | None = None
        self._deadline: float | None = None
        self._loaded: dict[Any, tuple[Rules, Vocabulary]] = {}

    def scenarios(self) -> list[Scenario]:
        try:
            written = self.entries["scenarios"].items() if "scenarios" in self.entries else []
            if self.is_posted and len(written) > POSTED_SCENARIOS:
                raise written[POSTED_SCENARIOS].fault(
                    f"Rule text may have at most {POSTED_SCENARIOS} scenarios."
                )
        except ScenarioFault as fault:
            raise RulebookError([fault.problem]) from None
        names = [item.value.get("name") if item.is_mapping else None for item in written]
        return [
            Scenario(str(name or f"scenario {number}"), item.value, self)
            for number, (name, item) in enumerate(zip(names, written, strict=True), 1)
        ]

    def is_for(self, game: str | None) -> bool:
        """Whether this scenario file belongs to the rulebook beside it."""
        names = (
            [str(item.value) for item in self.entries["for"].one_or_more()] if "for" in self.entries else []
        )
        return game in names or any(name.endswith(_SUFFIXES) for name in names)

    def keep_going(self, written: Written) -> None:
        if not self.is_posted:
            return
        if self._deadline is None:
            self._deadline = time.thread_time() + POSTED_SECONDS
        if time.thread_time() >= self._deadline:
            raise written.fault(f"The scenarios were stopped here, after {POSTED_SECONDS:g} seconds of work.")

    def rules_for(self, scenario: Written) -> tuple[Rules, Vocabulary]:
        entries = scenario.entries(_KEYWORDS, "a keyword of a scenario")
        named = entries.get("for") or self.entries.get("for")
        game = self._game(named) if named else self.ref
        if not named and self.kind != "rulebook":
            raise scenario.fault("Say which game this scenario is for, with 'for' and the game's id.")
        extra = entries["house_rules"].one_or_more() if "house_rules" in entries else []
        house_rules = [self._house_rule(item) for item in extra]
        if self.kind == "house_rule" and self.ref not in house_rules:
            house_rules.insert(0, self.ref)
        house_rules = self._in_company(game, house_rules)
        chosen = entries["options"].entries() if "options" in entries else {}
        options = {name: item.text() for name, item in chosen.items()}
        key = (game, tuple(house_rules), tuple(options.items()))
        if key not in self._loaded:
            try:
                rules = turnout.load(game, options, house_rules, library=self.library)
            except UnknownVariant as error:
                raise (named or scenario).fault(error.problems[0].message) from None
            except SetupError as error:
                raise entries.get("options", scenario).fault(str(error)) from None
            except RulebookError as error:
                raise self._placed(error, entries.get("house_rules", scenario)) from None
            self._loaded[key] = rules, Vocabulary(rules.describe())
        return self._loaded[key]

    def _in_company(self, game: Ref, own: list[Ref]) -> list[Ref]:
        if self.company is None or len(self.company[1]) < 2:
            return own
        variant, others = self.company
        if self.library.merge(game).rulebook["id"] != self.library.merge(variant).rulebook["id"]:
            return own
        ids = {self.library.read(each).id for each in others}
        return [*others, *(each for each in own if self.library.read(each).id not in ids)]

    @staticmethod
    def _placed(error: RulebookError, written: Written) -> RulebookError:
        """A file that was not found has no line of its own to point at."""
        return RulebookError(p if p.excerpt else written.fault(p.message).problem for p in error.problems)

    def _game(self, named: Written) -> Ref:
        candidates = named.one_or_more()
        if not candidates:
            raise named.fault("Name the game that the scenario is for.")
        name = candidates[0].text()
        if self.kind == "rulebook" and name == self.id:
            return self.ref
        if not _ID.fullmatch(name):
            return self._beside(candidates[0])
        if self.path is not None:
            for folder in self.path.resolve().parents[:2]:
                for path in (
                    folder / f"{stem}{suffix}" for stem in ("rulebook", name) for suffix in _SUFFIXES
                ):
                    if self._holds(path, "rulebook", "id", name):
                        return path
        if any(part.id == name for part in self.library.parts()):
            return next((game.id for game in self.library.variants() if self._uses(game.id, name)), name)
        return name

    def _house_rule(self, named: Written) -> Ref:
        name = named.text()
        if self.kind == "house_rule" and name == self.id:
            return self.ref
        if not _ID.fullmatch(name):
            return self._beside(named)
        if self.path is not None:
            here = self.path.resolve().parent
            for folder in (here, here / "house-rules", here.parent / "house-rules"):
                for path in (folder / f"{name}{suffix}" for suffix in _SUFFIXES):
                    if self._holds(path, "house_rule", "house_rule", name):
                        return path
        return name

    def _beside(self, named: Written) -> Path:
        if self.path is None:
            raise named.fault("In rule text, a game or a house rule is named by its id, never by a path.")
        return self.path.parent / named.text()

    def _holds(self, path: Path, kind: str, key: str, name: str) -> bool:
        """A neighbour of the file comes before the library, so that a folder can be checked by itself."""
        try:
            if not path.is_file():
                return False
            document = self.library.read(path)
        except (RulebookError, OSError):
            return False
        return document.kind == kind and document.data.get(key) == name

    def _uses(self, game: str, part: str) -> bool:
        try:
            return part in self.library.merge(game).lineage
        except RulebookError:
            return False
