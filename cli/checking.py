"""What `turnout check` does to each kind of rule file."""

from __future__ import annotations

import json
import os
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import turnout
from turnout import Library
from turnout.cli.examples import example_lines, position_in_words
from turnout.cli.options import ChosenRules
from turnout.core.checks import find_clashes, find_disclosures, find_examples, find_faults
from turnout.core.errors import Problem, RulebookError, SetupError, did_you_mean
from turnout.core.nodes import position_of
from turnout.core.playtest.games import OutOfTime, game_seed, play_game
from turnout.core.reading.documents import Document, from_file
from turnout.core.reading.merging import is_for
from turnout.core.rules import check_deck
from turnout.core.scenarios import Outcome, find_scenarios, run_scenarios

_SUFFIXES = (".yaml", ".yml", ".json")
# For each set of rules: no new game starts after the first, and none goes on after the second.
_SECONDS_OF_PLAY, _SECONDS_TO_FINISH = 1.0, 20.0
_SECONDS_FOR_EXAMPLES = 3.0


@dataclass
class Checked:
    """What was found in one file, or in several house rules taken together."""

    name: str
    kind: str = ""
    variants: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    scenarios: list[Outcome] = field(default_factory=list)
    games_played: int = 0
    trouble: list[dict[str, Any]] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)  # worth knowing, and no fault
    does_not_fit: dict[str, str] = field(default_factory=dict)  # games that it might have been for, and why
    examples: list[dict[str, Any]] = field(default_factory=list)
    clashes: list[dict[str, Any]] = field(default_factory=list)

    @property
    def all_problems(self) -> list[Problem]:
        from_scenarios = [problem for outcome in self.scenarios for problem in outcome.problems]
        return list(dict.fromkeys(self.problems + from_scenarios))

    @property
    def ok(self) -> bool:
        return not (self.problems or self.trouble or self.clashes) and all(
            outcome.ok for outcome in self.scenarios
        )


def rule_files(folder: Path) -> Iterator[Path]:
    for root, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            path = Path(root, name)
            if (
                name.lower().endswith(_SUFFIXES)
                and not name.startswith((".", "~"))
                and not _is_other_json(path)
            ):
                yield path


def _is_other_json(path: Path) -> bool:
    """Records and reports are often saved beside the rules."""
    if path.suffix.lower() != ".json" or not path.is_file():
        return False
    try:
        data = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        return False
    return not isinstance(data, dict) or "turnout" not in data or "moves" in data


class Checker:
    """`named` are the files given one by one, by the names given; `found` are those in the given folders."""

    def __init__(
        self, named: dict[str, Path], found: Sequence[Path], folders: Sequence[Path], games: int
    ) -> None:
        self._named, self._folders, self._games = named, tuple(folders), games
        self._library = Library(folders)
        self._files = {str(path): path for path in found} | named
        self._failed_alone: set[tuple[str, str]] = set()
        self._sound_house_rules: dict[str, list[str]] = defaultdict(list)

    def results(self) -> Iterator[Checked]:
        in_folders = self._library.problems()
        for name, path in self._files.items():
            checked = Checked(name, problems=[each for each in in_folders if each.source == str(path)])
            try:
                self._check(checked, from_file(path))
            except RulebookError as error:
                checked.problems += error.problems
            yield checked
        for variant, house_rules in self._sound_house_rules.items():
            if len(house_rules) > 1:
                checked = Checked(" + ".join(house_rules), "house_rules")
                if self._try(checked, variant, house_rules):
                    checked.scenarios = self._scenarios_in_company(variant, house_rules)
                yield checked

    def _scenarios_in_company(self, variant: str, house_rules: Sequence[str]) -> list[Outcome]:
        """Those that hold alone. The others have been reported."""
        paths = [self._files[name] for name in house_rules]
        return [
            outcome._replace(name=f"{outcome.name}', of '{name}")
            for name, path in zip(house_rules, paths, strict=True)
            for outcome in run_scenarios(path, self._library, (variant, paths))
            if (name, outcome.name) not in self._failed_alone
        ]

    def _check(self, checked: Checked, document: Document) -> None:
        name, checked.kind = checked.name, document.kind
        checked.problems += document.problems
        if document.kind == "deck" and not document.problems:
            check_deck(document.data)
        elif document.kind == "rulebook":
            self._try(checked, name)
        elif document.kind == "part":
            for variant in self._games_with_part(document):
                self._try(checked, variant)
        elif document.kind == "house_rule":
            for variant in self._games_for(checked, document):
                if self._try(checked, variant, [name]) and name in self._named:
                    self._sound_house_rules[variant].append(name)
        if checked.problems or document.kind == "deck":
            return
        if name in self._named:
            checked.scenarios = run_scenarios(self._files[name], self._library)
        else:  # the scenario files beside it are in the list themselves
            checked.scenarios = [each.run() for each in find_scenarios(self._files[name], self._library)]
        self._failed_alone |= {(name, outcome.name) for outcome in checked.scenarios if not outcome.ok}

    def _games_for(self, checked: Checked, house_rule: Document) -> list[str]:
        """Each game that it names, and each game made of those on which it is offered."""
        names = house_rule.listed("for") or ["any"]
        variants = []
        known = [entry.id for entry in (*self._library.variants(), *self._library.parts())]
        for name in names:
            if own := self._own_game(name, house_rule):
                variants.append(own)
            elif name in (entry.id for entry in self._library.variants()):
                variants.append(str(name))
            elif name not in known and name.lower() != "any":
                message = f"There is no game called '{name}'.{did_you_mean(name, known)}"
                misspelt = name.lower() in known
                cure = "" if misspelt else " If it is your own, give its folder with --rules."
                checked.problems.append(Problem.at(position_of(name), message + cure, len(name)))
        others = [each for each in self._games_built_on(names) if each not in names + variants]
        misfits = {variant: why for variant in others if (why := self._misfit(variant, checked.name))}
        fitting = [variant for variant in others if variant not in misfits]
        checked.does_not_fit = misfits
        return variants + fitting or others[:1]  # if it fits none, one is tried to show why

    def _games_built_on(self, names: Sequence[str]) -> list[str]:
        games = {entry.id: entry.id for entry in self._library.variants()}
        games |= {
            found.id: self._name_of(path) for path in self._named.values() if (found := _rulebook_at(path))
        }
        built_on = []
        for variant in games.values():
            try:
                if is_for(names, self._library.merge(variant, tolerant=True).lineage):
                    built_on.append(variant)
            except RulebookError:
                continue  # its problems are reported when it is checked itself
        return built_on

    def _games_with_part(self, part: Document) -> list[str]:
        """A game in the library takes its parts from there, whatever ids other files have."""
        listed = {entry.path.resolve() for entry in self._library.parts()}
        is_listed = part.path is not None and part.path.resolve() in listed
        return [
            variant for variant in self._games_built_on([part.id]) if is_listed or os.path.isfile(variant)
        ]

    def _own_game(self, name: str, house_rule: Document) -> str | None:
        """A rulebook with this id that is being checked too, or that lies near the house rule."""
        near = [house_rule.path.parent, house_rule.path.resolve().parent.parent] if house_rule.path else []
        paths = [
            folder / f"{stem}{end}" for folder in near for stem in ("rulebook", name) for end in _SUFFIXES
        ]
        for path in (*self._named.values(), *paths):
            if (found := _rulebook_at(path)) and found.id == name:
                return self._name_of(path)
        return None

    def _name_of(self, rulebook: Path) -> str:
        """Its id if the library knows it by that, and otherwise its path."""
        ids = {entry.path.resolve(): entry.id for entry in self._library.variants()}
        return ids.get(rulebook.resolve(), str(rulebook))

    def _misfit(self, variant: str, house_rule: str) -> str | None:
        """Why a house rule cannot be played in a game that it does not name."""
        try:
            problems = find_faults(turnout.load(variant, None, [house_rule], library=self._library))
        except RulebookError as error:
            problems = list(error.problems)
        except SetupError as error:
            return str(error)
        return problems[0].message if problems else None

    def _try(self, checked: Checked, variant: str, house_rules: Sequence[str] = ()) -> bool:
        """Loads a game and plays it a few times. Gives whether it could be loaded."""
        try:
            rules = turnout.load(variant, None, house_rules, library=self._library)
            checked.variants.append(rules.id)
            checked.problems += find_faults(rules)
            if checked.kind in ("rulebook", "house_rule"):
                checked.notes += [each for each in find_disclosures(rules) if each not in checked.notes]
            if self._games:
                self._look_at_play(checked, rules)
            if checked.kind != "part" or checked.name in self._named:  # a folder's games are played anyway
                self._play(checked, rules, ChosenRules(variant, tuple(house_rules), folders=self._folders))
        except RulebookError as error:
            checked.problems += error.problems
            return False
        except SetupError as error:
            checked.problems.append(Problem(checked.name, 1, 1, str(error)))
            return False
        return True

    def _look_at_play(self, checked: Checked, rules: turnout.Rules) -> None:
        for clash in (each.to_dict() for each in find_clashes(rules)):
            checked.clashes.append(
                {**clash, "variant": rules.id, "position": position_in_words(rules, clash)}
            )
        if checked.name in self._named and len(checked.variants) == 1 and not checked.problems:
            for example in (each.to_dict() for each in find_examples(rules, seconds=_SECONDS_FOR_EXAMPLES)):
                if example["house_rule"] == (rules.house_rules[-1] if rules.house_rules else None):
                    checked.examples.append(
                        {**example, "variant": rules.id, "lines": example_lines(rules, example)}
                    )

    def _play(self, checked: Checked, rules: turnout.Rules, chosen: ChosenRules) -> None:
        """Tries each number of players in turn, and stops at the first trouble."""
        counts = list(dict.fromkeys([rules.min_players, *range(rules.max_players, rules.min_players, -1)]))
        enough, deadline = time.process_time() + _SECONDS_OF_PLAY, time.time() + _SECONDS_TO_FINISH
        for index in range(self._games):
            if time.process_time() > enough:
                return
            players = counts[index % len(counts)]
            try:
                played = play_game(rules, players, game_seed(1, index), deadline=deadline)
            except OutOfTime:
                return
            checked.games_played += 1
            if played.trouble:
                facts = {"variant": rules.id, "players": players, "seed": played.seed, "moves": played.moves}
                watch = chosen.watch_command(players, played.seed)
                checked.trouble.append({**vars(played.trouble), **facts, "watch": watch})
                return


def _rulebook_at(path: Path) -> Document | None:
    try:
        document = from_file(path) if os.path.isfile(path) else None
    except RulebookError:
        return None
    return document if document and document.kind == "rulebook" else None
