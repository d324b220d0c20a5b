"""Reads a game's sentences into table rules."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from turnout.core import limits
from turnout.core.sentences.interpreting import Context
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import CHOSEN, Meaning, Person, Setting, Trigger, within
from turnout.core.sentences.parser import Slot
from turnout.core.sentences.refusals import Dangling, Unreadable
from turnout.core.sentences.saying import said
from turnout.core.sentences.table_rules import table_rule
from turnout.core.sentences.understanding import Understood, understand
from turnout.core.sentences.vocabulary import TableRule, Vocabulary
from turnout.core.sentences.words import Word, sentences_of

MOST_CHARACTERS, MOST_WORDS = limits.SENTENCE_CHARACTERS, limits.SENTENCE_WORDS
_CONTEXT = "_context"


@dataclass(frozen=True)
class Read:
    meanings: tuple[Meaning, ...]
    rules: list[TableRule]  # each with its careful English as `about`
    slots: tuple[Slot, ...]


@lru_cache(maxsize=32)
def lexicon_of(vocabulary: Vocabulary) -> Lexicon:
    return Lexicon(vocabulary)


def _is_an_afterthought(words: Sequence[Word]) -> bool:
    """ "Unless it's your last card." belongs to the sentence before it."""
    opening = tuple(word.text for word in words[:2])
    is_a_proviso = opening[0] in ("unless", "except") or opening in (("but", "only"), ("but", "not"))
    has_main_clause = any(word.pause or word.text in ("can", "may", "must") for word in words)
    is_in_its_place = opening in (("they", "must"), ("you", "must")) and words[-1].text == "instead"
    return (is_a_proviso and not has_main_clause) or is_in_its_place


def words_of(text: str) -> list[list[Word]]:
    """Raises Unreadable for text that is past the limits, or no statement."""
    if len(text) > MOST_CHARACTERS:
        raise Unreadable(
            f"A rule may have {MOST_CHARACTERS:,} characters at most.",
            span=(MOST_CHARACTERS, MOST_CHARACTERS + 1),
        )
    sentences: list[list[Word]] = []
    for words in sentences_of(text):
        if sentences and _is_an_afterthought(words):
            sentences[-1] += [words[0]._replace(pause=True), *words[1:]]
        else:
            sentences.append(words)
    for words in sentences:
        if len(words) > MOST_WORDS:
            word = words[MOST_WORDS]
            raise Unreadable(
                f"A sentence may have {MOST_WORDS} words at most. Say it as several.",
                span=(word.start, word.end),
            )
    return sentences


def _too_long_a_row(vocabulary: Vocabulary, meaning: Meaning, others: Sequence[Meaning]) -> str | None:
    if not (isinstance(meaning, Setting) and meaning.name == "row_length" and isinstance(meaning.value, int)):
        return None
    sizes = [each.value for each in others if isinstance(each, Setting) and each.name == "board_size"]
    side = sizes[0] if sizes else math.isqrt(sum(vocabulary.deck.counts))  # there is a piece for each square
    too_long = isinstance(side, int) and meaning.value > side
    return f"The board is only {side} squares across. Say first that it is bigger." if too_long else None


def _understood(
    game: Lexicon, words: list[Word], context: Context, following: Sequence[list[Word]]
) -> Understood:
    """ "They choose a player" is a rule if the next sentence says what happens to that player."""
    try:
        return understand(game, words, context)
    except Dangling:
        with suppress(Unreadable):
            found = understand(game, words, replace(context, may_go_on=True))
            if following and CHOSEN in within(understand(game, following[0], found.context).meanings, Person):
                return found
        raise


def read_text(vocabulary: Vocabulary, text: str, before: Sequence[TableRule] = (), then: str = "") -> Read:
    """`before` is the table rules that a "they" may follow on from, and `then` the text that comes next."""
    sentences = words_of(text)
    if not sentences:
        raise Unreadable("This says no rule.", span=(0, len(text)))
    if mark := next((words[-1] for words in sentences if words[-1].text == "?"), None):
        raise Unreadable(
            "This is a question. Say the rule as it is to be played.", span=(mark.start, mark.end)
        )
    context = before[-1].get(_CONTEXT, Context()) if before else Context()
    read = Read((), [], ())
    later = [words for words in sentences_of(then[:MOST_CHARACTERS])[:1] if len(words) <= MOST_WORDS]
    for place, words in enumerate(sentences):
        game = lexicon_of(vocabulary)
        meanings, context, slots = _understood(game, words, context, [*sentences[place + 1 :], *later])
        meanings = tuple(each for each in meanings if isinstance(each, Trigger) or each not in read.meanings)
        for meaning in meanings:
            rule = table_rule(game, meaning)
            after = _too_long_a_row(vocabulary, meaning, meanings) or vocabulary.tried(rule)
            if isinstance(after, str):
                raise Unreadable(after, span=(words[0].start, words[-1].end))
            read.rules.append({**rule, "about": said(game, meaning), _CONTEXT: context})
            vocabulary = after
        if meanings and context.it and context.it.traits == {"added"}:
            added = vocabulary.words.get(min(context.it.kinds))
            context = replace(context, it=lexicon_of(vocabulary).of(added.kinds) if added else None)
            read.rules[-1][_CONTEXT] = context
        read = Read(read.meanings + meanings, read.rules, read.slots + slots)
    return read
