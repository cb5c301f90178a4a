"""`/move` and the Move menu, in both games."""

import pytest

from tests.cogs.test_remedies import remedies_in


@pytest.fixture
async def station(table):
    """Vega is at B2 and the Drones at K2 and beside it. Player one runs them all."""
    await table.do(
        "/encounter start game:First Law",
        "/map new name:blank size:12x8",
        "/combatant add name:Vega hp:6 move:4 weapons:Pistol 2A",
        "/combatant add name:Drone count:2 hp:9 ai:True weapons:Stinger 2A; Claw 3A melee",
        "/map place combatant:Vega at:B2",
        "/map place combatant:Drone at:K2",
        "/initiative roll",
    )
    return table


@pytest.mark.parametrize("typed", ["D4", "d4", "D 4", "4D"])
async def test_a_move_shows_its_squares_its_inches_and_the_map(gulch_map, typed):
    card = await gulch_map.do(f"/move to:{typed}")
    assert "Tex moves B2 → D4\n3″" in card and card.card.attachments[0].filename == "map.png"


@pytest.mark.parametrize(
    ("to", "cause"),
    [
        ("B2", "already"),
        ("E4", "is a wall"),
        ("K6", "is a gap"),
        ("K2", "Bart is at K2"),
        ("M1", "off the map"),
        ("B6", "takes 5″"),
        ("Nobody", "no square, combatant or objective"),
    ],
)
async def test_a_bad_square_is_refused(gulch_map, to, cause):
    assert cause in await gulch_map.refuse(f"/move to:{to}")


async def test_too_far_offers_to_stop_short_or_to_force(gulch_map):
    refusal = await gulch_map.refuse("/move to:H2")
    assert refusal.buttons == ["Stop at F2", "Do it anyway"]
    assert remedies_in(refusal) == ["/move to:F2"]
    assert "forced" in await gulch_map.do("/move to:H2 force:True")


async def test_a_mover_passes_friends_but_not_enemies(gulch_map):
    await gulch_map.do("/map terrain squares:C1, C3-C8 kind:wall", "/combatant add name:Doc")
    await gulch_map.do("/map place combatant:Doc at:C2", "/move to:D2", "/undo")
    await gulch_map.do("/combatant edit combatant:Doc side:Gang")
    assert "no way" in await gulch_map.refuse("/move to:D2")
    await gulch_map.do(
        "/combatant edit combatant:Doc hp:1", "/damage target:Doc amount:1", "/move to:C2"
    )


async def test_moving_to_someone_goes_round_a_wall_and_as_near_as_it_can(gulch_map):
    await gulch_map.do(
        "/map terrain squares:D1-D3 kind:wall", "/map terrain squares:D4-D5 kind:wall"
    )
    card = await gulch_map.do("/move to:Bart")
    assert (await gulch_map.get("Tex")).at.y >= 4 and "Bart is still" in card


async def test_one_move_and_one_action_in_either_order(gulch_map):
    card = await gulch_map.do("/attack target:Bart")
    assert card.buttons == ["Tex moves", "End turn: Tex", "Fix", "Undo"] and not card.card.content
    card = await gulch_map.do("/move to:C2")
    assert card.buttons[:2] == ["Bart moves", "Bart attacks"]
    assert "already moved" in await gulch_map.refuse("/move to:D2")
    await gulch_map.do("/move to:J2", "/attack target:Tex", by=gulch_map.two)
    await gulch_map.do("/move to:D2")
    assert await gulch_map.turn() == (2, "Tex")


async def test_a_move_lapses_when_a_later_entry_acts(gulch_map):
    gulch_map.load(1)
    await gulch_map.do("/combatant add name:Doc", "/attack target:Bart")
    await gulch_map.do("/attack target:Tex", by=gulch_map.two)
    assert "its turn is over" in await gulch_map.refuse("/move to:C2 combatant:Tex")


async def test_before_initiative_moves_are_measured_but_not_counted(table):
    await table.do(
        "/map new name:blank", "/combatant add name:Tex", "/map place combatant:Tex at:A1"
    )
    await table.do("/move to:E1", "/move to:I1")
    assert "too far" in await table.refuse("/move to:P1")
    await table.do("/combatant add name:Bart", "/initiative roll dice:9 2", "/move to:J1")


async def test_in_a_pack_an_unnamed_move_goes_to_the_last_to_act_and_then_the_next(gulch_map):
    await gulch_map.do("/combatant remove combatant:Tex")
    gulch_map.load(1)
    await gulch_map.do(
        "/combatant add name:Hand count:3 weapons:Colt 1A 1D 2x1", "/map place combatant:Hand at:B2"
    )
    await gulch_map.do("/initiative next", "/attack attacker:Hand 2 target:Bart")
    moved = [(await gulch_map.do(f"/move to:D{row}")).text.split(" moves")[0] for row in (1, 2, 3)]
    assert moved == ["Hand 2", "Hand 1", "Hand 3"]


async def test_a_mount_has_its_own_move_which_bears_the_tracks_losses(gulch_map):
    await gulch_map.do(
        "/combatant edit combatant:Tex move:3 mount:King mount_move:8 track:6: 1 move-2"
    )
    card = await gulch_map.do("/damage target:Tex amount:1", "/combatant show combatant:Tex")
    assert "Move 3 · riding King · mount's Move 6 (of 8)" in card
    assert "It has 6″" in await gulch_map.refuse("/move to:I2")
    await gulch_map.do("/combatant edit combatant:Tex mounted:False")
    assert "It has 3″" in await gulch_map.refuse("/move to:I2")


async def test_leaving_contact_draws_snap_attacks_first_and_one_undo_takes_all_back(gulch_map):
    await gulch_map.do("/map place combatant:Tex at:J2")
    before = await gulch_map.fight()
    assert "Snap" not in await gulch_map.do("/move to:K3")
    await gulch_map.do("/undo")
    gulch_map.load(12)
    card = await gulch_map.do("/move to:G2")
    assert card.text.startswith("Tex moves J2 → G2") and "Snap Attack: Bart strikes Tex" in card
    assert ((tex := await gulch_map.get("Tex")).wounds, tex.contacts) == (3, ())
    await gulch_map.do("/undo")
    assert await gulch_map.fight() == before


@pytest.mark.parametrize("sheet", ["hp:1", "mount:King track:1"])
async def test_a_mover_that_goes_down_or_loses_its_mount_stays(gulch_map, sheet):
    await gulch_map.do("/map place combatant:Tex at:J2", f"/combatant edit combatant:Tex {sheet}")
    gulch_map.load(12)
    assert "Tex is stopped at J2" in await gulch_map.do("/move to:G2")
    assert await gulch_map.at("Tex") == "J2"


async def test_a_move_takes_three_taps_and_a_charge_with_its_attack_four(gulch_map):
    await gulch_map.do("/map place combatant:Tex at:G2")
    menu = await gulch_map.press(await gulch_map.do("/encounter show"), "Move")
    assert menu.private and menu.card.attachments
    labels = [option.label for option in menu.menu("Move").options]
    assert labels == ["Charge Bart", "Take cover", "Fall back", "Name a square…"]
    card = await gulch_map.choose(menu, "Move", "Charge Bart")
    assert "Tex charges Bart: G2 → J2" in card
    assert "2 dice: Attacks 1, +1 charge" in await gulch_map.press(card, "Strike Bart")


async def test_a_square_can_be_named_from_the_menu_and_the_menu_is_then_spent(gulch_map):
    turn = await gulch_map.do("/encounter show")
    menu, other = await gulch_map.press(turn, "Move"), await gulch_map.press(turn, "Move")
    box = await gulch_map.choose(menu, "Move", "Name a square")
    assert (await gulch_map.fill(box, "Z9")).refused
    assert "B2 → C3" in await gulch_map.fill(await gulch_map.press(menu, "Name a square"), "c3")
    assert "spent" in await gulch_map.choose(other, "Move", "Close in")


async def test_a_name_that_is_also_a_square_is_asked_about(gulch_map):
    await gulch_map.do("/combatant edit combatant:Bart name:D2", by=gulch_map.two)
    refusal = await gulch_map.refuse("/move to:D2")
    assert "B2 → D2" in await gulch_map.press(refusal, "The square D2")


async def test_disengage_walk_and_run_open_the_move_menu(gulch_map):
    assert "Tex moves from B2" in await gulch_map.do("/disengage")
    assert "no running" in await gulch_map.refuse("/move to:C2 run:True")


async def test_a_square_that_only_a_run_reaches_has_a_button_that_runs(station):
    assert "Vega runs from B2" in await station.do("/act action:run")
    assert not (await station.get("Vega")).spent
    card = await station.press(await station.refuse("/move to:H2"), "Run to H2")
    assert "Vega runs B2 → H2\n6″" in card
    assert "RUN leaves no Interact" in await station.refuse("/attack attacker:Vega target:Drone 1")
    assert "target ran" in await station.do("/attack target:Vega")


async def test_a_walk_is_the_utility_action_and_an_ai_has_one_move_too(station):
    await station.do("/act action:aim")
    assert "Utility Action (AIM)" in await station.refuse("/move to:C2 combatant:Vega")
    await station.do("/attack target:Drone 1", "/attack target:Vega")
    assert "Drone 1 runs" in await station.do("/move to:F2 run:True")
    assert "already moved" in await station.refuse("/move to:E2 combatant:Drone 1")


async def test_first_law_melee_needs_contact_and_has_no_modifiers(station):
    await station.do("/move to:H2 run:True")
    claw = "/attack attacker:Drone 1 target:Vega weapon:Claw"
    assert "out of contact" in await station.refuse(claw)
    card = await station.do("/move to:Vega combatant:Drone 1", claw)
    assert "1″ · melee" in card and "3 dice: Attack 3 ·" in card
    await station.do("/initiative next")
    assert "Snap" not in await station.do("/move to:E2 combatant:Vega")


async def test_an_objective_is_worked_from_its_square_or_beside_it(station):
    await station.do("/objective add name:Relay at:F2 needs:2")
    assert "on or next to Relay, at F2" in await station.refuse("/act action:interact")
    menu = await station.do("/act action:walk")
    card = await station.choose(menu, "Move", "Go to Relay")
    assert "Relay at F2 1/2" in await station.press(card, "Vega interacts")


async def test_dinosaur_cowboys_works_an_objective_with_its_action_phase(gulch_map):
    assert "no open objective" in await gulch_map.refuse("/act action:interact")
    await gulch_map.do(
        "/combatant edit combatant:Tex side:Law", "/objective add name:Safe at:C3 side:Law"
    )
    card = await gulch_map.do("/act action:interact")
    assert "Every objective is done" in card
    assert "Action Phase" in await gulch_map.refuse("/attack target:Bart")


async def test_an_objective_alone_still_starts_first_law(table):
    await table.do("/objective add name:Relay")
    assert (await table.fight()).game == "first-law"


async def test_autocomplete_offers_squares_and_names(gulch_map):
    found = await gulch_map.suggest("move", "to")
    assert found["Bart"] == "Bart · 9″" and found["F2"] == "F2 · Close in on Bart · 4″"
    assert "B2 → F2" in await gulch_map.do(f"/move to:{found['F2']}")


async def test_a_member_that_attacked_earlier_is_still_offered_its_move(gulch_map):
    await gulch_map.do("/combatant remove combatant:Tex")
    gulch_map.load(1)
    await gulch_map.do(
        "/combatant add name:Hand count:2 weapons:Colt 1A 1D ranged",
        "/map place combatant:Hand at:B2",
        "/initiative next",
    )
    card = await gulch_map.do("/attack target:Bart", "/attack target:Bart", "/move to:D2")
    assert "Hand 2 moves" in card and card.buttons[0] == "Hand 1 moves"


@pytest.mark.parametrize("line", ["/move to:L8", "/attack target:Bart weapon:Knife"])
async def test_what_cannot_be_done_rolls_no_new_order(gulch_map, line):
    await gulch_map.do("/encounter rules reroll_initiative:True", "/attack target:Bart")
    await gulch_map.do("/move to:K1", by=gulch_map.two)
    gulch_map.load(1, 10)
    await gulch_map.refuse(line)
