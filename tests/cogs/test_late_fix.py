"""Fix after other changes, and a Fix that the target's owner asks for."""

import json

import pytest

SHOT = "/attack target:Bandit dice:6 6 9"  # 5 damage, or 3 in cover


async def fix(table, card, *modifiers, by=None, button="Apply"):
    panel = await table.press(card, "Fix", by=by)
    if panel.refused:
        return panel
    return await table.press(
        await table.choose(panel, "Modifiers", *modifiers, by=by), button, by=by
    )


async def report(table):
    return json.loads(
        await (await table.do("/encounter report format:json")).card.attachments[0].read()
    )


async def test_it_outlives_a_condition_a_passed_turn_and_the_targets_own_attack(duel):
    card = await duel.do(SHOT)
    await duel.do("/condition add combatant:Bandit name:Dazed", "/initiative next")
    await duel.do("/attack target:Tex dice:7 2", "/initiative next", by=duel.two)
    before = await duel.fight()
    await duel.restart()
    fixed = await fix(duel, card, "Target in cover")
    assert "1 hit · 3 damage" in fixed and "Bandit · HP 17/20" in fixed and "Round 1" not in fixed
    tex, bandit = await duel.get("Tex"), await duel.get("Bandit")
    assert (tex.wounds, tex.spent, tex.last.cover) == (4, (), True)
    assert (bandit.wounds, len(bandit.conditions), await duel.turn()) == (3, 1, (2, "Tex"))
    assert "newer card" in await duel.press(card, "Fix")
    assert [(t["dealt"], t["taken"]) for t in (await report(duel))["tallies"]] == [(3, 4), (4, 3)]
    await duel.do("/undo")
    assert await duel.fight() == before
    assert "3 damage" in await fix(duel, card, "Target in cover")


async def test_a_late_fix_can_be_fixed_again_later(duel):
    card = await duel.do(SHOT)
    await duel.do("/initiative next")
    fixed = await fix(duel, card, "Target in cover")
    await duel.do("/initiative next")
    assert "5 damage" in await fix(duel, fixed)
    assert (await duel.get("Bandit")).wounds == 5 and await duel.turn() == (2, "Tex")


async def test_the_report_lists_it_in_its_own_round(duel):
    card = await duel.do(SHOT)
    await duel.do("/initiative next", "/initiative next")
    await fix(duel, card, "Target in cover")
    text = (
        await (await duel.do("/encounter report format:markdown")).card.attachments[0].read()
    ).decode()
    assert text.index("1 hit · 3 damage") < text.index("# Round 2")
    log = (await report(duel))["log"]
    numbers = [entry["number"] for entry in log]
    assert numbers == sorted(numbers) and log[-1]["events"][0]["late"] is True


@pytest.mark.parametrize(
    ("dice", "modifiers"), [("6 6 9", ["Target in cover"]), ("5 5 9", ["Short"])]
)
async def test_it_is_refused_if_it_would_change_who_is_down(duel, dice, modifiers):
    await duel.do("/damage target:Bandit amount:16")
    card = await duel.do(f"/attack target:Bandit dice:{dice}")
    await duel.do("/condition add combatant:Tex name:Dazed")
    before = await duel.fight()
    duel.load(9, 2)
    for _ in range(2):  # the extra die stands, so a second try doesn't roll the 2
        assert "whether Bandit is down" in await fix(duel, card, *modifiers)
    assert await duel.fight() == before
    await duel.do("/undo")
    assert not (await fix(duel, card, *modifiers)).refused
    assert (await duel.get("Bandit")).down == (modifiers == ["Short"])


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("/heal target:Bandit amount:9", "depends on it (Bandit is healed"),
        ("/attack target:Bandit force:True dice:9 2 2", "depends on it (Tex fires"),
        ("/combatant remove combatant:Bandit", "Bandit has changed since"),
        ("/combatant edit combatant:Bandit hp:4", "whether Bandit is down"),
        ("/undo", "has been undone"),
        ("/encounter end", "is over"),
    ],
)
async def test_it_is_refused_after_what_depends_on_it(duel, line, why):
    await duel.do("/encounter gm user:@Player 1")
    card = await duel.do(SHOT)
    await duel.do(line)
    before = await duel.fight()
    assert why in await fix(duel, card, "Target in cover")
    assert await duel.fight() == before


async def test_a_reload_depends_on_the_die_that_emptied_the_gun(duel):
    card = await duel.do("/attack target:Bandit dice:9 1 1")
    await duel.do("/reload force:True")
    assert "depends on it (Tex reloads" in await fix(duel, card, "Long")
    assert not (await fix(duel, card, "Target in cover")).refused
    assert not (await duel.get("Tex")).empty


async def test_an_attack_depends_on_what_its_attacker_lost_from_its_track(duel):
    await duel.do(
        "/combatant edit combatant:Bandit mount:Rex mount_melee:2 track:12: 5 melee-1", by=duel.two
    )
    card = await duel.do(SHOT)
    await duel.do("/attack target:Tex weapon:Club", by=duel.two)
    assert "depends on it (Bandit attacks" in await fix(duel, card, "Target in cover")


async def test_it_moves_damage_to_another_target_and_leaves_a_mover_where_it_went(gulch_map):
    await gulch_map.do(
        "/combatant add name:Slim armor:6 hp:9", "/map place combatant:Slim at:K1", by=gulch_map.two
    )
    card = await gulch_map.do("/attack target:Bart dice:6 6 9")
    await gulch_map.do("/move to:B4")
    panel = await gulch_map.choose(await gulch_map.press(card, "Fix"), "Target", "Slim")
    fixed = await gulch_map.press(panel, "Apply")
    assert "Slim · HP 4/9" in fixed and "Bart · HP 20/20" in fixed
    assert (await gulch_map.get("Bart")).wounds == 0 and await gulch_map.at("Tex") == "B4"


async def test_the_targets_owner_asks_and_the_attacker_grants_with_a_press(duel):
    card, third = await duel.do(SHOT), duel.seat("Third")
    await duel.wait(1)
    assert "somebody else's" in await duel.press(card, "Fix", by=third)
    assert "how the attack was made" in await fix(duel, card, by=duel.two, button="Ask")
    asked = await fix(duel, card, "Target in cover", by=duel.two, button="Ask")
    assert "Bandit asks for a Fix: in cover" in asked and asked.pings == [duel.one.id]
    assert (await duel.get("Bandit")).wounds == 5
    for seat in (duel.two, third):
        assert (await duel.press(asked, "Grant", by=seat)).refused
    await duel.wait(1)
    answer = await duel.do("/attack target:Tex dice:2 2", by=duel.two)
    await duel.restart()
    assert "3 damage" in await duel.press(await duel.press(answer, "Catch up"), "Grant: in cover")
    assert (await duel.get("Bandit")).wounds == 3
    assert "spent" in await duel.press(asked, "Grant")
    assert "Grant: in cover" not in (await duel.press(answer, "Catch up")).buttons


async def test_a_gm_named_since_can_grant_and_a_hidden_attacker_gives_nothing_away(duel):
    gm = duel.seat("Third")
    await duel.do("/combatant edit combatant:Tex hidden:True")
    card = await duel.do(SHOT)
    panel = await duel.press(card, "Fix", by=duel.two)
    assert "attacker is hidden" in panel and "Attacks" not in panel and "[6]" not in panel
    panel = await duel.choose(panel, "Modifiers", "Target in cover", by=duel.two)
    asked = await duel.press(panel, "Ask", by=duel.two)
    await duel.do("/encounter gm user:@Third")
    assert "3 damage" in await duel.press(asked, "Grant", by=gm)


async def test_the_attackers_owner_can_grant_what_a_gm_rolled_for_them(duel):
    gm = duel.seat("Third")
    await duel.do("/encounter gm user:@Third")
    card = await duel.do(f"{SHOT} attacker:Tex", by=gm)
    asked = await fix(duel, card, "Target in cover", by=duel.two, button="Ask")
    assert "@Player 1 or a GM" in asked and "3 damage" in await duel.press(asked, "Grant")


async def retarget(table, card, name, by=None):
    panel = await table.choose(await table.press(card, "Fix", by=by), "Target", name, by=by)
    return await table.press(panel, "Apply", by=by)


async def test_it_is_refused_on_a_track_that_the_fix_of_an_earlier_attack_has_marked(duel):
    await duel.do("/combatant add name:Slim armor:8 track:12: 3 armor-3", by=duel.seat("Third"))
    first = await duel.do("/attack target:Bandit dice:9 9 9")
    second = await duel.do("/attack attacker:Bandit target:Tex dice:6 6", by=duel.two)
    assert "Track 5/12" in await retarget(duel, first, "Slim")
    assert "Slim has changed since" in await retarget(duel, second, "Slim", by=duel.two)


async def test_melee_depends_on_the_contact_that_it_was_fought_in(duel):
    await duel.do("/combatant add name:Slim armor:6 hp:9", by=duel.seat("Third"))
    card = await duel.do("/attack target:Bandit weapon:Knife dice:2")
    await duel.do("/attack attacker:Bandit target:Tex weapon:Club dice:2 2", by=duel.two)
    assert "depends on it (Bandit attacks" in await retarget(duel, card, "Slim")


async def test_a_gm_named_after_a_hidden_target_left_sees_nothing_of_it(duel):
    gm = duel.seat("Third")
    await duel.do("/combatant edit combatant:Bandit hidden:True armor:7", by=duel.two)
    card = await duel.do(SHOT)
    await duel.do("/combatant remove combatant:Bandit", by=duel.two)
    await duel.do("/encounter gm user:@Third")
    panel = await duel.press(card, "Fix", by=gm)
    assert "target is hidden" in panel and "AR 7" not in panel


async def test_what_could_not_be_granted_is_refused_when_it_is_asked(duel):
    card = await duel.do(SHOT)
    await duel.do("/heal target:Bandit amount:1")
    rolled = duel.dice.rolled
    assert "depends on it" in await fix(duel, card, "Target in cover", by=duel.two, button="Ask")
    assert "asks for a Fix" in await fix(duel, card, "Short", by=duel.two, button="Ask")
    assert duel.dice.rolled == rolled


@pytest.mark.parametrize(
    ("square", "weapon", "ticks"),
    [
        ("D2", "Revolver", ["Short", "Target in cover"]),
        ("D2", "Revolver", []),
        ("K2", "Revolver", ["Short"]),
        ("K2", "Derringer", []),
        ("K2", "Derringer", ["Long", "Target in cover"]),
        ("I4", "Rifle", []),
        ("I4", "Rifle", ["Short"]),
        ("D2", "Knife", []),
        ("C2", "Knife", ["Charge"]),
    ],
)
async def test_on_a_map_it_gives_what_a_fix_at_once_gives(gulch_map, square, weapon, ticks):
    """The attack's range, cover or charge was measured, and so is in none of its options."""
    table = gulch_map
    await table.do(
        "/combatant edit combatant:Tex weapons:Revolver 3A 2D 2x1; Rifle 3A 1D 2x1; "
        "Derringer 3A 1D 2x1 range 1/2/12; Knife 2A 1D melee"
    )
    await table.do("/encounter gm user:@Player 1", f"/map place combatant:Bart at:{square}")
    table.load(*[6] * 30)
    card = await table.do(f"/attack target:Bart weapon:{weapon}")
    as_made = await table.get("Bart")
    assert not (await fix(table, card, *ticks)).refused
    at_once = await table.fight()
    assert await table.get("Bart") != as_made
    await table.do("/undo", "/encounter rules pictures:False")
    assert not (await fix(table, card, *ticks)).refused
    assert (await table.fight()).combatants == at_once.combatants


async def test_in_first_law_a_measured_shot_is_fixed_late(mission):
    await mission.lay_out(*["." * 12] * 8)
    await mission.do("/map place combatant:Vega at:B2", "/map place combatant:Drone 1 at:D2")
    mission.load(1, 1, 1, 6)
    card = await mission.do("/attack attacker:Vega target:Drone 1 weapon:Pistol")
    await mission.do("/condition add combatant:Brick name:Dazed")
    assert "close" in card and (await mission.get("Drone 1")).wounds == 3
    assert "2 wounds" in await fix(mission, card)
    assert (await mission.get("Drone 1")).wounds == 2


async def test_on_a_map_it_is_refused_if_the_target_would_get_up(gulch_map):
    await gulch_map.do("/map place combatant:Tex at:H2", "/damage target:Bart amount:14")
    card = await gulch_map.do("/attack target:Bart dice:8 6 7 9")
    await gulch_map.do("/condition add combatant:Tex name:Dazed")
    assert "whether Bart is down" in await fix(gulch_map, card, "Short", "Target in cover")


async def test_a_request_is_checked_at_the_range_that_its_asker_was_not_shown(gulch_map):
    await gulch_map.do("/map place combatant:Tex at:H2", "/damage target:Bart amount:14")
    await gulch_map.do("/combatant edit combatant:Tex hidden:True")
    card = await gulch_map.do("/attack target:Bart dice:8 7 7 9")
    await gulch_map.do("/condition add combatant:Tex name:Dazed")
    asked = await fix(gulch_map, card, "Target in cover", by=gulch_map.two, button="Ask")
    assert "asks for a Fix: in cover" in asked


async def test_the_owner_of_a_hidden_target_can_ask(duel):
    await duel.do("/combatant edit combatant:Bandit hidden:True", by=duel.two)
    card = await duel.do(SHOT)
    asked = await fix(duel, card, "Target in cover", by=duel.two, button="Ask")
    assert "asks for a Fix: in cover" in asked and not (await duel.press(asked, "Grant")).refused
    assert (await duel.get("Bandit")).wounds == 3
