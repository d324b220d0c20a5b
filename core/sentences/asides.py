"""Words that change no rule, and may be passed over."""

from __future__ import annotations

from collections.abc import Sequence

from turnout.core.sentences.english import SMALL
from turnout.core.sentences.words import Word, plain_words


def _phrases(listed: str) -> tuple[tuple[str, ...], ...]:
    """The longest first, so that none is taken for its own beginning."""
    return tuple(sorted(map(plain_words, listed.split(",")), key=len, reverse=True))


# These say that a sentence goes on from the one before.
_ALSO = _phrases("also, too, as well, additionally, in addition, on top of that, furthermore, moreover")
_OPENINGS = ("and", "then", "plus", "but", "so", "same", "ditto", "likewise")
_AT_THE_END = _phrases(
    "love, dear, mate, kiddo, kids, buddy, dude, man, bro, pal, honey, hon, pet, son, sweetheart, y'all,"
    " thanks,"
    " sweetie, darling, though, this time, period, full stop, remember, either, end of story,"
    " simple as that, that's the rule, them's the rules, no exceptions, no arguments, no arguing, no excuses,"
    " tough luck, bad luck, hard luck, too bad, lucky you, I'm afraid, mind you, haha, fyi, tbh"
)
_ANYWHERE = _phrases(
    "simply, immediately, automatically, instantly, actually, really, basically, please, now, straight away,"
    " right away, straightaway, of course, obviously, completely, entirely, altogether, btw, by the way,"
    " folks,"
    " guys, sorry, ok, okay, alright, hey, um, anyway, yeah, lol, definitely, absolutely, literally,"
    " in our house, at our house, at ours, in my family, in our family, in this house, round here, around"
    " here, from now on, tonight, today, as usual, as normal,"
    " as always, as per usual, in the usual way, in the normal way, like normal, like usual, like always,"
    " totally, promptly, gosh, darn, bloody, damn, poor old, a whopping, a measly, a massive"
)
_ASIDES = tuple(sorted((*_ALSO, *_ANYWHERE, *_AT_THE_END), key=len, reverse=True))
# These can mean something, so they are passed over only where the grammar has no use for them.
_LIGHT = (
    "just",
    "always",
    "then",
    "still",
    "own",
    "directly",
    "straight",
    "ever",
    "already",
    "whole",
    "entire",
    "actual",
    "very",
    "yourself",
    "themselves",
)
_NO_APOSTROPHE = {"its": "it", "your": "you"}
_AFTER_IS: tuple[str, ...] = (
    "a",
    "an",
    "the",
    "not",
    "your",
    "their",
    "out",
    "over",
    "allowed",
    "down",
    "left",
    "stuck",
    "just",
    "only",
    "worth",
)
_AFTER_IS += ("ok", "okay", "fine", "best")
_AFTER_IS += ("skipped", "empty", "game", "tied", "level", "holding", "all", "caught", "played", "wild")


def without_asides(words: Sequence[Word]) -> tuple[list[Word], bool]:
    """The words that bear on the rule, and whether they say that it goes on from the sentence before."""
    texts = tuple(word.text for word in words)
    kept: list[Word] = []
    follows, at, pause = bool(texts) and texts[0] in _OPENINGS, 0, False
    while at < len(words):
        aside = next((each for each in _ASIDES if texts[at : at + len(each)] == each), ())
        if aside and _is_aside(aside, texts[:at], texts[at + len(aside) :]):
            follows |= aside in _ALSO or aside == ("either",)
            pause |= words[at].pause
            at += len(aside)
        else:
            kept.append(words[at]._replace(pause=(pause or words[at].pause) and bool(kept)))
            at, pause = at + 1, False
    return kept, follows


def _is_aside(aside: tuple[str, ...], before: tuple[str, ...], after: tuple[str, ...]) -> bool:
    if aside in _ALSO:
        return after[:1] not in (("as",), ("to",), ("many",), ("slow",))
    if aside in (("ok",), ("okay",)):
        return not {"is", "'s", "are", "its"} & {*before[-2:]}
    if aside in _AT_THE_END:
        if aside == ("either",):  # "they don't go either", but not "you may play either"
            return not after and "not" in before
        return not after and before[-1:] != ("team",)
    return True


def _may_follow_is(word: Word, following: str) -> bool:
    return following in _AFTER_IS or (word.text == "its" and (following.isdigit() or following in SMALL))


def without_light_words(words: Sequence[Word]) -> list[Word]:
    kept: list[Word] = []
    for at, word in enumerate(words):
        if word.text in _NO_APOSTROPHE and at + 1 < len(words) and _may_follow_is(word, words[at + 1].text):
            kept += [word._replace(text=_NO_APOSTROPHE[word.text]), word._replace(text="is", pause=False)]
            continue
        is_negated = at > 0 and words[at - 1].text == "not"  # "not always" is not "not"
        following = words[at + 1].text if at + 1 < len(words) else ""
        is_emphasis = word.text not in ("straight", "directly") or following in (
            "after",
            "on",
            "onto",
            "to",
            "in",
            "out",
        )
        if word.text not in _LIGHT or is_negated or not is_emphasis:
            kept.append(
                word._replace(
                    pause=word.pause or (at > 0 and words[at - 1].pause and words[at - 1].text in _LIGHT)
                )
            )
    return kept if kept != list(words) else []
