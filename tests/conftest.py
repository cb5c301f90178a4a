import asyncio
import gc
import logging
import pickle
from contextlib import aclosing
from itertools import islice
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from bot.play import workers
from bot.practice.table import open_table
from bot.store.database import Database
from tests.table import LoadedDice, Table

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # each table is a whole bot, and collecting them often is slow


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "play.db")
    await database.open()
    yield database
    await database.close()


@pytest.fixture
async def table(tmp_path, caplog):
    """The bot catches its own faults, so one that it logs has to fail the test."""
    dice, path = LoadedDice(), tmp_path / "table.db"
    opened, finished = asyncio.Future(), asyncio.Event()

    # One task opens and closes it, since simcord must be left in the context that entered it.
    async def host():
        async with open_table(dice, path) as practice, aclosing(Table(practice, dice, path)) as t:
            opened.set_result(t)
            await finished.wait()

    hosting = asyncio.create_task(host())
    await asyncio.wait([hosting, opened], return_when=asyncio.FIRST_COMPLETED)
    yield opened.result() if opened.done() else hosting.result()
    finished.set()
    await hosting
    assert not [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


@pytest.fixture
def no_workers(monkeypatch):
    """A playtest's games are played in this process. Past `most` results, a worker is stuck."""
    state = SimpleNamespace(most=None, running=0)

    async def in_worker(work, *, capped):
        state.running += 1
        try:
            for result in islice(pickle.loads(pickle.dumps(work))(), state.most):
                yield pickle.loads(pickle.dumps(result))
            if state.most is not None:
                await asyncio.Future()
        finally:
            state.running -= 1

    monkeypatch.setattr(workers, "in_worker", in_worker)
    monkeypatch.setattr(workers, "usable_cores", lambda: 2)
    return state


@pytest.fixture
def read_here(monkeypatch):
    """Uploads are read in this process, since a child for each is slow."""

    async def uncapped(read, than):
        return await asyncio.to_thread(pickle.loads(pickle.dumps(read)))

    monkeypatch.setattr("bot.play.games.capped", uncapped)
    monkeypatch.setattr("bot.play.uploads.capped", uncapped)


@pytest.fixture(autouse=True)
def no_ratings(monkeypatch):
    """A briefing plays no quick games. How many it gets through depends on the machine's load."""
    monkeypatch.setattr("bot.play.playtests._QUICK_AT_ONCE", 0)


@pytest.fixture
async def duel(table):
    """Tex is player one's and goes first. Bandit is player two's. There is no GM."""
    await table.do(
        "/combatant add name:Tex armor:6 hp:10 weapons:Revolver 3A 2D 2x1; Knife 1A 1D melee"
    )
    await table.do(
        "/combatant add name:Bandit armor:6 hp:20 weapons:Rifle 2A 3D 2x1; Club 2A 1D melee",
        by=table.two,
    )
    await table.do("/initiative roll dice:10 5")
    return table


@pytest.fixture
async def mission(table):
    """Player one is GM, with Vega and the Drones. Brick is player two's."""
    await table.do(
        "/encounter start game:First Law",
        "/combatant add name:Vega hp:6 move:4 weapons:Pistol 2A; Scoped Rifle 3A +1",
        "/combatant add name:Brick hp:8 move:5 defence:2 weapons:Shotgun 4A player:@Player 2",
        "/combatant add name:Drone count:2 hp:9 move:6 weapons:Stinger 2A program:run and fire",
        "/initiative roll",
    )
    return table


@pytest.fixture
async def gulch_map(table):
    """Tex is player one's, at B2, and goes first. Bart is player two's, at K2. There is no GM."""
    await table.lay_out(
        "............",
        "............",
        "............",
        "....#...+...",
        "....#.......",
        "~~..#.....__",
        "............",
        "............",
    )
    arms = "armor:6 hp:20 weapons:Revolver 3A 2D 2x1; Knife 1A 1D melee"
    await table.do(f"/combatant add name:Tex {arms}", "/map place combatant:Tex at:B2")
    await table.do(
        f"/combatant add name:Bart {arms}", "/map place combatant:Bart at:K2", by=table.two
    )
    await table.do("/initiative roll dice:10 5")
    return table
