"""Database 4, and game file 1. Every version must open them.

`frozen-v4.txt` is the practice script that made the database, with seed 4 and that game. Never
regenerate the files or change these values: add a migration, and freeze others beside them.
"""

import shutil
from pathlib import Path

import pytest

from bot.fight.games import GAMES
from bot.store import files
from tests.faults.saloon import sql
from tests.fight.test_hosts_game import offering
from tests.store.test_frozen import press_posted, take_up

FIXTURES = Path(__file__).parents[1] / "fixtures"
GAME = (FIXTURES / "games" / "frozen-v1.toml").read_text(encoding="utf-8")
FROZEN_AT = 1798587042
FIGHT = 1587613868501237774


@pytest.fixture(autouse=True)
def frozen(tmp_path):
    """Where the table will look for its database."""
    return shutil.copy(FIXTURES / "frozen-v4.db", tmp_path / "table.db")


def test_it_is_sound(frozen):
    found = files.check(frozen)
    assert (found.version, found.fights, found.rosters) == (4, 2, 1)


async def test_the_running_fight_is_whole_and_plays_on_without_its_games_file(table):
    assert "salt-and-shot" not in GAMES
    ada, bosun = await table.get("Ada"), await table.get("Bosun")
    assert ada.stats == {"guard": 6, "hp": 12, "grit": 2}
    assert [w.stats for w in ada.weapons] == [{"shots": 3, "punch": 2}, {"shots": 1, "scatter": 1}]
    assert (bosun.wounds, bosun.empty, await table.turn()) == (5, ("Pistol",), (1, "Ada"))
    await table.do("/undo")
    shot = "/attack target:Bosun weapon:Blunderbuss range:short dice:10 6 5 defence_dice:1"
    card = await table.do(shot)
    assert "2 hits · 4 damage" in card and "+1 ducked" in card and "HP 16/20" in card


async def test_its_buttons_work(table):
    panel = await press_posted(table, f"tb1:fix:{FIGHT}:14")
    assert panel.chosen("Modifiers") == ["From above"]
    fixed = await table.press(await table.choose(panel, "Modifiers", "From", "Target"), "Apply")
    assert "1 hit · 3 damage" in fixed


async def test_do_it_anyway_works(table):
    await take_up(table, table.two, FROZEN_AT, FIGHT, 14, 1587613868501237795)
    assert (await table.get("Ada")).wounds == 2


async def test_the_earlier_fight_is_whole(table):
    report = await table.do("/encounter report fight:The Vault format:markdown")
    text = (await report.card.attachments[0].read()).decode()
    assert "3 hits · 1 save · 2 wounds" in text and "Ballistic 5" in text


async def test_the_game_file_passes_its_example_and_takes_the_roster(table):
    with offering(GAME) as game:
        assert game.id.startswith((await table.fight()).game) and len(game.file.examples) == 1
        card = await table.do("/roster deploy name:Crew")
        assert "Ada 2 · HP 12/12\nGuard 6 · Grit 2\n• Musket · 3S Punch 2" in card


async def test_the_upgrade_keeps_its_games_text_for_as_long_as_its_fight(table):
    retention, now = table.env.bot.responder.retention, table.env.now().timestamp()
    await retention.prune(now + 91 * 86_400, keep_days=90)
    assert files.check(table.path).fights == 1
    assert sql(table.path, "SELECT title FROM games") == [("Salt and Shot",)]
    await table.do("/encounter end")
    await retention.prune(now + 91 * 86_400, keep_days=90)
    assert sql(table.path, "SELECT title FROM games") == []
