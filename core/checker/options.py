"""Options: the values that the players may set, which are constants to everything else."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from turnout.core import limits
from turnout.core.checker.conversions import literal
from turnout.core.checker.names import check_name
from turnout.core.checker.scopes import Checker, Mistake
from turnout.core.errors import SetupError, did_you_mean, listed, shown
from turnout.core.language.tree import Option
from turnout.core.language.types import NUMERAL, Type, is_whole

_FLAG_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def option_value(name: str, option: Mapping[str, Any], value: Any) -> Any:
    """The value in the option's type; text is read as a command line would give it. Raises ValueError."""
    word = value.strip().lower() if isinstance(value, str) else None
    if option["type"] == "bool":
        if isinstance(value, bool) or word in _FLAG_WORDS:
            return _FLAG_WORDS[word] if word else value
        raise ValueError(f"The option '{name}' is true or false, not {shown(value)}.")
    if option["type"] == "choice":
        values = [str(each) for each in option.get("values", ())]
        for each in values:
            # YAML 1.1 writers turn the word off into false.
            if each.lower() == (word or str(value)) or (
                isinstance(value, bool) and _FLAG_WORDS.get(each) is value
            ):
                return each
        raise ValueError(f"The option '{name}' is one of {listed(values)}; not {shown(value)}.")
    number = int(word) if word and NUMERAL.fullmatch(word) else value
    low, high = option.get("min", -limits.NUMBER), option.get("max", limits.NUMBER)
    if not is_whole(number) or not low <= number <= high:
        sides = (("from", "min"), ("up to", "max"))
        bounds = "".join(f" {side} {option[key]}" for side, key in sides if key in option)
        raise ValueError(f"The option '{name}' is a whole number{bounds}, not {shown(value)}.")
    return number


def declare_options(checker: Checker, chosen: Mapping[str, Any]) -> None:
    options = checker.book.get("options", {})
    for name in chosen:
        if name not in options:
            advice = did_you_mean(str(name), options) or " It has none."
            raise SetupError(f"{shown(name)} is not an option of {checker.book['id']}.{advice}")
    for name, option in options.items():
        checker.broken.add(name)
        with checker.reporting(checker.scope("options", name, node=name)):
            check_name(name, "an option")
            try:
                value = option_value(name, option, option.get("default"))
            except ValueError as error:
                raise Mistake.at(option, f"This default does not suit. {error}", "default") from None
            try:
                value = option_value(name, option, chosen[name]) if name in chosen else value
            except ValueError as error:
                raise SetupError(str(error)) from None
            type = literal(value).type
            if option["type"] == "choice":
                words = frozenset(map(str, option["values"]))
                type = Type("text", words=words)
                checker.words |= words
            checker.options[str(name)] = Option(str(name), type=type, constant=value)
            checker.broken.discard(name)
