"""`/initiative auto` and **Run the AIs**."""

import pytest


@pytest.fixture
async def ambush(gulch_map):
    """Tex, then Bart, then two Rippers of player two's that rush."""
    gulch_map.load(1)
    await gulch_map.do(
        "/combatant add name:Ripper count:2 armor:6 hp:9 weapons:Claws 2A 1D melee program:rush",
        "/map place combatant:Ripper at:B5",
        by=gulch_map.two,
    )
    return gulch_map


async def test_it_is_one_change_and_one_card_which_one_undo_takes_back(ambush):
    await ambush.do("/initiative next")
    before = await ambush.fight()
    ambush.load(12, 3, 2, 2)
    card = await ambush.do("/initiative auto", by=ambush.two)
    assert card.text.splitlines()[:5] == [
        "Up next: @Player 1",
        "The AIs act",
        "Passed over: Bart",
        "👣 Ripper 1 charges Tex: B5 → B3",
        "💥 4 damage · Ripper 1 charges Tex with Claws · [12!] 3 2",
    ]
    assert "Tex · HP" in card and card.text.endswith("▶ Round 2 · Tex's turn")
    assert card.card.attachments[0].filename == "map.png" and "Move" in card.buttons
    await ambush.do("/undo", by=ambush.two)
    assert await ambush.fight() == before
    assert "Fix" not in (await ambush.do("/redo", by=ambush.two)).buttons


async def test_it_ends_only_the_callers_turns(ambush):
    assert "Bart's turn comes before" in await ambush.refuse("/initiative auto")
    await ambush.do("/attack target:Bart")
    card = await ambush.do("/attack target:Tex", by=ambush.two)
    assert card.buttons[:3] == ["Bart moves", "End turn: Bart", "Run the AIs"]
    assert "Passed over" not in await ambush.press(card, "Run the AIs")
    assert (await ambush.press(card, "Run the AIs")).refused


async def test_it_is_for_their_owner_a_gm_or_with_no_gm_a_player(ambush):
    await ambush.do("/initiative next", "/initiative next")
    three = ambush.seat("Player 3")
    assert "a player in this fight" in await ambush.refuse("/initiative auto", by=three)
    await ambush.do("/encounter gm user:@Player 3")
    assert "its owner or a GM" in await ambush.refuse("/initiative auto")
    await ambush.do("/initiative auto", by=three)


async def test_a_hidden_ai_is_run_by_another_player_who_learns_nothing(ambush):
    await ambush.do("/combatant edit combatant:Ripper hidden:True", by=ambush.two)
    card = await ambush.do("/initiative next", "/initiative next", "/initiative auto")
    assert "charges Tex with Claws" in card and not card.private_text
    assert "[" not in card and "Full card" in card.buttons


async def test_with_only_ais_it_crosses_one_rounds_end(ambush):
    await ambush.do("/combatant edit combatant:Tex program:guard side:Law hp:999")
    await ambush.do("/combatant remove combatant:Bart", by=ambush.two)
    rounds = []
    for _ in range(2):
        await ambush.do(
            "/damage target:Ripper 1 amount:1",
            "/heal target:Ripper 1 amount:9",
            "/heal target:Ripper 2 amount:9",
        )
        await ambush.do("/initiative auto")
        rounds.append((await ambush.fight()).round)
    assert rounds == [2, 3]


async def test_a_label_is_said_to_be_one_and_is_left_to_a_person(mission):
    assert "Nobody standing has a program" in await mission.refuse("/initiative auto")
    card = await mission.do("/combatant add name:Cook hp:3 program:make tea")
    assert "“make tea” is a label for a person to follow" in card
    await mission.do("/combatant edit combatant:Drone program:rush")
    assert "only on a map" in await mission.refuse("/initiative auto")
    await mission.do(
        "/map new name:blank", "/initiative next", "/initiative next", "/initiative auto"
    )
    assert await mission.turn() == (1, "Cook")
    card = await mission.do("/combatant edit combatant:Drone program:Take cover and shoot")
    assert "runs “Take cover and shoot” as cover and fire" in card


async def test_a_program_alone_starts_first_law_and_a_beast_is_on_a_side_of_its_own(table):
    found = await table.suggest("combatant add", "program", "ru")
    await table.do(f"/combatant add name:Drone program:{found['rush']}")
    assert (await table.fight()).game == "first-law" and (
        await table.get("Drone")
    ).program == "rush"
    await table.do("/encounter end", "/combatant add name:Rex armor:6 program:rush")
    assert "The wild (Rex) against 🟥 Tex, Doc" in await table.do(
        "/combatant add name:Tex", "/combatant add name:Doc", "/map new"
    )


async def test_what_will_not_fit_is_attached(table):
    await table.do("/map new name:blank size:24x18", "/combatant add name:Tex armor:6 hp:9999")
    name = "A very long name for a very small bandit of the plains"
    await table.do(
        f"/combatant add name:{name} count:30 armor:6 weapons:Gun 4A 0D ranged program:rush"
    )
    card = await table.do("/initiative roll dice:9 2", "/initiative auto")
    text = (await card.card.attachments[1].read()).decode()
    assert "The file has them all" in card and text.count("Attack: ") == 30


async def test_it_ignores_a_bare_name_and_sees_past_a_crowd_behind_a_wall(gulch_map):
    await gulch_map.do("/map terrain squares:A4-D4 kind:wall", "/combatant remove combatant:Tex")
    gulch_map.load(1, 2, 3)
    for line in (
        "/combatant add name:Post",
        "/map place combatant:Post at:B3",
        "/combatant add name:Hand count:6 armor:6",
        "/map place combatant:Hand at:B6",
        "/combatant add name:Turret armor:6 move:0 weapons:Gun 2A 1D ranged program:guard",
        "/map place combatant:Turret at:B2",
    ):
        await gulch_map.do(line, by=gulch_map.two)
    card = await gulch_map.do("/initiative auto", by=gulch_map.two)
    assert "Turret fires Gun at Bart" in card


async def test_a_pack_stays_together_when_only_one_of_it_has_a_program(table):
    await table.do(
        "/combatant add name:Tex armor:6 hp:10",
        "/combatant add name:Ripper count:2 armor:6 hp:5 weapons:Claws 2A 1D melee",
        "/map new",
        "/initiative roll dice:10 5",
        "/combatant edit combatant:Ripper 1 program:rush",
    )
    assert "Tex against 🟥 Ripper" in await table.do("/map show")
    card = await table.do("/initiative auto")
    assert "Ripper 1 moves" in card and (await table.get("Ripper 2")).wounds == 0


async def test_a_run_that_opens_a_round_stays_at_the_bottom_of_the_channel(ambush):
    await ambush.do("/initiative next")
    tracker = (await ambush.record()).tracker
    await ambush.do("/initiative auto", by=ambush.two)
    assert "Round 2" in await ambush.tracker() and (await ambush.record()).tracker == tracker
