"""Trying out house rules before anybody plays with them."""

from collections.abc import Callable
from typing import Any

from turnout.api import jobs, settings
from turnout.api.operations import Call, Routes
from turnout.api.problems import Refusal
from turnout.api.routes.variants import described
from turnout.api.rulebooks import Rulebook
from turnout.api.wire import variants as wire
from turnout.api.wire.requests import Playtest, RulesChoice
from turnout.core.errors import PluginError, RulebookError, SetupError, UnknownVariant

route = Routes("Workshop")

_UNUSABLE = ("forbidden", "unknown_variant", "invalid_setup")
_SECONDS_TO_START = 15


async def _load(call: Call, body: RulesChoice) -> Rulebook:
    return await call.services.rulebooks.load(body.variant, body.options, body.references)


@route("POST", "/v1/rules/check", wire.CheckedRules, key=True, refusals=("forbidden", "unknown_variant"))
async def check_rules(call: Call, body: RulesChoice) -> Any:
    """Find every problem in house rules, each with its line and column.

    Rules that load may still have some: a condition that nothing can meet, a change with no effect, or a
    piece that the scoring would fail on.
    """
    rulebooks = call.services.rulebooks
    try:
        problems, notes = await rulebooks.faults(body.variant, body.options, body.references)
    except UnknownVariant:
        raise
    except RulebookError as error:
        problems, notes = list(error.problems), []
    except (SetupError, PluginError) as error:
        return wire.Checked(False, [wire.RuleProblem("options", 1, 1, str(error))])
    found = {"ok": not problems, "problems": [problem.to_dict() for problem in problems]}
    return rulebooks.encode_discreetly(found | ({"notes": [n.to_dict() for n in notes]} if notes else {}))


@route("POST", "/v1/rules/describe", wire.Variant, key=True, refusals=_UNUSABLE)
async def describe_rules(call: Call, body: RulesChoice) -> Any:
    """Describe a variant with house rules merged in."""
    return await described(call, await _load(call, body))


@route(
    "POST",
    "/v1/rules/scenarios",
    wire.ScenarioOutcomes,
    key=True,
    cost=100,
    refusals=(*_UNUSABLE, "rule_fault"),
)
async def run_scenarios(call: Call, body: RulesChoice) -> Any:
    """Run the scenarios that house rules hold."""
    await _load(call, body)
    outcomes = await _run(call, settings.SCENARIO_SECONDS, jobs.run_scenarios, body.variant, body.references)
    ok = all(outcome["ok"] for outcome in outcomes)
    return call.services.rulebooks.encode_discreetly({"ok": ok, "scenarios": outcomes})


@route(
    "POST",
    "/v1/rules/playtest",
    wire.PlaytestReports,
    key=True,
    cost=500,
    refusals=(*_UNUSABLE, "rule_fault"),
)
async def playtest_rules(call: Call, body: Playtest) -> Any:
    """Playtest house rules, before and after."""
    await _load(call, body)
    rules = (body.variant, body.options, body.references)
    return await _run(
        call, body.seconds, jobs.playtest, *rules, body.games, body.players, body.seed or 0, body.seconds
    )


async def _run(call: Call, seconds: float, job: Callable[..., Any], *arguments: Any) -> Any:
    services, allowed = call.services, seconds + _SECONDS_TO_START
    try:
        return await services.workshop.run(allowed, job, services.settings.rules, *arguments)
    except (TimeoutError, jobs.ProcessDied):
        detail = f"These rules were stopped after {allowed:g} seconds, or ran out of memory."
        raise Refusal("rule_fault", detail, rule="", house_rule=None) from None
