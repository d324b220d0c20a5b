"""A rule means the same inside a helper, and one that cannot mean what it says is refused."""

import pytest
import yaml
from support.small_games import CARDS, after, moves_of, problems_of, small_game, texts

import turnout

HELPERS = """
define:
  is_it(card, kind): card == kind
  among(card, kinds): card in kinds
  has(card, word): card.colour == word
  whose(seat): count(seat(seat).hand)
"""


def doing(*effects):
    return {"go": {"do": [yaml.safe_load(effect) for effect in effects]}}


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("{is_it(top(pile), 'red-4')} {is_it(top(pile), red-1)}", "yes no"),
        ("{among(top(pile), ['red-1', 'red-4'])}", "yes"),
        ("{has(first(c for c in pile), blue)}", "yes"),
        ("{is_it(top(pile), 'red-4' if round == 1 else 'red-1')}", "yes"),
        ("{me} has {10 // (round - 1)} of {count(pile)}", "Seat 0 has something of 2"),
        ("{0 or 3} {round or 3} {round and 3}", "3 1 yes"),
        ("{count([[1], [2, 3]][1])}", "2"),
    ],
)
def test_a_value_is_the_same_through_a_helper(words, said):
    assert texts(after(yaml.safe_dump({"say": words}), more=HELPERS), 0)[-1] == said


@pytest.mark.parametrize(
    ("more", "complaint"),
    [
        ("define: {f(card): card.number + nmber}", "'nmber' is not a name"),
        ("define: {f(card): card.nmber}", "has a 'nmber'. Did you mean 'number'?"),
        ("define: {f(cards): cuont(cards)}", "called 'cuont'. Did you mean 'count'?"),
        ("routines: {r: {of: [card], do: [{move: card, from: stock, to: plie}]}}", "'plie' is not a name"),
        ("routines: {r: {of: [who], do: [{when: who.hand and nope, end: turn}]}}", "'nope' is not a name"),
        (
            "routines: {r: {of: [all], do: [{for_each: c, in: all, do: [{set: nope, to: c}]}]}}",
            "'nope' is not a var",
        ),
    ],
)
def test_an_unused_helper_or_routine_has_its_names_checked(more, complaint):
    (problem,) = problems_of(more)
    assert complaint in problem


def test_an_unused_helper_that_is_sound_is_accepted():
    assert small_game(define={"f(cards, p)": "[c for c in cards if c != red-1 and can(wait, p) and p.hand]"})


@pytest.mark.parametrize(
    "inner",
    [
        "{for_each: c, in: pile, do: [{let: k, be: k + c.number}]}",
        "{repeat: 2, do: [{let: k, be: k + 1}, {say: '{k}'}]}",
        "{if: pile, then: [{let: k, be: 5}]}",
    ],
)
def test_let_cannot_change_an_outer_name(inner):
    (problem,) = problems_of(actions=doing("{let: k, be: 0}", inner, "{say: '{k}'}"))
    assert "declare 'k' under 'vars'" in problem


def test_let_may_name_anew_where_nothing_is_lost():
    effects = (
        "{let: k, be: 1}",
        "{let: k, be: k + 1}",
        "{for_each: c, in: pile, do: [{let: k, be: c.number, say: '{k}'}]}",
    )
    assert texts(after(*effects, "{say: '{k}'}"), 0)[-3:] == ["3", "4", "2"]


@pytest.mark.parametrize(
    "score",
    [
        "sum(c.colour == red and c.number for c in me.hand)",
        "max(worth(c) for c in me.hand)",
        "top(pile).colour == red and top(pile).number",
    ],
)
def test_and_is_not_taken_for_the_number_after_it(score):
    (problem,) = problems_of("define: {worth(c): c.colour == red and c.number}", scoring={"score": score})
    assert "'and' gives true or false" in problem


def test_or_between_seats_that_are_always_there_is_refused():
    assert "always 'me + 1'" in problems_of(actions=doing("{next: me + 1 or me - 1}"))[0]


@pytest.mark.parametrize("offer", ["[rock, paper]", "['rock', 'paper']", """["'rock'", "'paper'"]"""])
def test_a_list_of_new_words_can_be_chosen_from(offer):
    action = (
        f"  go:\n    choose: [{{id: pick, from: {offer}}}]\n    do: [{{when: pick == 'rock', end: turn}}]"
    )
    game = turnout.load(turnout.RuleText(CARDS + action)).new_game()
    assert moves_of(game) == ["go pick=paper", "go pick=rock"]


def test_a_slip_among_names_is_not_taken_for_a_word():
    more = "vars: {low: 1, high: 2}\nactions: {go: {choose: [{id: pick, from: '[low, hihg]'}]}}"
    assert "Did you mean 'high'?" in problems_of(more)[0]


def test_a_slip_among_the_decks_words_is_not_taken_for_a_new_one():
    assert (
        "Did you mean 'blue'?" in problems_of("actions: {go: {choose: [{id: pick, from: '[red, bleu]'}]}}")[0]
    )
