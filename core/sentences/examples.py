"""Sentences to start from. Each game is offered those that work in it, with its own pieces."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from turnout.core.sentences import english
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.phrases import Phrases
from turnout.core.sentences.reader import read_text
from turnout.core.sentences.refusals import Unreadable

# A bar parts the steps in which a sentence is built by tapping. Each {blank} is a step with several choices.
_MOMENTS = (
    "When someone plays|{piece}|,",
    "When someone draws,",
    "When someone passes,",
    "When someone takes|{piece}|in a trick,",
    "When someone wins the last trick,",
    "When someone closes|{route}|into a loop,",
    "When someone goes out with|{piece}|,",
)
_EFFECTS = (
    ("skip", "{person}|misses a turn"),
    ("draw", "{person}|draws|{2}|{cards}"),
    ("again", "they|take another turn"),
    ("reverse", "the direction of play reverses"),
    ("swap", "they|swap hands with|another player of their choice"),
    ("swap", "everyone passes their hand to the left"),
    ("draw", "they|choose another player, who draws|{2}|{cards}"),
    ("give", "they|give a {card} to|{person}"),
    ("open", "{person}|shows their hand"),
    ("scoring", "they|get|{5}|bonus points"),
    ("scoring", "they|get|{2}|penalty points"),
    ("draw", "they|draw|{2}|more {cards}"),
    ("skip", "they|miss a turn"),
)
_RULES = (
    ("forbid", "A player may not|go out with|{piece}"),
    ("wild", "{pieces}|are wild"),
    ("deal", "Each player|is dealt|{6}|{cards}"),
    ("scoring", "{pieces}|count|{20}|points"),
    ("match", "Play to|{50}|points"),
    ("allow", "A player may|play|{piece}|on|{piece}"),
    ("forbid", "A player may not|draw|if they can play"),
    ("forbid", "A player may not|lead|{piece}|in the first|{3}|tricks"),
    ("forbid", "A player may not|play|{piece}|on|{piece}"),
    ("forbid", "A player may not|play|in|{place}|on the first move"),
    ("allow", "A player may|lead|{piece}|at any time"),
    ("allow", "A player may|pass|even if they can play"),
    ("must", "A player who cannot play|must draw until they can"),
    ("must", "The first {card} played|must be|{piece}|if possible"),
    ("draw", "A player may|draw at most|{2}|{cards} in a turn"),
    ("passing", "Each player|passes|{2}|{cards}"),
    ("handicap", "The youngest player|is dealt|{2}|fewer {cards} than usual"),
    ("deal", "With two players,|each player is dealt|{6}|{cards}"),
    ("deck", "{pieces}|are left out of the game"),
    ("deck", "Add|{2}|jokers"),
    ("open", "Everyone plays with their hand face up"),
    ("open", "Everyone keeps their hand hidden"),
    ("begin", "The oldest player|begins"),
    ("begin", "Whoever holds the highest {card}|begins"),
    ("ending", "The game ends as soon as|the stock is empty"),
    ("ending", "The game ends as soon as|any player holds|{12}|or more {cards}"),
    ("ending", "Whoever makes|{row}|loses"),
    ("ties", "A tie goes to|the youngest player"),
    ("ties", "A tie goes to|whoever has the longest|{road}"),
    ("match", "Play the best of|{3}|games"),
)
_PEOPLE = (
    *("the next player", "the previous player", "every other player", "each player"),
    *("the player with the fewest {cards}", "the player with the most {cards}", "the youngest player"),
)
_NUMBERS = (2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 50, 100)
_BLANK = re.compile(r"\{(piece|pieces|person|route|road|place|row|\d+)\}")


class Example(NamedTuple):
    family: str
    text: str


class Step(NamedTuple):
    sort: str  # piece, person, number or words
    choices: tuple[str, ...]


def with_step(text: str, step: str) -> str:
    return (
        f"{text}{'' if not text or step[:1] in ',.' else ' '}{step}" if text else step[:1].upper() + step[1:]
    )


class Examples:
    def __init__(self, game: Lexicon) -> None:
        self.game = game

    @cached_property
    def choices(self) -> dict[str, tuple[str, ...]]:
        """What each blank can be filled with."""
        game, words = self.game, Phrases(self.game)
        named = sorted(game.words("piece", "route"), key=lambda word: word.facet != "number")
        sets = dict.fromkeys(game.of(word.kinds) for word in named)
        pieces = [each for each in sets if each and each != game.everything]
        routes = [word.name for word in game.words("route")]
        return {
            "piece": tuple(words.one(each) for each in pieces),
            "pieces": tuple(words.many(each) for each in pieces),
            "person": tuple(map(self.worded, _PEOPLE)),
            "route": tuple(map(english.indefinite, routes)),
            "road": tuple(routes),
            "place": tuple(words.places((word.name,)) for word in reversed(game.words("place"))),
            "row": tuple(filter(None, [game.row(None)])),
        }

    def worded(self, text: str) -> str:
        return text.replace("{cards}", self.game.plural).replace("{card}", self.game.noun)

    def steps(self, template: str, turn: int = 0) -> list[Step]:
        """The first choice of each is the example's. `turn` varies the pieces between examples."""
        steps = []
        for text in self.worded(template).split("|"):
            blank = _BLANK.fullmatch(text)
            if not blank:
                steps.append(Step("words", (text,)))
            elif blank[1].isdigit():
                steps.append(
                    Step("number", tuple(map(english.in_words, dict.fromkeys((int(blank[1]), *_NUMBERS)))))
                )
            elif blank[1] in ("piece", "pieces") and (choices := self.choices[blank[1]]):
                turn += 1
                steps.append(Step("piece", tuple(dict.fromkeys((self._likely(choices, turn), *choices)))))
            else:
                steps.append(Step("person" if blank[1] == "person" else "words", self.choices[blank[1]]))
        return steps

    def _likely(self, choices: tuple[str, ...], turn: int) -> str:
        """A piece that has no part of its own in the game yet."""
        singular = self.choices["piece"]
        wild = Phrases(self.game).one(self.game.of(self.game.wild)) if self.game.wild else ""
        ranks = sum(word.facet == "number" for word in self.game.words("piece")) or len(choices)
        usable = [
            choice for choice, one in zip(choices[:ranks], singular, strict=False) if one != wild
        ] or list(choices)
        return usable[-(turn * 2 - 1) % len(usable)]

    def sentence(self, template: str, turn: int = 0) -> str | None:
        """The template with its first choices, if that works in this game."""
        text = ""
        for step in self.steps(template, turn):
            if not step.choices:
                return None
            text = with_step(text, step.choices[0])
        return f"{text}." if self.works(text) else None

    def works(self, text: str) -> bool:
        try:
            read_text(self.game.vocabulary, text)
        except Unreadable:
            return False
        return True

    @cached_property
    def _tried(self) -> list[tuple[str, str, str]]:
        """Family, template and sentence, for all that work."""
        moments = [m for m in _MOMENTS if any(self.sentence(f"{m}|{_EFFECTS[n][1]}") for n in (9, 12))]
        if self.game.has("trick"):
            moments.sort(key=lambda moment: "trick" not in moment)
        happenings: list[tuple[str, str, str]] = []
        for turn, (family, effect) in enumerate(_EFFECTS):
            likely = moments[turn % 9 % len(moments) :] if family == "scoring" or turn > 10 else moments
            for template in (f"{moment}|{effect}" for moment in likely[:1] if moments):
                happenings += [(family, template, text)] if (text := self.sentence(template, turn)) else []
        self.moments = moments
        rules = [
            (family, t, text)
            for turn, (family, t) in enumerate(_RULES)
            if (text := self.sentence(t, turn + 3))
        ]
        return [each for pair in itertools.zip_longest(happenings, rules) for each in pair if each]

    @property
    def all(self) -> list[Example]:
        return [Example(family, text) for family, _, text in self._tried]

    @cached_property
    def paths(self) -> list[list[Step]]:
        return [self.steps(template) for template in self._templates()]

    def _templates(self) -> Iterator[str]:
        working = [template for _, template, _ in self._tried]
        for moment in self.moments:
            effects = (effect for _, effect in _EFFECTS if any(t.endswith(f"|{effect}") for t in working))
            is_usual = moment == self.moments[0]
            yield from (
                f"{moment}|{e}"
                for e in effects
                if (is_usual and f"{moment}|{e}" in working) or self.sentence(f"{moment}|{e}")
            )
        yield from (template for template in working if not template.startswith(_MOMENTS))


@lru_cache(maxsize=32)
def examples_of(game: Lexicon) -> Examples:
    return Examples(game)
