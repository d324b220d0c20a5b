"""Works the web table in a browser as a player would: by what is on the page, and by clicking it."""

import contextlib
import json
import os
import random
import shutil

import pytest

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 750}, "is_mobile": True, "has_touch": True}

SMALL_PHONE = {**PHONE, "viewport": {"width": 375, "height": 553}}
NARROW_PHONE = {**PHONE, "viewport": {"width": 320, "height": 568}}

PATIENCE = 60_000  # milliseconds; only a failing test waits for so long

_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

# No page has a field for the seed, so it is added to each request for a new game. The robots that
# a test did not choose play at random, which is quickest.
_FIX_THE_DEAL = """{
    const send = fetch;
    window.fetch = (address, request) => {
        if (address !== "v1/games") return send(address, request);
        const body = { ...JSON.parse(request.body), bot_delay: 0, seed: 7, ...window.alsoRequested };
        return send(address, { ...request, body: JSON.stringify(body).replaceAll('"casual"', '"random"') });
    };
}"""

# A test's clicks come faster than any double tap, and each would wait for the shield of the one before.
_DROP_THE_SHIELDS = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(".shield { display: none }");
    document.adoptedStyleSheets = [sheet];
}"""

_HOLD_THE_SHIELDS = """() => {
    const { remove } = Element.prototype, held = [];
    Element.prototype.remove = function () { this.matches(".shield") ? held.push(this) : remove.call(this) };
    window.letTimePass = () => {
        Element.prototype.remove = remove;
        held.forEach((shield) => shield.remove());
    };
}"""

# The board fits itself a frame after its room changes, which can itself follow from a change of size.
_BOX_AT_REST = """async (element) => {
    let box, frames = 0;
    while (frames < 6) {
        await new Promise(requestAnimationFrame);
        const { x, y, width, height } = element.getBoundingClientRect();
        frames = JSON.stringify(box) === JSON.stringify({ x, y, width, height }) ? frames + 1 : 0;
        box = { x, y, width, height };
    }
    return box;
}"""

# What a player would click next, by preference.
_CHOOSABLE = (
    ".handover button",
    ".question .confirm:enabled",
    ".question button:enabled:not(.picked)",
    ".controls .confirm",
    ".target:not(.filled)",
    ".held.offer:not(.picked)",
    ".controls .action",
    ".target",
)


def launch(playwright):
    """Chromium from PATH, or the one that TURNOUT_TEST_CHROMIUM names."""
    names = (os.environ.get("TURNOUT_TEST_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("The web table's tests need Chromium on PATH.")
    return playwright.chromium.launch(executable_path=path, args=_FLAGS)


def box_at_rest(locator):
    return locator.evaluate(_BOX_AT_REST)


class Device:
    """One browser profile with one page. `errors` has whatever went wrong in its console.

    Unless `auto_pass` leaves it on, "Pass for me" is off, so that no timer races the test's own clicks.
    Unless `guarded` leaves it on, so is the guard against double taps.
    """

    def __init__(self, browser, url, auto_pass=False, guarded=False, **context):
        self.url = url
        if not auto_pass:
            settings = {"name": "turnout.1.settings", "value": json.dumps({"autoPass": False})}
            context["storage_state"] = {"origins": [{"origin": url, "localStorage": [settings]}]}
        self.context = browser.new_context(**{"reduced_motion": "reduce", **context})
        self.context.set_default_timeout(PATIENCE)
        self.context.add_init_script(_FIX_THE_DEAL)
        if not guarded:
            self.context.add_init_script(_DROP_THE_SHIELDS)
        self.page = self.context.new_page()
        self.errors = []
        self.moves_made = 0
        self.luck = random.Random(1)
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("response", self._count_move)
        self.page.on("dialog", lambda dialog: dialog.accept())

    def _count_move(self, response):
        self.moves_made += response.url.endswith("/moves") and response.ok

    def open(self, address=""):
        self.page.goto(f"{self.url}/#/{address}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def piece(self, name):
        return self.page.locator(".hand").get_by_role("button", name=name, exact=True).first

    def start(self, variant, seats=None, house_rules=(), before_starting=None, also=None, **request):
        """Starts a game from its set-up page. `request` and `also` add what has no field there."""
        self.open(f"new/{variant}")
        for id in house_rules:
            self.page.locator(f'input[name="{id}"]').check()
        rows = self.page.locator(".seating li")
        rows.first.wait_for()
        while seats and rows.count() != len(seats):
            self.button("More players" if rows.count() < len(seats) else "Fewer players").click()
        for seat, who in enumerate(seats or ()):
            kind = who if who in ("Robot", "Invite") else "Here"
            rows.nth(seat).get_by_role("button", name=kind).click()
            if kind == "Here":
                rows.nth(seat).get_by_label("Name").fill(who)
        if before_starting:
            before_starting()
        self.page.evaluate("(request) => (window.alsoRequested = request)", request | (also or {}))
        self.button("Start").click()
        self.page.wait_for_url("**/#/game/*")
        return self.page.url.rpartition("/")[2]

    @property
    def link(self):
        """The invitation, or whichever link is on show."""
        return self.page.get_by_label("Link", exact=True).filter(visible=True).input_value()

    def join(self, link, name):
        self.page.goto(link)
        self.page.get_by_label("Your name").fill(name)
        self.button("Join").click()

    def menu(self, item):
        self.button("Menu").click()
        self.button(item).click()

    def tap_twice(self, control, replaced_by):
        """The second tap comes as soon as another control has taken the place, and is aimed at its middle."""
        control.tap(trial=True)
        self.page.evaluate(_HOLD_THE_SHIELDS)  # as if no time passed, however slow the machine is
        control.tap()
        box = replaced_by.bounding_box()
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.page.evaluate("window.letTimePass()")

    @property
    def seq(self):
        return int(self.page.locator(".table").get_attribute("data-seq"))

    @property
    def finished(self):
        return self.page.locator(".result").count() > 0

    def settle(self):
        """Waits until the table has caught up, and it is this device's turn or the game is over."""
        self.page.locator('.table[aria-busy="false"]:has(.your-turn, .handover, .outcome)').wait_for()

    @contextlib.contextmanager
    def holding_up(self, address):
        """Requests to the address get no reply until the block ends."""
        held, holding = [], True
        self.page.route(address, lambda route: held.append(route) if holding else route.continue_())
        yield
        holding = False
        for route in held:
            route.continue_()

    def wait_past(self, seq):
        self.page.locator(f'.table:not([data-seq="{seq}"])').wait_for()

    def move(self):
        """Clicks until one move is made. Returns False if the game is over instead."""
        before = self.moves_made
        for _ in range(40):
            self.settle()
            if self.moves_made > before or self.finished:
                return self.moves_made > before
            counts = ((found, found.count()) for found in map(self.page.locator, _CHOOSABLE))
            choosable, count = next(pair for pair in counts if pair[1])
            choosable.nth(self.luck.randrange(count)).click()
        raise AssertionError("Forty clicks made no move.")

    def play(self, most):
        """Makes up to so many moves, and says how many."""
        return next((made for made in range(most) if not self.move()), most)

    def broken_pictures(self):
        return self.page.evaluate(
            """async () => {
                const broken = [];
                for (const image of [...document.images]) {
                    await image.decode().catch(() => image.isConnected && broken.push(image.src));
                }
                return broken;
            }"""
        )
