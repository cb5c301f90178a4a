"""Seeded damage to game files and formulas, and random play of random games.

For a longer run, set TRAILBOSS_FUZZ to a range of seeds, such as 0-500.
"""

import os
import random
import re
from contextlib import suppress

import discord
import pytest

from bot.errors import UserError
from bot.fight import games
from bot.fight.games.explaining import explained
from bot.practice.text import controls
from bot.rules.formulas import read_formula
from tests.cogs.test_game_file import forget_added_games
from tests.fight.random_games import formula, posse, random_game

each_seed = pytest.mark.parametrize(
    "seed", range(*map(int, os.environ.get("TRAILBOSS_FUZZ", "0-6").split("-")))
)
SCRAPS = [
    *"\"'[]{}=.,#\n\\()-+*/“”\0\ufeff²٣İ",
    *("0", "-1", "101", "9" * 30, "1e9", "0.5", "true", "[]", "{}", '""', "1979-05-27", "'''"),
    *("face", "needs", "damage", "hit.total", "target.", "if", "not", "min(", "/ 0", "{damage}"),
    *("hp", "melee", "attack", "based_on", "\\u0000", "@everyone", "x" * 70),
]


@pytest.fixture(autouse=True)
def _forgotten():
    yield
    forget_added_games()


def damaged(rng, text):
    pieces = re.findall(r"\w+|.", text, re.DOTALL)
    for _ in range(rng.choice([1, 1, 2, 4])):
        at = rng.choice([n for n, piece in enumerate(pieces) if piece != " "] or [0])
        new = rng.choice([rng.choice(SCRAPS), rng.choice(pieces or [""]), ""])
        pieces[at : at + rng.choice([0, 1, 1, 1, 3])] = [new]
    return "".join(pieces)


@each_seed
def test_a_damaged_file_is_a_game_or_a_refusal_that_says_where(seed):
    rng = random.Random(seed)
    ours = [re.sub(r"(?m)#.*", "", game.text) for game in games.GAMES.values()]
    for _ in range(25):
        text = damaged(rng, rng.choice([*ours, random_game(rng, "Any"), random_game(rng, "Any")]))
        try:
            assert explained(games.checked_game(text))
        except UserError as refusal:
            assert re.match(r"(At line|Line) \d+|At |The key |This game is in", refusal.message)


@each_seed
def test_a_damaged_formula_is_a_number_or_a_refusal(seed):
    rng = random.Random(seed)
    for _ in range(150):
        with suppress(UserError):
            read = read_formula(damaged(rng, formula(rng, ["a", "b.c"], 3)))
            assert type(read.value({name: rng.randint(-3, 3) for name in read.names})) is int


@each_seed
async def test_a_random_game_is_played_by_random_presses(table, seed):
    """Whatever the latest card offers must work, or be a question with a way on."""
    rng = random.Random(seed)
    game = games.add_game(random_game(rng, "Anything"))
    await table.do("/encounter start game:Anything", *["/map new size:8x8 seed:1"] * (seed % 3 > 0))
    program = rng.choice(["tactician", "rush", "snipe", "guard", "cover and fire"])
    lines = posse(rng, game, "Ann|; side: A", "Bo|; side: A", f"Imp x2|; program: {program}")
    assert not (pasted := await table.paste(lines)).refused, f"{lines}\n{pasted}"
    card, played = await table.do("/initiative roll"), []
    for _ in range(25):
        offered = [c for c in controls(card.card) if not c.disabled and c.custom_id]
        if not (offered := [c for c in offered if getattr(c, "label", "") not in SKIPPED]):
            card = await table.do("/encounter show")
            continue
        (control,) = rng.choices(offered, [1 + 3 * isinstance(c, discord.Button) for c in offered])
        if isinstance(control, discord.Button):
            played.append(control.label)
            answer = await table.press(card, control.label)
        else:
            played.append(rng.choice(control.options).label)
            answer = await table.choose(card, control.placeholder, played[-1])
        assert not answer.refused or answer.buttons, f"{played}\n{card}\n{answer}"
        assert "can do no more" not in answer and not (answer.card and answer.pings)
        card = answer if answer.card else await table.do("/encounter show")
    assert (await table.record()).revision > 6, f"{played}\n{card}"
    await table.do("/encounter report")


SKIPPED = ("End the fight", "Cancel", "Undo", "Type a square")
