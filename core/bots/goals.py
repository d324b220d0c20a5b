"""Things that a rulebook asks a player to reach, such as ten or less of deadwood, as distances still to go.

They guide a bot where random play never gets far enough to score.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple


class Goal(NamedTuple):
    distance: str  # an expression about `me`, which is 0 or less once the goal is reached
    opens: str | None  # the action that it allows


def goals_of(rulebook: Mapping[str, Any]) -> list[Goal]:
    found = {}
    for condition, action in _conditions(rulebook):
        choices = rulebook["actions"][action].get("choose", []) if action else []
        for distance in _distances(_parsed(condition)):
            if text := _without_choices(distance, choices):
                found[text] = Goal(text, action)
    return list(found.values())


def _conditions(rulebook: Mapping[str, Any]) -> Iterator[tuple[Any, str | None]]:
    """What wins the game, and then what an action always requires."""
    endings = {ending["id"]: ending for ending in rulebook.get("endings", ())}
    for ending in endings.values():
        if "when" in ending and "winners" in ending:
            yield _about_the_winner(str(ending["when"]), str(ending["winners"])), None
    for action in rulebook["actions"].values():
        for effect in action.get("do", ()):
            if "when" in effect and endings.get(effect.get("ending"), {}).get("winners") == "me":
                yield effect["when"], None
    for name, action in rulebook["actions"].items():
        for rule in action.get("rules", ()):
            if "require" in rule and "when" not in rule:
                yield rule["require"], str(name)


def _about_the_winner(when: str, winners: str) -> str:
    if winners == "me":
        return when
    match _parsed(when):
        case ast.Call(ast.Name("any"), [ast.GeneratorExp(test, [ast.comprehension(ast.Name(player))])]):
            if ast.unparse(test) in ast.unparse(_parsed(winners)):
                return ast.unparse(_Replacing({player: "me"}).visit(test))
    return ""


def _parsed(text: Any) -> ast.expr:
    try:
        return ast.parse(f"({text})", mode="eval").body
    except SyntaxError:
        return ast.Constant(None)


def _distances(condition: ast.expr) -> Iterator[ast.expr]:
    match condition:
        case ast.BoolOp(ast.And(), parts):
            for part in parts:
                yield from _distances(part)
        case ast.Compare(left, [ast.Lt() | ast.LtE()], [right]):
            yield ast.BinOp(left, ast.Sub(), right)
        case ast.Compare(left, [ast.Gt() | ast.GtE()], [right]):
            yield ast.BinOp(right, ast.Sub(), left)
        case ast.Compare(left, [ast.Eq()], [right]):
            yield ast.Call(ast.Name("abs"), [ast.BinOp(left, ast.Sub(), right)], [])
        case ast.UnaryOp(ast.Not(), ast.Attribute() as zone):
            yield ast.Call(ast.Name("count"), [zone], [])


def _without_choices(distance: ast.expr, choices: list[dict[str, Any]]) -> str | None:
    """The distance with the best choices, or None if it is not about `me` or sets would have to be tried."""
    distance = _Replacing({}, {choice["id"] for choice in choices}).visit(distance)
    text = ast.unparse(distance)
    for choice in reversed(choices):
        if choice["id"] in _names_in(_parsed(text)):
            if choice.keys() & {"at_least", "at_most", "when"}:
                return None
            text = f"min({text} for {choice['id']} in ({choice['from']}))"
    return text if "me" in _names_in(distance) else None


def _names_in(expression: ast.expr) -> set[str]:
    return {node.id for node in ast.walk(expression) if isinstance(node, ast.Name)}


class _Replacing(ast.NodeTransformer):
    """Renames names, and reads a hand less the chosen piece as the whole hand, which is as good a guide."""

    def __init__(self, names: dict[str, str], chosen: set[str] | None = None) -> None:
        self._names, self._chosen = names, chosen or set()

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Name(self._names.get(node.id, node.id))

    def visit_Call(self, node: ast.Call) -> Any:
        match node:
            case ast.Call(ast.Name("without"), [whole, ast.Name(name)]) if name in self._chosen:
                return self.visit(whole)
        return self.generic_visit(node)
