"""No one step loses a roster."""

import sqlite3
from contextlib import closing

import pytest

from bot.errors import UserError
from bot.fight.steps.change import Caller
from bot.store import bounds, files, receipts
from bot.store.records import Call, Place


@pytest.fixture
async def saved(duel):
    """G holds Tex with 10 Hitpoints. In the fight he now has 12."""
    await duel.do("/roster save name:G", "/combatant edit combatant:Tex hp:12")
    return duel


async def text_of(table, name="G"):
    box = await table.do(f"/roster edit name:{name}")
    return box.result.modal["components"][0]["component"]["value"]


def sql(table, query):
    with closing(sqlite3.connect(table.path)) as db, db:
        return db.execute(query).fetchall()


async def by_saving(table):
    return await table.say("/roster save name:g")


async def by_importing(table):
    return await table.slash("roster import", name="g", file=("a.csv", b"name,AR,HP\nTex,6,12"))


async def by_the_last_card(table):
    box = await table.press(await table.do("/encounter end"), "Save with wounds")
    return await table.fill(box, "g")


@pytest.mark.parametrize("save", [by_saving, by_importing, by_the_last_card])
async def test_replacing_asks_first_and_shows_what_would_go(saved, save):
    asked = await save(saved)
    assert asked.private and asked.buttons == ["Replace it", "Cancel"]
    going, coming = asked.text.split("Would go")[1].split("Would come")
    assert "Tex: AR 6 · HP 10" in going and "HP 12" in coming
    assert "HP 10" in await text_of(saved)
    await saved.restart()
    replaced = await saved.press(asked, "Replace it")
    assert "Saved g" in replaced and "HP 12" in await text_of(saved)
    assert "Saved G" in await saved.press(replaced, "Undo")
    assert "HP 10" in await text_of(saved)


async def test_a_delete_is_undone_after_a_restart(saved):
    before = sql(saved, "SELECT * FROM rosters")
    deleted = await saved.do("/roster delete name:G")
    assert not sql(saved, "SELECT * FROM rosters")
    await saved.restart()
    assert "Saved G" in await saved.press(deleted, "Undo")
    assert sql(saved, "SELECT * FROM rosters") == before
    assert not sql(saved, "SELECT * FROM offers")


async def test_an_edit_does_not_ask_and_is_undone(saved):
    edited = await saved.fill(await saved.do("/roster edit name:G"), "x")
    assert "Tex" not in await text_of(saved)
    await saved.press(edited, "Undo")
    assert "Tex AR 6 HP 10" in await text_of(saved)


@pytest.mark.parametrize(
    ("lines", "button", "restored"),
    [
        (["/roster save name:G"], "Replace it", "HP 12"),
        (["/roster delete name:G", "/roster save name:G"], "Undo", "HP 10"),
    ],
)
async def test_an_old_button_asks_before_it_replaces_a_newer_roster(saved, lines, button, restored):
    old, *_ = [await saved.say(line) for line in lines]
    await saved.fill(await saved.do("/roster edit name:G"), "Newer AR6 HP3")
    asked = await saved.press(old, button)
    assert "Would go\n• Newer" in asked and "Newer" in await text_of(saved)
    await saved.press(asked, "Replace it")
    assert restored in await text_of(saved)


async def test_a_button_is_its_owners_works_once_and_expires(saved):
    deleted = await saved.do("/roster delete name:G")
    ((button,),) = sql(saved, "SELECT interaction_id FROM offers")
    rosters, now = saved.env.bot.responder.rosters, saved.env.now().timestamp()

    def press(number, by=saved.one, days=0):
        place = Place(saved.server.id, saved.channel.id)
        return rosters.swap(Call(place, Caller(by.id), number, now + days * 86_400), button, 0)

    for wrong in ({"by": saved.two}, {"days": receipts.SAVED_DAYS + 1}):
        with pytest.raises(UserError, match="has been used, or is over 14 days"):
            await press(1, **wrong)
    assert (await press(2)).name == "G"
    assert "has been used" in await saved.press(deleted, "Undo")


async def test_a_roster_stays_if_there_is_no_room_for_its_copy(saved, monkeypatch):
    monkeypatch.setattr(bounds, "DAILY", bounds.Share(fights=bounds.DAILY.fights, extras=700))
    await saved.do("/roster save name:H", "/roster delete name:H")
    assert "Room comes back" in await saved.refuse("/roster delete name:G")
    assert "HP 10" in await text_of(saved)


@pytest.mark.parametrize("scope", ["me", "server"])
async def test_forget_takes_the_copies(saved, scope):
    deleted = await saved.do("/roster delete name:G")
    await saved.press(await saved.do(f"/forget scope:{scope}"), "Delete")
    assert not sql(saved, "SELECT * FROM offers")
    assert (await saved.press(deleted, "Undo")).refused


async def test_the_check_of_the_file_reads_a_copy(saved):
    await saved.do("/roster delete name:G")
    assert files.check(saved.path).rosters == 0
    sql(saved, """UPDATE offers SET actions = replace(actions, '"text"', '"txet"')""")
    with pytest.raises(files.Damaged, match="a button"):
        files.check(saved.path)


@pytest.mark.parametrize("sheet", ["hp:5", "track:8"])
async def test_the_list_marks_wounds(table, sheet):
    name = '"damage_taken":'
    await table.do(f"/combatant add name:{name} {sheet}", f"/damage target:{name} amount:1")
    await table.do("/roster save name:Fresh", "/roster save name:Hurt wounds:True")
    lines = (await table.do("/roster list")).text.splitlines()
    assert [line for line in lines if "wounds" in line] == [
        "Hurt · Dinosaur Cowboys · 1 combatant · with wounds"
    ]
