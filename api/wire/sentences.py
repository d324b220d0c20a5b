"""What is sent about sentences, both ways. Places in a text are counted in code points, from 0."""

from typing import Annotated, Any, ClassVar

from msgspec import Struct, field

from turnout.api.wire.common import Anything, about, one_of
from turnout.api.wire.requests import RulesChoice, Sentence
from turnout.core import limits

Start = Annotated[int, about("The first character, counted in code points from 0.")]
End = Annotated[int, about("The character after the last.")]


class ToRead(RulesChoice, kw_only=True):
    """Sentences to read in a variant that has these house rules already."""

    examples: ClassVar[dict[str, Any]] = {
        "two": {"variant": "crazy-eights", "sentences": ["Queens skip the next player.", "Deal five."]}
    }

    sentences: Annotated[list[Sentence], about("In order.", max_length=limits.TABLE_RULES)] = field(
        default_factory=list
    )

    @property
    def posts_text(self) -> bool:
        return True


class ToComplete(ToRead, kw_only=True):
    """The beginning of a sentence, which is to follow `sentences`."""

    examples: ClassVar[dict[str, Any]] = {"begun": {"variant": "crazy-eights", "text": "When someone plays "}}

    text: Annotated[Sentence, about("A last word with no space after it may be unfinished.")]


class Slot(Struct):
    """A part of a sentence, and what could stand in its place."""

    sort: Annotated[str, one_of("piece person number")]
    start: Start
    end: End
    choices: list[str]


class SentenceRefusal(Struct):
    """Why a sentence is no rule, and the words at fault."""

    reason: str
    start: Start
    end: End
    suggestions: Annotated[list[str], about("Near sentences that work in this game.")]
    ambiguous: Annotated[bool, about("The suggestions are the ways in which it could be meant.")]


class Reading(Struct):
    text: str
    ok: bool
    understood: Annotated[
        str | None, about("The rule in careful English, made from `rules` and not from `text`.")
    ]
    rules: Annotated[list[Anything], about("The table rules that it stands for.")]
    slots: list[Slot]
    refusal: SentenceRefusal | None


class Readings(Struct):
    readings: list[Reading]


class Continuation(Struct):
    words: str
    sort: Annotated[str, one_of("piece person number words")]
    text: Annotated[str, about("The whole text, with these words in place.")]


class Completion(Struct):
    next: Annotated[list[Continuation], about("The likeliest first.")]
    reading: Annotated[Reading | None, about("Of the text as it stands; null if that is empty.")]


class SentenceExample(Struct):
    family: Annotated[str, about("The sort of rule.")]
    text: str


class SentenceExamples(Struct):
    examples: list[SentenceExample]
