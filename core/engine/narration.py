"""Turns what compiled rules report into log entries, by the visibility that zones and vars declare."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from turnout.core import limits
from turnout.core.engine.events import Entry, Log, groups_of_viewers, public_entry
from turnout.core.engine.speech import Speaker, Text, Veil, own_wording
from turnout.core.engine.watching import audience_of_all
from turnout.core.language.types import PIECE, list_of
from turnout.core.messages import (
    Message,
    Value,
    capitalised,
    hidden_value,
    list_value,
    message,
    number_value,
    seat_value,
    seats_value,
    spaced,
    word_value,
    wording,
)
from turnout.core.runtime import layout
from turnout.core.runtime.grid import Grid
from turnout.core.runtime.layout import EVERYONE, State, Var, audience_of
from turnout.core.runtime.moves import Move
from turnout.core.runtime.pieces import Held, Secret, each_of, held_in
from turnout.core.runtime.sentences import Spoken

if TYPE_CHECKING:
    from turnout.core.engine.machine import Machine

Data = dict[str, Any]

PIECES = list_of(PIECE)
_MOVE_CHARACTERS = 200_000
_MOVE_PIECES = 50_000

_ONE_GOES = wording("transfer.one", "{pieces} goes from {from} to {to}.")
_SEVERAL_GO = wording("transfer.several", "{pieces} go from {from} to {to}.")
_SHUFFLED = wording("shuffle", "{zone} is shuffled.")
_SWAPPED = wording("swap", "{zone} and {zone2} change places.")
_ROLLS = wording("roll", "{seat} rolls {faces}.")
_TURN = wording("turn", "It is {seat}'s turn.")
_PHASE = wording("phase", "Next: {phase}.")
_PICKED = wording("pick", "")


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
    text: Text
    data: Data | None  # None for an event that nobody gets
    audience: int
    instead: Data | None  # for those outside the audience
    reveals: bool
    chance: Any
    cause: dict[str, str]


class Narrator(Speaker):
    """Hears one move. While it is `listening`, compiled rules call the methods that take a state."""

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine, machine.tells_twins_apart)
        self.listening = True  # until the log of this move is full
        self._drafts: list[_Draft] = []
        self._causes: list[dict[str, str]] = [{}]
        self._characters = self._pieces = self._summaries = 0

    def _add(
        self,
        type: str,
        seat: int | None,
        text: Text,
        data: Data | None,
        audience: int = EVERYONE,
        instead: Data | None = None,
        reveals: bool = False,
        chance: Any = None,
    ) -> None:
        characters = self._characters + len(text.wording.template)
        for value in text.values.values():
            characters += len(value["text"])
        self._characters, drafts = characters, self._drafts
        drafts.append(_Draft(type, seat, text, data, audience, instead, reveals, chance, self._causes[-1]))
        if len(drafts) >= limits.EVENTS or characters > _MOVE_CHARACTERS or self._pieces > _MOVE_PIECES:
            self.listening = False

    def forget_the_deal(self) -> None:
        """A given position replaces what the set-up dealt. What chance gave stays, for the record."""
        by_chance = (draft for draft in self._drafts if draft.chance is not None)
        self._drafts = [msgspec.structs.replace(draft, data=None) for draft in by_chance]
        self.mixed()

    def entries(self) -> list[Entry]:
        self.settle()
        entries = []
        for draft in self._drafts:
            versions = [] if draft.data is None else self._versions(draft, draft.data)
            entry = {"type": draft.type, "seat": draft.seat, "reveals": draft.reveals, "versions": versions}
            entries.append(entry if draft.chance is None else entry | {"chance": draft.chance})
        if not self.listening:
            overflow = message("overflow", "More happened than the log can hold.")
            entries.append(public_entry("say", None, self.players, {}, overflow))
            entries[-1]["reveals"] = True
        return entries

    def _versions(self, draft: _Draft, data: Data) -> list[Data]:
        text, masks, versions = draft.text, {draft.audience}, []
        if text.veils:
            masks.update(text.settle())
        known = {}  # who may know each choice of a move
        for choice, secrets in self.choices.items() if draft.type == "move" else ():
            if secrets and (audience := audience_of_all(secrets)) != EVERYONE:
                known[choice] = audience
                masks.add(audience)
        for bit, viewers in groups_of_viewers(self.players, frozenset(masks)):
            seen = data if draft.audience & bit or draft.instead is None else draft.instead
            if known:
                seen = {"move": _choices_known(data["move"], known, bit)}
            said, words = text.as_read(bit)
            versions.append(
                {"viewers": [*viewers], "data": seen | draft.cause, "text": words, "message": said}
            )
        return versions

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
        data = data | {"told": True} if self._summaries else data
        self._add(type, seat, Text(own_wording(said["id"], said["template"]), said["values"]), data)

    def _kinds(self, pieces: Sequence[int]) -> list[str]:
        self._pieces += len(pieces)
        return [*map(self.deck.kinds.__getitem__, pieces)]

    def played(self, state: State, me: int, move: Move, spoken: Spoken | None) -> None:
        spelt = move.to_dict()
        text = self.fill(state, spoken) if spoken else self._plain_words(me, move, spelt)
        self._add("move", me, text, {"move": spelt})

    def _plain_words(self, me: int, move: Move, spelt: dict[str, Any]) -> Text:
        template, veils = "{seat}: {action}", []
        values = {"seat": seat_value(me), "action": word_value(move.action, spaced(move.action))}
        for field, value in zip(move.form.fields, move.values, strict=True):
            if field.id in spelt:
                lead = " " if field.type.name == "piece" else f", {spaced(field.id)} "
                template += f"{lead}{{{field.id}}}"
                values[field.id] = self.values.of(field.type, value)
                veils.append(Veil(field.id, None, EVERYONE, (*self.choices[field.id],), lead))
        return Text(own_wording("move", f"{template}."), values, veils)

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
        source, target = self.place(state, giver), self.place(state, taker)
        on_a_grid = isinstance(taker, Grid)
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
            held = held_in(named[0])
            for piece in held:
                is_chosen |= piece.chosen
            self.show(held, named[1], audience)
            was_placed = held and not is_chosen and held[0].zone is giver
            whence = whence if was_placed or isinstance(giver, Grid) else None
        kinds, cell = self._kinds(pieces), where if on_a_grid else None
        data: Data = {"from": source.pointer(whence), "to": target.pointer(cell), "count": len(kinds)}
        if how in ("top", "bottom") and isinstance(giver, list):
            data["from"]["end"] = how
        if on_a_grid:
            data["to"]["rotation"] = taker.rotation_at(where) if sees == EVERYONE else None
        else:
            data["to"]["index"] = first
        if spoken and not spoken[0].is_silence:
            text = self.fill(state, spoken, _known_to(pieces, audience))
        else:
            if spoken or is_chosen or self._summaries:
                data["told"] = True
            text = self._transfer_in_words(pieces, audience, source.value(whence), target.value(cell))
        data["pieces"] = kinds
        instead: Data | None = None if audience == EVERYONE else data | {"pieces": []}
        self._add("transfer", me, text, data, audience, instead, reveals)

    def _transfer_in_words(self, pieces: Sequence[int], audience: int, source: Value, target: Value) -> Text:
        count, veils = len(pieces), []
        listing = self.values.of(PIECES, pieces) if count <= 5 else self.values.counted(count)
        if audience != EVERYONE:
            veils.append(Veil("pieces", capitalised(self.values.counted(count)), audience))
        values = {"pieces": capitalised(listing), "from": source, "to": target}
        return Text(_ONE_GOES if count == 1 else _SEVERAL_GO, values, veils)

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
        text = self.fill(state, spoken) if spoken else Text(_SHUFFLED, {"zone": capitalised(place.value())})
        self._add(
            "shuffle", me, text, pointer, reveals=True, chance=pointer | {"order": self._kinds(pile[::-1])}
        )

    def swapped(self, state: State, me: int, one: Any, other: Any, spoken: Spoken | None) -> None:
        a, b = self.place(state, one), self.place(state, other)
        self.mixed(one, other)
        text = Text(_SWAPPED, {"zone": capitalised(a.value()), "zone2": b.value()})
        data = {"zones": [a.pointer(), b.pointer()]}
        reveals = a.audience != b.audience or "top" in (a.zone.seen_by, b.zone.seen_by)
        self._add("swap", me, self.fill(state, spoken) if spoken else text, data, reveals=reveals)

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
        values = {} if seats is None else {"seats": seats_value(sorted(set(seats)))}
        values["pieces"] = self.values.of(PIECES, pieces)
        template = "Everyone can see {pieces}" if seats is None else "{seats} can see {pieces}"
        veils = [Veil("pieces", self.values.counted(len(pieces)), audience)]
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
            template, values["zone"] = f"{template}{lead}{{zone}}", place.value(at)
            veils.append(Veil("zone", None, audience, (), lead))
        id = "reveal.to-all" if seats is None else "reveal.to-some"
        text = Text(own_wording(id, f"{template}."), values, veils)
        said = self.fill(state, spoken, _known_to(pieces, audience)) if spoken else text
        self._add("reveal", me, said, public | secret, audience, public | {"pieces": []}, reveals=True)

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
        veil = Veil("faces", hidden_value("in secret"), audience)
        plain = Text(_ROLLS, {"seat": seat_value(me), "faces": numbers}, [veil])
        text = self.fill(state, spoken) if spoken else plain
        data, instead = public | {"faces": faces}, public | {"faces": []}
        self._add("roll", me, text, data, audience, instead, True, {"die": die, "faces": faces})

    def picked(self, index: int, among: int) -> None:
        self._add(
            "pick", None, Text(_PICKED, {}), None, reveals=True, chance={"picked": index, "among": among}
        )

    def said(self, state: State, me: int, spoken: Spoken) -> None:
        if not spoken[0].is_silence:
            self._add("say", me, self.fill(state, spoken), {})

    def turn_began(self, state: State, me: int) -> None:
        self._add("turn", me, Text(_TURN, {"seat": seat_value(me)}), {"turn": state[layout.TURN]})

    def phase_began(self, state: State, phase: str) -> None:
        text = Text(_PHASE, {"phase": word_value(phase, spaced(phase))})
        self._add("phase", None, text, {"phase": phase, "round": state[layout.ROUND]})


def _choices_known(move: Data, audiences: dict[str, int], viewer: int) -> Data:
    return {key: each for key, each in move.items() if audiences.get(key, EVERYONE) & viewer}


def _known_to(pieces: Sequence[int], audience: int) -> Sequence[int]:
    face = None if audience == EVERYONE else Secret(audience)
    return [Held.like(int(piece), face) for piece in pieces]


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
