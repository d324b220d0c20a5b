"""Main clauses about people, and about the course of play."""

from __future__ import annotations

from turnout.core.sentences.clauses import (
    IT,
    YOU,
    Clause,
    Deed,
    Predicate,
    Predicates,
    Things,
    Whoever,
    does,
    is_,
)
from turnout.core.sentences.grammar.numbers import Points
from turnout.core.sentences.grammar.outcomes import scores
from turnout.core.sentences.grammar.predicates import holder_begins
from turnout.core.sentences.grammar.productions import means, rule
from turnout.core.sentences.meaning import (
    EVERYONE,
    NEXT,
    Compare,
    Measure,
    Person,
)


def _taken_off(points: Points, whose: Person | Whoever) -> Clause | None:
    if not isinstance(points.amount, int) or points.verb != "score":
        return None
    return does(whose, Deed("score", amount=-points.amount, way="extra"))


rule("clause", "<actor> , <predicates>", lambda subject, predicates: Clause(subject, predicates))
rule(
    "clause",
    "<person> [$only] (has | have) <share> , [<usual>]",
    lambda person, count, usual: (
        does(person, Deed("dealt", amount=count.amount, way="extra" * count.extra, usual=usual))
        if person.name in ("youngest", "oldest", "others", "everyone", "dealer")
        else None
    ),
    cost=2,
)
rule("clause", "only <actor> <predicates>", lambda subject, predicates: Clause(subject, predicates, True))
rule(
    "clause",
    "<person> and <person> [must | have~ to] $swap [[all [of]] $their] ($hand | $cards) [with each other]",
    lambda one, other: does(one, Deed("swap", other=other)),
)
rule(
    "clause",
    "(the (two | 2) [$players | of (them | you)] | (you | those) (two"
    " | 2)) [then] $swap [[all] $their] ($hand | $cards)",
    lambda: does(YOU, Deed("swap", other=Person("opponent"))),
)
rule(
    "clause",
    "[the] [next] <NUMBER> $players [each | both | all] (($is | get~) [both] skipped"
    " | (miss~ | lose~ | skip~) (a | $their) (turn~ | go~))",
    lambda number: does(None, Deed("skip_over", amount=number)),
)
rule(
    "clause",
    "<whose> [next] $turn ($is | get~) (skipped | missed | lost)",
    lambda whose: does(whose, Deed("miss", amount=1)),
)
rule(
    "clause",
    "(<whose> | the) $turn (end~ | $is (over | done | finished)) [there]",
    lambda whose: does(whose, Deed("end_turn")),
)
rule(
    "clause",
    "(it | that) ($is <whose> $turn again | ($is still | stay~ | remain~) <whose> $turn)",
    lambda a, b: does(a or b, Deed("again", amount=1)),
)
rule(
    "clause",
    "(play | the turn) (pass~ | go~ | move~ | return~ | jump~) [back] to <person>",
    lambda person: does(person, Deed("next")),
)
rule(
    "clause",
    "(play | the turn) (skip~ [over] | pass~ over | jump~ over) <person>",
    lambda person: does(None, Deed("skip", other=person)),
)
rule(
    "clause",
    "[the] $cards $is [always] passed <towards>",
    lambda other: does(EVERYONE, Deed("pass_on", other=other)),
    cost=1,
)
rule("clause", "<whose> $score <change>", lambda whose, change: does(whose, change))
rule("clause", "(it | the $score | that $score) <change>", lambda change: does(Person("player"), change))
rule(
    "clause",
    "<points> $is (added to <whose> $score)",
    lambda points, whose: does(whose, scores(points._replace(extra=True))),
)
rule(
    "clause",
    "<points> $is (taken off | (subtracted | deducted | taken) from) <whose> $score",
    _taken_off,
)
rule(
    "clause",
    "(the winner $is | (the game | it) $is won by) <actor> , [$instead [the] (fewest | lowest | least) (pips"
    " | points | score)]",
    lambda person: does(person, Deed("win")),
)
rule("clause", "the loser $is <actor>", lambda person: does(person, Deed("lose")))
rule(
    "clause",
    "<best> (go~ first | start~ | begin~ | lead~ [off | first] | play~ first)",
    lambda best: does(best, Deed("begin")),
)
rule(
    "clause",
    "<subject> (go~ first | (start~ | begin~ | open~) [the game | (the | each | every) $deal] | lead~ [off"
    " | first])",
    lambda game, things: holder_begins(game, things),
)
rule(
    "clause",
    "<best> (go~ down | $is ($played | led)) first",
    lambda best: (
        Clause(best, Predicates((Predicate(Deed("begin")), Predicate(Deed("play", Things(IT)), "must"))))
        if best.measure.name in ("highest", "lowest")
        else None
    ),
    cost=-1,
)
rule("clause", "<best> lose~", lambda best: does(best, Deed("lose")))
rule("clause", "<best> wins [the game]", lambda best: does(best, Deed("win")))
rule(
    "clause",
    "[the] first [$player | one] to <NUMBER> [$points] <predicates>",
    lambda game, number, predicates: (
        Clause(
            Whoever(
                Predicates(
                    (Predicate(is_(Compare(Measure("score", Person("subject")), "reaches", number))),)
                ),
                Person("first"),
            ),
            predicates,
        )
        if game.has("score")
        else None
    ),
)
rule(
    "clause",
    "[the] (slowest [$player | one] [to <slap>] | last [$player | one] (to | who) <slap>) <predicates>",
    lambda _1, _2, predicates: Clause(Person("slowest"), predicates),
)
rule(
    "clause",
    "[the] (last [$player | one] | (last | slowest) [$player | one] (to | who) do~ (so | it)) <predicates>",
    lambda predicates: Clause(Person("last"), predicates),
)
rule(
    "clause",
    "(whoever | the ($player | one) who) (<slap> last | $is (last | slowest) [to <slap>]) <predicates>",
    lambda _1, _2, predicates: Clause(Person("slowest"), predicates),
)
_REVERSES = (
    "($is | get~) (reversed | changed | flipped | switched) | reverse~ [direction]"
    " | (change~ | switch~ | flip~) [direction | directions]"
    " | turn~ (round | around) | (go~ | move~ | continue~) [back] [round"
    " | around] (the (other | opposite) (way [round | around] | direction)"
    " | in (the (other | opposite | reverse) (direction | order) | reverse) | back the other way)"
)
means("clause", f"($direction | the game | it | everything) ({_REVERSES})", does(None, Deed("reverse")))
means("clause", "play go~ backwards", does(None, Deed("reverse")), cost=1)
_OVER = (
    "(end~ | $is (over | finished | done) | stop~ | finish~ | over) [at once | there and then"
    " | right there | early | on the spot]"
)
means(
    "clause",
    f"([the] game | play) {_OVER} | it (end~ | $is over) | it $is (game over | all over)"
    " | we (stop [playing] | $is done)"
    " | stop playing | that $is (it | the end [of the game])",
    does(None, Deed("end_game")),
)
means("clause", f"the $deal {_OVER}", does(None, Deed("end_deal")))
means(
    "clause",
    "the game (go~ on | continue~ | carry~ on | do~ not end) | play (go~ on | continue~)"
    " | [it] do~ not end the game | [we | you] keep playing",
    does(None, Deed("go_on")),
)
means("clause", "<stock> ($is | get~) (shuffled | reshuffled)", does(None, Deed("shuffle")))
_ALL_HANDS = "([all] [the] | everyone 's | every | ($each player | all [the] players) 's) (hands | hand)"
rule(
    "clause",
    f"{_ALL_HANDS} (($is | get~) (passed | moved | rotated) | move~ | rotate~ | pass~ | shift~"
    " | go~) <towards>",
    lambda other: does(EVERYONE, Deed("pass_hand", other=other)),
)
means("clause", f"{_ALL_HANDS} rotate~", does(EVERYONE, Deed("pass_hand", other=NEXT)))
rule(
    "clause",
    "<count> $is (drawn | picked up) [<source>] by <actor>",
    lambda count, _, actor: does(actor, Deed("draw", amount=count.amount, way="extra" * count.extra)),
)
rule(
    "clause",
    "<share> $is (dealt | given) to <person> , [<usual>]",
    lambda count, person, usual: does(
        person, Deed("dealt", amount=count.amount, way="extra" * count.extra, usual=usual)
    ),
    cost=1,
)
rule(
    "clause",
    "<points> $is ((taken off | (subtracted | deducted | taken) from) the $score of <actor>)",
    _taken_off,
)
rule(
    "clause",
    "<points> ($is added to the $score of | go~ to | $is (given | awarded) to) <actor>",
    lambda points, actor: does(actor, scores(points._replace(extra=True))),
)

rule(
    "clause",
    "hands $is (exchanged | swapped | traded) between <person> and <person>",
    lambda one, other: does(one, Deed("swap", other=other)),
)
rule(
    "clause",
    "<whose> hand $is (shown | revealed) to <person>",
    lambda whose, other: does(whose, Deed("show", amount="all", other=other)),
    cost=1,
)
rule(
    "clause",
    "<whose> (starting | opening) hand ($is | $has) <NUMBER> [$cards] , [<usual>]",
    lambda whose, number, usual: does(whose, Deed("dealt", amount=number, usual=usual)),
)
rule("clause", "the (win | game | victory) go~ to <actor>", lambda actor: does(actor, Deed("win")))
