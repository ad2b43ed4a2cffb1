import asyncio
import json
import os
from concurrent.futures import BrokenExecutor

import psutil
import pytest

from splitlab.course.loading import scenario_of
from splitlab.errors import InputError
from splitlab.web.server.frames import CACHE, FrameSupplier
from splitlab.web.server.pool import Pool, Worker, WorkerAffinity
from tests.web.processes import survivors

SLUG = "rare-class"


@pytest.fixture
def pool():
    CACHE.clear()
    made = Pool(2)
    yield made
    for worker in made.workers:
        worker.stop()


def right(seed):
    return json.loads(json.dumps(scenario_of(SLUG).frame_at({"seed": seed}).to_plain()))


def test_a_flood_is_answered_with_its_last_position_and_the_next_visitor_gets_it_from_the_cache(pool):
    async def flood():
        supplier = FrameSupplier(SLUG, pool)
        replies = await asyncio.gather(*(supplier({"seed": seed}) for seed in range(50)))
        return replies, await FrameSupplier(SLUG, Pool(0))({"seed": "49"})

    (*passed, last), without_workers = asyncio.run(flood())
    assert passed == [None] * 49
    assert json.loads(last) == right(49)
    assert without_workers == last


def test_a_bad_knob_a_dead_worker_and_a_closed_tab_do_not_spoil_the_next_frame(pool):
    async def mishaps():
        supplier = FrameSupplier(SLUG, pool)
        with pytest.raises(InputError, match="seed must be"):
            await supplier({"seed": -1})
        await supplier({"seed": 1})
        psutil.Process(pid := pool.workers[0].process.pid).kill()
        assert not survivors([pid])
        abandoned = asyncio.create_task(supplier({"seed": 2}))
        await asyncio.sleep(0.01)
        abandoned.cancel()
        return await supplier({"seed": 3})

    assert json.loads(asyncio.run(mishaps())) == right(3)


def order_of_turns(size, costs):
    """Visitors ask in the order given, and each holds its worker until all have asked."""
    pool, order = Pool(size), []

    async def visit(name, seconds):
        async with pool.turn(WorkerAffinity(seconds)):
            order.append(name)
            await asyncio.sleep(0)

    async def everyone():
        await asyncio.gather(*(visit(*each) for each in costs.items()))

    asyncio.run(everyone())
    return order


def test_slow_visitors_leave_a_worker_for_a_cheap_frame():
    assert order_of_turns(2, {"slow": 9, "slower": 10, "cheap": 0}) == ["slow", "cheap", "slower"]


def test_a_cheap_frame_passes_slow_ones_in_the_queue():
    costs = {"a": 0, "b": 0, "slow": 10, "cheap": 0}
    assert order_of_turns(2, costs) == ["a", "b", "cheap", "slow"]


def test_a_costlier_first_move_gives_way_until_its_visitor_moves_again(monkeypatch):
    answered = []

    async def compute(worker, slug, knobs):
        answered.append(knobs["seed"])
        return "{}", 0.02 if knobs["seed"] < 10 else 0.001

    monkeypatch.setattr(Worker, "compute", compute)
    monkeypatch.setattr("splitlab.web.server.frames.CACHE", {})
    monkeypatch.setattr("splitlab.web.server.pool.HANDICAP", 0)
    pool = Pool(1)
    costly, cheap = FrameSupplier(SLUG, pool), FrameSupplier(SLUG, pool)

    async def order(*moves):
        answered.clear()
        async with pool.turn(WorkerAffinity()):
            asked = [asyncio.create_task(visitor({"seed": seed})) for visitor, seed in moves]
            while len(pool._queue) < 2:
                await asyncio.sleep(0)
        await asyncio.gather(*asked)
        return list(answered)

    async def lesson():
        await order((costly, 1), (cheap, 11))
        return await order((costly, 2), (cheap, 12)), await order((costly, 3), (cheap, 13), (costly, 4))

    assert asyncio.run(lesson()) == ([12, 2], [4, 13])


def test_slow_visitors_leave_a_worker_with_libraries():
    assert order_of_turns(3, {"slow": 9, "slower": 10, "cheap": 0}) == ["slow", "cheap", "slower"]


@pytest.mark.parametrize("freed", [True, False])
def test_a_visitor_waits_a_while_for_the_worker_that_has_their_data_and_then_takes_another(freed):
    pool = Pool(2)
    own, idle = pool.workers

    async def visit():
        async with pool.turn(WorkerAffinity(worker=own)) as worker:
            return worker

    async def behind_another():
        async with pool.turn(WorkerAffinity(worker=own)):
            visiting = asyncio.create_task(visit())
            await (asyncio.sleep(0) if freed else visiting)
        return await visiting

    assert asyncio.run(behind_another()) is (own if freed else idle)


def test_data_that_cost_more_are_waited_for_longer_but_not_for_ever():
    habits = [WorkerAffinity() for _ in range(4)]
    for affinity, first_frame in zip(habits, (0.001, 0.01, 5, 50), strict=True):
        affinity.note(first_frame)
        affinity.note(0.002)
    cheap, dear, slow, slower = (affinity.patience for affinity in habits)
    assert cheap < dear < slow == slower < 0.25


def test_a_scene_that_needs_scikit_learn_waits_for_a_worker_that_may_load_it(pool):
    pool.allow(lean=True)
    with_libraries, without = pool.workers

    async def visit():
        supplier = FrameSupplier("folds", pool)
        async with pool.turn(WorkerAffinity(worker=with_libraries, loyal=True)):
            asked = asyncio.create_task(supplier({"seed": 1}))
            await asyncio.sleep(0.01)
            assert not asked.done()
        return await asked

    assert json.loads(asyncio.run(visit()))["verdict"] == scenario_of("folds").frame_at({"seed": 1}).verdict
    assert with_libraries.process.pid and not without.process.pid


def test_a_jobs_error_and_a_death_in_the_middle_of_a_job_reach_the_caller(pool):
    worker = pool.workers[0]

    async def calls():
        with pytest.raises(ValueError, match="invalid literal"):
            await worker.call(int, "x", seconds=60)
        with pytest.raises(BrokenExecutor):
            await worker.call(os._exit, 1, seconds=60)
        return await worker.call(bytes, 3 * 2**20, seconds=60)

    assert asyncio.run(calls()) == bytes(3 * 2**20)


def test_a_frame_whose_worker_dies_is_tried_again(pool, monkeypatch):
    compute, deaths = Worker.compute, [1]

    async def dying_once(worker, slug, knobs):
        if deaths:
            await worker.call(os._exit, deaths.pop(), seconds=60)
        return await compute(worker, slug, knobs)

    monkeypatch.setattr(Worker, "compute", dying_once)
    assert json.loads(asyncio.run(FrameSupplier(SLUG, pool)({"seed": 7}))) == right(7)
    assert not deaths
