"""The example game, which is only a file, played through the real cogs."""

import json
import re
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest

from bot.cards.replies.help import Topic
from bot.fight import games
from bot.practice.script import play_lines
from bot.practice.text import card_text, controls
from tests.cogs.test_remedies import must_all_work, remedies_in

pytestmark = pytest.mark.usefixtures("read_here")

EXAMPLES = Path(__file__).parents[2] / "examples"
TEXT = (EXAMPLES / "rust-and-powder.toml").read_text("utf-8")
OURS = re.compile(
    r"(?i)\b(dinosaurs?|cowboys?|first.law|surprise|snap|d12|ballistic|toughness|defence|revolver|"
    r"rippers?|raptors?|tex|annie|vega|drones?|mount(ed)?|damage track|charge|2x1|\dA|PCs?|"
    r"utility|action phase|the wild|armor rating)\b"
)
POSSE = (
    "Ada AR6 HP20; Musket S2 D3; Blunderbuss S1 Scatter; Sabre S1 D2 melee\n"
    "Bram x2 Armor 5, HP 20; Pistol Shots 2"
)
MISSION = """
version = 1
name = "The Toll Bridge"
game = "Rust and Powder"
rounds = 8
map = '''
........
........
...+....
........
........
........
........
........
'''

[[combatants]]
name = "Ada"
side = "Travellers"
at = "A2"
armor = 2
hp = 6
weapons = "Musket S2 D3"

[[combatants]]
name = "Keeper"
side = "Toll"
at = "H2"
armor = 5
hp = 30
weapons = "Blunderbuss S2 D2 Scatter"
program = "tactician"
"""


def forget_added_games():
    """As a new process would: no host's game, and nothing compiled."""
    for key in [key for key, game in games.GAMES.items() if not game.ready_made]:
        del games.GAMES[key]
    games._compiled.clear()


@pytest.fixture(autouse=True)
def rust():
    yield games.add_game(TEXT)
    forget_added_games()


def must_not_be_ours(text):
    assert not (word := OURS.search(text)), f"{word[0]} in:\n{text}"


@pytest.fixture
async def yard(table):
    """Ada is up. Afterwards, nothing that was shown may have been of our two games."""
    await table.do("/encounter start game:Rust and Powder")
    assert not (await table.paste(POSSE)).refused
    await table.do("/initiative roll dice:6 2")
    yield table
    for seat in (table.one, table.two):
        for message in table.channel.history(viewer=seat):
            must_not_be_ours(card_text(message, table.names))
            for item in controls(message):
                for part in getattr(item, "options", [item]):
                    must_not_be_ours(f"{part.label} {getattr(part, 'description', '')}")


async def saved(reply, folder):
    (file,) = reply.card.attachments
    (path := folder / file.filename).write_bytes(await file.read())
    return path


async def test_stat_lines_alone_tell_the_game(table):
    card = await table.do("/attack target:AR 6 weapon:Musket S2 D3 dice:10 5")
    assert "4 damage\n[10!] 5" in card and "2 dice: Shots 2 · needs 6+" in card
    card = await table.do("/combatant add name:Ada hp:8 stats:AR 6 weapons:Musket S2 D3")
    assert "Rust and Powder" in card and "Musket · Shots 2 Damage 3" in card


async def test_a_paste_alone_tells_the_game(table):
    card = await table.paste(POSSE)
    assert "Rust and Powder" in card and "Blunderbuss · Shots 1 Scatter" in card


async def test_a_stat_may_be_typed_in_any_of_the_usual_ways(yard):
    for number, typed in enumerate(["AR 6", "AR6", "6AR", "armor 6", "AR +6", "Armor 6+"]):
        await yard.do(f"/combatant add name:Cy {number} stats:{typed}")
        assert (await yard.get(f"Cy {number}")).stats == {"armor": 6}


async def test_an_attack_shows_each_term_and_can_be_undone(yard):
    before = await yard.fight()
    card = await yard.do("/attack target:Bram 1 modifiers:above cover:True dice:10 6 5")
    assert "2 hits · 7 damage\n[10!] [6] 5" in card and "HP 13/20" in card
    assert "3 dice: Shots 2, +1 above · needs 6+ (Armor 5, +1 cover) · table dice" in card
    after = await yard.fight()
    await yard.do("/undo")
    assert await yard.fight() == before
    await yard.do("/redo")
    assert await yard.fight() == after


async def test_the_sums_count_one_in_the_singular(yard):
    card = await yard.do("/attack target:Bram 1 dice:10 2")
    assert "4 damage" in card and not re.search(r"\b1 (successes|criticals)", card.text), card


async def test_a_trait_counts_only_when_its_formula_says(yard):
    odds = "/odds target:Bram 1 weapon:Blunderbuss"
    assert "3 dice: Shots 1, +2 scatter" in await yard.do(f"{odds} range:short")
    assert "1 die: Shots 1 ·" in await yard.do(odds)
    assert "2 dice: Shots 1, +1 bonus" in await yard.do(f"{odds} bonus:1")


async def test_odds_are_exact(yard):
    """Each of three dice deals 3 on six faces of ten, and 1 more on one of them."""
    card = await yard.do("/odds target:Bram 1 modifiers:above")
    assert "5.70 damage on average" in card and "6.4%" in card and "0.1%" in card
    assert "2.8% to empty the gun" in card


async def test_menus_repeats_and_fix(yard):
    panel = await yard.press(await yard.do("/initiative next"), "Bram 1 attacks")
    yard.load(5, 6, 7, 6, 7, 8)
    first = await yard.press(await yard.choose(panel, "Modifiers", "From above"), "Roll")
    second = await yard.press(first, "Bram 2 does the same")
    assert "+1 above" in first and "+1 above" in second and "HP 15/20" in second
    panel = await yard.press(second, "Fix")
    assert "From above" in panel.chosen("Modifiers")
    fixed = await yard.press(await yard.choose(panel, "Modifiers", "Target in cover"), "Apply")
    assert "1 damage\n6 [7]" in fixed and "HP 17/20" in fixed


async def test_two_fumbles_empty_a_gun_until_it_is_reloaded(yard):
    assert "Musket [R]" in await yard.do("/attack target:Bram 1 dice:1 1")
    await yard.do("/initiative next", "/initiative next")
    assert "is empty" in await yard.refuse("/attack target:Bram 1 weapon:Musket")
    assert "Ada reloads Musket" in await yard.do("/reload")
    assert not (await yard.get("Ada")).empty


async def test_a_sabre_is_never_emptied(yard):
    await yard.do("/attack target:Bram 1 weapon:Sabre bonus:1 dice:1 1")
    assert not (await yard.get("Ada")).empty


async def test_a_hidden_combatants_numbers_stay_hidden(yard):
    await yard.do("/combatant add name:Cy hp:9 stats:AR 4 weapons:Bow S2", by=yard.two)
    card = await yard.do("/combatant edit combatant:Bram stats:AR 9 hidden:True")
    assert "Armor 9" in card.private_text and "Armor 9" not in card
    for line in ("/combatant show combatant:Bram 1", "/attack target:Bram 1 attacker:Cy"):
        seen = await yard.do(line, by=yard.two)
        assert not re.search(r"Armor|needs|/20", seen.text + seen.private_text), seen
    assert "hidden" in await yard.refuse("/odds target:Bram 1 attacker:Cy", by=yard.two)
    for file in (await yard.do("/encounter report")).card.attachments:
        assert not re.search(rb'Armor 9|"armor": ?9', await file.read())


async def test_a_hidden_attackers_weapon_is_not_given_away_by_the_sums(yard):
    await yard.do("/combatant edit combatant:Ada hidden:True")
    card = await yard.do("/attack target:Bram 1 dice:2 3")
    assert "× 3" in card.private_text and not re.search("× 3|Shots", card.text), card


async def test_a_map_measures_range_and_cover(yard):
    await yard.lay_out(*["." * 12] * 3, "........+...", *["." * 12] * 4)
    await yard.do("/map place combatant:Ada at:A4", "/map place combatant:Bram 1 at:J4")
    odds = "/odds target:Bram 1 weapon:Blunderbuss"
    assert "1 die: Shots 1 · needs 6+ (Armor 5, +1 cover)" in await yard.do(odds)
    await yard.do("/move to:E4")
    assert "+2 scatter" in await yard.do("/attack target:Bram 1 weapon:Blunderbuss")


async def test_the_bot_plays_a_mission_file_to_its_end(yard, tmp_path):
    (path := tmp_path / "bridge.toml").write_text(MISSION)
    await yard.do("/encounter end", f"/mission start file:{path}")
    exported = await saved(await yard.do("/mission export"), tmp_path)
    must_not_be_ours(exported.read_text("utf-8"))
    await yard.do("/encounter end", f"/mission start file:{exported}")
    if not (await yard.fight()).round:
        await yard.do("/initiative roll")
    for _ in range(8):
        if not (await yard.get("Ada")).down:
            await yard.do("/initiative auto")
    assert (await yard.get("Ada")).down
    assert "Toll" in await yard.do("/encounter report")


EDITED = TEXT.replace('"target.armor"', '"target.armor + 1"').replace("10, 7, 6", "10, 8, 6")


@pytest.mark.parametrize("text", [TEXT, EDITED, None], ids=["kept", "edited", "removed"])
async def test_a_fight_keeps_its_rules_whatever_becomes_of_the_file(yard, text):
    first = await yard.do("/attack target:Bram 1 dice:5 4")
    forget_added_games()
    if text:
        games.add_game(text)
    await yard.restart()
    assert "HP 20/20" in await yard.press(first, "Undo")
    card = await yard.do("/attack target:Bram 1 dice:5 5")
    assert "6 damage" in card and "needs 5+ (Armor 5)" in card
    await yard.do("/combatant add name:Cy stats:AR 4 weapons:Bow S2", "/help", "/map new")
    await yard.do("/combatant edit combatant:Bram program:rush", "/initiative auto")
    await yard.do("/mission export", "/roster export")
    assert not (await yard.paste("Di AR3 HP4; Bow S1")).refused
    assert "Rust and Powder" in await yard.do("/encounter report")
    await yard.do("/encounter end", "/encounter history")
    if text:
        await yard.do("/encounter start game:Rust")
        needs = 5 if text == TEXT else 6
        assert f"needs {needs}+" in await yard.do("/attack target:AR 5 weapon:Bow S2")
    else:
        elsewhere = yard.server.create_text_channel("elsewhere")
        assert "no game called" in await yard.say("/encounter start game:Rust", channel=elsewhere)


async def test_a_roster_says_when_its_game_has_gone(yard):
    await yard.do("/roster save name:Mine", "/encounter end")
    forget_added_games()
    await yard.restart()
    elsewhere = yard.server.create_text_channel("elsewhere")
    card = await yard.say("/roster deploy name:Mine", channel=elsewhere)
    assert card.refused and "rust" in card.text.lower() and "Attacks" not in card, card


@pytest.mark.parametrize("format", ["csv", "xlsx", "json"])
async def test_a_roster_goes_out_and_comes_back(yard, tmp_path, format):
    await yard.do("/roster save name:Mine")
    path = await saved(await yard.do(f"/roster export name:Mine format:{format}"), tmp_path)
    fresh = yard.server.create_text_channel("fresh")
    await yard.do(
        f"/roster import name:Copy file:{path}", "/roster deploy name:Copy", channel=fresh
    )
    there, here = await yard.fight(fresh), await yard.fight()
    cast = {id_: replace(c, deployed=None) for id_, c in there.combatants.items()}
    assert (there.game, cast) == (here.game, here.combatants)


@pytest.mark.parametrize("first", ["/encounter start game:Rust", "/help"])
async def test_a_csv_needs_no_game_column(table, tmp_path, first):
    await table.do(first)
    (path := tmp_path / "band.csv").write_text("Name;AR;HP;Weapon\nAda;6;9;Musket S2 D3\n")
    card = await table.do(f"/roster import name:Band file:{path}")
    assert "Rust and Powder" in card and "Musket Shots 2 Damage 3" in card


async def test_the_template_is_this_games_and_can_be_imported(yard, tmp_path):
    path = await saved(await yard.do("/roster export format:csv"), tmp_path)
    must_not_be_ours(path.read_text("utf-8"))
    assert "Rust and Powder" in await yard.do(f"/roster import name:Band file:{path}")


async def test_the_paste_box_is_this_games(yard):
    box = json.dumps((await yard.slash("combatant paste")).result.modal, ensure_ascii=False)
    must_not_be_ours(box)
    assert "Shots" in box


async def test_refusals_and_their_remedies(yard):
    await yard.do("/combatant add name:Post")
    await must_all_work(
        yard,
        [
            "/attack target:Post",
            "/attack target:AR 13",
            "/attack target:Bram 1 weapon:Bow S11",
            "/attack target:Bram 1 modifiers:sneak",
            "/attack target:Bram 1 dice:1",
            "/attack target:Bram 1 dice:11 1",
            "/combatant add name:Imp stats:AR 0",
            "/combatant add name:Imp stats:fast",
            "/combatant add name:Imp weapons:Bow",
            "/encounter rules turn_on:gentle",
        ],
    )
    assert "from 1 to 12" in await yard.paste("Imp AR13")
    for line in ("/act action:aim", "/disengage"):
        assert "no part of Rust and Powder" in await yard.refuse(line)


async def test_a_pasted_weapon_with_no_stats_is_refused_in_this_games_words(table):
    await table.do("/encounter start game:Rust")
    card = await table.paste("Imp AR3; Bow")
    assert card.refused and not re.search("Attacks|mount|track", card.text), card


async def test_help_is_this_games(yard):
    for topic in get_args(Topic):
        assert "Rust and Powder" in await yard.do(f"/help topic:{topic}")


async def test_the_lines_of_its_help_work(table):
    await table.do("/encounter start game:Rust")
    await table.do(*remedies_in(await table.do("/help"))[:5], "/map remove")
    await table.do(
        "/initiative set combatant:Ada value:20", "/encounter rules turn_off:count_actions"
    )
    *lines, example = remedies_in(await table.do("/help topic:attack"))
    for line in lines:
        await table.do(line, "/heal target:Bandit 1 amount:99", "/reload")
    assert "7 damage" in await table.do(example)


async def test_the_report(yard):
    await yard.do("/attack target:Bram 1 modifiers:above dice:10 7 1")
    card = await yard.do("/encounter report")
    assert "Ada · dealt 7 · took 0 · 1 critical · luck +1.3" in card
    html, markdown, data = [(await file.read()).decode() for file in card.card.attachments]
    must_not_be_ours(re.sub(r"(?s)<(style|script).*?</\1>|<[^>]*>", " ", html))
    must_not_be_ours(markdown)
    assert "Shots 2, +1 above" in html and "Musket Shots 2 Damage 3" in markdown
    ada = json.loads(data)["combatants"][0]
    assert ada["armor"] == 6 and ada["toughness"] is None
    assert ada["weapons"][0]["damage"] == 3 and ada["weapons"][0]["own"] == {"shots": 2}


@pytest.mark.parametrize("example", ["fern-gulch", "relay-station"])
async def test_adding_it_changes_nothing_of_ours(table, example):
    script, played = (EXAMPLES / f"{example}.txt").read_text("utf-8"), []
    for _ in range(2):
        table.channel = table.practice.channel = table.server.create_text_channel("new")
        steps = play_lines(table.practice, script)
        played.append([card_text(m, table.names) async for step in steps for m in step.messages])
        forget_added_games()
    assert played[0] == played[1] and not any("Nothing was changed" in text for text in played[0])


async def test_our_stat_lines_still_start_our_game(table):
    assert "Dinosaur Cowboys" in await table.paste("Kid AR6 HP5; Rifle 3A 2D 2x1")
