"""House rules that came as text with a request. Their authors' words for them cannot be trusted."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from turnout import Library, Rules, RuleText

_MARK = " (posted)"


def mark_posted(rules: Rules, asked: Sequence[str | RuleText], library: Library) -> Rules:
    """Before the rules are shared or stored, so that the mark is in every description and record of them."""
    posted = {str(library.read(each).id) for each in asked if isinstance(each, RuleText)}
    own = (
        {_letters(name) for entry in library.house_rules() for name in (entry.id, entry.title)}
        if posted
        else set()
    )
    for heading in rules.house_rules_in_force:
        if heading["id"] in posted:
            heading["posted"] = True
            if {
                _letters(heading["id"]),
                _letters(heading["title"]),
            } & own:  # for clients that show only titles
                heading["title"] += _MARK
    return rules


def with_audits(description: dict[str, Any], rules: Rules, of_all: bool = False) -> dict[str, Any]:
    """Adds what each posted rule does, in words made from the checked rules."""
    headings = description["house_rules_in_force"]
    if not any(of_all or each.get("posted") for each in headings):
        return description
    audits = rules.audit()
    audited = [
        each | {"audit": audits[each["id"]]} if of_all or each.get("posted") else each for each in headings
    ]
    return description | {"house_rules_in_force": audited}


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
