"""A roster in the place of a mission's players, and how hard that makes it."""

import re
from pathlib import Path

import pytest

from bot.errors import UserError
from bot.fight.missions.file import read_mission, write_mission
from bot.fight.missions.setup import plain_mission, set_up
from bot.fight.state import HouseRules
from bot.play import playtests
from bot.practice.text import card_text

OPEN_TRAIL = Path(__file__).parents[1] / "fixtures" / "missions" / "frozen-v3-players.toml"
FORD = "/mission start name:Raptors at the Ford"
SHOWDOWN = "/mission start name:Showdown"

pytestmark = pytest.mark.usefixtures("read_here", "no_workers")


@pytest.fixture(autouse=True)
def few_games(no_ratings, monkeypatch):
    monkeypatch.setattr(playtests, "_QUICK_AT_ONCE", 2)
    monkeypatch.setattr(playtests, "_QUICK_GAMES", 4)
    monkeypatch.setattr(playtests, "_QUICK_FEWEST", 4)


async def side(table, name):
    return {c.name: c for c in (await table.fight()).combatants.values() if c.side == name}


async def keep(table, name, *lines, by=None):
    await table.do(*lines, f"/roster save name:{name} wounds:True", "/encounter end", by=by)


def latest(table):
    return card_text(table.channel.history()[-1], table.names)


async def test_a_larger_roster_takes_the_players_side_and_squares(table):
    await table.do(f"{FORD} roster:sample posse")
    posse = await side(table, "Posse")
    assert [str(c.at) for c in posse.values()][:2] == ["E5", "D8"]
    assert len({c.at for c in posse.values()}) == 3 and posse["Tex"].mount == "King"
    assert {(c.owner, c.deployed.roster) for c in posse.values()} == {
        (table.one.id, "Sample posse")
    }
    assert re.search(r"(Easy|Fair|Hard)\W* for Posse, .* won \d+% of 4", latest(table))
    assert (await table.fight()).mission.key == "ready:Raptors at the Ford"


async def test_the_menu_brings_the_pressers_own_roster_with_its_wounds(table):
    kid = "/combatant add name:Kid armor:2 hp:5 weapons:Twig 1A 1D melee"
    await keep(table, "Loner", kid, "/damage target:Kid amount:4", by=table.two)
    briefing = await table.do(FORD)
    assert "⚖" not in briefing
    assert "no roster for" in await table.choose(briefing, "Bring", "One of my own")
    own = await table.choose(briefing, "Bring", "One of my own", by=table.two)
    assert own.private
    card = await table.choose(own, "Your rosters", "Loner", by=table.two)
    assert "HP 1/5" in card and re.search(r"Hard\W* for Posse, .* won 0%", latest(table))
    assert [(c.name, str(c.at), c.owner) for c in (await side(table, "Posse")).values()] == [
        ("Kid", "E5", table.two.id)
    ]

    await table.restart()
    assert (await table.press(card, "Rest first")).refused
    card = await table.press(card, "Rest first", by=table.two)
    assert not (await table.get("Kid")).wounds and "Rest first" not in card.buttons
    card = await table.choose(card, "Bring", "Sample raptors", by=table.two)
    posse = await side(table, "Posse")
    assert len(posse) == 6 and [str(c.at) for c in posse.values()][:2] == ["E5", "D8"]
    await table.press(card, "Undo", by=table.two)
    assert list(await side(table, "Posse")) == ["Kid"]
    await table.press(briefing, "Begin", by=table.two)
    assert "has begun" in await table.choose(briefing, "Bring", "Sample posse", by=table.two)
    await table.do("/damage target:Kid amount:1")
    report = await table.do("/encounter report")
    assert "Kid" in report and "Annie" not in report and len(report.card.attachments) == 3


async def test_a_roster_that_does_not_fit_changes_nothing(table):
    await keep(table, "Bare", "/combatant add name:Nobody hp:3")
    assert "is for First Law" in await table.refuse(f"{FORD} roster:Sample crew")
    assert "Nobody has no" in await table.refuse(f"{FORD} roster:Bare")
    await table.refuse(f"{FORD} roster:Zzyzx")
    assert "The Relay" in await table.do("/mission start roster:Sample crew")


async def test_rivals_bring_a_posse_each_or_give_a_side_to_the_bot(table):
    card = await table.do(f"{SHOWDOWN} roster:Sample posse")
    assert [b for b in card.buttons if "Bot" in b] == ["Bot plays Dustriders"]
    assert (await table.press(card, "Bot plays Dustriders", by=table.two)).refused
    both = await table.choose(card, "Bring", "Sample raptors", by=table.two)
    assert re.search(r"Marshals won \d+% and Dustriders won \d+% of 4", latest(table))
    assert {c.owner for c in (await side(table, "Dustriders")).values()} == {table.two.id}
    assert "no side left" in await table.choose(both, "Bring", "Sample p", by=table.seat("Third"))
    assert (await table.press(card, "Bot plays Dustriders")).refused
    await table.press(both, "Undo", by=table.two)

    given = await table.press(card, "Bot plays Dustriders")
    assert "The bot plays Dustriders" in given and not [b for b in given.buttons if "Bot" in b]
    fight = await table.fight()
    assert all(map(fight.plays_itself, (await side(table, "Dustriders")).values()))


async def test_a_file_leaves_its_players_to_a_roster(table):
    card = await table.do(f"/mission start file:{OPEN_TRAIL}")
    assert "choose a posse" in card and "Begin" not in card.buttons
    assert "needs a posse" in await table.refuse("/initiative roll")
    again = read_mission(write_mission(await table.fight()))
    assert (again.version, again.players) == (3, read_mission(OPEN_TRAIL.read_text()).players)
    card = await table.choose(card, "Bring", "Sample posse")
    assert len(await side(table, "Drovers")) == 3
    assert read_mission(write_mission(await table.fight())).version == 1
    assert not (await table.press(card, "Begin")).refused


async def test_a_roster_that_is_deployed_there_takes_that_side_and_its_squares(table):
    await table.do(f"/mission start file:{OPEN_TRAIL}", "/roster deploy name:Sample posse")
    assert len(await side(table, "Drovers")) == 3
    assert (await table.at("Tex"), await table.at("Annie")) == ("E5", "D8")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"D8"', '"L5"', "Somebody else is at L5"),
        ('"D8"', '"Z99"', "Z99"),
        ('["E5", "D8"]', "[]", "at"),
        ('at = ["L5", "M6"]', "", "Ripper 1 has none"),
        ('program = "rush"', "", "needs a program"),
    ],
)
def test_a_mistake_in_the_players_table_is_named(old, new, said):
    with pytest.raises(UserError, match=f"(?si)players.*{said}"):
        plain_mission(OPEN_TRAIL.read_text().replace(old, new).encode())


def test_objectives_and_the_limit_may_be_for_the_side_that_is_left_open():
    text = OPEN_TRAIL.read_text().replace("rounds = 8", 'winner_at_limit = "drovers"')
    fight = set_up(read_mission(f'{text}[[objectives]]\nname = "Gate"'), 1, HouseRules()).fight
    assert fight.mission.winner_at_limit == fight.objectives[0].side == "Drovers"


async def test_hidden_numbers_make_no_difference_to_the_briefing(table, tmp_path):
    said = set()
    for hp in (1, 900):
        path = tmp_path / "hidden.toml"
        path.write_text(OPEN_TRAIL.read_text().replace("hp = 6", f"hp = {hp}\nhidden = true"))
        await table.do(f"/mission start file:{path} roster:Sample posse")
        said.add(next(m for m in map(str, public(table)) if "⚖" in m))
        await table.do("/encounter end")
    assert len(said) == 1 and "stand-ins" in said.pop()


def public(table):
    shown = (m for m in reversed(table.channel.history()) if not m.flags.ephemeral)
    return [card_text(m, table.names) for m in shown]


async def test_the_mission_begins_while_its_playtest_is_stuck(table, no_workers):
    no_workers.most = 0
    table.practice.wait_for_playtests(False)
    card = await table.do(f"{FORD} roster:Sample posse")
    assert "no need to wait" in card
    assert not (await table.press(card, "Begin")).refused and no_workers.running == 1
