"""Fills in a rule's words, for each reader as far as that reader may know."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from turnout.core import limits
from turnout.core.engine.watching import Watcher, audience_of_all
from turnout.core.language.types import Type
from turnout.core.messages import Message, capitalised, escaped, id_for
from turnout.core.runtime.layout import FUEL, LISTENER, State, audience_of
from turnout.core.runtime.sentences import Blank, Filled, Spoken

if TYPE_CHECKING:
    from turnout.core.engine.machine import Machine

_WORDS_FUEL = limits.FUEL // 10  # for all the sentences of one move
_ARTICLE = re.compile(r"(?<![^ ])(?:[Tt]he|[Aa]n?) $")
_HOLES = {"int": "number", "bool": "flag", "text": "word"}


class Text(msgspec.Struct):
    """A sentence for all readers at once. Each `str` is part of the template. A rule's has no `id` yet."""

    id: str | None
    parts: list[str | Filled]

    def settle(self) -> None:
        for part in self.parts:
            if not isinstance(part, str):
                part.audience &= audience_of_all(part.secrets)

    def as_read(self, viewer: int) -> Message:
        template, values = "", {}
        for part in self.parts:
            if isinstance(part, str):
                template += part
            elif (value := part.shown if part.audience & viewer else part.hidden) is not None:
                template += f"{part.lead}{{{part.name}}}"
                values[part.name] = value
        return {"id": self.id or id_for(template), "template": template, "values": values}


def _hole_for(type: Type, taken: list[str]) -> str:
    """Holes are named for their types: `seat`, then `seat2`."""
    name = "pieces" if type.element.name == "piece" else _HOLES.get(type.name, type.name)
    taken.append(name)
    return name if taken.count(name) == 1 else f"{name}{taken.count(name)}"


class Speaker(Watcher):
    def __init__(self, machine: Machine, twins: bool = False) -> None:
        super().__init__(machine.places, machine.players, twins)
        self.deck, self.values = machine.deck, machine.values
        self._fuel = _WORDS_FUEL

    def fill(self, state: State, spoken: Spoken, moved: Sequence[int] = ()) -> Text:
        sentence, function, arguments = spoken
        state = state[:]
        state[LISTENER], state[FUEL] = self, self._fuel
        parts: list[str | Filled] = []
        holes: list[str] = []
        for part in sentence.parts:
            if isinstance(part, str):
                parts.append(escaped(part))
                continue
            name = _hole_for(part.type, holes)
            article = _take_article(parts) if name.startswith("piece") else ""
            try:
                filled = self._filled(
                    state, name, part, function(state, len(holes) - 1, moved, *arguments), article
                )
            except Exception:  # words cannot upset a game, and one that fails must not tell why
                self.taken()
                filled = Filled(name, self.values.concealed(part.type, None))
            parts.append(filled)
        self._fuel = state[FUEL]
        return Text(None, parts)

    def _filled(self, state: State, name: str, blank: Blank, value: Any, article: str) -> Filled:
        type, picked_by = blank.type, self.taken()
        shown = self.values.of(type, value, article)
        if type.has_pieces:
            self._look_into(state, type, value)
        secrets = (*picked_by, *self.taken())
        if blank.aloud or not secrets:
            return Filled(name, shown)
        hidden = self.values.concealed(type, len(value) if type.item and not picked_by else None)
        return Filled(name, shown, capitalised(hidden) if article[:1].isupper() else hidden, secrets=secrets)

    def _look_into(self, state: State, type: Type, value: Any) -> None:
        if type.name == "sketch":
            self.look_over(state, value)
        elif type.is_zone:
            self.look(self.pieces(state, value))
        elif type.element.is_zone:
            for zone in value:
                self._look_into(state, type.element, zone)
        else:
            self.look(value)

    def privately(self, state: State, spoken: Spoken, seat: int) -> Message:
        """For the mover, who knows its own choices."""
        text = self.fill(state, spoken)
        self.settle()
        text.settle()
        return text.as_read(audience_of(seat))


def _take_article(parts: list[str | Filled]) -> str:
    """In "draws the {moved}", the article belongs to each piece, and goes with it under a veil."""
    if parts and isinstance(words := parts[-1], str) and (found := _ARTICLE.search(words, len(words) - 4)):
        parts[-1] = words[: found.start()]
        return found[0].rstrip()
    return ""
