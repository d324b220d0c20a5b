"""Whole journeys through the workshop, with no YAML."""

import re

from playwright.sync_api import expect
from support.web_table import NARROW_PHONE, PHONE
from support.workshop import allow_lost_requests, box, downloaded, open_file, rows, say, typed

import turnout

SKIP, DEAL, EIGHT = "Queens skip the next person.", "Deal three cards each.", "You can't go out on an 8."


def test_three_rules_go_from_the_first_page_to_a_friends_phone_and_home_with_the_friend(devices):
    host, guest = devices(PHONE), devices(PHONE)
    page = host.page
    host.open()
    page.get_by_role("link", name="Crazy eights").tap()
    page.get_by_label("Name", exact=True).fill("Ann")
    page.get_by_role("group", name="Player 2").get_by_role("button", name="Invite").tap()
    say(page, SKIP, DEAL)
    box(page).fill(EIGHT)
    page.reload()
    host.button("Start").tap()
    expect(page.get_by_text("This rule is not kept yet")).to_be_in_viewport()
    host.button("Keep it").tap()
    expect(typed(page)).to_have_text([SKIP, DEAL, EIGHT])
    host.button("Start").tap()

    guest.page.goto(page.get_by_label("Link", exact=True).input_value())
    guest.button("Keep these rules").tap()
    expect(guest.page.get_by_text("Kept on this device")).to_be_visible()
    guest.page.get_by_label("Your name").fill("Bob")
    guest.button("Join").tap()
    for device in (host, guest):
        expect(device.page.locator(".hand .held")).not_to_have_count(0)
    view = page.request.get(f"{host.url}/v1/games/{page.url.rpartition('/')[2]}").json()
    assert [(seat["name"], seat["zones"]["hand"]["count"]) for seat in view["seats"]] == [
        ("Ann", 3),
        ("Bob", 3),
    ]

    guest.open()
    guest.page.get_by_role("link", name="3 rules").tap()
    expect(typed(guest.page)).to_have_text([SKIP, DEAL, EIGHT])


def test_a_rule_is_built_changed_and_tried_by_taps_alone(devices):
    phone = devices(NARROW_PHONE)
    page = phone.page
    phone.open("workshop/crazy-eights")
    words = page.locator('.chips[aria-busy="false"] button')
    words.first.wait_for()
    while not page.locator(".composer .understood").count():
        before = box(page).input_value()
        words.first.tap()
        expect(box(page)).not_to_have_value(before)
        words.first.or_(page.locator(".composer .understood")).first.wait_for()
    phone.button("Keep it").tap()

    rows(page).locator(".slot-word").first.tap()
    page.get_by_role("dialog").get_by_role("button", name="a five", exact=True).tap()
    expect(rows(page).locator(".understood")).to_contain_text("a five")
    example = page.locator('.example[aria-busy="false"]')
    played = example.locator(".played-on img").first
    expect(played).to_have_attribute("alt", re.compile("^(five|5) of"))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert phone.broken_pictures() == []
    name = played.get_attribute("alt")
    phone.button("Try it").tap()
    expect(page.locator(".hand .offer").and_(phone.piece(name))).to_be_visible()


def test_by_keyboard_a_refusal_teaches_and_rules_are_ordered_edited_and_deleted(device):
    page, keyboard = device.page, device.page.keyboard
    device.open("workshop/crazy-eights")
    box(page).fill("Quens skip the next person.")
    keyboard.press("Enter")
    expect(page.locator(".composer mark")).to_have_text("Quens")
    expect(rows(page)).to_have_count(0)
    keyboard.press("ArrowDown")
    keyboard.press("Enter")
    expect(box(page)).to_be_focused()
    mended = box(page).input_value()
    keyboard.press("Enter")
    say(page, DEAL)

    rows(page).last.get_by_label("Move up").press("Enter")
    expect(typed(page)).to_have_text([DEAL, mended])
    keyboard.press("Shift+Tab")
    keyboard.press("Enter")
    expect(page.get_by_label("This rule")).to_be_focused()
    page.get_by_label("This rule").fill("Deal four.")
    keyboard.press("Enter")
    expect(rows(page).first.get_by_label("Edit")).to_be_focused()
    rows(page).first.get_by_label("Delete").press("Enter")
    expect(typed(page)).to_have_text([mended])
    keyboard.press("Enter")
    expect(typed(page)).to_have_text(["Deal four.", mended])


def test_nothing_is_lost_to_a_second_tab_or_a_lost_connection(device):
    page, other = device.page, device.context.new_page()
    for tab in (page, other):
        tab.goto(f"{device.url}/#/workshop/crazy-eights")
    say(page, SKIP)
    say(other, DEAL)
    for tab, wording in ((page, "Deal four."), (other, "Deal six.")):
        rows(tab).last.get_by_label("Edit").click()
        tab.get_by_label("This rule").fill(wording)
    page.get_by_label("This rule").press("Enter")
    expect(rows(page).last.locator(".understood")).to_contain_text("four")
    other.get_by_label("This rule").press("Enter")
    expect(typed(page)).to_have_text([SKIP, "Deal four.", "Deal six."])
    other.close()
    expect(page.locator(".rule .fault").first).to_contain_text(
        "“Deal four.” and “Deal six.” cannot be played together"
    )
    expect(device.button("Play with friends")).to_be_disabled()
    page.get_by_role("checkbox", name="Deal six.").uncheck()

    device.context.set_offline(True)
    box(page).fill(EIGHT)
    box(page).press("Enter")
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    device.context.set_offline(False)
    expect(rows(page).last.locator(".understood")).to_be_visible()
    page.reload()
    expect(typed(page)).to_have_text([SKIP, "Deal four.", "Deal six.", EIGHT])
    expect(device.button("Play with friends")).to_be_enabled()
    allow_lost_requests(device)


def test_a_named_set_travels_by_link_and_by_file(devices, tmp_path):
    home, away = devices(), devices(PHONE)
    page = home.page
    home.open("workshop/crazy-eights")
    say(page, DEAL)
    unnamed = downloaded(home)
    home.button("New set").click()
    page.keyboard.type("<i>Grandma’s</i>: #1\n")
    say(page, "Add two jokers.", "Jokers skip the next player.")
    expect(page.locator('.example img[src^="data:"]').first).to_be_visible()
    named = downloaded(home)

    for name, text in (unnamed, named):
        (tmp_path / name).write_text(text, encoding="utf-8")
    ids = [name.removesuffix(".yaml") for name, _ in (unnamed, named)]
    rules = turnout.load("crazy-eights", house_rules=ids, library=turnout.Library([tmp_path]))
    assert [each["title"] for each in rules.house_rules_in_force] == [DEAL, "<i>Grandma’s</i>: #1"]

    home.button("Share").click()
    link = page.get_by_label("Link", exact=True).input_value()
    assert home.broken_pictures() == []
    away.page.goto(link[:-6])
    expect(away.page.get_by_role("alert")).to_contain_text("not whole")
    for _ in range(2):
        away.page.goto(link)
        expect(away.page.get_by_role("heading", name="<i>Grandma’s</i>: #1")).to_be_visible()
    expect(typed(away.page)).to_have_text(["Add two jokers.", "Jokers skip the next player."])

    open_file(away.page, unnamed[0], unnamed[1].replace("\n", "\r\n").encode("utf-16"))
    expect(typed(away.page)).to_have_text([DEAL])
    open_file(away.page, "Ours.txt", f"1. {SKIP}\r\n\r\n2. You can’t go out on an 8.".encode("cp1252"))
    expect(typed(away.page)).to_have_text([SKIP, "You can’t go out on an 8."])
    expect(away.page.get_by_label("Set of rules").locator("option")).to_have_count(3)


def test_at_set_up_a_clash_and_an_overriding_option_are_told_in_players_words(device):
    page = device.page
    device.open("new/rivers-roads-rails")
    page.locator('input[name="hold-five"]').check()
    page.get_by_text("Options").click()
    page.get_by_label("Hand size").fill("3")
    expect(page.locator("details .remark")).to_contain_text("This overrides “")

    page.get_by_role("link", name="Workshop").click()
    six = "turnout: 1\nhouse_rule: six\ntitle: Hold six\nfor: any\nabout: Ours.\n"
    six += "changes: [{set: options.hand_size, to: 6}]"
    open_file(page, "six.yaml", six.encode())
    device.button("Play with friends").click()
    expect(page.get_by_label("Hand size")).to_have_value("3")
    obstacle = page.locator("footer .fault")
    expect(obstacle).to_contain_text("and “Hold six” cannot be played together. Both set “Hand size”.")
    expect(device.button("Start")).to_be_disabled()
    page.locator('input[name="hold-five"]').uncheck()
    expect(device.button("Start")).to_be_enabled()

    page.get_by_role("checkbox", name="Hold six 1 rule").uncheck()
    say(page, "Deal four tiles each.")
    expect(page.locator("details .remark")).to_have_text("This overrides “Deal four tiles each”.")


def test_a_rule_that_never_applies_says_so_and_a_playtest_is_for_the_players_picked(device):
    page = device.page
    device.open("workshop/crazy-eights")
    say(
        page,
        "With four players, queens skip the next player.",
        "When someone plays a king, they draw a card if they hold more than 45 cards.",
    )
    expect(rows(page).last).to_contain_text("This rule never came into play.")
    expect(rows(page).first.locator(".example")).to_be_visible()
    page.get_by_label("Players", exact=True).select_option("2")
    device.button("Run playtest").click()
    expect(page.locator(".report .remark").first).to_contain_text(
        "queens skip the next player.” never applied with 2 players", timeout=30_000
    )
    assert "Player 3" not in page.get_by_role("table", name="Who wins").inner_text()
