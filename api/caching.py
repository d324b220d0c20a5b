"""Replies that a browser may keep, and ask about again by their ETag."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from typing import Any

from litestar import Request, Response


def cacheable(
    request: Request[Any, Any, Any], content: bytes, media_type: str, headers: Mapping[str, str]
) -> Response[bytes]:
    """304 if the caller has this content. A proxy that compresses it hands the tag on as a weak one."""
    etag = f'"{hashlib.sha256(content).hexdigest()[:20]}"'
    sent = ",".join(request.headers.getall("if-none-match", [])).split(",")
    current = not {etag, "*"}.isdisjoint(each.strip().removeprefix("W/") for each in sent)
    return Response(
        b"" if current else content,
        status_code=304 if current else 200,
        media_type=media_type,
        headers={**headers, "ETag": etag},
    )
