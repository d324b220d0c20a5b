"""A sentence as data, so that a client can put in players' names, pictures or another language.

Every value holds its own English, and a message's text is its template with those in the holes.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Sequence
from string import Formatter
from typing import Any, NamedTuple, TypedDict

LISTED = 12
_VOWEL_SOUND = re.compile(r"(?!one|uni|eu)[aeiou]|8|1[18](?![0-9])", re.IGNORECASE)

Value = dict[str, Any]  # `type`, `value` and `text`


class Message(TypedDict):
    id: str
    template: str
    values: dict[str, Value]


def message(id: str, template: str, /, **values: Value) -> Message:
    return {"id": id, "template": template, "values": values}


def text_of(message: Message) -> str:
    return message["template"].format_map({name: value["text"] for name, value in message["values"].items()})


class Wording(NamedTuple):
    """A message but for its values. `english` is the template for `format_map` to fill in from them."""

    id: str
    template: str
    english: str


def wording(id: str, template: str) -> Wording:
    parts = Formatter().parse(template)
    english = "".join(escaped(words) + (f"{{{name}[text]}}" if name else "") for words, name, _, _ in parts)
    return Wording(id, template, english)


def escaped(words: str) -> str:
    return words.replace("{", "{{").replace("}", "}}")


def id_for(template: str) -> str:
    """Of words that a rule wrote. The rule's path would tell which branch of a secret test had spoken."""
    return f"say.{zlib.crc32(template.encode(errors='replace')):08x}"


def from_words(words: str) -> Message:
    template = escaped(words)
    return message(id_for(template), template)


def from_stored_text(text: str) -> Message:
    """For an event that format 1 stored, which has only its text."""
    seats = {f"seat{seat}": seat_value(int(seat)) for seat in re.findall(r"\bSeat ([0-9]{1,2})\b", text)}
    return message("stored", re.sub(r"\bSeat ([0-9]{1,2})\b", r"{seat\1}", escaped(text)), **seats)


def seat_value(seat: int) -> Value:
    return {"type": "seat", "value": seat, "text": f"Seat {seat}"}


def number_value(number: int) -> Value:
    return {"type": "number", "value": number, "text": str(number)}


def word_value(word: str, text: str | None = None) -> Value:
    return {"type": "word", "value": word, "text": word if text is None else text}


def hidden_value(text: str = "something") -> Value:
    return {"type": "hidden", "value": None, "text": text}


def list_value(items: Sequence[Value], count: int | None = None, word: str = "and") -> Value:
    """`count` is the length of the whole list, if `items` is only its start."""
    count = len(items) if count is None else count
    if count == 1 and items:
        return {"type": "list", "value": [items[0]], "count": 1, "text": items[0]["text"]}
    listed = list(items[:LISTED])
    texts = [item["text"] for item in listed]
    if count > len(listed):
        texts.append(f"{count - len(listed)} more")
    return {"type": "list", "value": listed, "count": count, "text": series(texts, word)}


def seats_value(seats: Sequence[int]) -> Value:
    return list_value([seat_value(seat) for seat in seats])


def capitalised(value: Value) -> Value:
    return value | {"text": value["text"][:1].upper() + value["text"][1:]}


def series(items: Sequence[str], word: str = "and") -> str:
    return f" {word} ".join(filter(None, [", ".join(items[:-1]), items[-1]])) if items else "nothing"


def with_article(name: str, article: str = "a") -> str:
    """`a` becomes `an` where it must. A name that has an article keeps its own."""
    if name.startswith(("a ", "an ", "the ")):
        return name
    if article.lower() != "the":
        article = article[0] + "n" * bool(_VOWEL_SOUND.match(name))
    return f"{article} {name}"


def spaced(name: str) -> str:
    return name.replace("-", " ").replace("_", " ")
