"""Which of a game's zones, actions and helpers plays each part: as it declares, or by the usual names."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from turnout.core.table_rules.effects import Effect, Listed, lists_in, within
from turnout.core.table_rules.syntax import called, inlined, mentions, parse
from turnout.core.table_rules.unfit import Unfit

# For each role: the part of the rulebook that holds it, its usual names, and what a game without it lacks.
USUAL = {
    "hand": ("zones", ("hand", "rack"), "hands"),
    "reserve": ("zones", (), "reserve"),
    "stock": ("zones", ("stock", "bag", "boneyard", "draw_pile", "pool"), "stock to draw from"),
    "discards": ("zones", ("discard", "discards", "discard_pile", "waste", "pile"), "discard pile"),
    "trick": ("zones", ("trick",), "tricks"),
    "won": ("zones", ("won",), "pile of what a player has won"),
    "board": ("zones", ("board", "track", "grid"), "board"),
    "play": ("actions", ("play", "place", "lay", "mark", "discard"), "move that plays a piece"),
    "draw": ("actions", ("draw",), "move that draws"),
    "pass": ("actions", ("pass",), "move that passes"),
    "wild": ("define", ("wild", "is_wild"), "wild pieces, nor a suit for one to name"),
    "worth": ("define", (), "score that counts pieces"),
    "best": ("define", ("best_card", "winning_card"), "helper that names the best piece of a trick"),
    "score": ("vars", ("total", "points", "score", "pegs"), "score"),
}
_PER_PLAYER = ("hand", "reserve", "won", "score")
_MATCHING = ("match", "follow", "follow-suit", "edges-match")
_USUAL_SETTINGS = {"draw_limit": "max_draws", "turn_limit": "max_turns", "deals": "max_deals"}


class Move(NamedTuple):
    """An action, as far as table rules care. `more` is a choice of further pieces played with the first."""

    name: str
    node: dict[str, Any]
    piece: str | None
    more: tuple[str, ...]
    cell: str | None
    rotation: str | None

    @property
    def pieces(self) -> str:
        return " + ".join([*([f"[{self.piece}]"] if self.piece else []), *self.more]) or "[]"

    @property
    def choices(self) -> list[str]:
        return [str(choice["id"]) for choice in self.node.get("choose", ())]

    @property
    def listed(self) -> Listed:
        return Listed(self.node, "do", f"actions.{self.name}.do")


class Trick(NamedTuple):
    """Where a finished trick is taken."""

    listed: Listed
    collecting: Effect
    winner: str


class Roles:
    """It reads the rulebook as it stands, so it follows changes."""

    def __init__(self, book: dict[str, Any]) -> None:
        self._book = book
        self.title = str(book.get("title", book["id"]))

    @property
    def declared(self) -> Mapping[str, Any]:
        found: Mapping[str, Any] = self._book.get("roles", {})
        return found

    def get(self, role: str) -> str | None:
        section, usual, _ = USUAL[role]
        nodes = self._book.get(section, {})
        names = [self.declared[role]] if role in self.declared else usual
        return next((str(n) for n in names if n in nodes and self._suits(role, n, nodes[n])), None)

    def _suits(self, role: str, name: str, node: Mapping[str, Any]) -> bool:
        section = USUAL[role][0]
        if section == "define":
            return len(node["of"]) == (role != "best")
        if section == "actions":
            return True
        if role == "score":
            score = self._book.get("scoring", {}).get("score", "0")
            if "is" in node or name not in mentions(inlined(score, self._book.get("define", {}))):
                return False
        per = "player" if role in _PER_PLAYER else None
        return node.get("per") == per and ("grid" in node) == (role == "board") and "piles" not in node

    def need(self, role: str) -> str:
        if (name := self.get(role)) is None:
            raise Unfit(f"{self.title} has no {USUAL[role][2]}.")
        return name

    def within(self, effects: Iterable[Effect]) -> list[Effect]:
        return list(within(effects, self._book.get("routines", {})))

    def move(self, name: str) -> Move:
        node, hand = self._book["actions"][name], self.get("hand")
        held = [choice for choice in node.get("choose", ()) if hand and _offers(choice["from"], hand)]
        sets = [str(choice["id"]) for choice in held if "at_least" in choice or "at_most" in choice]
        single = [str(choice["id"]) for choice in held if choice["id"] not in sets]
        choices = [choice["id"] for choice in node.get("choose", ())]
        laying = next((e for e in self.within(node.get("do", ())) if e.get("at") in choices), {})
        cell = str(laying["at"]) if laying else "cell" if "cell" in choices else None
        rotation = str(laying.get("rotation", 0)) if laying else None
        more = tuple(sets + [f"[{each}]" for each in single[1:]])
        return Move(name, node, single[0] if single else None, more, cell, rotation)

    @property
    def play(self) -> Move:
        return self.move(self.need("play"))

    def actions_beside(self, name: str) -> list[str]:
        """The other moves that a player may have in turn, when this one is open."""
        actions = self._book["actions"]
        phases = set(actions[name].get("phase", ()))
        return [
            str(other)
            for other, node in actions.items()
            if other != name
            and node.get("by", "current") == "current"
            and "asked" not in node
            and (not phases or not node.get("phase") or phases & set(node["phase"]))
        ]

    def phases_of(self, action: str) -> list[dict[str, Any]]:
        wanted = self._book["actions"][action].get("phase")
        return [phase for phase in self._book.get("phases", ()) if not wanted or phase["id"] in wanted]

    @property
    def pile(self) -> str | None:
        """The shared zone that pieces are played to."""
        if self.get("play") is None:
            return None
        play = self.play
        laying = (e for e in self.within(play.listed.effects) if "place" in e or e.get("move") == play.piece)
        return next((str(e["to"]) for e in laying if e.get("to") in self._book.get("zones", ())), None)

    @property
    def trick(self) -> Trick:
        zone = self.need("trick")
        for listed in lists_in(self._book):
            collecting = [e for e in listed.effects if e.get("move") == "all" and e.get("from") == zone]
            leading = [e for e in listed.effects if "next" in e and "when" not in e]
            if collecting and leading:
                return Trick(listed, collecting[0], str(leading[0]["next"]))
        raise Unfit(f"It is not plain who wins a trick in {self.title}: no 'next' stands beside its taking.")

    @property
    def deals(self) -> list[tuple[Listed, Effect]]:
        hand = self.get("hand")
        found = ((listed, effect) for listed in lists_in(self._book) for effect in listed.effects)
        return [(listed, e) for listed, e in found if "deal" in e and e.get("to") == hand]

    @property
    def deals_again(self) -> bool:
        """Whether the game has several deals of its own, one in each round of its phases."""
        phases = self._book.get("phases", ())
        effects = [e for phase in phases for key in ("start", "finish") for e in phase.get(key, ())]
        return any("deal" in effect for effect in self.within(effects))

    @property
    def is_played_out(self) -> bool:
        """Whether everyone plays their whole hand, as to tricks, with nothing else to do at their turn."""
        if self.get("trick") or self.get("play") is None:
            return self.get("trick") is not None
        return bool(self.play.piece) and not self.actions_beside(self.play.name) and self.went_out is None

    @property
    def went_out(self) -> dict[str, Any] | None:
        """The ending that playing a last piece reaches."""
        hand, helpers = self.get("hand"), self._book.get("define", {})
        effects = self.within(self.play.listed.effects) if self.get("play") else []
        for ending in self._book.get("endings", ()):
            tests = [e.get("when", "true") for e in effects if e.get("ending") == ending["id"]]
            tests += [ending["when"]] if "when" in ending and ending["id"] == "went-out" else []
            if any(hand in mentions(inlined(test, helpers)) for test in tests):
                found: dict[str, Any] = ending
                return found
        return None

    @property
    def limits(self) -> dict[str, list[dict[str, Any]]]:
        """The rules of playing that `allow` can lift."""
        if self.get("play") is None:
            return {}
        rules = {rule["id"]: rule for rule in self.play.node.get("rules", ())}
        # Elsewhere, as in a line of dominoes, the game's effects may count on the match.
        is_plain = self.pile is not None and self.pile in map(self.get, ("discards", "trick", "board"))
        named = {"matching": _MATCHING if is_plain else (), **self.declared.get("limits", {})}
        found = {str(name): [rules[id] for id in ids if id in rules] for name, ids in named.items()}
        return {name: each for name, each in found.items() if each}

    @property
    def settings(self) -> dict[str, Mapping[str, str]]:
        """For each name, the paths that it sets."""
        options = {str(name): str(name) for name in self._book.get("options", ())}
        options |= {name: option for name, option in _USUAL_SETTINGS.items() if option in options} | options
        plain = {name: {f"options.{option}": "value"} for name, option in options.items()}
        return {**plain, **{str(name): paths for name, paths in self.declared.get("settings", {}).items()}}


def _offers(written: str, hand: str) -> bool:
    """Whether a choice is of pieces from the mover's hand."""
    node = parse(written)
    if isinstance(node, ast.ListComp) and ast.unparse(node.elt) == ast.unparse(node.generators[0].target):
        node = node.generators[0].iter
    if isinstance(node, ast.Call) and called(node) == "without" and node.args:
        node = node.args[0]
    return ast.unparse(node) == f"me.{hand}"
