"""Logs as JSON lines, and Prometheus metrics. Neither ever holds a token, a query or a body."""

from __future__ import annotations

import asyncio
import json
import logging
import os
import sys
from datetime import UTC, datetime

import prometheus_client as prometheus
from prometheus_client import multiprocess

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"

REQUESTS = prometheus.Histogram(
    "turnout_request_seconds",
    "Time until a reply begins.",
    ["operation", "status"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
REFUSALS = prometheus.Counter("turnout_refusals", "Refused requests.", ["code"])
CHANGES = prometheus.Counter("turnout_changes", "Changes stored, by the status they leave.", ["status"])
STREAMS = prometheus.Gauge("turnout_streams", "Open event streams.", multiprocess_mode="livesum")
STORE_BYTES = prometheus.Gauge(
    "turnout_store_bytes", "What counts against --max-store-size.", multiprocess_mode="livemostrecent"
)

_NOT_EXTRA = {*logging.makeLogRecord({}).__dict__, "message", "color_message"}


def metrics() -> bytes:
    if SHARED_FOLDER not in os.environ:
        return prometheus.generate_latest()
    registry = prometheus.CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return prometheus.generate_latest(registry)


def forget_worker(pid: int | None) -> None:
    multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": record.getMessage(),
            **{name: value for name, value in record.__dict__.items() if name not in _NOT_EXTRA},
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)


def set_up_logs(level: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_JsonLines())
    logging.basicConfig(
        handlers=[handler], level=max(logging.WARNING, logging.getLevelName(level.upper())), force=True
    )
    logging.getLogger("turnout").setLevel(level.upper())


def log_failure(task: asyncio.Task[None]) -> None:
    if not task.cancelled() and task.exception() is not None:
        logging.getLogger("turnout").error("a task failed", exc_info=task.exception())
