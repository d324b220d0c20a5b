"""The verbs of a main clause as things that a rule makes happen."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences import clauses as raw
from turnout.core.sentences.clauses import Clause, Deed, Predicate, Whoever, does
from turnout.core.sentences.interpreting.conditions import tested
from turnout.core.sentences.interpreting.scene import INDEFINITE, Scene
from turnout.core.sentences.meaning import (
    CHOSEN,
    EACH,
    EVERYONE,
    GROUPS,
    NEXT,
    OTHERS,
    PLAYER,
    SEVERAL,
    Amount,
    Compare,
    Effect,
    Measure,
    Moment,
    Person,
)
from turnout.core.sentences.refusals import Misparsed, Unreadable

_IMPERSONAL = ("reverse", "end_game", "end_deal", "go_on", "shuffle", "skip_over", "rotate")
_NO_HARDSHIP = ("again", "name_suit", "see", "next", "make", "choose")  # "may" do these is "does"
_WAYS = ("next", "previous", "left", "right")


class Effects:
    """Collects a rule's effects, clause by clause."""

    def __init__(self, scene: Scene, caused: bool) -> None:
        self.scene, self.game = scene, scene.game
        self.caused = caused  # a piece is the subject: "Twos make ..."
        self.found: list[Effect] = []
        self.optional = self._by_itself = self._is_let = False
        self._has_chosen = scene.context.they == CHOSEN

    def add(self, clause: Clause) -> None:
        if clause == does(raw.NOBODY, Deed("win")):
            clause = does(EVERYONE, Deed("lose"))
        if clause.only:
            raise Unreadable("It is not plain what 'only' rules out here.")
        if clause.predicates.either:
            raise Unreadable("This does not say what decides between the two, or who. Say one of them.")
        self._by_itself = clause.subject == raw.VICTIM
        who: Person | None = None
        for predicate in clause.predicates.items:
            if clause.subject == Person("last") and not any(each.verb == "race" for each in self.found):
                raise Unreadable(
                    "This does not say the last to do what. Name them, as 'the previous player'."
                )
            if clause.subject in (Person("slowest"), Person("last")):
                self._slowest(predicate)
                continue
            if who is None or clause.subject in (None, raw.VICTIM):
                who = self._subject(clause.subject, predicate.deed)
            self._predicate(who, predicate)

    def _subject(self, subject: Person | Whoever | None, deed: Deed) -> Person:
        scene = self.scene
        if subject in (None, raw.VICTIM):
            if deed.verb == "pass_hand":
                return EVERYONE
            if deed.verb in ("draw", "miss") and (subject == raw.VICTIM or scene.is_unnamed):
                if self.caused and (self.game.has("discards") or deed.verb == "miss"):
                    return scene.person(NEXT)
                return PLAYER if scene.fork("This does not say who.") else scene.person(NEXT)
            if subject == raw.VICTIM and self.caused and deed.verb in ("win", "lose"):
                raise Unreadable("Say who, and when: 'Whoever plays ... wins.'")
            return PLAYER
        assert subject is not None
        if subject == raw.SOMEONE and deed.way == "passed":  # "one player is skipped"
            return NEXT
        if (
            subject in INDEFINITE
            and not scene.called
            and not (self.caused or scene.is_unnamed or (scene.follows and scene.moment))
        ):
            scene.bind("they")
            return PLAYER
        if (
            subject == raw.YOU
            and deed.verb in ("draw", "miss")
            and ((self.caused and not scene.called) or scene.is_unnamed)
            and not self.found
        ):
            return (
                PLAYER if scene.fork("'You' could be the one who plays it, or the one who follows.") else NEXT
            )
        if subject == raw.THEY and scene.called == "you" and scene.mentioned is None:
            return PLAYER if scene.fork("Nobody but 'you' has been named for 'they' to stand for.") else NEXT
        person = self._real(scene.person(subject))
        if subject == raw.THEY and deed.verb == "again" and person not in (PLAYER, CHOSEN):
            return PLAYER if scene.fork("'They' could be either of two players.") else person
        return person

    def _real(self, person: Person) -> Person:
        if person.name in ("winner", "loser", "slowest", "victim"):
            raise Unreadable(
                f"The game cannot tell here who the {person.name} is. Say it by what they hold or score."
            )
        return tested(self.scene, person)

    def _object(self, other: Person | Whoever | None, subject: Person) -> Person:
        if other in (*INDEFINITE, raw.ANOTHER):
            other = CHOSEN
        if other is None:
            if self._has_chosen:
                return PLAYER if subject == CHOSEN else CHOSEN
            other = Person("opponent")
        found = self._real(self.scene.person(other, subject))
        if found == CHOSEN and subject not in (PLAYER, CHOSEN) and not self._has_chosen:
            raise Unreadable("Only the player whose move it is can choose somebody.")
        if found == subject and found.name not in GROUPS:
            raise Unreadable("This names the same player twice.")
        return found

    def _predicate(self, who: Person, predicate: Predicate) -> None:
        deed, mood = predicate.deed, predicate.mood
        if deed.verb == "end_game" and mood == "not":
            deed, mood = Deed("go_on"), ""
        carries_on = (deed in (Deed("go_on_playing"), Deed("play")) or deed.way == "keep") and mood in (
            "",
            "may",
            "gets to",
        )
        if (carries_on or (deed.verb == "miss" and mood == "not")) and self._has_only_drawn(who):
            return  # "draws two, but does not miss their turn": nobody does unless it is said
        if mood in ("not", "may not", "need not", "could", "could not"):
            raise Unreadable("A rule can add something that happens, but 'not' here has nothing to undo.")
        if deed.only and not self.scene.only_if and deed.verb not in ("draw", "get", "miss", "show", "give"):
            raise Unreadable("It is not plain what 'only' rules out here.")
        self.scene.conditions += self.scene.settled(deed.conditions, who)
        before = len(self.found)
        if deed.verb not in _IMPERSONAL and deed.verb != "make":
            self.scene.subject = who
        self._deed(who, deed)
        if (mood == "may" and deed.verb not in _NO_HARDSHIP) or (
            mood == "may" and deed.verb in ("make", "choose")
        ):
            chooses = deed.verb == "choose" or any(CHOSEN in (e.who, e.other) for e in self.found[before:])
            if not chooses or before:
                self.scene.fork("A rule cannot leave that to the player: it happens every time.")
            self.optional = chooses and not before

    def _has_only_drawn(self, who: Person) -> bool:
        verbs = {effect.verb for effect in self.found if effect.who == who}
        return who != PLAYER and verbs == {"draw"}

    def _emit(self, verb: str, who: Person | None = None, amount: Amount | None = 1, **rest: object) -> None:
        if amount == 0 and verb not in ("set_score",):
            raise Unreadable("With none of them, the rule would do nothing.")
        self.found.append(Effect(verb, who, 1 if amount is None else amount, **rest))  # type: ignore[arg-type]

    def _deed(self, who: Person, deed: Deed) -> None:
        verb, scene = deed.verb, self.scene
        if deed.usual is not None and (more := self._more_for_a_moon(who, deed)):
            deed = replace(deed, verb=(verb := "score"), amount=more, way="extra", usual=None)
        if deed.usual is not None and verb not in ("draw", "get"):
            raise Unreadable(
                "A rule adds to what happens, so it cannot put one number in place of another here."
            )
        if (
            verb in _IMPERSONAL
            and who != PLAYER
            and (who, verb) not in ((EVERYONE, "rotate"), (EVERYONE, "reverse"), (EVERYONE, "end_game"))
        ):
            raise Unreadable("That is not something that one player does.")
        match verb:
            case "make":
                self._make(who, deed)
            case "choose":
                self._choose(who, deed)
            case "draw" | "get":
                self._draw(who, deed)
            case "miss" if who.name == "following" and deed.amount == 1:
                self._emit("skip_over", None, who.seat)
            case "miss":
                self._emit("skip", who, deed.amount)
            case "skip":
                self._skip(who, deed)
            case "skip_over":
                if deed.way == "bare" and not self.caused:
                    raise Unreadable("Say whether that is players or turns.")
                self._emit(
                    *(("skip", scene.person(NEXT)) if deed.amount == 1 else ("skip_over", None, deed.amount))
                )
            case "again":
                if deed.way and who != PLAYER:
                    raise Unreadable("Only the player whose turn it is can play again.")
                self._emit("again", who, deed.amount)
            case "next" | "drop_out" | "win" | "lose" if not deed.way:
                self._emit(verb, who)
            case "reverse" | "end_game" | "end_deal" | "go_on" | "shuffle":
                self._emit(verb)
            case "end_turn" | "name_suit" | "pass":
                if who != PLAYER:
                    raise Unreadable("Only the player whose turn it is can do that. Another can miss a turn.")
                self._emit("end_turn" if verb == "pass" else verb)
            case "swap":
                if who.name in SEVERAL and deed.other is None and self.game.vocabulary.max_players == 2:
                    who = PLAYER
                if who.name in SEVERAL:
                    raise Unreadable(
                        "Only two players can swap. For all, say 'everyone passes their hand to the left'."
                    )
                other = self._object(deed.other, who)
                self._emit(
                    "swap",
                    *((other,) if other == PLAYER else (who,)),
                    other=who if other == PLAYER else other,
                )
            case "pass_hand" | "rotate":
                way = getattr(deed.other, "name", "")
                if way not in _WAYS or (who != EVERYONE and verb == "pass_hand"):
                    raise Unreadable("Hands can be swapped by two players, or passed on by everyone at once.")
                self._emit("pass_hands", way=way)
            case "give" | "steal" | "put_back" | "discard":
                self._transfer(who, deed)
            case "take_discards":
                if isinstance(deed.amount, Measure):
                    raise Unreadable("Say how many, as a number.")
                self._emit(verb, who, deed.amount)
            case "new_hand":
                self._emit(verb, who, deed.amount)
            case "show" | "open":
                viewer = self._object(deed.other, who) if deed.other not in (None, EVERYONE) else None
                is_last = any(
                    isinstance(c, Compare) and c.measure.name in ("held", "left", "after") and c.to == 1
                    for c in scene.conditions
                )
                if deed.way == "it" and not is_last:
                    raise Unreadable("It is not plain what 'it' is. Say 'show their hand', or how many.")
                if verb == "open":
                    raise Unreadable("A rule can show a hand once, or keep it face up all game.")
                self._emit(
                    "show", who, deed.amount, other=None if viewer and viewer.name == "others" else viewer
                )
            case "see" if not deed.way:
                self._emit("show", self._object(deed.other, who), "all", other=who)
            case "score" | "bonus" | "penalty" | "lose_points" | "set_score" | "scale":
                self._score(who, deed)
            case "start_on":
                scene.take_moment(Moment("game_begins"))
                self._emit("score", who, deed.amount)
            case "moon":
                moment = scene.moment.name if scene.moment else ""
                if not moment.endswith("the moon") or who != PLAYER or deed.amount not in (26, -26):
                    raise Unreadable(
                        "A rule adds to what happens, so it cannot be in place of something else here."
                    )
                self._emit("moon")
            case "slap":
                if who != EVERYONE:
                    raise Unreadable("A race is for everyone: 'everyone slaps the pile'.")
                self._emit("race", way=deed.way)
            case "call":
                self._call(who, deed)
            case _:
                raise Misparsed("That is not something that a rule can make happen at this moment.")

    def _more_for_a_moon(self, who: Person, deed: Deed) -> int:
        """The others add what all the pieces count anyway, so "50 instead of 26" is the difference."""
        is_moon = self.scene.moment is not None and self.scene.moment.name.endswith("the moon")
        usual = sum(self.game.vocabulary.worths.values())
        if is_moon and who == OTHERS and deed.verb in ("score", "get") and deed.usual == usual:
            return deed.amount - usual if isinstance(deed.amount, int) else 0
        return 0

    def _make(self, who: Person, deed: Deed) -> None:
        other = deed.other
        if who != PLAYER or other is None:
            raise Unreadable("Only the player whose move it is can make somebody do something.")
        first, self._is_let = deed.then[0].deed, True
        if other == raw.THEY and self.scene.mentioned is None and self.scene.called != "they":
            raise Unreadable(
                "This does not say who 'them' is. Name them, as 'the next player', or say 'you'."
            )
        if other == raw.SOMEONE and self._by_itself:  # "a king gives a player another turn"
            is_a_gain = (
                deed.then[0].mood == "gets to" or first.verb in ("again", "bonus") or first.way == "extra"
            )
            if not is_a_gain:
                raise Unreadable("This does not say who, or who decides. Name them, as 'the next player'.")
            other = PLAYER
        elif other in (*INDEFINITE, raw.ANOTHER):
            other = CHOSEN
        if first.way == "extra" and other == raw.YOU:  # "costs you a card"
            self.caused = False
        person = self._subject(other, first)
        for predicate in deed.then:
            self._predicate(person, predicate)

    def _choose(self, who: Person, deed: Deed) -> None:
        if who != PLAYER:
            raise Unreadable("Only the player whose move it is can choose somebody.")
        self._has_chosen = True
        self.scene.mentioned = CHOSEN
        self._emit("choose")
        if self.scene.called != "they":
            self.scene.subject = CHOSEN
        for predicate in deed.then:
            self._predicate(CHOSEN, predicate)

    def _skip(self, who: Person, deed: Deed) -> None:
        if who != PLAYER:
            raise Unreadable("Say who misses a turn.")
        other = NEXT if deed.other in (None, raw.SOMEONE) else deed.other
        if deed.other is None and not self.caused and self.scene.fork("This does not say who is skipped."):
            self._emit("skip", PLAYER)
            return
        skipped = self._object(other, who)
        self.scene.subject = skipped
        if skipped.name == "following":
            self._emit("skip_over", None, skipped.seat)
            return
        self._emit("skip", OTHERS if skipped == EVERYONE else skipped)  # or play would only go round once

    def _draw(self, who: Person, deed: Deed) -> None:
        amount, moment = deed.amount, self.scene.moment
        if deed.verb == "get" and self.game.has("trick") and not self.game.has("draw"):
            raise Misparsed(f"Nobody draws in {self.game.title}.")
        if deed.way == "up to":
            self._emit("draw", who, amount, way=deed.way)
            return
        if deed.things or deed.way in ("per_turn", "at_most", "more_than"):
            raise Unreadable("A rule can make somebody draw so many, but cannot say which.")
        amount = self._counted_for(who, 1 if amount is None else amount)
        if isinstance(amount, int) and amount < 0:
            raise Unreadable("Nobody can draw fewer than none.")
        already = self._drawn_anyway(moment.name if moment else "") if who == PLAYER else 0
        if deed.usual is not None and deed.usual != already:
            raise Unreadable(
                f"The game does not have them draw {deed.usual} here, so there is nothing to replace."
            )
        if already and isinstance(amount, int) and deed.way != "extra":
            is_opening = moment is not None and moment.name == "turn_begins" and not self.scene.conditions
            reason = "This could be the number drawn in all, or a number more than usual."
            in_all = deed.usual is not None or (amount > already and (is_opening or self.scene.fork(reason)))
            if amount <= already:
                self.scene.fork("That much is drawn already. This would draw more.")
            amount -= already * (in_all and amount > already)
        self._emit("draw", who, amount)

    def _counted_for(self, who: Person, amount: Amount) -> Amount:
        if not isinstance(amount, Measure):
            return amount
        pieces = None if amount.pieces == self.game.everything else amount.pieces
        return replace(amount, pieces=pieces, person=amount.person and (EACH if who.name in GROUPS else who))

    def _drawn_anyway(self, moment: str) -> int:
        opening = self.game.settings.get("turn_draw", 0)
        return (
            1 if moment == "draws" else opening if moment == "turn_begins" and isinstance(opening, int) else 0
        )

    def _transfer(self, who: Person, deed: Deed) -> None:
        pieces = deed.things.pieces if deed.things and deed.things.pieces != self.game.everything else None
        amount = deed.amount or ("all" if deed.things and deed.things.how == "all" else 1)
        if isinstance(amount, Measure) and amount != Measure("number"):
            raise Unreadable("Say how many, as a number.")
        if deed.verb == "discard" and deed.things and deed.things.plural and deed.things.how != "all":
            raise Unreadable("Say how many.")
        if pieces and pieces.traits - {"wild", "not wild", "same suit", "same colour", "same number"}:
            raise Unreadable("Say which by their names, such as 'all their hearts'.")
        way = "" if amount == "all" else deed.way or "chosen"
        if deed.verb == "steal":
            if deed.way == "chosen" or pieces:
                raise Unreadable("A piece can only be taken from another hand at random.")
            self._emit("give", self._object(deed.other, who), amount, other=who, way=way and "random")
        elif deed.verb == "give":
            is_bare = self._by_itself and not self._is_let and who == PLAYER and not deed.way and not pieces
            if is_bare and self.scene.fork("These could come from the stock, or from the player's hand."):
                self._emit("draw", self._object(deed.other, who), amount)
                return
            if who == EVERYONE and getattr(deed.other, "name", "") not in (*_WAYS, "opposite"):
                who = replace(who, name="others") if deed.other in (raw.YOU, PLAYER) else who
            self._emit("give", who, amount, other=self._object(deed.other, who), pieces=pieces, way=way)
        else:
            self._emit("put_back", who, amount, pieces=pieces, way=way)

    def _score(self, who: Person, deed: Deed) -> None:
        verb, amount = deed.verb, deed.amount
        amount = self._counted_for(who, amount or 0)
        if verb == "lose_points":
            assert isinstance(amount, int | Measure)
            reason = "The lowest score wins here, so to lose points could be a reward or a penalty."
            if self.game.vocabulary.lowest_wins and not self.scene.fork(reason):
                verb = "penalty"
            else:
                verb, amount = (
                    "score",
                    -amount if isinstance(amount, int) else replace(amount, times=-amount.times),
                )
        if verb == "scale":
            self._emit(verb, who, way=deed.way)
        else:
            self._emit(verb, who, amount, way="extra" * (deed.way == "extra" and verb == "score"))

    def _call(self, who: Person, deed: Deed) -> None:
        inner = Effects(self.scene, False)
        for predicate in deed.then:
            inner._predicate(who, predicate)
        if who != PLAYER or not inner.found:
            raise Unreadable(
                "Say what happens to one who forgets: '... must say \"last card\" or draw two cards'."
            )
        self._emit("call", way=deed.way, then=tuple(inner.found))

    def _slowest(self, predicate: Predicate) -> None:
        if not self.found or self.found[-1].verb != "race":
            self._emit("race", way="slap")
        inner = Effects(self.scene, False)
        inner._predicate(PLAYER, predicate)
        self.found[-1] = replace(self.found[-1], then=self.found[-1].then + tuple(inner.found))
