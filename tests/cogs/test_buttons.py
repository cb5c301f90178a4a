"""Buttons take the path of commands, outlive a restart, and act once."""

import pytest


@pytest.fixture
async def turn(duel):
    await duel.do("/combatant add name:Thug armor:9 hp:9", by=duel.two)
    await duel.do("/initiative set combatant:Thug value:1")
    return await duel.do("/encounter show")


async def test_an_attack_from_the_menus(duel, turn):
    panel = await duel.press(turn, "Attack")
    assert panel.private and panel.chosen("Target") == ["Bandit"] and "needs 6+" in panel
    panel = await duel.choose(panel, "Target", "Thug")
    panel = await duel.choose(panel, "Modifiers", "Short", "Target in cover")
    duel.load(10, 9, 2, 2)
    card = await duel.press(panel, "Roll")
    assert (
        not card.private and "4 dice: Attacks 3, +1 short · needs 10+" in card and "HP 6/9" in card
    )
    assert panel.card.id not in [m.id for m in duel.channel.history(viewer=duel.one)]


async def test_the_menus_remember_the_last_choice(duel, turn):
    await duel.do("/attack target:Thug range:long cover:True dice:2 2", *["/initiative next"] * 3)
    panel = await duel.press(turn, "Attack")
    assert panel.chosen("Target") == ["Thug"] and panel.chosen("Weapon") == ["Revolver"]
    assert panel.chosen("Modifiers") == ["Long range", "Target in cover"]
    panel = await duel.choose(panel, "Modifiers", "Long", "Short")
    assert panel.chosen("Modifiers") == ["Short range"]
    panel = await duel.choose(panel, "Weapon", "Knife")
    assert [option.label for option in panel.menu("Modifiers").options] == ["Charge"]


async def test_buttons_have_the_permissions_of_commands(duel, turn):
    assert "only its owner" in await duel.press(turn, "Attack", by=duel.two)
    await duel.do("/condition add combatant:Thug name:Sad", by=duel.two)
    card = await duel.do("/attack target:Bandit dice:1 1 9")
    assert (await duel.press(card, "Undo", by=duel.two)).refused
    assert (await duel.press(card, "Fix", by=duel.seat("Third"))).refused


async def test_next_passes_one_turn_however_often_it_is_pressed(duel, turn):
    await duel.do("/damage target:Tex amount:1")
    await duel.press(turn, "End turn")
    assert "moved on" in await duel.press(turn, "End turn", by=duel.two)
    assert await duel.turn() == (1, "Bandit")
    await duel.do("/undo")
    assert (await duel.press(turn, "End turn")).refused


async def test_two_open_panels_fire_one_shot_even_with_no_limit_on_actions(duel, turn):
    await duel.do("/encounter rules count_actions:False")
    first, second = await duel.press(turn, "Attack"), await duel.press(turn, "Attack")
    assert not (await duel.press(first, "Roll")).refused
    await duel.do("/undo")
    assert "spent" in await duel.press(second, "Roll")


async def test_undo_takes_back_only_its_own_card_and_only_once(duel):
    first = await duel.do("/damage target:Tex amount:1")
    second = await duel.do("/damage target:Tex amount:2")
    assert "not on the latest" in await duel.press(first, "Undo")
    undone = await duel.press(second, "Undo")
    assert (await duel.press(second, "Undo")).refused
    await duel.press(first, "Undo")
    assert (await duel.press(undone, "Redo")).refused
    redone = await duel.do("/redo")
    assert (await duel.press(first, "Undo")).refused
    await duel.press(await duel.press(redone, "Undo"), "Redo")
    assert (await duel.get("Tex")).wounds == 1


async def test_after_a_week_and_a_restart_a_button_works_or_says_why(duel, turn):
    card = await duel.do("/attack target:Bandit dice:1 1 9")
    forceable = await duel.refuse("/reload")
    await duel.env.advance_time(7 * 86_400)
    await duel.restart()
    assert "Bandit's turn" in await duel.press(card, "Next")
    await duel.env.advance_time(8 * 86_400)
    assert "over 14 days old" in await duel.press(forceable, "Do it anyway")
    await duel.do("/encounter end")
    assert "That fight is over" in await duel.press(turn, "Attack")
    await duel.do("/encounter start rematch:True")
    assert "earlier fight" in await duel.press(card, "Bandit attacks")


async def test_do_it_anyway(duel):
    await duel.do("/attack target:Bandit dice:2 2 2")
    first, second = [await duel.refuse("/attack target:Bandit dice:9 9 9") for _ in range(2)]
    card = await duel.press(first, "Do it anyway")
    assert not card.private and "3 hits · 5 damage" in card and "forced" in card
    assert "spent" in await duel.press(second, "Do it anyway")


async def test_a_pack_repeats_an_attack_in_one_tap_each(table):
    await table.do(
        "/combatant add name:Ripper count:3 armor:6 weapons:Claws 2A 1D melee",
        "/combatant add name:Tex armor:6 hp:99",
    )
    turn = await table.do("/initiative roll dice:9 3")
    member = await table.choose(turn, "Act with", "Ripper 3")
    panel = await table.choose(await table.press(member, "Attack"), "Modifiers", "Charge")
    first = await table.press(panel, "Roll")
    second = await table.press(first, "Ripper 1 does the same")
    assert "Ripper 1 charges Tex" in second
    assert (await table.press(first, "Ripper 1 does the same")).refused
    assert "Tex attacks" in (await table.press(second, "Ripper 2 does the same")).buttons


async def test_reload_and_disengage_are_offered_when_they_apply(duel):
    await duel.do("/attack target:Bandit dice:1 1 2")
    await duel.do("/attack target:Tex weapon:Club dice:2 2", by=duel.two)
    turn = await duel.do("/initiative next")
    assert turn.buttons[:3] == ["Attack", "Reload", "Disengage"]
    assert "Snap Attack" in await duel.press(turn, "Disengage")
    assert "Tex reloads" in await duel.press(turn, "Reload")


async def test_first_law_actions_by_buttons(mission):
    turn = await mission.do("/encounter show")
    assert turn.buttons[:5] == ["Vega shoots", "Walk", "Aim", "Run", "Interact"]
    aimed = await mission.press(turn, "Aim")
    assert aimed.buttons[:2] == ["Vega shoots", "Vega interacts"]
    panel = await mission.press(turn, "Vega shoots")
    brick = await mission.choose(turn, "Act with", "Brick", by=mission.two)
    assert "Brick runs" in await mission.press(brick, "Run", by=mission.two)
    assert "+1 aimed" in await mission.press(panel, "Roll")
    shot = await mission.do("/attack attacker:Drone 1 target:Vega")
    assert "Drone 1 walks" in shot.buttons and "Drone 1 aims" not in shot.buttons


async def fix(table, card, *modifiers, target=None):
    panel = await table.choose(await table.press(card, "Fix"), "Modifiers", *modifiers)
    if target:
        panel = await table.choose(panel, "Target", target)
    return await table.press(panel, "Apply")


async def test_fix_keeps_the_dice_and_the_log_shows_both(duel):
    duel.load(6, 7, 12)
    card = await duel.do("/attack target:Bandit")
    unfixed = await duel.fight()
    fixed = await fix(duel, card, "Target in cover")
    assert "3 hits · 5 damage\n6 [7] [12!]" in fixed and "HP 15/20" in fixed
    assert "It was: Tex fires Revolver at Bandit: 4 hits · 6 damage" in fixed
    assert (await duel.press(card, "Fix")).refused
    shown = await duel.do("/encounter show")
    assert "3 hits · 5 damage" in shown and "4 hits · 6 damage" in shown
    await duel.do("/undo")
    assert await duel.fight() == unfixed


async def test_fix_rolls_or_drops_only_the_last_dice_and_cannot_fish(duel):
    duel.load(9, 1, 1, 11)
    card = await duel.do("/attack target:Bandit")
    card = await fix(duel, card, "Short")
    assert "[9] (1) (1) [11]" in card and "RELOAD" in card
    card = await fix(duel, card, "Long")
    assert "\n[9] (1)\n" in card and not (await duel.get("Tex")).empty
    assert "[9] (1) (1) [11]" in await fix(duel, card, "Short")


async def test_fix_moves_the_damage_to_another_target(duel, turn):
    card = await duel.do("/attack target:Bandit weapon:Knife dice:9")
    duel.load(12)
    fixed = await fix(duel, card, "Charge", target="Thug")
    assert "[9] [12!]" in fixed and "The bot rolled the last 1" in fixed
    bandit, thug = await duel.get("Bandit"), await duel.get("Thug")
    assert (bandit.wounds, bandit.contacts, thug.wounds) == (0, (), 5)


async def test_fix_keeps_an_order_that_the_attack_rerolled(duel):
    await duel.do("/encounter rules reroll_initiative:True", "/attack target:Bandit dice:2 2 2")
    await duel.do("/attack target:Tex dice:2 2", by=duel.two)
    duel.load(9, 3)
    card = await duel.do("/attack target:Bandit")
    order = (await duel.fight()).order
    await fix(duel, card, "Target in cover")
    assert (await duel.fight()).order == order


async def test_fix_keeps_first_laws_defence_dice_and_the_aim(mission):
    mission.load(1, 2, 6, 2)
    card = await mission.do("/attack target:Drone 1 aim:True")
    fixed = await fix(mission, card, "Target in cover")
    assert "[1] [2]\n2 dice: Attack 2, −1 cover, +1 aimed" in fixed and "Defence: [2]" in fixed


async def test_the_picture_has_alt_text_and_can_be_turned_off(duel):
    card = await duel.do("/attack target:Bandit dice:8 2 12")
    (picture,) = card.card.attachments
    assert picture.description == "Attack dice: 8 hit, 2 miss, 12 critical"
    assert (await picture.read()).startswith(b"\x89PNG")
    plain = await duel.do(
        "/undo", "/encounter rules pictures:False", "/attack target:Bandit dice:8 2 12"
    )
    assert (
        not plain.card.attachments
        and plain.text.replace("↻ Rolled again after an undo\n", "") == card.text
    )


async def test_fix_keeps_the_stats_that_were_given_on_the_way(table):
    await table.do("/initiative roll names:Tex, Rippers x3 dice:9 3")
    card = await table.do("/attack target:Rippers 1 AR 6 HP 5 weapon:3A 2D 2x1 dice:9 2 2")
    assert "Rippers 2 · HP 2/5" in await fix(table, card, target="Rippers 2")
    assert "Undone: the Fix" in await table.do("/undo")


async def test_the_offer_to_end_goes_when_the_last_blow_is_undone(duel):
    card = await duel.do("/damage target:Bandit amount:99")
    await duel.do("/undo")
    assert (await duel.press(card, "End the fight")).refused
