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
    ("hand", "When someone plays|{piece}|,"),
    ("draw", "When someone draws,"),
    ("pass", "When someone passes,"),
    ("trick", "When someone takes|{piece}|in a trick,"),
    ("trick", "When someone wins the last trick,"),
    ("routes", "When someone closes|{route}|into a loop,"),
    ("goes_out", "When someone goes out with|{piece}|,"),
)
# A family, the moments to show it at (the first that the game has), and the words.
_EFFECTS = (
    ("skip", "plays", "{person}|misses a turn"),
    ("draw", "plays", "{person}|draws|{2}|{cards}"),
    ("again", "plays", "they|take another turn"),
    ("reverse", "plays", "the direction of play reverses"),
    ("swap", "plays", "they|swap hands with|another player of their choice"),
    ("swap", "takes plays", "everyone passes their hand to the left"),
    ("draw", "plays", "they|choose another player, who draws|{2}|{cards}"),
    ("give", "plays", "they|give a {card} to|{person}"),
    ("scoring", "wins closes goes", "they|get|{5}|bonus points"),
    ("scoring", "passes takes", "they|get|{2}|penalty points"),
    ("draw", "draws", "they|draw|{2}|more {cards}"),
    ("skip", "passes", "they|miss a turn"),
)
# A family, the roles or settings of which the game must have one for the rule to matter, and the words.
_RULES = (
    ("forbid", "goes_out", "A player may not|go out with|{piece}"),
    ("wild", "wild", "{pieces}|are wild"),
    ("deal", "deal", "Each player|is dealt|{6}|{cards}"),
    ("scoring", "worth", "{pieces}|count|{20}|points"),
    ("match", "score", "Play to|{50}|points"),
    ("allow", "discards", "A player may|play|{piece}|on|{piece}"),
    ("forbid", "discards", "A player may not|draw|if they can play"),
    ("forbid", "trick", "A player may not|lead|{piece}|in the first|{3}|tricks"),
    ("forbid", "discards", "A player may not|play|{piece}|on|{piece}"),
    ("forbid", "board", "A player may not|play|in|{place}|on the first move"),
    ("forbid", "board", "The first move must be|in|{place}"),
    ("forbid", "pieces_passed", "A player may not|pass|{piece}"),
    ("allow", "trick", "A player may|lead|any {card} at any time"),
    ("allow", "pass", "A player may|pass|even if they can play"),
    ("must", "pass", "A player who cannot play|must draw until they can"),
    ("must", "goes_out", "The first {card} played|must be|{piece}|if possible"),
    ("draw", "draw_limit", "A player may|draw at most|{2}|{cards} in a turn"),
    ("passing", "pieces_passed", "Each player|passes|{2}|{cards}"),
    ("handicap", "goes_out", "The youngest player|is dealt|{2}|fewer {cards} than usual"),
    ("deal", "goes_out", "With two players,|each player is dealt|{8}|{cards}"),
    ("deck", "goes_out", "{pieces}|are left out of the game"),
    ("deck", "wild", "Add|{2}|jokers"),
    ("open", "discards trick", "Everyone plays with their hand face up"),
    ("open", "routes", "Everyone keeps their hand hidden"),
    ("begin", "play", "The oldest player|begins"),
    ("begin", "goes_out", "Whoever holds the highest {card}|begins"),
    ("ending", "draw turn_draw", "The game ends as soon as|the stock is empty"),
    ("ending", "draw", "The game ends as soon as|any player holds|{12}|or more {cards}"),
    ("ending", "row_length", "Whoever makes|{row}|loses"),
    ("ties", "play", "A tie goes to|the youngest player"),
    ("ties", "routes", "A tie goes to|whoever has the longest|{road}"),
    ("match", "play", "Play the best of|{3}|games"),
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
        self._moments = [moment for needs, moment in _MOMENTS if game.has(needs)]
        self._after_moments: dict[str, list[list[Step]]] = {}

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
        """Family, template and sentence, for all that work, with the two sorts taking turns."""
        happenings: list[tuple[str, str, str]] = []
        for turn, (family, verbs, effect) in enumerate(_EFFECTS):
            templates = (f"{m}|{effect}" for verb in verbs.split() for m in self._moments if f" {verb}" in m)
            found = ((family, t, text) for t in templates if (text := self.sentence(t, turn)))
            happenings += itertools.islice(found, 1)
        rules = []
        for turn, (family, needs, template) in enumerate(_RULES, 3):
            matters = any(self.game.has(need) or need in self.game.settings for need in needs.split())
            if matters and (text := self.sentence(template, turn)):
                rules.append((family, template, text))
        return [each for pair in itertools.zip_longest(happenings, rules) for each in pair if each]

    @property
    def all(self) -> list[Example]:
        return [Example(family, text) for family, _, text in self._tried]

    def paths(self, typed: tuple[str, ...]) -> Iterator[list[Step]]:
        """The steps of sentences that work. Once a moment has been typed, of all that can happen at it."""
        yield from (self.steps(template) for _, template, _ in self._tried)
        for moment in self._moments:
            if typed[2:3] == (re.split("[ ,|]", moment)[2],):
                if moment not in self._after_moments:
                    templates = (f"{moment}|{effect}" for _, _, effect in _EFFECTS)
                    self._after_moments[moment] = [self.steps(t) for t in templates if self.sentence(t)]
                yield from self._after_moments[moment]


@lru_cache(maxsize=32)
def examples_of(game: Lexicon) -> Examples:
    return Examples(game)
