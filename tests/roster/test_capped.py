"""Files that would take any amount of time or memory, read in a process of their own."""

import asyncio
import io
import sys
import zipfile

import pytest

from bot import limits
from bot.encounter.scene import Caller
from bot.errors import UserError
from bot.notation.draft import Draft
from bot.play.referee import Referee
from bot.play.rosters import Rosters
from bot.play.uploads import Uploads
from bot.roster import Roster, _capped, read_capped, read_file, write_file
from bot.rules.dice import RandomDice
from bot.store.records import Call, Place

SHEET = "xl/worksheets/sheet1.xml"
TEX = Roster("dinosaur-cowboys", (Draft(name="Tex", armor=6),))
CSV = write_file(TEX, "csv")
TOO_MUCH = "more time or memory"
FOR_EVER = "import time; time.sleep(600)"


def workbook_with(part, old, new):
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(write_file(TEX, "xlsx"))) as source,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        assert old in source.read(part)
        for name in source.namelist():
            text = source.read(name)
            target.writestr(name, text.replace(old, new + old) if name == part else text)
    return out.getvalue()


@pytest.fixture
def children(monkeypatch):
    """A queue of the processes that are started."""
    started, start = asyncio.Queue(), asyncio.create_subprocess_exec

    async def noted(*args, **options):
        started.put_nowait(child := await start(*args, **options))
        return child

    monkeypatch.setattr(asyncio, "create_subprocess_exec", noted)
    return started


async def test_an_honest_hundred_rows_are_read():
    combatants = tuple(
        Draft(name=f"Hand {n}", armor=6, hp=9, track="20 frail", weapons=f"Gun 3A {n}D 2x1")
        for n in range(100)
    )
    data = write_file(Roster(TEX.game, combatants), "xlsx")
    reading = await read_capped("posse.xlsx", data)
    assert reading == read_file("posse.xlsx", data) and reading.roster.size == 100


async def test_a_refusal_arrives_with_its_examples():
    with pytest.raises(UserError, match="can't find the header") as refused:
        await read_capped("posse.csv", b"a,b\n1,2\n")
    assert "/roster export" in refused.value.examples


@pytest.mark.parametrize(
    ("part", "old", "new", "times"),
    [
        (SHEET, b"</sheetData>", b'<row r="999999999999"/>', 1),
        ("xl/styles.xml", b"</fonts>", b"<font/>", 1_400_000),
        ("xl/styles.xml", b"</cellXfs>", b"<xf/>", 1_900_000),
    ],
    ids=["a far row", "fonts", "styles"],
)
async def test_a_small_workbook_that_takes_too_much_is_refused(part, old, new, times, children):
    with pytest.raises(UserError, match=TOO_MUCH):
        await read_capped("posse.xlsx", workbook_with(part, old, new * times))
    if sys.platform != "win32":
        assert children.get_nowait().returncode != -9  # it did not take the clock to stop it


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps memory")
@pytest.mark.parametrize(("megabytes", "cause"), [(100, "is empty"), (300, TOO_MUCH)])
async def test_memory_is_capped(monkeypatch, megabytes, cause):
    hungry = (
        "from bot.roster import _capped as c; read = c.read_file; "
        f"c.read_file = lambda *file: bytes({megabytes}_000_000) and read(*file); c._answer()"
    )
    monkeypatch.setattr(_capped, "_CHILD", hungry)
    with pytest.raises(UserError, match=cause):
        await read_capped("posse.csv", b"")


async def test_a_reader_that_hangs_is_killed(monkeypatch, children):
    monkeypatch.setattr(_capped, "_CHILD", FOR_EVER)
    monkeypatch.setattr(limits, "READING_WAIT_SECONDS", 0.1)
    with pytest.raises(UserError, match=TOO_MUCH):
        await read_capped("posse.csv", CSV)
    assert children.get_nowait().returncode


async def test_a_fault_in_the_reader_is_not_blamed_on_the_file(monkeypatch):
    monkeypatch.setattr(_capped, "_CHILD", "1 / 0")
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await read_capped("posse.csv", CSV)


async def test_a_slow_import_holds_up_only_its_user_and_ends_with_a_stop(
    database, monkeypatch, children
):
    rosters = Rosters(database, Referee(database, RandomDice()), Uploads())

    def take_in(user, number):
        return rosters.take_in(Call(Place(1, 1), Caller(user), number, 0), "Gang", "a.csv", CSV)

    with monkeypatch.context() as patch:
        patch.setattr(_capped, "_CHILD", FOR_EVER)
        slow = asyncio.create_task(take_in(1, 1))
        child = await children.get()
    with pytest.raises(UserError, match="still being read"):
        await take_in(1, 2)
    assert (await take_in(2, 3))[1].roster == TEX and child.returncode is None
    slow.cancel()
    await asyncio.wait([slow])
    assert child.returncode
    assert (await take_in(1, 4))[1].roster == TEX
