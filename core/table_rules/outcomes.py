"""Table rules about how a game ends, and who wins."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from typing import Any

from turnout.core.table_rules import position, scores, seats
from turnout.core.table_rules.draft import Draft
from turnout.core.table_rules.effects import Listed
from turnout.core.table_rules.scene import Scene
from turnout.core.table_rules.setting_up import setting, settings_of
from turnout.core.table_rules.syntax import all_of, any_of, called, group, inlined, mentions, parse
from turnout.core.table_rules.terms import must_be_possible, own_names, spell
from turnout.core.table_rules.unfit import Unfit

Node = Mapping[str, Any]
_FAR = 1_000_000_000


def ends(draft: Draft, node: Node) -> None:
    test = spell(draft, node["ends"], Scene())
    must_be_possible(draft, test, Scene())
    ending = {"when": test, **{key: node[key] for key in ("checked",) if key in node}}
    if "winners" in node:
        ending["winners"] = spell(draft, node["winners"], Scene())
    draft.end_with(ending)


def ties(draft: Draft, node: Node) -> None:
    tree, scene = parse(node["ties"]), Scene()
    way = called(tree)
    if isinstance(tree, ast.Call) and way in ("most", "fewest") and way not in own_names(draft, scene):
        key = spell(draft, tree.args[0] if tree.args else "none", scene)
        if mentions(key) & {"max", "min", "top", "first"}:  # whoever has no such number comes last
            key = f"max([{key}, {-_FAR}])" if way == "most" else f"min([{key}, {_FAR}])"
        tie = {"highest" if way == "most" else "lowest": key}
    elif ast.unparse(tree) in ("youngest", "oldest"):
        tie = {"lowest" if ast.unparse(tree) == "youngest" else "highest": "me.seat"}
    else:
        people = draft.name("tie_winners")
        body = spell(draft, node["ties"], scene.seen_by("current"))
        draft.set(draft.inside(draft.book, "define", {}), people, {"of": [], "is": body})
        tie = {"highest": f"1 if {seats.among(draft, 'me', people)} else 0"}
    scoring = draft.inside(draft.book, "scoring", {})
    endings = draft.book.get("endings", ())
    if "score" not in scoring:  # a draw is then written as a win for all
        for ending in (each for each in endings if each.get("winners") == "players"):
            del ending["winners"]
            draft.record("remove", f"endings.{ending['id']}.winners")
    _need_scores_to_decide(draft)
    # What the table has agreed comes before the game's own tie-breaks.
    draft.made["ties"] = draft.made.get("ties", 0) + 1
    draft.add(Listed(scoring, "ties", "scoring.ties"), tie, draft.made["ties"] - 1)


def _need_scores_to_decide(draft: Draft) -> None:
    endings = draft.book.get("endings", ())
    if "winners" in draft.book.get("scoring", ()) or all("winners" in ending for ending in endings):
        raise Unfit(f"In these rules of {draft.title}, it is not the scores that decide who wins.")


def wins(draft: Draft, node: Node) -> None:
    scoring = scores.scoring(draft)
    _need_scores_to_decide(draft)
    draft.claim("wins", "scoring.wins")
    if scoring.get("wins", "highest") == node["wins"]:
        return draft.changes_nothing(f"The {node['wins']} score wins already.")
    return draft.set(scoring, "wins", node["wins"], "scoring")


def winner(draft: Draft, node: Node) -> None:
    draft.claim("winner", "scoring.winners")
    _need_scores_to_decide(draft)
    scoring = draft.inside(draft.book, "scoring", {})
    draft.set(scoring, "winners", spell(draft, node["winner"], Scene()), "scoring")


def match(draft: Draft, node: Node) -> None:
    ((kind, number),) = node["match"].items()
    own = {"to": "target", "deals": "deals"}.get(kind)
    if draft.roles.deals_again and own in settings_of(draft):
        return setting(draft, {"setting": own, "to": number})
    draft.claim("match", "match")
    return draft.set(draft.book, "match", {kind: str(number)}, "")


def end_when_a_hand_is_empty(draft: Draft) -> None:
    """A game may look for an empty hand only after a play, and a verb can empty one at any time."""

    def finish(draft: Draft) -> None:
        ending, seat = draft.roles.went_out, draft.name("each")
        if ending is not None and "when" not in ending and "winners" not in ending:
            draft.set(ending, "when", f"any({position.is_out(draft, seat)} for {seat} in players)")

    draft.at_last("empty hands", finish)


def end_when_one_is_left(draft: Draft) -> None:
    def finish(draft: Draft) -> None:
        seat = draft.name("each")
        sides = f"unique({seat}.team for {seat} in active_players)"
        left = f"count({sides if draft.book.get('teams', 1) > 1 else 'active_players'})"
        ending = {"when": f"{left} <= (1 if player_count > 1 else 0)", "winners": "active_players"}
        words = {"label": "everyone else is out", "about": "The last one left in the game wins."}
        draft.end_with({**ending, **words}, "last-left")

    draft.at_last("last one left", finish)


def let_no_loser_win(draft: Draft) -> None:
    """Those who are out cannot win on score. This sees to the endings that name their winners."""

    def finish(draft: Draft) -> None:
        for node in (*draft.book.get("endings", ()), draft.book.get("scoring", {})):
            if node.get("winners", "active_players") not in ("active_players", "none"):
                seat, named = draft.name("each"), seats.as_list(draft, node["winners"])
                still = f"[{seat} for {seat} in {group(named)} if {seat} in active_players]"
                draft.set(node, "winners", f"{still} if {still} or not {group(named)} else active_players")

    draft.at_last("losers", finish)


def play_on_while(draft: Draft, hope: str, purpose: str) -> None:
    """A game that ends when nobody can play must go on while drawing may still change that."""

    def finish(draft: Draft) -> None:
        stock, play = draft.roles.need("stock"), draft.roles.get("play")
        for ending in draft.book.get("endings", ()):
            names = mentions(inlined(ending.get("when", "false"), draft.book.get("define", {})))
            if {"can", play} <= names and stock not in names:
                counted = draft.made.get("draws_made")  # a player who has had their draws gets more next turn
                hopes = any_of([hope, counted and f"{counted} > 0"])
                draft.set(
                    ending, "when", all_of([ending["when"], f"not ({hopes})"]), f"endings.{ending['id']}"
                )

    draft.at_last(purpose, finish)
