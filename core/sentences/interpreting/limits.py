"""Clauses with may, may not and must, as limits on moves."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences.clauses import Predicate
from turnout.core.sentences.interpreting.conditions import LAST_PIECE, of_the_piece, plain
from turnout.core.sentences.interpreting.scene import CAN_PLAY, Scene
from turnout.core.sentences.meaning import (
    PLAYER,
    Among,
    At,
    Compare,
    Condition,
    Effect,
    Flag,
    Limit,
    Meaning,
    Measure,
    Moment,
    Person,
    Pieces,
    Property,
    Setting,
    Shows,
    Trigger,
    negated,
    within,
)
from turnout.core.sentences.refusals import Unreadable

MOVES = {"play": "plays", "discard": "plays", "lead": "leads", "go_out": "goes_out", "draw": "draws"}
MOVES |= {"pass": "passes", "pass_on": "give", "action": "", "follow": "plays", "together": "", "stack": ""}
MOVES |= {"play_on": "end_turn", "end_turn": "end_turn"}
CANNOT_PLAY = replace(CAN_PLAY, holds=False)
_FIRST_TRICK = Compare(Measure("trick"), "==", 1)
_FREELY = (Flag("anything"), Flag("any_time"), Flag("wished"))


class Limits:
    """One verb with its modal, under the scene's conditions."""

    def __init__(self, scene: Scene, predicate: Predicate) -> None:
        self.scene, self.game, self.deed = scene, scene.game, predicate.deed
        self.mood = {"not": "may not", "gets to": "may", "": "must"}.get(predicate.mood, predicate.mood)
        self.is_demanded = predicate.mood == "must"
        self.move = MOVES[self.deed.verb] or self.deed.way
        self.own = list(scene.settled(self.deed.conditions, PLAYER))
        self.conditions = [*scene.conditions, *self.own]
        self._take(Flag("ever"))
        things = self.deed.things
        if Flag("has_drawn", person=PLAYER) in self.conditions or (
            things and "drawn" in things.pieces.traits
        ):
            self._take(Flag("same_turn"))
        if not predicate.mood and (
            set(self.conditions) & set(_FREELY) or (things and things.how == "any" and not things.named)
        ):
            self.mood = "may"  # "lead what you like" is leave, not an order
        is_another = things is not None and things.how == "another" and not things.named
        if things and (is_another or things.how == "other" or (things.how == "all" and self.mood == "must")):
            raise Unreadable("Name the pieces that this is about.")
        self.pieces = things.pieces if things and things.pieces != self.game.everything else None
        if self.pieces and self.pieces.traits == {"playable"} and self.mood == "must":
            self._take(Compare(Measure("held", PLAYER, self.pieces), ">=", 1))
            self.conditions.append(Flag("able"))
            self.pieces = (
                Pieces.of(self.pieces.kinds) if self.pieces.kinds != self.game.everything.kinds else None
            )

    def meanings(self) -> list[Meaning]:
        deed, mood = self.deed, self.mood
        if mood in ("could", "could not"):
            raise Unreadable("Say 'may', 'may not' or 'must'.")
        if deed.verb in ("together", "stack"):
            return [self._several()]
        if deed.verb == "draw" and (settings := self._how_many_drawn()):
            return settings
        if deed.verb == "play" and deed.amount is not None:
            return [self._so_many_plays()]
        if deed.verb in ("play_on", "end_turn"):
            return [self._playing_on()]
        if deed.verb == "action" and any(m.name == "rolled" for m in within(deed, Measure)):
            raise Unreadable("What the dice show cannot be allowed or forbidden.")
        if deed.verb == "follow":
            return [self._follow_suit()]
        if (
            self.move in ("passes", "give")
            and "pieces_passed" in self.game.settings
            and not self.game.has("pass")
        ):
            return [self._passing()]
        if deed.verb == "pass_on" or (
            deed.verb == "discard" and not self.game.has("discards") and not self.game.has("trick")
        ):
            raise Unreadable(f"Nobody does that in {self.game.title}.")
        if deed.verb == "draw" and deed.only and (drawing := self._drawn_only_if_stuck()):
            return drawing
        if deed.only or deed.way == "only":
            return [self._only()]
        if deed.verb == "go_out" and mood == "must" and not self.is_demanded:
            raise Unreadable("Say whether they must go out that way, or what happens if they do.")
        if mood == "may not":
            return [self._forbid(self.pieces, self.conditions)]
        return self._must() if mood == "must" else [self._allow() if mood == "may" else self._need_not()]

    def _take(self, *conditions: Condition) -> bool:
        """Whether any of these is among the conditions, from which it is removed."""
        found = any(each in conditions for each in self.conditions)
        self.conditions = [each for each in self.conditions if each not in conditions]
        return found

    def _take_if_able(self) -> bool:
        holding = Compare(Measure("held", PLAYER, self.pieces), ">=", 1)
        return self._take(
            Flag("able"), Flag("able", person=PLAYER), CAN_PLAY, holding, Flag("can_follow", person=PLAYER)
        )

    def _limit(
        self, mode: str, pieces: Pieces | None, conditions: list[Condition], despite: str = ""
    ) -> Limit:
        move = self.move
        pieces, rest = of_the_piece(self.scene, pieces, plain(self.scene, conditions, move))
        if move == "plays" and Flag("leading") in rest:
            move, rest = "leads", tuple(each for each in rest if each != Flag("leading"))
        if move == "goes_out" and mode != "forbid":
            move, rest = "plays", plain(self.scene, (*rest, LAST_PIECE), "plays")
        if mode == "forbid" and move in ("plays", "goes_out") and LAST_PIECE in rest:
            move, rest = "goes_out", tuple(each for each in rest if each != LAST_PIECE)
        if pieces and (
            move in ("draws", "passes") or "playable" in pieces.traits or "not playable" in pieces.traits
        ):
            raise Unreadable("Name the pieces that this is about.")
        return Limit(mode, move, pieces, rest, despite)  # type: ignore[arg-type]

    def _forbid(self, pieces: Pieces | None, conditions: list[Condition]) -> Meaning:
        forced = Flag("forced", False) in conditions
        if self.move in ("plays", "leads", "goes_out") and PLAYER in (
            f.person for f in within(tuple(conditions), Flag) if f.name == "can_play"
        ):
            raise Unreadable(
                "Whether a player can play cannot decide what they may play."
                " Say 'unless they have nothing else to play'."
            )
        conditions = [each for each in conditions if each not in (Flag("forced", False), *_FREELY)]
        if self.move == "draws" and forced:
            conditions, forced = [*conditions, CAN_PLAY], False
        limit = self._limit("forbid", pieces, conditions, "forced" * forced)
        if not limit.pieces and not limit.conditions:
            if limit.move == "draws" and not self.game.has("draw") and "turn_draw" in self.game.settings:
                return Setting("turn_draw", 0)
            if limit.move in ("plays", "leads", "goes_out"):
                raise Unreadable("That would forbid every such move, and the game could not go on.")
        return limit

    def _only(self) -> Meaning:
        """ "May only ..." forbids what is outside the part that "only" points at."""
        if self.mood not in ("may", "must"):
            raise Unreadable("It is not plain what 'only' rules out here.")
        trailing = [each for each in self.scene.focus if each in self.conditions]
        spatial: list[Condition] = [
            e for e in self.own if isinstance(e, At) or (isinstance(e, Shows) and e.which == "top")
        ]
        focus = trailing or spatial or self.own
        if self.deed.way == "only":
            focus = []
        elif focus and not trailing and not spatial and self.pieces and self.deed.way != "passive":
            focus = [] if self.scene.fork("'Only' could limit the piece, or the time.") else focus
        elif spatial and not trailing and self.pieces and self.deed.way != "passive":
            focus = (
                focus
                if self.scene.fork("'Only' could limit what is played, or what it is played on.")
                else []
            )
        scope = [each for each in self.conditions if each not in focus]
        if focus:
            return self._forbid(self.pieces, [*scope, *negated(tuple(focus))])
        if not self.pieces:
            raise Unreadable("It is not plain what 'only' rules out here.")
        return self._forbid(self.game.everything - self.pieces, scope)

    def _must(self) -> list[Meaning]:
        if self.move == "draws":
            if self.pieces or self.conditions not in ([CANNOT_PLAY], [Flag("able")]):
                raise Unreadable("A player can be made to draw when they cannot play, or after some move.")
            return [Limit("must", "draws", None, (CANNOT_PLAY,) * (self.conditions == [CANNOT_PLAY]))]
        if self.move == "passes" and self.conditions == [Flag("has_drawn", person=PLAYER)]:
            raise Unreadable(
                "Say it as something that happens.", instead=["When someone draws, their turn ends."]
            )
        if self.move not in ("plays", "leads", "goes_out"):
            raise Unreadable("Only a play can be required. Say what may not be done in its place.")
        if_able = self._take_if_able()
        if not (if_able or self.pieces or self.own or self.is_demanded):
            raise Unreadable("This does not say what they play. For who begins, say 'goes first'.")
        demands: list[Condition] = [
            e
            for e in self.own
            if isinstance(e, At) or (isinstance(e, Shows) and e.which == "top" and not self.pieces)
        ]
        if demands:
            self._take(*demands)
            return [self._forbid(self.pieces, [*self.conditions, *negated(tuple(demands))])]
        has_no_way_out = not (self.game.has("draw") or self.game.has("pass"))
        is_opening = Flag("first_move") in self.conditions
        ranked = self.pieces is not None and bool(self.pieces.traits & {"highest", "lowest", "drawn"})
        if self.pieces and not (if_able or has_no_way_out or is_opening or ranked):
            if (
                self.own
                and any(isinstance(each, Shows) for each in self.own)
                and self.scene.fork("This could limit what is played, or what it is played on.")
            ):
                return [self._forbid(self.pieces, [*self.scene.conditions, *negated(tuple(self.own))])]
            if not self.conditions and self.move == "plays":
                raise Unreadable("Say when, or add 'if they can'.")
            return [self._forbid(self.game.everything - self.pieces, self.conditions)]
        if not self.pieces and not if_able and self.move != "plays":
            raise Unreadable("Say which pieces.")
        return [self._limit("must", self.pieces, self.conditions)]

    def _allow(self) -> Meaning:
        freely = self._take(*_FREELY, Flag("matches", False)) or Flag("matches", False) in self.scene.even_if
        if self._take(Flag("out_of_turn")):
            self._take_if_able()
            if self.move != "plays" or not self.pieces:
                raise Unreadable("Say which pieces may be played out of turn, such as 'an identical card'.")
            return self._limit("allow", self.pieces, self.conditions, "turn")
        if self.move == "leads" or Flag("first_lead") in self.conditions:
            opening = _FIRST_TRICK in self.conditions or self._take(Flag("first_lead"), Flag("first_move"))
            self._take(_FIRST_TRICK)
            opening |= self._take(*filter(self._is_the_opener, self.conditions))
            self.move = "leads"
            return self._limit("allow", self.pieces, self.conditions, "opening" * opening)
        if self.move == "plays" and self.game.has("trick"):
            return self._allow_in_tricks()
        if self.move in ("plays", "goes_out"):
            on_top = [each for each in self.conditions if isinstance(each, Shows) and each.which == "top"]
            said = [
                each.pieces for each in self.conditions if isinstance(each, Shows) and each.which == "piece"
            ]
            related = any(
                each and each.traits - {"wild", "not wild", "drawn"} for each in (self.pieces, *said)
            )
            anything = not self.pieces and self.deed.things is not None and self.deed.things.how == "any"
            if on_top and self.game.has("board"):
                raise Unreadable(f"In {self.game.title} nothing is played on top of anything.")
            if not (freely or on_top or related or anything):
                raise Unreadable(
                    "Say what it may go on, such as 'on anything'. If it matches, it may be played already."
                )
            if (
                self.pieces
                and self.pieces.kinds <= self.game.wild
                and len(on_top) == len(self.conditions) == 1
            ):
                raise Unreadable("Those are wild, and go on anything already. Say what they may not go on.")
        if self.move == "draws" and self.game.has("draw") and CAN_PLAY in self.scene.even_if:
            return self._limit("allow", None, self.conditions, "able")
        return self._limit("allow", self.pieces, self.conditions)

    def _is_the_opener(self, condition: Condition) -> bool:
        """What "whoever has the two of clubs" may lead is about the first trick."""
        match condition:
            case Compare(Measure("held", Person("player"), Pieces() as pieces), ">=", 1):
                return self.game.opens(pieces)
        return condition == Among(PLAYER, Person("opener")) and "opening" in self.game.vocabulary.limits

    def _allow_in_tricks(self) -> Meaning:
        if Flag("can_follow", person=PLAYER) in self.scene.even_if:
            return self._limit("allow", self.pieces, self.conditions, "matching")
        self.conditions += [_FIRST_TRICK] * (_FIRST_TRICK in self.scene.even_if)
        if self._take(Flag("can_follow", False, PLAYER)) and _FIRST_TRICK not in self.conditions:
            raise Unreadable("A player who cannot follow suit may play anything already.")
        if self._take(_FIRST_TRICK):
            return self._limit("allow", self.pieces, self.conditions, "first_trick")
        if self.scene.fork("This could be about leading, or about not following suit."):
            self.move = "leads"
            return self._limit("allow", self.pieces, self.conditions)
        return self._limit("allow", self.pieces, self.conditions, "matching")

    def _need_not(self) -> Meaning:
        self._take_if_able()
        self._take(Flag("wished"))
        if self.move in ("plays", "draws") and not self.pieces:
            self.move = "passes"
            return self._limit("allow", None, self.conditions)
        if self.move in ("leads", "plays") and "opening" in self.game.vocabulary.limits:
            self._take(_FIRST_TRICK, Flag("first_move"))
            if not self.conditions and self.pieces and self.game.opens(self.pieces):
                return Limit("allow", "leads", despite="opening")
        raise Unreadable("Nothing in this game demands that, so there is nothing to lift.")

    def _drawn_only_if_stuck(self) -> list[Meaning]:
        """Where a turn opens with a draw, "only if you can't play" is about that draw."""
        usual = self.game.settings.get("turn_draw")
        if self.game.has("draw") or not isinstance(usual, int) or self.conditions != [CANNOT_PLAY]:
            return []
        drawing = Trigger(Moment("turn_begins"), (CANNOT_PLAY,), (Effect("draw", PLAYER, usual),))
        return [Setting("turn_draw", 0), drawing] if usual and self.mood in ("may", "must") else []

    def _so_many_plays(self) -> Meaning:
        number = self.deed.amount
        if (
            not isinstance(number, int)
            or number < 1
            or self.mood != ("may not" if self.deed.way == "more_than" else "may")
        ):
            raise Unreadable("Say how many may be played at most in a turn.")
        if not {"roll", "end_turn"} & set(self.game.vocabulary.actions):
            raise Unreadable(
                f"A turn is one {self.game.noun} in this game. For more, say 'A player may play several ..."
                " at once'."
            )
        return self._limit("forbid", None, [*self.conditions, Compare(Measure("laid"), ">=", number)])

    def _playing_on(self) -> Meaning:
        if "end_turn" not in self.game.vocabulary.actions or self.mood != (
            "must" if self.deed.verb == "play_on" else "may not"
        ):
            raise Unreadable("The players of this game do not choose when their turn ends.")
        self._take_if_able()
        return self._limit("forbid", None, [*self.conditions, CAN_PLAY])

    def _follow_suit(self) -> Meaning:
        if self.mood != "need not" or not self.game.has("trick"):
            raise Unreadable(
                "The game itself says what must be followed."
                " A sentence can lift that: 'need not follow suit'."
            )
        return self._limit("allow", None, self.conditions, "matching")

    def _several(self) -> Meaning:
        if self.mood != "may" or self.conditions or not self.pieces:
            raise Unreadable("Say what may be played together, such as 'cards of the same number'.")
        if self.deed.verb == "stack":
            return Property("stack", self.pieces)
        if len(self.pieces.sorts) > 1 or self.pieces.traits - {
            "same number",
            "same suit",
            "same colour",
            "identical",
        }:
            raise Unreadable("Say what may be played together, such as 'cards of the same number'.")
        return Property("together", self.pieces)

    def _passing(self) -> Meaning:
        deed = self.deed
        self.move = next(
            (action for action in self.game.vocabulary.actions if action in ("give", "pass_on")), "give"
        )
        if self.pieces or (self.conditions and self.mood == "may not"):
            if self.mood != "may not" and not deed.only:
                raise Unreadable("A sentence can say what may not be passed.")
            if not self.pieces:
                raise Unreadable("Passing is the same in every deal: a sentence can change it, or stop it.")
            return self._only() if deed.only else self._forbid(self.pieces, self.conditions)
        if self.conditions:
            raise Unreadable("Passing is the same in every deal: a sentence can change it, or stop it.")
        if self.mood == "may not" and deed.amount is None and deed.other is None:
            return Setting("pieces_passed", 0)
        step = {"left": 1, "next": 1, "right": -1, "previous": -1, "opposite": 2}.get(
            getattr(deed.other, "name", "")
        )
        if self.mood == "must" or (self.mood == "may" and deed.only):
            if step:
                return Setting("pass_direction", step)
            if isinstance(deed.amount, int):
                return setting(self.scene, "pieces_passed", deed.amount, deed.usual)
        raise Unreadable("A sentence can say how many are passed, which way, or which may not be.")

    def _how_many_drawn(self) -> list[Meaning]:
        deed, game = self.deed, self.game
        if deed.amount is None or (
            deed.amount == 1 and not deed.only and deed.way == "" and self.mood != "must" and game.has("draw")
        ):
            return []
        if deed.way == "up to":
            raise Unreadable("Say when they draw, such as 'at the end of their turn'.")
        if deed.amount == "until":
            self._take(CANNOT_PLAY)
            if self.conditions or self.mood != "must":
                raise Unreadable("Say 'A player who cannot play must draw until they can.'")
            lifted = [Setting("draw_limit", game.copies(game.everything))] * ("draw_limit" in game.settings)
            return [*lifted, Limit("must", "draws", None, (CANNOT_PLAY,))]
        number = game.copies(game.everything) if deed.amount == "all" else deed.amount
        if not isinstance(number, int):
            raise Unreadable("Say how many, as a number.")
        if (
            not game.has("draw")
            and "turn_draw" in game.settings
            and deed.way == "per_turn"
            and self.mood == "must"
            and not self.conditions
        ):
            return [setting(self.scene, "turn_draw", number, deed.usual)]
        at_most = (
            self.mood == "may not"
            if deed.way == "more_than"
            else self.mood in ("may", "must")
            and (deed.only or deed.way == "at_most" or (deed.way == "per_turn" and self.mood == "may"))
        )
        if not game.has("draw") and self.mood == "may" and deed.way != "more_than":
            fewer = Compare(Measure("drawn"), "<", number)
            self._take(*_FREELY)
            return [self._limit("allow", None, [*self.conditions, fewer])]
        if deed.amount == 1 and self.mood == "may not" and not deed.way:
            return []
        self._take(CANNOT_PLAY)
        if not at_most or self.conditions:
            raise Unreadable("Say when they draw, or how many may be drawn in a turn.")
        if number == 1 and "draw_one" in game.settings:
            return [setting(self.scene, "draw_one", True, deed.usual)]
        return [setting(self.scene, "draw_limit", number, deed.usual)]


def setting(scene: Scene, name: str, value: int | str | bool, usual: object = None) -> Setting:
    settings = scene.game.settings
    now = 1 if name == "decks" else settings.get({"to": "target"}.get(name, name))
    if usual is not None and usual != now:
        there = (
            f"This game has {now} there, not {usual}."
            if now is not None
            else f"This game has no {usual} there."
        )
        raise Unreadable(there)
    if (
        name in ("to", "deals")
        and scene.game.has("deals")
        and {"to": "target"}.get(name, name) not in settings
    ):
        raise Unreadable(
            f"{scene.game.title} has deals of its own, and no option that says how long they go on."
        )
    most = min(scene.game.deals.values(), default=0)
    if name == "pieces_passed" and isinstance(value, int) and value > most:
        raise Unreadable(f"Each player has only {most} {scene.game.plural} to pass.")
    return Setting(name, value)
