"""Effects. Those that only hand values to the runtime are checked from their declarations in `verbs`."""

from turnout.core.checker.effects import commands, control, pieces, variables  # noqa: F401  (they register)
from turnout.core.checker.effects.uses import EFFECTS, checked_effects, keyword_of

__all__ = ["EFFECTS", "checked_effects", "keyword_of"]
