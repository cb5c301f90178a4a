"""Database 6. Every version must open it.

Beside each file is the practice script that made it, with seed 6. Never regenerate the files or
change these values: add a migration, and freeze others beside them.
"""

import shutil

import pytest

from bot.store import files
from tests.store.test_frozen import press_posted
from tests.store.test_frozen_v4 import FIXTURES

FIGHT, ENDED = 1587999987751452695, 14


@pytest.fixture(autouse=True)
def frozen(request, tmp_path):
    """Where the table will look for its database."""
    version = getattr(request, "param", 6)
    return shutil.copy(FIXTURES / f"frozen-v{version}.db", tmp_path / "table.db")


def test_it_is_sound(frozen):
    found = files.check(frozen)
    assert (found.version, found.fights, found.rosters) == (6, 3, 1)


async def test_its_results_mission_roster_and_buttons_work(table):
    standings = await table.do("/standings")
    assert "1 @Player 1 · 1 won\nwith Sample posse\n2 @Player 2 · 1 lost" in standings
    assert "GM\n1 @Player 1 · 1 won" in standings
    assert "Not agreed" in await table.do("/encounter history")
    assert "Undone" in await press_posted(table, f"tb1:undo:{FIGHT}:{ENDED}")
    await table.do("/encounter concede", by=table.two)
    assert "1 @Player 1 · 2 won\nwith Sample posse (1W)" in await table.do("/standings")
    assert "Hold the ford." in await table.do("/mission start name:Our Ford roster:The Law")
    tex = await table.get("Tex")
    assert (tex.notes, [c.name for c in tex.conditions]) == ("3 XP", ["Broken leg"])


@pytest.mark.parametrize(
    ("frozen", "counted"),
    [(1, "GM\n1 @Player 1 · 1 won"), (2, "players\n1 @Player 1 · 1 won\n2 @Player 2 · 1 lost")],
    indirect=["frozen"],
)
async def test_the_kept_fights_of_an_earlier_database_count(table, counted):
    assert counted in await table.do("/standings")


@pytest.mark.parametrize("frozen", ["6-ambush"], indirect=True)
async def test_those_who_wait_are_still_secret_and_still_come_on(table):
    assert (await table.get("Lookout")).hp == 3
    await table.do("/undo")
    known = await table.do("/ambush list")
    assert "Scout · arrives in round 5" in known and "Lookout" in known and "Dutch" not in known
    assert "Nobody" in await table.do("/ambush list", by=table.two)
    assert "Dutch Harlan breaks cover" in await table.do("/damage target:Rustler amount:99")
