"""Missions, maps and rosters, as files that people attach."""

from pathlib import Path

import pytest

from bot import limits
from bot.errors import UserError
from bot.fight.missions.file import read_mission
from bot.fight.missions.setup import plain_mission, set_up
from bot.fight.state import HouseRules
from bot.hosting.simulate import mission_at
from bot.play.uploads import mission_in
from tests.cogs.test_missions import FILE, start

FIXTURES = Path(__file__).parents[1] / "fixtures"
DOTTED = ".".join("a" * 45_000) + "=1"


def fight_of(text):
    return set_up(read_mission(text), 1, HouseRules()).fight


@pytest.mark.parametrize("command", ["map paste", "mission start"])
async def test_every_file_is_read_under_the_cap(table, monkeypatch, command):
    monkeypatch.setattr(limits, "READING_WAIT_SECONDS", 0)
    reply = await table.slash(command, file=("a.txt", FILE.encode()))
    assert reply.refused and reply.private and "far more time or memory" in reply


def test_so_is_the_simulators(monkeypatch):
    monkeypatch.setattr(limits, "READING_WAIT_SECONDS", 0)
    with pytest.raises(UserError, match="far more time or memory"):
        mission_at(str(FIXTURES / "missions/frozen-v1.toml"))


@pytest.mark.parametrize(
    "text", [DOTTED, ".".join(['"a"'] * 20_000) + "=1"], ids=["bare", "quoted"]
)
async def test_a_mission_that_is_one_dotted_key_is_refused(table, text):
    reply = await start(table, text)
    assert reply.refused and "far too many dots" in reply


async def test_the_bot_itself_reads_only_a_missions_values():
    text = await mission_in(f"A title\n```\n{FILE}```\n# {DOTTED}".encode())
    assert len(text) < 2 * len(FILE) and fight_of(text) == fight_of(FILE)


def test_the_frozen_mission_is_the_same_once_written_again():
    data = (FIXTURES / "missions/frozen-v1.toml").read_bytes()
    assert fight_of(plain_mission(data)) == fight_of(data.decode())


async def test_the_frozen_mission_that_carries_its_game_is_played_by_it(table):
    await table.do(f"/mission start file:{FIXTURES / 'missions/frozen-v2.toml'}")
    raider = await table.get("Raider 2")
    assert (raider.stats, str(raider.at)) == ({"guard": 5, "hp": 5, "grit": 2}, "P6")
    assert "Guard 5" in await table.do("/map remove", "/attack attacker:Mara target:Raider 2")


async def test_a_mission_from_a_word_processor_starts_and_keeps_its_difficulty(table):
    typed = f'Last Stand\n\ndifficulty = "Hard"\n{FILE}hidden = False\n'
    assert not (await start(table, typed.replace('= "', "=\xa0“").replace('"\n', "”\n"))).refused
    card = await table.do("/mission export")
    assert read_mission((await card.card.attachments[0].read()).decode()).difficulty == "Hard"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("armor", "armour"),
        ("armor", "AR"),
        ("hp", "Hit points"),
        ("count", "qty"),
        ("side", "team"),
        ("weapons", "weapon"),
        ('weapons = ["Claws 2A 1D melee"]', 'melee_weapon = "Claws 2A 1D"'),
    ],
)
def test_a_mission_takes_the_names_that_a_roster_does(old, new):
    assert fight_of(FILE.replace(old, new)) == fight_of(FILE)


def test_numbered_weapons_go_in_their_order():
    file = read_mission(FILE.replace('weapons = "', 'weapon_2 = "Bow 1A 1D ranged"\nweapon_1 = "'))
    assert file.combatants[0].weapons == "Colt 3A 2D 2x1; Bow 1A 1D ranged"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("hp = 5", "helth = 5", "Did you mean hp?"),
        ("hp = 5", "wounds = 5", "Did you mean hp?"),
        ("program", "porgram", "has no such key. Did you mean program?"),
        ("hp = 5", 'colour = "red"', "Choose from name, side"),
        ("hp = 5", "hp = 5\nhealth = 6", "“health” in combatants 2: it gives hp a second time"),
        ("[[combatants]]", "[[combatant]]", "Did you mean combatants?"),
        ("[[combatants]]", "[combatants]", "[ ] in place of [[ ]]"),
        ("rounds = 2", "rounds = 101", "“rounds”: it must be at most 100."),
        ("rounds = 2", "objectives = [1]", "Objectives 1: it must be a table"),
        ('["Claws 2A 1D melee"]', "[{a = 1}]", "“weapons” in combatants 2: it must be text"),
        ('"guard"', '"gaurd"', "“program” in combatants 2: The bot has no program “gaurd”. Did"),
        ('"guard"', '"sulk in a corner"', "Choose from cover and fire, rush, guard"),
    ],
)
def test_a_slip_in_a_mission_is_named(old, new, said):
    with pytest.raises(UserError) as refused:
        plain_mission(FILE.replace(old, new).encode())
    assert said in refused.value.message


async def test_an_unknown_program_is_refused_with_the_nearest(table):
    reply = await start(table, FILE.replace("guard", "gaurd"))
    assert reply.refused and "Did you mean guard?" in reply


@pytest.mark.parametrize("command", ["map paste", "mission start"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
async def test_a_file_that_is_not_utf8_says_so(table, command, encoding):
    text = ("…" if encoding == "cp1252" else "...") + ".....\n"
    reply = await table.slash(command, file=("a.txt", (text * 8).encode(encoding)))
    assert reply.refused and "not UTF-8" in reply


async def test_a_markdown_table_is_the_same_map(table):
    rows = ["ABCDEFGH", ["---"] * 8, "#.......", *["........"] * 7]
    text = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    await table.slash("map paste", file=("map.md", text.encode()))
    assert (await table.fight()).map.board.rows == tuple(rows[2:])


async def test_an_open_document_roster_is_imported(table):
    data = (FIXTURES / "rosters/calc-posse.ods").read_bytes()
    await table.slash("roster import", name="Gang", file=("posse.ods", data))
    await table.do("/roster deploy name:Gang")
    assert (await table.get("Doc Dusty")).hp == 7
