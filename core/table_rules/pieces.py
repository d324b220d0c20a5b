"""The pieces of a rulebook that has not been compiled."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from turnout.core.checker.rulebook import options_and_deck
from turnout.core.compiler.link import Evaluator
from turnout.core.language.deck import Deck


def deck_of(book: dict[str, Any], chosen: Mapping[str, Any]) -> tuple[dict[str, Any], Deck]:
    """The options' values, and the deck that they give. Raises RulebookError or SetupError."""
    return options_and_deck(book, chosen, Evaluator())
