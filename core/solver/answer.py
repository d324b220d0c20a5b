"""What the solver reports."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from turnout.core.solver.puzzle import Layout

Status = Literal["solved", "impossible", "unknown"]


@dataclass(frozen=True)
class Progress:
    stage: str
    geometries: int
    seconds: float


@dataclass(frozen=True)
class Finding:
    """What a search concluded from the tiles and the frame, before the rules have had their say."""

    status: Status
    reason: str = ""
    layout: Layout = field(default_factory=dict)


@dataclass(frozen=True)
class Answer:
    """`solved` has been played to a win, and `impossible` proved. Only `solved` has the last four fields."""

    status: Status
    reason: str
    width: int
    height: int
    geometries: int
    seconds: float
    networks: int | None = None
    moves: list[dict[str, Any]] = field(default_factory=list)
    layout: Layout = field(default_factory=dict)
    record: dict[str, Any] | None = None
