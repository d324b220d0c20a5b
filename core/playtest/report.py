"""From the games of a playtest to its report, and from two reports to what changed."""

from __future__ import annotations

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from turnout.core.playtest.games import Played, Trouble
from turnout.core.playtest.intervals import mean_interval, wilson

if TYPE_CHECKING:
    from turnout import Rules

Report = dict[str, Any]

NO_GAMES = "No game finished in the time allowed, so nothing was found out. The games may be endless."
_BARS = 20
_TRACED_TYPES = ("rule", "alternative", "effect")
_FEWEST_TO_COMPARE = 20


def summarise(rules: Rules, heading: Report, games: Sequence[Played]) -> Report:
    described = rules.describe()["rules"]
    endings = _endings(described, games)
    actions = [
        {
            "id": str(name),
            "moves": sum(game.actions[name] for game in games),
            "games": sum(name in game.actions for game in games),
        }
        for name in rules.rulebook["actions"]
    ]
    trouble = _trouble(games)
    sides = rules.rulebook.get("teams") or heading["players"]  # partners who win together win outright
    outright = [game for game in games if len({seat % sides for seat in game.winners}) == 1]
    return {
        "variant": str(rules.id),
        "title": str(rules.title),
        "house_rules": list(rules.house_rules),
        "options": dict(rules.options),
        **heading,
        "games": len(games),
        "ok": bool(games) and not trouble,
        "seats": [_seat(seat, games, outright) for seat in range(heading["players"])],
        "tied": _share(sum(bool(game.winners) for game in games) - len(outright), len(games)),
        "no_winner": sum(not game.winners for game in games),
        "length": _length([game.moves for game in games]),
        "endings": endings,
        "actions": actions,
        "unused": _unused(described, games),
        "traced_games": sum(game.coverage is not None for game in games),
        "trouble": trouble,
    }


def _share(count: int, games: int) -> Report:
    low, high = wilson(count, games)
    return {"games": count, "share": count / max(1, games), "low": low, "high": high}


def _seat(seat: int, games: Sequence[Played], outright: Sequence[Played]) -> Report:
    won = [game for game in games if seat in game.winners]
    scores = [game.scores[seat] for game in games if game.scores and not game.trouble]
    wins = _share(len(won), len(games))
    return {
        "seat": seat,
        "outright": _share(sum(seat in game.winners for game in outright), len(games)),
        "wins": len(won),
        "shared": sum(len(game.winners) > 1 for game in won),
        "win_rate": wins["share"],
        "low": wins["low"],
        "high": wins["high"],
        "mean_score": statistics.fmean(scores) if scores else 0.0,
    }


def _length(lengths: Sequence[int]) -> Report:
    mean, low, high = mean_interval(lengths)
    shortest, longest = min(lengths, default=0), max(lengths, default=0)
    width = bar_width(shortest, longest)
    counts = Counter(length // width for length in lengths)
    bars = range(shortest // width, longest // width + 1) if lengths else ()
    return {
        "mean": mean,
        "low": low,
        "high": high,
        "min": shortest,
        "median": statistics.median_low(lengths) if lengths else 0,
        "max": longest,
        "histogram": [
            {"from": bar * width, "to": (bar + 1) * width - 1, "games": counts[bar]} for bar in bars
        ],
    }


def bar_width(shortest: int, longest: int) -> int:
    """A power of two, so that the bars of two histograms can be merged onto one axis exactly."""
    width = 1
    while longest // width - shortest // width >= _BARS:
        width *= 2
    return width


def _endings(described: list[Report], games: Sequence[Played]) -> list[Report]:
    about = {
        rule["id"]: rule["text"] or rule.get("ruling", "") for rule in described if rule["type"] == "ending"
    }
    counts = Counter(game.ending for game in games)
    return [
        {
            "id": name,
            "about": about.get(name, ""),
            "games": counts[name],
            "share": counts[name] / max(1, len(games)),
        }
        for name in [*about, *sorted(counts.keys() - about.keys())]
    ]


def _unused(described: list[Report], games: Sequence[Played]) -> list[Report]:
    """What never came into play. What lies inside something unused is not listed again."""
    if not games:
        return []
    traced = set().union(*(game.coverage or () for game in games))
    seen = {
        "action": set().union(*(game.actions for game in games)),
        "ending": {game.ending for game in games},
    }

    def never_came_up(rule: Report) -> bool:
        if rule["type"] in seen:
            return rule["id"] not in seen[rule["type"]]
        return rule["type"] in _TRACED_TYPES and rule["path"] not in traced

    unused = [rule for rule in described if never_came_up(rule)]
    insides = tuple(f"{rule['path']}." for rule in unused)
    return [
        {key: rule[key] for key in ("path", "id", "type", "text", "source")}
        for rule in unused
        if not rule["path"].startswith(insides)
    ]


def _trouble(games: Sequence[Played]) -> list[Report]:
    alike: dict[Trouble, list[Played]] = defaultdict(list)
    for game in games:
        if game.trouble:
            alike[game.trouble].append(game)
    found = []
    for trouble, examples in sorted(alike.items(), key=lambda item: -len(item[1])):
        shortest = min(examples, key=lambda game: game.moves)
        found.append(
            {
                **vars(shortest.trouble or trouble),
                "games": len(examples),
                "seed": shortest.seed,
                "moves": shortest.moves,
            }
        )
    return found


def compare(before: Report, after: Report) -> list[str]:
    """The differences too large to be luck: those whose 95% intervals do not meet."""
    if min(before["games"], after["games"]) < _FEWEST_TO_COMPARE:
        return []
    found = []
    old, new = before["length"], after["length"]
    if _apart((old["low"], old["high"]), (new["low"], new["high"])):
        way = "longer" if new["mean"] > old["mean"] else "shorter"
        found.append(f"Games are {way}: {new['mean']:.1f} moves on average, against {old['mean']:.1f}.")

    def rate(subject: str, was: int, now: int) -> None:
        if _apart(wilson(was, before["games"]), wilson(now, after["games"])):
            old_rate, new_rate = was / before["games"], now / after["games"]
            way = "more" if new_rate > old_rate else "less"
            found.append(f"{subject} {way} often: {new_rate:.1%} of games, against {old_rate:.1%}.")

    for old, new in zip(before["seats"], after["seats"], strict=False):
        rate(f"Seat {new['seat']} wins outright", old["outright"]["games"], new["outright"]["games"])
    rate("The win is shared", before["tied"]["games"], after["tied"]["games"])
    rate("Nobody wins", before["no_winner"], after["no_winner"])
    for name, (was, now) in side_by_side([before, after], "endings", "games").items():
        rate(f"Games end as '{name}'", was, now)
    return found


def outcomes(reports: Sequence[Report]) -> dict[str, list[Report]]:
    """Who won in each report. A game counts in one row only, or in one for each partner of a team."""
    rows = {
        f"Seat {same[0]['seat']}": [seat["outright"] for seat in same]
        for same in zip(*(report["seats"] for report in reports), strict=True)
    }
    others = {
        "Tied or shared": [report["tied"] for report in reports],
        "Nobody": [_share(report["no_winner"], report["games"]) for report in reports],
    }
    return rows | {label: row for label, row in others.items() if any(each["games"] for each in row)}


def side_by_side(reports: Sequence[Report], section: str, figure: str) -> dict[str, list[int]]:
    """One figure of each ending or action in each report, with 0 where a report has no such thing."""
    columns = [{row["id"]: row[figure] for row in report[section]} for report in reports]
    return {name: [column.get(name, 0) for column in columns] for each in columns for name in each}


def _apart(one: tuple[float, float], other: tuple[float, float]) -> bool:
    return one[1] < other[0] or other[1] < one[0]
