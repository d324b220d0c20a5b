"""A whole table written out in public terms, and read back: for `given`, snapshots and tests."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from operator import itemgetter
from typing import TYPE_CHECKING, Any

import msgspec

from turnout.core.engine import circumstances
from turnout.core.errors import SetupError, did_you_mean, shown
from turnout.core.language.deck import Deck
from turnout.core.language.types import CELL, INT, NUMERAL, PIECE, SEAT, Type, list_of
from turnout.core.runtime import layout
from turnout.core.runtime.cells import coordinates
from turnout.core.runtime.codec import from_public, to_public
from turnout.core.runtime.faults import Fault
from turnout.core.runtime.grid import Grid
from turnout.core.runtime.layout import Holder, State, Zone, pieces_in

if TYPE_CHECKING:
    from turnout.core.engine.machine import Machine

Spell = Callable[[Any, Deck], Any]

_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def spell_zone(contents: Any, deck: Deck, skipping: int = 0) -> list[Any]:
    kinds = deck.kinds
    if not isinstance(contents, Grid):
        return [kinds[piece] for piece in contents]
    turned = contents.rotations.get
    return [
        {"kind": kinds[piece], "cell": coordinates(cell), "rotation": turned(cell, 0)}
        for cell, piece in islice(contents.pieces.items(), skipping, None)
    ]


def encode_zone(contents: Any, deck: Deck) -> Any:
    """As `spell_zone`, but only for msgspec to encode. A grid keeps its JSON, and adds new pieces to it."""
    if type(contents) is list:
        return itemgetter(*contents)(deck.kinds) if len(contents) > 1 else spell_zone(contents, deck)
    count, items = contents.spelt
    if count < len(contents.pieces):
        more = msgspec.json.encode(spell_zone(contents, deck, count))[1:-1]
        items = b"%b,%b" % (items, more) if items else more
        contents.spelt = len(contents.pieces), items
    return msgspec.Raw(b"[%b]" % items)


def spell_position(machine: Machine, state: State, spell: Spell = spell_zone) -> dict[str, Any]:
    """Every zone, and every var that is not worked out from them."""
    deck, position = machine.deck, {}
    for zone in machine.layout.zones.values():
        held = state[zone.slot]
        position[zone.name] = [spell(each, deck) for each in held] if zone.per else spell(held, deck)
    for var in machine.layout.vars.values():
        if var.is_plain and not (var.per or var.derived):
            position[var.name] = state[var.slot]
        elif not var.derived:
            position[var.name] = to_public(
                list_of(var.type) if var.per else var.type, state[var.slot], deck.kinds
            )
    return position


def read_value(machine: Machine, type: Type, value: Any) -> Any:
    """As `from_public`, but numbers and flags may come as text, as they do from YAML."""
    return from_public(type, _untexted(type, value), machine.deck.numbers, machine.players)


def _untexted(type: Type, value: Any) -> Any:
    if isinstance(value, list | tuple) and type.name in ("cell", "list"):
        return [_untexted(type.item or INT, item) for item in value]
    if type.name == "piece" and isinstance(value, int) and not isinstance(value, bool):
        return shown(value)
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    if type.optional and word in ("none", "null", "~", ""):
        return None
    if type.name in ("int", "seat") and NUMERAL.fullmatch(word):
        return int(word)
    return _WORDS.get(word, value) if type.name == "bool" else str(value)


def read_zone(machine: Machine, zone: Zone, written: Any) -> Any:
    if not isinstance(written, list | tuple):
        raise ValueError(f"Expected a list, not {shown(written)}.")
    if zone.frame is None:
        numbers = machine.deck.numbers
        try:
            return [numbers[kind] for kind in written]
        except (KeyError, TypeError):
            return read_value(machine, list_of(PIECE), written)
    grid = zone.frame.new_grid()
    for item in written:
        if not isinstance(item, Mapping) or not {"kind", "cell"} <= item.keys() <= {
            "kind",
            "cell",
            "rotation",
        }:
            raise ValueError(f"A piece on a grid is written as {{kind, cell, rotation}}, not {shown(item)}.")
        piece, cell = read_value(machine, PIECE, item["kind"]), read_value(machine, CELL, item["cell"])
        try:
            grid.put(piece, cell, read_value(machine, INT, item.get("rotation", 0)) % 4)
        except Fault as fault:
            raise ValueError(f"{str(fault).capitalize()}.") from None
    return grid


def by_owner(machine: Machine, holder: Holder, written: Any) -> Iterator[tuple[int | None, Any]]:
    if not holder.per:
        return iter([(None, written)])
    owners = holder.owners(machine.players)
    if isinstance(written, Mapping):
        pairs = [(read_value(machine, SEAT, seat), value) for seat, value in written.items()]
    elif isinstance(written, list | tuple):
        pairs = list(enumerate(written))
    else:
        raise ValueError(f"Expected a list with an entry for each {holder.per}, not {shown(written)}.")
    if any(owner >= owners for owner, _ in pairs):
        raise ValueError(f"There are only {owners} {holder.per}s.")
    return iter(pairs)


class Given:
    """A position to start from. It need not be whole: what it leaves out stays as the set-up made it."""

    def __init__(self, machine: Machine, written: Any) -> None:
        self._machine = machine
        self.zones: list[tuple[Zone, int | None, Any]] = []
        self.vars: list[tuple[Holder, int | None, Any]] = []
        self.turn: int | None = None
        self.phase: int | None = None
        self.round = 1
        self._kept: dict[str, Any] = {"played_by": {}} if machine.layout.watched else {}
        if not isinstance(written, Mapping):
            raise SetupError(
                f"'given' maps the names of zones and vars to what they hold; it cannot be {shown(written)}."
            )
        for name, value in written.items():
            try:
                self._read(str(name), value)
            except ValueError as error:
                raise SetupError(f"given.{name}: {error}") from None

    def _read(self, name: str, written: Any) -> None:
        machine = self._machine
        zones, vars_, phases = machine.layout.zones, machine.layout.vars, [p.id or "" for p in machine.phases]
        if name in zones:
            pairs = [
                (owner, held) for owner, held in by_owner(machine, zones[name], written) if held is not None
            ]
            self.zones += [
                (zones[name], owner, read_zone(machine, zones[name], held)) for owner, held in pairs
            ]
        elif name in vars_:
            var = vars_[name]
            if var.derived:
                raise ValueError("It is always worked out from the rest, so it cannot be given.")
            pairs = [
                (owner, value)
                for owner, value in by_owner(machine, var, written)
                if value is not None or not var.per
            ]
            self.vars += [(var, owner, read_value(machine, var.type, value)) for owner, value in pairs]
        elif name in circumstances.names_in_use(machine.layout):
            self._kept[name] = written
        elif name == "turn":
            self.turn = read_value(machine, SEAT, written)
        elif name == "round":
            self.round = read_value(machine, INT, written)
        elif name == "phase" and written in phases:
            self.phase = phases.index(written)
        elif name == "phase":
            raise ValueError(f"{shown(written)} is not a phase.{did_you_mean(str(written), phases)}")
        else:
            known = [*zones, *vars_, "turn", "phase", "round", *circumstances.names_in_use(machine.layout)]
            raise ValueError(f"There is no such zone or var.{did_you_mean(name, known)}")

    def lay_out(self, state: State) -> None:
        """Takes the given pieces from wherever they are, keeping other zones as full as they were where it
        can.
        """
        machine = self._machine
        spare: list[int] = []
        for zone, owner, _ in self.zones:
            spare += pieces_in(zone.held(state, owner))
        fixed = {(zone, owner) for zone, owner, _ in self.zones}
        others = [
            (z, held)
            for z, o, held in machine.layout.all_zones(state, machine.players)
            if (z, o) not in fixed
        ]
        home = next((z for z in machine.layout.zones.values() if "starts_with" in z.node), None)
        stock = next((held for zone, held in others if zone is home), None)
        aside = state[layout.ASIDE] = list(state[layout.ASIDE])
        piles = sorted((held for zone, held in others if not zone.frame), key=lambda held: held is not stock)
        holes: list[tuple[list[int], int]] = []
        for piece in (piece for _, _, contents in self.zones for piece in pieces_in(contents)):
            self._find(
                piece,
                [spare, *piles[:1], aside] if stock is not None else [spare, aside],
                piles,
                holes,
                others,
            )
        for pile, index in reversed(holes):
            if spare or stock:
                pile.insert(index, (spare or stock or []).pop(0))
        if stock is not None:
            stock[:0] = spare
        else:
            aside += spare
        for zone, owner, contents in self.zones:
            zone.store(state, owner, contents.copy())

    def _find(
        self,
        piece: int,
        free: list[list[int]],
        piles: list[list[int]],
        holes: list[tuple[list[int], int]],
        others: list[tuple[Zone, Any]],
    ) -> None:
        for pile in free:
            if piece in pile:
                return pile.remove(piece)
        for pile in piles:
            if piece in pile:
                holes.append((pile, pile.index(piece)))
                return pile.remove(piece)
        deck = self._machine.deck
        wanted = Counter(piece for _, _, contents in self.zones for piece in pieces_in(contents))[piece]
        grids = [zone.name for zone, held in others if zone.frame and piece in pieces_in(held)]
        if grids and wanted <= deck.counts[piece]:
            raise SetupError(
                f"given: the set-up laid '{deck.kinds[piece]}' on '{grids[0]}'. Give '{grids[0]}' too."
            )
        raise SetupError(
            f"given: it has {wanted} of '{deck.kinds[piece]}', and the deck has {deck.counts[piece]}."
        )

    def keep(self, state: State, name: str) -> None:
        """Sets one of the things that the engine keeps, if it is given."""
        try:
            if name in self._kept:
                circumstances.GIVERS[name](self._machine, state, self._kept[name])
        except ValueError as error:
            raise SetupError(f"given.{name}: {error}") from None

    def set_vars(self, state: State) -> None:
        for var, owner, value in self.vars:
            var.store(state, owner, value)
