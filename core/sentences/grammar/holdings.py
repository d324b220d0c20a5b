"""What a player holds or has scored: "has five cards", "reaches 100"."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences.clauses import (
    IT,
    SUBJECT,
    Deed,
    Noun,
    Predicate,
    Things,
    is_,
)
from turnout.core.sentences.grammar.productions import means, reads, rule
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import (
    Among,
    Compare,
    Comparison,
    Condition,
    Conditions,
    Flag,
    Measure,
    Person,
    Pieces,
    changed,
    negated,
)
from turnout.core.sentences.refusals import Unreadable

STANDING = (
    *("youngest", "oldest", "dealer", "opener", "second", "seat", "after_dealer"),
    *("most", "fewest", "leaders", "trailers"),
)
Bound = tuple[Comparison, int]
LAST_PIECE, FIRST_MOVE, ABLE = Flag("last_piece"), Flag("first_move"), Flag("able")
CAN_PLAY = Flag("can_play", person=SUBJECT)
STOCK_EMPTY = Compare(Measure("stock"), "==", 0)


def compared(measure: Measure, bound: Bound, beyond: Comparison | None = None) -> Compare | None:
    if beyond and bound[0] != "reaches":
        return None
    return Compare(measure, beyond or bound[0], bound[1])


def exact_bound(bound: Bound) -> Bound:
    return ("==", bound[1]) if bound[0] == "reaches" else bound


def _held(pieces: Pieces | None = None) -> Measure:
    return Measure("held", SUBJECT, pieces)


def opposite_of(condition: Condition) -> Condition | None:
    opposite = negated((condition,))
    return opposite[0] if len(opposite) == 1 else None


# The draw pile
means(
    "stock",
    "[the] (stock [pile] | deck | pack | (draw | drawing | pick up) (pile | deck | stack) | stockpile"
    " | pile | stack | boneyard | bone yard | bag | spares | leftovers | (spare | leftover | unused) $cards)",
    True,
)
rule("stock", "[the] <STOCK>")

# What follows "has": each is some conditions on the subject.
_WHERE = "[$left] [$in_hand] [$left]"


@reads("holding", f"<things> {_WHERE}")
def _holds(game: Lexicon, things: Things) -> Conditions | None:
    if things.pieces == IT:
        return (Flag("able", person=SUBJECT),)
    if things.pieces == game.having("playable"):
        return (Flag("forced", False),) if things.how in ("another", "other") else (CAN_PLAY,)
    if things.both or things.how == "other" or things.pieces.traits & {"highest", "lowest"}:
        return None
    if things.how == "all":
        return (Compare(_held(things.pieces), ">=", game.copies(things.pieces)),)
    if things.how == "another":
        return (Compare(Measure("others_held", SUBJECT, things.pieces), ">=", 1),)
    return (Compare(_held(things.pieces), ">=", 1),)


@reads("holding", f"no <nouns> {_WHERE}")
def _holds_none(game: Lexicon, noun: Noun) -> Conditions:
    if noun.pieces == game.having("playable"):
        return (replace(CAN_PLAY, holds=False),)
    return (Compare(_held(noun.pieces), "==", 0),)


@reads("holding", "<bound> <noun> [<beyond>] [$in_hand] [<beyond>]")
def _holds_so_many(
    bound: Bound, noun: Noun, beyond: Comparison | None, late: Comparison | None
) -> Conditions | None:
    compare = compared(_held(noun.pieces), bound, beyond or late)
    return (compare,) if compare and (noun.plural or bound[1] == 1) and not (beyond and late) else None


rule(
    "holding",
    "<bound> other $pieces [$in_hand]",
    lambda bound: (Compare(Measure("others_held", SUBJECT), *bound),) if bound[0] != "reaches" else None,
)


@reads("holding", "<bound> [<noun>] [<beyond>] ($left [$in_hand] | $in_hand $left)")
def _has_left(bound: Bound, noun: Noun | None, beyond: Comparison | None) -> Conditions | None:
    compare = compared(
        Measure("left", SUBJECT, noun.pieces if noun else None),
        bound if beyond else exact_bound(bound),
        beyond,
    )
    return (compare,) if compare else None


@reads(
    "holding",
    "<bound> and <bound> <noun> [$in_hand]",
    "<bound> $pieces (and | but) <bound> <noun> [$in_hand]",
)
def _holds_between(low: Bound, high: Bound, noun: Noun) -> Conditions | None:
    if noun.named or "reaches" in (low[0], high[0]):
        return None
    return Compare(_held(), *low), Compare(_held(), *high)


rule(
    "holding",
    "between <NUMBER> and <NUMBER> <noun> [$in_hand]",
    lambda low, high, noun: (Compare(_held(noun.pieces), ">=", low), Compare(_held(noun.pieces), "<=", high)),
)
means("holding", f"($only a | a single) $card {_WHERE}", (Compare(Measure("left", SUBJECT), "==", 1),))
means("holding", "an empty hand | nothing $left", (Compare(Measure("left", SUBJECT), "==", 0),))
means(
    "holding",
    "nothing (playable | $fits)",
    (replace(CAN_PLAY, holds=False),),
)
means(
    "holding",
    "one $fits | a [legal | valid] (move | play) | a match",
    (CAN_PLAY,),
)
means("holding", "no [legal | valid] (move | play | moves)", (replace(CAN_PLAY, holds=False),))
means("holding", f"(nothing else | no other $pieces) {_WHERE}", (Flag("only", person=SUBJECT, pieces=IT),))
means(
    "holding",
    "(something | anything) else $fits | (another | any other) (choice | option | [legal] (move | play))",
    (Flag("forced", False),),
)
means("holding", "the same ($score | points | number of (points | pips))", (Flag("tie"),))
means("holding", "any [of them] | some", (Flag("able", person=SUBJECT),))
means("holding", "none [of them]", (Flag("able", False, SUBJECT),))
means(
    "holding",
    "no [other] (choice | option | alternative) | (nothing else | no other $pieces) ($fits | playable)"
    " | no other ((playable | legal) $pieces | [legal] (move | play | lead))",
    (Flag("forced"),),
)
rule(
    "holding",
    f"($only | nothing but) <things> {_WHERE}",
    lambda things: (
        (Flag("only", person=SUBJECT, pieces=things.pieces),)
        if things.named and things.pieces != IT
        else None
    ),
)
rule("holding", "<best>", lambda best: (Among(SUBJECT, best),))
for _name, _noun in (("score", "$points"), ("tricks", "trick~"), ("pips", f"(pips | spots | dots) {_WHERE}")):
    rule(
        "holding",
        f"<bound> {_noun} [<beyond>]",
        lambda bound, beyond, name=_name: (
            (c,) if (c := compared(Measure(name, SUBJECT), bound, beyond)) else None
        ),
    )
    means("holding", f"no {_noun}", (Compare(Measure(_name, SUBJECT), "==", 0),))
rule("holding", "a $score of <bound> [$points]", lambda bound: (Compare(Measure("score", SUBJECT), *bound),))
for _op, _more in ((">", "more"), ("<", "$fewer")):
    for _name, _noun in (("held", "$cards [$in_hand]"), ("score", "points")):
        rule(
            "holding",
            f"{_more} {_noun} than <person> [do~ | $has]",
            lambda person, op=_op, name=_name: (
                (Compare(Measure(name, SUBJECT), op, Measure(name, person)),)
                if isinstance(person, Person)
                else None
            ),
        )

rule("deed", "$has <holding>", lambda held: is_(*held))
rule(
    "deed",
    "(still $has | (have~ | 's) still got) <holding>",
    lambda held: is_(*changed(held, Measure, lambda m: _counted_as(m, "still"))),
    cost=-1,
)
rule(
    "deed",
    "(get~ | collect~ | gather~) <things> $in_hand",
    lambda game, things: is_(*held) if things.named and (held := _holds(game, things)) else None,
)
rule(
    "holding",
    "no <nouns> , (and | or) no <nouns>",
    lambda a, b: (Compare(_held(a.pieces | b.pieces), "==", 0),) if a.named and b.named else None,
)
rule("predicate", "have~ not got <holding>", lambda held: Predicate(is_(*held), "not"))
rule(
    "deed",
    "get~ <bound> $cards [<beyond>] [$in_hand]",
    lambda game, bound, beyond: (
        is_(held)
        if (held := compared(_held(), bound, beyond)) and bound[1] > max(game.deals.values(), default=0)
        else None
    ),
    cost=1,
)
_THE_MOVE = "(playing [it] | the move | (they | you) $play [it])"
rule(
    "deed",
    f"$has <holding> before {_THE_MOVE}",
    lambda held: is_(*changed(held, Measure, lambda m: _counted_as(m, "held"))),
)
rule(
    "deed",
    f"$has <holding> (after {_THE_MOVE} | afterwards)",
    lambda held: is_(*changed(held, Measure, lambda m: _counted_as(m, "after"))),
)


def _counted_as(measure: Measure, name: str) -> Measure:
    return replace(measure, name=name) if measure.name in ("held", "left", "still") else measure


rule(
    "deed",
    "($stuck_with | end~ up (left | stuck | caught) (with | holding)) <holding> | end~ up with <holding>",
    lambda a, b: is_(*counted_afterwards(a or b)),
)
rule("deed", "$is dealt <holding>", lambda held: Deed("was_dealt", conditions=held), cost=1)
rule("deed", "$only $has <holding>", lambda held: only_has(held))
rule(
    "deed",
    "(reach~ | get~ [up] to | hit~ | accumulate~ | collect~ | build~ up [to] | go~ (up to | to)) <holding>",
    lambda held: (
        is_(*held) if all(isinstance(c, Compare) and c.measure.name != "score" for c in held) else None
    ),
)
rule(
    "deed",
    "($is | get~ | go~ | come~) down to <bound> [$pieces] [$left] [$in_hand]",
    lambda bound: is_(Compare(Measure("after", SUBJECT), *exact_bound(bound))),
)
means(
    "deed",
    "($is | get~) (down to | on) $their (last | final) $card",
    is_(Compare(Measure("left", SUBJECT), "==", 1)),
)
rule(
    "deed",
    "$is (out of | void in) <nouns>",
    lambda noun: is_(Compare(_held(noun.pieces), "==", 0)) if noun.named else None,
)
means(
    "deed",
    "$is (stuck | blocked | knocking) | $is unable to (play | go | move)",
    is_(replace(CAN_PLAY, holds=False)),
)
means("deed", "$is (winning | ahead | in the lead | in first place)", is_(Among(SUBJECT, Person("leaders"))))
means("deed", "$is (losing | behind | in last place)", is_(Among(SUBJECT, Person("trailers"))))
rule(
    "deed",
    "$is <person>",
    lambda person: (
        is_(Among(SUBJECT, person)) if isinstance(person, Person) and person.name in STANDING else None
    ),
)
means(
    "deed",
    "have~ [already] (drawn | picked up) [a $card] [already | this turn | first]",
    is_(Flag("has_drawn", person=SUBJECT)),
)
means("deed", "(can | could) (play | lead) (something | anything) else", is_(Flag("forced", False)))
means("deed", "(can not (play | lead) anything | can (play | lead) nothing) else", is_(Flag("forced")))
means(
    "deed",
    "$is (void | (out of | void in) (the | that) [led] suit [led]) | $has no $pieces (of"
    " | in) the (suit led | led suit) | $has none of the suit [led]",
    is_(Flag("can_follow", False, SUBJECT)),
)
means("deed", "$is leading", is_(Flag("leading")))
means(
    "deed",
    "have~ not [yet] (drawn | picked up) [a $card] (this turn | yet)",
    is_(Flag("has_drawn", False, SUBJECT)),
)
rule(
    "deed",
    "have~ drawn <bound> $pieces (in this | this) turn",
    lambda bound: is_(Compare(Measure("drawn"), *bound)),
)
means("deed", "follow~ [suit | [the] colour] | match~ the (suit | colour)", Deed("follow"))
means(
    "deed",
    "($is (tied | level) | tie~) [for (the win | first [place] | the lead"
    " | [the] (lowest | highest) score) | on (points | pips | score)] [at the end]",
    is_(Flag("tie")),
)


def counted_afterwards(held: Conditions) -> Conditions:
    return tuple(
        Compare(replace(each.measure, name="after"), *exact_bound((each.op, each.to)))
        if isinstance(each, Compare)
        and each.measure.name in ("held", "left")
        and isinstance(each.to, int)
        and each.to < 4
        else each
        for each in held
    )


def only_has(held: Conditions) -> Deed | None:
    match held:
        case (Compare(Measure("held", _, pieces), ">=", 1),) if pieces:
            return is_(Flag("only", person=SUBJECT, pieces=pieces))
        case (Compare(op="reaches" | "==") as compare,):
            return is_(replace(compare, op="=="))
    return None


# Scores
_SCORE = Measure("score", SUBJECT)
_REACH = "reach~ | hit~ | get~ to | come~ to | make~ it to"
rule(
    "scoring",
    f"({_REACH}) [a $score of] <bound> [$points] [<beyond>]",
    lambda bound, beyond: compared(_SCORE, bound, beyond),
)
rule(
    "scoring",
    "($is [on | at] | land~ on | stand~ at) <bound> [$points] [<beyond>]",
    lambda bound, beyond: compared(_SCORE, bound if beyond else exact_bound(bound), beyond),
)
rule(
    "scoring",
    "(land~ | $is) exactly on <NUMBER> [$points] | exactly (reach~ | hit~) <NUMBER> [$points]",
    lambda a, b: Compare(_SCORE, "==", b if a is None else a),
)
rule(
    "scoring",
    "((go~ | get~) (over | past | above) | exceed~) <NUMBER> [$points]",
    lambda number: Compare(_SCORE, ">", number),
)
rule("scoring", "pass~ <NUMBER> $points", lambda number: Compare(_SCORE, ">", number))
rule(
    "scoring",
    "(reach~ | hit~) or (pass~ | exceed~ | go~ over) <NUMBER> [$points]",
    lambda number: Compare(_SCORE, ">=", number),
)
rule(
    "scoring",
    "(go~ | fall~ | drop~) (below | under) <NUMBER> [$points]",
    lambda number: Compare(_SCORE, "<", number),
)


@reads("scoring", "<scoring> , <usual>")
def _in_place_of_the_target(game: Lexicon, compare: Compare, usual: int) -> Compare:
    if usual != game.settings.get("target"):
        raise Unreadable(f"This game is not played to {usual}.")
    return compare


rule("deed", "<scoring>", lambda compare: is_(compare))


@reads("deed", "(finish~ | end~) (a | the) $deal (on | with | at) [a $score of] <bound> [$points]")
def _finishes_on(bound: Bound) -> Deed:
    return Deed("moment", way="deal_ends", conditions=(Compare(_SCORE, *exact_bound(bound)),))


means(
    "deed",
    "$is (down to | on) $their (last | final) $card (after [it | that] | afterwards)",
    is_(Compare(Measure("after", SUBJECT), "==", 1)),
)
rule("deed", "end~ up holding <holding>", lambda held: is_(*counted_afterwards(held)))
rule(
    "deed",
    "($is | get~) down to <NUMBER> $cards <beyond>",
    lambda number, beyond: is_(Compare(Measure("left", SUBJECT), beyond, number)),
)

for _op, _pattern in (("==", "exactly"), (">=", "at least"), ("<=", "at most")):
    rule(
        "holding",
        f"{_pattern} minus <NUMBER> $points",
        lambda number, op=_op: (Compare(_SCORE, op, -number),),
    )
means(
    "scoring",
    "($is | go~) (negative | below zero | into (minus | negative) [figures | numbers | points])",
    Compare(_SCORE, "<", 0),
    cost=1,
)
