"""The verbs that wait for players: choosing pieces to part with, a race, and a call."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from turnout.core.table_rules import outcomes, position, seats
from turnout.core.table_rules.draft import Draft, literal
from turnout.core.table_rules.effects import Effect, only_if
from turnout.core.table_rules.permissions import need_stock
from turnout.core.table_rules.scene import Scene
from turnout.core.table_rules.syntax import all_of, mentions, negated
from turnout.core.table_rules.terms import spell
from turnout.core.table_rules.unfit import Unfit
from turnout.core.table_rules.verbs import (
    AT_THE_END,
    Node,
    by_chance,
    effects_of,
    for_subjects,
    matching,
    need_whole_tricks,
    number,
    passing_zone,
    still_in,
    verb,
)


class _Parting(NamedTuple):
    """The action by which a player picks each piece, the var that counts them, and the effect that asks."""

    action: str
    owed: str
    ask: Callable[[str, Scene], Effect]


def _need_play_to_go_on(scene: Scene) -> None:
    if scene.moment in AT_THE_END:
        raise Unfit("Nobody can be asked for a move once play is over.")


@verb("put_back")
def _put_back(draft: Draft, node: Node, scene: Scene) -> list[Effect]:
    to = {"to": need_stock(draft), "put": "bottom"}
    if node["put_back"] == "all" or node.get("pick") == "random":

        def put_back(seat: str, scene: Scene) -> list[Effect]:
            pieces, hand = matching(draft, node, seat, scene), position.hand(draft, seat)
            return by_chance(draft, node["put_back"], pieces, hand, to, scene)

        return for_subjects(draft, node, scene, put_back)
    words = {"label": "Put back", "say": "{me} puts the {piece} under the stock."}
    parting = _parting(draft, node, scene, "put_back", words, [{"move": "piece", **to}])
    return for_subjects(draft, node, scene, lambda seat, scene: [parting.ask(seat, scene)])


@verb("give")
def _give(draft: Draft, node: Node, scene: Scene) -> list[Effect]:
    need_whole_tricks(draft, scene)
    if draft.roles.is_played_out and node.get("who") not in ("everyone", "players"):
        need_stock(draft)
    zone, giver = passing_zone(draft), draft.name("person")
    var = draft.bookkeeping("gives_to", {"per": "player", "type": "seat", "about": "Who gets what you give."})
    landing = {"move": "all", "from": f"{giver}.{zone}", "to": position.hand(draft, f"{giver}.{var}")}
    landing["say"] = f"{{{giver}}} gives the {{moved}} to {{{giver}.{var}}}."
    delivery: Effect = {"for_each": giver, "in": "players", "do": only_if(f"{giver}.{zone}", [landing])}
    is_chosen = node["give"] != "all" and node.get("pick") != "random"
    if is_chosen:
        words = {"label": "Give", "say": "{me} picks the {piece} to give away."}
        action, owed, ask = _parting(
            draft, node, scene, "give", words, [{"move": "piece", "to": f"me.{zone}"}]
        )
        last = {"if": f"not any({giver}.{owed} > 0 for {giver} in players)", "then": [delivery]}
        draft.book["actions"][action]["do"].append(draft.placed(last))

    def give(seat: str, scene: Scene) -> list[Effect]:
        # Where several give, each one's neighbours are their own.
        several = "who" in node and seats.is_several(draft, spell(draft, node["who"], scene))
        is_relative = several and str(node["to"]).endswith(("_player", "partner", "opposite"))
        people = spell(draft, node["to"], scene.seen_by(seat) if is_relative else scene)
        if seats.is_several(draft, people):
            if mentions(node["to"]) & {"others", "everyone", "players", "opponents", "neighbours"}:
                raise Unfit("Pieces are given to one player. To give to each, let them 'take'.", node["to"])
            people = f"first(without({people}, {seat}))"
        pieces, hand = matching(draft, node, seat, scene), position.hand(draft, seat)
        to = {"to": f"{seat}.{zone}", "say": ""}
        parting = [ask(seat, scene)] if is_chosen else by_chance(draft, node["give"], pieces, hand, to, scene)
        naming = {"set": f"{seat}.{var}", "to": people}
        return [naming, *only_if(f"{seat}.{var} != none and {seat}.{var} != {seat}", parting)]

    return only_if(
        still_in(draft, scene), for_subjects(draft, node, scene, give) + [delivery] * (not is_chosen)
    )


def _parting(
    draft: Draft, node: Node, scene: Scene, keyword: str, words: Effect, effects: list[Effect]
) -> _Parting:
    _need_play_to_go_on(scene)
    outcomes.end_when_a_hand_is_empty(draft)
    owed = draft.bookkeeping(draft.name(f"to_{keyword}") + "_now", {"per": "player", "start": "0"})
    pieces, noun = matching(draft, node, "me", Scene()), draft.deck.noun
    action = {
        **words,
        **(draft.rule.notes or {"about": f"Choose a {noun} from your hand."}),
        "asked": f"me.{owed} > 0",
        "choose": [{"id": "piece", "from": pieces, "else": f"Choose such a {noun} from your own hand."}],
        "do": [*effects, {"set": f"me.{owed}", "to": f"min(me.{owed} - 1, count({pieces}))"}],
    }

    def ask(seat: str, scene: Scene) -> Effect:
        wanted = f"{seat}.{owed} + ({number(draft, node[keyword], scene)})"
        return {
            "set": f"{seat}.{owed}",
            "to": f"min({wanted}, count({matching(draft, node, seat, Scene())}))",
        }

    return _Parting(draft.declare("actions", keyword, action), owed, ask)


def _as_name(written: str, otherwise: str) -> str:
    name = "_".join(re.findall(r"[a-z0-9]+", written.lower()))[:40]
    return name if name.isidentifier() else otherwise


@verb("race")
def _race(draft: Draft, node: Node, scene: Scene) -> list[Effect]:
    _need_play_to_go_on(scene)
    name, everyone, seat = _as_name(node["race"], "answer"), seats.everyone(draft), draft.name("person")
    owed = draft.bookkeeping(draft.name(f"to_{name}") + "_now", {"per": "player", "type": "bool"})
    waiting = f"count({seat} for {seat} in players if {seat}.{owed})"
    first = effects_of(draft, node.get("first", ()), Scene(moment="race"))
    last = effects_of(draft, node.get("last", ()), Scene(moment="race"))
    action = {
        "label": str(node["race"]).capitalize(),
        **(draft.rule.notes or {"about": "Everyone must do this, as quickly as they can."}),
        "asked": f"me.{owed}",
        "say": f"{{me}}: {literal(node['race'])}!",
        "do": [
            *only_if(f"{waiting} == count({everyone})", first),
            {"set": f"me.{owed}", "to": "false"},
            *only_if(f"{waiting} == 0", last),
        ],
    }
    draft.declare("actions", name, action)
    asking = {"for_each": seat, "in": everyone, "do": [{"set": f"{seat}.{owed}", "to": "true"}]}
    return only_if(still_in(draft, scene), [asking])


@verb("call")
def _call(draft: Draft, node: Node, scene: Scene) -> list[Effect]:
    _need_play_to_go_on(scene)
    roles, words, caught = draft.roles, literal(node["call"]), draft.name("caught")
    about = f'The player who can be challenged for not calling "{words}".'
    var = draft.bookkeeping(draft.name("has_not_called") + "_yet", {"type": "seat", "about": about})
    safe = {"set": var, "to": "none"}
    for name in filter(None, map(roles.get, ("play", "draw", "pass"))):
        draft.add_effect(roles.move(name).listed, safe, 0, "too-late")
    rule = {"id": "nothing-to-call", "require": f"{var} == me", "else": "You have nothing to call just now."}
    calling = {"about": f'Call "{words}", before you are challenged.', "say": f"{{me}} calls: {words}!"}
    label = str(node["call"]).capitalize()
    draft.declare(
        "actions", "call", {"label": label, "by": "anyone", **calling, "rules": [rule], "do": [safe]}
    )
    fine = effects_of(draft, node["or_else"], Scene(names={"player": caught}, moment="challenge"))
    missed = all_of([f"{var} != none", negated(f"{var} == me")])
    challenge = {
        "by": "anyone",
        "about": f'Until the next move, challenge a player who should have called "{words}".',
        "say": f"{{me}} challenges {{{var}}}.",
        "rules": [{"id": "missed-call", "require": missed, "else": "Nobody else has missed a call."}],
        "do": [{"let": caught, "be": var}, safe, *fine],
    }
    draft.declare("actions", "challenge", challenge)
    return for_subjects(draft, node, scene, lambda seat, scene: [{"set": var, "to": seat}])
