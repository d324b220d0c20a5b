"""House rules as plain sentences: English to table rules, and back."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from turnout.core.sentences import english
from turnout.core.sentences.completion import Continuation, continuations
from turnout.core.sentences.examples import Example, examples_of
from turnout.core.sentences.reader import MOST_CHARACTERS, MOST_WORDS, lexicon_of, read_text
from turnout.core.sentences.refusals import WORD, Unreadable
from turnout.core.sentences.suggestions import suggestions
from turnout.core.sentences.vocabulary import TableRule, Vocabulary
from turnout.core.sentences.words import plain_words

__all__ = ["MOST_CHARACTERS", "MOST_WORDS", "Continuation", "Example", "Reader", "Reading", "Refusal", "Slot"]

_PRONOUNS = (
    "you",
    "they",
    "them",
    "it",
    "one",
    "someone",
    "anyone",
    "a player",
    "we",
    "the player",
    "that player",
)
_SHOWN_CHARACTERS = 40
_SHOWN_STEPS = 4


class Slot(NamedTuple):
    """A piece, a person or a number in a sentence, by character, and what could stand there in its place."""

    sort: str
    start: int
    end: int
    choices: tuple[str, ...]


class Refusal(NamedTuple):
    """Why a sentence is no rule, the characters at fault, and sentences that do work."""

    reason: str
    start: int
    end: int
    suggestions: tuple[str, ...]
    ambiguous: bool  # the suggestions are its readings

    def __str__(self) -> str:
        lead = (
            " Say which:"
            if self.ambiguous
            else " This would work:"
            if len(self.suggestions) == 1
            else " These would work:"
        )
        return self.reason + (lead + "".join(f' "{each}"' for each in self.suggestions)) * bool(
            self.suggestions
        )


@dataclass(frozen=True)
class Reading:
    """What became of a sentence: its table rules and their careful English, or its `refusal`."""

    text: str
    said: str = ""
    rules: list[TableRule] = field(default_factory=list)
    slots: tuple[Slot, ...] = ()
    refusal: Refusal | None = None
    carried: list[TableRule] = field(
        default_factory=list, repr=False, compare=False
    )  # with what "they" means

    @property
    def ok(self) -> bool:
        return self.refusal is None


class Reader:
    """The sentences of one game, with its house rules in force. Threads may share it."""

    def __init__(self, vocabulary: Vocabulary, before: Sequence[TableRule] = ()) -> None:
        self._vocabulary, self._before = vocabulary, before
        self._game = lexicon_of(vocabulary)

    def read(self, text: str, suggest: bool = True, then: str = "") -> Reading:
        """`then` is the next sentence, which may say what a choice in this one is for."""
        try:
            read = read_text(self._vocabulary, text, self._before, then)
        except Unreadable as unreadable:
            start, end = unreadable.span or (0, len(text))
            shown = "".join(
                each if each.isprintable() else " " for each in text[start:end][:_SHOWN_CHARACTERS]
            )
            near = tuple(suggestions(self._game, text, unreadable, self._before)) if suggest else ()
            reason = unreadable.reason.replace(WORD, f"'{shown}'")
            if (
                suggest
                and unreadable.unfinished
                and (steps := self.complete(f"{text[:end]} ")[:_SHOWN_STEPS])
            ):
                reason += f" Next could come {english.joined([repr(step.words) for step in steps], 'or')}."
            ambiguous = len(unreadable.readings) > 1 and len(near) > 1
            return Reading(
                text,
                refusal=Refusal(reason, start, end, near, ambiguous),
            )
        rules = [
            {key: value for key, value in rule.items() if not key.startswith("_")} for rule in read.rules
        ]
        slots = (Slot(*slot, self._choices(slot.sort, text[slot.start : slot.end])) for slot in read.slots)
        said = " ".join(rule["about"] for rule in rules)
        return Reading(text, said, rules, tuple(slot for slot in slots if slot.choices), carried=read.rules)

    def read_all(self, texts: Iterable[str]) -> list[Reading]:
        """In order, so that each may follow on from those before it."""
        reader, readings = self, []
        for text, then in itertools.pairwise([*texts, ""]):
            readings.append(reader.read(text, then=then))
            reader = reader.after(readings[-1])
        return readings

    def after(self, reading: Reading) -> Reader:
        """With that sentence in force."""
        vocabulary = self._vocabulary
        for rule in reading.rules:
            vocabulary = vocabulary.after(rule)
        return Reader(vocabulary, reading.carried)

    def complete(self, text: str) -> list[Continuation]:
        return continuations(self._game, text)

    def examples(self) -> list[Example]:
        return examples_of(self._game).all

    def _choices(self, sort: str, typed: str) -> tuple[str, ...]:
        words, choices = plain_words(typed), examples_of(self._game).choices
        if " ".join(words) in _PRONOUNS:
            return ()
        if sort == "number":
            number = max(
                (number for end, number in english.numbers_at(words, 0) if end == len(words)), default=0
            )
            near = sorted(
                {*range(1, 11), 12, 15, 20, 25, 50, 100, number * 2, number + 1, number - 1} - {-1, 0, number}
            )
            found: Iterable[str] = map(str if typed[0].isdigit() else english.in_words, near)
        elif sort == "person":
            found = choices["person"]
        else:
            found = choices[
                "piece"
                if words[0] in ("a", "an", "the", "any", "each") or not words[-1].endswith("s")
                else "pieces"
            ]
        return tuple(
            each[0].upper() + each[1:] if typed[0].isupper() else each
            for each in found
            if each != typed.lower()
        )
