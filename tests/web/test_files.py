import json
import re
from pathlib import Path

import httpx
import pytest
from litestar import Litestar

import turnout
from turnout.api import art, web

OURS = [path for path in web.STATIC.rglob("*.*") if "vendor" not in path.parts]


@pytest.fixture
def http(web_server):
    with httpx.Client(base_url=web_server.url, trust_env=False) as client:
        yield client


def test_the_page_allows_only_its_own_scripts_and_styles(http):
    policy = http.get("/").headers["content-security-policy"]
    assert {"default-src 'none'", "script-src 'self'", "style-src 'self'"} <= set(policy.split("; "))
    assert "unsafe" not in policy


def test_every_file_is_served_and_sent_again_only_when_it_has_changed(http):
    for path in web.STATIC.rglob("*.*"):
        address = f"/static/{path.relative_to(web.STATIC).as_posix()}"
        reply = http.get(address)
        assert reply.content == path.read_bytes()
        assert http.get(address, headers={"If-None-Match": reply.headers["etag"]}).status_code == 304


@pytest.mark.parametrize("name", ["nothing.js", "css", "%2e%2e/__init__.py"])
def test_nothing_else_is_served(http, name):
    assert http.get(f"/static/{name}").status_code == 404


@pytest.mark.filterwarnings("error")
def test_the_routes_use_nothing_that_litestar_has_deprecated():
    Litestar(web.routes())


def test_the_table_and_the_art_name_no_game():
    names = [entry.id for entry in turnout.Library().variants() + turnout.Library().decks()]
    for path in [*OURS, *Path(art.__file__).parent.glob("*.py")]:
        text = path.read_text(encoding="utf-8")
        assert [name for name in names if name in text and name not in art.symbols.SYMBOLS] == [], path


def test_no_module_turns_text_into_markup():
    assert [
        path for path in OURS if re.search("innerHTML|insertAdjacentHTML", path.read_text("utf-8"), re.I)
    ] == []


def test_each_vendored_library_has_its_licence_at_the_version_that_the_build_pins():
    licences = (web.STATIC / "vendor/LICENSES.txt").read_text(encoding="utf-8")
    manifest = json.loads((web.STATIC.parent / "vendor/package.json").read_bytes())
    for name, version in manifest["dependencies"].items():
        assert f"===== {name} {version} =====" in licences
