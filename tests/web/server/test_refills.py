"""A class that waits for unfinished frames must leave the fitting worker time for its fits."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from splitlab.web.server.fitter import Fitter
from splitlab.web.server.frames import FrameSupplier


class NeverFinishing(Fitter):
    def __init__(self):
        super().__init__()
        self.asked, self.may_refill = [], asyncio.Event()

    async def wait_to_refill(self):
        await self.may_refill.wait()

    async def frame(self, visitor, slug, knobs, table):
        self.asked.append(knobs["folds"])
        return "{}", False


def test_a_refill_waits_its_turn_but_a_move_does_not():
    async def visit():
        fitter = NeverFinishing()
        frame = FrameSupplier("your-data", fitter=fitter)
        await frame({"folds": 3, "data_seed": 77})
        refill = asyncio.create_task(frame({"folds": 3, "data_seed": 77}))
        await asyncio.sleep(0)
        assert await frame({"folds": 4, "data_seed": 77})
        fitter.may_refill.set()
        return await refill, fitter.asked

    with ThreadPoolExecutor() as thread:  # the browser tests keep an event loop running in this one
        assert thread.submit(asyncio.run, visit()).result() == (None, [3, 4])
