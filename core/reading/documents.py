"""One rule file, read and typed. Documents are cached by content and shared, so nothing may change one."""

from __future__ import annotations

import threading
from collections import OrderedDict
from pathlib import Path
from typing import NamedTuple

from turnout.core import limits
from turnout.core.errors import Problem, RulebookError
from turnout.core.nodes import Map, Position, Source, position_of
from turnout.core.reading.conformer import Conformer
from turnout.core.reading.file_text import check_size, decode, read_bytes
from turnout.core.reading.parser import parse
from turnout.core.reading.report import Report
from turnout.core.reading.schemas import PACKAGE, fold, schema

SHIPPED = (PACKAGE / "variants").resolve().parent
NOUNS = {
    "rulebook": "game",
    "house_rule": "house rule",
    "part": "part",
    "deck": "deck",
    "scenarios": "scenario file",
}
_SCHEMAS = {"part": "rulebook", "house_rule": "house-rule"}
_DECK_KEYWORDS = {"pieces", "dice", "tables", "noun", "art"}
_GAME_KEYWORDS = {"players", "zones", "actions", "extends", "include", "deck"}
_CACHED_NODES = 5 * limits.NODES


class RuleText(NamedTuple):
    """YAML given as text. It is untrusted: it names other files by id only, and no plugins."""

    text: str
    name: str = "house-rule"


class Document(NamedTuple):
    kind: str  # rulebook, part, deck, house_rule or scenarios
    data: Map
    path: Path | None
    problems: tuple[Problem, ...] = ()
    weight: int = 0  # what reading it cost, in nodes

    @property
    def id(self) -> str:
        """Empty if the file has no usable id."""
        name = self.data.get(self.kind if self.kind in ("part", "house_rule") else "id")
        return name if isinstance(name, str) else ""

    @property
    def source(self) -> Source:
        return self.data.position.source

    def listed(self, keyword: str) -> list[str]:
        """The usable names under a keyword that holds one or several."""
        found = self.data.get(keyword)
        return [name for name in (found if isinstance(found, list) else [found]) if isinstance(name, str)]


class _Cache:
    """Bounded by the size of what it holds, since one document can be a thousand times another."""

    def __init__(self) -> None:
        self._documents: OrderedDict[object, tuple[Document, int]] = OrderedDict()
        self._weight = 0
        self._lock = threading.Lock()

    def get(self, key: object) -> Document | None:
        with self._lock:
            if key not in self._documents:
                return None
            self._documents.move_to_end(key)
            return self._documents[key][0]

    def put(self, key: object, document: Document) -> None:
        weight = 10 + document.weight + sum(10 + len(problem.excerpt) // 25 for problem in document.problems)
        with self._lock:
            if key not in self._documents:
                self._documents[key] = document, weight
                self._weight += weight
            while self._weight > _CACHED_NODES:
                self._weight -= self._documents.popitem(last=False)[1][1]


_cache = _Cache()


def name_of(path: Path) -> str:
    """What messages call a file. Where the package is installed is no business of a server's clients."""
    shipped = any(path.is_relative_to(SHIPPED / folder) for folder in ("variants", "decks"))
    return path.relative_to(SHIPPED).as_posix() if shipped else str(path)


def from_file(path: Path) -> Document:
    return from_content(name_of(path), read_bytes(path), path)


def from_content(name: str, content: bytes | str, path: Path | None = None) -> Document:
    """Raises RulebookError if nothing can be made of it. Lesser problems come with the document."""
    check_size(name, content)
    key = (name, content, path)
    document = _cache.get(key)
    if document is None:
        document = _read(decode(name, content), path)
        _cache.put(key, document)
    return document


def _read(source: Source, path: Path | None) -> Document:
    root, weight, problems = parse(source)
    report = Report()
    report.extend(problems)
    if not isinstance(root, Map):
        found = "is empty" if root is None else "does not hold 'keyword: value' lines"
        raise report.fatal(
            root or Position(source), f"This file {found}. A rule file starts with 'turnout: 1'."
        )
    kind = _kind_of({fold(key) for key in root}, report)
    is_layer = kind in ("rulebook", "part")
    shape = schema(f"{_SCHEMAS.get(kind, kind)}.schema.json")
    data = Conformer(report, whole=not is_layer).conform(root, shape, f"this {NOUNS[kind]}")
    if not isinstance(data, Map):
        raise RulebookError(report.problems)
    if is_layer:
        _check_layer(data, kind, report)
    if path is None and data.get("plugins"):
        report.add(position_of(data, "plugins"), "Rules that are given as text may not name plugins.")
        del data["plugins"]
    data.pop("$schema", None)
    return Document(kind, data, path, tuple(report.problems), weight)


def _kind_of(keywords: set[str], report: Report) -> str:
    if "house_rule" in keywords:
        return "house_rule"
    if "part" in keywords:
        return "part"
    if not keywords & _GAME_KEYWORDS:
        if keywords & _DECK_KEYWORDS:
            return "deck"
        if keywords & {"changes", "rules", "requires", "game", "rule"} or report.nearest(
            "house_rule", keywords
        ):
            return "house_rule"
        if "id" not in keywords and keywords & {"scenarios", "for"}:
            return "scenarios"
    return "rulebook"


def _check_layer(data: Map, kind: str, report: Report) -> None:
    """What a rulebook or a part cannot inherit."""
    if "turnout" not in data:
        report.add(data, "A rule file starts with 'turnout: 1', the version of the language.")
    if kind == "rulebook" and "id" not in data:
        report.add(data, "'id' is missing: a game has an 'id', and a house rule a 'house_rule', to name it.")
    if kind == "part" and "id" in data:
        report.add(data["id"], "A file is a game with an 'id' or a 'part', not both.")
    for keyword in ("changes", "scenarios"):
        if keyword in data:
            shape = schema("rulebook.schema.json").properties[keyword]
            data[keyword] = Conformer(report, whole=True).conform(data[keyword], shape, keyword)
