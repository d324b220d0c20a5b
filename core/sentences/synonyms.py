"""Rarer ways to say what the grammar has words for. Each means the same wherever it stands."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from turnout.core.sentences.grammar.productions import NAMED
from turnout.core.sentences.patterns import Matcher, Notation, Phrase
from turnout.core.sentences.words import Word

# The plain words, and a pattern for the others. The grammar asks for no agreement, so one form serves.
_VERBS = {
    "forces": "oblige~ | compel~ | compelled | obligate~",
    "must": "$is (obligated | compelled | supposed | meant | expected) to | ought to"
    " | have~ no (choice | option) but to",
    "may": "$is at liberty to | have~ the (option | right | choice) (to | of) | may (opt | elect) to",
    "may not": "$is (prohibited | prevented) from | (may | can | must) neither",
    "may not be": "(may | can | must) be neither",
    "may not play": "(may | can | must) $play neither",
    "may not lead": "(may | can | must) lead neither",
    "may not pass": "(may | can | must) pass neither",
    "may only": "$is only (allowed | permitted | able) to | only get~ to",
    "playing": "the (play | playing | laying | placing | placement | use) of",
    "taking": "the (taking | winning | capture) of",
    "is fined": "$is charged",
    "reaches": "(rack~ | clock~ | run~) up | have~ racked up | 's racked up",
    "tie": "share~ the (lowest | highest | best | same) $score",
    "stop": "call it (a day | quits) | pack~ up",
    "goes first": "go~ 1st",
    "plays": "play~ from $their hand",
    "sitting": "seated",
    "they go again": "the turn (stay~ | remain~) with them | their turn continues",
    "is over": "end~ and (the (hands | $cards) | hands | scores) $is (scored | counted [up] | added up)",
    "need not be broken": "do~ not need breaking",
    "gets": "$is (granted | awarded | handed) | $is rewarded with | bag~ | bagged",
    "means": "result~ in | lead~ to a | have~ the effect of | trigger~",
    "changes": "invert~",
    "is missed": "$is forfeited",
    "is not allowed": "$is (prohibited | disallowed | outlawed | (not | never) available | unavailable"
    " | a no go)"
    " | $is not (a (legal | valid) (play | move) | ok | okay)",
    "does not apply": "$is (lifted | dropped from the rules | waived | ignored | abolished | suspended"
    " | scrapped"
    " | not (recognised | recognized | enforced | a thing)) | no longer applies",
    "is decided": "$is (resolved | determined)",
    "is removed": "$is (stripped [out] | withdrawn | omitted | taken away)",
    "remove": "omit~ | withdraw | yank~ [out] | nix | toss out",
    "shuffled": "mixed up",
    "counts": "incur~ | tally~ as",
    "has": "possess~ | contain~ | consist~ of",
    "follow": "directly follow~ | come~ [straight | right | directly] after",
    "can be played": "$is playable",
    "can be played at any time": "$is always (playable | legal)",
    "says": "state~ | utter~",
    "sits out": "sit~ tight",
    "ends": "conclude~ | terminate~ | come~ to an end",
    "begins": "commence~",
    "wins": "come~ out on top | prevail~",
    "is the winner": "$is (declared | named) [the] winner | $is the victor",
    "play goes": "play initially (go~ | move~ | run~ | proceed~)",
}
_NOUNS = {
    "the next player": "the ($player | one) (whose (turn | go) (would [have] | will) (be | been | come) next"
    " | who (would | will | $is (due | about) to) [have] (play~ | go~ | be~ | come~) next | next in (line"
    " | turn)"
    " | [$is] up next) | (whoever | who) $is up next | the (subsequent | succeeding) $player"
    " | the next poor (sod | soul | sap) | whoever follows [you]",
    "player": "$player (in (turn | playing | seating) order | in question | concerned)",
    "each opponent": "(each | all | every one) of $their opponents",
    "everyone else": "(everyone | $each $player | all [the] [other] $players) (other than | but"
    " | except [for] | apart from"
    " | besides) (them | you | yourself | themselves | [the] ($player | one) who $play it"
    " | whoever $play it | its $player)",
    "the others": "(each | any) of the (other $players | others)",
    "their score": "its (holder | owner | taker) 's $score",
    "a player who": "one who",
    "one higher than": "(one | 1) [rank | number] up from",
    "youngest of them": "youngest among them",
    "oldest of them": "(oldest | eldest) among them",
    "the first move": "move (one | 1)",
    "champion": "champ",
    "everyone": "each of them",
    "someone": "some $player",
    "everyone else 's": "the (others | other $players) 's",
    "hands are played": "(further | more | new | successive) $deals $is (played | dealt)",
    "a corner": "(one | any) of the (four | 4) corners",
    "who plays a card that": "whose $card",
    "their last card": "$their (last | final) one | the $card ((with | on) which (a $player | you"
    " | they) (go~ out | finish~ | win~)"
    " | [that] (a $player | you | they) (go~ out | finish~ | win~) (on | with))",
    "a": "(a | an) (continuous | unbroken | connected)",
    "another": "a further | yet another",
    "last card": "(last | final) $card (of | in) ($their | the) hand",
    "the stock": "the (talon | draw stock | (middle | centre) pile | face down pile | sleeping $cards"
    " | bone pile | bones pile)",
    "discard pile": "(play | played | face up) pile | discard stack",
    "a tie": "a (cat 's game | stalemate) | cat 's game | a full (board | grid) (with no | without [a | any])"
    " (winner | line | row | (three | 3) in a row)",
    "nothing": "zilch | nowt | nada | squat",
}
_THE_REST = {
    "in a row": "in succession | consecutively | back to back | on the trot | one after (the other"
    " | another)",
    "when scoring": "for (scoring purposes | the purposes of scoring) | when (we | you) (add up | tot up"
    " | count up | score)"
    " [at the end] | at scoring [time] | when (the scores | points | hands) $is (counted | added up"
    " | scored | totalled)",
    "than the top card": "than (that | the (rank | number | value)) of $top",
    "as the top card": "as that of $top",
    "like": "in the same way as | in the manner of | the same way [that] | similar to | similarly to",
    "is not special": "have~ no special (power~ | effect~ | ability | abilities | status | meaning)"
    " | lose~ (their | its) (wild status | [special] power~) | do~ nothing special",
    "as soon as": "[as] soon as | immediately (when | once)",
    "there are cards in the stock": "there $is [still] a (stock | draw pile | deck | boneyard) [left]",
    "they have no choice": "it $is the (only | last) [empty | free | open | remaining | available] (square"
    " | space | spot | cell)"
    " [$left | free | available] | no other (square | space) $is (left | free | empty | available)",
    "of their choice": "(your | their) (choice | pick) [of] which [one]",
    "whatever the totals": "(however high | no matter how high) the (scores | totals) (are | get | go)",
    "exactly": "dead on | bang on | spot on",
    "no limit on drawing": "no limit (on | to) the number of $cards [that] ((a $player | you) (may"
    " | can) $draw | (may | can) be drawn)",
    "if": "in the event that | on the condition that | if ever | supposing | in cases where | any time that",
    "unless": "other than when | save when | except in the case that",
    "until": "until such time as | up until",
    "before": "prior to",
    "after": "subsequent to",
    "at the start": "(in | at | during) the [initial] deal | at (setup | set up | the get go"
    " | the off) | during (setup | set up)",
    "at least": "a minimum of",
    "each": "per head",
    "no passing": "no passing (takes place | happens | occurs)",
    "they can play": "a $card could be $played | (any | one | a) ($card (in $their hand | [that] (they"
    " | you) hold)"
    " | of $their $cards) (can be played | $is playable)",
    "they can not play": "(none of $their $cards | (no $card | nothing) (in $their hand | [that] (they"
    " | you) hold))"
    " (can be played | $is playable | match~ | fit~ | [will] go~)",
}


@cache
def _by_first_word() -> dict[str, list[tuple[Phrase, list[str]]]]:
    found, notation = defaultdict(list), Notation(NAMED)
    for plain, pattern in (*_VERBS.items(), *_NOUNS.items(), *_THE_REST.items()):
        phrase = Phrase(notation.read(pattern)[0])
        for word in phrase.first_words:
            found[word].append((phrase, plain.split()))
    return dict(found)


def in_plainer_words(words: Sequence[Word]) -> list[Word]:
    """With the longest synonym at each place exchanged. New words keep the old ones' place in the text."""
    texts, plainer, at = [word.text for word in words], list[Word](), 0
    matcher = Matcher(texts)
    while at < len(words):
        matches = (
            (end, plain)
            for phrase, plain in _by_first_word().get(texts[at], ())
            for end in matcher.ends(phrase, at)
            if not any(word.pause for word in words[at + 1 : end])
        )
        end, plain = max(matches, default=(at + 1, [texts[at]]))
        first = words[at]._replace(end=words[end - 1].end)
        plainer += [first._replace(text=text, pause=first.pause and not n) for n, text in enumerate(plain)]
        at = end
    return plainer
