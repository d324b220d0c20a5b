"""A damaged rule file gives a game or a RulebookError, and the game plays or names a fault.

DAMAGE_EXAMPLES=5000 makes a longer search, with new examples each time.
"""

import contextlib
import copy
import json
import os
import random
import re

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.rule_files import GAME

import turnout
from turnout import Library
from turnout.core.errors import RulebookError, RuleFault, SetupError
from turnout.core.nodes import plain
from turnout.core.reading.library import RuleText
from turnout.core.reading.schemas import schema

EXAMPLES = int(os.environ.get("DAMAGE_EXAMPLES", "0"))
search = settings(
    max_examples=EXAMPLES or 150,
    derandomize=not EXAMPLES,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

LIBRARY = Library(paths=False)
VARIANTS = {entry.id: entry.path.read_text(encoding="utf-8") for entry in LIBRARY.variants()}
# Each file is its text, and for a house rule the game that it is played with.
FILES = [(GAME, None), *((text, None) for text in VARIANTS.values())]
FILES += [
    (entry.path.read_text(encoding="utf-8").partition("\nscenarios:")[0], variant)
    for entry, variant in {e: v for v in VARIANTS for e in LIBRARY.house_rules(v)}.items()
]
MERGED = {variant: plain(LIBRARY.merge(variant).rulebook) for variant in VARIANTS}
KEYWORDS = sorted(
    {
        keyword
        for name in (
            "effect",
            "action",
            "choice",
            "rule",
            "zone",
            "var",
            "phase",
            "ending",
            "option",
            "scoring",
        )
        for keyword in schema(f"rulebook.schema.json#/$defs/{name}").as_mapping.properties
    }
    | {*schema("rulebook.schema.json").properties, *schema("deck.schema.json#/$defs/family").properties}
)
MARKS = [*"{}[]():,-#&*!|>'\"\\%@?.\t\n “”‘’é\0", ": ", "- ", "<<: ", "&a ", "*a", "---\n", "null", "0", "-1"]
ODD_VALUES = [
    None,
    True,
    0,
    -1,
    7,
    10**14,
    1.5,
    "",
    " ",
    "none",
    "all",
    "me",
    "deck",
    "{",
    "{x}",
    "a.b",
    "1..0",
    [],
    {},
]


def survives(variant, house_rules=()):
    try:
        rules = turnout.load(variant, house_rules=house_rules, library=LIBRARY)
    except RulebookError as error:
        assert str(error).encode()
        assert all(problem.line >= 1 and problem.column >= 1 for problem in error.problems)
        return False
    json.dumps([rules.describe(), rules.resolved()])
    chance = random.Random(0)
    with contextlib.suppress(SetupError, RuleFault):
        game = rules.new_game(seed=1)
        for _ in range(8):
            if game.result is not None:
                break
            seat = game.to_move[0]
            game.play(chance.choice(game.legal_moves(seat)), seat)
            json.dumps(game.view(seat))
        json.dumps(game.events(0))
    return True


def loads(text, variant):
    return survives(variant, [RuleText(text)]) if variant else survives(RuleText(text))


def damage_text(text, chance):
    at = chance.randrange(len(text) + 1)
    lines = text.split("\n")
    line, other = chance.randrange(len(lines)), chance.randrange(len(lines))
    words = list(re.finditer(r"\w+", text))
    match chance.randrange(8):
        case 0:
            return text[:at] + chance.choice(MARKS) + text[at:]
        case 1:
            return text[:at] + text[at + chance.randint(1, 12) :]
        case 2 | 3 if words:
            word = chance.choice(words)
            return text[: word.start()] + chance.choice(words)[0] + text[word.end() :]
        case 4:
            del lines[line]
        case 5:
            lines.insert(line, lines[other])
        case 6:
            lines[line] = " " * chance.randrange(10) + lines[line].lstrip()
        case _:
            lines[line] = chance.choice([str.upper, str.title, lambda each: each.replace('"', "")])(
                lines[line]
            )
    return "\n".join(lines)


def places(node, path=()):
    """Each container and key in a tree, with its path as a house rule would write it."""
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        name = key if isinstance(node, dict) else child.get("id") if isinstance(child, dict) else child
        yield node, key, (*path, str(name))
        if isinstance(child, dict | list):
            yield from places(child, (*path, str(name)))


def some_value(spots, chance, like=None):
    """An odd value, or one from elsewhere in the file: often from the same keyword, so that it gets far."""
    if chance.random() < 0.3:
        return copy.deepcopy(chance.choice(ODD_VALUES))
    alike = [spot for spot in spots if spot[1] == like] if chance.random() < 0.6 else []
    holder, key, _ = chance.choice(alike or spots)
    return copy.deepcopy(holder[key])


def damage_tree(tree, chance):
    spots = list(places(tree))
    holder, key, _ = chance.choice(spots)
    match chance.randrange(6):
        case 0:
            del holder[key]
        case 1 if isinstance(holder, dict):
            keyword = chance.choice(KEYWORDS)
            holder[keyword] = some_value(spots, chance, keyword)
        case 1:
            holder.insert(key, some_value(spots, chance, key))
        case 2:
            holder[key] = chance.choice([[holder[key]], {"id": holder[key]}])
        case _:
            holder[key] = some_value(spots, chance, key)


def some_change(spots, chance):
    _, key, path = chance.choice(spots)
    path = chance.choice([path, path, path[:-1] or path, (*path, chance.choice(KEYWORDS))])
    op, keyword = chance.choice(
        [("add", "item"), ("add", "items"), ("set", "to"), ("replace", "with"), ("remove", "")]
    )
    change = {op: ".".join(path)}
    if keyword:
        change[keyword] = some_value(spots, chance, key)
    if op == "add" and chance.random() < 0.3:
        change[chance.choice(["before", "after"])] = chance.choice(spots)[2][-1]
    return change


chances = st.integers(0, 2**48).map(random.Random)
times = st.integers(1, 3)


@pytest.mark.parametrize("index", range(len(FILES)))
def test_the_files_are_games_before_they_are_damaged(index):
    assert loads(*FILES[index])


@search
@given(chances, times)
def test_damaged_text_is_a_game_or_a_rulebook_error(chance, count):
    text, variant = chance.choice(FILES)
    for _ in range(count):
        text = damage_text(text, chance)
    loads(text, variant)


@search
@given(chances, times)
def test_a_damaged_structure_is_a_game_or_a_rulebook_error(chance, count):
    text, variant = chance.choice(FILES)
    whole = chance.random() < 0.5  # with its deck and parts written in, so that those are damaged too
    tree = copy.deepcopy(chance.choice(list(MERGED.values()))) if whole else yaml.load(text, yaml.BaseLoader)
    for _ in range(count):
        damage_tree(tree, chance)
    loads(json.dumps(tree), None if whole else variant)


@search
@given(chances, times)
def test_any_changes_give_a_game_or_a_rulebook_error(chance, count):
    variant = chance.choice(list(MERGED))
    spots = list(places(MERGED[variant]))
    changes = [[some_change(spots, chance) for _ in range(chance.randint(1, 2))] for _ in range(count)]
    rules = [
        {"turnout": 1, "house_rule": f"r{n}", "for": "any", "changes": each} for n, each in enumerate(changes)
    ]
    survives(variant, [RuleText(json.dumps(rule)) for rule in rules])


@search
@given(
    st.binary(max_size=60) | st.lists(st.sampled_from([*MARKS, *KEYWORDS[:20]])).map("".join).map(str.encode)
)
def test_any_bytes_are_a_rulebook_error(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "bytes.yaml"
    path.write_bytes(content)
    with pytest.raises(RulebookError):
        turnout.load(path)
