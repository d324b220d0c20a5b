"""Closing and lengthening routes, and the game's own moments, such as making a row."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences.clauses import Deed
from turnout.core.sentences.grammar.holdings import Bound, compared
from turnout.core.sentences.grammar.productions import means, reads, refuses, rule
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import Comparison, Measure

_CLOSE = "(close~ [off | up] | complete~ | finish~ [off] | end~)"
rule("route", "(a | an | any | the) <ROUTE> [route | line]")
means("route", "(a | any | the) route", "")
rule("deed", f"{_CLOSE} <route>", lambda route: Deed("close", way=route))


def _lengthens(route: str, bound: Bound, beyond: Comparison | None = None) -> Deed | None:
    length = compared(Measure("route_length", route=route), bound, beyond)
    return Deed("play", conditions=(length,)) if route and length else None


rule(
    "lengthening",
    "(make~ | build~ | create~ | form~ | get~) <route> [of | that $is] <bound> $pieces [long"
    " | in length] [<beyond>] [long]",
    _lengthens,
)
rule(
    "lengthening",
    "(extend~ | continue~ | lengthen~ | add~ (to | on to | onto) | carry~ on | build~ (on | onto"
    " | on to)) <route>",
    lambda route: _lengthens(route, (">=", 2)),
)
rule("deed", "<lengthening>")
rule(
    "deed",
    "$play <things> (that | which | to | and) <lengthening>",
    lambda things, deed: replace(deed, things=things),
    cost=-1,
)
rule(
    "deed",
    "$play (a | the) $card (that | which) <deed>",
    lambda deed: (
        deed if deed.verb in ("close", "loop") or (deed.verb == "moment" and not deed.conditions) else None
    ),
)
_LOOP = "[closed | complete | full] (loop | circuit | ring | circle)"
rule(
    "deed",
    f"({_CLOSE} | make~ | turn~ | join~ [up] | form~) <route> (into | in | as) a {_LOOP}",
    lambda route: Deed("loop", way=route),
)
rule(
    "deed",
    f"({_CLOSE} | make~ | form~ | build~ | create~) (a | any) [closed] [<ROUTE>] {_LOOP} [of <ROUTE>]",
    lambda a, b: None if a and b else Deed("loop", way=a or b or ""),
)
rule(
    "deed",
    "[make~ | get~ | complete~ | form~ | line~ up | $has] [a] <MOMENT>",
    lambda word: Deed("moment", way=word),
)


@reads(
    "deed",
    "(make~ | get~ | complete~ | form~) a (line | row) [of <NUMBER> [[of $their] $pieces]]",
    "(get~ | make~ | line~ up) <NUMBER> [of $their] $pieces in a (row | line)",
)
def _makes_a_line(game: Lexicon, number: int | None) -> Deed | None:
    return Deed("moment", way=word) if (word := game.row(number)) else None


refuses("deed", "(bet~ | bid~ | drink~ | sing~ | dance~) [<count>]", "Nobody does that in this game.", cost=3)
