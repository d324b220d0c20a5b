"""Clauses and phrases that say when the rest applies."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences.clauses import (
    AGENT,
    IT,
    SOMEONE,
    SUBJECT,
    YOU,
    Clause,
    Deed,
    Frame,
    Statement,
    Things,
    does,
    is_,
)
from turnout.core.sentences.grammar.holdings import counted_afterwards
from turnout.core.sentences.grammar.productions import means, reads, rule
from turnout.core.sentences.meaning import (
    Compare,
    Flag,
    Measure,
    Moment,
    Person,
    Shows,
)


def _if_played(by: Person, things: Things) -> Frame | None:
    is_named = things.named and things.pieces != IT
    return Frame("if", (does(by, Deed("play", things)),)) if is_named else None


rule("case", "<clause>", lambda clause: clause if clause.subject is not None else None)
rule("case", "<state>")


@reads("case", "<subject> ($is | get~) <passive>")
def _is_done(things: Things, deed: Deed) -> Clause | None:
    return (
        does(deed.other or AGENT, replace(deed, things=things, other=None))
        if deed.things == Things(IT)
        else None
    )


rule(
    "case",
    "<subject> (go~ down | come~ (down | out) | land~ | hit~ the (table | pile))",
    lambda things: does(AGENT, Deed("play", things)),
)
rule(
    "case",
    "<subject> (go~ | land~) <adjunct>",
    lambda things, adjunct: does(SOMEONE, Deed("play", things, conditions=(adjunct,))),
)
rule(
    "case",
    "<subject> follow~ <things>",
    lambda things, top: (
        does(AGENT, Deed("play", things, conditions=(Shows("top", top.pieces),)))
        if top.named and IT not in (things.pieces, top.pieces)
        else None
    ),
)
rule(
    "case",
    "there $is <things> [$played]",
    lambda things: (
        does(Person("unnamed"), Deed("play", things))
        if things.named and things.pieces != IT and not things.plural
        else None
    ),
    cost=1,
)
rule(
    "frame",
    "(on | after) <things>",
    lambda things: _if_played(Person("unnamed"), things),
    cost=2,
)
rule(
    "frame",
    "by <things> [(that | which) $is $played | $played]",
    lambda things: _if_played(Person("unnamed"), things),
    cost=2,
)
rule(
    "frame",
    "for <things>",
    lambda things: _if_played(Person("doer"), things),
    cost=2,
)
rule(
    "case",
    "<route> ($is | get~) (closed [off] | completed | finished)",
    lambda route: does(SOMEONE, Deed("close", way=route)),
)
rule(
    "case",
    "(<whose> | the) (last | final) $card [$played] $is <things>",
    lambda whose, things: does(whose or SOMEONE, Deed("go_out", things)),
)
rule("cases", "<case>", lambda case: Frame("if", (case,)))
rule(
    "cases",
    "<cases> , (and | but) [if | when] <case>",
    lambda frame, case: None if frame.either else Frame("if", (*frame.items, case)),
)
rule(
    "cases",
    "<cases> , or [if | when] <case>",
    lambda frame, case: (
        Frame("if", (*frame.items, case), True) if frame.either or len(frame.items) == 1 else None
    ),
)
rule("cases", "either <cases>", lambda frame: frame if frame.either else None)
rule(
    "cases",
    "<cases> , and either <case> , or <case>",
    lambda frame, a, b: None if frame.either else Frame("if", (*frame.items, Frame("if", (a, b), True))),
)

for _word, _pattern in {
    "if": "if | when | whenever | once | after | as soon as"
    " | the (moment | instant | second | minute) [that] | (every | each | any) time [that] | anytime"
    " | while | [for] (as | so) long as | (provided | providing) [that] | in case | on condition that",
    "unless": "unless | not (if | when) | except (if | when | where | while) | but not (if | when | while)",
    "only if": "[but] only (if | when | once | after | while)",
    "even if": "even (if | when | though | before) | whether or not | regardless of whether"
    " | no matter whether",
    "until": "until | before",
}.items():
    rule("frame", f"({_pattern}) <cases>", lambda frame, word=_word: replace(frame, word=word))
rule("frame", "whether <cases> or not", lambda frame: replace(frame, word="even if"))
rule(
    "frame",
    "([right | just | straight] after | on | upon | when | while | for | by) <deed>",
    lambda deed: (
        None if deed.verb == "is" and not deed.conditions else Frame("if", (does(Person("doer"), deed),))
    ),
)
rule(
    "frame",
    "(until | before) <deed> [first]",
    lambda deed: Frame("until", (does(Person("doer"), deed),)) if deed == Deed("draw") else None,
)
rule(
    "frame",
    "without <deed> first",
    lambda deed: Frame("until", (does(Person("doer"), deed),)) if deed == Deed("draw") else None,
)
rule(
    "frame",
    "for $each <nouns> ($played | [that] (you | they) $play)",
    lambda noun: Frame("if", (does(Person("doer"), Deed("play", Things(noun.pieces, noun.named))),)),
)
rule(
    "frame",
    "for $each <nouns> (taken | won | [that] (you | they) (take | win))",
    lambda noun: Frame("if", (does(Person("doer"), Deed("take", Things(noun.pieces, noun.named))),)),
)
rule(
    "frame",
    "(after | at the end of) (the | a | any) [first] $deal (in which | where | when | that) <cases>",
    lambda frame: None if frame.either else Frame("if", (Moment("deal_ends"), *frame.items)),
)
rule("frame", "<moment>", lambda moment: Frame("if", (moment,)))
rule(
    "frame",
    "(except | but not | other than | apart from) <adjunct>",
    lambda adjunct: Frame("unless", (adjunct,)),
)
rule("frame", "[but] only <adjunct>", lambda adjunct: Frame("only if", (adjunct,)))
rule("frame", "even <adjunct>", lambda adjunct: Frame("even if", (adjunct,)))
rule("frame", "until <occasion>", lambda occasion: Frame("until", (occasion,)))
rule("frame", "<timing>", lambda timing: Frame("if", (timing,)), cost=1)
means(
    "frame",
    "(regardless of | whatever | no matter | irrespective of) (the number of $players"
    " | how many [$players] ($is playing | there are | play) | [the] (pips | points | score | scores"
    " | totals)"
    " | (their | its) (suit~ | colour~ | rank~ | number~ | value~ | pips))"
    " | even if it (can not be played | do~ not (match | fit) | $is not playable)",
    Frame("even if", (Flag("matches", False),)),
    cost=1,
)
means(
    "frame",
    "forget [about] [the] (points | scores) | ([it] do~ not matter | never mind | who cares | forget) (what"
    " | which | about | [about] the) (suit"
    " | colour | spots | pips)"
    " [it $is | they $is] | [the] (suit | colour | number) (do~ not matter | $is irrelevant) | any (suit"
    " | colour) | (of | in) any (suit | colour)",
    Frame("even if", (Flag("matches", False),)),
)
means(
    "frame",
    "even (if | when | though) (the (suits | colours) (do not match | differ | are different)"
    " | (they | it) ($is | have~) (a different | different) (suit~ | colour~))",
    Frame("even if", (Flag("matches", False),)),
)
means(
    "frame",
    "(if | while | as long as | (provided | providing) [that]) (there $is (any | one"
    " | some) [$left] [in the (stock | boneyard)]"
    " | any ($is left | remain) | it $has any [$left] | (the (stock | boneyard) | it) $is not empty yet)",
    Frame("even if", (Flag("stocked"),)),
)
rule("frame", "if (tied | level)", lambda: Frame("if", (Flag("tie"),)))
rule("opener", "<frame>")
rule(
    "frame",
    "(if | when | whenever) (someone | a $player) $play <things> (on | against | before) you",
    lambda things: Frame("if", (does(Person("attacker"), Deed("play", things)),)),
)
rule(
    "frame",
    "(if | when | whenever) (the $player before you | the previous $player) $play <things>"
    " | (if | when | whenever) <subject> ($is | get~) $played (on | against) you",
    lambda a, b: Frame("if", (does(Person("attacker"), Deed("play", a or b)),)),
    cost=-1,
)
rule("opener", "<MOMENT> game [?]", lambda word: Frame("if", (Moment(word),)))
rule("opener", "<cases> ?")
rule("opener", "<predicates> ?", lambda predicates: Frame("if", (Clause(YOU, predicates),)))
rule(
    "opener",
    "(down to | on) ((one | 1 | $their last) $card) ?",
    lambda: Frame("if", (does(YOU, is_(Compare(Measure("left", SUBJECT), "==", 1))),)),
)
rule("opener", "<table> ?", lambda table: Frame("if", (table,)))
rule(
    "frame",
    "with <holding>",
    lambda held: (
        Frame("if", (does(Person("doer"), is_(*held)),))
        if all(isinstance(c, Compare) and c.op in (">=", "<=", ">", "<") and c.to != 1 for c in held)
        else None
    ),
    cost=1,
)
means("frame", "just because (you | they) (can | could)", Frame("even if", (Flag("matches", False),)))
means("opener", "(can not (go | play) | stuck) [?]", Frame("if", (does(YOU, Deed("play"), "may not"),)))
means(
    "opener",
    "([a] (tie | draw) | tied | level | [the] same (points | score) | equal (points | scores)"
    " | scores level) [?]",
    Frame("if", (Flag("tie"),)),
)
rule("opener", "<timing>", lambda timing: Frame("if", (timing,)))
rule(
    "opener",
    "(on | after | with | for) <things>",
    lambda things: Frame("if", (does(Person("unnamed"), Deed("play", things)),)) if things.named else None,
    cost=1,
)

means(
    "frame",
    "however many [$players] ($is playing | there are | play)",
    Frame("even if", (Flag("matches", False),)),
)
rule("opener", "should <cases>")
rule(
    "state",
    "(nobody | no one | no $player | neither $player) (can | $is able to) (play | go | move)",
    lambda game: (
        Moment("blocked")
        if "blocked" in game.vocabulary.words and not game.has("draw") and "turn_draw" not in game.settings
        else None
    ),
    cost=-1,
)
rule(
    "case",
    "(a | $their) (play | move) leave~ (a $player | them | you | someone) with <holding>",
    lambda held: does(Person("doer"), Deed("play", conditions=counted_afterwards(held))),
)

rule(
    "cases",
    "<moment> , <cases>",
    lambda moment, frame: None if frame.either else Frame("if", (moment, *frame.items)),
    cost=1,
)
rule(
    "frame",
    "(regardless of | no matter) who $has <best>",
    lambda _: Frame("even if", (Flag("matches", False),)),
)
for _able, _mood in (("able", "may"), ("unable | not able", "may not")):
    rule("case", f"({_able}) to <deed>", lambda deed, mood=_mood: does(Person("doer"), deed, mood))
rule(
    "statement",
    "you <deed> ; you <predicates>",
    lambda deed, then: (
        Statement((Clause(YOU, then),), (Frame("if", (does(YOU, deed),), place="before"),))
        if deed.verb == "play"
        and deed.things
        and deed.things.named
        and not any(each.mood for each in then.items)
        else None
    ),
)
