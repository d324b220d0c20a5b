"""Sentences for the effects, choices, rules and other things that have no words of their own."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Mapping
from typing import Any

from turnout.core.checker.effects import keyword_of
from turnout.core.checker.parsing import Written
from turnout.core.compiler.program import Program as Unit
from turnout.core.engine.idioms import UNKNOWN
from turnout.core.engine.phrasing import Names, Phrase, Phraser, quoted
from turnout.core.language.rulebook import Action
from turnout.core.language.types import Type
from turnout.core.messages import series, spaced

Node = Mapping[str, Any]
_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
# An `about` is never compiled, so no other limit bounds the work of reading its blanks.
_BLANKS, _BLANK_CHARACTERS = 200, 100
_SEEN_BY = {
    "all": "Everyone may see it.",
    "nobody": "Nobody may see it.",
    "owner": "Only its owner may see it.",
    "team": "Only its owner's team may see it.",
    "others": "Everyone but its owner may see it.",
    "top": "Only its top can be seen.",
}


def sentence(words: str) -> str:
    words = re.sub(r"\w", lambda letter: letter[0].upper(), words, count=1)
    return words + ("" if words.endswith((":", ".", ".”", "!”", "?”")) else ".")


def with_blanks(words: str, fill: Callable[[str], str]) -> str:
    """Each `{placeholder}` is filled in, and a doubled brace becomes one."""
    return _PLACEHOLDER.sub(lambda match: match[0][0] if match[1] is None else fill(match[1]), words)


class Paraphraser:
    def __init__(self, unit: Unit) -> None:
        self._unit, self._deck = unit, unit.deck
        self._phraser = phraser = Phraser(unit)
        self._value, self._test = phraser.value, phraser.test
        self._blanks: dict[str, str] = {}

    def is_mentioned(self, path: str) -> bool:
        """Whether a sentence has named this helper or routine, so that it needs explaining in turn."""
        return path in self._phraser.mentioned

    def parameters(self, path: str, node: Node) -> Names:
        types = dict(zip(node.get("of", ()), self._phraser.mentioned.get(path, ()), strict=False))
        return {name: Phrase(f"the {spaced(name)}", types.get(name, UNKNOWN)) for name in node.get("of", ())}

    def choices(self, action: Action) -> Names:
        """A choice goes by what it is, as 'the chosen card', unless the action has two of its kind."""
        types = {choice.name: choice.local.type.bare for choice in action.choices}
        kinds = [type.name for type in types.values()]
        return {
            name: Phrase(f"the chosen {self._phraser.noun(type)}", type)
            if type.name in ("piece", "seat", "cell") and kinds.count(type.name) == 1
            else Phrase(f"the chosen {spaced(name) if type.name in ('text', 'int') else quoted(name)}", type)
            for name, type in types.items()
        }

    def inside(self, effect: Node, names: Names) -> Names:
        """The names that the effects within this one know."""
        if "for_each" not in effect:
            return names
        item = self._quietly(effect["in"], names).item
        return {**names, effect["for_each"]: self._phraser.local(effect["for_each"], item, names)}

    def after(self, effect: Node, names: Names) -> Names:
        if "let" not in effect:
            return names
        return {
            **names,
            effect["let"]: Phrase(quoted(effect["let"]), self._quietly(effect["be"], names).type),
        }

    def _quietly(self, text: str, names: Names) -> Phrase:
        mentioned, self._phraser.mentioned = self._phraser.mentioned, {}
        value = self._value(text, names)
        self._phraser.mentioned = mentioned
        return value

    def blank(self, text: str) -> str:
        """A `{placeholder}` whose value is known only in play."""
        if text not in self._blanks and len(self._blanks) < _BLANKS and len(text) <= _BLANK_CHARACTERS:
            self._blanks[text] = self._quietly(text, {}).alone
        return f"<{self._blanks.get(text, 'something')}>"

    def filled(self, words: str, names: Names) -> str:
        """Words for the log or a refusal, with each blank described."""

        def blank(text: str) -> str:
            option = self._unit.rulebook.options.get(text.strip())
            return str(option.constant) if option else f"<{self._value(text, names).alone}>"

        return with_blanks(words, blank)

    def _when(self, node: Node, names: Names, words: str) -> str:
        return sentence(f"if {self._test(node['when'], names)}, {words}" if "when" in node else words)

    def effect(self, node: Node, names: Names) -> str:
        return self._when(node, names, EFFECTS[keyword_of(dict(node))](self, node, names))

    def branch(self, node: Node, names: Names) -> str:
        return sentence(self._if(node, names))

    def _pieces(self, node: Node, key: str, names: Names) -> str:
        """What is taken, and from where."""
        what = Phrase(f"all the {self._deck.plural}") if node[key] == "all" else self._value(node[key], names)
        words = what.tight
        if "cell" in (what.type.name, what.item.name):
            words = f"what lies at {words}"
        elif what.type.name == "int":
            words = self._so_many(what)
        if "from" not in node:
            return words
        end = "the bottom of " if node.get("take") == "bottom" else ""
        return f"{words} from {end}{self._value(node['from'], names).tight}"

    def _so_many(self, count: Phrase) -> str:
        if count.words.isdigit():
            return self._deck.counted(int(count.words))
        return f"as many {self._deck.plural} as {count.tight}"

    def _move(self, node: Node, names: Names) -> str:
        end = "the bottom of " if node.get("put") == "bottom" else ""
        return f"move {self._pieces(node, 'move', names)} to {end}{self._value(node['to'], names).tight}"

    def _deal(self, node: Node, names: Names) -> str:
        zone = self._unit.layout.zones.get(node["to"].strip())
        return f"deal {self._pieces(node, 'deal', names)} to each {zone and zone.per}'s {spaced(node['to'])}"

    def _place(self, node: Node, names: Names) -> str:
        grid, cell = self._value(node["to"], names), self._phraser.space(self._value(node["at"], names))
        words = f"lay {self._pieces(node, 'place', names)} on {grid.tight}, at {cell}"
        if "rotation" in node:
            turns = self._value(node["rotation"], names).tight
            words += f", turned by {turns}" + f" quarter turn{'s' * (turns != '1')}" * turns.isdigit()
        return words

    def _shuffle(self, node: Node, names: Names) -> str:
        return f"shuffle {self._value(node['shuffle'], names).words}"

    def _swap(self, node: Node, names: Names) -> str:
        return f"swap {self._value(node['swap'], names).words}"

    def _roll(self, node: Node, names: Names) -> str:
        count, die = self._value(node.get("count", "1"), names).tight, quoted(node["roll"])
        dice = f"{count} {die} dice" if count.isdigit() else f"as many {die} dice as {count}"
        dice = f"the {die} die" if count == "1" else dice
        return f"roll {dice}, and note the result as {self._target(node['into'], names)}"

    def _reveal(self, node: Node, names: Names) -> str:
        whom = self._value(node["to"], names).tight if "to" in node else "everyone"
        return f"show {self._value(node['reveal'], names).tight} to {whom}"

    def _target(self, text: str, names: Names) -> str:
        """A choice does not hide the var that an effect changes."""
        return self._value(text, {} if isinstance(Written(text).parse(), ast.Name) else names).words

    def _set(self, node: Node, names: Names) -> str:
        return f"set {self._target(node['set'], names)} to {self._value(node['to'], names).alone}"

    def _increase(self, node: Node, names: Names) -> str:
        amount = self._value(node.get("by", "1"), names).tight
        return f"add {amount} to {self._target(node['increase'], names)}"

    def _decrease(self, node: Node, names: Names) -> str:
        amount = self._value(node.get("by", "1"), names).tight
        return f"take {amount} off {self._target(node['decrease'], names)}"

    def _let(self, node: Node, names: Names) -> str:
        return f"let {quoted(node['let'])} stand for {self._value(node['be'], names).alone}"

    def _if(self, node: Node, names: Names) -> str:
        return f"if {self._test(node['if'], names)}:"

    def _for_each(self, node: Node, names: Names) -> str:
        item = self.inside(node, names)[node["for_each"]]
        return f"for each {self._phraser.each(item, self._value(node['in'], names))}:"

    def _repeat(self, node: Node, names: Names) -> str:
        times = self._value(node["repeat"], names).words
        return f"do this {times} times:" if times.isdigit() else f"do this as many times as {times}:"

    def _while(self, node: Node, names: Names) -> str:
        return f"for as long as {self._test(node['while'], names)}:"

    def _run(self, node: Node, names: Names) -> str:
        return f"carry out {self._phraser.routine(node['run'], names)}"

    def _end(self, node: Node, names: Names) -> str:
        return f"the {node['end']} ends" + (f", as {quoted(node['ending'])}" if "ending" in node else "")

    def _next(self, node: Node, names: Names) -> str:
        return f"the next turn goes to {self._value(node['next'], names).words}"

    def _turns(self, node: Node, names: Names, adjective: str = "") -> str:
        turns = self._value(node.get("turns", "1"), names).tight
        if turns == "1":
            return f"one {adjective}turn"
        return f"{turns} {adjective}turns" if turns.isdigit() else f"as many {adjective}turns as {turns}"

    def _skip(self, node: Node, names: Names) -> str:
        whom = self._value(node["skip"], names)
        if whom.type.name != "int":
            return f"{whom.tight} must miss {self._turns(node, names)}"
        if whom.tight.isdigit():
            return f"play passes over {whom.tight} player{'s' * (whom.tight != '1')}"
        return f"play passes over as many players as {whom.tight}"

    def _go_again(self, node: Node, names: Names) -> str:
        return f"give {self._value(node['go_again'], names).tight} {self._turns(node, names, 'extra ')}"

    def _reverse(self, node: Node, names: Names) -> str:
        only = "" if node["reverse"] == "true" else f", if {self._test(node['reverse'], names)}"
        return f"the direction of play turns round{only}"

    def _drop_out(self, node: Node, names: Names) -> str:
        return f"{self._value(node['drop_out'], names).tight} must drop out of the game"

    def _rejoin(self, node: Node, names: Names) -> str:
        return f"bring {self._value(node['rejoin'], names).tight} back into the game"

    def _gather(self, node: Node, names: Names) -> str:
        zones = [spaced(name) for name in re.findall(r"\w+", node["gather"])]
        whence = "" if zones == ["all"] else f" from {series([f'every {zone}' for zone in zones])}"
        return f"gather all the {self._deck.plural}{whence} into {self._value(node['to'], names).tight}"

    def _go_to(self, node: Node, names: Names) -> str:
        return f"the phase ends, and {quoted(node['go_to'])} follows"

    def _say(self, node: Node, names: Names) -> str:
        return f"announce: “{self.filled(node['say'], names)}”"

    def choice(self, node: Node, names: Names) -> str:
        offered, name = self._value(node["from"], names), names[node["id"]].words.removeprefix("the chosen ")
        bounds = [f"at least {self._value(node.get('at_least', '1'), names).tight}"]
        bounds += [f"at most {self._value(node['at_most'], names).tight}"] if "at_most" in node else []
        what = f"an {name}" if name[0] in "aeio" else f"a {name}"
        if "at_least" in node or "at_most" in node:
            what = f"{' and '.join(bounds)}, as {name},".replace("at least 0,", "any number,")
        elif name.startswith("“"):
            what = f"one, as {name},"
        secretly = "secretly " if node.get("secret") else ""
        if what in ("a player", "a space") and offered.words.startswith("the ") and not offered.loose:
            return self._when(node, names, f"{secretly}choose one of {offered.words}")
        return self._when(node, names, f"{secretly}choose {what} from {offered.words}")

    def rule(self, node: Node, names: Names) -> str:
        words = "this is allowed only "
        if "if_able" in node:
            words = f"whenever you can, you must choose so that {self._test(node['if_able'], names)}"
            words += f", for each {quoted(node['per'])} by itself" if "per" in node else ""
        elif "require" in node:
            words += f"if {self._test(node['require'], names)}"
        if node.get("any_of"):
            words += ", or in one of the ways below" if "require" in node else "in one of the ways below"
        return (
            f"{self._when(node, names, words)} Otherwise you are told: “{self.filled(node['else'], names)}”"
        )

    def alternative(self, node: Node, names: Names) -> str:
        return sentence(f"it is allowed if {self._test(node['require'], names)}")

    def zone(self, name: str, node: Node) -> str:
        shape = "a grid" if "grid" in node else "a pile"
        if "piles" in node:
            shape = f"{self._value(node['piles'], {}).tight} piles"
        elif "width" in node:
            shape += f" of {' by '.join(self._value(node[side], {}).tight for side in ('width', 'height'))}"
        owner = f"each {node['per']} has" if "per" in node else "the players share"
        words = [f"{owner} {shape}, called the {spaced(name)}", _SEEN_BY[node["seen_by"]]]
        if "starts_with" in node:
            words.append(f"it starts with {self._value(node['starts_with'], {}).words}")
        return " ".join(map(sentence, words))

    def var(self, name: str, node: Node) -> str:
        var = self._unit.layout.vars[name]
        subject = f"each {var.per}'s {quoted(name)}" if var.per else quoted(name)
        if "is" in node:
            words = f"{subject} is always {self._value(node['is'], {}).alone}"
        else:
            start = self._value(node["start"], {}).alone if "start" in node else _blank(var.type)
            words = f"{subject} starts as {start}" + (
                f" in each {node['resets']}" if "resets" in node else ""
            )
        return sentence(words) + (f" {_SEEN_BY[var.seen_by]}" if var.seen_by != "all" else "")

    def _title(self, path: str, node: Node) -> str:
        given = [each.words for each in self.parameters(path, node).values()]
        return quoted(path.partition(".")[2]) + (f" for {series(given)}" if given else "")

    def helper(self, path: str, node: Node) -> str:
        value = self._value(node["is"], self.parameters(path, node))
        return sentence(f"{self._title(path, node)} {'holds if' if value.denial else 'is'} {value.words}")

    def routine(self, path: str, node: Node) -> str:
        return f"To carry out {self._title(path, node)}:"

    def phase(self, node: Node) -> str:
        words = [f"this phase is played only if {self._test(node['when'], {})}"] if "when" in node else []
        words += ["everyone moves at once"] if node.get("simultaneous") else []
        words += [f"it ends as soon as {self._test(node['until'], {})}"] if "until" in node else []
        return " ".join(map(sentence, words))

    def trigger(self, node: Node) -> str:
        moves = series([quoted(name) for name in node["after"]], "or") if node.get("after") else "every move"
        return f"After {moves}" + (f", if {self._test(node['when'], {})}:" if "when" in node else ":")

    def ending(self, node: Node) -> str:
        words = [f"the game can end as {quoted(node['id'])}"]
        if "when" in node:
            moment = "after a turn if" if node.get("checked") == "after_turn" else "as soon as"
            words = [f"the game ends {moment} {self._test(node['when'], {})}"]
        words += [f"the win then goes to {self._winners(node)}"] if "winners" in node else []
        return " ".join(map(sentence, words))

    def _winners(self, node: Node) -> str:
        return re.sub(r"\bnothing$", "nobody", self._value(node["winners"], {}).words)

    def scoring(self, node: Node) -> str:
        words = [f"your score is {self._value(node['score'], {}).words}"] if "score" in node else []
        if "winners" in node:
            words.append(f"the win goes to {self._winners(node)}")
        elif words:
            words.append(f"the {node.get('wins', 'highest')} score wins")
        return " ".join(map(sentence, words))

    def tie(self, node: Node) -> str:
        end = "lowest" if "lowest" in node else "highest"
        return sentence(f"in a tie, you win if {self._value(node[end], {}).tight} is the {end}")

    def order(self, text: str) -> str:
        return sentence(f"after your turn, play passes to {self._value(text, {}).words}")


def _blank(type: Type) -> str:
    return {"int": "0", "bool": "no"}.get(type.name, "nothing")


EFFECTS: dict[str, Callable[[Paraphraser, Node, Names], str]] = {
    "move": Paraphraser._move,
    "deal": Paraphraser._deal,
    "place": Paraphraser._place,
    "shuffle": Paraphraser._shuffle,
    "swap": Paraphraser._swap,
    "roll": Paraphraser._roll,
    "reveal": Paraphraser._reveal,
    "set": Paraphraser._set,
    "increase": Paraphraser._increase,
    "decrease": Paraphraser._decrease,
    "let": Paraphraser._let,
    "if": Paraphraser._if,
    "for_each": Paraphraser._for_each,
    "repeat": Paraphraser._repeat,
    "while": Paraphraser._while,
    "run": Paraphraser._run,
    "end": Paraphraser._end,
    "next": Paraphraser._next,
    "go_to": Paraphraser._go_to,
    "skip": Paraphraser._skip,
    "go_again": Paraphraser._go_again,
    "reverse": Paraphraser._reverse,
    "drop_out": Paraphraser._drop_out,
    "rejoin": Paraphraser._rejoin,
    "gather": Paraphraser._gather,
    "say": Paraphraser._say,
}
