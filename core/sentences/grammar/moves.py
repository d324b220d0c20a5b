"""What players do on their turn: play, lead, draw, pass, go out, win a trick, close a route."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences.clauses import IT, SUBJECT, YOU, Deed, Things, does
from turnout.core.sentences.grammar.holdings import FIRST_MOVE, LAST_PIECE, Bound, compared
from turnout.core.sentences.grammar.numbers import Count
from turnout.core.sentences.grammar.productions import means, reads, refuses, rule
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import At, Compare, Comparison, Condition, Flag, Measure, Pieces, Shows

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

# Leading, and tricks
rule(
    "deed",
    "lead~ [with | off with] [<things>] | (start~ | open~ | begin~ | lead~) (a | the) trick with <things>",
    lambda game, a, b: (
        Deed("lead", a or b)
        if game.has("trick") or not (a or b)
        else Deed("play", a or b, conditions=(FIRST_MOVE,), way="open")
    ),
)
rule(
    "deed",
    "lead~ [to] <occasion> [with <things>]",
    lambda when, things: Deed("lead", things, conditions=(when,)),
)
_WIN = "(win~ | take~ | get~ | collect~ | capture~)"
means("deed", f"{_WIN} (a [single] | any | the | $each) trick | {_WIN} any tricks", Deed("win_trick"))
rule(
    "deed",
    f"{_WIN} <occasion>",
    lambda when: Deed("win_trick", conditions=(when,)) if is_a_trick(when) else None,
)
rule(
    "deed",
    f"{_WIN} (a | any | the) trick (with | containing | that ($has | contain~ | include~)"
    " | holding) <things> [in it]",
    lambda things: (
        Deed(
            "win_trick", conditions=(Compare(Measure("in_trick", None, things.pieces), ">=", 1),), way="with"
        )
        if things.named and not things.both
        else None
    ),
)
rule(
    "deed",
    f"{_WIN} (a | any | the) trick (with no | without [any | a] | that $has no | containing no) (<nouns>"
    " | <POINTS>) [in it]",
    lambda a, b: Deed(
        "win_trick", conditions=(Compare(Measure("in_trick", None, (a or b).pieces), "==", 0),)
    ),
)
rule(
    "deed",
    f"({_WIN} | $stuck_with | (get~ stuck | end~ up | wind~ up) (taking | winning) | (end~ | wind~) up with"
    f" | pick~ up | grab~ | catch~"
    " | eat~) <things> [in (a | the | $their) trick~]",
    lambda game, things: (
        Deed("take", things) if game.has("trick") and (things.named or things.pieces == IT) else None
    ),
)
rule(
    "deed",
    f"{_WIN} <bound> trick~ [<beyond>]",
    lambda bound, beyond: _in_all(Measure("tricks"), beyond or bound[0], bound[1]),
)
means(
    "deed",
    f"{_WIN} no tricks [at all] | (go~ | get~ through) (a | the) [whole] $deal without {_WIN}"
    " (a [single] trick | any tricks)",
    Deed("took", conditions=(Compare(Measure("tricks"), "==", 0),)),
)
rule(
    "deed",
    f"{_WIN} no <nouns> [at all]",
    lambda game, noun: _in_all(Measure("taken", None, noun.pieces), "==", 0) if game.has("trick") else None,
)
rule(
    "deed",
    f"{_WIN} <bound> <noun> [<beyond>]",
    lambda game, bound, noun, beyond: (
        _in_all(Measure("taken", None, noun.pieces), beyond or bound[0], bound[1])
        if game.has("trick") and noun.named and noun.plural
        else None
    ),
)
rule(
    "deed",
    "(take~ | score~ | get~ | collect~) <bound> $points [<beyond>] (in | during) (a | the | one"
    " | that) [single] $deal",
    lambda game, bound, beyond: (
        _in_all(Measure("points_taken"), beyond or bound[0], bound[1])
        if game.has("trick") and (beyond or bound[0] != "reaches")
        else None
    ),
)
means(
    "deed",
    "(take~ | win~ | score~ | get~) (no | zero | 0) points [at all]",
    Deed("took", conditions=(Compare(Measure("points_taken"), "==", 0),)),
)
rule(
    "deed",
    f"{_WIN} ((all [of] the | all | every [single]) trick~ | all [the] <NUMBER> tricks)",
    lambda game, number: (
        Deed("took", conditions=(Flag("all_tricks"),)) if number in (None, *game.deals.values()) else None
    ),
)
rule(
    "deed",
    "<deed> (in | during | for) (a | the | that) [whole | single] $deal",
    lambda deed: deed if deed.verb in ("took", "take", "win_trick") else None,
)


def is_a_trick(when: Condition) -> bool:
    return when == Flag("last_trick") or (isinstance(when, Compare) and when.measure.name == "trick")


def _in_all(measure: Measure, op: str, number: int) -> Deed:
    return Deed("took", conditions=(Compare(measure, op, number),))  # type: ignore[arg-type]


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

# Drawing
rule("source", "(from | off | out of | off of) [the top of] <stock>")
means("source", "(from | off) the top", True)
means(
    "until",
    "until [(they | you | he | she) (can | $is able to) [play | go | lay | move | place] [one | a $card"
    " | something] | able [to play]] [or (it | the (stock | boneyard | deck | pile)) ($is (empty"
    " | exhausted) | run~ out)]",
    True,
)
rule(
    "until",
    "until (they | you | he | she) ($has | get~ | find~ | $draw) <things>",
    lambda game, things: things.pieces == game.having("playable") or None,
)
means(
    "until",
    "until (they | you | he | she) ($has | get~ | find~ | $draw) one $fits",
    True,
)
means("until", "until (you | they) (get | find) (something | one | a match)", True)
means(
    "until",
    "until ((one | something | a $card) (fits | matches | goes | $is playable | can be played)"
    " | (a (playable | matching) ($card | one) | (a $card | one | something) $fits)"
    " (come~ [up] | turn~ up | appear~ | $is (drawn | found)))",
    True,
)
means("usual", "$instead $usual (a $card | one [$card])", 1)
rule("usual", "$instead $usual [$only] <NUMBER> [$pieces | $points | each]")
means(
    "per_turn",
    "(per | a | each | (in | on | during) (a | one | any one | any | each | a single | $their | every)"
    " | every) (turn | go) | at a time",
    True,
)


def _draws(count: Count | None, usual: int | None = None, verb: str = "draw") -> Deed:
    if count is None:
        return Deed(verb)
    return Deed(verb, amount=count.amount, way="extra" * count.extra, usual=usual, only=count.only)


rule(
    "deed",
    "$draw [<count>] [<source>] , [<usual>]",
    lambda count, _, usual: _draws(count, usual) if count or usual is None else None,
)
rule(
    "deed",
    "(take~ | pick~ | eat~) <count> [<source>] , [<usual>]",
    lambda count, _, usual: _draws(count, usual),
)
means("deed", "$draw again", Deed("draw", amount=1, way="extra"))
means("deed", "$draw (twice | more than once) [<per_turn>]", Deed("draw", amount=1, way="more_than"))
rule(
    "deed",
    "($draw [$cards] [<source>] (back up to | until (they | you) $has) | (refill~ | top~ up"
    " | fill~ [up]) [$their hand] [back] [up] to)"
    " <NUMBER> [$pieces] [$in_hand] [again]",
    lambda _, number: Deed("draw", amount=number, way="up to"),
    cost=-1,
)
means("deed", "keep~ [on] $draw [$cards]", Deed("draw", amount="until"), cost=1)
rule(
    "deed",
    "$draw [a $card] (each | every) (turn | go)",
    lambda game: Deed("draw") if "turn_draw" in game.settings else None,
    cost=1,
)
rule("deed", "($draw | take~) <count> (each | apiece) [<source>]", lambda count, _: _draws(count), cost=1)
rule("deed", "pick~ <count> up [<source>]", lambda count, _: _draws(count))
rule(
    "deed",
    "(take~ | pick~) <source> | go~ to <stock> | $draw ($cards | any $cards | anything) [<source>]",
    lambda *_: Deed("draw"),
)
rule(
    "deed",
    "(get~ | receive~ | $is (dealt | given)) <count> <source> | (add~ | take~) <count> [<source>] (to"
    " | into) $their hand",
    lambda a, _1, b, _2: _draws(a or b),
)
rule(
    "deed",
    "$draw <count> as a (penalty | fine | forfeit) | (take~ | get~ | pay~) a <NUMBER> $card (penalty | fine)",
    lambda count, number: _draws(count._replace(extra=True) if count else Count(number, True)),
)
rule(
    "deed",
    "(take~ | get~ | pay~ | $draw) a (penalty | fine) of <count>",
    lambda count: None if count.bare else _draws(count._replace(extra=True)),
)
rule(
    "deed",
    "$draw <things> [<source>]",
    lambda game, things, _: (
        Deed("draw", things)
        if things.named
        and not things.plural
        and things.pieces != IT
        and not (game.has("trick") and not game.has("draw"))
        else None
    ),
)
rule(
    "deed",
    "[keep~ [on] | carry~ on] ($draw | take~) [$cards] [<source>] [one at a time] <until>"
    " | keep~ going <until> | [keep~] go~ to <stock> <until>",
    lambda *_: Deed("draw", amount="until"),
    cost=-1,
)
rule("deed", "$draw <count> [<source>] <per_turn>", lambda count, *_: replace(_draws(count), way="per_turn"))
rule(
    "deed",
    "($draw | take~) <bound> ($pieces | times) [<source>] [<per_turn>] , [<usual>]",
    lambda bound, _, per, usual: _draw_limit(bound, usual, per),
)
rule(
    "deed",
    "$draw <bound> [<source>] [<per_turn>] , [<usual>]",
    lambda bound, _, per, usual: _draw_limit(bound, usual, per),
)
rule(
    "deed",
    "($draw | take~) <count> [<per_turn>] , (at most | max | maximum | tops) [<per_turn>]",
    lambda count, *_: replace(_draws(count), way="at_most"),
)
rule("deed", "$draw [$only] once [<per_turn>]", lambda _: Deed("draw", amount=1, way="at_most"))
means(
    "deed",
    "$draw as many [$cards | times] as (you | they) (like | want | wish | need)",
    Deed("draw", amount="all", way="at_most"),
)
rule(
    "deed",
    "($draw | take~) [<count>] from [the top of] the $discards",
    lambda count: Deed("take_discards", amount=count.amount if count else None),
)
means(
    "deed",
    "(pick~ up | take~) (the [whole | entire] ($discards | pile) | all the discards)"
    " | pick~ the [whole] pile up",
    Deed("take_discards", amount="all"),
)


def _draw_limit(bound: tuple[str, int], usual: int | None, per_turn: bool | None) -> Deed | None:
    way = {"<=": "at_most", ">": "more_than"}.get(bound[0], "per_turn" if per_turn else "")
    if not way or bound[0] not in ("<=", ">", "reaches", "=="):
        return None
    return Deed("draw", amount=bound[1], way=way, usual=usual, only=bound[0] == "==")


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

# Routes, and the game's own moments
_CLOSE = "(close~ [off | up] | complete~ | finish~ [off] | end~)"
rule("route", "(a | an | any | the) <ROUTE> [route | line]")
means("route", "(a | any | the) route", "")
rule("deed", f"{_CLOSE} <route>", lambda route: Deed("close", way=route))


def _lengthens(route: str, bound: Bound, beyond: Comparison | None = None) -> Deed | None:
    length = compared(Measure("route_length", route=route), bound, beyond)
    return Deed("play", conditions=(length,)) if route and length else None


rule(
    "lengthening",
    "(make~ | build~ | create~ | form~ | get~) <route> [of | that $is] <bound> $pieces [long"
    " | in length] [<beyond>] [long]",
    _lengthens,
)
rule(
    "lengthening",
    "(extend~ | continue~ | lengthen~ | add~ (to | on to | onto) | carry~ on | build~ (on | onto"
    " | on to)) <route>",
    lambda route: _lengthens(route, (">=", 2)),
)
rule("deed", "<lengthening>")
rule(
    "deed",
    "$play <things> (that | which | to | and) <lengthening>",
    lambda things, deed: replace(deed, things=things),
    cost=-1,
)
rule(
    "deed",
    "$play (a | the) $card (that | which) <deed>",
    lambda deed: (
        deed if deed.verb in ("close", "loop") or (deed.verb == "moment" and not deed.conditions) else None
    ),
)
_LOOP = "[closed | complete | full] (loop | circuit | ring | circle)"
rule(
    "deed",
    f"({_CLOSE} | make~ | turn~ | join~ [up] | form~) <route> (into | in | as) a {_LOOP}",
    lambda route: Deed("loop", way=route),
)
rule(
    "deed",
    f"({_CLOSE} | make~ | form~ | build~ | create~) (a | any) [closed] [<ROUTE>] {_LOOP} [of <ROUTE>]",
    lambda a, b: None if a and b else Deed("loop", way=a or b or ""),
)
rule(
    "deed",
    "[make~ | get~ | complete~ | form~ | line~ up | $has] [a] <MOMENT>",
    lambda word: Deed("moment", way=word),
)


@reads(
    "deed",
    "(make~ | get~ | complete~ | form~) a (line | row) [of <NUMBER> [[of $their] $pieces]]",
    "(get~ | make~ | line~ up) <NUMBER> [of $their] $pieces in a (row | line)",
)
def _makes_a_line(game: Lexicon, number: int | None) -> Deed | None:
    return Deed("moment", way=word) if (word := game.row(number)) else None


refuses("deed", "(bet~ | bid~ | drink~ | sing~ | dance~) [<count>]", "Nobody does that in this game.", cost=3)
