"""Prints a view: the shared zones and vars, and then each seat's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from rich.console import Console
from rich.text import Text

from turnout.cli.output import hanging, styled
from turnout.cli.terminal.grids import Cell, Grid
from turnout.cli.terminal.pieces import Picture, Pieces, side_by_side

if TYPE_CHECKING:
    from turnout import Game

View = dict[str, Any]

_TOP_OF_A_PILE = 6
_MOST_TILES_DRAWN = 24
_MARKER_SIGNS = "@*%&$+"
_INDENT = "  "


def spoken(name: str) -> str:
    return name.replace("_", " ")


class Screen:
    def __init__(self, console: Console, described: dict[str, Any]) -> None:
        self.console, self.described = console, described
        self.pieces = Pieces(described)
        display = described.get("display") or {}
        self._zone_hints, self._var_hints = display.get("zones", {}), display.get("vars", {})
        markers = [name for name, hint in self._var_hints.items() if hint.get("show") == "marker"]
        self._signs = {name: _MARKER_SIGNS[place % len(_MARKER_SIGNS)] for place, name in enumerate(markers)}

    def line(self, text: object = "", style: str = "") -> None:
        self.console.print(text if isinstance(text, Text) else styled(text, style))

    def picture(self, lines: Picture, indent: str = "") -> None:
        for line in lines:
            self.console.print(Text.assemble(indent, line), no_wrap=True, crop=True)

    def pictures(self, pictures: list[Picture], indent: str = _INDENT) -> None:
        self.picture(side_by_side(pictures, self.console.width - len(indent)), indent)

    def events(self, events: Iterable[dict[str, Any]]) -> None:
        for event in events:
            repeats_its_move = event["type"] == "transfer" and event["data"].get("told")
            if event["text"] and not repeats_its_move and event["type"] not in ("turn", "start", "end"):
                self.line(event["text"])

    def table(self, view: View, names: Mapping[int, str] | None = None) -> None:
        """`names` says who sits in a seat. The viewer's own seat comes last, next to the prompt."""
        self.line()
        stage = [
            self.described["title"],
            *filter(None, [view["phase"], view["turn"] and f"turn {view['turn']}"]),
        ]
        self.console.rule(styled(" · ".join(stage), "bold"), style="dim", align="left")
        self._holdings(view, view, "")
        for seat in sorted(view["seats"], key=lambda seat: seat["seat"] == view["you"]):
            number = seat["seat"]
            if not (seat["zones"] or seat["vars"]):
                continue
            who = f" ({names[number]})" if names and number in names else ""
            self.line(f"Seat {number}{who}{', to move' if number in view['to_move'] else ''}", "bold")
            self._holdings(view, seat, _INDENT)

    def open_table(self, game: Game) -> None:
        """The table with each seat as its own player sees it."""
        seats = [game.view(seat)["seats"][seat] for seat in range(game.players)]
        self.table(game.view(None) | {"seats": seats})

    def result(self, game: Game) -> None:
        result = game.result
        if result is None:
            return self.line("The game was not finished.")
        winners = [str(seat) for seat in result["winners"]]
        verdict = "Nobody wins." if not winners else f"Seat {winners[0]} wins."
        if len(winners) > 1:
            verdict = f"Seats {', '.join(winners[:-1])} and {winners[-1]} share the win."
        self.line()
        if cause := game.fault or (result["reason"] == "stuck" and "Nobody can move."):
            self.line(cause, "red")
        self.line(f"Game over ({result['reason']}). {verdict}", "bold")
        self.line(
            "Scores: " + ", ".join(f"Seat {seat}: {score}" for seat, score in enumerate(result["scores"]))
        )

    def grid(self, view: View, name: str, holder: View | None = None) -> Grid:
        """A grid of the view: shared, or else the holder's, or else the viewer's own."""
        if holder is None:
            holder = view if name in view["zones"] else view["seats"][view["you"]]
        zone, markers = holder["zones"][name], {}
        for var, sign in self._signs.items():
            for owner in (view, *view["seats"]) if self._var_hints[var].get("grid") == name else ():
                place = owner["vars"].get(var)
                if isinstance(place, int) and 0 <= place < len(zone["pieces"]):
                    place = zone["pieces"][place]["cell"]
                if isinstance(place, list) and [type(each) for each in place] == [int, int]:
                    markers[place[0], place[1]] = sign
        return Grid(self.pieces, zone, self.described["zones"][name]["grid"], markers)

    def draw_grid(self, grid: Grid, offers: Mapping[Cell, str] | None = None) -> None:
        self.picture(grid.draw(self.console.width, max(42, self.console.height - 8), offers))

    def _holdings(self, view: View, holder: View, indent: str) -> None:
        brief, drawn = [], []
        for name, zone in holder["zones"].items():
            if self._zone_hints.get(name, {}).get("layout") == "hidden":
                continue
            if zone["pieces"] or (self.described["zones"][name]["grid"] and not zone["count"]):
                drawn.append(name)
            elif zone["count"]:
                brief.append(f"{self._zone_label(name)}: {zone['count']} hidden")
        for name in sorted(drawn, key=lambda name: not self.described["zones"][name]["grid"]):
            if self.described["zones"][name]["grid"]:
                legend = self.pieces.legend()
                self.line(Text.assemble(indent, styled(f"{self._zone_label(name)}:  "), legend))
                self.draw_grid(self.grid(view, name, holder))
            else:
                self._pile(name, holder["zones"][name], indent, view["vars"] | holder["vars"])
        brief += filter(None, (self._var(name, value) for name, value in holder["vars"].items()))
        if brief:
            self.line(indent + "   ".join(brief))

    def _zone_label(self, name: str) -> str:
        return str(self._zone_hints.get(name, {}).get("label", spoken(name)))

    def _pile(self, name: str, zone: View, indent: str, vars_: View) -> None:
        about, hint = self.described["zones"][name], self._zone_hints.get(name, {})
        kinds = [piece.get("kind") for piece in zone["pieces"]]
        heading = styled(f"{indent}{self._zone_label(name)} ({zone['count']}): ")
        long = len(kinds) > 2 * _TOP_OF_A_PILE and not about["per"]
        stacked = hint.get("layout", "stack" if long else "row") == "stack" or len(kinds) < zone["count"]
        if None in kinds:
            words = [
                self.pieces.name(kind) if kind else Text(f"#{place}") for place, kind in enumerate(kinds)
            ]
        elif stacked and zone["count"] > 1:
            words = [self.pieces.name(kind) for kind in kinds[-_TOP_OF_A_PILE:]]
            words[-1].stylize("bold underline")
            words = [*([Text("…")] if len(words) < zone["count"] else []), *words, Text("← top", "dim")]
        elif hint.get("layout") == "chain":
            words = self._chain(kinds, hint, vars_)
        elif all(map(self.pieces.is_tile, kinds)) and len(kinds) <= _MOST_TILES_DRAWN:
            self.line(heading)
            self.pictures([self.pieces.tile(kind) for kind in kinds], indent + _INDENT)
            return
        elif len(kinds) > _MOST_TILES_DRAWN:
            copies = Counter(self.pieces.in_deck_order(kinds))
            words = [
                Text.assemble(self.pieces.name(kind), f"×{n}" if n > 1 else "") for kind, n in copies.items()
            ]
        else:
            is_hand = hint.get("sort") or (about["seen_by"] == "owner" and hint.get("layout") != "row")
            words = [
                self.pieces.name(kind) for kind in (self.pieces.in_deck_order(kinds) if is_hand else kinds)
            ]
        hanging(self.console, heading, Text("  ").join(words))

    def _chain(self, kinds: list[str], hint: View, vars_: View) -> list[Text]:
        """Dominoes, each turned so that its first half matches the one before."""
        attributes = {entry["kind"]: entry["attributes"] for entry in self.described["deck"]}
        touching, words = vars_.get(hint["ends"][0]) if "ends" in hint else None, []
        for kind in kinds:
            halves = [attributes[kind].get(half) for half in hint.get("halves", ())]
            if len(halves) != 2 or None in halves:
                words.append(self.pieces.name(kind))
                continue
            near, touching = halves[::-1] if halves[1] == touching else halves
            words.append(styled(f"[{near}|{touching}]"))
        return words

    def _var(self, name: str, value: Any) -> str:
        hint = self._var_hints.get(name, {})
        if hint.get("show") == "hidden" or value is None or value == []:
            return ""
        label = hint.get("label", spoken(name))
        if name in self._signs:
            return f"{self._signs[name]} {label}"
        key = str(value).lower() if isinstance(value, bool) else str(value)
        shown = hint.get("values", {}).get(key, value_in_words(value, self.described["vars"][name]["type"]))
        return f"{label}: {shown}" if shown else ""


def value_in_words(value: Any, type_: str) -> str:
    if type_.startswith("list of "):
        return " ".join(value_in_words(item, type_.removeprefix("list of ")) for item in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None:
        return "none"
    if type_ == "cell":
        return f"{value[0]},{value[1]}"
    return f"Seat {value}" if type_ == "seat" else str(value)
