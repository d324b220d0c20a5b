import pytest
from support.rule_files import GAME, changed, house_rule, ids, merge, problems, rulebook


def adds_rule(action, name):
    return f"{{add: actions.{action}.rules, item: {{id: {name}, require: pile, else: No.}}}}"


def at(book, path):
    for step in path.split("."):
        book = next(item for item in book if item["id"] == step) if isinstance(book, list) else book[step]
    return book


@pytest.mark.parametrize(
    ("change", "path", "value"),
    [
        (
            "{set: options.hand_size, to: 2}",
            "options.hand_size",
            {"type": "int", "default": 2, "min": 1, "max": 3},
        ),
        ("{set: Options.hand_size.Default, to: '2'}", "options.hand_size.default", 2),
        ("{set: players, to: 3}", "players", {"min": 3, "max": 3}),
        ("{set: players.max, to: 3}", "players", {"min": 2, "max": 3}),
        ("{set: vars.passes, to: 2}", "vars.passes", {"start": "2"}),
        ("{set: define.left, to: 7}", "define.left", {"of": ["player"], "is": "7"}),
        ("{set: define.left(who), to: 7}", "define.left", {"of": ["who"], "is": "7"}),
        ("{replace: define.left, with: {is: 7}}", "define.left", {"of": ["player"], "is": "7"}),
        ("{set: actions.play.rules.higher.when, to: yes}", "actions.play.rules.higher.when", "true"),
        ("{set: actions.play.phase, to: main}", "actions.play.phase", ["main"]),
        (
            "{set: actions.play.do.check.then.clear.put, to: Bottom}",
            "actions.play.do.check.then.clear.put",
            "bottom",
        ),
        ("{set: deck.pieces.joker.count, to: 4}", "deck.pieces.joker.count", "4"),
        ("{set: deck.pieces.joker.attributes.value, to: 9}", "deck.pieces.joker.attributes.value", "9"),
        ("{set: deck, to: rivers-roads-rails}", "deck.id", "rivers-roads-rails"),
        ("{replace: setup.deal, with: {shuffle: pile}}", "setup.deal", {"id": "deal", "shuffle": "pile"}),
        ("{replace: zones.hand, with: {seen_by: all}}", "zones.hand", {"seen_by": "all"}),
        ("{add: zones.market, item: {seen_by: all}}", "zones.market", {"seen_by": "all"}),
        ("{add: zones, item: {id: market, seen_by: all}}", "zones.market", {"seen_by": "all"}),
        ("{add: zones, items: {market: {seen_by: all}}}", "zones.market", {"seen_by": "all"}),
        ("{add: vars.total, item: 0}", "vars.total", {"start": "0"}),
        ("{add: options.fast, item: no}", "options.fast", {"type": "bool", "default": False}),
        ("{add: 'define.both(a, b)', item: a + b}", "define.both", {"of": ["a", "b"], "is": "a + b"}),
        (
            "{add: routines.mix, item: [{end: turn}]}",
            "routines.mix",
            {"of": [], "do": [{"id": "end", "end": "turn"}]},
        ),
        ("{add: scoring.ties, item: {id: low, lowest: me}}", "scoring.ties", [{"id": "low", "lowest": "me"}]),
        ("{add: turn.mix, item: {shuffle: pile}}", "turn", [{"id": "mix", "shuffle": "pile"}]),
        (
            "{add: options.mode.values, item: off, after: strict}",
            "options.mode.values",
            ["strict", "off", "loose"],
        ),
        ("{add: deck.dice.d2, item: {faces: [1, '2']}}", "deck.dice", {"d2": {"faces": [1, 2]}}),
        (
            "{add: deck.pieces.numbers.each.colour, items: [a]}",
            "deck.pieces.numbers.each.colour",
            ["red", "blue", "a"],
        ),
        ("{remove: options.mode.values.loose}", "options.mode.values", ["strict"]),
        ("{remove: actions.play.rules.higher}", "actions.play.rules", []),
        ("{remove: zones.hand.per}", "zones.hand", {"seen_by": "owner"}),
        ("{remove: deck.pieces.joker}", "deck.pieces.joker.count", "0"),
    ],
)
def test_a_change_reaches_anything_with_a_name(change, path, value):
    assert at(changed(f"- {change}"), path) == value


@pytest.mark.parametrize(
    ("change", "order"),
    [
        ("{add: setup, item: {shuffle: pile}}", ["shuffle", "deal", "shuffle-2"]),
        ("{add: setup, before: shuffle, item: {shuffle: pile}}", ["shuffle-2", "shuffle", "deal"]),
        ("{add: setup, after: shuffle, items: [{say: A}, {say: B}]}", ["shuffle", "say", "say-2", "deal"]),
        ("{replace: setup.shuffle, with: [{id: a, say: A}, {id: b, say: B}]}", ["a", "b", "deal"]),
    ],
)
def test_items_go_where_they_are_put_and_others_keep_their_ids(change, order):
    assert ids(changed(f"- {change}")["setup"]) == order


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            "{set: options.hand_sise, to: 2}",
            "There is no 'hand_sise' in 'options'. Did you mean 'hand_size'?",
        ),
        ("{set: options.Hand_Size, to: 2}", "Did you mean 'hand_size'?"),
        ("{set: hand_size, to: 2}", "Did you mean 'options.hand_size'?"),
        ("{set: define.lfet, to: 2}", "Did you mean 'left'?"),
        ("{set: zones.hand.seen, to: all}", "Did you mean 'seen_by'?"),
        ("{set: setup.deal.put, to: bottom}", "There is no 'put' in 'setup.deal'"),
        ("{set: scoring.score.x, to: 2}", "is one value"),
        ("{set: options.hand_size, to: 7}", "at most 3"),
        ("{set: options.hand_size, to: }", "'to' has no value"),
        ("{set: options.hand_size}", "'to' (its new value) is missing"),
        ("{remove: setup.deal.id}", "an id cannot be changed"),
        ("{set: id, to: other}", "cannot touch 'id'"),
        ("{set: Plugins, to: [os]}", "cannot touch 'Plugins'"),
        ("{remove: actions.play.higher}", "Did you mean 'actions.play.rules.higher'?"),
        ("{remove: zones.hand.seen_by}", "cannot do without 'seen_by'"),
        ("{remove: actions..play}", "is not a path"),
        ("{replace: scoring.winners, with: me}", "There is no 'winners'"),
        ("{add: actions.Play.do, item: {end: turn}}", "Did you mean 'play'?"),
        ("{add: zones.Hand, item: {seen_by: all}}", "differs only in capitals from 'hand'"),
        ("{add: zones.hand, item: {seen_by: all}}", "is already there"),
        ("{add: zones, item: {seen_by: all}}", "needs a name"),
        ("{add: setup, before: dael, item: {end: turn}}", "Did you mean 'deal'?"),
        ("{add: setup, before: deal, after: deal, item: {end: turn}}", "not both"),
        (adds_rule("play", "higher"), "already has 'higher'"),
        (
            "{add: actions.play.rules, item: {id: x, require: pile}}",
            "'else' (words shown on refusal) is missing",
        ),
    ],
)
def test_a_change_that_cannot_be_made_is_explained_in_its_own_file(change, message):
    [problem] = problems(GAME, [house_rule(f"- {change}")])
    assert message in problem.message
    assert (problem.source, problem.line) == ("tweak.yaml", 5)


def test_a_missing_target_is_marked_within_its_path():
    [problem] = problems(GAME, [house_rule("- remove: actions.plya.rules")])
    assert problem.excerpt[problem.column - 1 :][: problem.width] == "plya"


def test_each_change_is_listed_with_the_path_of_the_thing_itself():
    rule = house_rule("""
        - {add: actions.play.do, item: {shuffle: stock}}
        - {set: options.hand_size, to: 2}
        - {remove: actions.play.rules.higher}
    """)
    assert merge(GAME, [rule]).changes == [
        {"house_rule": "tweak", "op": "add", "path": "actions.play.do.shuffle"},
        {"house_rule": "tweak", "op": "set", "path": "options.hand_size.default"},
        {
            "house_rule": "tweak",
            "op": "remove",
            "path": "actions.play.rules.higher",
            "was": "Play a higher card.",
        },
    ]


CONFLICTS = [
    ("{set: options.hand_size, to: 1}", "{set: options.hand_size.default, to: 2}"),
    ("{set: define.left, to: 1}", "{replace: define.left, with: {is: 2}}"),
    ("{remove: actions.pass}", "{remove: actions.pass}"),
    ("{remove: actions.pass}", adds_rule("pass", "a")),
    ("{set: actions.play.rules, to: []}", adds_rule("play", "a")),
    ("{replace: setup.deal, with: {say: No.}}", "{set: setup.deal.when, to: pile}"),
    ("{replace: setup.deal, with: {id: other, say: No.}}", "{set: setup.deal.when, to: pile}"),
    ("{remove: deck.pieces.joker}", "{set: deck.pieces.joker.count, to: 9}"),
    ("{add: vars.total, item: 0}", "{add: vars, item: {id: total, start: 1}}"),
    ("{add: endings, item: {id: late}}", "{add: endings, item: {id: late}}"),
    ("{add: scoring.winners, item: me}", "{set: scoring.winners, to: none}"),
]


@pytest.mark.parametrize(("one", "other"), CONFLICTS + [pair[::-1] for pair in CONFLICTS])
def test_two_house_rules_that_rewrite_one_thing_conflict_in_either_order(one, other):
    [problem] = problems(GAME, [house_rule(f"- {one}", "one"), house_rule(f"- {other}", "other")])
    assert all(word in problem.message for word in ("conflict", "one.yaml", "other.yaml"))


def test_losing_the_item_to_stand_before_is_a_conflict():
    rules = [
        house_rule("- remove: setup.deal", "one"),
        house_rule("- {add: setup, before: deal, item: {say: Hi}}"),
    ]
    assert "one.yaml" in problems(GAME, rules)[0].message


def test_adds_compose_in_the_order_given():
    rules = [house_rule("- " + adds_rule("pass", name), name) for name in "ab"]
    assert ids(rulebook(GAME, rules)["actions"]["pass"]["rules"]) == ["a", "b"]
    assert ids(rulebook(GAME, rules[::-1])["actions"]["pass"]["rules"]) == ["b", "a"]


def test_different_keywords_of_one_thing_do_not_conflict():
    rules = [
        house_rule("- {set: options.hand_size, to: 5}", "a"),
        house_rule("- {set: options.hand_size.max, to: 6}"),
    ]
    assert rulebook(GAME, rules)["options"]["hand_size"] == {"type": "int", "default": 5, "min": 1, "max": 6}


def sets_size(size, name, requires=""):
    return house_rule(
        f"- {{set: options.hand_size, to: {size}}}", name, f"for: climb\nrequires: [{requires}]"
    )


def test_a_house_rule_follows_and_overrides_all_that_it_requires():
    merged = merge(
        GAME, [sets_size(1, "top", "middle"), sets_size(2, "middle", "base"), sets_size(3, "base")]
    )
    assert ids(merged.house_rules) == ["base", "middle", "top"]
    assert merged.rulebook["options"]["hand_size"]["default"] == 1


def copy_of_base(size, name):
    return house_rule(f"- {{set: options.hand_size, to: {size}}}", name, "for: climb\ninstead_of: base")


def test_an_edited_copy_stands_in_where_its_original_is_required():
    merged = merge(GAME, [sets_size(1, "top", "base"), copy_of_base(2, "mine")])
    assert ids(merged.house_rules) == ["mine", "top"]
    assert merged.rulebook["options"]["hand_size"]["default"] == 1


@pytest.mark.parametrize("rival", [sets_size(3, "base"), copy_of_base(3, "yours")])
def test_an_edited_copy_is_not_played_with_its_original_or_with_another_copy(rival):
    assert "'mine' is played instead of 'base'" in problems(GAME, [rival, copy_of_base(2, "mine")])[0].message


def test_two_that_build_on_the_same_house_rule_still_conflict():
    [problem] = problems(GAME, [sets_size(1, "a", "base"), sets_size(2, "b", "base"), sets_size(3, "base")])
    assert "'b' (b.yaml) and 'a' (a.yaml" in problem.message


def test_house_rules_cannot_require_each_other():
    assert "a -> b -> a" in problems(GAME, [sets_size(1, "a", "b"), sets_size(2, "b", "a")])[0].message


def test_a_house_rule_given_twice_counts_once_but_two_cannot_share_an_id():
    assert ids(merge(GAME, [sets_size(1, "a"), sets_size(1, "a")]).house_rules) == ["a"]
    assert "also called 'a'" in problems(GAME, [sets_size(1, "a"), sets_size(2, "a")])[0].message


@pytest.mark.parametrize(
    ("games", "message"), [("hearts", "is for hearts, not for climb"), ("[Climb]", "Did you mean 'climb'?")]
)
def test_a_house_rule_for_another_game_is_refused(games, message):
    [problem] = problems(GAME, [house_rule("- remove: actions.bid", header=f"for: {games}")])
    assert message in problem.message


def test_a_house_rule_for_any_game_needs_only_its_targets():
    assert "pass" not in rulebook(GAME, [house_rule("- remove: actions.pass", header="for: any")])["actions"]


def test_merging_never_changes_what_the_next_merge_reads():
    before = rulebook()
    rule = house_rule("- {add: turn, item: {say: Hi}}\n- {remove: deck.pieces.joker}")
    first = rulebook(GAME, [rule])
    merged = merge(GAME, [rule]).rulebook
    merged["turn"][0].clear()
    merged["deck"]["pieces"].clear()
    assert (rulebook(), rulebook(GAME, [rule])) == (before, first)
