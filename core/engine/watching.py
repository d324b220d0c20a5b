"""Follows secrets through one move, so that its words say to each reader just what that reader may know.

A value may be known by those who may know all that it was made from. Audiences only grow while the move goes
on, as pieces are shown and numbers published, and are settled at its end.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from turnout.core.engine.places import Places
from turnout.core.runtime.layout import EVERYONE, NOBODY, Holder, State
from turnout.core.runtime.pieces import Contents, Held, Lens, Secret, each_of, held_in, places_of

T = TypeVar("T")
Faces = dict[int | None, Secret]  # by place; None stands for all the zone as it is


class Watcher(Lens):
    """Generated code calls the methods that give back the value that they are handed."""

    def __init__(self, places: Places, players: int, twins: bool) -> None:
        super().__init__(twins)
        self.players, self.place = players, places.of
        self.choices: dict[str, list[Secret]] = {}  # all that a reader must know, to know each
        self._reading: dict[Secret, None] = {}
        self._made: list[Secret] = []  # those with parts, each after its parts
        self._faces: dict[int, tuple[Contents, Faces]] = {}
        self._fixed: dict[int, Secret] = {}

    def taken(self) -> tuple[Secret, ...]:
        """What has been read since the last time."""
        if not self._reading:
            return ()
        read, self._reading = tuple(self._reading), {}
        return read

    def made_of(self, parts: Sequence[Secret], told: int = NOBODY) -> Secret | None:
        if not parts:
            return None
        self._made.append(secret := Secret(told, parts))
        return secret

    def settle(self) -> None:
        """From here on, `told` is all of a secret's audience."""
        for secret in self._made:
            secret.told |= audience_of_all(secret.parts)

    def known_to(self, value: T, audience: int) -> T:
        if audience != EVERYONE:
            self._reading[self._fixed.setdefault(audience, Secret(audience))] = None
        return value

    def read(self, value: T, holder: Holder, owner: int | None) -> T:
        return self.known_to(value, holder.audience(owner, self.players))

    def recall(self, value: T, secret: Secret | None) -> T:
        if secret is not None:
            self._reading[secret] = None
        return value

    def look(self, value: T) -> T:
        for piece in held_in(value):
            self.recall(piece, piece.face)
        return value

    def look_over(self, state: State, zone: T) -> T:
        """An imagined grid is no zone, and its parts were looked at as it was made."""
        try:
            return self.recall(zone, self.face(state, zone, None))  # type: ignore[arg-type]
        except LookupError:
            return zone

    def face(self, state: State, zone: Contents, place: int | None) -> Secret | None:
        where = self.place(state, zone)
        if where.audience == EVERYONE:
            return None
        if where.top_audience == EVERYONE and place == next(reversed(places_of(zone)), place):
            return None
        return self._faces_of(zone).setdefault(place, Secret(where.audience))

    def _faces_of(self, zone: Contents) -> Faces:
        return self._faces.setdefault(id(zone), (zone, {}))[1]

    def bind(self, value: Any, has_pieces: bool) -> tuple[Any, Secret | None]:
        """A value for later effects. Pieces that a secret picked out get faces of their own, or showing one
        would tell which it was.
        """
        secret = self.made_of(self.taken())
        return self._with_own_faces(value) if secret and has_pieces else value, secret

    def _with_own_faces(self, value: Any) -> Any:
        if isinstance(value, Held) and value.face:
            return Held.like(value, face=self.made_of([value.face]))
        return value if value is None or isinstance(value, int) else [*map(self._with_own_faces, value)]

    def part_of(self, secret: Secret | None) -> Secret | None:
        return secret and self.made_of([secret])

    def choose(
        self, me: int, choice: str, value: Any, has_pieces: bool, is_secret: bool, told_by: Iterable[str]
    ) -> tuple[Any, Secret | None]:
        """A piece is as secret as the offer was, until that very piece is shown. Others are public."""
        parts = []
        for read in self.taken():
            is_chosen = any(read in secrets for secrets in self.choices.values())
            parts.append(read if is_chosen else Secret(read.told))
        for earlier in told_by:
            parts += self.choices[earlier]

        def known() -> Secret | None:
            return Secret(1 << me) if is_secret else self.made_of(parts, 1 << me)

        if not (has_pieces and value):
            secret = known()
            self.choices[choice] = [secret] if secret else []
            return value, secret
        pieces = [Held.like(piece, known(), chosen=True) for piece in each_of(value)]
        self.choices[choice] = [piece.face for piece in pieces if piece.face]
        return tuple(pieces) if isinstance(value, tuple) else pieces[0], None

    def drawn(self, state: State, piece: T) -> T:
        """Those who were only shown the pieces do not know which of them chance picked."""
        if not (isinstance(piece, Held) and piece.face and piece.zone is not None):
            return piece
        return Held.like(piece, face=Secret(self.place(state, piece.zone).audience))  # type: ignore[return-value]

    def show(self, pieces: Any, secret: Secret | None, audience: int) -> None:
        """Those in the audience now know a value: these pieces, and whatever picked them out."""
        if secret is not None:
            secret.told |= audience
        for piece in held_in(pieces):
            if piece.face is not None:
                piece.face.told |= audience

    def show_zone(self, state: State, zone: Contents, audience: int) -> None:
        self.show(None, self.face(state, zone, None), audience)

    def left(self, zone: Contents, how: str, count: int, place: int | None, audience: int) -> None:
        """Pieces have left a zone in sight of the audience. Who saw a face is forgotten once it may have
        shifted.
        """
        if id(zone) not in self._faces:
            return
        faces = self._faces_of(zone)
        faces.pop(None, None)
        if not isinstance(zone, list):
            gone = [cell for cell in faces if cell not in zone.pieces]
        elif how in ("top", "all"):
            gone = [index for index in faces if (index or 0) >= len(zone)]
        else:
            gone = [index for index in faces if ((index or 0) < count if how == "bottom" else index == place)]
        for face in [faces.pop(each) for each in gone]:
            face.told |= audience if how != "named" else NOBODY
        if isinstance(zone, list) and how != "top":
            faces.clear()

    def landed(self, zone: Contents, places: Sequence[int], shifted: bool, audience: int) -> None:
        if not places and id(zone) not in self._faces:
            return
        faces = self._faces_of(zone)
        faces.pop(None, None)
        if shifted:
            faces.clear()
        faces.update((place, Secret(audience)) for place in places)

    def mixed(self, *zones: Contents) -> None:
        for zone in zones or [zone for zone, _ in self._faces.values()]:
            self._faces.pop(id(zone), None)


def audience_of_all(secrets: Iterable[Secret]) -> int:
    audience = EVERYONE
    for secret in secrets:
        audience &= secret.told
    return audience
