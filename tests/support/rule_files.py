"""A small game of the reading tests' own, and short ways to change it."""

import textwrap

import pytest

from turnout import Library
from turnout.core.errors import RulebookError
from turnout.core.nodes import plain
from turnout.core.reading.library import RuleText

GAME = """\
turnout: 1
id: climb
title: Climb à deux
about: Play a higher card than the last — or pass.
players: {min: 2, max: 4}
deck:
  pieces:
    - id: numbers
      each:
        colour: [red, blue]
        number: 1..5
    - id: joker
      count: 2
      attributes: {wild: true}
options:
  hand_size: {type: int, default: 3, min: 1, max: 3}
  mode: {type: choice, values: [strict, loose], default: strict}
zones:
  stock:
    seen_by: nobody
    starts_with: deck
  pile: {seen_by: all}
  hand: {per: player, seen_by: owner}
vars:
  passes: 0
define:
  left(player): count(player.hand)
setup:
  - shuffle: stock
  - id: deal
    deal: hand_size
    from: stock
    to: hand
actions:
  play:
    say: "{me} plays {piece}."
    choose:
      - {id: piece, from: me.hand}
    rules:
      - id: higher
        require: not pile or piece.wild or piece.number > top(pile).number
        else: Play a higher card.
    do:
      - {id: lay, move: piece, to: pile}
      - id: check
        if: piece.wild
        then:
          - {id: clear, move: all, from: pile, to: stock}
      - {id: next, end: turn}
  pass:
    do:
      - increase: passes
      - {id: next, end: turn}
endings:
  - id: out
    when: passes > 3 or any(left(player) == 0 for player in players)
scoring:
  score: left(me)
  wins: lowest
"""


def edited(old, new, text=GAME):
    assert text.count(old) == 1, old
    return text.replace(old, new)


def line_of(words, text):
    return text[: text.index(words)].count("\n") + 1


def house_rule(changes, name="tweak", header="for: climb"):
    body = textwrap.indent(textwrap.dedent(changes).strip("\n"), "  ")
    return RuleText(f"turnout: 1\nhouse_rule: {name}\n{header}\nchanges:\n{body}\n", f"{name}.yaml")


def merge(game=GAME, house_rules=(), **more):
    return Library().merge(
        RuleText(game, "climb.yaml") if isinstance(game, str) else game, house_rules, **more
    )


def rulebook(game=GAME, house_rules=()):
    return plain(merge(game, house_rules).rulebook)


def changed(changes):
    return rulebook(GAME, [house_rule(changes)])


def problems(game=GAME, house_rules=()):
    with pytest.raises(RulebookError) as caught:
        merge(game, house_rules)
    return caught.value.problems


def ids(items):
    return [item["id"] for item in items]
