"""What a rule can make happen to the order of play and to hands."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences.clauses import (
    A_PLAYER,
    ANOTHER,
    ANYONE,
    IT,
    SOMEONE,
    YOU,
    Deed,
    Predicates,
    Things,
    Whoever,
)
from turnout.core.sentences.grammar.numbers import Count, Points
from turnout.core.sentences.grammar.outcomes import in_turn, scores
from turnout.core.sentences.grammar.productions import means, reads, rule
from turnout.core.sentences.meaning import CHOSEN, NEXT, Person

# The order of play
_MISS = "(miss~ [out on] | lose~ | skip~ | forfeit~ | sit~ out | give~ up)"
means(
    "deed",
    f"{_MISS} ($a_turn | that (turn | go)) | miss~ out | sit~ out | sit~ (one | this one | that one"
    f" | $a_turn) out"
    " | sit~ out for a $turn"
    " | miss~ (turn | go)",
    Deed("miss", amount=1),
)
rule(
    "deed",
    f"{_MISS} [$their | the] [next] <NUMBER> ($turns | $turn)",
    lambda number: Deed("miss", amount=number),
)
means(
    "deed",
    "($is | get~) (skipped [over] | missed [out] | passed over"
    " | jumped [over]) [next (time [round] | turn | go) | on $their next (turn | go)]",
    Deed("miss", amount=1, way="passed"),
)
means("deed", "($is | get~) skipped twice", Deed("miss", amount=2))
means("deed", "(do~ not get | get~ no) ((a | $their) $turn | to (play | go) | $turn)", Deed("miss", amount=1))
_SKIP = "(skip~ [over] | jump~ [over] | miss~ out | pass~ over | block~ | bypass~)"
rule(
    "deed",
    "(stop~ | prevent~ | keep~) <person> [from] (playing | going | taking (a | $their) (turn | go))",
    lambda person: Deed("skip", other=person),
)
rule(
    "deed",
    f"{_SKIP} <actor> | skip~ <whose> [next] $turn",
    lambda a, b: Deed("skip", other=a or b) if a or b.name not in ("they", "you") else None,
)
means("deed", "skip~ [the next $turn]", Deed("skip"))
rule(
    "deed",
    f"{_SKIP} [the next] <NUMBER> ($players | $player)",
    lambda number: Deed("skip_over", amount=number),
)
rule("deed", "skip~ the next <NUMBER>", lambda number: Deed("skip_over", amount=number))
rule("deed", "skip~ <NUMBER>", lambda number: Deed("skip_over", amount=number, way="bare"))
_ANOTHER = "(another | [an] (extra | additional) | a (second | free | bonus) | one (more | extra))"
means(
    "deed",
    "(go~ | play~ | move~ | lay~) (again | once more)"
    f" | (take~ | get~ | have~ | earn~ | play~ | make~) {_ANOTHER} ($turn | play)"
    " | (go~ | play~) twice | (get~ | have~ | take~) (two | 2) $turns [in a row]",
    Deed("again", amount=1),
)
means("deed", "keep~ $their (turn | go)", Deed("again", amount=1, way="keep"))
means("deed", f"$play {_ANOTHER} $card [on top [of it]]", Deed("again", amount=1, way="piece"), cost=-1)
rule(
    "deed",
    "(take~ | get~ | have~) <NUMBER> $more ($turns | $turn)",
    lambda number: Deed("again", amount=number),
)
means(
    "deed",
    "(go~ | play~ | $is) next | (take~ | get~ | have~) the next $turn | lead~ (next | [to] the next trick)",
    Deed("next"),
)
_TURN_ROUND = "(reverse~ | change~ | switch~ | flip~ | swap~)"
_OTHER_WAY = (
    "(the (other | opposite) (way [round | around] | direction)"
    " | in the (other | opposite | reverse) (direction | order) | in reverse | back the other way)"
)
means(
    "deed",
    f"{_TURN_ROUND} the (direction | way) [that] (we | you | things | it | play) $is going [in]"
    f" | reverse~ [$direction | things | it] | {_TURN_ROUND} ([the] (direction | directions"
    " | order) [of [the] (play | turns | game)] | [the] (play | turn | playing) (direction | order))"
    " | (turn~ | flip~ | switch~ | spin~ | swing~) ($direction | things | the game | it"
    " | everything) (round | around)"
    f" | (send~ | turn~) ($direction | it | things | the game) [back] [round | around] ({_OTHER_WAY}"
    " | backwards) | send~ (play | it) back [the way it came]"
    " | (flip~ | change~ | switch~) (which way | the way) (play | it | we) go~ | flip~ (it | play)"
    f" | go~ [back] [round | around] {_OTHER_WAY}",
    Deed("reverse"),
)
means(
    "deed",
    "(take~ | get~ | have~ | keep~) $their (turn | go) [anyway | afterwards | after that]"
    " | (play~ | carry~) on",
    Deed("go_on_playing"),
    cost=1,
)
means("deed", "end~ $their (turn | go)", Deed("end_turn"))
means("deed", "end~ the game | (stop~ | finish~) the game | end~ it", Deed("end_game"))
means("deed", "end~ the $deal", Deed("end_deal"))
means("deed", "[re] shuffle~ <stock> | reshuffle~ <stock>", Deed("shuffle"))
means(
    "deed",
    "(name~ | choose~ | pick~ | call~ | change~ | declare~ | set~ | select~ | nominate~) (the | a"
    " | any) [new | next] (suit | colour)"
    " [to (follow | be (followed | played)) | [that] (they | you) (like | want)] | change~ (suit | colour)",
    Deed("name_suit"),
)

# Hands
_HANDS = "([$their] $hand | [all [of]] $their $cards | $cards)"
rule("deed", f"$swap {_HANDS} [with <actor>]", lambda other: Deed("swap", other=other))
rule(
    "deed",
    "$swap $their $hand (for | with) (that | the hand) of <actor>",
    lambda other: Deed("swap", other=other),
)
rule("deed", "$swap $cards with <actor> , (the | $their) whole hand", lambda other: Deed("swap", other=other))
rule("deed", "$swap with <actor>", lambda other: Deed("swap", other=other))
rule("deed", "$swap $their $hand (for | with) <whose> [hand]", lambda other: Deed("swap", other=other))
rule(
    "deed",
    "$swap <count> with <actor>",
    lambda count, other: Deed("exchange", amount=count.amount, other=other),
)
for _side in ("left", "right"):
    means(
        "towards", f"[one [place | seat | player | spot]] [(to | on) (the | $their)] {_side}", Person(_side)
    )
means("towards", "[one (place | seat | player)] clockwise", Person("left"))
means(
    "towards",
    "[one (place | seat | player)] ((anti | counter) clockwise | anticlockwise | counterclockwise)",
    Person("right"),
)
means(
    "towards",
    "[on | along | round | around] [one (place | seat | player)] in the direction of play"
    " | [one (place | seat | player)] (on | along | round | around | forward"
    " | forwards) [one [place | seat]]",
    NEXT,
)
means(
    "towards",
    "[one (place | seat | player)] (back | backwards | against the direction of play)",
    Person("previous"),
)
means("towards", "across [the table]", Person("opposite"))
rule("towards", "[on | along | over] to <actor>")
_GIVE = "(pass~ [on] | give~ [away] | hand~ [over | on] | move~ | send~)"
rule(
    "deed",
    f"({_GIVE} | rotate~ | shift~ | slide~) {_HANDS} <towards>",
    lambda other: Deed("pass_hand", other=other),
)
rule(
    "deed",
    f"$swap {_HANDS} <towards>",
    lambda other: (
        Deed("pass_hand", other=other) if other in (Person("left"), Person("right"), NEXT) else None
    ),
)
means("deed", "rotate~ [the | all] hands", Deed("rotate", other=NEXT))


def _batch(count: Count | None, things: Things | None, way: str) -> Deed | None:
    """Some pieces out of a hand."""
    if count:
        return Deed("", amount=count.amount, way=way, only=count.only)
    if things and things.named and things.pieces != IT and not things.both:
        return Deed("", things, "all" if things.plural else 1, way=way)
    return None


means("pick", "$chosen", "chosen")
means("pick", "[chosen | picked] $random", "random")
rule(
    "batch",
    "<count> [from $their hand] [<pick>] [from $their hand]",
    lambda count, way: _batch(count, None, way or ""),
)
rule(
    "batch",
    "<NUMBER> of $their $cards , [<pick>]",
    lambda number, way: _batch(Count(number), None, way or ""),
)
rule(
    "batch",
    "(a | <NUMBER>) (random | randomly chosen) $pieces [from $their hand]",
    lambda number: _batch(Count(number or 1), None, "random"),
)
rule(
    "batch",
    "any (<NUMBER> | other) $pieces [from $their hand] [<pick>] | any $card [from $their hand] [<pick>]",
    lambda number, a, b: _batch(Count(1 if number is None else number), None, a or b or "chosen"),
)
rule("batch", "<things> [$in_hand]", lambda things: _batch(None, things, ""))
rule(
    "batch",
    "<NUMBER> <noun> [$in_hand]",
    lambda number, noun: (
        Deed("", Things(noun.pieces), number) if noun.named and (noun.plural or number == 1) else None
    ),
)


def _gives(
    batch: Deed, other: Person | Whoever | None, way: str | None = None, usual: int | None = None
) -> Deed:
    return replace(batch, verb="give", other=other, way=way or batch.way, usual=usual)


rule("deed", f"{_GIVE} <batch> <towards> [<pick>]", _gives)
rule("deed", "(give~ | hand~ | pass~) <person> <batch>", lambda other, batch: _gives(batch, other))
rule("deed", "(dump~ | offload~) <batch> (on | onto) <actor>", _gives)
rule("deed", "give~ away <batch> | give~ <batch> away", lambda a, b: _gives(a or b, CHOSEN))
rule(
    "deed",
    "(pass~ [on] | $swap) <count> [each] [at the start [of (the | each | every) $deal]"
    " | (each | every | per) $deal] , [<usual>]",
    lambda count, usual: Deed("pass_on", amount=count.amount, usual=usual) if not count.extra else None,
)
rule("deed", "pass~ <towards>", lambda other: Deed("pass_on", other=other))
rule(
    "deed",
    "(take~ | steal~ | nick~ | pinch~ | $draw | pick~) <batch> (from | off | out of) (<actor>"
    " | <whose> hand) [<pick>]",
    lambda batch, a, b, way: replace(batch, verb="steal", other=a or b, way=way or batch.way),
)
_BACK = (
    "(back [(in | into | under | to | (on | at) the bottom of) <stock>]"
    " | (under | underneath | into | (on | at | to) the bottom of) <stock>)"
)
rule(
    "deed",
    f"put~ <batch> {_BACK} | return~ <batch> to [the bottom of] <stock>",
    lambda a, _1, _2, b, _3: replace(a or b, verb="put_back"),
)
rule("deed", "put~ back <batch>", lambda batch: replace(batch, verb="put_back"))
rule(
    "deed",
    "(discard~ | throw~ (away | out) | get~ rid of | dump~ | ditch~ | shed~) <batch> | throw~ <batch> away",
    lambda game, a, b: (
        None
        if (a or b).things and ((a or b).amount == 1 or game.has("trick"))
        else replace(a or b, verb="put_back")
    ),
)
rule(
    "deed",
    "(draw~ | get~ | take~ | $is dealt) a [whole] (new | fresh) hand [of <NUMBER> [$cards]]",
    lambda number: Deed("new_hand", amount="all" if number is None else number),
)
means("deed", "$swap $their $hand for a (new | fresh) one", Deed("new_hand", amount="all"))

_SHOW = "(show~ | reveal~)"
means("shown", "$their ($hand | $cards) | all [of] $their $cards | what (they | you) $has", "all")
rule(
    "shown",
    "<count> [from $their hand] | <NUMBER> of $their $cards",
    lambda count, number: count.amount if count else number,
)
means(
    "deed",
    f"{_SHOW} (it | that $card | $their last $card) [to (everyone [else] | the table | the others)]",
    Deed("show", amount="all", way="it"),
)
rule(
    "deed",
    f"{_SHOW} <shown> [to (<actor> | the table)]",
    lambda amount, other: Deed("show", amount=amount, other=other),
)
rule("deed", "show~ <person> <shown>", lambda other, amount: Deed("show", amount=amount, other=other))
_SEE = "(see~ | look~ at | peek~ at | (have~ | get~ | take~) a (look | peek) at)"
means("deed", f"{_SEE} (it | them)", Deed("see", other=YOU, way="it"))
rule("deed", f"{_SEE} <person> 's", lambda other: Deed("see", other=other), cost=1)
rule("deed", f"{_SEE} <whose> ($hand | $cards)", lambda other: Deed("see", other=other))
rule("deed", f"{_SEE} the ($hand | $cards) of <actor>", lambda other: Deed("see", other=other))
means(
    "deed",
    f"{_SEE} (each other 's | one another 's | all [the] | every) ($hand | $cards)",
    Deed("see", other=Person("everyone")),
)
_FACE_UP = (
    "(face up [on the table] | open | showing"
    " | visible [to (everyone [else] | all | [all] [the] [other] $players | the others)] | exposed"
    " | on the table | on show | revealed)"
)
means(
    "deed",
    "(play~ with | keep~ | lay~ | put~ | have~ | hold~) [$their | all [the] | the | everyone 's] ($hand"
    f" | $cards) {_FACE_UP} | keep~ (it | them) {_FACE_UP} | play~ (with [an] open $hand | open handed"
    f" | open [hands] | face up)",
    Deed("open"),
)
_HIDDEN = (
    "(hidden | secret | face down | private | out of sight | close to $their chest"
    " | to (themselves | yourself | ourselves) | concealed)"
)
means(
    "deed",
    "(play~ with | keep~ | hold~) [$their | all [the] | the] ($hand"
    f" | $cards) {_HIDDEN} [from (the others | each other | one another | everyone [else]"
    " | [the] other players | $their opponents | view)] | hide~ $their ($hand | $cards)"
    f" | keep~ them {_HIDDEN}"
    " | play~ with (hidden | secret | closed) (hands | $cards)",
    Deed("hide"),
)


# Choosing somebody, and making them do something
def _choice(person: Person | Whoever) -> bool:
    return person in (SOMEONE, A_PLAYER, ANYONE, ANOTHER, CHOSEN)


rule("chooses", "$choose <person>", lambda person: _choice(person) or None)
rule("deed", "<chooses>", lambda _: Deed("choose"))
rule(
    "deed",
    "(<chooses> , (who | to) | (choose~ | pick~ | decide~) (who | which ([other] $player"
    " | opponent))) <predicates>",
    lambda _, then: None if then.either else Deed("choose", then=then.items),
)
rule("deed", "(<chooses> | (choose~ | pick~) who) to skip", lambda _: Deed("skip", other=CHOSEN))
rule(
    "deed",
    f"(<chooses> | (choose~ | pick~) who) to $swap [{_HANDS}] with",
    lambda _: Deed("swap", other=CHOSEN),
)
rule("deed", "<chooses> to (give | pass) <batch> to", lambda _, batch: _gives(batch, CHOSEN))


@reads(
    "deed",
    "(make~ | have~) <person> <predicates>",
    "(force~ | cause~ | require~ | tell~ | get~) <person> to <predicates>",
)
def _makes(person: Person, then: Predicates) -> Deed | None:
    return None if then.either else Deed("make", other=person, then=then.items)


@reads("deed", "(let~ <person> | (allow~ | entitle~) <person> to) <predicates>")
def _lets(one: Person | None, two: Person | None, then: Predicates) -> Deed | None:
    allowed = tuple(replace(item, mood=item.mood or "gets to") for item in then.items)
    return None if then.either else Deed("make", other=one or two, then=allowed)


means("gain", f"{_ANOTHER} ($turn | play)", Deed("again", amount=1))
rule("gain", "<NUMBER> $more $turns", lambda number: Deed("again", amount=number))
rule("gain", "<points>", lambda points: scores(points))
rule(
    "deed",
    "((give~ | get~ | earn~ | win~ | buy~ | grant~ | score~) <person> | entitle~ <person> to) <gain>",
    lambda a, b, gain: Deed("make", other=a or b, then=in_turn(gain)),
)
means("loss", "$a_turn", Deed("miss", amount=1))
means("loss", "the game", Deed("lose"))
rule(
    "loss",
    "<points>",
    lambda points: (
        scores(points._replace(verb="penalty"))
        if points.verb != "bonus" and isinstance(points.amount, int) and points.amount > 0
        else None
    ),
)
rule(
    "loss",
    "<NUMBER>",
    lambda game, number: (
        scores(Points(number, "penalty"))
        if number >= 5 or not game.has("stock") or game.has("trick")
        else None
    ),
)
rule(
    "loss",
    "<count> [<source>]",
    lambda count, _: None if count.bare else Deed("draw", amount=count.amount, way="extra"),
)
rule(
    "deed",
    "(cost~ | lose~) <person> <loss>",
    lambda person, loss: Deed("make", other=person, then=in_turn(loss)),
)

rule(
    "deed",
    "force~ a (<NUMBER> $card (draw | pick up) | draw [of] <NUMBER> [$cards]) on <person>",
    lambda a, b, person: Deed("make", other=person, then=in_turn(Deed("draw", amount=b if a is None else a))),
)
