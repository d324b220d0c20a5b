"""A playtest as one web page with charts. It has no script and loads nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from html import escape

from turnout.core.playtest.report import NO_GAMES, Report, bar_width, compare, outcomes, side_by_side

_STYLE = """
:root { color-scheme: light dark; --ink: #1f2933; --soft: #5f6c7b; --line: #d9dee4; --paper: #f6f4ef;
  --card: #fff; --after: #1f6fb2; --before: #a9b1bb; --bad: #b3261e; --good: #1d6b3c }
@media (prefers-color-scheme: dark) { :root { --ink: #e8ecf1; --soft: #a3aebb; --line: #39424d;
  --paper: #15191e; --card: #1f252c; --after: #5aa9e6; --before: #66717e; --bad: #ff8a80; --good: #7fd6a0 } }
body { margin: 0 auto; max-width: 68rem; padding: 1.5rem 1rem; background: var(--paper); color: var(--ink);
  font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0; line-height: 1.2 } h2 { margin: 0 0 .25rem; font-size: 1.1rem }
main { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr)) }
section { background: var(--card); border: 1px solid var(--line); border-radius: .6rem; padding: 1rem 1.2rem }
.wide { grid-column: 1 / -1 } .note { color: var(--soft); margin: 0 0 .75rem } ul { margin: .5rem 0 }
.bad { color: var(--bad) } .good { color: var(--good) } code { font-size: .9em }
svg { width: 100%; font-size: 13px } svg text { fill: var(--ink) } svg .axis { fill: var(--soft) }
.rule { stroke: var(--line) } .reach { stroke: var(--ink); stroke-width: 1.5; fill: none }
.after { fill: var(--after) } .before { fill: var(--before); fill-opacity: .35; stroke: var(--before) }
.key { width: 1em; height: 1em; vertical-align: -.12em; margin-right: .35em }
table { border-collapse: collapse; width: 100% } th, td { text-align: right; padding: .15rem .5rem }
th:first-child { text-align: left; padding-left: 0 } tbody th { font-weight: normal }
tbody tr { border-top: 1px solid var(--line) }
"""
_WIDTH, _LABELS, _FIGURES, _BAR = 480, 130, 60, 16
_LABEL_LETTERS = 18
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"

Bar = tuple[float, tuple[float, float] | None]  # a value and perhaps its interval


def render_page(
    report: Report, before: Report | None = None, watch: Callable[[str], str] | None = None
) -> str:
    """`watch` gives the command that shows the game with some seed again."""
    reports = [before, report] if before else [report]
    title = escape(f"Playtest of {report['title']}")
    facts = (
        f"{report['games']:,} games, {report['players']} seats, {report['bot']} bots, seed {report['seed']}."
    )
    if report["house_rules"]:
        facts += f" House rules: {', '.join(report['house_rules'])}."
    sections = [
        _findings(report, before, watch),
        _wins(reports),
        _lengths(reports),
        _endings(reports),
        _actions(reports),
        _unused(report),
    ]
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        f"<title>{title}</title><style>{_STYLE}</style></head>\n<body><h1>{title}</h1>"
        f'<p class="note">{escape(facts)}</p>{_key() if before else ""}\n<main>\n'
        + "\n".join(sections)
        + "\n</main></body></html>\n"
    )


def _key() -> str:
    swatch = '<svg class="key" viewBox="0 0 10 10"><rect class="{}" width="10" height="10"/></svg>'
    return f"<p>{swatch.format('before')}Before house rules &emsp; {swatch.format('after')}After</p>"


def _section(heading: str, note: str, body: str, wide: bool = False) -> str:
    opening = '<section class="wide">' if wide else "<section>"
    note = f'<p class="note">{escape(note)}</p>' if note else ""
    return f"{opening}<h2>{escape(heading)}</h2>{note}{body}</section>"


def _list(items: Iterable[str]) -> str:
    return "<ul>" + "".join(f"<li>{item}</li>" for item in items) + "</ul>"


def _findings(report: Report, before: Report | None, watch: Callable[[str], str] | None) -> str:
    items = []
    for trouble in report["trouble"]:
        again = f"<br><code>{escape(watch(trouble['seed']))}</code>" if watch else ""
        items.append(
            f'<strong class="bad">{trouble["kind"]}, in {trouble["games"]:,} of the games:</strong> '
            f"{escape(trouble['message'])} Seed {escape(trouble['seed'])} shows it.{again}"
        )
    if not report["games"]:
        return _section("Findings", "", f'<strong class="bad">{NO_GAMES}</strong>', wide=True)
    if not items:
        items.append('<span class="good">Every game came to a proper end.</span>')
    if before:
        items += map(escape, compare(before, report) or ["No difference is too large to be luck."])
    return _section("Findings", "", _list(items), wide=True)


def _series(reports: Sequence[Report]) -> Sequence[str]:
    return ("before", "after")[-len(reports) :]


def _bar_chart(name: str, rows: dict[str, list[Bar]], series: Sequence[str], figure: str) -> str:
    largest = max(
        (reach[1] if reach else value for bars in rows.values() for value, reach in bars), default=0
    )
    scale = (_WIDTH - _LABELS - _FIGURES) / (largest or 1)
    shapes, y = [], 4
    for label, bars in rows.items():
        short = label if len(label) <= _LABEL_LETTERS else label[: _LABEL_LETTERS - 1] + "…"
        middle = y + len(bars) * (_BAR + 2) / 2 + 3
        shapes.append(f'<text y="{middle}"><title>{escape(label)}</title>{escape(short)}</text>')
        for style, (value, reach) in zip(series, bars, strict=True):
            shapes.append(
                f'<rect class="{style}" x="{_LABELS}" y="{y}" width="{value * scale:.1f}" height="{_BAR}"/>'
            )
            if reach:
                low, high = (_LABELS + end * scale for end in reach)
                shapes.append(f'<path class="reach" d="M{low:.1f} {y + 4}v8m0-4H{high:.1f}m0-4v8"/>')
            end = _LABELS + (reach[1] if reach else value) * scale + 6
            shapes.append(f'<text class="axis" x="{end:.1f}" y="{y + 13}">{value:{figure}}</text>')
            y += _BAR + 2
        y += 10
    shapes.append(f'<path class="rule" d="M{_LABELS} 0V{y - 8}"/>')
    return f'<svg viewBox="0 0 {_WIDTH} {y}" role="img" aria-label="{name}">{"".join(shapes)}</svg>'


def _wins(reports: Sequence[Report]) -> str:
    rows: dict[str, list[Bar]] = {
        label: [(each["share"], (each["low"], each["high"])) for each in row]
        for label, row in outcomes(reports).items()
    }
    note = "A seat's bar is its outright wins, without ties. The whiskers are 95% confidence intervals."
    return _section("Who wins", note, _bar_chart("Win rate by seat", rows, _series(reports), ".1%"))


def _endings(reports: Sequence[Report]) -> str:
    chart = _bar_chart(
        "Share of each ending", _per_game(reports, "endings", "games"), _series(reports), ".1%"
    )
    return _section("How games end", "The share of games for each ending.", chart)


def _actions(reports: Sequence[Report]) -> str:
    chart = _bar_chart(
        "Moves of each action", _per_game(reports, "actions", "moves"), _series(reports), ",.1f"
    )
    return _section("What players do", "Moves of each action in an average game.", chart)


def _per_game(reports: Sequence[Report], section: str, figure: str) -> dict[str, list[Bar]]:
    return {
        name: [(count / max(1, report["games"]), None) for count, report in zip(counts, reports, strict=True)]
        for name, counts in side_by_side(reports, section, figure).items()
    }


def _lengths(reports: Sequence[Report]) -> str:
    series = _series(reports)
    rows = "".join(
        f"<tr><th>{name.title() if len(reports) > 1 else 'Moves'}</th><td>{length['mean']:,.1f}</td>"
        + "".join(f"<td>{length[key]:,}</td>" for key in ("min", "median", "max"))
        + "</tr>"
        for name, length in zip(series, (report["length"] for report in reports), strict=True)
    )
    heading = "<tr><th></th><th>Mean</th><th>Shortest</th><th>Median</th><th>Longest</th></tr>"
    table = f"<table><thead>{heading}</thead><tbody>{rows}</tbody></table>"
    return _section(
        "How long games last", "The share of games by number of moves.", _histogram(reports) + table
    )


def _histogram(reports: Sequence[Report]) -> str:
    shortest = min(report["length"]["min"] for report in reports)
    longest = max(report["length"]["max"] for report in reports)
    width = bar_width(shortest, longest)
    first, bars = shortest // width, longest // width - shortest // width + 1
    shares = []
    for report in reports:
        counts: Counter[int] = Counter()
        for bar in report["length"]["histogram"]:
            counts[bar["from"] // width - first] += bar["games"]
        shares.append({bar: games / report["games"] for bar, games in counts.items()})
    tallest = max((share for each in shares for share in each.values()), default=1)
    left, top, height = 40, 10, 140
    step = (_WIDTH - left - 10) / bars
    thickness = (step - 3) / len(reports)
    shapes = []
    for part in (0, 0.5, 1):
        y = top + height * (1 - part)
        shapes.append(f'<path class="rule" d="M{left} {y}H{_WIDTH}"/>')
        shapes.append(
            f'<text class="axis" x="{left - 6}" y="{y + 4}" text-anchor="end">{tallest * part:.0%}</text>'
        )
    for place, (style, each) in enumerate(zip(_series(reports), shares, strict=True)):
        for bar, share in each.items():
            x, tall = left + bar * step + place * thickness + 1.5, height * share / tallest
            shapes.append(
                f'<rect class="{style}" x="{x:.1f}" y="{top + height - tall:.1f}" '
                f'width="{thickness:.1f}" height="{tall:.1f}"/>'
            )
    for bar in range(0, bars, 1 + bars // 9):
        x = left + (bar + (0.5 if width == 1 else 0)) * step
        shapes.append(
            f'<text class="axis" x="{x:.1f}" y="{top + height + 18}" text-anchor="middle">'
            f"{(first + bar) * width:,}</text>"
        )
    return f'<svg viewBox="0 0 {_WIDTH} 180" role="img" aria-label="Game length">{"".join(shapes)}</svg>'


def _unused(report: Report) -> str:
    items = [f"<code>{escape(rule['path'])}</code> {escape(rule['text'] or '')}" for rule in report["unused"]]
    note = (
        "A rule comes into play by ruling out a move, and an effect by happening. "
        f"Rules and effects were watched in {report['traced_games']:,} games, actions and endings in all."
    )
    body = _list(items) if items else "<p>Everything came into play.</p>"
    return _section("Never came into play", note, body, wide=True)
