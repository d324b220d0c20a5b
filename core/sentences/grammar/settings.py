"""What holds of the whole game: the deal, open hands, teams, matches, ties and its own settings."""

from __future__ import annotations

from turnout.core.sentences.clauses import YOU, Deed, Fact, Noun, Things, does
from turnout.core.sentences.grammar.productions import means, reads, rule
from turnout.core.sentences.grammar.properties import TO_DECK, property_fact, setting_fact
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import (
    EACH,
    EVERYONE,
    Deal,
    Flag,
    Measure,
    Open,
    Person,
    Pick,
    Setting,
)
from turnout.core.sentences.refusals import Unreadable


# Dealing
def _deal(number: int, usual: int | None) -> Fact:
    return Fact(Deal(EVERYONE, number), usual)


rule(
    "fact",
    "([the] [starting] hand size $is | [the] [starting | opening] (hands | hand) ($is [of] | $has"
    " | consist~ of | (start~ | begin~) (at | with)) | the deal $is) <NUMBER> [$cards] [each] , [<usual>]",
    _deal,
)
rule(
    "fact",
    "[it $is | make it | we (do | use) | do] [$only] <NUMBER> ([$cards] (each | apiece | per $player | (to"
    " | for) ($each $player | everyone))"
    " | $card hands) [$at_the_start] , [<usual>]",
    _deal,
)
rule("fact", "<NUMBER> $cards $is dealt [to (each $player | everyone) | each] , [<usual>]", _deal)

# Open hands
_ALL_HANDS = (
    "([all] [the] | $each | everyone 's | [all] $players 's | each player 's | our) (hands | hand"
    " | $cards [in hand])"
)
_FACE_UP = (
    "(face up [on the table] | open | (visible | open) [to ($each [other] $player | everyone [else] | all"
    " | [all] [the] [other] $players | the others)] | public | exposed"
    " | showing | on the table | on show | revealed)"
)
_KEPT = "(($is | stay~) [played | kept | dealt | laid | held] | lie~)"
_HIDDEN = (
    "(hidden | secret | private | face down | concealed) [from (the other players | the others"
    " | each other | everyone else)]"
)
means(
    "fact",
    f"{_ALL_HANDS} [{_KEPT}] {_FACE_UP} [$all_game] , [everyone] | open hands"
    f" | [we] deal [the $cards] face up"
    " | no (hidden | secret) (hands | $cards) | no hiding [$their] (hands | hand | $cards) | no secrets"
    " | (nobody | no one) (hide~ | (can | may) hide) $their ($hand | $cards)"
    " | [all] $cards on the table [everyone]"
    " | the game $is played (face up | with open hands | with [all] hands face up)",
    Fact(Open("hands")),
)
means(
    "fact",
    f"{_ALL_HANDS} {_KEPT} {_HIDDEN} | (hidden | secret) hands | (you"
    f" | $players) [can] only see $their ($hand | $cards)",
    Fact(Open("hidden")),
)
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
    lambda number: setting_fact("teams", number),
)
means(
    "fact",
    "([we] play~ | the game $is played | $players play) (in | with | as) (teams | partners | partnerships"
    " | pairs | teams of two) | [the] $players [sitting] (opposite [each other] | across from each other)"
    " $is (partners | a team | teammates) | partners sit (opposite | across from) [each other]"
    " | opposite $players $is partners",
    setting_fact("teams", 2),
)
_BACKWARDS = "(backwards | (anti | counter) clockwise | anticlockwise | counterclockwise | to the right)"
means(
    "fact",
    f"(play | the game | turns) (start~ | begin~) [by going | going] ({_BACKWARDS}"
    " | the other way [round | around]) | ((play | the game | turns) (go~ | move~ | run~ | pass~ | proceed~)"
    f" | [we] play) {_BACKWARDS} [$instead ([to the] left | clockwise)]",
    setting_fact("direction", "backwards"),
)
_PLAY = (
    "([we] [$only] (play~ | go~ | $is [$only] (playing | going) | keep~ (playing | going)) [on]"
    " | (the | a) $game ($is [played | decided] | go~ [on] | last~ | continue~) | play continues | it $is"
    " | game [$is] | play it)"
)
rule(
    "fact",
    f"({_PLAY} [[over] several ($deals | games)] [up] to [a $score of] | the target [score] $is"
    " | [the] game $is) <NUMBER> [$points] , [<usual>]",
    lambda number, usual: setting_fact("to", number, usual),
)
rule(
    "fact",
    "([the] $game | it) (end~ | $is over | stop~ | finish~) at <NUMBER> [$points] , [<usual>]",
    lambda number, usual: setting_fact("to", number, usual),
)
rule(
    "fact",
    f"[{_PLAY}] [as | over | to] [a | the] best [out] of <NUMBER> [games | $deals | match] [wins]",
    lambda number: setting_fact("best_of", number),
)
rule(
    "fact",
    f"[{_PLAY}] best <NUMBER> (out of | of) <NUMBER> [games | $deals]",
    lambda wins, number: setting_fact("best_of", number) if number == 2 * wins - 1 else None,
)
rule(
    "fact",
    "([we] [$only] play~ [for] | (the | a) $game ($is [played over] | last~ [for] | consist~ of"
    " | (end~ | $is over | stop~) after) | [we] stop after) [$only | exactly] (<NUMBER>"
    " | a single) ($deals | $deal | games | game) [only | in all | in total]",
    lambda number: setting_fact("deals", 1 if number is None else number),
)
rule(
    "fact",
    "(($only | exactly) <NUMBER> ($deal | $deals) [$is played] | <NUMBER> ($deal | $deals) (only"
    " | $is played))",
    lambda a, b: setting_fact("deals", b if a is None else a),
)
rule(
    "fact",
    "(the game (end~ | $is over | stop~) | [we] stop) after <NUMBER> (turns | moves | plays) , [<usual>]",
    lambda number, usual: setting_fact("turn_limit", number, usual),
)
for _best, _high, _many in (
    ("highest", "(highest | high | higher | biggest | top)", "most"),
    ("lowest", "(lowest | low | lower | smallest)", "(fewest | least)"),
):
    means(
        "fact",
        f"[the] ({_high} $score | {_many} points) (wins | $is the winner) [the $game] [overall"
        " | instead] [$instead [the] (lowest | highest | low | high) [score]]",
        setting_fact("wins", _best),
        cost=-1,
    )
rule(
    "facts",
    "<best> after <NUMBER> ($deals | games) wins",
    lambda best, number: (setting_fact("deals", number), Fact(Pick("winner", best))),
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
rule("fact", "<best> takes it", lambda best: Fact(Pick("winner", best)))
rule("fact", f"<best> (break~ | settle~ | decide~ | win~) {_TIES}", lambda best: Fact(Pick("ties", best)))
rule(
    "fact",
    f"{_TIES} $is (broken | decided | settled) by <person>",
    lambda person: Fact(Pick("ties", person)) if isinstance(person, Person) and person.measure else None,
)

# The game's own settings
means(
    "fact",
    "[we] (do not (bother [with] | do | have | use | play with) | (forget [about] | drop | ditch | scrap"
    " | lose | leave out"
    " | cut out)) [the | any] [$card] (passing | pass) [$cards | of $cards | phase | round | bit | part"
    " | thing | stuff]"
    " [$at_the_start | at all] | the (passing | pass) [phase | round] $is (skipped | left out | omitted"
    " | dropped)"
    " | (there $is no | no) [$card] passing (of $cards | phase | round | $cards) [$at_the_start | at all]"
    " | no $card passing | no $cards $is passed | [we] skip the (pass | passing) [phase]"
    " | [we] play~ without passing [$cards]",
    setting_fact("pieces_passed", 0),
)
rule(
    "fact",
    "[$only] <NUMBER> $pieces $is passed , [<usual>]",
    lambda number, usual: setting_fact("pieces_passed", number, usual),
)
for _way, _step in (("[to the] left", 1), ("[to the] right", -1), ("across [the table]", 2)):
    means(
        "fact",
        "([the] $cards $is [always] passed | (passing | the pass) ($is | go~) always"
        f" | (passing | the pass | [the] [passed] $cards) always go~) {_way} [(every | each) (time | $deal)]",
        setting_fact("pass_direction", _step),
    )
rule(
    "fact",
    "((the | there $is a) (draw | drawing | pick up) limit ($is | of) | the (maximum"
    " | most) [number of] [$cards]"
    " [that] ((can | may) be drawn | (you | a $player) (can | may) $draw) [(in a | per | in one"
    " | each) turn] $is) <NUMBER> [$cards] [<per_turn>] , [<usual>]",
    lambda number, _, usual: setting_fact("draw_limit", number, usual),
)
rule(
    "fact",
    "[max | maximum [of] | at most | no more than | $only] <NUMBER> (draw~ | pick up~"
    " | $pieces drawn) [max | only] [<per_turn>] [max | only] , [<usual>]",
    lambda number, _, usual: does(YOU, Deed("draw", amount=number, way="at_most", usual=usual), "may"),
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
    lambda game: setting_fact("draw_limit", game.copies(game.everything)),
)
_BUT_THE_TOP = (
    "[(except [for] | apart from | [all] but | other than | less | leaving | keeping"
    " | minus | (but | and) (leave | keep)) the top ($card | one) [out | aside | in place | face up]]"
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
    setting_fact("reshuffle", True),
)
means(
    "fact",
    "the $discards $is (not | never) reshuffled | no reshuffling"
    " | [we] (do not | never) reshuffle [the $discards]",
    setting_fact("reshuffle", False),
)
rule(
    "fact",
    "((you | a $player) need~ | [it] takes | need) <NUMBER> [$pieces] in a (row | line) [to win] , [<usual>]",
    lambda number, usual: setting_fact("row_length", number, usual),
)
rule(
    "fact",
    "<NUMBER> [$pieces] in a (row | line) (wins | to win | $is needed to win) , [<usual>]",
    lambda number, usual: setting_fact("row_length", number, usual),
    cost=-1,
)
rule("size", "<NUMBER> [squares] (by | x) <NUMBER> [squares]", lambda wide, high: _square(wide, high))
rule(
    "fact",
    "[[we] (play~ [it] on | use~ | do | make it) | the game ($is played on | use~) | it $is] [a"
    " | an] <size> (board | grid | square)"
    " | (the (board | grid | square) ($is | measure~) | make the (board | grid) | [we] play~ [on]) <size>",
    lambda a, b: setting_fact("board_size", a or b),
)
rule(
    "fact",
    "([we] (play~ on | use~) | the game $is played on) a (board | grid) (of | that $is | measuring) <size>",
    lambda size: setting_fact("board_size", size),
)
rule(
    "fact",
    "(a | each | every) turn (opens | begins | starts) with (a draw of <NUMBER> [$pieces] | no draw)",
    lambda number: setting_fact("turn_draw", number or 0),
)
rule("fact", "the (option | setting) <SETTING> $is <value>", setting_fact)
rule("value", "<signed>")
means("value", "on | true", True)
means("value", "off | false", False)


def _square(wide: int, high: int) -> int:
    if wide != high:
        raise Unreadable("A sentence can only make the board a square.")
    return wide


# Shooting the moon
def _moon(name: str, word: str) -> Fact | None:
    return setting_fact(name, True) if word.endswith("the moon") else None


rule(
    "fact",
    "([there $is] no [(bonus | reward) for] | we do not (play | allow | do | count) | (you | a player"
    " | $players) (can | may) not"
    " | (nobody | no one) (can | may)) <MOMENT> [rule | bonus]",
    lambda word: _moon("no_moon", word),
)
rule(
    "fact",
    "[the (rule | bonus) (for | about | on)] <MOMENT> [rule] (do~ not (count | exist | apply)"
    " | $is (not allowed | off | banned) | do~ nothing"
    " | $has no effect)",
    lambda word: _moon("no_moon", word),
)


@reads(
    "fact",
    "[[we] play] [the] first [$player | one] to (win <NUMBER> (games | $deals) | <NUMBER> (wins | games))"
    " [(wins | takes) [the [whole] $game | the whole thing | it [all] | overall]"
    " | $is the [overall] (winner | champion)]",
    "(the $game $is won by | the [overall] winner $is) the first [$player | one] to win <NUMBER> (games"
    " | $deals)",
    "(whoever | the first $player (who | that)) win~ <NUMBER> (games | $deals) [first]"
    " ((wins | takes) [the [whole] $game | the whole thing | it [all] | overall]"
    " | $is the [overall] (winner | champion))",
)
def _first_to(*numbers: int | None) -> Fact:
    return setting_fact("won", next(number for number in numbers if number is not None))


@reads(
    "fact",
    "[[we] [$only] (play | do) [$only] | $only] (<NUMBER> ($deals | $deal | games) | <NUMBER> (turns"
    " | moves)) , [and] [then]"
    " (we (stop | $is done) | (it | the game) ($is (over | done) | end~ | stop~)"
    " | that $is (it | the game) | game over | stop | done)",
)
def _so_many_and_stop(deals: int | None, turns: int | None) -> Fact:
    return setting_fact("deals", deals) if deals is not None else setting_fact("turn_limit", turns or 0)


_MORE = "(<NUMBER> [$more] | (another | an extra) <NUMBER>) <noun>"


@reads(
    "fact",
    f"[we] (add~ [in] | (put~ | shuffle~ | mix~ | throw~ | stick~ | chuck~ | bung~ | pop~"
    f" | toss~) in) {_MORE} [{TO_DECK}]",
    f"[we] (put~ | shuffle~ | mix~ | stick~ | throw~ | chuck~ | bung~ | pop~ | toss~) {_MORE} (in"
    f" | {TO_DECK})",
    f"{_MORE} $is (added | shuffled in) [{TO_DECK}]",
)
def _adds_copies(game: Lexicon, one: int | None, other: int | None, noun: Noun) -> Fact | None:
    if not noun.named or noun.pieces.traits:
        return None
    return _copies(game, noun, game.copies(noun.pieces) + (one or other or 0))


@reads(
    "fact", f"([we] (play~ with | use~) | there $is | the deck $has) <NUMBER> <noun> [{TO_DECK}] , [<usual>]"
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
    return property_fact("copies", total // len(kinds), Things(noun.pieces))


rule(
    "fact",
    "([we] (play~ | keep~ playing) | (the | a) $game ($is played | go~ on | continue~) | ($deals"
    " | games) $is played) until (someone"
    " | a $player | one $player) [have~] win~ <NUMBER> (games | $deals | times"
    " | of them) , [and (that $player | they) (win~ [the $game] | $is the winner)]",
    lambda number: setting_fact("won", number),
)


rule("fact", "<NUMBER> ($deals | games)", lambda number: setting_fact("deals", number), cost=2)
rule(
    "fact",
    "[the] (lowest | low) [overall | $score] (wins | takes it)",
    lambda game: setting_fact("wins", "lowest") if game.has("score") else None,
)
rule(
    "facts",
    "<fact> [the] (lowest | low) [$score] wins",
    lambda fact: (
        (fact, setting_fact("wins", "lowest"))
        if isinstance(fact, Fact)
        and isinstance(fact.meaning, Setting)
        and fact.meaning.name in ("to", "deals")
        else None
    ),
)
means("fact", "(everyone | we all) show~", Fact(Open("hands")), cost=2)
rule(
    "fact",
    "<fact> , (and | with) [the] (scores | points | totals) [$is] (added (up | together) | add~ up"
    " | carry~ over) | <fact> , and [we] (add~ | total~ | tot~) up (the | our) (scores | points | totals)",
    lambda one, other: (
        fact
        if isinstance(fact := one or other, Fact)
        and isinstance(fact.meaning, Setting)
        and fact.meaning.name in ("to", "deals")
        else None
    ),
)


@reads("fact", "[playing] <subject> do~ not break <STATED>")
def _does_not_break(game: Lexicon, things: Things, state: str) -> Fact | None:
    suit = game.things_in(state)
    counting = game.of(frozenset(kind for kind, worth in game.vocabulary.worths.items() if worth))
    is_the_rest = suit is not None and things.pieces == counting - suit.pieces
    return setting_fact("only_hearts_break", True) if is_the_rest else None


@reads(
    "fact",
    "only <subject> [can] break~ <STATED>",
    "<STATED> (($is only | only get~ | can only be) broken | ($is | can be) broken only) (by"
    " | with) <things>",
)
def _only_they_break(game: Lexicon, *parts: Things | str) -> Fact | None:
    state, things = sorted(parts, key=lambda part: isinstance(part, Things))
    suit = game.things_in(str(state))
    is_the_suit = isinstance(things, Things) and suit is not None and things.pieces == suit.pieces
    return setting_fact("only_hearts_break", True) if is_the_suit else None


rule(
    "fact",
    "no moon (shots | shooting | shot) | moon (shots | shooting) (do~ not count | $is (off | not allowed))",
    lambda game: setting_fact("no_moon", True) if "no_moon" in game.settings else None,
)

for _name, _subject in {
    "draw_limit": "(limit on (draws | drawing) | (draw | drawing) limit) [(per | in a | each) turn]",
    "pieces_passed": "number of $cards [that $is] passed",
    "to": "(target | losing | winning | finishing) [$score] | $score (limit | that ends the game)",
}.items():
    rule(
        "fact",
        f"the ({_subject}) <becomes> [$points]",
        lambda new, name=_name: setting_fact(name, *new),
        cost=1,
    )
rule(
    "fact",
    "[the] (number of $cards dealt [to $each $player] | [starting] hand size | starting hand"
    " | deal) <becomes> [each]",
    lambda new: _deal(*new),
    cost=1,
)
rule(
    "fact",
    "(($players | a $player | $each $player | you) $is (limited | restricted) to <NUMBER> (draws | draw"
    " | pick up~)"
    " | (drawing | draws) $is (limited | restricted | capped) (to | at) <NUMBER> [$pieces]) [<per_turn>]",
    lambda a, b, _: does(YOU, Deed("draw", amount=b if a is None else a, way="at_most"), "may"),
)
rule(
    "fact",
    f"{_TIES} $is (broken | decided | settled) (in (favour | favor) of <person>"
    " | by the number of $cards [held | $left] [$in_hand] , [with] [the] fewest (wins | winning))",
    lambda person: Fact(Pick("ties", person or Person("fewest", Measure("held", EACH)))),
    cost=1,
)
rule(
    "part",
    f"{_TIES} ($is | count~ as) a (loss | defeat) for <person>",
    lambda person: does(person, Deed("lose", conditions=(Flag("tie"),))),
)
rule(
    "fact",
    "the top $card of <stock> $is [kept | turned | left] face up",
    lambda _: Fact(Open("stock")),
)

rule(
    "fact",
    "(you | we | everyone | $each $player | $players) [just] (keep~ | play~ [with]) (what | the ($cards"
    " | hand) [that]) (you | we | they) $is dealt",
    lambda game: setting_fact("pieces_passed", 0) if "pieces_passed" in game.settings else None,
)

_DIAGONAL = (
    "(diagonals | [a] diagonal (line~ | row~ | win~) [of (three | 3)] | (three | 3) [$pieces] (in | on"
    " | along) a diagonal [line | row])"
)
_STRAIGHT = (
    "(horizontal (and | or) vertical | vertical (and | or) horizontal) (lines | rows) [of (three | 3)]"
    " | rows (and | or) columns"
)
means(
    "fact",
    f"{_DIAGONAL} (do~ not (count [as a (win | line)] | win [the game]) | $is (out | not allowed"
    f" | not a win)) | no diagonals"
    f" | only ({_STRAIGHT}) (count~ | win~ [the game]) | (you | a $player) (can | may) not win (diagonally"
    f" | (on | with) a diagonal)",
    setting_fact("no_diagonals", True),
)
rule(
    "fact",
    "the (board | grid) $has <NUMBER> rows and <NUMBER> columns",
    lambda high, wide: setting_fact("board_size", _square(wide, high)),
)
