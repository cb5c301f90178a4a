"""First Law: Override, through the same commands."""

from itertools import product

import pytest

SHOOT = "/attack attacker:Vega target:Drone 1"
ACTIONS = ("walk", "aim", "run", "interact", "shoot")
LEGAL = {
    ("walk", "shoot"),
    ("shoot", "walk"),
    ("walk", "interact"),
    ("interact", "walk"),
    ("aim", "shoot"),
    ("aim", "interact"),
    ("interact", "aim"),
}


def action(name):
    return SHOOT if name == "shoot" else f"/act action:{name} combatant:Vega"


async def test_an_aimed_pistol_at_close_range(mission):
    card = await mission.do("/act action:aim", f"{SHOOT} range:close dice:1 3 4 6 defence_dice:2")
    assert card.text.splitlines()[:8] == [
        "Vega fires Pistol at Drone 1",
        "2 hits · 1 save · 1 wound",
        "[1] [3] 4 6",
        "4 dice: Attack 2, +1 close, +1 aimed · needs 3 or less (Ballistic 4) · table dice",
        "Defence: [2]",
        "1 die: Defence 1 · needs 2 or less (Toughness 3) · table dice",
        "2 hits − 1 save = 1 wound",
        "Drone 1 · HP 8/9",
    ]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (
            "target:DEF 1 weapon:Pistol 2A range:close aim:True dice:1 3 4 6 defence_dice:2",
            "2 hits · 1 save · 1 wound",
        ),
        ("target:DEF 1 T 3 weapon:2A dice:4 3 defence_dice:3", "1 hit · 0 saves · 1 wound"),
        ("target:Defense 2 T 4 weapon:2A dice:4 3 defence_dice:3 1", "1 hit · 2 saves · 0 wounds"),
        ("target:DEF 1 weapon:2A attacker:BAL 5 dice:4 5 defence_dice:6", "1 hit ·"),
        ("target:DEF 1 weapon:2A dice:4 5", "No hits, so no Defence is rolled"),
        (
            "target:DEF 1 weapon:Rifle 10A +1 aim:True cover:True",
            "10 dice (at most): Attack 10, −1 cover, +1 aimed, +1 equipment",
        ),
        ("target:DEF 1 weapon:11A range:long cover:True", "9 dice: Attack 11, −1 long, −1 cover"),
        ("target:DEF 12 weapon:1A dice:1", "10 dice (at most): Defence 12"),
        ("target:DEF 0 weapon:1A range:long dice:1", "1 die (at least): Defence 0"),
    ],
)
async def test_stat_lines_need_no_set_up(table, options, expected):
    assert expected in await table.do(f"/attack {options}")


async def test_every_pair_of_actions(mission):
    for first, second in product(ACTIONS, repeat=2):
        await mission.do(action(first))
        if (first, second) in LEGAL:
            await mission.do(action(second), "/undo")
        else:
            reason = (await mission.refuse(action(second))).text
            assert any(word in reason for word in ("Utility Action", "Interact Action", "AIM must"))
        await mission.do("/undo")


async def test_the_tracker_shows_the_phase_and_the_actions_left(mission):
    await mission.do("/act action:aim")
    tracker = await mission.tracker()
    assert "Round 1 · PC phase" in tracker and "▶ Vega · HP 6/6 · Interact left · aimed" in tracker
    assert "Brick · HP 8/8 · Utility + Interact left" in tracker


@pytest.mark.parametrize(
    ("who", "action", "distance"), [("Vega", "walk", 4), ("Vega", "run", 6), ("Brick", "run", 8)]
)
async def test_the_distance_moved(mission, who, action, distance):
    assert f"Moves up to {distance} " in await mission.do(f"/act action:{action} combatant:{who}")


async def test_pcs_act_in_any_order_and_then_the_ais(mission):
    assert "out of turn" not in await mission.do("/attack target:Drone 1", by=mission.two)
    assert "out of turn" in await mission.do("/act action:walk combatant:Drone 2")
    assert "Vega fires" in await mission.do("/attack target:Drone 1")
    assert "Brick walks" in await mission.do("/act action:walk", by=mission.two)
    card = await mission.do("/initiative next")
    assert "Round 1 · AI phase · Drone's turn" in card and "Program: run and fire" in card


async def test_next_ends_only_one_pcs_turn(mission):
    assert "Brick's turn" in await mission.do("/initiative next")


async def test_an_ai_may_run_and_fire(mission):
    await mission.do("/initiative next", "/initiative next", "/act action:run")
    assert "Drone 1 fires" in await mission.do("/attack target:Vega")
    assert "forced" not in await mission.do("/attack attacker:Drone 1 target:Vega")


async def test_aim_is_gone_at_the_turns_end(mission):
    await mission.do("/act action:aim", *["/initiative next"] * 3)
    assert "2 dice: Attack 2 ·" in await mission.do(SHOOT)


async def test_aim_on_the_attack_spends_the_utility_action_once(mission):
    assert "3 dice: Attack 2, +1 aimed" in await mission.do(
        "/act action:aim", f"{SHOOT} aim:True", "/undo", "/undo", f"{SHOOT} aim:True"
    )
    await mission.refuse(action("walk"))
    await mission.do("/undo", action("walk"))
    assert "Utility Action" in await mission.refuse(f"{SHOOT} aim:True")


async def test_the_run_bonus_lasts_until_the_runners_next_phase(mission):
    await mission.do(action("run"), "/initiative next", "/initiative next", "/act action:run")
    assert "−1 target ran" in await mission.do("/attack target:Vega", "/initiative next", SHOOT)
    assert "ran" not in (await mission.get("Vega")).flags
    await mission.do("/initiative next", "/initiative next")
    assert "ran" not in (await mission.get("Drone 1")).flags


async def test_undo_across_a_rounds_end_brings_everything_back(mission):
    await mission.do(action("run"), "/condition add combatant:Drone name:Jammed rounds:1")
    await mission.do("/initiative next", "/initiative next", "/attack target:Vega")
    before = await mission.fight()
    await mission.do("/initiative next")
    assert (await mission.fight()).round == 2 and not (await mission.get("Vega")).flags
    await mission.do("/undo")
    assert await mission.fight() == before


async def test_rounds_follow_play_with_only_pcs_left(mission):
    await mission.do("/combatant remove combatant:Drone", "/objective add name:Door needs:5")
    await mission.do("/act action:interact")
    await mission.do("/act action:interact", by=mission.two)
    assert "Round 2" in await mission.do("/act action:interact")


async def test_objectives(mission):
    await mission.do("/objective add name:Relay needs:2 below:4", "/objective add name:Door")
    asked = await mission.refuse("/act action:interact")
    assert "Door 1/1 done" in await mission.press(asked, "Door")
    assert "No progress" in await mission.do("/act action:interact dice:4", by=mission.two)
    await mission.do("/objective set name:relay progress:1")
    assert "◎ Relay 1/2, on a roll below 4\n✓ Door 1/1 done" in await mission.tracker()
    done = await mission.do("/act action:interact combatant:Vega dice:3 force:True")
    assert "Every objective is done" in done
    assert "The fight is over" in await mission.press(done, "End the fight")


async def test_an_open_objective_keeps_the_fight_going(mission):
    await mission.do("/objective add name:Door", "/damage target:Drone 1 amount:9")
    assert "left standing" not in await mission.do("/damage target:Drone 2 amount:9")
    assert "The PCs (Vega and Brick)" in await mission.do("/objective remove name:Door")


@pytest.mark.parametrize(
    ("line", "named"),
    [
        (f"{SHOOT} charge:True", "“charge”"),
        (f"{SHOOT} snap:True", "“snap”"),
        (f"{SHOOT} weapon:3A 2D 2x1", "Damage"),
        ("/odds target:AR 6", "“armor”"),
        ("/combatant add name:Tex track:20", "“track”"),
        ("/damage target:Vega amount:1 part:mount", "“part”"),
        ("/encounter rules charge_damage:False", "“charge_damage”"),
        ("/reload", "/reload"),
        ("/disengage", "/disengage"),
        ("/initiative set combatant:Vega value:3", "/initiative set"),
    ],
)
async def test_the_other_games_options_are_refused_by_name(mission, line, named):
    assert f"{named} belongs to Dinosaur Cowboys" in await mission.refuse(line)


async def test_a_fight_takes_the_game_of_its_stats_and_then_the_channels_last(table):
    assert "First Law" in await table.do("/combatant add name:Vega weapons:Pistol 2A")
    assert "First Law" in await table.do("/encounter end", "/combatant add name:Vega")
    assert "Dinosaur Cowboys" in await table.do("/undo", "/combatant add name:Tex armor:6")


async def test_next_comes_back_to_a_pc_who_has_only_moved(mission):
    await mission.do(action("walk"), "/attack attacker:Brick target:Drone 1", "/initiative next")
    assert await mission.turn() == (1, "Vega")


async def test_an_ai_that_ran_out_of_turn_is_hard_to_hit_until_the_next_round(mission):
    await mission.do("/act action:run combatant:Drone 1", *["/initiative next"] * 3)
    assert "−1 target ran" in await mission.do(SHOOT)
