"""Cards say what happened, and offer only what can be done."""

import io

import pytest
from PIL import Image

RIDER = "/combatant add name:Kid armor:6 hp:5 mount:King mount_melee:2 track:4"
PACK = (
    "/combatant add name:Ripper count:3 armor:6 hp:5 weapons:Sling 2A 1D 1x1",
    "/combatant add name:Tex armor:6 hp:99",
    "/initiative roll dice:9 3",
)


async def test_the_range_ticked_last_wins_and_stays(duel):
    panel = await duel.press(await duel.do("/encounter show"), "Attack")
    ids = set()
    for ticked, shown in (
        (["Short"], ["Short range"]),
        (["Short", "Long"], ["Long range"]),
        (["Short", "Long", "Target"], ["Long range", "Target in cover"]),
        (["Short", "Long", "Target"], ["Short range", "Target in cover"]),
    ):
        panel = await duel.choose(panel, "Modifiers", *ticked)
        assert panel.chosen("Modifiers") == shown
        ids.add(panel.menu("Modifiers").custom_id)
    assert len(ids) == 4


async def test_fix_is_previewed_as_an_attack_is(duel):
    panel = await duel.press(await duel.do("/attack target:Bandit"), "Fix")
    panel = await duel.choose(panel, "Modifiers", "Long", "Target in cover")
    assert "2 dice: Attacks 3, −1 long · needs 7+" in panel and "damage on average" in panel


@pytest.mark.parametrize("hp", [99, 1])
async def test_a_redone_card_has_what_the_first_had(table, hp):
    await table.do(*PACK, f"/combatant edit combatant:Tex hp:{hp} hidden:True")
    first = await table.do("/attack target:Tex dice:9 9")
    redone = await table.do("/undo", "/redo")
    assert redone.buttons == first.buttons and ("End the fight" in first.buttons) == (hp == 1)
    assert "needs 6+" in await table.press(redone, "Full card")
    if hp == 1:
        assert "The fight is over" in await table.press(redone, "End the fight")
    else:
        assert "Fixed" in await table.press(await table.press(redone, "Fix"), "Apply")


async def test_fix_remembers_that_a_typed_weapon_was_a_gun(duel):
    card = await duel.do("/attack target:Bandit weapon:Rifle 3A 2D range:short")
    for _ in range(2):
        card = await duel.press(
            await duel.choose(await duel.press(card, "Fix"), "Modifiers"), "Apply"
        )
        assert "Tex fires Rifle" in card and "3 dice: Attacks 3 ·" in card


async def test_the_same_attack_keeps_the_bonus_and_needs_a_loaded_gun(table):
    await table.do(
        *PACK, "/attack attacker:Ripper 2 target:Tex dice:1 1", *["/initiative next"] * 2
    )
    card = await table.do("/attack target:Tex bonus:2 dice:2 2 2 2")
    assert "Ripper 2 does the same" not in card.buttons and "Ripper 2 reloads" in card.buttons
    assert "4 dice: Attacks 2, +2 bonus" in await table.press(card, "Ripper 3 does the same")


async def test_the_same_attack_aims_too(mission):
    card = await mission.do(*["/initiative next"] * 2, "/attack target:Vega aim:True dice:6 6 6")
    assert "+1 aimed" in await mission.press(card, "Drone 2 does the same")


async def test_reload_is_offered_only_when_it_can_be_done(table):
    await table.do("/combatant add name:Kid armor:6 weapons:Colt 1A 1D auto")
    await table.do("/combatant add name:Bart armor:6 weapons:Club 1A 1D melee", by=table.two)
    card = await table.do("/initiative roll dice:9 3", "/attack target:Bart")
    assert card.buttons == ["Bart attacks", "Next: end Kid's turn", "Fix", "Undo"]
    card = await table.do("/attack target:Kid", by=table.two)
    assert card.buttons[0] == "Kid reloads" and "Kid attacks" not in card.buttons
    own = await table.press(await table.do("/initiative show"), "Kid acts")
    assert "Kid reloads Colt" in await table.press(own, "Reload")


async def test_the_attack_button_of_a_bare_name_gives_a_line_that_works(table):
    turn = await table.do("/initiative roll names:Tex, Annie dice:9 3")
    card = await table.press(turn, "Attack")
    assert not card.refused and "Tex fires" in await table.do(card.text.splitlines()[-1])


async def test_each_snap_attack_has_its_own_row_of_dice(table):
    await table.do(
        "/combatant add name:Tex armor:6 hp:99",
        "/combatant add name:Żółw count:2 armor:6 weapons:Bite 1A 1D melee",
    )
    heights = []
    for enemies in ("Żółw 1", "Żółw"):
        (picture,) = (await table.do(f"/disengage from:{enemies}")).card.attachments
        heights.append(Image.open(io.BytesIO(await picture.read())).height)
    assert heights[1] > 2 * heights[0] and "; Żółw 2: Attack dice" in picture.description


async def test_conditions_show_where_they_matter(duel):
    long = [f"{letter * 50}" for letter in "abcdef"]
    await duel.do(*(f"/condition add combatant:Bandit name:{name}" for name in long))
    sheet = await duel.do("/combatant show combatant:Bandit")
    assert all(name in sheet for name in long)
    turn = await duel.do("/condition add combatant:Tex name:Stunned", "/encounter show")
    panel = await duel.press(turn, "Attack")
    for card in (panel, await duel.press(panel, "Roll")):
        assert "Tex is Stunned" in card and "Bandit is aaa" in card


async def test_damage_and_healing_say_what_really_changed(table):
    await table.do(RIDER, "/damage target:Kid amount:2 part:rider")
    assert "Kid is healed for 2\n" in await table.do("/heal target:Kid amount:50")
    assert "Kid takes 4 damage" in await table.do("/damage target:Kid amount:9")
    assert "Kid takes no damage" in await table.do("/damage target:Kid amount:4 part:mount")
    card = await table.do("/heal target:Kid amount:1 part:mount")
    assert "The mount is back up" in card and "Kid is riding again" in card


@pytest.mark.parametrize(
    "loss", ["/damage target:Kid amount:9", "/combatant edit combatant:Kid mounted:False"]
)
@pytest.mark.parametrize("between", [[], ["/combatant edit combatant:Kid mount:none"]])
async def test_a_new_mount_is_fresh(table, loss, between):
    await table.do(RIDER, "/damage target:Kid amount:1", loss, *between)
    card = await table.do("/combatant edit combatant:Kid mount:Duke track:4")
    assert "Track 0/4" in card and "riding Duke" in card


async def test_renaming_a_ridden_mount_keeps_its_damage(table):
    await table.do(RIDER, "/damage target:Kid amount:1")
    assert "Track 1/4" in await table.do("/combatant edit combatant:Kid mount:Duke")


@pytest.mark.parametrize(
    "line",
    [
        "/attack target:Bandit",
        "/attack attacker:Tex target:AR 6",
        "/attack target:band weapon:3A 2D 2x1",
        "/odds target:Bandit",
        "/damage target:Tex amount:1",
    ],
)
async def test_a_name_after_the_end_is_told_that_the_fight_is_over(duel, line):
    await duel.do("/encounter end")
    assert "The fight is over" in await duel.refuse(line)
    await duel.do("/attack target:Bandit AR 6 weapon:3A 2D 2x1")


async def test_a_name_that_fits_several_gets_a_button_for_each(table):
    await table.do(*PACK)
    asked = await table.refuse("/damage target:ripp amount:2")
    assert asked.buttons == ["Ripper 1", "Ripper 2", "Ripper 3"]
    assert "Ripper 2 takes 2 damage" in await table.press(asked, "Ripper 2")


async def test_a_question_about_odds_or_a_sheet_gets_buttons_that_change_nothing(table):
    await table.do(*PACK, "/combatant edit combatant:Tex weapons:Colt 1A 1D 2x1")
    before = await table.fight()
    odds = await table.press(await table.refuse("/odds target:ripp range:long"), "Ripper 2")
    assert odds.private and "Tex's Colt against Ripper 2" in odds and "−1 long" in odds
    sheet = await table.press(await table.refuse("/combatant show combatant:ripp"), "Ripper 3")
    assert "Ripper 3\nHP 5/5" in sheet and await table.fight() == before


async def test_disengaging_from_a_count_is_refused(table):
    await table.do(*PACK)
    assert "from:Ripper 1, Ripper 2" in await table.refuse("/disengage from:Ripper x2")


async def test_undoing_a_fix_offers_fix_again(duel):
    await duel.press(await duel.press(await duel.do("/attack target:Bandit"), "Fix"), "Apply")
    assert "Fixed" in await duel.press(await duel.press(await duel.do("/undo"), "Fix"), "Apply")


async def test_a_slip_in_a_name_is_mended_to_the_nearest(duel):
    asked = await duel.refuse("/attack target:Bandit weapon:Knive")
    assert "/attack target:Bandit weapon:Knife" in asked
    assert "with Knife" in await duel.press(asked, "Knife")


async def test_the_track_after_snap_attacks_shows_all_that_they_marked(table):
    await table.do(RIDER, "/combatant add name:Imp count:2 armor:6 weapons:Bite 1A 0D melee")
    table.load(9, 9)
    assert "▣▣□□" in await table.do("/disengage combatant:Kid from:Imp")
