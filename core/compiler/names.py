"""What a name or an attribute means."""

from __future__ import annotations

import ast
import unicodedata
from collections.abc import Callable

from turnout.core.compiler import code as py
from turnout.core.compiler.parsing import GRAMMAR, LITERALS
from turnout.core.compiler.unit import AlreadyReported, Mistake, Scope, Secret, Unit, Value
from turnout.core.compiler.values import described, list_literal, literal, reusable, surely
from turnout.core.errors import did_you_mean, listed, nearest
from turnout.core.language.types import GRID, INT, PIECE, PILE, SEAT, Type, list_of
from turnout.core.runtime import cells, layout
from turnout.core.runtime.layout import Holder, Var, Zone


class Row(Zone):
    """Stands for all the piles of a zone that has several."""


def _seats(scope: Scope, code: ast.expr) -> Value:
    return Value(code, list_of(SEAT), scope.unit.max_players, distinct=True)


def _phase(scope: Scope) -> Value:
    ids = tuple(str(phase["id"]) for phase in scope.unit.book.get("phases", ()))
    if not ids:
        raise Mistake("This game has no phases.")
    code = py.expr("IDS[P]", IDS=scope.unit.ref(ids), P=py.slot(layout.PHASE))
    return Value(code, Type("text", words=frozenset(ids)))


def _deck(scope: Scope) -> Value:
    deck = scope.unit.deck
    code = scope.unit.ref(list(deck.pieces))
    return Value(code, list_of(PIECE), len(deck.pieces), distinct=max(deck.counts) <= 1)


_BEFORE_PLAY: dict[str, Callable[[Scope], Value]] = {
    "players": lambda scope: _seats(scope, py.name("PLAYERS")),
    "player_count": lambda scope: Value(py.name("N"), INT),
    "deck": _deck,
}
_IN_PLAY: dict[str, Callable[[Scope], Value]] = {
    "me": lambda scope: Value(py.name("me"), SEAT),
    "current": lambda scope: Value(py.slot(layout.CURRENT), SEAT),
    "others": lambda scope: _seats(scope, py.expr("OTHERS[me]")),
    "turn_number": lambda scope: Value(py.slot(layout.TURN), INT),
    "round": lambda scope: Value(py.slot(layout.ROUND), INT),
    "phase": _phase,
}
BUILT_IN_NAMES = (*_BEFORE_PLAY, *_IN_PLAY, "next_player", "table")
LATE_NAMES = (  # a file may use these for things of its own
    *("previous_player", "direction", "active_players", "opener", "teams", "deal_number", "route_kinds"),
)
_SEAT_ATTRIBUTES = ("seat", "team")


def check_name(name: str, what: str) -> None:
    """For a name that expressions will have to spell."""
    if not name.isidentifier() or unicodedata.normalize("NFKC", name) != name:
        better = "".join(c if c.isalnum() else "_" for c in name)
        advice = f" Try '{better}'." if better.isidentifier() and better != name else ""
        raise Mistake.at(name, f"The name of {what} may have only letters, digits and _.{advice}")
    if name.lower() in GRAMMAR or name.lower() in LITERALS or name in BUILT_IN_NAMES:
        raise Mistake.at(name, f"'{name}' is a word of the language, so it cannot be the name of {what}.")


def holder_named(unit: Unit, name: str) -> Holder | None:
    if name in unit.broken:
        raise AlreadyReported("")
    if name in unit.layout.rows:
        return Row(**{**unit.layout.rows[name][0].__dict__, "name": name})
    return unit.layout.zones.get(name) or unit.layout.vars.get(name)


def built_in(scope: Scope, name: str) -> Value | None:
    if name in _BEFORE_PLAY and "players" in scope.unit.book:
        return _BEFORE_PLAY[name](scope)
    if name in _IN_PLAY:
        need_table(scope, name)
        return _IN_PLAY[name](scope)
    return None


def need_table(scope: Scope, name: str) -> None:
    if not scope.has_table:
        raise Mistake(f"'{name}' is not known yet here: this is worked out before the game begins.")


def owner_index(holder: Holder, seat: ast.expr) -> ast.expr:
    return py.expr("SEAT % TEAMS", SEAT=seat, TEAMS=holder.teams) if holder.per == "team" else seat


def stored(scope: Scope, holder: Holder, seat: ast.expr | None) -> Value:
    """A zone, or a var that is not derived: shared, or that seat's."""
    need_table(scope, holder.name)
    if isinstance(holder, Row):
        piles = [
            stored(scope, pile, seat and reusable(scope, seat))
            for pile in scope.unit.layout.rows[holder.name]
        ]
        scope.unit.count_steps(len(piles) // 4, scope)
        return list_literal(scope, piles).but(zone=holder, owner=seat)
    code: ast.expr = py.slot(holder.slot)
    owner = owner_index(holder, seat) if seat is not None else None
    if owner is not None:
        code = py.expr("HELD[OWNER]", HELD=code, OWNER=owner)
    if holder.seen_by != "all":
        code = py.noted(code, secret=Secret(holder, owner))
    if isinstance(holder, Var):
        return Value(code, holder.type)
    assert isinstance(holder, Zone)
    size = len(scope.unit.deck.pieces)
    if holder.frame is not None and holder.frame.cells is not None:
        size = min(size, len(holder.frame.cells))
    return Value(code, GRID if holder.frame else PILE, size, zone=holder, owner=seat)


def unknown_name(scope: Scope, name: str) -> Mistake:
    unit = scope.unit
    holders = {**unit.layout.zones, **unit.layout.vars}
    known = [
        *scope.locals,
        *unit.layout.rows,
        *unit.options,
        *unit.book.get("define", ()),
        *BUILT_IN_NAMES,
        *LATE_NAMES,
        *unit.words,
    ]
    known += [f"me.{holder.name}" if holder.per else holder.name for holder in holders.values()]
    close = nearest(name, known) or nearest(f"me.{name}", known)
    advice = f" Did you mean '{close[0]}'?" if close else " If it is a word, put it in 'quotes'."
    if name in ("player", "you", "i", "I", "current_player"):
        advice = " The player who is moving is 'me'."
    elif name in unit.actions:
        advice = f" To ask whether that action is open, write can({name})."
    elif scope.within and scope.within[-1] in unit.book.get("define", ()) and not nearest(name, known):
        advice = f" A helper sees only 'me', the table and its parameters ({listed(scope.locals) or 'none'})."
    elif scope.action and name in scope.action.choice_ids:
        advice = " That choice is made later."
    return Mistake(f"'{name}' is not a name in {unit.book.get('id', 'this deck')}.{advice}")


def piece_attribute(scope: Scope, piece: Value, name: str) -> Value:
    deck = scope.unit.deck
    if name == "kind":
        type, table = Type("text", words=frozenset(deck.numbers)), (None, *deck.kinds[1:])
    elif name in deck.attributes:
        type, table = deck.attributes[name].type, deck.attributes[name].values
    else:
        raise Mistake(
            f"The pieces of this deck have no '{name}'.{did_you_mean(name, [*deck.attributes, 'kind'])}"
        )
    index = py.expr("X or 0", X=piece.code) if piece.type.optional else piece.code
    code = py.noted(py.expr("TABLE[X]", TABLE=scope.unit.ref(table), X=index), attribute=True)
    size = max(map(len, table)) if type.name == "list" else 0  # type: ignore[arg-type]
    return Value(code, type.maybe(piece.type.optional and type.name != "bool"), size)


def cell_attribute(scope: Scope, cell: Value, name: str) -> Value:
    if name not in ("x", "y"):
        raise Mistake(f"A cell has an x and a y, but no '{name}'.")
    template = "C % ROW - ORIGIN" if name == "x" else "C // ROW - ORIGIN"
    return Value(py.expr(template, C=surely(scope, cell).code, ROW=cells.ROW, ORIGIN=cells.ROW // 2), INT)


def seat_attribute(scope: Scope, seat: Value, name: str, read: Callable[[Holder, ast.expr], Value]) -> Value:
    unit, code = scope.unit, reusable(scope, surely(scope, seat).code)
    holder = holder_named(unit, name)
    if holder is not None:
        if not holder.per:
            raise Mistake(f"'{name}' is shared by all the players: write just '{name}'.")
        return read(holder, code)
    if name in _SEAT_ATTRIBUTES:
        teams = unit.book.get("teams") if name == "team" else None
        return Value(py.expr("SEAT % TEAMS", SEAT=code, TEAMS=teams) if teams else code, INT)
    owned = [
        holder.name for holder in (*unit.layout.zones.values(), *unit.layout.vars.values()) if holder.per
    ]
    close = nearest(name, [*owned, *_SEAT_ATTRIBUTES])
    advice = f" Did you mean '{seat.written}.{close[0]}'?" if close else did_you_mean(name, owned)
    raise Mistake(f"'{seat.written}.{name}' is not a zone or var of {unit.book['id']}.{advice}")


def no_such_attribute(value: Value, name: str) -> Mistake:
    advice = f" Did you mean 'top({value.written}).{name}'?" if value.type.is_zone else ""
    if name in ("count", "size", "length") and value.type.item:
        advice = f" Did you mean 'count({value.written})'?"
    return Mistake(f"{described(value)}, which has no '{name}'.{advice}")


def bare_word(scope: Scope, name: str) -> Value | None:
    if name in scope.unit.words:
        return literal(name)
    if name in scope.unit.deck.numbers:
        return literal(name)
    return None
