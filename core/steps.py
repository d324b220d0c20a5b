"""A move made one small answer at a time, for people and agents who cannot face a list of thousands."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from turnout import Move

DONE: Hashable = ("done",)  # the answer that closes a set; no value of a choice equals it


class Question(NamedTuple):
    """One choice of an action, or the choice of the action itself. Each answer leads to a legal move."""

    id: str
    type: str
    zone: str | None
    is_set: bool
    answers: list[Hashable]


def _frozen(value: Any) -> Hashable:
    return tuple(value) if isinstance(value, list) else value


class Steps:
    """Narrows some moves down to one. A set is chosen item by item, in any order, and closed by `DONE`.

    `actions` is that part of `Rules.describe()`. A cell is given as a tuple.
    """

    def __init__(self, moves: Iterable[Move], actions: Mapping[str, Any]) -> None:
        self._actions = actions
        self._open = [(move.to_dict(), move) for move in moves]
        self._choices: list[dict[str, Any]] = [{"id": "action", "type": "action", "zone": None, "set": False}]
        self.chosen: dict[str, Any] = {}
        self.picked: list[Hashable] = []  # of the set being chosen

    @property
    def move(self) -> Move:
        """The move, once there is no question left."""
        return self._open[0][1]

    def question(self) -> Question | None:
        if not self._choices:
            return None
        choice = self._choices[0]
        answers: dict[Hashable, None] = {}
        for values, _ in self._open:
            if choice["set"]:
                answers |= dict.fromkeys(self._unpicked(values) or [DONE])
            else:
                answers[_frozen(values.get(choice["id"]))] = None
        ordered = sorted(answers, key=lambda answer: answer == DONE)
        return Question(choice["id"], choice["type"], choice["zone"], choice["set"], ordered)

    def answer(self, answer: Hashable) -> None:
        choice = self._choices[0]
        name = choice["id"]
        if not choice["set"]:
            self._open = [pair for pair in self._open if _frozen(pair[0].get(name)) == answer]
        elif answer == DONE:
            self._open = [pair for pair in self._open if not self._unpicked(pair[0])]
            self.picked = []
        else:
            self._open = [pair for pair in self._open if answer in self._unpicked(pair[0])]
            self.picked.append(answer)
            return
        if (value := self._open[0][0].get(name)) is not None:
            self.chosen[name] = value
        self._choices = (
            self._actions[str(answer)]["choices"] if choice["type"] == "action" else self._choices[1:]
        )

    def next_open_question(self) -> Question | None:
        """Answers each question that has only one answer, and gives the first that has more."""
        while (question := self.question()) and len(question.answers) == 1:
            self.answer(question.answers[0])
        return question

    def _unpicked(self, values: dict[str, Any]) -> Counter[Hashable]:
        return Counter(map(_frozen, values.get(self._choices[0]["id"]) or ())) - Counter(self.picked)
