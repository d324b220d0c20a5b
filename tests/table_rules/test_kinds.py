"""The kinds of table rule that are not `when`, and what each carries with it."""

import pytest
from support.table_rules import (
    COLOURS,
    DOMINOES,
    EIGHTS,
    NOUGHTS,
    RIVERS,
    hands,
    house_rule,
    legal,
    load,
    played,
)

import turnout

HAND = "{discard: [5-hearts], hand: [[8-spades, K-hearts, J-spades, 5-clubs], [3-clubs, 4-clubs]]}"
FOLLOWING = (
    "{phase: tricks, trick_number: 5, trick: [6-clubs], hand: [[%s], [3-clubs], [4-clubs], [5-clubs]]}"
)
LEADING = "{phase: tricks, trick_number: 5, hand: [[%s], [3-clubs], [4-clubs], [5-clubs]]}"
ANY_JACK = "{allow: plays, if: piece is jack, despite: matching}"
NO_QUEEN = "{forbid: leads, if: piece is queen}"


@pytest.mark.parametrize(
    ("rule", "moves"),
    [
        ("{forbid: plays, if: piece is king}", ["5-clubs", "8-spades", "draw"]),
        ("{forbid: plays, if: wild(piece), unless_forced: true}", ["5-clubs", "K-hearts", "draw"]),
        (
            "{allow: plays, if: piece is jack and top_piece is red}",
            ["5-clubs", "8-spades", "J-spades", "K-hearts", "draw"],
        ),
        ("{allow: passes}", ["5-clubs", "8-spades", "K-hearts", "draw", "pass"]),
        ("{must: plays}", ["5-clubs", "8-spades", "K-hearts"]),
        ("{must: plays, which: piece is king}", ["K-hearts"]),
        ("{must: plays, which: piece is jack}", ["5-clubs", "8-spades", "K-hearts", "draw"]),
        ("{not_wild: piece is eight}", ["5-clubs", "K-hearts", "draw"]),
    ],
)
def test_which_moves_are_open(rule, moves):
    assert legal(played(load(EIGHTS, rule), HAND)) == moves


@pytest.mark.parametrize(
    ("rule", "given", "moves"),
    [
        (ANY_JACK, FOLLOWING % "J-spades, 2-clubs, 2-hearts", ["2-clubs", "J-spades"]),
        (ANY_JACK, FOLLOWING % "J-spades, 2-hearts", ["2-hearts", "J-spades"]),
        (NO_QUEEN, LEADING % "Q-spades, 2-hearts", ["2-hearts"]),
        (NO_QUEEN, LEADING % "Q-spades", ["Q-spades"]),
        (
            "{allow: leads, if: piece is ace}",
            LEADING % "A-hearts, 2-hearts, 2-spades",
            ["2-spades", "A-hearts"],
        ),
    ],
)
def test_in_a_trick_game_what_is_allowed_is_never_forced_and_a_move_always_remains(rule, given, moves):
    assert legal(played(load("hearts", rule), given)) == moves


def test_a_refusal_cites_the_rule_in_its_own_words():
    game = played(load(EIGHTS, "{id: kings, forbid: plays, if: piece is king, about: 'No {kings}'}"), HAND)
    with pytest.raises(turnout.IllegalMove, match=r"^No \{kings\}\.$") as refused:
        game.play({"action": "play", "piece": "K-hearts"})
    assert (refused.value.rule, refused.value.house_rule) == ("kings", "ours")


def test_a_player_who_may_not_draw_may_pass_and_the_game_still_ends():
    rules = load(EIGHTS, "{forbid: draws, if: held(me) >= 2}")
    game = played(
        rules, "{discard: [5-hearts], hand: [[2-clubs, 3-clubs], [2-spades, 3-spades]]}", *["pass"] * 3
    )
    assert game.result["scores"] == [5, 5]


def test_before_the_first_domino_there_is_no_double_on_top():
    rules = load(DOMINOES, "{forbid: plays, if: top_piece is double and piece is five}")
    given = "{hand: [[5-5, 1-2], [4-5, 0-0], [5-6]]}"
    assert legal(played(rules, given)) == ["1-2", "5-5"]
    assert played(rules, given, "5-5").result["reason"] == "blocked"


def test_a_game_with_no_draw_is_given_one():
    rules = load(DOMINOES, "{must: draws, unless: can_play}")
    given = "{line: [1-4], left_end: 1, right_end: 4, hand: [[2-2], [3-3]], stock: [1-1, 5-5]}"
    assert [legal(played(rules, given, *["draw"] * n)) for n in range(3)] == [["draw"], ["draw"], ["1-1"]]


def test_an_identical_card_can_be_allowed_out_of_turn():
    rules = load(COLOURS, "{allow: plays, if: piece == top_piece, out_of_turn: true}")
    game = played(rules, "{discard: [red-2], hand: [[red-1], [red-3], [red-2, red-4]], turn: 0}")
    assert (legal(game, 1), legal(game, 2)) == ([], ["red-2"])


def test_a_wild_card_names_the_suit_and_counts_what_it_did():
    rules = load(EIGHTS, "{wild: piece is jack}")
    assert played(rules, HAND, "{piece: J-spades, suit: clubs}").position()["suit_to_follow"] == "clubs"
    assert played(rules, HAND).scores() == [75, 7]


def test_a_card_can_name_the_colour_without_being_wild():
    rules = load(COLOURS, "{names_suit: piece is seven}")
    given = "{discard: [red-2], hand: [[red-7, blue-7, red-1], [red-3]], turn: 0}"
    assert "blue-7" not in legal(played(rules, given))
    assert played(rules, given, "{piece: red-7, colour: green}").position()["colour"] == "green"


@pytest.mark.parametrize(
    ("game", "rule", "given", "scores"),
    [
        (EIGHTS, "{counts: 2 * worth(piece), which: piece is spade}", HAND, [135, 7]),
        (DOMINOES, "{counts: 25, which: piece == '0-0'}", "{hand: [[0-0, 1-2], [3-3]]}", [28, 6]),
        (COLOURS, "{counts: 20, which: piece is special}", "{hand: [[caboose, red-1], [red-2]]}", [21, 1]),
    ],
)
def test_what_a_piece_counts(game, rule, given, scores):
    assert played(load(game, rule), given).scores() == scores


def test_the_narrower_rule_about_what_a_card_counts_stands():
    rules = load(EIGHTS, "{counts: 1, which: piece == 'J-spades'}", "{counts: 20, which: piece is spade}")
    assert played(rules, HAND).scores() == [36, 7]


def test_what_a_card_counts_neither_makes_nor_spoils_a_moon():
    rules = load("hearts", "{counts: -10, which: piece == 'J-diamonds'}")
    hearts = ", ".join(f"{rank}-hearts" for rank in [*range(2, 11), *"JQKA"])
    given = (
        "{phase: tricks, trick_number: 13, trick: [3-clubs, J-diamonds, Q-spades], "
        f"hand: [[5-clubs], [], [], []], won: [[{hearts}], [], [], []]}}"
    )
    assert played(rules, given, "5-clubs").position()["total"] == [-10, 26, 26, 26]


def test_a_trump_takes_the_trick():
    given = FOLLOWING.replace("[6-clubs]", "[A-clubs, 2-spades, K-clubs]") % "7-clubs, 8-clubs"
    assert played(load("hearts", "{trumps: piece is spade}"), given, "7-clubs").to_move == (2,)


@pytest.mark.parametrize(
    ("game", "rules", "players", "dealt"),
    [
        (EIGHTS, ["{deal: 10, if: player_count == 2}"], 2, [10, 10]),
        (EIGHTS, ["{deal: 10, if: player_count == 2}"], 3, [5, 5, 5]),
        (EIGHTS, ["{deal: 3, who: youngest}", "{deal: 6}"], 3, [3, 6, 6]),
        (COLOURS, ["{deal: dealt + 2, who: oldest}", "{deal: 10}"], 2, [10, 12]),
        ("private-stacks", ["{deal: 4}"], 2, [4, 4]),
    ],
)
def test_the_deal(game, rules, players, dealt):
    assert hands(load(game, *rules).new_game(players, seed=1)) == dealt


def test_a_deal_that_the_deck_cannot_cover_takes_seats_away():
    assert load(EIGHTS, "{deal: 10}").max_players == 5
    assert load(EIGHTS, "{deal: 10}", "{decks: 2}").max_players == 7


@pytest.mark.parametrize(
    ("game", "rules", "pieces"),
    [
        (RIVERS, ["{leave_out: piece is switch or piece is split}"], 98),
        (EIGHTS, ["{leave_out: piece is two}", "{decks: 2}", "{add: jokers, count: 3}"], 99),
        (COLOURS, ["{copies: 8, which: piece is caboose}", "{add: skip}"], 96),
    ],
)
def test_the_pieces_in_the_game(game, rules, pieces):
    assert load(game, *rules).new_game(seed=1).pieces().total() == pieces


def test_jokers_come_wild_and_a_later_word_on_them_stands():
    rules = load(EIGHTS, "{counts: 25, which: piece is joker}", "{add: joker}")
    game = played(
        rules, "{discard: [5-hearts], hand: [[joker, joker], [3-clubs]]}", "{piece: joker, suit: clubs}"
    )
    assert (game.scores(), legal(game)) == ([25, 3], ["3-clubs", "draw"])


def test_a_zero_that_a_patch_adds_goes_on_a_zero():
    zeros = house_rule(rest="changes: [{set: deck.pieces.numbers.each.number, to: 0..9}]\n")
    rules = turnout.load(COLOURS, house_rules=[zeros])
    assert "blue-0" in legal(played(rules, "{discard: [red-0], hand: [[blue-0], [red-3]], turn: 0}"))


def test_the_first_card_is_one_that_the_rule_accepts():
    rules = load(EIGHTS, "{first_piece: piece is picture_card}")
    assert {rules.new_game(seed=seed).position()["discard"][0][0] for seed in range(20)} == set("JQK")


def test_whoever_holds_the_highest_double_begins_if_anybody_holds_one():
    rules = load(DOMINOES, "{begins: most(max(number(each) for each in player.hand if each is double))}")
    assert played(rules, "{hand: [[5-6], [0-0], [1-1]]}").to_move == (2,)
    assert played(rules, "{hand: [[1-6], [5-6], [1-2]]}").to_move == (0,)


def test_noughts_have_a_fifth_mark_when_they_begin():
    cells = ([0, 0], [1, 0], [2, 0], [1, 1], [0, 1], [2, 1], [1, 2], [0, 2], [2, 2])
    game = played(load(NOUGHTS, "{begins: seat(1)}"), "{}", *(f"{{action: mark, cell: {c}}}" for c in cells))
    assert (game.result["reason"], game.position()["board"][0]["kind"]) == ("board-full", "o")


def test_partners_win_together_whatever_breaks_the_tie():
    rules = load(COLOURS, "{teams: 2, pooled: true}", beside=["youngest-wins-ties"])
    game = played(
        rules, "{discard: [red-2], hand: [[red-1], [red-3], [red-4, red-5], [red-6]], turn: 0}", "red-1"
    )
    assert game.result == {"winners": [0, 2], "scores": [2, 2, 2, 2], "reason": "went-out"}


def test_a_tie_goes_where_the_table_has_agreed():
    given = "{line: [1-4], left_end: 1, right_end: 4, hand: [[1-5, 0-2, 2-2], [3-3]]}"
    for rule, winners in (
        ("fewest(held(player))", [1]),
        ("youngest", [0]),
        ("whoever(held(player) == 2)", [0]),
    ):
        assert (
            played(load(DOMINOES, f"{{ties: {rule}}}"), given, "{piece: 1-5, end: 1}").result["winners"]
            == winners
        )


def test_settings_reach_what_a_game_declares():
    rules = load("hearts", "{setting: pieces_passed, to: 0}", "{match: {to: 50}}")
    assert (rules.new_game(seed=1).phase, rules.options["target"]) == ("tricks", 50)
    assert len(load(NOUGHTS, "{setting: board_size, to: 4}").new_game().legal_moves()) == 16
    assert hands(load(RIVERS, "{setting: turn_draw, to: 2}").new_game(2, seed=1)) == [12, 10]


def test_open_hands_are_seen_by_all():
    view = load(EIGHTS, "{open: hands}").new_game(2, seed=1).view(1)
    assert [len(seat["zones"]["hand"]["pieces"]) for seat in view["seats"]] == [7, 7]


@pytest.mark.parametrize(
    ("game", "rule", "words", "at"),
    [
        (EIGHTS, "{when: plays, if: piece is joker, then: [{draw: 5}]}", "'add: joker' would", "joker"),
        (EIGHTS, "{when: plays, if: piece is quen, then: [{draw: 5}]}", "Did you mean 'queen'", "quen"),
        (
            EIGHTS,
            "{when: plays, if: piece is two, then: [{draw: 1, who: nxt}]}",
            "'nxt' is not a name",
            "nxt",
        ),
        (EIGHTS, "{forbid: plays, if: held(me) > 1 and piece.colur == red}", "no 'colur'", "piece.colur"),
        (EIGHTS, "{when: play_s, then: [{draw: 1}]}", "no moment", "play_s"),
        (EIGHTS, "{when: plays, then: [{drow: 1}]}", "Did you mean 'draw'", "drow"),
        (EIGHTS, "{forbid: plays, if: piece is two and piece is three}", "can meet", "{"),
        (EIGHTS, "{stack: piece is two}", "nothing can stack", "{"),
        (COLOURS, "{when: plays, if: held(me) > 5 and held(me) < 3, then: [{again: me}]}", "can meet", "{"),
        (DOMINOES, "{when: wins_trick, then: [{score: 10}]}", "has no tricks", "{"),
        (EIGHTS, "{winner: most(count(most(count(most(1)))))}", "2 deep", "{"),
        (DOMINOES, "{deal: 30}", "only 28 dominoes", "{"),
        (DOMINOES, "{allow: plays, if: piece is double}", "no limit", "{"),
        ("hearts", "{when: plays, then: [{skip: next_player}]}", "everyone plays to it once", "{"),
        ("hearts", "{leave_out: piece is two}", "only 48 cards", "{"),
        (NOUGHTS, "{when: plays, then: [{score: 1}]}", "no scores", "{"),
    ],
)
def test_a_rule_that_cannot_be_played_is_refused_where_it_was_written(game, rule, words, at):
    with pytest.raises(turnout.RulebookError) as refused:
        load(game, rule)
    (problem,) = refused.value.problems
    assert words in problem.message
    assert (problem.source, problem.line) == ("ours.yaml", 5)
    assert problem.excerpt[problem.column - 1 :].startswith((at, at.partition(".")[2] or at))


@pytest.mark.parametrize(
    ("game", "other"), [(EIGHTS, house_rule("{deal: 4}", id="theirs")), (RIVERS, "hold-five")]
)
def test_two_rules_that_settle_the_same_thing_conflict_by_name(game, other):
    with pytest.raises(turnout.RulebookError, match=r"'ours'.*conflict"):
        load(game, "{deal: 6}", beside=[other])


def test_a_games_own_name_wins_over_a_word_of_table_rules():
    own = house_rule(id="theirs", rest="changes: [{add: define.partner, item: me + 1}]\n")
    rules = load(EIGHTS, "{when: plays, then: [{draw: 1, who: partner}]}", beside=[own])
    assert hands(played(rules, HAND, "K-hearts")) == [3, 3]


def test_a_vocabulary_follows_the_rules_in_force():
    vocabulary = turnout.load(EIGHTS).vocabulary
    assert vocabulary.words["queen"].kinds == {
        f"Q-{suit}" for suit in ("clubs", "diamonds", "hearts", "spades")
    }
    assert (vocabulary.worths["8-clubs"], vocabulary.dealt(2), list(vocabulary.spares)) == (50, 7, ["joker"])
    assert "joker" in vocabulary.after({"add": "joker"}).wild
    assert vocabulary.refusal({"deal": 6}) is None
    assert "only 52 cards" in vocabulary.refusal({"deal": 30})


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (
            "{when: plays, if: piece is two, unless: last_piece, then: [{draw: 2, who: next_player}]}",
            "When a player plays a card, if the card is a two, unless it is their last card, "
            "the next player draws 2 cards.",
        ),
        (
            "{forbid: draws, if: not held(me) < 9}",
            "A player may not draw, if that player is not holding less than 9 cards.",
        ),
        ("{counts: 15, which: piece is ace}", "Every ace counts 15."),
        ("{forbid: plays, if: piece.value + draws == 9}", None),
    ],
)
def test_a_rule_without_words_is_told_whole_or_not_at_all(rule, words):
    assert load(EIGHTS, rule).rulebook["rules"][0].get("about") == words
