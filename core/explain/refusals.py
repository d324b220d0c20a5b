"""What to add to a refusal whose words a house rule has made untrue without touching them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from turnout.core.explain.history import History
from turnout.core.explain.things import Things
from turnout.core.language.rulebook import Part, Rulebook


def amendments(book: Rulebook, changes: Sequence[Mapping[str, Any]]) -> dict[str, str]:
    """By the path of a choice or a rule: the table rules, or the changed helpers, that it now rests on."""
    things = Things(book, ())
    history = History(things, changes)
    said = {rule["id"]: rule.get("about") for rule in book.source.get("rules", ())}
    found = {}
    for thing in things.by_path.values():
        if (
            thing.type not in ("choice", "rule")
            or "else" not in thing.source
            or not isinstance(thing.node, Part)
        ):
            continue
        worded = max((c for c in history.of(thing) if c.field == "else"), default=history.writer(thing))
        if worded and worded.rule:
            continue
        sentences = [
            said.get(change.rule) or helper.generated(False)
            for helper in things.used_by(thing.walk())
            for change in history.altering(helper)
            if change.rule or not worded or change.house_rule != worded.house_rule
        ]
        if sentences:
            found[thing.node.site.path] = " ".join(dict.fromkeys(sentences))
    return found
