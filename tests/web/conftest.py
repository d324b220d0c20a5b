from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from support import web_table

from turnout.api.testing import running_server


@pytest.fixture(scope="module")
def browser():
    """Only for a module: Playwright keeps an event loop running, which async tests would trip on."""
    expect.set_options(timeout=web_table.PATIENCE)
    with sync_playwright() as playwright:
        browser = web_table.launch(playwright)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def web_server():
    with running_server("--rules", Path(__file__).parent / "rules") as server:
        yield server


@pytest.fixture
def devices(browser, web_server):
    """Makes devices. A test fails if any of them had a console error, or asked another host for anything."""
    made, elsewhere = [], []

    def make(size=web_table.DESKTOP, url=web_server.url, **more):
        device = web_table.Device(browser, url, **size, **more)
        own = (f"{url}/", f"blob:{url}/", "data:")
        device.page.on(
            "request", lambda request: request.url.startswith(own) or elsewhere.append(request.url)
        )
        made.append(device)
        return device

    yield make
    errors = [error for device in made for error in device.errors]
    for device in made:
        device.context.close()
    assert errors == []
    assert elsewhere == []


@pytest.fixture
def device(devices):
    return devices()
