"""A whole game with stats of its own, from one file, through every part of the bot."""

import json
import re
from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

import pytest

from bot.errors import UserError
from bot.fight.games import GAMES, add_game
from bot.practice.script import play_lines
from bot.practice.text import card_text, controls_text
from tests.cogs.test_remedies import must_all_work, remedies_in

GOBLINS = """
version = 1
name = "Goblin Market"
key = "goblins"

[stats]
quality = { labels = ["Q", "Quality"], min = 2, max = 6, written = "Q{}+", default = 4 }
dodge = { labels = ["D", "Dodge"], min = 2, max = 6, written = "D{}+" }

[weapon_stats]
attacks = { labels = ["A", "Attacks"], min = 1, max = 100, written = "{}A" }
piercing = { labels = ["AP"], min = 0, max = 4, written = "AP{}", default = 0 }

[modifiers]
flank = "From the flank"

[house_rules]
brutal = "Each hit deals 2 damage"

[turns]
die = 6

[rolls.attack]
die = 6
dice = { Attacks = "weapon.attacks", flank = "flank" }
needs = "max(attacker.quality, target.dodge - weapon.piercing)"
fumble = "face = 1"

[values]
damage = "attack.successes * (1 + brutal)"

[help]
weapons = ["Sling 2A AP1"]
target = "Q4+ D5+"
hero = "name:Nib stats:Q4+ D5+ HP 3 weapons:Sling 2A AP1"
enemy = "name:Rat count:2 stats:Q5+ D6+ HP 1 weapons:Teeth 1A"
"""
BRAWL = """
version = 1
name = "Brawl"

[stats]
agility = { labels = ["A"], min = 1, max = 6, written = "A{}" }
will = { labels = ["WP"], min = -3, max = 3, written = "WP{}" }

[weapon_stats]
attacks = { labels = ["A"], min = 1, max = 9, written = "{}A" }
piercing = { labels = ["AP"], default = 0 }

[rolls.attack]
die = 6
dice = "weapon.attacks + melee"
needs = 4

[values]
damage = "attack.successes"
"""
OURS = re.compile(
    r"Surprise|d12|\bAR\b|Armor|Ballistic|Revolver|Ripper|\bTex\b|Vega|Dinosaur|First Law|"
    r"[Cc]harge|[Rr]eload|\bmount\b|[Cc]over|range:|Long range"
)
POSSE = "Nib Q3+ D5+ HP9; Sling 2A AP1\nRat x2 Quality 5+, Dodge 4+, HP 4; Teeth 1A"


@contextmanager
def offering(text):
    with patch.dict(GAMES):
        yield add_game(text)


@pytest.fixture(autouse=True)
def installed():
    with offering(GOBLINS):
        yield


@pytest.fixture
async def market(table):
    """The paste alone tells the game. Afterwards, nothing shown may have been of ours."""
    card = await table.paste(POSSE)
    assert "D5+ · Q3+\n• Sling · 2A AP1" in card and "Goblin Market" in card
    await table.do("/initiative roll dice:6 2")
    yield table
    for message in table.channel.history(viewer=table.one):
        assert not OURS.search(shown := card_text(message, table.names) + controls_text(message)), (
            shown
        )


async def test_attacks_odds_and_the_house_rule(market):
    odds = await market.do("/odds target:Rat 1 modifiers:flank")
    assert "2.00 damage on average" in odds and "3 dice: Attacks 2, +1 flank" in odds
    assert "brutal on" in await market.do("/encounter rules turn_on:brutal")
    await market.restart()
    card = await market.do("/attack target:Rat 1 modifiers:Flank dice:3 2 2")
    assert "2 damage\n[3] 2 2" in card and "needs 3+" in card and "HP 2/4" in card
    assert "needs 5+" in await market.do("/attack target:Nib")
    assert list(await market.suggest("attack", "modifiers")) == ["flank"]


async def test_menus_repeats_and_fix(market):
    turn = await market.do("/initiative next")
    panel = await market.press(turn, "Rat 1 attacks")
    assert [option.label for option in panel.menu("Modifiers").options] == ["From the flank"]
    first = await market.press(await market.choose(panel, "Modifiers", "From"), "Roll")
    second = await market.press(first, "Rat 2 does the same")
    assert all("2 dice: Attacks 1, +1 flank" in card for card in (first, second))
    panel = await market.press(second, "Fix")
    assert panel.chosen("Modifiers") == ["From the flank"]
    assert "1 die: Attacks 1" in await market.press(
        await market.choose(panel, "Modifiers"), "Apply"
    )


async def test_editing_and_hiding(market):
    card = await market.do("/combatant edit combatant:Rat stats:D6+ hidden:True")
    assert "D6+ · Q5+" in card.private_text and "D6" not in card
    for line in ("/combatant show combatant:Rat 1", "/attack target:Rat 1 attacker:Nib"):
        seen = await market.say(line, by=market.two)
        assert not re.search(r"[QD]\d|needs", seen.text + seen.private_text)
    for file in (await market.do("/encounter report")).card.attachments:
        assert not re.search(rb'Q5|D6\+|"quality":5', await file.read())


async def test_the_report(market):
    await market.do("/encounter rules turn_on:brutal", "/attack target:Rat 1")
    html, markdown, data = [
        await f.read() for f in (await market.do("/encounter report")).card.attachments
    ]
    assert b"Q3+" in html and "Sling 2A AP1" in markdown.decode() and b"brutal on" in markdown
    assert not OURS.search(markdown.decode())
    nib = json.loads(data)["combatants"][0]
    assert (nib["own"], nib["weapons"][0]["own"]) == ({"dodge": 5, "quality": 3}, {"piercing": 1})


@pytest.mark.parametrize("format", ["csv", "xlsx", "json"])
async def test_save_export_import_and_deploy_in_a_fresh_channel(market, tmp_path, format):
    assert "D5+ · HP 9 · Q3+ · Sling 2A AP1" in await market.do("/roster save name:Mine")
    (file,) = (await market.do(f"/roster export name:Mine format:{format}")).card.attachments
    (path := tmp_path / file.filename).write_bytes(await file.read())
    await market.restart()
    fresh = market.server.create_text_channel("fresh")
    await market.do(
        f"/roster import name:Copy file:{path}", "/roster deploy name:Copy", channel=fresh
    )
    there, here = await market.fight(fresh), await market.fight()
    cast = {id_: replace(c, deployed=None) for id_, c in there.combatants.items()}
    assert there.game == GAMES["goblins"].id and cast == here.combatants


async def test_a_csv_is_known_by_its_columns(table, tmp_path):
    (path := tmp_path / "band.csv").write_text("Name;Q;Dodge;HP;Weapon\nNib;3+;5;9;Sling 2A AP1\n")
    card = await table.do(f"/roster import name:Band file:{path}")
    assert "Goblin Market" in card and "D5+ · HP 9 · Q3+" in card
    path.write_text("Name,Quality,Dodge\nNib,9+,5+\n")
    assert "from 2 to 6, not 9" in await table.refuse(f"/roster import name:Band file:{path}")


async def test_it_needs_no_set_up(table):
    assert "needs 4+" in await table.do("/attack target:D5+ weapon:2A AP1")
    assert "D6+ · Q4+" in await table.do("/combatant add name:Nib stats:d 6+ weapons:Sling 2A")


async def test_refusals_and_their_remedies(market):
    await market.do("/combatant add name:Post")
    await must_all_work(
        market,
        [
            "/attack target:Post",
            "/attack target:Q9+",
            "/attack target:Rat 1 weapon:Bow 2A AP9",
            "/attack target:Rat 1 modifiers:sneak",
            "/attack target:Rat 1 dice:1",
            "/combatant add name:Imp stats:Q1+",
            "/combatant add name:Imp stats:fast",
            "/combatant add name:Imp weapons:Bow",
            "/encounter rules turn_on:gentle",
        ],
    )
    assert "Quality goes from 2 to 6" in await market.paste("Imp Q7+ D2+")


async def test_every_line_of_its_help_works(table):
    await table.do("/encounter start game:Goblin")
    for topic in ("start", "attack", "stats", "table"):
        card = await table.do(f"/help topic:{topic}")
        assert not OURS.search(card.text), card
    assert "Quality is from 2 to 6, and 4 unless given" in await table.do("/help topic:stats")
    await table.do(*remedies_in(await table.do("/help"))[:5], "/map remove")
    await table.do(
        "/initiative set combatant:Nib value:9", "/encounter rules turn_off:count_actions"
    )
    lines = remedies_in(await table.do("/help topic:attack"))
    assert "/attack target:Rat 1 modifiers:flank" in lines
    for line in lines:
        await table.do(line, "/heal target:Rat 1 amount:9")


@pytest.mark.parametrize("example", ["fern-gulch", "relay-station"])
async def test_adding_it_changes_nothing_of_ours(table, request, example):
    script = (request.config.rootpath / "examples" / f"{example}.txt").read_text(encoding="utf-8")
    odd = "/combatant paste\n| Agent Q HP3\n/combatant add name:D5 stats:HP 2\n/encounter report\n"
    played = []
    for _ in range(2):
        table.channel = table.practice.channel = table.server.create_text_channel("new")
        steps = play_lines(
            table.practice,
            script.replace("/initiative roll", f"{odd}/undo\n/undo\n/initiative roll"),
        )
        played.append([card_text(m, table.names) async for step in steps for m in step.messages])
        GAMES.pop("goblins", None)
    assert played[0] == played[1] and not any("Nothing was changed" in text for text in played[0])


async def test_our_stat_lines_and_files_read_as_before(table, tmp_path):
    assert "Dinosaur" in await table.paste("Q4 AR6 HP5; Rifle AP1 A3 D2 R2")
    (path := tmp_path / "posse.csv").write_text("Name,AR,HP,Quality\nKid,6,5,good\n")
    card = await table.do(f"/roster import name:Posse file:{path}")
    assert "Dinosaur Cowboys" in card and "Unknown column left out: “Quality”" in card


async def test_a_label_that_weapons_share_a_minus_sign_and_a_melee_weapon(table):
    add_game(BRAWL)
    await table.do("/encounter start game:Brawl")
    sheet = "A2 · WP-2\n• Axe · 2A melee"
    assert sheet in await table.paste("Grub A2 WP-2 HP5; Axe 2A melee")
    await table.do("/roster save name:Mob", "/encounter end")
    assert sheet in await table.do("/roster deploy name:Mob")


def test_a_stat_may_not_take_a_key_of_the_bots():
    with pytest.raises(UserError, match="side is the bot's own"):
        add_game(BRAWL.replace("will =", "side ="))


async def test_a_roster_of_a_game_that_is_no_longer_offered_waits_for_it(table):
    await table.paste(POSSE)
    await table.do("/roster save name:Mine")
    del GAMES["goblins"]
    assert "goblins (not available)" in await table.do("/roster list")
    assert "not among this server's games" in await table.do("/roster save name:More")
    await table.do("/roster deploy name:Mine", "/encounter end", "/roster export name:Mine")
    for command in ("deploy name:Mine", "edit name:Mine"):
        assert "this server no longer has" in await table.refuse(f"/roster {command}")
    await table.do("/roster delete name:Mine")


async def test_its_report_has_no_empty_credit_and_no_gun_to_empty(market):
    await market.do("/attack target:Rat 1 dice:1 6")
    html, markdown, _ = [
        (await f.read()).decode() for f in (await market.do("/encounter report")).card.attachments
    ]
    assert "<cite>Goblin Market</cite>. Refereed" in html and "Goblin Market · " in markdown
    assert "a fumble" in html and "empty a gun" not in html + markdown


THREE_ROLLS = """
version = 1
name = "Three Rolls"
stats.toughness = { labels = ["T"], min = 1, max = 6, example = 4 }
stats.save = { labels = ["Sv"], min = 1, max = 6, example = 5 }
weapon_stats.shots = { min = 1, max = 9 }
rolls.hit = { die = 6, dice = "weapon.shots", needs = 4 }
rolls.wound = { die = 6, dice = "hit.successes", needs = "target.toughness" }
rolls.save = { by = "target", die = 6, dice = "wound.successes", needs = "target.save" }
values.damage = "save.failures"
"""


async def test_each_later_roll_is_named_and_a_missing_stat_gets_a_line_that_works(table):
    with offering(THREE_ROLLS):
        await table.do("/encounter start game:Three Rolls")
        card = await table.do("/attack target:T4 Sv5 weapon:Shots 2 dice:4 5 4 1 defence_dice:2")
        assert "Wound: [4] 1" in card and "Save: 2" in card and "1 damage" in card
        refusal = await table.say("/attack target:T4 weapon:Shots 2")
        assert "/attack target:T 4 Sv 5 weapon:Shots 2" in refusal
        assert "/mission start" not in await table.do("/help topic:missions")
