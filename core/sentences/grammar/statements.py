"""Clauses and frames together, up to whole sentences."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences.clauses import (
    IT,
    SUBJECT,
    VICTIM,
    WE,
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
    Whoever,
    does,
    is_,
)
from turnout.core.sentences.grammar.moves import is_a_trick
from turnout.core.sentences.grammar.numbers import Count
from turnout.core.sentences.grammar.pieces import without_ones
from turnout.core.sentences.grammar.predicates import Parts, and_that_on_this
from turnout.core.sentences.grammar.productions import means, reads, refuses, rule
from turnout.core.sentences.grammar.properties import SCORED
from turnout.core.sentences.grammar.topics import impersonal, said_too
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import (
    EACH,
    EVERYONE,
    NEXT,
    OTHERS,
    PLAYER,
    Among,
    At,
    Compare,
    Comparison,
    Condition,
    Deal,
    Flag,
    Measure,
    Moment,
    Person,
    Pieces,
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


rule("statement", "the effect of <subject> $is to <result>", lambda topic, parts: _about(topic, parts))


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
    "limited",
    "<limited> , (otherwise | or else | if not | and otherwise) , <parts>",
    lambda statement, parts: None if statement.otherwise else replace(statement, otherwise=parts),
)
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
        return (*earlier, _about(topic, (Fact(Property("counts", IT, amount)),)))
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
