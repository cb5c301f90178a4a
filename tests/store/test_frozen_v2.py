"""Database 2, roster file 2, and the first mission file and map text. Every version must open them.

`frozen-v2.txt` is the practice script that made them all, with seed 2. Never regenerate the files
or change these values: add a migration, and freeze others beside them.
"""

import shutil
from pathlib import Path

import pytest

from bot.fight.steps.change import Caller
from bot.notation.draft import Draft
from bot.play.results import ButtonOrigin
from bot.roster import Roster, read_file
from bot.store import files
from bot.store.records import Call, Place
from tests.store.test_frozen import press_posted

FIXTURES = Path(__file__).parents[1] / "fixtures"
FROZEN_AT = 1798242120
FIGHT = 1586167159086645279
POSSE = Roster(
    "dinosaur-cowboys",
    (
        Draft.of(
            name="Tex 🤠",
            armor=6,
            hp=10,
            weapons="Colt 3A 2D 2x1 range 6/12/24; Knife 1A 1D melee",
            mount="King",
            mount_melee=4,
            mount_move=8,
            track="20 durable",
            boxes_marked=9,
        ),
        Draft.of(name="Doc", armor=5, hp=4, weapons="Bow 2A 1D ranged", damage_taken=4),
    ),
)


@pytest.fixture(autouse=True)
def frozen(tmp_path):
    """Where the table will look for its database."""
    return shutil.copy(FIXTURES / "frozen-v2.db", tmp_path / "table.db")


def test_it_is_sound(frozen):
    found = files.check(frozen)
    assert (found.version, found.fights, found.rosters) == (2, 2, 1)


async def test_the_running_mission_is_whole_and_plays_on(table):
    fight, doc, rider = await table.fight(), await table.get("Doc"), await table.get("Tex 🤠")
    assert (fight.mission.rounds, fight.rules.remind, fight.map.board.width) == (10, 24, 16)
    assert (doc.arrived_down, rider.marks, str(rider.at)) == (True, 9, "A6")
    assert [(c.name, c.owner) for c in fight.conceded] == [("Annie", table.two.id)]
    assert str(fight.objectives[0]) == "Ford the river (for Posse) at H2 0/2, on a roll below 9"
    assert "Tex 🤠 is up" in await table.do("/turns")
    assert "The AIs act" in await table.do("/initiative auto")
    while not (await table.say("/undo", by=table.one)).refused:
        continue
    assert "Annie concedes" in await table.do("/undo", by=table.two)


async def test_its_reminder_is_still_sent_once(table):
    await table.wait(max(0, FROZEN_AT - table.env.now().timestamp()) / 3600 + 25)
    titles = [embed.title for message in table.channel.history() for embed in message.embeds]
    assert titles == ["A reminder"]


async def test_the_earlier_fight_and_the_roster_are_whole(table):
    assert "🏆 Tex 🤠 and Doc · 1 round" in await table.do("/encounter history")
    report = await table.do("/encounter report fight:Dry Creek format:markdown")
    text = (await report.card.attachments[0].read()).decode()
    assert "Bandit conceded" in report and "asks for a Fix: long range" in text and "= 4" in text
    assert "Doc 2 · HP 0/4 · DOWN" in await table.do("/roster deploy name:My posse")


async def test_its_buttons_work(table):
    panel = await press_posted(table, f"tb1:fix:{FIGHT}:20")
    assert "1 hit · 3 damage" in await table.press(await table.choose(panel, "Modifiers"), "Apply")
    assert "Annie concedes" in await press_posted(table, f"tb1:catchup:{FIGHT}:0")
    call = Call(Place(table.server.id, table.channel.id), Caller(table.one.id), 1, FROZEN_AT)
    referee = table.env.bot.responder.referee
    (revealed,) = (
        (await referee.take_up(call, ButtonOrigin(0, 0), 1586167159086645321, 1, 0)).view().events
    )
    assert [roll.throws[0].total for roll in (revealed.roll, *revealed.roll.more)] == [36, 15]


@pytest.mark.parametrize("name", ["frozen-v2.json", "frozen-v2.csv"])
def test_the_roster_files_read(name):
    reading = read_file(name, (FIXTURES / "rosters" / name).read_bytes())
    assert (reading.roster, reading.notes) == (POSSE, ())


async def test_the_mission_file_starts_on_the_map_that_the_map_text_lays_out(table):
    kept, missions = await table.fight(), FIXTURES / "missions"
    table.channel = table.server.create_text_channel("other")
    await table.do(f"/mission start file:{missions / 'frozen-v1.toml'}", channel=table.channel)
    fight = await table.fight()
    assert (fight.map.board, fight.objectives) == (kept.map.board, kept.objectives)
    assert (fight.mission.rounds, fight.mission.winner_at_limit) == (10, "Raptors")
    cast = {c.name: (c.side, c.program, c.weapons, c.at) for c in fight.combatants.values()}
    assert cast == {c.name: (c.side, c.program, c.weapons, c.at) for c in kept.whole_cast}
    await table.do(
        "/map remove", f"/map paste file:{missions / 'frozen-map-v1.txt'}", channel=table.channel
    )
    assert (await table.fight()).map.board == kept.map.board
