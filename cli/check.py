"""`turnout check`."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

import click

from turnout.cli.checking import Checked, Checker, rule_files
from turnout.cli.options import folders_option, json_option, open_library
from turnout.cli.output import CHECK_FAILED, WRONG_CALL, counted, fail, print_json, say
from turnout.core.errors import Problem, nearest

_NOUNS = {"rulebook": "game", "house_rule": "house rule", "house_rules": "together", "scenarios": ""}


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--games",
    type=click.IntRange(min=0),
    default=40,
    show_default=True,
    metavar="N",
    help="Quick games to play with each set of rules, as far as a second allows.",
)
@folders_option
@json_option
def check(files: tuple[str, ...], games: int, folders: tuple[Path, ...], as_json: bool) -> None:
    """Find all the problems in decks, games and house rules, run their scenarios, and try a few games.

    Each FILE is a file, a folder or an id. A house rule is checked against every game that it is for, and
    house rules that are named together are also checked together, each one's scenarios with the others in
    force. For a file that is named, each rule is shown with an example from real play.
    """
    given_folders = [Path(name) for name in files if os.path.isdir(name)]
    found = [path for folder in given_folders for path in _files_in(folder)]
    folders = (*folders, *given_folders)
    named = dict(_locate(name, folders) for name in files if not os.path.isdir(name))
    results, shown = [], set[Problem]()
    for checked in Checker(named, found, folders, games).results():
        results.append(checked)
        if not as_json:
            _print(checked, shown)
    problems = list(dict.fromkeys(problem for checked in results for problem in checked.all_problems))
    ok = all(checked.ok for checked in results)
    if as_json:
        print_json(
            {"ok": ok, "problems": [p.to_dict() for p in problems], "checked": list(map(_as_json, results))}
        )
    elif ok:
        say("No problems found.", fg="green")
    else:
        total = len(problems) + sum(len(checked.trouble) + len(checked.clashes) for checked in results)
        say(f"{counted(total, 'problem')} found.", fg="red")
    if not ok:
        raise click.exceptions.Exit(CHECK_FAILED)


def _files_in(folder: Path) -> list[Path]:
    if found := list(rule_files(folder)):
        return found
    hint = "".join(map(_take_txt_off, folder.glob("*.y*ml.txt")))
    fail(f"{folder}: There are no rule files in this folder.{hint}", WRONG_CALL)


def _take_txt_off(path: Path) -> str:
    """Notepad and TextEdit add this ending unasked, and then hide it."""
    return f" Take '.txt' off the name of '{path.name}'."


def _locate(name: str, folders: tuple[Path, ...]) -> tuple[str, Path]:
    library = open_library(folders)
    entries = (*library.decks(), *library.parts(), *library.house_rules(), *library.variants())
    paths = {entry.id: entry.path for entry in entries}
    if name in paths:
        return name, paths[name]
    if os.path.exists(name):
        return name, Path(name)
    if os.path.isfile(f"{name}.txt"):
        fail(f"There is no file called '{name}'.{_take_txt_off(Path(f'{name}.txt'))}", WRONG_CALL)
    beside = Path(name).parent
    close = nearest(name, [*paths, *map(str, beside.glob("*.y*ml") if os.path.isdir(beside) else ())])
    fail(
        f"There is no file or id called '{name}'." + "".join(f" Did you mean '{c}'?" for c in close),
        WRONG_CALL,
    )


def _as_json(checked: Checked) -> dict[str, Any]:
    return vars(checked) | {
        "ok": checked.ok,
        "problems": [problem.to_dict() for problem in checked.all_problems],
        "notes": [note.to_dict() for note in checked.notes],
        "scenarios": [{"name": outcome.name, "ok": outcome.ok} for outcome in checked.scenarios],
    }


def _print(checked: Checked, shown: set[Problem]) -> None:
    """A problem in a file that others use is shown only once."""
    facts = [_NOUNS.get(checked.kind, checked.kind)]
    if checked.variants and checked.kind != "rulebook":
        facts[0] += f" {'in' if checked.kind == 'part' else 'for'} {', '.join(checked.variants)}"
    elif checked.kind == "part":
        facts[0] += " that no game includes, so only its keywords were checked"
    if checked.scenarios:
        passed, total = sum(outcome.ok for outcome in checked.scenarios), len(checked.scenarios)
        facts.append(f"{f'{passed} of ' if passed < total else ''}{counted(total, 'scenario')} passed")
    if checked.games_played:
        facts.append(f"{counted(checked.games_played, 'quick game')} played")
    say("ok   " if checked.ok else "FAIL ", fg="green" if checked.ok else "red", bold=True, nl=False)
    summary = "; ".join(filter(None, facts))
    say(f"{checked.name}: {summary}" if summary else checked.name)
    by_reason: dict[str, list[str]] = {}
    for variant, why in checked.does_not_fit.items():
        by_reason.setdefault(why, []).append(variant)
    for why, variants in by_reason.items():
        say(f"     Not for {', '.join(variants)}: {why}")
    for line in (line for example in checked.examples for line in example["lines"]):
        say(f"     {line}")
    for note in checked.notes:
        say(f"     Note: {note.source}:{note.line}: {note.message}")
    for clash in checked.clashes:
        say(f"\n{clash['text']}")
        say(f"In {clash['variant']} with {counted(clash['players'], 'seat')}, {clash['position']}")
    in_order = sorted(
        set(checked.problems), key=lambda problem: (problem.source, problem.line, problem.column)
    )
    failed = [(f"Scenario '{outcome.name}':\n", outcome.problems) for outcome in checked.scenarios]
    for heading, problems in [("", in_order), *failed]:
        for problem in problems:
            if problem not in shown:
                shown.add(problem)
                say(f"\n{heading}{problem}")
    for trouble in checked.trouble:
        where = f"{trouble['variant']}, {counted(trouble['players'], 'seat')}, seed {trouble['seed']}"
        say(f"\n{trouble['kind']} at move {trouble['moves']:,} ({where}): {trouble['message']}")
        for refusal in trouble["refusals"]:
            say(f"  {refusal}")
        say(f"To watch it: {trouble['watch']}")
    if not checked.ok:
        say()
