"""When work is paid for: with whatever holds it, or as it is done."""

from math import ceil

PAID_UP_FRONT = 200  # a list that may be longer is paid for by its real length
UNCHECKED_STEPS = 800
_FEW_TURNS = 16


def charge_for(turns: int, steps_each: float, unchecked: int = UNCHECKED_STEPS) -> int:
    """What a loop burns for each turn, or 0 if what holds it can pay for them all."""
    allowed = unchecked * (4 if turns <= _FEW_TURNS else 1)
    return 0 if turns * (steps_each + 2) <= allowed else ceil(steps_each + 2)
