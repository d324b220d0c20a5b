"""Turns what compiled rules report into log entries, by the visibility that zones and vars declare."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from string import Formatter
from typing import TYPE_CHECKING, Any

import msgspec

from turnout.core import limits
from turnout.core.engine.events import Entry, Log, Version, entry_for, public_entry
from turnout.core.language.types import PIECE, Type, list_of
from turnout.core.messages import (
    Message,
    capitalised,
    escaped,
    hidden_value,
    id_for,
    list_value,
    message,
    number_value,
    seat_value,
    seats_value,
    spaced,
    word_value,
)
from turnout.core.runtime import layout
from turnout.core.runtime.grid import Grid
from turnout.core.runtime.layout import EVERYONE, NOBODY, State, Var, audience_of
from turnout.core.runtime.moves import Move
from turnout.core.runtime.operations import without
from turnout.core.runtime.sentences import Blank, Filled, Spoken, Values

if TYPE_CHECKING:
    from turnout.core.engine.machine import Machine

PIECES = list_of(PIECE)
_WORDS_FUEL = limits.FUEL // 10  # for all the sentences of one move
_MOVE_CHARACTERS = 200_000
_MOVE_PIECES = 50_000

_ARTICLE = re.compile(r"(?<![^ ])(?:[Tt]he|[Aa]n?) $")
_HOLES = {"int": "number", "bool": "flag", "text": "word"}


class Text(msgspec.Struct):
    """A sentence for all readers at once. Each `str` is part of the template. A rule's has no `id` yet."""

    id: str | None
    parts: list[str | Filled]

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


def narrated(machine: Machine, function: Callable[..., Any], state: State, *arguments: Any) -> Any:
    """Runs one step of a game with a narrator listening, and adds what it heard to the state's log."""
    earlier, narrator = state[layout.LISTENER], Narrator(machine)
    state[layout.LISTENER] = narrator
    outcome = function(state, *arguments)
    state[layout.LISTENER] = Log(narrator.entries(), earlier)
    return outcome


class Speaker:
    """Fills in a rule's words."""

    def __init__(self, machine: Machine) -> None:
        self.deck, self.players = machine.deck, machine.players
        self.values = Values(machine.deck, machine.layout)
        self._fuel = _WORDS_FUEL

    def audience(self, blank: Blank, owners: Sequence[int | None]) -> int:
        audience = EVERYONE
        for holder, owner in zip(blank.holders, owners, strict=True):
            audience &= holder.audience(owner, self.players) if holder else NOBODY
        return audience

    def fill(self, state: State, spoken: Spoken, moved: int = EVERYONE) -> Text:
        sentence, function, arguments = spoken
        kept, state[layout.FUEL] = state[layout.FUEL], self._fuel
        try:
            values = iter(function(state, *arguments))
        except Exception:
            values = iter(())
        self._fuel, state[layout.FUEL] = state[layout.FUEL], kept
        parts: list[str | Filled] = []
        holes: list[str] = []
        for part in sentence.parts:
            if isinstance(part, str):
                parts.append(escaped(part))
                continue
            name = _hole_for(part.type, holes)
            article = _take_article(parts) if name.startswith("piece") else ""
            if (pair := next(values, None)) is None:
                parts.append(Filled(name, hidden_value()))
                continue
            value, owners = pair
            audience = moved if part.moved else self.audience(part, owners) if owners else EVERYONE
            shown = self.values.of(part.type, value, article)
            if audience == EVERYONE and not part.choices:
                parts.append(Filled(name, shown))
                continue
            hidden = self.values.concealed(part, value)
            if article[:1].isupper():
                hidden = capitalised(hidden)
            parts.append(Filled(name, shown, hidden, audience, part.choices))
        return Text(None, parts)

    def privately(self, state: State, spoken: Spoken, seat: int) -> Message:
        """For the mover, who knows its own choices."""
        return self.fill(state, spoken).as_read(audience_of(seat))


def _take_article(parts: list[str | Filled]) -> str:
    """In "draws the {moved}", the article belongs to each piece, and goes with it under a veil."""
    if parts and isinstance(words := parts[-1], str) and (found := _ARTICLE.search(words, len(words) - 4)):
        parts[-1] = words[: found.start()]
        return found[0].rstrip()
    return ""


class _Draft(msgspec.Struct):
    """An event whose audiences are not final until the move's effects have shown all that they will."""

    type: str
    seat: int | None
    audiences: tuple[int, ...]
    data: Callable[[int], dict[str, Any] | None]
    text: Text
    reveals: bool
    chance: Any
    cause: dict[str, str]


class Narrator(Speaker):
    """Hears one move. While it is `listening`, compiled rules call the methods that take a state."""

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        self.listening = True  # until the log of this move is full
        self._place = machine.places.of
        self._drafts: list[_Draft] = []
        self._choices: dict[str, int] = {}  # who may know each
        self._told_by: dict[str, tuple[str, ...]] = {}
        self._shown: dict[str, int] = {}
        self._unshown: dict[str, list[Sequence[int]]] = {}  # of each chosen piece or set, by viewer
        self._causes: list[dict[str, str]] = [{}]
        self._characters = self._pieces = self._summaries = 0

    def _add(
        self,
        type: str,
        seat: int | None,
        text: Text,
        data: Callable[[int], dict[str, Any] | None],
        audiences: tuple[int, ...] = (),
        reveals: bool = False,
        chance: Any = None,
    ) -> None:
        for part in text.parts:
            self._characters += len(part if isinstance(part, str) else part.shown["text"])
        self._drafts.append(_Draft(type, seat, audiences, data, text, reveals, chance, self._causes[-1]))
        if (
            len(self._drafts) >= limits.EVENTS
            or self._characters > _MOVE_CHARACTERS
            or self._pieces > _MOVE_PIECES
        ):
            self.listening = False

    def forget_the_deal(self) -> None:
        """A given position replaces what the set-up dealt. What chance gave stays, for the record."""
        self._drafts = [draft for draft in self._drafts if draft.chance is not None]
        for draft in self._drafts:
            draft.data = lambda _: None

    def entries(self) -> list[Entry]:
        for choice, told_by in self._told_by.items():
            for earlier in told_by:
                self._choices[choice] &= self._choices[earlier]
            self._choices[choice] |= self._shown.get(choice, NOBODY)
        entries = [self._finished(draft) for draft in self._drafts]
        if not self.listening:
            overflow = message("overflow", "More happened than the log can hold.")
            entries.append(public_entry("say", None, self.players, {}, overflow))
            entries[-1]["reveals"] = True
        return entries

    def _finished(self, draft: _Draft) -> Entry:
        masks = {*draft.audiences, *self._choices.values()} if draft.type == "move" else {*draft.audiences}
        for part in draft.text.parts:
            if not isinstance(part, str):
                for choice in part.choices:
                    part.audience &= self._choices.get(choice, NOBODY)
                masks.add(part.audience)
        masks.discard(EVERYONE)

        def version(viewer: int) -> Version | None:
            data = draft.data(viewer)
            return None if data is None else (data | draft.cause, draft.text.as_read(viewer))

        entry = entry_for(draft.type, draft.seat, self.players, masks, version, draft.reveals)
        return entry if draft.chance is None else entry | {"chance": draft.chance}

    def _show(self, choice: str | None, pieces: Sequence[int], audience: int) -> None:
        """A viewer learns a choice once it has seen every piece of it."""
        if choice not in self._unshown:
            return
        unshown = self._unshown[choice]
        if audience == EVERYONE and [*unshown[0]] == pieces:  # nobody had seen less than a spectator
            self._shown[choice] = EVERYONE
            del self._unshown[choice]
            return
        for index, viewer in enumerate((None, *range(self.players))):
            if audience & audience_of(viewer):
                unshown[index] = without(unshown[index], pieces)
                self._shown[choice] |= NOBODY if unshown[index] else audience_of(viewer)

    def summing_up(self, state: State, change: int) -> None:
        """Marks the effects that one `say` is going to stand for."""
        self._summaries += change

    def caused_by(self, state: State, cause: dict[str, str] | None) -> None:
        """Opens the effects that a house rule is behind or, with None, closes them."""
        if cause is None:
            self._causes.pop()
        else:
            outer = self._causes[-1]
            same = cause.get("house_rule") in (None, outer.get("house_rule"))
            self._causes.append(outer | cause if same else cause)

    def announced(self, type: str, seat: int | None, data: dict[str, Any], said: Message) -> None:
        """An event of the engine's own, which is the same for every viewer."""
        parts: list[str | Filled] = []
        for words, name, _, _ in Formatter().parse(said["template"]):
            parts += [words, Filled(name, said["values"][name])] if name else [words]
        data = data | {"told": True} if self._summaries else data
        self._add(type, seat, Text(said["id"], parts), lambda _: data)

    def _kinds(self, pieces: Sequence[int]) -> list[str]:
        self._pieces += len(pieces)
        return [self.deck.kinds[piece] for piece in pieces]

    def played(
        self,
        state: State,
        me: int,
        move: Move,
        blanks: Sequence[Blank | None],
        owners: Any,
        spoken: Spoken | None,
    ) -> None:
        spelt, choices = move.to_dict(), self._choices
        for field, value, blank, known_to in zip(move.form.fields, move.values, blanks, owners, strict=True):
            choices[field.id] = self.audience(blank, known_to) if blank else NOBODY
            self._told_by[field.id] = blank.choices if blank else ()
            self._shown[field.id] = 1 << me
            if value and (field.type.item or field.type).name == "piece":
                self._unshown[field.id] = [value if field.is_set else (value,)] * (self.players + 1)

        def data(viewer: int) -> dict[str, Any]:
            return {"move": {key: each for key, each in spelt.items() if choices.get(key, EVERYONE) & viewer}}

        self._add(
            "move", me, self.fill(state, spoken) if spoken else self._plain_words(me, move, spelt), data
        )

    def _plain_words(self, me: int, move: Move, spelt: dict[str, Any]) -> Text:
        action = word_value(move.action, spaced(move.action))
        parts: list[str | Filled] = [Filled("seat", seat_value(me)), ": ", Filled("action", action)]
        for field, value in zip(move.form.fields, move.values, strict=True):
            if field.id in spelt:
                lead = " " if field.type.name == "piece" else f", {spaced(field.id)} "
                shown = self.values.of(field.type, value)
                parts.append(Filled(field.id, shown, None, EVERYONE, (field.id,), lead))
        return Text("move", [*parts, "."])

    def moved(
        self,
        state: State,
        me: int,
        giver: Any,
        taker: Any,
        pieces: Sequence[int],
        places: tuple[int | None, int | None],
        details: tuple[str | None, bool, bool],
        spoken: Spoken | None,
    ) -> None:
        """The second of `places` is a cell, or in a pile 0 for underneath and -1 for on top."""
        (choice, from_top, to_top), (whence, where) = details, places
        source, target = self._place(state, giver), self._place(state, taker)
        saw = source.top_audience if from_top else source.audience
        sees = target.top_audience if to_top else target.audience
        audience = saw | sees
        uncovers = source.zone.seen_by == "top" and bool(giver)
        reveals = uncovers or bool(sees & ~saw & ~layout.SPECTATORS)
        self._show(choice, pieces, audience)
        kinds = self._kinds(pieces)
        public: dict[str, Any] = {
            "from": source.pointer(whence),
            "to": target.pointer(where) if isinstance(taker, Grid) else target.pointer(),
            "count": len(kinds),
        }
        if isinstance(taker, Grid) and where is not None:
            public["to"]["rotation"] = taker.rotation_at(where) if sees == EVERYONE else None
        elif to_top or where is not None or len(taker) == len(kinds):
            public["to"]["index"] = 0 if where == 0 else len(taker) - len(kinds)
        if spoken and spoken[0].parts:
            text = self.fill(state, spoken, audience)
        else:
            if spoken or choice or self._summaries:
                public["told"] = True
            counted = capitalised(self.values.counted(len(kinds)))
            listing = capitalised(self.values.of(PIECES, pieces)) if len(kinds) <= 5 else counted
            text = Text(
                "transfer.one" if len(kinds) == 1 else "transfer.several",
                [
                    Filled("pieces", listing, counted, audience),
                    " goes from " if len(kinds) == 1 else " go from ",
                    Filled("from", source.value(whence)),
                    " to ",
                    Filled("to", target.value(where if isinstance(taker, Grid) else None)),
                    ".",
                ],
            )

        def data(viewer: int) -> dict[str, Any]:
            return {**public, "pieces": kinds if audience & viewer else []}

        self._add("transfer", me, text, data, (audience,), reveals)

    def dealt(
        self,
        state: State,
        me: int,
        giver: Any,
        hands: list[list[int]],
        pieces: list[int],
        spoken: Spoken | None,
        receivers: list[int] | None = None,
    ) -> None:
        """Without `receivers`, the pieces went round evenly."""
        self._summaries += spoken is not None
        for owner, hand in enumerate(hands):
            share = pieces[owner :: len(hands)]
            if receivers is not None:
                share = [piece for piece, seat in zip(pieces, receivers, strict=True) if seat == owner]
            if share:
                self.moved(state, me, giver, hand, share, (None, -1), (None, False, False), None)
        if spoken:
            self._summaries -= 1
            self.said(state, me, spoken)

    def shuffled(self, state: State, me: int, pile: list[int], spoken: Spoken | None) -> None:
        place = self._place(state, pile)
        pointer = place.pointer()
        plain = Text("shuffle", [Filled("zone", capitalised(place.value())), " is shuffled."])
        text = self.fill(state, spoken) if spoken else plain
        self._add(
            "shuffle", me, text, lambda _: pointer, (), True, pointer | {"order": self._kinds(pile[::-1])}
        )

    def swapped(self, state: State, me: int, one: Any, other: Any, spoken: Spoken | None) -> None:
        a, b = self._place(state, one), self._place(state, other)
        first, second = Filled("zone", capitalised(a.value())), Filled("zone2", b.value())
        text = Text("swap", [first, " and ", second, " change places."])
        data = {"zones": [a.pointer(), b.pointer()]}
        reveals = a.audience != b.audience or "top" in (a.zone.seen_by, b.zone.seen_by)
        self._add("swap", me, self.fill(state, spoken) if spoken else text, lambda _: data, (), reveals)

    def revealed(
        self,
        state: State,
        me: int,
        pieces: Any,
        seats: Any,
        choice: str | None,
        lying: tuple[Any, int | None] | None,
        spoken: Spoken | None,
    ) -> None:
        """`lying` is their zone and their place in it, if the rule named those."""
        self._pieces += len(pieces)
        pieces = [piece for piece in pieces if piece]
        if not pieces:
            return
        audience = EVERYONE if seats is None else sum({audience_of(seat) for seat in seats})
        self._show(choice, pieces, audience)
        public = {"to": None if seats is None else sorted(set(seats)), "count": len(pieces)}
        secret: dict[str, Any] = {"pieces": self._kinds(pieces)}
        whom = "Everyone" if seats is None else Filled("seats", seats_value(sorted(set(seats))))
        shown = Filled("pieces", self.values.of(PIECES, pieces), self.values.counted(len(pieces)), audience)
        parts: list[str | Filled] = [whom, " can see ", shown]
        if lying:
            place = self._place(state, lying[0])
            secret["from"] = place.pointer(lying[1])
            lead = " on " if place.zone.frame else " in "
            parts.append(Filled("zone", place.value(lying[1]), None, audience, (), lead))
        text = Text("reveal.to-all" if seats is None else "reveal.to-some", [*parts, "."])

        def data(viewer: int) -> dict[str, Any]:
            return public | (secret if audience & viewer else {"pieces": []})

        self._add(
            "reveal", me, self.fill(state, spoken, audience) if spoken else text, data, (audience,), True
        )

    def rolled(
        self,
        state: State,
        me: int,
        die: str,
        faces: list[int],
        var: Var,
        owner: int | None,
        spoken: Spoken | None,
    ) -> None:
        self._pieces += len(faces)
        audience, public = var.audience(owner, self.players), {"die": die, "count": len(faces)}
        numbers = list_value([number_value(face) for face in faces])
        shown = Filled("faces", numbers, hidden_value("in secret"), audience)
        plain = Text("roll", [Filled("seat", seat_value(me)), " rolls ", shown, "."])
        text = self.fill(state, spoken) if spoken else plain
        chance = {"die": die, "faces": faces}
        self._add(
            "roll",
            me,
            text,
            lambda v: public | {"faces": faces if audience & v else []},
            (audience,),
            True,
            chance,
        )

    def picked(self, index: int, among: int) -> None:
        self._add("pick", None, Text("pick", []), lambda _: None, (), True, {"picked": index, "among": among})

    def said(self, state: State, me: int, spoken: Spoken) -> None:
        if spoken[0].parts:
            self._add("say", me, self.fill(state, spoken), lambda _: {})

    def turn_began(self, state: State, me: int) -> None:
        data = {"turn": state[layout.TURN]}
        text = Text("turn", ["It is ", Filled("seat", seat_value(me)), "'s turn."])
        self._add("turn", me, text, lambda _: data)

    def phase_began(self, state: State, phase: str) -> None:
        data = {"phase": phase, "round": state[layout.ROUND]}
        text = Text("phase", ["Next: ", Filled("phase", word_value(phase, spaced(phase))), "."])
        self._add("phase", None, text, lambda _: data)
