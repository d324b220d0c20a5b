"""Rules that hold all game: what is wild, what pieces count, the deck, open hands, matches and settings."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences.clauses import IT, SUBJECT, YOU, Deed, Fact, Noun, Things, does
from turnout.core.sentences.grammar.effects import scores
from turnout.core.sentences.grammar.numbers import Points
from turnout.core.sentences.grammar.productions import means, reads, refuses, rule
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import (
    EVERYONE,
    Add,
    Deal,
    Measure,
    Open,
    Person,
    Pick,
    Property,
    Setting,
)
from turnout.core.sentences.refusals import Unreadable


def _property(name: str, amount: int | Measure | None = None, things: Things | None = None) -> Fact:
    return Fact(Property(name, things.pieces if things else IT, amount))


def _setting(name: str, value: int | str | bool, usual: int | None = None) -> Fact:
    return Fact(Setting(name, value), usual)


# What may be said of some pieces, which are the subject.
_WILD = "(wild | wilds | [a] wild $card | wild $cards | a wild | wildcards | a wildcard)"
_ARE = "($is | count~ as | act~ (as | like) | work~ (as | like) | become~)"
means("property", f"{_ARE} [all | both] {_WILD} | wild", _property("wild"))
means(
    "property",
    f"($is (not | no longer) | do~ not count as) {_WILD} [any more"
    " | anymore] [[and] (must | have to) (match"
    " | follow) [[the | by] (suit | colour) [or (rank | number)]]"
    " [like (any other $card | [all] [the] other $cards | the rest)]]"
    " | $is [$only] (ordinary | normal | regular | plain) [$cards]"
    " | $is [$only] (an ordinary | a (normal | regular | plain)) $card",
    _property("not_wild"),
)
_LIKE = (
    "([just] like | [the] same as | [just] as | as well as | along with | in addition to | the same way as)"
)
rule(
    "property",
    f"{_ARE} {_WILD} , {_LIKE} <things> [are]",
    lambda things: replace(_property("wild"), usual=things.pieces),
)
rule(
    "property",
    "((work~ | act~ | behave~ | $is) ([just] like | the same as) | (count~ | act~ | $is treated) as)"
    " <things>",
    lambda game, things: (
        replace(_property("wild"), usual=things.pieces)
        if things.pieces.kinds <= game.wild and not things.pieces.traits
        else None
    ),
)
rule(
    "properties",
    f"[{_ARE}] [the] {_WILD} , $instead <things>",
    lambda things: (_property("wild"), _property("not_wild", None, things)),
)
rule(
    "properties",
    f"{_ARE} ([the] {_WILD} instead | the only {_WILD}) | $is the {_WILD} instead",
    lambda game: (_property("wild"), Fact(Property("not_wild", game.of(game.wild)))) if game.wild else None,
)
means(
    "property",
    "(do~ not | can not | never) (change | name | choose | set) [the | a] (suit | colour)"
    " | (you | the player) (do~ not get to | can not | may not | do~ not) (change | name | choose | pick"
    " | call) (the | a) (suit | colour) | do~ not let (you | the player) (change | name | choose"
    " | pick) (the | a) (suit | colour)",
    _property("keeps_suit"),
    cost=-1,
)
rule(
    "property",
    "$is (not | no longer) special [any more | anymore] | $is nothing special",
    lambda game: _property("not_wild") if game.wild else None,
)
rule(
    "fact",
    "[there $is] nothing special about <things>",
    lambda game, things: _of("not_wild", things) if game.wild else None,
)
means(
    "property",
    "$is [always] (trump | trumps | the trump suit) | trump~ [everything | the other suits]",
    _property("trumps"),
)
means("property", "(can | may) be stacked | stack~ | $is stackable", _property("stack"))
_OUT = (
    "(left | taken | kept) out [of (the (game | deck | pack | set) | play)]"
    " | removed [from (the (game | deck | pack | set) | play)] [$at_the_start]"
    " | (left | kept | put [back]) in the box | (set | put) aside | out of (the (game | deck) | play)"
    " | excluded"
)
means(
    "property",
    f"($is | get~) ({_OUT}) | $is not (used | in (play | the (game | deck)))"
    " | (stay~ | go~ [back] | remain~) in the box | (come~ | stay~) out [of the (game | deck | pack)]"
    " | $is out",
    _property("leave_out"),
)
refuses(
    "property",
    "$is (high | low)",
    "The order of the ranks belongs to the deck, which a sentence cannot change.",
)

rule("worth", "<sum> [each | apiece]", lambda points: points.amount if not points.extra else _extra(points))
rule("worth", "(a | an) <NUMBER> (pointer | point $card)")
rule(
    "worth",
    "<NUMBER> $pieces [each]",
    lambda game, number: number if set(game.vocabulary.worths.values()) == {1} else None,
    cost=1,
)
rule("worth", "<NUMBER> (more | extra)", lambda number: Measure("extra", times=number))
rule("worth", "<NUMBER> [$points] (less | fewer)", lambda number: Measure("extra", times=-number))
means("worth", "nothing | no points | nil | free", 0)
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
    " | (if | when) (you | they) ($is | get~) (caught | stuck | left) (with | holding) (it | them | one)"
)
_SCORED = (
    "[(against | for | to) (you | them | the $player | (its | their) holder"
    " | (anyone | whoever | (the | a | any) $player) [who] [$is] [still | left | caught] (hold~ | with"
    f" | $has) (it | them | one))] [{_HELD}"
    " | (if | when) (taken | won) | [to | for] (whoever | the $player who) (take~ | win~ | get~"
    " | hold~) (it | them)] [$at_the_end]"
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
    f"{_COUNTS} <worth> , {_SCORED} , [<usual>] [instead] [$at_the_end]",
    lambda amount, usual: replace(_property("counts", amount), usual=usual),
)
rule(
    "property",
    f"($is | equals) [$only | all | both | each] <worth> , {_SCORED} , [<usual>]",
    lambda amount, usual: replace(_property("counts", amount), usual=usual),
    cost=1,
)
means(
    "property",
    f"do~ not (count | score) [anything | for anything | any points] {_SCORED}"
    " | $is (worthless | not worth (anything | any points))",
    _property("counts", 0),
)
rule(
    "property",
    "(take~ | knock~) <NUMBER> [$points] off [$their $score]"
    " | (take~ off | knock~ off | subtract~) <NUMBER> [$points] [from $their $score]",
    lambda game, a, b: _property("counts", -(b if a is None else a)) if game.has("trick") else None,
)
_TAKER = (
    "(the $score of (whoever | the $player who) (take~ | win~ | get~) it"
    " | (its | the) (taker | winner) 's $score | whoever (take~ | win~ | get~) it)"
)
rule(
    "property",
    f"(subtract~ | deduct~ | take~ | knock~ | remove~) <NUMBER> [$points] (from | off) {_TAKER}",
    lambda game, number: _property("counts", Measure("extra", times=-number)) if game.has("trick") else None,
)
rule(
    "property",
    f"add~ <NUMBER> [$points] to ({_TAKER} | $their $score)",
    lambda game, number: _property("counts", Measure("added", times=number)) if game.has("trick") else None,
)
rule(
    "counted",
    f"<subject> ({_HELD}) [$at_the_end] | <subject> ($at_the_end | (taken | won) [in (a trick | tricks)]"
    " | [that] (you | they) (take | win | ($is | get~) (left | stuck | caught) (with | holding)"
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
    "counted",
    "(get~ | be~) (caught | stuck | left) (with | holding) <things> [$at_the_end]",
    lambda game, things: None if game.has("trick") else things,
)


rule(
    "counted",
    "[any | each | every] (leftover | left over | unplayed | remaining) <nouns>",
    lambda noun: Things(noun.pieces, noun.named, noun.plural),
)


# Facts that are whole clauses.
def _of(name: str, things: Things) -> Fact | None:
    return _property(name, None, things) if things.named or things.pieces == IT else None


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
    f" | forget~ [about]) <things> [{_FROM_GAME}] [$at_the_start]",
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
    "([we] play~ with | [we] use~ | there $is) no <nouns> [in the (game | deck)]"
    " | no <nouns> [in (the | this) (game | deck)]",
    lambda a, b: (
        _of("leave_out", Things((a or b).pieces)) if (a or b).named and not (a or b).pieces.traits else None
    ),
)
rule(
    "fact",
    "no wild [$cards] | no wilds | nothing $is wild | there $is no (wild $cards | wilds)",
    lambda game: Fact(Property("not_wild", game.of(game.wild))) if game.wild else None,
)
rule(
    "fact",
    "[we] (play~ with $only | $only (use~ | play~ with) | use~ $only) <things> | only <things> $is used",
    lambda game, a, b: (
        _of("leave_out", Things(game.everything - (a or b).pieces)) if (a or b).named else None
    ),
)
rule("fact", "(make~ | treat~) <things> [as] wild", lambda things: _of("wild", things))

_ADD = (
    "[we] (add~ [in] | include~ | use~ | play~ with"
    " | (put~ | shuffle~ | mix~ | throw~ | stick~ | chuck~ | bung~ | pop~) in)"
)
_TO_DECK = "(in | to | into) the (deck | pack | game | set)"
rule("spares", "(<NUMBER> | [the] | both) <SPARE> [$pieces]", lambda count, spare: Fact(Add(spare, count)))
rule("spares", "(a | an) <SPARE> [$card]", lambda spare: Fact(Add(spare, 1)))
rule("spares", "the <NUMBER> <SPARE>", lambda count, spare: Fact(Add(spare, count)))
rule("fact", f"{_ADD} <spares> [{_TO_DECK}]")
rule(
    "fact",
    "[we] (put~ | shuffle~ | mix~ | leave~ | keep~ | stick~ | chuck~ | throw~ | bung~"
    f" | pop~) <spares> ([back] in | {_TO_DECK})",
)
rule(
    "fact",
    f"<spares> ($is (added | included | shuffled in | shuffled | used) [{_TO_DECK}]"
    f" | [$is | go~ | stay~] (in | {_TO_DECK}))",
)
rule("fact", "the (deck | pack) ($has | include~ | contain~) <spares>")
rule("facts", f"{_ADD} <spares> [{_TO_DECK}] , as {_WILD}", lambda fact: (fact, _property("wild")))
_DECKS = "[full | standard] (deck~ | pack~ | set~) [of $cards] [shuffled together]"
rule(
    "fact",
    f"([we] (use~ | play~ with | shuffle~ together) | the game ($is played with | use~)) <NUMBER> {_DECKS}"
    f" , [<usual>] | <NUMBER> {_DECKS} $is (used | shuffled together)"
    f" | [we] shuffle~ <NUMBER> {_DECKS} together",
    lambda a, usual, b, c: _setting("decks", next(n for n in (a, b, c) if n is not None), usual),
)
means(
    "fact",
    "[we] (use~ | play~ with) a double (deck | pack) | [we] (add~ | use~) a second (deck | pack | set)",
    _setting("decks", 2),
)
rule(
    "fact",
    "there $is <NUMBER> (copies | copy) of <things> | the deck $has <NUMBER> (copies | copy) of <things>",
    lambda a, x, b, y: _property("copies", b if a is None else a, x or y),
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


# Dealing
def _deal(number: int, usual: int | None) -> Fact:
    return Fact(Deal(EVERYONE, number), usual)


rule(
    "fact",
    "([the] [starting] hand size $is | [the] [starting | opening] (hands | hand) ($is | $has"
    " | consist~ of) | the deal $is) <NUMBER> [$cards] [each] , [<usual>]",
    _deal,
)
rule(
    "fact",
    "[it $is | make it | we (do | use) | do] [$only] <NUMBER> ([$cards] (each | apiece | per $player)"
    " | $card hands) [$at_the_start] , [<usual>]",
    _deal,
)
rule("fact", "<NUMBER> $cards $is dealt [to (each $player | everyone) | each] , [<usual>]", _deal)

# Open hands
_ALL_HANDS = (
    "([all] [the] | everyone 's | all $players 's | each player 's | our) (hands | hand | $cards [in hand])"
)
_FACE_UP = (
    "(face up [on the table] | open | visible [to (everyone | all [players])] | public | exposed"
    " | showing | on the table | on show | revealed)"
)
_KEPT = "(($is | stay~) [played | kept | dealt | laid | held] | lie~)"
_HIDDEN = (
    "(hidden | secret | private | face down | concealed) [from (the other players | the others"
    " | each other | everyone else)]"
)
means(
    "fact",
    f"{_ALL_HANDS} [{_KEPT}] {_FACE_UP} [$all_game] | open hands | [we] deal [the $cards] face up"
    " | no (hidden | secret) (hands | $cards) | no hiding [$their] (hands | hand | $cards) | no secrets"
    " | [all] $cards on the table [everyone]"
    " | the game $is played (face up | with open hands | with [all] hands face up)",
    Fact(Open("hands")),
)
means("fact", f"{_ALL_HANDS} {_KEPT} {_HIDDEN} | (hidden | secret) hands", Fact(Open("hidden")))
rule(
    "fact",
    f"<whose> (hand | $cards) {_KEPT} {_FACE_UP} [$all_game]",
    lambda person: Fact(Open("hands", person)),
    cost=1,
)
rule(
    "fact",
    f"<stock> {_KEPT} {_FACE_UP} | [we] (play~ with | keep~ | turn~) <stock> face up",
    lambda *_: Fact(Open("stock")),
)
means(
    "fact",
    "(partners | teammates) [can | may] (see | look at) each other 's (hands | $cards)",
    Fact(Open("partners")),
)

# Teams, direction and matches
rule(
    "fact",
    "([we] play~ [in | as] | there $is | (the game $is played | $players play) in) <NUMBER> teams",
    lambda number: _setting("teams", number),
)
means(
    "fact",
    "([we] play~ | the game $is played | $players play) (in | with | as) (teams | partners | partnerships"
    " | pairs | teams of two) | [the] $players [sitting] (opposite [each other] | across from each other)"
    " $is (partners | a team | teammates) | partners sit (opposite | across from) [each other]"
    " | opposite $players $is partners",
    _setting("teams", 2),
)
_BACKWARDS = "(backwards | (anti | counter) clockwise | anticlockwise | counterclockwise | to the right)"
means(
    "fact",
    f"(play | the game | turns) (start~ | begin~) [by going | going] ({_BACKWARDS}"
    " | the other way [round | around]) | ((play | the game | turns) (go~ | move~ | run~ | pass~)"
    f" | [we] play) {_BACKWARDS} [$instead ([to the] left | clockwise)]",
    _setting("direction", "backwards"),
)
_PLAY = (
    "([we] [$only] (play~ | go~ | $is playing | keep~ playing) [on]"
    " | (the | a) $game ($is [played | decided] | go~ [on] | last~ | continue~) | play continues | it $is"
    " | game $is"
    " | play it)"
)
rule(
    "fact",
    f"({_PLAY} [[over] several ($deals | games)] [up] to [a $score of] | the target [score] $is"
    " | [the] game $is) <NUMBER> [$points] , [<usual>]",
    lambda number, usual: _setting("to", number, usual),
)
rule(
    "fact",
    "([the] $game | it) (end~ | $is over | stop~ | finish~) at <NUMBER> [$points] , [<usual>]",
    lambda number, usual: _setting("to", number, usual),
)
rule(
    "fact",
    f"[{_PLAY}] [as | over | to] [a | the] best [out] of <NUMBER> [games | $deals | match] [wins]",
    lambda number: _setting("best_of", number),
)
rule(
    "fact",
    f"[{_PLAY}] best <NUMBER> (out of | of) <NUMBER> [games | $deals]",
    lambda wins, number: _setting("best_of", number) if number == 2 * wins - 1 else None,
)
rule(
    "fact",
    "([we] [$only] play~ [for] | (the | a) $game ($is [played over] | last~ [for] | consist~ of"
    " | (end~ | $is over | stop~) after) | [we] stop after) [$only | exactly] (<NUMBER>"
    " | a single) ($deals | $deal | games | game) [only | in all | in total]",
    lambda number: _setting("deals", 1 if number is None else number),
)
rule(
    "fact",
    "($only <NUMBER> ($deal | $deals) [$is played] | <NUMBER> ($deal | $deals) (only | $is played))",
    lambda a, b: _setting("deals", b if a is None else a),
)
rule(
    "fact",
    "(the game (end~ | $is over | stop~) | [we] stop) after <NUMBER> (turns | moves | plays) , [<usual>]",
    lambda number, usual: _setting("turn_limit", number, usual),
)
for _best, _high, _many in (
    ("highest", "(highest | high | higher | biggest | top)", "most"),
    ("lowest", "(lowest | low | lower | smallest)", "(fewest | least)"),
):
    means(
        "fact",
        f"[the] ({_high} $score | {_many} points) (wins | $is the winner) [the $game] [overall"
        " | instead] [, $instead [the] (lowest | highest | low | high) [score]]".replace(", ", ""),
        _setting("wins", _best),
        cost=-1,
    )
rule(
    "facts",
    "<best> after <NUMBER> ($deals | games) wins",
    lambda best, number: (_setting("deals", number), Fact(Pick("winner", best))),
)
rule(
    "fact",
    "<best> wins [the game] [instead] , [$instead [the] (fewest | lowest | least) (pips | points | score"
    " | $cards)]",
    lambda best: Fact(Pick("winner", best)),
)

# Ties
_TIES = (
    "(tie | draw | ties | (a | any | the) tie | draws | a draw | (tied | drawn) games"
    " | a (tied | drawn) game) [for (the win | first [place])]"
)
rule(
    "fact",
    f"{_TIES} (go~ to | $is (won by | a win for | broken in (favour | favor) of | awarded to)"
    " | count~ as a win for) <person>",
    lambda person: Fact(Pick("ties", person)),
)
rule(
    "fact",
    f"({_TIES} ($is (broken | decided | settled) by | go~ to)"
    f" | [we] (break~ | settle~) {_TIES} (by | with | on)"
    " | the (tiebreak | tiebreaker | tie breaker | tie break) $is) [who $has] <best>",
    lambda best: Fact(Pick("ties", best)),
)
rule("fact", f"<best> (break~ | settle~ | decide~ | win~) {_TIES}", lambda best: Fact(Pick("ties", best)))
rule(
    "fact",
    f"{_TIES} $is (broken | decided | settled) by <person>",
    lambda person: Fact(Pick("ties", person)) if isinstance(person, Person) and person.measure else None,
)

# The game's own settings
means(
    "fact",
    "[we] do not bother (passing | with [the] (passing | pass)) [$cards]"
    " | (there $is no | no) [$card] passing (of $cards | phase | round | $cards) [$at_the_start | at all]"
    " | no $card passing | no $cards $is passed | [we] skip the (pass | passing) [phase]"
    " | [we] play~ without passing [$cards]",
    _setting("pieces_passed", 0),
)
rule(
    "fact",
    "[$only] <NUMBER> $pieces $is passed , [<usual>]",
    lambda number, usual: _setting("pieces_passed", number, usual),
)
for _way, _step in (("[to the] left", 1), ("[to the] right", -1), ("across [the table]", 2)):
    means(
        "fact",
        "([the] $cards $is [always] passed | (passing | the pass) ($is | go~) always"
        f" | (passing | the pass) always go~) {_way} [(every | each) (time | $deal)]",
        _setting("pass_direction", _step),
    )
rule(
    "fact",
    "(the | there $is a) (draw | drawing) limit ($is | of) <NUMBER> [$cards] [<per_turn>] , [<usual>]",
    lambda number, _, usual: _setting("draw_limit", number, usual),
)
rule(
    "fact",
    "[max | maximum [of] | at most | no more than | $only] <NUMBER> (draw~ | pick up~"
    " | $pieces drawn) [max | only] <per_turn> [max | only]",
    lambda number, _: does(YOU, Deed("draw", amount=number, way="at_most"), "may"),
)
rule(
    "fact",
    "<NUMBER> (draws | pick ups | $cards) , [and] [then] you [can | have to] pass",
    lambda game, number: does(YOU, Deed("draw", amount=number, way="at_most"), "may"),
)
rule(
    "fact",
    "(there $is no | no) (limit (on | to) (drawing | draws"
    " | how many $cards (you | a player) (can | may) $draw) | (draw | drawing) limit)",
    lambda game: _setting("draw_limit", game.copies(game.everything)),
)
_BUT_THE_TOP = (
    "[(except [for] | apart from | but | other than | less | leaving | keeping"
    " | minus) the top ($card | one) [out | aside | in place | face up]]"
)
_NEW_STOCK = (
    "[[and] (carry on | keep (going | playing) | use (them | it) again)"
    " | (to (make | form | become) | into | as | back into | for) (a new | a fresh | the [new]) (stock"
    " | deck | draw pile | pile | one) | back in]"
)
means(
    "fact",
    "[we | you] (reshuffle | shuffle [up] | turn over) the ($discards | pile"
    f" | played $cards) {_BUT_THE_TOP} {_NEW_STOCK} {_BUT_THE_TOP}"
    f" | [all] the ($discards | played $cards) {_BUT_THE_TOP} ($is | get~) (reshuffled"
    f" | shuffled) {_NEW_STOCK} {_BUT_THE_TOP} | [we | you] reshuffle {_NEW_STOCK}",
    _setting("reshuffle", True),
)
means(
    "fact",
    "the $discards $is (not | never) reshuffled | no reshuffling"
    " | [we] (do not | never) reshuffle [the $discards]",
    _setting("reshuffle", False),
)
rule(
    "fact",
    "((you | a $player) need~ | it takes) <NUMBER> [$pieces] in a (row | line) [to win] , [<usual>]",
    lambda number, usual: _setting("row_length", number, usual),
)
rule(
    "fact",
    "<NUMBER> [$pieces] in a (row | line) (wins | to win | $is needed to win) , [<usual>]",
    lambda number, usual: _setting("row_length", number, usual),
    cost=-1,
)
rule("size", "<NUMBER> [squares] (by | x) <NUMBER> [squares]", lambda wide, high: _square(wide, high))
rule(
    "fact",
    "([we] (play~ on | use~) | the game $is played on) (a | an) <size> (board | grid | square)"
    " | the (board | grid | square) $is <size>",
    lambda a, b: _setting("board_size", a or b),
)
rule(
    "fact",
    "(a | each | every) turn (opens | begins | starts) with (a draw of <NUMBER> [$pieces] | no draw)",
    lambda number: _setting("turn_draw", number or 0),
)
rule("fact", "the (option | setting) <SETTING> $is <value>", _setting)
rule("value", "<signed>")
means("value", "on | true", True)
means("value", "off | false", False)


def _square(wide: int, high: int) -> int:
    if wide != high:
        raise Unreadable("A sentence can only make the board a square.")
    return wide


# Shooting the moon
def _moon(name: str, word: str) -> Fact | None:
    return _setting(name, True) if word.endswith("the moon") else None


rule(
    "fact",
    "([there $is] no | we do not (play | allow) | (you | a player | $players) (can | may) not"
    " | (nobody | no one) (can | may)) <MOMENT> [rule | bonus]",
    lambda word: _moon("no_moon", word),
)
rule(
    "fact",
    "<MOMENT> (do~ not (count | exist | apply) | $is (not allowed | off | banned) | do~ nothing"
    " | $has no effect)",
    lambda word: _moon("no_moon", word),
)


@reads(
    "fact",
    "[[we] play] [the] first [$player | one] to (win <NUMBER> (games | $deals) | <NUMBER> (wins | games))"
    " [wins [the $game | overall] | $is the winner | takes it]",
)
def _first_to(*numbers: int | None) -> Fact:
    return _setting("won", next(number for number in numbers if number is not None))


@reads(
    "fact",
    "[we play | play] (<NUMBER> ($deals | $deal | games) | <NUMBER> (turns | moves)) , [and] [then]"
    " (we (stop | $is done) | (it | the game) ($is (over | done) | end~ | stop~)"
    " | that $is (it | the game) | game over | stop | done)",
)
def _so_many_and_stop(deals: int | None, turns: int | None) -> Fact:
    return _setting("deals", deals) if deals is not None else _setting("turn_limit", turns or 0)


_MORE = "(<NUMBER> [$more] | (another | an extra) <NUMBER>) <noun>"


@reads(
    "fact",
    f"[we] (add~ [in] | (put~ | shuffle~ | mix~ | throw~) in) {_MORE} [{_TO_DECK}]",
    f"[we] (put~ | shuffle~ | mix~ | stick~ | throw~) {_MORE} (in | {_TO_DECK})",
    f"{_MORE} $is (added | shuffled in) [{_TO_DECK}]",
)
def _adds_copies(game: Lexicon, one: int | None, other: int | None, noun: Noun) -> Fact | None:
    if not noun.named or noun.pieces.traits:
        return None
    return _copies(game, noun, game.copies(noun.pieces) + (one or other or 0))


@reads(
    "fact", f"([we] (play~ with | use~) | there $is | the deck $has) <NUMBER> <noun> [{_TO_DECK}] , [<usual>]"
)
def _has_copies(game: Lexicon, number: int, noun: Noun, usual: int | None) -> Fact | None:
    if not noun.named or noun.pieces.traits:
        return None
    if usual not in (None, game.copies(noun.pieces)):
        raise Unreadable(f"This deck has {game.copies(noun.pieces)} of those, not {usual}.")
    return _copies(game, noun, number)


def _copies(game: Lexicon, noun: Noun, total: int) -> Fact:
    kinds = noun.pieces.kinds
    if total % len(kinds) or len({game.copies(game.of(frozenset([kind]))) for kind in kinds}) > 1:
        raise Unreadable(f"Those come in {len(kinds)} kinds, which cannot share that number evenly.")
    return _property("copies", total // len(kinds), Things(noun.pieces))


rule(
    "fact",
    "[we] play~ until (someone | a $player | one $player) [have~] win~ <NUMBER> (games | $deals | times)",
    lambda number: _setting("won", number),
)
