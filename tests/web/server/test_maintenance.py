import asyncio

from splitlab.web.server import maintenance
from splitlab.web.server.pool import Pool, Worker


def test_a_grown_worker_is_replaced_and_warmed_once_the_class_has_left(monkeypatch):
    monkeypatch.setenv("SPLITLAB_WARM", "1")
    monkeypatch.setattr(maintenance, "chapter_slugs", lambda: ["rare-class"])
    monkeypatch.setattr(maintenance, "QUIET_SECONDS", 0)
    monkeypatch.setattr(maintenance, "MOST_GROWTH", 0.5)
    pool = Pool(2)
    keeper, worker = maintenance.Maintenance(pool), pool.workers[0]

    async def after(closers):
        for close in closers:
            close()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})
        return worker.process.pid

    async def lesson():
        await keeper.warm()
        tabs = [keeper.tab_opened() for _ in range(20)]
        return worker.process.pid, await after(tabs[:10]), await after(tabs[10:19])

    at_first, with_half_the_class, with_the_teacher_alone = asyncio.run(lesson())
    worker.stop()
    assert at_first == with_half_the_class != with_the_teacher_alone
    assert pool.workers[1].process.pid is None


def test_a_crowded_server_empties_all_workers_but_the_first_until_there_is_room_again(monkeypatch):
    monkeypatch.setattr(maintenance, "WATCH_SECONDS", 0.001)
    pool, in_use, audits = Pool(3), [0], []
    monkeypatch.setattr(maintenance.workers, "running", lambda: audits)
    monkeypatch.setattr(maintenance.workers, "memory_in_use", lambda: in_use[0])
    stopped = []
    monkeypatch.setattr(Worker, "stop", lambda worker: stopped.append(worker))

    async def allowed_at(megabytes, *others):
        in_use[0], audits[:] = megabytes * 10**6, others
        await asyncio.sleep(0.1)
        return [(each.libraries, each.cache_bytes // 2**20) for each in pool.workers]

    async def lesson():
        watching = asyncio.create_task(maintenance.Maintenance(pool).watch_memory())
        allowed = [await allowed_at(*each) for each in [[1020], [1020, "audit"], [0, "audit"], [0], [1100]]]
        watching.cancel()
        return allowed

    roomy, lean = [(True, 64), (True, 64), (False, 64)], [(True, 64), (False, 8), (False, 8)]
    assert asyncio.run(lesson()) == [roomy, lean, lean, roomy, lean]
    assert stopped == pool.workers[1:] * 2
