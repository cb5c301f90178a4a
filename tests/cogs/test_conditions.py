"""A game's own conditions, and the actions that read, give and remove them."""

import pytest

from bot.fight import games
from tests.cogs.test_game_file import forget_added_games
from tests.fight.drill import DRILL

POSSE = "Ada HP20 Move 5; Rifle Shots 1; Prod Shots 1 Shock\nBo HP20 Medic; Taser Shots 1 Shock"


@pytest.fixture
async def yard(table):
    games.add_game(DRILL)
    await table.do("/encounter start game:Drill")
    assert not (await table.paste(f"{POSSE}\nCy HP20; Pistol Shots 1")).refused
    yield table
    forget_added_games()


async def borne(table, name):
    return games.game_named("Drill", games.GAMES).turns.borne(await table.get(name))


async def test_one_that_an_attack_gives_costs_one_turn_whenever_it_falls(yard):
    await yard.do("/initiative roll dice:6 4 2", "/attack target:Bo weapon:Prod")
    assert "Bo can't attack now" in await yard.refuse("/attack attacker:Bo target:Cy")
    # Bo can do nothing, so Cy is next, and stuns nobody.
    assert "Cy fires" in await yard.do("/attack target:Ada")
    assert await yard.turn() == (1, "Cy") and not await borne(yard, "Bo")

    await yard.do("/attack target:Cy weapon:Rifle", "/attack target:Ada")
    await yard.do("/condition add combatant:Bo name:LIT", "/attack target:Bo")
    assert await borne(yard, "Bo") == ["lit"]
    await yard.do("/initiative next")
    assert await yard.turn() == (3, "Ada")
    assert await borne(yard, "Ada") == ["stunned"] and not await borne(yard, "Bo")
    await yard.do("/initiative next")
    assert not await borne(yard, "Ada")


async def test_a_condition_is_one_thing_however_it_was_given(yard):
    offered = await yard.suggest("condition add", "name")
    assert offered["Under cover"] == "Under cover · Shots at it need 2 more."
    await yard.do("/initiative roll dice:6 4 2", "/condition add combatant:Ada name:under COVER")
    await yard.do("/condition add combatant:Ada name:dug_in rounds:3")
    assert "Shots at it need 2 more." in await yard.do("/act action:Dig in force:True")
    assert (await yard.tracker()).count("Under cover") == 1
    assert "Under cover (3 rounds)" in await yard.tracker()
    assert "Shots at it need 2 more." in await yard.do("/combatant show combatant:Ada")
    assert "+2 dug" in await yard.do("/attack target:Ada")
    assert "no longer Under cover" in await yard.do("/condition remove combatant:Ada name:dug in")
    assert await borne(yard, "Ada") == ["stunned"]
    await yard.do("/condition remove combatant:Ada name:stun")
    assert not await borne(yard, "Ada")


async def test_actions_read_the_sheet_and_the_conditions(yard):
    await yard.do("/condition add combatant:Ada name:slowed")
    await yard.do("/condition add combatant:Bo name:pinned")
    begun = await yard.do("/initiative roll dice:6 4 2")
    assert "Dig in" in begun.buttons and not {"Rally", "Patch"} & set(begun.buttons)
    assert "Only a Medic can." in await yard.refuse("/act action:patch")
    assert "Ada isn't pinned." in await yard.refuse("/act action:rally")
    assert "Moves up to 2 (Move 5)" in await yard.do("/act action:walk")
    shot = await yard.do("/attack target:Cy weapon:Rifle")
    assert "Bo attacks" not in shot.buttons
    assert "Bo is pinned, and can't" in await yard.refuse("/act action:walk combatant:Bo")
    assert "No longer pinned." in await yard.press(shot, "Bo rallies")
    assert not await borne(yard, "Bo")

    await yard.do("/initiative next", "/initiative next", "/initiative next")
    await yard.do("/combatant edit combatant:Bo stats:Kits 0")
    assert "divides by 0" in await yard.refuse("/act action:patch combatant:Bo")
    await yard.do("/combatant edit combatant:Bo hidden:True")
    assert "Bo can't do that now." in await yard.refuse("/act action:patch combatant:Bo")


async def test_with_no_initiative_it_lasts_until_the_next_main_action(yard):
    await yard.do("/condition add combatant:Bo name:slowed")
    await yard.do("/attack attacker:Ada target:Bo weapon:Prod")
    refusal = await yard.refuse("/attack attacker:Bo target:Cy")
    await yard.press(refusal, "Do it anyway")
    await yard.do("/act action:dig_in combatant:Bo")
    assert await borne(yard, "Bo") == ["Under cover", "slowed"]
    await yard.do("/attack attacker:Bo target:Cy", "/act action:aim combatant:Bo")
    assert await borne(yard, "Bo") == ["aimed", "slowed"]
    await yard.do("/initiative roll dice:6 4 2")
    assert await borne(yard, "Bo") == ["slowed"] and await borne(yard, "Cy") == ["stunned"]
