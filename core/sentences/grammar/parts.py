"""Main clauses: about people, or orders and notices."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences.clauses import (
    IT,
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
    Whoever,
    does,
    is_,
)
from turnout.core.sentences.grammar.holdings import FIRST_MOVE, LAST_PIECE
from turnout.core.sentences.grammar.outcomes import scores
from turnout.core.sentences.grammar.pieces import the_one_meant
from turnout.core.sentences.grammar.predicates import Parts, holder_begins, or_joined
from turnout.core.sentences.grammar.productions import means, reads, rule
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import (
    EVERYONE,
    NEXT,
    PLAYER,
    Compare,
    Condition,
    Flag,
    Measure,
    Moment,
    Person,
    Shows,
    within,
)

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
    lambda points, whose: (
        does(whose, Deed("score", amount=-points.amount, way="extra"))
        if isinstance(points.amount, int) and points.verb == "score"
        else None
    ),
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
    "<subject> (go~ first | (start~ | begin~ | open~) [the game | (the | each | every) $deal] | lead~ (off"
    " | first))",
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

# Orders, notices and verbs as subjects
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
    lambda place, adjunct: does(
        YOU, Deed("play", conditions=(place, *([adjunct] if adjunct else []))), "may not"
    ),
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


rule(
    "part",
    "<bound> $pieces (may | can) be (drawn | picked up) [<source>] [<per_turn>]"
    " , [(after which | and then | before) (the $player | they | you) [may | must | can] pass]",
    lambda bound, *_: (
        does(YOU, Deed("draw", amount=bound[1], way="at_most"), "may") if bound[0] in ("<=", "==") else None
    ),
)
rule(
    "clause",
    "<points> $is ((taken off | (subtracted | deducted | taken) from) the $score of <actor>)",
    lambda points, actor: (
        does(actor, Deed("score", amount=-points.amount, way="extra"))
        if isinstance(points.amount, int) and points.verb == "score"
        else None
    ),
)
rule(
    "clause",
    "<points> ($is added to the $score of | go~ to | $is (given | awarded) to) <actor>",
    lambda points, actor: does(actor, scores(points._replace(extra=True))),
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
means("part", "(it | that) $is a loss", does(PLAYER, Deed("lose")))
rule(
    "part",
    "(you | $players) [$only] get~ [$only] <NUMBER> (draws | pick ups) [<per_turn>]",
    lambda number, _: does(YOU, Deed("draw", amount=number, way="at_most"), "may"),
)
