"""Times and places: "on the first trick", "in a corner", "at the end of a deal"."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences.clauses import (
    IT,
    SUBJECT,
    Things,
)
from turnout.core.sentences.grammar.holdings import (
    ABLE,
    FIRST_MOVE,
    LAST_PIECE,
    compared,
    counted_afterwards,
    exact_bound,
)
from turnout.core.sentences.grammar.productions import means, reads, rule
from turnout.core.sentences.grammar.states import LAST_PIECE_WORDS
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import (
    At,
    Compare,
    Condition,
    Flag,
    Measure,
    Moment,
    Shows,
)
from turnout.core.sentences.refusals import Unreadable

# Times in the game, which may follow "it is", "on" or "during".
_OF_IT = "[of (the | a | each | every) ($game | $deal)]"
_FIRST = "[very] (first | opening | 1st)"
means(
    "occasion",
    f"[the] {_FIRST} (move | turn | go | play | $card [$played]) {_OF_IT} | the opening",
    FIRST_MOVE,
)
means(
    "occasion",
    f"$their {_FIRST} (move | turn | go | play | $card | mark) {_OF_IT}",
    Flag("first_turn", person=SUBJECT),
)
means("occasion", f"(the | $their) {_FIRST} lead {_OF_IT}", Flag("first_lead"))
means("occasion", f"[the] [very] (last | final) trick {_OF_IT}", Flag("last_trick"))
means("occasion", f"the opening trick {_OF_IT}", Compare(Measure("trick"), "==", 1))
for _name, _noun in (("trick", "trick"), ("deal", "$deal")):
    rule(
        "occasion",
        f"[the] [very] <ORDINAL> {_noun} {_OF_IT} | {_noun} [number] <NUMBER>",
        lambda a, b, name=_name: Compare(Measure(name), "==", b if a is None else a),
    )
rule(
    "occasion", f"the first <NUMBER> tricks {_OF_IT}", lambda number: Compare(Measure("trick"), "<=", number)
)
rule("occasion", "the first <NUMBER> $deals", lambda number: Compare(Measure("deal"), "<=", number))

rule(
    "place",
    "[the | a | an | any | one of the] <PLACE> [square | squares | space | cell | spot | box] [of the board]",
    lambda place: At((place,)),
)
rule(
    "place", "<place> , (or | nor) [in | on] <place>", lambda a, b: At(tuple(sorted({*a.places, *b.places})))
)

# Phrases that limit a verb.
rule("timing", "(on | in | during | for | as | to | with) <occasion>")
means("timing", "(until | before) $their (second | 2nd) $turn", Flag("first_turn", person=SUBJECT))
means("timing", "from $their (second | 2nd) $turn [on | onwards]", Flag("first_turn", False, SUBJECT))
rule("timing", "after <NUMBER> (draws | pick ups)", lambda number: Compare(Measure("drawn"), ">=", number))
rule("timing", "after <occasion>", lambda occasion: _after(occasion))
rule("timing", "from <occasion> [on | onwards]", lambda c: _from(c))
rule(
    "timing",
    "before <occasion>",
    lambda c: replace(c, op="<") if isinstance(c, Compare) and c.op == "==" else None,
)
rule("timing", "(with | for | in (a game | games) (of | with | for)) <table>")
rule(
    "timing",
    "in (a game | games) (of | for) <bound>",
    lambda bound: Compare(Measure("players"), *exact_bound(bound)),
)
rule(
    "timing",
    "(in | on | to) (any | $each) trick (except | but | other than | after) the first",
    lambda: Compare(Measure("trick"), ">", 1),
)
rule(
    "timing",
    "(in | for) [a] <NUMBER> ($player | handed) (game | games)",
    lambda number: Compare(Measure("players"), "==", number),
)
means(
    "timing",
    "in (a tie | [the] (event | case) of a (tie | draw)) | (on | in) a (tie | draw) | to break (a tie"
    " | ties)",
    Flag("tie"),
)
rule("adjunct", "<timing>")
rule("adjunct", "<occasion>", lambda when: when if isinstance(when, Compare) else None, cost=1)
means("adjunct", "first (go | move | turn)", FIRST_MOVE)
means(
    "adjunct",
    "at the first (legal | possible) (opportunity | chance) | [the] first chance (you | they) get",
    ABLE,
)
means("adjunct", "first trick", Compare(Measure("trick"), "==", 1))
means(
    "adjunct",
    f"(as | for) ({LAST_PIECE_WORDS}) | to (go out | finish | win [the game] | end the game) | as a finisher",
    LAST_PIECE,
)
means("adjunct", "to (start | open | begin) [the game] | at the (start | beginning) of the game", FIRST_MOVE)
means(
    "adjunct",
    "as $their (second [to] last | next to last | penultimate) $card",
    Compare(Measure("held", SUBJECT), "==", 2),
)
rule(
    "adjunct",
    "from a hand of <bound> $pieces [<beyond>]",
    lambda bound, beyond: compared(Measure("held", SUBJECT), bound if beyond else exact_bound(bound), beyond),
)
rule("adjunct", "(in | on | into | at) <place>")
means("adjunct", "out of turn | [even] (when | if) it $is not $their $turn", Flag("out_of_turn"))
means("adjunct", "$any_time", Flag("any_time"))
means(
    "adjunct",
    "(in | on | during) (the same | that [same]) (turn | go) | that (turn | go) | straight after"
    " | right after | until $their (next | following) (turn | go)",
    Flag("same_turn"),
)
means(
    "adjunct",
    "(in | on | during) the same turn (that | as | in which) (they | you) $draw [a $card | one | it]",
    Flag("has_drawn", person=SUBJECT),
)
means(
    "adjunct",
    "at the first (opportunity | chance) | as soon as (possible | (they | you) can)"
    " | (where | wherever | whenever) possible",
    ABLE,
)
means("adjunct", "[in] this game | at all | ever", Flag("ever"))
means(
    "adjunct",
    "(regardless of | whatever | no matter [what]) [the] (colour | suit | number | rank | top $card [is])"
    " | without matching"
    " | regardless [of what $is (on top | showing)] | no matter what [$is (on top | showing)]"
    " | whatever $is (on top | showing)"
    " | (regardless of | whatever | no matter) [the | its | their] (colour | suit | number | rank) (or"
    " | and) (colour | suit | number | rank)",
    Flag("any_time"),
)
_ON = "(on | onto | on top of | over | upon | against)"


@reads("adjunct", f"{_ON} <things>")
def _on(game: Lexicon, things: Things) -> Condition | None:
    found = _after_a_piece(game, things)
    if isinstance(found, Shows) and not game.has_a_top:
        raise Unreadable(
            f"A rule cannot tell which {game.noun} another touches. For the last one played, say 'after'."
        )
    return found


@reads("adjunct", "after <things>")
def _after_a_piece(game: Lexicon, things: Things) -> Condition | None:
    if things.pieces == IT or (things.how == "other" and things.named and not things.pieces):
        return None
    if not things.named and things.how in ("any", "other", "all", ""):
        return Flag("anything")
    return Shows("top", things.pieces) if things.named else None


means("adjunct", f"{_ON} any (suit | colour)", Flag("anything"))
means("adjunct", f"({_ON} | after) (each other | one another | another [one])", Shows("top", IT))
rule(
    "adjunct",
    "with <holding>",
    lambda held: (
        held[0]
        if len(held) == 1 and isinstance(held[0], Compare) and held[0].measure.name == "left"
        else None
    ),
)
rule(
    "adjunct",
    "(while | when) [still] (holding | having) <holding>",
    lambda held: held[0] if len(held) == 1 and isinstance(held[0], Compare) else None,
    cost=1,
)
rule(
    "adjunct",
    "(leaving (them | you | themselves | yourself) [with] | and $is left with) <holding>",
    lambda held: counted_afterwards(held)[0] if len(held) == 1 else None,
)


def _from(occasion: Condition) -> Condition | None:
    if occasion == FIRST_MOVE or (isinstance(occasion, Compare) and occasion.to == 1):
        return Flag("any_time")
    return replace(occasion, op=">=") if isinstance(occasion, Compare) and occasion.op == "==" else None


def _after(occasion: Condition) -> Condition | None:
    if isinstance(occasion, Compare):
        return replace(occasion, op=">")
    if isinstance(occasion, Flag) and occasion.name in ("first_move", "first_turn"):
        return replace(occasion, holds=False)
    raise Unreadable("Nothing comes after that.")


# Moments that are nobody's move
_A = "(the | a | $each | any)"
for _name, _noun in (("game", "$game"), ("deal", "[new] $deal")):
    means(
        "moment",
        f"at the (start | beginning) of {_A} {_noun} | before {_A} {_noun}",
        Moment(f"{_name}_begins"),
    )
    means("moment", f"(at the end of | after) {_A} {_noun}", Moment(f"{_name}_ends"))
    means("state", f"{_A} {_noun} (begin~ | start~)", Moment(f"{_name}_begins"))
    means("state", f"{_A} {_noun} (end~ | finish~ | $is over)", Moment(f"{_name}_ends"))
means("moment", "at the end", Moment("deal_ends"))
means(
    "moment",
    "after (the deal | dealing) | at the start | before play (begins | starts)",
    Moment("deal_begins"),
    cost=-1,
)
_WHOSE_TURN = "($their | $each | a | (a | each | every) player 's) $turn"
means("moment", f"(at the (start | beginning) of | before) {_WHOSE_TURN}", Moment("turn_begins"))
means("moment", f"(at the end of | after) {_WHOSE_TURN}", Moment("turn_ends"))
means("state", f"{_WHOSE_TURN} (begin~ | start~)", Moment("turn_begins"))
means("state", f"{_WHOSE_TURN} end~", Moment("turn_ends"))
rule("state", "(the game | play | it) ($is | get~ | end~) <MOMENT>", lambda word: Moment(word))
rule(
    "state",
    "the (board | grid) (fill~ [up] | $is (full | filled [up]))"
    " [(and (nobody | no one | neither player) ($has | have~ made | have~ won | make~ | get~) [a] | with no"
    " | without [a | any | anyone (making | getting) [a]]) [<MOMENT> | winner | (line | row) [of <NUMBER>]]]",
    lambda game, _, length: (
        Flag("tie") if "board full" in game.vocabulary.words and game.row(length) else None
    ),
)
rule("moment", "in a <MOMENT> game", lambda word: Moment(word))
means("moment", "at any time in the game", Moment("any_time"))
means(
    "moment",
    "before (play | dealing | the deal | playing | (we | you) (start | begin | deal))"
    " | to (start | begin) with",
    Moment("game_begins"),
    cost=1,
)
means(
    "moment",
    "(in | for) the [final] (scoring | score | scores | count) | when scoring",
    Moment("deal_ends"),
    cost=1,
)
