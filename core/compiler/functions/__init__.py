"""The functions of the language.

Each is one registered Python function that checks a call and compiles it.
"""

from turnout.core.compiler.functions import grids, lists, routes, table  # noqa: F401  (they register themselves)
from turnout.core.compiler.functions.registry import FUNCTIONS, call_function

__all__ = ["FUNCTIONS", "call_function"]
