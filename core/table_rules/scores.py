"""A game's scoring, opened up so that table rules can read it and add to it."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from typing import Any

from turnout.core.table_rules.draft import Draft
from turnout.core.table_rules.syntax import called, group, inlined, mentions, rewrite, substitute
from turnout.core.table_rules.unfit import Unfit


def scoring(draft: Draft) -> dict[str, Any]:
    found: dict[str, Any] = draft.book.get("scoring", {})
    if "score" not in found:
        raise Unfit(f"{draft.title} has no scores: it is only won or lost.")
    return found


def lowest_wins(book: Mapping[str, Any]) -> bool:
    return bool(book.get("scoring", {}).get("wins") == "lowest")


def points_var(draft: Draft) -> str:
    """The var that adds to a player's score."""
    node = scoring(draft)
    if var := draft.roles.get("score"):
        return var
    if "points" not in draft.made:
        extra = {"per": "player", "start": "0", "about": "Points from house rules, which add to your score."}
        draft.made["points"] = name = draft.declare("vars", "house_points", extra)
        draft.display("vars", name, {"label": "Extra points"})
        draft.set(node, "score", f"{group(node['score'])} + me.{name}")
    return str(draft.made["points"])


def score_of(draft: Draft, seat: str) -> str:
    """The seat's score as it stands, with what the earlier deals of a match have given."""
    scoring(draft)
    if "score_of" not in draft.made:
        parameter = draft.name("scorer")
        unknown = {"of": [parameter], "is": f"{parameter}.seat"}  # until the scoring is final
        draft.made["score_of"] = name = draft.declare("define", "score_of", unknown)

        def finish(draft: Draft) -> None:
            score = score_for(draft, parameter)
            carried = {"to", "deals"} & draft.book.get("match", {}).keys()
            total = f"{group(score)} + match_total({parameter})" if carried else score
            draft.set(draft.book["define"][name], "is", total)

        draft.at_last("score_of", finish)
    return f"{draft.made['score_of']}({seat})"


def score_for(draft: Draft, seat: str) -> str:
    return substitute(inlined(scoring(draft)["score"], draft.book.get("define", {})), {"me": seat})


def worth_helper(draft: Draft) -> str:
    """The helper that says what a piece counts, and nothing else. If there is none, the scoring gives one."""
    if name := draft.roles.get("worth") or draft.made.get("worth"):
        return str(name)
    node, zones = scoring(draft), draft.book.get("zones", {})
    name, piece, bodies = draft.name("piece_worth"), draft.name("counted"), set()
    attributes = {*draft.deck.attributes, "kind"}

    def visit(tree: ast.expr, _: Mapping[str, str]) -> str | None:
        if not isinstance(tree, ast.Call) or len(tree.args) != 1:
            return None
        inner = tree.args[0]
        if called(tree) == "count" and isinstance(inner, ast.Attribute) and inner.attr in zones:
            bodies.add("1")
            return f"sum({name}({piece}) for {piece} in {ast.unparse(inner)})"
        if called(tree) == "sum" and isinstance(inner, ast.GeneratorExp) and len(inner.generators) == 1:
            loop = inner.generators[0]
            item, each = ast.unparse(loop.target), ast.unparse(inner.elt)
            if mentions(each) & attributes and mentions(ast.unparse(loop.iter)) & zones.keys():
                bodies.add(substitute(each, {item: piece}))
                return f"sum({name}({item}) {ast.unparse(loop)})"
        return None

    score = rewrite(inlined(node["score"], draft.book.get("define", {})), visit)
    if len(bodies) != 1:
        noun = draft.deck.noun
        raise Unfit(f"The scoring of {draft.title} does not add up what each {noun} counts.", "worth")
    draft.set(draft.inside(draft.book, "define", {}), name, {"of": [piece], "is": bodies.pop()})
    draft.set(node, "score", score)
    draft.made["worth"] = name
    return name
