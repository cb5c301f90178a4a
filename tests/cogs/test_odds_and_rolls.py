"""`/odds` and `/roll`."""

import re

import pytest


async def test_odds_of_the_authors_example(table):
    card = await table.do("/odds target:AR 6 HP 5 weapon:3A 2D 2x1 range:short cover:True")
    assert card.private and "4.21 damage on average" in card
    assert "0:\u00a06.25%" in card and "3.72% to empty the gun" in card
    assert card.card.attachments[0].description.startswith("Chance of each result: 0: 6.25%")


async def test_odds_change_nothing_and_show_the_other_weapons(duel):
    before, rolled = await duel.record(), duel.dice.rolled
    await duel.do("/odds target:Bandit weapon:Cannon 9A 9D auto")
    card = await duel.do("/odds attacker:Bandit target:Tex share:True")
    assert not card.private and "0% to down Tex" in card and "Club · 2.16 on average" in card
    assert (await duel.record(), duel.dice.rolled) == (before, rolled)


async def test_first_law_odds_without_pictures(mission):
    await mission.do("/encounter rules pictures:False", "/damage target:Drone 1 amount:7")
    card = await mission.do("/odds target:Drone 1")
    assert "0.75 wounds on average" in card and "16.67% to down Drone 1" in card
    assert " 2 ████ 16.67%" in card and not card.card.attachments
    assert "+1 aimed" in await mission.do("/odds target:Drone 1 aim:True")


async def test_a_roll_shows_its_reading_and_every_die(table):
    table.load(4, 1, 6, 3)
    card = await table.do("/roll dice:4D6 kh3 + 2 # strength")
    assert card.text.startswith("strength\n15\n") and "(4 1↓ 6 3) + 2" in card


@pytest.mark.parametrize("dice", ["5d6 5+", "5d6 t5", "5d6>=5"])
async def test_successes(table, dice):
    table.load(5, 6, 4, 1, 5)
    assert (await table.do(f"/roll dice:{dice}")).text.startswith("3 successes\n")


async def test_a_target_out_of_reach_is_noted(table):
    card = await table.do("/roll dice:2d6 t7")
    assert "0 successes" in card and "reach 7" in card


@pytest.mark.parametrize("dice", ["0d6", "1d0", "1d1!", "9999999d999999999", "1d20+5 t6"])
async def test_refusals(table, dice):
    await table.refuse(f"/roll dice:{dice}")
    assert not table.dice.rolled


@pytest.mark.parametrize("dice", ["1000d6", "1000d1000000", "500x 2d6 t4"])
async def test_a_huge_roll_attaches_its_dice(table, dice):
    card = await table.do(f"/roll dice:{dice}")
    assert "1,000 dice" in card
    assert len((await card.card.attachments[0].read()).split()) > 1_000


async def test_roll_again_rolls_once_for_each_card(table):
    table.load(3, 17)
    first = await table.do("/roll dice:d20")
    await table.restart()
    assert (await table.press(first, "Roll again", by=table.two)).text.startswith("17\n")
    assert (await table.press(first, "Roll again")).refused


async def test_a_hidden_roll_is_revealed_as_it_fell_and_stays_out_of_the_log(duel):
    duel.load(17, 2)
    before = await duel.record()
    hidden = await duel.do("/roll dice:d20 hidden:True")
    assert hidden.private and (await duel.press(hidden, "Roll again")).private
    revealed = await duel.press(hidden, "Reveal")
    assert not revealed.private and revealed.text.startswith("17\n")
    assert (await duel.record()).revision == before.revision


async def test_two_readings_get_a_button_each_and_a_hidden_roll_stays_hidden(duel):
    asked = await duel.refuse("/roll dice:2d6r1 hidden:True")
    assert asked.buttons == ["Once", "Every time"] and "/roll dice:2d6ro1 hidden:True" in asked
    duel.load(1, 1, 4, 2)
    card = await duel.press(asked, "Every time")
    assert card.private and "(1↓ 1↓ 4 2)" in card
    duel.load(3, 4)
    asked = await duel.refuse("/damage target:Bandit amount:2d6x2")
    assert "Bandit takes 14 damage" in await duel.press(asked, "Multiply")


async def test_several_rolls_labels_and_a_hint_on_one_card(table):
    table.load(15, 5, 2, 3)
    card = await table.do("/roll dice:+d20 ! to *hit*; 1d8[@everyone]+2d6[cold]")
    assert card.text.splitlines() == [
        "15 · 10",
        "to *hit* · 1d20",
        "15 ← (15)",
        "1d8 [@everyone] + 2d6 [cold]",
        "10 ← (5) @everyone + (2 3) cold",
        "That is one die. For the better of two: d20 adv ! to *hit*; 1d8[@everyone]+2d6[cold]",
    ]
    assert not card.pings and " · " in (await table.press(card, "Roll again")).text.split("\n")[0]


async def test_a_big_pool_shows_its_count_of_each_face(table):
    table.load(*[6] * 7, 1, 1, 3, 2)
    assert "Faces: 1\u00a0×1 · 2\u00a0×1 · 3\u00a0×1 · 6\u00a0×7" in await table.do(
        "/roll dice:11d6-L"
    )
    assert "Faces" not in await table.do("/roll dice:9d6")
    card = await table.do("/roll dice:1000d20")
    assert card.card.attachments and sum(map(int, re.findall(r"×(\d+)", card.text))) == 1000
