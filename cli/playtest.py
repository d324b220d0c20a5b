"""`turnout playtest`."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from turnout.cli.options import ChosenRules, OutputFile, Seed, json_option, players_option, rules_options
from turnout.cli.output import CHECK_FAILED, console, counted, print_json, say, styled, table
from turnout.core import playtest as playtests
from turnout.core.bots import BOT_NAMES
from turnout.core.errors import RulebookError, SetupError
from turnout.core.playtest.games import MAX_MOVES
from turnout.core.playtest.page import render_page
from turnout.core.playtest.report import NO_GAMES, Report, outcomes, side_by_side

if TYPE_CHECKING:
    from turnout import Rules


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@click.command()
@rules_options
@click.option("--games", type=click.IntRange(1, 1_000_000), default=1000, show_default=True, metavar="N")
@players_option
@click.option(
    "--seed", type=Seed(), default="0", show_default=True, help="The same seed plays the same games."
)
@click.option("--bot", type=click.Choice(BOT_NAMES), default="random", show_default=True, help="Who plays.")
@click.option("--workers", type=click.IntRange(1, 256), metavar="N", help="Processes; one a core by default.")
@click.option(
    "--max-moves",
    type=click.IntRange(min=1),
    default=MAX_MOVES,
    show_default=True,
    metavar="N",
    help="A longer game is called endless.",
)
@click.option(
    "--max-seconds",
    type=click.FloatRange(min=0, min_open=True),
    metavar="S",
    help="Stop then, and report the games finished.",
)
@click.option(
    "--html",
    type=OutputFile(),
    help="Also write the report as a page with charts.",
)
@json_option
def playtest(chosen: ChosenRules, players: int | None, html: Path | None, as_json: bool, **plan: Any) -> None:
    """Have bots play VARIANT many times, and report what they found.

    With house rules, the same deals are played without them too, to show before and after.
    Exits with 1 if a game got stuck, never ended or broke a rule, or if none finished.
    """
    rules = chosen.load()
    players = players or playtests.default_players(rules)
    plain = _without_house_rules(chosen, rules, players)
    runs = {"Before": plain, "After": rules} if plain else {"Playing": rules}
    reports = _run(runs, players, plan)
    report, before = reports[-1], reports[0] if plain else None

    def watch(seed: str) -> str:
        return chosen.watch_command(players, seed, report["bot"])

    if as_json:
        print_json(
            report | ({"before": before, "differences": playtests.compare(before, report)} if before else {})
        )
    else:
        _print_figures(reports)
        _print_findings(report, before, watch)
    if html:
        html.write_text(render_page(report, before, watch), encoding="utf-8")
        say(f"\nWrote {html}.", err=as_json)
    if not report["ok"]:
        raise click.exceptions.Exit(CHECK_FAILED)


def _without_house_rules(chosen: ChosenRules, rules: Rules, players: int) -> Rules | None:
    """The game to compare with, if it can be played by as many and with the same options."""
    if not rules.house_rules:
        return None
    plain = ChosenRules(chosen.variant, folders=chosen.folders)
    known = plain.load()
    options = {name: value for name, value in chosen.options.items() if name in known.options}
    try:
        if known.min_players <= players <= known.max_players:
            return replace(plain, options=options).load()
    except (SetupError, RulebookError):
        pass
    say("Without its house rules the game cannot be set up this way, so there is no 'before'.", err=True)
    return None


def _run(runs: dict[str, Rules], players: int, plan: dict[str, Any]) -> list[Report]:
    from rich import progress

    plan = plan | {"workers": plan["workers"] or _cores()}
    if plan["max_seconds"]:
        plan["max_seconds"] /= len(runs)
    errors = console(stderr=True)
    bars = progress.Progress(
        "{task.description}",
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=errors,
        transient=True,
        disable=not errors.is_terminal,
    )
    tasks = {name: bars.add_task(name, total=plan["games"]) for name in runs}

    def run(name: str) -> Report:
        return playtests.playtest(
            runs[name],
            players=players,
            progress=lambda done: bars.update(tasks[name], completed=done),
            **plan,
        )

    with bars:
        return [run(name) for name in runs]


def _print_figures(reports: Sequence[Report]) -> None:
    report = reports[-1]
    house_rules = f" with {', '.join(report['house_rules'])}" if report["house_rules"] else ""
    say(f"{report['title']}{house_rules}", bold=True)
    say(
        f"{counted(report['games'], 'game')}, {counted(report['players'], 'seat')}, "
        f"{report['bot']} bots, seed {report['seed']}"
    )
    if any(each["games"] < each["games_asked"] for each in reports):
        say(f"Stopped early, after {' and '.join(format(each['games'], ',') for each in reports)} games.")
    if not report["games"]:
        return
    figures = table(*(("", "Before", "After") if len(reports) > 1 else ("", "")))

    def section(heading: str, rows: dict[str, list[str]]) -> None:
        figures.add_row()
        figures.add_row(styled(heading, "bold"))
        for label, cells in rows.items():
            figures.add_row(styled(f"  {label}"), *map(styled, cells))

    def per_game(counts: Sequence[int], style: str) -> list[str]:
        return [
            f"{count / max(1, each['games']):{style}}" for count, each in zip(counts, reports, strict=True)
        ]

    seats = {
        f"Seat {same[0]['seat']}": same for same in zip(*(each["seats"] for each in reports), strict=True)
    }
    wins = {
        label: [f"{each['share']:6.1%} ({each['low']:.1%} to {each['high']:.1%})" for each in row]
        for label, row in outcomes(reports).items()
    }
    section("Wins (95% interval)", wins)
    section("Mean score", {label: [f"{s['mean_score']:5.1f}" for s in same] for label, same in seats.items()})
    lengths = [each["length"] for each in reports]
    section(
        "Length in moves",
        {
            "Mean": [f"{each['mean']:5.1f} ({each['low']:.1f} to {each['high']:.1f})" for each in lengths],
            "Shortest, median, longest": [
                f"{each['min']:3}, {each['median']}, {each['max']}" for each in lengths
            ],
        },
    )
    endings, actions = side_by_side(reports, "endings", "games"), side_by_side(reports, "actions", "moves")
    section("Endings", {name: per_game(counts, "6.1%") for name, counts in endings.items()})
    section("Moves in a game", {name: per_game(counts, "5.1f") for name, counts in actions.items()})
    console().print(figures)


def _print_findings(report: Report, before: Report | None, watch: Callable[[str], str]) -> None:
    if not report["games"]:
        say(f"{NO_GAMES} Allow more with --max-seconds.", fg="red")
        return
    if before:
        say("\nWhat the house rules change", bold=True)
        for difference in playtests.compare(before, report) or ["No difference is too large to be luck."]:
            say(f"  {difference}")
    if report["unused"]:
        say("\nNever came into play", bold=True, nl=False)
        say(f" (rules and effects were watched in {counted(report['traced_games'], 'game')})")
        unused = table("", "")
        for rule in report["unused"]:
            unused.add_row(styled(f"  {rule['path']}"), styled(rule["text"] or "", "dim"))
        console().print(unused)
    say()
    for trouble in report["trouble"]:
        say(f"{trouble['kind']}, in {counted(trouble['games'], 'game')}: {trouble['message']}", fg="red")
        for refusal in trouble["refusals"]:
            say(f"  {refusal}")
        say(f"  Seed {trouble['seed']} shows it after {counted(trouble['moves'], 'move')}. To watch:")
        say(f"  {watch(trouble['seed'])}")
    if report["ok"]:
        say("Every game came to a proper end.", fg="green")
