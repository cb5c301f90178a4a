"""A real worker process, on work that starts quickly."""

import os
import time
from contextlib import aclosing
from functools import partial
from operator import call

import pytest

from bot import limits
from bot.play.workers import Overgrown, in_worker


def doing(*steps):
    return in_worker(partial(map, call, steps), capped=True)


async def test_a_worker_gives_way_and_has_a_cap_on_memory():
    results = doing(partial(os.nice, 0), partial(bytearray, limits.PLAYTEST_BYTES))
    assert await anext(results) >= min(19, os.nice(0) + 10)
    with pytest.raises(Overgrown):
        await anext(results)


async def test_one_that_is_stuck_ends_when_it_is_closed():
    async with aclosing(doing(os.getpid, partial(time.sleep, 999))) as results:
        pid = await anext(results)
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)
