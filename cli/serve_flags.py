"""How the flags of a server are read. Each is also a variable, and a wrong value is refused at the start."""

from __future__ import annotations

import ipaddress
import re
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from turnout.api.settings import UNITS

_NAME = r"(\*|(\*\.)?[\w-]+(\.[\w-]+)*|\[[0-9a-f:.]+\])"


class _Option(click.Option):
    def resolve_envvar_value(self, ctx: click.Context) -> str | None:
        """Kubernetes and Docker set TURNOUT_PORT to tcp://... for a service named turnout."""
        value = super().resolve_envvar_value(ctx)
        return None if self.name == "port" and (value or "").startswith("tcp://") else value


def flag(name: str, *names: str, **more: Any) -> Callable[[Any], Any]:
    variable = "TURNOUT_" + name.partition("/")[0].removeprefix("--").replace("-", "_").upper()
    return click.option(
        name, *names, cls=_Option, envvar=variable, show_envvar=True, show_default=True, **more
    )


database_flag = flag(
    "--db", metavar="URL", help="sqlite:///path or postgresql://...  [default: a file in your data folder]"
)


def database_url(given: str | None) -> str:
    import platformdirs

    return (
        given or f"sqlite:///{Path(platformdirs.user_data_dir('turnout', appauthor=False), 'games.sqlite')}"
    )


class _Text(click.ParamType):  # type: ignore[type-arg]
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self.read(value.strip().lower()) if isinstance(value, str) else value
        except ValueError as error:
            self.fail(str(error), param, ctx)

    def read(self, text: str) -> Any:
        raise NotImplementedError

    def split_envvar_value(self, rv: str) -> list[str]:
        return rv.replace(",", " ").split()


class Size(_Text):
    name = "size"

    def read(self, text: str) -> int:
        found = re.fullmatch(r"(\d{1,18}(?:\.\d+)?) ?(?:([kmgt])(i?))?b?", text)
        if found is None:
            raise ValueError(f"'{text}' is not a size. Write it like 500MB or 20GB.")
        number, prefix, binary = found.groups("")
        worth = 1024 ** ("kmgt".index(prefix) + 1) if binary else UNITS[f"{prefix.upper()}B"]
        return int(float(number) * worth)


class Origin(_Text):
    name = "origin"

    def read(self, text: str) -> str:
        """As a browser would send it."""
        origin = re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", text.rstrip("/"))
        if not re.fullmatch(rf"\*|none|null|[a-z][a-z0-9+.-]*://{_NAME}(:(\d+|\*))?", origin):
            raise ValueError(f"'{text}' is not an origin. Write it like https://games.example, with no path.")
        return origin


class HostName(_Text):
    name = "name"

    def read(self, text: str) -> str:
        name = re.sub(r":\d+$", "", text).removesuffix(".")
        if not re.fullmatch(_NAME, name):
            raise ValueError(f"'{text}' is not a name. Write it like games.example or *.games.example.")
        return name if name.isascii() else name.encode("idna").decode()


class Proxies(_Text):
    name = "addresses"

    def read(self, text: str) -> tuple[str, ...]:
        return tuple(address for each in self.split_envvar_value(text) for address in _addresses(each))


def _addresses(proxy: str) -> list[str]:
    if proxy == "*":
        return [proxy]
    try:
        return [str(ipaddress.ip_network(proxy, strict=False))]
    except ValueError:
        pass
    try:
        found = {str(place[0]) for *_, place in socket.getaddrinfo(proxy, None)}
    except (OSError, UnicodeError):
        raise ValueError(f"'{proxy}' is not an address or a network, and no machine has that name.") from None
    return sorted(found)
