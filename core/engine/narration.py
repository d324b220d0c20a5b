"""Turns what compiled rules report into log entries, by the visibility that zones and vars declare."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from string import Formatter
from typing import TYPE_CHECKING, Any

import msgspec

from turnout.core import limits
from turnout.core.engine.events import Entry, Log, groups_of_viewers, public_entry
from turnout.core.engine.speech import Speaker, Text
from turnout.core.engine.watching import audience_of_all
from turnout.core.language.types import PIECE, list_of
from turnout.core.messages import (
    Message,
    capitalised,
    hidden_value,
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
from turnout.core.runtime.layout import EVERYONE, State, Var, audience_of
from turnout.core.runtime.moves import Move
from turnout.core.runtime.pieces import Held, Secret, each_of
from turnout.core.runtime.sentences import Filled, Spoken

if TYPE_CHECKING:
    from turnout.core.engine.machine import Machine

PIECES = list_of(PIECE)
_MOVE_CHARACTERS = 200_000
_MOVE_PIECES = 50_000


def narrated(machine: Machine, function: Callable[..., Any], state: State, *arguments: Any) -> Any:
    """Runs one step of a game with a narrator listening, and adds what it heard to the state's log."""
    earlier, narrator = state[layout.LISTENER], Narrator(machine)
    state[layout.LISTENER] = narrator
    outcome = function(state, *arguments)
    state[layout.LISTENER] = Log(narrator.entries(), earlier)
    return outcome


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
        super().__init__(machine, machine.tells_twins_apart)
        self.listening = True  # until the log of this move is full
        self._drafts: list[_Draft | Entry] = []  # one that holds no secret may be finished already
        self._known: dict[str, int] = {}  # who may know each choice, in the end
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
        by_chance = (each for each in self._drafts if isinstance(each, _Draft) and each.chance is not None)
        self._drafts = [msgspec.structs.replace(draft, data=lambda _: None) for draft in by_chance]
        self.mixed()

    def entries(self) -> list[Entry]:
        self.settle()
        for choice, secrets in self.choices.items():
            self._known[choice] = audience_of_all(secrets)
        entries = [*map(self._finished, self._drafts)]
        if not self.listening:
            overflow = message("overflow", "More happened than the log can hold.")
            entries.append(public_entry("say", None, self.players, {}, overflow))
            entries[-1]["reveals"] = True
        return entries

    def _finished(self, draft: _Draft | Entry) -> Entry:
        if not isinstance(draft, _Draft):
            return draft
        text, masks, versions = draft.text, {*draft.audiences, *draft.text.settle()}, []
        if draft.type == "move":
            masks.update(self._known.values())
        for bit, viewers in groups_of_viewers(self.players, frozenset(masks)):
            if (data := draft.data(bit)) is not None:
                said, words = text.as_read(bit)
                versions.append(
                    {"viewers": [*viewers], "data": data | draft.cause, "text": words, "message": said}
                )
        entry = {"type": draft.type, "seat": draft.seat, "reveals": draft.reveals, "versions": versions}
        return entry if draft.chance is None else entry | {"chance": draft.chance}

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

    def played(self, state: State, me: int, move: Move, spoken: Spoken | None) -> None:
        spelt, choices = move.to_dict(), self._known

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
                parts.append(Filled(field.id, shown, None, EVERYONE, (*self.choices[field.id],), lead))
        return Text("move", [*parts, "."])

    def moved(
        self,
        state: State,
        me: int,
        giver: Any,
        taker: Any,
        pieces: Sequence[int],
        how: str,
        one: bool = False,
        whence: int | None = None,
        where: int = -1,
        named: tuple[Any, Secret | None] | None = None,
        spoken: Spoken | None = None,
    ) -> None:
        """The pieces were taken from the `top` or `bottom`, `all` at once, by their `place`, or as `named`.

        `where` is a cell, or in a pile 0 for underneath and -1 for on top. Only `one` that moves by itself is
        seen on the top of a pile.
        """
        source, target, on_a_grid = (
            self.place(state, giver),
            self.place(state, taker),
            isinstance(taker, Grid),
        )
        left = len(giver) - len(pieces) * (giver is taker)
        if whence is not None and whence < 0:
            whence += left + 1
        saw = source.top_audience if one and (how == "top" or whence == left) else source.audience
        sees = target.top_audience if one and (on_a_grid or where) else target.audience
        audience = saw | sees
        uncovers = source.zone.seen_by == "top" and bool(giver)
        reveals = uncovers or bool(sees & ~saw & ~layout.SPECTATORS)
        first = where if on_a_grid or not where else len(taker) - len(pieces)
        if giver is taker:
            self.mixed(giver)
        self.left(giver, how, len(pieces), whence, audience)
        self.landed(
            taker,
            range(first, first + len(pieces)) if audience != target.audience else (),
            not where,
            audience,
        )
        is_chosen = False
        if named:
            held = [piece for piece in each_of(named[0]) if isinstance(piece, Held)]
            is_chosen = any(piece.chosen for piece in held)
            self.show(*named, audience)
            was_placed = held and not is_chosen and held[0].zone is giver
            whence = whence if was_placed or isinstance(giver, Grid) else None
        kinds = self._kinds(pieces)
        public: dict[str, Any] = {
            "from": source.pointer(whence),
            "to": target.pointer(where if on_a_grid else None),
        }
        public["count"] = len(kinds)
        if how in ("top", "bottom") and isinstance(giver, list):
            public["from"]["end"] = how
        if on_a_grid:
            public["to"]["rotation"] = taker.rotation_at(where) if sees == EVERYONE else None
        else:
            public["to"]["index"] = first
        if spoken and spoken[0].parts:
            text = self.fill(state, spoken, _known_to(pieces, audience))
        else:
            if spoken or is_chosen or self._summaries:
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
                    Filled("to", target.value(where if on_a_grid else None)),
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
                self.moved(state, me, giver, hand, share, "top")
        if spoken:
            self._summaries -= 1
            self.said(state, me, spoken)

    def shuffled(self, state: State, me: int, pile: list[int], spoken: Spoken | None) -> None:
        place = self.place(state, pile)
        pointer = place.pointer()
        self.mixed(pile)
        plain = Text("shuffle", [Filled("zone", capitalised(place.value())), " is shuffled."])
        text = self.fill(state, spoken) if spoken else plain
        self._add(
            "shuffle", me, text, lambda _: pointer, (), True, pointer | {"order": self._kinds(pile[::-1])}
        )

    def swapped(self, state: State, me: int, one: Any, other: Any, spoken: Spoken | None) -> None:
        a, b = self.place(state, one), self.place(state, other)
        self.mixed(one, other)
        first, second = Filled("zone", capitalised(a.value())), Filled("zone2", b.value())
        text = Text("swap", [first, " and ", second, " change places."])
        data = {"zones": [a.pointer(), b.pointer()]}
        reveals = a.audience != b.audience or "top" in (a.zone.seen_by, b.zone.seen_by)
        self._add("swap", me, self.fill(state, spoken) if spoken else text, lambda _: data, (), reveals)

    def revealed(
        self,
        state: State,
        me: int,
        shown: Any,
        picked_by: Secret | None,
        zone: Any,
        seats: Any,
        spoken: Spoken | None,
    ) -> None:
        """`zone` is the zone, if the rule named all of one."""
        pieces = list(each_of(shown))
        self._pieces += len(pieces) + 1
        if not pieces:
            return
        audience = EVERYONE if seats is None else sum({audience_of(seat) for seat in seats})
        self.show(pieces, picked_by, audience)
        if zone is not None:
            self.show_zone(state, zone, audience)
        public = {"to": None if seats is None else sorted(set(seats)), "count": len(pieces)}
        secret: dict[str, Any] = {"pieces": self._kinds(pieces)}
        whom = "Everyone" if seats is None else Filled("seats", seats_value(sorted(set(seats))))
        listing = Filled("pieces", self.values.of(PIECES, pieces), self.values.counted(len(pieces)), audience)
        parts: list[str | Filled] = [whom, " can see ", listing]
        if lying := _lying(pieces):
            contents, places = lying
            place, at = self.place(state, contents), places[0] if isinstance(shown, int) else None
            secret["from"] = place.pointer(at)
            if isinstance(contents, list) and zone is None and "index" not in secret["from"]:
                ends = {
                    "top": range(len(contents) - len(places), len(contents)),
                    "bottom": range(len(places)),
                }
                secret["from"] |= next(({"end": end} for end, run in ends.items() if places == [*run]), {})
            lead = " on " if place.zone.frame else " in "
            parts.append(Filled("zone", place.value(at), None, audience, (), lead))
        text = Text("reveal.to-all" if seats is None else "reveal.to-some", [*parts, "."])

        def data(viewer: int) -> dict[str, Any]:
            return public | (secret if audience & viewer else {"pieces": []})

        said = self.fill(state, spoken, _known_to(pieces, audience)) if spoken else text
        self._add("reveal", me, said, data, (audience,), True)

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
        said = message("turn", "It is {seat}'s turn.", seat=seat_value(me))
        self._drafts.append(
            public_entry("turn", me, self.players, {"turn": state[layout.TURN]} | self._causes[-1], said)
        )
        self.listening = len(self._drafts) < limits.EVENTS

    def phase_began(self, state: State, phase: str) -> None:
        data = {"phase": phase, "round": state[layout.ROUND]}
        text = Text("phase", ["Next: ", Filled("phase", word_value(phase, spaced(phase))), "."])
        self._add("phase", None, text, lambda _: data)


def _known_to(pieces: Sequence[int], audience: int) -> Sequence[int]:
    face = None if audience == EVERYONE else Secret(audience)
    return [Held.like(int(piece), face=face) for piece in pieces]


def _lying(pieces: Sequence[int]) -> tuple[Any, list[int]] | None:
    """The zone and the places that they were all read from, if they still lie there."""
    held = [
        piece for piece in pieces if isinstance(piece, Held) and piece.place is not None and not piece.chosen
    ]
    zone = held[0].zone if len(held) == len(pieces) else None
    if zone is None or any(piece.zone is not zone for piece in held):
        return None
    there = dict(enumerate(zone)) if isinstance(zone, list) else zone.pieces
    places = [piece.place or 0 for piece in held]
    return (zone, places) if [*map(there.get, places)] == held else None
