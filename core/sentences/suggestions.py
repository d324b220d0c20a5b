"""Sentences that work in this game, and are near one that was refused. None is ever used unasked."""

from __future__ import annotations

import difflib
import itertools
from collections.abc import Iterator, Sequence

from turnout.core.sentences.examples import examples_of
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.reader import MOST_CHARACTERS, MOST_WORDS, read_text
from turnout.core.sentences.refusals import Unreadable
from turnout.core.sentences.saying import said
from turnout.core.sentences.understanding import grammar_words, is_known
from turnout.core.sentences.vocabulary import TableRule
from turnout.core.sentences.words import plain_words, sentences_of

MOST_SUGGESTIONS = 3
_MOST_TRIED = 8
_JOINTS = ("unless", "if", "and", "or", "but", "except", "when", "until", "while", "because", "so")
_SLIGHT = frozenset(plain_words("a an the when someone player they their is are of to you if it each"))


def suggestions(game: Lexicon, text: str, refusal: Unreadable, before: Sequence[TableRule]) -> list[str]:
    def careful(sentence: str) -> str | None:
        try:
            return " ".join(rule["about"] for rule in read_text(game.vocabulary, sentence, before).rules)
        except Unreadable:
            return None

    if len(text) > MOST_CHARACTERS or len(plain_words(text)) > MOST_WORDS:
        return []
    readings = [" ".join(said(game, meaning) for meaning in reading) for reading in refusal.readings]
    if found := [reading for reading in readings if careful(reading)]:
        return found
    near = itertools.chain(
        refusal.instead, _respelt(game, text), _shortened(text, refusal), _with_own_piece(game, text, refusal)
    )
    found = list(dict.fromkeys(filter(None, map(careful, itertools.islice(near, _MOST_TRIED)))))[
        :MOST_SUGGESTIONS
    ]
    return found or _nearest_examples(game, text)


def _respelt(game: Lexicon, text: str) -> Iterator[str]:
    unknown = [word for words in sentences_of(text) for word in words if not is_known(game, word.text)]
    known = [
        *game.vocabulary.words,
        *(f"{name}s" for name in game.vocabulary.words),
        *sorted(grammar_words()),
    ]
    close = [difflib.get_close_matches(word.text[:30], known, 2, 0.75) for word in unknown[:3]]
    for spellings in itertools.islice(itertools.product(*close), 3 if 0 < len(unknown) <= 3 else 0):
        mended = text
        for word, spelling in reversed(list(zip(unknown, spellings, strict=True))):
            mended = mended[: word.start] + spelling + mended[word.end :]
        yield mended


def _shortened(text: str, refusal: Unreadable) -> Iterator[str]:
    """The sentence as far as the clause at fault."""
    start, end = refusal.span or (0, len(text))
    words = [word for words in sentences_of(text) for word in words]
    joints = [
        word.start
        for word in words[2:]
        if (word.text in _JOINTS or word.pause) and word.start <= (start or end)
    ]
    yield from (text[:joint] for joint in joints[:-3:-1])


def _with_own_piece(game: Lexicon, text: str, refusal: Unreadable) -> Iterator[str]:
    if refusal.span and refusal.reason.startswith("This deck has no"):
        start, end = refusal.span
        choices = examples_of(game).choices
        for many in (
            choices["pieces"][-1:-3:-1] if text[start:end].endswith("s") else choices["piece"][-1:-3:-1]
        ):
            yield text[:start] + many.removeprefix("a ").removeprefix("an ") + text[end:]


def _nearest_examples(game: Lexicon, text: str) -> list[str]:
    def stems(sentence: str) -> set[str]:
        return {word[:4] for word in plain_words(sentence) if word not in _SLIGHT}

    typed = stems(text)
    examples = [example.text for example in examples_of(game).all]
    return sorted(examples, key=lambda each: -len(stems(each) & typed) / (len(stems(each)) + 3))[
        :MOST_SUGGESTIONS
    ]
