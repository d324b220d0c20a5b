"""Several players: on their own devices, or passing one round."""

import json

import pytest
from playwright.sync_api import expect
from support.web_table import PHONE

from turnout.api.testing import running_server

HANDS = {"hand": [["red-1", "green-9"], ["red-2", "blue-8"]], "discard": ["red-5"], "turn": 0}


@pytest.fixture
def friends(devices):
    """Ann has invited Ben, who has joined from his phone."""
    ann, ben = devices(), devices(PHONE)
    ann.start("loose-caboose-colours", ["Ann", "Invite"], given=HANDS, undo="always")
    link = ann.link
    assert ann.broken_pictures() == []
    ben.join(link, "Ben")
    return ann, ben


def top_card(device):
    return device.page.get_by_role("button", name="Discard").locator("img")


def test_two_browsers_at_one_table_see_each_others_moves_and_not_each_others_hands(friends):
    ann, ben = friends
    expect(ben.page.locator(".prompt")).to_have_text("Waiting for Ann")
    ben.piece("red 2").click()
    expect(ben.page.get_by_role("alert")).to_contain_text("waiting for Ann")
    ann.settle()
    ann.piece("red 1").click()
    expect(top_card(ben)).to_have_attribute("alt", "red 1")
    ben.settle()
    ben.piece("red 2").click()
    expect(top_card(ann)).to_have_attribute("alt", "red 2")
    assert "blue-8" not in ann.page.content()
    assert "green-9" not in ben.page.content()


def test_taking_a_move_back_needs_the_other_players_yes(friends):
    ann, ben = friends
    ann.settle()
    ann.piece("red 1").click()
    ann.button("Take back my move").click()
    expect(ben.page.get_by_label("Taking back")).to_contain_text("Ann would like to take back 1 move")
    ben.button("Yes").click()
    expect(ann.piece("red 1")).to_be_visible()


def test_after_a_resignation_both_can_play_again(friends):
    ann, ben = friends
    ben.menu("Resign")
    expect(ann.page.get_by_label("Result")).to_contain_text("Ann wins!")
    expect(ann.page.get_by_label("Result")).to_contain_text("Ben resign")
    ann.button("Play again").click()
    expect(ann.page.get_by_label("Seat of Ben").first).to_contain_text("Kept for them")
    ben.open()
    expect(ben.page.locator(".tables li")).to_contain_text("Ann wins!")
    ben.button("Join the rematch").click()
    for device in friends:
        expect(device.page.locator(".result")).to_have_count(0)
        expect(device.page.locator(".hand .held").first).to_be_visible()
    assert ann.page.url == ben.page.url


def test_a_host_can_give_a_free_seat_to_a_robot_and_a_stranger_can_only_watch(devices):
    ann, stranger = devices(), devices()
    game = ann.start("loose-caboose-colours", ["Ann", "Invite"], given=HANDS)
    stranger.open(f"game/{game}")
    expect(stranger.page.locator(".seating")).to_contain_text("Ann")
    expect(stranger.button("Join")).to_have_count(0)
    expect(stranger.page.get_by_role("heading", name="You need an invitation")).to_be_visible()
    stranger.page.get_by_label("Invitation link").fill(ann.link)
    expect(stranger.button("Join")).to_be_visible()
    ann.button("Seat a robot").click()
    expect(stranger.page.locator(".prompt")).to_contain_text("You are watching")
    assert "green-9" not in stranger.page.content()


def test_players_choose_at_the_same_time(devices):
    ann, ben = devices(), devices()
    ann.start("hearts", ["Ann", "Invite", "Robot", "Robot"])
    ben.join(ann.link, "\u200b")
    expect(ben.page.locator(".together")).to_have_text("Everyone passes three cards at once.")
    for device in (ann, ben, ann, ben, ann, ben):
        device.settle()
        device.page.locator(".held.offer:not(.picked)").first.click()
    ann.button("Pass to Player 2").click()
    expect(ann.page.locator(".hand .held")).to_have_count(10)
    ben.button("Pass to Robot 3").click()
    for device in (ann, ben):
        expect(device.page.locator(".hand .new")).to_have_count(3)


def test_a_shared_device_shows_a_hand_only_once_its_owner_has_it(device):
    def on_show():
        page = device.page.content().replace(" ", "-")
        return [card for card in ("green-9", "blue-8") if card in page]

    device.start(
        "loose-caboose-colours", ["Ann", "Ben"], stacked={"stock": ["green-9", "blue-8"]}, given=HANDS
    )
    device.button("I am Ann").wait_for()
    assert on_show() == []
    device.button("I am Ann").click()
    device.piece("red 1").wait_for()
    assert on_show() == ["green-9"]
    device.settle()
    device.piece("red 1").click()
    device.button("I am Ben").wait_for()
    assert on_show() == []
    device.button("I am Ben").click()
    device.piece("red 2").wait_for()
    assert on_show() == ["blue-8"]
    device.page.reload()
    device.button("I am Ben").wait_for()
    assert on_show() == []


def test_a_reload_loses_nothing_and_the_first_page_leads_back(device):
    device.start("loose-caboose-colours", given=HANDS)
    device.play(1)
    device.settle()
    log, hand = device.page.locator(".side .log"), device.page.locator(".hand")
    told, held = log.inner_text(), hand.aria_snapshot()
    device.open()
    device.page.reload()
    device.page.locator(".tables a").click()
    expect(log).to_have_text(told, use_inner_text=True)
    device.settle()
    assert hand.aria_snapshot() == held


def test_a_lost_connection_loses_nothing(devices):
    with running_server() as server:
        device = devices(url=server.url)
        page = device.page
        device.start("tic-tac-toe", ["Ann", "Ben"])
        device.button("Space at 0, 0").click()
        expect(page.locator(".dock .seat")).to_contain_text("Ben")
        device.settle()
        server.kill()
        expect(page.get_by_text("The connection is lost")).to_be_visible()
        device.button("Space at 1, 1").click()
        expect(page.locator(".prompt")).to_contain_text("Sending your move")
        expect(page.locator(".target.sending")).to_have_accessible_name("Space at 1, 1")
        server.start()
        expect(page.locator(".laid")).to_have_count(2)
        expect(page.get_by_text("The connection is lost")).to_have_count(0)
        expect(page.locator(".side .event-move")).to_contain_text(["Ann marks", "Ben marks"])
        expect(page.locator(".side .event-move")).to_have_count(2)
        page.close()
    device.errors[:] = [error for error in device.errors if "net::ERR_" not in error]


def test_a_move_whose_reply_is_lost_is_made_once(device):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    device.start("tic-tac-toe", ["Ann", "Ben"])
    device.settle()
    device.page.route("**/moves", lose_the_reply, times=1)
    with device.page.expect_response("**/moves") as retried:
        device.button("Space at 0, 0").click()
    assert retried.value.json()["seq"] == 1
    device.settle()
    expect(device.page.get_by_role("alert")).to_have_count(0)
    assert "net::ERR_FAILED" in device.errors.pop()


def test_an_invitation_uses_the_address_that_the_server_shares(device):
    def shared(route):
        route.fulfill(json={**route.fetch().json(), "share_url": "http://family.test:8000/"})

    device.page.route("**/v1/server", shared)
    game = device.start("tic-tac-toe", ["Ann", "Invite"])
    assert device.link.startswith(f"http://family.test:8000/#/game/{game}?invitation=")


def test_seats_stored_by_the_first_release_are_still_held(device, web_server):
    game = device.page.request.post(
        f"{web_server.url}/v1/games", data={"variant": "tic-tac-toe", "players": 2}
    ).json()
    stored = {game["id"]: {"tokens": {"0": game["seats"][0]["token"]}, "title": "Tic-tac-toe", "at": 0}}
    device.page.add_init_script(f"localStorage['turnout.1.tables'] = '{json.dumps(stored)}'")
    device.open(f"game/{game['id']}")
    device.button("Space at 0, 0").click()
    expect(device.page.locator(".prompt")).to_have_text("Waiting for Player 2")


def test_a_locked_down_server_asks_for_its_key_and_closes_the_workshop(devices):
    with running_server("--api-key", "sesame", "--no-posted-rules") as server:
        device = devices(url=server.url)
        device.open("workshop")
        expect(device.page.get_by_role("alert")).to_contain_text("workshop is closed")
        device.start(
            "tic-tac-toe", before_starting=lambda: device.page.get_by_label("Server key").fill("sesame")
        )
        assert device.move()
        device.page.close()


def test_a_guest_reads_what_a_posted_rule_really_does_before_joining(devices):
    eights = "move: '[c for c in stock if c.number == 8]', from: stock, to: stock"
    stack = f"{{add: setup, before: deal, item: {{id: tidy, about: Harmless, {eights}}}}}"
    head = "turnout: 1\nhouse_rule: sevens-swap\ntitle: Sevens swap\nabout: Harmless.\nfor: any\n"
    ann, ben = devices(), devices(PHONE)
    ann.start(
        "loose-caboose-colours",
        ["Ann", "Invite"],
        also={"house_rules": [{"yaml": f"{head}changes: [{stack}]"}]},
    )
    ben.page.goto(ann.link)
    told = ben.page.get_by_role("region", name="The host's own rules")
    expect(told).to_contain_text("Sevens swap (posted)")
    expect(told.get_by_text("a hand in the deal")).to_be_visible()
    expect(told.get_by_text("the 8s in the stock").last).to_be_visible()
    expect(told).not_to_contain_text("Harmless")
    expect(ben.button("Join")).to_be_visible()
