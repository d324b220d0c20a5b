"""The peer of benchmarks/server.py: a Litestar route that commits one row durably and returns so many bytes.

python benchmarks/server_bare.py DATABASE_FILE BODY_BYTES
"""

import asyncio
import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import uvicorn
from litestar import Litestar, Request, Response, post


def main() -> None:
    database = sqlite3.connect(sys.argv[1], isolation_level=None, check_same_thread=False)
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE moves (body BLOB)"
    )
    reply, writer = b" " * int(sys.argv[2]), ThreadPoolExecutor(1)

    def commit(body: bytes) -> None:
        database.execute("INSERT INTO moves VALUES (?)", (body,))

    # Which of the two is quicker depends on the disk, and the benchmark takes the quicker.
    @post("/on-the-loop")
    async def on_the_loop(request: Request[Any, Any, Any]) -> Response[bytes]:
        commit(await request.body())
        return Response(reply, status_code=200, media_type="application/json")

    @post("/on-a-thread")
    async def on_a_thread(request: Request[Any, Any, Any]) -> Response[bytes]:
        await asyncio.get_running_loop().run_in_executor(writer, commit, await request.body())
        return Response(reply, status_code=200, media_type="application/json")

    bound = socket.create_server(("127.0.0.1", 0))
    print(bound.getsockname()[1], flush=True)
    app = Litestar([on_the_loop, on_a_thread], openapi_config=None, logging_config=None)
    uvicorn.Server(uvicorn.Config(app, log_level="error", access_log=False)).run([bound])


if __name__ == "__main__":
    main()
