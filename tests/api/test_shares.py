"""Whose work waits for whose. benchmarks/server.py measures what that comes to."""

import asyncio
import threading
import time

import pytest
from support.http import house_rule, made, moved, until

from turnout.api import callers, settings, shares
from turnout.api.problems import Refusal
from turnout.api.shares import BOTS, READS, Shares


def with_shares(work):
    sharing = Shares(limited=True)
    asyncio.run(asyncio.wait_for(work(sharing), 60))
    sharing.close()


def start(sharing, payer, lane, work):
    async def run():
        callers.act_for(callers.Cause(payer))
        return await sharing.run(lane, work)

    return asyncio.create_task(run())


def test_one_address_waits_only_for_its_own_work_of_that_kind():
    async def work(sharing):
        go = threading.Event()
        flood = [start(sharing, "ann", READS, go.wait) for _ in range(settings.WAITING_FROM_AN_ADDRESS)]
        with pytest.raises(Refusal, match="waiting their turn"):
            await start(sharing, "ann", READS, go.wait)
        assert await start(sharing, "bo", READS, lambda: 1) == await start(sharing, "ann", BOTS, lambda: 1)
        go.set()
        await asyncio.gather(*flood)

    with_shares(work)


def test_a_request_is_finished_before_many_more_are_begun():
    async def work(sharing):
        steps = []

        async def request(number):
            callers.act_for(callers.Cause("ann"))
            for _ in range(3):
                await sharing.run(READS, lambda: steps.append(number))

        requests = [asyncio.create_task(request(number)) for number in range(6)]
        await asyncio.sleep(0)
        requests.pop(2).cancel()
        await asyncio.gather(*requests)
        assert steps == [0, 1, 0, 1, 0, 1, 3, 4, 3, 4, 3, 4, 5, 5, 5]

    with_shares(work)


@pytest.mark.parametrize(("moved_at", "rest"), [(None, 0), ("here", 0), ("elsewhere", 4)])
def test_work_rests_only_for_people_at_other_tables(moved_at, rest):
    async def work(sharing):
        if moved_at:
            with sharing.move(moved_at):
                pass
        async with sharing.turn(BOTS, "here") as account:
            account.charge(100)
        assert round((account.rested_at - time.monotonic()) / 100) == 1 + rest

    with_shares(work)


def test_heavy_work_waits_for_a_move_under_way_but_not_for_ever():
    async def work(sharing):
        with sharing.move("elsewhere"):
            async with sharing.turn(BOTS) as account:
                account.yields_until = time.monotonic() + 0.01
            await start(sharing, None, BOTS, lambda: 1)
            account.yields_until = time.monotonic() + 600
            waiting = start(sharing, None, BOTS, lambda: 1)
            await asyncio.sleep(0.05)
            assert not waiting.done()
        await waiting

    with_shares(work)


def test_people_and_their_bots_do_not_queue_behind_bots_reads_or_compiling(in_a_worker):
    async def work(services, http):
        plain = await made(http, players=2, bots={"1": "random"}, wait_for_bots=True)
        posted = await made(http, house_rules=[house_rule("counting", "{remove: actions.pass}")])
        callers.act_for(callers.Cause(callers.payer_at("127.0.0.1")))
        turn = services.shares.turn
        async with turn(BOTS), turn(READS), turn(shares.POSTED_RULES), turn(shares.CLOCKS):
            alone = await made(http, bots={"0": "random"})
            assert (await moved(http, plain)).json()["seq"] == 2
            assert (await moved(http, posted)).is_success
            assert (await http.get(f"{plain.path}/events")).is_success
            replay = asyncio.create_task(http.get(f"{plain.path}/replay"))
            assert (await http.get(alone.path)).json()["seq"] == 0
            assert not replay.done()
        assert (await replay).is_success
        await until(lambda: services.tables._cache[alone.id].seq)

    in_a_worker(work)
