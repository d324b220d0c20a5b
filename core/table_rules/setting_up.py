"""Table rules about how a game is set up: the deal, the seats, who begins, and its settings."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping
from typing import Any

from turnout.core.errors import did_you_mean, listed
from turnout.core.reading.scalars import FLAGS, integer
from turnout.core.reading.trees import identity
from turnout.core.table_rules import scores, seats
from turnout.core.table_rules.draft import Draft
from turnout.core.table_rules.effects import Effect, Listed, lists_in
from turnout.core.table_rules.scene import Scene
from turnout.core.table_rules.syntax import (
    all_of,
    any_of,
    called,
    group,
    mentions,
    negated,
    parse,
    rewrite,
    substitute,
)
from turnout.core.table_rules.terms import condition, kinds_that, must_be_possible, spell, uses
from turnout.core.table_rules.unfit import Unfit

Node = Mapping[str, Any]
_SEATS_ON = {"left": 1, "right": -1, "across": 2}
DECKS_FOR_SOME = "decks for some"  # in `made`: at which tables, and how many
_IN_PLAY = ("turn.", "actions.", "phases.")  # where a setting can change neither the deck nor its words
_ORDER_OF_TRICKS = "the order of play is that of the trick"


def deal(draft: Draft, node: Node) -> None:
    roles = draft.roles
    roles.need("hand")
    deals = roles.deals
    old = str(deals[0][1]["deal"]) if deals else "hand_size"
    scene = Scene(me="player", names={"dealt": old}, moment="deal")
    count, test = spell(draft, node["deal"], scene), condition(draft, node, scene)
    must_be_possible(draft, test, scene)
    who = seats.among(draft, "player", spell(draft, node.get("who", "players"), scene))
    if roles.is_played_out and (who != "true" or "player" in mentions(count) | mentions(test)):
        raise Unfit(f"In {draft.title}, everyone needs the same number of {draft.deck.plural}.")
    test = all_of([test, who])
    if uses(node["deal"], "dealt"):
        count = f"max(1, {count})"
    elif old in draft.book.get("options", ()):
        draft.claim(("deal", test), f"options.{old}.default" if test == "true" else None)
    else:
        draft.claim(("deal", test), f"{deals[0][0].path}.{deals[0][1]['id']}.deal" if deals else None)
    before = dealt(draft)
    rules = str([action.get("rules") for action in draft.book["actions"].values()])
    if old.isdigit() and int(old) > 1 and re.search(rf"\.{roles.need('hand')}\) == {old}\b", rules):
        raise Unfit(f"The rules of {draft.title} count on a hand of {old}.")
    number = draft.evaluator.value(count, draft.options)
    if old in draft.book.get("options", ()) and test == "true" and type(number) is int:
        # The game may also draw up to this number, and the players can still choose another.
        option = draft.book["options"][old]
        draft.set(option, "default", number, f"options.{old}")
        draft.set(option, "max", max(number, option.get("max", number)))
        draft.set(option, "min", min(number, option.get("min", number)))
        draft.settle_again()
    elif len(deals) != 1:
        raise Unfit(f"{draft.title} has no single deal to the players' hands that this could change.")
    else:
        (where, effect), count = deals[0], group(count)
        new = count if test == "true" else f"{count} if {group(test)} else {group(old)}"
        draft.set(effect, "deal", new, f"{where.path}.{effect['id']}")
    after = dealt(draft)
    if any(size is not None and size < 1 for sizes in after.values() for size in sizes):
        raise Unfit(f"Each player needs at least one {draft.deck.noun}.")
    if after == before and all(None not in sizes for sizes in after.values()) and deals:
        draft.changes_nothing("That is the deal already.")
    check_the_deal(draft)


def narrowness(node: Node) -> tuple[bool, ...]:
    """A rule about the deal stands against a wider one, in whichever order the two are written."""
    is_about_it = "deal" in node
    return is_about_it and "who" in node, uses(node.get("deal"), "dealt"), is_about_it and "if" in node


def dealt(draft: Draft) -> dict[int, list[int | None]]:
    """What each seat gets at each number of players; None where that cannot be told beforehand."""
    deals, players = draft.roles.deals, draft.book["players"]
    written = " + ".join(group(effect["deal"]) for _, effect in deals) or "hand_size"

    def size(count: int, seat: int) -> int | None:
        known = {**draft.options, "player_count": count, "player": seat, "round": 1}
        value = draft.evaluator.value(written, known)
        return value if type(value) is int else None

    return {n: [size(n, seat) for seat in range(n)] for n in range(players["min"], players["max"] + 1)}


def check_the_deal(draft: Draft) -> None:
    draft.later.pop("deal", None)  # the last rule that touched it answers for it
    draft.at_last("deal", _fit_the_table_to_the_deck)


def _fit_the_table_to_the_deck(draft: Draft) -> None:
    """Seats that the deck cannot serve are taken away."""
    roles, deck, players = draft.roles, draft.deck, draft.book["players"]
    if not roles.deals:
        return
    source = str(roles.deals[0][1]["from"])
    laying = [e for e in roles.within(draft.book.get("setup", ())) if e.get("from") == source or "place" in e]
    spare = any("deal" not in effect for effect in laying)
    needs = {count: sum(size or 0 for size in sizes) + spare for count, sizes in dealt(draft).items()}
    short = next((count for count, needed in needs.items() if needed > _in_play(draft, source, count)), None)
    if short is not None and short == players["min"]:
        raise Unfit(
            f"There are only {_in_play(draft, source, short)} {deck.plural}, and with {short}"
            f" player{'s' * (short > 1)} "
            f"the deal needs {needs[short]}."
        )
    if short is not None:
        draft.set(players, "max", short - 1, "players")
    for _, loop in _turning_up(draft):
        _stop_when_hopeless(draft, loop)


def _in_play(draft: Draft, source: str, players: int) -> int:
    """How many pieces a zone starts with."""
    deck, known = draft.deck, {"player_count": players}
    starting = draft.book["zones"].get(source, {}).get("starts_with", "deck")
    if starting == "deck":
        return sum(deck.counts)
    kept = draft.evaluator.by_kind(_filter_of(starting), known=known)
    tables, decks = draft.made.get(DECKS_FOR_SOME, ("true", 1))
    there = sum(deck.counts[number] for kind, number in deck.numbers.items() if kept[kind])
    return there if draft.evaluator.value(tables, known) else there // int(decks)


def _filter_of(starts_with: str) -> str:
    loops = [node.generators[0] for node in ast.walk(parse(starts_with)) if isinstance(node, ast.ListComp)]
    return all_of(
        substitute(all_of(map(ast.unparse, loop.ifs)), {ast.unparse(loop.target): "piece"})
        for loop in loops
        if called(loop.iter) != "places"
    )


def _turning_up(draft: Draft) -> list[tuple[Listed, Effect]]:
    """The loops of the set-up that turn up pieces until one will do."""
    top = f"top({draft.roles.get('discards')})"
    setup = draft.listed("setup")
    return [(setup, effect) for effect in setup.effects if top in str(effect.get("while", ""))]


def _stop_when_hopeless(draft: Draft, loop: Effect) -> None:
    top, stock, piece = f"top({draft.roles.get('discards')})", draft.roles.get("stock"), draft.name("spare")
    if stock and stock not in mentions(loop["while"]):
        test = rewrite(loop["while"], lambda node, _: piece if ast.unparse(node) == top else None)
        draft.set(loop, "while", all_of([loop["while"], f"any({negated(test)} for {piece} in {stock})"]))


def first_piece(draft: Draft, node: Node) -> None:
    pile, stock = draft.roles.need("discards"), draft.roles.need("stock")
    test, _ = kinds_that(draft, node["first_piece"])
    unfit = negated(substitute(test, {"piece": f"top({pile})"}))
    if loops := _turning_up(draft):
        where, loop = loops[0]
        draft.set(loop, "while", any_of([loop["while"], unfit]), f"{where.path}.{loop['id']}")
        if not draft.evaluator.can_hold(negated(loop["while"]), [f"top({pile})"]):
            raise Unfit(f"{draft.title} never starts with such a {draft.deck.noun}.")
        return check_the_deal(draft)
    for where in lists_in(draft.book):
        for index, effect in enumerate(where.effects):
            if effect.get("from") == stock and effect.get("to") == pile and "actions" not in where.path:
                burying = {"move": "1", "from": pile, "to": stock, "put": "bottom"}
                again = {"while": unfit, "do": [burying, {"move": "1", "from": stock, "to": pile}]}
                _stop_when_hopeless(draft, again)
                return draft.add_effect(where, again, index + 1)
    raise Unfit(f"{draft.title} turns up no {draft.deck.noun} to start with.")


def open_up(draft: Draft, node: Node) -> None:
    role = "stock" if node.get("open") == "stock" else "hand"
    name = draft.roles.need(role)
    zone = draft.book["zones"][name]
    seen_by = "owner" if "hide" in node else "top" if role == "stock" else "all"
    if node.get("to") == "partner":
        seats.partner(draft, "me")
        seen_by = "team"
    who = spell(draft, node.get("who", "players"), Scene())
    if zone["seen_by"] == seen_by:
        return draft.changes_nothing(f"That is so in {draft.title} already.")
    if who not in ("players", "active_players") and role == "hand":
        shown = (
            f"[{(piece := draft.name('held'))} for {piece} in me.{name} if {seats.among(draft, 'me', who)}]"
        )
        var = {"per": "player", "is": shown, "seen_by": seen_by, **draft.rule.notes}
        draft.declare("vars", "open_hand", var)
        return None
    draft.claim(("open", role), f"zones.{name}.seen_by")
    return draft.set(zone, "seen_by", seen_by, f"zones.{name}")


def teams(draft: Draft, node: Node) -> None:
    count, players = node["teams"], draft.book["players"]
    draft.claim("teams", "teams")
    if count > 1 and players["max"] < 2 * count:
        raise Unfit(
            f"{count} teams need {2 * count} players, and {draft.title} is for {players['max']} at most."
        )
    draft.set(draft.book, "teams", count, "")
    if count > 1 and players["min"] < 2 * count:
        draft.set(players, "min", 2 * count, "players")
    if node.get("pooled"):
        scores.scoring(draft)
        draft.at_last("pooled", _pool_scores)


def _pool_scores(draft: Draft) -> None:
    seat = draft.name("each")
    pooled = f"sum({scores.score_for(draft, seat)} for {seat} in players if {seat}.team == me.team)"
    draft.set(draft.book["scoring"], "score", pooled, "scoring")


def begins(draft: Draft, node: Node) -> None:
    roles, scene = draft.roles, Scene(moment="begins")
    test, who = condition(draft, node, scene), spell(draft, node["begins"], scene)
    must_be_possible(draft, test, scene)
    phases = roles.phases_of(roles.need("play")) if draft.book.get("phases") else []
    start = Listed(phases[0], "start", f"phases.{phases[0]['id']}.start") if phases else draft.listed("start")
    draft.claim(("begins", test))
    first = draft.name("first_to_play")
    effects = [
        {"let": first, "be": f"first({who})" if seats.is_several(draft, who) else who},
        {"when": f"{first} != none", "next": first},
    ]
    draft.add_effect(start, {"if": test, "then": effects})
    draft.made["begins"] = True
    paths = settings_of(draft).get("any_opener", {})  # what the game then needs, unless a rule has set that
    if paths and not paths.keys() & {change["path"] for change in draft.changes}:
        setting(draft, {"setting": "any_opener", "to": "true"})


def allow_for_more_turns(draft: Draft) -> None:
    """A game that needs `any_opener` has pieces only for turns in strict order: double them."""
    if "any_opener" in settings_of(draft) and "more turns" not in draft.made:
        draft.made["more turns"] = True
        for family in draft.book["deck"]["pieces"]:
            draft.set(family, "count", f"2 * {group(family.get('count', 1))}", f"deck.pieces.{family['id']}")
        draft.settle_again()


def direction(draft: Draft, node: Node) -> None:
    need_free_order(draft)
    draft.claim("direction")
    draft.add_effect(draft.listed("start"), {"reverse": True})


def need_free_order(draft: Draft) -> None:
    if draft.roles.get("trick"):
        raise Unfit(f"In {draft.title}, {_ORDER_OF_TRICKS}: everyone plays to it once.")
    if draft.roles.is_played_out:
        raise Unfit(f"{draft.title} has no pass, so only its own rules can say who is able to play next.")
    if draft.book["players"]["max"] == 1:
        raise Unfit(f"{draft.title} is for one player, so it has no order of play.")


def setting(draft: Draft, node: Node) -> None:
    name, settings = str(node["setting"]), settings_of(draft)
    if name not in settings:
        raise Unfit(f"{draft.title} has no setting '{name}'.{did_you_mean(name, settings)}", name)
    written = str(node["to"]).strip().lower()
    paths = settings[name]
    if not any("value" in text for text in paths.values()) and not FLAGS.get(written):
        if written not in FLAGS:
            raise Unfit(f"The setting '{name}' is true or false, not '{written}'.", written)
        return draft.changes_nothing(f"That is so in {draft.title} already.")
    if str(value_of(draft, paths)).lower() == written:
        return draft.changes_nothing(f"That is so in {draft.title} already.")
    for path, text in paths.items():
        holder, key = _spot(draft, path)
        draft.claim(("setting", path), f"{path}.default" if path.startswith("options.") else path)
        if path.startswith("options."):
            draft.set(holder, key, _option_value(name, holder, written), path)
            continue
        number = _SEATS_ON.get(written, integer(written))
        if "value" in text and (number is None or (number < 0 and name != "pass_direction")):
            raise Unfit(f"The setting '{name}' is a whole number, not '{written}'.", written)
        new = text if key in ("say", "about", "else") else substitute(text, {"value": str(number)})
        draft.set(holder, key, number if type(holder.get(key)) is int else new)
        draft.record("set", path)
    if not all(path.startswith(_IN_PLAY) for path in paths):
        draft.settle_again()
    return check_the_deal(draft)


def settings_of(draft: Draft) -> dict[str, Mapping[str, str]]:
    """Those whose paths are still there."""
    settings = draft.roles.settings
    stock, hand = draft.roles.get("stock"), draft.roles.get("hand")
    for effect in draft.book.get("turn", ()):
        if effect.get("from") == stock and effect.get("to") == f"me.{hand}" and "move" in effect:
            settings.setdefault("turn_draw", {f"turn.{effect['id']}.move": "value"})
    return {name: paths for name, paths in settings.items() if all(_spot(draft, p)[0] for p in paths)}


def value_of(draft: Draft, paths: Mapping[str, str]) -> Any:
    for path, text in paths.items():
        if text == "value":
            holder, key = _spot(draft, path)
            if path.startswith("options."):
                return draft.options[path.split(".")[1]]
            value = draft.evaluator.value(holder.get(key, "none"), draft.options)
            return value if isinstance(value, int) else None
    return None if any("value" in text for text in paths.values()) else False


def _spot(draft: Draft, path: str) -> tuple[dict[str, Any], str]:
    """What holds the value at a path, and its key there. The holder is empty if the path leads nowhere."""
    steps = path.split(".")
    if len(steps) == 2 and steps[0] in ("options", "define"):
        steps.append("default" if steps[0] == "options" else "is")
    node: Any = draft.book
    for step in steps[:-1]:
        entries = {identity(item): item for item in node} if isinstance(node, list) else node
        node = entries.get(step, {}) if isinstance(entries, dict) else {}
    return node if isinstance(node, dict) else {}, steps[-1]


def _option_value(name: str, option: Node, written: str) -> Any:
    number = integer(written)
    if option["type"] == "bool" and written in FLAGS:
        return FLAGS[written]
    if option["type"] == "choice" and written in map(str.lower, option["values"]):
        return next(word for word in option["values"] if word.lower() == written)
    low, high = option.get("min", number), option.get("max", number)
    if option["type"] == "int" and number is not None and low <= number <= high:
        return number
    bounds = "".join(f" {side} {option[k]}" for side, k in (("from", "min"), ("to", "max")) if k in option)
    wanted = {"bool": "true or false", "int": f"a whole number{bounds}"}.get(option["type"])
    raise Unfit(f"'{name}' is {wanted or 'one of ' + listed(option['values'])}, not '{written}'.", written)
