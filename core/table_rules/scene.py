"""The place in a rulebook for which a table rule's expression is being spelt out."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from turnout.core.table_rules.roles import Move


@dataclass(frozen=True)
class Scene:
    me: str = "me"
    names: Mapping[str, str] = field(default_factory=dict)  # what the moment gives, such as `piece`
    move: Move | None = None  # the action that this stands in
    is_done: bool = False  # whether the move's own effects have run
    moment: str = ""

    def given(self, **names: str) -> Scene:
        return replace(self, names={**self.names, **names})

    def seen_by(self, seat: str) -> Scene:
        return replace(self, me=seat)

    @property
    def afterwards(self) -> Scene:
        return replace(self, is_done=True)

    @property
    def player(self) -> str:
        return self.names.get("player", self.me)

    @classmethod
    def of(cls, move: Move, moment: str = "") -> Scene:
        names = {"piece": move.piece, "cell": move.cell}
        return cls(names={name: text for name, text in names.items() if text}, move=move, moment=moment)
