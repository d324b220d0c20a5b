"""Statements with their frames and afterthoughts, and several of them as one sentence."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences.clauses import (
    IT,
    VICTIM,
    WE,
    YOU,
    Clause,
    Deed,
    Fact,
    Frame,
    Predicate,
    Predicates,
    Statement,
    Things,
    Whoever,
    does,
    is_,
)
from turnout.core.sentences.grammar.numbers import Count
from turnout.core.sentences.grammar.pieces import without_ones
from turnout.core.sentences.grammar.productions import reads, refuses, rule
from turnout.core.sentences.grammar.properties import SCORED
from turnout.core.sentences.grammar.topics import impersonal
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import (
    EACH,
    EVERYONE,
    OTHERS,
    PLAYER,
    Among,
    Condition,
    Deal,
    Measure,
    Moment,
    Open,
    Person,
    Pieces,
    Property,
    Setting,
    Shows,
    changed,
    within,
)


def _followed(statement: Statement, frame: Frame, place: str) -> Statement | None:
    if statement.otherwise or statement.elliptic:
        return None
    moods = [each.mood for each in within(statement.parts, Predicate)]
    if frame.word == "until" and moods == ["may"] and list(within(frame, Deed)) == [Deed("draw")]:
        frame = replace(frame, word="even if")  # "may pass without drawing first" is leave for afterwards too
    is_bare = Person("unnamed") in within(frame, Person)
    if is_bare and (Person("unnamed") in within(statement.frames, Person) or any(within(statement, Shows))):
        return None  # "two on a two, or four on a four" is two rules
    draws = [deed for deed in within(statement.frames, Deed) if deed.verb == "draw" and deed.amount]
    if draws and any(deed.verb == "play" and deed.things for deed in within(frame, Deed)):
        return None  # in "draw two, then ..., when you play a nine", the draw is no condition
    return replace(statement, frames=(*statement.frames, replace(frame, place=place)))  # type: ignore[arg-type]


rule("limited", "<statement>")


@reads("limited", "<limited> , $instead <things>", cost=1)
def _not_the_usual_lead(game: Lexicon, statement: Statement, usual: Things) -> Statement | None:
    """ "The two of diamonds leads, instead of the two of clubs." """
    begins = any(deed.verb in ("begin", "lead") for deed in within(statement.parts, Deed))
    return statement if begins and not statement.frames and game.opens(usual.pieces) else None


_EXCEPT = "(except [for] | apart from | but not | other than | bar | with the exception of)"


@reads("limited", f"<limited> , {_EXCEPT} <listed>", cost=1)
def _but_not_those(statement: Statement, left_out: Things) -> Statement | None:
    topic = statement.topic
    if not topic or statement.frames or set(within(statement.parts, Pieces)) - {IT}:
        return None
    rest = topic.pieces - without_ones(left_out.pieces)
    is_narrower = rest and rest != topic.pieces
    return replace(statement, topic=replace(topic, pieces=rest)) if is_narrower else None


@reads("limited", f"<limited> , {_EXCEPT} <person>", cost=1)
def _but_not_them(statement: Statement, person: Person | Whoever) -> Statement | None:
    match statement.parts:
        case (*earlier, Clause(Person("everyone", test=())) as last) if isinstance(person, Person):
            is_the_player = person in (YOU, PLAYER)
            rest = OTHERS if is_the_player else replace(EVERYONE, test=(Among(EACH, person, False),))
            return replace(statement, parts=(*earlier, replace(last, subject=rest)))
    return None


@reads("limited", f"<limited> , {_EXCEPT} <person> , who <predicates>", cost=1)
def _and_they_are_dealt(statement: Statement, person: Person, predicates: Predicates) -> Statement | None:
    """ "Everyone gets twelve, except the youngest, who gets eight." """
    verbs = {deed.verb for deed in within((statement.parts, predicates), Deed)}
    if statement.frames or statement.topic or not verbs <= {"dealt", "get", "make"}:
        return None
    return replace(statement, parts=(*statement.parts, Clause(person, predicates)))


@reads("limited", "<limited> , <usual>", cost=1)
def _in_place_of(statement: Statement, usual: int) -> Statement | None:
    """ "Draw two at the start of your turn instead of one." """
    match statement.parts:
        case (Clause(_, Predicates((Predicate(Deed(amount=int(), usual=None, then=()) as deed),))),) if (
            statement.frames
        ):
            return replace(
                statement, parts=changed(statement.parts, Deed, lambda _: replace(deed, usual=usual))
            )
        case (Fact(usual=None) as fact,) if statement.frames and isinstance(fact.meaning, Deal | Property):
            return replace(statement, parts=(replace(fact, usual=usual),))
    return None


_EVERY_DEAL = "[in | on | for] ($each [single] $deal | all $deals)"


@reads("limited", f"{_EVERY_DEAL} , <statement>", f"<limited> , {_EVERY_DEAL}", cost=1)
def _in_every_deal(statement: Statement) -> Statement | None:
    """What is settled at the deal is so in every one."""
    verbs = {deed.verb for deed in within(statement.parts, Deed)} - {"make"}
    return (
        statement
        if verbs <= {"pass_on", "give", "dealt", "begin"} and not statement.topic and not statement.frames
        else None
    )


rule("limited", "<limited> <frame>", lambda statement, frame: _followed(statement, frame, "after"))
rule("limited", "<limited> ; <frame>", lambda statement, frame: _followed(statement, frame, "apart"))


@reads("limited", "<limited> , or [else] [they | you] <predicates>")
def _calls_or_else(statement: Statement, forfeit: Predicates) -> Statement | None:
    calls = [deed for deed in within(statement.parts, Deed) if deed.verb == "call" and not deed.then]
    if len(calls) != 1 or not statement.frames or forfeit.either:
        return None
    return replace(
        statement,
        parts=changed(
            statement.parts,
            Deed,
            lambda deed: replace(deed, then=forfeit.items) if deed == calls[0] else deed,
        ),
    )


rule(
    "limited",
    "<limited> , (otherwise | or else | if not | and otherwise) , <parts>",
    lambda statement, parts: None if statement.otherwise else replace(statement, otherwise=parts),
)


@reads("limited", "<actor> ; <frame> ; <predicates>")
def _parenthesis(subject: Person | Whoever, frame: Frame, predicates: Predicates) -> Statement:
    return Statement((Clause(subject, predicates),), (frame,))


rule("framed", "<limited>")


@reads("framed", "<opener> , [then | and] <framed>")
def opened(frame: Frame, statement: Statement) -> Statement:
    return replace(statement, frames=(replace(frame, place="before"), *statement.frames))


rule("statements", "<framed>", lambda statement: (statement,))


@reads(
    "statements",
    "<statements> , (and | but | while | whereas | so | meaning [that] | which means [that]) <framed>",
    "<statements> ; <framed>",
)
def _next_statement(earlier: tuple[Statement, ...], statement: Statement) -> tuple[Statement, ...] | None:
    last = earlier[-1]
    if statement.elliptic:
        return None if statement.frames else (*earlier, statement)
    stands_alone = any(frame.place == "before" for frame in statement.frames)
    if any(frame.place == "before" for frame in last.frames):
        # What opens a sentence covers all of it, up to something with an opening or a cause of its own.
        caused = (
            statement.topic
            and statement.topic.pieces != IT
            and all(isinstance(p, Clause) and p.subject == VICTIM for p in statement.parts)
        )
        if not (stands_alone or caused) and all(isinstance(p, Fact) for p in (*last.parts, *statement.parts)):
            opening = tuple(frame for frame in last.frames if frame.place == "before")
            return (
                (*earlier, replace(statement, frames=opening + statement.frames)) if statement.topic else None
            )
        if {each.name for each in within(last.frames, Measure)} == {"players"}:
            caused = False  # "with two players, queens skip and kings reverse" may be about both
        return (*earlier, statement) if stands_alone or caused else None
    if not (stands_alone or statement.frames or last.frames or statement.topic or last.topic):
        return None  # the same, as the parts of one statement
    first = statement.parts[0]
    if (
        isinstance(first, Clause)
        and first.subject is None
        and last.topic
        and not stands_alone
        and not statement.topic
    ) and not impersonal(first):
        return None
    return (*earlier, statement)


@reads("statements", f"<statements> , [and] <subject> , [$is] <worth> {SCORED}")
def _and_kings_ten(
    earlier: tuple[Statement, ...], topic: Things, amount: int | Measure
) -> tuple[Statement, ...] | None:
    last = earlier[-1].parts[-1] if earlier[-1].parts else None
    if (
        isinstance(last, Fact)
        and isinstance(last.meaning, Property)
        and last.meaning.name == "counts"
        and all(isinstance(item, Moment) for frame in earlier[-1].frames for item in frame.items)
        and (topic.named or topic.how == "other")
    ):
        return (*earlier, Statement((Fact(Property("counts", IT, amount)),), topic=topic))
    return None


def _deals_also(earlier: tuple[Statement, ...], count: Count, *frames: Frame) -> tuple[Statement, ...] | None:
    """ "Deal seven, or five with more than four players." The narrower of the two rules stands."""
    last = earlier[-1]
    is_a_deal = any(deed.verb in ("dealt", "get") for deed in within(last.parts, Deed)) or any(
        within(last, Deal)
    )
    is_for_all = set(within(last.parts, Person)) <= {EVERYONE, WE, YOU} and not any(within(last.frames, Deed))
    by_table = {each.name for each in within(frames or last, Measure)} == {"players"}
    if not (is_a_deal and is_for_all and by_table) or count.extra or not isinstance(count.amount, int):
        return None
    return (*earlier, Statement((Fact(Deal(EVERYONE, count.amount)),), frames))


rule("statements", "<statements> , [or | but | and] <share> <frame>", _deals_also, cost=1)
rule("statements", "<statements> , [and | but] otherwise <share>", _deals_also, cost=1)
rule("statements", "<statements> , [and | but] <share> otherwise", _deals_also, cost=1)


_PREAMBLE = (
    "we [always] play~ [it] (with | so [that] | where | like this) | we (have | had) [it that] | and | but"
    " | so | ok | okay | oh | plus | then | remember | [new | house | our | one more] rule"
    " | (in | at) (our | this | my) (house | family | game | table | version)"
    " | we (play | say) [it] that | lets (say [that] | play that) | from now on | note [that] | lets"
)
rule("sentence", f"[oh | right | well | so | and] [{_PREAMBLE}] [here] , <statements>")


@reads("sentence", "<table> <statement>", cost=1)
def _at_such_a_table(table: Condition, statement: Statement) -> tuple[Statement, ...] | None:
    """ "Two players get ten cards each" is about a game for two, but "two players swap hands" is not."""
    first = statement.parts[0] if statement.parts else None
    has_no_subject = isinstance(first, Clause) and first.subject is None
    if has_no_subject and not {"dealt", "get"} & {deed.verb for deed in within(first, Deed)}:
        return None
    return (opened(Frame("if", (table,)), statement),)


rule(
    "sentence",
    "[and] <things>",
    lambda things: (
        (Statement((), topic=things, elliptic=True),) if things.named and things.pieces != IT else None
    ),
)
refuses(
    "sentence",
    "(should | can | could | may | do | does | is | are | will | would | must) (<clause>"
    " | <subject> <said>) [<frame>]",
    "This is a question. Say the rule as it is to be played.",
    cost=5,
)

rule(
    "limited",
    "<limited> , (with | and) [the] (lowest | low) $score winning",
    lambda game, statement: statement if game.vocabulary.lowest_wins and not statement.topic else None,
)
for _verb, _what, _who in (
    ("open", "hands", "(everyone | all [the] $players | we [all] | the (others | other $players)) can"),
    ("hide", "hidden", "(nobody | no one) [else] can | (the others | [the] other $players) can not"),
):
    rule(
        "limited",
        f"<limited> , (so [that] | where) ({_who}) see [them | it | them all]"
        + " | <limited> , for (everyone | all) to see" * (_verb == "open"),
        lambda a, b=None, verb=_verb, what=_what: (
            (a or b)
            if any(d.verb == verb for d in within(a or b, Deed))
            or any(o.what == what for o in within(a or b, Open))
            else None
        ),
    )
rule(
    "framed",
    "<state> (; | , and) [then] <framed>",
    lambda state, rest: opened(Frame("if", (state,)), rest),
    cost=2,
)
rule(
    "framed",
    "(got | holding | have) <holding> (; | , and) [then] <framed>",
    lambda held, rest: opened(Frame("if", (does(YOU, is_(*held)),)), rest),
    cost=2,
)
rule("framed", "<table> ; <framed>", lambda table, rest: opened(Frame("if", (table,)), rest), cost=1)
rule(
    "limited",
    "<limited> , (including | even) (you | yourself | the $player who $play it)",
    lambda statement: (
        statement
        if statement.parts and isinstance(last := statement.parts[-1], Clause) and last.subject == EVERYONE
        else None
    ),
)

rule(
    "limited",
    "<limited> , ([just] (as | like) | [the] same as) <things> [do~]",
    lambda game, statement, things: (
        statement
        if things.pieces == game.called("reverse")
        and [deed.verb for deed in within(statement.parts, Deed)] == ["reverse"]
        else None
    ),
)
rule(
    "limited",
    "<subject> only (if | when) <cases>",
    lambda things, frame: (
        Statement((does(YOU, Deed("play", things, only=True), "may"),), (frame,))
        if things.named and things.pieces != IT
        else None
    ),
    cost=1,
)

rule(
    "limited",
    "<whose> hand $is (face up | open | exposed | shown | visible [to (everyone [else] | all [players]"
    " | the other players)])"
    " (while | when | whenever | if | [for] as long as) it ($has | contain~ | $is down to) <holding>",
    lambda whose, held: Statement(
        (Fact(Open("hands", whose)),), (Frame("if", (does(Person("doer"), is_(*held)),)),)
    ),
)

rule(
    "framed",
    "$instead (going | playing) to <NUMBER> [$points] , <framed>",
    lambda game, usual, rest: (
        rest if usual == game.settings.get("target") and any(within(rest, Setting)) else None
    ),
)


def _as_anyone_stuck_would(game: Lexicon, statement: Statement, move: str) -> Statement | None:
    """ "... and must draw instead" says only what a player with nothing to play does anyway."""
    match list(within(statement.parts, Predicate)):
        case [Predicate(Deed("play" | "go_out"), "may not")] if game.has(move):
            return statement if move == "draw" or not game.has("draw") else None
    return None


for _move, _pattern in (("draw", "$draw [a $card] [from the (stock | deck)]"), ("pass", "pass~ | knock~")):
    rule(
        "limited",
        f"<limited> , [and | but | so] [they | you | the $player] [must"
        f" | have~ [got] to] ({_pattern}) instead",
        lambda game, statement, move=_move: _as_anyone_stuck_would(game, statement, move),
    )
