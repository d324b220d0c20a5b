"""What players do on their turn: play, go out, pass, or an action of the game's own."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences.clauses import SUBJECT, YOU, Deed, Things, does
from turnout.core.sentences.grammar.holdings import FIRST_MOVE, LAST_PIECE
from turnout.core.sentences.grammar.productions import means, reads, rule
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import At, Compare, Condition, Flag, Measure, Pieces, Shows

_MOVES = (
    "play",
    "lead",
    "draw",
    "pass",
    "go_out",
    "action",
    "discard",
    "close",
    "win_trick",
    "take",
    "together",
    "pass_on",
)


@reads("deed", "<deed> <adjunct>")
def limited(deed: Deed, adjunct: Condition) -> Deed | None:
    of_a_piece = isinstance(adjunct, Shows | At) or adjunct in (LAST_PIECE, Flag("anything"))
    if deed.then or deed.verb == "is" or (of_a_piece and deed.verb not in _MOVES):
        return None
    if isinstance(adjunct, Shows) and any(isinstance(each, Shows) for each in deed.conditions):
        return None
    if isinstance(adjunct, Shows) and deed.verb == "go_out" and not deed.things:  # "go out on an eight"
        return None
    return replace(deed, conditions=(*deed.conditions, adjunct))


@reads("deed", "<deed> last")
def played_last(deed: Deed) -> Deed | None:
    """Only a piece is played last. A person who goes last has a place in the order of play."""
    return limited(deed, LAST_PIECE) if deed.things else None


# Playing
rule(
    "deed",
    "$play <things> | (toss~ | slam~ | place~ | bung~ | put~ | lay~ | throw~ | set~ | get~ | slap~ | chuck~"
    " | stick~ | pop~ | whack~"
    " | plonk~) <things> down",
    lambda a, b: Deed("play", a or b),
)
means(
    "deed", "play~ | lay~ | put~ down | (make~ | play~) a move | move~ | place~ | go~ | mark~", Deed("play")
)
rule(
    "deed",
    "(discard~ | throw~ [away | out] | dump~ | get~ rid of | shed~) <things>",
    lambda things: Deed("discard", things),
)
rule(
    "deed",
    "(take~ | mark~ | use~ | pick~ | choose~ | claim~ | play~ | get~) <place>",
    lambda place: Deed("play", conditions=(place,)),
)
rule(
    "deed",
    "(make~ | take~ | play~ | place~ | put~) <occasion>",
    lambda when: (
        Deed("play", conditions=(when,))
        if isinstance(when, Flag) and when.name in ("first_move", "first_turn")
        else None
    ),
)
_OPEN = "(start~ | open~ | begin~ | start~ off | kick~ off) [the (game | line | round | hand)]"
rule(
    "deed",
    f"{_OPEN} (with | on | by $play) <things>",
    lambda things: Deed("play", things, conditions=(FIRST_MOVE,), way="open"),
)
rule(
    "deed",
    f"{_OPEN} [in | on | with | at] <place>",
    lambda place: Deed("play", conditions=(FIRST_MOVE, place)),
)
rule(
    "deed",
    "(cover~ | follow~ | top~) <things> with <things>",
    lambda top, things: Deed("play", things, conditions=(Shows("top", top.pieces),)),
)
rule(
    "deed", "$play <NUMBER> <noun> in a row", lambda game, number, noun: _in_a_row(game, number, noun.pieces)
)
means("deed", "(jump~ | cut~ | butt~) in", Deed("play", conditions=(Flag("out_of_turn"),)))
rule(
    "deed",
    "(jump~ | cut~ | butt~) in (with | and $play | by $play) <things>",
    lambda things: Deed("play", things, conditions=(Flag("out_of_turn"),)),
)
means(
    "deed",
    "$play $their (second [to] last | next to last | penultimate | last but one) $card"
    " | $play $their last $card but one",
    Deed("play", conditions=(Compare(Measure("held", SUBJECT), "==", 2),)),
)
rule(
    "deed",
    "$play <bound> $pieces (<per_turn> | at once)",
    lambda bound, _: (
        Deed(
            "play", amount=bound[1], way="more_than" if bound[0] == ">" else "at_most", only=bound[0] == "=="
        )
        if bound[0] in ("<=", ">", "==", "reaches")
        else None
    ),
)
rule(
    "part",
    "[max | maximum [of] | $only] <NUMBER> $pieces [max | only | at most] <per_turn> , [max | tops"
    " | at most]",
    lambda game, number, _: (
        does(YOU, Deed("play", amount=number, way="at_most"), "may") if not game.has("draw") else None
    ),
)
means(
    "deed",
    "keep~ [on] $play [$cards] | $play (every $card | all the $cards | as many $cards as) [that] (you"
    " | they) can | $play as many $cards as possible",
    Deed("play_on"),
)
means("deed", "stop~ [early | playing]", Deed("end_turn"))
rule(
    "deed",
    "(go~ | $play) (one | 1) (up or [one | 1] down | higher or [one | 1] lower | above or [one | 1] below)"
    " | go~ up or down [by] (one | 1)",
    lambda game: Deed("play", Things(game.having("one higher") | game.having("one lower"))),
)
rule(
    "deed",
    "(go~ | $play) (one | 1) [number | rank] (up | higher)",
    lambda game: Deed("play", Things(game.having("one higher"))),
)
rule(
    "deed",
    "(save~ | keep~ | leave~) <things> (for | until) (last | the end)",
    lambda things: Deed("go_out", things),
)
rule(
    "deed",
    "reverse~ <things>",
    lambda game, things: (
        Deed("play", things, conditions=(Shows("top", things.pieces),))
        if things.pieces == game.called("reverse")
        else None
    ),
)
rule(
    "deed",
    "(go~ | play~ | take~) [in] <place> first",
    lambda place: Deed("play", conditions=(FIRST_MOVE, place)),
)
rule(
    "deed",
    "(give~ <things> away | (pass~ [on] | give~ away | get~ rid of | dump~) <things>) (in"
    " | during) the (pass | passing [phase])",
    lambda a, b: Deed("pass_on", a or b),
)
rule("deed", "(include~ | put~) <things> in ($their | the) pass", lambda things: Deed("pass_on", things))
rule("deed", "stack~ <things>", lambda things: Deed("stack", things))
for _names, _what in (("number | rank | value", "number"), ("suit", "suit"), ("colour", "colour")):
    rule(
        "deed",
        f"(match~ | $play) (the same | the | by | on) ({_names}) [(as | of) $top | twice (in a row"
        f" | running)]",
        lambda game, what=_what: Deed("play", Things(game.having(f"same {what}"))),
    )


def _in_a_row(game: Lexicon, number: int, pieces: Pieces) -> Deed | None:
    if number != 2 or pieces == game.everything:
        return None
    return Deed("play", Things(pieces), conditions=(Shows("top", pieces),))


_SEVERAL = (
    "(several | multiple | (two | 2) or more | more than one | any number of | all [of] [$their] | as many)"
)
_AT_ONCE = (
    "(together | at once | at the same time | at a time"
    " | in (one | the same | a single) (go | turn | move) | all at once)"
)
rule(
    "several",
    f"[{_SEVERAL}] <noun>",
    lambda noun: Things(noun.pieces) if noun.plural or noun.pieces.traits else None,
)
rule("deed", f"$play <several> {_AT_ONCE}", lambda things: Deed("together", things))
rule(
    "deed",
    f"$play {_SEVERAL} <noun>",
    lambda noun: Deed("together", Things(noun.pieces)) if noun.pieces.traits else None,
    cost=1,
)
rule(
    "deed",
    f"$play {_SEVERAL} $pieces {_AT_ONCE} (if | as long as | when) they (are"
    " | have) [all] the same (number | rank)",
    lambda game: Deed("together", Things(game.having("same number"))),
)


# Going out
_OUT = (
    "(go~ out | finish~ [off | the (game | round | hand) | $their hand]"
    " | end~ [the (game | round | hand)] | win~ [the game] | get~ out)"
)
rule(
    "deed",
    f"{_OUT} ([by going out] (on | with) | by $play | using) <things>",
    lambda things: Deed("go_out", things),
)
means(
    "deed",
    "go~ out [first] | finish~ [first] | run~ out of $cards | empty~ $their hand | domino~"
    " | ($play | get~ rid of) ($their (last | final) $card | all [of] $their $cards)",
    Deed("go_out"),
)


# Passing
means("deed", "pass~ [$their (turn | go)] | say~ pass", Deed("pass"))
rule("deed", "knock~", lambda game: None if "knock" in game.vocabulary.actions else Deed("pass"))
rule(
    "deed",
    "(pass~ [on] | give~ away) <things> [to (anyone [else] | another $player)]",
    lambda game, things: Deed("pass_on", things) if things.named or things.plural else None,
)
rule("deed", "<ACTION> [the dice | the die | a chip]", lambda action: Deed("action", way=action))
rule(
    "deed",
    "(roll~ | throw~) (<bound> | a <NUMBER>) [wheel~] [<beyond>]",
    lambda game, bound, number, beyond: (
        Deed(
            "action",
            way="roll",
            conditions=(
                Compare(
                    Measure("rolled"),
                    beyond or ("==" if not bound or bound[0] == "reaches" else bound[0]),
                    bound[1] if bound else number,
                ),
            ),
        )
        if game.has("dice")
        else None
    ),
)
rule(
    "deed",
    "(roll~ | throw~) (no wheels | nothing | all blanks)",
    lambda game: (
        Deed("action", way="roll", conditions=(Compare(Measure("rolled"), "==", 0),))
        if game.has("dice")
        else None
    ),
)
