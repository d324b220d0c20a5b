"""A game in play."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Mapping
from random import Random
from typing import TYPE_CHECKING, Any, NoReturn

from turnout.core import limits
from turnout.core.engine import circumstances, refusals, views
from turnout.core.engine.events import (
    RULE_FAULT,
    STUCK,
    TOO_LONG,
    Entry,
    Log,
    closing_entry,
    concession,
    entries_of,
    opening_entry,
    public_entry,
    seen_by,
)
from turnout.core.engine.gauges import gauge
from turnout.core.engine.memory import Glimpse, Memory
from turnout.core.engine.positions import spell_position, spell_zone
from turnout.core.engine.setting_up import Setup, set_up
from turnout.core.engine.stepping import stepping
from turnout.core.engine.table import Table
from turnout.core.engine.trail import Checkpoint, Step
from turnout.core.errors import RuleFault
from turnout.core.runtime import layout
from turnout.core.runtime.chance import Chance
from turnout.core.runtime.faults import OutOfFuel
from turnout.core.runtime.layout import CHANCE, ENDING, State
from turnout.core.runtime.moves import Move

if TYPE_CHECKING:
    from turnout.core.engine.machine import Machine

_new = object.__new__
_PROBED_MOVES = 200
_PROBED_FUEL_FAULTS = 3
_RESAMPLING_TRIES = 10

# The past is a chain of (earlier, seat, move), which copies share. A reason in place of a move ends it.
Past = tuple[Any, int | None, Move | str] | None


class Game:
    """Make one with `Rules.new_game`. `to_move`, `result`, `retired` and `seq` are for reading only."""

    __slots__ = (
        *("_fault", "_machine", "_memory", "_moves", "_origin", "_past", "_state"),
        *("result", "retired", "seq", "to_move"),
    )

    to_move: tuple[int, ...]
    result: dict[str, Any] | None
    _moves: tuple[Move, ...]  # those of the first seat in to_move

    def __init__(
        self, machine: Machine, origin: Setup | Checkpoint, state: State, seat: int | None, seq: int = 0
    ) -> None:
        self._machine, self._origin, self._state, self.seq = machine, origin, state, seq
        self._past: Past = None
        self._memory: Memory | Glimpse | None = None  # as it was when last asked for
        self._fault: str | None = None
        self.result = None
        self.retired: tuple[int, ...] = ()
        self._await(seat)

    def legal_moves(self, seat: int | None = None) -> tuple[Move, ...]:
        """The moves of that seat, or of the first in `to_move`."""
        if seat is None or (self.to_move and seat == self.to_move[0]):
            return self._moves
        self._check_seat(seat)
        try:
            return () if self.result is not None else self._machine.legal_for(self._state, seat)
        except Exception as error:
            raise self._machine.fault(error) from error

    def play(self, move: Move | Mapping[str, Any], seat: int | None = None) -> None:
        """Makes a move. On IllegalMove or RuleFault the game is as it was."""
        if seat is None and move in self._moves:
            seat = self.to_move[0]
        elif not (move in self._moves and seat is self.to_move[0]):
            seat = self._seat_or_mover(seat)
            move = refusals.legal_form_of(self, seat, move)
        try:
            awaited = self._machine.play(self._state, seat, move)
        except BaseException as error:
            self._take_back(error)
        self._past = (self._past, seat, move)
        self.seq += 1
        self._await(awaited)

    def _take_back(self, error: BaseException) -> NoReturn:
        """Copying the state before every move would halve the speed; faults are rare enough to replay for."""
        self._state = self._replayed(self._machine)
        if isinstance(error, Exception):
            raise self._machine.fault(error) from error
        raise error

    def _await(self, seat: int | None) -> None:
        """Finds who is to move, given whose turn it is; or ends the game."""
        machine, state = self._machine, self._state
        try:
            if ending := state[ENDING]:
                score = machine.score
                self.result = score(state, ending)
                self.to_move = self._moves = ()
                if self.retired:
                    self._pass_over_the_retired(self.result)
                return
            seats = machine.alone[seat] if seat is not None else machine.awaited(state)
            moves = machine.legal(state, seats[0]) if seats else ()
            if moves:
                self.to_move, self._moves = seats, moves
            else:
                self._get_stuck()
        except Exception as error:
            self._break_down(error)

    def _get_stuck(self) -> tuple[()]:
        self._finish(STUCK, self._machine.standing(self._state, (), []))
        return ()

    def _finish(self, reason: str, outcome: Mapping[str, list[int]]) -> None:
        self.result = {"winners": outcome["winners"], "scores": outcome["scores"], "reason": reason}
        self.to_move = self._moves = ()

    def _pass_over_the_retired(self, result: dict[str, Any]) -> None:
        """If only they won, the best of the rest do; but without scores there is no best."""
        scored = bool(self._machine.match) or "score" in self.rules.rulebook.get("scoring", {})
        winners = [seat for seat in result["winners"] if seat not in self.retired]
        if result["winners"] and not winners and scored:
            rest = [seat for seat in self._machine.seats if seat not in self.retired]
            best = self._machine.standing(self._state, rest)["winners"]
            winners = [seat for seat in best if seat in rest]
        result["winners"] = winners
        if not scored:
            result["scores"] = [
                0 if seat in self.retired else each for seat, each in enumerate(result["scores"])
            ]

    def _break_down(self, error: Exception) -> None:
        self._fault = str(self._machine.fault(error))
        self._finish(RULE_FAULT, {"winners": [], "scores": [0] * self.players})

    def _check_seat(self, seat: object) -> None:
        if isinstance(seat, bool) or seat not in self._machine.seats:
            raise refusals.unknown_seat(seat, self.players)

    def _seat_or_mover(self, seat: int | None) -> int:
        if seat is None:
            return self.to_move[0] if self.to_move else 0
        self._check_seat(seat)
        return int(seat)

    def choices(self, partial: Mapping[str, Any], seat: int | None = None) -> dict[str, Any]:
        """The next `choice` of a partly made move, its open `values`, and whether the move is `complete` as
        it is.
        """
        return refusals.next_choice(self, self._seat_or_mover(seat), partial)

    def concede(self, seat: int, reason: str = "resigned") -> None:
        """Ends the game. The best of the seats outside this one's team win."""
        self._check_seat(seat)
        self._stop(seat, reason)

    def retire(self, seat: int) -> None:
        """The seat can no longer win. It still has its turns, for a bot or a stand-in to play."""
        self._check_seat(seat)
        if self.result is not None:
            raise refusals.game_over()
        self.retired = tuple(sorted({*self.retired, seat}))

    def abandon(self) -> None:
        """Ends the game as `too_long`, with no winner."""
        self._stop(None, TOO_LONG)

    def end_if_broken(self, only_if_sure: bool = False) -> bool:
        """Ends the game as `rule_fault` if every move that it awaits fails, and says whether it did.

        Where trying them all would take long, a sample decides; or with `only_if_sure`, the game goes on.
        """
        moves = [(seat, move) for seat in self.to_move for move in self.legal_moves(seat)]
        one_of_each = {move.action: (seat, move) for seat, move in moves}.values()
        faults: list[RuleFault] = []
        for seat, move in list(dict.fromkeys([*one_of_each, *moves]))[:_PROBED_MOVES]:
            try:
                self.copy().play(move, seat)
                return False
            except RuleFault as fault:
                faults.append(fault)
            slow = sum(isinstance(fault.__cause__, OutOfFuel) for fault in faults)
            if slow == _PROBED_FUEL_FAULTS or (slow and only_if_sure and len(moves) > _PROBED_FUEL_FAULTS):
                break
        if not faults or (only_if_sure and len(faults) < len(moves)):
            return False
        self._stop(None, RULE_FAULT)
        self._fault = str(faults[0])
        return True

    def _stop(self, seat: int | None, reason: str) -> None:
        if self.result is not None:
            raise refusals.game_over()
        machine = self._machine
        sides = machine.rules.rulebook.get("teams") or machine.players
        winners = [] if seat is None else [other for other in machine.seats if (other - seat) % sides]
        winners = [other for other in winners if other not in self.retired]
        try:
            outcome = machine.standing(self._state, winners)
        except MemoryError:
            raise
        except Exception:
            outcome = {"winners": winners, "scores": [0] * self.players}
        self._finish(reason, outcome)
        if self.retired and self.result:
            self._pass_over_the_retired(self.result)
        self._past = (self._past, seat, reason)
        self.seq += 1
        self._note_stop(machine, self._state, seat, reason)

    @staticmethod
    def _note_stop(machine: Machine, state: State, seat: int | None, reason: str) -> None:
        if machine.narrating:
            entries = []
            if seat is not None:
                said = concession(seat, reason)
                entries.append(public_entry("concede", seat, machine.players, {"reason": reason}, said))
            state[layout.LISTENER] = Log(entries, state[layout.LISTENER])

    def copy(self, past: bool = True, memory: bool = True) -> Game:
        """A game that plays on by itself.

        Without its `past` it stays small, but has no earlier events and no record. Without `memory` it has no
        past either, and its seats know only the table as it stands.
        """
        twin = _new(type(self))
        twin._machine = machine = self._machine
        twin._state = machine.copy(self._state)
        twin._moves, twin.to_move, twin.seq = self._moves, self.to_move, self.seq
        twin._origin, twin._past, twin._fault = self._origin, self._past, self._fault
        twin.retired = self.retired
        twin.result = self.result and _result_copy(self.result)
        twin._memory = self._memory
        if not (past and memory):
            twin._forget(self._remembered() if memory else None)
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Game:
        return self.copy()

    def _forget(self, memory: Memory | None) -> None:
        self._state[layout.LISTENER] = self._past = None
        self._origin, self._memory = memory.now if memory else self._checkpoint(), memory

    def _checkpoint(self) -> Checkpoint:
        state = self._machine.copy(self._state)
        state[layout.LISTENER] = None
        return Checkpoint(state, self.seq, self.fixed_deal, self.result is not None)

    def _remembered(self) -> Memory:
        memory = self._memory
        if not isinstance(memory, Memory):
            machine = self.rules.machine(self.players)
            self._memory = memory = Memory.of(
                machine, self._origin, self._steps(), self._checkpoint(), memory
            )
        elif missed := self.seq - memory.now.seq:
            self._memory = memory = memory.after(self._steps(missed), self._checkpoint())
        return memory

    def resample(self, seat: int | None, rng: Random) -> Game:
        """A game that the seat could not tell from this one: all that it does not know is dealt anew."""
        if seat is not None:
            self._check_seat(seat)
        memory = self._remembered()
        for _ in range(_RESAMPLING_TRIES):  # who is awaited, or the moves on offer, may rest on a secret
            world = resumed(memory.machine, memory.dealt(seat, rng), self.seq, self.fixed_deal, self.result)
            if world.to_move == self.to_move and (
                seat not in self.to_move or world.legal_moves(seat) == self.legal_moves(seat)
            ):
                break
        world._memory, world.retired = Glimpse(seat, memory), self.retired
        return world

    def _steps(self, latest: int | None = None) -> list[Step]:
        steps: list[Step] = []
        link = self._past
        while link is not None and len(steps) != latest:
            link, seat, move = link
            steps.append((seat, move))
        return steps[::-1]

    def _states(self, machine: Machine) -> Iterator[State]:
        """One state, brought forward from the origin by a step at a time."""
        origin = self._origin
        state = machine.copy(origin.state) if isinstance(origin, Checkpoint) else set_up(machine, origin)[0]
        if machine.mode == "tracing" and state[layout.LISTENER] is None:
            state[layout.LISTENER] = set()
        yield state
        for seat, move in self._steps():
            if isinstance(move, str) or seat is None:
                self._note_stop(machine, state, seat, str(move))
            else:
                machine.play(state, seat, move)
            yield state

    def _replayed(self, machine: Machine) -> State:
        *_, state = self._states(machine)
        return state

    @property
    def rules(self) -> Any:
        """The `Rules` that it is played by, a class that stands above the engine."""
        return self._machine.rules

    @property
    def players(self) -> int:
        return self._machine.players

    @property
    def seed(self) -> str:
        return str(self._state[layout.CHANCE].seed)

    @property
    def fixed_deal(self) -> bool:
        return self._origin.fixed_deal

    @property
    def opener(self) -> int:
        """The one that the game was made with. In a match it opened the first deal."""
        match = self._state[layout.MATCH]
        return int(match.results[0].opener if match and match.results else self._state[layout.OPENER])

    @property
    def phase(self) -> str | None:
        return self._machine.phase(self._state).id

    @property
    def turn_number(self) -> int:
        return int(self._state[layout.TURN])

    @property
    def round_number(self) -> int:
        return int(self._state[layout.ROUND])

    @property
    def deal_number(self) -> int:
        match = self._state[layout.MATCH]
        return int(match.deal) if match else 1

    @property
    def fuel_used(self) -> int:
        """The steps that the rules took over what was last asked of them, such as listing the moves."""
        return int(limits.FUEL - self._state[layout.FUEL])

    @property
    def step(self) -> int | None:
        """Identifies the simultaneous step under way, if there is one."""
        return self._state[layout.STEP] if self._machine.phase(self._state).simultaneous else None

    @property
    def fault(self) -> str | None:
        """What failed, in a game that ended as `rule_fault`."""
        return self._fault

    @property
    def history(self) -> list[tuple[int, Move]]:
        return [
            (seat, move) for seat, move in self._steps() if seat is not None and not isinstance(move, str)
        ]

    def view(self, seat: int | None = None) -> dict[str, Any]:
        """All that the seat, or with None a spectator, may know."""
        if seat is not None:
            self._check_seat(seat)
        return views.view_of(self, seat)

    def information_state(self, seat: int | None) -> str:
        """A key that is the same for two games just when the seat has seen the same of both."""
        view = json.dumps(self.view(seat) | {"fixed_deal": None}).encode()
        return hashlib.blake2b(self._remembered().digest(seat) + view, digest_size=16).hexdigest()

    def zone(self, name: str, seat: int | None = None) -> list[Any]:
        """One zone of `position`, at a small part of the cost."""
        machine = self._machine
        zone = machine.layout.zones.get(name)
        if zone is None or zone.per or seat is not None:
            return Table(machine, self._state).zone(name, seat)
        return spell_zone(self._state[zone.slot], machine.deck)

    def evaluate(self, expression: str, seat: int) -> Any:
        """An expression's value with this seat as `me`, or None if it fails here. It sees secrets.

        Each new expression is a compilation, and raises RulebookError if it is wrong.
        """
        self._check_seat(seat)
        return gauge(self.rules.machine(self.players), expression)(self._state, seat)

    def fuel_for(self, move: Move) -> int:
        """The steps that the effects of a legal move of the first awaited seat would take."""
        machine = self.rules.machine(self.players)
        state = machine.copy(self._state)
        state[layout.FUEL], state[layout.LISTENER] = limits.FUEL, None
        try:
            machine.play(state, self.to_move[0], move)
        except Exception as error:
            raise machine.fault(error) from error
        return int(limits.FUEL - state[layout.FUEL])

    def scores(self) -> list[int]:
        """The scores as things stand. They may rest on secrets."""
        if self.result is not None:
            return list(self.result["scores"])
        try:
            scores, match = (
                self._machine.rulebook.standing(self._state, (), [])["scores"],
                self._machine.match,
            )
            return match.running_totals(self._state, scores) if match else list(scores)
        except Exception as error:
            raise self._machine.fault(error) from error

    def position(self) -> dict[str, Any]:
        """The whole table, secrets included, in the shape of `given`."""
        position = spell_position(self._machine, self._state)
        position |= circumstances.spell(self._machine, self._state)
        position.setdefault("turn", self._state[layout.CURRENT])
        return position | ({"phase": self.phase, "round": self._state[layout.ROUND]} if self.phase else {})

    def pieces(self) -> Counter[str]:
        """Every piece, in a zone or out of play."""
        machine, state = self._machine, self._state
        piles = [state[layout.ASIDE], *(held for _, _, held in machine.layout.all_zones(state, self.players))]
        return Counter(machine.deck.kinds[piece] for pile in piles for piece in layout.pieces_in(pile))

    def log(self) -> list[Entry]:
        """What has happened, for every viewer at once: it holds secrets.

        The first use replays the game to find out.
        """
        if not self._machine.narrating:
            machine = self.rules.machine(self.players, "narrating")
            self._state, self._machine = self._replayed(machine), machine
        entries = entries_of(self._state[layout.LISTENER], self.seq)
        if isinstance(self._origin, Setup):
            entries.insert(0, opening_entry(self.rules.title, self.players))
        if self.result is not None and not getattr(self._origin, "finished", False):
            entries.append(self._closing_entry(_result_copy(self.result)))
        return entries

    def _closing_entry(self, result: dict[str, Any]) -> Entry:
        conceder = self._past[1] if self._past and isinstance(self._past[2], str) else None
        labels = {ending["id"]: ending.get("label") for ending in self.rules.rulebook.get("endings", ())}
        label = labels.get(result["reason"])
        return closing_entry(result, label and str(label), self._fault, conceder, self.players, self.seq)

    def events(self, seat: int | None = None, after: int = 0) -> list[dict[str, Any]]:
        """What has happened as the seat may know it. Ids count from 1, over the events that it gets."""
        if seat is not None:
            self._check_seat(seat)
        seen = filter(None, (seen_by(entry, seat) for entry in self.log()))
        return [{"id": number, **event} for number, event in enumerate(seen, 1) if number > after]

    def coverage(self) -> set[str]:
        """The paths of the effects that ran, and of the rules that ruled some move out."""
        machine = self.rules.machine(self.players, "tracing")
        seen: set[str] = set()
        try:
            for state in self._states(machine):
                seen = state[layout.LISTENER]
                for seat in () if state[layout.ENDING] else machine.seats:
                    machine.legal_for(state, seat)
        except Exception:
            pass
        return seen

    def snapshot(self) -> dict[str, Any]:
        """The game as it stands, for `Rules.restore`. It holds the seed and every secret."""
        from turnout.core.engine.snapshots import snapshot_of

        return snapshot_of(self)

    def record(self) -> dict[str, Any]:
        """All that `turnout.replay` needs to play this game again, anywhere."""
        from turnout.core.engine.records import record_of

        return record_of(self)

    def __reduce__(self) -> tuple[Any, ...]:
        from turnout.core.engine.snapshots import pickled

        return pickled(self)

    def __repr__(self) -> str:
        return f"<Game of {self.rules.id}, seq {self.seq}, {self.result or f'to move: {list(self.to_move)}'}>"


def _result_copy(result: dict[str, Any]) -> dict[str, Any]:
    return {"winners": list(result["winners"]), "scores": list(result["scores"]), "reason": result["reason"]}


def shelve(game: Game, memory: bool) -> None:
    """Makes a game what `copy(past=False)` would give, with no copying. From here on only copies of it may
    be played, since they take its state for their origin.
    """
    if memory:
        return game._forget(game._remembered())
    game._state[layout.LISTENER] = game._past = game._memory = None
    game._origin = Checkpoint(game._state, game.seq, game.fixed_deal, game.result is not None)


def class_for(machine: Machine) -> type[Game]:
    """`Game`, with a `play` that is made for this machine if it can be."""
    if machine.game_class is None:
        members = {"__slots__": (), "__module__": __name__, "__doc__": Game.__doc__}
        machine.game_class = (
            type("Game", (Game,), members | {"play": stepping(machine, Game.play)})
            if machine.can_step
            else Game
        )
    return machine.game_class


def opened(machine: Machine, setup: Setup) -> Game:
    """A new game with nothing forced.

    A set-up that uses no chance always comes out the same, so it is run once.
    """
    first = machine.opening
    game = _new(machine.game_class or class_for(machine))
    game._machine = machine
    game._origin = setup
    game.seq = 0
    game.retired = ()
    game._past = game._memory = game._fault = game.result = None
    if first is None:
        game._state, seat = set_up(machine, setup)
        game._await(seat)
        if not game._state[CHANCE].uses and game.result is None:
            machine.opening = game.copy()
        return game
    copy = machine.copy  # Python 3.11 fetches a slot faster apart from its call
    game._state = state = copy(first._state)
    state[CHANCE] = Chance(setup.seed)
    game._moves = first._moves
    game.to_move = first.to_move
    return game


def resumed(
    machine: Machine, state: State, seq: int, fixed_deal: bool, result: dict[str, Any] | None
) -> Game:
    """A game that starts from a state, with no past."""
    origin = Checkpoint(machine.copy(state), seq, fixed_deal, result is not None)
    game = class_for(machine)(
        machine, origin, state, None if machine.phase(state).simultaneous else state[layout.CURRENT], seq
    )
    if result is not None:
        game._finish(result["reason"], _result_copy(result))
    return game
