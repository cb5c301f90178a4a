"""Notes and lasting conditions, in every form that a roster takes."""

import json
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import limits
from bot.errors import UserError
from bot.fight.games import default_game
from bot.fight.state import Combatant, Condition
from bot.notation.lasting import read_lasting, write_lasting
from bot.notation.names import fold, tidy
from bot.roster import from_json, from_paste, read_file, roster_of, to_json, to_paste, write_file

FIXTURES = Path(__file__).parents[1] / "fixtures/rosters"
GAME = default_game()
AWKWARD = [
    "12 XP, $40",
    "12 XP; owes Doc 3A 2D; hidden",
    '=SUM(A1);-1 Move, 6" tall',
    '"Lucky"',
    "“Lucky”, lasting: no; notes: yes:",
    "007",
    "1/2/2024",
    "#REF!",
    "keeps it hidden",
]


def roster_with(notes, *lasting):
    conditions = (Condition("Stunned"), *(Condition(name, lasting=True) for name in lasting))
    stats = {"armor": 6, "hp": 9}
    return roster_of(GAME, [Combatant(name="Tex", stats=stats, notes=notes, conditions=conditions)])


@pytest.mark.parametrize("text", AWKWARD)
def test_every_form_gives_back_what_was_saved(text):
    roster = roster_with(text, text, "None")
    (tex,) = roster.figures
    assert (tex.notes, read_lasting(tex.lasting_conditions)) == (text, [text, "None"])
    for format in ("csv", "xlsx", "json"):
        assert read_file(f"posse.{format}", write_file(roster, format)).roster == roster
    assert from_json(to_json(roster)) == roster
    assert from_paste(to_paste(roster, GAME, 4000), GAME).roster == roster


@settings(max_examples=40)
@given(st.lists(st.text('ab ,;()"“', max_size=6).map(tidy).filter(fold), unique_by=fold))
def test_any_names_are_read_as_they_were_written(names):
    assert read_lasting(write_lasting(names) or "") == names


def test_version_3_and_its_columns_are_written_only_where_they_are_used():
    rosters = roster_with(None), roster_with("1 XP"), roster_with(None, "Limp")
    assert [json.loads(to_json(one))["version"] for one in rosters] == [1, 3, 3]
    headers = [write_file(one, "csv").decode().splitlines()[0] for one in rosters]
    ends = [header.partition("hidden,")[2] for header in headers]
    assert ends == ["game", "notes,game", "lasting_conditions,game"]


@pytest.mark.parametrize("name", ["frozen-v3.json", "frozen-v3.csv"])
def test_the_frozen_files_still_open(name):
    tex, doc = read_file(name, (FIXTURES / name).read_bytes()).roster.figures
    assert read_lasting(tex.lasting_conditions) == ["Broken leg", "Scarred, badly"]
    assert (tex.notes, tex.damage_taken, doc.notes) == ("12 XP; $40", 3, "-5 dollars")


def test_no_spreadsheet_is_refused_for_its_notes(workbook):
    rows = [
        ["Name", "AR", "HP", "Notes", "Weapon", "Notes", "Lasting", "Injuries"],
        [
            "Tex",
            6,
            10,
            "12 XP\nowes Doc",
            "Colt 3A 2D 2x1",
            "rusty",
            "Limp\nlimp; Scar (left, deep)",
        ],
        ["Doc", 6, 10, "long " * 3000],
        ["Kid", 6, 10, date(2024, 1, 2)],
        ["Sam", 6, 10, 40],
        [None, None, None, "Week 3 is next"],
    ]
    reading = read_file("posse.xlsx", workbook(Posse=rows))
    tex, doc, kid, sam = reading.roster.figures
    assert (tex.notes, kid.notes, sam.notes) == ("12 XP owes Doc", None, "40")
    assert read_lasting(tex.lasting_conditions) == ["Limp", "Scar (left, deep)"]
    assert len(doc.notes) == limits.NOTES
    assert reading.notes[:4] == (
        "Unknown columns left out: “Notes” (a second one) and “Injuries” (did you mean "
        "lasting_conditions?).",
        "Left out, as notes with no combatant: row 6 (“Week 3 is next”).",
        "Notes cut to 300 characters: row 3.",
        "Notes left out, being a date, an error or otherwise not text: row 4.",
    )


@pytest.mark.parametrize(
    "text",
    [
        "Tex AR6 HP9; lasting: Limp, Scar; notes: 12 XP, $40",
        "Tex AR6 HP9, Notes = 12 XP, $40, Lasting: Limp,Scar",
        "Notes: week 3:\nTex AR6 HP9\n  - Note: “12 XP, $40”\n  - Lasting conditions: Limp, Scar,",
    ],
)
def test_pasted_lines_as_people_type_them(text):
    assert from_paste(text, GAME).roster == roster_with("12 XP, $40", "Limp", "Scar")


@pytest.mark.parametrize(
    ("part", "why"),
    [
        ("notes: rich, hidden", "can't tell whether hidden"),
        ("notes: 12 XP; owes Doc", "A semicolon ends"),
        ("notes: 12 XP; $40", "A semicolon ends"),
        ("notes: $40; 12 XP", "A semicolon ends"),
        ("lasting: Limp; Scar", "A semicolon ends"),
        ("notes:", "Nothing follows"),
        ("notes: a; notes: b", "given twice"),
        ("notes: " + "x" * 301, "300 characters"),
        ("lasting: " + ", ".join("abcdefghijk"), "10 conditions"),
    ],
)
def test_a_slip_in_the_box_is_refused_with_its_cause(part, why):
    with pytest.raises(UserError, match=why):
        from_paste(f"Tex AR6 HP9; {part}", GAME)
