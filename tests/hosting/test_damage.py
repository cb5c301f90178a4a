"""A database that is damaged, as the start, `doctor` and `restore` meet it."""

import shutil
import sqlite3
from pathlib import Path

import pytest

from bot.errors import UserError
from bot.hosting import doctor
from bot.settings import Settings
from bot.store import files, notes
from bot.store.database import Database, Unavailable
from tests.faults.saloon import sql

FROZEN = Path(__file__).parents[1] / "fixtures" / "frozen-v1.db"
PAGE = 4_096


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(FROZEN, tmp_path / "trailboss.db"))


def settings(path, **others):
    return Settings(_env_file=None, database=path, **others)


def problems(path):
    return [text for good, text in doctor.examine(settings(path)) if not good and str(path) in text]


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("UPDATE log SET events = '{'", "the log of fight"),
        ("""UPDATE log SET events = '[{"kind": "what"}]'""", "the log of fight"),
        ("UPDATE snapshots SET state = '{' WHERE position = 0", "an undo step"),
        ("UPDATE snapshots SET replay = '{}'", "an undo step"),
        ("DELETE FROM snapshots", "the state of channel"),
        ("UPDATE channels SET stamps = '[]'", "the record of channel"),
        ("UPDATE receipts SET events = '{'", "a receipt"),
        ("UPDATE offers SET actions = '7'", "a button"),
        ("""UPDATE offers SET actions = '[["what", {}]]'""", "a button"),
        ("UPDATE rosters SET roster = '{}'", "a roster of user"),
        ("INSERT OR REPLACE INTO notes VALUES ('starts 0', '{')", "a note"),
        ("DROP TABLE offers", "no such table"),
    ],
)
def test_what_cannot_be_decoded_fails_doctor_and_restore(path, tmp_path, statement, words):
    assert not problems(path)
    sql(path, statement)
    (problem,) = problems(path)
    assert words in problem and "trailboss restore" in problem
    with pytest.raises(UserError, match=words):
        files.restore(path, tmp_path / "other.db")
    assert not (tmp_path / "other.db").exists()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:50],
        lambda data: data[: len(data) // 2],
        lambda data: data[:-PAGE],
        lambda data: b"Dear diary" * 99,
        lambda data: data[: 2 * PAGE] + b"\xff" * PAGE + data[3 * PAGE :],
        lambda data: data.replace(b"CREATE TABLE log", b"CREATE \xff\xfeBLE log"),
    ],
    ids=["in the header", "halved", "last page", "text", "a page", "the schema"],
)
async def test_a_start_names_doctor_and_restore_and_they_work(path, spoil):
    path.write_bytes(damaged := spoil(path.read_bytes()))
    with pytest.raises(UserError, match=r"is damaged: .*trailboss doctor.*restore") as refused:
        await Database(path).open()
    assert "TRAILBOSS_DATABASE" not in refused.value.message and path.read_bytes() == damaged
    assert "trailboss restore" in problems(path)[0]
    files.restore(Path(shutil.copy(FROZEN, path.with_name("backup.db"))), path)
    assert files.check(path).fights == 2


async def test_a_start_on_an_emptied_file_says_so(path, caplog):
    path.write_bytes(b"")
    for _ in range(2):
        database = Database(path)
        await database.open()
        await database.close()
    (warning,) = caplog.messages
    assert "was empty" in warning and "trailboss restore" in warning


async def test_a_file_that_is_only_locked_is_not_called_damaged(database, monkeypatch):
    monkeypatch.setattr("bot.store.database._LOCK_WAIT", 0)
    other_program = sqlite3.connect(database.path, isolation_level=None)
    other_program.execute("BEGIN IMMEDIATE")
    with pytest.raises(UserError, match=r"is locked\): put that right"):
        await Database(database.path).open()
    other_program.close()


async def test_damage_that_is_met_in_play_is_refused_plainly(database):
    ((page,),) = sql(database.path, "SELECT rootpage FROM sqlite_master WHERE name = 'notes'")
    await database.empty_wal()
    with database.path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(b"\xff" * PAGE)
    with pytest.raises(Unavailable, match="database is damaged"):
        await database.read(notes.recall, "a")


@pytest.mark.parametrize(
    ("version", "refused"),
    [
        *((version, True) for version in [(3, 40, 1), (3, 44, 5), (3, 46, 1), (3, 51, 2)]),
        *((version, False) for version in [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 54, 0)]),
    ],
)
def test_only_several_processes_on_an_sqlite_with_the_race_are_refused(
    path, monkeypatch, version, refused
):
    def is_refused(**shards):
        return (False, files.UNSAFE_TO_SHARE) in doctor.examine(settings(path, **shards))

    monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
    assert is_refused(shard_count=2, shard_ids=(0,)) is refused
    assert not is_refused(shard_count=2, shard_ids=(0, 1)) and not is_refused()
