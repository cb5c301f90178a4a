"""Rerolls, exploding dice, an attacker's own damage and given conditions, as they are played."""

import json
import re

import pytest

from bot.fight import games
from tests.cogs.test_game_file import forget_added_games

pytestmark = pytest.mark.usefixtures("read_here")

VOLLEYS = """
version = 1
name = "Volleys"
stats.guard = { min = 1, max = 6 }
weapon_stats.shots = { min = 1, max = 100 }
values.damage = "harm.total"

[rolls.hit]
die = 6
dice = { Shots = "weapon.shots", cover = "-cover" }
needs = 4
reroll = "face = 1"
explode = "face = 6"

[rolls.wound]
die = 6
dice = { hits = "hit.successes" }
needs = { Guard = "target.guard" }
reroll = "face < needs"

[rolls.save]
by = "target"
die = 6
dice = "wound.successes"
needs = 5

[rolls.harm]
die = 4
dice = "save.failures"
"""
DUELS = """
version = 1
name = "Duels"
stats.guard = { min = 0, max = 20 }
weapon_stats.edge = { max = 9 }
rolls.attack = { die = 20 }
rolls.parry = { die = 20, by = "target" }

[conditions.reeling]
label = "off balance"
effect = "It looks silly."
given = "damage >= 5"
until = "its turn ends"

[values]
score = "attack.total + weapon.edge - 4 * cover"
damage = "if score >= parry.total then score - target.guard else 0"
self_damage = "if parry.total >= score then parry.total - attacker.guard else 0"
"""
SHOOT = "/attack attacker:Ada target:Bo"


@pytest.fixture
async def start(table):
    async def started(text, weapons, hp=30):
        await table.do(
            f"/encounter start game:{games.add_game(text).key}",
            f"/combatant add name:Ada hp:{hp} stats:Guard 3 side:Red weapons:{weapons}",
            f"/combatant add name:Bo hp:{hp} stats:Guard 4 side:Blue weapons:{weapons}",
        )

    yield started
    forget_added_games()


async def report(table):
    files = (await table.do("/encounter report")).card.attachments
    page, markdown, document = [(await file.read()).decode() for file in files]
    return page, markdown, json.loads(document)


async def in_cover(table, card):
    menu = await table.choose(await table.press(card, "Fix"), "Modifiers", "Target in cover")
    return await table.press(menu, "Apply")


async def test_table_dice_through_four_rolls(table, start):
    await start(VOLLEYS, "Gun Shots 3")
    for dice, said in {
        "1 2 6": "3d6 + 1 reroll for Hit, but dice has 3 numbers. Add 1 more for Hit.",
        "1 2 6 5": "3d6 + 1 reroll + 1 added for Hit, but dice has 4 numbers. Add 1 more",
        "1 2 6 5 4 6": "then 3d6 for Wound, but dice has 6 numbers. Add 2 more for Wound.",
        "1 2 6 5 4 6 5 2 3 4 4": "then 1d4 for Harm, but dice has 11 numbers: 1 too many.",
    }.items():
        assert said in await table.refuse(f"{SHOOT} dice:{dice} defence_dice:5 1")
    card = await table.do(f"{SHOOT} dice:1 2 6 5 4 6 5 2 3 4 defence_dice:5 1")
    shown = card.card.embeds[0].description
    assert "3 hits · 4 damage" in card and "needs 4+ · reroll 1s · 6s explode" in card
    assert "Hit: ~~1~~→**[5]** 2 **[6]** +**[4]**\n" in shown
    assert "Wound: **[6]** **[5]** ~~2~~→3\n" in shown and "reroll failures" in shown

    page, markdown, document = await report(table)
    assert "`1→[5] 2 [6] +[4]`" in markdown and "1 rerolled to 5 hit" in page
    dice = document["log"][-1]["events"][-1]["result"]["throws"][0]["dice"]
    assert (dice[0]["was"], dice[3]["added"]) == (1, True)
    assert dice[1] == {"face": 2, "mark": "miss", "one": False}
    assert document["tallies"][0]["luck"] is not None

    # Cover takes away the 6 and the die that it added. Every other die stays with its roll.
    fixed = (await in_cover(table, card)).card.embeds[0].description
    assert "Hit: ~~1~~→**[5]** 2\n" in fixed and "Wound: **[6]**\n" in fixed

    # Nobody can know how many dice the harm takes until the bot has rolled the saves.
    table.load(1, 1, 3, 2)
    card = await table.do(f"{SHOOT} dice:4 4 2 5 5")
    assert "5 damage" in card and "The bot rolled the last 2" in card
    table.load(6, 6)
    assert "0 damage" in await table.do(f"{SHOOT} dice:4 4 2 5 5 3 3")

    await table.do("/combatant edit combatant:Bo hidden:True")
    table.load(4, 6, 2, 2, 3, 1, 2, 2)
    card = await table.do(SHOOT)
    assert "Hit: 4 6 2 +2" in card and "Wound: 2 2" in card and "reroll" not in card


async def test_a_fix_keeps_each_reroll_with_its_die(table, start):
    await start(VOLLEYS.replace('"target.guard" }', '"target.guard", cover = "cover" }'), "Shots 3")
    table.load(4, 4, 2, 4, 1, 2, 6)
    card = await table.do(SHOOT)
    assert "Wound: **[4]** ~~1~~→2\n" in card.card.embeds[0].description
    table.load(3)
    assert "Wound: ~~4~~→3 ~~1~~→2\n" in (await in_cover(table, card)).card.embeds[0].description


async def test_a_die_that_is_a_hidden_stat_has_no_sides_in_public(table, start):
    await start(VOLLEYS.replace("die = 4", 'die = "target.guard * 5"'), "Shots 1")
    await table.do("/combatant edit combatant:Bo hidden:True")
    table.load(4, 6, 2, 3)
    card = await table.do(SHOOT)
    assert "Harm: 3" in card and "d20" not in card and "1d20" in card.private_text
    assert not any(re.search(r'"dice d20|1d20|.sides.: 20', str(f)) for f in await report(table))


async def test_odds_show_every_roll_and_say_when_they_are_simulated(table, start, monkeypatch):
    await start(VOLLEYS, "Gun Shots 2; Cannon Shots 100")
    monkeypatch.setattr("bot.fight.requests.odds.WHEN_ASKED", 50_000)
    card = await table.do("/odds attacker:Ada target:Bo weapon:Gun")
    assert "Wound · d6s from Hit · needs 4+ (Guard 4) · reroll failures" in card
    assert "Harm · d4s from Save" in card and "Simulated" not in card and " simulated" in card
    card = await table.do("/odds attacker:Ada target:Bo weapon:Cannon")
    assert re.search(r"\d+–\d+:\s[\d.]+%", card.text), card
    assert "Simulated from" in card and card.card.embeds[0].title.startswith("≈")
    assert "HP" in await table.do(f"{SHOOT} weapon:Cannon")
    _, markdown, _ = await report(table)
    assert "Luck leaves out 1 attack" in markdown and "hidden" not in markdown


async def test_an_opposed_roll_may_hurt_the_attacker_or_give_a_condition(table, start):
    await start(DUELS, "Sword Edge 2")
    odds = await table.do("/odds attacker:Ada target:Bo")
    assert "42.5% to hurt Ada" in odds and "53.5% to leave Bo off balance" in odds
    await table.do("/initiative roll dice:9 2")
    card = await table.do(f"{SHOOT} dice:10 defence_dice:9")
    assert card.card.embeds[0].title == "8 damage"
    assert "Bo is off balance · It looks silly." in card
    assert "Attack: 10 · 1d20" in card and "12 score ≥ 9 parry, so 12 score − 4 guard" in card
    assert list((await table.get("Bo")).flags) == ["reeling"]

    await table.do("/combatant add name:Cy hp:9 stats:Guard 1")
    fixed = await in_cover(table, card)
    assert "Ada takes 6 damage" in fixed and "8 score < 9 parry, so 0" in fixed
    ada, bo = await table.get("Ada"), await table.get("Bo")
    assert (ada.wounds, bo.wounds, bo.flags) == (6, 0, {})
    _, markdown, document = await report(table)
    assert "Ada takes 6 damage" in markdown and "Ada: HP 24/30" in markdown
    assert [tally["taken"] for tally in document["tallies"]] == [6, 0, 0]
    await table.do("/undo")
    assert (await table.get("Ada")).wounds == 0 and (await table.get("Bo")).flags

    await table.do("/combatant edit combatant:Bo hidden:True")
    card = await table.do("/attack attacker:Bo target:Ada dice:1 defence_dice:10")
    assert "Bo takes 6 damage" in card and "16/30" not in card and "16/30" in card.private_text


async def test_a_late_fix_cannot_give_a_condition_that_would_have_ended(table, start):
    await start(DUELS.replace("damage >= 5", "cover"), "Sword Edge 2")
    await table.do("/initiative roll dice:9 2")
    card = await table.do(f"{SHOOT} dice:20 defence_dice:1")
    await table.do("/initiative next", "/initiative next")
    assert "whose conditions would change" in await in_cover(table, card)


async def test_one_attack_may_down_both(table, start):
    await start(DUELS, "Sword Edge 2", hp=5)
    await table.do("/initiative roll dice:9 2")
    card = await table.do(f"{SHOOT} dice:10 defence_dice:12")
    assert "Nobody is left standing" in card and "off balance" not in card
