"""Fills in a rule's words, for each reader as far as that reader may know."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from turnout.core import limits
from turnout.core.engine.watching import Watcher, audience_of_all
from turnout.core.language.types import Type
from turnout.core.messages import Message, capitalised, id_for
from turnout.core.runtime.layout import FUEL, LISTENER, State, audience_of
from turnout.core.runtime.sentences import Blank, Filled, Spoken

if TYPE_CHECKING:
    from turnout.core.engine.machine import Machine

_WORDS_FUEL = limits.FUEL // 10  # for all the sentences of one move


class Text(msgspec.Struct):
    """A sentence for all readers at once. Each `str` is part of the template. A rule's has no `id` yet."""

    id: str | None
    parts: list[str | Filled]

    def settle(self) -> list[int]:
        """Gives the audience of each hole."""
        audiences = []
        for part in self.parts:
            if not isinstance(part, str):
                if part.secrets:
                    part.audience &= audience_of_all(part.secrets)
                audiences.append(part.audience)
        return audiences

    def as_read(self, viewer: int) -> tuple[Message, str]:
        """With its English."""
        template, values, texts = "", {}, {}
        for part in self.parts:
            if isinstance(part, str):
                template += part
            elif (value := part.shown if part.audience & viewer else part.hidden) is not None:
                name = part.name
                template += f"{part.lead}{{{name}}}"
                values[name], texts[name] = value, value["text"]
        return {
            "id": self.id or id_for(template),
            "template": template,
            "values": values,
        }, template.format_map(texts)


class Speaker(Watcher):
    def __init__(self, machine: Machine, twins: bool = False) -> None:
        super().__init__(machine.places, machine.players, twins)
        self.deck, self.values = machine.deck, machine.values
        self._fuel = _WORDS_FUEL

    def fill(self, state: State, spoken: Spoken, moved: Sequence[int] = ()) -> Text:
        sentence, function, arguments = spoken
        state = state[:]
        state[LISTENER], state[FUEL] = self, self._fuel
        parts: list[Any] = [*sentence.parts]
        for which, (place, blank) in enumerate(sentence.blanks):
            try:
                parts[place] = self._filled(state, blank, function(state, which, moved, *arguments))
            except Exception:  # words cannot upset a game, and one that fails must not tell why
                self.taken()
                parts[place] = Filled(blank.name, self.values.concealed(blank.type, None))
        self._fuel = state[FUEL]
        return Text(None, parts)

    def _filled(self, state: State, blank: Blank, value: Any) -> Filled:
        (type, _, name, article), picked_by = blank, self.taken()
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
        return text.as_read(audience_of(seat))[0]
