"""Verbs with their modals, and lists of them."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences.clauses import (
    IT,
    Clause,
    Deed,
    Fact,
    Mood,
    Predicate,
    Predicates,
    Things,
    Whoever,
    is_,
)
from turnout.core.sentences.grammar.holdings import STANDING, only_has
from turnout.core.sentences.grammar.productions import means, reads, rule
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import (
    Among,
    Compare,
    Measure,
    Person,
    Shows,
)

Parts = tuple[Clause | Fact, ...]

for _mood, _pattern in {
    "": "will | 's | always | then | each | both | all | still | just | do~ | first | manage~ to"
    " | happen~ to",
    "not": "(do~ | will | have~) not [ever] | never | no longer | fail~ to | forget~ to",
    "may": "(may | can) [always | still | all | then | just | each | both]"
    " | $is [always | still] (allowed | permitted | free | able) to | may choose to | can choose to",
    "may not": "(may | can | must | shall | should) (not [ever] | never | no longer)"
    " | $is (not | never | no longer) (allowed | permitted | able) to"
    " | $is (forbidden | unable) to | $is (banned | forbidden | barred) from | do~ not get to",
    "must": "(must | shall | should) [always | still | then | all | each | first | both]"
    " | [always | still | then | all | each | will] (have~ [got] | 's got | got | need~) to"
    " | $is (required | forced | obliged | made) to",
    "need not": "(do~ not | never | no longer) (have~ | need~) to | need not"
    " | $is not (required | forced | obliged) to",
    "gets to": "[always] get~ to",
    "could": "could [have] | (was | were) able to",
    "could not": "could not [have] | (was | were) (unable | not able) to",
}.items():
    rule("mood", _pattern, lambda mood=_mood: (mood,))


rule(
    "predicate",
    "have~ [already] <deed>",
    lambda deed: (
        Predicate(deed) if deed.verb in ("took", "take", "win_trick", "moment", "close", "loop") else None
    ),
    cost=1,
)


@reads("predicate", "[<mood>] <deed>")
def _predicate(mood: tuple[Mood] | None, deed: Deed) -> Predicate:
    return Predicate(deed, mood[0] if mood else "")


@reads("predicate", "[<mood>] only [ever] <deed>", "[<mood>] <deed> only")
def _only(mood: tuple[Mood] | None, deed: Deed) -> Predicate:
    return _predicate(mood, replace(deed, only=True))


@reads("predicate", "only <mood> <deed>")
def _only_first(mood: tuple[Mood], deed: Deed) -> Predicate | None:
    if mood == ("must",) and deed.amount is None:  # "you only have to match the colour" asks less, not more
        return Predicate(deed, "may") if deed.things and deed.things.pieces.traits else None
    return _only(mood, deed)


for _verb, _pattern in (("play", "$play"), ("lead", "lead~"), ("go_out", "go~ out (on | with)")):
    rule(
        "predicate",
        f"<mood> {_pattern} (only | nothing but) <things>",
        lambda mood, things, verb=_verb: Predicate(Deed(verb, things, way="only"), mood[0]),
    )
means(
    "predicate",
    "((may | can) not | do~ not get to) (take | have) (a | $their) [next] (turn | go)"
    " | ((may | can) not | do~ not [get to]) (play | go) [a $card | anything] ([on | in] (that"
    " | $their next) (turn | go)"
    " | this (turn | round))",
    Predicate(Deed("miss", amount=1)),
    cost=-1,
)
means(
    "predicate",
    "((have~ | 's got | have~ got | $is (required | forced | obliged)) to | must) [do so | do it]",
    Predicate(Deed("do"), "must"),
    cost=1,
)
rule(
    "predicate",
    "$is not allowed <things> [<adjunct>]",
    lambda things, adjunct: Predicate(
        Deed("play", things, conditions=(adjunct,) if adjunct else ()), "may not"
    ),
)
rule("predicate", "$is going out [(on | with) <things>]", lambda things: Predicate(Deed("go_out", things)))
rule(
    "predicate",
    "$is not allowed (in | on) <place>",
    lambda place: Predicate(Deed("play", conditions=(place,)), "may not"),
)
rule(
    "predicate",
    "(have~ | 's) (only | just) got <holding>",
    lambda held: (deed := only_has(held)) and Predicate(deed),
)
rule(
    "predicate",
    "$is not <person>",
    lambda person: (
        Predicate(is_(Among(Person("subject"), person)), "not") if person.name in STANDING else None
    ),
)
rule("predicate", "choose~ to <deed>", lambda deed: Predicate(deed))
rule(
    "predicate",
    "(do~ not | no longer | never) (have | need) to wait (for <STATED> to be | until <STATED> $is) <STATE>"
    " (to | before [(you | they) [can]]) <deed>",
    lambda game, a, b, state, deed: _unwaited(game, a or b, state, deed),
)


def _unwaited(game: Lexicon, stated: str, state: str, deed: Deed) -> Predicate | None:
    if stated != state:
        return None
    deed = replace(deed, things=game.things_in(state)) if deed.things in (None, Things(IT)) else deed
    return Predicate(deed, "may") if deed.verb == "lead" else None


rule("predicates", "<predicate>", lambda predicate: Predicates((predicate,)))


@reads(
    "predicates", "<predicates> , (and [then] | then | but | plus) <predicate>", "<predicates> ; <predicate>"
)
def _and(first: Predicates, second: Predicate) -> Predicates | None:
    last = first.items[-1]
    if first.either or last.deed.then:  # what follows "makes them draw" is theirs to do as well
        return None
    if last.mood in ("may", "gets to") and not second.mood and second.deed.verb != "is":
        second = replace(second, mood="gets to")
    return Predicates((*first.items, second))


@reads("predicates", "<predicates> , (or | nor) <predicate>")
def or_joined(first: Predicates, second: Predicate) -> Predicates | None:
    last = first.items[-1]
    if (len(first.items) > 1 and not first.either) or last.deed.then:
        return None
    shared = second.deed.conditions if not last.deed.conditions and not second.mood else ()
    if shared and last.deed.verb != "is" and second.deed.verb != "is":
        first = Predicates((*first.items[:-1], replace(last, deed=replace(last.deed, conditions=shared))))
    return Predicates((*first.items, replace(second, mood=second.mood or last.mood)), True)


@reads("predicates", "<predicates> , (and | or) <things> (on | onto | on top of) <things>")
def and_that_on_this(first: Predicates, things: Things, top: Things) -> Predicates | None:
    """ "You may play a six on a nine, or a nine on a six." """
    last = first.items[-1]
    if (
        last.mood not in ("may", "may not")
        or [type(each) for each in last.deed.conditions] != [Shows]
        or not top.named
    ):
        return None
    deed = replace(last.deed, things=things, conditions=(Shows("top", top.pieces),))
    return Predicates((*first.items, replace(last, deed=deed)))


BOTH_WAYS = "(and | or) (vice versa | the other way (round | around))"


def _turned_round(predicate: Predicate, things: Things | None) -> Predicate | None:
    match predicate:
        case Predicate(Deed("play" | "discard", conditions=(Shows("top", top),)), "may" | "may not") if (
            things
        ):
            return replace(
                predicate, deed=Deed("play", Things(top), conditions=(Shows("top", things.pieces),))
            )
    return None


@reads("predicates", f"<predicate> , {BOTH_WAYS}")
def vice_versa(first: Predicate) -> Predicates | None:
    second = _turned_round(first, first.deed.things)
    return Predicates((first, second)) if second else None


rule(
    "predicates",
    "<predicate> (instead of | rather than) (playing | taking (a | $their) turn)",
    lambda first: (
        Predicates((first, Predicate(Deed("miss", amount=1))))
        if first.deed.verb == "draw" and first.mood in ("", "must")
        else None
    ),
)
rule(
    "predicates",
    "<predicate> (instead of | rather than) (drawing | picking up | passing)",
    lambda first: Predicates((first,)) if first.mood == "must" and first.deed.verb == "play" else None,
)
rule(
    "predicates",
    "<predicate> (instead of | rather than) (playing [or drawing] | drawing or playing)",
    lambda first: (
        Predicates((first,)) if first.mood == "may" and first.deed.verb in ("draw", "pass") else None
    ),
    cost=-2,
)
rule(
    "predicates",
    "<predicate> before (taking $their (turn | go) | $their (turn | go) | playing"
    " | (they | you) (play | go | take $their turn))",
    lambda first: (
        Predicates((first,))
        if first.deed.verb == "draw" and first.deed.amount and first.mood in ("", "must")
        else None
    ),
    cost=-1,
)
rule(
    "predicates",
    "<predicate> , (instead of | rather than | not | [and] (you | they) do not keep | no) (drawing"
    " | picking up | going) [$cards] <until> | <predicate> , [and] ([you | they] do not [(have"
    " | need) to] keep [on]"
    " | no more) (drawing"
    " | picking up | going) [$cards]",
    lambda first, _, second: _just_one(first or second),
    cost=-2,
)
rule(
    "predicates",
    "<predicate> , [and] [then] (if (you | they) [still] can not (go | play [it]) , [then] [you | they] pass"
    " | [may | can] [then] [either] play (it | that $card) [if (you | they) can] , or [else] pass)",
    lambda first: _just_one(first),
    cost=-2,
)


def _just_one(drawing: Predicate) -> Predicates | None:
    is_one = drawing.deed.verb == "draw" and drawing.deed.amount == 1
    return Predicates((replace(drawing, deed=replace(drawing.deed, only=True)),)) if is_one else None


rule(
    "predicates",
    "<predicate> , (instead of | rather than | not) [the] [$player with the] (lowest | highest | fewest"
    " | most) [score | total]",
    lambda first: Predicates((first,)) if first.deed == Deed("win") else None,
)
rule(
    "predicates",
    "<predicate> without (drawing | picking up) [a $card] [first]",
    lambda first: Predicates((first,)) if first.mood == "may" and first.deed.verb == "pass" else None,
    cost=-1,
)


def holder_begins(game: Lexicon, things: Things) -> Clause | None:
    if game.copies(things.pieces) != 1 or things.pieces.traits or not game.has("hand"):
        return None
    holds = is_(Compare(Measure("held", Person("subject"), things.pieces), ">=", 1))
    # Where one piece opens already, another that "starts" is led in its place.
    leads = [Predicate(Deed("lead", things), "must")] * ("opening" in game.vocabulary.limits)
    return Clause(Whoever(Predicates((Predicate(holds),))), Predicates((Predicate(Deed("begin")), *leads)))


@reads("predicates", "<predicates> , and ((may | can) not | do~ not) (play | go)", cost=-1)
def _and_cannot_go(first: Predicates) -> Predicates | None:
    last = first.items[-1]
    if (
        first.either
        or last.deed.verb not in ("draw", "get")
        or not last.deed.amount
        or last.mood not in ("", "must")
    ):
        return None
    return Predicates((*first.items, Predicate(Deed("miss", amount=1))))


means("mood", "$is entitled to", ("gets to",))
rule("predicate", "$is entitled to <gain>", lambda gain: Predicate(gain))
rule(
    "predicates",
    "<predicate> rather than (draw | pick up | pass)",
    lambda first: Predicates((first,)) if first.mood == "must" and first.deed.verb == "play" else None,
)
rule(
    "predicates",
    "<predicate> , ((after which | and then | then | before) (they | you) [must | may | can | have to] pass"
    " | and (must | may | can | have~ to) then pass) [if (they | you) still can not (play | go)]",
    lambda first: (
        Predicates((first,))
        if first.deed.verb == "draw" and first.deed.way in ("at_most", "per_turn")
        else None
    ),
    cost=-1,
)

rule(
    "predicates",
    "<predicate> before (passing | (they | you) [can | may] pass)",
    lambda first: (
        Predicates((Predicate(Deed("pass"), "may"),))
        if first == Predicate(Deed("draw"), "need not")
        else Predicates((first,))
        if first.deed.verb == "draw" and first.deed.amount and not first.mood
        else None
    ),
)

rule(
    "predicates",
    "<predicate> , [and] ([you | they] do not (have | need) | no need) to $draw [a $card | anything] [first]",
    lambda first: Predicates((first,)) if first.mood == "may" and first.deed.verb == "pass" else None,
    cost=-2,
)
