"""Secrets that callers hold. Only their hashes are stored."""

from __future__ import annotations

import hashlib
import hmac
import secrets


def new_token() -> str:
    return secrets.token_hex(24)


def new_game_id() -> str:
    """Unguessable, since whoever has it may watch."""
    return secrets.token_hex(12)


def hashed(token: str) -> str:
    """A token has 192 random bits, so it needs neither salt nor a slow hash."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def matches(token: str, token_hash: str | None) -> bool:
    return token_hash is not None and hmac.compare_digest(hashed(token), token_hash)


def derived(secret: str, purpose: str) -> str:
    """A token that only the holder of `secret` can work out, and gets again on asking again."""
    return hmac.new(secret.encode(), purpose.encode(errors="replace"), "sha256").hexdigest()[:48]
