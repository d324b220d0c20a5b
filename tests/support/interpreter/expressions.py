"""What an expression means."""

import operator

from support.interpreter.grids import Grids
from support.interpreter.table import Failure

from turnout.core import limits
from turnout.core.language import tree
from turnout.core.runtime import chance, layout, order, routes
from turnout.core.runtime.cells import coordinates

SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "//": operator.floordiv, "%": operator.mod}
ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
OF_THE_NETWORK = ("route", "routes", "route_ends", "open_ends", "is_closed", "is_loop")


def some(value):
    if value is None:
        raise Failure("it is none")
    return value


def whole(value):
    if isinstance(value, list):
        return [*map(whole, value)]
    if value is not None and abs(value) > limits.NUMBER:
        raise Failure("too large")
    return value


def sized(items):
    if len(items) > limits.LIST_ITEMS:
        raise Failure("too long")
    return items


def is_true(type, value):
    return value is not None if type.name == "seat" else bool(value)


def found(type, value):
    """What is left of an item that is not there."""
    return some(value) if type.is_zone else [] if value is None and type.name == "list" else value


def as_written(constant):
    return [*map(as_written, constant)] if isinstance(constant, tuple) else constant


class Expressions:
    """`names` maps each local to its value, and "me" to a seat. `reached` gathers the functions that ran."""

    def __init__(self, table, has_a_move):
        self.table, self.has_a_move = table, has_a_move
        self.grids, self.reached = Grids(table.deck), set()

    def holder(self, name, seat):
        key = self.table.key(name, seat)
        return self.table.zones[key] if key in self.table.zones else self.table.vars[key]

    def __call__(self, node, names):
        table = self.table

        def value(part):
            return None if part is None else self(part, names)

        match node:
            case tree.Constant() | tree.Option():
                return as_written(node.constant)
            case tree.Name(local):
                return names[local]
            case tree.Me():
                return names["me"]
            case tree.Stored(name, owner):
                return self.holder(name, value(owner))
            case tree.Piles(_, piles, owner):
                seat = value(owner)
                return [self.holder(name, seat) for name in piles]
            case tree.HelperCall(helper, arguments):
                given = dict(zip(helper.parameters, map(value, arguments), strict=True))
                return self(helper.body, {"me": names["me"], **given})
            case tree.Derived(helper, owner):
                self.reached.add(helper.name.removeprefix("scoring."))
                return self(helper.body, {"me": names["me"] if owner is None else value(owner)})
            case tree.Attribute(piece, "kind"):
                return table.deck.kinds[value(piece) or 0] or None
            case tree.Attribute(piece, name):
                return as_written(table.deck.attributes[name].values[value(piece) or 0])
            case tree.Coordinate(cell, axis):
                return coordinates(value(cell))[axis == "y"]
            case tree.SeatNumber(seat, name):
                return table.team_of(value(seat)) if name == "team" else value(seat)
            case tree.EndOf(zone, top):
                self.reached.add(node.written.partition("(")[0])
                zone = value(zone)
                return zone.read([*zone.pieces][-top]) if zone else None
            case tree.PieceAt(zone, place):
                return value(zone).read(value(place))
            case tree.Item(items, index):
                items, index = value(items), value(index)
                return found(
                    node.type,
                    items[index] if index is not None and -len(items) <= index < len(items) else None,
                )
            case tree.Stretch(items, low, high):
                return value(items)[value(low) : value(high)]
            case tree.ListOf(items):
                return [*map(value, items)]
            case tree.Comprehension():
                return sized([key for _, key in self.each(node, names)])
            case tree.Arithmetic(sign, left, right):
                a, b = value(left), value(right)
                if sign in ("//", "%") and b == 0:
                    raise Failure("it divides by zero")
                result = SIGNS[sign](a, b)
                return (
                    result % table.players
                    if left.type.name == "seat"
                    else whole(result)
                    if sign == "*"
                    else result
                )
            case tree.Joined(left, right):
                return sized(value(left) + value(right))
            case tree.Compare(sign, left, right):
                a, b = value(left), value(right)
                if sign in ORDERINGS:
                    return a is not None and b is not None and ORDERINGS[sign](a, b)
                return (a in b if "in" in sign else a == b) == (sign in ("==", "in"))
            case tree.Not(operand):
                return not value(operand)
            case tree.And(operands):
                return all(map(value, operands))
            case tree.Or(operands):
                return any(map(value, operands))
            case tree.FirstOf(operands):
                earlier = (each for each in map(value, operands[:-1]) if is_true(node.type, each))
                return first if (first := next(earlier, None)) is not None else value(operands[-1])
            case tree.Conditional(test, then, otherwise):
                return value(then if value(test) else otherwise)
            case tree.Converted(how, operand):
                return self.converted(node, how, value(operand))
            case tree.Call(function, arguments):
                self.reached.add(function.name)
                if arguments and isinstance(arguments[0], tree.Comprehension) and function.name in FOLDS:
                    return found(node.type, FOLDS[function.name](self.each(arguments[0], names)))
                return self.call(node, names)
            case tree.Can(action, seat):
                self.reached.add("can")
                return self.has_a_move(action, value(seat))
        raise NotImplementedError(node)

    def each(self, node, names, depth=0):
        """Each item of the first loop with its result, only as they are asked for."""
        if depth == len(node.loops):
            yield names[node.loops[0].local], self(node.result, names)
            return
        loop = node.loops[depth]
        for item in self(loop.items, names):
            inner = {**names, loop.local: item}
            if all(self(test, inner) for test in loop.tests):
                yield from self.each(node, inner, depth + 1)

    def converted(self, node, how, value):
        match how:
            case "truth":
                return is_true(node.operand.type, value)
            case "pieces":
                return [*map(value.read, value.pieces)]
            case "some":
                return some(value)
            case "all_some":
                return [*map(some, value)]
            case "present":
                return [item for item in value if item is not None]
            case "whole":
                return whole(value)
            case "seat":
                return value % self.table.players
            case "seats":
                return [number % self.table.players for number in value]
            case "kind":
                return self.table.deck.numbers.get(value)
            case "one":
                return [value]
            case "read_as":
                return as_written(node.constant)
        raise NotImplementedError(how)

    def call(self, node, names):
        table, slots, name = self.table, self.table.slots, node.function.name
        me, seats = names.get("me"), range(table.players)
        if name == "next_player" and not slots[layout.ORDER]:
            return self(node.arguments[1], names)
        values = [
            self(argument, names) for argument in node.arguments[: 1 if name == "next_player" else None]
        ]
        match name, *values:
            case "count", items:
                return len(items)
            case "first" | "bottom" | "last" | "top", items:
                return found(node.type, items[-(name in ("last", "top"))] if items else None)
            case "min" | "max" | "abs", *numbers:
                return {"min": min, "max": max, "abs": abs}[name](*numbers)
            case "reversed", items:
                return items[::-1]
            case "unique", items:
                return [item for index, item in enumerate(items) if item not in items[:index]]
            case "without", items, unwanted:
                left = [*items]
                for item in unwanted:
                    if item in left:
                        left.remove(item)
                return left
            case "position", items, item:
                return items.index(item) if item in items else None
            case "numbers", low, high:
                return [*sized(range(low, high + 1))]
            case "places", items:
                return [*range(len(items))]
            case "random", items:
                return found(node.type, chance.pick(slots, items))
            case "seat", seat:
                return seat
            case ("current" | "turn_number" | "round" | "opener",):
                return slots[getattr(layout, name.removesuffix("_number").upper())]
            case ("phase",):
                return table.rulebook.phases[slots[layout.PHASE]].id
            case ("players",):
                return [*seats]
            case ("player_count",):
                return table.players
            case ("others",):
                return [(me + step) % table.players for step in seats[1:]]
            case "teammates", seat:
                others = [(seat + step) % table.players for step in seats[1:]]
                return [other for other in others if table.team_of(other) == table.team_of(seat)]
            case ("teams",):
                return [
                    [seat for seat in seats if table.team_of(seat) == side]
                    for side in sorted({*map(table.team_of, seats)})
                ]
            case ("deck",):
                return [*table.deck.pieces]
            case "next_player" | "previous_player", ring:
                return order.following(
                    slots[layout.ORDER], me, table.players, ring, 1 if name == "next_player" else -1
                )
            case ("direction",):
                return order.direction_of(slots[layout.ORDER])
            case ("active_players",):
                return order.active(slots[layout.ORDER], table.players)
            case ("is_in",):
                return me in order.active(slots[layout.ORDER], table.players)
            case "turns_to_miss" | "extra_turns", seat:
                return getattr(order, name)(slots[layout.ORDER], seat)
            case ("deal_number",):
                return 1
            case "match_total", _:
                return 0
            case "played_by", zone, *which:
                return self.played_by(zone, node.arguments[-1].type.name, *which)
            case ("route_kinds",):
                return [*table.deck.routes]
            case ("region" | "regions", *_):
                return getattr(routes, name)(*values)
            case _, grid, *cell, kind if name in OF_THE_NETWORK:
                return getattr(routes.Network(routes.Lanes(table.deck), grid, kind), name)(*cell)
        return getattr(self.grids, name)(*values)

    def played_by(self, zone, type, which=-1):
        pieces = zone.listed()
        if type == "piece":
            piece = next((piece for piece in reversed(pieces) if piece == which), None)
        elif type == "cell":
            piece = zone.pieces.get(which)
        else:
            piece = pieces[which] if which is not None and -len(pieces) <= which < len(pieces) else None
        return piece and piece.played_by


def _best(choose, part):
    return lambda pairs: choose(
        (p for p in pairs if p[1] is not None), key=lambda p: p[1], default=(None, None)
    )[part]


def _in_order(part):
    return lambda pairs: [p[part] for p in sorted(sized([*pairs]), key=lambda p: (p[1] is not None, p[1]))]


FOLDS = {
    "count": lambda pairs: len([*pairs]),
    "sum": lambda pairs: sum(key or 0 for _, key in pairs),
    "any": lambda pairs: any(key for _, key in pairs),
    "all": lambda pairs: all(key for _, key in pairs),
    "min": _best(min, 1),
    "max": _best(max, 1),
    "with_lowest": _best(min, 0),
    "with_highest": _best(max, 0),
    "sorted": _in_order(1),
    "sorted_by": _in_order(0),
    **dict.fromkeys(("first", "bottom"), lambda pairs: next(pairs, (None, None))[1]),
    **dict.fromkeys(("last", "top"), lambda pairs: [(None, None), *pairs][-1][1]),
}
