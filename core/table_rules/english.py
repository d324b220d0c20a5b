"""A table rule in English, for one whose author gave it no words."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from turnout.core.language.deck import Deck
from turnout.core.table_rules.syntax import called, parse
from turnout.core.table_rules.terms import uses
from turnout.core.table_rules.unfit import Unfit
from turnout.core.table_rules.words import NUMBERS, singular, spelt

Node = Mapping[str, Any]

# In these, # is the deck's noun, and ## its plural.
_MOMENTS = {
    "plays": "a player plays a #",
    "leads": "a player leads",
    "draws": "a player draws",
    "passes": "a player passes",
    "goes_out": "a player plays their last #",
    "wins_trick": "a player wins a trick",
    "takes": "a player takes a # in a trick",
    "turn_begins": "a player's turn begins",
    "turn_ends": "a player's turn ends",
    "game_begins": "the game begins",
    "deal_begins": "a deal begins",
    "deal_ends": "a deal ends",
    "game_ends": "the game ends",
}
_MOVES = {"plays": "play a #", "leads": "lead a #", "draws": "draw", "passes": "pass", "goes_out": "go out"}
_THINGS = {
    **dict.fromkeys(("me", "player"), "that player"),
    **dict.fromkeys(("everyone", "players"), "every player"),
    "others": "every other player",
    "opponents": "each opponent",
    "neighbours": "each neighbour",
    "next_player": "the next player",
    "previous_player": "the previous player",
    "left_player": "the player to the left",
    "right_player": "the player to the right",
    "opposite": "the player opposite",
    "partner": "their partner",
    "youngest": "the youngest player",
    "oldest": "the oldest player",
    "dealer": "the dealer",
    "opener": "the player who began",
    "last_player": "whoever played the top #",
    "random_player": "a player picked by chance",
    "target": "a player of their choice",
    "leaders": "whoever has the best score",
    "trailers": "whoever has the worst score",
    "piece": "the #",
    "other": "each other #",
    "top_piece": "the top #",
    "led_piece": "the # led",
    "drawn_piece": "the # drawn",
    "played_piece": "the # played",
    "cell": "its place",
    "stock": "the stock",
    "discards": "the discards",
    "dealt": "the usual number",
    "length": "its length",
    "rolled": "the throw",
    "player_count": "the number of players",
    "deal_number": "the number of the deal",
    "trick_number": "the number of the trick",
    "turn_number": "the number of the turn",
    "draws_this_turn": "the number of draws this turn",
}
_MEASURES = {
    "held": "the number of ## held by {}",
    "tricks": "the number of tricks won by {}",
    "score": "the score of {}",
    "number": "the number on {}",
    "worth": "what {} counts",
    "count": "the number of ## in {}",
}
# What holds, with | where "not" goes.
_FACTS = {
    "last_piece": "it is| their last #",
    "can_play": "they are| able to play",
    "has_drawn": "they have| drawn this turn",
    "first_move": "it is| the first # played",
    "first_turn": "it is| their first turn",
    "leading": "they are| leading",
    "first_trick": "it is| the first trick",
    "last_trick": "it is| the last trick",
    "backwards": "play is| going backwards",
    "stock": "the stock has| got ## left",
}
_TESTS = {
    "wild": "{} is| wild",
    "can_play": "{} is| able to play",
    "same_number": "{} is| of the same number as {}",
    "same_suit": "{} is| of the same suit as {}",
    "same_colour": "{} is| of the same colour as {}",
}
_COMPARISONS = {
    ast.Eq: "",
    ast.Lt: "less than ",
    ast.LtE: "at most ",
    ast.Gt: "more than ",
    ast.GtE: "at least ",
}
_OPERATORS = {ast.Add: "plus", ast.Sub: "minus", ast.Mult: "times", ast.FloorDiv: "divided by"}
_ADJECTIVES = ("red", "black", "blue", "green", "yellow", "odd", "even", "wild", "special", "broken")
_WAYS = {
    "next": "the next player",
    "previous": "the previous player",
    "left": "the left",
    "right": "the right",
}
_PLAIN_KEYS = {"id", "ruling", "assumed"}


class _Unsayable(Exception):
    """Then the rules in words tell what the rule expands to."""


def in_english(rule: Node, deck: Deck, own: Collection[str]) -> str | None:
    """`own` are the game's names, which mean something else than these words say."""
    try:
        text = _Speaker(deck, own).rule(rule).replace("##", deck.plural).replace("#", deck.noun)
    except (_Unsayable, Unfit):
        return None
    return f"{text[0].upper()}{text[1:]}."


def _joined(parts: Iterable[str], word: str = "and") -> str:
    *first, last = parts
    return f"{', '.join(first)} {word} {last}" if first else last


class _Speaker:
    """It says all of a rule or nothing: a key that it has not read makes the rule unsayable."""

    def __init__(self, deck: Deck, own: Collection[str]) -> None:
        self._deck, self._own = deck, {*own} - {"stock", "wild", "trick_number", "dealer", "tricks"}

    def rule(self, written: Node) -> str:
        node = {key: value for key, value in written.items() if key not in _PLAIN_KEYS}
        proviso = self._proviso(node)
        text = self._when(written, node, proviso) if "when" in node else self._kind(node) + proviso
        if node:
            raise _Unsayable
        return text

    def _proviso(self, node: dict[str, Any]) -> str:
        return "".join(
            f", {key} {self._test(parse(node.pop(key)))}" for key in ("if", "unless") if key in node
        )

    def _when(self, rule: Node, node: dict[str, Any], proviso: str) -> str:
        name = str(node.pop("when"))
        if name == "closes_route":
            moment = (
                f"a player closes a {node.pop('route', 'route')}{' into a loop' * node.pop('loop', False)}"
            )
        elif name not in _MOMENTS and name != "any_time":
            raise _Unsayable
        else:
            moment = _MOMENTS.get(name, "")
        if "each" in rule and uses(rule, "me"):
            raise _Unsayable  # "that player" would be two people
        each = f", for {self._said(node.pop('each'))}" if "each" in node else ""
        opening = f"when {moment}" if moment else "at any time"
        text = f"{opening}{each}{proviso}, {self._verbs(node.pop('then'))}"
        return text + (f"; otherwise {self._verbs(node.pop('otherwise'))}" if "otherwise" in node else "")

    def _kind(self, node: dict[str, Any]) -> str:
        keyword = next(key for key in node if key not in ("who", "which", "count", "to"))
        value = node.pop(keyword)
        if keyword in ("forbid", "allow", "must") and value in _MOVES:
            move = _MOVES[value]
            if "which" in node:
                move = f"{move.split()[0]} {self._pieces(node.pop('which'), 'a')}"
            move += " out of turn" * node.pop("out_of_turn", False)
            return "a player " + {"forbid": "may not {}", "allow": "may {}", "must": "must {} if able"}[
                keyword
            ].format(move)
        pieces = {"wild": "{} is wild", "not_wild": "{} is not wild", "trumps": "{} is a trump"}
        pieces |= {"leave_out": "{} is left out", "names_suit": "whoever plays {} names what is to follow"}
        if keyword in pieces:
            return pieces[keyword].format(self._pieces(value, "any" if keyword == "names_suit" else "every"))
        match keyword:
            case "counts":
                which = self._pieces(node.pop("which"), "every") if "which" in node else "every #"
                return f"{which} counts {self._said(value)}"
            case "deal":
                return f"{self._said(node.pop('who', 'everyone'))} is dealt {self._so_many(value)}"
            case "decks":
                return f"{value} decks are shuffled together"
            case "open" if "who" not in node:
                return "everyone's ## lie face up" if value == "hands" else "the stock lies face up"
            case "hide":
                return "everyone keeps their ## hidden"
            case "add":
                count = node.pop("count", None)
                return f"{f'{count} ' if count else ''}{singular(spelt(value))} ## are added"
            case "teams":
                return f"there are {value} teams" + ", who add up their scores" * bool(node.pop("pooled", 0))
            case "setting":
                return f"the setting for {spelt(value)} is {spelt(node.pop('to'))}"
            case "direction":
                return "play starts the other way round"
            case "first_piece":
                return f"the game starts with {self._pieces(value, 'a')}"
            case "together":
                return f"a player may add other ## to their play, where {self._test(parse(value))}"
            case "begins":
                return f"{self._said(value)} begins"
            case "ends":
                when = "after a turn in which" if node.pop("checked", "") == "after_turn" else "as soon as"
                winners = f", and {self._said(node.pop('winners'))} wins" if "winners" in node else ""
                return f"the game ends {when} {self._test(parse(value))}{winners}"
            case "ties":
                return f"a tie goes to {self._said(value)}"
            case "winner":
                return f"{self._said(value)} wins"
            case "wins":
                return f"the {value} score wins"
            case "match":
                ways = {
                    "to": "until a total reaches {}",
                    "best_of": "for the best of {}",
                    "deals": "for {} deals",
                }
                return "the game is played " + "".join(ways[way].format(n) for way, n in value.items())
        raise _Unsayable

    def _verbs(self, verbs: Iterable[Node]) -> str:
        said = []
        for written in verbs:
            node = {key: value for key, value in written.items() if key != "say"}
            if node:
                proviso = self._proviso(node)
                said.append(self._verb(node) + (f" ({proviso[2:]})" if proviso else ""))
            if node:
                raise _Unsayable
        if not said:
            raise _Unsayable
        return _joined(said)

    def _verb(self, node: dict[str, Any]) -> str:
        who = self._said(node.pop("who", "player"))
        keyword = next(key for key in node if key not in ("to", "from", "turns", "pick", "until"))
        value = node.pop(keyword)
        by_chance = " at random" * (node.pop("pick", "") == "random")
        people = {"again": "{} goes again", "next": "{} plays next", "drop_out": "{} is out"}
        people |= {"win": "{} wins", "lose": "{} loses", "swap_hands": f"{who} swaps hands with {{}}"}
        points = {"score": "scores {}", "bonus": "gets a bonus of {}", "penalty": "gets a penalty of {}"}
        if keyword in people:
            return people[keyword].format(self._said(value))
        if keyword in points:
            return f"{who} {points[keyword].format(self._said(value))}"
        match keyword:
            case "draw":
                until = f" at a time until {self._test(parse(node.pop('until')))}" if "until" in node else ""
                return f"{who} draws {self._so_many(value)}{until}"
            case "skip":
                turns = self._said(node.pop("turns", "1"))
                return f"{self._said(value)} misses {'a turn' if turns == '1' else f'{turns} turns'}"
            case "skip_over":
                return f"the next {self._said(value)} players miss a turn"
            case "shuffle":
                return "the stock is shuffled"
            case "new_hand":
                count = "as many" if value == "same" else self._said(value)
                return f"{who} changes their hand for {count} new ##"
            case "reverse":
                return "play turns round"
            case "pass_hands":
                return f"everyone passes their hand to {_WAYS[value]}"
            case "give":
                return f"{who} gives {self._so_many(value)}{by_chance} to {self._said(node.pop('to'))}"
            case "take":
                return f"{who} takes {self._so_many(value)} from {self._said(node.pop('from'))}"
            case "put_back":
                return f"{who} puts {self._so_many(value)}{by_chance} under the stock"
            case "show":
                return f"{who} shows {self._so_many(value)} to {self._said(node.pop('to', 'everyone'))}"
            case "set_score":
                return f"the score of {who} becomes {self._said(value)}"
            case "end":
                return f"the {value} ends"
            case "race":
                places = [
                    f"for the {key}, {self._verbs(node.pop(key))}" for key in ("first", "last") if key in node
                ]
                return f"everyone must {value} ({'; '.join(places)})"
            case "call":
                return f'{who} must call "{value}" (if challenged first, {self._verbs(node.pop("or_else"))})'
        raise _Unsayable

    def _so_many(self, written: str) -> str:
        if written == "all":
            return "all the ##"
        number = self._said(written)
        return "a #" if number == "1" else f"{number} ##" if number.isdigit() else f"as many ## as {number}"

    def _pieces(self, written: str, which: str) -> str:
        test = self._test(parse(written))
        for start in ("the # is a ", "the # is an "):
            if test.startswith(start) and " the # " not in test:
                name = test.removeprefix(start)
                return f"{start.split()[-1] if which == 'a' else which} {name}"
        return f"{which} # for which {test}"

    def _said(self, written: str) -> str:
        return self._thing(parse(written))

    def _thing(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(value=str(kind)) if kind in self._deck.numbers:
                return f"the {self._deck.names[self._deck.numbers[kind]]}"
            case ast.Constant(value=int()) | ast.UnaryOp(op=ast.USub(), operand=ast.Constant()):
                return ast.unparse(node)
            case ast.Name(id=name) if name in _THINGS and name not in self._own:
                return _THINGS[name]
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
                if not isinstance(left, ast.BinOp) and not isinstance(right, ast.BinOp):
                    return f"{self._thing(left)} {_OPERATORS[type(op)]} {self._thing(right)}"
            case ast.Call(func=ast.Name(id=name), args=[each]) if name not in self._own:
                if name in ("most", "fewest"):
                    if ast.unparse(each) in ("held(player)", "count(player.hand)"):
                        return f"whoever holds the {name} ##"
                    measure = self._thing(each).replace("that player", "them")
                    return f"the player for whom {measure} is {'highest' if name == 'most' else 'lowest'}"
                if name == "whoever":
                    return f"each player for whom {self._test(each)}"
                if name in _MEASURES and (name != "count" or isinstance(each, ast.Name)):
                    return _MEASURES[name].format(self._thing(each))
        raise _Unsayable

    def _test(self, node: ast.expr, holds: bool = True, within: bool = False) -> str:
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return self._test(node.operand, not holds, within)
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.NotEq | ast.IsNot):
            same = ast.Eq() if isinstance(node.ops[0], ast.NotEq) else ast.Is()
            return self._test(ast.Compare(node.left, [same, *node.ops[1:]], node.comparators), not holds)
        if isinstance(node, ast.BoolOp):
            word = "and" if isinstance(node.op, ast.And) == holds else "or"
            text = _joined((self._test(each, holds, True) for each in node.values), word)
            return f"({text})" if within else text
        return self._fact(node).replace("|", "" if holds else " not")

    def _fact(self, node: ast.expr) -> str:
        match node:
            case ast.Name(id=name) if name in _FACTS and name not in self._own:
                return _FACTS[name]
            case ast.Call(args=arguments) if called(node) in _TESTS and called(node) not in self._own:
                template = _TESTS[str(called(node))]
                if template.count("{}") == len(arguments):
                    return template.format(*map(self._thing, arguments))
            case ast.Compare(
                left=left, ops=[ast.Is()], comparators=[ast.Name(id=word) | ast.Constant(value=word)]
            ):
                name = NUMBERS[word] if isinstance(word, int) and word < len(NUMBERS) else spelt(word)
                if word not in _THINGS:
                    article = "" if name in _ADJECTIVES else "an " if name[:1] in "aeiu" else "a "
                    return f"{self._thing(left)} is| {'the ' if name == 'centre' else article}{name}"
            case ast.Compare(
                left=ast.Call(args=[seat]) as left, ops=[op], comparators=[ast.Constant(value=int(n))]
            ) if called(left) == "held" and "held" not in self._own and type(op) in _COMPARISONS:
                return (
                    f"{self._thing(seat)} is| holding {_COMPARISONS[type(op)]}{n} {'#' if n == 1 else '##'}"
                )
            case ast.Compare(left=left, ops=[op], comparators=[right]) if type(op) in _COMPARISONS:
                return f"{self._thing(left)} is| {_COMPARISONS[type(op)]}{self._thing(right)}"
        raise _Unsayable
