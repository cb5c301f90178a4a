import math

import pytest
import pytest_asyncio

from tests.faults.saloon import open_town


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_town():
    async with open_town(TRAILBOSS_LOG_LEVEL="DEBUG") as town:
        await town.bot.start()
        yield town


@pytest.fixture
def town(shared_town):
    """A module's tests share a bot. Whatever each does to it, it must go on and leak no token."""
    town, discord = shared_town, shared_town.discord
    town.tracebacks = 0
    discord.violations.clear()
    earlier = len(town.bot.log)
    yield town
    discord.faults.clear()
    log = town.bot.log[earlier:]
    assert town.bot.running, log
    assert log.count(" ERROR ") == town.tracebacks, log
    assert discord.token not in log and "interaction-token" not in log
    assert not town.refused(50035), discord.violations
    assert town.sql("PRAGMA integrity_check") == [("ok",)]


@pytest.fixture
def unhurried(town, monkeypatch):
    """For tests that are not about the three seconds, and must not fail on a slow machine."""
    monkeypatch.setattr(town.discord, "deadline", math.inf)
