"""A checked rulebook made ready to run: where everything lives in a state, and the shape of each move."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from turnout.core.language.rulebook import DeclaredVar, DeclaredZone, Rulebook
from turnout.core.runtime.bitboard import frame_for
from turnout.core.runtime.edges import Edges
from turnout.core.runtime.layout import Layout, Var, Zone
from turnout.core.runtime.match import Terms
from turnout.core.runtime.moves import Field, form_of
from turnout.core.runtime.routes import Lanes


class Program:
    """`plugins` has what each of their functions and effects runs. `author_of` names the house rule behind
    the effect at a path.
    """

    def __init__(
        self,
        rulebook: Rulebook,
        plugins: Mapping[str, Callable[..., Any]],
        author_of: Callable[[str], str | None],
    ) -> None:
        self.rulebook, self.plugins, self.author_of = rulebook, plugins, author_of
        self.deck = deck = rulebook.deck
        self.edges = (
            Edges(deck.attributes["edges"].values, deck.counts) if "edges" in deck.attributes else None
        )
        self.layout = self._layout()
        self.forms = {
            name: form_of(
                name, tuple(Field(c.local.name, c.local.type.bare) for c in action.choices), deck.kinds
            )
            for name, action in rulebook.actions.items()
        }

    @cached_property
    def lanes(self) -> Lanes:
        return Lanes(self.deck)

    def _layout(self) -> Layout:
        rulebook, layout = self.rulebook, Layout()

        def holding(holder: DeclaredZone | DeclaredVar) -> tuple[str, int, str | None, str, int | None, Any]:
            return holder.name, layout.claim_slot(), holder.per, holder.seen_by, rulebook.teams, holder.source

        for name, zone in rulebook.zones.items():
            width, height = zone.size or (None, None)
            frame = frame_for(width, height, self.edges, len(self.deck.kinds)) if zone.is_grid else None
            layout.zones[name] = Zone(*holding(zone), frame, zone.fanned)
        for name, var in rulebook.vars.items():
            layout.vars[name] = Var(*holding(var), type=var.type, derived=var.worked_out is not None)
        layout.rows = {name: [layout.zones[pile] for pile in piles] for name, piles in rulebook.rows.items()}
        layout.ordered = rulebook.seating.ordered
        layout.direction = layout.vars.get(rulebook.seating.direction or "")
        layout.watched = [layout.zones[name] for name in rulebook.authored_zones]
        if match := rulebook.match:
            lowest = (
                match.kind in ("to", "deals")
                and rulebook.scoring.score is not None
                and rulebook.scoring.lowest
            )
            layout.match = Terms(match.kind, match.target, lowest, rulebook.teams)
        return layout
