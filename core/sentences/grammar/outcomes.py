"""Verbs of scoring, winning, racing, being dealt and beginning."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences.clauses import (
    WE,
    Deed,
    Predicate,
    Whoever,
    does,
)
from turnout.core.sentences.grammar.numbers import Count, Points
from turnout.core.sentences.grammar.productions import means, reads, rule
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import EVERYONE, PLAYER, Amount, Flag, Measure, Person


def in_turn(*deeds: Deed) -> tuple[Predicate, ...]:
    return tuple(map(Predicate, deeds))


# Scores
def scores(points: Points, usual: int | None = None) -> Deed:
    return Deed(points.verb, amount=points.amount, way="extra" * points.extra, usual=usual)


def _minus(amount: Amount) -> Amount:
    if isinstance(amount, Measure):
        return replace(amount, times=-amount.times)
    assert isinstance(amount, int)
    return -amount


rule("sum", "<points>")
rule("sum", "<signed>", lambda number: Points(number))
rule("deed", "(score~ | earn~ | gain~) <sum> , [<usual>]", scores)
rule(
    "deed",
    "(get~ | take~ | receive~ | win~ | collect~ | pick~ up | incur~ | $is (given"
    " | awarded)) <points> , [<usual>]",
    scores,
)
rule("deed", "(get~ | take~ | receive~) minus <NUMBER>", lambda number: scores(Points(-number)))
rule(
    "deed",
    "(add~ <sum> [(to | on to | onto) $their $score] | (get~ | have~) <sum> added [on] [(to"
    " | onto) $their $score]) , [<usual>]",
    lambda a, b, usual: scores((a or b)._replace(extra=True), usual),
)
rule(
    "deed",
    "add~ <sum> to <whose> $score",
    lambda points, whose: Deed("make", other=whose, then=in_turn(scores(points._replace(extra=True)))),
    cost=1,
)
_OFF = "(off | from | off of) $their [$score]"


@reads(
    "deed",
    f"(subtract~ | deduct~ | knock~ off | take~ (off | away)) <sum> [{_OFF}]",
    f"(take~ | knock~ | remove~ | lose~) <sum> {_OFF}",
    "(get~ | have~) <sum> (taken off | knocked off | deducted | subtracted) [from] [$their $score]",
    "(take~ | knock~) <sum> off",
    "((reduce~ | lower~ | cut~) $their $score | (have~ | get~) $their $score (reduced | lowered"
    " | cut)) by <sum>",
)
def _subtracts(points: Points) -> Deed | None:
    if points.verb != "score" or (isinstance(points.amount, int) and points.amount < 0):
        return None
    return Deed("score", amount=_minus(points.amount), way="extra")


rule("deed", "go~ down [by] <sum>", _subtracts)
rule(
    "deed",
    "(go~ up [by] | ((increase~ | raise~) $their $score | have~ $their $score (increased"
    " | raised)) by) <sum>",
    lambda points: scores(points._replace(extra=True)),
)
rule(
    "deed",
    "(lose~ | drop~) <points> | lose~ <NUMBER>",
    lambda points, number: Deed("lose_points", amount=points.amount if points else number),
)
rule(
    "deed",
    "(pay~ | $is (fined | penalised | penalized | docked)) <points>",
    lambda points: scores(points._replace(verb="penalty", extra=True)),
)
rule("level", "<signed> [$points]")
means("level", "nothing | nil", 0)
_FALLS = (
    "((go~ | drop~ | fall~) [back] [down] to"
    " | ($is | get~) (reset | set | put | sent | cut | knocked | reduced) [back] [down] to"
    " | reset~ [back] to | return~ to | $is back (to | at | on))"
)
rule(
    "deed",
    f"{_FALLS} <level> | ((reset~ | set~) $their $score"
    " | (have~ | get~) ($their $score | it) (reset | set | reduced | cut)) [back] to <level>",
    lambda a, b: Deed("set_score", amount=b if a is None else a),
)
means(
    "deed",
    "(have~ | get~) $their $score (reset | wiped) | (reset~ | wipe~) $their $score",
    Deed("set_score", amount=0),
)
means(
    "deed",
    "halve~ $their $score | (have~ | get~) $their $score (halved | cut in half)",
    Deed("scale", way="half"),
)
means("deed", "double~ $their $score | (have~ | get~) $their $score doubled", Deed("scale", way="double"))
rule("change", f"({_FALLS} | become~) <level>", lambda level: Deed("set_score", amount=level))
means("change", "[$is] reset~ | $is wiped [out | clean]", Deed("set_score", amount=0))
means("change", "($is | get~) (halved | cut in half) | halves", Deed("scale", way="half"))
means("change", "($is | get~) doubled | doubles", Deed("scale", way="double"))
rule("change", "((go~ down | drop~ | fall~ | $is reduced) by | go~ down) <sum>", _subtracts)
rule(
    "change",
    "(go~ up [by] | (rise~ | increase~ | $is increased) by) <sum>",
    lambda points: scores(points._replace(extra=True)),
)

# Winning and losing
_AT_ONCE = "[at once | outright | on the spot | there and then]"
means(
    "deed",
    f"(win~ | (have~ | 's) won) [the [whole | entire] $game | it [all] | the whole thing] {_AT_ONCE}"
    f" | $is the winner | take~ the (game | win)",
    Deed("win"),
)
means(
    "deed",
    f"(lose~ | (have~ | 's) lost) [the [whole | entire] $game] {_AT_ONCE} | $is the loser",
    Deed("lose"),
)
means("deed", "(take~ | get~) it", Deed("win", way="it"), cost=1)
means(
    "deed",
    "$is (out [of the game] | eliminated [from the game] | knocked out [of the game])"
    " | drop~ out [of the game] | leave~ the game | (go~ | $is) bust",
    Deed("drop_out"),
)
means(
    "deed",
    "(win~ | take~ | get~) ([the | a | any | all] (tie | ties | tiebreak | tie break | tiebreaker"
    " | tied games | drawn games) | draws | a draw)",
    Deed("win", conditions=(Flag("tie"),)),
)
for _instead, _verbs in (
    ("winning", ("lose",)),
    ("losing", ("win", "set_score")),
    ("ending the game", ("set_score",)),
):
    rule(
        "deed",
        f"<deed> , (instead of | rather than) {_instead}",
        lambda deed, verbs=_verbs: deed if deed.verb in verbs else None,
    )
_THE_OTHERS = (
    "(everyone else | the rest of us | the others | [all] the other $players | $each other $player | everyone"
    " | $their opponents) ['s [$score | scores | totals]]"
)


@reads(
    "deed",
    f"<deed> , (instead of | rather than) (adding (<NUMBER> [$points] | them | it) to {_THE_OTHERS}"
    f" | giving {_THE_OTHERS} <NUMBER> [$points]"
    f" | giving (<NUMBER> [$points] | them) to {_THE_OTHERS}"
    f" | {_THE_OTHERS} (getting | adding | scoring | gaining | taking) <NUMBER> [$points]"
    f" | {_THE_OTHERS} going up [[by] <NUMBER> [$points]])",
)
def _not_the_others(deed: Deed, *numbers: int | None) -> Deed | None:
    agrees = all(number is None or -number == deed.amount for number in numbers)
    return (
        replace(deed, verb="moon")
        if deed.verb in ("score", "lose_points")
        and (agrees or (deed.verb != "score" and deed.amount in numbers))
        else None
    )


rule(
    "deed",
    f"<deed> , (instead | [and] ({_THE_OTHERS} | we) (do not (go up | (get | add | score) anything)"
    " | (get~ | score~ | add~) nothing))",
    lambda deed: replace(deed, verb="moon") if deed.verb in ("score", "lose_points") else None,
)
rule(
    "deed",
    "<deed> instead",
    lambda deed: (
        deed
        if deed.verb in ("win", "lose", "dealt", "get", "begin", "pass_on")
        or (deed.then and deed.then[0].deed.verb == "dealt")
        else None
    ),
)

# Races and calls
means(
    "slap",
    "(slap~ | hit~ | tap~ | smack~ | touch~) [the (pile | table | $discards | deck | $card) | it]",
    "slap",
)
rule("deed", "<slap>", lambda word: Deed("slap", way=word))
means("call", "(last | one) $card [left]", "last card")
means("call", "uno", "uno")
rule(
    "deed",
    "(say~ | call~ [out] | shout~ | announce~ | yell~ | declare~) <call>",
    lambda call: Deed("call", way=call),
)
rule(
    "deed",
    "(say~ | call~ [out] | shout~ | announce~ | yell~ | declare~) <call> , or [else] [they"
    " | you] <predicates>",
    lambda call, then: Deed("call", way=call, then=then.items),
    cost=-1,
)

# The deal, and who begins
_EACH = "[each | apiece | per $player]"


def _dealt(game: Lexicon, count: Count, usual: int | None, verb: str = "dealt") -> Deed:
    return Deed(verb, amount=count.amount, way="extra" * count.extra, usual=usual)


rule("share", f"<count> {_EACH}")
rule(
    "share",
    "<count> than (everyone else | anyone else | the others | the rest | usual | normal | the other players)",
    lambda count: count if count.extra else None,
)
rule(
    "share",
    f"(<NUMBER> ($fewer [$pieces] | $pieces $fewer) | (a | one) $card $fewer) {_EACH}"
    " [than (everyone else | anyone else | the others | the rest | usual | normal | the other players)]",
    lambda number: Count(-1 if number is None else -number, True),
)
rule(
    "share",
    "(a hand | hands) of <NUMBER> [$cards] | (a | an) <NUMBER> $card hand | <NUMBER> $card hands",
    lambda *numbers: Count(next(n for n in numbers if n is not None)),
)
rule(
    "deed",
    "(($is | get~) [$only] dealt | (start~ | begin~) [[the | each] ($game | $deal) | off | out] (with"
    " | on)) <share>"
    " [in $their hand"
    " | in hand] [$at_the_start] , [<usual>]",
    _dealt,
)
rule("deed", "(get~ | receive~ | $has) <share> $at_the_start , [<usual>]", _dealt, cost=-1)
rule(
    "deed",
    "(take~ | pick~) <count> (each | apiece) , [<usual>]",
    lambda game, count, usual: _dealt(game, count, usual, "get"),
)


@reads("deed", "(take~ | $draw) <share> $at_the_start , [<usual>]", cost=-1)
def _takes_a_hand(game: Lexicon, count: Count, usual: int | None) -> Deed | None:
    is_a_hand = count.extra or usual is not None or (isinstance(count.amount, int) and count.amount > 2)
    return _dealt(game, count, usual) if is_a_hand else None


rule(
    "deed",
    "(take~ | $draw) <share> , [<usual>]",
    lambda game, count, usual: (
        _dealt(game, count, usual) if isinstance(count.amount, int) and count.amount < 0 else None
    ),
)
rule(
    "deed",
    "(get~ | receive~ | $is given) <share> , [<usual>]",
    lambda game, count, usual: _dealt(game, count, usual, "get"),
)
rule(
    "deed",
    "play~ with <share> , [<usual>]",
    lambda game, count, usual: None if count.bare else _dealt(game, count, usual),
    cost=1,
)


def _deals(game: Lexicon, person: Person | None, count: Count, usual: int | None) -> Deed:
    return Deed("make", other=person or WE, then=in_turn(_dealt(game, count, usual)))


rule("deed", "deal~ [out] [<person>] <share> [$at_the_start] , [<usual>]", _deals)
rule(
    "deed",
    "give~ <person> <share> [$at_the_start] , [<usual>]",
    lambda game, person, count, usual: (
        _deals(game, person, count, usual)
        if person in (WE, EVERYONE) or person.name in ("youngest", "oldest", "dealer")
        else None
    ),
    cost=1,
)
rule("deed", "start~ <person> [off] (on | with) <share> , [<usual>]", _deals)
rule(
    "deed",
    "deal~ [out] <share> to (<person> | each) [$at_the_start] , [<usual>]",
    lambda game, count, person, usual: _deals(game, person, count, usual),
)
means(
    "deed",
    "(go~ | play~ | move~ | lead~) first | (start~ | begin~ | open~) [the (game | play) | play | first]"
    " | (start~ | lead~ | kick~) [us | things] off"
    " | (take~ | get~ | have~ | make~) the (first | opening) ($turn | lead | play)",
    Deed("begin"),
    cost=-1,
)
rule(
    "clause",
    "<person> first | (play | the game) (begin~ | start~) with <person>"
    " | [we] (start~ | begin~) with <person>",
    lambda *people: (
        does(who, Deed("begin"))
        if (who := next(filter(None, people))).name
        in ("youngest", "oldest", "dealer", "after_dealer", "seat", "most", "fewest")
        else None
    ),
)
means("deed", "(go~ | play~ | move~) second", Deed("second"))

rule(
    "deed",
    "(start~ | begin~) [the $game | off | out] (with | on | at) (<points> | a $score of <signed>)",
    lambda points, number: Deed("start_on", amount=points.amount if points else number),
)
rule(
    "clause",
    "the (first | opening) ($turn | lead | play) (go~ to | belong~ to | $is (taken | made) by) <actor>"
    " | (play | the game) $is (started | begun | opened) by <actor> | the first trick $is led by <actor>",
    lambda *people: does(next(filter(None, people)), Deed("begin")),
)

rule(
    "clause",
    "(play | the game) (begin~ | start~) with <actor>",
    lambda actor: does(actor, Deed("begin")) if isinstance(actor, Whoever) else None,
)

rule(
    "deed",
    "get~ <NUMBER> (more | extra)",
    lambda game, number: scores(Points(number, extra=True)) if game.has("trick") else None,
    cost=1,
)
rule(
    "deed",
    "get~ <NUMBER>",
    lambda game, number: scores(Points(number)) if game.has("trick") else None,
    cost=1,
)

rule(
    "clause",
    "<clause> , $instead <person>",
    lambda clause, usual: (
        clause
        if clause.predicates.items[-1].deed == Deed("begin")
        and usual != clause.subject
        and usual.name in ("seat", "youngest", "opener")
        else None
    ),
)

rule(
    "deed",
    "(start~ | begin~) [the $game | off | out] (with | on | at) (minus | negative) <NUMBER>",
    lambda number: Deed("start_on", amount=-number),
)
rule(
    "parts",
    "[we] (deal~ [out] | give~) <share> to <person> , and <share> to <person>",
    lambda game, count, one, more, other: (
        does(one, _dealt(game, count, None)),
        does(other, _dealt(game, more, None)),
    ),
)
means("part", "(it | that) $is an (instant | automatic) win", does(PLAYER, Deed("win")))
