"""A `for` in English: "the hearts in your hand", "every player's hand is empty"."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from turnout.core.explain.phrase import Phrase, clause, connected, plural
from turnout.core.language import tree
from turnout.core.language.tree import Expr, Node, unconverted
from turnout.core.messages import with_article

if TYPE_CHECKING:
    from turnout.core.explain.expressions import Phraser

_EXTREMES = {"with_highest": "highest", "with_lowest": "lowest", "max": "highest", "min": "lowest"}
_PLURAL_VERBS = {"is": "are", "has": "have", "holds": "hold", "does": "do"}
_SORT = re.compile(r"an? (\S+(?: \S+)?)")


class Group(NamedTuple):
    """What a loop goes through: "heart in your hand", "hearts in your hand", and inside it "that card"."""

    one: str
    many: str
    item: str
    has_tail: bool = False  # it ends in a clause, so no verb can follow it


def plain_list(node: Expr) -> Expr:
    node = unconverted(node)
    return unconverted(node.loops[0].items) if isinstance(node, tree.Comprehension) and node.implied else node


def group(phraser: Phraser, loop: tree.Loop, scope: Iterable[Node]) -> Group:
    item = phraser.name_item(loop.local, (*loop.tests, *scope)).words
    one, many = phraser.nouns.of(loop.local.type), phraser.nouns.several(loop.local.type)
    tests = [phraser.test(test) for test in loop.tests]
    if not item.startswith("that "):
        one, many = item, f"{many}, each called {item},"
    elif tests and (sort := _sort_named(tests[0], item)) and loop.local.type.name == "piece":
        one, many, tests = sort, plural(sort), tests[1:]
    items = plain_list(loop.items)
    name = items.function.name if isinstance(items, tree.Call) else ""
    if name in ("players", "others"):
        one, many = (f"other {noun}" if name == "others" else noun for noun in (one, many))
    elif name == "deck":
        one, many = f"{one} of the deck", f"{many} of the deck"
    else:
        where = phraser.within(items) if items.type.is_zone else f"among {phraser.value(items).tight}"
        rest = where.removeprefix(f"among the {many}")
        one += (
            rest
            if re.fullmatch(r" (apart from|in|on|of|at|among) (?!.* (are|have) ).*", rest)
            else f" {where}"
        )
        many += rest if rest != where else f" {where}"
    if not tests:
        return Group(one, many, item)
    which = _relative(connected(tests, "and").words, item, loop.local.type.name == "seat")
    several = re.sub(r"^(who|that) (is|has|holds|does) ", lambda m: f"{m[1]} {_PLURAL_VERBS[m[2]]} ", which)
    return Group(f"{one} {which}", f"{many} {several}", item, True)


def group_of(phraser: Phraser, node: tree.Comprehension) -> Group | None:
    return group(phraser, node.loops[0], [node.result]) if len(node.loops) == 1 else None


def _sort_named(test: Phrase, item: str) -> str | None:
    found = test.being and test.being[0] == item and _SORT.fullmatch(test.being[1])
    return found[1] if found else None


def _relative(words: str, item: str, is_person: bool) -> str:
    if words.count(item) == 1 and " and " not in words:
        if words.startswith(f"{item}'s "):
            return "whose " + words.removeprefix(f"{item}'s ")
        if words.startswith(f"{item} "):
            return f"{'who' if is_person else 'that'}{words.removeprefix(item)}"
    return f"for {'whom' if is_person else 'which'} {words}"


def _part_of(words: str, item: str) -> str | None:
    """The "value" of "that card's value"."""
    found = re.fullmatch(rf"{re.escape(item)}'s ([\w “”]+)|the ([\w ]+) (?:of|for) {re.escape(item)}", words)
    return found and (found[1] or found[2])


def _picks_items(node: tree.Comprehension) -> bool:
    return tree.is_name_of(unconverted(node.result), node.loops[0].local)


def _groups(phraser: Phraser, node: tree.Comprehension) -> list[Group]:
    return [group(phraser, loop, (*node.loops[n:], node.result)) for n, loop in enumerate(node.loops, 1)]


def listed(phraser: Phraser, node: tree.Comprehension) -> Phrase:
    if node.implied:
        return Phrase(phraser.members(node.loops[0].items))
    groups = _groups(phraser, node)
    return _made(node, groups, phraser.value(node.result))


def _made(node: tree.Comprehension, groups: list[Group], result: Phrase) -> Phrase:
    first, *others = groups
    if not others and _picks_items(node):
        return Phrase(f"the {first.many}")
    if not others and (part := _part_of(result.words, first.item)):
        link = "for" if f" for {first.item}" in result.words else "of"
        return Phrase(f"the {part} {link} each {first.one}")
    return Phrase(f"{result.tight}, for each {' and each '.join(each.one for each in groups)}", True)


def exists(phraser: Phraser, node: tree.Comprehension) -> Phrase | None:
    found = group_of(phraser, node)
    return found and _there_is(found)


def _there_is(found: Group) -> Phrase:
    return clause(f"there is {with_article(found.one)}", f"there is no {found.one}", found.has_tail)


def _quantified(phraser: Phraser, node: tree.Comprehension, every: bool) -> Phrase:
    loop = node.loops[0]
    if len(node.loops) == 1 and not every and loop.local.type.name != "seat":
        return _there_is(group(phraser, tree.Loop(loop.local, loop.items, (*loop.tests, node.result)), ()))
    first, *others = groups = _groups(phraser, node)
    test = phraser.test(node.result)
    is_subject = test.words.startswith(first.item) and test.words.count(first.item) == 1
    if is_subject and not (others or test.loose or first.has_tail):
        rest = test.words.removeprefix(first.item)
        if " not " not in rest and " no " not in rest and (rest[0] == " " or " " not in first.one.strip()):
            held, denial = ("every", "not every") if every else ("some", "no")
            return clause(f"{held} {first.one}{rest}", f"{denial} {first.one}{rest}")
    some, each = (f"for {word} {f' and {word} '.join(g.one for g in groups)}" for word in ("some", "every"))
    held, denial = (each, some) if every else (some, each)
    return clause(f"{held}, {test.words}", f"{denial}, {test.denial}", True)


def _extreme(phraser: Phraser, node: tree.Comprehension, name: str) -> Phrase:
    groups, end = _groups(phraser, node), _EXTREMES[name]
    key, last = phraser.value(node.result), groups[-1]
    part = _part_of(key.words, last.item) if len(groups) == 1 else None
    noun = phraser.nouns.of(node.loops[-1].local.type)
    if part and name.startswith("with_"):
        among = "" if last.many == "players" else f" among the {last.many}"
        return Phrase(f"the {noun} with the {end} {part}{among}")
    if part:
        return Phrase(f"the {end} {part} among the {last.many}")
    if name.startswith("with_"):
        among = " and the ".join(each.many for each in groups)
        return Phrase(f"the first {noun} for which {key.tight} is {end}, among the {among}", True)
    return Phrase(f"the {end} of {_made(node, groups, key).tight}")


def folded(phraser: Phraser, node: tree.Call) -> Phrase | None:
    """A function that goes through a list, where English has a better way than to name the list first."""
    name = node.function.name
    if len(node.arguments) != 1:
        return None
    given = unconverted(node.arguments[0])
    items = plain_list(given)
    if isinstance(given, tree.Comprehension) and "{item}" in node.function.english:
        if name in _EXTREMES:
            return _extreme(phraser, given, name)
        item = " and ".join(each.one for each in _groups(phraser, given))
        return Phrase(node.function.english.format(item=item, key=phraser.value(given.result).tight), True)
    if isinstance(items, tree.Comprehension):
        if name in ("any", "all"):
            return _quantified(phraser, items, name == "all")
        if name in _EXTREMES:
            return _extreme(phraser, items, name)
        if name == "count" and (found := group_of(phraser, items)):
            return Phrase(f"the number of {found.many}")
        if name in ("first", "last") and _picks_items(items) and (found := group_of(phraser, items)):
            return Phrase(f"the {name} {found.one}")
    elif name == "count":
        words = phraser.members(items)
        return Phrase(f"the number of {words.removeprefix('the ')}")
    elif name in ("first", "last", "top", "bottom"):
        noun = phraser.nouns.of(items.type.element)
        return Phrase(f"the {name} {noun} of {phraser.value(items).tight}")
    return None
