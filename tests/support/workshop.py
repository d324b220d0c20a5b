"""Works the workshop, and the same box on the set-up page."""

from playwright.sync_api import expect


def box(page):
    return page.get_by_label("New rule", exact=True)


def rows(page):
    return page.locator(".rule-list > .rule")


def typed(page):
    return rows(page).locator(".words > .said")


def settle(page):
    expect(page.locator('.rule-list[aria-busy="true"]')).to_have_count(0)


def say(page, *sentences):
    for sentence in sentences:
        box(page).fill(sentence)
        box(page).press("Enter")
        expect(rows(page).filter(has_text=sentence).locator(".understood")).to_be_visible()
    settle(page)


def downloaded(device):
    with device.page.expect_download() as saved:
        device.button("Download").click()
    return saved.value.suggested_filename, saved.value.path().read_text(encoding="utf-8")


def open_file(page, name, content):
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )


def allow_lost_requests(device):
    device.errors[:] = [error for error in device.errors if "net::ERR_" not in error]
