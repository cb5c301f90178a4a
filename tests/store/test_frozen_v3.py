"""Database 3. Every version must open it.

`frozen-v3.txt` is the practice script that made it, with seed 3. Never regenerate the file or
change these values: add a migration, and freeze another beside it.
"""

import shutil
from pathlib import Path

import pytest

from bot.store import files
from tests.store.test_frozen import press_posted

FIGHT = 1587606757591482388


@pytest.fixture(autouse=True)
def frozen(tmp_path):
    """Where the table will look for its database."""
    return shutil.copy(
        Path(__file__).parents[1] / "fixtures" / "frozen-v3.db", tmp_path / "table.db"
    )


def test_it_is_sound(frozen):
    found = files.check(frozen)
    assert (found.version, found.fights, found.rosters) == (3, 2, 0)


async def test_its_held_ping_is_posted_and_its_draw_can_be_agreed(table):
    await table.wait(48)
    (ping,) = table.channel.history()
    assert "A draw is offered" in ping.content
    assert "A draw." in await table.do("/encounter end winner:draw", by=table.two)


async def test_the_rival_sees_what_was_at_their_cost_and_undoes_it(table):
    seen = await press_posted(table, f"tb1:catchup:{FIGHT}:0")
    assert "Cole: AR 6 → 9; mount melee 1 → 2; track 5 → 9 frail" in seen
    await table.do(*["/undo"] * 4, by=table.two)
    assert await table.turn() == (1, "Bart")
    assert "AR 7 · Move 5" in await table.do("/combatant show combatant:Wyatt")


async def test_an_undone_roll_and_one_that_left_are_remembered(table):
    card = await table.do("/attack attacker:June target:Bart")
    assert "Rolled again after an undo" in card and "needs 8+ (AR 7, +1 cover)" in card
    assert "Annie" in await table.do("/roster save name:Mine")
    assert "charge_damage off" in await table.do("/encounter rules")


async def test_the_earlier_fight_is_whole(table):
    report = await table.do("/encounter report fight:The Vault format:markdown")
    text = (await report.card.attachments[0].read()).decode()
    assert "3 Attack +1 aimed +1 equipment = 5d6" in text and "Ballistic 5" in text
