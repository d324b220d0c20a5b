"""Main clauses without a person for subject, such as orders and notices, and lists of clauses."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences.clauses import (
    NOBODY,
    SUBJECT,
    YOU,
    Clause,
    Deed,
    Fact,
    Mood,
    Predicate,
    Predicates,
    Statement,
    Things,
    does,
)
from turnout.core.sentences.grammar.holdings import FIRST_MOVE, LAST_PIECE
from turnout.core.sentences.grammar.pieces import the_one_meant
from turnout.core.sentences.grammar.predicates import Parts, or_joined
from turnout.core.sentences.grammar.productions import means, reads, rule
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import (
    NEXT,
    PLAYER,
    Condition,
    Flag,
    Measure,
    Moment,
    Person,
    Shows,
    within,
)


def _playing_at(place: Condition, adjunct: Condition | None) -> Deed:
    return Deed("play", conditions=(place, adjunct) if adjunct else (place,))


rule("part", "<clause>")
rule("part", "<fact>")
rule(
    "part",
    "(it | that) $is <gain> [(for | to) <actor>]",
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
    "<gain> [(for | to) <actor>]",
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
    " | that $is $their (turn | go) | that $is $their lot | (turn | go) over",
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
    lambda a, b: (
        (both := or_joined(Predicates((Predicate(a, "may not"),)), Predicate(b))) and Clause(YOU, both)
    ),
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
    "(only <place> | <place> only) <timing>",
    lambda a, b, timing: does(YOU, Deed("play", conditions=(timing, a or b)), "must"),
)
rule(
    "part",
    "no <place> [<adjunct>]",
    lambda place, adjunct: does(YOU, _playing_at(place, adjunct), "may not"),
)
rule(
    "limited",
    "no <nouns> <frame>",
    lambda game, noun, frame: (
        Statement((does(YOU, Deed("play", Things(the_one_meant(game, noun).pieces)), "may not"),), (frame,))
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
    lambda game, noun, adjunct: (
        does(YOU, Deed("play", Things(the_one_meant(game, noun).pieces), conditions=(adjunct,)), "may not")
        if noun.named
        else None
    ),
)
rule(
    "part",
    "no <nouns> (may | can) be <passive>",
    lambda noun, deed: does(YOU, replace(deed, things=Things(noun.pieces, noun.named)), "may not"),
)
rule(
    "part",
    "neither <listed> (may | can) be <passive>",
    lambda things, deed: does(YOU, replace(deed, things=replace(things, both=False)), "may not"),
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
    lambda place, mood, adjunct: does(YOU, _playing_at(place, adjunct), mood[0]),
)
rule(
    "part",
    "<place> <mood> be (used | taken | marked | played [in | on] | chosen) [<adjunct>]",
    lambda place, mood, adjunct: does(YOU, _playing_at(place, adjunct), mood[0]),
)
rule(
    "part",
    "<deed> $is only (allowed | permitted | legal | possible)",
    lambda deed: does(YOU, replace(deed, only=True), "may"),
)
rule(
    "part",
    "[there $is] no (restriction | restrictions | ban | rule) (on | against | about) <deed>",
    lambda deed: does(YOU, replace(deed, conditions=(*deed.conditions, Flag("any_time"))), "may"),
)
rule(
    "part",
    "(($their | a player 's) (last | final) $card | the (last | final"
    " | only) $card $in_hand) <mood> be $played",
    lambda mood: does(YOU, Deed("play", conditions=(LAST_PIECE,)), mood[0]),
    cost=-1,
)
rule("part", "it <verdict> to <deed>", lambda mood, deed: does(YOU, deed, mood[0]))
rule(
    "part",
    "([there $is] no need to | [you | we] do not (have | need) to | forget [about] | never mind"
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
    " | before (they | it) $is led | before being led"
    " | to be led | to lead (them | one) | before leading [them]]",
    lambda game, stated, state: (
        does(YOU, Deed("lead", game.things_in(state)), "may") if stated == state else None
    ),
    cost=-1,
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
    "[both] <person> and <person> <predicates>",
    lambda one, other, predicates: (
        (Clause(one, predicates), Clause(other, predicates))
        if one != other
        and all(each.deed.verb in ("draw", "miss", "show", "score", "put_back") for each in predicates.items)
        else None
    ),
    cost=1,
)
means("part", "(a $card | $cards) ($is | may be) drawn", does(YOU, Deed("draw"), "may"), cost=1)
means("part", "(no $pieces | nothing) $is drawn", does(YOU, Deed("draw"), "may not"))
rule(
    "part",
    "(two | 2) <noun> <mood> be $played (in a row | running | on (each other | one another))",
    lambda noun, mood: (
        does(YOU, Deed("play", Things(noun.pieces), conditions=(Shows("top", noun.pieces),)), mood[0])
        if noun.named and mood == ("may not",)
        else None
    ),
)
rule("banned", "<deed>")
rule("banned", "<things> <adjunct>", lambda things, when: Deed("play", things, conditions=(when,)))
rule(
    "banned",
    "<deed> (before | until) (they | it | <STATED>) $is <STATE>",
    lambda deed, stated, state: deed if stated in (None, state) and deed.verb == "lead" else None,
)
rule(
    "part",
    "the (rule | ban | restriction) (against | on) <banned> do~ not apply",
    lambda deed: does(YOU, deed if deed.conditions else replace(deed, conditions=(Flag("any_time"),)), "may"),
)
rule(
    "part",
    "<whose> [very] (first | opening) (move | play | go | turn | $card) <mood> (be [made | $played]"
    " | go) [in | on] <place>",
    lambda whose, mood, place: (
        does(whose, Deed("play", conditions=(Flag("first_turn", person=SUBJECT), place)), mood[0])
        if whose.name in ("opener", "second", "seat", "youngest", "oldest")
        else None
    ),
)


@reads("parts", "<parts> , (and [then] | then | but | so | while | plus) <part>", "<parts> ; <part>")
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


rule(
    "part",
    "<bound> $pieces (may | can) be (drawn | picked up) [<source>] [<per_turn>]"
    " , [(after which | and then | before) (the $player | they | you) [may | must | can] pass]",
    lambda bound, *_: (
        does(YOU, Deed("draw", amount=bound[1], way="at_most"), "may") if bound[0] in ("<=", "==") else None
    ),
)

rule(
    "part",
    "the (next | following) $card [$played] <mood> be (<things> | <quality>)",
    lambda mood, things, quality: (
        does(NEXT, Deed("play", things or Things(quality.pieces)), mood[0])
        if (things or quality).named
        else None
    ),
)
means("part", "(it | that) $is a loss", does(PLAYER, Deed("lose")))
rule(
    "part",
    "(you | $players) [$only] get~ [$only] <NUMBER> (draws | pick ups) [<per_turn>]",
    lambda number, _: does(YOU, Deed("draw", amount=number, way="at_most"), "may"),
)
