"""Tiny rulebooks, written in a few lines, for testing one concept of the language at a time."""

import json

import pytest
import yaml

import turnout

CARDS = """
turnout: 1
id: small
title: Small
players: {min: 2, max: 4}
deck:
  noun: card
  pieces:
    - {id: numbers, each: {colour: [red, blue], number: 1..5}}
    - {id: joker, count: 2, attributes: {wild: true}}
  dice: {cube: {faces: [1, 2, 3, 4, 5, 6]}}
zones:
  stock: {seen_by: nobody, starts_with: deck}
  hand: {per: player, seen_by: owner}
  pile: {seen_by: all}
setup:
  - {shuffle: stock}
  - {deal: 2, from: stock, to: hand}
actions:
  wait: {do: [{end: turn}]}
"""
BASE = yaml.safe_load(CARDS)
TABLE = {"hand": [["red-1", "blue-5", "joker"], ["red-2"]], "pile": ["blue-3", "red-4"]}


def rulebook(more="", **sections):
    """The small card game, with these sections merged over it."""
    book = dict(BASE)
    for key, value in {**(yaml.safe_load(more) or {}), **sections}.items():
        merges = key in ("zones", "actions") and value
        book[key] = {**book[key], **value} if merges else value
    return turnout.RuleText(json.dumps(book, indent=1), "small.json")


def small_game(more="", players=2, given=TABLE, narrate=False, rolls=None, **sections):
    rules = turnout.load(rulebook(more, **sections))
    return rules.new_game(players=players, seed=1, given=given, narrate=narrate, rolls=rolls)


def after(*effects, more="", given=TABLE, **keywords):
    """The game once seat 0 has made a move with these effects."""
    action = {"go": {"do": [yaml.safe_load(effect) for effect in effects]}}
    game = small_game(more, given=given, actions=action, **keywords)
    game.play({"action": "go"})
    return game


def moves_of(game, seat=None):
    return sorted(str(move) for move in game.legal_moves(seat) if move.action != "wait")


def texts(game, seat):
    return [event["text"] for event in game.events(seat) if event["seq"] > 0 and event["type"] != "turn"]


def refusal(game, seat=None, **move):
    before = game.snapshot()
    with pytest.raises(turnout.IllegalMove) as raised:
        game.play(move, seat)
    assert game.snapshot() == before
    return raised.value


def problems_of(more="", **sections):
    with pytest.raises(turnout.RulebookError) as raised:
        turnout.load(rulebook(more, **sections))
    return [problem.message for problem in raised.value.problems]
