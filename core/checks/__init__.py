"""What catches a rule that loads and is still wrong."""

from turnout.core.checks.clashes import Clash, find_clashes
from turnout.core.checks.examples import Example, Outcome, find_examples
from turnout.core.checks.faults import find_disclosures, find_faults

__all__ = ["Clash", "Example", "Outcome", "find_clashes", "find_disclosures", "find_examples", "find_faults"]
