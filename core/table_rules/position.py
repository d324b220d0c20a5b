"""Facts of the position, as expressions of one game. What can be read from the table is read from it."""

from __future__ import annotations

from turnout.core.table_rules.draft import Draft
from turnout.core.table_rules.effects import Effect
from turnout.core.table_rules.scene import Scene
from turnout.core.table_rules.syntax import all_of, group
from turnout.core.table_rules.unfit import Unfit


def hand(draft: Draft, seat: str) -> str:
    return f"{group(seat)}.{draft.roles.need('hand')}"


def can(action: str, seat: str = "me") -> str:
    return f"can({action})" if seat == "me" else f"can({action}, {seat})"


def is_playing(draft: Draft, scene: Scene) -> bool:
    """Whether a piece is being played, and is still in the hand."""
    return scene.move is not None and scene.move.name == draft.roles.get("play") and not scene.is_done


def last_piece(draft: Draft, scene: Scene) -> str:
    roles, move = draft.roles, scene.move
    count = "1"
    if move is not None and move.name == roles.get("play"):
        count = "0" if scene.is_done else f"count({move.pieces})" if move.more else "1"
    reserve = roles.get("reserve")
    return all_of([f"count({hand(draft, scene.me)}) == {count}", reserve and f"not {scene.me}.{reserve}"])


def is_out(draft: Draft, seat: str) -> str:
    reserve = draft.roles.get("reserve")
    return all_of([f"not {hand(draft, seat)}", reserve and f"not {group(seat)}.{reserve}"])


def top_piece(draft: Draft, scene: Scene) -> str:
    roles = draft.roles
    pile = roles.pile
    if pile is None or pile not in map(roles.get, ("discards", "trick", "board")):
        return _last_played(draft, pile)
    # The verbs of a play still mean the piece that it went on.
    under = scene.is_done and scene.move is not None and scene.move.name == roles.get("play")
    return f"{pile}[-1 - count({scene.move.pieces})]" if under and scene.move else f"top({pile})"


def _last_played(draft: Draft, pile: str | None) -> str:
    """Where pieces do not lie in the order of their playing, as in a line with two ends."""
    play = draft.roles.play
    if play.piece is None:
        raise Unfit(f"{draft.title} has no top {draft.deck.noun} to play on.", "top_piece")
    if "last_played" not in draft.made:
        node = {"type": "piece", "seen_by": "all", "about": f"The last {draft.deck.noun} played."}
        var = draft.bookkeeping(
            "last_played", node | ({"resets": "round"} if draft.roles.deals_again else {})
        )
        draft.add_effect(play.listed, {"set": var, "to": play.piece}, None, "count")
    var = draft.made["last_played"]
    return f"{var} if {var} != none else top({pile})" if pile else str(var)


def last_to_play(draft: Draft) -> str:
    """Where the table does not show who played last."""
    if "last_to_play" not in draft.made:
        resets = {"resets": "round"} if draft.roles.deals_again else {}
        var = draft.bookkeeping("last_to_play", {"type": "seat", "about": "Who played last.", **resets})
        draft.add_effect(draft.roles.play.listed, {"set": var, "to": "me"}, None, "count")
    return str(draft.made["last_to_play"])


def tricks(draft: Draft, seat: str) -> str:
    draft.roles.need("trick")
    if draft.book.get("vars", {}).get("tricks", {}).get("per") == "player":
        return f"{group(seat)}.tricks"
    return f"count({group(seat)}.{draft.roles.need('won')}) // player_count"


def trick_number(draft: Draft, scene: Scene) -> str:
    draft.roles.need("trick")
    number = "trick_number"
    if number not in draft.book.get("vars", ()):
        seat = draft.name("each")
        number = f"sum({tricks(draft, seat)} for {seat} in players) + 1"
    return f"{number} - 1" if "trick" in scene.names else number


def last_trick(draft: Draft, scene: Scene) -> str:
    draft.roles.need("trick")
    laid = "trick" in scene.names or (scene.is_done and scene.move is not None)
    return f"count({hand(draft, scene.me)}) == {0 if laid else 1}"


def leading(draft: Draft, scene: Scene) -> str:
    trick = draft.roles.get("trick")
    return f"count({trick}) == {int(scene.is_done)}" if trick else first_move(draft, scene)


def _is_laid(draft: Draft, scene: Scene) -> bool:
    return scene.is_done and scene.move is not None and scene.move.name == draft.roles.play.name


def _first_placings(draft: Draft) -> list[Effect]:
    """What the set-up puts where pieces are played."""
    starting = [e for key in ("setup", "start") for e in draft.roles.within(draft.book.get(key, ()))]
    return [effect for effect in starting if effect.get("to") == draft.roles.pile]


def _starts_empty(draft: Draft) -> bool:
    return bool(draft.roles.pile) and not draft.roles.deals_again and not _first_placings(draft)


def _plays_made(draft: Draft) -> str:
    if "plays_made" not in draft.made:
        resets = {"resets": "round"} if draft.roles.deals_again else {}
        var = draft.bookkeeping("plays_made", {"start": "0", "about": "The plays so far.", **resets})
        draft.add_effect(draft.roles.play.listed, {"increase": var}, None, "count")
    return str(draft.made["plays_made"])


def first_move(draft: Draft, scene: Scene) -> str:
    roles = draft.roles
    pile, is_laid = roles.pile, _is_laid(draft, scene)
    if roles.get("trick"):
        return f"{trick_number(draft, scene)} == 1 and {leading(draft, scene)}"
    if _starts_empty(draft):
        return f"count({pile}) == {int(is_laid)}"
    # A position that is given has no count, but its pile may show that play has begun.
    placings = _first_placings(draft)
    by_one = pile == roles.get("discards") or (len(placings) == 1 and placings[0] in draft.book["setup"])
    shown = f"count({pile}) <= {1 + is_laid}" if pile and placings and by_one else None
    return all_of([f"{_plays_made(draft)} == 0", shown])


def first_turn(draft: Draft, scene: Scene) -> str:
    if draft.roles.get("trick"):
        return f"{trick_number(draft, scene)} == 1"
    if "has_had_a_turn" not in draft.made:
        node = {"per": "player", "type": "bool", "about": "Whether the player has had a turn."}
        var = draft.bookkeeping(
            "has_had_a_turn", node | ({"resets": "round"} if draft.roles.deals_again else {})
        )
        draft.at_last(
            var,
            lambda d: d.add_effect(d.listed("after_turn"), {"set": f"me.{var}", "to": "true"}, None, "turn"),
        )
    has_had_none, pile = f"not {group(scene.player)}.{draft.made['has_had_a_turn']}", draft.roles.pile
    if not _starts_empty(draft):
        return has_had_none
    # A position that is given has no turns behind it, but its pieces show that everyone has had one.
    given = f"count({pile}) - {_plays_made(draft)} - {int(_is_laid(draft, scene))}"
    return f"{has_had_none} and {given} < player_count"


def own_draw_var(draft: Draft) -> str | None:
    """The var in which the game itself notes a draw in this turn, as `draws` or `me.has_drawn`."""
    roles = draft.roles
    for effect in roles.within(roles.move(roles.need("draw")).listed.effects):
        var = str(effect.get("increase") or (effect.get("to") == "true" and effect.get("set")) or "")
        if draft.book.get("vars", {}).get(var.removeprefix("me."), {}).get("resets") == "turn":
            return var
    return None


def has_drawn(draft: Draft, scene: Scene) -> str:
    var = own_draw_var(draft)
    is_flag = var and draft.book["vars"][var.removeprefix("me.")].get("start", "false") == "false"
    return var if var and is_flag else f"{draws_this_turn(draft, scene)} > 0"


def draws_this_turn(draft: Draft, scene: Scene) -> str:
    var = own_draw_var(draft)
    if var and draft.book["vars"][var.removeprefix("me.")].get("start") == "0":
        return var
    if "draws_made" not in draft.made:
        var = draft.bookkeeping("draws_made", {"start": "0", "resets": "turn", "about": "Draws this turn."})
        draft.add_effect(draft.roles.move(draft.roles.need("draw")).listed, {"increase": var}, None, "count")
    return str(draft.made["draws_made"])


def plays_this_turn(draft: Draft, scene: Scene) -> str:
    if "plays_in_turn" not in draft.made:
        var = draft.bookkeeping(
            "plays_in_turn", {"start": "0", "resets": "turn", "about": "Plays this turn."}
        )
        draft.add_effect(draft.roles.play.listed, {"increase": var}, None, "count")
    return str(draft.made["plays_in_turn"])


def suit_to_follow(draft: Draft) -> str:
    """The var that a play sets to the suit that is named with a wild piece."""
    play = draft.roles.play
    for effect in draft.roles.within(play.listed.effects):
        if "set" in effect and effect.get("to") in play.choices and effect["to"] != play.piece:
            return f"table.{effect['set']}"
    raise Unfit(f"{draft.title} has no suit or colour to follow.")


def rolled(draft: Draft, scene: Scene) -> str:
    effects = [e for action in draft.book["actions"].values() for e in action.get("do", ())]
    for effect in draft.roles.within(effects):
        if "roll" in effect:
            return f"sum({effect['into']})"
    raise Unfit(f"{draft.title} has no dice.", "rolled")


def board_with_piece(draft: Draft, scene: Scene) -> str:
    board, move = draft.roles.need("board"), scene.move
    if move is None or move.cell is None or move.piece is None:
        raise Unfit("A route's length is known only as a tile is laid. Try longest(route, player).")
    return board if scene.is_done else f"with_piece({board}, {move.piece}, {move.cell}, {move.rotation})"
