"""Ambushers and late arrivals. Player one is the GM or the mission's author, and two plays.

For a longer run of the random games: `AMBUSH_SEEDS=50 pytest tests/cogs/test_ambushes.py`.
"""

import os
import random
import re
from pathlib import Path

import pytest

from bot.practice.text import controls
from tests.cogs.test_hidden import everything_in, press_something
from tests.table import LoadedDice

pytestmark = pytest.mark.usefixtures("read_here")

SEEDS = int(os.environ.get("AMBUSH_SEEDS", "1"))
FROZEN = Path(__file__).parents[1] / "fixtures" / "missions" / "frozen-v3-reserves.toml"
# Nothing west of the wall in the top rows has sight of the east's. The way round is by row 8.
ROWS = ("......#.....",) * 6 + ("............",) * 2
STATS = "armor:6 hp:30 weapons:Claws 2A 1D melee"
LURKER = f"/ambush add name:Lurker {STATS} side:Beasts program:rush"
MISSION = """name = "Quiet"
game = "{game}"
rounds = 6
map = '''
{map}'''
[[combatants]]
name = "Tex"
side = "Posse"
at = "A1"
hp = 30
{stats}
[[combatants]]
name = "Ripper"
count = 2
side = "Beasts"
at = ["D1", "E3"]
hp = 8
program = "rush"
{stats}
"""
RESERVE = '[[combatants]]\nname = "Ripper"\nside = "Beasts"\nhp = 9\nprogram = "rush"\n{stats}\n'
GAMES = {
    "Dinosaur Cowboys": 'armor = 6\nweapons = "Colt 3A 1D 2x1; Knife 1A 1D melee"',
    "First Law": 'weapons = "Colt 3A"',
    "Barrow Blades": 'weapons = "Sword melee"',
}


def mission_text(*reserves, game="Dinosaur Cowboys"):
    text = MISSION + "".join(f"{RESERVE}{keys}\n" for keys in reserves)
    return text.format(game=game, stats=GAMES[game], map="\n".join(ROWS))


async def upload(table, text):
    return await table.slash("mission start", file=("mission.toml", text.encode()))


async def names(table):
    return [c.name for c in (await table.fight()).combatants.values()]


@pytest.fixture
async def wall(table):
    """Tex is player two's, at E5, and goes first. The Ripper is the GM's."""
    await table.do("/encounter start")
    await table.lay_out(*ROWS)
    await table.do(
        "/combatant add name:Tex armor:6 hp:30 move:9 weapons:Colt 3A 2D 2x1 player:@Player 2",
        f"/combatant add name:Ripper {STATS} side:Beasts",
        "/map place combatant:Tex at:E5",
        "/map place combatant:Ripper at:A1",
        "/initiative roll dice:10 5",
    )
    return table


async def test_a_move_finds_an_ambusher_and_undo_hides_it_again(wall):
    added = await wall.do(f"{LURKER} at:H1")
    assert added.private and "in ambush at H1" in added
    await wall.restart()
    moved = await wall.do("/move to:H7", by=wall.two)
    assert "Tex moves" in moved and "Ambush! Lurker breaks cover" in moved
    assert await wall.at("Lurker") == "H1" and "Lurker" in await wall.order()
    await wall.do("/undo", by=wall.two)
    assert "Lurker" not in await names(wall) and "Lurker" in await wall.do("/ambush list")
    await wall.do("/redo", "/encounter end", "/encounter start rematch:True")
    assert await names(wall) == ["Tex", "Ripper"] and "H1" in await wall.do("/ambush list")


@pytest.mark.parametrize("program", ["", "program:rush"])
async def test_with_no_side_it_joins_the_other_enemies_who_do_not_find_it(wall, program):
    await wall.do("/map place combatant:Ripper at:J1", f"/ambush add name:Cat hp:5 at:H1 {program}")
    assert "Ambush!" not in await wall.do("/move to:D5", by=wall.two)
    await wall.do("/ambush spring combatant:Cat")
    assert (await wall.get("Cat")).side == "Beasts"


async def test_sight_on_the_way_is_enough_and_it_gives_way_on_its_square(table):
    await table.do("/encounter start")
    await table.lay_out("........", "###.####", "###.####", "###.####", *["########"] * 4)
    await table.do(
        "/combatant add name:Tex armor:6 hp:30 move:9 player:@Player 2",
        "/map place combatant:Tex at:A1",
        "/initiative roll",
        f"{LURKER} at:D4",
    )
    assert "Ambush!" in await table.do("/move to:H1", by=table.two)
    await table.do("/undo")
    await table.do("/move to:D4", by=table.two)
    assert (await table.at("Tex"), await table.at("Lurker")) == ("D4", "D3")
    assert (await table.get("Tex")).contacts


async def test_a_secret_is_no_step_of_undo_and_outlasts_one(wall):
    moved = await wall.do("/move to:D5", by=wall.two)
    await wall.do(f"{LURKER} at:H1 I1 count:2")
    await wall.press(moved, "Undo", by=wall.two)
    assert await wall.at("Tex") == "E5"
    listed = await wall.do("/ambush edit combatant:Lurker (2) at:K2 hp:7 name:Boss arrives:2")
    assert "in ambush at K2, from round 2" in listed and "7/7" in listed
    assert "Lurker" not in await wall.do("/ambush remove combatant:lurk")
    assert list(await wall.suggest("ambush spring", "combatant")) == ["Boss"]
    sprung = await wall.do("/ambush spring combatant:Boss")
    assert not sprung.private and "Ambush! Boss breaks cover" in sprung


async def test_it_comes_on_when_it_acts_with_or_without_a_map(wall):
    await wall.do(f"{LURKER} at:H1")
    await wall.refuse("/move combatant:Lurker to:H2", by=wall.two)
    too_far = await wall.refuse("/move combatant:Lurker to:A8")
    assert too_far.buttons == ["Bring Lurker on"]
    await wall.do("/map remove")
    attack = await wall.do("/attack attacker:Lurker target:Tex")
    assert "Ambush!" in attack and (await wall.get("Lurker")).last
    assert "from hiding" in await wall.press(attack, "Fix")


async def test_an_arrival_acts_in_its_round_even_if_it_rolls_above_the_turn(wall):
    await wall.do(f"{LURKER} arrives:2 count:2", "/initiative next")
    wall.load(12)
    assert "Lurker 1 and Lurker 2 arrive" in await wall.do("/initiative next")
    await wall.do("/initiative next")
    assert await wall.turn() == (2, "Lurker")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (LURKER, "needs a square"),
        (f"{LURKER} at:A5", "Tex has sight of A5"),
        (f"{LURKER} at:G1", "is a wall"),
        (f"{LURKER} at:H1 H2", "one square"),
        (f"{LURKER} arrives:1", "still to come"),
        (f"{LURKER} arrives:0", "arrives"),
        (f"{LURKER} arrives:2 count:99", "100 combatants"),
        ("/ambush remove combatant:Tex", "Nobody that you know of"),
    ],
)
async def test_slips_are_refused(wall, line, said):
    assert said in await wall.refuse(line)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("arrives = 7", "last round is 6"),
        ('arrives = "3"', "arrives = 3"),
        ('ambush = "yes"', "ambush = true"),
        ("ambush = true", "to hide on"),
        ("ambsuh = true", "ambush"),
    ],
)
async def test_a_bad_key_is_named(table, keys, said):
    reply = await upload(table, mission_text(keys))
    assert reply.refused and said in reply


async def test_when_the_last_in_sight_falls_the_mission_waits_for_the_rest(table):
    await upload(table, mission_text('ambush = true\nat = "H1"', "arrives = 3"))
    await table.do("/initiative roll dice:10 5")
    assert "Ambush! Ripper 3 breaks cover" in await table.do("/damage target:Ripper amount:99")
    await table.do("/map place combatant:Ripper 3 at:A3")
    table.load(12, 12, 12)
    await table.do("/damage target:Ripper 3 amount:8")
    lull = await table.do("/attack attacker:Tex target:Ripper 3 weapon:Colt")
    assert any(re.match("End turn|Next", label) for label in lull.buttons)
    assert "Victory" not in lull and "not over" in lull and "not over" in await table.tracker()
    card = await table.do("/encounter show", by=table.two)
    assert "End the fight" not in card.buttons and "Victory" not in card
    await table.refuse("/playtest", by=table.two)
    assert "Ripper 4 arrives" in await table.do("/initiative next", "/initiative next")
    assert "Victory for Posse" in await table.do("/damage target:Ripper 4 amount:99")


async def test_only_its_author_exports_or_playtests_a_missions_reserves(table, no_workers):
    await upload(table, FROZEN.read_text())
    reserves = (await table.fight()).reserves
    assert [(one.arrives, one.ambush) for one in reserves] == [(None, True), *[(3, False)] * 2]
    await table.do("/encounter gm user:@Player 2")
    theirs = await table.do("/mission export", by=table.two)
    assert not re.search(b"Harlan|version = 3", await theirs.card.attachments[0].read())
    assert "Harlan" not in await table.do("/playtest games:10", by=table.two)
    assert "Harlan" not in await table.do("/playtest mission:Smoke games:10")
    tested = await table.do("/playtest games:10")
    assert tested.private and "Harlan" in tested
    own = await table.do("/mission export")
    text = (await own.card.attachments[0].read()).decode()
    assert own.private and "version = 3" in text
    await table.do("/encounter end")
    await upload(table, text)
    assert (await table.fight()).reserves == reserves


LINES = [
    *("/move to:{square}", "/move to:{square}", "/move to:H1", "/move to:Ripper 3"),
    *("/attack target:Ripper 1", "/attack target:Ripper 3", "/attack attacker:Ripper target:Tex"),
    *("/odds target:Ripper 2", "/map show combatant:Tex", "/map export", "/mission export"),
    *("/initiative auto", "/initiative next", "/initiative show", "/encounter show"),
    *("/undo", "/redo", "/encounter report format:json", "/playtest games:10 seed:1"),
    *("/combatant add name:Ripper", "/combatant show combatant:Ripper 3", "/ambush list"),
    *("/ambush spring combatant:Ripper", "/ambush remove combatant:Ripper"),
    "/map terrain squares:H1 kind:rough",
]
SECRETS = [
    "/ambush add name:Ripper {stats} side:Beasts program:rush at:H1 L1 count:2",
    "/ambush add name:Rider {stats} arrives:5",
    "/ambush edit combatant:Ripper at:I2",
    "/ambush remove combatant:Rider",
]
SUGGESTIONS = [("attack", "target"), ("move", "to"), ("ambush spring", "combatant")]


async def walk(table, game, seed, *, gm, ambushed):
    """All that player two is shown until anybody comes on, in a channel of its own."""
    rng, plots = random.Random(seed), random.Random(seed)
    table.channel = table.practice.channel = table.server.create_text_channel("walk")
    table.dice.roll = LoadedDice(seed).roll
    reserves = ('ambush = true\nat = "H1"', "arrives = 4") * (ambushed and not gm)
    await upload(table, mission_text(*reserves, game=game))
    await table.do("/combatant edit combatant:Tex player:@Player 2")
    await table.do(*["/encounter gm user:@Player 1"] * gm, "/initiative roll")
    stats, transcript = "hp:9" + " armor:6" * ("armor" in GAMES[game]), []
    for step, line in enumerate(rng.sample(LINES, len(LINES))):
        if gm and ambushed and step % 3 == 0:
            await table.say((plots.choice(SECRETS) if step else SECRETS[0]).format(stats=stats))
        square = f"{rng.choice('ABCDEF')}{rng.randint(1, 7)}"
        await table.say(line.format(square=square), by=table.two)
        if not (await table.fight()).arrived:  # or Undo might hide one that has been seen
            await press_something(table, rng)
        fight = await table.fight()
        if fight.arrived or all(c.down for c in fight.combatants.values() if c.ai):
            break
        seen = [line, await table.suggest(*rng.choice(SUGGESTIONS), by=table.two)]
        messages = table.channel.history(viewer=table.two)
        for message in messages[-3:]:
            seen += await everything_in(message, table.names)
            seen += [re.sub(r"\d{9,}", "", item.custom_id) for item in controls(message)]
        transcript.append(seen)
        stored, kept = table.env.backend.messages[table.channel.id], {m.id for m in messages[-4:]}
        for old in stored.keys() - kept:  # reading a long history is slow
            del stored[old]
    assert bool(fight.reserves) == ambushed
    return transcript


@pytest.mark.parametrize("seed", range(2 * SEEDS))
async def test_no_card_differs_from_the_same_game_without_them(table, no_workers, seed):
    game, gm = list(GAMES)[seed % len(GAMES)], bool(seed % 2)
    ambushed = await walk(table, game, seed, gm=gm, ambushed=True)
    plain = await walk(table, game, seed, gm=gm, ambushed=False)
    assert ambushed and len(plain) >= len(ambushed)
    for one, other in zip(ambushed, plain, strict=False):
        assert one == other


async def test_a_fix_takes_back_the_ambush_that_its_attack_set_off(wall):
    await wall.do(f"{LURKER} at:H1", "/combatant edit combatant:Ripper hp:3")
    wall.load(6, 1, 2)
    shot = await wall.do("/attack target:Ripper range:medium", by=wall.two)
    assert "Ambush!" in shot
    menus = await wall.press(shot, "Fix", by=wall.two)
    menus = await wall.choose(menus, "Modifiers", "Target in cover", by=wall.two)
    await wall.press(menus, menus.buttons[0], by=wall.two)
    assert await names(wall) == ["Tex", "Ripper"] and not (await wall.get("Ripper")).down


async def test_a_gms_secrets_do_not_pass_to_a_new_gm_in_a_rematch(wall):
    await wall.do(
        "/ambush add name:Boss armor:6 hp:77 hidden:True arrives:2",
        *(f"{LURKER} at:H1", "/ambush spring combatant:Boss", "/encounter end"),
    )
    await wall.do("/encounter start rematch:True", by=wall.two)
    assert (await wall.fight()).gms == (wall.one.id,)
    await wall.do("/encounter end")
    await wall.do("/encounter start rematch:True", by=wall.two)
    assert (await wall.fight()).gms == (wall.two.id,) and not (await wall.fight()).reserves


async def test_one_that_has_come_on_goes_to_the_next_fight_with_its_wounds(wall):
    await wall.do(f"{LURKER} at:H1", "/ambush spring combatant:Lurker")
    ended = await wall.do("/damage target:Lurker amount:6", "/encounter end")
    await wall.press(ended, "Next fight")
    assert (await wall.get("Lurker")).wounds == 6 and not (await wall.fight()).reserves


async def test_a_gm_who_is_forgotten_leaves_their_ambush_to_the_other(wall):
    await wall.do(f"{LURKER} at:H1", "/encounter gm user:@Player 2")
    await wall.press(await wall.do("/forget scope:me"), "Delete")
    assert "Lurker" in await wall.do("/ambush list", by=wall.two)


async def test_the_first_one_gives_its_side_to_the_next(table):
    await table.do("/encounter start", "/combatant add name:Tex armor:6 hp:9 player:@Player 2")
    await table.do(f"/ambush add name:Cat {STATS} program:rush", f"/ambush add name:Dog {STATS}")
    await table.do("/ambush spring combatant:Cat", "/ambush spring combatant:Dog")
    assert (await table.get("Dog")).side == "The wild"
