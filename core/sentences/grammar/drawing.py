"""Drawing: how many, from where, and until when."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences.clauses import IT, Deed
from turnout.core.sentences.grammar.numbers import Count
from turnout.core.sentences.grammar.productions import means, rule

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
