"""`turnout solve`: fill a frame with tiles, or prove that it cannot be done."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from turnout.cli.options import ChosenRules, OutputFile, Seed, json_option, rules_options
from turnout.cli.output import WRONG_CALL, console, counted, fail, print_json, say, styled
from turnout.core import solver
from turnout.core.solver import Answer, Progress

_TILE = 100  # the side of a tile's picture
_SHOWN_TILE = 60
_SECONDS_BETWEEN_LINES = 5
_LINES = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"  # by the sides with routes: north 1, east 2, south 4, west 8


def _seconds(ctx: click.Context, param: click.Parameter, seconds: float) -> float:
    if not 0 < seconds < math.inf:
        raise click.BadParameter(f"{seconds:g} is not a number of seconds above 0.")
    return seconds


@click.command()
@rules_options
@click.option("--connected", is_flag=True, help="Join all the tiles in one network.")
@click.option("--seed", type=Seed(), default="0", help="Another seed finds another layout.")
@click.option(
    "--time-limit",
    type=float,
    default=solver.DEFAULT_TIME_LIMIT,
    callback=_seconds,
    metavar="SECONDS",
    help=f"Answer 'unknown' after this long. The default is {solver.DEFAULT_TIME_LIMIT:g}.",
)
@click.option("--svg", type=OutputFile(), help="Draw the layout in this file.")
@click.option("--record", type=OutputFile(), help="Save the winning game, for turnout replay.")
@json_option
def solve(
    chosen: ChosenRules,
    connected: bool,
    seed: str,
    time_limit: float,
    svg: Path | None,
    record: Path | None,
    as_json: bool,
) -> None:
    """Fill a game's frame with its tiles, leaving no gap and no open end.

    The answer is 'solved' once the layout has been played to a win, 'impossible' when that is proved, and
    otherwise 'unknown'. For example: turnout solve closed-rectangle --connected --svg layout.svg
    """
    if svg and record and svg.resolve() == record.resolve():
        fail("--svg and --record name the same file.", WRONG_CALL)
    rules = chosen.load()
    try:
        with _progress(time_limit) as show:
            answer = solver.solve(rules, connected=connected, seed=seed, time_limit=time_limit, progress=show)
    except solver.SolverMissing as error:
        fail(error, WRONG_CALL)

    if answer.status == "solved":
        if record:
            record.write_text(json.dumps(answer.record) + "\n", encoding="utf-8")
        if svg:
            svg.write_text(picture(rules.describe(), answer.layout), encoding="utf-8")
    if as_json:
        print_json(_report(answer) | {"connected": connected, "seed": seed})
    else:
        _tell(answer, [path for path in (svg, record) if path])


@contextmanager
def _progress(time_limit: float) -> Iterator[Callable[[Progress], None]]:
    """One changing line on a terminal, and a line now and then in a log."""

    def words(progress: Progress) -> str:
        clock = f"{progress.seconds:.0f} of {time_limit:g} s"
        return f"{clock}: {progress.stage} (geometries so far: {progress.geometries:,})"

    terminal = console(stderr=True)
    if terminal.is_terminal:
        with terminal.status(styled("Starting")) as line:
            yield lambda progress: line.update(styled(words(progress)))
        return

    due = 0.0

    def log(progress: Progress) -> None:
        nonlocal due
        if progress.seconds >= due:
            due = progress.seconds + _SECONDS_BETWEEN_LINES
            say(words(progress), err=True)

    yield log


def _report(answer: Answer) -> dict[str, Any]:
    return {
        "status": answer.status,
        "reason": answer.reason,
        "moves": answer.moves,
        "networks": answer.networks,
        "width": answer.width,
        "height": answer.height,
        "geometries": answer.geometries,
        "seconds": round(answer.seconds, 2),
    }


def _tell(answer: Answer, files: list[Path]) -> None:
    if answer.networks is None:
        say(f"{answer.status}: {answer.reason}")
        for path in files:
            say(f"With no layout, {path} was not written.")
        return
    for y in range(answer.height):
        row = [answer.layout[x, y].edges for x in range(answer.width)]
        say("".join(_line_drawing(edges) for edges in row).rstrip())
    say(
        f"solved: {counted(len(answer.moves), 'tile')} fill the {answer.width} × {answer.height} frame in "
        f"{counted(answer.networks, 'network')}, found in {answer.seconds:.1f} s."
    )
    say(answer.reason)
    for path in files:
        say(f"Wrote {path}")
    if not files:
        say("To see which tile goes where, add --svg FILE or --json.")


def _line_drawing(edges: tuple[str, ...]) -> str:
    """Two characters for a cell, which makes it about square."""
    routes = sum(1 << side for side, edge in enumerate(edges) if edge)
    return _LINES[routes] + ("─" if edges[1] else " ")


def picture(variant: dict[str, Any], layout: solver.Layout) -> str:
    """A full frame as one SVG that needs no other file."""
    from turnout.api.art import piece_svg

    width, height = (max(axis) + 1 for axis in zip(*layout, strict=True))
    ids = {kind: f"kind-{number}" for number, kind in enumerate(sorted({f.kind for f in layout.values()}))}
    middle = _TILE // 2
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * _SHOWN_TILE}" '
        f'height="{height * _SHOWN_TILE}" viewBox="0 0 {width * _TILE} {height * _TILE}" role="img">',
        f"<title>Tiles filling a frame {width} across and {height} down</title>",
        "<defs>",
        *(f'<g id="{name}">{piece_svg(variant, kind).strip()}</g>' for kind, name in ids.items()),
        "</defs>",
        *(
            f'<use href="#{ids[face.kind]}" transform="translate({x * _TILE} {y * _TILE}) '
            f'rotate({face.rotation * 90} {middle} {middle})"/>'
            for (x, y), face in sorted(layout.items())
        ),
        "</svg>",
    ]
    return "\n".join(lines) + "\n"
