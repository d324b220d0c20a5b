"""The tally of a match: what each deal came to, the totals, and when it is over."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from turnout.core import limits
from turnout.core.runtime.operations import whole

KINDS = ("best_of", "won", "to", "deals")
BY_DEALS_WON = KINDS[:2]


class Terms(NamedTuple):
    kind: str
    target: int
    lowest_wins: bool
    sides: int | None  # how many teams there are


class DealResult(msgspec.Struct, frozen=True, gc=False):
    deal: int
    opener: int
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    reason: str


class Match(msgspec.Struct, frozen=True):
    """`deal` is the one being played, or the last."""

    deal: int
    totals: tuple[int, ...]
    results: tuple[DealResult, ...] = ()


def deal_number(match: Match | None) -> int:
    return match.deal if match else 1


def total_of(match: Match | None, seat: int) -> int:
    return match.totals[seat] if match else 0


def with_partners(winners: Sequence[int | None], sides: int | None, players: int) -> list[int]:
    sides = sides or players
    winning = {seat % sides for seat in winners if seat is not None}
    return [seat for seat in range(players) if seat % sides in winning]


def counted(terms: Terms, match: Match, result: DealResult) -> Match:
    seats = range(len(match.totals))
    gains = [int(seat in result.winners) for seat in seats] if terms.kind in BY_DEALS_WON else result.scores
    totals = tuple(total + gain for total, gain in zip(match.totals, gains, strict=True))
    whole(max(map(abs, totals)))
    return Match(match.deal, totals, (*match.results, result))


def _is_against_the_game(match: Match) -> bool:
    """Whether the table has won or lost each deal as one, and lost some."""
    sizes = {len(result.winners) for result in match.results}
    return sizes <= {0, len(match.totals)} and (0 in sizes or len(match.totals) == 1)


def is_over(terms: Terms, match: Match) -> bool:
    if terms.kind in ("to", "won"):
        return max(match.totals) >= terms.target or match.deal >= limits.DEALS
    left = terms.target - match.deal
    if terms.kind == "deals" or left <= 0:
        return left <= 0
    best, *rest = sorted(match.totals[: terms.sides], reverse=True)
    if not rest:
        return 2 * best > terms.target or 2 * (best + left) <= terms.target
    return best - rest[0] > left


def leaders(terms: Terms, match: Match, among: Sequence[int]) -> list[int]:
    if not among:
        return []
    best = (min if terms.lowest_wins else max)(match.totals[seat] for seat in among)
    return with_partners([s for s in among if match.totals[s] == best], terms.sides, len(match.totals))


def winners(terms: Terms, match: Match) -> list[int]:
    """Those who play together against the game must win more than half of the deals."""
    if terms.kind == "best_of" and _is_against_the_game(match) and 2 * max(match.totals) <= terms.target:
        return []
    return leaders(terms, match, range(len(match.totals)))
