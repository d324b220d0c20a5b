"""A piece of English, and the grammar that joins such pieces."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from turnout.core.messages import series, spaced, with_article

_PLURAL = re.compile(r"you$|the \w+[^\Wsu]s for ")


class Sort(NamedTuple):
    """That a piece is one of these kinds, where 0 stands for no piece."""

    piece: str
    kinds: frozenset[int]
    holds: bool = True


class Phrase(NamedTuple):
    """A value, or with a `denial` a whole clause."""

    words: str
    loose: bool = False  # it could be misread inside a longer phrase
    denial: str = ""
    being: tuple[str, str] | None = None  # of a clause that says "this is that"
    sort: Sort | None = None  # of one that asks only what a piece is
    is_compound: bool = False  # it has clauses joined by "and" or "or"

    @property
    def alone(self) -> str:
        return f"whether {self.words}" if self.denial else self.words

    @property
    def tight(self) -> str:
        return f"({self.alone})" if self.loose or self.denial else self.words


def clause(words: str, denial: str, loose: bool = False) -> Phrase:
    return Phrase(words, loose, denial)


def denied(said: Phrase) -> Phrase:
    sort = said.sort and said.sort._replace(holds=not said.sort.holds)
    return Phrase(said.denial, said.loose, said.words, sort=sort, is_compound=said.is_compound)


def being(subject: str, what: str) -> Phrase:
    verb = "are" if _PLURAL.match(subject) else "is"
    return Phrase(f"{subject} {verb} {what}", False, f"{subject} {verb} not {what}", (subject, what))


def having(subject: str, thing: str) -> Phrase:
    return clause(f"{subject} has {with_article(thing)}", f"{subject} has no {thing}")


def _joined(texts: Sequence[str], parts: Sequence[Phrase], word: str) -> str:
    """Only a loose part needs brackets, and the last not even then."""
    if not any(part.loose for part in parts[:-1]):
        other, lead = (" or ", "either") if word == "and" else (" and ", "both")
        if not parts[-1].is_compound:
            return f" {word} ".join(texts)
        if other in texts[-1] and "," not in texts[-1]:
            return f"{f' {word} '.join(texts[:-1])}, {word} {lead} {texts[-1]}"
    bracketed = (f"({text})" if part.loose else text for text, part in zip(texts, parts, strict=True))
    return f" {word} ".join(bracketed)


def connected(parts: Sequence[Phrase], word: str) -> Phrase:
    """Clauses joined by "and" or "or"."""
    beings = [part.being for part in parts if part.being and not part.loose]
    if word == "or" and len(beings) == len(parts) and len({subject for subject, _ in beings}) == 1:
        return one_of(beings[0][0], [what for _, what in beings])
    words = _joined([part.words for part in parts], parts, word)
    denial = _joined([part.denial for part in parts], parts, "or" if word == "and" else "and")
    return Phrase(words, True, denial, is_compound=True) if len(parts) > 1 else parts[0]


def one_of(subject: str, things: Sequence[str]) -> Phrase:
    said = being(subject, series(things, "or"))
    if len(things) != 2 or " or " in "".join(things):
        return said
    return said._replace(denial=being(subject, f"neither {things[0]} nor {things[1]}").words)


def owned(owner: Phrase, thing: str) -> str:
    if owner.words in ("you", "it"):
        return f"{'your' if owner.words == 'you' else 'its'} {thing}"
    is_short = not owner.loose and owner.words.count(" ") < 3 and not re.search(r" of |'s |”", owner.words)
    return f"{owner.words}'s {thing}" if is_short else f"the {thing} of {owner.tight}"


def quoted(name: str) -> str:
    return f"“{spaced(name)}”"


def plural(noun: str) -> str:
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def sentence(words: str) -> str:
    words = re.sub(r"\w", lambda letter: letter[0].upper(), words, count=1)
    return words + ("" if words.endswith((":", ".", ".”", "!”", "?”")) else ".")


def sentences(*parts: str) -> str:
    return " ".join(sentence(part) for part in parts if part)
