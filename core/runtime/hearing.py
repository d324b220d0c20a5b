"""How the runtime reaches the narrator, in a game that has one."""

from __future__ import annotations

from typing import Any

from turnout.core.messages import Message
from turnout.core.runtime.layout import LISTENER, State


def is_heard(state: State) -> bool:
    return getattr(state[LISTENER], "listening", False)


def announce(state: State, type: str, seat: int | None, data: dict[str, Any], said: Message) -> None:
    """An event that is the same for every viewer."""
    if is_heard(state):
        state[LISTENER].announced(type, seat, data, said)
