"""`trailboss practice --script`, in this process by `play`, or in its own by `run`."""

import json

import pytest

from tests.practice.browser import ROOT, run, sample_text

DUEL = """
/combatant add name:Tex armor:6 hp:10 weapons:Revolver 3A 2D 2x1
2> /combatant add name:Ripper count:2 armor:6 hp:50 weapons:Claws 2A 1D melee
/initiative roll dice:10 5
"""


def answer(result, line):
    """What was printed for the last line that begins so."""
    return result.stdout.rpartition(f"> {line}")[2].partition("\n> ")[0]


@pytest.mark.parametrize(
    ("example", "ending"),
    [
        ("fern-gulch", ["left standing: Tex", "7 rounds", "HP 2/10"]),
        ("relay-station", ["Every objective is done", "3 rounds", "HP 5/8"]),
    ],
)
def test_an_example_plays_to_its_end(play, example, ending):
    result = play((ROOT / "examples" / f"{example}.txt").read_text(encoding="utf-8"))
    assert (result.returncode, result.stderr) == (0, "")
    _, over, end = result.stdout.rpartition("The fight is over")
    assert over
    assert [text for text in ending if text not in end] == []
    assert "~~" not in result.stdout and "**" not in result.stdout


@pytest.mark.parametrize("sample", ["dinosaur-cowboys", "first-law"])
def test_a_samples_hints_work(play, sample):
    result = play(sample_text(sample).replace("# Try: ", ""))
    assert (result.returncode, result.stderr) == (0, "")
    assert " → " in answer(result, "/move")
    assert " fires " in answer(result, "/attack")


def test_refused_lines_are_named_and_the_rest_is_played():
    script = DUEL + "/attack target:Nobody\nattack\n/attack target:Ripper 1 dice:8 2 12"
    result = run("--script", "-", input=script)
    assert (result.returncode, result.stderr) == (1, "Refused: line 5, line 6.\n")
    assert "(private)" in answer(result, "/attack target:Nobody")
    assert "“attack” is not a command" in answer(result, "attack")
    assert "3 hits · 5 damage" in answer(result, "/attack target:Ripper 1")


def test_a_script_with_no_commands_is_refused(play):
    result = play("# nothing yet\n")
    assert result.returncode == 1
    assert result.stderr.startswith("The script has no commands in it.")


def test_a_seed_repeats_the_dice(play):
    first = run("--script", "-", "--seed", 0, input="/roll dice:20d100").stdout
    again, other = (play("/roll dice:20d100", "--seed", n).stdout for n in (0, 1))
    assert first == again != other


def test_a_database_goes_on_after_a_relaunch(play, tmp_path):
    kept = ("--database", tmp_path / "kept.db")
    assert "HP 47/50" in play(DUEL + "/damage target:Ripper 1 amount:3", *kept).stdout
    assert "HP 44/50" in play("/damage target:Ripper 1 amount:3", *kept).stdout
    assert "HP 47/50" in answer(play("/undo", *kept), "/undo")


def test_files_keeps_every_picture_and_the_report(play, tmp_path):
    script = DUEL + "/attack target:Ripper 1\n2> /attack target:Tex\n/encounter report"
    assert play(script, "--files", tmp_path / "out").returncode == 0
    saved = {path.name: path.read_bytes() for path in (tmp_path / "out").iterdir()}
    reports = [f"battle-report.{kind}" for kind in ("html", "json", "md")]
    assert sorted(saved) == ["5-dice.png", "6-dice.png", *reports]
    assert saved["5-dice.png"].startswith(b"\x89PNG")
    assert "Ripper 2" in str(json.loads(saved["battle-report.json"]))


@pytest.mark.parametrize("flag", ["--files", "--database"])
def test_a_path_that_cannot_be_written_gets_one_sentence(play, flag, tmp_path):
    (tmp_path / "file").write_text("in the way")
    result = play("/attack target:6 weapon:3A 2D 2x1", flag, tmp_path / "file" / "inside")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert str(tmp_path / "file") in result.stderr


def test_seats_buttons_menus_and_the_box(play):
    result = play(
        DUEL
        + """
        2> press Attack
        PRESS attack
        pick target: ripper 2
        pick Modifiers: Short; Target in cover
        press Roll
        2>/combatant paste
        | Doc AR7 HP9; Long Rifle 2A 3D 1x1
        | Kit AR5 HP4; Knife 1A 1D melee
        /combatant paste
        /help
        | Stray AR5 HP4
        press Yodel
        pick Flavour: Mint
        """
    )
    assert result.stderr == "Refused: line 6, line 14, line 15, line 17, line 18.\n"
    assert "Tex fires Revolver at Ripper 2" in answer(result, "press Roll")
    assert "4 dice: Attacks 3, +1 short · needs 7+" in answer(result, "press Roll")
    assert "Doc and Kit join" in answer(result, "2>/combatant paste")


def test_a_box_with_no_text_is_refused_with_lines_that_fill_it(play):
    lines = answer(play("/combatant paste"), "/combatant paste").splitlines()[2:]
    result = play("\n".join(["/combatant paste", *lines]))
    assert result.returncode == 0 and "Ripper 4" in result.stdout


def test_the_manuals_script_plays(play):
    manual = (ROOT / "docs" / "practice.md").read_text(encoding="utf-8")
    result = play(manual.partition("## Scripts")[2].split("```")[1])
    assert (result.returncode, result.stderr) == (0, "")
    assert "Tex fires Revolver at Old Hornface" in answer(result, "press Roll")


def test_a_file_as_windows_saves_it_and_people_type_it(tmp_path):
    lines = [
        "/Encounter  START Game:First Law: Override name:Showdown: High Noon",
        '\t/combatant add name:"Vega hp: 1"   HP: 6, weapons:Pistol Attack: 2  # our hero',
        "`/combatant add name:Drone #9 hp:2 weapons:Stinger 2A program:if hurt: run`",
        "/roll dice:1d1+4 # to hit: the drone",
        "/encounter end",
        "/combatant add name:Rex armor:6 track:12: 5 move-2",
    ]
    path = tmp_path / "typed.txt"
    path.write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    result = run("--script", path)
    assert (result.returncode, result.stderr) == (0, "")
    assert "Showdown: High Noon begins: First Law: Override" in result.stdout
    assert "Vega hp: 1 joins" in result.stdout
    assert "Drone #9 joins" in result.stdout
    assert "if hurt: run" in answer(result, lines[2])
    assert "to hit: the drone" in answer(result, lines[3])
    assert "Move −2 at box 5" in answer(result, lines[5])


def test_a_file_in_another_encoding_is_refused(play, tmp_path):
    path = tmp_path / "old.txt"
    path.write_bytes("/combatant add name:José".encode("cp1252"))
    result = play("", "--script", path)  # a later flag wins
    assert (result.returncode, result.stdout) == (1, "")
    assert "UTF-8" in result.stderr
