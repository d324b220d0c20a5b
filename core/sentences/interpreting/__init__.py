"""From clauses to meanings: who "they" are, which clause is the moment, and what kind of rule it all is."""

from turnout.core.sentences.interpreting.scene import Context
from turnout.core.sentences.interpreting.sentence import interpret

__all__ = ["Context", "interpret"]
