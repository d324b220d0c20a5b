"""The pieces of a rulebook that has not been compiled."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from turnout.core.compiler.deck import expand_deck
from turnout.core.compiler.declarations import declare_options
from turnout.core.compiler.unit import Unit
from turnout.core.language.deck import Deck


def deck_of(book: dict[str, Any], chosen: Mapping[str, Any]) -> tuple[dict[str, Any], Deck]:
    """The options' values, and the deck that they give. Raises RulebookError or SetupError."""
    unit = Unit(book)
    declare_options(unit, chosen)
    unit.stop_on_problems()
    values = {name: value.constant for name, value in unit.options.items()}
    return values, expand_deck(book.get("deck", {}), unit.options)
