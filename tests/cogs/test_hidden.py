"""Hidden combatants. Player one is the GM; player two must learn none of their numbers."""

import random
import re

import discord
import pytest

from bot.practice.text import card_text, controls
from tests.table import LoadedDice

# Two bosses for each game that differ in every number, but not in what the same dice do to them.
BOSSES = {
    "Dinosaur Cowboys": [
        "armor:23 hp:7919 move:613 weapons:Maw 2A 1D 7x1; Tail 1A 1D melee",
        "armor:27 hp:8713 move:719 weapons:Maw 2A 1D 8x1; Tail 1A 1D melee; Secret 9A 9D auto "
        "mount:Shade track:197: 190 armor-3",
    ],
    "First Law": [
        "hp:7919 move:613 defence:11 weapons:Maw 11A +7 program:guard the north door",
        "hp:8713 move:719 defence:17 weapons:Maw 17A +9; Secret 9A program:hunt the weakest",
    ],
}
HEROES = {
    "Dinosaur Cowboys": ("armor:6 hp:999 weapons:Colt 3A 1D 2x1; Knife 1A 1D melee", "AR 6"),
    "First Law": ("hp:999 move:4 weapons:Colt 3A", "DEF 1"),
}
GM_LINES = [
    "/attack attacker:Boss 1 target:Hero force:True",
    "/attack attacker:Boss 2 target:Hero weapon:Tail",
    "/attack attacker:Hero target:Boss 1 {stats} force:True",
    "/act action:run combatant:Boss 1",
    "/disengage combatant:Boss 2 from:Hero",
    "/combatant show combatant:Boss 1",
    "/combatant edit combatant:Boss {boss}",
    "/combatant add name:Boss",
    "/combatant remove combatant:Boss 3",
    "/odds attacker:Hero target:Boss 1 share:True",
    "/odds attacker:Boss 1 target:Hero",
    "/roster save name:Mine",
    "/encounter rules open_table:True",
]
PLAYER_LINES = [
    "/attack attacker:Hero target:Boss 1 force:True",
    "/attack attacker:Hero target:Boss 2 cover:True",
    "/attack attacker:Hero target:Boss 1 {stats}",
    "/attack attacker:Hero target:Boss 1 defence_dice:1",
    "/attack attacker:Boss 1 target:Hero dice:1",
    "/attack attacker:Boss 1 target:Hero weapon:nothing",
    "/attack attacker:Hero target:Boss",
    "/odds attacker:Hero target:Boss 1",
    "/odds attacker:Boss 1 target:{stats}",
    "/damage target:Boss 1 amount:1",
    "/damage target:Boss 1 amount:1 part:mount",
    "/heal target:Boss 1 amount:9999",
    "/reload",
    "/reload combatant:Boss 1 weapon:Secret",
    "/disengage combatant:Hero from:Boss",
    "/act action:walk combatant:Boss 1",
    "/combatant show combatant:Boss",
    "/combatant show combatant:Boss 1",
    "/combatant edit combatant:Boss 1 hidden:False",
    "/combatant add name:Boss",
    "/combatant add name:Spy group:Boss",
    "/condition add combatant:Boss name:Stunned rounds:1",
    "/roster save name:Theirs",
    "/roster export name:Theirs format:json",
    "/roster export name:Mine",
    "/encounter start rematch:True",
]
EITHER = [
    *("/initiative next", "/initiative show", "/initiative roll names:Boss x3"),
    *("/encounter show", "/encounter report", "/undo", "/redo"),
]
SUGGESTIONS = [
    ("attack", "target", {}),
    ("attack", "attacker", {}),
    ("attack", "weapon", {}),
    ("attack", "weapon", {"attacker": "Boss 1"}),
    ("reload", "weapon", {"combatant": "Boss 1"}),
    ("combatant show", "combatant", {}),
]


async def everything_in(message, names):
    seen = [card_text(message, names)]
    for item in controls(message):
        options = getattr(item, "options", ())
        seen += [getattr(item, "label", ""), *((o.label, o.description) for o in options)]
    for file in message.attachments:
        seen += [file.description, re.sub(rb'"at": ?[^,]+', b"", await file.read())]
    return seen


async def press_something(table, rng):
    messages = table.channel.history(viewer=table.two)[-3:]
    offered = [(message, item) for message in messages for item in controls(message)]
    offered = [(m, item) for m, item in offered if getattr(item, "label", "") != "End the fight"]
    if offered:
        message, item = rng.choice(offered)
        if isinstance(item, discord.Button):
            await table.two.click(message, custom_id=item.custom_id)
        else:
            choice = rng.choice(item.options).value
            await table.two.select(message, [choice], custom_id=item.custom_id)


async def walk(table, game, boss, seed):
    """All that player two is shown, step by step, in a channel of its own."""
    rng, (hero, stats) = random.Random(seed), HEROES[game]
    table.channel = table.practice.channel = table.server.create_text_channel("walk")
    table.dice.roll = LoadedDice(seed).roll
    await table.do(
        f"/encounter start game:{game}",
        f"/combatant add name:Hero {hero} player:@Player 2",
        f"/combatant add name:Boss count:2 hidden:True {boss}",
        "/initiative roll",
    )
    # Every line at least once, in a random order, with presses and keystrokes between.
    steps = [(table.one, line) for line in (*GM_LINES, *EITHER)]
    steps += [(table.two, line) for line in (*PLAYER_LINES, *EITHER)]
    rng.shuffle(steps)
    steps += [(table.one, "/encounter end"), (table.two, "/encounter report")]
    transcript = []
    for seat, line in steps:
        await table.say(line.format(stats=stats, boss=boss), by=seat)
        if line.startswith("/undo"):
            await table.say("/redo", by=seat)
        await press_something(table, rng)
        command, option, filled = rng.choice(SUGGESTIONS)
        seen = [line, await table.suggest(command, option, by=table.two, **filled)]
        for message in table.channel.history(viewer=table.two)[-4:]:
            seen += await everything_in(message, table.names)
        transcript.append(seen)
        stored = table.env.backend.messages[table.channel.id]
        for old in list(stored)[:-5]:  # reading a long history is slow
            del stored[old]
    await table.say("/roster delete name:Theirs", by=table.two)
    return transcript


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", BOSSES)
async def test_nothing_a_player_sees_depends_on_a_hidden_number(table, game, seed):
    first, second = [await walk(table, game, boss, seed) for boss in BOSSES[game]]
    for one, other in zip(first, second, strict=True):
        assert one == other
    assert "Hurt" in str(first) and " hit" in str(first)


@pytest.fixture
async def lair(table):
    await table.do(
        "/encounter start",
        "/combatant add name:Hero armor:6 hp:30 weapons:Colt 3A 1D 2x1 player:@Player 2",
    )
    return table


async def test_the_gm_gets_the_numbers_in_private_and_first(lair):
    added = await lair.do("/combatant add name:Rex armor:9 track:12 frail hidden:True")
    assert added.result.response.ephemeral and "AR 9" in added.private_text
    assert "Rex · Unhurt\nHidden" in added
    sheet = await lair.do("/combatant show combatant:Rex")
    assert sheet.private and "Track 0/12" in sheet


async def test_an_attack_on_a_hidden_enemy(lair):
    await lair.do("/combatant add name:Rex armor:9 track:12 frail hidden:True")
    card = await lair.do("/attack target:Rex dice:8 9 12", by=lair.two)
    assert card.text.splitlines()[1:] == [
        "3 hits · 4 damage",
        "8 9 12",
        "3 dice: Attacks 3 · table dice",
        "Rex · Hurt",
    ]
    assert card.card.attachments[0].description == "Attack dice: 8, 9, 12"
    assert (await lair.press(card, "Full card", by=lair.two)).refused
    full = await lair.press(card, "Full card")
    assert full.private and "needs 9+" in full and "Track 4/12" in full
    assert "Badly hurt" in await lair.do("/damage target:Rex amount:2", by=lair.two)
    assert "Rex · Down" in await lair.do("/damage target:Rex amount:6", by=lair.two)


async def test_first_law_hides_what_a_shot_and_a_save_need(mission):
    await mission.do("/combatant edit combatant:Drone hidden:True ballistic:5 toughness:2")
    for line in (
        "/attack target:Drone 1 dice:1 1",
        "/attack attacker:Drone 1 target:Vega dice:1 1",
    ):
        card = await mission.do(line)
        assert "needs" not in card and "[" not in card and "needs" in card.private_text


async def test_an_undone_secret_stays_out_of_the_report(lair):
    await lair.do(
        "/combatant add name:Rex", "/combatant edit combatant:Rex hidden:True hp:7919", "/undo"
    )
    for file in (await lair.do("/encounter report")).card.attachments:
        assert b"7919" not in await file.read()


async def test_a_rematch_is_no_way_to_read_anothers_hidden_sheets(lair):
    await lair.do("/combatant add name:Rex armor:9 hidden:True", "/encounter end")
    assert not (await lair.do("/encounter start rematch:True", by=lair.two)).private_text
    await lair.refuse("/encounter gm user:me", by=lair.two)
