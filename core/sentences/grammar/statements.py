"""Clauses, the words that join them, and whole sentences."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences.clauses import (
    IT,
    NOBODY,
    SOMEONE,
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
    Whoever,
    does,
    is_,
)
from turnout.core.sentences.grammar.conditions import FIRST_MOVE, LAST_PIECE, STANDING, only_has
from turnout.core.sentences.grammar.effects import scores
from turnout.core.sentences.grammar.moves import is_a_trick, limited
from turnout.core.sentences.grammar.productions import means, reads, refuses, rule
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import (
    EVERYONE,
    NEXT,
    Among,
    At,
    Compare,
    Condition,
    Flag,
    Measure,
    Moment,
    Open,
    Person,
    Property,
    Shows,
    changed,
    within,
)

Parts = tuple[Clause | Fact, ...]

for _mood, _pattern in {
    "": "will | 's | always | then | each | both | all | still | just | do~ | first",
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
    "((may | can) not | do~ not [get to]) (play | go) [a $card | anything] ([on | in] that (turn | go)"
    " | this (turn | round))",
    Predicate(Deed("miss", amount=1)),
    cost=-1,
)
means(
    "predicate",
    "((have~ | 's got | have~ got) to | must) [do so | do it]",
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
def _or(first: Predicates, second: Predicate) -> Predicates | None:
    last = first.items[-1]
    if (len(first.items) > 1 and not first.either) or last.deed.then:
        return None
    shared = second.deed.conditions if not last.deed.conditions and not second.mood else ()
    if shared and last.deed.verb != "is" and second.deed.verb != "is":
        first = Predicates((*first.items[:-1], replace(last, deed=replace(last.deed, conditions=shared))))
    return Predicates((*first.items, replace(second, mood=second.mood or last.mood)), True)


@reads("predicates", "<predicates> , (and | or) <things> (on | onto | on top of) <things>")
def _and_that_on_this(first: Predicates, things: Things, top: Things) -> Predicates | None:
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


_BOTH_WAYS = "(and | or) (vice versa | the other way (round | around))"


def _turned_round(predicate: Predicate, things: Things | None) -> Predicate | None:
    match predicate:
        case Predicate(Deed("play", conditions=(Shows("top", top),)), "may" | "may not") if things:
            return replace(
                predicate, deed=Deed("play", Things(top), conditions=(Shows("top", things.pieces),))
            )
    return None


@reads("predicates", f"<predicate> , {_BOTH_WAYS}")
def _vice_versa(first: Predicate) -> Predicates | None:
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
    "<predicate> (instead of | rather than) playing",
    lambda first: (
        Predicates((first,)) if first.mood == "may" and first.deed.verb in ("draw", "pass") else None
    ),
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
    " | picking up | going) [$cards] <until>",
    lambda first, _: (
        Predicates((replace(first, deed=replace(first.deed, only=True)),))
        if first.deed.verb == "draw" and first.deed.amount == 1
        else None
    ),
    cost=-2,
)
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
)


def _holder_begins(game: Lexicon, things: Things) -> Clause | None:
    if game.copies(things.pieces) != 1 or things.pieces.traits or not game.has("hand"):
        return None
    holds = is_(Compare(Measure("held", Person("subject"), things.pieces), ">=", 1))
    return does(Whoever(Predicates((Predicate(holds),))), Deed("begin"))


# Clauses about people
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
    "<person> and <person> $swap [$their] ($hand | $cards)",
    lambda one, other: does(one, Deed("swap", other=other)),
)
rule(
    "clause",
    "the (two | 2) $players $swap [$their] ($hand | $cards)",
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
rule("clause", "(it | that) $is <whose> $turn again", lambda whose: does(whose, Deed("again", amount=1)))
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
    lambda points, whose: (
        does(whose, Deed("score", amount=-points.amount, way="extra"))
        if isinstance(points.amount, int) and points.verb == "score"
        else None
    ),
)
rule(
    "clause",
    "(the winner $is | the game $is won by) <actor> , [$instead [the] (fewest | lowest | least) (pips"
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
    "<subject> (go~ first | start~ [the game] | begin~ | lead~ (off | first) | open~ [the game])",
    lambda game, things: _holder_begins(game, things),
)
rule("clause", "<best> lose~", lambda best: does(best, Deed("lose")))
rule("clause", "<best> wins [the game]", lambda best: does(best, Deed("win")))
rule(
    "clause",
    "[the] first [$player | one] to <NUMBER> [$points] <predicates>",
    lambda number, predicates: Clause(
        Whoever(
            Predicates((Predicate(is_(Compare(Measure("score", Person("subject")), "reaches", number))),)),
            Person("first"),
        ),
        predicates,
    ),
)
rule(
    "clause",
    "[the] (last | slowest) [$player | one] [(to | who) (<slap> | do~ (so | it))] <predicates>",
    lambda _, predicates: Clause(Person("slowest"), predicates),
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

# Orders, notices and verbs as subjects
rule("part", "<clause>")
rule("part", "<fact>")
rule(
    "part",
    "(it | that) $is <gain> [(for | to) <person>]",
    lambda gain, person: does(person or Person("player"), gain),
)
rule(
    "part",
    "(it | that) $is <signed> [against (you | them)]",
    lambda number: does(Person("player"), Deed("score", amount=number)),
    cost=1,
)
rule(
    "part",
    "(it | that) [will] cost~ (you | them) <loss> | (it | that) [will] cost~ <loss>",
    lambda a, b: does(Person("player"), a or b),
)
rule(
    "part",
    "(it | that) $is <deed> for <person>",
    lambda deed, person: does(person, deed) if deed.verb in ("draw", "miss") else None,
)
rule(
    "part",
    "<gain> [(for | to) <person>]",
    lambda gain, person: does(person or Person("player"), gain),
    cost=2,
)
rule(
    "part",
    "(it | that) <result>",
    lambda parts: (
        parts[0]
        if len(parts) == 1
        and parts[0].predicates.items[0].deed.verb
        in ("skip", "skip_over", "reverse", "end_turn", "end_game", "make")
        else None
    ),
    cost=2,
)
means(
    "part",
    "(that | it) $is (the end of $their (turn | go) | $their (turn | go) (over | done | gone | finished))"
    " | that $is $their (turn | go) | (turn | go) over",
    does(Person("player"), Deed("end_turn")),
)
rule(
    "part",
    "<predicates>",
    lambda predicates: (
        None
        if any(each.deed.verb in ("is", "moment") for each in predicates.items)
        else Clause(None, predicates)
    ),
    cost=1,
)
rule("part", "[there $is] no <deed> [allowed]", lambda deed: does(YOU, deed, "may not"), cost=1)
rule(
    "part",
    "no <deed> (or | nor) <deed>",
    lambda a, b: Clause(YOU, _or(Predicates((Predicate(a, "may not"),)), Predicate(b))),
    cost=1,
)
rule(
    "part",
    "no <POINTS> <timing>",
    lambda noun, timing: does(YOU, Deed("play", Things(noun.pieces), conditions=(timing,)), "may not"),
)
rule(
    "part",
    "(no | never) (two | 2) <noun> (in a row | running | one after (the other | another) | together"
    " | back to back)",
    lambda noun: (
        does(YOU, Deed("play", Things(noun.pieces), conditions=(Shows("top", noun.pieces),)), "may not")
        if noun.named
        else None
    ),
)
rule(
    "part",
    "nothing [else] ([can | may] go~ | (can | may) be $played) (on | onto | on top of) <things> , (except"
    " | but | other than | apart from) <things>",
    lambda top, things: does(
        YOU, Deed("play", things, conditions=(Shows("top", top.pieces),), way="only"), "may"
    ),
    cost=-1,
)
rule(
    "part",
    "nothing [can | may] go~ (on | onto | on top of) <things>",
    lambda top: does(YOU, Deed("play", conditions=(Shows("top", top.pieces),)), "may not"),
)
means("part", "[there $is] no winner", does(NOBODY, Deed("win")))
rule(
    "part",
    "no <place> [<adjunct>]",
    lambda place, adjunct: does(
        YOU, Deed("play", conditions=(place, *([adjunct] if adjunct else []))), "may not"
    ),
)
rule(
    "limited",
    "no <nouns> <frame>",
    lambda noun, frame: (
        Statement((does(YOU, Deed("play", Things(noun.pieces)), "may not"),), (frame,))
        if noun.named
        and frame.word in ("if", "unless", "until")
        and not any(within(frame, Moment))
        and all(m.name != "players" for m in within(frame, Measure))
        else None
    ),
    cost=-1,
)
rule(
    "part",
    "no <nouns> <adjunct>",
    lambda noun, adjunct: (
        does(YOU, Deed("play", Things(noun.pieces), conditions=(adjunct,)), "may not") if noun.named else None
    ),
)
rule(
    "part",
    "no <nouns> (may | can) be <passive>",
    lambda noun, deed: does(YOU, replace(deed, things=Things(noun.pieces, noun.named)), "may not"),
)
rule(
    "part",
    "(nothing) (may | can) be <passive>",
    lambda game, deed: does(YOU, replace(deed, things=Things(game.everything, False)), "may not"),
)
means(
    "verdict",
    "$is (not (allowed | permitted | legal) | forbidden | banned | illegal | against the rules"
    " | off limits | out of bounds | a no no | not on)",
    ("may not",),
)
means("verdict", "$is [always] (allowed | permitted | fine | ok | okay | legal | fair game)", ("may",))
means("verdict", "$is (compulsory | mandatory | required)", ("must",))
means("verdict", "$is optional", ("need not",))
rule(
    "part",
    "<deed> <verdict> [<adjunct>]",
    lambda deed, mood, adjunct: does(
        YOU, replace(deed, conditions=deed.conditions + ((adjunct,) if adjunct else ())), mood[0]
    ),
)
rule(
    "part",
    "<place> <verdict> [<adjunct>]",
    lambda place, mood, adjunct: does(
        YOU, Deed("play", conditions=(place, *([adjunct] if adjunct else []))), mood[0]
    ),
)
rule(
    "part",
    "<place> <mood> be (used | taken | marked | played [in | on] | chosen) [<adjunct>]",
    lambda place, mood, adjunct: does(
        YOU, Deed("play", conditions=(place, *([adjunct] if adjunct else []))), mood[0]
    ),
)
rule("part", "it <verdict> to <deed>", lambda mood, deed: does(YOU, deed, mood[0]))
rule(
    "part",
    "([there $is] no need to | (you | we) do not (have | need) to | forget [about] | never mind"
    " | do not (bother | worry about)) break~ <STATED> [first"
    " | to lead (them | one) | before leading [them | one]]",
    lambda game, state: (
        does(YOU, Deed("lead", game.things_in(state)), "may") if state.endswith("broken") else None
    ),
)
rule(
    "part",
    "<STATED> (do~ not (have | need) to | need not) be <STATE> [first"
    " | before (they | it) (can | may) be led | before (you | a player) [can] lead~ (them | one)"
    " | to be led | to lead (them | one) | before leading [them]]",
    lambda game, stated, state: (
        does(YOU, Deed("lead", game.things_in(state)), "may") if stated == state else None
    ),
)
means(
    "opening",
    "[the] [very] (first | opening) (move | play | go | turn | (one | $card) down"
    " | $card [$played | [that] (you | they) play])"
    " [of (the | a | each) ($game | $deal)]",
    FIRST_MOVE,
)
means(
    "opening",
    "($their | a player 's | each player 's) [very] (first | opening) (move | play | go | turn"
    " | $card [$played])",
    Flag("first_turn", person=Person("subject")),
)
means(
    "opening",
    "[$their | the] (last | final | winning) $card [$played | [that] (you | they | a player) play~]",
    LAST_PIECE,
)
means("opening", "the (first | opening) lead [of (the | a | each) $deal]", Flag("first_lead"))


@reads("part", "<opening> <mood> (be <things> | (be [made | played | placed] | go) [in | on] <place>)")
def _opening_is(
    game: Lexicon, opening: Flag, mood: tuple[Mood], things: Things | None, place: Condition | None
) -> Clause | None:
    if things and opening == FIRST_MOVE and game.has("discards"):
        return None  # that card is turned up, not played
    conditions = (opening, *([place] if place else []))
    return does(
        YOU, Deed("lead" if opening.name == "first_lead" else "play", things, conditions=conditions), mood[0]
    )


rule(
    "part",
    "the first $card (played | laid | placed) <mood> be <things>",
    lambda mood, things: does(YOU, Deed("play", things, conditions=(FIRST_MOVE,)), mood[0]),
    cost=-1,
)
rule(
    "part",
    "the (game | line) <mood> (start | open | begin | be (started | opened)) with <things>",
    lambda game, mood, things: _opening_is(game, FIRST_MOVE, mood, things, None),
)
rule(
    "part",
    "the game <mood> (end | be won) (on | with) <things>",
    lambda mood, things: does(YOU, Deed("go_out", things), mood[0]),
)
rule(
    "part",
    "<occasion> <mood> be (led | opened | started) with <things>",
    lambda when, mood, things: does(YOU, Deed("lead", things, conditions=(when,)), mood[0]),
)

rule("parts", "<part>", lambda part: (part,))
rule("parts", "<facts>")
rule(
    "parts",
    "<parts> , (and [then] | then | but | so | while | plus) <part>",
    lambda parts, part: _more(parts, part),
)
rule("parts", "<parts> ; <part>", lambda parts, part: _more(parts, part))


def _more(parts: Parts, part: Clause | Fact) -> Parts | None:
    # A verb without a subject belongs to the subject before it.
    if isinstance(part, Clause) and part.subject is None and isinstance(parts[-1], Clause):
        has_subject = part.predicates.items[0].deed.verb in (
            "reverse",
            "end_game",
            "end_deal",
            "go_on",
            "skip_over",
            "shuffle",
            "make",
        )
        if not has_subject and parts[-1].predicates.items[-1].deed.verb not in ("reverse", "end_game"):
            return None
    return (*parts, part)


# What is said of some pieces. "It" stands for them.
for _verb, _pattern in {
    "play": "$played",
    "discard": "discarded | thrown [away] | dumped",
    "lead": "led",
    "pass_on": "passed [on]",
    "take": "taken | won | captured",
    "draw": "drawn | picked up",
    "go_out": "used to (go out | finish | win) | the ($card | one) [that] (you | they | a player) (go~ out"
    " | finish~ | win~ | end~) (on | with) | (your | their | a player 's | the) (last"
    " | final) $card [$played | [that] (you | they | a player) $play]",
    "together": "$played (together | at once | at the same time | in one (go | turn | move))",
}.items():
    means("passive", _pattern, Deed(_verb, Things(IT)))
rule("passive", "<passive> <adjunct>", limited)
rule(
    "passive",
    "(followed | covered) (by | with) <things>",
    lambda things: Deed("play", things, conditions=(Shows("top", IT),)),
)
rule("passive", "$played by <person>", lambda person: Deed("play", Things(IT), other=person))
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
        (does(YOU, deed, mood[0] if mood and mood[0] else "may"),) if mood or deed.verb != "go_out" else None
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
    f"<mood> <going> , {_BOTH_WAYS}",
    lambda mood, deed: (both := _vice_versa(Predicate(deed, mood[0]))) and (Clause(YOU, both),),
)
means(
    "said",
    "$is interchangeable | count~ as the same [number | rank | $card] | match~ each other",
    (does(YOU, Deed("play", Things(IT), conditions=(Shows("top", IT),)), "may"),),
)
means(
    "said",
    "(do~ not (have | need) to | need not) (match | follow) [anything | suit"
    " | the (top $card | suit | colour)]",
    (does(YOU, Deed("play", Things(IT), conditions=(Flag("anything"),)), "may"),),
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
    "($is [worth] | count~ [as] | score~) <signed>",
    lambda number: (does(YOU, Deed("score", amount=number)),),
    cost=3,
)
rule("result", "count~ [as | for] <gain>", lambda gain: (does(YOU, gain),), cost=2)
rule(
    "result",
    "hit~ <person> (for | with) <count>",
    lambda person, count: (does(person, Deed("draw", amount=count.amount)),),
)
rule("result", "cost~ <loss>", lambda loss: (does(YOU, loss),), cost=2)
rule(
    "clauses",
    "<parts>",
    lambda parts: (
        parts
        if (isinstance(parts[0], Clause) and parts[0].subject is not None) or _impersonal(parts[0])
        else None
    ),
)


def _impersonal(part: Clause | Fact) -> bool:
    return isinstance(part, Clause) and part.predicates.items[0].deed.verb in (
        "reverse",
        "end_game",
        "skip_over",
    )


rule("saids", "<said>")
rule(
    "saids", "<saids> , (and [then] | but) [it | they] <said>", lambda first, second: _said_too(first, second)
)
rule("saids", "<saids> ; <said>", lambda first, second: _said_too(first, second))


def _said_too(first: Parts, second: Parts) -> Parts | None:
    last, following = first[-1], second[0]
    if isinstance(last, Clause) and isinstance(following, Clause) and following.subject == VICTIM:
        verbs = {each.deed.verb for each in following.predicates.items}
        if last.subject == VICTIM and not last.predicates.items[-1].deed.then:
            return None  # the same, as one list of verbs
        if verbs & {"draw", "miss", "swap", "give", "pass_hand", "win", "lose"}:
            return None  # "makes the next player draw two and miss a turn"
    return first + second


# Frames
rule("case", "<clause>", lambda clause: clause if clause.subject is not None else None)
rule("case", "<state>")


@reads("case", "<subject> ($is | get~) <passive>")
def _is_done(things: Things, deed: Deed) -> Clause | None:
    return (
        does(deed.other or SOMEONE, replace(deed, things=things, other=None))
        if deed.things == Things(IT)
        else None
    )


rule(
    "case",
    "<subject> (go~ down | come~ (down | out) | land~ | hit~ the (table | pile))",
    lambda things: does(SOMEONE, Deed("play", things)),
)
rule(
    "case",
    "<subject> (go~ | land~) <adjunct>",
    lambda things, adjunct: does(SOMEONE, Deed("play", things, conditions=(adjunct,))),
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
    lambda things: (
        Frame("if", (does(Person("unnamed"), Deed("play", things)),))
        if things.named and things.pieces != IT
        else None
    ),
    cost=2,
)
rule(
    "frame",
    "for <things>",
    lambda things: (
        Frame("if", (does(Person("doer"), Deed("play", things)),))
        if things.named and things.pieces != IT
        else None
    ),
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
    "(after | on | upon | when | while | for | by) <deed>",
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
    " | how many [$players] ($is playing | there are | play) | [the] pips"
    " | (their | its) (suit~ | colour~ | rank~ | number~ | value~))"
    " | even if it (can not be played | do~ not (match | fit) | $is not playable)",
    Frame("even if", (Flag("matches", False),)),
    cost=1,
)
means(
    "frame",
    "[the] (suit | colour | number) do~ not matter | any (suit | colour) | (of | in) any (suit | colour)",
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
    "(if | while | as long as) (there $is (any | one | some) [$left] [in the (stock | boneyard)]"
    " | any ($is left | remain) | it $has any [$left] | (the (stock | boneyard) | it) $is not empty yet)",
    Frame("even if", (Flag("stocked"),)),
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
rule("frame", "if (tied | level)", lambda: Frame("if", (Flag("tie"),)))
rule("opener", "<frame>")
rule(
    "opener",
    "(if | when | whenever) (someone | a $player) $play <things> (on | against | before) you",
    lambda things: Frame("if", (does(Person("attacker"), Deed("play", things)),)),
)
rule(
    "opener",
    "(if | when | whenever) (the $player before you | the previous $player) $play <things>"
    " | (if | when | whenever) <subject> ($is | get~) $played (on | against) you",
    lambda a, b: Frame("if", (does(Person("attacker"), Deed("play", a or b)),)),
)
rule(
    "framed",
    "<state> (; | , and) [then] <framed>",
    lambda state, rest: _opened(Frame("if", (state,)), rest),
    cost=2,
)
rule(
    "framed",
    "(got | holding | have) <holding> (; | , and) [then] <framed>",
    lambda held, rest: _opened(Frame("if", (does(YOU, is_(*held)),)), rest),
    cost=2,
)
rule("opener", "<MOMENT> game [?]", lambda word: Frame("if", (Moment(word),)))
rule("opener", "<cases> ?")
rule("opener", "<predicates> ?", lambda predicates: Frame("if", (Clause(YOU, predicates),)))
rule("opener", "<table> ?", lambda table: Frame("if", (table,)))
rule("opener", "<table>", lambda table: Frame("if", (table,)), cost=1)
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

rule("statement", "<parts>", lambda parts: Statement(parts))
rule(
    "statement",
    "([we] [only] (play~ | deal~ | keep~ (playing | going | dealing) | carry~ on [playing]) [on | again]"
    " | (the $game | play) (go~ on | continue~ | last~ | $is played)"
    " | ($deals | games) $is (played | dealt) | [we] keep score"
    " | [the] scores (add up | carry over | $is added up)) [[over | for] [several | more | multiple"
    " | repeated] ($deals | games)] until <cases>",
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
    "[if you] (get~ (stuck | caught | left) (with | holding)"
    " | $is (stuck | caught | left) (with | holding)) <things> [$at_the_end] , [and] (that | it) ($is"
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
rule("results", "<results> , and <result>", lambda first, second: _said_too(first, second))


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


@reads("statement", "<deed> , (and [then] | then) <parts>", "<deed> ; <parts>")
def _do_and(deed: Deed, parts: Parts) -> Statement | None:
    """ "Play a seven and you swap hands." """
    if deed.verb not in _CAUSES or not all(isinstance(part, Clause) for part in parts):
        return None
    if deed.verb in ("draw", "pass") and isinstance(parts[0], Clause) and parts[0].subject is None:
        return None
    return Statement(parts, (Frame("if", (does(YOU, deed),), place="before"),))


rule(
    "statement",
    "<deed> to <predicates>",
    lambda deed, then: _do_and(deed, (Clause(YOU, then),)) if deed.verb == "play" and deed.things else None,
)


def _followed(statement: Statement, frame: Frame, place: str) -> Statement | None:
    if statement.otherwise or statement.elliptic:
        return None
    return replace(statement, frames=(*statement.frames, replace(frame, place=place)))  # type: ignore[arg-type]


rule("limited", "<statement>")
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
def _opened(frame: Frame, statement: Statement) -> Statement:
    return replace(statement, frames=(replace(frame, place="before"), *statement.frames))


rule("statements", "<framed>", lambda statement: (statement,))


@reads("statements", "<statements> , (and | but | while | whereas) <framed>", "<statements> ; <framed>")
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
    ) and not _impersonal(first):
        return None
    return (*earlier, statement)


@reads("statements", "<statements> , [and] <subject> , [$is] <worth>")
def _and_kings_ten(
    earlier: tuple[Statement, ...], topic: Things, amount: int | Measure
) -> tuple[Statement, ...] | None:
    last = earlier[-1].parts[-1] if earlier[-1].parts else None
    if (
        isinstance(last, Fact)
        and isinstance(last.meaning, Property)
        and last.meaning.name == "counts"
        and not earlier[-1].frames
    ):
        return (*earlier, _about(topic, (Fact(Property("counts", IT, amount)),)))
    return None


@reads("statement", "<subject> <mood> <going> , (and | or) <things> (on | onto | on top of) <things>")
def _and_that_goes_on_this(
    topic: Things, mood: tuple[Mood], deed: Deed, things: Things, top: Things
) -> Statement | None:
    both = _and_that_on_this(Predicates((Predicate(deed, mood[0]),)), things, top)
    return Statement((Clause(YOU, both),), topic=topic) if both else None


_PREAMBLE = (
    "we [always] play~ [it] (with | so [that] | where | like this) | we (have | had) [it that] | and | but"
    " | so | ok | okay | oh | plus | then | remember | [new | house | our | one more] rule"
    " | (in | at) (our | this | my) (house | family | game | table | version)"
    " | we (play | say) [it] that | lets (say [that] | play that) | from now on | note [that] | lets"
)
rule("sentence", f"[{_PREAMBLE}] , <statements>")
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
