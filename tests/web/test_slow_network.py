"""A slow or failing network loses nothing that a player does. Replies are held, so no test is timed."""

import pytest
from playwright.sync_api import expect

HANDS = {"hand": [["red-1", "green-9", "red-7"], ["red-2", "blue-8"]], "discard": ["red-5"], "turn": 0}


# As if every view had too many moves to bring with it.
WITHOUT_MOVES = """{
    const send = fetch;
    window.fetch = (address, request) => send(address.replace(/moves=\\d+/, ""), request);
}"""


@pytest.fixture
def device(devices):
    device = devices()
    device.context.add_init_script(WITHOUT_MOVES)
    return device


@pytest.fixture
def ann(device):
    """The device is about to be handed to Ann."""
    device.start("loose-caboose-colours", ["Ann", "Ben"], given=HANDS)
    device.settle()
    return device


def log(device):
    return device.page.locator(".side")


def test_a_piece_tapped_before_its_moves_have_arrived_is_played_when_they_do(ann):
    with ann.holding_up("**/moves?*"):
        ann.button("I am Ann").click()
        ann.piece("red 1").click()
        expect(ann.piece("red 1")).to_have_attribute("aria-pressed", "true")
    expect(log(ann)).to_contain_text("Ann plays red 1")


def test_a_pile_tapped_before_its_moves_have_arrived_is_drawn_from_when_they_do(device):
    device.start("loose-caboose-colours", ["Ann", "Ben"], given={**HANDS, "discard": ["yellow-5"]})
    with device.holding_up("**/moves?*"):
        device.button("I am Ann").click()
        device.page.locator("button.stack:has(img[alt^=face-down])").click()
    expect(log(device)).to_contain_text("Ann draws")


def test_a_player_need_not_wait_for_the_words_of_a_refusal(ann):
    ann.button("I am Ann").click()
    ann.page.locator(".held.offer").first.wait_for()
    with ann.holding_up("**/refusal?*"):
        ann.piece("green 9").click()
        ann.piece("red 1").click()
        expect(log(ann)).to_contain_text("Ann plays red 1")


def test_a_double_tap_picks_a_piece_up_once(devices):
    device = devices(guarded=True)
    device.start("rivers-roads-rails")
    device.settle()
    device.page.locator(".held.offer").first.dblclick()
    device.settle()
    expect(device.page.locator(".held.picked")).to_have_count(1)


def test_a_move_is_kept_however_long_the_server_is_out_of_reach(device):
    device.start("tic-tac-toe", ["Ann", "Ben"])
    device.settle()
    device.page.evaluate("() => { const wait = setTimeout; window.setTimeout = (work) => wait(work); }")
    device.page.route("**/moves", lambda route: route.abort(), times=10)
    device.button("Space at 0, 0").click()
    expect(log(device)).to_contain_text("Ann marks")
    assert ["net::ERR_FAILED" in device.errors.pop() for _ in range(10)] == [True] * 10


def test_a_picture_that_was_lost_is_asked_for_again(ann):
    ann.page.route("**/green-9.svg", lambda route: route.abort(), times=1)
    ann.button("I am Ann").click()
    expect(ann.page.locator('.hand img[alt="green 9"]')).not_to_have_js_property("naturalWidth", 0)
    assert "net::ERR_FAILED" in ann.errors.pop()
