"""Each action goes to the right combatant and round, and the cards offer just that."""

from pathlib import Path

import pytest

from bot.practice.script import play_lines

MISS = "dice:6 6"
ALL_SHOOT = (
    f"/attack target:Drone 1 {MISS}",
    "/attack attacker:Brick target:Drone 1 dice:6 6 6 6",
    f"/attack target:Vega {MISS}",
    f"/attack target:Vega {MISS}",
)
SENTRY_SHOOTS = "/attack target:Vega dice:6 6 6"
PACK = (
    "/combatant add name:Ripper count:3 armor:6 hp:5 weapons:Sling 2A 1D 1x1",
    "/combatant add name:Tex armor:6 hp:99 weapons:Knife 1A 1D melee",
    "/initiative roll dice:9 3",
)


@pytest.fixture
async def relay(table):
    """Player 1 is GM, with Vega, two Drones and Sentry. Brick is Player 2's."""
    script = (Path(__file__).parents[2] / "examples" / "relay-station.txt").read_text("utf-8")
    async for played in play_lines(
        table.practice, script[: script.index("/initiative roll")] + "/initiative roll"
    ):
        assert not played.refused
    return table


async def test_a_slip_is_refused_and_not_given_to_the_next(relay):
    await relay.do("/act action:run", by=relay.two)
    await relay.do("/act action:walk")
    assert "Vega has already used this turn's Utility" in await relay.refuse("/act action:aim")


async def test_a_slip_is_refused_when_the_marker_is_on_another_players(relay):
    await relay.do("/act action:walk")
    await relay.do("/act action:run", by=relay.two)
    assert "Vega has already used" in await relay.refuse("/act action:aim")


async def test_an_ai_does_not_shoot_its_own_side_for_a_pc_that_ran(relay):
    await relay.do("/act action:run", by=relay.two)
    await relay.do("/act action:run")
    assert "Vega ran" in await relay.refuse("/attack target:Sentry")


async def test_an_ai_that_has_fired_gets_no_unnamed_deed(relay):
    card = await relay.do(*ALL_SHOOT, SENTRY_SHOOTS, "/act action:aim")
    assert "Vega aims" in card and await relay.turn() == (2, "Vega")


async def test_an_ai_that_has_only_moved_is_still_up(relay):
    await relay.do("/initiative next", "/initiative next", "/act action:walk")
    assert "▶ Drone 1" in await relay.tracker()
    assert "Drone 1 is still up" in await relay.refuse("/act action:run")
    assert "Drone 1 aims" in await relay.do("/act action:aim")
    assert "Drone 1 fires" in await relay.do("/attack target:Vega")
    assert "▶ Drone 2" in await relay.tracker()


async def test_in_a_group_the_marker_follows_whoever_acts(relay):
    await relay.do(*ALL_SHOOT[:2], "/act action:run combatant:Drone 2")
    assert "Drone 2 fires" in await relay.do("/attack target:Vega")


@pytest.mark.parametrize("action", ["walk", "aim"])
async def test_a_pcs_deed_opens_the_round_once_every_ai_has_done_something(relay, action):
    card = await relay.do(*ALL_SHOOT, f"/act action:{action}", "/act action:walk combatant:Vega")
    assert "Passed over: Sentry\n▶ Round 2" in card
    assert "Utility Action" in await relay.refuse("/attack target:Sentry aim:True")


async def test_a_pcs_unused_action_lapses_with_its_phase(relay):
    await relay.do(*ALL_SHOOT[:3])
    refusal = await relay.refuse("/act action:walk", by=relay.two)
    assert "the PC phase is over, and Drone 2 and Sentry have yet to act" in refusal
    card = await relay.press(refusal, "Do it anyway", by=relay.two)
    assert "Brick walks" in card and "forced" in card and await relay.turn() == (1, "Drone")


async def test_menus_are_drawn_for_the_round_in_which_the_action_falls(relay):
    card = await relay.do(
        "/attack target:Drone 1 aim:True dice:6 6 6", *ALL_SHOOT[1:], SENTRY_SHOOTS
    )
    panel = await relay.press(card, "Vega shoots")
    assert "Acting opens round 2" in panel
    panel = await relay.choose(panel, "Modifiers", "Aim first")
    assert "+1 aimed" in await relay.press(panel, "Roll")


async def test_the_default_attacker_is_on_another_side_and_menus_open_on_an_enemy(relay):
    asked = await relay.refuse("/attack target:Vega", by=relay.two)
    assert "Vega is on your side" in asked
    await relay.press(asked, "Brick", by=relay.two)
    turn = await relay.do("/initiative next")
    while await relay.turn() != (2, "Brick"):
        turn = await relay.do("/initiative next")
    panel = await relay.press(turn, "Shoot", by=relay.two)
    assert panel.chosen("Target") == ["Drone 1"]


async def test_the_one_that_attacked_in_melee_disengages(table):
    await table.do(
        "/combatant add name:Tex armor:6 hp:99 weapons:Knife 1A 1D melee",
        "/combatant add name:Bart armor:6 hp:99 weapons:Club 1A 1D melee",
        "/initiative roll dice:9 3",
        "/attack target:Bart",
    )
    assert "Tex disengages" in await table.do("/disengage")
    assert await table.turn() == (1, "Tex")


async def test_the_rest_of_a_pack_is_on_offer_and_skipping_them_is_named(table):
    card = await table.do(*PACK, "/attack target:Tex dice:2 2")
    assert card.buttons[:3] == [
        "Ripper 2 does the same",
        "Ripper 2 attacks",
        "Next: end Ripper's turn",
    ]
    assert "Passed over: Ripper 2 and Ripper 3" in await table.press(card, "Next")


@pytest.mark.parametrize(("rolls", "attacks"), [((9, 3), True), ((3, 9), False)])
async def test_a_new_order_is_rolled_before_anyone_acts(duel, rolls, attacks):
    await duel.do("/encounter rules reroll_initiative:True", "/attack target:Bandit dice:2 2 2")
    last = await duel.do("/attack target:Tex dice:2 2", by=duel.two)
    assert last.buttons == ["Next: end Bandit's turn", "Fix", "Undo"] and "new order" in last
    duel.load(*rolls)
    card = await duel.do("/attack target:Bandit dice:9 9 9")
    assert await duel.turn() == (2, "Tex" if attacks else "Bandit")
    assert bool((await duel.get("Bandit")).wounds) == attacks == ("has to wait" not in card)


async def test_after_an_undo_the_card_offers_that_attack_again(duel):
    await duel.do("/attack target:Bandit dice:2 2 2")
    card = await duel.do("/attack target:Tex dice:2 2", "/undo", by=duel.two)
    panel = await duel.press(card, "Bandit attacks", by=duel.two)
    assert "Bandit fires" in await duel.press(panel, "Roll", by=duel.two)


async def test_the_overview_has_the_trackers_buttons(table):
    await table.do(PACK[1])
    await table.do(PACK[0], by=table.two)
    await table.do(PACK[2], "/attack target:Ripper 1 dice:2")
    card = await table.do("/encounter show", by=table.two)
    assert card.buttons[0] == "Ripper 1 attacks"
    member = await table.choose(card, "Act with", "Ripper 3", by=table.two)
    assert member.buttons == ["Attack"]


@pytest.mark.parametrize("first", ["/act action:walk", "/attack attacker:Sentry target:Vega"])
async def test_a_condition_lasts_through_its_bearers_next_turn(relay, first):
    name = "Vega" if "walk" in first else "Sentry"
    await relay.do(first, f"/condition add combatant:{name} name:Dazed rounds:1")
    while await relay.turn() != (2, name):
        await relay.do("/initiative next")
    assert (await relay.get(name)).conditions
    assert f"{name} is no longer Dazed" in await relay.do("/initiative next")


async def test_the_mission_is_lost_when_every_pc_is_down(relay):
    card = await relay.do("/damage target:Vega amount:9", "/damage target:Brick amount:9")
    assert "The mission is lost. Not done: Hack the relay." in card
    turn = await relay.do("/initiative next")
    assert "End the fight" in card.buttons and "End the fight" in turn.buttons
    assert not any("shoots" in label for label in turn.buttons)


async def test_objectives_are_the_pcs_unless_they_have_a_side(relay):
    turn = await relay.do("/initiative next", "/initiative next")
    assert "Interact" not in turn.buttons
    assert "No open objective" in await relay.refuse("/act action:interact")
    assert "(for The AIs)" in await relay.do("/objective add name:Alarm side:ai")
    assert "for the PCs" in await relay.refuse("/act action:interact objective:Hack")
    card = await relay.press(await relay.do("/encounter show"), "Interact")
    assert "Every objective is done for The AIs" in card and "End the fight" in card.buttons


async def test_with_no_gm_the_players_share_the_ais_that_are_not_hidden(table):
    await table.do(
        "/combatant add name:Vega hp:9 weapons:Pistol 2A",
        "/combatant add name:Drone hp:9 ai:True weapons:Stinger 2A",
        "/combatant add name:Boss hp:9 ai:True hidden:True weapons:Maw 2A",
    )
    await table.refuse("/act action:walk combatant:Drone", by=table.two)
    await table.do("/combatant add name:Brick hp:9 weapons:Shotgun 2A", by=table.two)
    await table.do("/initiative roll", "/attack target:Drone")
    await table.do("/attack target:Drone", by=table.two)
    assert "Drone fires" in await table.do("/attack target:Vega", by=table.two)
    for line in (
        "/attack attacker:Boss target:Vega",
        "/combatant edit combatant:Drone hp:1",
        "/attack attacker:Drone target:Vega weapon:Cannon 9A",
    ):
        await table.refuse(line, by=table.two)
    await table.do("/encounter gm user:me")
    await table.refuse("/act action:walk combatant:Drone", by=table.two)


async def test_sides_are_shown_once_a_sheet_names_one(table):
    await table.do("/combatant add name:Tex side:Law")
    assert "Sides: Law (Tex) against Annie" in await table.do("/combatant add name:Annie")
    await table.do("/initiative roll")
    assert "Sides: Law (Tex) against Annie" in await table.tracker()


async def test_two_players_pcs_can_spar_with_no_ais(table):
    await table.do("/combatant add name:Vega hp:9 weapons:Pistol 2A")
    await table.do("/combatant add name:Brick hp:9 weapons:Pistol 2A", by=table.two)
    assert "Vega fires" in await table.do("/initiative roll", "/attack target:Brick")


async def test_one_who_is_both_last_and_next_gets_each_button_once(relay):
    await relay.do("/combatant remove combatant:Drone", "/combatant remove combatant:Sentry")
    await relay.do(*(f"/act action:interact combatant:{n} dice:6" for n in ("Brick", "Vega")))
    assert (await relay.do("/encounter show")).buttons.count("Vega walks") == 1


async def test_a_refused_slip_offers_the_next_who_could_do_it(relay):
    await relay.do(*ALL_SHOOT, "/act action:walk combatant:Sentry")
    card = await relay.press(await relay.refuse("/act action:walk"), "Vega walks")
    assert "Vega walks" in card
