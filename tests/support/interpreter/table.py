"""Pieces as objects, in zones."""

from turnout.core.runtime import layout
from turnout.core.runtime.cells import coordinates
from turnout.core.runtime.chance import Chance


class Failure(Exception):
    """A rule cannot go on."""


class Piece(int):
    """One physical piece. It equals any other of its kind."""

    def __init__(self, kind):
        self.shown_to, self.played_by = set(), None


class Read(int):
    """A piece as a rule has it: which one it is, if it is not only a kind, and where it was read from."""

    @classmethod
    def of(cls, kind, zone, piece):
        read = cls(kind)
        read.zone, read.piece = zone, piece
        return read


class Zone:
    """`pieces` maps each place to its piece, in order. An imagined grid has no `declared`."""

    def __init__(self, declared, owner, size=None):
        self.declared, self.owner, self.size = declared, owner, declared.size if declared else size
        self.is_grid = declared.is_grid if declared else True
        self.pieces, self.rotations = {}, {}

    def __len__(self):
        return len(self.pieces)

    def listed(self):
        return [*self.pieces.values()]

    def hold(self, pieces):
        self.pieces = dict(enumerate(pieces))

    def read(self, place):
        if not self.is_grid and place is not None and place < 0:
            place += len(self)
        piece = self.pieces.get(place)
        return piece and (Read.of(piece, self, piece) if self.declared else int(piece))

    def lift(self, place):
        if place not in self.pieces:
            raise Failure("nothing lies there")
        piece = self.pieces.pop(place)
        self.rotations.pop(place, None)
        if not self.is_grid:
            self.hold(self.listed())
        return piece

    def inside(self, cell):
        x, y = coordinates(cell)
        return self.size is None or (0 <= x < self.size[0] and 0 <= y < self.size[1])

    def put(self, piece, cell, rotation):
        if cell in self.pieces or not self.inside(cell):
            raise Failure("no piece can go there")
        self.pieces[cell], self.rotations[cell] = piece, rotation % 4

    def imagined(self):
        twin = Zone(None, None, self.size)
        twin.pieces, twin.rotations = dict(self.pieces), dict(self.rotations)
        return twin


class Table:
    """`slots` has the engine's own part of a state, which chance and the order of play work on."""

    def __init__(self, rulebook, players, seed):
        self.rulebook, self.deck, self.players = rulebook, rulebook.deck, players
        self.slots = [None] * layout.FIRST_FREE_SLOT
        for slot in (layout.CURRENT, layout.TURN, layout.PHASE, layout.STEP, layout.ENDS, layout.ENDING):
            self.slots[slot] = 0
        self.slots[layout.ROUND], self.slots[layout.OPENER] = 1, 0
        self.slots[layout.FUEL], self.slots[layout.CHANCE] = 10**18, Chance(seed)
        self.zones = {
            (name, owner): Zone(zone, owner)
            for name, zone in rulebook.zones.items()
            for owner in self.owners(zone)
        }
        self.vars, self.events = {}, []

    def owners(self, holder):
        return {None: [None], "player": range(self.players), "team": range(self.rulebook.teams or 0)}[
            holder.per
        ]

    def team_of(self, seat):
        return seat % (self.rulebook.teams or self.players)

    def key(self, name, seat):
        holder = self.rulebook.zones.get(name) or self.rulebook.vars[name]
        return name, self.team_of(seat) if holder.per == "team" else seat

    def viewers(self, zone, top=False):
        """The seats, and None for spectators, that see a zone or with `top` its top piece."""
        declared, seats = zone.declared, range(self.players)
        if declared.seen_by == "all" or (top and declared.seen_by == "top"):
            return {None, *seats}
        if declared.seen_by in ("nobody", "top"):
            return set()
        if declared.per == "team":
            owning = {seat for seat in seats if self.team_of(seat) == zone.owner}
        elif declared.seen_by == "team":
            owning = {seat for seat in seats if self.team_of(seat) == self.team_of(zone.owner)}
        else:
            owning = {zone.owner}
        return {*seats} - owning if declared.seen_by == "others" else owning

    def in_sight(self, zone, place):
        return self.viewers(zone, place == [*zone.pieces][-1])
