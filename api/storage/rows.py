"""What goes into the store and comes out of it. Documents are opaque bytes here."""

from __future__ import annotations

import json
from typing import NamedTuple


class GameRow(NamedTuple):
    id: str
    seq: int
    status: str
    variant: str
    digest: str
    listed_at: int | None
    changed_at: float
    due_at: float | None
    setup: bytes
    state: bytes
    snapshot: bytes | None
    stored_bytes: int = 0
    payer: str | None = None


class ChangeRow(NamedTuple):
    game_id: str
    seq: int
    heard: bytes
    play: bytes | None
    log: bytes

    @property
    def size(self) -> int:
        return 64 + len(self.heard) + len(self.play or b"") + len(self.log)


class ReplyRow(NamedTuple):
    game_id: str
    key: str
    fingerprint: str
    body: bytes

    @property
    def size(self) -> int:
        return 256 + len(self.body)


class Advance(NamedTuple):
    """A game one seq further on. It is stored only if the game is still at the seq before."""

    game: GameRow
    change: ChangeRow
    reply: ReplyRow | None = None


def as_label(value: object) -> str:
    """Metadata is compared as text, since a command line cannot tell 2 from "2"."""
    return value if isinstance(value, str) else json.dumps(value)
