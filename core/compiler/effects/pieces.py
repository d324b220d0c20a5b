"""Effects that move pieces, or show them."""

from __future__ import annotations

import ast
from collections.abc import Callable
from dataclasses import dataclass

from turnout.core.compiler import code as py
from turnout.core.compiler.effects.registry import Step, compile_effects, effect
from turnout.core.compiler.expressions import evaluate
from turnout.core.compiler.names import holder_named
from turnout.core.compiler.unit import Mistake, Origin, Value
from turnout.core.compiler.values import (
    adapted,
    as_list,
    at_most,
    bind,
    bit_frame_of,
    convert,
    described,
    linear,
    surely,
)
from turnout.core.compiler.words import tell
from turnout.core.errors import did_you_mean
from turnout.core.language.types import CELL, GRID, INT, PIECE, PILE, SEAT, list_of
from turnout.core.runtime import chance, dealing, operations
from turnout.core.runtime.layout import Zone

PIECES = list_of(PIECE)


@dataclass
class Taken:
    """Pieces on their way: one, or a list."""

    source: Value
    pieces: Value
    from_top: bool = False
    place: ast.expr | None = None

    @property
    def is_one(self) -> bool:
        return self.pieces.type.name == "piece"

    @property
    def as_list(self) -> ast.expr:
        return py.expr("[X]", X=self.pieces.code) if self.is_one else self.pieces.code


Deliver = Callable[[Taken], py.Block]


def _refill(step: Step, pile: Value) -> py.Block:
    """Runs the pile's `when_empty` if it is, as its owner."""
    zone, scope = pile.zone, step.scope
    if zone is None or "when_empty" not in zone.node or zone.name in scope.within:
        return []
    step.unit.expanded.add(zone.name)
    home = step.unit.scope("zones", zone.name, node=zone.node)
    inner = home.but(within=(*scope.within, zone.name), depth=scope.depth + 1)
    effects = compile_effects(inner, zone.node["when_empty"], "when_empty")
    if pile.owner is not None:
        template = "WAS = me\nme = OWNER\nEFFECTS\nme = WAS"
        effects = py.block(template, WAS=step.unit.fresh(), OWNER=pile.owner, EFFECTS=effects)
    return py.guarded(py.negated(pile.code), effects)


def _take_one(step: Step, source: Value, bottom: bool, deliver: Deliver) -> py.Block:
    piece, cell = step.unit.fresh(), step.unit.fresh()
    if source.type.is_grid:
        end = py.expr("next(iter(G.pieces))" if bottom else "next(reversed(G.pieces))", G=source.code)
        rest = deliver(Taken(source, Value(piece, PIECE), place=cell))
        lift = py.noted(py.expr("G.lift(C)", G=source.code, C=cell), weight=80)
        return py.block(
            "if G.pieces:\n C = END\n P = LIFT\n REST",
            G=source.code,
            C=cell,
            END=end,
            P=piece,
            LIFT=lift,
            REST=rest,
        )
    rest = deliver(Taken(source, Value(piece, PIECE), from_top=not bottom))
    popped = py.expr("Z.pop(0)" if bottom else "Z.pop()", Z=source.code)
    return [
        *_refill(step, source),
        *py.block("if Z:\n P = POPPED\n REST", Z=source.code, P=piece, POPPED=popped, REST=rest),
    ]


def _take_many(
    step: Step, source: Value, code: ast.expr, deliver: Deliver, choice: str | None = None
) -> py.Block:
    pieces = step.unit.fresh()
    taken = Taken(source, Value(pieces, PIECES, source.size, choice=choice))
    return [py.assign(pieces, code), *py.guarded(pieces, deliver(taken))]


def _lifted(step: Step, grid: Value, cells: ast.expr) -> ast.expr:
    return step.unit.call(
        operations.take_each, py.name("S"), step.unit.ref(operations.lift_at), grid.code, cells
    )


def _take_count(step: Step, source: Value, count: Value, bottom: bool, deliver: Deliver) -> py.Block:
    unit = step.unit
    if count.constant == 1:
        return _take_one(step, source, bottom, deliver)
    take = operations.take_bottom if bottom else operations.take_top
    if source.type.is_grid:
        cells = unit.call(take, py.expr("[*G.pieces]", G=source.code), count.code)
        return _take_many(step, source, _lifted(step, source, cells), deliver)
    if not (refill := _refill(step, source)):
        return _take_many(step, source, unit.call(take, linear(step.scope, source), count.code), deliver)
    pieces = unit.fresh()
    popped = py.expr("Z.pop(0)" if bottom else "Z.pop()", Z=source.code)
    each = py.block(
        "REFILL\nif not Z:\n break\nP.append(POPPED)", REFILL=refill, Z=source.code, P=pieces, POPPED=popped
    )
    turns = at_most(count, source.size)
    gather = [py.assign(pieces, py.expr("[]")), py.loop(unit.fresh(), turns, each, source.size)]
    return [*gather, *py.guarded(pieces, deliver(Taken(source, Value(pieces, PIECES, source.size))))]


def _take_all(step: Step, source: Value, deliver: Deliver) -> py.Block:
    if source.type.is_grid:
        return _take_many(step, source, _lifted(step, source, py.expr("G.pieces", G=source.code)), deliver)

    def emptying(taken: Taken) -> py.Block:
        return py.block("Z.clear()", Z=source.code) + deliver(taken)

    return _take_many(step, source, py.expr("Z[:]", Z=linear(step.scope, source)), emptying)


def _take_named(step: Step, source: Value, what: Value, place: ast.expr | None, deliver: Deliver) -> py.Block:
    """A piece, or whatever lies at a place. Nothing moves if it is none."""
    unit, piece = step.unit, step.unit.fresh()
    before, what = bind(step.scope, what)
    if place is not None:
        fixing, placed = bind(step.scope, Value(place, INT))
        place = placed.code
        take = operations.lift_at if source.type.is_grid else operations.take_at
        taking = [*fixing, py.assign(piece, unit.call(take, source.code, place, weight=80))]
    elif what.choice and not source.type.is_grid:
        piece, taking = what.code, py.block("Z.remove(P)", Z=linear(step.scope, source), P=what.code)  # type: ignore[assignment]
    else:
        take = operations.lift_piece if source.type.is_grid else operations.take_piece  # type: ignore[assignment]
        taking = [py.assign(piece, unit.call(take, linear(step.scope, source, 3), what.code, weight=80))]
    choice = what.choice if what.type.name == "piece" else None
    body = [*taking, *deliver(Taken(source, Value(piece, PIECE, choice=choice), place=place))]
    return [*before, *(py.guarded(what.code, body) if what.type.optional else body)]


def _take(step: Step, deliver: Deliver) -> py.Block:
    """Takes what the effect's keyword names out of its zone, and hands it to `deliver`."""
    scope, written = step.scope, step.node[step.keyword]
    what = None if written.strip().lower() == "all" else adapted(scope, step.value(step.keyword), PIECE)
    origin = what.origin if what and what.type.name != "int" else None
    if what is not None and what.type.is_zone:
        origin, what = Origin(what), None
    if "from" in step.node:
        given = step.zone("from", PILE, GRID)
        if origin is None or ast.dump(origin.zone.code) != ast.dump(given.code):
            origin = Origin(given)
    if origin is None or origin.zone.type not in (PILE, GRID):
        raise Mistake.at(written, "Say where this comes from, as in 'from: stock'.")
    before, source = bind(scope, origin.zone)
    bottom = step.node.get("take") == "bottom"
    if what is None:
        return before + _take_all(step, source, deliver)
    if what.type.name == "int":
        return before + _take_count(step, source, surely(scope, what), bottom, deliver)
    if what.type.name == "piece" and origin.by_end:
        return before + _take_one(step, source, getattr(origin.place, "value", None) == 0, deliver)
    if what.type.name == "piece":
        return before + _take_named(step, source, what, origin.place, deliver)
    if what.type.name == "cell" and source.type.is_grid:
        fixing, cell = bind(scope, what)
        return before + fixing + _take_named(step, source, cell, cell.code, deliver)
    if what.type.element.name == "cell" and source.type.is_grid:
        cells = convert(scope, what, list_of(CELL)).code
        return before + _take_many(step, source, _lifted(step, source, cells), deliver)
    if what.type.name == "list" and what.type.element.name in ("piece", "text", "none"):
        take = step.unit.ref(operations.lift_piece if source.type.is_grid else operations.take_piece)
        pieces = convert(scope, what, PIECES, f"'{step.keyword}'").code
        code = step.unit.call(operations.take_each, py.name("S"), take, source.code, pieces)
        return before + _take_many(step, source, code, deliver, what.choice)
    message = f"'{step.keyword}' takes a number, 'all', pieces, or cells of a grid, but {described(what)}."
    raise Mistake.at(written, message)


def _tell_transfer(
    step: Step, taken: Taken, target: ast.expr, place: ast.expr | None, to_top: bool
) -> py.Block:
    words = step.words(moved=Value(taken.as_list, PIECES, taken.source.size))
    places = py.tuple_of([taken.place or py.const(None), place or py.const(None)])
    details = py.const((taken.pieces.choice, taken.from_top, to_top and taken.is_one))
    return tell(
        step.scope, "moved", py.name("me"), taken.source.code, target, taken.as_list, places, details, words
    )


@effect("move", "from", "to", "take", "put")
def move(step: Step) -> py.Block:
    target = step.zone("to", PILE, GRID)
    if target.type.is_grid:
        raise Mistake.at(
            step.node["to"], f"'{target.written}' is a grid: use 'place', with 'at', to put a piece on it."
        )
    before, target = bind(step.scope, target)
    under = step.node.get("put") == "bottom"

    def deliver(taken: Taken) -> py.Block:
        one, many = ("Z.insert(0, X)", "Z[:0] = X") if under else ("Z.append(X)", "Z.extend(X)")
        pile = linear(step.scope, target) if under else target.code
        putting = py.block(one if taken.is_one else many, Z=pile, X=taken.pieces.code)
        return putting + _tell_transfer(step, taken, target.code, None, not under)

    return before + _take(step, deliver)


@effect("place", "from", "to", "at", "rotation")
def place(step: Step) -> py.Block:
    scope, grid = step.scope, step.zone("to", GRID)
    before, grid = bind(scope, grid)
    at = step.value("at", CELL)
    if scope.action and at.choice and grid.zone:
        scope.action.zone_of_choice[at.choice] = grid.zone.name
    turns = step.value("rotation", INT, "0")
    if turns.rotations_of is None:
        turns = Value(
            py.const(turns.constant % 4) if turns.is_constant else py.expr("X % 4", X=turns.code), INT
        )
    # A rotation may be worked out from the piece, so both are fixed while that is still where it was.
    fix_cell, at = bind(scope, at)
    fix_turns, turns = bind(scope, turns)

    def deliver(taken: Taken) -> py.Block:
        if not taken.is_one:
            raise Mistake.at(step.node["place"], "'place' puts down one piece at a time.")
        putting = py.expr("G.put(P, C, R)", G=grid.code, P=taken.pieces.code, C=at.code, R=turns.code)
        weight = 60 + len(step.unit.deck.kinds) // 2
        return [
            ast.Expr(py.noted(putting, weight=weight, bit_frame=bit_frame_of(grid))),
            *_tell_transfer(step, taken, grid.code, at.code, True),
        ]

    return before + fix_cell + fix_turns + _take(step, deliver)


@effect("deal", "from", "to")
def deal(step: Step) -> py.Block:
    unit, scope, seat = step.unit, step.scope, step.unit.fresh()
    taken = "player" in {*scope.locals, *unit.options, *unit.book.get("define", ())} or holder_named(
        unit, "player"
    )
    each_seat = scope if taken else scope.binding({"player": Value(seat, SEAT)})
    count, source = evaluate(each_seat, step.node["deal"], INT, "'deal'"), step.zone("from", PILE)
    name = step.node.get("to", "").strip()
    hands = holder_named(unit, name)
    if not isinstance(hands, Zone) or not hands.per or hands.frame or name in unit.layout.rows:
        advice = did_you_mean(name, [zone.name for zone in unit.layout.zones.values() if zone.per])
        raise Mistake.at(
            step.node, f"'deal' gives to a pile that each player has, as in 'to: hand'.{advice}", "to"
        )
    before, source = bind(step.scope, source)
    if py.names_in(count.code) & {seat.id, *["me"] * unit.laying_out}:
        return before + _deal_unevenly(step, source, hands, seat, count)
    if "when_empty" in (source.zone.node if source.zone else ()):
        dealt, hand = unit.fresh(), unit.fresh()
        template = "REFILL\nif Z:\n HAND.append(Z.pop())\n DEALT.append(HAND[-1])"
        each = py.block(template, REFILL=_refill(step, source), Z=source.code, HAND=hand, DEALT=dealt)
        turns = at_most(count, source.size)
        rounds = py.loop(
            unit.fresh(), turns, [py.loop(hand, py.slot(hands.slot), each, unit.max_players)], source.size
        )
        giving = [py.assign(dealt, py.expr("[]")), rounds]
    else:
        dealt = unit.fresh()
        pile = linear(step.scope, source)
        giving = [
            py.assign(dealt, unit.call(operations.deal, pile, py.slot(hands.slot), count.code, weight=60))
        ]
    return (
        before
        + giving
        + tell(step.scope, "dealt", py.name("me"), source.code, py.slot(hands.slot), dealt, step.words())
    )


def _deal_unevenly(step: Step, source: Value, hands: Zone, seat: ast.Name, count: Value) -> py.Block:
    unit, held = step.unit, py.slot(hands.slot)
    counts, dealt, seats, receiver = (unit.fresh() for _ in range(4))
    counting = [py.assign(py.name("me"), seat)] * unit.laying_out
    counting += py.block("OUT.append(X)", OUT=counts, X=count.code)
    asking = py.loop(seat, py.expr("range(len(X))", X=held), counting, unit.max_players)
    wanted = unit.outline(py.block("OUT = []\nEACH\nreturn OUT", OUT=counts, EACH=[asking]))
    template = "REFILL\nif Z:\n DEALT.append(Z.pop())\n HANDS[SEAT].append(DEALT[-1])\n SEATS.append(SEAT)"
    each = py.block(
        template,
        REFILL=_refill(step, source),
        Z=source.code,
        DEALT=dealt,
        HANDS=held,
        SEAT=receiver,
        SEATS=seats,
    )
    turns = unit.call(dealing.receivers, wanted, py.const(source.size), weight=source.size * unit.max_players)
    return [
        *py.block("DEALT = []\nSEATS = []", DEALT=dealt, SEATS=seats),
        py.loop(receiver, turns, each, source.size + unit.max_players),
        *tell(step.scope, "dealt", py.name("me"), source.code, held, dealt, step.words(), seats),
    ]


@effect("gather", "to")
def gather(step: Step) -> py.Block:
    unit, written = step.unit, step.node["gather"]
    names = [name.strip(" '\"") for name in written.strip().strip("[]").split(",")]
    zones: list[Zone] = []
    for name in unit.layout.zones if names == ["all"] else names:
        if not isinstance(holder_named(unit, name), Zone):
            advice = did_you_mean(name, [*unit.layout.zones, *unit.layout.rows])
            raise Mistake.at(written, f"'gather' takes 'all', or bare names of zones; not '{name}'.{advice}")
        zones += unit.layout.rows.get(name) or [unit.layout.zones[name]]
    arguments = py.name("S"), py.name("me"), unit.ref(tuple(zones)), step.zone("to", PILE).code
    return [ast.Expr(unit.call(dealing.gather, *arguments, weight=10 * len(zones) * unit.max_players))]


@effect("shuffle")
def shuffle(step: Step) -> py.Block:
    before, pile = bind(step.scope, step.zone("shuffle", PILE))
    shuffling = step.unit.call(chance.shuffle, py.name("S"), linear(step.scope, pile, 12), weight=100)
    return [
        *before,
        ast.Expr(shuffling),
        *tell(step.scope, "shuffled", py.name("me"), pile.code, step.words()),
    ]


@effect("swap")
def swap(step: Step) -> py.Block:
    pair = step.value("swap")
    if pair.type != list_of(PILE) or not isinstance(pair.code, ast.List) or len(pair.code.elts) != 2:
        raise Mistake.at(step.node["swap"], "'swap' takes two piles, as in [me.hand, target.hand].")
    a, b = step.unit.fresh(), step.unit.fresh()
    size = len(step.unit.deck.pieces)
    swapping = py.block(
        "A, B = PAIR\nA[:], B[:] = B[:], A[:]", A=a, B=b, PAIR=py.noted(pair.code, extra_weight=size)
    )
    return swapping + tell(step.scope, "swapped", py.name("me"), a, b, step.words())


def _lying(shown: Value) -> ast.expr:
    """Its zone and place, if it is read from there now. A name may stand for pieces that have since moved."""
    origin = Origin(shown) if shown.type in (PILE, GRID) else shown.origin
    if origin is None or (
        shown.type not in (PILE, GRID) and (origin.place is None or py.is_simple(shown.code))
    ):
        return py.const(None)
    lying = py.tuple_of(
        [origin.zone.code, py.const(None) if origin.by_end else origin.place or py.const(None)]
    )
    return py.const(None) if py.can_fail(lying) or origin.zone.type not in (PILE, GRID) else lying


@effect("reveal", "to")
def reveal(step: Step) -> py.Block:
    scope, shown = step.scope, adapted(step.scope, step.value("reveal"), PIECE)
    if shown.type.name == "piece":
        pieces = Value(py.expr("[X]", X=shown.code), PIECES, 1)
    else:
        pieces = convert(scope, as_list(scope, shown), list_of(PIECE.maybe()), "'reveal'")
    seats = step.value("to", default="none")
    if seats.type.name in ("seat", "int"):
        seats = Value(py.expr("[X]", X=convert(scope, seats, SEAT, "'to'").code), list_of(SEAT))
    elif "to" in step.node:
        seats = convert(scope, seats, list_of(SEAT), "'to'")
    # Worked out whether or not anyone is listening, so that a fault here is a fault in every compilation.
    (fix_pieces, pieces), (fix_seats, seats) = bind(scope, pieces), bind(scope, seats)
    words = step.words(moved=pieces.but(type=PIECES))
    return (
        fix_pieces
        + fix_seats
        + tell(
            scope,
            "revealed",
            py.name("me"),
            pieces.code,
            seats.code,
            py.const(shown.choice),
            _lying(shown),
            words,
        )
    )
