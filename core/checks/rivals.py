"""For each rule in force, the same game without it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from turnout import Rules
from turnout.core.errors import RulebookError, SetupError
from turnout.core.reading.library import Reference
from turnout.core.reading.merging import Merged
from turnout.core.table_rules.draft import TableRule
from turnout.core.table_rules.reading import chosen_options, read_table_rules


class Rival(NamedTuple):
    """`rule` is None for the patches of a house rule."""

    house_rule: str | None
    rule: str | None
    said: str | None
    about: str
    load: Callable[[], Rules | None]


def rivals_of(rules: Rules) -> Iterator[Rival]:
    if rules.loaded_from is None:
        raise SetupError("Stored rules cannot be taken apart again. Get these from turnout.load.")
    table_rules = rules.table_rules.rules if rules.table_rules else []
    titles = {each["id"]: each["title"] for each in rules.house_rules_in_force}
    for house_rule in (None, *rules.house_rules):
        if any(c["house_rule"] == house_rule and "rule" not in c for c in rules.changes):
            yield Rival(
                house_rule, None, None, titles[house_rule], partial(_without_patches, rules, house_rule)
            )
        sentences: dict[int, list[TableRule]] = {}
        for rule in table_rules:
            if rule.house_rule == house_rule:
                sentences.setdefault(id(rule.node.get("said", rule)), []).append(rule)
        for group in sentences.values():
            said = group[0].node.get("said")
            about = " ".join(dict.fromkeys(str(r.node["about"]) for r in group if "about" in r.node))
            words = about or titles.get(house_rule, group[0].id)
            yield Rival(house_rule, group[0].id, said and str(said), words, partial(_without, rules, group))


def _without(rules: Rules, left_out: Sequence[TableRule]) -> Rules | None:
    assert rules.table_rules is not None
    try:
        return _compiled(rules.table_rules.expanded(left_out), rules)
    except (RulebookError, SetupError):
        return None


def references_without(rules: Rules, house_rule: str | None) -> list[Reference]:
    """The other house rules, less those that cannot do without this one."""
    assert rules.loaded_from is not None
    library, variant, references = rules.loaded_from
    kept: list[Reference] = []
    for reference in references:
        *needed, own = (each["id"] for each in library.merge(variant, [reference], tolerant=True).house_rules)
        if house_rule not in (own, *needed):
            kept.append(reference)
        elif own == house_rule:
            known = {entry.id for entry in library.house_rules()}
            kept += [each for each in needed if each in known]
    return kept


def _without_patches(rules: Rules, house_rule: str | None) -> Rules | None:
    assert rules.loaded_from is not None
    library, variant, _ = rules.loaded_from
    try:
        merged = library.merge(variant, references_without(rules, house_rule))
        if merged.rulebook.get("rules"):
            merged = read_table_rules(merged, _options(merged, rules)).expanded()
        return _compiled(merged, rules)
    except (RulebookError, SetupError):
        return None


def _options(merged: Merged, rules: Rules) -> dict[str, Any]:
    chosen = chosen_options(rules.rulebook, rules.options)
    return {name: value for name, value in chosen.items() if name in merged.rulebook.get("options", ())}


def _compiled(merged: Merged, rules: Rules) -> Rules:
    """Table rules that stood on what is gone have dropped out, and that is no problem here."""
    return Rules(merged.rulebook, _options(merged, rules), merged.house_rules, merged.changes)
