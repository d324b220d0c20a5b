"""The table rule `stack`: a draw that may be passed on by playing another such piece."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from turnout.core.table_rules import position
from turnout.core.table_rules.draft import Draft
from turnout.core.table_rules.effects import Effect, Listed
from turnout.core.table_rules.permissions import lift_matching, require
from turnout.core.table_rules.scene import Scene
from turnout.core.table_rules.syntax import all_of, any_of, substitute
from turnout.core.table_rules.terms import kinds_that
from turnout.core.table_rules.unfit import Unfit


def stack(draft: Draft, node: Mapping[str, Any]) -> None:
    draft.roles.need("discards")
    draft.made["stacks"] = (*draft.made.get("stacks", ()), kinds_that(draft, node["stack"])[0])
    draft.at_last("stack", _let_players_answer)


def _stacks(draft: Draft, seat: str, scene: Scene) -> str | None:
    """When what is done to this seat can be passed on."""
    if "stacks" not in draft.made or seat != "next_player" or scene.moment != "plays":
        return None
    test = substitute(any_of(draft.made["stacks"]), {"piece": scene.names["piece"]})
    applies = all_of([test, scene.names.get("applies")])
    return test if draft.evaluator.can_hold(applies, [scene.names["piece"]]) else None


def owed_instead(draft: Draft, seat: str, scene: Scene, count: str, drawing: list[Effect]) -> list[Effect]:
    if (test := _stacks(draft, seat, scene)) is None:
        return drawing
    if "owed" not in draft.made:
        var = {"start": "0", "about": f"The {draft.deck.plural} that the next player owes."}
        draft.made["owed"] = draft.declare("vars", "owed", var)
    owed = draft.made["owed"]
    owing = {"increase": owed, "by": count, "say": f"That makes {{{owed}}} to take."}
    return [{"if": test, "then": [owing], "otherwise": drawing}]


def skipped_instead(draft: Draft, people: str, scene: Scene, skipping: list[Effect]) -> list[Effect]:
    if (test := _stacks(draft, people, scene)) is None:
        return skipping
    var = draft.bookkeeping("turn_owed", {"type": "bool", "about": "Whether taking them costs the turn too."})
    return [{"if": test, "then": [{"set": var, "to": "true"}], "otherwise": skipping}]


def _let_players_answer(draft: Draft) -> None:
    roles, plural = draft.roles, draft.deck.plural
    if "owed" not in draft.made:
        raise Unfit(f"No table rule makes the next player draw for these {plural}, so nothing can stack.")
    owed, play, stock = draft.made["owed"], roles.play, roles.need("stock")
    top, piece = f"top({roles.need('discards')})", str(play.piece)
    both = ([substitute(test, {"piece": each}) for each in (piece, top)] for test in draft.made["stacks"])
    answers = any_of(map(all_of, both))
    lift_matching(draft, all_of([f"{owed} > 0", answers]), "answer")
    words = (
        f"While {plural} are owed, you must pass them on with another such {draft.deck.noun}, or take them."
    )
    for name in roles.actions_beside(play.name):
        require(draft, roles.move(name), f"{owed} == 0", "owing", words)
    require(draft, play, any_of([f"{owed} == 0", answers]), words=words)
    effects: list[Effect] = [
        {"move": owed, "from": stock, "to": position.hand(draft, "me")},
        {"set": owed, "to": "0"},
    ]
    if turn := draft.made.get("turn_owed"):
        effects += [{"when": turn, "end": "turn"}, {"set": turn, "to": "false"}]
    rule = {"id": "nothing-owed", "require": f"{owed} > 0", "else": f"No {plural} are owed."}
    about = f"Take all the {plural} that are owed."
    draft.declare(
        "actions", "take", {"about": about, "say": "{me} takes what is owed.", "rules": [rule], "do": effects}
    )
    if ending := roles.went_out:
        paying = {
            "when": f"{owed} > 0",
            "move": owed,
            "from": stock,
            "to": position.hand(draft, "next_player"),
        }
        draft.add_effect(Listed(ending, "do", f"endings.{ending['id']}.do"), paying, 0, "last")
