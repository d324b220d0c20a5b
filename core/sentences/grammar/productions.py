"""The list that the grammar's files add to, and the patterns that they share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from turnout.core.sentences.parser import Production
from turnout.core.sentences.refusals import Unreadable

Function = TypeVar("Function", bound=Callable[..., Any])

PRODUCTIONS: list[Production] = []

NAMED = {
    "is": "is | be~ | have~ been | 's been",
    "has": "has | have~ [got] | hold~ | 's got | got | be~ holding",
    "card": "card | track [card] | tile | domino | piece | bone | stone | mark",
    "cards": "cards | track cards | tiles | dominoes | dominos | pieces | bones | stones | marks",
    "pieces": "$cards | $card",
    "their": "(their | your | his | her | his or her | our | my | one 's | (the | that | a) player 's) [own]",
    "player": "player | person | guy | dude | bloke | fella | fellow | participant",
    "players": "players | people | persons | participants",
    "turn": "turn | go | move",
    "turns": "turns | goes | moves",
    "each": "each | every",
    "game": "game | match",
    "deal": "deal | hand | round",
    "deals": "deals | hands | rounds",
    "points": "points | point",
    "score": "score | total | (total | overall | combined | final) (score | total) | running (total"
    " | score) | points total | tally",
    "hand": "hand | hands | (whole | entire) (hand | hands) | hand of $cards",
    "in_hand": "(in | from) [$their | a | the | the players 's | anyone 's | someone 's] (hand | hands)",
    "left": "left [over] | remaining | still",
    "only": "only | just",
    "more": "more | extra | additional | further | bonus",
    "fewer": "fewer | less",
    "most": "most | more | (largest | biggest | highest | greatest) number of",
    "fewest": "fewest | least | fewer | less | (smallest | lowest | least) (number | amount) of",
    "highest": "highest | biggest | largest | higher | bigger | larger | heaviest | top | greatest",
    "lowest": "lowest | smallest | lower | smaller | lightest",
    "play": "play~ | put~ down | lay~ [down] | place~ [down] | put~ | drop~ | use~"
    " | (throw~ | set~ | slap~ | get~ | toss~ | smack~ | slam~ | plop~) down | (chuck~ | stick~ | pop~"
    " | bung~ | whack~ | plonk~) [down]",
    "played": "played | put down | laid [down] | placed | thrown [down] | put | dropped | used",
    "swap": "swap~ | trade~ | exchange~ | switch~ | swop~",
    "draw": "draw~ | pick~ up | grab~ | pull~ | take~ up",
    "choose": "choose~ | pick~ | select~ | nominate~ | name~ | point~ (at | to)",
    "chosen": "of $their (choice | choosing) | [that | who] (they | you | he | she) (choose~ | pick~"
    " | like~ | want~ | fancy~ | name~)",
    "random": "at random | randomly | blind | blindly | without looking",
    "discards": "discards | discard pile | discard | waste [pile]",
    "usual": "[the] [usual | normal | regular | standard]",
    "instead": "instead of | rather than | and not | not | in place of | as opposed to",
    "any_time": "[at] any (time | point | stage) | anytime"
    " | (whenever | when) (you | they) (like | want [to] | wish | fancy | feel like it) | whenever"
    " | freely | [right] from the [very] (start | beginning | off) | right off | at all times",
    "at_the_end": "at the end [of (the | a | each | every) ($game | $deal)] | when (the | a) ($game | $deal)"
    " (end~ | $is over) | (in | for) [the] [final] (scoring | score | scores | count) | when scoring"
    " | when (someone | a player | another player | someone else) goes out",
    "at_the_start": "at the (start | beginning | outset) [of (the | a | each | every) ($game | $deal)]"
    " | to (start | begin) [with] | before (the game | play | we) (start~ | begin~)"
    " | before (dealing | shuffling | the shuffle | (you | we) shuffle | the $cards are dealt | play"
    " | the game | (you | we) (start | deal | play)"
    " | the deal | playing"
    " | starting)",
    "all_game": "[for] the (whole | entire) (game | time) | all game [long] | throughout [the game]"
    " | at all times"
    " | all the time | in this game",
    "direction": "the (direction | order | way) [that | in which] ((we | you | things | it) ($is going"
    " | go~) [in]"
    " [round | around] | [the] $players (play | take [their] turns) | turns $is taken) | [the] (direction"
    " | order) [of [the] (play | turns | game)] | [the] (play | turn | playing)"
    " (direction | order) | play",
    "fits": "(that | which) ([will | 'd | would | can | could] (match~ | fit~ | go~ [down] | work~)"
    " | (can | could | may) [legally] be ($played | led) | $is (playable | legal))"
    " | [that | which] (they | you | he | she) (can | could | may | $is (able | allowed) to) [legally]"
    " (play | lead | put down | lay [down] | place | use | go with) | to (play | lead | put down | lay)",
    "stuck_with": "($is | get~) (stuck | caught | left | landed | lumbered | saddled) (with | holding)",
    "top": "the (top | topmost | last | previous) ($card | one | discard) [[that was] $played]"
    " [(of | on | in) the (pile | stack | $discards)] | the top of the (pile | $discards)"
    " | the ($card | one) ((on [the] top [of the (pile | $discards)]) | [that $is] showing"
    " | [$played] (before | below | under | underneath | beneath) [it]"
    " | [that] (it $is $played | (you | they) $play it) on [top of] | [that] it (cover~ | go~ on))",
    "on_it": "[all] ((on | in) (it | them) | on)",
    "a_turn": "(a | one | $their | the) [next | following] $turn | $their [next] $turns | (a | one) round",
}

SLOTS = {"things": "piece", "subject": "piece", "person": "person", "NUMBER": "number"}


def rule(
    name: str, pattern: str, meaning: Callable[..., Any] = lambda first, *_: first, cost: int = 0
) -> None:
    """A function whose first parameter is `game` is also given the game's `Lexicon`."""
    PRODUCTIONS.append(Production(name, pattern, meaning, cost))


def means(name: str, pattern: str, value: object, cost: int = 0) -> None:
    rule(name, pattern, lambda *_: value, cost)


def reads(name: str, *patterns: str, cost: int = 0) -> Callable[[Function], Function]:
    def register(meaning: Function) -> Function:
        for pattern in patterns:
            rule(name, pattern, meaning, cost)
        return meaning

    return register


def refuses(name: str, pattern: str, reason: str, *instead: str, cost: int = 0) -> None:
    """English that is understood, but is no rule that could be played."""

    def refuse(*_: object) -> None:
        raise Unreadable(reason, instead=instead)

    rule(name, pattern, refuse, cost)
