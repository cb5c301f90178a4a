"""A database from the first release, with buttons that it posted. Every version must open it.

Never regenerate the file or change these values: add a migration, and freeze another beside it.
"""

import shutil
from pathlib import Path

import pytest

from bot.fight.steps.change import Caller
from bot.play.results import ButtonOrigin
from bot.store import archive, fights, files
from bot.store.records import Call, Place
from tests.table import Reply

FROZEN = Path(__file__).parents[1] / "fixtures" / "frozen-v1.db"
FROZEN_AT = 1_798_203_100
FIGHT = 1586003497160015895


@pytest.fixture(autouse=True)
def frozen(tmp_path):
    """Where the table will look for its database."""
    return shutil.copy(FROZEN, tmp_path / "table.db")


async def press_posted(table, custom_id):
    backend = table.env.backend
    row = {
        "type": 1,
        "components": [{"type": 2, "style": 2, "label": "Old", "custom_id": custom_id}],
    }
    backend.create_message(table.channel.id, backend.bot_user.id, "old", components=[row])
    return Reply(table, await table.one.click(table.channel.last_message, label="Old"))


async def take_up(table, seat, at, fight, revision, offer):
    """Press a refusal's first button at a time when it had not yet expired."""
    call = Call(Place(table.server.id, table.channel.id), Caller(seat.id), 1, at)
    await table.env.bot.responder.referee.take_up(call, ButtonOrigin(fight, revision), offer, 0, 0)


def test_it_is_sound(frozen):
    found = files.check(frozen)
    assert (found.version, found.fights, found.rosters) == (1, 2, 1)


async def test_the_running_fight_is_whole(table):
    tex, boss, ripper = [await table.get(name) for name in ("Tex 🤠", "Boss", "Ripper 2")]
    assert (tex.owner, tex.marks, tex.empty, tex.contacts) == (
        table.one.id,
        8,
        ("Colt 1",),
        (ripper.id,),
    )
    assert (tex.side, tex.move, tex.mount, tex.stats["mount_melee"], tex.track.boxes) == (
        "Law",
        8,
        "King",
        4,
        20,
    )
    assert [weapon.name for weapon in tex.weapons] == ["Colt 1", "Colt 2", "Lance"]
    assert (boss.hidden, boss.marks, boss.stats["armor"], len(boss.track.losses)) == (True, 4, 9, 4)
    assert (ripper.conditions[0].name, ripper.conditions[0].rounds) == ("Dazed", 2)
    assert await table.turn() == (2, "Tex 🤠")
    assert await table.order() == ["Tex 🤠", "Ripper", "Boss"]
    assert (await table.fight()).rules.value("damage_on_miss", False)
    report = await table.do("/encounter report")
    assert "Tex 🤠 · dealt 6 · took 8 · 1 reload · luck −1.8" in report


async def test_its_history_goes_both_ways(table):
    assert "Track 7/20" in await table.do("/redo")
    await table.do("/encounter gm user:@Player 2")
    while not (await table.say("/undo")).refused:
        continue
    fight = await table.fight()
    assert (fight.name, fight.combatants) == ("Fern Gulch", {})


async def test_the_earlier_fight_and_the_roster_are_whole(table):
    database, place = await table.database(), Place(table.server.id, table.channel.id)
    encounter, fight = await database.read(archive.last_cast, place)
    vega, drone, _ = fight.combatants.values()
    assert (vega.stats["ballistic"], vega.weapons[0].stats["bonus"], fight.objectives[0].done) == (
        5,
        1,
        True,
    )
    assert (drone.program, drone.stats["toughness"], drone.stats["defence"], drone.wounds) == (
        "run and fire",
        2,
        2,
        1,
    )
    shot = (await database.read(fights.log, place, encounter))[5].events[0]
    assert [[die.face for die in t.dice] for t in shot.result.throws] == [[1, 2, 6, 6, 6], [1, 5]]
    assert "Tex 🤠 2 · HP 10/10 · Track 0/20" in await table.do("/roster deploy name:My posse")


async def test_its_buttons_work(table):
    panel = await press_posted(table, f"tb1:fix:{FIGHT}:31")
    fixed = await table.press(await table.choose(panel, "Modifiers"), "Apply")
    assert "1 hit · 3 damage" in fixed
    assert "Ripper's turn" in await press_posted(table, f"tb1:next:{FIGHT}:31")
    await table.do("/initiative next", "/initiative next")
    assert "reloads Colt 1" in await press_posted(table, f"tb1:reload:{FIGHT}:31:4:3309213010")
    assert "Ripper 1 →" in await press_posted(table, f"tb1:open:{FIGHT}:31:7")


async def test_its_stored_buttons_work_until_they_expire(table):
    async def press(number, origin, offer, slot):
        call = Call(
            Place(table.server.id, table.channel.id), Caller(table.two.id), number, FROZEN_AT
        )
        result = await table.env.bot.responder.referee.take_up(call, origin, offer, slot, 0)
        return result.view().events[-1]

    assert (await press(1, ButtonOrigin(0, 0), 1586003497160015941, 1)).roll.throws[0].total == 13
    assert (await press(2, ButtonOrigin(FIGHT, 27), 1586003497160015939, 0)).result.damage == 3
