"""Statements: main clauses with the pieces or the move that they are about."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences.clauses import (
    IT,
    SUBJECT,
    VICTIM,
    YOU,
    Clause,
    Deed,
    Fact,
    Frame,
    Mood,
    Predicate,
    Predicates,
    Statement,
    Things,
    does,
    is_,
)
from turnout.core.sentences.grammar.predicates import Parts, and_that_on_this
from turnout.core.sentences.grammar.productions import means, reads, rule
from turnout.core.sentences.grammar.topics import said_too
from turnout.core.sentences.grammar.tricks import is_a_trick
from turnout.core.sentences.meaning import (
    NEXT,
    At,
    Compare,
    Comparison,
    Flag,
    Measure,
    Person,
    Property,
    Shows,
    changed,
    within,
)


@reads("statement", "<deed> , (and [then] | then) <parts>", "<deed> ; <parts>")
def _do_and(deed: Deed, parts: Parts) -> Statement | None:
    """ "Play a seven and you swap hands." """
    if deed.verb not in _CAUSES or not all(isinstance(part, Clause) for part in parts):
        return None
    if deed.verb in ("draw", "pass") and isinstance(parts[0], Clause) and parts[0].subject is None:
        return None
    return Statement(parts, (Frame("if", (does(YOU, deed),), place="before"),))


rule("statement", "<parts>", lambda parts: Statement(parts))
rule(
    "statement",
    "([we] [only] (play~ | deal~ | keep~ (playing | going | dealing) | carry~ on [playing]) [on | again]"
    " | (the $game | play) (go~ on | continue~ | last~ | $is played)"
    " | ($deals | games) $is (played | dealt) | [we] keep score"
    " | [the] scores (add up | carry over | $is added up)) [[over | for] [several | more | multiple"
    " | repeated] ($deals | games)] until , <cases>",
    lambda frame: Statement((does(None, Deed("end_game")),), (frame,)),
)
rule("statement", "<subject> <saids>", lambda topic, parts: _about(topic, parts))
rule(
    "statement",
    "<counted> , <said>",
    lambda topic, parts: _about(topic, parts) if all(isinstance(part, Fact) for part in parts) else None,
)
rule(
    "statement",
    "<subject> (; | , and) <parts>",
    lambda topic, parts: (
        Statement(tuple(replace(part, subject=part.subject or VICTIM) for part in parts), topic=topic)
        if topic.named and topic.pieces != IT and all(isinstance(part, Clause) for part in parts)
        else None
    ),
    cost=1,
)
rule(
    "statement",
    "[if you] $stuck_with <things> [$at_the_end] , [and] (that | it) ($is"
    " | cost~ [you] | count~) <worth> [against you]",
    lambda game, topic, amount: (
        None if game.has("trick") else _about(topic, (Fact(Property("counts", IT, amount)),))
    ),
    cost=-1,
)
rule(
    "statement",
    "<subject> ; <worth>",
    lambda topic, amount: _about(topic, (Fact(Property("counts", IT, amount)),)),
    cost=1,
)
rule(
    "statement",
    "<subject> <adjunct> <results>",
    lambda things, adjunct, parts: (
        _by_doing(Deed("play", things, conditions=(adjunct,)), parts)
        if things.named and things.pieces != IT and isinstance(adjunct, Shows | At | Flag)
        else None
    ),
)
rule(
    "statement",
    "<subject> <adjunct> (; | , and) <parts>",
    lambda things, adjunct, parts: (
        _do_and(Deed("play", things, conditions=(adjunct,)), parts)
        if things.named and things.pieces != IT and isinstance(adjunct, Shows)
        else None
    ),
)


@reads(
    "statement",
    "([the] [next] ($player | one) (after | following)"
    " | (whoever | [the] ($player | one) who) (((come~ | go~ | play~ | $is) [next] after) | follow~))"
    " <things> <predicates>",
)
def _whoever_follows(things: Things, predicates: Predicates) -> Statement | None:
    return (
        _do_and(Deed("play", things), (Clause(NEXT, predicates),))
        if things.named and things.pieces != IT
        else None
    )


rule(
    "statement",
    "the ($player | one) (after | following) (a $player who | anyone who | whoever"
    " | someone who) $play <things> <predicates>",
    _whoever_follows,
)
rule("statement", "it cost~ [you] <loss> to <deed>", lambda loss, deed: _by_doing(deed, (does(YOU, loss),)))
rule(
    "statement",
    "[there $is] (a | an) (<NUMBER> $card (penalty | fine) | penalty $card) for <deed>",
    lambda number, deed: _by_doing(
        deed, (does(YOU, Deed("draw", amount=1 if number is None else number, way="extra")),)
    ),
)
rule("part", "there $is <gain>", lambda gain: does(Person("player"), gain), cost=2)
rule(
    "statement",
    "($each | any) (pick up | draw | $card (drawn | (you | they) $draw)) <results>",
    lambda parts: _by_doing(Deed("draw"), parts),
)
rule("statement", "($each | any) (pass | knock) <results>", lambda parts: _by_doing(Deed("pass"), parts))
rule(
    "statement",
    "[exactly] <NUMBER> [$points] [exactly | on the (dot | nose)] (take~ | send~ | put~ | drop~ | knock~"
    " | reset~) (you | $their $score) [back] [down] to <level>",
    lambda number, level: Statement(
        (does(YOU, Deed("set_score", amount=level)),),
        (
            Frame(
                "if",
                (does(YOU, is_(Compare(Measure("score", Person("subject")), "==", number))),),
                place="before",
            ),
        ),
    ),
)
rule(
    "statement",
    "(so (do~ | $is) | [the] same [go~ | thing] (for | with) | ditto [for] | likewise [for]"
    " | as (do~ | $is)) <things> | <things> (do~ | $is) [the same]",
    lambda a, b: (
        Statement((), topic=a or b, elliptic=True) if (a or b).named and (a or b).pieces != IT else None
    ),
)
rule("statement", "only <subject> <said>", lambda topic, parts: _only_those(topic, parts))
rule("statement", "<deed> , <results>", lambda deed, parts: _by_doing(deed, parts))
_SCORES = ("score", "moon", "set_score", "bonus", "penalty", "scale")
rule(
    "statement",
    "<cause> <predicate>",
    lambda deed, then: (
        _by_doing(deed, (Clause(YOU, Predicates((then,))),))
        if then.deed.verb in _SCORES and not then.mood
        else None
    ),
    cost=-1,
)
rule("statement", "<causing> , <results>", lambda deed, parts: _by_doing(deed, parts))
rule(
    "cause",
    "<deed>",
    lambda deed: deed if deed.verb in ("moment", "take", "win_trick", "took") else None,
    cost=1,
)
rule("cause", "<causing>")
_BY_SOMEONE = "[that | which] (you | they | a $player | someone | anyone)"
rule(
    "causing",
    f"<subject> , ([that | which | when | if | once] [$is] $played | {_BY_SOMEONE} $play) [<adjunct>]",
    lambda things, on: (
        Deed("play", things, conditions=(on,) if on else ()) if things.named and things.pieces != IT else None
    ),
    cost=1,
)
means(
    "causing", f"($each | any) trick ({_BY_SOMEONE} (win~ | take~) | won | taken)", Deed("win_trick"), cost=1
)
rule(
    "statement",
    "<occasion> <results>",
    lambda when, parts: (
        _by_doing(Deed("win_trick", conditions=(when,)), parts)
        if is_a_trick(when)
        and all(each.deed.verb in ("make", "score", "bonus", "penalty") for each in parts[0].predicates.items)
        else None
    ),
)
rule("results", "<result>")
rule("results", "<results> , and <result>", lambda first, second: said_too(first, second))


def _about(topic: Things, parts: Parts) -> Statement:
    return Statement(parts, topic=topic)


def _only_those(topic: Things, parts: Parts) -> Statement | None:
    match parts:
        case (Clause(_, Predicates((Predicate(deed, "may"),))),) if deed.things == Things(IT):
            return Statement((does(YOU, replace(deed, way="only"), "may"),), topic=topic)
        case (Fact(Property("wild")) as fact,):
            return Statement((fact, Fact(Property("not_wild", IT), rest=True)), topic=topic)
    return None


_CAUSES = (
    "play",
    "lead",
    "draw",
    "pass",
    "go_out",
    "win_trick",
    "take",
    "took",
    "close",
    "loop",
    "moment",
    "action",
    "discard",
    "is",
)


def _by_doing(deed: Deed, parts: Parts) -> Statement | None:
    if deed.verb not in _CAUSES or deed == Deed("play"):
        return None
    if deed.verb != "play":  # only a card that is played has a victim
        parts = changed(parts, Person, lambda person: YOU if person == VICTIM else person)
    return Statement(parts, (Frame("if", (does(YOU, deed),), place="before"),))


rule(
    "statement",
    "<deed> to <predicates>",
    lambda deed, then: _do_and(deed, (Clause(YOU, then),)) if deed.verb == "play" and deed.things else None,
)


rule("statement", "the effect of <subject> $is to <result>", lambda topic, parts: _about(topic, parts))


_FORGETS = (
    "(forget~ to | fail~ to | do~ not) (say | call [out] | shout | announce) <call> [in time]"
    " [(when | on) [(you | they) ($is | get) (down to | on)] (one | $their last) $card"
    " | when (you | they) $has (one | 1) $card [left]]"
)


@reads(
    "statement",
    f"(if (you | someone | a $player) {_FORGETS} , [then] [you | they]"
    f" | (whoever | (anyone | a $player) who) {_FORGETS} | {_FORGETS} , and [you]) <predicates>",
    cost=-2,
)
def _forgets_to_call(one: str | None, two: str | None, three: str | None, forfeit: Predicates) -> Statement:
    return Statement((does(YOU, Deed("call", way=one or two or three or "", then=forfeit.items), "must"),))


rule(
    "deed",
    "<deed> $all_game",
    lambda deed: (
        Deed("open")
        if deed == Deed("show", amount="all")
        else deed
        if deed.verb in ("open", "hide", "see")
        else None
    ),
)
rule(
    "deed",
    "<deed> ((every | each) (time | $deal) | (in | on | for) (every | each) $deal"
    " | at the start of (every | each) $deal)",
    lambda deed: deed if deed.verb in ("pass_on", "give") else None,
)


@reads("statement", "<place> <results>")
def _by_playing_there(place: At, parts: Parts) -> Statement | None:
    ends = {"win", "lose"} & {deed.verb for deed in within(parts, Deed)}  # "the centre wins" may be of a tie
    return None if ends else _by_doing(Deed("play", conditions=(place,)), parts)


@reads("statement", "<subject> [<mood>] <going> , (and | or) <things> (on | onto | on top of) <things>")
def _and_that_goes_on_this(
    topic: Things, mood: tuple[Mood] | None, deed: Deed, things: Things, top: Things
) -> Statement | None:
    both = and_that_on_this(Predicates((Predicate(deed, mood[0] if mood else "may"),)), things, top)
    return Statement((Clause(YOU, both),), topic=topic) if both else None


def _reaching(measure: str, bound: tuple[Comparison, int], parts: Parts) -> Statement | None:
    """ "Fifteen cards and you're out." """
    return _do_and(is_(Compare(Measure(measure, SUBJECT), *bound)), parts)


rule(
    "statement",
    "<bound> $cards [$in_hand] (, and | ; | means | equals) <parts>",
    lambda bound, parts: (
        _reaching("held", bound, parts)
        if all(each.verb in ("win", "lose", "drop_out", "end_game") for each in within(parts, Deed))
        else None
    ),
)
rule(
    "statement",
    "a $score of <bound> [$points] <change>",
    lambda bound, change: _reaching("score", bound, (does(YOU, change),)),
)
rule(
    "statement",
    "(no | zero | 0) tricks <results>",
    lambda parts: _by_doing(Deed("took", conditions=(Compare(Measure("tricks"), "==", 0),)), parts),
)
rule(
    "statement",
    "<subject> <adjunct> <verdict>",
    lambda things, on, mood: (
        Statement((does(YOU, Deed("play", things, conditions=(on,)), mood[0]),))
        if things.pieces != IT
        else None
    ),
)
