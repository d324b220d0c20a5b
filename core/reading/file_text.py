"""From a file's bytes to clean text, whichever editor saved it."""

from __future__ import annotations

import re
import unicodedata
from pathlib import Path

import charset_normalizer

from turnout.core import limits
from turnout.core.errors import RulebookError
from turnout.core.nodes import Position, Source
from turnout.core.reading.report import refusal

UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffd-\uffff]")

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_GARBLED = re.compile("[ÂÃ][\xa0-\xbf]|â€")  # how UTF-8's accents and quotes look in Windows-1252
_WORD_PROCESSORS = (b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")
_LOOKALIKES = {
    **dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\ufeff\u200b\u2060\xad", ""),
}
_MOST_ACCENTS = 30  # on one letter; normalising a longer run takes quadratic time


def read_bytes(path: Path) -> bytes:
    """At most one byte more than a rule file may have."""
    try:
        if not path.is_file():
            reason = "This is not a file." if path.exists() else "There is no such file."
            raise refusal(Position(Source(str(path))), reason)
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise refusal(Position(Source(str(path))), f"This file cannot be read: {reason}.") from None


def check_size(name: str, content: bytes | str) -> None:
    if isinstance(content, str):
        content = content[: limits.FILE_BYTES + 1].encode(errors="replace")
    if len(content) > limits.FILE_BYTES:
        message = f"This file is too large: the limit is {limits.FILE_BYTES // 1024} KB."
        raise refusal(Position(Source(name)), message)


def decode(name: str, content: bytes | str) -> Source:
    """Text with plain line ends and spaces, composed accents and no invisible characters."""
    check_size(name, content)
    text = content if isinstance(content, str) else _text_of(name, content)
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if not text.isascii():
        for lookalike, meant in _LOOKALIKES.items():
            text = text.replace(lookalike, meant)
        text = _composed(name, text)
    if found := UNPRINTABLE.search(text):
        message = f"There is an invisible or damaged character here (U+{ord(found[0]):04X}). Type it again."
        raise _refusal_at(name, text, found.start(), message)
    return Source(name, unfenced(text))


def unfenced(text: str) -> str:
    """Without the Markdown fence that comes along when a file is copied from a chat or a forum."""
    first, _, rest = text.strip().partition("\n")
    if first.startswith("```") and rest.endswith("\n```"):
        return text.replace(first, "", 1).rstrip().removesuffix("```")
    return text


def _text_of(name: str, content: bytes) -> str:
    if content.startswith(_WORD_PROCESSORS):
        message = "This is a word processor's document. Save it as plain text."
        raise refusal(Position(Source(name)), message)
    # Rules are dense with punctuation, which the usual threshold takes for noise.
    match = charset_normalizer.from_bytes(
        content, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False
    ).best()
    if match is None:
        raise refusal(Position(Source(name)), "This file is not text. Save it again as plain text, in UTF-8.")
    text = str(match)
    if match.encoding == "cp1252" and (found := _GARBLED.search(text)):
        message = "This is UTF-8, but another part of the file is not. Save the file again as UTF-8."
        raise _refusal_at(name, text, found.start(), message)
    return text


def _composed(name: str, text: str) -> str:
    run = 0
    for index, character in enumerate(text):
        run = run + 1 if character > "\u02ff" and unicodedata.category(character)[0] == "M" else 0
        if run > _MOST_ACCENTS:
            raise _refusal_at(name, text, index, f"A letter here has more than {_MOST_ACCENTS} accents.")
    return unicodedata.normalize("NFC", text)


def _refusal_at(name: str, text: str, index: int, message: str) -> RulebookError:
    source = Source(name, UNPRINTABLE.sub("?", text))
    return refusal(
        Position(source, text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index)), message
    )
