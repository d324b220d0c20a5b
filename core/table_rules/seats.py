"""People, as expressions of one game."""

from __future__ import annotations

import ast

from turnout.core.table_rules.draft import Draft
from turnout.core.table_rules.effects import Listed, lists_in
from turnout.core.table_rules.scene import Scene
from turnout.core.table_rules.syntax import called, group, inlined, parse
from turnout.core.table_rules.unfit import Unfit

DROPS_OUT = "drops out"  # among what a draft has made: whether any of its rules can put a player out
_LISTS = ("players", "others", "active_players")
_LIST_MAKERS = ("teammates", "without", "reversed", "unique", "sorted_by")


def anybody_drops_out(draft: Draft) -> bool:
    if DROPS_OUT not in draft.made:
        draft.made[DROPS_OUT] = any("drop_out" in e for each in lists_in(draft.book) for e in each.effects)
    return bool(draft.made[DROPS_OUT])


def everyone(draft: Draft) -> str:
    return "active_players" if anybody_drops_out(draft) else "players"


def others(draft: Draft, seat: str) -> str:
    return (
        "others" if seat == "me" and everyone(draft) == "players" else f"without({everyone(draft)}, {seat})"
    )


def beside(draft: Draft, seat: str, step: str) -> str:
    """The nearest seat in play that way round."""
    if not anybody_drops_out(draft):
        return f"{group(seat)} + {group(step)}"
    far = draft.name("far")
    there = f"{group(seat)} + {far} * {group(step)}"
    return f"first({there} for {far} in numbers(1, player_count) if {there} in active_players)"


def following(draft: Draft, seat: str) -> str:
    return "next_player" if seat == "me" else beside(draft, seat, "direction")


def preceding(draft: Draft, seat: str) -> str:
    is_free = not any("previous_player" in draft.book.get(part, ()) for part in ("vars", "define"))
    return "previous_player" if seat == "me" and is_free else beside(draft, seat, "-direction")


def partner(draft: Draft, seat: str) -> str:
    if draft.book.get("teams", 1) < 2:
        raise Unfit(f"{draft.title} has no partners. The rule 'teams: 2' would make some.", "partner")
    return f"first(teammates({seat}))"


def dealer(draft: Draft, scene: Scene) -> str:
    has_own = any("dealer" in draft.book.get(part, ()) for part in ("vars", "define"))
    return "dealer" if has_own else "seat(round - 2)" if draft.roles.deals_again else "opener - 1"


def opener(draft: Draft, scene: Scene) -> str:
    """Who had the first turn of this deal. The game itself may decide that only once it has dealt."""
    book, roles = draft.book, draft.roles
    starts = [e for node in (book, *book.get("phases", ())) for e in node.get("start", ())]
    if not any("next" in effect for effect in starts) and not draft.made.get("begins"):
        return "opener"
    if scene.moment in ("deal", "begins", "game_begins", "deal_begins"):
        raise Unfit(f"In {draft.title}, who begins is not known until after the deal.", "opener")
    if "first_player" not in draft.made:
        resets = {"resets": "round"} if roles.deals_again else {}
        var = draft.bookkeeping("first_player", {"type": "seat", "about": "Who began.", **resets})
        phases = roles.phases_of(roles.need("play")) if roles.get("play") else []
        turn = Listed(phases[0], "turn", f"phases.{phases[0]['id']}.turn") if phases else draft.listed("turn")
        draft.add_effect(turn, {"when": f"not {var}", "set": var, "to": "me"}, 0, "opener")
    return str(draft.made["first_player"])


def is_several(draft: Draft, people: str) -> bool:
    """Whether it gives a list of seats, and not one."""

    def several(node: ast.expr) -> bool:
        match node:
            case ast.Name(id=name) | ast.Attribute(attr=name):
                var = draft.book.get("vars", {}).get(name, {})
                return name in _LISTS or str(var.get("type", "")).startswith("list")
            case ast.BinOp(left=left):
                return several(left)
            case ast.BoolOp(values=values):
                return any(map(several, values))
            case ast.IfExp(body=body, orelse=otherwise):
                return several(body) or several(otherwise)
            case ast.Subscript(slice=index):
                return isinstance(index, ast.Slice)
        return isinstance(node, ast.List | ast.ListComp) or called(node) in _LIST_MAKERS

    return several(parse(inlined(people, draft.book.get("define", {}))))


def as_list(draft: Draft, people: str) -> str:
    if is_several(draft, people):
        return people
    seat = draft.name("each")
    return f"[{seat} for {seat} in players if {seat} == {group(people)}]"


def among(draft: Draft, seat: str, people: str) -> str:
    if people == "players":
        return "true"
    return f"{seat} {'in' if is_several(draft, people) else '=='} {group(people)}"
