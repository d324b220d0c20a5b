"""Fixtures for those who test against Turnout. It loads in every pytest run, so it imports little."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from turnout.api.client import Client
    from turnout.api.testing import Server

pytest_plugins = ["turnout.core.scenarios.collector"]


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("turnout_rules", "Folders of your own rule files, for the turnout_server fixture.", "paths")
    parser.addini("turnout_flags", "More flags of `turnout serve`, for the turnout_server fixture.", "args")


@pytest.fixture(scope="session")
def turnout_server(pytestconfig: pytest.Config) -> Iterator[Server]:
    """A running Turnout server with an empty database and no rate limit.

    Its address is `.url`, and `.advance_clock(seconds)` moves its time on.
    """
    from turnout.api.testing import running_server

    folders = [f"--rules={folder}" for folder in pytestconfig.getini("turnout_rules")]
    with running_server(*folders, *pytestconfig.getini("turnout_flags"), movable_clock=True) as server:
        yield server


@pytest.fixture
def turnout_client(turnout_server: Server) -> Iterator[Client]:
    """A typed client of `turnout_server`."""
    with turnout_server.client() as client:
        yield client
