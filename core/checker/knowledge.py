"""What a value is made from, and so who may know it, worked out before any game is played.

A zone's size and the places of its pieces are public. A piece is `carried` unseen through lists, until
something looks at its face; from then on the result `rests_on` it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterable, Mapping
from typing import Literal, NamedTuple, assert_never

from turnout.core.language import tree
from turnout.core.language.reads import Reader
from turnout.core.language.rulebook import Rulebook
from turnout.core.language.signatures import Fold, Gives
from turnout.core.language.tree import Expr, Local

Seats = frozenset[tuple[int, int, int]]  # (players, the mover, a seat that it may be)
_MOST_SOURCES = 24


class Source(NamedTuple):
    """Something that not everybody may know. `via` names the values that it has been part of."""

    kind: Literal["zone", "var", "choice", "moves", "plugin"]
    name: str
    owners: Seats | None = None
    via: frozenset[Hashable] = frozenset()


Sources = frozenset[Source]


class Knowledge(NamedTuple):
    """`seats` are those that a seat, or an item of a list, may be. Values with one `symbol` are the same."""

    rests_on: Sources = frozenset()
    carries: Sources = frozenset()
    seats: Seats | None = None
    symbol: Hashable = None

    @property
    def sources(self) -> Sources:
        return self.rests_on | self.carries

    def named(self, *symbols: Hashable) -> Knowledge:
        def tagged(sources: Sources) -> Sources:
            return frozenset(source._replace(via=source.via.union(symbols)) for source in sources)

        return Knowledge(tagged(self.rests_on), tagged(self.carries), self.seats, symbols[0])


class Setting(NamedTuple):
    me: Knowledge
    locals: Mapping[Local, Knowledge]
    current: Seats | None = None

    def binding(self, local: Local, known: Knowledge) -> Setting:
        return self._replace(locals={**self.locals, local: known})


def _few(sources: Iterable[Source]) -> Sources:
    """Past a point, one source's ways through values are merged, which can only veil more."""
    found = frozenset(sources)
    if len(found) <= _MOST_SOURCES:
        return found
    merged: dict[Source, frozenset[Hashable]] = {}
    for source in found:
        bare = source._replace(via=frozenset())
        merged[bare] = merged.get(bare, source.via) & source.via
    return frozenset(source._replace(via=via) for source, via in merged.items())


def looked_at(*values: Knowledge) -> Knowledge:
    return Knowledge(_few(source for value in values for source in value.sources))


def _either(values: Iterable[Knowledge], *deciders: Knowledge) -> Knowledge:
    """One of the values, or a list of them all."""
    options = list(values)
    seats = [option.seats for option in options if option.seats is not None]
    return Knowledge(
        _few(looked_at(*deciders).rests_on.union(*(option.rests_on for option in options))),
        _few(source for option in options for source in option.carries),
        frozenset().union(*seats) if len(seats) == len(options) else None,
    )


def _is_negative(number: Expr | None) -> bool:
    return number is not None and number.is_constant and number.constant < 0


def _wording(shape: Hashable, symbols: Mapping[Local, Hashable], bound: dict[Local, int]) -> Hashable:
    """A tree's shape, whatever its locals are called."""
    if type(shape) is tuple:
        return tuple(_wording(part, symbols, bound) for part in shape)
    if isinstance(shape, Local):
        return symbols[shape] if shape in symbols else ("bound", bound.setdefault(shape, len(bound)))
    return shape


class Informer:
    def __init__(self, rulebook: Rulebook, reads: Reader, rolled: Container[str]) -> None:
        self.rulebook, self._reads, self._rolled = rulebook, reads, rolled
        self.versions: Counter[str] = Counter()  # of each zone and var, as effects change them
        self.known_to: dict[str, str] = {}  # by action
        counts = range(rulebook.min_players, rulebook.max_players + 1)
        self.anybody: Seats = frozenset((n, me, seat) for n in counts for me in range(n) for seat in range(n))
        self.mover = Knowledge(seats=self.seats_where(lambda me, seat: seat == me), symbol="me")
        self._others = self.anybody - (self.mover.seats or set())
        self._calls: dict[Hashable, Knowledge] = {}

    def seats_where(self, test: Callable[[int, int], bool]) -> Seats:
        return frozenset(each for each in self.anybody if test(*each[1:]))

    def are_partners(self, one: int, other: int) -> bool:
        teams = self.rulebook.teams
        return one % teams == other % teams if teams else one == other

    def forget_calls(self) -> None:
        self._calls.clear()

    def is_known(self, source: Source, viewers: Callable[[int, int], Iterable[int]]) -> bool:
        """To every one of the seats that `viewers` gives for a number of players and a mover."""
        if source.kind == "choice":
            return True
        holder = self.rulebook.zones.get(source.name) or self.rulebook.vars.get(source.name)
        seen_by, by_team = "owner" if source.kind == "moves" else "nobody", False
        if holder and source.kind in ("zone", "var"):
            seen_by, by_team = holder.seen_by, holder.per == "team" or holder.seen_by == "team"
        if seen_by in ("nobody", "top") or source.owners is None:
            return False
        return all(
            (self.are_partners(viewer, owner) if by_team else viewer == owner) != (seen_by == "others")
            for players, me, owner in source.owners
            for viewer in viewers(players, me)
        )

    def of(self, node: Expr, setting: Setting) -> Knowledge:
        known = self._of(node, setting)
        if known.symbol is None and node.type.has_pieces and known.sources and not node.type.is_zone:
            return known.named(symbol) if (symbol := self._symbol(node, setting)) else known
        return known

    def _symbol(self, node: Expr, setting: Setting) -> Hashable:
        """The same words give the same value, while nothing that they read has changed."""
        reads = self._reads(node)
        names = {(local, setting.locals[local].symbol) for local in reads.locals}
        me = setting.me.symbol if reads.me else "nobody"
        if reads.opaque or reads.actions or None in (me, *(symbol for _, symbol in names)):
            return None
        versions = {(n, self.versions.total() if n[0] == "@" else self.versions[n]) for n in reads.state}
        return _wording(tree.shape(node), dict(names), {}), me, frozenset(versions)

    def _of(self, node: Expr, setting: Setting) -> Knowledge:
        if node.is_constant:
            is_a_seat = node.type.name == "seat" and node.constant is not None
            seats = self.seats_where(lambda _, seat: seat == node.constant) if is_a_seat else frozenset()
            return Knowledge(
                seats=seats if node.type.name in ("seat", "none") else None, symbol=("is", node.constant)
            )
        match node:
            case tree.Constant() | tree.Option():
                return Knowledge()
            case tree.Name():
                return setting.locals[node.local]
            case tree.Me():
                return setting.me
            case tree.Stored():
                return self.held(node.name, self.whose(node.owner, setting))
            case tree.Piles():
                owner = self.whose(node.owner, setting)
                return _either(self.held(name, owner) for name in node.piles)
            case tree.HelperCall():
                return self._helper(node.helper, [self.of(each, setting) for each in node.arguments], setting)
            case tree.Derived():
                owner, var = (
                    self.whose(node.owner, setting),
                    self.rulebook.vars.get(node.helper.name),
                )
                if var and "seen_by" in var.source:
                    return self.held(var.name, owner)
                return self._helper(node.helper, [], setting._replace(me=owner or setting.me))
            case tree.Attribute():
                piece = self.of(node.piece, setting)
                is_a_word = "text" in (node.type.name, node.type.element.name)
                return Knowledge(piece.sources, piece.carries if is_a_word else frozenset())
            case tree.EndOf():
                return self.at_end(self.of(node.zone, setting), node.top)
            case tree.PieceAt():
                return self.at_place(self.of(node.zone, setting), self.of(node.place, setting))
            case tree.Stretch(tree.Converted("pieces", zone), low, None) if _is_negative(low):
                held = self.contents(self.of(zone, setting))
                return held.named(("ends", held.symbol, True, low and -low.constant))
            case tree.Item() | tree.Stretch():
                items, *places = (self.of(child, setting) for child in tree.children(node))
                return _either([items], *places)
            case tree.ListOf() | tree.Joined():
                return _either(self.of(child, setting) for child in tree.children(node))
            case tree.FirstOf():
                values = [self.of(operand, setting) for operand in node.operands]
                return _either(values, *(() if node.type.has_pieces else values))
            case tree.Conditional(test, then, otherwise):
                if test.is_constant:
                    return self.of(then if test.constant else otherwise, setting)
                return _either((self.of(then, setting), self.of(otherwise, setting)), self.of(test, setting))
            case tree.Comprehension():
                return self._comprehension(node, setting)[1]
            case tree.Arithmetic():
                return self._arithmetic(node, self.of(node.left, setting), self.of(node.right, setting))
            case tree.Compare() if None in (node.left.constant, node.right.constant):
                return Knowledge(self.of(node.left, setting).rests_on | self.of(node.right, setting).rests_on)
            case tree.Compare() | tree.Not() | tree.Coordinate() | tree.SeatNumber():
                return self._whole(tree.children(node), setting)
            case tree.And() | tree.Or():
                deciding = [
                    n for n, each in enumerate(node.operands) if each.constant is isinstance(node, tree.Or)
                ]
                return self._whole(node.operands[: deciding[0]] if deciding else node.operands, setting)
            case tree.Converted():
                return self._converted(node, self.of(node.operand, setting))
            case tree.Call():
                return self._call(node, setting)
            case tree.Can():
                seat, known_to = self.of(node.seat, setting), self.known_to.get(node.action, "nobody")
                owners = (self.anybody if seat.seats is None else seat.seats) if known_to == "mover" else None
                return Knowledge(
                    seat.sources | ({Source("moves", node.action, owners)} if known_to != "all" else set())
                )
            case tree.PluginCall():
                return Knowledge(
                    self._whole(node.arguments, setting).rests_on | {Source("plugin", node.name)}
                )
            case _:
                assert_never(node)

    def whose(self, owner: Expr | None, setting: Setting) -> Knowledge | None:
        return None if owner is None else self.of(owner, setting)

    def _whole(self, nodes: Iterable[Expr], setting: Setting) -> Knowledge:
        return looked_at(*(self.of(node, setting) for node in nodes))

    def held(self, name: str, owner: Knowledge | None) -> Knowledge:
        zone, var = self.rulebook.zones.get(name), self.rulebook.vars.get(name)
        holder, rests_on = zone or var, owner.sources if owner else frozenset()
        whose = (owner.symbol or object()) if owner else None
        if holder is None or holder.seen_by == "all":
            return Knowledge(rests_on, symbol=(name, whose, var and self.versions[name]))
        owners = owner and (self.anybody if owner.seats is None else owner.seats)
        source = frozenset([Source("zone" if zone else "var", name, owners)])
        if var is None:
            return Knowledge(rests_on, source, symbol=(name, whose, None))
        has_words = var.type.has_pieces or "text" in (var.type.name, var.type.element.name)
        known = Knowledge(rests_on | source, source if has_words else frozenset())
        known = Knowledge(rests_on, source) if name in self._rolled else known
        return known.named((name, whose, self.versions[name]))

    def contents(self, zone: Knowledge) -> Knowledge:
        """The pieces that a zone holds just now."""
        versions = tuple(sorted((source.name, self.versions[source.name]) for source in zone.carries))
        every = frozenset(
            source._replace(via=source.via | {("every", source.name, self.versions[source.name])})
            for source in zone.carries
        )
        return zone._replace(carries=every).named(("all", zone.symbol or object(), versions))

    def at_end(self, zone: Knowledge, top: bool) -> Knowledge:
        held, zones = self.contents(zone), self.rulebook.zones
        shown = {s for s in held.carries if top and s.kind == "zone" and zones[s.name].seen_by == "top"}
        return held._replace(carries=held.carries - shown).named(("end", held.symbol, top))

    def at_place(self, zone: Knowledge, place: Knowledge) -> Knowledge:
        if place.symbol in (("is", -1), ("is", 0)):
            return self.at_end(zone, place.symbol == ("is", -1))
        held = self.contents(zone)
        return _either([held], place).named(("at", held.symbol, place.symbol or object()))

    def _helper(self, helper: tree.Helper, arguments: list[Knowledge], setting: Setting) -> Knowledge:
        key = (helper, setting.me, setting.current, *arguments)
        if key not in self._calls:
            inner = setting._replace(locals=dict(zip(helper.parameters, arguments, strict=True)))
            self._calls[key] = self.of(helper.body, inner)
        return self._calls[key]

    def _comprehension(self, node: tree.Comprehension, setting: Setting) -> tuple[Knowledge, Knowledge]:
        """Its items and its results, each with all that picks them out."""
        picking: list[Knowledge] = []
        for loop in node.loops:
            items = self.of(loop.items, setting)._replace(symbol=None)
            setting = setting.binding(loop.local, items)
            picking += [Knowledge(items.rests_on), *(self.of(test, setting) for test in loop.tests)]
            setting = self.given(loop.tests, setting)
        item = setting.locals[node.loops[0].local]
        return _either([item], *picking), _either([self.of(node.result, setting)], *picking)

    def given(self, tests: Iterable[Expr], setting: Setting) -> Setting:
        """Where these hold, some seats are ruled out: `player != me`, `player.team == me.team`."""
        for test in tests if setting.me.seats == self.mover.seats else ():
            if isinstance(test, tree.And):
                setting = self.given(test.operands, setting)
            elif isinstance(test, tree.Compare):
                setting = self._compared(test, setting)
        return setting

    def _compared(self, test: tree.Compare, setting: Setting) -> Setting:
        sides = [tree.unconverted(side) for side in (test.left, test.right)]
        by_team = all(isinstance(side, tree.SeatNumber) and side.name == "team" for side in sides)
        if all(isinstance(side, tree.SeatNumber) for side in sides):
            sides = [tree.unconverted(tree.children(side)[0]) for side in sides]
        named = next(
            (side for side in sides if isinstance(side, tree.Name) and side.type.name == "seat"), None
        )
        if named is None or named.local not in setting.locals:
            return setting
        if test.operator == "in" and named is sides[0]:
            allowed = self.of(test.right, setting).seats
        elif test.operator in ("==", "!=") and any(isinstance(side, tree.Me) for side in sides):
            alike, wanted = self.are_partners if by_team else int.__eq__, test.operator == "=="
            allowed = self.seats_where(lambda me, seat: alike(me, seat) == wanted)
        else:
            return setting
        known = setting.locals[named.local]
        seats = known.seats if allowed is None else allowed if known.seats is None else known.seats & allowed
        return setting.binding(named.local, known._replace(seats=seats))

    def _arithmetic(self, node: tree.Arithmetic, left: Knowledge, right: Knowledge) -> Knowledge:
        seats = None
        if node.type.name == "seat" and left.seats is not None and node.right.is_constant:
            steps = node.right.constant * (1 if node.operator == "+" else -1)
            seats = frozenset((n, me, (seat + steps) % n) for n, me, seat in left.seats)
        symbol = (node.operator, left.symbol, right.symbol) if left.symbol and right.symbol else None
        return looked_at(left, right)._replace(seats=seats, symbol=symbol)

    def _converted(self, node: tree.Converted, operand: Knowledge) -> Knowledge:
        match node.how:
            case "truth" if node.operand.type.name == "int":
                return looked_at(operand)
            case "truth":
                return Knowledge(operand.rests_on)
            case "pieces":
                return self.contents(operand)
            case "seat" | "seats":
                return looked_at(operand)
        return operand

    def _call(self, node: tree.Call, setting: Setting) -> Knowledge:
        function = node.function
        if isinstance(function.python, Fold) and isinstance(node.arguments[0], tree.Comprehension):
            item, key = self._comprehension(node.arguments[0], setting)
            kept = item if function.gives in (Gives.ITEM, Gives.ITEMS) else key
            looked = Knowledge(key.rests_on) if function.blind else key
            return _either([kept], looked) if isinstance(function.gives, Gives) else looked_at(looked)
        values = [self.of(argument, setting) for argument in node.arguments]
        looked = looked_at(
            *(Knowledge(v.rests_on) if n in function.blind else v for n, v in enumerate(values))
        )
        if function.name == "seat":
            return values[0]
        if function.name == "without" and values[1].symbol == "me":
            seats = self.anybody if values[0].seats is None else values[0].seats
            return looked._replace(seats=seats & self._others)
        if function.needs == "chance":  # to show them all does not tell which was picked
            values = [
                values[0]._replace(carries=frozenset(s._replace(via=frozenset()) for s in values[0].carries))
            ]
        if isinstance(function.gives, Gives):
            return _either(values[:1], looked)
        if node.type.has_pieces and not node.type.is_zone and values:
            return _either([self.contents(values[0])], looked)
        return looked._replace(seats=self._seats_of(function.name, values, setting))

    def _seats_of(self, name: str, values: list[Knowledge], setting: Setting) -> Seats | None:
        if name == "current":
            return setting.current
        if name in ("others", "next_player", "previous_player") and setting.me.seats == self.mover.seats:
            return self._others
        if name == "teammates" and (seats := values[0].seats) is not None:
            found = (
                {(n, me, s) for s in range(n) if s != seat and self.are_partners(s, seat)}
                for n, me, seat in seats
            )
            return frozenset().union(*found)
        return None
