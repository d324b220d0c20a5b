"""Table rules about the pieces: which there are, which are wild or trumps, and what they count."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from turnout.core.errors import did_you_mean
from turnout.core.reading.trees import copy
from turnout.core.table_rules import scores
from turnout.core.table_rules.draft import Draft
from turnout.core.table_rules.effects import Listed
from turnout.core.table_rules.scene import Scene
from turnout.core.table_rules.setting_up import DECKS_FOR_SOME, check_the_deal
from turnout.core.table_rules.syntax import (
    all_of,
    any_of,
    called,
    group,
    inlined,
    mentions,
    negated,
    rewrite,
    substitute,
    unused,
)
from turnout.core.table_rules.terms import condition, kinds_that, must_be_possible, spell, uses
from turnout.core.table_rules.unfit import Unfit
from turnout.core.table_rules.words import number_attribute, singular, spelt

Node = Mapping[str, Any]


def spare_named(draft: Draft, written: str) -> tuple[str, Node]:
    spares = {spelt(name): spare for name, spare in draft.book.get("deck", {}).get("spares", {}).items()}
    name = next((name for name in (spelt(written), singular(spelt(written))) if name in spares), None)
    if name is None:
        advice = did_you_mean(spelt(written), spares) or " It has no spare pieces."
        raise Unfit(f"The deck of {draft.title} has no '{written}' to add.{advice}", written)
    return name, spares[name]


def add(draft: Draft, node: Node) -> None:
    name, spare = spare_named(draft, node["add"])
    deck, family = draft.book["deck"], copy(spare["pieces"])
    if name in draft.words and draft.words[name].kinds:
        raise Unfit(f"These rules have the {name} already. To change how many, use 'copies'.", node["add"])
    family["id"] = draft.placed(unused(family["id"], {each["id"] for each in deck["pieces"]}, "-"))
    deck["pieces"].append(family)
    draft.record("add", f"deck.pieces.{family['id']}")
    faces = draft.inside(draft.inside(deck, "art", {}), "faces", [])
    faces += copy(spare.get("art", {}).get("faces", []))
    draft.settle_again()
    if "count" in node:
        kinds = draft.deck.families.count(family["id"])
        if node["count"] % kinds:
            raise Unfit(f"There are {kinds} kinds of {name}, so add {kinds}, {2 * kinds} or {3 * kinds}.")
        draft.set(family, "count", str(node["count"] // kinds))
        draft.settle_again()
    draft.made["spare kinds"] = draft.made.get("spare kinds", frozenset()) | draft.words[name].kinds
    check_the_deal(draft)


def leave_out(draft: Draft, node: Node) -> None:
    test, kinds = kinds_that(draft, node["leave_out"])
    if (tables := _tables(draft, node)) is None:
        return _recount(draft, dict.fromkeys(kinds, 0))
    _start_with(draft, lambda pieces: f"[piece for piece in {pieces} if not ({all_of([tables, test])})]")
    return check_the_deal(draft)


def _tables(draft: Draft, node: Node) -> str | None:
    """The rule's condition, if it has one. Only the number of players is known before the deal."""
    if not node.keys() & {"if", "unless"}:
        return None
    test = condition(draft, node, Scene())
    if type(draft.evaluator.value(test, {**draft.options, "player_count": 2})) is not bool:
        raise Unfit("The deck can depend only on the number of players.")
    must_be_possible(draft, test, Scene())
    return test


def _start_with(draft: Draft, fewer: Callable[[str], str]) -> None:
    """The deck is fixed before the players are known, so what a table does without stays out of the stock."""
    name = draft.roles.need("stock")
    zone = draft.book["zones"][name]
    if draft.roles.is_played_out or "starts_with" not in zone:
        raise Unfit(f"The deck of {draft.title} cannot depend on the number of players.")
    draft.set(zone, "starts_with", fewer(group(zone["starts_with"])), f"zones.{name}")


def copies(draft: Draft, node: Node) -> None:
    _recount(draft, dict.fromkeys(kinds_that(draft, node.get("which", "true"))[1], int(node["copies"])))


def decks(draft: Draft, node: Node) -> None:
    draft.claim("decks")
    if draft.roles.get("trick"):
        raise Unfit(f"{draft.title} has no rule for a trick that holds the same {draft.deck.noun} twice.")
    deck, added = draft.deck, draft.made.get("spare kinds", ())
    if (tables := _tables(draft, node)) is not None:
        if added or draft.book["zones"][draft.roles.need("stock")].get("starts_with") != "deck":
            raise Unfit("With other changes to the deck, the number of decks cannot depend on the players.")
        # The copies of a kind lie together, so every so-manyth piece makes one deck.
        kept = f"{group(tables)} or place % {node['decks']} == 0"
        _start_with(draft, lambda _: f"[deck[place] for place in places(deck) if {kept}]")
        draft.made[DECKS_FOR_SOME] = (tables, node["decks"])
    _recount(draft, {k: deck.counts[n] * node["decks"] for k, n in deck.numbers.items() if k not in added})


def _recount(draft: Draft, counts: Mapping[str, int]) -> None:
    """A family's count cannot name its kinds, so it keeps no copies, and a second family gives them."""
    deck, families = draft.deck, draft.book["deck"]["pieces"]
    counts = {kind: count for kind, count in counts.items() if deck.counts[deck.numbers[kind]] != count}
    if not counts:
        return draft.changes_nothing("The deck is like that already.")
    changed = {deck.families[deck.numbers[kind]] for kind in counts} | draft.made.get("recounted", set())
    rows = [
        {"name": kind, "copies": str(counts.get(kind, deck.counts[number]))}
        for kind, number in deck.numbers.items()
        if deck.families[number] in changed
    ]
    if not any(counts.get(kind, deck.counts[number]) for kind, number in deck.numbers.items()):
        raise Unfit(f"That would leave no {deck.plural} to play with.")
    for family in families:
        if family["id"] in changed:
            draft.set(family, "count", "0", f"deck.pieces.{family['id']}")
    id = draft.made.setdefault("recount", unused("copies", {family["id"] for family in families}, "-"))
    families[:] = [family for family in families if family["id"] != id]
    families.append(
        draft.placed({"id": id, "each": {"row": rows}, "kind": "{row.name}", "count": "row.copies"})
    )
    draft.made["recounted"] = changed
    draft.settle_again()
    return check_the_deal(draft)


def wild(draft: Draft, node: Node) -> None:
    making = "wild" in node
    helper = draft.roles.need("wild")
    test, kinds = kinds_that(draft, node["wild" if making else "not_wild"])
    was = wild_kinds(draft)
    if (kinds <= was if making else not kinds & was) and not kinds <= draft.made.get("spare kinds", set()):
        return draft.changes_nothing(f"These {draft.deck.plural} are {'' if making else 'not '}wild already.")
    if making and len(kinds | was) == sum(map(bool, draft.deck.counts)):
        raise Unfit(f"If all the {draft.deck.plural} were wild, none could start the pile.")
    helpers = draft.book["define"]
    with suppress(Unfit):  # what a piece counts is another matter, though the game may tie the two together
        worth = helpers[scores.worth_helper(draft)]
        draft.set(worth, "is", inlined(worth["is"], {helper: helpers[helper]}, worth["of"]))
    entry = helpers[helper]
    test = substitute(inlined(test, {helper: entry}), {"piece": entry["of"][0]})
    draft.set(entry, "is", any_of([entry["is"], test]) if making else all_of([entry["is"], negated(test)]))
    draft.record("set", f"define.{helper}")
    return check_the_deal(draft)


def wild_kinds(draft: Draft) -> frozenset[str]:
    helper, deck = draft.roles.get("wild"), draft.deck
    values = draft.evaluator.by_kind(f"{helper}(piece)", known=draft.options) if helper else {}
    return frozenset(
        kind for kind, value in values.items() if value is True and deck.counts[deck.numbers[kind]]
    )


def names_suit(draft: Draft, node: Node) -> None:
    helper, play = draft.roles.need("wild"), draft.roles.play
    test, kinds = kinds_that(draft, node["names_suit"])
    if kinds <= wild_kinds(draft):
        return draft.changes_nothing(f"These {draft.deck.plural} are wild, so they name it already.")

    def widened(tree: ast.expr, _: object) -> str | None:
        if isinstance(tree, ast.Call) and called(tree) == helper:
            return any_of([ast.unparse(tree), substitute(test, {"piece": ast.unparse(tree.args[0])})])
        return None

    asking = [each for each in play.node.get("choose", ()) if helper in mentions(each.get("when", "true"))]
    if not asking:
        raise Unfit(f"In {draft.title}, nobody names a suit.")
    named = {choice["id"] for choice in asking}
    using = [e for e in play.listed.effects if "when" in e and "set" in e and mentions(e["to"]) & named]
    for key, items in (("choose", asking), ("do", using)):
        for item in items:
            draft.set(item, "when", rewrite(item["when"], widened), f"actions.{play.name}.{key}.{item['id']}")
    return None


def trumps(draft: Draft, node: Node) -> None:
    trick, name = draft.roles.need("trick"), draft.roles.need("best")
    test, _ = kinds_that(draft, node["trumps"])
    draft.claim("trumps")
    entry, card = draft.book["define"][name], draft.name("trump")
    among = f"for {card} in {trick} if {group(substitute(test, {'piece': card}))}"
    best = f"with_highest({card}.{number_attribute(draft.deck)} {among})"
    draft.set(entry, "is", f"{best} if any(true {among}) else {group(entry['is'])}")
    draft.record("set", f"define.{name}")


def counts(draft: Draft, node: Node) -> None:
    name = scores.worth_helper(draft)
    test, kinds = kinds_that(draft, node.get("which", "true"))
    draft.claim(("counts", kinds))
    # "The queen of spades counts 50" stands against "queens count 20", in whichever order they are written.
    narrower = [each for each, few in draft.made.get("counted", ()) if few < kinds]
    if draft.rule.comes_with is None:
        draft.made["counted"] = (*draft.made.get("counted", ()), (test, kinds))
    if not uses(node["counts"], "worth"):
        test = all_of([test, *map(negated, narrower)])
    before, entry = draft.made.get("worths") or worths(draft), draft.book["define"][name]
    earlier = draft.name(f"{name}_before")
    draft.set(draft.book["define"], earlier, copy(entry))
    piece = str(entry["of"][0])
    value = spell(draft, node["counts"], Scene(names={"piece": piece, "worth": earlier}))
    test = substitute(inlined(test, {name: entry}), {"piece": piece})
    draft.set(entry, "is", f"{group(value)} if {group(test)} else {earlier}({piece})")
    draft.record("set", f"define.{name}" if draft.roles.get("worth") else "scoring.score")
    values = draft.evaluator.by_kind(f"{name}(piece)", known=draft.options)
    draft.made["worths"] = after = {kind: each for kind, each in values.items() if type(each) is int}
    failing = draft.evaluator.kinds_failing(value, piece) if piece in mentions(value) else []
    if lacking := [kind for kind in sorted(kinds) if values[kind] is None or kind in failing]:
        raise Unfit(f"'{lacking[0]}' has no such number to count.", str(node["counts"]))
    if before and after == before and not kinds <= draft.made.get("spare kinds", set()):
        draft.changes_nothing(f"These {draft.deck.plural} count that already.")


def worths(draft: Draft) -> dict[str, int]:
    """What each kind counts, where that does not depend on the position."""
    values = draft.evaluator.by_kind(f"{scores.worth_helper(draft)}(piece)", known=draft.options)
    return {kind: value for kind, value in values.items() if type(value) is int}


def together(draft: Draft, node: Node) -> None:
    roles = draft.roles
    play, pile, hand = roles.play, roles.need("discards"), roles.need("hand")
    laying = [effect for effect in play.listed.effects if effect.get("move") == play.piece]
    if play.piece is None or not laying or roles.pile != pile:
        raise Unfit(f"In {draft.title}, {draft.deck.plural} can only be played one at a time.")
    if play.more:
        raise Unfit(f"These rules already let several {draft.deck.plural} be played together.")
    other, also, on_top = map(draft.name, ("added", "also", "on_top"))
    scene = Scene.of(play).given(other=other)
    test = spell(draft, node["together"], scene)
    must_be_possible(draft, test, scene)
    choices, plural = Listed(play.node, "choose", f"actions.{play.name}.choose"), draft.deck.plural
    offered = f"[{other} for {other} in without(me.{hand}, {play.piece}) if {group(test)}]"
    draft.add(choices, {"id": also, "from": offered, "at_least": "0", "else": draft.rule.refusal})
    asking = f"Say which of the other {plural} goes on top."
    draft.add(
        choices, {"id": on_top, "when": also, "from": also, "about": asking, "else": asking}, part="top"
    )
    index = play.listed.effects.index(laying[0]) + 1
    for effect in play.listed.effects[index:]:  # what is to be followed is now the last piece, not the first
        if "set" in effect and str(effect["to"]).startswith(f"{play.piece}."):
            for key in {"to", "when"} & effect.keys():
                draft.set(effect, key, substitute(effect[key], {play.piece: f"top({pile})"}))
    adding = {
        "when": also,
        "move": f"without({also}, {on_top}) + [{on_top}]",
        "from": f"me.{hand}",
        "to": pile,
    }
    draft.add(play.listed, {**adding, "say": "{me} also plays the {moved}."}, index)
