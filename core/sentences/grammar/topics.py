"""What is said of some pieces, and what playing them brings about."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences.clauses import (
    IT,
    VICTIM,
    YOU,
    Clause,
    Deed,
    Fact,
    Predicate,
    Predicates,
    Things,
    does,
)
from turnout.core.sentences.grammar.holdings import FIRST_MOVE
from turnout.core.sentences.grammar.moves import limited, played_last
from turnout.core.sentences.grammar.predicates import BOTH_WAYS, Parts, vice_versa
from turnout.core.sentences.grammar.productions import means, reads, rule
from turnout.core.sentences.meaning import (
    NEXT,
    Flag,
    Shows,
)

# What is said of some pieces. "It" stands for them.
for _verb, _pattern in {
    "play": "$played",
    "discard": "discarded | thrown [away] | dumped",
    "lead": "led",
    "pass_on": "passed [on] | among the $cards passed | (included | put) in ($their | the) pass",
    "take": "taken | won | captured",
    "draw": "drawn | picked up",
    "go_out": "used to (go out | finish | win) | the ($card | one) [that] (you | they | a player) (go~ out"
    " | finish~ | win~ | end~) (on | with) | (your | their | a player 's | the) (last"
    " | final) $card [$played | [that] (you | they | a player) $play]",
    "together": "$played (together | at once | at the same time | in one (go | turn | move))",
}.items():
    means("passive", _pattern, Deed(_verb, Things(IT)))
rule("passive", "<passive> <adjunct>", limited)
rule("passive", "<passive> last", played_last)
means("going", "(go~ [down] | play~) last", played_last(Deed("play", Things(IT))))
rule(
    "passive",
    "(followed | covered) (by | with) <things>",
    lambda things: Deed("play", things, conditions=(Shows("top", IT),)),
)
rule("passive", "$played by <actor>", lambda actor: Deed("play", Things(IT), other=actor))
rule("passive", "led by <actor>", lambda actor: Deed("lead", Things(IT), other=actor))
rule(
    "going", "(go~ [down] | play~) <adjunct>", lambda adjunct: Deed("play", Things(IT), conditions=(adjunct,))
)
rule("going", "<going> <adjunct>", limited)
rule("going", "(follow~ | cover~) <things> | match~ <things>", lambda a, b: _goes_on(a or b))
rule("going", "be <passive>")
means(
    "going",
    "be (led | $played) first | lead~ first | open~ [the first trick]",
    Deed("play", Things(IT), conditions=(FIRST_MOVE,)),
    cost=1,
)
means("going", "(finish | end | win) (the game | it) | finish", Deed("go_out", Things(IT)))
means("going", "lead~", Deed("lead", Things(IT)))
rule("going", "(start~ | open~) the game", lambda: Deed("play", Things(IT), conditions=(FIRST_MOVE,)))


def _goes_on(top: Things) -> Deed | None:
    if top.pieces == IT:
        return None
    return Deed("play", Things(IT), conditions=(Shows("top", top.pieces) if top.named else Flag("anything"),))


rule("said", "<property>", lambda fact: (fact,))
rule("said", "<properties>")
rule("said", "<property> <timing>", lambda fact, timing: (replace(fact, conditions=(timing,)),))
rule(
    "said",
    "[<mood>] <going>",
    lambda mood, deed: (
        (does(YOU, deed, mood[0] if mood and mood[0] else "may"),)
        if mood or not (deed.verb == "go_out" or deed == Deed("lead", Things(IT)))
        else None
    ),
)
rule(
    "said",
    "[<mood>] only <going>",
    lambda mood, deed: (does(YOU, replace(deed, only=True, way="passive"), mood[0] if mood else "may"),),
)
rule(
    "said",
    "<mood> be $played only <adjunct>",
    lambda mood, adjunct: (
        does(YOU, Deed("play", Things(IT), conditions=(adjunct,), only=True, way="passive"), mood[0]),
    ),
)
rule(
    "said",
    f"[<mood>] <going> , {BOTH_WAYS}",
    lambda mood, deed: (
        (both := vice_versa(Predicate(deed, mood[0] if mood else "may"))) and (Clause(YOU, both),)
    ),
)
means(
    "said",
    "$is interchangeable | count~ as the same [number | rank | suit | colour | $card]"
    " | [all] match~ (each other"
    " | one another)",
    (does(YOU, Deed("play", Things(IT), conditions=(Shows("top", IT),)), "may"),),
)
means(
    "said",
    "(do~ not (have | need) to | need not) (match | follow) [anything | suit"
    " | the (top $card | suit | colour)]",
    (does(YOU, Deed("play", Things(IT), conditions=(Flag("anything"),)), "may"),),
)
rule(
    "said",
    "<mood> (only be <passive> | be <passive> only) by <actor>",
    lambda mood, a, b, actor: (Clause(actor, Predicates((Predicate(a or b, mood[0]),)), True),),
    cost=-1,
)
rule("said", "$is never <passive>", lambda deed: (does(YOU, deed, "may not"),))
rule(
    "said",
    "<verdict> <adjunct>",
    lambda mood, adjunct: (does(YOU, Deed("play", Things(IT), conditions=(adjunct,)), mood[0]),),
)
rule("said", "<result>")

# What playing those pieces, or doing something, brings about.
_BY_ITSELF = (
    "skip",
    "skip_over",
    "reverse",
    "end_game",
    "end_deal",
    "end_turn",
    "make",
    "rotate",
    "name_suit",
    "shuffle",
    "win",
    "lose",
    "swap",
    "pass_hand",
    "give",
    "draw",
    "miss",
    "again",
    "steal",
)


@reads("result", "<predicates>")
def _does_itself(predicates: Predicates) -> Parts | None:
    if predicates.either or any(each.deed.verb not in _BY_ITSELF for each in predicates.items):
        return None
    return (Clause(VICTIM, predicates),)


rule(
    "result",
    "(mean~ [that] | equals | $is) <predicates>",
    lambda predicates: (
        None
        if predicates.items[0].deed.verb in ("is", "moment", "play", "action")
        else (Clause(VICTIM, predicates),)
    ),
    cost=1,
)
rule("result", "(mean~ [that] | equals) <clauses>")
rule(
    "result",
    "(mean~ | equals | $is) [a | an] <predicates> for <person>",
    lambda predicates, person: (
        (Clause(person, predicates),) if predicates.items[0].deed.verb in ("draw", "miss", "again") else None
    ),
)
rule(
    "result",
    "(mean~ | equals | $is) (a | an) <deed>",
    lambda deed: (does(VICTIM, deed),) if deed.verb in ("draw", "miss", "again", "swap") else None,
    cost=1,
)
rule(
    "result",
    "(make~ | cause~) ($direction | the game | it | things | everything | us) [to] (reverse [direction]"
    " | be reversed | (change | switch | flip) [direction]"
    " | go [back] [round] (the (other | opposite) (way | direction) [round] | backwards | in reverse)"
    " | turn (round | around))",
    lambda: (does(None, Deed("reverse")),),
)
_ACTS = "($is | act~ (as | like) | work~ (as | like) | count~ as | become~ | mean~ | equals) [a | an]"
means(
    "result",
    f"{_ACTS} (skip | skips | miss a (turn | go)) [$pieces]",
    (does(None, Deed("skip", other=NEXT)),),
)
means(
    "result", f"{_ACTS} (reverse | reverses | change of direction) [$pieces]", (does(None, Deed("reverse")),)
)
rule(
    "result",
    f"{_ACTS} (draw | pick up | plus) <NUMBER> [$pieces]",
    lambda game, number: (does(NEXT, Deed("draw", amount=number)),) if game.has("discards") else None,
)
rule("result", f"{_ACTS} (draw | pick up | plus) (twos | 2s)", lambda: (does(NEXT, Deed("draw", amount=2)),))
rule(
    "result",
    "(give~ | earn~ | get~ | grant~ | mean~ | equals | $is) <gain>",
    lambda gain: (does(YOU, gain),),
    cost=2,
)
rule("result", "($is worth | score~) <gain>", lambda gain: (does(YOU, gain),), cost=2)
rule(
    "result",
    "($is [worth] | count~ [as] | score~ | equals) <signed>",
    lambda number: (does(YOU, Deed("score", amount=number)),),
    cost=3,
)
rule("result", "count~ [as | for] <gain>", lambda gain: (does(YOU, gain),), cost=2)
rule(
    "result",
    "hit~ <person> (for | with) <count>",
    lambda person, count: (does(person, Deed("draw", amount=count.amount)),),
)
for _verb, _noun in (("win", "win | victory"), ("lose", "loss | defeat")):
    means(
        "result",
        f"($is | mean~ | equals) [an | a] [instant | automatic | immediate | outright] ({_noun})",
        (does(YOU, Deed(_verb)),),
        cost=-1,
    )
rule("result", "cost~ <loss>", lambda loss: (does(YOU, loss),), cost=2)
rule(
    "clauses",
    "<parts>",
    lambda parts: (
        parts
        if (isinstance(parts[0], Clause) and parts[0].subject is not None) or impersonal(parts[0])
        else None
    ),
)


def impersonal(part: Clause | Fact) -> bool:
    return isinstance(part, Clause) and part.predicates.items[0].deed.verb in (
        "reverse",
        "end_game",
        "skip_over",
    )


rule("saids", "<said>")
rule(
    "saids",
    "<saids> , (and [then] | but | so [that] | meaning [that] | which means [that]) [it | they] <said>",
    lambda first, second: said_too(first, second),
)
rule("saids", "<saids> ; <said>", lambda first, second: said_too(first, second))


def said_too(first: Parts, second: Parts) -> Parts | None:
    last, following = first[-1], second[0]
    if isinstance(last, Clause) and isinstance(following, Clause) and following.subject == VICTIM:
        verbs = {each.deed.verb for each in following.predicates.items}
        if last.subject == VICTIM and not last.predicates.items[-1].deed.then:
            return None  # the same, as one list of verbs
        if verbs & {"draw", "miss", "swap", "give", "pass_hand", "win", "lose"}:
            return None  # "makes the next player draw two and miss a turn"
    return first + second


rule(
    "said",
    "(can | may) (go down | go | be $played) (together | at once | at the same time)",
    lambda: (does(YOU, Deed("together", Things(IT)), "may"),),
)
rule(
    "passive",
    "answered (by | with) <things>",
    lambda things: Deed("play", things, conditions=(Shows("top", IT),)),
)
