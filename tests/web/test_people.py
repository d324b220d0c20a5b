"""People who come late, leave, change device, or keep many tabs open."""

import shutil
import sqlite3
from contextlib import closing

from playwright.sync_api import expect
from support.web_table import PHONE

from turnout.api.testing import running_server

HANDS = {"hand": [["red-1", "green-9"], ["red-2", "blue-8"], ["red-3"]], "discard": ["red-5"], "turn": 0}


def forgive(device, *words):
    device.errors[:] = [error for error in device.errors if not any(word in error for word in words)]


def test_a_removed_guest_is_told_and_the_host_starts_with_those_who_came(devices):
    ann, ben, cy = devices(), devices(PHONE), devices(PHONE)
    ann.start("loose-caboose-colours", ["Ann", "Invite", "Invite", "Invite"], timer={"seconds": 300})
    first_link = ann.link
    ben.join(first_link, "Ben")
    expect(ben.page.locator(".terms")).to_contain_text("5 minutes for a turn")
    expect(ben.page.locator(".terms")).to_contain_text("until a secret is seen")
    expect(ann.page.get_by_label("Seat of Ben").first).to_contain_text("Connected")
    cy.join(first_link, "Cy")
    ann.page.get_by_label("Seat of Cy").first.wait_for()
    ann.button("Free the seat of Ben").click()
    expect(ben.page.get_by_role("dialog")).to_contain_text("removed")
    expect(ann.page.get_by_label("Link", exact=True)).not_to_have_value(first_link)
    ann.button("Start with 2 players").click()
    expect(cy.page.locator(".dock .seat")).to_contain_text("Cy")
    ann.page.locator(".held.offer").first.click()
    cy.button("Draw").click()
    expect(ben.page.locator(".ticker")).to_contain_text("Cy draws")
    forgive(ben, "401")


def test_a_seat_is_carried_to_another_device_left_and_freed_and_the_game_goes_on(devices):
    with running_server(movable_clock=True) as server:
        ann, ben, tablet = (devices(url=server.url) for _ in range(3))
        ann.start("loose-caboose-colours", ["Ann", "Invite", "Robot"], given=HANDS)
        invitation = ann.link
        ben.join(invitation, "Ben")

        ben.menu("Players and seats")
        ben.button("Move to another device").click()
        tablet.page.goto(ben.link)
        expect(tablet.piece("blue 8")).to_be_visible()
        expect(ben.page.get_by_role("alert")).to_contain_text("another device")
        expect(ben.page.locator(".hand")).to_have_count(0)

        tablet.menu("Players and seats")
        tablet.button("Leave").click()
        expect(ann.page.locator(".ticker")).to_contain_text("Ben leaves")
        tablet.join(invitation, "Di")
        expect(tablet.piece("blue 8")).to_be_visible()

        ann.menu("Players and seats")
        expect(ann.page.get_by_label("Seat of Di")).to_contain_text("Connected")
        expect(ann.button("Free the seat of Di")).to_have_count(0)
        tablet.page.close()
        expect(ann.page.get_by_label("Seat of Di")).to_contain_text("Here a moment ago")
        server.advance_clock(200)
        ann.button("Free the seat of Di").click()
        ann.button("Seat a robot").click()
        ann.button("Close").click()
        assert ann.move()
        for device in (ann, ben):
            device.page.close()
    forgive(ben, "401")
    forgive(tablet, "401")


def test_seven_open_tables_all_stay_live_and_the_first_page_lists_them(device, web_server):
    first = device.page
    watcher = device.context.new_page()
    game = device.start("tic-tac-toe", ["Invite", "Robot"])
    watcher.goto(first.url)
    expect(watcher.locator(".seating")).to_contain_text("Robot 2")
    device.join(device.link, "Ann")
    expect(watcher.locator(".dock .seat")).to_contain_text("Ann")
    for _ in range(6):
        device.page = device.context.new_page()
        device.start("tic-tac-toe")
        device.settle()
    device.open(f"game/{game}")
    device.button("Space at 0, 0").click()
    expect(first.locator(".laid")).to_have_count(2)
    device.open()
    expect(device.page.locator(".tables em")).to_have_text(["Your turn"] * 7)
    expect(device.page.locator(".tables li").first).to_contain_text("Ann and Robot 2")


def test_a_page_left_open_follows_the_server_back_to_a_backup(devices, tmp_path):
    live, backup = tmp_path / "games.db", tmp_path / "backup.db"
    with running_server("--db", f"sqlite:///{live}") as server:
        device = devices(url=server.url)
        device.start("tic-tac-toe", ["Ann", "Ben"])
        assert device.move()
        with closing(sqlite3.connect(live)) as source, closing(sqlite3.connect(backup)) as copy:
            source.backup(copy)
        assert device.play(2) == 2
        server.kill()
        for file in tmp_path.glob("games.db*"):
            file.unlink()
        shutil.copy(backup, live)
        server.start()
        expect(device.page.locator(".laid")).to_have_count(1)
        expect(device.page.locator(".side .event-move")).to_have_count(1)
        assert device.move()
        expect(device.page.locator(".laid")).to_have_count(2)
        device.page.close()
    forgive(device, "net::ERR_")
