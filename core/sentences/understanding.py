"""Words to meanings: a sentence is read whole and in one way, or refused."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from turnout.core.sentences import english
from turnout.core.sentences.clauses import Noun
from turnout.core.sentences.grammar import grammar
from turnout.core.sentences.interpreting import Context, interpret
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import Meaning
from turnout.core.sentences.parser import Chart, Found, Meanings, Slot
from turnout.core.sentences.refusals import WORD, Misparsed, Unreadable
from turnout.core.sentences.words import Word

# These change no rule wherever they stand. The first sort says that a sentence goes on from the one before.
_ALSO = (("also",), ("too",), ("as", "well"), ("additionally",), ("in", "addition"))
_AT_THE_END = (
    *(
        (name,)
        for name in (
            "love",
            "dear",
            "mate",
            "kiddo",
            "kids",
            "buddy",
            "dude",
            "man",
            "bro",
            "pal",
            "honey",
            "hon",
            "pet",
            "son",
            "sweetheart",
            "y'all",
            "thanks",
        )
    ),
    *(
        ("sweetie",),
        ("darling",),
        ("though",),
        ("this", "time"),
        ("period",),
        ("full", "stop"),
        ("remember",),
    ),
)
_ASIDES = (
    *(
        ("simply",),
        ("immediately",),
        ("automatically",),
        ("instantly",),
        ("actually",),
        ("really",),
        ("basically",),
    ),
    *(("please",), ("now",), ("straight", "away"), ("right", "away"), ("straightaway",), ("of", "course")),
    *(("obviously",), ("completely",), ("entirely",), ("altogether",), ("btw",), ("by", "the", "way")),
    *(("folks",), ("guys",), ("sorry",), ("ok",), ("okay",), ("alright",), ("hey",), ("um",), ("anyway",)),
    *(("yeah",), ("lol",), ("definitely",), ("absolutely",), ("literally",), ("in", "our", "house")),
    *(
        ("in", "this", "house"),
        ("round", "here"),
        ("from", "now", "on"),
        ("tonight",),
        ("today",),
        ("as", "usual"),
    ),
    *(
        ("as", "normal"),
        ("as", "always"),
        ("as", "per", "usual"),
        ("in", "the", "usual", "way"),
        ("like", "normal"),
    ),
    *_AT_THE_END,
)
# These can mean something, so they are passed over only where the grammar has no use for them.
_LIGHT = ("just", "always", "then", "still", "own", "directly", "straight", "ever", "already", "whole")
_FAR_FETCHED = 2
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
_AFTER_IS += ("skipped", "empty", "game", "tied", "level", "holding", "all", "caught", "played", "wild")


class Understood(NamedTuple):
    meanings: tuple[Meaning, ...]
    context: Context
    slots: tuple[Slot, ...]  # by character


def without_asides(words: Sequence[Word]) -> tuple[list[Word], bool]:
    """The words that bear on the rule, and whether they say that it goes on from the sentence before."""
    texts = tuple(word.text for word in words)
    kept: list[Word] = []
    follows, at, pause = (
        texts[:1]
        in (("and",), ("then",), ("plus",), ("but",), ("so",), ("same",), ("ditto",), ("likewise",)),
        0,
        False,
    )
    while at < len(words):
        aside = next((each for each in (*_ALSO, *_ASIDES) if texts[at : at + len(each)] == each), ())
        if aside and _is_aside(aside, texts[:at], texts[at + len(aside) :]):
            follows |= aside in _ALSO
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
        return not {"is", "'s", "are"} & {*before[-2:]}
    if aside in _AT_THE_END:
        return not after and before[-1:] != ("team",)
    return True


def lattice_of(game: Lexicon, words: Sequence[Word]) -> list[Found]:
    texts = tuple(word.text for word in words)
    looked_up = game.look_up(texts)
    lattice = grammar().lattice(words, game.evened(texts), looked_up)
    for at in range(1, len(words)):
        if not words[at].pause and _are_one_name(looked_up[at - 1], looked_up[at], at):
            lattice[at] = looked_up[at]
    return lattice


def _are_one_name(first: Found, second: Found, at: int) -> bool:
    """In "a blue reverse", the second word is a part of the name and never a verb."""
    before = [n for end, n in first.get("TERM", ()) if end == at and isinstance(n, Noun) and not n.plural]
    after = [n for _, n in second.get("TERM", ()) if isinstance(n, Noun) and not n.facet]
    return any(one.facet in ("suit", "route") and one.pieces & two.pieces for one in before for two in after)


@cache
def grammar_words() -> frozenset[str]:
    return frozenset(word for phrase in grammar().phrases.values() for word in phrase.words())


def understand(game: Lexicon, typed: Sequence[Word], context: Context) -> Understood:
    words, follows = without_asides(typed)
    if not words:
        raise Unreadable("This says no rule.", span=(typed[0].start, typed[-1].end))
    lattice = lattice_of(game, words)
    whole = (words[0].start, words[-1].end)
    try:
        forest = Chart(grammar(), lattice).forest
        if forest is None and (lighter := _without_light_words(words)):
            lighter_lattice = lattice_of(game, lighter)
            if (forest := Chart(grammar(), lighter_lattice).forest) is not None:
                words, lattice = lighter, lighter_lattice
        if forest is None:
            raise _stopped(game, words, lattice)
        parses = Meanings(grammar(), lattice, words, game).of(forest)
    except Unreadable as refusal:
        raise refusal.at(*whole) from None
    found: dict[tuple[Meaning, ...], Understood] = {}
    failures: list[Unreadable] = []
    best, cheapest = (
        None,
        min((p.cost for v, p in parses.items() if not isinstance(v, Unreadable)), default=0),
    )
    for statements, parse in sorted(
        parses.items(), key=lambda item: (isinstance(item[0], Unreadable), item[1].cost)
    ):
        # A dearer parse may stand in for one that is no rule, but a far-fetched one may not.
        if (best is not None and parse.cost > best) or (failures and parse.cost > cheapest + _FAR_FETCHED):
            break
        if isinstance(statements, Unreadable):
            failures.append(statements)
            continue
        try:
            meanings, after = interpret(game, statements, context, follows)
        except Unreadable as refusal:
            failures.append(refusal)
            # What was understood and is no rule may not become one by a less likely parse.
            best = best if isinstance(refusal, Misparsed) else parse.cost
            continue
        slots = tuple(Slot(sort, words[start].start, words[end - 1].end) for sort, start, end in parse.slots)
        found.setdefault(meanings, Understood(meanings, after, slots))
        best = parse.cost
    forks = [refusal for refusal in failures if refusal.readings]
    readings = list(dict.fromkeys([*found, *(tuple(each) for refusal in forks for each in refusal.readings)]))
    if forks or len(found) > 1:
        reason = forks[0].reason if forks else "This can be read in more than one way."
        raise Unreadable(reason, readings, whole)
    if not found:
        raise (failures[0] if failures else Unreadable("These words do not go together as a rule.")).at(
            *whole
        )
    return next(iter(found.values()))


def _without_light_words(words: Sequence[Word]) -> list[Word]:
    kept: list[Word] = []
    for at, word in enumerate(words):
        if word.text in _NO_APOSTROPHE and at + 1 < len(words) and words[at + 1].text in _AFTER_IS:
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


def reached(game: Lexicon, words: Sequence[Word], lattice: Sequence[Found]) -> int:
    """How many of the words could begin a sentence."""
    chart, texts = Chart(grammar(), lattice, hopeful=True), game.evened([word.text for word in words])
    live = [
        at
        for at in range(len(chart.expected))
        if chart.expected[at] or chart.awaited[at] or chart.finished[at]
    ]
    furthest = max(live)
    for at in (at for at in live[-8:] if at < len(words)):
        begun = set(grammar().by_first_word.get(texts[at], ())).intersection(chart.terminals_after(at))
        furthest = max([furthest, *(grammar().phrases[name].reach(texts, at) for name in begun)])
    return furthest


def is_known(game: Lexicon, text: str) -> bool:
    is_number = any(english.numbers_at((text,), 0)) or any(english.ordinals_at((text,), 0))
    return (
        is_number
        or game.evened([text])[0] in grammar_words()
        or game.knows(text)
        or text in ("hundred", "thousand", "dozen")
    )


def _stopped(game: Lexicon, words: Sequence[Word], lattice: Sequence[Found]) -> Unreadable:
    at = reached(game, words, lattice)
    if at == len(words):
        return Unreadable(
            "The sentence stops before it has said a rule.",
            span=(words[-1].start, words[-1].end),
            unfinished=True,
        )
    word = next((word for word in words[at:] if not is_known(game, word.text)), None)
    if word:
        return Unreadable(
            f"{WORD} is no word that a rule of {game.title} can use.", span=(word.start, word.end)
        )
    return Unreadable(
        f"The reading stops at {WORD}, which cannot come there.", span=(words[at].start, words[at].end)
    )
