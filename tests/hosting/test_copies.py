"""The copies of the database that the bot makes by itself, which `/forget` can't reach."""

import os
import shutil
import time
from pathlib import Path

import pytest

from bot.errors import UserError
from bot.store import files

FROZEN = Path(__file__).parents[1] / "fixtures" / "frozen-v1.db"
DAY = 86_400


def beside(town, suffix):
    return Path(f"{town.path}{suffix}")


def age(file, days):
    then = time.time() - days * DAY
    os.utime(file, (then, then))


async def test_an_upgrades_copy_is_announced_and_deleted_after_thirty_days(town):
    copy = beside(town, ".v1.bak")
    age(shutil.copy(FROZEN, town.path), 400)
    await town.bot.start()
    await town.saloon().do("roll", dice="d6")
    assert f"{copy} is due to be deleted on" in town.bot.log
    assert f"WARNING The copy {copy}" in (await town.command("doctor"))[1]
    assert files.check(copy).version == 1
    age(copy, 30.1)
    await town.restart()
    await town.discord.until(lambda: f"Deleted {copy}" in town.bot.log)
    assert not copy.exists()


async def test_only_the_bots_own_old_copies_go(town):
    own = [".replaced-1", ".replaced-1-wal", ".replaced-1-shm", ".restoring", ".v1.bak.partial"]
    hosts = [".bak", ".monday.bak", ".v1.bak.keep", "2.v1.bak"]
    days = dict.fromkeys([*own, *hosts], 31) | {".v2.bak": 29, ".replaced-2": 29}
    for suffix in days:
        beside(town, suffix).touch()
        age(beside(town, suffix), days[suffix])
    await town.bot.start()
    await town.discord.until(lambda: town.bot.log.count("Deleted") == 3)
    await town.bot.stop()
    assert [suffix for suffix in days if not beside(town, suffix).exists()] == own


def test_a_replaced_database_has_thirty_days_however_long_it_lay_idle(tmp_path):
    path, backup = (Path(shutil.copy(FROZEN, tmp_path / name)) for name in ("a.db", "b.db"))
    age(path, 400)
    aside = files.restore(backup, path)
    assert files.own_copies(path)[aside] > time.time() + 29 * DAY


def test_a_hosts_backup_cannot_take_a_name_that_would_be_deleted(tmp_path):
    path = Path(shutil.copy(FROZEN, tmp_path / "a.db"))
    with pytest.raises(UserError, match="choose another name"):
        files.backup(path, tmp_path / "a.db.v1.bak")
