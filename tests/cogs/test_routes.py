"""The route that a move takes: the Snap Attacks that it draws, and what blocks it."""

import pytest

KNIFE = "armor:6 hp:20 weapons:Knife 1A 1D melee"


async def set_out(table, walls, ada, move, *enemies, sheet=KNIFE):
    """On 8×8. Ada is player one's and is up. The Thugs are player two's."""
    await table.do("/map new name:blank size:8x8")
    await table.do(f"/combatant add name:Ada move:{move} {KNIFE}")
    await table.do(f"/map place combatant:Ada at:{ada}")
    for letter, at in zip("XYZ", enemies, strict=False):
        await table.do(
            f"/combatant add name:Thug {letter} {sheet}",
            f"/map place combatant:Thug {letter} at:{at}",
            by=table.two,
        )
    if walls:
        await table.do(f"/map terrain squares:{walls} kind:wall")
    await table.do(f"/initiative roll dice:{' '.join(['12', *'987'[: len(enemies)]])}")


async def route(table):
    return " ".join(map(str, (await table.get("Ada")).trail))


def details(menu):
    return {option.label: option.description for option in menu.menu("Move").options}


@pytest.mark.parametrize("to", ["F4", "F5"])
async def test_a_route_that_leaves_contact_draws_one_snap_attack_wherever_it_ends(table, to):
    await set_out(table, "E4, E6", "D5", 10, "E5")
    assert (await table.do(f"/move to:{to}")).text.count("Snap Attack: Thug X") == 1


@pytest.mark.parametrize(("move", "snaps", "inches"), [(6, 1, "5″"), (7, 0, "7″")])
async def test_it_goes_round_an_enemy_if_it_has_the_move(table, move, snaps, inches):
    await set_out(table, "", "B4", move, "D4")
    card = await table.do("/move to:F4")
    assert card.text.count("Snap Attack:") == snaps and inches in card.text.splitlines()


@pytest.mark.parametrize(("hidden", "inches"), [(False, "5″"), (True, "7″")])
async def test_an_enemy_with_no_blade_is_not_avoided_unless_it_is_hidden(table, hidden, inches):
    await set_out(table, "", "B4", 9, "D4", sheet=f"armor:6 hidden:{hidden} weapons:Colt 1A 1D 2x1")
    assert inches in (await table.do("/move to:F4")).text.splitlines()


async def test_a_mover_falls_where_it_is_struck(table):
    await set_out(table, "A3-H3", "A1", 7, "D2")
    await table.do("/combatant edit combatant:Ada hp:1")
    table.load(12)
    assert "Ada is stopped at E1" in await table.do("/move to:G1")
    assert await route(table) == "A1 B1 C1 D1 E1"


async def test_it_does_not_stop_on_a_friend(table):
    await set_out(table, "A3-H3", "A1", 7, "D2")
    table.load(1)
    await table.do("/combatant add name:Doc", "/map place combatant:Doc at:E1")
    await table.do("/map terrain squares:E2 kind:rough", "/combatant edit combatant:Ada hp:1")
    table.load(12)
    assert "Ada is stopped at D1" in await table.do("/move to:G1")


async def test_there_is_no_way_between_two_enemies(table):
    await set_out(table, "D1-D3, E6-E8", "B6", 6, "D4", "E5")
    assert "no way to F3" in await table.refuse("/move to:F3")
    await table.do("/damage target:Thug Y amount:20", "/move to:F3")


async def test_a_charge_past_an_enemy_draws_a_snap_attack_and_the_menu_says_so(table):
    await set_out(table, "A3-H3", "A1", 7, "D2", "H1")
    menu = await table.press(await table.do("/encounter show"), "Move")
    assert details(menu)["Charge Thug Y"] == "G1 · 6″ · draws 1 Snap Attack"
    assert "Snap" not in details(menu)["Charge Thug X"]
    assert "Snap Attack: Thug X" in await table.choose(menu, "Move", "Charge Thug Y")


@pytest.mark.parametrize("late", [False, True])
async def test_a_fix_keeps_the_charges_route_and_its_snap_attack(table, late):
    await set_out(table, "A3-H3", "A1", 7, "D2", "H1")
    table.load(12)
    card = await table.do("/attack target:Thug Y")
    before = await table.get("Ada")
    if late:
        await table.do("/damage target:Thug X amount:1")
    panel = await table.choose(await table.press(card, "Fix"), "Modifiers")
    assert "no charge (typed)" in await table.press(panel, "Apply")
    after = await table.get("Ada")
    assert (after.trail, after.wounds) == (before.trail, before.wounds) and after.wounds == 3


async def test_a_charge_takes_the_straight_route_that_draws_least(table):
    await set_out(table, "", "A1", 9, "D4", "H4")
    card = await table.do("/attack target:Thug Y")
    assert "+1 charge" in card and "Snap" not in card


async def test_go_to_says_that_enemies_block_the_way(table):
    await set_out(table, "D1-D3, E6-E8", "A6", 2, "D4", "E5")
    await table.do(
        "/combatant edit combatant:Ada side:Law", "/objective add name:Well at:H2 side:Law"
    )
    blocked = "The way to Well is blocked by enemies."
    menu = await table.press(await table.do("/encounter show"), "Move")
    assert blocked in menu and blocked in await table.choose(menu, "Move", "Go to Well")
    await table.do("/undo", "/map place combatant:Ada at:D5")
    assert blocked in await table.refuse("/move to:Well")
    assert blocked in await table.press(await table.do("/encounter show"), "Move")


async def test_go_to_says_when_it_takes_the_long_way_or_there_is_none(table):
    await set_out(table, "D2-D7", "B1", 2, "D1")
    await table.do("/objective add name:Well at:G1")
    assert "The short way to Well is blocked by enemies" in await table.do("/move to:Well")
    await table.do("/undo", "/damage target:Thug X amount:20")
    assert "blocked" not in await table.do("/move to:Well")
    await table.do("/undo", "/map terrain squares:E1-E8 kind:gap")
    assert "blocked by walls or gaps" in await table.do("/move to:Well")


@pytest.mark.parametrize(
    ("terrain", "drawback"),
    [
        ("D1-D8 kind:cover", "worsens your shot: Thug X gets cover too"),
        ("B2-B8 kind:cover", None),
    ],
)
async def test_take_cover_says_when_it_worsens_the_shot(table, terrain, drawback):
    await set_out(table, "", "A1", 2, "H1")
    await table.do("/combatant edit combatant:Ada weapons:Colt 2A 1D 2x1")
    await table.do("/map terrain squares:" + terrain, "/map terrain squares:D1 kind:open")
    menu = await table.press(await table.do("/encounter show"), "Move")
    assert details(menu)["Take cover"].split(" · ")[2:] == [drawback] * bool(drawback)
    card = await table.choose(menu, "Move", "Take cover")
    assert ("· cover" in await table.do("/attack target:Thug X")) == bool(drawback), card
