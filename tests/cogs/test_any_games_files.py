"""Sheets, rosters and missions in a server's own games, as those change and go."""

import tomllib

import pytest

from bot.errors import UserError
from bot.fight.games import GAMES, checked_game, game_of
from bot.fight.missions.file import read_mission
from bot.fight.missions.setup import plain_mission
from bot.fight.programs.choosing import Judge
from bot.notation.draft import Draft
from bot.roster import Roster, read_file, write_file
from bot.simulation.forces import opening
from bot.simulation.games import play
from tests.cogs.test_server_games import text_in, upload

pytestmark = pytest.mark.usefixtures("read_here")

FISTS = """version = 1
name = "Fisticuffs"
[stats]
grit = { min = 2, max = 6, written = "Grit {}+" }
[traits]
fearless = "Fearless"
[rolls.hit]
die = 6
dice = "2 + attacker.fearless"
needs = "target.grit"
[values]
damage = "hit.successes"  # it's "quoted"
"""
TAMER = FISTS.replace("max = 6", "max = 4").replace("fearless", "sly").replace("Fearless", "Sly")
HARD = (
    'version = 1\nname = "Hard"\nbased_on = "Dinosaur Cowboys"\n[stats.armor]\nmin = 5\nmax = 6\n'
)


async def file_of(reply):
    return await reply.card.attachments[0].read()


async def test_traits_and_no_weapons_and_a_roster_that_outlives_its_game(table):
    await upload(table, FISTS)
    await table.do("/encounter start game:Fisticuffs")
    assert "3 dice" in await table.do("/attack attacker:Fearless target:Grit 4+")
    assert "Did you mean Fearless" in await table.refuse("/combatant add name:A stats:fearles")
    assert "among its stats" in await table.refuse("/combatant add name:A weapons:Fearless")
    await table.do("/combatant add name:Ada hp:8 stats:Grit 5+ fearless")
    await table.paste("Boss Grit 4+ HP 9, Fearless; Club melee, Sling; ai")
    assert "no longer Fearless" in await table.do(
        "/combatant edit combatant:Boss stats:no fearless"
    )
    assert (await table.get("Boss")).stats == {"grit": 4, "hp": 9}
    assert "3 dice" in await table.do("/attack attacker:Ada target:Boss")
    await table.do("/combatant add name:Fearless Fred stats:Grit 2+ ai:True")
    assert "Fearless Fred" in await table.do("/attack attacker:Ada target:fearless weapon:Chair")
    assert [weapon.name for weapon in (await table.get("Ada")).weapons] == ["Chair"]
    assert "Fearless · Chair" in await table.do("/roster save name:Mine")
    await table.do("/encounter end")

    await table.press(await upload(table, TAMER), "Replace it")
    refusal = await table.refuse("/roster deploy name:Mine")
    assert "no longer fits" in refusal and "Ada: grit goes from 2 to 4, not 5" in refusal
    assert "Ada: “fearless” is no part" in refusal
    assert b"fearless" in await file_of(await table.do("/roster export name:Mine"))
    box = await table.say("/roster edit name:Mine")
    assert "Grit 5 HP 8 fearless 1; Chair" in text_in(box)
    assert "HP 8 · Sly · Chair" in await table.fill(box, "Ada Grit 4 HP 8 sly; Chair")

    await table.press(await table.say("/game delete name:Fisticuffs"), "Delete")
    assert "no longer has" in await table.refuse("/roster deploy name:Mine")
    data = await file_of(await table.do("/roster export name:Mine"))
    await upload(table, TAMER)
    await table.slash("roster import", name="Back", file=("mine.csv", data))
    assert "Grit 4+ · Sly" in await table.do("/roster deploy name:Back")


async def test_a_mission_carries_its_game(table):
    await upload(table, FISTS)
    await table.do("/encounter rules pictures:False", "/encounter start game:Fisticuffs")
    await table.paste("Ada Grit 5+ HP 4 Fearless\nThug Grit 3+ HP 3; program: rush")
    data = await file_of(await table.do("/map new name:blank size:8x8", "/mission export"))
    written = tomllib.loads(data.decode())
    assert (written["version"], written["game_file"]["text"]) == (2, FISTS)
    await table.do("/encounter end")
    await table.press(await upload(table, TAMER), "Replace it")
    assert "its own copy" in await table.slash("mission start", file=("m.toml", data))
    misfit = await table.slash("mission start", file=("m.toml", data), game="Fisticuffs")
    assert misfit.refused and "fearless" in misfit
    await table.press(await table.say("/game delete name:Fisticuffs"), "Delete")
    await table.restart()
    assert "3 dice" in await table.do("/initiative roll dice:6 1", "/attack target:Thug")
    assert game_of((await table.fight()).game).text == FISTS

    fight = opening(read_mission(plain_mission(data)))
    played = play(fight, 1, Judge(fight))
    assert played.attacks and not played.refusals
    with pytest.raises(UserError, match=r"(?s)carries.*Line 10.*target\.grit"):
        plain_mission(data.replace(b"target.grit", b"target.girt"))
    with pytest.raises(UserError, match=r"no game called “Fisticuffs”.*import"):
        plain_mission(data.partition(b"[game_file]")[0])


async def test_a_variant_takes_its_bases_missions_and_rosters_if_they_fit(table):
    await upload(table, HARD)
    await table.do("/encounter rules pictures:False")
    assert "Hard · at most" in await table.do("/mission start name:Raptors game:Hard")
    assert "played here as Hard" in await table.do("/mission list")
    assert "Doc: armor goes from 5 to 6" in await table.refuse("/roster deploy name:Sample posse")
    await table.do("/encounter end")
    assert "Hard · at most" in await table.do("/mission start")
    await table.do("/encounter end")
    assert "doesn't fit Hard" in await table.refuse("/mission start name:Bonepick")
    await table.do("/mission start name:The Relay")
    assert (await table.do("/mission list")).text.splitlines()[1] == "First Law: Override"
    assert "Sample crew · First Law" in (listed := await table.do("/roster list"))
    assert "For other games: Sample posse" in listed
    assert b"version = 1" in await file_of(await table.do("/mission export"))


@pytest.mark.parametrize("format", ["csv", "xlsx", "json"])
def test_traits_go_out_and_come_back(format):
    here = GAMES | {"fisticuffs": checked_game(FISTS, GAMES)}
    cast = (
        Draft.of(name="Ada", grit=5, fearless=1),
        Draft.of(name="Bo", grit=2, weapons="Axe melee"),
    )
    roster = Roster("fisticuffs", cast)
    assert read_file(f"a.{format}", write_file(roster, format, here), None, here).roster == roster


def test_a_column_for_each_weapon_stat_and_one_for_all_traits():
    text = (
        "Name,HP,T,Save,Special rules,Weapon,Range,A,S,AP,Damage,Burst,Weapon 2,A,S,Type\n"
        'Okoro,10,4,3+,Veteran,Carbine,"24""",4,4,-1.0,D3,x,Knife,2,3,Melee\n'
        "Bug,4,3,5+,-,Talons,Melee,4,4,0,1,,,,,\n"
    )
    reading = read_file("band.csv", text.encode())
    okoro, bug = reading.roster.figures
    assert (reading.roster.game, reading.notes) == ("airlock-nine", ())
    assert okoro.stats == {"hp": 10, "toughness": 4, "save": 3, "veteran": 1}
    assert okoro.weapons == "Carbine 4A S4 AP-1 Damage d3 Burst range 6/12/24; Knife 2A S3 melee"
    assert bug.weapons == "Talons 4A S4 AP0 Damage 1 melee"
    with pytest.raises(UserError, match=r"Row 2, column E .*Did you mean Veteran"):
        read_file("band.csv", text.replace("Veteran", "Vetran").encode())
    text = b"Name,AR,Attacks,Weapon,Damage,Reload\nTex,6,3.0,Colt 45,2,2x1\n"
    assert read_file("posse.csv", text).roster.figures[0].weapons == "Colt 45 3A 2D 2x1"
    with pytest.raises(UserError, match="which weapon “Attacks” belongs to"):
        read_file("posse.csv", text.replace(b"Reload", b"Reload,Weapon 2"))
