"""What people really type, paste and upload, through the commands."""

import pytest

from bot.cards.replies.rosters import export_card
from bot.fight.games import GAMES
from bot.fight.sheets.drafts import sheet_from
from bot.fight.steps.change import Caller
from bot.notation.draft import Draft
from bot.roster import Roster, from_json, roster_of, to_json
from bot.store import rosters
from bot.store.records import Call, Place

# Names that are refused when typed, and that a database may hold.
OLD = Roster(
    "dinosaur-cowboys",
    (
        Draft.of(name="Mal RTN 6 CTN 8 BTN 6 SPD 4", hp=12, weapons="Gun 2 to 3A 2D ranged"),
        Draft(name="\u2060", weapons="\u3164 1A 1D melee", side="\u3164"),
    ),
)


async def test_a_later_word_finds_a_combatant_but_deletes_no_roster(table):
    await table.do("/combatant add name:Black Bart hp:9", "/roster save name:Red Gulch")
    assert "Black Bart takes 2" in await table.do("/damage target:bart amount:2")
    assert "whole name" in await table.refuse("/roster delete name:gulch")
    assert "Red Gulch" in await table.do("/roster list")


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("Équipe Żółw", "Equipe-Zolw.csv"),
        ("Große Ærø Þing", "Grosse-Aero-Thing.csv"),
        ("Doc’s  posse (2) 🦖", "Docs-posse-2.csv"),
        ("../Red-Hand", "Red-Hand.csv"),
        ("恐竜 2", "roster-2.csv"),
        ("🦖", "roster.csv"),
        (None, "template.csv"),
    ],
)
def test_an_export_has_a_readable_name(name, file):
    assert [one.name for one in export_card(name, "csv", b"").files] == [file]


@pytest.mark.parametrize(
    "line",
    [
        "/attack target:MV 5, AR 4, RMC 6, MMC 8, HP 14 weapon:3A 2D 2x1",
        "/attack attacker:Tex RMC 6 target:Bandit",
        "/odds target:Bandit AR 1 BRV 6",
        "/combatant add name:Mal RTN 6 CTN 8",
        "/combatant add name:Mal SPD 4 hp:12",
    ],
)
async def test_a_later_edition_is_refused_and_ours_is_named(duel, line):
    assert "first combat draft of 2009" in await duel.refuse(line)


async def test_a_later_editions_label_may_be_a_name(table):
    await table.do("/combatant add name:Spd armor:6", "/combatant add name:Lord Dis 2")
    await table.paste("DIS x2 AR6 HP9; Dis 3A 2D 2x1; mount Spd +4")
    assert "DIS 2" in await table.do("/attack attacker:DIS 1 target:dis 2")
    assert (await table.get("DIS 1")).mount == "Spd"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"name": "\u2060"}, "needs a letter"),
        ({"name": "\u3164"}, "needs a letter"),
        ({"name": "Tex", "side": "\u3164"}, "needs a letter"),
        ({"name": "Tex", "weapons": "\u3164 1A 1D melee"}, "needs a letter"),
        ({"name": "Tex", "weapons": "Gun 2-3A 2D ranged"}, "two numbers"),
        ({"name": "Tex", "weapons": "Gun 2 to 3A 2D ranged"}, "half a stat"),
    ],
)
async def test_what_would_make_a_wrong_name_is_refused(table, options, cause):
    refusal = await table.slash("combatant add", **options)
    assert refusal.refused and cause in refusal


def test_stored_names_are_loaded_and_saved_again():
    assert from_json(to_json(OLD)) == OLD
    sheets = [sheet_from(combatant, GAMES[OLD.game], saved=True) for combatant in OLD.figures]
    assert roster_of(GAMES[OLD.game], sheets) == OLD


async def test_the_paste_boxs_example_pastes(table):
    example = "\n".join(GAMES["dinosaur-cowboys"].examples.posse)
    assert len(example) <= 100
    assert "Ripper 1 to Ripper 4" in await table.paste(example)
    assert (await table.get("Tex")).stats["armor"] == 6


async def test_every_mistake_in_a_paste_is_listed_at_once(duel):
    refusal = await duel.paste(
        "Kid AR99; Bow 2A 1D\n"
        "Annie AR5\n"
        "  - Rifle 2A\n"
        "Vega DEF 2; track 20 durabel\n"
        "Tex AR6\n"
        "Annie HP3\n"
        f"{'x' * 61} AR6"
    )
    found = [line for line in refusal.text.splitlines() if line.startswith("Line")]
    expected = [
        (1, "1 to 30"),
        (1, "a gun or a melee weapon"),
        (3, "no Damage"),
        (4, "durabel"),
        (4, "“defence” belongs to First Law"),
        (5, "Tex is already in"),
        (6, "Annie is already in"),
        (7, "60 characters"),
    ]
    for line, (number, cause) in zip(found, expected, strict=True):
        assert line.startswith(f"Line {number}:") and cause in line
    assert len((await duel.fight()).combatants) == 2


async def test_a_stray_stat_in_a_first_paste_is_the_one_refused(table):
    refusal = await table.paste("Vega DEF1; Pistol 2A\nBrick AR6 T4")
    assert "Line 2: “Brick”: “armor” belongs to Dinosaur Cowboys" in refusal
    assert "Line 1" not in refusal and (await table.fight()).over


async def test_hidden_after_a_side_is_not_posted(table):
    refusal = await table.paste("Boss AR6 HP37; side Wild hidden")
    assert refusal.refused and refusal.private and (await table.fight()).over


async def test_ar_1_gets_a_note_when_pasted_or_imported(table):
    card = await table.paste("Kid AR 1 HP 12\nRat x3 AR1\nTex AR2")
    assert "every die hits Kid" in card and "every die hits Rat 1 to Rat 3" in card
    assert "hits Tex" not in card
    card = await table.slash("roster import", name="Kids", file=("a.csv", b"Name,AR\nKid,1\nTex,2"))
    assert "every die hits Kid in" in card


async def test_the_note_on_a_hidden_ar_1_is_private(table):
    card = await table.paste("Boss AR1 HP37 hidden")
    assert "every die hits Boss" in card.private_text
    assert not card.private and "Boss" in card and "AR 1" not in card


async def test_stored_names_are_deployed(table):
    place = Place(table.server.id, table.channel.id)
    await (await table.database()).write(
        rosters.save, Call(place, Caller(table.one.id), 1, 0.0), "Old", OLD
    )
    await table.do(
        "/roster deploy name:Old", "/roster save name:Again", "/roster export name:Again"
    )
    names = [combatant.name for combatant in (await table.fight()).combatants.values()]
    assert names == [combatant.name for combatant in OLD.figures]
