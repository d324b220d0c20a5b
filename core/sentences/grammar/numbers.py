"""Numbers: how many pieces, how many points, and bounds such as "twelve or more"."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from turnout.core.sentences.clauses import SUBJECT
from turnout.core.sentences.grammar.productions import means, refuses, rule
from turnout.core.sentences.meaning import Amount, Measure


class Count(NamedTuple):
    amount: Amount
    extra: bool = False  # "two more"
    bare: bool = False  # without "cards"
    only: bool = False


class Points(NamedTuple):
    amount: int | Measure
    verb: str = "score"  # or bonus, or penalty
    extra: bool = False


rule("signed", "[plus] <NUMBER>")
rule("signed", "(minus | negative) <NUMBER>", lambda number: -number)

for _op, _pattern in {
    "reaches": "<NUMBER>",
    "==": "(exactly | precisely | $only) <NUMBER> | <NUMBER> (exactly | on the (dot | nose))",
    ">=": "(at least | no $fewer than) <NUMBER> | <NUMBER> (or (more | over | above | higher) | plus)",
    "<=": "(at most | no more than | up to | a maximum of) <NUMBER>"
    " | <NUMBER> or ($fewer | under | below | lower)",
    ">": "(more than | over | above | higher than | greater than) <NUMBER>",
    "<": "($fewer than | under | below | lower than) <NUMBER>",
}.items():
    rule("bound", _pattern, lambda first, second=None, op=_op: (op, first if first is not None else second))

# What may follow the noun: "12 cards or more".
means("beyond", "or (more | over | above | higher)", ">=")
means("beyond", "or ($fewer | under | below | lower)", "<=")
means("beyond", "exactly | on the (dot | nose)", "==")

rule("count", "<NUMBER> [penalty | new] $pieces", lambda number: Count(number))
rule("count", "<NUMBER>", lambda number: Count(number, bare=True))
rule(
    "count",
    "(<NUMBER> $more | (another | an $more) <NUMBER>) [$pieces]",
    lambda a, b: Count(b if a is None else a, True),
)
rule("count", "<NUMBER> $pieces (more | extra)", lambda number: Count(number, True))
means("count", "a [single | penalty | new] $card", Count(1))
means("count", "the one $card", Count(1, only=True), cost=-1)
means("count", "another [$card | one] | (an | a) $more ($card | one)", Count(1, True))
rule("count", "($only | exactly) <count>", lambda count: None if count.only else count._replace(only=True))
means(
    "count",
    "as many $cards as (its | the | that | the $card 's) (number | value | pips) [on (it | the $card)]"
    " | as many $cards as (it | the $card) (shows | says) | that many [$cards]",
    Count(Measure("number")),
)
rule(
    "count",
    "(a | <NUMBER>) $pieces (for $each | per) <unit>",
    lambda number, unit: Count(
        Measure(unit.name, unit.person, unit.pieces, times=1 if number is None else number)
    ),
)
refuses("count", "(some | a few | several | lots of | a couple of) [$cards]", "Say how many, as a number.")

rule("points", "<signed> $points", lambda number: Points(number))
rule(
    "points",
    "(<signed> (more | extra | additional) | (another | an (extra | additional)) <signed>) $points",
    lambda a, b: Points(b if a is None else a, extra=True),
)
rule("points", "<signed> $points (more | extra)", lambda number: Points(number, extra=True))
rule(
    "points",
    "<NUMBER> $points (on | onto | added to) $their $score",
    lambda number: Points(number, extra=True),
)
rule("points", "<NUMBER> $points against (you | them)", lambda number: Points(number, "penalty", True))
means("points", "a point", Points(1))
means("points", "an (extra | additional) point | another point", Points(1, extra=True))
for _verb in ("bonus", "penalty"):
    rule(
        "points",
        f"[an extra] <NUMBER> [extra] {_verb} $points"
        f" | (a | an) [extra] (<NUMBER> $points {_verb} | {_verb} of <NUMBER> [$points])",
        lambda *numbers, verb=_verb: Points(next(n for n in numbers if n is not None), verb, True),
    )
    means("points", f"(a | an extra) {_verb} point", Points(1, _verb, True))
    rule(
        "points",
        f"(a | an) (minus <NUMBER> [$points] {_verb} | {_verb} of minus <NUMBER> [$points])",
        lambda a, b: Points(-(b if a is None else a), extra=True),
    )
rule("points", "<NUMBER> [$points] off [$their $score]", lambda number: Points(-number, extra=True))
means(
    "points",
    "(its | the $card 's | that $card 's) (number | pips | face value) [(in | as) points]"
    " | as many points as its number",
    Points(Measure("number")),
)
rule(
    "points",
    "<points> (for $each | per) <unit>",
    lambda points, unit: (
        points._replace(amount=Measure(unit.name, unit.person, unit.pieces, times=points.amount))
        if isinstance(points.amount, int)
        else None
    ),
)

rule("sum", "<signed> (for $each | per) <unit>", lambda times, unit: Points(replace(unit, times=times)))
rule(
    "unit",
    "<nouns> ([$left] $in_hand | $left | [that] (they | you) ([still] $has [$left] [$in_hand]"
    " | $stuck_with))",
    lambda noun: Measure("held", SUBJECT, noun.pieces),
)
means("unit", "trick [[that] (they | you) [have] (win~ | take~) | won | taken]", Measure("tricks", SUBJECT))
means("unit", "$card (in | of) (it | the (route | loop))", Measure("length"))
means("unit", "pip [on it | on the $card]", Measure("number"))

# A new number for something, and the one that it replaces.
rule("becomes", "($is [only] | become~) <NUMBER> [$pieces] , [<usual>]", lambda new, old: (new, old))
rule(
    "becomes",
    "($is (reduced | lowered | cut | increased | raised | changed | set) | go~ (up | down) | drop~ | rise~)"
    " [from <NUMBER>] to <NUMBER> [$pieces]",
    lambda old, new: (new, old),
)
