"""Sentences given without a file, as a house rule."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable

from turnout.core.nodes import Position, Source, Text
from turnout.core.reading.documents import Document, RuleText
from turnout.core.reading.file_text import check_size
from turnout.core.reading.report import refusal
from turnout.core.reading.trees import new_map, new_seq


class Sentences(RuleText):
    """A house rule that is only sentences. A problem's line says which of them is at fault, from 1."""

    title: str

    def __new__(
        cls, sentences: str | Iterable[str], name: str = "sentences", title: str | None = None
    ) -> Sentences:
        each = [sentences] if isinstance(sentences, str) else sentences
        made = super().__new__(cls, "\n".join(text.replace("\n", " ") for text in each), name)
        made.title = title or "House rules"
        return made

    def __getnewargs__(self) -> tuple[list[str], str]:
        return self.text.split("\n"), self.name

    def document(self) -> Document:
        # Half a surrogate pair, as a command line can bring, could be neither stored nor printed.
        source = Source(self.name, self.text.encode(errors="replace").decode())
        check_size(self.name, source.text)
        lines = enumerate(source.text.split("\n"), 1)
        rules = [Text.at(line, Position(source, number)) for number, line in lines if line.strip()]
        top = Position(source)
        if not rules:
            raise refusal(top, "There is no sentence here.")
        digest = hashlib.sha256(source.text.encode()).hexdigest()[:8]
        heading = {"house_rule": f"said-{digest}", "title": self.title}
        like = Text.at("", top)
        data = new_map(like, {Text.at(key, top): Text.at(value, top) for key, value in heading.items()})
        data[Text.at("rules", top)] = new_seq(like, rules)
        return Document("house_rule", data, None, weight=len(rules))
