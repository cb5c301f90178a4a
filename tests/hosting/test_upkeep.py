"""`trailboss backup`, `restore`, `doctor` and `health`."""

import asyncio
import base64
import os

import pytest

from bot.errors import UserError
from bot.store import files
from bot.store.database import Database
from tests.faults.kills import shots_shown, shots_stored
from tests.faults.saloon import FIVE_DAMAGE, SHOT, sql
from tests.fight.test_hosts_game import GOBLINS

WELL_FORMED = base64.urlsafe_b64encode(b"1234567890").decode().rstrip("=") + ".made.up"


async def test_a_backup_under_load_is_whole_and_can_be_restored(town, tmp_path):
    await town.bot.start()
    saloon, copy = await town.duel(), tmp_path / "copy.db"
    await saloon.do("attack", **FIVE_DAMAGE)
    before = shots_shown([saloon])
    backup = asyncio.create_task(town.command("backup", copy))
    while not backup.done():
        await saloon.do("attack", town.discord.user(), **SHOT)
        await asyncio.sleep(0.01)
    assert backup.result() == (0, f"Backed up 1 fights and 0 rosters to {copy}.\n")
    await saloon.do("attack", **FIVE_DAMAGE)
    kept, adds_up = shots_stored(copy)
    assert adds_up and before < kept < shots_shown([saloon])
    assert list(tmp_path.iterdir()) == [copy]

    assert await town.command("restore", copy) == (
        1,
        f"{town.path} is in use: stop the bot, then restore.\n",
    )
    await saloon.do("attack", **FIVE_DAMAGE)
    # A kill leaves a write-ahead log, which must not be played into the restored file.
    await town.bot.kill()
    code, said = await town.command("restore", copy)
    aside = town.path.with_name(f"{town.path.name}.replaced-1")
    assert code == 0 and str(aside) in said
    assert shots_stored(aside) == (shots_shown([saloon]), True)
    await town.bot.start()
    wounds = max(total for *_, total in kept)
    assert f" {wounds + 5} damage taken" in (await saloon.do("attack", **FIVE_DAMAGE)).text


@pytest.fixture
async def sound(tmp_path):
    database = Database(tmp_path / "trailboss.db")
    await database.open()
    await database.close()
    return database.path


def overwrite_a_page(path):
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xff" * 4096 + data[12288:])


def garble_a_fight(path):
    sql(path, "INSERT INTO channels VALUES (1, 2, 1, 3, 0, 1, '{}', 0, NULL, 0)")
    sql(path, "INSERT INTO snapshots VALUES (1, 3, 0, 0, 0, NULL, '', NULL, 1, '{\"round\":')")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.unlink(), "There is no database"),
        (lambda path: path.write_bytes(b""), "holds no Trailboss data"),
        (lambda path: path.write_text("Dear diary" * 99), "can't be read"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "can't be read|damaged"),
        (overwrite_a_page, "can't be read|damaged"),
        (garble_a_fight, "is damaged .* channel 2"),
        (lambda path: sql(path, "PRAGMA user_version = 999"), "newer Trailboss"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "other program's"),
    ],
)
def test_a_spoilt_backup_is_not_restored(sound, tmp_path, spoil, words):
    copy, before = tmp_path / "copy.db", sound.read_bytes()
    files.backup(sound, copy)
    spoil(copy)
    with pytest.raises(UserError, match=words):
        files.restore(copy, sound)
    assert sound.read_bytes() == before


def test_a_damaged_database_is_replaced_and_kept(sound, tmp_path):
    files.backup(sound, tmp_path / "copy.db")
    sound.write_text("Dear diary" * 99)
    aside = files.restore(tmp_path / "copy.db", sound)
    assert aside.read_text() == "Dear diary" * 99 and files.check(sound).fights == 0


def test_a_backup_overwrites_nothing_and_needs_its_folder(sound, tmp_path):
    with pytest.raises(UserError, match="exists already"):
        files.backup(sound, sound)
    with pytest.raises(UserError, match="can't be copied"):
        files.backup(sound, tmp_path / "missing/copy.db")


async def test_doctor_passes_a_sound_set_up_and_names_each_problem(town, sound):
    code, said = await town.command("doctor", DISCORD_TOKEN=WELL_FORMED, TRAILBOSS_DATABASE=sound)
    assert code == 0 and "bot 1234567890" in said and "is sound" in said
    assert WELL_FORMED not in said
    garble_a_fight(sound)
    code, said = await town.command("doctor", DISCORD_TOKEN="secret", TRAILBOSS_DATABASE=sound)
    token, database = (line for line in said.splitlines() if line.startswith("PROBLEM"))
    assert code == 1 and "doesn't look like a bot token" in token and "damaged" in database


async def test_doctor_checks_the_hosts_games(town, sound, tmp_path):
    (folder := tmp_path / "games").mkdir()
    (folder / "goblins.toml").write_text(GOBLINS, encoding="utf-8")
    env = {"DISCORD_TOKEN": WELL_FORMED, "TRAILBOSS_DATABASE": sound, "TRAILBOSS_GAMES": folder}
    code, said = await town.command("doctor", **env)
    assert code == 0 and "Goblin Market" in said
    (folder / "goblins.toml").write_text(GOBLINS.replace("target.dodge", "target.doge"))
    code, said = await town.command("doctor", **env)
    assert code == 1 and f"PROBLEM {folder / 'goblins.toml'}" in said and "target.doge" in said


async def test_health_follows_the_gateway(town):
    discord, alive = town.discord, town.path.with_name(f"{town.path.name}.alive-0")
    await town.bot.start()
    await discord.until(alive.exists)
    assert await town.command("health") == (0, "The bot is connected to Discord.\n")
    discord.gateway.refuse()
    discord.gateway.drop()
    await discord.until(lambda: discord.gateway.refusals and not alive.exists())
    assert await town.command("health") == (1, "The bot is not connected to Discord.\n")
    assert await town.bot.stop() == 0

    discord.gateway.accept()
    await town.bot.start()
    await discord.until(alive.exists)
    discord.gateway.drop()
    await discord.until(lambda: discord.gateway.resumes)
    await town.saloon().do("roll", dice="d6")
    assert alive.exists()
    await town.bot.kill()
    os.utime(alive, (0, alive.stat().st_mtime - 31))
    assert (await town.command("health"))[0] == 1
