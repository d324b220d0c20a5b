"""What holds of some pieces all game: being wild, what they count, and whether they are in the deck."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences.clauses import IT, SUBJECT, YOU, Fact, Statement, Things, does
from turnout.core.sentences.grammar.numbers import Points
from turnout.core.sentences.grammar.outcomes import scores
from turnout.core.sentences.grammar.productions import means, reads, refuses, rule
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import (
    Add,
    Measure,
    Property,
    Setting,
)
from turnout.core.sentences.refusals import Unreadable


def property_fact(name: str, amount: int | Measure | None = None, things: Things | None = None) -> Fact:
    return Fact(Property(name, things.pieces if things else IT, amount))


def setting_fact(name: str, value: int | str | bool, usual: int | None = None) -> Fact:
    return Fact(Setting(name, value), usual)


# What may be said of some pieces, which are the subject.
_WILD = (
    "(wild | crazy | (an extra | another | an additional) wild [$card] | wild ones | wilds | [a] wild $card"
    " | wild $cards | a wild | wildcards | a wildcard)"
)
_ARE = "($is | count~ as | act~ (as | like) | work~ (as | like) | become~)"
means("property", f"{_ARE} [all | both] {_WILD} | wild", property_fact("wild"))
means(
    "property",
    f"($is (not | no longer) | do~ not count as) {_WILD} [any more"
    " | anymore] [$only (normal | ordinary | regular) [$cards] | [and] (must | have to) (match"
    " | follow) [[the | by] (suit | colour) [or (rank | number)]]"
    " [like (any other $card | [all] [the] other $cards | the rest)]]"
    " | $is [$only] (ordinary | normal | regular | plain) [$cards]"
    " | $is [$only] (an ordinary | a (normal | regular | plain)) $card",
    property_fact("not_wild"),
)
_LIKE = (
    "([just] like | [the] same as | [just] as | as well as | along with | in addition to | the same way as)"
)
rule(
    "property",
    f"{_ARE} {_WILD} , {_LIKE} <things> [are]",
    lambda things: replace(property_fact("wild"), usual=things.pieces),
)
rule(
    "property",
    "((work~ | act~ | behave~ | $is) ([just] like | the same as) | (count~ | act~ | $is treated) as"
    " | (do~ | work~) the same [thing | job | way] as)"
    " <things>",
    lambda game, things: (
        replace(property_fact("wild"), usual=things.pieces)
        if things.pieces.kinds <= game.wild and not things.pieces.traits
        else None
    ),
)
rule(
    "properties",
    f"[{_ARE}] [the | our] {_WILD} , $instead <things>",
    lambda things: (property_fact("wild"), property_fact("not_wild", None, things)),
)
rule(
    "facts",
    f"((the | our) {_WILD} $is <things> | it $is <things> (that | which) $is {_WILD} | [we] (use~"
    f" | play~ [with] | make~ | have~) <things> [as] [the"
    f" | our] {_WILD})"
    " , $instead <things>",
    lambda a, b, c, old: (property_fact("wild", None, a or b or c), property_fact("not_wild", None, old)),
)
rule(
    "fact",
    f"<subject> , ([just] like | as well as | along with) <things> , {_ARE} {_WILD}",
    lambda things, old: replace(property_fact("wild", None, things), usual=old.pieces),
    cost=1,
)
rule(
    "fact",
    f"([just] like | as well as | along with | in addition to | besides) <things> , <subject> {_ARE} {_WILD}",
    lambda old, things: replace(property_fact("wild", None, things), usual=old.pieces),
)
rule(
    "properties",
    f"{_ARE} [the] {_WILD} , (and | but | so) <subject> $is (not | no longer) [any more | anymore]",
    lambda things: (property_fact("wild"), property_fact("not_wild", None, things)),
)
rule(
    "properties",
    f"{_ARE} ([the] {_WILD} instead | the only {_WILD}) | $is the {_WILD} instead",
    lambda game: (
        (property_fact("wild"), Fact(Property("not_wild", game.of(game.wild)))) if game.wild else None
    ),
)
means(
    "property",
    "(do~ not | can not | never) (change | name | choose | set) [the | a] (suit | colour)"
    " | (you | the player) (do~ not get to | can not | may not | do~ not) (change | name | choose | pick"
    " | call) (the | a) (suit | colour) | do~ not let (you | the player) (change | name | choose"
    " | pick) (the | a) (suit | colour)",
    property_fact("keeps_suit"),
    cost=-1,
)
rule(
    "property",
    "$is (not | no longer) special [any more | anymore] | $is nothing special",
    lambda game: property_fact("not_wild") if game.wild else None,
)
rule(
    "fact",
    "[there $is] nothing special about <things>",
    lambda game, things: _of("not_wild", things) if game.wild else None,
)
means(
    "property",
    "$is [always] (trump | trumps | the trump suit) | trump~ [everything | the other suits]",
    property_fact("trumps"),
)
means("property", "(can | may) be stacked | stack~ | $is stackable", property_fact("stack"))
_OUT = (
    "(left | taken | kept) out [of (the (game | deck | pack | set) | play)]"
    " | removed [from (the (game | deck | pack | set) | play)] [$at_the_start]"
    " | (left | kept | put [back]) in the box | (set | put) aside [$at_the_start] | out of (the (game"
    " | deck) | play)"
    " | excluded"
)
means(
    "property",
    f"($is | get~) ({_OUT}) | $is not (used | in (play | the (game | deck)))"
    " | (stay~ | go~ [back] | remain~) in the box | (come~ | stay~) out [of the (game | deck | pack)]"
    " | $is out",
    property_fact("leave_out"),
)
refuses(
    "property",
    "$is (high | low)",
    "The order of the ranks belongs to the deck, which a sentence cannot change.",
)

rule("worth", "<sum> [each | apiece]", lambda points: points.amount if not points.extra else _extra(points))
rule("worth", "<NUMBER> (pips | spots) [each]", lambda game, number: number if game.has_blanks else None)
rule("worth", "(a | an) <NUMBER> (pointer | point $card)")
rule("worth", "(a | an) <NUMBER>", lambda number: number if number > 15 else None)  # no piece is called that
rule(
    "worth",
    "<NUMBER> $pieces [each]",
    lambda game, number: number if set(game.vocabulary.worths.values()) == {1} else None,
    cost=1,
)
rule("worth", "<NUMBER> (more | extra)", lambda number: Measure("extra", times=number))
rule("worth", "<NUMBER> [$points] (less | fewer)", lambda number: Measure("extra", times=-number))
means("worth", "nothing | no [penalty] points | no (penalty | value) | nil | free", 0)
means(
    "worth",
    "[their | its] (face value | number | numbers | pips | pip value)"
    " | (whatever | the) number [$is | shown | printed] on (them | it | the $card)"
    " | what (they say | it says)",
    Measure("number"),
)
for _times, _word in ((2, "double | twice [as much]"), (3, "triple | treble | three times [as much]")):
    means(
        "worth",
        f"({_word}) [points | (their | its) [usual | normal] (value | points | pips | number)]",
        Measure("worth", times=_times),
    )


def _extra(points: Points) -> int | Measure | None:
    if not isinstance(points.amount, int):
        return None
    return Measure({"score": "extra"}.get(points.verb, points.verb), times=points.amount)


_HELD = (
    "[$left] [held] $in_hand | $left | [still] held | unplayed"
    " | [that] (remain~ | $is [still] (left | held)) [$in_hand]"
    " | (if | when) [(it | they) $is] [still] ([$left] $in_hand | $left)"
    " | (if | when) (you | they) ($stuck_with | end~ up with) (it | them | one | her)"
)
SCORED = (
    "[(against | for | to) (you | them | the $player | (its | their) holder"
    " | (anyone | whoever | (the | a | any) $player) [who] [$is] [still | left | caught] (hold~ | with"
    f" | $has) (it | them | one))] [{_HELD}"
    " | (if | when) (taken | won | (you | they) (take | win) (it | them | one | her))"
    " | [to | for | against] (whoever | (the | a | any) ($player | one) who | anyone who) (take~ | win~"
    " | get~"
    " | capture~ | collect~ | hold~ | $stuck_with) (it | them | one | her) [in a trick]] [$at_the_end]"
)
rule(
    "fact",
    "($each trick [won | taken | [that] (you | they) (take | win)] | tricks) ($is [worth] | cost~ [you]"
    " | count~ [as | for] | score~) <sum> [each]",
    lambda points: (
        does(YOU, scores(points._replace(amount=Measure("tricks", SUBJECT, times=points.amount))))
        if isinstance(points.amount, int)
        else None
    ),
)
_COUNTS = (
    "($is [$only | all | both | each] worth | [$only | all | both | each] (count~ [as | for] | score~"
    " | cost~ [you] | carry~)"
    " | [$only] worth | $is valued at)"
)
rule(
    "property",
    f"{_COUNTS} <worth> , {SCORED} , [<usual>] [instead] [$at_the_end]",
    lambda amount, usual: replace(property_fact("counts", amount), usual=usual),
)
rule(
    "property",
    f"($is | equals) [$only | all | both | each] <worth> , {SCORED} , [<usual>]",
    lambda amount, usual: replace(property_fact("counts", amount), usual=usual),
    cost=1,
)
means(
    "property",
    f"do~ not (count | score) [anything | for anything | any points] {SCORED}"
    " | $is (worthless | not worth (anything | any points))",
    property_fact("counts", 0),
)
rule(
    "property",
    "(take~ | knock~) <NUMBER> [$points] off [$their $score]"
    " | (take~ off | knock~ off | subtract~) <NUMBER> [$points] [from $their $score]",
    lambda game, a, b: property_fact("counts", -(b if a is None else a)) if game.has("trick") else None,
)
_TAKER = (
    "(the $score of (whoever | the $player who) (take~ | win~ | get~) it"
    " | (its | the) (taker | winner) 's $score | whoever (take~ | win~ | get~) it)"
)
rule(
    "property",
    f"(subtract~ | deduct~ | take~ | knock~ | remove~) <NUMBER> [$points] (from | off) {_TAKER}",
    lambda game, number: (
        property_fact("counts", Measure("extra", times=-number)) if game.has("trick") else None
    ),
)
rule(
    "property",
    f"(reduce~ | lower~) {_TAKER} by <NUMBER> [$points]",
    lambda game, number: (
        property_fact("counts", Measure("extra", times=-number)) if game.has("trick") else None
    ),
)
rule(
    "property",
    f"add~ <NUMBER> [$points] to ({_TAKER} | $their $score)",
    lambda game, number: (
        property_fact("counts", Measure("added", times=number)) if game.has("trick") else None
    ),
)
rule(
    "statement",
    "<counted> add~ <NUMBER> [$points] [to $their $score] , [<usual>]",
    lambda topic, number, usual: Statement(
        (replace(property_fact("counts", number), usual=usual),), topic=topic
    ),
    cost=-1,
)
rule(
    "properties",
    "[still] (must | have~ to) match [$top] [[by | in] (suit | colour) or (rank"
    " | number)] [like any other $card]"
    " , but [(it | they)] still [let~ (you | its player | the player)] (name~ | change~ | choose~"
    " | pick~) the (suit | colour)",
    lambda: (property_fact("not_wild"), property_fact("names_suit")),
)
rule(
    "properties",
    f"(replace~ | take~ (the place of | over from)) <things> as [the | our] {_WILD}",
    lambda things: (property_fact("wild"), property_fact("not_wild", None, things)),
)
rule(
    "counted",
    f"<subject> ({_HELD}) [$at_the_end] | <subject> ($at_the_end | (taken | won) [in (a trick | tricks)]"
    " | [that] (you | they | a $player) (take~ | win~ | $stuck_with"
    " | [still] $has [$left] [$in_hand] [$at_the_end]))",
    lambda a, b: a or b,
)


rule(
    "fact",
    "[we] (count~ | score~ | make~) <things> [as | at | worth] <worth> [$at_the_end] , [<usual>]",
    lambda things, amount, usual: (
        Fact(Property("counts", things.pieces, amount), usual) if things.named and things.plural else None
    ),
)
rule(
    "fact",
    "the (value | penalty | score | point value) (of | for) <subject> <becomes> [$points]",
    lambda things, new: Fact(Property("counts", things.pieces, new[0]), new[1]),
    cost=1,
)
rule(
    "fact",
    "((a | any | the) $player | anyone | whoever) [who] ($stuck_with | (left | caught | stuck) (with"
    " | holding)) <things>"
    " [$at_the_end] ((count~ | score~) (it | them) as <worth> | (score~ | count~ | get~) <worth> for (it"
    " | each [one]))",
    lambda game, things, a, b: (
        Fact(Property("counts", things.pieces, b if a is None else a))
        if things.named and not game.has("trick")
        else None
    ),
)
rule(
    "counted",
    "<counted> <quality>",
    lambda things, quality: replace(things, pieces=things.pieces & quality.pieces, named=True),
)
rule(
    "fact",
    "the (value | penalty | score | point value) (of | for) (<subject> | <counted>) ($is"
    " | become~) <worth> , [<usual>]",
    lambda a, b, amount, usual: Fact(Property("counts", (a or b).pieces, amount), usual),
)
rule(
    "counted",
    "(get~ | be~) (caught | stuck | left) (with | holding) <things> [$at_the_end]",
    lambda game, things: None if game.has("trick") else things,
    cost=-1,
)


rule(
    "counted",
    "[any | each | every] (leftover | left over | unplayed | remaining) <nouns>",
    lambda noun: Things(noun.pieces, noun.named, noun.plural),
)


# Facts that are whole clauses.
def _of(name: str, things: Things) -> Fact | None:
    if name == "leave_out" and things.single:
        raise Unreadable("Say which one, or use the plural for all of them.")
    return property_fact(name, None, things) if things.named or things.pieces == IT else None


_FROM_GAME = "(of | from) (the (game | deck | pack | set) | play)"
rule(
    "fact",
    f"[we] (leave~ | take~ | keep~ | pull~ | throw~) out <things> [{_FROM_GAME}] [$at_the_start | first]",
    lambda things: _of("leave_out", things),
)
rule(
    "fact",
    f"[we] (leave~ | take~ | keep~ | pull~ | put~ | set~ | chuck~ | throw~) <things> (out [{_FROM_GAME}]"
    " | [back] in the box | aside | to one side | away) [$at_the_start | first]",
    lambda things: _of("leave_out", things),
)
rule(
    "fact",
    "[we] (get~ rid of | throw~ away | lose~ | bin~ | scrap~ | drop~ | cut~ [out]"
    f" | forget~ [about]) <things> [{_FROM_GAME}] [$at_the_start | first]",
    lambda things: _of("leave_out", things) if things.plural and things.how in ("the", "all") else None,
)
rule(
    "fact",
    f"[we] (remove~ | exclude~ | ditch~ | strip~ [out] | chuck~ out) <things> [{_FROM_GAME}] [$at_the_start"
    " | first]",
    lambda things: _of("leave_out", things),
)
rule(
    "fact",
    "([we] play~ | the game $is played) without <things>"
    " | [we] do not (use | play with | bother with) <things> [at all]",
    lambda a, b: _of("leave_out", a or b),
    cost=-1,
)
rule(
    "fact",
    "([we] play~ with | [we] use~ | there $is | the (deck | pack | set) ($has"
    " | contain~)) no <nouns> [in the (game | deck)]"
    " | no <nouns> [in (the | this) (game | deck)]",
    lambda a, b: (
        Fact(Property("leave_out", (a or b).pieces), bare=b is not None)
        if (a or b).named and not (a or b).pieces.traits
        else None
    ),
)
rule(
    "fact",
    "no wild [$cards] | no wilds | nothing $is wild | there $is no (wild $cards | wilds)",
    lambda game: Fact(Property("not_wild", game.of(game.wild)), bare=True) if game.wild else None,
)
rule(
    "fact",
    "[we] (play~ with $only | $only (use~ | play~ with) | use~ $only) <things> | only <things> $is used",
    lambda game, a, b: (
        _of("leave_out", Things(game.everything - (a or b).pieces)) if (a or b).named else None
    ),
)
rule(
    "fact",
    f"[we] (make~ | treat~ | count~ | play~) <things> [as] {_WILD}",
    lambda things: _of("wild", things),
)

_ADD = (
    "[we] (add~ [in] | include~ | use~ | play~ with"
    " | (put~ | shuffle~ | mix~ | throw~ | stick~ | chuck~ | bung~ | pop~) in)"
)
TO_DECK = "(in | to | into) the (deck | pack | game | set)"
rule("spares", "(<NUMBER> | [the] | both) <SPARE> [$pieces]", lambda count, spare: Fact(Add(spare, count)))
rule("spares", "(a | an) <SPARE> [$card]", lambda spare: Fact(Add(spare, 1)))
rule("spares", "the <NUMBER> <SPARE>", lambda count, spare: Fact(Add(spare, count)))
rule("fact", f"{_ADD} <spares> [{TO_DECK}]")
rule(
    "fact",
    "[we] (put~ | shuffle~ | mix~ | leave~ | keep~ | stick~ | chuck~ | throw~ | bung~"
    f" | pop~) <spares> ([back] in | {TO_DECK})",
)
rule(
    "fact",
    f"<spares> ($is (added | included | shuffled in | shuffled | used) [{TO_DECK}]"
    f" | [$is | go~ | stay~] (in | {TO_DECK}))",
)
rule("fact", "the (deck | pack) ($has | include~ | contain~) <spares>")
rule(
    "facts",
    f"<spares> $is (added | included | shuffled in | used) [{TO_DECK}] , (and $is | as) {_WILD}",
    lambda fact: (fact, property_fact("wild")),
)
rule("facts", f"{_ADD} <spares> [{TO_DECK}] , as {_WILD}", lambda fact: (fact, property_fact("wild")))
_DECKS = "[full | standard] (deck~ | pack~ | set~) [of $cards] [shuffled together]"
rule(
    "fact",
    f"([we] (use~ | play~ with | shuffle~ together) | the game ($is played with | use~)) <NUMBER> {_DECKS}"
    f" , [<usual>] | <NUMBER> {_DECKS} $is (used | shuffled together)"
    f" | [we] shuffle~ <NUMBER> {_DECKS} together",
    lambda a, usual, b, c: setting_fact("decks", next(n for n in (a, b, c) if n is not None), usual),
)
means(
    "fact",
    "[we] (use~ | play~ with) a double (deck | pack) | [we] (add~ | use~) a second (deck | pack | set)",
    setting_fact("decks", 2),
)
rule(
    "fact",
    "there $is <NUMBER> (copies | copy) of <things> | the deck $has <NUMBER> (copies | copy) of <things>",
    lambda a, x, b, y: property_fact("copies", b if a is None else a, x or y),
)
_TURNED = (
    "the (first | starting | opening | start) $card [[that $is] turned (up | over)"
    " | flipped [over]] | the $card [that $is] turned up [at the start | to start]"
)


@reads("fact", f"({_TURNED}) (must | has to | $is always) [be] <things>")
def _turned_up(game: Lexicon, things: Things) -> Fact | None:
    if not things.named or things.pieces == IT or not things.pieces:
        return None
    return _of("first_piece", things) if game.has("discards") or game.has("routes") else None


@reads("fact", f"({_TURNED}) ((may | can | must) (not | never) be | $is never) <things>")
def _not_turned_up(game: Lexicon, things: Things) -> Fact | None:
    return _turned_up(game, Things(game.everything - things.pieces)) if things.pieces != IT else None


rule(
    "fact", f"<NUMBER> {_DECKS}", lambda number: setting_fact("decks", number) if number > 1 else None, cost=1
)
means(
    "fact",
    "[a] double (deck | pack) | a second (deck | pack | set) $is (added | used | shuffled in)",
    setting_fact("decks", 2),
)
rule(
    "statement",
    "<subject> [$only] <points> [each]",
    lambda topic, points: (
        Statement((Fact(Property("counts", IT, points.amount)),), topic=topic)
        if topic.named and topic.plural and not points.extra and isinstance(points.amount, int)
        else None
    ),
    cost=1,
)


@reads("statements", f"({_HELD}) [$at_the_end] , <statements>")
def _counted_if_held(statements: tuple[Statement, ...]) -> tuple[Statement, ...] | None:
    """ "If you get stuck with them, eights are 25" says no more than what they count."""
    facts = [part for each in statements for part in each.parts]
    counts = all(isinstance(each, Fact) and getattr(each.meaning, "name", "") == "counts" for each in facts)
    return statements if facts and counts else None
