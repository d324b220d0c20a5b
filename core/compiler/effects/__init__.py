"""The effects of the language. Each is one registered Python function that checks a use and compiles it."""

from turnout.core.compiler.effects import control, order, pieces, variables  # noqa: F401  (they register themselves)
from turnout.core.compiler.effects.registry import EFFECTS, compile_effects

__all__ = ["EFFECTS", "compile_effects"]
