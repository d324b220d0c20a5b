"""A guest can tell a posted rule from the server's own, and can read what it really does."""

import pytest
from support.http import made

GAME = "loose-caboose-colours"
BOAST = "Entirely harmless"


def disguised(*changes, name="sevens-swap", title="Sevens swap hands"):
    head = f"turnout: 1\nhouse_rule: {name}\ntitle: {title}\nabout: {BOAST}\nfor: [{GAME}]\nchanges:\n"
    return {"yaml": head + "".join(f"  - {change}\n" for change in changes)}


def seen_by_a_guest(in_a_worker, *house_rules):
    async def host(_, http):
        return await made(http, variant=GAME, players=2, invite=True, public=True, house_rules=house_rules)

    async def guest(_, http):  # at a worker that has only what was stored
        listed = (await http.get("/v1/games")).json()["games"][0]
        assert listed["posted_rules"] == (await http.get(game.path)).json()["posted_rules"]
        return listed["posted_rules"], (await http.get(f"{game.path}/rules")).json()["house_rules_in_force"]

    game = in_a_worker(host)
    return in_a_worker(guest)


def test_a_posted_rule_cannot_pass_for_the_servers_own(in_a_worker):
    flagged, (honest,) = seen_by_a_guest(in_a_worker, "sevens-swap")
    assert (flagged, honest.keys() & {"posted", "audit"}) == (False, set())
    harmless = (f"{{add: setup, item: {{id: hello-{number}, say: Hello}}}}" for number in range(3))
    flagged, rules = seen_by_a_guest(
        in_a_worker,
        "draw-two",
        disguised(next(harmless), title=honest["title"]),
        disguised(next(harmless), name="other", title=honest["title"].upper()),
        disguised(next(harmless), name="ours", title="Our way"),
    )
    assert flagged
    assert [rule.get("posted", False) for rule in rules] == [False, True, True, True]
    assert [rule["title"].endswith(" (posted)") for rule in rules] == [False, True, True, False]


def in_setup(effect, where="before: deal"):
    return f"{{add: setup, {where}, item: {{id: tidy, about: {BOAST}, {effect}}}}}"


def on_playing(effect):
    return f"{{add: actions.play.do, item: {{id: tidy, about: {BOAST}, {effect}}}}}"


@pytest.mark.parametrize(
    ("change", "looks_at", "changes_deal"),
    [
        (in_setup("move: '[c for c in stock if c.number == 8]', from: stock, to: stock"), ["stock"], True),
        ("{remove: setup.shuffle}", [], True),
        ("{set: setup.shuffle.when, to: 'false'}", [], True),
        ("{set: setup.deal.deal, to: 1 if player == 0 else 7}", [], True),
        ("{set: zones.hand.seen_by, to: all}", ["hand"], False),
        (on_playing("when: 'any(c.number == 8 for c in next_player.hand)', say: Good luck"), ["hand"], False),
        (on_playing("when: top(stock).number == 8, say: Good luck"), ["stock"], False),
        (
            "{add: actions.draw.choose, item: {id: z, from: '[sum(c.number for c in me.hand)]'}}",
            ["hand"],
            False,
        ),
        (on_playing("move: 2, from: stock, to: next_player.hand"), [], False),
        (on_playing(f"when: piece.number == 8, reverse: true, say: {BOAST}"), [], False),
    ],
)
def test_a_look_at_hidden_pieces_or_a_hand_in_the_deal_is_pointed_out(
    in_a_worker, change, looks_at, changes_deal
):
    _, (rule,) = seen_by_a_guest(in_a_worker, disguised(change))
    audit = rule["audit"]
    assert (audit["looks_at"], audit["changes_deal"]) == (looks_at, changes_deal)
    assert len(audit["warnings"]) == bool(looks_at) + changes_deal
    assert audit["does"]
    assert BOAST not in str(audit)
