"""What may come next after an unfinished sentence."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from turnout.core.sentences.examples import Examples, Step, examples_of, with_step
from turnout.core.sentences.grammar import grammar
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.parser import Chart
from turnout.core.sentences.reader import words_of
from turnout.core.sentences.refusals import Unreadable
from turnout.core.sentences.understanding import lattice_of, reached, without_asides
from turnout.core.sentences.words import Word, plain_words, sentences_of

MOST_CONTINUATIONS = 40
_ENOUGH = 8  # with fewer from the examples, the grammar is asked too
_MOST_TRIED = 24
_ENDINGS = ("unless it is their last {card}", "if they hold more than five {cards}", "with two players")


class Continuation(NamedTuple):
    words: str
    sort: str  # piece, person, number or words
    text: str  # the whole text with them


def continuations(game: Lexicon, text: str) -> list[Continuation]:
    """Careful wordings come first. A last word with no space after it may be finished, or followed."""
    try:
        sentences = words_of(text)
    except Unreadable:
        return []
    words = sentences[-1] if sentences and not text.rstrip().endswith(tuple(".!;")) else []
    places = [(len(words), "")]
    if words and words[-1].end == len(text):
        whole = sum(word.start < words[-1].start for word in words)
        places.insert(0, (whole, text[words[-1].start :].casefold()))
    examples = examples_of(game)
    found: dict[str, Continuation] = {}
    for source in (_from_examples, _from_grammar):
        for count, begun in places if len(found) < _ENOUGH else ():
            stem = (
                text[: len(text) - len(begun)].rstrip()
                if count == len(words)
                else text[: words[count].start].rstrip()
            )
            for sort, more in source(examples, words[:count], begun):
                more = more.lstrip(", ") if stem.endswith(",") else more
                if more and more != begun and more.casefold().startswith(begun):
                    whole_text = (
                        with_step(stem, more) if count or not stem else f"{stem} {with_step('', more)}"
                    )
                    found.setdefault(whole_text.casefold(), Continuation(more.lstrip(", "), sort, whole_text))
    return list(found.values())[:MOST_CONTINUATIONS]


def _from_examples(examples: Examples, words: Sequence[Word], begun: str) -> Iterator[tuple[str, str]]:
    typed = tuple(word.text for word in words)
    firsts: dict[tuple[str, str], int] = {}
    for path in examples.paths(typed):
        for rank, each in enumerate(_along(path, typed)):
            firsts[each] = min(rank, firsts.get(each, rank))
    # One of each comes first, so that a long list of pieces crowds nothing out.
    return iter(sorted(firsts, key=lambda each: bool(firsts[each])))


def _along(path: Sequence[Step], typed: tuple[str, ...], comma: str = "") -> Iterator[tuple[str, str]]:
    if not path:
        return
    for choice in path[0].choices:
        words = plain_words(choice)
        if not words:
            yield from _along(path[1:], typed, ", " * (not typed))
        elif typed[: len(words)] == words or (path[0].sort == "number" and typed and typed[0].isdigit()):
            yield from _along(path[1:], typed[len(words) :])
            return
        elif words[: len(typed)] == typed:
            yield path[0].sort, comma + choice[sentences_of(choice)[0][len(typed)].start :]


def _from_grammar(examples: Examples, words: Sequence[Word], begun: str) -> Iterator[tuple[str, str]]:
    game = examples.game
    words, _ = without_asides(words)
    texts, phrases = game.evened([word.text for word in words]), grammar().phrases
    try:
        chart = Chart(grammar(), lattice_of(game, words), hopeful=True)
    except Unreadable:
        return
    expected = {at: chart.terminals_after(at) for at in range(max(0, len(words) - 6), len(chart.expected))}
    further = [
        more
        for at, names in expected.items()
        for name in names
        if name in phrases and (at == len(words) or phrases[name].reach(texts, at) == len(words))
        for more in phrases[name].continuations(texts[at:], begun)
    ]
    awaited = expected.get(len(words), [])
    openings = {more[0] for more in further}.union(
        *(phrases[name].first_words for name in awaited if name in phrases)
    )
    steps = {
        (step.sort, choice): None
        for path in examples.paths(())
        for step in path[1:]
        for choice in step.choices[: None if begun else 3]
    }
    steps |= {("words", examples.worded(ending)): None for ending in _ENDINGS}
    likely = (
        (sort, choice)
        for sort, choice in steps
        if choice.startswith(begun)
        and (first := plain_words(choice)[:1])
        and (
            first[0] in openings
            or (sort == "number" and "NUMBER" in awaited)
            or (sort == "piece" and "TERM" in awaited)
        )
    )
    for sort, choice in itertools.islice(likely, _MOST_TRIED):
        longer = [*words, *sentences_of(choice)[0]]
        if _could_begin(game, longer):
            yield sort, choice
    if "TERM" in awaited:
        yield from (("piece", word.name) for word in game.words("piece", "route") if word.kinds)
    nouns = {"card": game.noun, "cards": game.plural}
    for more in sorted(further, key=lambda more: len(more) > 4):
        if "'s" not in more[:1]:
            yield "words", " ".join(nouns.get(word, word) for word in more).replace(" 's", "'s")


def _could_begin(game: Lexicon, words: Sequence[Word]) -> bool:
    try:
        return reached(game, words, lattice_of(game, words)) == len(words)
    except Unreadable:
        return False
