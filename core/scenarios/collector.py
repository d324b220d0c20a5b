"""A pytest plugin that makes a test of each scenario in a rule file.

It loads wherever Turnout is installed, so it imports little until it meets such a file.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from turnout.core.scenarios.runner import Scenario

_READ_BYTES = 1024 * 1024
_BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xfe\xff"
_VERSION = re.compile(
    rb"""(?im)(?:^|[{,])[ \t]*["']?turnout["']?[ \t]*:[ \t]*["']?\d["']?[ \t]*(?:[,}#\r]|$)"""
)
_SCENARIOS = re.compile(rb"""(?im)(?:^|[{,])[ \t]*["']?scenarios["']?[ \t]*:""")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> ScenarioFile | None:
    if file_path.suffix.lower() in (".yaml", ".yml", ".json") and _has_scenarios(file_path):
        return ScenarioFile.from_parent(parent, path=file_path)
    return None


def _has_scenarios(path: Path) -> bool:
    """Judged without parsing, so that a broken rule file fails loudly and other YAML is left alone."""
    try:
        with path.open("rb") as file:
            head = file.read(_READ_BYTES).replace(b"\0", b"")  # the keywords read the same in UTF-16
    except OSError:
        return False
    return bool(_VERSION.search(head.lstrip(_BYTE_ORDER_MARKS)) and _SCENARIOS.search(head))


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[ScenarioItem]:
        from turnout.core.errors import RulebookError
        from turnout.core.scenarios.runner import find_scenarios

        try:
            scenarios = find_scenarios(self.path)
        except RulebookError as error:
            # A failing test, since an error in collection would stop the whole run.
            yield ScenarioItem.from_parent(
                self, name="the file can be read", scenario=None, trouble=str(error)
            )
            return
        seen: set[str] = set()
        for scenario in scenarios:
            name = f"{scenario.name} (line {scenario.line})" if scenario.name in seen else scenario.name
            seen.add(name)
            yield ScenarioItem.from_parent(self, name=name, scenario=scenario)


class ScenarioItem(pytest.Item):
    def __init__(self, *, scenario: Scenario | None, trouble: str = "", **details: Any) -> None:
        super().__init__(**details)
        self.scenario, self.trouble = scenario, trouble

    def runtest(self) -> None:
        if self.scenario is None:
            pytest.fail(self.trouble, pytrace=False)
        outcome = self.scenario.run()
        if not outcome.ok:
            pytest.fail("\n".join(map(str, outcome.problems)), pytrace=False)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, pytest.fail.Exception):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.scenario.line - 1 if self.scenario else 0, self.name
