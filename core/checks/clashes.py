"""Finds two rules that each name who moves next in one move, so that the later silently wins."""

from __future__ import annotations

import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any

from turnout import Rules
from turnout.core.bots import make_bot
from turnout.core.checks.positions import given_for, tables
from turnout.core.errors import RuleFault
from turnout.core.playtest.games import bot_moves
from turnout.core.table_rules.effects import lists_in
from turnout.core.table_rules.syntax import unused

Owner = tuple[str, str | None]  # a house rule, and its table rule if it was one
_MOVES = 1_500  # of one game


@dataclass(frozen=True)
class Clash:
    """`rules.new_game(players, seed, given=given)` opens the position, and `move` shows the clash."""

    rules: list[dict[str, str | None]]
    text: str
    players: int
    seed: str
    given: dict[str, Any]
    seat: int
    move: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def find_clashes(rules: Rules, seconds: float = 1.0) -> list[Clash]:
    """Skips, reverses and extra turns add up, so only `next` can clash."""
    watched, owners = _watching(rules)
    if watched is None:
        return []
    found: dict[tuple[Owner, Owner], Clash] = {}
    deadline, tried = time.process_time() + seconds, set[int]()
    pairs = len(set(owners.values())) * (len(set(owners.values())) - 1) // 2
    for players, seed in tables(rules, None):
        if len(found) == pairs or (time.process_time() > deadline and rules.max_players in tried):
            break
        tried.add(players)
        with suppress(RuleFault):
            game = watched.new_game(players, seed)
            for seat, move in bot_moves(game, make_bot("random", seed)):
                before = game.copy(memory=False)
                game.play(move, seat)
                position = game.position()
                named = [(owner, position[var]) for var, owner in owners.items() if position[var] is not None]
                for one, other in pairwise(named):
                    if one[0] != other[0] and one[1] != other[1] and (one[0], other[0]) not in found:
                        given = {key: held for key, held in given_for(before).items() if key not in owners}
                        who = [_described(rules, owner) for owner, _ in (one, other)]
                        text = _text(rules, who, one[1], other[1])
                        found[one[0], other[0]] = Clash(
                            who, text, players, str(seed), given, seat, move.to_dict()
                        )
                if game.seq > _MOVES:
                    break
    return list(found.values())


def _watching(rules: Rules) -> tuple[Rules | None, dict[str, Owner]]:
    """The same rules, noting in a var each seat that a house rule names; and whose each var is."""
    resolved, owners = rules.resolved(), dict[str, Owner]()
    book = resolved["rulebook"]
    for listed in list(lists_in(book)):
        for effect in [each for each in listed.effects if each.get("next", "me") != "me"]:
            path = f"{listed.path}.{effect['id']}"
            if listed.key in ("setup", "start") or (owner := _owner(rules, path)) is None:
                continue
            var = unused("named_next", {*book.setdefault("vars", {}), *book.get("define", ())})
            book["vars"][var], owners[var] = {"type": "seat", "seen_by": "nobody"}, owner
            noting = {"id": var, "set": var, "to": effect["next"], "when": effect.get("when", "true")}
            listed.effects.insert(listed.effects.index(effect), noting)
    if len(set(owners.values())) < 2:
        return None, owners
    for action in book["actions"].values():
        action["do"] = [*({"id": f"no-{v}", "set": v, "to": "none"} for v in owners), *action.get("do", ())]
    return Rules.from_resolved(resolved), owners


def _owner(rules: Rules, path: str) -> Owner | None:
    for change in reversed(rules.changes):
        changed = f"{change['path']}."
        if change["op"] != "remove" and (f"{path}.".startswith(changed) or changed == f"{path}.next."):
            return change["house_rule"], change.get("rule")
    return None


def _described(rules: Rules, owner: Owner) -> dict[str, str | None]:
    rule: dict[str, Any] = next(
        (each for each in rules.rulebook.get("rules", ()) if each["id"] == owner[1]), {}
    )
    return {"house_rule": owner[0], "rule": owner[1], "said": str(rule["said"]) if "said" in rule else None}


def _text(rules: Rules, who: list[dict[str, str | None]], first: int, second: int) -> str:
    titles = {each["id"]: each["title"] for each in rules.house_rules_in_force}
    abouts = {each["id"]: each.get("about") for each in rules.rulebook.get("rules", ())}
    one, other = (each["said"] or abouts.get(each["rule"]) or titles[each["house_rule"]] for each in who)
    return (
        f'"{one}" and "{other}" both say who moves next, and only one can have its way: '
        f"the first names seat {first}, and the second seat {second}."
    )
