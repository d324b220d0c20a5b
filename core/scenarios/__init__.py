"""Scenarios: the examples in a rule file, found and run."""

from turnout.core.scenarios.runner import (
    POSTED_SCENARIOS,
    POSTED_SECONDS,
    Outcome,
    Scenario,
    find_scenarios,
    run_scenarios,
)

__all__ = ["POSTED_SCENARIOS", "POSTED_SECONDS", "Outcome", "Scenario", "find_scenarios", "run_scenarios"]
