"""The table rule `when`: finds each moment in a game, and puts the rule's effects there."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from turnout.core.errors import did_you_mean
from turnout.core.table_rules import answers, outcomes, position, seats  # noqa: F401 (answers adds verbs)
from turnout.core.table_rules.draft import PROSE, Draft
from turnout.core.table_rules.effects import Effect, Listed, only_if
from turnout.core.table_rules.permissions import MOVES, for_any_piece, move_of, rules_of
from turnout.core.table_rules.roles import Move
from turnout.core.table_rules.scene import Scene
from turnout.core.table_rules.syntax import all_of, any_of, as_flag, group, mentions, negated, substitute
from turnout.core.table_rules.terms import condition, must_be_possible, named_word, own_names, spell, uses
from turnout.core.table_rules.unfit import Unfit
from turnout.core.table_rules.verbs import effects_of, gives_pieces_to_mover, keyword_of
from turnout.core.table_rules.words import spelt

Node = Mapping[str, Any]
_PEOPLE = ("who", "to", "from", "swap_hands", "skip", "again", "next", "drop_out", "win", "lose")
_SCORING = ("score", "bonus", "penalty", "set_score")


def when(draft: Draft, node: Node) -> None:
    written = str(node["when"])
    name, actions = spelt(written).replace(" ", "_"), draft.book["actions"]
    word = draft.words.get(spelt(written))
    is_move = name in MOVES or name in actions or name[:-1] in actions
    if word and word.sort == "moment" and name not in MOMENTS and not is_move:
        node = {**node, **word.moment, "who did it": "each" in word.moment}
        name = spelt(node["when"]).replace(" ", "_")
        is_move = name in MOVES or name in actions
    for key, moment in (("route", "closes_route"), ("loop", "closes_route"), ("ending", "game_ends")):
        if key in node and name != moment:
            raise Unfit(f"'{key}' goes only with 'when: {moment}'.")
    if name in MOMENTS:
        MOMENTS[name](draft, node, name)
    elif is_move:
        _at_a_move(draft, node, name)
    else:
        known = [*MOVES, *MOMENTS, *actions, *(n for n, w in draft.words.items() if w.sort == "moment")]
        raise Unfit(f"'{written}' is no moment of {draft.title}.{did_you_mean(name, known)}", written)
    draws_in_turn = name in ("passes", "turn_begins", "turn_ends") and any("draw" in v for v in node["then"])
    if draws_in_turn and all(uses(node[key], "can_play") for key in node.keys() & {"if", "unless"}):
        outcomes.play_on_while(draft, draft.roles.need("stock"), "drawing in turn")


def _people(draft: Draft, node: Node, scene: Scene) -> str:
    each = node["each"] if node.get("who did it") else spell(draft, node["each"], scene)
    return seats.as_list(draft, each)


def _for_one(node: Node, scene: Scene, seat: str) -> Scene:
    """Where nobody in particular has acted, each player is `me` too."""
    is_nobodys = node.get("who did it") or (scene.move is None and scene.moment in _NOBODYS)
    return (scene.seen_by(seat) if is_nobodys else scene).given(player=seat)


def _body(draft: Draft, node: Node, scene: Scene, test: str = "true") -> Effect:
    """The whole rule, for a moment at which its condition and its verbs read the same table."""
    seat = draft.name("person") if "each" in node else None
    inner = _for_one(node, scene, seat) if seat else scene
    own = condition(draft, node, inner)
    must_be_possible(draft, all_of([test, own]), inner)
    then, otherwise = (effects_of(draft, node.get(key, ()), inner) for key in ("then", "otherwise"))
    if seat and not otherwise:  # all are asked before anything is done to the first
        people = _people(draft, node, scene)
        people = people if own == "true" else f"[{seat} for {seat} in {group(people)} if {group(own)}]"
        return {"if": test, "then": [{"for_each": seat, "in": people, "do": then}]}
    if seat:
        loop = {"for_each": seat, "in": _people(draft, node, scene), "do": only_if(own, then, otherwise)}
        return {"if": test, "then": [loop]}
    if otherwise:
        return {"if": test, "then": only_if(own, then, otherwise)}
    return {"if": all_of([test, own]), "then": then}


def _at_a_move(draft: Draft, node: Node, name: str) -> None:
    move, narrowing = move_of(draft, str(node["when"]))
    is_play, is_draw = (move.name == draft.roles.get(role) for role in ("play", "draw"))
    before = Scene.of(move, "plays" if is_play else name)
    after = before.afterwards
    if is_draw and move.piece is None:
        drawn = f"top({position.hand(draft, 'me')})"
        after = after.given(piece=drawn, drawn_piece=drawn)
    tests = [node.get(key) for key in ("if", "unless")]
    if uses(tests, "rolled", "drawn_piece") or (is_draw and uses(tests, "piece")):  # known only afterwards
        return draft.add_effect(
            move.listed, _body(draft, node, after, narrowing), _before_it_ends(draft, move)
        )
    piece = draft.name("played") if is_play and move.more else None
    if piece:
        before, after = before.given(piece=piece), after.given(piece=piece)
    seat = draft.name("person") if "each" in node else None
    if seat:
        before, after = before.given(player=seat), after.given(player=seat)
    own = condition(draft, node, before)
    test = all_of([narrowing, own])
    must_be_possible(draft, test, before)
    after = after.given(applies=test)
    is_choosing = uses([node["then"], node.get("otherwise")], "target")
    # A game's own `target` is most often the score to reach, which no verb can mean as a person.
    is_person = any(verb.get(key) == "target" for verb in node["then"] for key in _PEOPLE)
    is_own = "target" in own_names(draft, Scene())
    if is_choosing and (not is_own or (is_person and "target" in draft.options)):
        if seat or "otherwise" in node:
            raise Unfit("A rule with 'each' or 'otherwise' cannot ask for a chosen player.", "target")
        asked = substitute(test, {piece: str(move.piece)}) if piece else test
        target = _ask_for_target(draft, node, move, for_any_piece(draft, move, asked))
        after = after.given(target=target)
        test = all_of([test, f"{target} != none", f"{target} != me" if node.get("optional") else None])
    elif node.get("optional"):
        raise Unfit("Only a rule with a chosen player, 'target', can be optional.")
    if piece or seat:
        effect, looks = _for_each_case(draft, node, move, after, (narrowing, test), piece, seat)
    else:
        looks = {}
        then, otherwise = (effects_of(draft, node.get(key, ()), after) for key in ("then", "otherwise"))
        cases = [_fixed(draft, each, move, looks) for each in ([test, narrowing] if otherwise else [test])]
        effect = {"if": cases[0], "then": then}
        effect |= {"otherwise": only_if(cases[1], otherwise)} if otherwise else {}
    is_early = is_draw and gives_pieces_to_mover(node["then"]) and _minds_the_last_piece_drawn(draft)
    draft.add_effect(move.listed, effect, (_before_the_draw if is_early else _before_it_ends)(draft, move))
    for local, value in looks.items():
        draft.add_effect(move.listed, {"let": local, "be": value}, 0, "look")
    return None


def _fixed(draft: Draft, test: str, move: Move, looks: dict[str, str]) -> str:
    """The condition as it stood before the move. One that reads only the move's choices needs no keeping."""
    if mentions(test) <= {*move.choices, *draft.deck.attributes, "kind", "none", "true", "me"}:
        return test
    local = draft.name(f"rule_{draft.rule.id}_applies")
    looks[local] = as_flag(test)
    return local


def _for_each_case(
    draft: Draft,
    node: Node,
    move: Move,
    scene: Scene,
    tests: tuple[str, str],
    piece: str | None,
    seat: str | None,
) -> tuple[Effect, dict[str, str]]:
    """Once for each piece played, or each player named, of those that met the condition before the move."""
    narrowing, test = tests
    people = _people(draft, node, replace(scene, is_done=False)) if seat else ""
    effects, looks = [], {}
    for key, case in (("then", test), ("otherwise", all_of([narrowing, negated(test)]))):
        if key not in node:
            continue
        local, place = draft.name(f"rule_{draft.rule.id}_cases"), draft.name("place")
        inner = scene.given(is_first=f"{place} == 0") if piece and not seat else scene
        verbs = effects_of(draft, node[key], inner)
        if piece and seat:  # one list of seats for each piece would be a list of lists, so they are coded
            each = f"for {place} in places({move.pieces}) for {seat} in {group(people)}"
            asked = substitute(case, {piece: f"({move.pieces})[{place}]"})
            looks[local] = f"[{place} * player_count + {seat}.seat {each} if {group(asked)}]"
            naming = [
                {"let": piece, "be": f"({move.pieces})[{place} // player_count]"},
                {"let": seat, "be": f"seat({place})"},
            ]
            effects.append({"for_each": place, "in": local, "do": [*naming, *verbs]})
        elif seat:
            looks[local] = f"[{seat} for {seat} in {group(people)} if {group(case)}]"
            effects.append({"for_each": seat, "in": local, "do": verbs})
        elif piece:
            looks[local] = f"[{piece} for {piece} in {move.pieces} if {group(case)}]"
            naming = [{"let": piece, "be": f"{local}[{place}]"}]
            effects.append({"for_each": place, "in": f"places({local})", "do": [*naming, *verbs]})
    return {"if": "true", "then": effects}, looks


def _before_it_ends(draft: Draft, move: Move) -> int:
    """After the move's pieces have been laid, and before it looks for a full trick or an end."""
    roles, effects = draft.roles, move.listed.effects
    inside = [roles.within([effect]) for effect in effects]
    chosen = set(move.choices)

    def lays(effect: Effect) -> bool:
        return "place" in effect or ("move" in effect and bool(mentions(effect["move"]) & chosen))

    def closes(effect: Effect) -> bool:
        takes_trick = effect.get("move") == "all" and effect.get("from") == roles.get("trick")
        return "end" in effect or "go_to" in effect or takes_trick

    laid = max((n + 1 for n, each in enumerate(inside) if any(map(lays, each))), default=0)
    counting = (
        n for n, effect in enumerate(effects) if str(effect["id"]).endswith("-count") and not inside[n]
    )
    last = next(counting, len(effects))
    return next((n for n in range(laid, len(effects)) if any(map(closes, inside[n]))), last)


def _minds_the_last_piece_drawn(draft: Draft) -> bool:
    """Whether only the piece just drawn may be played, so that a fine must come before it."""
    top = f"top({position.hand(draft, 'me')})"
    rules = rules_of(draft.roles.play).effects if draft.roles.get("play") else []
    return any(top in str(rule.get("require", "")) for rule in rules)


def _before_the_draw(draft: Draft, move: Move) -> int:
    stock, inside = draft.roles.get("stock"), draft.roles.within
    drawing = (
        n for n, e in enumerate(move.listed.effects) if any(i.get("from") == stock for i in inside([e]))
    )
    return next(drawing, 0)


def _ask_for_target(draft: Draft, node: Node, move: Move, test: str) -> str:
    """All the rules of a move that need a chosen player share one choice."""
    needs_a_hand = all(keyword_of(verb) in ("swap_hands", "give", "take") for verb in node["then"])
    if needs_a_hand and draft.roles.went_out and move.name == draft.roles.get("play"):
        test = all_of([test, negated(position.last_piece(draft, Scene.of(move)))])
    if draft.book["players"]["max"] == 1:
        raise Unfit(f"{draft.title} is for one player, so there is nobody to choose.", "target")
    test = all_of([test, "player_count > 1" if draft.book["players"]["min"] == 1 else None])
    purpose, path = f"target of {move.name}", f"actions.{move.name}.choose"
    if purpose not in draft.made:
        draft.made[purpose] = (_target_choice(draft, move, path), ())
    name, asks = draft.made[purpose]
    choice = next(each for each in move.node["choose"] if each["id"] == name)
    if not asks and "when" in choice:
        asks = ((str(choice["when"]), False),)
    asks = (*asks, (test, bool(node.get("optional"))))
    draft.made[purpose] = (name, asks)
    draft.set(choice, "when", any_of(each for each, _ in asks))
    others, needed = seats.others(draft, "me"), any_of(each for each, optional in asks if not optional)
    is_optional = any(optional for _, optional in asks)
    draft.set(choice, "from", f"{others} if {group(needed)} else {others} + [me]" if is_optional else others)
    if is_optional:
        draft.set(choice, "about", "Choose another player, or yourself to do nothing.")
    return str(name)


def _target_choice(draft: Draft, move: Move, path: str) -> str:
    choices = move.node.get("choose", ())
    theirs = next((each for each in choices if each["id"] == "target"), None)
    if theirs and theirs["from"] == "others" and "when" in theirs and theirs is choices[-1]:
        # A patch asks for a player too. It must not act on one that only a table rule has asked for.
        asked, local = f"target if {group(theirs['when'])} else none", draft.name("patch_target")
        _rename(draft, move.listed.effects, local)
        _rename(draft, rules_of(move).effects, asked)
        draft.add_effect(move.listed, {"let": local, "be": asked}, 0, "target")
        return "target"
    name = draft.name("target") if theirs or _reads_target(move) else "target"
    words = "Choose another player."
    draft.add(
        Listed(move.node, "choose", path),
        {"id": name, "from": "others", "about": words, "else": words},
        part="who",
    )
    return name


def _reads_target(move: Move) -> bool:
    def reads(node: Any) -> bool:
        if isinstance(node, dict):
            return any(reads(v) for k, v in node.items() if k not in (*PROSE, "id", "ending", "cause"))
        return any(map(reads, node)) if isinstance(node, list) else bool(re.search(r"\btarget\b", str(node)))

    return reads(move.node)


def _rename(draft: Draft, items: list[dict[str, Any]], new: str) -> None:
    for item in items:
        for key, value in item.items():
            if isinstance(value, list):
                _rename(draft, value, new)
            elif key in ("say", "else"):
                item[key] = draft.placed(re.sub(r"(\{[^{}]*)\btarget\b", rf"\g<1>({new})", value))
            elif key not in (*PROSE, "id", "cause") and re.search(r"\btarget\b", str(value)):
                item[key] = draft.placed(substitute(value, {"target": new}))


def _at_a_trick(draft: Draft, node: Node, name: str) -> None:
    trick, zone = draft.roles.trick, draft.roles.need("trick")
    if "trick won" not in draft.made:
        draft.made["trick won"] = pieces, winner = draft.name("trick_won"), draft.name("trick_winner")
        piece, index = draft.name("taken"), trick.listed.effects.index(trick.collecting)
        draft.add_effect(
            trick.listed, {"let": pieces, "be": f"[{piece} for {piece} in {zone}]"}, index, "cards"
        )
        draft.add_effect(trick.listed, {"let": winner, "be": trick.winner}, None, "winner")
    pieces, winner = draft.made["trick won"]
    scene = Scene(winner, {"trick": pieces}, is_done=True, moment=name)
    if name == "wins_trick":
        return draft.add_effect(trick.listed, _body(draft, node, scene))
    piece = draft.name("taken")
    body = _body(draft, node, scene.given(piece=piece))
    return draft.add_effect(trick.listed, {"for_each": piece, "in": pieces, "do": [body]})


def _at_a_closed_route(draft: Draft, node: Node, name: str) -> None:
    play = draft.roles.play
    routes = list(dict.fromkeys(word.means for word in draft.words.values() if word.sort == "route"))
    if not routes or play.cell is None:
        raise Unfit(f"{draft.title} has no routes.", str(node["when"]))
    board, effects = draft.roles.need("board"), []
    for route in [named_word(draft, node["route"], "route").means] if "route" in node else routes:
        there = f"{board}, {play.cell}, {route!r}"
        scene = Scene.of(play, name).afterwards.given(length=f"count(route({there}))")
        effects.append(
            _body(draft, node, scene, f"{'is_loop' if node.get('loop') else 'is_closed'}({there})")
        )
    effect = effects[0] if len(effects) == 1 else {"if": "true", "then": effects}
    draft.add_effect(play.listed, effect, _before_it_ends(draft, play))


def _at_a_turn(draft: Draft, node: Node, name: str) -> None:
    listed = draft.listed("turn" if name == "turn_begins" else "after_turn")
    draft.add_effect(listed, _body(draft, node, Scene(moment=name)))


def _at_the_deal(draft: Draft, node: Node, name: str) -> None:
    roles, test = draft.roles, "true"
    listed = draft.listed("setup")
    if roles.deals_again and (name == "deal_begins" or not listed.effects):
        listed, test = roles.deals[-1][0], "true" if name == "deal_begins" else "round == 1"
    elif name == "game_begins" and "match" in draft.book:
        # Totals carry over from deal to deal, and nothing else does.
        test = "deal_number == 1" if all(keyword_of(verb) in _SCORING for verb in node["then"]) else "true"
    draft.add_effect(listed, _body(draft, node, Scene(moment=name), test))


def _end_of_a_deal(draft: Draft) -> tuple[Listed, int]:
    """In a game of several deals: after the points are added, and before it is asked whether it is over."""
    phase = draft.book["phases"][-1]
    for key in ("start", "finish"):
        listed = Listed(phase, key, f"phases.{phase['id']}.{key}")
        for index, effect in enumerate(listed.effects):
            if any(inner.get("end") == "game" for inner in draft.roles.within([effect])):
                return listed, index
    return listed, len(listed.effects)


def _at_the_end(draft: Draft, node: Node, name: str) -> None:
    effect = _body(draft, node, Scene(moment=name))
    if name == "deal_ends" and draft.roles.deals_again:
        listed, index = _end_of_a_deal(draft)
        return draft.add_effect(listed, effect, index)
    ids = [ending["id"] for ending in draft.book.get("endings", ())]
    if "ending" in node and node["ending"] not in ids:
        advice = did_you_mean(node["ending"], ids)
        raise Unfit(f"{draft.title} has no ending '{node['ending']}'.{advice}", node["ending"])

    def finish(draft: Draft) -> None:
        for ending in draft.book.get("endings", ()):
            if node.get("ending", ending["id"]) == ending["id"]:
                draft.add_effect(Listed(ending, "do", f"endings.{ending['id']}.do"), effect)

    return draft.at_last(f"at the end: {draft.rule.id}", finish)


def _at_any_time(draft: Draft, node: Node, name: str) -> None:
    if "otherwise" in node or not node.keys() & {"if", "unless"}:
        raise Unfit("'any_time' needs an 'if' to wait for, and takes no 'otherwise'.")
    seat, scene = draft.name("person"), Scene(moment=name)
    inner = _for_one(node, scene, seat) if "each" in node else scene
    test, holds = condition(draft, node, inner), draft.name("holds_now")
    must_be_possible(draft, test, inner)
    flag = {"type": "bool", **({"per": "player"} if "each" in node else {})}
    held = draft.bookkeeping(draft.name(f"rule_{draft.rule.id}") + "_held", flag)
    held = f"{seat}.{held}" if "each" in node else held
    effects: list[Effect] = [
        {"let": holds, "be": as_flag(test)},
        *only_if(f"{holds} and not {held}", effects_of(draft, node["then"], inner)),
        {"set": held, "to": f"{holds} and {group(as_flag(test))}"},
    ]
    if "each" in node:
        effects = [{"for_each": seat, "in": _people(draft, node, scene), "do": effects}]
    effect = {"if": "true", "then": effects}

    def finish(draft: Draft) -> None:
        draft.add_effect(draft.listed("triggers"), {"do": effects})
        for key in ("turn", "after_turn"):
            if key in draft.book:
                draft.add_effect(draft.listed(key), effect, part="again")
        if draft.roles.deals_again:
            listed, index = _end_of_a_deal(draft)
            draft.add_effect(listed, effect, index, "again")

    draft.at_last(f"any time: {draft.rule.id}", finish)


_NOBODYS = ("game_begins", "deal_begins", "deal_ends", "any_time")
MOMENTS: dict[str, Callable[[Draft, Node, str], None]] = {
    "wins_trick": _at_a_trick,
    "takes": _at_a_trick,
    "closes_route": _at_a_closed_route,
    "turn_begins": _at_a_turn,
    "turn_ends": _at_a_turn,
    "game_begins": _at_the_deal,
    "deal_begins": _at_the_deal,
    "deal_ends": _at_the_end,
    "game_ends": _at_the_end,
    "any_time": _at_any_time,
}
