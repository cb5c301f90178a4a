"""Game files that are unlike ours: their words stay text, and keep hidden numbers hidden."""

import re

import pytest

from bot.errors import UserError
from bot.fight import games
from tests.cogs.test_game_file import forget_added_games

GAME = """
version = 1
name = "Odd"
stats.guard = { min = 1, max = 9 }
weapon_stats.shots = { min = 1, max = 10 }
rolls.fire = { die = 6, dice = { Shots = "weapon.shots" }, needs = 4 }
values.damage = "fire.successes"
"""
MARKED = """
credit = "<i>"
turns = { order = "phases", slots = ["<i>", "Main"] }
actions.duck = { slot = "<i>" }
players = { phase = "<i>" }
card = { headline = "{damage} <i>", damage = "<i>", short = "<i>" }
tracks = { losses = { "<i>" = ["Limp"] }, kinds = { weak = { first = 1, loses = ["<i>"] } } }
weapon_traits.odd = "<i>"
"""


@pytest.fixture
async def start(table):
    async def started(text):
        await table.do(
            f"/encounter start game:{games.add_game(text).key}",
            "/combatant add name:Ada hp:20 stats:Guard 3 weapons:Gun Shots 2",
            "/combatant add name:Bo hp:20 stats:Guard 7",
        )

    yield started
    forget_added_games()


@pytest.mark.parametrize(
    "text",
    [
        GAME + 'card.headline = "{damage} past Guard {target.guard}"',
        GAME + 'values.wall = "target.guard"\ncard.notes = { "Guard {wall} holds" = 1 }',
        GAME.replace('"weapon.shots" }', '"weapon.shots + 7", Guard = "-target.guard" }'),
    ],
    ids=["headline", "note", "dice"],
)
async def test_a_files_words_keep_a_hidden_stat_hidden(table, start, text):
    await start(text)
    attack, told = "/attack attacker:Ada target:Bo dice:6 1", r"Guard 7|7 Guard"
    assert re.search(told, (await table.do(attack)).text)
    await table.do("/undo", "/combatant edit combatant:Bo hidden:True")
    card = await table.do(attack)
    assert "1 hit · 1 damage" in card and not re.search(told, card.text), card
    assert not re.search(told, (await table.do("/undo")).text)


async def test_a_files_words_stay_text(table, start):
    await start(GAME.replace('"Odd"', '"Odd <i>"') + MARKED)
    await table.do("/combatant add name:Cy stats:Guard 1 track:8 weak", "/initiative roll")
    card = await table.do("/attack attacker:Ada target:Cy dice:6 6")
    await table.press(card, "Fix")
    await table.do("/initiative show", "/roster save name:Mine")
    _, markdown, _ = (await table.do("/encounter report")).card.attachments
    shown = [(await markdown.read()).decode()]
    shown += [
        e.description or "" for m in table.channel.history(viewer=table.one) for e in m.embeds
    ]
    assert r"\<i\>" in "".join(shown) and "<i>" not in "".join(shown).lower()


async def test_table_dice_may_fill_a_later_roll_of_a_bigger_die(table, start):
    hurt = 'rolls.hurt = { die = 20, dice = "fire.successes" }'
    await start(GAME.replace('"fire.successes"', '"hurt.total"') + hurt)
    assert "d6 has no 15" in await table.refuse("/attack attacker:Ada target:Bo dice:15 1 6")
    assert "15 damage" in await table.do("/attack attacker:Ada target:Bo dice:6 1 15")


async def test_a_stat_written_as_a_bare_sign_and_a_blank_hero(table, start):
    await start(GAME.replace("max = 9", 'max = 9, written = "+{}"') + 'help.hero = " "')
    await table.do("/help", "/combatant add name:Cy stats:+3")
    assert (await table.get("Cy")).stats == {"guard": 3}


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ('actions.duck = { only_if = "1 / did.attack" }', "divides by 0"),
        ('mounts = { loses = "bite" }', "bite isn't one of the tracks' losses"),
    ],
)
def test_what_would_fail_in_play_is_refused_in_the_file(more, said):
    with pytest.raises(UserError, match=said):
        games.checked_game(GAME + more)


async def test_a_late_fix_is_refused_if_a_later_attack_read_what_it_changes(table, start):
    await start(
        GAME.replace('"weapon.shots" }', '"weapon.shots", Vigour = "attacker.hp / 20" }').replace(
            "needs = 4", 'needs = "4 + cover"'
        )
    )
    first = await table.do("/attack attacker:Ada target:Bo dice:4 1 1")
    await table.do("/attack attacker:Bo target:Ada weapon:Shots 1 dice:1")
    menu = await table.press(first, "Fix")
    menu = await table.choose(menu, "Modifiers", "Target in cover")
    assert "a later change depends on it" in await table.press(menu, "Apply")


async def test_an_objective_with_no_side_is_the_players(table, start):
    await start(GAME + 'actions.hack = { objective = "needed" }')
    await table.do("/objective add name:Door", "/combatant edit combatant:Bo ai:True")
    refusal = await table.refuse("/act action:hack combatant:Bo objective:Door force:True")
    assert "an objective for the players" in refusal
