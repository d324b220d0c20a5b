"""House rules as sentences: reading them, finishing them, and examples of them."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from cachetools import LRUCache

from turnout.api.operations import Call, Routes
from turnout.api.routes.variants import UNUSABLE
from turnout.api.rulebooks import Rulebook
from turnout.api.shares import SENTENCES
from turnout.api.wire import sentences as wire

if TYPE_CHECKING:  # the grammar is imported only by a server that is asked to read a sentence
    from turnout.core.sentences import Reader, Reading

T = TypeVar("T")

route = Routes("Sentences")

_REFUSALS = ("forbidden", *UNUSABLE)
# Each key that is typed asks again about all the sentences before it.
_readings: LRUCache[bytes, Reading] = LRUCache(1024)


@route("GET", "/v1/variants/{id}/sentences", wire.SentenceExamples, refusals=UNUSABLE)
async def list_example_sentences(call: Call) -> Any:
    """List sentences that work in a variant."""
    rulebook = await call.services.rulebooks.load(call.id)
    examples = await _work(call, lambda: rulebook.rules.reader.examples())
    return wire.SentenceExamples([wire.SentenceExample(each.family, each.text) for each in examples])


@route("POST", "/v1/sentences/read", wire.Readings, key=True, refusals=_REFUSALS)
async def read_sentences(call: Call, body: wire.ToRead) -> Any:
    """Read sentences, each after those before it.

    One that is no rule gets a `refusal`, and the rest are read without it.
    """
    rulebook = await call.services.rulebooks.load(body.variant, body.options, body.references)
    readings, _ = await _read(call, rulebook, body.sentences)
    return wire.Readings([_sent(reading) for reading in readings])


@route("POST", "/v1/sentences/complete", wire.Completion, key=True, refusals=_REFUSALS)
async def complete_sentence(call: Call, body: wire.ToComplete) -> Any:
    """Say what may come next in a sentence, and read it as it stands."""
    rulebook = await call.services.rulebooks.load(body.variant, body.options, body.references)
    _, reader = await _read(call, rulebook, body.sentences)

    def complete() -> wire.Completion:
        following = [
            wire.Continuation(each.words, each.sort, each.text) for each in reader.complete(body.text)
        ]
        said = body.text.rstrip()
        return wire.Completion(following, _sent(reader.read(said)) if said else None)

    return await _work(call, complete)


async def _work(call: Call, work: Callable[[], T]) -> T:
    return await call.services.shares.run(SENTENCES, work)


async def _read(call: Call, rulebook: Rulebook, sentences: Sequence[str]) -> tuple[list[Reading], Reader]:
    """Also gives the reader of whatever follows them. Each sentence waits its own turn."""
    reader = await _work(call, lambda: rulebook.rules.reader)
    so_far, readings = hashlib.sha256(rulebook.digest.encode()), []
    for text in sentences:
        so_far.update(ascii(text).encode())
        reading, reader = await _work(call, partial(_step, reader, text, _readings.get(so_far.digest())))
        _readings[so_far.digest()] = reading
        readings.append(reading)
    return readings, reader


def _step(reader: Reader, text: str, known: Reading | None) -> tuple[Reading, Reader]:
    reading = known or reader.read(text)
    return reading, reader.after(reading)


def _sent(reading: Reading) -> wire.Reading:
    refused = reading.refusal
    return wire.Reading(
        text=reading.text,
        ok=reading.ok,
        understood=reading.said or None,
        rules=reading.rules,
        slots=[wire.Slot(slot.sort, slot.start, slot.end, list(slot.choices)) for slot in reading.slots],
        refusal=None
        if refused is None
        else wire.SentenceRefusal(
            refused.reason, refused.start, refused.end, list(refused.suggestions), refused.ambiguous
        ),
    )
