"""Files that would take any amount of time or memory, read in a process of their own."""

import asyncio
import io
import sys
import zipfile

import pytest

from bot import limits
from bot.errors import UserError
from bot.fight.steps.change import Caller
from bot.notation.draft import Draft
from bot.play import capped
from bot.play.referee import Referee
from bot.play.rosters import Rosters
from bot.play.uploads import Uploads, roster_in
from bot.roster import Roster, read_file, write_file
from bot.rules.dice import RandomDice
from bot.store.records import Call, Place

SHEET = "xl/worksheets/sheet1.xml"
TEX = Roster("dinosaur-cowboys", (Draft.of(name="Tex", armor=6),))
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
        Draft.of(name=f"Hand {n}", armor=6, hp=9, track="20 frail", weapons=f"Gun 3A {n}D 2x1")
        for n in range(100)
    )
    data = write_file(Roster(TEX.game, combatants), "xlsx")
    reading = await roster_in("posse.xlsx", data)
    assert reading == read_file("posse.xlsx", data) and reading.roster.size == 100


async def test_a_refusal_arrives_with_its_examples():
    with pytest.raises(UserError, match="can't find the header") as refused:
        await roster_in("posse.csv", b"a,b\n1,2\n")
    assert "/roster export" in refused.value.examples


async def test_a_small_workbook_that_takes_too_much_is_refused(children):
    far = b'<row r="1048576"><c r="AZ1048576"><v>1</v></c></row>'
    with pytest.raises(UserError, match=TOO_MUCH):
        await roster_in("posse.xlsx", workbook_with(SHEET, b"</sheetData>", far))
    if sys.platform != "win32":
        assert children.get_nowait().returncode != -9  # it did not take the clock to stop it


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps memory")
@pytest.mark.parametrize(("megabytes", "cause"), [(100, "is empty"), (300, TOO_MUCH)])
async def test_memory_is_capped(monkeypatch, megabytes, cause):
    hungry = (
        "import bot.roster._files as f, bot.play.capped as c; read = f.read_file; "
        f"f.read_file = lambda *file: bytes({megabytes}_000_000) and read(*file); c._answer()"
    )
    monkeypatch.setattr(capped, "_CHILD", hungry)
    with pytest.raises(UserError, match=cause):
        await roster_in("posse.csv", b"")


async def test_a_reader_that_hangs_is_killed(monkeypatch, children):
    monkeypatch.setattr(capped, "_CHILD", FOR_EVER)
    monkeypatch.setattr(limits, "READING_WAIT_SECONDS", 0.1)
    with pytest.raises(UserError, match=TOO_MUCH):
        await roster_in("posse.csv", CSV)
    assert children.get_nowait().returncode


async def test_a_fault_in_the_reader_is_not_blamed_on_the_file(monkeypatch):
    monkeypatch.setattr(capped, "_CHILD", "1 / 0")
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await roster_in("posse.csv", CSV)


async def test_a_slow_import_holds_up_only_its_user_and_ends_with_a_stop(
    database, monkeypatch, children
):
    rosters = Rosters(database, Referee(database, RandomDice()), Uploads())

    def take_in(user, number):
        return rosters.take_in(Call(Place(1, 1), Caller(user), number, 0), "Gang", "a.csv", CSV)

    with monkeypatch.context() as patch:
        patch.setattr(capped, "_CHILD", FOR_EVER)
        slow = asyncio.create_task(take_in(1, 1))
        child = await children.get()
    with pytest.raises(UserError, match="still being read"):
        await take_in(1, 2)
    assert (await take_in(2, 3))[1].roster == TEX and child.returncode is None
    slow.cancel()
    await asyncio.wait([slow])
    assert child.returncode
    assert (await take_in(1, 4))[1].roster == TEX
