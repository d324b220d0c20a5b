"""Secrets that callers hold. Only their hashes are stored."""

from __future__ import annotations

import hashlib
import hmac
import re
import secrets
from itertools import pairwise

import msgspec

from turnout.api.problems import Refusal

KEY_CHARACTERS = 20  # at least, in an Idempotency-Key that is answered with tokens
_KEY_STEPS = 8


def new_token() -> str:
    return secrets.token_hex(24)


def game_id(key: str) -> str:
    """Unguessable, since whoever has it may watch."""
    return derived(key, "game")[:24]


def hashed(token: str) -> str:
    """A token has 192 random bits, so it needs neither salt nor a slow hash."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def matches(token: str, token_hash: str | None) -> bool:
    return token_hash is not None and hmac.compare_digest(hashed(token), token_hash)


def derived(secret: str, purpose: str) -> str:
    """A token that only the holder of `secret` can work out, and gets again on asking again."""
    return hmac.new(secret.encode(), purpose.encode(errors="replace"), "sha256").hexdigest()[:48]


def fingerprint(request: object) -> str:
    return hashed(msgspec.json.encode(request, order="sorted").decode())


def key_reused() -> Refusal:
    detail = "This Idempotency-Key was used for a different request. Make a new key for each."
    return Refusal("idempotency_mismatch", detail)


def check_unguessable(key: str) -> None:
    """Whoever repeats the request gets its tokens, so the key is as secret as they are.

    Words and timestamps count for nothing. Nor do runs such as 0000 or abcd, whose steps are all alike.
    """
    advice = "It is as secret as the tokens in the reply, so make it at random, as a version 4 UUID is."
    if len(key) < KEY_CHARACTERS:
        raise Refusal("invalid_request", f"This Idempotency-Key needs {KEY_CHARACTERS} characters. {advice}")
    words = r"(?<![^\W_])(?![a-f]+\b)(?:[A-Z]?[a-z]{3,15}|1\d{9}(?:\d{3})?)(?![^\W_])"
    rest = re.sub(r"[\W_]", "", re.sub(words, "", key))
    if len({ord(after) - ord(before) for before, after in pairwise(rest)}) < _KEY_STEPS:
        raise Refusal("guessable_key", f"This Idempotency-Key could be guessed. {advice}")
