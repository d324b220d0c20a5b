"""Finds rule files by id or path: in the user's folders first, then among those shipped, then in plugins."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from turnout.core.errors import Problem, RulebookError, UnknownVariant
from turnout.core.nodes import NOWHERE, Position, Source, position_of
from turnout.core.reading.documents import (
    NOUNS,
    SHIPPED,
    Document,
    RuleText,
    from_content,
    from_file,
    name_of,
)
from turnout.core.reading.file_text import read_bytes
from turnout.core.reading.report import Report, quote, refusal
from turnout.core.reading.sentence_list import Sentences

Reference = str | os.PathLike[str] | RuleText

_SUFFIXES = (".yaml", ".yml", ".json")
_LAYOUT = {
    "rulebook": "variants/{}/rulebook.yaml",
    "house_rule": "variants/*/house-rules/{}.yaml",
    "part": "variants/parts/{}.yaml",
    "deck": "decks/{}.yaml",
}
_ID = re.compile(r"[\w-]{1,80}")
_ID_LINE = re.compile(r"""(?im)^\ufeff?(?:house_rule|part|id) *: *["']?([\w-]{1,80})""")
_NEIGHBOURS = 200


class Entry(NamedTuple):
    """A rule file in a list. `games` is a house rule's `for`."""

    id: str
    title: str
    about: str
    path: Path
    games: tuple[str, ...] = ()
    requires: tuple[str, ...] = ()


class _Heading(NamedTuple):
    """What is remembered of a file, so that only those that changed are parsed again."""

    content: int
    kind: str
    entry: Entry
    problems: tuple[Problem, ...]
    meant: str = ""  # the id that a file too broken to have one seems to be meant to have


class Finder:
    def __init__(self, folders: Iterable[str | os.PathLike[str]], paths: bool) -> None:
        self.folders = tuple(Path(folder) for folder in folders)
        self.paths = paths
        self._headings: dict[object, dict[Path, _Heading]] = {}

    def find(
        self, kind: str | None, reference: Reference, within: Document | None, report: Report
    ) -> Document:
        """A document of this kind, or of any. `within` is the one that names it."""
        if isinstance(reference, Sentences):
            document = reference.document()
        elif isinstance(reference, RuleText):
            document = from_content(reference.name, reference.text)
        elif not isinstance(reference, str | os.PathLike):
            raise _unknown(kind, repr(reference), within, "Rules are named by an id, a path or a RuleText.")
        else:
            document = self._named(kind, os.fspath(reference), within, report, not isinstance(reference, str))
        if kind not in (None, document.kind):
            where = position_of(reference) if within else document.data.position
            found, needed = NOUNS[document.kind], NOUNS[kind or ""]
            message = f"{document.source.name} holds a {found}, where a {needed} is needed."
            raise RulebookError([Problem.at(where, message), *document.problems])
        return document

    def knows(self, name: str) -> bool:
        return any(self._by_id(kind, name) for kind in ("rulebook", "part"))

    def entries(self, kind: str) -> list[Entry]:
        found: dict[str, Entry] = {}
        for headings in (self._own(), self._scan(kind, _shipped(kind, "*")), self._from_plugins()):
            for heading in headings:
                if heading.kind == kind and heading.entry.id:
                    found.setdefault(heading.entry.id, heading.entry)
        return sorted(found.values())

    def problems(self) -> list[Problem]:
        problems = [
            Problem(str(folder), 1, 1, "There is no such folder.")
            for folder in self.folders
            if not folder.is_dir()
        ]
        seen: dict[tuple[str, str], Path] = {}
        for _, kind, entry, own, _ in self._own():
            problems += own
            if entry.id and seen.setdefault((kind, entry.id), entry.path) != entry.path:
                problems.append(_shared_id(kind, entry, seen[kind, entry.id]))
        return problems

    def _named(
        self, kind: str | None, name: str, within: Document | None, report: Report, is_path: bool
    ) -> Document:
        may_use_paths = self.paths and (within is None or within.path is not None)
        home = within.path.parent if within and within.path and may_use_paths else None
        if is_path or name.lower().endswith(_SUFFIXES) or "/" in name or "\\" in name:
            if not may_use_paths:
                raise _unknown(
                    kind, name, within, f"{quote(name)} is a path, and here rules are named by id only."
                )
            return self._at_path(kind, name, within, home)
        kinds = [kind] if kind else list(_LAYOUT)
        if home and home.resolve().is_relative_to(SHIPPED / "variants"):
            home = None
        if _ID.fullmatch(name):
            # A file of that name beside the one that asks comes first, such as a corrected copy of a deck.
            if home and (found := _among([home / f"{name}{end}" for end in _SUFFIXES], kinds, name, within)):
                return found
            for each in kinds:
                if path := self._by_id(each, name):
                    return from_file(path)
            if home and (found := _among(islice(_files(home, deep=False), _NEIGHBOURS), kinds, name, within)):
                return found
        if may_use_paths and within is None and os.path.exists(name):
            return self._at_path(kind, name, within, None)
        raise _unknown(kind, name, within, self._no_such(kind, name, report))

    def _no_such(self, kind: str | None, name: str, report: Report) -> str:
        message = f"There is no {NOUNS[kind] if kind else 'rule file'} called {quote(name)}."
        for other in _LAYOUT:
            if other != kind and self._by_id(other, name):
                return f"{message} That is a {NOUNS[other]}."
        known = [entry.id for each in ([kind] if kind else _LAYOUT) for entry in self.entries(each)]
        return message + report.hint(name, known)

    def _at_path(self, kind: str | None, name: str, within: Document | None, home: Path | None) -> Document:
        path = home / name if home else Path(name)
        if os.path.isdir(path):
            inside = (path / f"rulebook{end}" for end in _SUFFIXES)
            path = next(filter(os.path.isfile, inside), path)
        if within and not os.path.isfile(path):
            raise _unknown(kind, name, within, f"There is no file {quote(path, 200)}.")
        return from_file(path)

    def _by_id(self, kind: str, name: str) -> Path | None:
        if not _ID.fullmatch(name):
            return None
        own = self._own()
        if found := [heading.entry for heading in own if heading.kind == kind and heading.entry.id == name]:
            if len(found) > 1:
                raise RulebookError([_shared_id(kind, found[1], found[0].path)])
            return found[0].path
        # So that its problems are reported, and a shipped file that it replaces is not played by mistake.
        if broken := [heading.entry.path for heading in own if heading.meant == name]:
            return broken[0]
        # Where file names ignore case, the id must still match.
        for path in _shipped(kind, name):
            if name in path.resolve().with_suffix("").parts:
                return path
        for heading in self._from_plugins():
            if heading.kind == kind and heading.entry.id == name:
                return heading.entry.path
        return None

    def _own(self) -> list[_Heading]:
        return self._scan("own", (path for folder in self.folders for path in _files(folder)))

    def _from_plugins(self) -> list[_Heading]:
        from turnout.core.plugins import rule_folders

        return self._scan("plugins", (path for folder in rule_folders() for path in _files(Path(folder))))

    def _scan(self, group: str, paths: Iterable[Path]) -> list[_Heading]:
        known = self._headings.get(group, {})
        unique = {os.path.realpath(path): path for path in paths}
        # Replaced whole, so threads need no lock and deleted files are forgotten.
        self._headings[group] = fresh = {path: _heading(path, known.get(path)) for path in unique.values()}
        return list(fresh.values())


def _shipped(kind: str, name: str) -> list[Path]:
    pattern = _LAYOUT[kind].format(name)
    if "*" not in pattern:
        return [SHIPPED / pattern] if os.path.isfile(SHIPPED / pattern) else []
    if name == "*":
        return sorted(SHIPPED.glob(pattern))
    inside = pattern.partition("*/")[2]
    return [
        path for game in sorted((SHIPPED / "variants").iterdir()) if os.path.isfile(path := game / inside)
    ]


def _files(folder: Path, deep: bool = True) -> Iterator[Path]:
    for root, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if deep and not name.startswith("."))
        for name in sorted(names):
            if name.lower().endswith(_SUFFIXES) and not name.startswith((".", "~")):
                yield Path(root, name)


def _heading(path: Path, known: _Heading | None) -> _Heading:
    mark, content = 0, b""
    try:
        content = read_bytes(path)
        mark = hash(content)
        if known and known.content == mark:
            return known
        document = from_content(name_of(path), content, path)
    except RulebookError as error:
        return _Heading(mark, "", Entry("", "", "", path), error.problems, _meant_id(path, content))
    title, about = (str(next(iter(document.listed(keyword)), "")) for keyword in ("title", "about"))
    games, requires = (tuple(map(str, document.listed(keyword))) for keyword in ("for", "requires"))
    entry = Entry(str(document.id), title or str(document.id), about, path, games, requires)
    nameless = not entry.id and document.kind != "scenarios"
    return _Heading(
        mark, document.kind, entry, document.problems, _meant_id(path, content) if nameless else ""
    )


def _meant_id(path: Path, content: bytes) -> str:
    if named := _ID_LINE.search(content.replace(b"\0", b"").decode(errors="ignore")):  # UTF-16 too
        return named[1]
    return (path.parent if path.stem == "rulebook" else path).stem


def _among(paths: Iterable[Path], kinds: list[str], name: str, within: Document | None) -> Document | None:
    for path in filter(os.path.isfile, paths):
        if within and path == within.path:
            continue
        try:
            document = from_file(path)
        except RulebookError:
            if path.stem == name:
                raise
            continue
        if document.kind in kinds and document.id == name:
            return document
    return None


def _shared_id(kind: str, entry: Entry, first: Path) -> Problem:
    message = f"{first} is also a {NOUNS[kind]} called '{entry.id}'. Give each its own id."
    return Problem(str(entry.path), 1, 1, message)


def _unknown(kind: str | None, name: str, within: Document | None, message: str) -> RulebookError:
    if within is not None and position_of(name) is not NOWHERE:
        return RulebookError([Problem.at(position_of(name), message, len(name))])
    error = refusal(Position(Source(quote(name, 200)[1:-1])), message)
    return UnknownVariant(error.problems) if kind == "rulebook" else error
