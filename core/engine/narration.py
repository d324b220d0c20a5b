"""Turns what compiled rules report into log entries, by the visibility that zones and vars declare."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from turnout.core import limits
from turnout.core.engine.events import Entry, Log, Version, entry_for, public_entry
from turnout.core.runtime import layout
from turnout.core.runtime.cells import coordinates
from turnout.core.runtime.grid import Grid
from turnout.core.runtime.layout import EVERYONE, NOBODY, State, Var, Zone, audience_of
from turnout.core.runtime.moves import Move
from turnout.core.runtime.operations import without
from turnout.core.runtime.sentences import Blank, Filled, Spoken, concealed, in_words, joined
from turnout.core.runtime.types import PIECE, list_of

if TYPE_CHECKING:
    from turnout.core.engine.machine import Machine

PIECES = list_of(PIECE)
_WORDS_FUEL = limits.FUEL // 10  # for all the sentences of one move
_MOVE_CHARACTERS = 200_000
_MOVE_PIECES = 50_000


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
        self._fuel = _WORDS_FUEL

    def audience(self, blank: Blank, owners: Sequence[int | None]) -> int:
        audience = EVERYONE
        for holder, owner in zip(blank.holders, owners, strict=True):
            audience &= holder.audience(owner, self.players) if holder else NOBODY
        return audience

    def fill(self, state: State, spoken: Spoken, moved: int = EVERYONE) -> list[Filled]:
        sentence, function, arguments = spoken
        kept, state[layout.FUEL] = state[layout.FUEL], self._fuel
        try:
            values = iter(function(state, *arguments))
        except Exception:
            values = iter(())
        self._fuel, state[layout.FUEL] = state[layout.FUEL], kept
        filled = []
        for part in sentence.parts:
            if isinstance(part, str):
                filled.append(Filled(part, part, EVERYONE))
            elif (pair := next(values, None)) is None:
                filled.append(Filled("something", "something", EVERYONE))
            else:
                value, owners = pair
                audience = moved if part.moved else self.audience(part, owners)
                shown = in_words(part.type, value, self.deck)
                filled.append(Filled(shown, concealed(part, value, self.deck), audience, part.choices))
        return filled

    def privately(self, state: State, spoken: Spoken | None, seat: int) -> str:
        """For the mover, who knows its own choices."""
        parts = self.fill(state, spoken) if spoken else []
        return "".join(part.shown if part.audience & audience_of(seat) else part.hidden for part in parts)


class _Draft(NamedTuple):
    """An event whose audiences are not final until the move's effects have shown all that they will."""

    type: str
    seat: int | None
    audiences: tuple[int, ...]
    data: Callable[[int], dict[str, Any] | None]
    text: list[Filled]
    reveals: bool
    chance: Any


class _Place(NamedTuple):
    zone: Zone
    owner: int | None
    audience: int


def _plainly(*parts: str | Filled) -> list[Filled]:
    return [Filled(part, part, EVERYONE) if isinstance(part, str) else part for part in parts]


class Narrator(Speaker):
    """Hears one move. While it is `listening`, compiled rules call the methods that take a state."""

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        self.listening = True  # until the log of this move is full
        self._layout = machine.layout
        self._drafts: list[_Draft] = []
        self._choices: dict[str, int] = {}  # who may know each
        self._told_by: dict[str, tuple[str, ...]] = {}
        self._shown: dict[str, int] = {}
        self._unshown: dict[str, list[Sequence[int]]] = {}  # of each chosen piece or set, by viewer
        self._characters = self._pieces = self._summaries = 0

    def _add(
        self,
        type: str,
        seat: int | None,
        text: list[Filled],
        data: Callable[[int], dict[str, Any] | None],
        audiences: tuple[int, ...] = (),
        reveals: bool = False,
        chance: Any = None,
    ) -> None:
        self._characters += sum(len(part.shown) for part in text)
        self._drafts.append(_Draft(type, seat, audiences, data, text, reveals, chance))
        if (
            len(self._drafts) >= limits.EVENTS
            or self._characters > _MOVE_CHARACTERS
            or self._pieces > _MOVE_PIECES
        ):
            self.listening = False

    def forget_the_deal(self) -> None:
        """A given position replaces what the set-up dealt. What chance gave stays, for the record."""
        self._drafts = [
            draft._replace(data=lambda _: None) for draft in self._drafts if draft.chance is not None
        ]

    def entries(self) -> list[Entry]:
        for choice, told_by in self._told_by.items():
            for earlier in told_by:
                self._choices[choice] &= self._choices[earlier]
            self._choices[choice] |= self._shown.get(choice, NOBODY)
        entries = [self._finished(draft) for draft in self._drafts]
        if not self.listening:
            entries.append(
                public_entry("say", None, self.players, {}, "More happened than the log can hold.")
            )
            entries[-1]["reveals"] = True
        return entries

    def _finished(self, draft: _Draft) -> Entry:
        audiences = []
        for part in draft.text:
            audience = part.audience
            for choice in part.choices:
                audience &= self._choices.get(choice, NOBODY)
            audiences.append(audience)

        def version(viewer: int) -> Version | None:
            data = draft.data(viewer)
            text = "".join(
                p.shown if a & viewer else p.hidden for p, a in zip(draft.text, audiences, strict=True)
            )
            return None if data is None else (data, text)

        masks = {*audiences, *draft.audiences, *(self._choices.values() if draft.type == "move" else ())} - {
            EVERYONE
        }
        entry = entry_for(draft.type, draft.seat, self.players, masks, version, draft.reveals)
        return entry if draft.chance is None else entry | {"chance": draft.chance}

    def _place(self, state: State, contents: Any, top: bool = False) -> _Place:
        zone, owner = self._layout.holder_of(state, contents)
        return _Place(
            zone, owner, EVERYONE if top and zone.seen_by == "top" else zone.audience(owner, self.players)
        )

    def _named(self, place: _Place) -> str:
        name = place.zone.name.replace("_", " ")
        owner = "Team" if place.zone.per == "team" else "Seat"
        return f"the {name}" if place.owner is None else f"{owner} {place.owner}'s {name}"

    def _pointing(self, place: _Place, at: int | None = None) -> dict[str, Any]:
        pointer: dict[str, Any] = {"zone": place.zone.name}
        if place.owner is not None:
            pointer["team" if place.zone.per == "team" else "seat"] = place.owner
        if at is not None and (place.zone.frame or place.zone.fanned):
            pointer |= {"cell": coordinates(at)} if place.zone.frame else {"index": at}
        return pointer

    def _listing(self, pieces: Sequence[int], audience: int) -> Filled:
        counted = self.deck.counted(len(pieces))
        return Filled(in_words(PIECES, pieces, self.deck) if len(pieces) <= 5 else counted, counted, audience)

    def _show(self, choice: str | None, pieces: Sequence[int], audience: int) -> None:
        """A viewer learns a choice once it has seen every piece of it."""
        if choice not in self._unshown:
            return
        unshown = self._unshown[choice]
        for index, viewer in enumerate((None, *range(self.players))):
            if audience & audience_of(viewer):
                unshown[index] = () if [*unshown[index]] == pieces else without(unshown[index], pieces)
                self._shown[choice] |= NOBODY if unshown[index] else audience_of(viewer)

    def summing_up(self, state: State, change: int) -> None:
        """Marks the effects that one `say` is going to stand for."""
        self._summaries += change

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
        spelt = move.to_dict()
        text = _plainly(f"Seat {me}: {move.action.replace('_', ' ')}")
        for field, value, blank, known_to in zip(move.form.fields, move.values, blanks, owners, strict=True):
            self._choices[field.id] = self.audience(blank, known_to) if blank else NOBODY
            self._told_by[field.id] = blank.choices if blank else ()
            self._shown[field.id] = audience_of(me)
            if value and "piece" in (field.type.name, field.type.element.name):
                chosen = value if field.is_set else (value,)
                self._unshown[field.id] = [chosen] * (self.players + 1)
            if field.id in spelt:
                lead = " " if field.type.name == "piece" else f", {field.id} "
                text.append(Filled(lead + in_words(field.type, value, self.deck), "", EVERYONE, (field.id,)))

        def data(viewer: int) -> dict[str, Any]:
            return {
                "move": {
                    key: value for key, value in spelt.items() if self._choices.get(key, EVERYONE) & viewer
                }
            }

        self._add("move", me, self.fill(state, spoken) if spoken else [*text, *_plainly(".")], data)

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
        choice, from_top, to_top = details
        source, target = self._place(state, giver, from_top), self._place(state, taker, to_top)
        audience = source.audience | target.audience
        uncovers = source.zone.seen_by == "top" and bool(giver)
        reveals = uncovers or bool(target.audience & ~source.audience & ~layout.SPECTATORS)
        self._show(choice, pieces, audience)
        kinds = self._kinds(pieces)
        public = {
            "from": self._pointing(source, places[0]),
            "to": self._pointing(target, places[1]),
            "count": len(kinds),
        }
        secret = {"pieces": kinds}
        if isinstance(taker, Grid) and places[1] is not None:
            public["to"]["rotation"] = taker.rotation_at(places[1]) if target.audience == EVERYONE else None  # type: ignore[index]
        verb = " goes" if len(kinds) == 1 else " go"
        whence = f" at {coordinates(places[0])}" if isinstance(giver, Grid) and places[0] else ""
        where = f" at {coordinates(places[1])}" if places[1] is not None else ""
        listing = self._listing(pieces, audience)
        listing = listing._replace(
            shown=listing.shown[:1].upper() + listing.shown[1:], hidden=listing.hidden.capitalize()
        )
        text = _plainly(
            listing, f"{verb} from {self._named(source)}{whence} to {self._named(target)}{where}."
        )
        silenced = spoken is not None and not spoken[0].parts
        spoken = None if silenced else spoken
        flags = {"told": True} if silenced or ((choice or self._summaries) and not spoken) else {}
        self._add(
            "transfer",
            me,
            self.fill(state, spoken, audience) if spoken else text,
            lambda viewer: public | flags | (secret if audience & viewer else {"pieces": []}),
            (audience,),
            reveals,
        )

    def dealt(
        self,
        state: State,
        me: int,
        giver: Any,
        hands: list[list[int]],
        pieces: list[int],
        spoken: Spoken | None,
    ) -> None:
        self._summaries += spoken is not None
        for owner, hand in enumerate(hands):
            if share := pieces[owner :: len(hands)]:
                self.moved(state, me, giver, hand, share, (None, None), (None, False, False), None)
        if spoken:
            self._summaries -= 1
            self.said(state, me, spoken)

    def shuffled(self, state: State, me: int, pile: list[int], spoken: Spoken | None) -> None:
        place = self._place(state, pile)
        name, pointer = self._named(place), self._pointing(place)
        text = self.fill(state, spoken) if spoken else _plainly(f"{name[0].upper()}{name[1:]} is shuffled.")
        self._add(
            "shuffle", me, text, lambda _: pointer, (), True, pointer | {"order": self._kinds(pile[::-1])}
        )

    def swapped(self, state: State, me: int, one: Any, other: Any, spoken: Spoken | None) -> None:
        a, b = self._place(state, one), self._place(state, other)
        name = self._named(a)
        text = _plainly(f"{name[0].upper()}{name[1:]} and {self._named(b)} change places.")
        data = {"zones": [self._pointing(a), self._pointing(b)]}
        reveals = a.audience != b.audience or "top" in (a.zone.seen_by, b.zone.seen_by)
        self._add("swap", me, self.fill(state, spoken) if spoken else text, lambda _: data, (), reveals)

    def revealed(
        self, state: State, me: int, pieces: Any, seats: Any, choice: str | None, spoken: Spoken | None
    ) -> None:
        self._pieces += len(pieces)
        pieces = [piece for piece in pieces if piece]
        if not pieces:
            return
        audience = EVERYONE if seats is None else sum({audience_of(seat) for seat in seats})
        self._show(choice, pieces, audience)
        kinds, public = (
            self._kinds(pieces),
            {"to": None if seats is None else sorted(set(seats)), "count": len(pieces)},
        )
        whom = "Everyone" if seats is None else joined([f"Seat {seat}" for seat in sorted(set(seats))])
        listing = Filled(in_words(PIECES, pieces, self.deck), self.deck.counted(len(pieces)), audience)
        text = self.fill(state, spoken, audience) if spoken else _plainly(f"{whom} can see ", listing, ".")
        self._add(
            "reveal",
            me,
            text,
            lambda v: public | {"pieces": kinds if audience & v else []},
            (audience,),
            True,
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
        shown = Filled(joined([str(face) for face in faces]), "in secret", audience)
        text = self.fill(state, spoken) if spoken else _plainly(f"Seat {me} rolls ", shown, ".")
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
        self._add("pick", None, [], lambda _: None, (), True, {"picked": index, "among": among})

    def said(self, state: State, me: int, spoken: Spoken) -> None:
        if spoken[0].parts:
            self._add("say", me, self.fill(state, spoken), lambda _: {})

    def turn_began(self, state: State, me: int) -> None:
        data = {"turn": state[layout.TURN]}
        self._add("turn", me, _plainly(f"It is Seat {me}'s turn."), lambda _: data)

    def phase_began(self, state: State, phase: str) -> None:
        data = {"phase": phase, "round": state[layout.ROUND]}
        self._add(
            "phase", None, _plainly(f"Next: {phase.replace('-', ' ').replace('_', ' ')}."), lambda _: data
        )
