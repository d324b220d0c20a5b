"""Leading, and winning tricks and what is in them."""

from __future__ import annotations

from turnout.core.sentences.clauses import IT, Deed, Things
from turnout.core.sentences.grammar.holdings import FIRST_MOVE
from turnout.core.sentences.grammar.productions import means, reads, rule
from turnout.core.sentences.meaning import Compare, Condition, Flag, Measure

rule(
    "deed",
    "lead~ [with | off with] [<things>] | (start~ | open~ | begin~ | lead~) (a | the) trick with <things>",
    lambda game, a, b: (
        Deed("lead", a or b)
        if game.has("trick") or not (a or b)
        else Deed("play", a or b, conditions=(FIRST_MOVE,), way="open")
    ),
)
rule(
    "deed",
    "lead~ [to] <occasion> [with <things>]",
    lambda when, things: Deed("lead", things, conditions=(when,)),
)
_WIN = "(win~ | take~ | get~ | collect~ | capture~)"
means("deed", f"{_WIN} (a [single] | any | the | $each) trick | {_WIN} any tricks", Deed("win_trick"))
rule(
    "deed",
    f"{_WIN} <occasion>",
    lambda when: Deed("win_trick", conditions=(when,)) if is_a_trick(when) else None,
)


# To "win a trick with an ace" may be to win it by playing one, so that needs "in it".
@reads(
    "deed",
    f"{_WIN} (the trick with | (a | any | the) trick (containing | that ($has | contain~ | include~)"
    f" | holding)) <things> [in it]",
    f"{_WIN} (a | any) trick with <things> in it",
)
def _wins_a_trick_holding(things: Things) -> Deed | None:
    holds = Compare(Measure("in_trick", None, things.pieces), ">=", 1)
    return Deed("win_trick", conditions=(holds,), way="with") if things.named and not things.both else None


rule(
    "deed",
    f"{_WIN} (a | any | the) trick (with no | without [any | a] | that $has no | containing no) (<nouns>"
    " | <POINTS>) [in it]",
    lambda a, b: Deed(
        "win_trick", conditions=(Compare(Measure("in_trick", None, (a or b).pieces), "==", 0),)
    ),
)
rule(
    "deed",
    f"({_WIN} | $stuck_with | (get~ stuck | end~ up | wind~ up) (taking | winning) | (end~ | wind~) up with"
    f" | pick~ up | grab~ | catch~"
    " | eat~) <things> [in (a | the | $their) trick~]",
    lambda game, things: (
        Deed("take", things) if game.has("trick") and (things.named or things.pieces == IT) else None
    ),
)
rule(
    "deed",
    f"{_WIN} <bound> trick~ [<beyond>]",
    lambda bound, beyond: _in_all(Measure("tricks"), beyond or bound[0], bound[1]),
)
means(
    "deed",
    f"{_WIN} no tricks [at all] | (go~ | get~ through) (a | the) [whole] $deal without {_WIN}"
    " (a [single] trick | any tricks)",
    Deed("took", conditions=(Compare(Measure("tricks"), "==", 0),)),
)
rule(
    "deed",
    f"{_WIN} no <nouns> [at all]",
    lambda game, noun: (
        _in_all(Measure("taken", None, noun.pieces) if noun.named else Measure("tricks"), "==", 0)
        if game.has("trick")
        else None
    ),
)
rule(
    "deed",
    f"{_WIN} <bound> <noun> [<beyond>]",
    lambda game, bound, noun, beyond: (
        _in_all(Measure("taken", None, noun.pieces), beyond or bound[0], bound[1])
        if game.has("trick") and noun.named and noun.plural
        else None
    ),
)
rule(
    "deed",
    "(take~ | score~ | get~ | collect~) <bound> $points [<beyond>] (in | during) (a | the | one"
    " | that) [single] $deal",
    lambda game, bound, beyond: (
        _in_all(Measure("points_taken"), beyond or bound[0], bound[1])
        if game.has("trick") and (beyond or bound[0] != "reaches")
        else None
    ),
)
means(
    "deed",
    "(take~ | win~ | score~ | get~) (no | zero | 0) points [at all]",
    Deed("took", conditions=(Compare(Measure("points_taken"), "==", 0),)),
)
rule(
    "deed",
    f"{_WIN} ((all [of] the | all | every [single]) trick~ | all [the] <NUMBER> tricks)",
    lambda game, number: (
        Deed("took", conditions=(Flag("all_tricks"),)) if number in (None, *game.deals.values()) else None
    ),
)
rule(
    "deed",
    "<deed> (in | during | for) (a | the | that) [whole | single] $deal",
    lambda deed: deed if deed.verb in ("took", "take", "win_trick") else None,
)


def is_a_trick(when: Condition) -> bool:
    return when == Flag("last_trick") or (isinstance(when, Compare) and when.measure.name == "trick")


def _in_all(measure: Measure, op: str, number: int) -> Deed:
    return Deed("took", conditions=(Compare(measure, op, number),))  # type: ignore[arg-type]
