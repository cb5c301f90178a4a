"""Database 5. Every version must open it.

`frozen-v5.txt` is the practice script that made it, with seed 5. Never regenerate the files or
change these values: add a migration, and freeze others beside them.
"""

import shutil

import pytest

from bot.errors import UserError
from bot.fight.steps.change import Caller
from bot.store import files
from bot.store.records import Call, Place
from tests.cogs.test_game_file import forget_added_games
from tests.cogs.test_server_games import stored, text_in
from tests.faults.saloon import sql
from tests.store.test_frozen import press_posted
from tests.store.test_frozen_v4 import FIXTURES

FROZEN_AT = 1798594498
FIGHT, RENAMING, REFUSED = 1587645134994931724, 1587645134994931740, 1587645134994931743
GAME, TEXT = "28c0217308dc97e5", "5ac72ba742d165ca"


@pytest.fixture(autouse=True)
def frozen(tmp_path):
    """Where the table will look for its database."""
    forget_added_games()
    return shutil.copy(FIXTURES / "frozen-v5.db", tmp_path / "table.db")


async def test_its_fights_games_and_buttons_work(table):
    assert "HP 20/20" in await press_posted(table, f"tb1:undo:{FIGHT}:8")
    assert "4 damage" in await table.do("/attack target:Bosun")
    assert "standing: Ada" in await table.do("/encounter report fight:The Quay")
    assert "Heavy Salt · @Player 2\nSalt and Shot · @Player 1" in await table.do("/game list")
    assert "Only Player 2" in text_in(await table.say("/game edit name:Heavy", table.two))
    assert "Only Player 2" not in text_in(await table.say("/game edit name:Heavy"))
    await table.press(await press_posted(table, f"tb1:game:0:0:start:{GAME}"), "Replace it")
    assert "9 damage" in await table.do("/attack target:Guard 5 weapon:1S")

    games, place = table.env.bot.responder.games, Place(table.server.id, table.channel.id)
    one, two = (Call(place, Caller(seat.id), 1, FROZEN_AT) for seat in (table.one, table.two))
    assert (await games.held(one, REFUSED)).source == "version = one"
    with pytest.raises(UserError, match="has been used"):
        await games.held(two, REFUSED)
    await games.confirm(two, RENAMING, TEXT, keep_both=False)
    assert "Heavier Salt · @Player 2\nSalt" in await table.do("/game list")
    assert stored(table) == 4


@pytest.mark.parametrize("damage", ["UPDATE games SET text = text || '#'", "DELETE FROM games"])
def test_a_backup_is_sound_until_a_games_text_is_not(frozen, tmp_path, damage):
    found = files.backup(frozen, copy := tmp_path / "copy.db")
    assert (found.version, found.fights) == (5, 2)
    sql(copy, damage)
    with pytest.raises(UserError, match="the game heavy-salt can't be read"):
        files.restore(copy, frozen)
