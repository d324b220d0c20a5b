"""How a running rule fails."""

from typing import NoReturn

from turnout.core.limits import FUEL


class Fault(Exception):
    """A rule cannot go on. The engine adds which rule it was."""


class OutOfFuel(Fault):
    pass


def out_of_fuel() -> NoReturn:
    raise OutOfFuel(f"it ran out of fuel, taking more than {FUEL:,} steps")
