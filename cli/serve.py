"""`turnout serve`: the API and the web table."""

from __future__ import annotations

import errno
import ipaddress
import os
from collections.abc import Iterable
from typing import Any

import click

from turnout.api import settings as defaults
from turnout.api.settings import Settings
from turnout.cli.output import WRONG_CALL, fail, say
from turnout.cli.serve_flags import HostName, Origin, Proxies, Size, database_flag, database_url, flag

_EVERYWHERE = "0.0.0.0"
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "wg", "vethernet")


@click.command("serve")
@flag("--host", help="The address to listen on.  [default: 127.0.0.1]")
@flag("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free port.")
@database_flag
@flag("--workers", type=click.IntRange(1, 256), default=1, help="How many processes serve.")
@flag(
    "--rules",
    type=click.Path(exists=True, file_okay=False, resolve_path=True),
    multiple=True,
    help="A folder of your own games, decks and house rules. Edits need no restart.",
)
@flag(
    "--rate-limit",
    type=click.IntRange(0),
    default=defaults.DEFAULT_RATE_LIMIT,
    help="Requests a minute from one address, for each worker. 0 turns limiting off.",
)
@flag("--share", is_flag=True, help="Listen on the local network, and print a link and QR code for phones.")
@flag(
    "--max-streams",
    type=click.IntRange(0),
    default=defaults.DEFAULT_MAX_STREAMS,
    help="Open streams for each worker.",
)
@flag(
    "--cors-origin",
    "cors_origins",
    multiple=True,
    type=Origin(),
    help="A site whose pages may call the API. It repeats; '*' allows every site, and 'none' no other.  "
    "[default: pages on localhost]",
)
@flag(
    "--allowed-host",
    "allowed_hosts",
    multiple=True,
    type=HostName(),
    help="A name by which the server is reached, besides addresses and localhost. It repeats.",
)
@flag(
    "--max-game-size",
    type=Size(),
    default=defaults.in_units(defaults.DEFAULT_MAX_GAME_SIZE),
    help="A game that has stored so much ends. 0 is no limit.",
)
@flag(
    "--max-daily-size",
    type=Size(),
    default=defaults.in_units(defaults.DEFAULT_MAX_DAILY_SIZE),
    help="What the games made from one address may store in a day. 0 is no limit.",
)
@flag(
    "--max-store-size",
    type=Size(),
    default=defaults.in_units(defaults.DEFAULT_MAX_STORE_SIZE),
    help="With so much stored, new games are refused. 0 is no limit.",
)
@flag("--api-key", help="Needed, as X-API-Key, to create games, try out rules, and list or delete any game.")
@flag("--posted-rules/--no-posted-rules", default=True, help="Whether house rules may come as text.")
@flag(
    "--expire-after",
    type=click.FloatRange(0),
    default=0,
    metavar="SECONDS",
    help="Delete unfinished games that nobody has touched for so long. 0 keeps them.",
)
@flag(
    "--keep-alive",
    type=click.FloatRange(0.05),
    default=15,
    help="Seconds between comments on a quiet stream.",
)
@flag(
    "--trusted-proxies",
    type=Proxies(),
    default="",
    help="Addresses, networks or names, with commas between, whose Host and X-Forwarded-For are believed.",
)
@flag("--access-log", is_flag=True, help="Log every request.")
@flag(
    "--log-level",
    type=click.Choice(["debug", "info", "warning", "error"], case_sensitive=False),
    default="info",
)
def serve(
    host: str | None,
    port: int,
    db: str | None,
    workers: int,
    share: bool,
    allowed_hosts: tuple[str, ...],
    cors_origins: tuple[str, ...],
    **chosen: Any,
) -> None:
    """Serve the API and the web table."""
    from turnout.api import server

    host = host or (_EVERYWHERE if share else "127.0.0.1")
    try:
        bound = server.listen(host, port)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None)
        cure = " Stop what is using it, or choose another with --port." if number == errno.EADDRINUSE else ""
        cause = os.strerror(number) if number and number > 0 else "There is no such address"
        fail(f"Cannot listen on {host}, port {port}: {cause}.{cure}", WRONG_CALL)
    with bound:
        listening, port = bound.getsockname()[:2]
        on_all = ipaddress.ip_address(listening).is_unspecified
        here = _link(("::1" if ":" in host else "127.0.0.1") if on_all else host, port)
        address = network_address(_adapters() if on_all else [("", listening)]) if share else None
        settings = Settings(
            db=database_url(db),
            cors_origins=tuple(origin for origin in cors_origins if origin != "none"),
            loopback_origins=not cors_origins,
            allowed_hosts=(*allowed_hosts, host.lower()),
            share_url=address and _link(address, port),
            **chosen,
        )
        server.run(settings, bound, workers, lambda: _announce(settings, here, share))


def _link(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _adapters() -> list[tuple[str, str]]:
    """Asks the system for its addresses, which sends nothing."""
    import ifaddr

    return [
        (each.nice_name, ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)
    ]


def network_address(adapters: Iterable[tuple[str, str]]) -> str | None:
    """The address that a phone on the same Wi-Fi most likely reaches."""

    def unlikeliness(adapter: tuple[str, str]) -> tuple[bool, ...]:
        name, address = adapter
        virtual = name.lower().startswith(_VIRTUAL_ADAPTERS)
        return virtual, not ipaddress.ip_address(address).is_private, not address.startswith("192.168.")

    usable = [
        adapter
        for adapter in adapters
        if not (address := ipaddress.ip_address(adapter[1])).is_loopback and not address.is_link_local
    ]
    return min(usable, key=unlikeliness)[1] if usable else None


def _announce(settings: Settings, here: str, share: bool) -> None:
    from turnout.api.storage.connect import parse_url, shown

    if settings.rules:
        from turnout import Library

        for problem in Library(settings.rules).problems():
            say(problem, err=True)
    say(f"Games are kept in {shown(parse_url(settings.db))}. The API is described at /docs. Ctrl+C stops.")
    if settings.share_url:
        import segno

        segno.make(settings.share_url, micro=False).terminal(compact=True, border=2)
        say(f"On a phone on this network: {settings.share_url}", bold=True)
    elif share:
        say("This machine has no address on a local network, so phones cannot reach it.", err=True)
    say(f"The table is at {here}", bold=True)
