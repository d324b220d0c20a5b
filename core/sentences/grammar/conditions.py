"""What may be so at the table: "they hold five cards", "the stock is empty", "on the first trick"."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences.clauses import (
    IT,
    SOMEONE,
    SUBJECT,
    THEY,
    YOU,
    Clause,
    Deed,
    Frame,
    Noun,
    Things,
    does,
    is_,
)
from turnout.core.sentences.grammar.productions import means, reads, refuses, rule
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import (
    Among,
    At,
    Compare,
    Comparison,
    Condition,
    Conditions,
    Either,
    Flag,
    Measure,
    Moment,
    Person,
    Pieces,
    Shows,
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


def _exactly(bound: Bound) -> Bound:
    return ("==", bound[1]) if bound[0] == "reaches" else bound


def _held(pieces: Pieces | None = None) -> Measure:
    return Measure("held", SUBJECT, pieces)


def _not(condition: Condition) -> Condition | None:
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


@reads("holding", "<bound> [<noun>] [<beyond>] ($left [$in_hand] | $in_hand $left)")
def _has_left(bound: Bound, noun: Noun | None, beyond: Comparison | None) -> Conditions | None:
    compare = compared(
        Measure("left", SUBJECT, noun.pieces if noun else None), bound if beyond else _exactly(bound), beyond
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
    "nothing (to play | playable | [that] (you | they) can play | that (fits | matches | goes))",
    (replace(CAN_PLAY, holds=False),),
)
means(
    "holding",
    "one (that (fits | matches | goes) | [that] (you | they) can play) | a [legal | valid] (move | play)"
    " | a match",
    (CAN_PLAY,),
)
means("holding", "no [legal | valid] (move | play | moves)", (replace(CAN_PLAY, holds=False),))
means("holding", f"(nothing else | no other $pieces) {_WHERE}", (Flag("only", person=SUBJECT, pieces=IT),))
means(
    "holding",
    "(something | anything) else (to (play | lead) | [that] (you | they) (can | could) (play | lead)"
    " | that (goes | fits | matches))"
    " | (another | any other) (choice | option | [legal] (move | play))",
    (Flag("forced", False),),
)
means("holding", "the same ($score | points | number of (points | pips))", (Flag("tie"),))
means("holding", "none [of them]", (Flag("able", False, SUBJECT),))
means(
    "holding",
    "no [other] (choice | option | alternative) | (nothing else | no other $pieces) (to (play | lead)"
    " | [that] (you | they) (can | could) (play | lead | lay | put down | use)"
    " | (that | which) (can be $played | match~ | fit~ | go~ | $is playable) | playable)"
    " | no other (playable $pieces | [legal] (move | play))",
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

rule("deed", "[still] $has <holding>", lambda held: is_(*held))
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
    return replace(measure, name=name) if measure.name in ("held", "left") else measure


rule(
    "deed",
    "($is | end~ up) (left | stuck | caught) (with | holding) <holding> | end~ up with <holding>",
    lambda a, b: is_(*_afterwards(a or b)),
)
rule("deed", "$is dealt <holding>", lambda held: Deed("was_dealt", conditions=held), cost=1)
rule("deed", "$only $has <holding>", lambda held: only_has(held))
rule(
    "deed",
    "(reach~ | get~ [up] to | hit~ | go~ (up to | to)) <holding>",
    lambda held: (
        is_(*held) if all(isinstance(c, Compare) and c.measure.name != "score" for c in held) else None
    ),
)
rule(
    "deed",
    "($is | get~ | go~ | come~) down to <bound> [$pieces] [$left] [$in_hand]",
    lambda bound: is_(Compare(Measure("after", SUBJECT), *_exactly(bound))),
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
    "$is (void | out of (the | that) suit [led]) | $has none of the suit [led]",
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


def _afterwards(held: Conditions) -> Conditions:
    return tuple(
        Compare(replace(each.measure, name="after"), *_exactly((each.op, each.to)))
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
    lambda bound, beyond: compared(_SCORE, bound if beyond else _exactly(bound), beyond),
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
    return Deed("moment", way="deal_ends", conditions=(Compare(_SCORE, *_exactly(bound)),))


# Whole clauses
def _about(person: Person, *conditions: Condition | None) -> Clause | None:
    return (
        does(person, is_(*filter(None, conditions)))
        if isinstance(person, Person) and all(conditions)
        else None
    )


rule("state", "<whose> $score <scoring>", _about)
rule("state", "(a | any) $score <scoring>", lambda compare: _about(SOMEONE, compare))
rule(
    "state",
    "<whose> hand ($is | reach~ | hit~ | (get~ | grow~) to | $has) <holding>",
    lambda person, held: _about(person, *held),
)
rule(
    "state",
    "(a | any) hand (reach~ | hit~ | (get~ | grow~) to | $has) <holding>",
    lambda held: _about(SOMEONE, *held),
)
rule(
    "state",
    "<whose> hand $is empty",
    lambda person: _about(person, Compare(Measure("left", SUBJECT), "==", 0)),
)

means("be", "$is", True)
means("be", "$is not | have~ not [yet] been | 's not been", False)
_IT = "(it | that | this | they | the $card [played] | that $card)"
_LAST = (
    "($their | the) [very] (last | final) [remaining] ($card | one) [$left] [$in_hand]"
    " [(they | you) $has [$left]]"
    " | ($their | the) only [remaining] ($card | one) [$left] [$in_hand]"
    " [[that] (they | you) $has [$left] [$in_hand]]"
    " | the last $card in the hand of the ($player | one) who $play it"
)
rule("state", f"{_IT} <be> ({_LAST})", lambda so: replace(LAST_PIECE, holds=so))
means(
    "state",
    "(it | that | this) (empty~ $their hand | end~ the game | take~ (you | them) out | win~ the game)",
    LAST_PIECE,
)
rule(
    "state",
    f"{_IT} <be> (all | the only thing) [that] (you | they) $has [$left]",
    lambda so: Flag("only", so, THEY, pieces=IT),
)
rule(
    "state",
    f"{_IT} <be> ($their only (choice | option | [legal] (move | play) | playable $card)"
    " | the only ($card | one | thing) [that] (you | they) can (play | lead))",
    lambda so: Flag("forced", so),
)
rule(
    "state",
    "<subject> <be> all [that] (you | they) $has [$left]",
    lambda things, so: Flag("only", so, THEY, pieces=things.pieces),
)
rule(
    "state",
    f"{_IT} <be> <things>",
    lambda so, things: Shows("piece", things.pieces, so) if things.named and things.pieces != IT else None,
)
rule(
    "state",
    f"{_IT} <be> <quality>",
    lambda so, quality: Shows("piece", quality.pieces, so) if quality.named else None,
)
rule(
    "state",
    "(it | $their $card | the $card) ($has | show~) (<features> | [a | an] <TERM>) [on it]",
    lambda game, a, b: (
        Shows("piece", (a or b).pieces) if a or b.facet == "route" or game.has_blanks else None
    ),
)
rule(
    "state",
    "its (rank | number | value) <be> <quality>",
    lambda so, quality: Shows("piece", quality.pieces, so) if quality.pieces.traits else None,
)
rule("state", f"{_IT} <be> (higher | bigger)", lambda game, so: Shows("piece", game.having("higher"), so))
rule("state", f"{_IT} <be> (lower | smaller)", lambda game, so: Shows("piece", game.having("lower"), so))
means("match", "match~ | $has | $is", True)
means("match", "do~ not (match | have) | $is not", False)
for _names, _what in (("number | rank | value", "number"), ("suit", "suit"), ("colour", "colour")):
    rule(
        "state",
        f"{_IT} <match> (the same | the | in | the top $card 's) ({_names}) [(as | of) the (top | last"
        " | previous) $card]"
        f" | the ({_names}) <match> [the same]",
        lambda game, a, b, what=_what: Shows("piece", game.having(f"same {what}"), bool(a or b)),
    )
means("state", f"{_IT} do~ not (match | fit)", Flag("matches", False))
_TOP = (
    "the (top | last | previous) $card [played | (of | on) the (pile | $discards)]"
    " | the $card (on top | below | underneath | before) [it]"
)
rule(
    "state",
    f"({_TOP}) <be> <things>",
    lambda so, things: Shows("top", things.pieces, so) if things.pieces != IT else None,
)
rule(
    "state",
    "(<subject> <be> | there <be> <things>) (on top [of the (pile | $discards)] | showing)",
    lambda a, so, so2, b: Shows("top", (a or b).pieces, bool(so or so2)),
)
rule(
    "state",
    "the ($card led | led $card | lead) <be> <things>",
    lambda so, things: Shows("led", things.pieces, so),
)
rule("state", "(it | this | we) <be> <occasion>", lambda so, occasion: occasion if so else _not(occasion))
rule("state", "(it | this) <be> [in | on] <place>", lambda so, place: replace(place, holds=so))

rule(
    "state",
    "<stock> <be> [all] (empty | exhausted | gone | used up | finished | out | done)",
    lambda _, so: STOCK_EMPTY if so else _not(STOCK_EMPTY),
)
rule("state", "<stock> [have~ | 's] (run~ (out | dry) [of $cards] | empty~)", lambda _: STOCK_EMPTY)
rule(
    "opener",
    "no [more] $cards [$left] (to $draw | in <stock>) [?] | <stock> (empty | gone) [?]",
    lambda *_: Frame("if", (STOCK_EMPTY,)),
)
rule(
    "state", "there $is (no [more] $pieces | nothing) [$left] (in <stock> | to $draw)", lambda _: STOCK_EMPTY
)
rule(
    "state",
    "(we | you) run~ out of $cards (to $draw | in <stock>) | the $cards run~ out",
    lambda _: STOCK_EMPTY,
)
rule(
    "state",
    "the last $card ($is (drawn | picked up) [from <stock>] | (in | of) <stock> $is (drawn | taken))",
    lambda *_: STOCK_EMPTY,
)
rule(
    "state",
    "there $is [still] [any] $cards [$left] in <stock> | <stock> [still] $has [any] $cards [$left]",
    lambda *_: _not(STOCK_EMPTY),
)
rule(
    "state",
    "<stock> ($has | $is down to | get~ down to) <bound> [$pieces] [<beyond>] [$left]",
    lambda _, bound, beyond: _stock(bound, beyond),
)
rule(
    "state",
    "(there $is <bound> $pieces [<beyond>] [$left] | <bound> $pieces ($is left | remain~)) in <stock>",
    lambda a, beyond, b, _: _stock(a or b, beyond),
)


def _stock(bound: Bound, beyond: Comparison | None) -> Compare | None:
    compare = compared(Measure("stock"), bound, beyond)
    return replace(compare, op="<=") if compare and compare.op == "reaches" else compare


_OF_US = "($players | $player | of (us | you) | playing) [playing | in the game]"
rule(
    "table",
    f"<bound> {_OF_US} [<beyond>]",
    lambda bound, beyond: compared(Measure("players"), bound if beyond else _exactly(bound), beyond),
)
rule(
    "table",
    f"<NUMBER> or <NUMBER> {_OF_US}",
    lambda a, b: Either((Compare(Measure("players"), "==", a), Compare(Measure("players"), "==", b))),
)
rule(
    "state",
    "(there $is | we $is | (you | we) ($has | play~ with | $is playing with) | it $is"
    " | playing with) [$only] [the] <table>",
)
rule("state", "there $is not <table>", _not)
rule(
    "state",
    "(there $is | we $is) <bound>",
    lambda bound: Compare(Measure("players"), *_exactly(bound)),
    cost=1,
)
rule(
    "state",
    "<bound> [$players | of us] ($is playing | play)",
    lambda bound: Compare(Measure("players"), *_exactly(bound)),
)
rule("state", "it $is a <NUMBER> $player game", lambda number: Compare(Measure("players"), "==", number))

means(
    "state",
    "(there | it) $is [still] (tied | level | even | drawn) | (we | you) (tie | draw level)"
    " | (there | it) $is [still] a (tie | draw | dead heat) [for (the win | first [place])]"
    " | the game ($is | end~ in) a (tie | draw)"
    " | the game ($is | end~) (tied | drawn | level) | it end~ (level | in a (tie | draw))"
    " | (nobody | no one) wins | [the] (scores | totals) $is (tied | level | equal | the same)"
    " | ((two | 2) [or more] | several) ($players | of (us | you)) ($is (tied | level) | tie"
    " | (have | finish (with | on)) the same ($score | points | number of (points | pips)))"
    " [for (the win | first [place] | the lead | [the] (lowest | highest) score"
    " | [the] fewest [$cards | pips]) | on (points | pips | score)] [at the end]",
    Flag("tie"),
)
rule(
    "state",
    "[the] play <be> [going] (backwards | reversed | the other way)",
    lambda so: Flag("backwards", so),
)
means("state", "play go~ backwards", Flag("backwards"))


@reads(
    "state",
    "<STATED> <be> [already | yet] <STATE> [yet | already | first]",
    "(they | it) [<STATED>] <be> <STATE> [yet]",
)
def _state(stated: str | None, so: bool, state: str) -> Flag | None:
    return Flag("state", so, word=state) if stated in (None, state) else None


rule(
    "state",
    "<subject> ((have~ | 's) [already] been $played | (have~ | 's) (gone | come out))",
    lambda things: _played(things, True),
    cost=1,
)
rule("state", "<subject> (have~ not [yet] been $played [yet])", lambda things: _played(things, False))
rule(
    "state",
    "no <nouns> have~ [yet] been $played [yet]",
    lambda noun: _played(Things(noun.pieces, noun.named), False),
)


def _played(things: Things, has: bool) -> Compare | None:
    if not things.named or things.both or things.how == "all" or things.pieces.traits:
        return None
    return Compare(Measure("played", None, things.pieces), ">=" if has else "==", int(has))


rule(
    "state",
    "(the trick | it) (do~ not (hold | contain | have | include) <things>"
    " | ($has | contain~) no <nouns>) [in it]",
    lambda a, b: Compare(Measure("in_trick", None, (a or b).pieces), "==", 0) if (a or b).named else None,
)
rule(
    "state",
    "(the trick | it) (hold~ | contain~ | $has | include~) <things> [in it]"
    " | there $is <things> in the trick",
    lambda a, b: (
        Compare(Measure("in_trick", None, (a or b).pieces), ">=", 1)
        if (a or b).named and not (a or b).both
        else None
    ),
)
rule(
    "state",
    "(it | the (route | loop)) $is <bound> $pieces [long] [<beyond>]",
    lambda bound, beyond: compared(Measure("length"), bound, beyond),
)
means(
    "state",
    "(possible | able | (you | they | he | she | the $player) (can [do so] | could | $is able [to]))",
    ABLE,
)
means(
    "state",
    "(you | they | he | she | the $player) (can not | could not | $is (unable | not able) [to])",
    replace(ABLE, holds=False),
)
means("state", "(you | they) ((have~ | $is forced) to | must) | (forced | necessary)", Flag("forced"))
means(
    "state",
    "(you | they) (like | want [to] | wish | choose [to] | do not want to | prefer | feel like it)",
    Flag("wished"),
)
means("state", "played | laid | placed", does(YOU, Deed("play", Things(IT))))
means("state", "led", does(YOU, Deed("lead", Things(IT))))
refuses(
    "state",
    "(you | they | someone | a $player) (forget~ | cheat~ | lie~ | talk~ | laugh~ | $is caught"
    " | $is too slow)",
    "The game cannot tell when that happens. A rule can only depend on what is played, drawn or held.",
)

# Times in the game, which may follow "it is", "on" or "during".
_OF_IT = "[of (the | a | each | every) ($game | $deal)]"
_FIRST = "[very] (first | opening | 1st)"
means(
    "occasion",
    f"[the] {_FIRST} (move | turn | go | play | $card [$played]) {_OF_IT} | the opening",
    FIRST_MOVE,
)
means(
    "occasion",
    f"$their {_FIRST} (move | turn | go | play | $card | mark) {_OF_IT}",
    Flag("first_turn", person=SUBJECT),
)
means("occasion", f"(the | $their) {_FIRST} lead {_OF_IT}", Flag("first_lead"))
means("occasion", f"[the] [very] (last | final) trick {_OF_IT}", Flag("last_trick"))
means("occasion", f"the opening trick {_OF_IT}", Compare(Measure("trick"), "==", 1))
for _name, _noun in (("trick", "trick"), ("deal", "$deal")):
    rule(
        "occasion",
        f"[the] [very] <ORDINAL> {_noun} {_OF_IT} | {_noun} [number] <NUMBER>",
        lambda a, b, name=_name: Compare(Measure(name), "==", b if a is None else a),
    )
rule(
    "occasion", f"the first <NUMBER> tricks {_OF_IT}", lambda number: Compare(Measure("trick"), "<=", number)
)
rule("occasion", "the first <NUMBER> $deals", lambda number: Compare(Measure("deal"), "<=", number))

rule(
    "place",
    "[the | a | an | any | one of the] <PLACE> [square | squares | space | cell | spot | box] [of the board]",
    lambda place: At((place,)),
)
rule(
    "place", "<place> , (or | nor) [in | on] <place>", lambda a, b: At(tuple(sorted({*a.places, *b.places})))
)

# Phrases that limit a verb.
rule("timing", "(on | in | during | for | as | to | with) <occasion>")
rule("timing", "after <occasion>", lambda occasion: _after(occasion))
rule("timing", "from <occasion> [on | onwards]", lambda c: _from(c))
rule(
    "timing",
    "before <occasion>",
    lambda c: replace(c, op="<") if isinstance(c, Compare) and c.op == "==" else None,
)
rule("timing", "(with | for | in (a game | games) (of | with | for)) <table>")
rule(
    "timing",
    "(in | for) [a] <NUMBER> ($player | handed) (game | games)",
    lambda number: Compare(Measure("players"), "==", number),
)
means(
    "timing",
    "in (a tie | [the] (event | case) of a (tie | draw)) | on a tie | to break (a tie | ties)",
    Flag("tie"),
)
rule("adjunct", "<timing>")
rule("adjunct", "<occasion>", lambda when: when if isinstance(when, Compare) else None, cost=1)
means("adjunct", "first (go | move | turn)", FIRST_MOVE)
means("adjunct", "first trick", Compare(Measure("trick"), "==", 1))
means(
    "adjunct",
    f"(as | for) ({_LAST}) | last | to (go out | finish | win [the game] | end the game) | as a finisher",
    LAST_PIECE,
)
means("adjunct", "to (start | open | begin) [the game] | at the (start | beginning) of the game", FIRST_MOVE)
rule("adjunct", "(in | on | into | at) <place>")
means("adjunct", "out of turn | [even] (when | if) it $is not $their $turn", Flag("out_of_turn"))
means("adjunct", "$any_time", Flag("any_time"))
means(
    "adjunct",
    "(in | on | during) (the same | that [same]) (turn | go) | that (turn | go) | straight after"
    " | right after",
    Flag("same_turn"),
)
means(
    "adjunct",
    "(in | on | during) the same turn (that | as | in which) (they | you) $draw [a $card | one | it]",
    Flag("has_drawn", person=SUBJECT),
)
means(
    "adjunct",
    "at the first (opportunity | chance) | as soon as (possible | (they | you) can)"
    " | (where | wherever | whenever) possible",
    ABLE,
)
means("adjunct", "at all | ever", Flag("ever"))
means(
    "adjunct",
    "(regardless of | whatever | no matter [what]) [the] (colour | suit | number | rank | top $card [is])"
    " | without matching"
    " | regardless [of what $is (on top | showing)] | no matter what [$is (on top | showing)]"
    " | whatever $is (on top | showing)"
    " | (regardless of | whatever | no matter) [the | its | their] (colour | suit | number | rank) (or"
    " | and) (colour | suit | number | rank)",
    Flag("any_time"),
)
_ON = "(on | onto | on top of | over | after | upon | against)"


@reads("adjunct", f"{_ON} <things>")
def _on(game: Lexicon, things: Things) -> Condition | None:
    if things.pieces == IT or (things.how == "other" and things.named and not things.pieces):
        return None
    if not things.named and things.how in ("any", "other", "all", ""):
        return Flag("anything")
    return Shows("top", things.pieces) if things.named else None


means("adjunct", f"{_ON} any (suit | colour)", Flag("anything"))
means("adjunct", f"{_ON} (each other | one another | another [one])", Shows("top", IT))
rule(
    "adjunct",
    "with <holding>",
    lambda held: (
        held[0]
        if len(held) == 1 and isinstance(held[0], Compare) and held[0].measure.name == "left"
        else None
    ),
)
rule(
    "adjunct",
    "(leaving (them | you | themselves | yourself) [with] | and $is left with) <holding>",
    lambda held: _afterwards(held)[0] if len(held) == 1 else None,
)


def _from(occasion: Condition) -> Condition | None:
    if occasion == FIRST_MOVE or (isinstance(occasion, Compare) and occasion.to == 1):
        return Flag("any_time")
    return replace(occasion, op=">=") if isinstance(occasion, Compare) and occasion.op == "==" else None


def _after(occasion: Condition) -> Condition | None:
    if isinstance(occasion, Compare):
        return replace(occasion, op=">")
    if isinstance(occasion, Flag) and occasion.name in ("first_move", "first_turn"):
        return replace(occasion, holds=False)
    raise Unreadable("Nothing comes after that.")


# Moments that are nobody's move
_A = "(the | a | $each | any)"
for _name, _noun in (("game", "$game"), ("deal", "[new] $deal")):
    means(
        "moment",
        f"at the (start | beginning) of {_A} {_noun} | before {_A} {_noun}",
        Moment(f"{_name}_begins"),
    )
    means("moment", f"(at the end of | after) {_A} {_noun}", Moment(f"{_name}_ends"))
    means("state", f"{_A} {_noun} (begin~ | start~)", Moment(f"{_name}_begins"))
    means("state", f"{_A} {_noun} (end~ | finish~ | $is over)", Moment(f"{_name}_ends"))
means("moment", "at the end", Moment("deal_ends"))
means(
    "moment",
    "after (the deal | dealing) | at the start | before play (begins | starts)",
    Moment("deal_begins"),
    cost=-1,
)
_WHOSE_TURN = "($their | $each | a | (a | each | every) player 's) $turn"
means("moment", f"(at the (start | beginning) of | before) {_WHOSE_TURN}", Moment("turn_begins"))
means("moment", f"(at the end of | after) {_WHOSE_TURN}", Moment("turn_ends"))
means("state", f"{_WHOSE_TURN} (begin~ | start~)", Moment("turn_begins"))
means("state", f"{_WHOSE_TURN} end~", Moment("turn_ends"))
rule("state", "(the game | play | it) ($is | get~ | end~) <MOMENT>", lambda word: Moment(word))
rule(
    "state",
    "the (board | grid) (fill~ [up] | $is (full | filled [up]))"
    " [(and (nobody | no one | neither player) ($has | have~ made | have~ won) | with no"
    " | without [a | any]) [<MOMENT> | winner | line | row]]",
    lambda game, _: Flag("tie") if "board full" in game.vocabulary.words else None,
)
rule("moment", "in a <MOMENT> game", lambda word: Moment(word))
means("moment", "at any time in the game", Moment("any_time"))
means(
    "moment",
    "before (play | dealing | the deal | playing | (we | you) (start | begin | deal))"
    " | to (start | begin) with",
    Moment("game_begins"),
    cost=1,
)
means(
    "moment",
    "(in | for) the [final] (scoring | score | scores | count) | when scoring",
    Moment("deal_ends"),
    cost=1,
)
