"""The games and house rules on offer."""

import logging
from typing import Any

from turnout import Library
from turnout.api.operations import Call, Link, Routes
from turnout.api.problems import Refusal
from turnout.api.rulebooks import Rulebook
from turnout.api.wire import variants as wire
from turnout.api.wire.requests import HouseRulesQuery
from turnout.core.errors import RulebookError, did_you_mean
from turnout.core.reading.library import Entry

route = Routes("Variants")
_log = logging.getLogger("turnout.rules")
UNUSABLE = ("unknown_variant", "invalid_setup")


@route("GET", "/v1/variants", wire.VariantList, links=(Link("get_variant", {"id": "body#/variants/0/id"}),))
async def list_variants(call: Call) -> Any:
    """List the variants."""
    return {"variants": await call.services.rulebooks.listing(_summaries)}


def _summaries(library: Library) -> list[dict[str, Any]]:
    summaries = []
    for entry in library.variants():
        try:
            players = library.merge(entry.id).rulebook["players"]
        except RulebookError as error:
            _log.warning("a variant is broken", extra={"variant": entry.id, "cause": str(error)})
            continue
        summary = {"id": entry.id, "title": entry.title, "about": entry.about, "players": dict(players)}
        summaries.append({**summary, "house_rules": [each.id for each in library.house_rules(entry.id)]})
    return summaries


@route("GET", "/v1/variants/{id}", wire.Variant, refusals=UNUSABLE)
async def get_variant(call: Call) -> Any:
    """Describe a variant."""
    return await described(call, await call.services.rulebooks.load(call.id))


async def described(call: Call, rulebook: Rulebook) -> dict[str, Any]:
    rulebooks = call.services.rulebooks
    description = await rulebooks.describe(rulebook)
    if not rulebooks.folders:
        return description
    # House rules come and go in the folders while the rulebook stays the same.
    offers = {each["id"]: each["house_rules"] for each in await rulebooks.listing(_summaries)}
    return {**description, "house_rules": offers.get(description["id"], [])}


@route("GET", "/v1/variants/{id}/source", wire.Source, refusals=UNUSABLE)
async def get_variant_source(call: Call) -> Any:
    """Read a variant's files."""

    def files(library: Library) -> list[dict[str, str]]:
        merged = library.merge(call.id)
        kinds = {"rulebook": library.variants(), "part": library.parts()}
        entries = {entry.id: (kind, entry) for kind, listed in kinds.items() for entry in listed}
        found = [entries[each] for each in merged.lineage if each in entries]
        found += [
            ("deck", entry) for entry in library.decks() if entry.id == merged.rulebook["deck"].get("id")
        ]
        return [{"kind": kind, "id": entry.id, "yaml": _text(entry)} for kind, entry in found]

    return {"files": await call.services.rulebooks.browse(files)}


@route(
    "GET",
    "/v1/house-rules",
    wire.HouseRuleList,
    refusals=UNUSABLE,
    links=(Link("get_house_rule", {"id": "body#/house_rules/0/id"}),),
)
async def list_house_rules(call: Call, query: HouseRulesQuery) -> Any:
    """List the house rules."""

    def entries(library: Library) -> list[Entry]:
        if query.variant is not None:
            library.merge(query.variant)  # refuses an unknown one
        return library.house_rules(query.variant)

    return {"house_rules": [_summary(entry) for entry in await call.services.rulebooks.browse(entries)]}


@route("GET", "/v1/house-rules/{id}", wire.HouseRule, refusals=("unknown_house_rule",))
async def get_house_rule(call: Call) -> Any:
    """Read a house rule."""

    def house_rule(library: Library) -> dict[str, Any]:
        entries = {entry.id: entry for entry in library.house_rules()}
        if call.id not in entries:
            detail = f"There is no house rule '{call.id[:80]}'.{did_you_mean(call.id, entries)}"
            raise Refusal("unknown_house_rule", detail)
        return {**_summary(entries[call.id]), "yaml": _text(entries[call.id])}

    return await call.services.rulebooks.browse(house_rule)


def _summary(entry: Entry) -> dict[str, Any]:
    return {name: getattr(entry, name) for name in wire.HouseRuleSummary.__struct_fields__}


def _text(entry: Entry) -> str:
    """As the reader decoded it, whatever the file's encoding."""
    return Library().read(entry.path).data.position.source.text
