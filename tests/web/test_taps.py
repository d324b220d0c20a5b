"""A tap does only what was meant."""

import pytest
from playwright.sync_api import expect
from support.web_table import SMALL_PHONE, box_at_rest

HANDS = {"hand": [["red-1", "green-9"], ["red-2", "blue-8"]], "discard": ["red-5"], "turn": 0}


@pytest.fixture
def phone(devices):
    return devices(SMALL_PHONE, guarded=True)


def test_a_double_tap_on_draw_does_not_press_the_pass_that_replaces_it(phone):
    phone.start("loose-caboose-colours", given=HANDS)
    phone.settle()
    phone.tap_twice(phone.button("Draw"), phone.button("Pass"))
    expect(phone.page.locator(".hand .new")).to_have_count(1)
    assert phone.seq == 1
    phone.button("Pass").tap()
    phone.wait_past(1)
    assert phone.moves_made == 2


def test_the_pass_is_picked_from_cards_that_stay_put_and_a_double_tap_opens_no_other_hand(phone):
    phone.start("hearts", ["Ann", "Ben", "Cy", "Di"])
    phone.button("I am Ann").tap()
    expect(phone.page.locator(".prompt")).to_have_text("Pick 3 cards to pass to Ben")
    cards = phone.page.locator(".hand .held")
    before = box_at_rest(cards.last)
    picked = [cards.nth(place).locator("img").get_attribute("alt") for place in (0, 1, 8)]
    for place in (0, 5, 1, 5, 8):
        cards.nth(place).tap()
    assert (box_at_rest(cards.last), phone.seq) == (before, 0)
    phone.tap_twice(phone.button("Pass to Ben"), phone.button("I am Ben"))
    expect(phone.button("I am Ben")).to_be_visible()
    assert (cards.count(), phone.seq) == (0, 3)
    phone.menu("I am Ann")
    expect(cards).to_have_count(10)
    assert [card for card in picked if phone.piece(card).count()] == []


def test_taking_the_last_seat_on_the_hosts_device_opens_no_hand(device):
    device.start("loose-caboose-colours", ["Ann", "Invite"], given=HANDS)
    device.page.evaluate(
        """new MutationObserver(() => (window.peeked ||= !!document.querySelector(".hand")))
            .observe(document.body, { childList: true, subtree: true })"""
    )

    def answer_after_the_start(route):
        reply = route.fetch()
        device.page.wait_for_timeout(200)  # for the stream to say that the game is on
        route.fulfill(response=reply)

    device.page.route("**/join", answer_after_the_start)
    device.page.get_by_label("Your name").fill("Ben")
    device.button("Join").click()
    device.button("I am Ann").wait_for()
    assert device.page.evaluate("window.peeked") is False
