"""The manual as the server gives it."""

import re
from html import unescape
from pathlib import Path
from urllib.parse import urldefrag, urljoin

import httpx
import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(scope="module")
def site(web_server):
    with httpx.Client(base_url=web_server.url, trust_env=False) as client:
        yield client


def addresses_in(reply):
    found = re.findall(r'<\w+ [^>]*?\b(?:href|src)="([^"]*)"', reply.text)
    return [urljoin(str(reply.url), unescape(address)) for address in found]


def test_every_page_is_reached_from_the_contents_and_every_link_and_anchor_holds(site, web_server):
    replies, waiting, broken = {}, [f"{web_server.url}/help"], []
    while waiting:
        address, anchor = urldefrag(waiting.pop())
        if address not in replies:
            reply = replies[address] = site.get(address)
            if "/help" in address and "html" in reply.headers["content-type"]:
                waiting += [each for each in addresses_in(reply) if each.startswith(web_server.url)]
        is_heading = anchor and not anchor.startswith("/")
        if not replies[address].is_success or (is_heading and f'id="{anchor}"' not in replies[address].text):
            broken.append(f"{address}#{anchor}")
    assert broken == []
    assert {f"{web_server.url}/help/{page.stem}" for page in DOCS.glob("*.md")} <= replies.keys()


@pytest.mark.parametrize("path", ["/help", "/help/", "/help/tutorial", "/help/tutorial/", "/help/web.md"])
def test_its_links_stay_under_a_proxys_prefix(site, path):
    found = re.findall(r'(?:href|src|action)="([^"#][^"]*)"', site.get(path).text)
    resolved = {urljoin(f"http://host/games{path}", address) for address in found}
    assert "http://host/games/help/manual.css" in resolved
    assert all(address.startswith("http://host/games/") for address in resolved)


def test_a_search_finds_a_section_and_what_was_typed_stays_text(site):
    assert "help/deployment#" in site.get("/help", params={"q": "PostgreSQL  backup"}).text
    reply = site.get("/help", params={"q": '"><b>zzz'})
    assert "Nothing in the manual" in reply.text
    assert "<b>" not in reply.text


@pytest.mark.parametrize("name", ["<b>nothing", "example-plugin"])
def test_an_unknown_page_offers_the_contents(site, name):
    reply = site.get(f"/help/{name}")
    assert reply.status_code == 404
    assert "help/tutorial" in reply.text
    assert "<b>" not in reply.text
