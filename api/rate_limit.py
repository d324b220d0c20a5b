"""A token bucket for each address. It holds a minute's requests, so a burst of play is not slowed."""

from __future__ import annotations

import math
import time

from cachetools import LRUCache

from turnout.api.callers import payer_at
from turnout.api.problems import Refusal

_ADDRESSES = 50_000


class RateLimit:
    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._buckets: LRUCache[str, tuple[float, float]] = LRUCache(_ADDRESSES)

    def spend(self, address: str, cost: int) -> None:
        if not self._per_minute:
            return
        address = payer_at(address)
        now, per_second, cost = time.monotonic(), self._per_minute / 60, min(cost, self._per_minute)
        left, then = self._buckets.get(address, (self._per_minute, now))
        left = min(self._per_minute, left + (now - then) * per_second)
        if left < cost:
            wait = math.ceil((cost - left) / per_second)
            detail = f"One address may make {self._per_minute:,} requests a minute. Try again in {wait} s."
            raise Refusal("rate_limited", detail, retry_after=wait)
        self._buckets[address] = (left - cost, now)
