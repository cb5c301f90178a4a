"""The flood limit and the tracker's pace, on a clock that only the test moves."""

import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import pytest

from bot.errors import UserError
from bot.store.records import Place
from bot.ui._flood import Allowance
from bot.ui._tracker import LiveTracker


@pytest.fixture
async def wait(monkeypatch):
    clock = SimpleNamespace(now=1_000.0, monotonic=lambda: clock.now)
    monkeypatch.setattr("bot.ui._flood.time", clock)
    monkeypatch.setattr("bot.ui._tracker.time", clock)
    monkeypatch.setattr(asyncio.get_running_loop(), "time", clock.monotonic)

    async def wait(seconds):
        clock.now += seconds
        for _ in range(20):
            await asyncio.sleep(0)

    return wait


async def test_a_user_gets_a_burst_and_then_a_steady_rate(wait):
    allowance = Allowance(burst=30, rate=2)

    def allowed(user):
        return sum(allowance.take(user) for _ in range(200))

    assert (allowed(1), allowed(1), allowed(2)) == (30, 0, 30)
    await wait(3)
    assert allowed(1) == 6
    await wait(3_600)
    assert allowed(1) == 30


async def test_a_tracker_is_drawn_at_once_and_then_every_two_seconds(wait):
    look = AsyncMock(side_effect=UserError("There is nothing to draw."))
    tracker = LiveTracker(Mock(), Mock(look=look), lambda: False, paced=True)
    reply, drawn = Mock(call=Mock(place=Place(1, 2))), []
    for seconds in (0, 1, 0.875, 0.125, 1.875, 0.125):
        tracker.touch(reply, afresh=False)
        await wait(seconds)
        drawn.append(look.await_count)
    await tracker.close()
    assert drawn == [1, 1, 1, 2, 2, 3]
