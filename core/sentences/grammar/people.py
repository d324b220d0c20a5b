"""People: "the next player", "everyone else", "whoever holds the fewest cards"."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences.clauses import (
    A_PLAYER,
    ANOTHER,
    ANYONE,
    BESIDE_THEM,
    EXISTS,
    IT,
    LEADER,
    NOBODY,
    SOMEONE,
    THAT,
    THEY,
    WE,
    YOU,
    Deed,
    Noun,
    Predicate,
    Predicates,
    Whoever,
    is_,
)
from turnout.core.sentences.grammar.productions import means, reads, rule
from turnout.core.sentences.meaning import (
    BUT_THE_PLAYER,
    CHOSEN,
    EACH,
    EVERYONE,
    NEXT,
    OTHERS,
    PLAYER,
    Among,
    Measure,
    Person,
)

_THEM = "(them | you | me | us | him | her)"
_THE_ONE = (
    "([the] ($player | one) (who | that) | whoever | whichever ($player | one [of them] | of (them | you"
    " | us)))"
)


def _beside_them(person: Person) -> str:
    side = "(after | following)" if person == NEXT else "before"
    return (
        f"([the] ($player | one) | {_THE_ONE} [just] ($is | play~ | go~ | come~) [just]) {side} (them"
        " | him | her | that $player)"
    )


for _person, _pattern in {
    YOU: "you | yourself | i | me",
    THEY: "they | them | he | she | him | her | he or she | him or her | themselves",
    THAT: "that [same] $player | that opponent | this $player | those $players | the same $player",
    WE: "we | us",
    A_PLAYER: "a $player",
    SOMEONE: "someone | one $player | one of (us | the $players)",
    ANYONE: "anyone | any [one] $player | either $player | any of (us | the $players) | $players",
    ANOTHER: "another $player | someone else | an opponent | one other $player | one opponent"
    " | one of (the others | the other $players | $their opponents)",
    EXISTS: "at least one $player",
    NOBODY: "nobody | no one | no $player | neither $player",
    PLAYER: f"the [current | active] $player | the $player whose turn it is | (its | their) player"
    f" | {_THE_ONE}"
    " (($play | lead~ | win~ | take~ | close~) (it | one | them | the $card | that $card) | did so)",
    NEXT: "[the] (next | following) ($player | one | guy"
    " | opponent) [in (line | turn | [the] (direction | order) of play) | to play | along]"
    f" | [the] ($player | one) (after [{_THEM}] | following {_THEM})"
    f" | {_THE_ONE} ($is | play~ | go~ | come~) (next | after {_THEM})"
    " | [the] next [up] | the ($player | one) whose turn (is | comes) next",
    Person("previous"): f"[the] (previous | preceding) $player | [the] ($player | one) before [{_THEM}]"
    f" | {_THE_ONE} [just] ($is | play~ | go~ | come~) [just] before [{_THEM}]",
    Person("that next"): "that (next | following) $player",
    Person("after_next"): "the $player (two | 2) (seats | places) (along | on | ahead | after (them | you))"
    " | the $player after (the next [$player] | next | that) | the next $player but one",
    Person(
        "last_player"
    ): f"{_THE_ONE} (played last | $play the (last | most recent) $card) | the last $player to (play"
    f" | have played) | {_THE_ONE} $play (the (top | previous) $card | the $card (below | underneath) [it])",
    Person("opposite"): f"the $player [sitting] (opposite [{_THEM}] | across [the table] [from {_THEM}])"
    " | the opposite $player",
    Person("neighbours"): "(both [of] [$their] | $their [two] | the [two] | each) (neighbours | neighbour)"
    f" | (the [two] | both) $players (on (either side | both sides | each side) [of {_THEM}]"
    f" | (next to | beside) {_THEM})",
    Person("partner"): "$their (partner | teammate | team mate)",
    EVERYONE: "everyone | $each $player | all [of] [the] $players | both $players"
    " | (we | you) (all | each | both)"
    " | (all | each | both) of us | the whole table | the table | everyone at the table",
    OTHERS: "everyone else | $each other $player | [all] [of] [the] other $players | [all] the others"
    " | all others"
    " | (all [of] [$their] | $their | $each | the) opponents | $each opponent"
    " | the rest of the (table | $players)"
    " | the rest [of (us | you)] | all the rest | each of the (others | other $players)"
    f" | everyone (but | except) {_THEM}",
    Person("opponent"): "($their | the) opponent | the other ($player | one | side)",
    Person(
        "youngest"
    ): "[the | our] (youngest | younger) [$player | one | child | kid] [at the table | of them | of the two]"
    f" | [the] (littlest [$player | one | kid] | little one) | {_THE_ONE} $is [the] (youngest | younger)",
    Person(
        "oldest"
    ): "[the | our] (oldest | eldest | older | elder) [$player | one | child | kid] [at the table"
    " | of them | of the two]"
    f" | {_THE_ONE} $is [the] (oldest | older | eldest)",
    Person("dealer"): "[the] dealer | whoever deal~",
    Person(
        "after_dealer"
    ): "the $player ([to | on] [the] left of | after) the dealer | the $player (to | on) the dealer 's left"
    " | left of [the] dealer",
    Person(
        "opener"
    ): f"[the] (first | starting | opening | 1st) $player | {_THE_ONE} ((go~ | play~ | move~) first"
    " | (start~ | begin~) [the game]) | the starter | player (one | 1)",
    Person(
        "second"
    ): f"[the] (second | 2nd) $player | {_THE_ONE} (go~ | play~ | move~) second | player (two | 2)",
    Person("random"): "a (random | randomly chosen) $player | a $player [chosen | picked] at random",
    CHOSEN: "((a | another | any | any other | the | one) $player | (an | any | the) opponent"
    " | anyone [else] | someone [else]"
    " | whoever | whichever $player) $chosen | (the | a) chosen ($player | one | opponent)"
    " | any (other $player | opponent)"
    " | anyone else",
    Person(
        "leaders"
    ): f"{_THE_ONE} $is (winning | ahead | in the lead | in first place) | the (leading | winning) $player"
    " | the $player (in the lead | in first place | with the best $score) ",
    Person(
        "trailers"
    ): f"{_THE_ONE} $is (losing | [furthest] behind | in last place) | the (trailing | losing) $player"
    " | the $player (in last place | with the worst $score)",
    LEADER: "the leader",
    Person("winner"): "the winner",
    Person("loser"): "the loser",
}.items():
    if _person.name in ("next", "previous"):  # "the player after them" depends on who they are
        means("person", _pattern.replace(_THEM, "(you | me | us)"), _person)
        means("person", _beside_them(_person), replace(_person, seat=BESIDE_THEM))
    else:
        means("person", _pattern, _person)

for _side in ("left", "right"):
    means(
        "person",
        "([the] ($player | one | neighbour) [sitting] [directly] | whoever ($is | sit~)) (on | to) ($their"
        f" | the) {_side}"
        f" | ($their | the) {_side} [hand] (neighbour | $player) | the $player [to the] {_side} of {_THEM}",
        Person(_side),
    )
rule(
    "person",
    "[each of | both of] [the] (next | following) <NUMBER> $players | the <NUMBER> $players after (you"
    " | them)",
    lambda a, b: Person("following", seat=a or b) if (a or b) in (2, 3) else None,
    cost=1,
)
means(
    "person",
    "the next $player and the ($player | one) after [that | them]",
    Person("following", seat=2),
    cost=-1,
)
rule("person", "the $player in the <ORDINAL> seat", lambda place: Person("seat", seat=place - 1))
rule("person", "[the] <SEAT> [$player]", lambda seat: Person("seat", seat=seat))
rule(
    "person",
    "(everyone | $each $player | all $players) (but | except [for] | apart from | other than) <person>",
    lambda person: (
        None
        if not isinstance(person, Person)
        else OTHERS
        if person in (YOU, THEY, PLAYER)
        else replace(EVERYONE, test=(Among(EACH, person, False),))
    ),
)


# What somebody has the most or the least of.
def _best(most: bool, name: str, noun: Noun | None = None, route: str = "") -> Person:
    pieces = noun.pieces if noun and noun.named else None
    return Person("most" if most else "fewest", Measure(name, EACH, pieces, route))


for _most, _many, _high, _big in (
    (True, "$most", "$highest", "biggest | largest | bigger | larger"),
    (False, "$fewest", "$lowest", "smallest | smaller"),
):
    rule(
        "best",
        f"[the] {_many} <nouns> [$left] [$in_hand] [$left]",
        lambda noun, most=_most: _best(most, "held", noun) if noun.plural else None,
    )
    means("best", f"[the] ({_big}) hand | [the] {_many} $left", _best(_most, "held"))
    means("best", f"[the] ({_many} points | {_high} $score)", _best(_most, "score"))
    means("best", f"[the] {_many} tricks [won | taken]", _best(_most, "tricks"))
    means(
        "best",
        f"[the] ({_many} (pips | spots | dots) | {_high} (pips | (pip | spot) (count | total) | hand total"
        " | (total | number | sum) of (pips | spots))) [$left]"
        " [$in_hand]",
        _best(_most, "pips"),
    )
    _rank = "highest" if _most else "lowest"
    means("best", f"[the] {_high} [single] (number | rank) [$left] [$in_hand]", _best(_most, _rank))
    rule(
        "best",
        f"[the] {_high} [single | numbered | ranking | ranked | value | scoring] <noun> [$left] [$in_hand]",
        lambda noun, most=_most, rank=_rank: None if noun.plural else _best(most, rank, noun),
    )
rule(
    "best",
    "the $card with <best>",
    lambda best: (
        _best(best.name == "most", "highest" if best.name == "most" else "lowest")
        if best.measure.name == "pips"
        else None
    ),
)
rule("best", "[the] (longest | longer) <ROUTE>", lambda route: _best(True, "route", route=route))

rule("person", "([the] ($player | one | $players) | anyone | whoever) [left] (with | holding) <best>")
rule("person", f"{_THE_ONE} ($has | $is (left with | dealt) | end~ up with) <best>")
rule(
    "person",
    "(the (opponent | other $player) (with | holding | who $has) | whichever (opponent"
    " | other $player) $has) <best>",
    lambda best: replace(best, seat=BUT_THE_PLAYER),
)


@reads("person", f"{_THE_ONE} [have~] (win~ | take~ | collect~) <best> [in (a | the | each) $deal]")
def _took_most(best: Person) -> Person | None:
    assert best.measure
    if best.measure.name == "held":
        return replace(best, measure=replace(best.measure, name="taken"))
    return best if best.measure.name == "tricks" else None


@reads("person", f"{_THE_ONE} [have~] (build~ | make~ | lay~) <best>")
def _built(best: Person) -> Person | None:
    return best if best.measure and best.measure.name == "route" else None


rule("person", "the tied $player (with | holding | who $has) <best>")
rule("person", "the tied $player (who | that) <predicates>", lambda predicates: Whoever(predicates))
means(
    "person",
    "the (youngest | younger) (of (the tied $players | those tied) | tied $player)",
    Person("youngest"),
)
means("person", "the (oldest | older) (of (the tied $players | those tied) | tied $player)", Person("oldest"))

# Those of whom something is true.
means(
    "whoever",
    f"{_THE_ONE} | (a | any) $player (who | that) | (anyone | someone | $players | those) (who | that)",
    ANYONE,
)
means("whoever", "(everyone | $each $player | all [the] $players) (who | that)", ANYONE)
means(
    "whoever",
    "(everyone else | anyone else | ($each | any) other $player | ($each | any) opponent) (who | that)",
    OTHERS,
)
means("whoever", "(nobody | no one | no $player) (who | that)", NOBODY)
rule("actor", "<person>")
rule("actor", "<whoever> <predicates>", lambda among, predicates: Whoever(predicates, among), cost=1)
rule(
    "actor",
    "([the] first [$player | one] (to | who) ) <predicates>",
    lambda predicates: Whoever(predicates, Person("first")),
)
_HOLDER = "[the] ($player | one) | (a | any | $each) $player | anyone | someone | everyone | $players"
for _pattern, _among in ((_HOLDER, ANYONE), ("everyone else | anyone else | $each other $player", OTHERS)):
    rule(
        "actor",
        f"({_pattern}) ([left | caught | stuck | still] (with | holding) | dealt) <holding>",
        lambda held, among=_among: Whoever(Predicates((Predicate(is_(*held)),)), among),
        cost=1,
    )
rule(
    "actor",
    "the (winner | taker) of <occasion>",
    lambda when: Whoever(Predicates((Predicate(Deed("win_trick", conditions=(when,))),))),
)
rule(
    "actor",
    "the (winner | taker) of (a | each | the | every) trick",
    lambda: Whoever(Predicates((Predicate(Deed("win_trick")),))),
)
rule(
    "actor",
    "the $player of <things>",
    lambda things: (
        Whoever(Predicates((Predicate(Deed("play", things)),)))
        if things.named and things.pieces != IT
        else None
    ),
)
rule(
    "actor",
    "the (taker | winner) of <things>",
    lambda game, things: (
        Whoever(Predicates((Predicate(Deed("take", things)),)))
        if things.named and game.has("trick")
        else None
    ),
)
rule("actor", "the (holder | owner) of <holding>", lambda held: Whoever(Predicates((Predicate(is_(*held)),))))
rule(
    "actor",
    "((a | any | the) $player | anyone | someone) whose (only | last | final) [remaining] $card $is <things>",
    lambda things: Whoever(Predicates((Predicate(Deed("go_out", things)),))),
)
rule(
    "actor",
    "((a | any | the) $player | anyone) whose hand ($has | reach~ | hit~ | (get~ | grow~) to) <holding>",
    lambda held: Whoever(Predicates((Predicate(is_(*held)),))),
)
rule(
    "actor",
    "((a | any | the) $player | anyone) whose $score <scoring>",
    lambda scoring: Whoever(Predicates((Predicate(is_(scoring)),))),
)

rule(
    "person",
    "<person> , (including | even) <person> [too]",
    lambda everyone, one: everyone if everyone == EVERYONE and one in (YOU, THEY, PLAYER) else None,
)
rule(
    "person",
    "<person> , (you | yourself) included",
    lambda everyone: everyone if everyone == EVERYONE else None,
)

means("whose", "their | his | her | his or her", THEY)
means("whose", "your | my", YOU)
means("whose", "our", WE)
rule("whose", "<person> 's")
