"""Spells out a table rule's expression in one game's own names."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping
from typing import Any

from turnout.core.errors import did_you_mean
from turnout.core.table_rules import position, scores, seats
from turnout.core.table_rules.draft import Draft
from turnout.core.table_rules.scene import Scene
from turnout.core.table_rules.syntax import (
    all_of,
    called,
    group,
    mentions,
    negated,
    parse,
    rewrite,
    substitute,
)
from turnout.core.table_rules.unfit import Unfit
from turnout.core.table_rules.words import NUMBERS, Word, number_attribute, spelt, suit_attribute

_NEEDS = {
    "piece": "No piece is being played at this moment",
    "cell": "No place on a board is chosen at this moment",
    "target": "A player can be chosen only as a part of a move, and only in the rule's verbs",
    "drawn_piece": "Nothing has been drawn at this moment",
    "length": "No route has been closed at this moment",
    "dealt": "'dealt' is known only in a rule about the deal",
}


def condition(draft: Draft, node: Mapping[str, Any], scene: Scene) -> str:
    """Its `if` and its `unless`."""
    tests = [spell(draft, node["if"], scene)] if "if" in node else []
    return all_of([*tests, negated(spell(draft, node["unless"], scene)) if "unless" in node else None])


def uses(node: Any, *names: str) -> bool:
    """Whether a rule's or a verb's expressions have any of these names."""
    if isinstance(node, dict):
        prose = ("id", "about", "said", "ruling", "assumed", "say", "race", "call", "when", "route", "ending")
        return any(uses(value, *names) for key, value in node.items() if key not in prose)
    if isinstance(node, list):
        return any(uses(item, *names) for item in node)
    return isinstance(node, str) and not mentions(node).isdisjoint(names)


def own_names(draft: Draft, scene: Scene) -> set[str]:
    """What wins over the names of table rules. A sentence knows none of the game's own."""
    if "said" in draft.rule.node or draft.rule.comes_with:
        return set()
    book = draft.book
    own = {name for section in ("options", "zones", "vars", "define") for name in book.get(section, ())}
    own -= {name for part in ("zones", "vars") for name, n in book.get(part, {}).items() if "per" in n}
    own |= {word for option in book.get("options", {}).values() for word in option.get("values", ())}
    own |= {word for attribute in draft.deck.attributes.values() for word in attribute.type.words or ()}
    return (
        own
        | {phase["id"] for phase in book.get("phases", ())}
        | {*(scene.move.choices if scene.move else ())}
    )


def spell(draft: Draft, written: Any, scene: Scene) -> str:
    own = own_names(draft, scene)
    if _nesting(written if isinstance(written, ast.expr) else parse(written)) > _DEEPEST_CHOOSING:
        raise Unfit(f"most() and fewest() may stand {_DEEPEST_CHOOSING} deep inside each other at most.")
    helpers = own & draft.book.get("define", {}).keys()
    avoid = set().union(*map(mentions, (scene.me, *scene.names.values())))

    def spelt_out(source: object, scene: Scene, bound: Mapping[str, str]) -> str:
        def visit(node: ast.expr, bound: Mapping[str, str]) -> str | None:
            def inner(each: ast.expr) -> str:
                return spelt_out(each, scene, bound)

            def about(each: ast.expr, seat: str) -> str:
                free = {name: new for name, new in bound.items() if name != "player"}
                return spelt_out(each, scene.given(player=seat), free)

            match node:
                case ast.Name(id=name):
                    return _name(draft, name, scene, own)
                case ast.Attribute(value=seat, attr="hand" | "won" as role) if role not in _holders(draft):
                    return f"{group(inner(seat))}.{draft.roles.need(role)}"
                case ast.Compare(left=left, ops=[ast.Is() | ast.IsNot() as op], comparators=[right]):
                    if word := _word(draft, right, own | bound.keys(), left):
                        test = _is_such(draft, inner(left), word)
                        return negated(test) if isinstance(op, ast.IsNot) else test
                case ast.Call(func=ast.Name(id=name), args=[each]) if (
                    name in _CHOOSING and name not in helpers
                ):
                    return _choosing(draft, name, lambda seat: about(each, seat))
                case ast.Call(func=ast.Name(id=name), args=arguments) if name not in helpers:
                    return _call(draft, name, arguments, scene, inner)
            return None

        return rewrite(source, visit, avoid, bound)

    text = spelt_out(written, scene, {})
    # What needed no spelling out is kept as it was, so that its mistakes are shown exactly.
    return written if isinstance(written, str) and ast.dump(parse(text)) == ast.dump(parse(written)) else text


def _is_such(draft: Draft, subject: str, word: Word) -> str:
    if word.sort == "place":
        return substitute(word.test, {"cell": subject})
    # Before the first play there is no top piece, and its two missing halves must not make it a double.
    fits_none = draft.evaluator.value(word.test, {"piece": None}) is True and not subject.isidentifier()
    return all_of(
        [f"{group(subject)} != none" if fits_none else None, substitute(word.test, {"piece": subject})]
    )


def _nesting(node: ast.AST) -> int:
    """Each level is spelt out twice."""
    return (called(node) in ("most", "fewest")) + max(map(_nesting, ast.iter_child_nodes(node)), default=0)


def _holders(draft: Draft) -> set[str]:
    return {*draft.book.get("zones", ()), *draft.book.get("vars", ()), *draft.deck.attributes}


def _zone(role: str) -> Callable[[Draft, Scene], str]:
    return lambda draft, scene: draft.roles.need(role)


def _opponents(draft: Draft, scene: Scene) -> str:
    seat = draft.name("each")
    return f"[{seat} for {seat} in {seats.everyone(draft)} if {seat}.team != {group(scene.me)}.team]"


def _by_score(best: bool) -> Callable[[Draft, Scene], str]:
    def seats_by_score(draft: Draft, scene: Scene) -> str:
        way = "fewest" if scores.lowest_wins(draft.book) == best else "most"
        return _choosing(draft, way, lambda seat: scores.score_of(draft, seat))

    return seats_by_score


def _last_player(draft: Draft, scene: Scene) -> str:
    if draft.roles.pile is None or draft.roles.pile not in map(
        draft.roles.get, ("discards", "trick", "board")
    ):
        return position.last_to_play(draft)
    return f"played_by({draft.roles.pile}{', -2' if scene.is_done and scene.move else ''})"


_NAMES: dict[str, Callable[[Draft, Scene], str]] = {
    "me": lambda draft, scene: scene.me,
    "player": lambda draft, scene: scene.me,
    "next_player": lambda draft, scene: seats.following(draft, scene.me),
    "previous_player": lambda draft, scene: seats.preceding(draft, scene.me),
    "left_player": lambda draft, scene: seats.beside(draft, scene.me, "1"),
    "right_player": lambda draft, scene: seats.beside(draft, scene.me, "-1"),
    "neighbours": lambda d, s: f"unique([{seats.beside(d, s.me, '1')}, {seats.beside(d, s.me, '-1')}])",
    "opposite": lambda draft, scene: f"{group(scene.me)} + player_count // 2",
    "partner": lambda draft, scene: seats.partner(draft, scene.me),
    "opponents": _opponents,
    "everyone": lambda draft, scene: seats.everyone(draft),
    "others": lambda draft, scene: seats.others(draft, scene.me),
    "youngest": lambda draft, scene: "seat(0)",
    "oldest": lambda draft, scene: "seat(player_count - 1)",
    "dealer": seats.dealer,
    "opener": seats.opener,
    "last_player": _last_player,
    "random_player": lambda draft, scene: f"random({seats.everyone(draft)})",
    "leaders": _by_score(best=True),
    "trailers": _by_score(best=False),
    "top_piece": position.top_piece,
    "led_piece": lambda draft, scene: f"first({scene.names.get('trick') or draft.roles.need('trick')})",
    **{role: _zone(role) for role in ("stock", "discards", "trick", "board")},
    "last_piece": position.last_piece,
    "can_play": lambda draft, scene: position.can(draft.roles.need("play"), scene.player),
    "has_drawn": position.has_drawn,
    "draws_this_turn": position.draws_this_turn,
    "plays_this_turn": position.plays_this_turn,
    "first_move": position.first_move,
    "first_turn": position.first_turn,
    "leading": position.leading,
    "trick_number": position.trick_number,
    "first_trick": lambda draft, scene: f"{position.trick_number(draft, scene)} == 1",
    "last_trick": position.last_trick,
    "deal_number": lambda draft, scene: "round" if draft.roles.deals_again else "deal_number",
    "backwards": lambda draft, scene: "direction < 0",
    "rolled": position.rolled,
}
_CHOOSING = ("most", "fewest", "whoever")
_DEEPEST_CHOOSING = 2
NAMES = (*_NAMES, *_NEEDS)


def _name(draft: Draft, name: str, scene: Scene, own: set[str]) -> str | None:
    # `trick_number` of a trick just won is the moment's to give, though the game has moved its own on.
    if name in scene.names and (name not in own or name in ("trick", "piece", "target")):
        return scene.names[name]
    if name in own and not (name == "trick_number" and "trick" in scene.names):
        return None
    if name in _NEEDS:
        raise Unfit(f"{_NEEDS[name]} in {draft.title}.", name)
    try:
        return _NAMES[name](draft, scene) if name in _NAMES else None
    except Unfit as unfit:
        raise Unfit(str(unfit), unfit.word or name) from None


def _choosing(draft: Draft, way: str, about: Callable[[str], str]) -> str:
    seat, everyone = draft.name("each"), seats.everyone(draft)
    if way == "whoever":
        return f"[{seat} for {seat} in {everyone} if {group(about(seat))}]"
    other = draft.name("each")
    best = f"{'>= max' if way == 'most' else '<= min'}({about(other)} for {other} in {everyone})"
    return f"[{seat} for {seat} in {everyone} if {group(about(seat))} {best}]"


def _word(draft: Draft, node: ast.expr, own: set[str], left: ast.expr) -> Word | None:
    """The word after `is`. Where there is none, `is` compares as it does in any expression."""
    written = node.id if isinstance(node, ast.Name) else getattr(node, "value", None)
    if not isinstance(written, str | int) or written in ("none", "true", "false", *_NAMES):
        return None
    is_piece = ast.unparse(left) != "cell"
    if isinstance(left, ast.Attribute) or called(left) in ("count", "number", "worth", "held", "score"):
        return None
    name = NUMBERS[written] if isinstance(written, int) and written < len(NUMBERS) else spelt(written)
    if name == "wild" and name not in draft.words:
        return Word(name, "piece", name, test=f"{draft.roles.need('wild')}(piece)")
    known = {
        n: w for n, w in draft.words.items() if w.sort in (("piece", "route") if is_piece else ("place",))
    }
    if name in known:
        return known[name]
    if written in own or written in draft.deck.numbers or written in _NEEDS:
        return None
    cure = "" if name in NUMBERS else did_you_mean(name, known)
    if name in map(spelt, draft.book.get("deck", {}).get("spares", ())):
        cure = f" The rule 'add: {name}' would put some in."
    noun = draft.deck.noun if is_piece else "place"
    raise Unfit(f"{draft.title} has no {noun} called '{name}'.{cure}", str(written))


def named_word(draft: Draft, written: object, sort: str) -> Word:
    name = written.id if isinstance(written, ast.Name) else getattr(written, "value", written)
    known = {each: word for each, word in draft.words.items() if word.sort == sort}
    if spelt(name) not in known:
        advice = did_you_mean(spelt(name), known)
        raise Unfit(f"{draft.title} has no {sort} called '{name}'.{advice}", str(name))
    return known[spelt(name)]


def _attribute(draft: Draft, name: str | None, what: str) -> str:
    if name is None:
        raise Unfit(f"The {draft.deck.plural} of {draft.title} have no {what}.")
    return name


def _same(draft: Draft, attribute: str, one: str, other: str) -> str:
    some = None in draft.deck.attributes[attribute].values[1:]
    one, other = f"{group(one)}.{attribute}", f"{group(other)}.{attribute}"
    return all_of([f"{one} != none" if some else None, f"{one} == {other}"])


def _call(
    draft: Draft, name: str, nodes: list[ast.expr], scene: Scene, inner: Callable[[ast.expr], str]
) -> str | None:
    deck, roles = draft.deck, draft.roles
    match name, nodes:
        case "held", [seat]:
            return f"count({position.hand(draft, inner(seat))})"
        case "can_play", [seat]:
            return position.can(roles.need("play"), inner(seat))
        case "tricks", [seat]:
            return position.tricks(draft, inner(seat))
        case "score", [seat]:
            return scores.score_of(draft, inner(seat))
        case "wild", [piece]:
            return f"{roles.need('wild')}({inner(piece)})"
        case "worth", [piece]:
            return f"{scene.names.get('worth') or scores.worth_helper(draft)}({inner(piece)})"
        case "number", [piece]:
            return f"{group(inner(piece))}.{_attribute(draft, number_attribute(deck), 'numbers')}"
        case "same_number", [one, other]:
            return _same(
                draft, _attribute(draft, number_attribute(deck), "numbers"), inner(one), inner(other)
            )
        case "same_colour", [one, other] if "red" in draft.words and draft.words["red"].facet != "suit":
            colours = [draft.words[colour].test for colour in ("red", "black") if colour in draft.words]
            both = ([substitute(test, {"piece": inner(each)}) for each in (one, other)] for test in colours)
            return " or ".join(map(all_of, both))
        case "same_suit" | "same_colour", [one, other]:
            return _same(draft, _attribute(draft, suit_attribute(deck), "suits"), inner(one), inner(other))
        case "follows", [piece]:
            suit = _attribute(draft, suit_attribute(deck), "suits")
            return f"{group(inner(piece))}.{suit} == {position.suit_to_follow(draft)}"
        case "holds", [state]:
            return substitute(named_word(draft, state, "state").test, {"me": scene.player})
        case "longest", [route, seat]:
            word, board = named_word(draft, route, "route").means, roles.need("board")
            each, tile = draft.name("stretch"), draft.name("spot")
            theirs = f"any(played_by({board}, {tile}) == {group(inner(seat))} for {tile} in {each})"
            return f"max([0] + [count({each}) for {each} in routes({board}, {word!r}) if {theirs}])"
        case "route_length", [route]:
            word, board = named_word(draft, route, "route").means, position.board_with_piece(draft, scene)
            return f"count(route({board}, {scene.names['cell']}, {word!r}))"
    return None


def must_be_possible(draft: Draft, test: str, scene: Scene) -> None:
    local = [text for text in scene.names.values() if text.isidentifier()]
    local += scene.move.choices if scene.move else []
    if not draft.evaluator.can_hold(test, [scene.names.get("piece", "")], local):
        raise Unfit(f"No {draft.deck.noun} or position of {draft.title} can meet this rule's condition.")


def kinds_that(draft: Draft, written: Any) -> tuple[str, frozenset[str]]:
    """A condition on `piece` alone, spelt out, and the kinds in the game that meet it."""
    test = spell(draft, written, Scene(names={"piece": "piece"}))
    values = draft.evaluator.by_kind(test, known=draft.options)
    deck = draft.deck
    if not all(isinstance(value, int | str | None) for value in values.values()):
        raise Unfit(f"Which {deck.plural} this means must not depend on the position.", str(written))
    kinds = frozenset(kind for kind, value in values.items() if value and deck.counts[deck.numbers[kind]])
    if not kinds:
        raise Unfit(f"No {deck.noun} of {draft.title} meets this condition.", str(written))
    return test, kinds
