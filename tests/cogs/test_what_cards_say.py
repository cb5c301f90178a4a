"""Cards that must not leave out, give away or muddle what happened."""

import pytest

from bot.practice.text import card_text, controls

AGAIN = "Rolled again after an undo"
WELL = """name = "The Well"
game = "Dinosaur Cowboys"
map = "Fern Gulch"
[[combatants]]
name = "Tex"
side = "Posse"
armor = 6
hp = 10
weapons = "Revolver 3A 2D 2x1"
[[combatants]]
name = "Ripper"
armor = 6
hp = 977
weapons = "Claws 2A 1D melee"
program = "rush"
hidden = true
"""


@pytest.fixture
async def well(table, tmp_path):
    (path := tmp_path / "well.toml").write_text(WELL)
    await table.do(f"/mission start file:{path}")
    return table


async def test_a_hidden_ai_is_run_like_any_other(well):
    card = await well.do("/initiative roll dice:2 9")
    assert card.buttons[0] == "Run the AIs" and "rush" not in card
    assert "Run the AIs" in (await well.do("/initiative show")).buttons
    assert "Ripper moves" in await well.press(card, "Run the AIs")


async def test_only_whoever_uploaded_a_mission_sees_its_hidden_ais(well):
    sheet, file = [
        await well.do(n) for n in ("/combatant show combatant:Ripper", "/mission export")
    ]
    assert sheet.private and "977" in sheet
    assert file.private and b"977" in await file.card.attachments[0].read()
    assert "977" not in await well.do("/combatant show combatant:Ripper", by=well.two)
    await well.refuse("/mission export", by=well.two)
    assert "977" not in await well.do("/initiative roll")
    await well.press(await well.do("/forget"), "Delete")
    assert "977" not in await well.do("/combatant show combatant:Ripper")


async def test_nothing_is_decided_before_begin_and_a_side_keeps_its_squares_and_colour(table):
    await table.do("/mission start")
    for name in ("Tex", "Annie"):
        assert "🏁" not in await table.do(f"/combatant remove combatant:{name}")
    card = await table.do("/roster deploy name:Sample posse side:Posse")
    assert "🟥 Raptors" in card and "🔵 Posse" in card
    assert (await table.at("Tex"), await table.at("Annie")) == ("E5", "D8")


async def test_colours_stay_when_a_side_leaves_in_mid_fight(gulch_map):
    await gulch_map.do("/combatant add name:Doc hp:5", by=gulch_map.seat("Third"))
    await gulch_map.do("/combatant remove combatant:Tex")
    assert "🟥 Bart against 🔶 Doc" in await gulch_map.tracker()


async def test_a_rematch_starts_everyone_where_they_began(gulch_map):
    await gulch_map.do("/move to:D2", "/map place combatant:Tex at:A8", "/encounter end")
    await gulch_map.do("/encounter start rematch:True")
    assert [await gulch_map.at(name) for name in ("Tex", "Bart")] == ["B2", "K2"]
    await gulch_map.do("/move to:C3 combatant:Tex", "/initiative roll", "/encounter end")
    await gulch_map.do("/encounter start rematch:True")
    assert await gulch_map.at("Tex") == "C3"


async def test_a_pack_with_one_program_has_one_side_everywhere(table):
    await table.do(
        "/map new",
        "/combatant add name:Ripper count:2 armor:6 hp:5",
        "/combatant edit combatant:Ripper 1 program:rush",
    )
    for line in ("/combatant show combatant:Ripper 1", "/initiative show"):
        assert "wild" not in await table.do(line)
    await table.do("/objective add name:Nest side:The wild")
    await table.refuse("/act action:interact combatant:Ripper 1 objective:Nest")


async def test_a_fights_number_never_changes(duel):
    await duel.do("/encounter end")
    await duel.wait(60 * 24)
    await duel.do("/encounter start name:Empty", "/encounter end")
    for name in ("Second", "Third"):
        await duel.do(f"/encounter start rematch:True name:{name}", "/encounter end")
    prune, now = duel.env.bot.responder.retention.prune, duel.env.now().timestamp()
    await prune(now + 40 * 86_400, 90)
    assert "Second" in await duel.do("/encounter report fight:2")
    await duel.refuse("/encounter report fight:1")
    await prune(now + 100 * 86_400, 90)
    assert "4 Dinosaur" in await duel.do("/initiative roll names:A, B", "/encounter history")


async def test_one_that_is_down_has_no_turn(table):
    await table.do("/combatant add name:Tex hp:5", "/damage target:Tex amount:5")
    card = await table.do("/initiative roll")
    assert "Tex's turn" not in card and "Nobody is standing" in card
    assert "▶" not in await table.do("/initiative show")
    await table.do("/initiative roll names:Bart, Doc dice:2 1", "/initiative next")
    assert "Tex" not in (await table.turn())[1]


async def test_the_mark_passes_one_that_goes_down_in_its_own_turn(duel):
    await duel.do("/initiative roll names:Doc dice:1", "/damage target:Tex amount:10")
    assert "▶ Bandit" in await duel.tracker()


@pytest.mark.parametrize(
    "line",
    [
        "/attack target:Bandit dice:8 6",
        "/attack target:Bandit dice:8 6 13",
        "/initiative roll names:Doc, Kid dice:7",
        "/act action:interact dice:1 2",
    ],
)
async def test_the_remedy_for_bad_table_dice_holds_no_dice(duel, line):
    await duel.do("/objective add name:Box below:6")
    assert (await duel.refuse(line)).text.splitlines()[-1] == line.partition(" dice:")[0]


async def test_an_attack_that_is_rolled_again_after_an_undo_says_so(duel):
    assert AGAIN not in await duel.do("/attack target:Bandit dice:2 2 2")
    await duel.do("/undo", "/condition add combatant:Tex name:Calm")
    await duel.restart()
    card = await duel.do("/attack target:Bandit weapon:Knife")
    assert AGAIN in card and AGAIN in await duel.press(await duel.press(card, "Fix"), "Apply")
    report = await duel.do("/encounter report format:markdown")
    assert b"again after an undo" in await report.card.attachments[0].read()
    assert AGAIN not in await duel.do("/attack target:Tex dice:2 2", "/undo", "/redo", by=duel.two)
    assert AGAIN not in await duel.do("/attack target:Tex dice:2 2 force:True", by=duel.two)
    assert AGAIN not in await duel.do("/attack target:Bandit weapon:Knife")


@pytest.mark.parametrize(
    "line", ["/damage target:Bandit amount:1d6", "/act action:interact", "/combatant add name:Doc"]
)
async def test_so_does_any_other_roll(duel, line):
    await duel.do("/objective add name:Box below:6 needs:3")
    assert AGAIN not in await duel.do(line)
    await duel.do("/undo")
    assert AGAIN in await duel.do(line)


async def test_a_fix_that_is_undone_and_made_again_keeps_its_extra_dice(duel):
    card, texts = await duel.do("/attack target:Bandit"), []
    for face in (2, 12):
        duel.load(face)
        panel = await duel.choose(await duel.press(card, "Fix"), "Modifiers", "Short")
        texts.append((await duel.press(panel, "Apply")).text)
        card = await duel.do("/undo")
    assert texts[0] == texts[1] and AGAIN not in texts[1]


async def test_an_edit_says_what_changed_unless_it_is_hidden(duel):
    card = await duel.do("/combatant edit combatant:Tex hp:30 armor:7 move:5 name:Rex")
    assert "Rex: name Tex → Rex; AR 6 → 7; HP 10 → 30; Move none → 5" in card
    for line in ("hidden:True hp:977", "hp:613"):
        card = await duel.do(f"/combatant edit combatant:Rex {line}")
        assert "→" not in card and "977" in card.private_text
    assert "613" not in await duel.do("/combatant edit combatant:Rex hidden:False hp:12")


async def test_a_hidden_targets_defence_dice_are_for_its_owner(mission):
    await mission.do("/combatant edit combatant:Drone hidden:True defence:3")
    mission.load(1, 1, 1, 1, 2, 5, 6)
    card = await mission.do("/attack target:Drone 1", by=mission.two)
    assert "4 hits · 1 save · 3 wounds" in card and "Defence: hidden" in card
    assert "Defence" not in card.card.attachments[0].description
    assert "Defence: [2] 5 6" in await mission.press(card, "Full card")
    assert "5 6" not in await mission.do("/encounter show", by=mission.two)


async def test_the_menu_against_a_hidden_target_has_what_the_card_will(gulch_map):
    table = gulch_map
    await table.do("/combatant edit combatant:Bart hidden:True armor:11", by=table.two)
    await table.do("/map place combatant:Tex at:G4")
    await table.do("/map place combatant:Bart at:K4", by=table.two)
    panel = await table.press(await table.do("/encounter show"), "Attack")
    shown = panel.text.splitlines()[2:4]
    assert shown == ["4″ · short · cover", "4 dice: Attacks 3, +1 short"] and "11" not in panel
    card = await table.press(panel, "Roll")
    assert all(line in card for line in shown)


async def test_a_run_of_the_ais_says_who_is_next_and_its_redo_has_its_lines(table):
    await table.press(await table.do("/mission start"), "Take Annie", by=table.two)
    await table.do(
        "/map place combatant:Annie at:M7", "/combatant edit combatant:Annie hp:99", by=table.two
    )
    await table.do("/initiative roll dice:1 2 12 11", "/encounter rules pings:False")
    run = await table.do("/initiative auto")
    actions = [line for line in run.text.splitlines() if line[:1] in ("👣", "💥", "💨")]
    assert run.text.startswith("Up next: @Player 2") and len(actions) > 2
    redone = await table.do("/undo", "/redo")
    assert all(line in redone for line in actions)


async def test_the_last_card_always_has_the_next_step(duel):
    await duel.do("/attack target:Bandit dice:2 2 2", "/damage target:Bandit amount:19")
    await duel.do("/attack target:Tex dice:2 2", by=duel.two)
    assert "Round 2" in await duel.do("/attack target:Bandit dice:9 9 9")
    last = max(duel.channel.history(), key=lambda message: message.id)
    assert "End the fight" in [item.label for item in controls(last)], card_text(last, duel.names)
    assert (await duel.do("/initiative show")).buttons == ["End the fight"]


async def test_a_tracker_with_no_attack_to_offer_ends_the_turn(duel):
    await duel.do("/encounter rules reroll_initiative:True", "/attack target:Bandit dice:2 2 2")
    await duel.do("/attack target:Tex dice:2 2", by=duel.two)
    assert (await duel.do("/initiative show")).buttons == ["Next: end Bandit's turn"]


@pytest.mark.parametrize(
    "line", ["/attack target:Bandit dice:9 9 9", "/damage target:Bandit amount:5"]
)
async def test_catching_up_says_that_a_mount_fell(duel, line):
    await duel.do("/combatant edit combatant:Bandit mount:King track:4", by=duel.two)
    await duel.wait(1)
    called = await duel.do(line)
    called = called if called.pings else await duel.do("/initiative next")
    assert "the mount is down" in await duel.press(called, "Catch up", by=duel.two)


async def test_an_exported_mission_starts_again_without_a_label(gulch_map):
    await gulch_map.do("/combatant add name:Cow armor:6 hp:5 program:chew the cud")
    card = await gulch_map.do("/mission export")
    assert "the program of Cow" in card
    await gulch_map.do("/encounter end")
    file = ("mine.toml", await card.card.attachments[0].read())
    assert (
        "Cow" in await gulch_map.slash("mission start", file=file)
        and (await gulch_map.get("Cow")).ai
    )
