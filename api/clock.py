"""The time that games go by: the machine's, and ahead of it only on a server that a test has started so."""

from __future__ import annotations

import os
import time
from pathlib import Path

# Names a file of the seconds by which a test has moved the clock on. Every worker reads it.
AHEAD_FILE = "TURNOUT_TEST_CLOCK"
_ahead = Path(os.environ[AHEAD_FILE]) if os.environ.get(AHEAD_FILE) else None
MOVABLE = _ahead is not None


def now() -> float:
    return time.time() if _ahead is None else time.time() + float(_ahead.read_text())


def move_on(seconds: float) -> None:
    assert _ahead is not None
    written = _ahead.with_suffix(f".{os.getpid()}")
    written.write_text(str(float(_ahead.read_text()) + seconds))
    written.replace(_ahead)
