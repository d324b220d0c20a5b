"""The manual's Markdown as HTML, with the anchors that GitHub gives it and links that stay on this server."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from html import escape
from pathlib import Path
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

# The checkout or, once installed, the package: docs/ and the README lie in both alike.
HOME = Path(__file__).resolve().parents[2]
ATTACHED = {".png": "image/png", ".svg": "image/svg+xml", ".json": "application/json"}

_README = "about"
_CONTENTS = "manual"  # the anchor of the README's table of pages
_ROOT = "\0"  # stands for the way up to the site. Markdown has no such character
_FEWEST_TO_LIST = 4  # sections, for a page to list its own
_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class Section:
    level: int
    anchor: str
    heading: str
    text: str
    body: str


@dataclass(frozen=True)
class Page:
    name: str
    sections: tuple[Section, ...]

    @property
    def title(self) -> str:
        return self.sections[0].heading

    def html(self, root: str) -> str:
        first, *rest = self.sections
        links = [f'<a href="#{each.anchor}">{escape(each.heading)}</a>' for each in rest if each.level == 2]
        listed = f'<nav aria-label="On this page">{"".join(links)}</nav>' * (len(links) >= _FEWEST_TO_LIST)
        return "".join([first.body, listed, *(each.body for each in rest)]).replace(_ROOT, root)


@cache
def _sources() -> dict[str, Path]:
    return {_README: HOME / "README.md"} | {path.stem: path for path in sorted(HOME.glob("docs/*.md"))}


@cache
def attachments() -> dict[str, Path]:
    return {path.name: path for path in HOME.glob("docs/*") if path.suffix in ATTACHED}


@cache
def manual() -> dict[str, Page]:
    return {name: Page(name, tuple(_sections(path))) for name, path in _sources().items()}


def contents(root: str) -> str:
    table = next(each for each in manual()[_README].sections if each.anchor == _CONTENTS)
    more = f'<p><a href="{_ROOT}help/{_README}">About Turnout</a></p>'
    return f"<h1>Help</h1>{table.body.partition('</h2>')[2]}{more}".replace(_ROOT, root)


def _sections(path: Path) -> Iterator[Section]:
    tokens = _markdown.parse(path.read_text(encoding="utf-8"))
    starts = [place for place, token in enumerate(tokens) if token.type == "heading_open"]
    seen: Counter[str] = Counter()
    for start, end in zip(starts, [*starts[1:], len(tokens)], strict=True):
        opening, heading = tokens[start], _plain(tokens[start + 1])
        slug = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        anchor = f"{slug}-{seen[slug]}" if seen[slug] else slug
        seen[slug] += 1
        opening.attrSet("id", anchor)
        for token in tokens[start:end]:
            _relink(token.children or [], path.parent)
            if token.type in ("table_open", "fence"):
                token.attrSet("tabindex", "0")  # it may scroll, and must by keyboard too
        text = " ".join(filter(None, map(_plain, tokens[start + 2 : end])))
        body = _markdown.renderer.render(tokens[start:end], _markdown.options, {})
        yield Section(int(opening.tag[1]), anchor, heading, text, body)


def _plain(token: Token) -> str:
    if token.children:
        return "".join(map(_plain, token.children))
    return " " if token.type == "softbreak" else token.content


def _relink(inline: list[Token], folder: Path) -> None:
    """A link to a file that is only in the source keeps its words, and leads nowhere."""
    for place, token in enumerate(inline):
        attribute = {"link_open": "href", "image": "src"}.get(token.type)
        if attribute is None:
            continue
        target = urlsplit(str(token.attrs[attribute]))
        if target.scheme or not target.path:
            continue
        if address := _addresses().get(Path(os.path.normpath(folder / target.path))):
            token.attrSet(attribute, _ROOT + address + (f"#{target.fragment}" if target.fragment else ""))
        elif token.type == "link_open":
            closing = next(each for each in inline[place:] if each.type == "link_close")
            token.tag = closing.tag = "span"
            token.attrs = {"title": f"In the source: {target.path.removeprefix('../')}"}


@cache
def _addresses() -> dict[Path, str]:
    served = {path: f"help/{name}" for name, path in (_sources() | attachments()).items()}
    return served | {HOME / "openapi" / "openapi.json": "openapi.json"}
