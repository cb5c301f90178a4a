"""Naming a winner, conceding, a channel's history, and wounds that are carried on."""

import json

import pytest

from bot.cards.controls import Verb, read_control

pytestmark = pytest.mark.usefixtures("read_here")

DAY = 24


def box_text(opened):
    return opened.result.modal["components"][0]["component"]["value"]


@pytest.fixture
async def gangs(duel):
    await duel.do("/combatant edit combatant:Tex side:The Law")
    await duel.do("/combatant add name:Ripper count:2 armor:6 track:8", by=duel.two)
    return duel


@pytest.mark.parametrize(
    ("typed", "outcome"),
    [
        ("law", "Victory for The Law."),
        ("tex", "Victory for The Law."),
        ("Ripper 2", "Victory for Bandit and Ripper."),
        ("ban", "Victory for Bandit and Ripper."),
        ("Ripper · Bandit and Ripper", "Victory for Bandit and Ripper."),
        (" DRAW", "A draw."),
        ("tie", "A draw."),
    ],
)
async def test_the_end_names_a_side_or_a_draw(gangs, typed, outcome):
    await gangs.do("/encounter gm user:@Player 1")
    assert outcome in await gangs.do(f"/encounter end winner:{typed}")
    assert outcome in await gangs.do("/encounter report")
    await gangs.do("/undo")
    assert "Still standing" in await gangs.do("/encounter end")


async def test_the_sides_are_suggested_and_a_stranger_is_refused(gangs):
    assert list(await gangs.suggest("encounter end", "winner")) == ["The Law", "Bandit", "draw"]
    assert "/encounter end winner:The Law" in await gangs.refuse("/encounter end winner:Zorro")


async def test_a_player_concedes_without_the_gm(gangs):
    await gangs.do("/encounter gm user:@Player 1")
    assert "/encounter concede" in await gangs.refuse("/encounter end", by=gangs.two)
    assert "own no combatant" in await gangs.refuse("/encounter concede", by=gangs.seat("Third"))
    ended = await gangs.do("/encounter concede", by=gangs.two)
    assert "Victory for The Law: Bandit and Ripper conceded." in ended
    await gangs.press(ended, "Undo", by=gangs.two)
    await gangs.do("/combatant edit combatant:Bandit player:@Player 1")
    assert "more than one side" in await gangs.refuse("/encounter concede")


async def test_with_others_left_the_fight_goes_on_and_the_wounds_are_kept(duel):
    third = duel.seat("Third")
    await duel.do(
        "/combatant add name:Doc armor:6 hp:5 player:@Third",
        "/initiative set combatant:Doc value:1",
    )
    await duel.do("/damage target:Tex amount:3", "/combatant edit combatant:Tex hidden:True hp:977")
    await duel.wait(1)
    left = await duel.do("/encounter concede")
    assert "Tex concedes and leaves the fight" in left and left.pings == [duel.two.id]
    assert "hidden numbers of Tex" in await duel.refuse("/encounter gm user:@Third", by=third)
    assert "Victory for Bandit" in await duel.do("/encounter concede", by=third)
    assert "3 damage taken" in await duel.do("/roster save name:Mine wounds:True")
    files = (await duel.do("/encounter report")).card.attachments
    assert b"conceded" in await files[0].read() and b"977" not in await files[1].read()
    await duel.do("/encounter start rematch:True")
    assert (await duel.get("Tex")).wounds == 0


async def test_conceding_a_mission_gives_it_to_the_ais(table):
    await table.do("/mission start", "/initiative roll")
    assert "Victory for" in await table.do("/encounter concede")
    assert "🏆" in await table.do("/encounter history")


async def test_the_history_lists_kept_fights_and_reaches_their_reports(duel):
    await duel.do("/damage target:Bandit amount:20", "/encounter end")
    for name, ending in (
        ("Dry Creek", "winner:draw"),
        ("Dry Creek", ""),
        ("Red Rock", "winner:Bandit"),
    ):
        await duel.wait(DAY)
        await duel.do(f"/encounter start rematch:True name:{name}", f"/encounter end {ending}")
    await duel.do("/encounter start name:Empty")
    await duel.press(await duel.say("/encounter start rematch:True name:Now"), "Replace it")
    card = await duel.do("/encounter history")
    lines = card.text.splitlines()[1:]
    assert [line.split(" · ")[0] for line in lines[::3]] == [
        "5 Now",
        "4 Red Rock",
        "3 Dry Creek",
        "2 Dry Creek",
        "1 Dinosaur Cowboys",
    ]
    assert lines[1::3] == [
        "Still going",
        "🏆 Bandit",
        "No winner was named",
        "A draw",
        "Not agreed · 🏆 Tex · 1 round",
    ]
    assert "Bandit DOWN · dealt 0 · took 20" in await duel.choose(card, "Open a report", "1")
    suggested = await duel.suggest("encounter report", "fight", "red")
    for typed in ("4", "#4", " red  rock", *suggested.values()):
        assert "Victory for Bandit" in await duel.do(f"/encounter report fight:{typed}")
    assert "3 or 2" in await duel.refuse("/encounter report fight:dry creek")
    for line in ("report fight:6", "report fight:Zorro", "history page:2"):
        await duel.refuse(f"/encounter {line}")
    report = await duel.do("/encounter report fight:4 format:json")
    assert json.loads(await report.card.attachments[0].read())["winner"] == "Bandit"
    other = duel.server.create_text_channel("other")
    assert (await duel.say("/encounter history", channel=other)).refused


async def test_a_long_history_has_pages_and_a_pruned_fight_is_gone(duel):
    await duel.do("/encounter end")
    for _ in range(11):
        await duel.do("/encounter start rematch:True", "/encounter end")
    card = await duel.do("/encounter history page:2")
    assert "Page 2 of 2" in card and len(card.menu("Open").options) == 2
    await duel.env.bot.responder.retention.prune(duel.env.now().timestamp() + 91 * 86_400, 90)
    assert "no longer kept" in await duel.choose(card, "Open", "1")


@pytest.mark.parametrize("format", ["csv", "xlsx", "json"])
async def test_wounds_survive_a_file_and_are_not_damage_taken(gangs, format, tmp_path):
    two = gangs.two
    await gangs.do("/damage target:Bandit, Ripper 1 amount:8", "/encounter end")
    assert "Down, and will arrive so: Ripper 1" in await gangs.do(
        "/roster save name:Gang wounds:True", by=two
    )
    (file,) = (await gangs.do(f"/roster export name:Gang format:{format}", by=two)).card.attachments
    (path := tmp_path / file.filename).write_bytes(await file.read())
    await gangs.do(f"/roster import name:Back file:{path}", "/roster deploy name:Back")
    cast = (await gangs.fight()).combatants.values()
    assert [str(c.health) for c in cast] == ["HP 12/20", "Track 8/8 · DOWN", "Track 0/8"]
    assert (await gangs.do("/encounter report")).text.count("took 0") == 3


async def test_those_who_arrive_down_decide_nothing_until_they_have_been_up(duel):
    card = await duel.paste("Doc AR6 HP5; damage taken 5\nKid AR6 HP5", by=duel.seat("Third"))
    assert "Doc · HP 0/5 · DOWN" in card
    await duel.do("/combatant remove combatant:Tex")
    await duel.do("/encounter end", "/encounter start gm:False")
    assert "🏁" not in await duel.paste("Doc AR6 HP5; damage taken 5\nKid AR6 HP5")
    assert "🏁" in await duel.do("/heal target:Doc amount:1", "/damage target:Doc amount:1")


async def test_wounds_are_left_out_unless_asked_for(duel):
    await duel.do("/damage target:Tex amount:3")
    assert "Add wounds:True" in await duel.do("/roster save name:Fresh")
    await duel.do("/roster save name:Hurt wounds:True", "/encounter end", "/encounter start")
    assert "the one before it" in await duel.do("/roster save name:Late wounds:True")
    for options, health in (("Fresh", 10), ("Hurt fresh:True", 10), ("Late", 7)):
        assert f"HP {health}/10" in await duel.do(f"/roster deploy name:{options}")
        await duel.do("/undo")


async def test_the_last_card_offers_it_to_each_owner(duel):
    ended = await duel.do("/damage target:Bandit amount:3", "/encounter end")
    box = await duel.press(ended, "Save with wounds", by=duel.two)
    assert box_text(box) == "Bandit's posse"
    await duel.restart()
    saved = await duel.fill(box, "Gang", by=duel.two)
    assert saved.private and "3 damage taken" in saved and "Tex" not in saved
    assert (await duel.press(ended, "Save with wounds", by=duel.seat("Third"))).refused


async def test_a_roster_is_edited_in_the_box_and_a_slip_keeps_the_text(duel):
    await duel.do("/damage target:Tex amount:3", "/roster save name:My: posse wounds:True")
    box = await duel.do("/roster edit name:my")
    text = box_text(box)
    assert text == "Tex AR 6 HP 10; Revolver 3A 2D 2x1; Knife 1A 1D melee; damage taken: 3"
    refused = await duel.fill(box, f"{text}\nDoc AR6 HP5; damage taken 6")
    assert refused.refused and "Line 2" in refused
    box = await duel.press(refused, "Edit the text")
    assert box_text(box).endswith("taken 6")
    assert read_control(box.result.modal["custom_id"]).verb is Verb.REWRITE
    await duel.restart()
    assert "2 combatants" in await duel.fill(box, f"{text.replace(': 3', ': 1')}\nDoc AR6 HP5")
    assert len((await duel.fight()).combatants) == 2
    assert "HP 9/10" in await duel.do("/roster deploy name:my")


async def test_what_the_box_cant_hold_is_refused_with_the_way_round(duel):
    assert "is a sample" in await duel.refuse("/roster edit name:Sample posse")
    await duel.do("/combatant edit combatant:Tex name:Tex; the Kid", "/roster save name:Odd")
    assert "/roster export name:Odd" in await duel.refuse("/roster edit name:Odd")


async def test_damage_and_healing_take_a_list_and_dice_as_one_change(gangs):
    before = await gangs.fight()
    gangs.load(4)
    card = await gangs.do("/damage target:ripper; tex,Ripper 1 amount:1D6 + 1")
    assert "5 damage to Ripper 1, Ripper 2 and Tex" in card and "(4) + 1 = 5" in card
    assert [c.health.taken for c in (await gangs.fight()).combatants.values()] == [5, 0, 5, 5]
    files = (await gangs.do("/encounter report")).card.attachments
    assert b"= 5" in await files[1].read()
    harmed = json.loads(await files[2].read())["log"][-1]["events"][0]
    assert harmed["roll"]["terms"][0]["faces"] == [{"value": 4, "dropped": False}]
    assert "Ripper 2 · Track 3/8" in await gangs.do("/heal target:Ripper amount:2")
    await gangs.do("/undo", "/undo")
    assert await gangs.fight() == before
    gangs.load(1)
    assert "takes no damage" in await gangs.do("/damage target:Tex amount:d6-3")


@pytest.mark.parametrize(
    "options",
    [
        "target:Tex, Zorro amount:1",
        "target:Tex, Ripper x2 amount:1",
        "target:Ripper, Tex amount:1 part:mount",
        *(
            f"target:Tex amount:{amount}"
            for amount in ("0", "-3", "lots", "1.5", "3x d6", "d6+9999")
        ),
    ],
)
async def test_one_bad_part_refuses_all(gangs, options):
    await gangs.refuse(f"/damage {options}")


async def test_an_unclear_name_in_a_list_is_mended_in_its_own_place(gangs):
    asked = await gangs.refuse("/damage target:Ripper 1, Rip amount:1")
    assert "1 damage to Ripper 1 and Ripper 2" in await gangs.press(asked, "Ripper 2")


async def test_an_idle_fight_with_a_gm_can_be_ended_but_not_claimed(duel):
    await duel.do("/encounter gm user:@Player 1")
    await duel.wait(14 * DAY)
    assert "Only a GM can name" in await duel.refuse("/encounter end winner:Bandit", by=duel.two)
    await duel.do("/encounter end", by=duel.two)


async def test_a_fight_may_have_a_number_for_a_name(duel):
    await duel.do("/encounter end", "/encounter start rematch:True name:1876")
    assert "Battle report: 1876" in await duel.do("/encounter report fight:1876")


async def test_damage_taken_is_refused_where_there_is_only_a_track(table):
    assert "boxes marked 8" in await table.paste("Rex AR 6; track 8; damage taken 8")


@pytest.mark.parametrize("typed", ["Rippers", "ripper 1 and Ripper 2", "Ripper 1 & Ripper 2"])
async def test_a_group_or_a_list_as_people_say_it(gangs, typed):
    assert "to Ripper 1 and Ripper 2" in await gangs.do(f"/damage target:{typed} amount:1")


@pytest.mark.parametrize(
    "wounds",
    ["2 damage taken; 3 marked", "HP lost: 2, 3 boxes marked", "Wounds taken 2\nboxes_marked=3"],
)
async def test_wounds_are_read_as_the_cards_and_the_columns_word_them(table, wounds):
    assert "HP 6/8 · Track 3/20" in await table.paste(f"Bob AR6 HP8; track 20; {wounds}")


async def test_undo_names_all_the_targets(gangs):
    await gangs.do("/damage target:Ripper, Tex amount:2")
    assert "2 damage to Ripper 1, Ripper 2 and Tex" in await gangs.do("/undo")


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Rippers Captain", "Rippers"), ("Ripper, Tex Junior", "Ripper, Tex"), ("U x2 A", "U x2")],
)
async def test_a_short_name_wins_over_a_plural_or_a_list(gangs, name, typed):
    await gangs.slash("combatant add", name=name, hp=5)
    assert f"{name} takes 1 damage" in await gangs.do(f"/damage target:{typed} amount:1")


async def test_a_list_wins_over_a_name_that_only_has_its_words(duel):
    await duel.do("/combatant add name:Tex's Bandit")
    assert "1 damage to Tex and Bandit" in await duel.do("/damage target:Tex, Bandit amount:1")


async def test_an_amount_with_no_dice_is_a_whole_number(duel):
    assert "a whole number, or dice" in await duel.refuse("/damage target:Tex amount:3.5")


async def test_an_unnamed_fight_is_found_as_the_history_lists_it(duel):
    await duel.do("/encounter end", "/encounter start game:First Law name:Later")
    assert "Bandit" in await duel.do("/encounter report fight:dinosaur cowboys")


async def test_ones_only_combatant_is_not_its_own_target(duel):
    refused = await duel.refuse("/attack target:Tex")
    assert "Tex is your only combatant" in refused and "/attack target:Bandit" in refused
