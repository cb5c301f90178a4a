"""`/mission`, and missions played by buttons."""

import json
import re

import pytest

from bot.fight.missions.file import read_mission, ready_missions, write_mission
from bot.fight.queries.outcome import mission_ending
from bot.fight.state import stats_of

pytestmark = pytest.mark.usefixtures("read_here")

FILE = """name = "Last Stand"
game = "Dinosaur Cowboys"
briefing = "Hold **out**, @everyone."
rounds = 2
winner_at_limit = "posse"
map = "Fern Gulch"

[[combatants]]
name = "Tex"
side = "Posse"
at = "A5"
armor = 6
hp = 9
weapons = "Colt 3A 2D 2x1"

[[combatants]]
name = "Ripper"
count = 2
at = ["P5", "P6"]
armor = 6
hp = 5
weapons = ["Claws 2A 1D melee"]
program = "guard"
"""
TAPS = (
    "^Roll$",
    "^Strike",
    "nteract",
    "[Aa]ttack|[Ss]hoot",
    "[Rr]eload",
    "Move|moves",
    "Run the AIs",
    "End turn|Next",
)
MOVES = ("^Go to", "^Get within", "^Close in", "")


async def start(table, text):
    return await table.slash("mission start", file=("mission.toml", text.encode()))


def best(wishes, labels):
    return next(label for wish in wishes for label in labels if re.search(wish, label))


@pytest.mark.parametrize("name", ready_missions())
async def test_each_starts_with_one_command_and_survives_export(table, name):
    card = await table.do(f"/mission start name:{name}")
    fight = await table.fight()
    assert card.buttons[0] == "Begin" and card.card.attachments and not fight.gms
    assert all(c.owner == (None if c.program else table.one.id) for c in fight.combatants.values())
    data = await (await table.do("/mission export")).card.attachments[0].read()
    await table.press(await start(table, data.decode()), "Replace it")
    again = await table.fight()
    assert [(stats_of(c), c.at) for c in again.combatants.values()] == [
        (stats_of(c), c.at) for c in fight.combatants.values()
    ]
    assert (again.objectives, again.map.board) == (fight.objectives, fight.map.board)
    assert write_mission(again) == data.decode() and name in await table.do("/mission list")


@pytest.mark.parametrize("name", ["Raptors at the Ford", "The Relay"])
async def test_a_newcomer_wins_an_easy_one_by_buttons(table, name):
    await table.do("/encounter rules pictures:False")
    card = await table.press(await table.do(f"/mission start name:{name}"), "Begin")
    for _ in range(200):
        if ending := mission_ending(await table.fight()):
            break
        # One that has acted stays where it is.
        acted = "Fix" in card.buttons or " interacts with " in card
        label = best(TAPS, [b for b in card.buttons if b != "Move" or not acted])
        card = await table.press(card, label)
        if re.search("Move|moves", label):
            choice = best(MOVES, [option.label for option in card.menu("Move").options])
            stuck = choice.startswith("Name")
            card = await (
                table.do("/initiative next") if stuck else table.choose(card, "Move", choice)
            )
        assert not card.refused, f"{label}\n{card}"
    assert ending.winner in ("Posse", "Crew") and "End the fight" in card.buttons
    assert "Are you sure" not in await table.do("/mission start")


async def test_others_take_combatants_until_it_begins(table):
    briefing = await table.do("/mission start")
    assert briefing.buttons == ["Begin", "Take Tex", "Take Annie"]
    card = await table.press(briefing, "Take Annie", by=table.two)
    assert (await table.get("Annie")).owner == table.two.id and card.buttons == [
        "Begin",
        "Take Tex",
        "Undo",
    ]
    assert (await table.press(briefing, "Take Annie")).refused
    await table.press(briefing, "Begin")
    assert (await table.press(briefing, "Take Tex", by=table.two)).refused


async def test_a_rival_takes_a_whole_side(table):
    await table.press(
        await table.do("/mission start name:Showdown"), "Take Dustriders", by=table.two
    )
    owners = {(c.side, c.owner) for c in (await table.fight()).combatants.values()}
    assert owners == {("Marshals", table.one.id), ("Dustriders", table.two.id)}


@pytest.mark.parametrize(
    ("line", "outcome"), [('winner_at_limit = "posse"', "Victory for Posse"), ("", "A draw")]
)
async def test_the_limit_of_rounds_decides(table, line, outcome):
    briefing = await start(table, FILE.replace('winner_at_limit = "posse"', line))
    assert "Hold **out**, @everyone." in briefing
    card = await table.do("/initiative roll dice:9 2", "/initiative auto", "/initiative auto")
    assert f"{outcome}: round 2 is over" in card and card.buttons[0] == "End the fight"
    await table.refuse("/initiative auto")
    report = await table.do("/encounter report format:json")
    assert json.loads(await report.card.attachments[0].read())["rounds"] == 2
    await table.do("/encounter start rematch:True")
    assert await table.at("Ripper 2") == "P6" and not (await table.fight()).gms


async def test_no_deed_is_done_after_the_last_round(table):
    await start(
        table,
        FILE.replace("rounds = 2", "rounds = 1").replace('program = "guard"', 'side = "Wild"'),
    )
    await table.do(
        "/initiative roll dice:9 2", "/move to:B5", "/move to:O5 combatant:Ripper 1", "/move to:O6"
    )
    assert "round 1 is over" in await table.do("/move to:C5 combatant:Tex")
    assert await table.at("Tex") == "B5"


async def test_a_side_with_an_objective_does_not_win_by_standing_alone(table):
    await start(table, FILE + '[[objectives]]\nname = "Well"\nat = "B5"\n')
    assert "🏁" not in await table.do("/combatant remove combatant:Ripper", "/initiative roll")
    assert "Victory for Posse" in await table.do("/act action:interact")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: (
            "\n\n" + text.replace("hp =", "HP  =").replace("winner_at_limit", "Winner-At-Limit")
        ),
    ],
)
async def test_a_file_as_people_save_it_reads_the_same(table, saved):
    assert (await start(table, saved(FILE))).text == (
        await table.press(await start(table, FILE), "Replace it")
    ).text


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("hp = 9", "hp = nine", "line 13"),
        ("hp = 9", 'hp = "9"', "“hp” in combatants 1: it must be a whole number"),
        ("hp = 5", "hp = 0", "“hp” in combatants 2: hp goes from 1"),
        ("hp = 5", "helth = 5", "“helth” in combatants 2"),
        ("armor = 6\nhp = 9", "hp = 9", "Combatants 1: Tex needs the key “armor”"),
        ("rounds = 2", "rounds = 0", "“rounds”"),
        ("rounds = 2", "turns = 2", "“turns”: a mission has no such key"),
        ('map = "Fern Gulch"', "", "“map”: it is missing"),
        ("Fern Gulch", "Atlantis", "“map”: There is no ready-made map"),
        ('"A5"', '"A1"', "“at” in combatants 1: A1 is a wall"),
        ('"P6"', '"A5"', "Somebody else is at A5"),
        ('"P5", "P6"', '"P5"', "It needs 2 squares"),
        ('"posse"', '"Martians"', "“winner_at_limit”: Nobody is on the side"),
        ("Colt 3A 2D 2x1", "Colt", "“weapons” in combatants 1"),
        ("Dinosaur Cowboys", "Chess", "“game”"),
        ("rounds = 2", "version = 4", "newer Trailboss"),
        ("rounds = 2", "x = " + "[" * 5000, "not a mission in TOML"),
        ("rounds = 2", "#" * 200_000, "200,000 bytes"),
    ],
    ids=range(18),
)
async def test_a_bad_file_is_refused_with_its_line_or_key(table, old, new, said):
    refusal = await start(table, FILE.replace(old, new))
    assert refusal.refused and said in refusal and not (await table.record()).fight_id


async def test_any_fight_on_a_map_exports_but_not_a_rivals_hidden_numbers(gulch_map):
    await gulch_map.do(
        "/combatant edit combatant:Tex hidden:True mount:King mount_move:7 track:9 frail"
    )
    assert "hidden" in await gulch_map.refuse("/mission export", by=gulch_map.two)
    card = await gulch_map.do("/mission export")
    file = read_mission((await card.card.attachments[0].read()).decode())
    assert card.private and [(c.side, c.at) for c in file.combatants] == [
        ("Side 1", ["B2"]),
        ("Side 2", ["K2"]),
    ]


async def test_a_decided_mission_stays_decided(table):
    await start(
        table, FILE.replace('"posse"', '"wild"') + '[[objectives]]\nname = "Well"\nat = "B5"\n'
    )
    await table.do("/initiative roll dice:9 2", "/initiative auto", "/initiative auto")
    card = await table.do("/encounter show")
    assert "Victory for The wild" in card and card.buttons == ["End the fight"]
    assert "is decided" in await table.refuse("/act action:interact force:True")


async def test_a_side_that_is_cleared_away_has_lost(table):
    await start(table, FILE)
    assert "Victory for Posse" in await table.do(
        "/initiative roll", "/combatant remove combatant:Ripper", "/encounter end"
    )


async def test_a_newcomer_joins_the_side_of_its_kind(table):
    await table.do("/mission start name:The Relay", "/combatant add name:Spider program:rush")
    await table.do("/combatant add name:Zed", by=table.two)
    assert [(await table.get(name)).side for name in ("Spider", "Zed")] == ["Station", "Crew"]


async def test_with_no_enemy_left_an_ai_finishes_its_objective(table):
    goal = '[[objectives]]\nname = "Nest"\nside = "wild"\nat = "M6"\n'
    await start(table, FILE + goal)
    card = await table.do(
        "/initiative roll dice:9 2", "/damage target:Tex amount:9", "/initiative auto"
    )
    assert "Victory for The wild: every objective" in card
