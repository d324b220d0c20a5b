"""Fills in a rule's words, for each reader as far as that reader may know."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import msgspec

from turnout.core import limits
from turnout.core.engine.watching import Watcher, audience_of_all
from turnout.core.language.types import Type
from turnout.core.messages import Message, Value, Wording, capitalised, wording
from turnout.core.runtime.layout import EVERYONE, FUEL, LISTENER, State, audience_of
from turnout.core.runtime.pieces import Secret
from turnout.core.runtime.sentences import Blank, Spoken

if TYPE_CHECKING:
    from turnout.core.engine.machine import Machine

_WORDS_FUEL = limits.FUEL // 10  # for all the sentences of one move

own_wording = lru_cache(maxsize=256)(wording)  # the engine's sentences are few and short


class Veil(msgspec.Struct, gc=False):
    """What those outside the audience read in one hole of a sentence.

    With nothing `hidden`, they get neither the hole nor the words that `lead` up to it.
    """

    name: str
    hidden: Value | None
    audience: int = EVERYONE
    secrets: Sequence[Secret] = ()  # which narrow the audience, once the move has shown all that it will
    lead: str = ""


class Text(msgspec.Struct, gc=False):
    """A sentence for all readers at once."""

    wording: Wording
    values: dict[str, Value]
    veils: Sequence[Veil] = ()

    def settle(self) -> list[int]:
        """Gives the audience of each veil."""
        audiences = []
        for veil in self.veils:
            veil.audience &= audience_of_all(veil.secrets)
            audiences.append(veil.audience)
        return audiences

    def as_read(self, viewer: int) -> tuple[Message, str]:
        """With its English."""
        (id, template, english), values = self.wording, self.values
        for veil in self.veils:
            if veil.audience & viewer:
                continue
            if veil.hidden is None:
                id, template, english = own_wording(id, template.replace(f"{veil.lead}{{{veil.name}}}", ""))
                values = {name: value for name, value in values.items() if name != veil.name}
            else:
                values = values | {veil.name: veil.hidden}
        return {"id": id, "template": template, "values": values}, english.format_map(values)


class Speaker(Watcher):
    def __init__(self, machine: Machine, twins: bool = False) -> None:
        super().__init__(machine.places, machine.players, twins)
        self.deck, self.values = machine.deck, machine.values
        self._fuel = _WORDS_FUEL

    def fill(self, state: State, spoken: Spoken, moved: Sequence[int] = ()) -> Text:
        sentence, function, arguments = spoken
        state = state[:]
        state[LISTENER], state[FUEL] = self, self._fuel
        values, veils = {}, list[Veil]()
        for which, blank in enumerate(sentence.blanks):
            try:
                values[blank.name] = self._filled(
                    state, blank, function(state, which, moved, *arguments), veils
                )
            except Exception:  # words cannot upset a game, and one that fails must not tell why
                self.taken()
                values[blank.name] = self.values.concealed(blank.type, None)
        self._fuel = state[FUEL]
        return Text(sentence.wording, values, veils)

    def _filled(self, state: State, blank: Blank, value: Any, veils: list[Veil]) -> Value:
        """Adds a veil for the value, if it needs one."""
        type, aloud, name, article = blank
        secrets = picked_by = self.taken()
        shown = self.values.of(type, value, article)
        if type.has_pieces:
            self._look_into(state, type, value)
            secrets += self.taken()
        if secrets and not aloud:
            hidden = self.values.concealed(type, len(value) if type.item and not picked_by else None)
            veils.append(
                Veil(name, capitalised(hidden) if article[:1].isupper() else hidden, EVERYONE, secrets)
            )
        return shown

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
