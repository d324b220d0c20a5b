"""Pieces: "a queen", "red sevens", "anything but an eight", "the double six"."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from turnout.core.sentences.clauses import IT, ONES, Noun, Things
from turnout.core.sentences.grammar.productions import means, reads, rule
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import Pieces
from turnout.core.sentences.refusals import Unreadable


def _some(game: Lexicon, pieces: Pieces) -> Pieces:
    if not pieces:
        raise Unreadable(f"This deck has no such {game.noun}.")
    return pieces


def _ones(noun: Noun) -> Pieces:
    return noun.pieces if noun.pieces.traits else Pieces.of(noun.pieces.kinds, ONES)


def without_ones(pieces: Pieces) -> Pieces:
    """In "queens except the red ones", the exception itself says which they are of."""
    return Pieces.of(pieces.kinds) if pieces.traits == {ONES} else pieces


def _trait(name: str, pattern: str, *traits: str) -> None:
    def having(game: Lexicon, *_: object) -> Noun:
        pieces = Pieces(frozenset())
        for trait in traits:
            pieces |= game.having(trait)
        return Noun(pieces)

    rule(name, pattern, having)


# One name: a word of the deck, with any words before and after it that narrow it.
rule("noun", "<TERM>")
rule("noun", "$card", lambda game: Noun(game.everything, named=False))
rule("noun", "$cards", lambda game: Noun(game.everything, plural=True, named=False))
rule(
    "noun",
    "black (lady | maria) | lady",
    lambda game: (
        Noun(pieces, facet="number", simple=False)
        if game.has("trick") and (pieces := game.called("queen", "spade"))
        else None
    ),
)
rule("noun", "wild | wildcard", lambda game: Noun(game.having("wild")))
rule("noun", "wilds | wildcards", lambda game: Noun(game.having("wild"), plural=True))
rule("noun", "number <TERM>", lambda term: replace(term, number=None) if term.facet == "number" else None)
rule("modifier", "<TERM>", lambda term: term if not term.plural or term.facet == "suit" else None)
rule("modifier", "non <TERM>", lambda game, term: Noun(_some(game, game.everything - term.pieces)))
rule("noun", "non <TERM>", lambda game, term: Noun(_some(game, game.everything - term.pieces), term.plural))
_trait("modifier", "wild", "wild")
_trait("modifier", "non wild | tame", "not wild")
_trait("modifier", "playable | legal | valid | matching", "playable")
_trait("modifier", "identical | exact same | exactly the same | very same", "identical")
_trait("modifier", "higher | bigger | larger", "higher")
_trait("modifier", "lower | smaller", "lower")
_trait("modifier", "(highest | biggest | largest | heaviest) [ranking | numbered | value]", "highest")
_trait("modifier", "(lowest | smallest | lightest) [ranking | numbered | value]", "lowest")
rule(
    "noun",
    "<modifier> ones",
    lambda game, modifier: (
        replace(modifier, pieces=_ones(modifier), plural=True, simple=False)
        if modifier.facet not in ("number", "suit") and not game.has_blanks  # "the double ones"
        else None
    ),
    cost=-1,
)
rule(
    "determined",
    "[all] the <modifier> ones",
    lambda modifier: Things(_ones(modifier), plural=True, how="the") if modifier.facet == "suit" else None,
)
rule(
    "noun",
    "<modifier> one",
    lambda game, modifier: (
        replace(modifier, pieces=_ones(modifier), simple=False)
        if modifier.facet not in ("number", "suit") and modifier.named and not game.has_blanks
        else None
    ),
)
rule(
    "determined",
    "([all] the | any) (ones | one) <quality>",
    lambda quality: Things(_ones(quality), plural=True, how="the") if quality.named else None,
    cost=-1,
)
rule("modifier", "single", lambda game: Noun(game.everything, named=False))


@reads("modifier", "<modifier> (; | , (or | and)) <TERM>")
def _modifiers(first: Noun, second: Noun) -> Noun | None:
    if first.facet != second.facet or second.plural or first.pieces.traits or second.number is not None:
        return None
    return Noun(first.pieces | second.pieces, facet=first.facet, simple=False)


@reads("noun", "<modifier> <noun>")
def _narrowed(game: Lexicon, modifier: Noun, noun: Noun) -> Noun | None:
    if modifier.number is not None and noun.number is not None:
        return Noun(_some(game, game.pair(modifier, noun)), facet="number", simple=False)
    if modifier.number is not None and (noun.plural or noun.named):  # "two red cards" counts them
        return None
    if (
        modifier.facet in ("number", "suit") and modifier.facet == noun.facet
    ):  # "jack queen" is a list without its comma
        return None
    pieces = _some(game, modifier.pieces & noun.pieces)
    return Noun(pieces, noun.plural, modifier.named or noun.named, modifier.facet, modifier.number, False)


rule("suits", "<TERM>", lambda term: term if term.facet == "suit" else None)
rule(
    "suits",
    "<suits> , [or | and] <TERM>",
    lambda a, b: Noun(a.pieces | b.pieces) if b.facet == "suit" else None,
)
rule("ranks", "<TERM>", lambda term: term if term.facet == "number" else None)


@reads("ranks", "<ranks> , [or | and] <TERM>")
def _ranks(first: Noun, second: Noun) -> Noun | None:
    if second.facet != "number" or first.plural != second.plural:
        return None
    return Noun(first.pieces | second.pieces, second.plural, facet="number", simple=False, both=True)


@reads("noun", "<ranks> (of | in) <suits>")
def _of_suit(game: Lexicon, ranks: Noun, suits: Noun) -> Noun:
    pieces = _some(game, ranks.pieces & suits.pieces)
    return Noun(pieces, ranks.plural, facet="number", simple=False, both=ranks.both and not ranks.plural)


@reads("noun", "<modifier> <ranks>")
def _narrowed_ranks(game: Lexicon, modifier: Noun, ranks: Noun) -> Noun | None:
    if ranks.simple or modifier.facet == "number":
        return None
    return replace(ranks, pieces=_some(game, modifier.pieces & ranks.pieces), facet=modifier.facet)


@reads("noun", "<noun> <quality>")
def _qualified(game: Lexicon, noun: Noun, quality: Noun) -> Noun:
    pieces = _some(game, noun.pieces & quality.pieces)
    return replace(noun, pieces=pieces, named=noun.named or quality.named, simple=False)


_TOP = "($top | it)"
rule(
    "quality",
    "(of | in) any (colour | suit | rank | number | kind | value | sort)"
    " | (whatever | regardless of | no matter [what]) [the | its | their] (colour | suit)",
    lambda game: Noun(game.everything, named=False),
)
for _names, _what in (("number | rank | value", "number"), ("suit", "suit"), ("colour", "colour")):
    _trait("quality", f"(of | with | in | that $has) the same ({_names}) [as {_TOP}]", f"same {_what}")
    _trait(
        "quality",
        f"(of | with | in) (a different | another) ({_names}) [(from | to) {_TOP}]",
        f"not same {_what}",
    )
    _trait("modifier", f"same ({_names})", f"same {_what}")
_trait("quality", f"[(that | which) $is] (higher | bigger) than {_TOP}", "higher")
_trait("quality", f"[(that | which) $is] (lower | smaller) than {_TOP}", "lower")
_ONE = "[(that | which) $is] [exactly] (one | 1) [number | rank]"
_trait(
    "quality",
    f"{_ONE} (higher | above | more | up) [in (number | rank | value)] [[than] {_TOP}]",
    "one higher",
)
_trait(
    "quality",
    f"{_ONE} (lower | below | less | down) [in (number | rank | value)] [[than] {_TOP}]",
    "one lower",
)
_trait(
    "quality",
    f"{_ONE} ((higher | above | up) or [one | 1] (lower | below | down)"
    " | (lower | below) or [one | 1] (higher | above))"
    f" [in (number | rank | value)] [[than] {_TOP}]",
    "one higher",
    "one lower",
)
_trait("quality", f"[(that | which) $is] (identical to | exactly the same as) {_TOP}", "identical")
_trait(
    "quality",
    "$fits",
    "playable",
)
_trait(
    "quality",
    "[that | which] ((they | you) [have] [just] (drew | drawn | picked up)"
    " | [$is] just (drawn | picked up) | (have~ just been | $is) (drawn | picked up))",
    "drawn",
)
_trait("modifier", "drawn", "drawn")
_trait("quality", "of (that | its) (number | rank)", "same number")
_CURRENT = (
    "the (current | right | named | called) (colour | suit)"
    " | the (colour | suit) (to follow | in play | being played)"
)
_trait(
    "quality",
    f"(of | in) ({_CURRENT}) | (that (match~ | follow~) | matching) ({_CURRENT} | the (colour | suit))",
    "following",
)
_trait("modifier", "matching (colour | suit)", "following")
rule(
    "determined",
    f"{_CURRENT} | the (colour | suit)",
    lambda game: Things(game.having("following")) if game.has("discards") else None,
)
_trait("quality", "of the next (rank | number) (up | higher)", "one higher")
_trait("quality", "of the next (rank | number) (down | lower)", "one lower")
_trait("quality", "of (that | its) suit", "same suit")
_trait("quality", "of (that | its) colour", "same colour")
_trait("quality", "(that | which) $is wild", "wild")
_trait("quality", "(that | which) $is not wild", "not wild")
rule(
    "quality",
    "(with | showing | (that | which) ($has | show~ | carry~)) [a | an"
    " | any] <TERM> [$on_it | [(on | in | at) [either | one]] (end | half | side)]",
    lambda term: Noun(term.pieces),
)
rule(
    "quality",
    "(without [a | an | any] | (with | showing | (that | which) ($has | show~)) no"
    " | (that | which) (do~ not (have | show) | have~ not got) [a | an | any]) <TERM> [$on_it]",
    lambda game, term: Noun(game.everything - term.pieces),
)
rule(
    "features",
    "[a | an] <TERM> [, and | ;] [a | an] <TERM>",
    lambda game, one, two: (
        Noun(one.pieces & two.pieces)
        if one.facet == two.facet == ("number" if game.has_blanks else "route")
        and one != two
        and not (game.has_blanks and two.plural)
        else None
    ),
)
rule(
    "features",
    "<features> , [and] [a | an] <TERM>",
    lambda some, one: Noun(some.pieces & one.pieces) if one.facet == "route" else None,
)
rule(
    "quality",
    "(with | showing | (that | which) ($has | show~ | carry~)) [both] <features> [$on_it]",
    cost=-1,
)
rule(
    "quality",
    "(with | showing | (that | which) ($has | show~ | carry~)) all (three | 3) [routes | kinds of route"
    " | types of route] [$on_it]",
    lambda game: game.with_routes(3),
)


@reads(
    "quality",
    "((with | showing | (that | which) ($has | show~)) ($only | nothing but) | (that | which) $only ($has"
    " | show~))"
    " (<features> | [a | an] <TERM>) [$on_it]",
)
def _with_only(game: Lexicon, several: Noun | None, one: Noun | None) -> Noun | None:
    noun = several or one
    if noun is None or (one and one.facet != "route"):
        return None
    routes = [game.of(word.kinds) for word in game.words("route")]
    pieces = noun.pieces
    for other in (route for route in routes if noun.pieces - route):
        pieces -= other
    return Noun(_some(game, pieces))


rule("modifier", "<TERM> only", lambda game, term: _with_only(game, None, term))
rule("quality", "(that | which) $is <things>", lambda things: Noun(things.pieces))
rule("quality", "(that | which) $is not <things>", lambda game, things: Noun(game.everything - things.pieces))
rule(
    "quality",
    "(with | of | that $has) an <TERM> (number | rank | value)",
    lambda term: None if term.facet or term.plural else Noun(term.pieces),
)
rule("quality", "numbered <ranks>", lambda ranks: Noun(ranks.pieces))


def _range(name: str, pattern: str, low: int | None, high: int | None) -> None:
    """The bounds are how far from the rank that is named."""

    def between(game: Lexicon, term: Noun) -> Noun | None:
        if (rank := game.rank(term)) is None:
            return None
        pieces = game.ranked(None if low is None else rank + low, None if high is None else rank + high)
        return Noun(_some(game, pieces), term.plural and name == "noun", simple=False)

    rule(name, pattern, between)


_range("quality", "[(that | which) $is] (higher than | above | over | bigger than) [a | an] <TERM>", 1, None)
_range(
    "quality", "[(that | which) $is] (lower than | below | under | smaller than) [a | an] <TERM>", None, -1
)
for _name, _before in (("noun", ""), ("quality", "(numbered | of)")):
    _range(_name, f"{_before} <TERM> (or | and) (higher | above | over | up)", 0, None)
    _range(_name, f"{_before} <TERM> (or | and) (lower | below | under)", None, 0)


@reads("noun", "<TERM> (to | through | thru) <TERM>")
@reads(
    "quality",
    "(from | numbered | ranked | of rank) <TERM> (to | through) <TERM>",
    "[numbered | ranked] between <TERM> and <TERM> inclusive",
)
def _stretch(game: Lexicon, first: Noun, last: Noun) -> Noun | None:
    low, high = game.rank(first), game.rank(last)
    if low is None or high is None or low >= high:
        return None
    return Noun(game.ranked(low, high), plural=True, simple=False)


@reads(
    "quality",
    "(with | (that | which) $has | totalling | totaling | worth) [a total of] <bound> (pips | spots"
    " | dots) [in (all | total) | on it]",
)
def _with_pips(game: Lexicon, bound: tuple[str, int]) -> Noun:
    return Noun(_some(game, game.with_pips(*bound)))


rule(
    "quality",
    "(whose [two] (pips | spots | halves | ends | numbers | sides) | that | which) (total~ | add~ up to"
    " | sum~ to | come~ to) <bound>",
    _with_pips,
)
rule("quality", "of (a | any) <TERM> suit", lambda term: Noun(term.pieces) if not term.facet else None)
rule("quality", "(of | in) the <TERM> suit", lambda term: Noun(term.pieces) if term.facet == "suit" else None)
_trait("quality", "of its own suit", "same suit")

# Several names under one article.
rule("nouns", "<noun>")


def _listed(first: Noun, second: Noun, both: bool) -> Noun | None:
    if not first.named or not second.named:
        return None
    # In "a red or blue seven" and "the split and switch tiles", the last word serves both.
    if (
        first.facet
        and first.facet == second.facet
        and not second.simple
        and not first.plural
        and first.simple
    ):
        return None
    plural = first.plural or second.plural
    number = None if plural else first.number
    both = (both or first.both) and not plural
    return Noun(
        first.pieces | second.pieces, plural, True, first.facet, number, first.simple and second.simple, both
    )


rule("nouns", "<nouns> , (or | nor) <noun>", lambda first, second: _listed(first, second, False))
rule("nouns", "<nouns> , and <noun>", lambda first, second: _listed(first, second, True))
rule(
    "nouns",
    "<nouns> <noun>",
    lambda first, second: (
        _listed(first, second, False)
        if first.plural and second.plural and first.facet == second.facet == "number"
        else None
    ),
)
rule("nouns", "<nouns> ; <noun>", lambda first, second: _listed(first, second, False))


def _things(noun: Noun, how: str = "", count: int | None = None) -> Things:
    return Things(noun.pieces, noun.named, noun.plural, count, how, noun.both)  # type: ignore[arg-type]


rule(
    "determined",
    "[either] (a | an) <nouns>",
    lambda noun: None if noun.plural and noun.simple else replace(_things(noun), single=True),
)
rule("determined", "(any | either) [of the | one of the] <nouns>", lambda noun: _things(noun, "any"))
rule("determined", "($each | one of (the | $their) | each of the) <nouns>", lambda noun: _things(noun))


def the_one_meant(game: Lexicon, noun: Noun) -> Noun:
    """Where pieces are won in tricks, "the queen" is one that everybody knows: the one that counts."""
    if (
        not game.has("trick")
        or noun.plural
        or noun.facet != "number"
        or not noun.simple
        or len(noun.pieces.kinds) == 1
    ):
        return noun
    worths = sorted((game.vocabulary.worths.get(kind, 0), kind) for kind in noun.pieces.kinds)
    if worths[-1][0] <= max(1, worths[-2][0]):
        raise Unreadable("Say which, with its suit. For all of them, use the plural.")
    return replace(noun, pieces=game.of(frozenset([worths[-1][1]])))


rule("determined", "the <nouns>", lambda game, noun: _things(the_one_meant(game, noun), "the"))
rule("determined", "$their <nouns>", lambda noun: _things(noun, "own"))
rule("determined", "(all [of] [the | $their] | both [the]) <nouns>", lambda noun: _things(noun, "all"))
rule(
    "determined",
    "all [of] ($their | the) (other | remaining) <nouns>",
    lambda noun: _things(noun, "all") if noun.pieces.traits else None,
)
rule(
    "determined",
    "<determined> [that] (they | you | the [first] $player) $has",
    lambda things: things if things.pieces.traits & {"highest", "lowest"} else None,
)
rule(
    "determined",
    "(any | whatever | whichever) <nouns> (you | they) (like | want | fancy | choose | wish)",
    lambda noun: _things(noun, "any") if noun.named else None,
)
rule("determined", "another <nouns>", lambda noun: _things(noun, "another"))
rule(
    "determined",
    "([all] [the] | any | $each) (other | remaining) <nouns>",
    lambda noun: _things(noun, "other"),
)
rule(
    "determined",
    "everything else | anything else | [all] the rest",
    lambda game: Things(game.everything, False, how="other"),
)
rule(
    "determined",
    "anything [at all] | everything | (whatever [$card] | what | anything | any $card) (you | they) (like"
    " | want | fancy | choose)"
    " | any $card at all | whatever",
    lambda game: Things(game.everything, False, how="any"),
)
rule("determined", "(something | anything) <quality>", lambda quality: Things(quality.pieces))
rule("determined", f"(any | one) (of | in) ({_CURRENT})", lambda game: Things(game.having("following")))


def _both_of_suit(game: Lexicon, ranks: Noun, last: Noun, suits: Noun, both: bool = False) -> Things | None:
    """In "the ace or the king of spades", the suit serves both."""
    if last.facet != "number" or ranks.plural or last.plural:
        return None
    with suppress(Unreadable):
        if not the_one_meant(game, ranks).pieces & suits.pieces:  # "the queen and the jack of diamonds"
            return None
    return Things(_some(game, (ranks.pieces | last.pieces) & suits.pieces), how="the", both=both)


rule("the_ranks", "the <ranks>")
rule("the_ranks", "<the_ranks> ; the <TERM>", _ranks)
rule("determined", "<the_ranks> , (or | nor) the <TERM> of <suits>", _both_of_suit, cost=-1)
rule(
    "determined",
    "<the_ranks> , and the <TERM> of <suits>",
    lambda game, *nouns: _both_of_suit(game, nouns[0], nouns[1], nouns[2], True),
    cost=-1,
)

rule("determined", "something", lambda game: Things(game.everything, False))


@reads("determined", "(all [the] | the) <NUMBER> <noun>")
def _all_of(game: Lexicon, count: int, noun: Noun) -> Things | None:
    if not noun.plural:
        return None
    if game.copies(noun.pieces) != count:
        raise Unreadable(f"This deck has {game.copies(noun.pieces)} of those, not {count}.")
    return _things(noun, "all")


rule("listed", "<determined>")
rule("listed", "[any] <POINTS>", _things, cost=1)
rule(
    "listed",
    "<nouns>",
    lambda game, noun: _things(the_one_meant(game, noun)) if noun.number is None else None,
)


def _together(first: Things, second: Things, both: bool) -> Things | None:
    if not first.named or not second.named or "other" in (first.how, second.how):
        return None
    plural = first.plural or second.plural
    both = first.both or second.both or (both and not (first.plural and second.plural))
    return Things(first.pieces | second.pieces, True, plural, None, first.how, both)


rule("listed", "<listed> , (or | nor) <determined>", lambda first, second: _together(first, second, False))
rule("listed", "<listed> , (and | plus) <determined>", lambda first, second: _together(first, second, True))
rule("listed", "<listed> ; <determined>", lambda first, second: _together(first, second, False))

rule("things", "<listed>")
means(
    "things",
    "it | them | her | one | that one | that $card | this $card | those [$cards] | such a $card"
    " | one of (them | those)",
    Things(IT),
)


@reads("things", "<listed> , (but [not] | except [for] | other than | apart from | besides) <listed>")
def _except(game: Lexicon, things: Things, left_out: Things) -> Things:
    rest = things.pieces - without_ones(left_out.pieces)
    if rest == things.pieces:
        raise Unreadable("The exception leaves nothing out.")
    return replace(things, pieces=_some(game, rest), named=True)


rule(
    "things",
    "<listed> , (but [not] | except [for] | other than | apart from) (a | an | the) <TERM> one",
    lambda game, things, term: (
        _except(game, things, Things(term.pieces))
        if term.facet == "suit" and not things.pieces & game.called("one")
        else None
    ),
)

# As a subject, a figure needs no article: "7 skips".
rule("subject", "<things>", lambda things: None if things.pieces == IT else things)
rule("subject", "<nouns>", lambda noun: _things(noun) if noun.number is not None else None)
means("subject", "it | they | that $card | (those | these) [$cards]", Things(IT), cost=1)
