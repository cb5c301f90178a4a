import csv
import io
import json
from dataclasses import replace

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from bot.errors import UserError
from bot.fight.games import GAMES, needs
from bot.fight.sheets.drafts import sheet_from
from bot.fight.state import Combatant, Sheet
from bot.notation import draft
from bot.notation.draft import Draft
from bot.roster import SAMPLES, Roster, from_paste, read_file, roster_of, to_paste, write_file

COWBOYS = GAMES["dinosaur-cowboys"]
FORMATS = ["csv", "xlsx", "json"]
AWKWARD = [
    *("=1+1", "'x", "'=2", "''+3", "-5", "+cmd", "@everyone", "a;=B1", "b;'=B1", "#NAME?"),
    *("007", "6.0", "TRUE", "none", "n/a", "1/2", "2024-01-02", "Name", "sep=;", '"Doc", Jr.'),
    *("_x000D_", "_x005F_x0041_", "q\uffff", "<b>&amp;", "👩‍🌾", "Total"),
]


def again(roster, format):
    return read_file(f"posse.{format}", write_file(roster, format)).roster


def awkward(game):
    return roster_of(GAMES[game], [Sheet(name=name, side=name) for name in AWKWARD])


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("name", SAMPLES)
def test_the_samples_come_back_unchanged(name, format):
    assert again(SAMPLES[name], format) == SAMPLES[name]


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("game", GAMES)
def test_awkward_names_and_an_untold_game_come_back_unchanged(game, format):
    roster = awkward(game)
    assert [combatant.name for combatant in roster.figures] == AWKWARD
    assert again(roster, format) == roster


@pytest.mark.parametrize("separator", ",;")
def test_no_exported_csv_cell_is_a_formula(separator):
    text = write_file(awkward("first-law"), "csv").decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_no_exported_xlsx_cell_is_a_formula():
    sheet = load_workbook(io.BytesIO(write_file(awkward("first-law"), "xlsx"))).active
    assert {cell.data_type for row in sheet for cell in row if cell.value} == {"s"}


TEXTS = st.text(min_size=1, max_size=12) | st.text("='+-@;,\" a1._x", min_size=1, max_size=6)
OPTIONS = {
    "armor": st.integers(1, 30),
    "hp": st.integers(1, 9_999),
    "move": st.integers(0, 999),
    "mount": TEXTS,
    "mount_melee": st.integers(0, 9),
    "track": st.sampled_from(["20", "12 frail", "12: 5 move-2, 8 armor-1"]),
    "defence": st.integers(0, 9),
    "program": TEXTS,
    "group": TEXTS,
    "side": TEXTS,
    "hidden": st.booleans(),
}


def offers(game, option):
    if option in draft.OPTIONS:
        return all(need.met(game) for need in needs.of_options([option]))
    return option in game.stats


@st.composite
def rosters(draw):
    game = draw(st.sampled_from(list(GAMES.values())))
    options = {name: st.none() | values for name, values in OPTIONS.items() if offers(game, name)}
    weapons = TEXTS.map(lambda name: f"{name} {game.examples.weapon}")
    drafts = st.builds(Draft.of, name=TEXTS, weapons=st.none() | weapons, **options)
    try:
        sheets = [sheet_from(d, game) for d in draw(st.lists(drafts, min_size=1, max_size=2))]
        return roster_of(game, sheets)
    except UserError:
        reject()


@settings(max_examples=60)
@given(rosters())
def test_export_then_import_changes_nothing(roster):
    for format in FORMATS:
        assert again(roster, format) == roster


@pytest.mark.parametrize("name", SAMPLES)
def test_the_samples_come_back_from_the_paste_box(name):
    roster = SAMPLES[name]
    assert (
        from_paste(to_paste(roster, GAMES[roster.game], 4_000), GAMES[roster.game]).roster == roster
    )


@pytest.mark.parametrize(
    "name",
    [
        "Side Winder",
        "T3",
        "AR 15",
        '"Doc", Jr.',
        "Rogue AI",
        "Weapon x2",
        "1. Platoon",
        "Mount Doom",
    ],
)
def test_a_name_that_looks_like_something_else_comes_back_from_the_paste_box(name):
    sheets = [
        Sheet(name="Bare"),
        Sheet(name=name, stats={"hp": 4}, mount=name, side=name, hidden=True),
    ]
    roster = roster_of(COWBOYS, sheets)
    assert (
        from_paste(to_paste(roster, GAMES[roster.game], 4_000), GAMES[roster.game]).roster == roster
    )


def test_a_roster_too_long_for_the_box_is_refused():
    with pytest.raises(UserError, match="the box holds 50"):
        to_paste(SAMPLES["Sample posse"], COWBOYS, 50)


def test_only_a_roster_with_wounds_needs_the_newer_version():
    files = [write_file(roster_of(COWBOYS, rippers(1), wounds=w), "json") for w in (0, 1)]
    assert [json.loads(file)["version"] for file in files] == [1, 2]


def rippers(*numbers, group="Ripper"):
    return [
        Combatant(name=f"Ripper {n}", stats={"armor": 6}, group=group, id=n, wounds=n)
        for n in numbers
    ]


def saved(sheets):
    return [(f.name, f.count, f.group) for f in roster_of(COWBOYS, sheets).figures]


def test_a_pack_is_saved_as_one_fresh_combatant():
    assert roster_of(COWBOYS, rippers(1, 2, 3, 4)) == Roster(
        "dinosaur-cowboys", (Draft.of(name="Ripper", count=4, armor=6),)
    )
    assert saved(rippers(1, 2, group="Pack")) == [("Ripper", 2, "Pack")]


def test_only_what_would_deploy_the_same_is_folded():
    alpha = replace(rippers(3)[0], stats={"armor": 8})
    assert saved([*rippers(1, 2), alpha]) == [("Ripper", 2, None), ("Ripper 3", None, "Ripper")]
    assert saved(rippers(2, 3)) == [("Ripper 2", None, "Ripper"), ("Ripper 3", None, "Ripper")]
    assert len(saved(rippers(1, 2, group=None))) == 2
    assert len(saved([Sheet(name="Ripper"), *rippers(1, 2)])) == 3
