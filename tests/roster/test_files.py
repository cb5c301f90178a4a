from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from bot import limits
from bot.cli import _app
from bot.errors import UserError
from bot.fight.games import GAMES
from bot.notation.draft import Draft
from bot.roster import SAMPLES, check_size, describe, read_file, template, write_file
from tests.fight.test_hosts_game import GOBLINS, offering

ROOT = Path(__file__).parents[2]
FORMATS = ["csv", "xlsx", "json"]
FILES = {format: write_file(SAMPLES["Sample posse"], format) for format in FORMATS}


def read(path):
    return read_file(path, (ROOT / path).read_bytes())


def test_the_example_reads_cleanly():
    reading = read("examples/posse.csv")
    assert (reading.roster.size, reading.notes) == (5, ())


def test_the_untidy_twelve_read_the_same_from_both_files():
    reading = read("tests/fixtures/rosters/untidy-twelve.csv")
    assert read("tests/fixtures/rosters/untidy-twelve.xlsx").roster == reading.roster
    assert "“Painted”" in " ".join(reading.notes)
    combatants = {combatant.name: combatant for combatant in reading.roster.figures}
    assert reading.roster.size == len(combatants) == 12
    assert all(
        one.stats["armor"] and one.stats["hp"] and one.weapons for one in combatants.values()
    )
    assert combatants["Annie"] == Draft.of(
        name="Annie",
        armor=5,
        hp=8,
        move=5,
        weapons="Six-shooter 1 3A 1D 2x1; Six-shooter 2 3A 1D 2x1",
        side="Posse",
    )
    hidden = [name for name, combatant in combatants.items() if combatant.hidden]
    assert hidden == ["Lookout", "Señora Víbora", "Ripper 🦖"]


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("game", GAMES)
def test_a_template_imports_cleanly(game, format):
    reading = read_file(f"template.{format}", template(GAMES[game], format))
    assert (reading.roster.game, reading.notes) == (game, ())


def test_a_combatant_is_described_in_one_line():
    notation = GAMES["dinosaur-cowboys"].notation
    ripper = Draft.of(name="Ripper", count=4, armor=6, move=0, weapons="Claws 2A 1D melee")
    assert describe(ripper, notation) == "Ripper x4: AR 6 · Move 0 · Claws 2A 1D melee"
    assert describe(Draft(name="Tex"), notation) == "Tex: no stats"


@pytest.mark.parametrize(
    ("filename", "cause"),
    [
        ("posse.xls", "damaged"),
        ("posse.ods", "damaged"),
        ("posse.numbers", "Export To"),
        ("posse.pdf", ".ods or .json"),
        ("posse.xlsx", "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_says_how_to_save_it(refusal, filename, cause):
    assert cause in refusal(b"PK\x03\x04", filename)


def test_a_big_file_is_refused_unread(refusal):
    check_size(limits.ROSTER_BYTES)
    assert "1 MB" in refusal(b"\xff" * (limits.ROSTER_BYTES + 1))


@given(st.sampled_from(FORMATS), st.binary())
def test_any_bytes_are_read_or_refused(format, data):
    with suppress(UserError):
        read_file(f"posse.{format}", data)


@given(
    st.sampled_from(FORMATS),
    st.integers(0, 6_000),
    st.integers(0, 20),
    st.text(max_size=6) | st.text('",;\n\t[]{}:-.019', max_size=6),
)
def test_a_damaged_file_is_read_or_refused(format, at, cut, junk):
    data = FILES[format]
    at %= len(data)
    with suppress(UserError):
        read_file(f"posse.{format}", data[:at] + junk.encode() + data[at + cut :])


def test_roster_check_prints_a_games_own_stats(tmp_path):
    (path := tmp_path / "band.csv").write_text("Name,Q,Dodge,HP\nNib,3+,5,9\n")
    with offering(GOBLINS):
        result = CliRunner().invoke(_app, ["roster", "check", str(path)])
    assert "Nib: D5+ · HP 9 · Q3+" in result.stdout


@pytest.mark.parametrize("format", ["csv", "json"])
def test_a_code_fence_is_no_part_of_a_file(format):
    fenced = f"```{format}\n{FILES[format].decode('utf-8-sig')}```".encode()
    assert read_file(f"posse.{format}", fenced).roster == SAMPLES["Sample posse"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("{“version”: 1}", "straight double quotes"), ('{"version": 1 "game": 2}', "a comma")],
)
def test_bad_json_is_refused_in_plain_words(refusal, text, cause):
    assert cause in refusal(text, "posse.json")
