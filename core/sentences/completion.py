"""What may come next after an unfinished sentence."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from turnout.core.sentences.asides import without_asides
from turnout.core.sentences.examples import Examples, Step, examples_of, with_step
from turnout.core.sentences.grammar import grammar
from turnout.core.sentences.interpreting import Context
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.parser import Chart
from turnout.core.sentences.reader import words_of
from turnout.core.sentences.refusals import Unreadable
from turnout.core.sentences.understanding import lattice_of, understand
from turnout.core.sentences.words import Word, plain_words, sentences_of

MOST_CONTINUATIONS = 40
_MOST_TRIED = 40
_LONGEST_PHRASE = 6
_TERM = "TERM"
_ENDINGS = (
    *("and misses a turn", "and the direction of play reverses", "unless it is their last {card}"),
    *("if they hold more than five {cards}", "on their first turn", "with two players"),
)
_JOINTS = ("and", "unless", "if", "on", "with", "in")
_BEFORE_A_BARE_VERB = ("not", "can", "may", "must", "to", "you", "they")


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
    for source in (_from_examples, _that_finish_it, _from_grammar):
        for count, begun in places if not found else ():
            stem = (text[: words[count].start] if begun else text).rstrip()
            for sort, more in source(examples, words[:count], begun):
                more = more.lstrip(", ") if stem.endswith(",") else more
                if more.casefold().startswith(begun) and more.casefold() != begun:
                    longer = with_step(stem, more) if count or not stem else f"{stem} {with_step('', more)}"
                    shown = more.lstrip(", ") if count else with_step("", more)
                    found.setdefault(longer.casefold(), Continuation(shown, sort, longer))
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


def _that_finish_it(examples: Examples, words: Sequence[Word], begun: str) -> Iterator[tuple[str, str]]:
    """After a beginning in other words: the steps of examples whose rest would make it a rule."""
    game = examples.game
    openings = {more[0] for more in _next_phrases(game, words, "", every_first_word=True)}
    endings = [[Step("words", (examples.worded(ending),))] for ending in _ENDINGS]
    tails = endings + [path[at:] for path in examples.paths(()) for at in range(1, len(path))]
    last = words[-1].text if words else ""
    offered: set[tuple[str, str]] = set()
    rest: list[tuple[str, str]] = []
    tried = 0
    for first, *later in sorted(
        tails, key=lambda tail: tail[0].sort == "words" and len(tail) == 1 and len(tail[0].choices[0]) < 9
    ):
        choices = [choice for choice in first.choices if choice.startswith(begun) and plain_words(choice)]
        if not choices or (first.sort, choices[0]) in offered or tried == _MOST_TRIED:
            continue
        word = plain_words(choices[0])[0]
        disagrees = (
            first.sort == "words"
            and last in (_BEFORE_A_BARE_VERB if word.endswith("s") else ("player", "person"))
            and word not in _JOINTS
        )
        if disagrees or (word not in openings and first.sort not in ("piece", "number")):
            continue
        tried += 1
        tail = sentences_of(" ".join([choices[0], *(step.choices[0] for step in later)]))[0]
        with suppress(Unreadable):
            understand(game, [*words, *tail], Context())
            offered.add((first.sort, choices[0]))
            rest += [(first.sort, choice) for choice in choices[1:]]
            yield first.sort, choices[0]
    yield from rest


def _from_grammar(examples: Examples, words: Sequence[Word], begun: str) -> Iterator[tuple[str, str]]:
    game = examples.game
    nouns = {"card": game.noun, "cards": game.plural}
    for more in sorted(_next_phrases(game, words, begun), key=len):
        if more[0] == _TERM:
            yield from (("piece", word.name) for word in game.words("piece", "route") if word.kinds)
        elif more[0].isalpha():
            yield "words", " ".join(nouns.get(word, word) for word in more).replace(" 's", "'s")


def _next_phrases(
    game: Lexicon, words: Sequence[Word], begun: str, every_first_word: bool = False
) -> list[tuple[str, ...]]:
    """What the parser awaits after these words, and the rest of any phrase that they stop inside."""
    words = without_asides(words)[0] if words else []
    texts, phrases = game.evened([word.text for word in words]), grammar().phrases
    try:
        chart = Chart(grammar(), lattice_of(game, words), hopeful=True)
    except Unreadable:
        return []
    found: list[tuple[str, ...]] = []
    for at in range(max(0, len(words) - _LONGEST_PHRASE), len(chart.expected)):
        for name in chart.terminals_after(at):
            if name not in phrases:
                found += [(name,)] * (at == len(words) and name == _TERM)
            elif at == len(words) and every_first_word:
                found += [(word,) for word in phrases[name].first_words]
            elif at == len(words) or (
                texts[at] in phrases[name].first_words and phrases[name].reach(texts, at) == len(words)
            ):
                found += phrases[name].continuations(texts[at:], begun)
    return found
