"""Looks into a server's database, or alters it, behind the server's back."""

import contextlib

from turnout.api.storage.connect import connected, parse_url


@contextlib.contextmanager
def transaction(db):
    with connected(parse_url(db)) as connection, connection.begin():
        yield connection
