"""Attacks on a map fill themselves in."""

import pytest


@pytest.mark.parametrize(
    ("tex", "bart", "measured", "dice"),
    [
        ("E2", "K2", "6″ · short", "4 dice: Attacks 3, +1 short"),
        ("D2", "K2", "7″ · medium", "3 dice: Attacks 3 ·"),
        ("A1", "L8", "14″ · long", "2 dice: Attacks 3, −1 long"),
        ("I1", "I5", "4″ · short · cover", "+1 cover"),
        ("I5", "I1", "4″ · short", "needs 6+"),
    ],
)
async def test_range_and_cover_are_measured(gulch_map, tex, bart, measured, dice):
    await gulch_map.do("/map terrain squares:E4-E6 kind:open", f"/map place combatant:Tex at:{tex}")
    await gulch_map.do(f"/map place combatant:Bart at:{bart}", by=gulch_map.two)
    for command in ("odds", "attack"):
        card = await gulch_map.do(f"/{command} target:Bart")
        assert measured in card.text.splitlines() and dice in card


async def test_a_typed_option_wins_and_says_so(gulch_map):
    await gulch_map.do("/map terrain squares:J2 kind:cover")
    card = await gulch_map.do("/attack target:Bart range:short cover:False")
    assert (
        "9″ · short (typed) · no cover (typed)" in card
        and "4 dice: Attacks 3, +1 short · needs 6+" in card
    )


@pytest.mark.parametrize(
    ("set_up", "options", "cause"),
    [
        ("/map terrain squares:F1-F3 kind:wall", "", "no sight"),
        ("/combatant edit combatant:Tex weapons:Derringer 1A 1D range 2/4/8", "", "out of range"),
        ("/map show", "weapon:Knife", "out of contact"),
    ],
)
async def test_what_cannot_be_hit_is_refused_unless_forced(gulch_map, set_up, options, cause):
    await gulch_map.do(set_up)
    assert cause in await gulch_map.refuse(f"/odds target:Bart {options}")
    refusal = await gulch_map.refuse(f"/attack target:Bart {options}")
    assert cause in refusal and "forced" in await gulch_map.press(refusal, "Do it anyway")
    assert await gulch_map.at("Tex") == "B2"


async def test_a_charge_earns_its_bonus_with_nothing_typed_but_only_in_that_turn(gulch_map):
    await gulch_map.do("/map place combatant:Tex at:G2", "/move to:J2")
    assert "Tex charges Bart with Knife" in await gulch_map.do("/attack target:Bart")
    await gulch_map.do("/undo", "/initiative next", "/initiative next")
    assert "charge" not in await gulch_map.do("/attack target:Bart weapon:Knife")


@pytest.mark.parametrize("walls", ["I2", "I1-I3"])
async def test_a_way_round_or_an_unseen_enemy_is_no_charge(gulch_map, walls):
    await gulch_map.do("/combatant edit combatant:Tex move:9", "/map place combatant:Tex at:G2")
    await gulch_map.do(f"/map terrain squares:{walls} kind:{'gap' if walls == 'I2' else 'wall'}")
    assert "Tex moves" in await gulch_map.do("/move to:J2")
    assert "charge" not in await gulch_map.do("/attack target:Bart weapon:Knife")


async def test_a_melee_attack_charges_on_the_way_and_both_are_undone_together(gulch_map):
    await gulch_map.do("/map place combatant:Tex at:G2")
    before = await gulch_map.fight()
    assert "Charges G2 → J2 on the way" in await gulch_map.do("/odds target:Bart weapon:Knife")
    card = await gulch_map.do("/attack target:Bart weapon:Knife")
    assert "G2 → J2 · 3″" in card and "+1 charge" in card and "Move" not in card.buttons
    await gulch_map.do("/undo")
    assert await gulch_map.fight() == before
    await gulch_map.do("/move to:H2")
    assert "out of contact" in await gulch_map.refuse("/attack target:Bart weapon:Knife")


async def test_a_charge_that_a_snap_attack_stops_makes_no_attack(gulch_map):
    await gulch_map.do("/combatant edit combatant:Tex hp:1", "/map place combatant:Tex at:G2")
    await gulch_map.do(
        "/combatant add name:Dog armor:6 weapons:Bite 1A 1D melee",
        "/map place combatant:Dog at:F2",
        by=gulch_map.two,
    )
    gulch_map.load(12)
    card = await gulch_map.do("/attack target:Bart weapon:Knife")
    assert "makes no attack" in card and not (await gulch_map.get("Bart")).wounds


async def test_fix_keeps_the_charges_square_and_moves_nobody(gulch_map):
    await gulch_map.do("/map place combatant:Tex at:G2")
    await gulch_map.do(
        "/combatant add name:Dog armor:6", "/map place combatant:Dog at:G5", by=gulch_map.two
    )
    panel = await gulch_map.press(await gulch_map.do("/attack target:Bart weapon:Knife"), "Fix")
    assert panel.chosen("Modifiers") == ["Charge"]
    assert panel.menu("Target").options[-1].label == "Dog · 5″ · out of contact"
    panel = await gulch_map.choose(panel, "Target", "Dog")
    assert "out of contact" in panel and "Apply" not in panel.buttons
    panel = await gulch_map.choose(await gulch_map.choose(panel, "Target", "Bart"), "Modifiers")
    assert "no charge (typed)" in await gulch_map.press(panel, "Apply")
    assert await gulch_map.at("Tex") == "J2"


async def test_fix_measures_a_new_target(gulch_map):
    await gulch_map.do(
        "/combatant add name:Dog armor:6", "/map place combatant:Dog at:D2", by=gulch_map.two
    )
    panel = await gulch_map.press(await gulch_map.do("/attack target:Bart"), "Fix")
    card = await gulch_map.press(await gulch_map.choose(panel, "Target", "Dog"), "Apply")
    assert "2″ · short" in card.text.splitlines()


async def test_menus_and_autocomplete_list_the_nearest_first_and_those_out_of_reach_last(gulch_map):
    for name, at in (("Dog", "F5"), ("Kid", "B4")):
        await gulch_map.do(
            f"/combatant add name:{name} armor:6",
            f"/map place combatant:{name} at:{at}",
            by=gulch_map.two,
        )
    await gulch_map.do("/map terrain squares:J2 kind:cover")
    labels = ["Kid · 2″ · short", "Bart · 9″ · medium · cover", "Dog · 5″ · no sight"]
    assert list((await gulch_map.suggest("attack", "target")).values()) == labels
    panel = await gulch_map.press(await gulch_map.do("/encounter show"), "Attack")
    assert [option.label for option in panel.menu("Target").options] == labels
    assert "Bart" in await gulch_map.do(f"/attack target:{labels[1]}")


@pytest.mark.parametrize(
    "typed", ["range 4/8/16", "Range: 4, 8, 16", 'rng 4"/8"/16"', "range 4-8-16", "range 4 8 16"]
)
async def test_a_guns_ranges_are_read_and_saved(table, typed):
    await table.paste(f"Tex AR6; Rifle 3A 2D 2x1 {typed}; Bow {typed} 2A 1D")
    card = await table.do("/roster save name:Mine", "/encounter end", "/roster deploy name:Mine")
    assert "Rifle · 3A 2D 2x1 range 4/8/16\n• Bow · 2A 1D range 4/8/16" in card


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Rifle 3A 2D range 6/12", "has 3 numbers"),
        ("Pistol 2A range 6/12/24", "has 2 numbers"),
        ("Rifle 3A 2D range 12/6/24", "more than the last"),
        ("Rifle range 12 3A 2D 2x1", "half a stat"),
        ("Knife 1A 1D melee range 1/2/3", "no range"),
    ],
)
async def test_bad_ranges_are_refused(table, line, cause):
    assert cause in await table.refuse(f"/combatant add name:Tex weapons:{line}")


async def test_a_first_law_gun_has_no_maximum(mission):
    await mission.do("/map new name:blank size:60x8")
    assert "59″ · long" in await mission.do("/attack attacker:Vega target:Drone 1 weapon:Pistol")
