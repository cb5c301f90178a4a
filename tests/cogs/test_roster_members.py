"""Whom a roster holds from week to week, under which names and on which side."""

import json

import pytest

from bot import limits
from bot.fight.queries.sides import Sides

GANG = "Tex AR6 HP10\nDoc AR6 HP8\nRipper x2 AR6 HP5"


@pytest.fixture
async def gang(table):
    """Both players have a roster G, and a new fight has no GM."""
    await table.paste(GANG)
    await table.do("/roster save name:G")
    await table.do("/roster save name:G player:@Player 1", by=table.two)
    await table.do("/encounter end", "/encounter start gm:False")
    return table


async def figures(table, name="G", by=None):
    card = await table.do(f"/roster export name:{name} format:json", by=by)
    return json.loads(await card.card.attachments[0].read())["figures"]


async def names(table, name="G", by=None):
    return [figure["name"] for figure in await figures(table, name, by)]


async def save_over(table, options=""):
    asked = await table.say(f"/roster save name:G {options}")
    await table.press(asked, "Replace it")
    return asked


@pytest.mark.parametrize("options", ["", "side:Law"])
async def test_a_roster_keeps_its_own_names(gang, options):
    before = await figures(gang)
    await gang.do("/roster deploy name:G", by=gang.two)
    assert "Tex 2" in await gang.do(f"/roster deploy name:G {options}")
    await gang.do("/encounter end", "/encounter start rematch:True")
    assert "the same combatants" in await save_over(gang)
    assert await figures(gang) == before


async def test_a_recruit_joins_the_side_and_the_group_as_the_roster_names_them(gang):
    await gang.do("/roster deploy name:G", by=gang.two)
    await gang.do(
        "/roster deploy name:G side:Law", "/combatant add name:Kid side:law group:Ripper (2)"
    )
    await save_over(gang)
    assert (await figures(gang))[-1] == {"name": "Kid", "group": "Ripper"}


async def test_one_who_fled_is_kept_and_a_wild_beast_is_not(gang):
    await gang.do(
        "/roster deploy name:G",
        "/damage target:Doc amount:3",
        "/combatant remove combatant:Doc",
        "/combatant add name:Beast armor:6 hp:9 ai:True",
    )
    box = await gang.press(await gang.do("/encounter end"), "Save with wounds")
    assert box.result.modal["components"][0]["component"]["value"] == "G"
    asked = await gang.fill(box, "G")
    assert "kept in the roster: Doc" in asked and "Beast" in asked and "side:The wild" in asked
    await gang.press(asked, "Replace it")
    assert await names(gang) == ["Tex", "Doc", "Ripper"]
    assert (await figures(gang))[1]["damage_taken"] == 3
    assert "no longer in the fight: Doc" in await gang.do("/roster save name:New")
    assert await names(gang, "New") == ["Tex", "Ripper"]
    assert list(await gang.suggest("roster save", "side", "wi")) == ["The wild"]
    await gang.do("/roster save name:Wild side:wild")
    assert await names(gang, "Wild") == ["Beast"]


async def test_one_who_left_and_came_back_is_saved_once_and_twins_are_numbered(gang):
    await gang.do("/roster deploy name:G", "/combatant remove combatant:Doc")
    await gang.do("/roster deploy name:G")
    await save_over(gang)
    assert await names(gang) == ["Tex", "Ripper", "Tex 2", "Doc"]
    assert (await figures(gang))[1]["count"] == 4


async def test_another_roster_stays_out_unless_its_side_is_asked_for(gang):
    await gang.do("/combatant add name:Kid", "/roster save name:Hired")
    await gang.do("/combatant remove combatant:Kid", "/roster deploy name:Hired")
    await gang.do("/roster deploy name:G")
    await save_over(gang)
    assert await names(gang) == ["Tex", "Doc", "Ripper"]
    await save_over(gang, "side:Kid")
    assert await names(gang) == ["Kid", "Tex", "Doc", "Ripper"]


async def test_a_gm_saves_the_crew_the_opposition_or_a_players_own(mission):
    for options, expected in (
        ("A", ["Vega"]),
        ("B side:AIs", ["Drone"]),
        ("C side:The PCs", ["Vega", "Brick"]),
        ("D player:@Player 2", ["Brick"]),
        ("E player:@Player 1 side:PCs", ["Vega"]),
    ):
        await mission.do(f"/roster save name:{options}")
        assert await names(mission, options[0]) == expected
    assert "no side or combatant" in await mission.refuse("/roster save name:F side:Zorro")
    mission.seat("Third")
    assert "owns no combatant" in await mission.refuse("/roster save name:F player:@Third")


@pytest.mark.parametrize("options", ["player:@Player 2", "side:Bandit"])
@pytest.mark.parametrize("since", [(), ("/encounter end", "/encounter start")])
async def test_nobody_saves_a_sheet_that_is_hidden_from_them(duel, options, since):
    await duel.do("/combatant add name:Boss hp:977 hidden:True", by=duel.two)
    for line in since:
        await duel.do(line)
    assert "hidden from you: Boss" in await duel.do(f"/roster save name:Spy {options}")
    assert await names(duel, "Spy") == ["Bandit"]


async def test_a_wholly_hidden_posse_is_refused(duel):
    await duel.do("/combatant edit combatant:Bandit hidden:True", by=duel.two)
    assert "nobody to save" in await duel.refuse("/roster save name:Spy player:@Player 2")


async def test_a_fight_remembers_only_so_many_who_left(gang, monkeypatch):
    monkeypatch.setattr(limits, "COMBATANTS", 7)
    await gang.do("/roster deploy name:G")
    await gang.do("/combatant remove combatant:Tex", "/combatant remove combatant:Doc")
    for _ in range(2):
        await gang.do("/roster deploy name:G", "/combatant remove combatant:Ripper")
        await gang.do("/combatant remove combatant:Tex", "/combatant remove combatant:Doc")
    removed = (await gang.fight()).removed
    assert len(removed) == 7 and removed[-1].name == "Doc"


@pytest.fixture
async def marshals(table):
    """Each player has saved the Marshals, and player one's are in a new fight."""
    await table.do("/mission start name:Showdown", "/roster save name:M")
    await table.do("/roster save name:M side:Marshals", by=table.two)
    await table.do("/encounter end", "/encounter start gm:False", "/map new")
    assert "allies" not in await table.do("/roster deploy name:M")
    return table


@pytest.mark.parametrize("host", [False, True])
async def test_two_posses_of_marshals_are_told_and_made_rivals(marshals, host):
    table, third = marshals, marshals.seat("Third")
    first = list((await table.fight()).combatants.values())
    card = await table.do("/roster deploy name:M" + " player:@Third" * host, by=table.two)
    assert "the two are allies" in card
    assert (await table.press(card, "Make them rivals", by=table.one)).refused
    await table.restart()
    assert "against" in await table.press(card, "Make them rivals", by=table.two)
    ours, theirs = Sides(await table.fight()).teams()
    assert [(c.id, c.side, c.zone, c.at) for c in ours] == [
        (c.id, c.side, c.zone, c.at) for c in first
    ]
    assert {(c.side, c.zone) for c in theirs} == {("Marshals (2)", 1)} and len(theirs) == 3
    assert (await table.press(card, "Make them rivals", by=table.two)).refused
    await table.do("/roster save name:Again", by=third if host else table.two)
    assert await figures(table, "Again", third if host else table.two) == await figures(table, "M")


async def test_a_host_has_no_say_in_their_side_once_the_round_has_changed(marshals):
    third = marshals.seat("Third")
    card = await marshals.do("/roster deploy name:M player:@Third", by=marshals.two)
    await marshals.do("/initiative roll")
    assert "another player" in await marshals.press(card, "Make them rivals", by=marshals.two)
    assert "Marshals (2)" in await marshals.press(card, "Make them rivals", by=third)


async def test_allies_by_choice_and_ones_own_reinforcements_are_not_remarked_on(marshals):
    for card in (
        await marshals.do("/roster deploy name:M"),
        await marshals.do("/roster deploy name:Sample posse side:Marshals", by=marshals.two),
    ):
        assert "allies" not in card and "Make them rivals" not in card.buttons


async def test_a_hidden_posse_can_be_made_rivals_too(marshals):
    file = ("a.csv", b"name,AR,HP,side,hidden\nSpy,6,977,the marshals,yes")
    await marshals.slash("roster import", by=marshals.two, name="Spies", file=file)
    card = await marshals.do("/roster deploy name:Spies", by=marshals.two)
    rivals = await marshals.press(card, "Make them rivals", by=marshals.two)
    assert "against" in rivals and "977" not in rivals and "Spies" not in card.text + rivals.text
