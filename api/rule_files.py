"""What a posted file holds, for a front end that has no reader of YAML."""

import re
from typing import Any

from turnout import Library, RulebookError, RuleText
from turnout.api.wire.variants import PlainRules, RuleFileContents
from turnout.core.nodes import plain

_PLAIN_KEYWORDS = {"$schema", "turnout", "house_rule", "title", "for", "requires", "rules", "changes"}


def contents_of(text: str) -> RuleFileContents:
    try:
        document = Library(paths=False).read(RuleText(text))
    except RulebookError:
        return RuleFileContents()
    data = plain(document.data)
    parts = _parts(data, plain(document.listed("requires"))) if document.kind == "house_rule" else None
    return RuleFileContents(document.kind, data.get("title"), plain(document.listed("for")), parts)


def _parts(data: dict[str, Any], requires: list[str]) -> PlainRules | None:
    """None if taking the file apart would lose any of it."""
    sentences, changes = data.get("rules", []), data.get("changes", [])
    options = {
        found[1]: _value(str(change["to"]))
        for change in changes
        if (found := re.fullmatch(r"options\.(\w+)\.default", change.get("set", "")))
        and change.keys() == {"set", "to"}
        and isinstance(change["to"], str | int)
    }
    whole = data.keys() <= _PLAIN_KEYWORDS and len(options) == len(changes)
    if not (
        whole and all(isinstance(each, str) for each in sentences) and (sentences or requires or options)
    ):
        return None
    return PlainRules(sentences, requires, options)


def _value(written: str) -> int | bool | str:
    """What a change sets is text until it is merged, and the option's type is known."""
    if re.fullmatch(r"-?[0-9]{1,13}", written):
        return int(written)
    return {"true": True, "false": False}.get(written.lower(), written)
