"""Reading the rules in words."""

from support.command_line import house_rule_text

import turnout


def changed(game, *changes, name="mine", before=()):
    mine = turnout.RuleText(house_rule_text(name, game, *changes))
    return turnout.load(game, house_rules=[*before, mine])


def entries(rules, paths=False):
    return {entry["path"]: entry for entry in rules.describe(paths)["rules"]}


def texts(rules, under="", paths=False):
    found = entries(rules, paths).items()
    return [each["text"] for path, each in found if path.startswith(under) and each["text"]]


def lines_of(lines):
    for line in lines:
        yield line
        yield from lines_of(line["within"])


def in_force(rules):
    """Every sentence that the outline gives as a rule of the game."""
    lines = [line for chapter in rules.describe()["outline"] for line in lines_of(chapter["lines"])]
    told = [line for line in lines if line["type"] != "no_longer"]
    return " ".join(line[key] for line in told for key in ("text", "ruling") if line.get(key))
