"""What a name or an attribute means."""

from __future__ import annotations

import unicodedata

from turnout.core.checker.conversions import described, surely
from turnout.core.checker.parsing import GRAMMAR, LITERALS
from turnout.core.checker.scopes import AlreadyReported, Checker, Mistake, Scope
from turnout.core.errors import did_you_mean, listed, nearest
from turnout.core.language import tree
from turnout.core.language.functions import NAMES
from turnout.core.language.rulebook import DeclaredVar, DeclaredZone
from turnout.core.language.tree import Expr
from turnout.core.language.types import INT, SEAT, Type, list_of, zone_type

# Later built-in names give way to a file's own, so that none breaks.
RESERVED = frozenset(
    (
        "me",
        "current",
        "next_player",
        "players",
        "others",
        "player_count",
        "turn_number",
        "round",
        "phase",
        "deck",
        "table",
    )
)
BUILT_IN_NAMES = ("me", *NAMES, "table")
SEAT_ATTRIBUTES = ("seat", "team")


def check_name(name: str, what: str) -> None:
    """For a name that expressions will have to spell."""
    if not name.isidentifier() or unicodedata.normalize("NFKC", name) != name:
        better = "".join(c if c.isalnum() else "_" for c in name)
        advice = f" Try '{better}'." if better.isidentifier() and better != name else ""
        raise Mistake.at(name, f"The name of {what} may have only letters, digits and _.{advice}")
    if name.lower() in GRAMMAR or name.lower() in LITERALS or name in RESERVED:
        raise Mistake.at(name, f"'{name}' is a word of the language, so it cannot be the name of {what}.")


def holder_named(checker: Checker, name: str) -> DeclaredZone | DeclaredVar | None:
    """For a zone of several piles, the first of them."""
    if name in checker.broken:
        raise AlreadyReported("")
    return checker.zones.get(checker.rows.get(name, (name,))[0]) or checker.vars.get(name)


def need_table(scope: Scope, name: str) -> None:
    if not scope.has_table:
        raise Mistake(f"'{name}' is not known yet here: this is worked out before the game begins.")


def me(scope: Scope) -> Expr:
    need_table(scope, "me")
    return tree.Me(type=SEAT)


def built_in(scope: Scope, name: str) -> Expr | None:
    checker, function = scope.checker, NAMES.get(name)
    if function is None or (function.needs == "players" and "players" not in checker.book):
        return None
    if function.needs == "edges" and not checker.deck.routes:
        return None
    if function.needs == "table":
        need_table(scope, name)
    assert isinstance(function.gives, Type)
    if name == "deck":
        pieces = checker.deck.pieces
        return tree.Call(
            function, type=function.gives, size=len(pieces), distinct=max(checker.deck.counts) <= 1
        )
    if name == "phase":
        if not checker.phase_ids:
            raise Mistake("This game has no phases.")
        return tree.Call(function, type=Type("text", words=frozenset(checker.phase_ids)))
    if name == "route_kinds":
        routes = tuple(checker.deck.routes)
        type = list_of(Type("text", words=frozenset(routes)))
        return tree.Call(function, type=type, constant=routes, size=len(routes), distinct=True)
    size = min(function.size(0), checker.max_players) if function.size else 0
    return tree.Call(function, type=function.gives, size=size, distinct=function.distinct)


def stored(scope: Scope, name: str, owner: Expr | None) -> Expr:
    """A zone, or a var that is not derived: shared, or that seat's."""
    checker = scope.checker
    need_table(scope, name)
    if name in checker.rows:
        piles = checker.rows[name]
        checker.count_steps(len(piles) // 4, scope)
        type = list_of(zone_type("pile", frozenset(piles)))
        return tree.Piles(name, piles, owner, type=type, size=len(piles))
    if name in checker.vars:
        return tree.Stored(name, owner, type=checker.vars[name].type)
    zone, size = checker.zones[name], len(checker.deck.pieces)
    return tree.Stored(
        name,
        owner,
        type=zone_type("grid" if zone.is_grid else "pile", frozenset([name])),
        size=min(size, zone.size[0] * zone.size[1]) if zone.size else size,
    )


def is_a_word(scope: Scope, text: str) -> bool:
    """red-7 or draw-two, without its quotes."""
    return (text in scope.checker.deck.numbers and not text[0].isdigit()) or text in scope.checker.words


def is_known(scope: Scope, name: str) -> bool:
    checker = scope.checker
    places = (
        scope.locals,
        LITERALS,
        checker.options,
        checker.rows,
        checker.zones,
        checker.vars,
        checker.broken,
    )
    words = (checker.book.get("define", ()), BUILT_IN_NAMES, checker.words, checker.deck.numbers)
    return any(name in names for names in (*places, *words))


def unknown_name(scope: Scope, name: str) -> Mistake:
    checker, helpers = scope.checker, scope.checker.book.get("define", ())
    holders = (*checker.zones.values(), *checker.vars.values())
    known = [*scope.locals, *checker.rows, *checker.options, *helpers, *BUILT_IN_NAMES, *checker.words]
    known += [f"me.{holder.name}" if holder.per else holder.name for holder in holders]
    close = nearest(name, known) or nearest(f"me.{name}", known)
    advice = f" Did you mean '{close[0]}'?" if close else " If it is a word, put it in 'quotes'."
    if name in ("player", "you", "i", "I", "current_player"):
        advice = " The player who is moving is 'me'."
    elif name in checker.book.get("actions", ()):
        advice = f" To ask whether that action is open, write can({name})."
    elif scope.within and scope.within[-1] in helpers and not nearest(name, known):
        advice = f" A helper sees only 'me', the table and its parameters ({listed(scope.locals) or 'none'})."
    elif name in scope.choice_ids:
        advice = " That choice is made later."
    return Mistake(f"'{name}' is not a name in {checker.book.get('id', 'this deck')}.{advice}")


def piece_attribute(scope: Scope, piece: Expr, name: str) -> Expr:
    deck = scope.checker.deck
    if name == "kind":
        type, size = Type("text", words=frozenset(deck.numbers)), 0
    elif name in deck.attributes:
        type, values = deck.attributes[name].type, deck.attributes[name].values
        size = max(map(len, values)) if type.name == "list" else 0
    else:
        advice = did_you_mean(name, [*deck.attributes, "kind"])
        raise Mistake(f"The pieces of this deck have no '{name}'.{advice}")
    return tree.Attribute(
        piece, name, type=type.maybe(piece.type.optional and type.name != "bool"), size=size
    )


def cell_attribute(cell: Expr, name: str) -> Expr:
    if name not in ("x", "y"):
        raise Mistake(f"A cell has an x and a y, but no '{name}'.")
    return tree.Coordinate(surely(cell), name, type=INT)


def seat_number(scope: Scope, seat: Expr, name: str) -> Expr:
    checker = scope.checker
    if name in SEAT_ATTRIBUTES:
        return tree.SeatNumber(surely(seat), "seat" if name == "seat" else "team", type=INT)
    owned = [holder.name for holder in (*checker.zones.values(), *checker.vars.values()) if holder.per]
    close = nearest(name, [*owned, *SEAT_ATTRIBUTES])
    advice = f" Did you mean '{seat.written}.{close[0]}'?" if close else did_you_mean(name, owned)
    raise Mistake(f"'{seat.written}.{name}' is not a zone or var of {checker.book['id']}.{advice}")


def no_such_attribute(value: Expr, name: str) -> Mistake:
    advice = f" Did you mean 'top({value.written}).{name}'?" if value.type.is_zone else ""
    if name in ("count", "size", "length") and value.type.item:
        advice = f" Did you mean 'count({value.written})'?"
    return Mistake(f"{described(value)}, which has no '{name}'.{advice}")
