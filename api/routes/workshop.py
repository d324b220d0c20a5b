"""Trying out house rules before anybody plays with them."""

from collections.abc import Callable
from typing import Any

from turnout.api import art, jobs, settings
from turnout.api.operations import Call, Routes
from turnout.api.problems import Refusal
from turnout.api.routes.variants import described
from turnout.api.rule_files import contents_of
from turnout.api.rulebooks import Rulebook
from turnout.api.shares import POSTED_RULES
from turnout.api.wire import variants as wire
from turnout.api.wire.examples import RuleExamples
from turnout.api.wire.requests import ExamplesWanted, PicturesWanted, Playtest, RuleFile, RulesChoice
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
        playable = True
    except UnknownVariant:
        raise
    except RulebookError as error:
        problems, notes, playable = list(error.problems), [], False
    except (SetupError, PluginError) as error:
        return wire.CheckedRules(False, [wire.RuleProblem("options", 1, 1, str(error))], playable=False)
    found = {
        "ok": not problems,
        "playable": playable,
        "problems": [problem.to_dict() for problem in problems],
    }
    return rulebooks.encode_discreetly(found | ({"notes": [n.to_dict() for n in notes]} if notes else {}))


@route("POST", "/v1/rules/describe", wire.Variant, key=True, refusals=_UNUSABLE)
async def describe_rules(call: Call, body: RulesChoice) -> Any:
    """Describe a variant with house rules merged in."""
    return await described(call, await _load(call, body))


@route("POST", "/v1/rules/pictures", wire.Pictures, key=True, cost=20, refusals=_UNUSABLE)
async def draw_pieces(call: Call, body: PicturesWanted) -> Any:
    """Draw pieces that house rules add or change, before there is a game to ask."""
    description = await call.services.rulebooks.describe(await _load(call, body))
    kinds = {entry["kind"] for entry in description["deck"]}.intersection(body.kinds)
    pictures = await call.services.shares.run(
        POSTED_RULES, lambda: {kind: art.piece_svg(description, kind) for kind in sorted(kinds)}
    )
    return wire.Pictures(pictures)


@route("POST", "/v1/rules/contents", wire.RuleFileContents, key=True, cost=20, refusals=("forbidden",))
async def read_rule_file(call: Call, body: RuleFile) -> Any:
    """Say what a file is, and take a house rule of sentences apart."""
    if not call.services.settings.posted_rules:
        raise Refusal("forbidden", "This server takes house rules by id only, and not as text.")
    return await call.services.shares.run(POSTED_RULES, lambda: contents_of(body.yaml))


@route("GET", "/v1/games/{id}/house-rules", wire.TableHouseRules)
async def get_game_house_rules(call: Call) -> Any:
    """Give a game's house rules and options as they were asked for, so that a guest can keep them."""
    table = await call.tables.current(call.id)
    setup, rules = table.setup, table.rulebook.rules
    asked = setup.house_rules
    if asked is None and not setup.has_posted_rules:
        asked = list(rules.house_rules)
    options = (await call.services.rulebooks.describe(table.rulebook))["options"]
    changed = {name: each["value"] for name, each in options.items() if each["value"] != each["default"]}
    return wire.TableHouseRules(setup.variant, asked, changed)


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


@route("POST", "/v1/rules/examples", RuleExamples, key=True, cost=100, refusals=(*_UNUSABLE, "rule_fault"))
async def find_rule_examples(call: Call, body: ExamplesWanted) -> Any:
    """Find each rule at work in real play, and any two that clash."""
    await _load(call, body)
    rules = (body.variant, body.options, body.references)
    return await _run(call, settings.SCENARIO_SECONDS, jobs.find_examples, *rules, body.players)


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
    allowed = body.seconds + settings.SCENARIO_SECONDS  # it also looks for an example of each rule
    return await _run(
        call, allowed, jobs.playtest, *rules, body.games, body.players, body.seed or 0, body.seconds
    )


async def _run(call: Call, seconds: float, job: Callable[..., Any], *arguments: Any) -> Any:
    services, allowed = call.services, seconds + _SECONDS_TO_START
    try:
        return await services.workshop.run(allowed, job, services.settings.rules, *arguments)
    except (TimeoutError, jobs.ProcessDied):
        detail = f"These rules were stopped after {allowed:g} seconds, or ran out of memory."
        raise Refusal("rule_fault", detail, rule="", house_rule=None) from None
