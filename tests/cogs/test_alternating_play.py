"""Sides that take turns to activate one combatant, through the real cogs."""

import pytest

from bot.fight import games
from bot.fight.missions.file import read_mission
from bot.fight.programs.choosing import Judge
from bot.simulation.forces import opening
from bot.simulation.games import play

GAME = """
version = 1
name = "Turn About"
[stats]
guard = { min = 2, max = 6, default = 4 }
[weapon_stats]
shots = { min = 1, max = 10 }
[weapons]
ranges = [2, 4, 6]
[rolls.fire]
die = 6
dice = "weapon.shots"
needs = "target.guard + cover + 2 * target.ducking"
[values]
damage = "fire.successes"
[turns]
order = "alternating"
[conditions]
ducking = { until = "its next turn" }
stunned = { until = "its turn ends" }
[actions.attack]
only_if = "not attacker.stunned"
[actions.duck]
gives = "ducking"
only_if = "not attacker.stunned"
"""
SHEET = "hp:9 weapons:Gun Shots 1"


@pytest.fixture(autouse=True)
def game(monkeypatch):
    game = games.checked_game(GAME)
    monkeypatch.setitem(games.GAMES, game.key, game)


@pytest.fixture
async def street(table):
    """The Law, Ada and Bo, is player one's and is up. Three Thugs are player two's. No GM."""
    await table.do(
        "/encounter start game:Turn About gm:False",
        "/encounter rules pictures:False",
        f"/combatant add name:Ada {SHEET} side:The Law",
        f"/combatant add name:Bo {SHEET} side:The Law",
    )
    await table.do(f"/combatant add name:Thug count:3 {SHEET} side:Gang", by=table.two)
    assert "one die each for The Law and Gang" in await table.refuse("/initiative roll dice:6 4 2")
    table.card = await table.do("/initiative roll dice:6 2")
    return table


async def test_two_rivals_play_a_round_with_slips(street):
    table, two = street, street.two
    assert table.card.buttons == ["Activate Ada", "Activate Bo", "Pass…", "Undo"]
    await table.wait(1)
    asked = await table.refuse("/attack target:Thug 1")
    assert asked.buttons == ["Ada", "Bo"]
    card = await table.press(asked, "Bo")
    assert card.pings == [two.id] and "Activate one of Thug 1 to Thug 3" in card
    assert "Next: Gang's turn" in card and "Activate Thug 3" in card.buttons
    assert "Activate one of" in await table.do("/turns", by=two)

    slip = await table.refuse("/attack target:Thug 1 attacker:Ada")
    assert "Ada has to wait" in slip and "It is Gang's turn" in slip
    assert "forced" in await table.press(slip, "Do it anyway")
    assert await table.turn() == (1, "Ada")
    await table.do("/undo", by=two)  # it cost the rival a turn

    caught_up = await table.press(card, "Catch up", by=two)
    menu = await table.press(caught_up, "Activate Thug 2", by=two)
    assert menu.private and menu.buttons == ["Attack", "Duck"]
    card = await table.press(menu, "Duck", by=two)
    assert card.buttons[:2] == ["Ada attacks", "Ada ducks"]
    tracker = await table.tracker()
    assert "The Law's turn" in tracker and "✓ Bo" in tracker and "▶ Thug 2" in tracker
    assert "Bo has already activated" in await table.refuse("/act action:duck combatant:Bo")

    card = await table.do("/attack target:Thug 2 dice:6")  # only Ada is left to choose
    assert "Ada fires" in card and "needs 6" in card
    await table.do("/attack target:Ada attacker:Thug 3", by=two)
    assert "None of yours" in await table.refuse("/attack target:Thug 1")
    fixing = await table.choose(await table.press(card, "Fix"), "Modifiers", "Target in cover")
    assert "0 damage" in await table.press(fixing, "Apply")
    assert "Thug 1 fires" in await table.do("/attack target:Ada", by=two)
    assert "The Law's turn to open round 2" in await table.tracker()

    await table.do("/attack target:Thug 1 attacker:Ada")
    assert await table.turn() == (2, "Ada") and (await table.get("Thug 2")).flags
    await table.do("/attack target:Ada attacker:Thug 2", "/undo", "/redo", by=two)
    assert await table.turn() == (2, "Thug 2") and not (await table.get("Thug 2")).flags
    assert not (await table.do("/encounter report")).refused


async def test_a_pass_costs_one_activation_and_a_rival_can_take_it_back(street):
    table, two = street, street.two
    await table.do("/condition add combatant:Ada name:Dazed rounds:1")
    await table.do("/condition add combatant:Bo name:Dazed rounds:1")
    asked = await table.press(table.card, "Pass…")
    assert asked.buttons == ["Ada passes", "Bo passes", "They all pass"]
    card = await table.press(asked, "Bo passes")
    assert "Passed over: Bo" in card and await table.turn() == (1, "Gang")
    assert (await table.get("Ada")).conditions and not (await table.get("Bo")).conditions

    asked = await table.press(await table.press(card, "Pass…"), "They all pass")
    await table.press(asked, "Skip Thug 1 to Thug 3")
    assert await table.turn() == (1, "The Law")
    await table.do("/undo", "/act action:duck combatant:Thug 1", by=two)
    await table.do("/initiative next", "/initiative next")  # Thug 1's turn, and then Ada's
    assert await table.turn() == (1, "Gang")


async def test_the_order_is_of_sides_and_follows_the_cast(street):
    table, two = street, street.two
    await table.do("/initiative set combatant:gang value:9")
    assert await table.order() == ["Gang", "The Law"] and await table.turn() == (1, "Gang")
    await table.do(f"/combatant add name:Wolf {SHEET} side:Wild", "/initiative roll dice:1")
    await table.do(
        "/act action:duck combatant:Thug 1", "/combatant remove combatant:Thug 1", by=two
    )
    assert await table.turn() == (1, "The Law")
    await table.do(f"/combatant add name:Cy {SHEET} side:Law", "/act action:duck combatant:Cy")
    await table.do("/combatant edit combatant:Wolf side:Gang")
    assert await table.order() == ["Gang", "The Law"]
    await table.do("/act action:duck combatant:Wolf", "/encounter rules turn_on:reroll_initiative")
    await table.do("/initiative next")
    await table.press(await table.say("/initiative next"), "They all pass")
    table.load(1, 6)
    await table.press(await table.say("/initiative next", two), "They all pass", by=two)
    assert await table.turn() == (2, "Gang")


async def test_the_bot_activates_one_and_hands_back_in_one_press(table):
    await table.do("/encounter start game:Turn About gm:False", "/encounter rules pictures:False")
    await table.lay_out(*["." * 16] * 8)
    await table.do(
        f"/combatant add name:Ada {SHEET} side:Law",
        f"/combatant add name:Bo {SHEET} side:Law",
        f"/combatant add name:Thug count:4 {SHEET} program:guard",
    )
    squares = {"Ada": "A1", "Bo": "A2", "Thug 1": "P1", "Thug 2": "P2", "Thug 3": "D1"}
    await table.do(*(f"/map place combatant:{name} at:{at}" for name, at in squares.items()))
    await table.do("/initiative roll dice:6 1")
    assert "No AI is up" in await table.refuse("/initiative auto")
    card = await table.do("/attack target:Thug 3 attacker:Bo")
    assert card.buttons == ["Move", "Run the AIs", "Fix", "Undo"]
    card = await table.press(card, "Run the AIs")
    assert "Thug 3 fires" in card and "Thug 1" not in card and "Ada moves" in card.buttons
    card = await table.press(await table.do("/move to:B1"), "Run the AIs")
    assert all(f"Thug {number}" in card for number in (1, 2, 4)) and "Passed over: Ada" in card
    assert await table.turn() == (2, "Law")

    # A side with both people and programs chooses for itself.
    await table.do(f"/combatant add name:Dog {SHEET} program:rush side:Law")
    card = await table.do("/initiative auto")
    assert "Dog" in card and "Thug 3 fires" in card
    assert await table.turn() == (2, "Law")


@pytest.mark.parametrize("order", ["alternating", "initiative"])
async def test_the_bot_hands_back_to_one_that_can_only_move(table, monkeypatch, order):
    game = games.checked_game(GAME.replace("alternating", order))
    monkeypatch.setitem(games.GAMES, game.key, game)
    await table.do("/encounter start game:Turn About", "/encounter rules pictures:False")
    await table.lay_out(*["." * 16] * 8)
    await table.do(f"/combatant add name:Thug {SHEET} program:guard")
    await table.do(f"/combatant add name:Ada {SHEET}", by=table.two)
    await table.do("/initiative roll dice:6 1", "/condition add combatant:Ada name:stunned")
    await table.wait(1)
    card = await table.do("/initiative auto")
    assert await table.turn() == (1, "Ada") and card.pings == [table.two.id]
    assert "Move" in card.buttons[1].title() and "Attack" not in card.buttons


async def test_with_no_map_one_that_can_do_nothing_is_passed(street):
    await street.do("/condition add combatant:Thug name:stunned")
    await street.do("/condition add combatant:Ada name:stunned")
    assert "Bo fires" in await street.do("/attack target:Thug 1")
    await street.do("/undo", "/undo")
    await street.do("/act action:duck combatant:Ada", "/act action:duck combatant:Bo")
    assert not (await street.get("Thug 1")).flags and await street.turn() == (1, "Bo")


async def test_one_player_runs_both_sides_of_bare_packs(table):
    await table.do("/encounter start game:Turn About")
    await table.do("/initiative roll names:Ant x2, Bee x2 dice:6 1")
    await table.do("/attack attacker:Ant 2 target:Bee 1 weapon:Sting Shots 1")
    assert (await table.get("Ant 1")).weapons  # a pack's first weapon is every member's
    assert (await table.refuse("/act action:duck")).buttons == ["Bee 1", "Bee 2"]


def test_a_mission_is_simulated_to_its_end():
    figure = 'name = "{0}"\nside = "{0}s"\ncount = 3\nhp = 2\nweapons = "Gun Shots 2"\n'
    board = "........\n" * 8
    text = f'version = 1\nname = "Yard"\ngame = "Turn About"\nrounds = 9\nmap = """\n{board}"""\n'
    text += "".join(f"[[combatants]]\n{figure.format(name)}" for name in ("Red", "Blue"))
    fight = opening(read_mission(text))
    results = [play(fight, seed, Judge(fight)) for seed in range(8)]
    assert {result.winner for result in results} == {"Reds", "Blues"}
    assert not any(result.refusals for result in results)


async def test_many_actions_of_a_games_own_go_behind_one_button(table, monkeypatch):
    more = "".join(f"[actions.{name}]\n" for name in ("hide", "shout", "pray", "wave"))
    game = games.checked_game(GAME.replace("alternating", "initiative") + more)
    monkeypatch.setitem(games.GAMES, game.key, game)
    await table.do("/encounter start game:Turn About")
    await table.do(*(f"/combatant add name:{name} {SHEET}" for name in ("Ada", "Bo")))
    card = await table.do("/initiative roll dice:6 1")
    assert card.buttons == ["Attack", "Duck", "Hide", "Shout", "More…", "End turn", "Undo"]
    card = await table.press(await table.press(card, "More…"), "Wave")
    assert card.buttons[:2] == ["Bo attacks", "More for Bo…"]
    assert "Pray" in (await table.press(card, "More for Bo…")).buttons
