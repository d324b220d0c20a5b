"""The verbs of table rules, as effects."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from turnout.core.table_rules import outcomes, position, scores, seats, stacking
from turnout.core.table_rules.draft import Draft
from turnout.core.table_rules.effects import Effect, only_if
from turnout.core.table_rules.permissions import need_stock
from turnout.core.table_rules.scene import Scene
from turnout.core.table_rules.setting_up import allow_for_more_turns, need_free_order
from turnout.core.table_rules.syntax import all_of, group, negated
from turnout.core.table_rules.terms import condition, must_be_possible, spell, uses
from turnout.core.table_rules.unfit import Unfit

Node = Mapping[str, Any]
Verb = Callable[[Draft, Node, Scene], list[Effect]]
ForOne = Callable[[str, Scene], list[Effect]]

VERBS: dict[str, Verb] = {}
AT_THE_END = ("game_ends", "deal_ends")
_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")
_SECRETS = ("hand", "score", "leaders", "trailers", "can_play", "can")
_BETWEEN_TRICKS = ("wins_trick", "takes", "game_begins", "deal_begins")


def verb(*keywords: str) -> Callable[[Verb], Verb]:
    def register(function: Verb) -> Verb:
        VERBS.update(dict.fromkeys(keywords, function))
        return function

    return register


def keyword_of(node: Node) -> str:
    return next((key for key in node if key in VERBS and key != "say"), "say")


def effects_of(draft: Draft, verbs: Sequence[Node], scene: Scene) -> list[Effect]:
    effects: list[Effect] = []
    for node in verbs:
        # With `who`, the condition is asked of each of them.
        test = "true" if "who" in node else condition(draft, node, scene)
        must_be_possible(draft, test, scene)
        made = VERBS[keyword_of(node)](draft, node, scene)
        if "say" in node and "who" not in node:
            made = [*made, _said(draft, node, scene)]
        effects += only_if(test, made)
    return effects


def _said(draft: Draft, node: Node, scene: Scene) -> Effect:
    def filled(found: re.Match[str]) -> str:
        return found[0] if found[1] is None else f"{{{spell(draft, found[1].strip(), scene)}}}"

    return {"say": _PLACEHOLDER.sub(filled, node["say"])}


def for_people(draft: Draft, people: str, scene: Scene, body: ForOne) -> list[Effect]:
    if people in ("me", "next_player", scene.me, scene.player):
        return body(people, scene)
    seat = draft.name("person")
    if seats.is_several(draft, people):
        return [{"for_each": seat, "in": people, "do": body(seat, scene)}]
    return [{"let": seat, "be": people}, *only_if(f"{seat} != none", body(seat, scene))]


def for_subjects(draft: Draft, node: Node, scene: Scene, body: ForOne) -> list[Effect]:
    """Runs `body` for each of `who`, who is then `player`."""
    if "who" not in node:
        return body(scene.player, scene)

    def for_one(seat: str, scene: Scene) -> list[Effect]:
        scene = scene.given(player=seat)
        test = condition(draft, node, scene)
        must_be_possible(draft, test, scene)
        return only_if(test, body(seat, scene) + ([_said(draft, node, scene)] if "say" in node else []))

    return for_people(draft, spell(draft, node["who"], scene), scene, for_one)


def number(draft: Draft, written: Any, scene: Scene, least: int | None = 1) -> str:
    text = spell(draft, written, scene)
    value = draft.evaluator.value(text, {})
    if least is not None and type(value) is int and value < least:
        raise Unfit(f"This number must be at least {least}, not {value}.", str(written))
    return text


def still_in(draft: Draft, scene: Scene) -> str:
    """That the mover has not just gone out, which would be undone by handing them other pieces."""
    has_played = scene.move is not None and scene.move.name == draft.roles.get("play")
    return negated(position.is_out(draft, "me")) if has_played and draft.roles.went_out else "true"


def passing_zone(draft: Draft) -> str:
    """Pieces go through it so that all can pass at once, and nobody sees what is not meant for them."""
    zone = {"per": "player", "seen_by": "nobody", "about": "Pieces on their way to another player."}
    return draft.bookkeeping("passing_on", zone, "zones")


def need_whole_tricks(draft: Draft, scene: Scene) -> None:
    if draft.roles.is_played_out and scene.moment not in _BETWEEN_TRICKS:
        when = "between tricks" if draft.roles.get("trick") else "before play begins"
        raise Unfit(f"In {draft.title}, hands can change only {when}.")


def _need_turns(draft: Draft, scene: Scene) -> None:
    need_free_order(draft)
    allow_for_more_turns(draft)
    if scene.moment in AT_THE_END:
        raise Unfit("There are no more turns by then.")


@verb("say")
def _say(draft: Draft, node: Node, scene: Scene) -> list[Effect]:
    return []


@verb("draw")
def _draw(draft: Draft, node: Node, scene: Scene) -> list[Effect]:
    stock = need_stock(draft)

    def draw(seat: str, scene: Scene) -> list[Effect]:
        count = number(draft, node["draw"], scene)
        drawing: list[Effect] = [{"move": count, "from": stock, "to": position.hand(draft, seat)}]
        if not uses([node.get("who"), draft.rule.node.get("each")], *_SECRETS):  # or the name would be veiled
            article = "the" if max(draft.deck.counts) == 1 else "a"
            drawing[0]["say"] = f"{{{seat}}} draws {article} {{moved}}."
        if "until" not in node:
            return stacking.owed_instead(draft, seat, scene, count, drawing)
        held, hand = draft.name("held"), position.hand(draft, seat)
        going = draft.bookkeeping("still_drawing", {"type": "bool", "about": "Whether a draw goes on."})
        # The stock may refill itself, so only a draw that brings nothing shows that it is spent.
        step = [
            {"let": held, "be": f"count({hand})"},
            *drawing,
            {"set": going, "to": f"count({hand}) > {held}"},
        ]
        wanting = all_of([going, negated(spell(draft, node["until"], scene))])
        return [{"set": going, "to": "true"}, {"while": wanting, "do": step}, {"set": going, "to": "false"}]

    return for_subjects(draft, node, scene, draw)


@verb("skip", "skip_over")
def _skip(draft: Draft, node: Node, scene: Scene) -> list[Effect]:
    _need_turns(draft, scene)
    if "skip_over" in node:
        return [{"repeat": number(draft, node["skip_over"], scene), "do": [{"skip": "next_player"}]}]
    people = spell(draft, node["skip"], scene)
    turns = {"turns": number(draft, node["turns"], scene)} if "turns" in node else {}
    return stacking.skipped_instead(draft, people, scene, [{"skip": people, **turns}])


@verb("again")
def _again(draft: Draft, node: Node, scene: Scene) -> list[Effect]:
    _need_turns(draft, scene)
    return [{"go_again": spell(draft, node["again"], scene)}]


@verb("next")
def _next(draft: Draft, node: Node, scene: Scene) -> list[Effect]:
    if "trick" not in scene.names:
        _need_turns(draft, scene)
    people, seat = spell(draft, node["next"], scene), draft.name("person")
    first = f"first({people})" if seats.is_several(draft, people) else people
    return [{"let": seat, "be": first}, {"when": f"{seat} != none", "next": seat}]


@verb("reverse")
def _reverse(draft: Draft, node: Node, scene: Scene) -> list[Effect]:
    _need_turns(draft, scene)
    return [{"reverse": True}]


@verb("swap_hands")
def _swap_hands(draft: Draft, node: Node, scene: Scene) -> list[Effect]:
    need_whole_tricks(draft, scene)

    def swap(seat: str, scene: Scene) -> list[Effect]:
        people, other = spell(draft, node["swap_hands"], scene), draft.name("person")
        if seats.is_several(draft, people):  # of several who tie, the first that is somebody else
            people = f"first(without({people}, {seat}))"
        swapping = {"swap": f"[{position.hand(draft, seat)}, {position.hand(draft, other)}]"}
        return [{"let": other, "be": people}, *only_if(f"{other} != none and {other} != {seat}", [swapping])]

    return only_if(_first_piece_only(draft, scene), for_subjects(draft, node, scene, swap))


def _first_piece_only(draft: Draft, scene: Scene) -> str:
    """Two swaps for two pieces played together would undo each other."""
    return all_of([still_in(draft, scene), scene.names.get("is_first")])


@verb("pass_hands")
def _pass_hands(draft: Draft, node: Node, scene: Scene) -> list[Effect]:
    need_whole_tricks(draft, scene)
    zone, seat, everyone = passing_zone(draft), draft.name("person"), seats.everyone(draft)
    forwards = "1" if draft.roles.get("trick") else "direction"
    step = {"next": forwards, "previous": f"-{forwards}", "left": "1", "right": "-1"}[node["pass_hands"]]
    receiver = position.hand(draft, seats.beside(draft, seat, step))
    lifting = {"move": "all", "from": position.hand(draft, seat), "to": f"{seat}.{zone}"}
    landing = {"move": "all", "from": f"{seat}.{zone}", "to": receiver}
    effects = [
        {"for_each": seat, "in": everyone, "do": [lifting], "say": ""},
        {"for_each": seat, "in": everyone, "do": [landing], "say": "Everyone passes their hand on."},
    ]
    return only_if(still_in(draft, scene), effects)


def matching(draft: Draft, node: Node, seat: str, scene: Scene) -> str:
    """The pieces of a hand that a verb's `which` means."""
    hand = position.hand(draft, seat)
    if "which" not in node:
        return hand
    # `piece` is now each piece held, so the one that was played needs another name.
    piece = draft.name("held")
    played = {"played_piece": scene.names["piece"]} if "piece" in scene.names else {}
    inner = scene.given(piece=piece, **played)
    test = spell(draft, node["which"], inner)
    must_be_possible(draft, test, inner)
    return f"[{piece} for {piece} in {hand} if {group(test)}]"


def by_chance(draft: Draft, count: Any, pieces: str, hand: str, to: Effect, scene: Scene) -> list[Effect]:
    """Moves so many of these pieces, or all of them."""
    outcomes.end_when_a_hand_is_empty(draft)
    if count == "all":
        return [{"move": "all" if pieces == hand else pieces, "from": hand, **to}]
    piece = draft.name("picked")
    picking = [{"let": piece, "be": f"random({pieces})"}, {"move": piece, "from": hand, **to}]
    return [{"repeat": number(draft, count, scene), "do": only_if(pieces, picking)}]


@verb("take")
def _take(draft: Draft, node: Node, scene: Scene) -> list[Effect]:
    if node["from"] == "stock":
        return _draw(draft, {**node, "draw": node["take"]}, scene)
    if draft.roles.is_played_out:
        need_stock(draft)

    def take(seat: str, scene: Scene) -> list[Effect]:
        to = {"to": position.hand(draft, seat)}
        if node["from"] in ("discards", draft.roles.get("discards")):
            pile = draft.roles.need("discards")
            count = f"count({pile})" if node["take"] == "all" else group(number(draft, node["take"], scene))
            return [{"move": f"{pile}[max(0, count({pile}) - 1 - {count}):-1]", "from": pile, **to}]

        def take_from(other: str, scene: Scene) -> list[Effect]:
            hand = position.hand(draft, other)
            return only_if(f"{other} != {seat}", by_chance(draft, node["take"], hand, hand, to, scene))

        return only_if(
            still_in(draft, scene), for_people(draft, spell(draft, node["from"], scene), scene, take_from)
        )

    return for_subjects(draft, node, scene, take)


@verb("new_hand")
def _new_hand(draft: Draft, node: Node, scene: Scene) -> list[Effect]:
    stock = need_stock(draft)

    def change(seat: str, scene: Scene) -> list[Effect]:
        hand, count = position.hand(draft, seat), draft.name("held")
        wanted = f"count({hand})" if node["new_hand"] == "same" else number(draft, node["new_hand"], scene)
        return only_if(
            hand,
            [
                {"let": count, "be": wanted},
                {"move": "all", "from": hand, "to": stock, "put": "bottom"},
                {"move": count, "from": stock, "to": hand},
            ],
        )

    return for_subjects(draft, node, scene, change)


@verb("show")
def _show(draft: Draft, node: Node, scene: Scene) -> list[Effect]:
    if draft.book["zones"][draft.roles.need("hand")]["seen_by"] == "all":
        draft.changes_nothing(f"The hands of {draft.title} lie open, so there is nothing to show.")

    def show(seat: str, scene: Scene) -> list[Effect]:
        hand, count = position.hand(draft, seat), node["show"]
        pieces = hand if count == "all" else f"{hand}[:{number(draft, count, scene)}]"
        to = {"to": spell(draft, node["to"], scene)} if "to" in node else {}
        return only_if(hand, [{"reveal": f"random({hand})" if count == "1" else pieces, **to}])

    return for_subjects(draft, node, scene, show)


@verb("shuffle")
def _shuffle(draft: Draft, node: Node, scene: Scene) -> list[Effect]:
    return [{"shuffle": need_stock(draft)}]


@verb("score", "bonus", "penalty", "set_score")
def _score(draft: Draft, node: Node, scene: Scene) -> list[Effect]:
    var, keyword = scores.points_var(draft), keyword_of(node)

    def score(seat: str, scene: Scene) -> list[Effect]:
        points, total = draft.name("points"), f"{group(seat)}.{var}"
        naming = {"let": points, "be": number(draft, node[keyword], scene, None)}
        if keyword == "set_score":
            change = f"{points} - {scores.score_of(draft, seat)}"
            return [
                naming,
                {"increase": total, "by": change, "say": f"The score of {{{seat}}} is now {{{points}}}."},
            ]
        if keyword != "score" and (keyword == "bonus") == scores.lowest_wins(draft.book):
            taking = {"decrease": total, "by": points, "say": f"{{{seat}}} has {{{points}}} taken off."}
            return [naming, {"when": f"{points} != 0", **taking}]
        adding = {"increase": total, "by": points, "say": f"{{{seat}}} scores {{{points}}}."}
        return [naming, {"when": f"{points} != 0", **adding}]

    return for_subjects(draft, node, scene, score)


def _with_partners(draft: Draft, people: str) -> str:
    people, seat, other = seats.as_list(draft, people), draft.name("each"), draft.name("each")
    if "teams" not in draft.book:
        return people
    return (
        f"[{seat} for {seat} in players if any({other}.team == {seat}.team for {other} in {group(people)})]"
    )


def _is_the_last_word(draft: Draft, scene: Scene) -> bool:
    """Whether the game has ended already, so that only its winners can change."""
    return scene.moment == "game_ends" or (scene.moment == "deal_ends" and not draft.roles.deals_again)


def _end_game(draft: Draft, purpose: str, ending: dict[str, Any]) -> Effect:
    purpose = f"{purpose} of {draft.rule.id}"
    if purpose not in draft.made:
        draft.made[purpose] = draft.end_with(ending)
    return {"end": "game", "ending": draft.made[purpose]}


@verb("win")
def _win(draft: Draft, node: Node, scene: Scene) -> list[Effect]:
    people, name = spell(draft, node["win"], scene), draft.name("victors")
    naming = {"let": name, "be": _with_partners(draft, people)}
    if _is_the_last_word(draft, scene):
        outcomes.let_no_loser_win(draft)
        return [naming, {"when": name, "drop_out": f"without(players, {name})", "say": ""}]
    var = draft.bookkeeping("outright_winners", {"type": "list of seat", "about": "Who has won outright."})
    # Two who win by the same move both win.
    winning = [{"set": var, "to": f"unique({var} + {name})"}, _end_game(draft, "win", {"winners": var})]
    return [naming, *only_if(name, winning)]


@verb("lose", "drop_out")
def _lose(draft: Draft, node: Node, scene: Scene) -> list[Effect]:
    people, name = spell(draft, node[keyword_of(node)], scene), draft.name("losers")
    outcomes.let_no_loser_win(draft)
    if "drop_out" in node and not _is_the_last_word(draft, scene):
        if draft.roles.is_played_out:
            raise Unfit(f"{draft.title} cannot go on without one of its players.")
        outcomes.end_when_one_is_left(draft)
        return [{"drop_out": people}]
    losing: list[Effect] = [{"drop_out": name, "say": f"A loss for {{{name}}}."}]
    losing += [] if _is_the_last_word(draft, scene) else [_end_game(draft, "end", {})]
    return [{"let": name, "be": _with_partners(draft, people)}, *only_if(name, losing)]


@verb("end")
def _end(draft: Draft, node: Node, scene: Scene) -> list[Effect]:
    if node["end"] == "turn":
        _need_turns(draft, scene)
        return [{"end": "turn"}]
    if _is_the_last_word(draft, scene):
        raise Unfit("The game has ended by then.")
    if node["end"] == "deal" and draft.roles.deals_again:
        raise Unfit(f"A deal of {draft.title} cannot be cut short.")
    return [_end_game(draft, "end", {})]


def gives_pieces_to_mover(verbs: Sequence[Node]) -> bool:
    """Whether the mover takes a plain number of pieces, whatever the move itself brings."""
    return any(
        keyword_of(node) in ("draw", "take") and node.get("who", "me") in ("me", "player") for node in verbs
    ) and not any("until" in node or uses(node, "piece", "drawn_piece", "can_play") for node in verbs)
