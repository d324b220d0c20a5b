"""Table rules about which moves are open: forbid, allow and must."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from typing import Any

from turnout.core.errors import did_you_mean, listed
from turnout.core.table_rules import outcomes, position
from turnout.core.table_rules.draft import Draft
from turnout.core.table_rules.effects import Listed
from turnout.core.table_rules.roles import Move
from turnout.core.table_rules.scene import Scene
from turnout.core.table_rules.syntax import (
    all_of,
    any_of,
    group,
    inlined,
    mentions,
    negated,
    parse,
    substitute,
)
from turnout.core.table_rules.terms import condition, must_be_possible, spell
from turnout.core.table_rules.unfit import Unfit

Node = Mapping[str, Any]
MOVES = {"plays": "play", "leads": "play", "goes_out": "play", "draws": "draw", "passes": "pass"}


def move_of(draft: Draft, written: str) -> tuple[Move, str]:
    """The action that a moment or a move means, and the condition that narrows it."""
    roles, actions = draft.roles, draft.book["actions"]
    name = "_".join(written.lower().replace("-", " ").split())
    if name in MOVES:
        move = roles.move(roles.need(MOVES[name]))
    elif found := next((each for each in (written, name, name[:-1]) if each in actions), None):
        move = roles.move(found)
    else:
        raise Unfit(
            f"'{written}' is no move of {draft.title}.{did_you_mean(name, [*MOVES, *actions])}", written
        )
    if name == "goes_out" and roles.went_out is None:
        raise Unfit(f"In {draft.title}, nobody goes out by playing their last {draft.deck.noun}.", written)
    narrowing = {"leads": position.leading, "goes_out": position.last_piece}.get(name)
    return move, narrowing(draft, Scene.of(move)) if narrowing else "true"


def rules_of(move: Move) -> Listed:
    return Listed(move.node, "rules", f"actions.{move.name}.rules")


def for_any_piece(draft: Draft, move: Move, test: str) -> str:
    """A condition on the move's piece, asked of all that it plays."""
    if not move.more or move.piece not in mentions(test):
        return test
    piece = draft.name("played")
    return f"any({substitute(test, {str(move.piece): piece})} for {piece} in {move.pieces})"


def require(draft: Draft, move: Move, test: str, part: str = "", words: str = "") -> None:
    draft.add(rules_of(move), {"require": test, "else": words or draft.rule.refusal}, part=part)


def _tested(draft: Draft, node: Node, move: Move, narrowing: str) -> str:
    scene = Scene.of(move)
    test = all_of([narrowing, condition(draft, node, scene)])
    must_be_possible(draft, test, scene)
    return test


def forbid(draft: Draft, node: Node) -> None:
    roles = draft.roles
    move, narrowing = move_of(draft, node["forbid"])
    test = for_any_piece(draft, move, _tested(draft, node, move, narrowing))
    beside = roles.actions_beside(move.name)
    if move.name == roles.get("pass"):  # a player who can do nothing else must still be able to
        able = [position.can(name) for name in beside if name in map(roles.get, ("play", "draw"))]
        return require(draft, move, negated(all_of([test, any_of(able or map(position.can, beside))])))
    if node.get("unless_forced"):
        if not move.choices:
            raise Unfit("'unless_forced' is for a move with something to choose.")
        return _add_if_able(draft, move, negated(test))
    if move.choices and roles.get("pass") not in beside and mentions(test) & {*move.choices}:
        # The game's own rules of this kind narrow what it leaves, but no ban excuses not following suit.
        rules, following = rules_of(move).effects, roles.limits.get("matching", ())
        after = [n + 1 for n, rule in enumerate(rules) if "if_able" in rule and rule in following]
        return _add_if_able(draft, move, negated(test), place=max(after, default=0))
    if not beside or (test == "true" and move.name == roles.get("play")):
        raise Unfit(f"This would leave a player of {draft.title} with no move.")
    require(draft, move, negated(test))
    if move.name == roles.get("draw") and not _implies(test, position.can(roles.get("play") or "")):
        draft.at_last("forced passes", _let_those_pass_who_may_not_draw)
    return None


def _add_if_able(draft: Draft, move: Move, test: str, when: str = "true", place: int | None = None) -> None:
    rule = {**({} if when == "true" else {"when": when}), "if_able": test, "else": draft.rule.refusal}
    draft.add(rules_of(move), rule, place)


def _implies(test: str, part: str) -> bool:
    tree = parse(test)
    parts = tree.values if isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.And) else [tree]
    return part in map(ast.unparse, parts)


def _let_those_pass_who_may_not_draw(draft: Draft) -> None:
    roles = draft.roles
    if roles.get("pass") is None or roles.get("play") is None:
        return
    passing, (draw, play) = roles.move(roles.need("pass")), map(roles.need, ("draw", "play"))
    stuck = f"not can({draw}) and not can({play})"
    for rule in _limits_on(draft, passing, None):
        _lift(draft, passing, rule, stuck, "pass")
    # The game counts on the stock running out, and now it may not.
    count = draft.bookkeeping("forced_passes", {"start": "0", "about": "Passes in a row with no other move."})
    for name in (draw, play):
        draft.add_effect(roles.move(name).listed, {"set": count, "to": "0"}, None, "moved")
    forced = all_of([stuck, negated(position.has_drawn(draft, Scene()))])
    draft.add_effect(passing.listed, {"set": count, "to": f"{count} + 1 if {forced} else 0"}, 0, "forced")
    words = {"label": "nobody can move", "about": "The game ends when nobody can play or draw."}
    draft.end_with({"when": f"{count} > player_count", **words}, "no-move")


def _limits_on(draft: Draft, move: Move, despite: str | None) -> list[dict[str, Any]]:
    """The rules that hold back a draw or a pass because of what else the player could or should do."""
    wanted = {"can"}
    if move.name == draft.roles.get("pass") and draft.roles.get("draw") and despite != "able":
        wanted.add(str(position.own_draw_var(draft)).removeprefix("me."))
    helpers = draft.book.get("define", {})
    rules = rules_of(move).effects
    return [
        rule for rule in rules if "require" in rule and mentions(inlined(rule["require"], helpers)) & wanted
    ]


def _lift(draft: Draft, move: Move, rule: dict[str, Any], test: str, part: str = "") -> None:
    path = f"actions.{move.name}.rules.{rule['id']}"
    if "if_able" in rule and move.piece in mentions(test):
        # A piece that is let off must not count as a way to obey the rule, or it would be forced.
        piece, hand = draft.name("held"), position.hand(draft, "me")
        able = f"any({substitute(rule['if_able'], {str(move.piece): piece})} for {piece} in {hand})"
        draft.set(rule, "if_able", any_of([rule["if_able"], all_of([test, able])]), path)
    elif "if_able" in rule:
        draft.set(rule, "when", all_of([rule.get("when"), negated(test)]), path)
    else:
        draft.add(Listed(rule, "any_of", f"{path}.any_of"), {"require": test}, part=part)


def lift_matching(draft: Draft, test: str, part: str) -> None:
    for rule in draft.roles.limits.get("matching", ()):
        _lift(draft, draft.roles.play, rule, test, part)


def allow(draft: Draft, node: Node) -> None:
    roles, despite = draft.roles, node.get("despite")
    move, narrowing = move_of(draft, node["allow"])
    test = _tested(draft, node, move, narrowing)
    if node.get("out_of_turn"):
        return _allow_out_of_turn(draft, move, test)
    if move.name == roles.get("play"):
        limits = roles.limits
        usual = "leading" if node["allow"] == "leads" else None if roles.get("trick") else "matching"
        if (despite or usual) not in limits:
            advice = f" With 'despite' it can lift: {listed(limits)}." if limits else ""
            raise Unfit(f"{draft.title} has no limit on playing that this could lift.{advice}", despite or "")
        rules = limits[despite or usual or ""]
    elif move.name in map(roles.get, ("draw", "pass")):
        rules = _limits_on(draft, move, despite)
    else:
        raise Unfit("Only plays, leads, draws and passes can be allowed.", node["allow"])
    for rule in rules:
        _lift(draft, move, rule, test)
    return None if rules else draft.changes_nothing(f"{draft.title} allows that already.")


def _allow_out_of_turn(draft: Draft, move: Move, test: str) -> None:
    if move.name != draft.roles.get("play") or draft.roles.pile != draft.roles.need("discards"):
        raise Unfit("Only a piece that goes on the discards can be played out of turn.")
    rule = next((each for each in rules_of(move).effects if each.get("when") == "me != current"), None)
    if rule is None:
        draft.set(move.node, "by", "anyone", f"actions.{move.name}")
        draft.add(rules_of(move), {"when": "me != current", "require": test, "else": draft.rule.refusal}, 0)
    else:
        _lift(draft, move, rule, test)


def must(draft: Draft, node: Node) -> None:
    roles = draft.roles
    move, narrowing = move_of(draft, node["must"])
    scene = Scene.of(move)
    when = all_of([narrowing, condition(draft, node, Scene())])
    must_be_possible(draft, when, scene)
    shirking = ("pass",) if move.name == roles.get("draw") else ("draw", "pass")
    others = [str(name) for name in roles.actions_beside(move.name) if name in map(roles.get, shirking)]
    able = position.can(move.name)
    # Where a turn has several plays, passing is already out of the question once it has begun.
    others = [
        n for n in others if not any(_always_needs(r, f"not {able}") for r in rules_of(roles.move(n)).effects)
    ]
    if "which" in node:
        which = spell(draft, node["which"], scene)
        must_be_possible(draft, all_of([when, which]), scene)
        _add_if_able(draft, move, for_any_piece(draft, move, which), when)
    elif not others:
        draft.changes_nothing(f"In {draft.title}, a player who can must do so already.")

    def finish(draft: Draft) -> None:
        could = _could(draft, draft.roles.move(move.name), which) if "which" in node else able
        for name in others:
            require(draft, draft.roles.move(name), negated(all_of([when, could])))

    if "which" in node:
        return draft.at_last(f"must {draft.rule.id}", finish)
    return finish(draft)


def _always_needs(rule: Node, test: str) -> bool:
    return "when" not in rule and "any_of" not in rule and rule.get("require") == test


def _could(draft: Draft, move: Move, which: str) -> str:
    """Whether some move of this action meets `which`. Further pieces are left out, as they may be."""
    rules = [rule for rule in rules_of(move).effects if "if_able" not in rule]
    ways = [[rule.get("require"), *(way["require"] for way in rule.get("any_of", ()))] for rule in rules]
    tests = [any_of([negated(r.get("when", "true")), *each]) for r, each in zip(rules, ways, strict=True)]
    test = substitute(all_of([which, *tests]), {name: "[]" for name in move.more if name.isidentifier()})
    for choice in reversed(move.node.get("choose", ())):
        if choice["id"] in mentions(test):
            offered = group(choice["from"])
            offered = f"({offered} if {group(choice['when'])} else [none])" if "when" in choice else offered
            test = f"any({test} for {choice['id']} in {offered})"
    return test


def make_missing_move(draft: Draft, node: Node) -> bool:
    """Gives the game the draw or the pass that a rule speaks of. Says whether that is all there is to do."""
    roles, role = draft.roles, MOVES.get(node.get("allow") or node.get("must", ""))
    if role not in ("draw", "pass") or (roles.get(role) and f"{role} action" not in draft.made):
        return False
    if roles.is_played_out:
        raise Unfit(f"In {draft.title}, everyone plays out the hand that they were dealt: nobody can {role}.")
    if roles.get(role) is None:
        draft.made[f"{role} action"] = name = _declare_move(draft, role)
        draft.set(draft.inside(draft.book, "roles", {}), role, name)
    move = roles.move(roles.need(role))
    rule = next(each for each in rules_of(move).effects if "any_of" in each)
    _lift(draft, move, rule, _tested(draft, node, move, "true"))
    return "allow" in node


def _declare_move(draft: Draft, role: str) -> str:
    rules: list[dict[str, Any]] = [{"id": draft.rule.id, "any_of": [], "else": draft.rule.refusal}]
    effect = {"id": "next", "end": "turn"}
    words = {"about": "End your turn without playing.", "say": "{me} passes."}
    if role == "draw":
        stock, seat, noun = need_stock(draft), draft.name("each"), draft.deck.noun
        rules.append({"id": "nothing-to-draw", "require": stock, "else": "There is nothing left to draw."})
        effect = {"id": "draw", "move": "1", "from": stock, "to": position.hand(draft, "me")}
        words = {"about": f"Draw one {noun}. It is still your turn.", "say": "{me} draws."}
    phases = draft.roles.play.node.get("phase") if draft.roles.get("play") else None
    action = {**words, "rules": rules, "do": [effect], **({"phase": list(phases)} if phases else {})}
    name = draft.declare("actions", role, action)
    if role == "draw":
        draft.display("actions", name, {"zone": stock})
        outcomes.play_on_while(draft, f"any(can({name}, {seat}) for {seat} in players)", "drawing")
    return name


def need_stock(draft: Draft) -> str:
    """The stock, for a rule that draws from it or returns pieces to it."""
    if draft.roles.is_played_out:
        raise Unfit(f"In {draft.title}, everyone must hold the same number of {draft.deck.plural}.")
    draft.roles.need("hand")
    stock = draft.roles.need("stock")
    hints = draft.book.get("display", {}).get("zones", {}).get(stock, {})
    if hints.get("layout") == "hidden":
        del hints["layout"]
    return stock
