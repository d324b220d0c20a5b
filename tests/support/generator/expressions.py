"""Expressions of a wanted type. A type is a word, and a list of them is that word in brackets."""

from typing import NamedTuple

from turnout.core.language.functions import FUNCTIONS
from turnout.core.language.signatures import Fold, Gives, Takes

# What an expression may rest on, from least to most. BLIND may carry hidden pieces, but not look at them.
PUBLIC, BLIND, MOVER, ANY = range(4)
SCALARS = ("int", "bool", "text", "piece", "seat", "cell")
LISTS = ("[int]", "[piece]", "[seat]", "[cell]", "[text]")
KEY_TYPES = ("int", "int", "bool", "seat")


class Place(NamedTuple):
    """Where an expression stands. Each local has a type, and the least that may rest on it."""

    sees: int
    locals: tuple = ()
    chance: bool = False
    asks: tuple = ()  # the actions that it may ask about
    is_scoring: bool = False

    def having(self, name, type, level):
        return self._replace(locals=(*self.locals, (name, type, level)))

    @property
    def looking(self):
        return self._replace(sees=PUBLIC) if self.sees == BLIND else self


def spelling(type):
    return f"[{spelling(type.item)}]" if type.name == "list" else type.name


class Expressions:
    """`favourites` are functions to use wherever they can be, so that few games reach them all."""

    def __init__(self, rng, has_edges, has_teams, favourites):
        self.rng, self.has_edges, self.has_teams = rng, has_edges, has_teams
        self.favourites, self.helpers, self._names = favourites, {}, 0

    def name(self, stem):
        self._names += 1
        return f"{stem}{self._names}"

    def one_of(self, *ways):
        way = self.rng.choice(ways)
        return way() if callable(way) else way

    def of(self, type, place, depth=2):
        """It is seldom none."""
        fallback = {"int": "0", "cell": "cell(0, 0)", "piece": "first(deck)"}.get(type)
        text = self.maybe(type, place, depth)
        is_sure = (
            text.isdigit()
            or text.startswith(("me", "(me", "'", "count(", "cell("))
            or self.rng.random() < 0.03
        )
        if type == "seat" and not is_sure:
            return f"(first([{text}]) or me)"
        return text if is_sure or fallback is None else f"({text} or {fallback})"

    def maybe(self, type, place, depth=2):
        locals_ = [name for name, kind, level in place.locals if kind == type and level <= place.sees]
        if locals_ and self.rng.random() < 0.5:
            return self.rng.choice(locals_)
        if depth <= 0:
            return self.leaf(type, place)
        calls = [f for usages in FUNCTIONS.values() for f in usages if self.can_give(f, type, place)]
        liked = [function for function in calls if function.name in self.favourites]
        draw = self.rng.random()
        if calls and (draw < 0.35 or (liked and draw < 0.6)):
            return self.call(self.rng.choice(liked or calls), type, place, depth - 1)
        if draw > 0.92 and type not in ("pile", "grid") and not type.startswith("[["):
            return self.helper(type, place, depth - 1)
        if draw > 0.85:
            then, otherwise = (self.maybe(type, place, depth - 1) for _ in "ab")
            return f"({then} if {self.maybe('bool', place.looking, depth - 1)} else {otherwise})"
        return self.compound(type, place, depth - 1)

    def pile(self, place):
        piles = ["pile", "pile", "melds[0]", "melds[me.seat % 2]"]
        if place.sees in (BLIND, ANY):
            piles += [
                "stock",
                "discard",
                "me.hand",
                "next_player.hand",
                "me.draw",
                "(me + 1).draw",
                "me.worn",
            ]
        elif place.sees == MOVER:
            piles += ["me.hand", "me.hand", *["(me + 2 * player_count).shared"] * self.has_teams]
        return self.rng.choice(piles)

    def leaf(self, type, place):
        rng, hidden = self.rng, place.sees == ANY
        match type:
            case "int":
                named = [
                    "n",
                    "me.points",
                    "turn_number",
                    "round",
                    "player_count",
                    "direction",
                    "deal_number",
                    "size",
                ]
                return self.one_of(
                    str(rng.randint(0, 3)), rng.choice(named + ["hush"] * 3 * hidden), "count(stock)"
                )
            case "bool":
                return self.one_of(
                    "true", "false", "flag", "(phase == early)", "(me.seat == 0)", "(not stock)", "fast"
                )
            case "text":
                return self.one_of("red", "blue", "(top(discard).colour or red)")
            case "piece":
                return self.one_of(
                    f"top({self.pile(place)})",
                    f"{self.pile(place)}[{rng.randint(-2, 2)}]",
                    "top(discard)",
                    "kept",
                )
            case "seat":
                return self.one_of(
                    "me", "(me + 1)", "current", "next_player", "previous_player", "opener", "who"
                )
            case "cell":
                return self.one_of(f"cell({rng.randint(0, 2)}, {rng.randint(0, 2)})", "last(cells(board))")
            case "pile":
                return self.pile(place)
            case "grid":
                return self.one_of("board", "board", "fog" if place.sees == ANY else "board")
            case "[piece]":
                return self.one_of(
                    lambda: f"{self.pile(place)}[:]", lambda: f"({self.pile(place)} + board)", "deck[:3]"
                )
            case "[int]":
                return self.one_of("[1, 2, 2]", "items", "numbers(0, 2)")
            case "[seat]":
                return self.one_of("players", "others", "active_players")
            case "[cell]":
                return self.one_of("cells(board)", "empty_cells(board)[:3]")
            case "[text]":
                return self.one_of("[red, blue]", "[blue]")
        return {"[[cell]]": "[cells(board)]", "[[piece]]": "[pile[:2], pile[1:]]", "[[seat]]": "teams"}[type]

    def compound(self, type, place, depth):
        rng, looking = self.rng, place.looking

        def of(wanted, at=looking):
            return self.of(wanted, at, depth)

        def maybe(wanted, at=looking):
            return self.maybe(wanted, at, depth)

        def item():
            return f"{self.listed(f'[{type}]', place, depth)}[{of('int')}]"

        match type:
            case "int":
                return self.one_of(
                    lambda: f"({of('int')} {rng.choice('+-*')} {of('int')})",
                    lambda: f"({of('int')} {rng.choice(['//', '%'])} {rng.choice(['2', '3', '2', 'n'])})",
                    lambda: f"({maybe('piece')}).number",
                    lambda: f"({of('seat')}).{rng.choice(['seat', 'team', 'points'])}",
                    lambda: f"({of('seat')} - {of('seat')})",
                    lambda: f"({of('cell')}).{rng.choice('xy')}",
                    item,
                )
            case "bool":
                same = rng.choice(SCALARS)
                return self.one_of(
                    lambda: f"({maybe('int')} {rng.choice(['<', '<=', '>', '>='])} {maybe('int')})",
                    lambda: f"({maybe(same)} {rng.choice(['==', '!='])} {maybe(same)})",
                    lambda: f"({maybe('piece', place)} {rng.choice(['==', '!='])} none)",
                    lambda: f"({maybe('piece')} {rng.choice(['in', 'not in'])} {maybe('[piece]')})",
                    lambda: f"({maybe('[int]')} == {maybe('[int]')})",
                    lambda: f"({maybe('bool')} {rng.choice(['and', 'or'])} {maybe('bool')})",
                    lambda: f"(not {maybe(rng.choice([*SCALARS, *LISTS, 'pile', 'grid']), place)})",
                    lambda: f"(count({maybe('[piece]', place)}) {rng.choice(['==', '>', '!='])} 0)",
                    lambda: f"({maybe('piece')}).wild",
                )
            case "text":
                return f"({maybe('piece')}).colour"
            case "piece":
                return self.one_of(
                    item,
                    lambda: f"{maybe('grid')}[{of('cell')}]",
                    lambda: f"({maybe(type, place)} or {maybe(type, place)})",
                )
            case "seat":
                return self.one_of(item, lambda: f"({of('seat')} {rng.choice('+-')} {of('int')})")
            case "cell":
                near = [
                    name
                    for name, kind, level in place.locals
                    if kind == "cell" and level <= looking.sees and name[0] == "x"
                ]
                return f"cell({near[0]}.x + {rng.randint(-1, 1)}, {near[0]}.y - 1)" if near else item()
            case "pile":
                return self.one_of(
                    lambda: f"melds[{of('int')} % 2]",
                    lambda: f"({of('seat')}).hand" if place.sees in (BLIND, ANY) else "pile",
                )
            case "grid":
                return self.leaf(type, place)
        if type.startswith("[["):
            return self.leaf(type, place)
        return self.one_of(
            lambda: f"[{self.loop(type[1:-1], place, depth, sure=True)}]",
            lambda: f"[{self.loop(type[1:-1], place, depth, sure=True)}]",
            lambda: f"({self.listed(type, place, depth)} + {self.listed(type, place, depth)})",
            lambda: f"{self.listed(type, place, depth)}[{rng.choice([':2', '1:', '-2:'])}]",
            lambda: f"[{of(type[1:-1], place)}, {of(type[1:-1], place)}]",
            lambda: (
                f"({maybe(f'[{type}]', place)})[0]"
                if type in ("[cell]", "[piece]", "[seat]")
                else self.leaf(type, place)
            ),
        )

    def listed(self, type, place, depth):
        return f"({self.maybe(type, place, depth)})"

    def loop(self, key, place, depth, over=None, sure=False, looks=False):
        """`key for item in list`."""
        over = over or self.rng.choice([key if f"[{key}]" in LISTS else "piece", "piece", "seat", "cell"])
        name, place = self.name("x"), place._replace(chance=False)
        source = place.looking if looks else place
        items = self.maybe(f"[{over}]", source, depth)
        inner = place.having(name, over, source.sees if over == "piece" else source.looking.sees)
        test = f" if {self.maybe('bool', inner.looking, depth)}" if self.rng.random() < 0.5 else ""
        result = (
            name
            if over == key and self.rng.random() < 0.6
            else (self.of if sure else self.maybe)(key, inner.looking if looks else inner, depth)
        )
        return f"{result} for {name} in {items}{test}"

    def helper(self, type, place, depth):
        name, taken = (
            self.name("h"),
            self.rng.choice([*SCALARS[:1], "piece", "piece", "seat", "[piece]", "pile"]),
        )
        level = place.sees if "pi" in taken else place.looking.sees
        inside = Place(place.sees, (("a", taken, level),), False, place.asks, place.is_scoring)
        self.helpers[f"{name}(a)"] = self.maybe(type, inside, depth + 1)
        return f"{name}({self.of(taken, place._replace(sees=level), depth)})"

    def can_give(self, function, type, place):
        if (function.needs == "edges" and not self.has_edges) or (
            function.needs == "chance" and not place.chance
        ):
            return False
        if function.name == "can":
            return type == "bool" and bool(place.asks) and place.sees == ANY
        if function.name == "score" and (place.is_scoring or place.sees != ANY):
            return False
        match function.gives:
            case Gives.LIST | Gives.ITEMS:
                return type in LISTS
            case Gives.KEYS:
                return type in ("[int]", "[seat]")
            case Gives.KEY if isinstance(function.python, Fold) and function.python.keys:
                return type in ("int", "seat")
            case Gives.KEY | Gives.ITEM:
                return f"[{type}]" in LISTS
        return spelling(function.gives).replace("sketch", "grid") == type and (
            type != "grid" or place.sees != BLIND
        )

    def call(self, function, type, place, depth):
        rng, element = self.rng, type.strip("[]")
        if function.name == "can":
            arguments = [rng.choice(place.asks), self.of("seat", place, depth)]
            return f"can({', '.join(arguments[: len(function.takes)])})"
        if isinstance(function.python, Fold):
            return f"{function.name}({self.folded(function, element, place, depth)})"
        first = (
            type
            if function.gives is Gives.LIST
            else f"[{element}]"
            if function.gives is Gives.KEY
            else rng.choice(LISTS)
        )
        arguments = []
        for index, takes in enumerate(function.takes):
            at = place if index in function.blind else place.looking
            match takes:
                case Takes.LIST | Takes.FLAT:
                    arguments.append(self.maybe(first, at, depth))
                case Takes.ITEM | Takes.ITEMS:
                    arguments.append(
                        self.maybe(rng.choice([first[1:-1], first][: 1 + (takes is Takes.ITEMS)]), at, depth)
                    )
                case Takes.GRID:
                    arguments.append(self.maybe("grid", place.looking, depth))
                case Takes.OPEN_ZONE:
                    arguments.append("board")
                case Takes.ROUTE:
                    arguments.append(rng.choice(["river", "road", "route_kinds[0]"]))
                case _ if function.name == "with_piece" and takes.name == "cell":
                    arguments.append(f"first(empty_cells({arguments[0]}))")
                case _:
                    arguments.append(self.of(spelling(takes), at, depth))
        return f"{function.name}({', '.join(arguments)})"

    def folded(self, function, element, place, depth):
        rng, fold = self.rng, function.python
        if function.gives in (Gives.ITEM, Gives.ITEMS):
            return self.loop(rng.choice(KEY_TYPES), place, depth, over=element, looks=True)
        if function.name == "count":
            return self.one_of(
                lambda: self.maybe(rng.choice([*LISTS, "pile", "grid"]), place, depth),
                lambda: self.loop("piece", place, depth),
            )
        key = (
            "int"
            if function.name == "sum"
            else rng.choice(["bool", "bool", "int", "piece"])
            if fold.tests
            else element
        )
        if rng.random() < 0.4 and f"[{key}]" in LISTS:
            return self.maybe(f"[{key}]", place if function.blind else place.looking, depth)
        return self.loop(key, place, depth, looks=not function.blind)
