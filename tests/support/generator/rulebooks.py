"""Whole rulebooks: a fixed table with every kind of zone, and actions, phases and endings made by chance."""

import json
import random

from support.generator.expressions import ANY, BLIND, LISTS, MOVER, PUBLIC, SCALARS, Expressions, Place

import turnout
from turnout.core.checker.effects import EFFECTS
from turnout.core.language.functions import FUNCTIONS

EDGES = {
    "red-1": "w.w.",
    "red-2": "ww..",
    "red-3": "wrwr",
    "blue-1": "r.r.",
    "blue-2": "rw..",
    "blue-3": "...r",
}
USUAL_RULES = (  # the kinds that real games have, and that the optimisations are for
    "card.colour == top(pile).colour or card.number > turn_number % 3",
    "card.wild or card.number != count(stock) % 3 + 1",
    "count(x for x in me.hand if x.number >= card.number and x.colour == card.colour) != 2",
    "outranked(card) % 2 == 0",
    "spread(without(me.hand, card)) != 2",
)
USUAL_HELPERS = {
    "outranked(a)": "sum(x.number for x in pile for y in board if x.number > a.number)",
    "spread(cards)": "count(unique(x.number for x in cards for y in cards if x.colour == y.colour))",
}
SECRETS = (
    *("hush", "top(stock)", "discard[0]", "next_player.hand", "top(me.worn).number", "fog[cell(0, 0)]"),
    *("[c for c in stock[-3:] if c.colour == red]", "fits(fog, top(pile) or first(deck), cell(1, 0), 0)"),
)


def deck(has_edges, copies):
    families = []
    for kind, edges in EDGES.items():
        colour, number = kind.split("-")
        attributes = {"colour": colour, "number": int(number)} | ({"edges": [*edges]} if has_edges else {})
        families.append({"id": kind, "count": copies, "attributes": attributes})
    families.append({"id": "joker", "attributes": {"wild": True}})
    if copies == 1:  # a deck without twins needs more kinds
        families.append({"id": "more", "each": {"colour": ["red", "blue"], "number": "4..11"}})
    return {"noun": "card", "pieces": families, "dice": {"cube": {"faces": [1, 2, 3]}}}


class Writer:
    """A `discreet` rulebook speaks of anything, but decides by nothing hidden and publishes nothing of it."""

    def __init__(self, seed, discreet):
        self.rng = rng = random.Random(seed)
        self.discreet, self.deciding = discreet, PUBLIC if discreet else ANY
        self.has_edges, self.has_teams, self.copies = seed % 3 > 0, rng.random() < 0.3, rng.choice([1, 4, 4])
        names = sorted(FUNCTIONS)
        favourites = {names[(seed * 5 + step * 13) % len(names)] for step in range(10)}
        self.favourites, self.liked = favourites, ["if", [*EFFECTS][seed % len(EFFECTS)]]
        self.write = Expressions(rng, self.has_edges, self.has_teams, favourites)
        self.routines, self.actions = {}, {}

    def deciding_by(self, place):
        return place._replace(sees=self.deciding, chance=False)

    def words(self, place):
        place = place._replace(sees=ANY, chance=False)
        types = [*SCALARS, *LISTS, "int", "piece", "piece", "[piece]", "pile"]
        secret = self.rng.choice(SECRETS)
        return f"<{{{secret}}}> " + " ".join(
            f"<{{{self.write.maybe(self.rng.choice(types), place, self.rng.randint(0, 2))}}}>" for _ in "ab"
        )

    def effects(self, place, count, depth=2):
        made = []
        for _ in range(count):
            keyword = self.rng.choice([*EFFECTS, *["move", "let", "move", "say", "set", *self.liked] * 3])
            effect, place = self.effect(keyword, place, depth)
            if keyword != "let" and self.rng.random() < 0.25:
                effect["when"] = self.write.maybe("bool", self.deciding_by(place), 1)
            if "say" in effect or self.rng.random() < 0.4:
                moves = next(iter(effect)) in ("move", "place", "reveal")
                effect["say"] = self.words(place.having("moved", "[piece]", BLIND) if moves else place)
            made.append(effect)
        return made

    def effect(self, keyword, place, depth):
        """With the place of the effects after it."""
        rng, write = self.rng, self.write
        deciding = self.deciding_by(place)._replace(chance=True)
        carrying = deciding._replace(sees=BLIND if self.discreet else ANY)

        def of(type, at=deciding):
            return write.of(type, at, rng.randint(0, 2))

        def inner(at=place):
            return self.effects(at, rng.randint(1, 2), depth - 1)

        if depth <= 0 and keyword in ("if", "while", "repeat", "for_each", "run"):
            keyword = "move"
        match keyword:
            case "let":
                name, type = (
                    write.name("v"),
                    rng.choice([*SCALARS, *LISTS, "piece", "piece", "[piece]", "pile"]),
                )
                at = rng.choice([carrying, carrying, deciding._replace(sees=ANY)])
                at = at if "pi" in type else at.looking
                return {"let": name, "be": write.maybe(type, at)}, place.having(
                    name, type, at.sees if self.discreet else PUBLIC
                )
            case "move" | "place":
                return self.transfer(keyword, deciding, carrying), place
            case "set":
                name, type = rng.choice(
                    [("n", "int"), ("flag", "bool"), ("items", "[int]"), ("who", "seat"), ("hush", "int")]
                )
                made = rng.choice(
                    [
                        {
                            "set": name,
                            "to": of(type, deciding._replace(sees=ANY) if name == "hush" else deciding),
                        }
                    ]
                    * 4
                    + [
                        {
                            "set": "kept",
                            "to": write.maybe("piece", deciding._replace(sees=PUBLIC, locals=())),
                        },
                        {"set": "items[0]", "when": "items", "to": of("int")},
                    ]
                )
            case "increase" | "decrease":
                made = {keyword: rng.choice(["n", f"({of('seat')}).points"]), "by": f"{of('int')} % 5"}
            case "if":
                made = {"if": write.maybe("bool", deciding), "then": inner(), "otherwise": inner()}
            case "while":
                made = {"while": "spins < 2", "do": [{"increase": "spins"}, *inner()]}
            case "repeat":
                made = {"repeat": f"{of('int')} % 3", "do": inner()}
            case "for_each":
                name, type = write.name("v"), rng.choice(["piece", "piece", "seat", "int", "cell"])
                at = carrying if type == "piece" else deciding
                body = inner(place.having(name, type, at.sees if self.discreet else PUBLIC))
                made = {"for_each": name, "in": f"({write.maybe(f'[{type}]', at)})[:3]", "do": body}
            case "run":
                name, level = write.name("r"), BLIND if self.discreet else PUBLIC
                inside = place._replace(locals=(("a", "piece", level), ("b", "piece", level)))
                self.routines[name] = {
                    "of": ["a", "b"],
                    "do": [
                        *inner(inside),
                        *(
                            {"move": each, "from": "pile", "to": "melds[1]", "when": f"{each} in pile"}
                            for each in "ab"
                            if not self.discreet
                        ),
                    ],
                }
                made = {"run": f"{name}({write.maybe('piece', carrying, 1)}, pile[{rng.randint(0, 2)}])"}
            case "deal":
                made = {
                    "deal": rng.choice(["1", "player.seat % 2"]),
                    "from": rng.choice(["stock", "me.draw"]),
                    "to": "hand",
                }
            case "reveal":
                made = {"reveal": write.maybe(rng.choice(["piece", "[piece]", "pile"]), carrying, 1)}
                made |= rng.choice([{}, {"to": of("seat")}])
            case "shuffle":
                made = {"shuffle": write.maybe("pile", carrying, 1)}
            case "swap":
                made = {"swap": f"[{write.pile(carrying)}, {write.pile(carrying)}]"}
            case "gather":
                made = {"gather": rng.choice(["[melds]", "[board, discard]", "[worn]"]), "to": "stock"}
            case "roll":
                made = {"roll": "cube", "count": rng.choice(["2", "n % 3"]), "into": "items"}
            case "end":
                made = rng.choice(
                    [
                        {"end": "turn"},
                        {"end": "phase"},
                        {"end": "game", "ending": "called", "when": "turn_number > 6"},
                    ]
                )
            case "go_to":
                made = {"go_to": rng.choice(["early", "late"])}
            case "next":
                made = {"next": rng.choice(["me", of("seat")])}
            case "skip" | "go_again":
                made = rng.choice([{keyword: "next_player"}, {keyword: of("seat"), "turns": "1"}])
            case "reverse":
                made = {"reverse": rng.choice(["true", "flag"])}
            case "drop_out" | "rejoin":
                made = {
                    keyword: "me + 1",
                    "when": "count(active_players) > 2" if keyword == "drop_out" else "true",
                }
            case "say":
                made = {"say": ""}
        return made, place

    def transfer(self, keyword, deciding, carrying):
        rng, write = self.rng, self.write
        source = write.maybe("pile", carrying, 1)
        held = [
            name
            for name, type, level in carrying.locals
            if type in ("piece", "[piece]")[: 1 + (keyword == "move")]
            and level <= carrying.sees
            and name[0] in "vc"
        ]
        ways = [
            {keyword: "1", "from": source},
            {keyword: f"top({source})"},
            {keyword: f"{source}[{rng.randint(-2, 2)}]"},
        ]
        ways += [{keyword: f"last({source}[:3])"}, {keyword: "bottom(board)"}, {keyword: f"bottom({source})"}]
        if not self.discreet:
            ways += [
                {keyword: name, "from": source, "when": f"all(p in {source} for p in [{name}])"}
                for name in held
                if (name, "piece", PUBLIC) in carrying.locals
            ]
            ways += [{keyword: "'red-1'", "from": "stock", "when": "'red-1' in stock"}]
        if keyword == "move":
            ways += [
                {"move": f"{write.of('int', deciding, 1)} % 4", "from": source},
                {"move": "2", "from": source, "take": "bottom"},
                {"move": "4", "from": "(me + 1).draw"},
                {"move": "all", "from": rng.choice([source, "pile"])},
            ]
            ways += [
                {"move": f"{source}[1:3]"},
                {"move": f"reversed({source})[:2] + board[:1]"},
                {"move": "cells(board)[:2]", "from": "board"},
            ]
            ways += [{"move": "first(lines(board, 2))", "from": "board"}]
            return (
                rng.choice(ways)
                | {"to": write.maybe("pile", carrying, 1)}
                | rng.choice([{}, {}, {"put": "bottom"}])
            )
        grid = rng.choice(["board", "board", "fog"])
        at = {"to": grid, "at": f"first(empty_cells({grid}))", "rotation": write.of("int", deciding, 0)}
        return (
            {**rng.choice(ways), **at, "when": f"empty_cells({grid})"}
            if rng.random() < 0.5
            else {**rng.choice(ways[:6]), **at}
        )

    def travels(self, place):
        """Pieces that are read, and moved only after others have shifted them about."""
        rng, write, carrying = self.rng, self.write, place._replace(sees=BLIND)
        source, one, some = write.pile(carrying), write.name("v"), write.name("v")
        return [
            {"let": one, "be": f"{source}[{rng.randint(0, 2)}]"},
            {"let": some, "be": f"{source}[3:5]"},
            rng.choice(
                [
                    {"move": 1, "from": "stock", "to": source, "put": "bottom"},
                    {"shuffle": source},
                    {"say": f"<{{{one}}}>"},
                ]
            ),
            {"move": one, "to": write.pile(carrying), "say": f"<{{{one}}}> <{{{some}}}>"},
            {"for_each": "each", "in": some, "do": [{"move": "each", "to": write.pile(carrying)}]},
            {"say": f"<{{{one}.number}}> <{{top({source})}}>"},
            {"move": "bottom(pile).kind", "from": "pile", "to": "pile", "when": "pile"},
        ]

    def tour(self, place):
        """Uses of this game's favourite functions, each spoken of so that its value is compared."""
        write, place = self.write, place._replace(sees=ANY, chance=True)
        for name in self.rng.sample(sorted(self.favourites), 4):
            function = self.rng.choice(FUNCTIONS[name])
            types = [
                type
                for type in (*SCALARS, *LISTS, "[[cell]]", "[[piece]]")
                if write.can_give(function, type, place)
            ]
            if types and not (self.discreet and function.needs == "chance"):
                local, type = write.name("u"), self.rng.choice(types)
                shown = f"first({local})" if type.startswith("[[") else local
                yield {
                    "let": local,
                    "be": write.call(function, type, place, 1),
                    "say": f"<{{{shown}}}> <{{count(first(teams))}}>",
                }

    def action(self, name):
        rng, write = self.rng, self.write
        place, choices, do = Place(MOVER, asks=tuple(self.actions)), [], []
        if rng.random() < 0.7:
            source = rng.choice(["me.hand"] * 4 + ["me.hand[1:]", "me.hand + pile", "pile[-2:]"])
            is_set = rng.random() < 0.25
            choices.append({"id": "card", "from": source} | ({"at_least": 0, "at_most": 2} if is_set else {}))
            place = place.having("card", "[piece]" if is_set else "piece", MOVER if self.discreet else PUBLIC)
            do.append({"move": "card", "to": write.pile(Place(ANY))})
            if self.has_edges and not is_set and rng.random() < 0.4:
                cells = rng.choice(["open_cells(board)", "empty_cells(board)"])
                choices += [{"id": "spot", "from": cells}, {"id": "way", "from": "rotations(card)"}]
                place = place.having("spot", "cell", PUBLIC)
                do = [{"place": "card", "to": "board", "at": "spot", "rotation": "way"}]
        elif rng.random() < 0.5:
            choices.append({"id": "spot", "from": "empty_cells(board)"})
            place, do = (
                place.having("spot", "cell", PUBLIC),
                [{"place": 1, "from": "stock", "to": "board", "at": "spot"}],
            )
        for _ in range(rng.choice([0, 0, 1, 1, 2]) if len(choices) < 3 else 0):
            id, type = write.name("c"), rng.choice(["int", "seat", "text", "piece", "cell"])
            offering = place._replace(sees=ANY if self.discreet and rng.random() < 0.1 else MOVER)
            choice = {
                "id": id,
                "from": f"({write.maybe(f'[{type}]', offering, 1)})[:3]",
                "else": self.words(place),
            }
            choice |= rng.choice([{}, {}, {"when": write.maybe("bool", place._replace(sees=PUBLIC), 1)}])
            choices.append(choice)
            place = place.having(id, type, MOVER if type == "piece" and self.discreet else PUBLIC)
        judging = place._replace(sees=MOVER if self.discreet else ANY)
        rules = [{"require": "fits(board, card, spot, way)"}] * any(
            choice["id"] == "way" for choice in choices
        )
        is_usual = [choice["id"] for choice in choices[:1]] == ["card"] and "at_most" not in choices[0]
        if is_usual := is_usual and rng.random() < 0.6:
            rules.append({"require": rng.choice(USUAL_RULES)})
        for _ in range(0 if is_usual else rng.randint(0, 2)):
            rule = {
                rng.choice(
                    ["require", "if_able"]
                ): f"{write.maybe('bool', judging)} or {write.maybe('bool', judging, 1)}"
            }
            rule |= rng.choice([{}, {"when": write.maybe("bool", judging, 1)}])
            rules.append(
                rule
                | ({"per": choices[0]["id"]} if choices and "if_able" in rule and rng.random() < 0.3 else {})
            )
        body = [*self.tour(place), *self.effects(place, rng.randint(1, 4))]
        at = rng.randint(0, 1)
        do = (
            [*do, *body]
            if at or "place" in (do or [{}])[0]
            else [*body, *({**each, "when": "false"} if rng.random() < 0.7 else each for each in do)]
        )
        self.actions[name] = {
            "say": self.words(place),
            "by": rng.choice(["current"] * 5 + ["anyone", "others"]),
            "choose": choices,
            "rules": [{"id": f"r{n}", **rule, "else": self.words(place)} for n, rule in enumerate(rules)],
            "do": do
            + (self.travels(place) if rng.random() < 0.4 else [])
            + [{"end": "turn"}] * (rng.random() < 0.7),
        } | rng.choice([{}, {}, {}, {"phase": "early"}])

    def rulebook(self):
        rng, write, anywhere = self.rng, self.write, Place(ANY, asks=("a",))
        for name in "abc":
            self.action(name)
        self.actions["wait"] = {"do": [{"move": 1, "from": "stock", "to": "me.hand"}, {"end": "turn"}]}
        if rng.random() < 0.2:
            self.actions["answer"] = {"asked": "me.points % 4 == 3", "do": [{"increase": "me.points"}]}
        is_busy = rng.random() < 0.5
        turn = [
            {"set": "spins", "to": 0},
            *(e for e in self.effects(anywhere, 1, 0) if not e.keys() & {"end", "go_to"}),
        ]
        book = {
            "turnout": 1,
            "id": "generated",
            "title": "Generated",
            "players": 4 if self.has_teams else {"min": 2, "max": 3},
            **({"teams": 2} if self.has_teams else {}),
            "deck": deck(self.has_edges, self.copies),
            "options": {
                "size": {"type": "int", "default": 2},
                "fast": {"type": "bool", "default": rng.random() < 0.5},
            },
            "zones": {
                "stock": {
                    "seen_by": "nobody",
                    "starts_with": "deck",
                    "when_empty": [{"gather": "[discard, melds, pile]", "to": "stock"}],
                },
                "discard": {"seen_by": "top"},
                "pile": {"seen_by": "all"},
                "melds": {"seen_by": "all", "piles": 2},
                "hand": {"per": "player", "seen_by": "owner", "fanned": rng.random() < 0.3},
                "draw": {
                    "per": "player",
                    "seen_by": "nobody",
                    "when_empty": [{"move": 2, "from": "me.hand", "to": "me.draw"}],
                },
                "worn": {"per": "player", "seen_by": "others"},
                **({"shared": {"per": "team", "seen_by": "owner"}} if self.has_teams else {}),
                "board": {"grid": "square", "seen_by": "all"} | rng.choice([{}, {"width": 3, "height": 3}]),
                "fog": {"grid": "square", "seen_by": "nobody"},
            },
            "vars": {
                "n": 1,
                "spins": {"start": 0, "resets": "turn"},
                "flag": {"start": False, "resets": rng.choice(["turn", "phase", "round"])},
                "items": {"start": [1, 2]},
                "who": {"type": "seat"},
                "kept": {"type": "piece"},
                "hush": {"start": 0, "seen_by": "nobody"},
                "points": {"per": "player", "start": 0},
                **{
                    f"told{n}": {
                        "per": "player",
                        "is": write.maybe(
                            rng.choice(["int", "piece", "bool"]), Place(rng.choice([MOVER, ANY]))
                        ),
                    }
                    for n in range(2)
                },
            },
            "setup": [
                {"shuffle": "stock"},
                {"deal": 3, "from": "stock", "to": "hand"},
                {"deal": 1, "from": "stock", "to": "worn"}
                if not self.has_teams
                else {"move": 1, "from": "stock", "to": "me.shared"},
                {"move": 4, "from": "stock", "to": "pile"},
                {"move": 2, "from": "stock", "to": "discard"},
                *(
                    {"place": 1, "from": "stock", "to": grid, "at": f"cell({x}, 0)"}
                    for grid, x in [("board", 0), ("board", 1), ("fog", 0)]
                ),
            ],
            "turn": turn * is_busy,
            "after_turn": [e for e in self.effects(anywhere, 1, 0) if "go_to" not in e] * is_busy,
            "triggers": [
                {
                    "id": "t",
                    "after": "a",
                    "when": write.maybe("bool", self.deciding_by(anywhere), 1),
                    "do": self.effects(anywhere, 1),
                }
            ],
            "phases": [
                {"id": "early"} | rng.choice([{}, {"until": "turn_number % 4 == 3 and n > 1"}]),
                {"id": "late", "start": [{"set": "n", "to": 1}], "simultaneous": rng.random() < 0.15},
            ],
            "actions": self.actions,
            "endings": [
                {"id": "called", "winners": "me"},
                {"id": "time", "when": "turn_number > 9", "checked": rng.choice(["always", "after_turn"])},
            ],
            "scoring": {
                "score": write.of("int", Place(self.deciding, is_scoring=True)),
                "ties": [{"id": "seat", "lowest": "me"}],
            },
        }
        book |= {"define": write.helpers | USUAL_HELPERS, "routines": self.routines}
        return book if rng.random() < 0.5 else _without_phases(book)


def _without_phases(book):
    """A game without phases is compiled another way."""
    text = json.dumps({key: value for key, value in book.items() if key != "phases"})
    for old, new in [
        ("(phase == early)", "(n == 2)"),
        ('"end": "phase"', '"end": "turn"'),
        ('"phase": "early"', '"label": "Go"'),
    ]:
        text = text.replace(old, new)
    return json.loads(
        text.replace('"go_to": "early"', '"end": "turn"').replace('"go_to": "late"', '"end": "turn"')
    )


def generated(seed, discreet=False):
    return turnout.RuleText(json.dumps(Writer(seed, discreet).rulebook(), indent=1), f"generated-{seed}.json")
