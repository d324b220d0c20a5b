"""Who caused the work under way, and so pays for it."""

from __future__ import annotations

import hashlib
import ipaddress
import time
from contextvars import ContextVar
from functools import lru_cache
from typing import Literal, NamedTuple

Chore = Literal["answer", "clock", "bots"]


class Cause(NamedTuple):
    payer: str | None = None  # None is the operator
    # With no request: a bot's answer to a person, a clock that ran out, or bots that nobody is waiting for.
    chore: Chore | None = None

    @property
    def is_operator(self) -> bool:
        return self.payer is None


_OPERATOR = Cause()
_cause: ContextVar[Cause] = ContextVar("turnout.cause")
_began: ContextVar[float] = ContextVar("turnout.began", default=0)


def current() -> Cause:
    return _cause.get(_OPERATOR)


def act_for(cause: Cause) -> None:
    """For the rest of this task."""
    _cause.set(cause)
    _began.set(time.monotonic())


def began() -> float:
    return _began.get()


@lru_cache(maxsize=4096)
def payer_at(address: str) -> str:
    """One household has a whole IPv6 network. A digest keeps addresses out of plain sight in the database."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        pass
    else:
        address = str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))
    return hashlib.sha256(address.encode(errors="replace")).hexdigest()[:12]
