"""What may be so at the table: "the stock is empty", "it is their last card"."""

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
    Things,
    does,
    is_,
)
from turnout.core.sentences.grammar.holdings import (
    ABLE,
    LAST_PIECE,
    STOCK_EMPTY,
    Bound,
    compared,
    counted_afterwards,
    exact_bound,
    opposite_of,
)
from turnout.core.sentences.grammar.productions import means, reads, refuses, rule
from turnout.core.sentences.meaning import (
    At,
    Compare,
    Comparison,
    Condition,
    Either,
    Flag,
    Measure,
    Person,
    Shows,
)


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
_IT = (
    "(it | that | this | they | the $card [$played | [that] (you | they) $play] | that $card | $their $card)"
)
LAST_PIECE_WORDS = (
    "($their | the) [very] (last | final) [remaining] ($card | one) [$left] [$in_hand | of $their hand]"
    " [(they | you) $has [$left]]"
    " | ($their | the) only [remaining] ($card | one) [$left] [$in_hand]"
    " [[that] (they | you) $has [$left] [$in_hand]]"
    " | the last $card in the hand of the ($player | one) who $play it"
)
rule("state", f"{_IT} <be> ({LAST_PIECE_WORDS})", lambda so: replace(LAST_PIECE, holds=so))
rule(
    "state",
    f"<subject> $is ({LAST_PIECE_WORDS})",
    lambda things: (
        Frame("if", (Shows("piece", things.pieces), LAST_PIECE))
        if things.named and things.pieces != IT
        else None
    ),
    cost=-1,
)
rule(
    "state",
    f"{_IT} <be> $played <adjunct>",
    lambda so, on: replace(on, holds=so) if isinstance(on, Shows | At) else None,
    cost=1,
)
means(
    "state",
    "there $is (nothing else | no other $card) $fits | (nothing else | no other $card) ([will | can] (go~"
    " | fit~ | match~)"
    " | can be ($played | led) | $is playable) | there $is no (choice | alternative | other (option"
    " | choice))",
    Flag("forced"),
)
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
    "(it | $their $card | the $card) ($has | show~) (<features> | [a | an] <TERM>) [$on_it]",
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
        f"{_IT} <match> (the same | the | in | the top $card 's) ({_names}) [(as | of) $top]"
        f" | the ({_names}) <match> [the same]",
        lambda game, a, b, what=_what: Shows("piece", game.having(f"same {what}"), bool(a or b)),
    )
means("state", f"{_IT} do~ not (match | fit)", Flag("matches", False))
rule(
    "state",
    "$top <be> <things>",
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
rule(
    "state",
    "(it | this | we) <be> <occasion>",
    lambda so, occasion: occasion if so else opposite_of(occasion),
)
rule("state", "(it | this) <be> [in | on] <place>", lambda so, place: replace(place, holds=so))

rule(
    "state",
    "<stock> <be> [all] (empty | exhausted | gone | used up | finished | out | done)",
    lambda _, so: STOCK_EMPTY if so else opposite_of(STOCK_EMPTY),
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
    "the last $card ($is (drawn | picked up) [from <stock>] | (in | of) <stock> $is (drawn | taken))"
    " | (someone | anyone | a $player) ($draw the last $card [(from | in | of) <stock>]"
    " | take~ the last $card (from | in | of) <stock>)",
    lambda *_: STOCK_EMPTY,
)
rule(
    "state",
    "there $is [still] [any] $cards [$left] in <stock> | <stock> [still] $has [any] $cards [$left]",
    lambda *_: opposite_of(STOCK_EMPTY),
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
    lambda bound, beyond: compared(Measure("players"), bound if beyond else exact_bound(bound), beyond),
)
rule(
    "table",
    f"<NUMBER> or <NUMBER> {_OF_US}",
    lambda a, b: Either((Compare(Measure("players"), "==", a), Compare(Measure("players"), "==", b))),
)
rule(
    "state",
    "(there $is | we $is | (you | we) ($has | play~ with | $is playing with) | it $is"
    " | playing with | the game ($has | $is (for | played (by | with)))) [$only] [the] <table>",
)
rule("state", "there $is not <table>", opposite_of)
rule(
    "state",
    "(there $is | we $is | the number of $players $is) <bound>",
    lambda bound: Compare(Measure("players"), *exact_bound(bound)),
    cost=1,
)
rule(
    "state",
    "<bound> [$players | of us] ($is playing | play)",
    lambda bound: Compare(Measure("players"), *exact_bound(bound)),
)
rule("state", "it $is a <NUMBER> $player game", lambda number: Compare(Measure("players"), "==", number))

means(
    "state",
    "(there | it) $is [still] (tied | level | even | drawn) | (we | you) (tie | draw level)"
    " | (there | it) $is [still] a (tie | draw | dead heat) [for (the win | first [place] | [the] (lowest"
    " | highest | best) $score)]"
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
    "(possible | able | (you | they | he | she | the $player) ([legally] can [legally] [do so] | could"
    " | $is (able | allowed) [to [do so]]) | it $is (legal | possible | allowed) [to do so]"
    " | the rules allow [it])",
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

rule(
    "state",
    "(it | that | this | doing so) [would] leave~ (them | you | the $player) with <holding>",
    lambda held: does(Person("player"), is_(*counted_afterwards(held))),
)
rule(
    "state",
    "(there $is <bound> $cards [<beyond>] | <bound> $cards [<beyond>] $is) ([down] on the (table | board)"
    " | down"
    " | laid | played | placed)",
    lambda *parts: compared(Measure("played"), parts[0] or parts[2], parts[1] or parts[3]),
)
rule(
    "state",
    "the (board | table) ($has | reach~ | hit~ | get~ to | contain~) <bound> $cards [<beyond>] [on it]",
    lambda bound, beyond: compared(Measure("played"), bound, beyond),
)

rule(
    "state",
    "the <ROUTE> through it $is <bound> $pieces long",
    lambda route, bound: compared(Measure("route_length", route=route), bound),
)
rule(
    "state",
    "(nobody | no one | neither $player) [manage~ to] (make~ | get~ | $has | complete~) [a] (<MOMENT>"
    " | line | row)",
    lambda game, word: Flag("tie") if game.row(None) and word in (None, game.row(None)) else None,
    cost=-1,
)

rule(
    "state",
    "<NUMBER> or <NUMBER> [$players | of (us | you)] ($is playing | play)",
    lambda a, b: Either((Compare(Measure("players"), "==", a), Compare(Measure("players"), "==", b))),
)

rule(
    "state",
    "(the | that) <TERM> <be> <things>",
    lambda term, so, things: (
        Frame("if", (Flag("it", pieces=term.pieces), Shows("piece", things.pieces, so)))
        if not term.plural and things.named and things.pieces != IT
        else None
    ),
    cost=1,
)

rule(
    "state",
    f"{_IT} (add~ up to | total~ | come~ to) <bound> [pips | spots]",
    lambda game, bound: Shows("piece", pieces) if (pieces := game.with_pips(*bound)) else None,
)
rule(
    "state",
    "<bound> (squares | spaces) ($is | have~ been) (filled | taken | marked)",
    lambda bound: compared(Measure("played"), bound),
)
