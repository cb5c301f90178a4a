"""Reading a game file: as people save it, with their mistakes, and from the command line."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.errors import UserError
from bot.fight.games import GAMES, add_game, checked_game, game_of
from bot.hosting.games import add_games_at, game_text

ROOT = Path(__file__).parents[2]
FILE = ROOT / "examples" / "rust-and-powder.toml"
TEXT = FILE.read_text("utf-8")


def refusal(text):
    with pytest.raises(UserError) as refused:
        checked_game(text)
    return refused.value.message


@pytest.mark.parametrize("key", list(GAMES))
def test_our_games_pass_their_examples(key):
    assert checked_game(GAMES[key].text).file.examples


def test_a_name_a_roll_and_its_damage_are_enough():
    text = 'version = 1\nname = "Tiny"\n[rolls.hit]\ndie = 6\n[values]\ndamage = "hit.total"'
    assert checked_game(text).title == "Tiny"


# What is replaced, by what, and what the refusal says. It names the line of the replacement.
MISTAKES = [
    ("target.armor", "target.armour", "target.armour isn't", "Did you mean target.armor?"),
    ('"weapon.shots"', '"weapon.shot"', "weapon.shot isn't", "Did you mean weapon.shots?"),
    ('above = "above"', 'above = "abov"', "abov isn't", "Did you mean above?"),
    ("shoot.successes", "shoot.sucesses", "sucesses isn't", "Did you mean shoot.successes?"),
    ("shoot.fumbles", "shot.fumbles", "shot.fumbles isn't", "Did you mean shoot.fumbles?"),
    ("critical =", "critcal =", "no such key", "Did you mean critical?"),
    ("credit =", "credits =", "no such key", "Did you mean credit?"),
    ("[weapon_traits]", "[weapon_trait]", "no such key", "Did you mean weapon_traits?"),
    ('labels = ["Damage"', 'lables = ["Damage"', "no such key", "Did you mean labels?"),
    ("max = 12", 'max = "12"', "whole number"),
    ("min = 1, max = 12", "min = 13, max = 12", "min"),
    ("default = 1", 'words = { "" = 1 }', "letters"),
    ('"Scatter"', '" "', "can't have this value"),
    ('"Scatter"', '"-"', "can't have this value"),
    ("default = 1", "default = 11", "default"),
    ('["Damage", "D"]', '["Damage", "S"]', "S"),
    ('["Armor", "AR"]', '["Armor", "HP"]', "HP"),
    ('"face = 10"', '"face = = 10"', "isn't a formula"),
    ('"face = 10"', '"(face = 10"', "isn't a formula"),
    ('"face = 10"', '"face = 10', "quote"),
    ('"shoot.fumbles >= 2"', '"empties + 1"', "empties"),
    ('"shoot.fumbles >= 2"', '"face = 1"', "face"),
    ('cover = "cover"', 'cover = "shoot.total"', "shoot"),
    ("die = 10", "die = 0", "sides"),
    ("die = 10", "die = 2.5", "whole"),
    ("die = 10", 'die = "d10"', "die = 6"),
    ("die = 10", "min_dice = 3\nmax_dice = 2\ndie = 10", "over max_dice"),
    ("die = 10", "succeeds = 4\ndie = 10", "face >= 4"),
    ("target.armor", "armor", "target.armor?"),
    ("die = 10", "explode = 10\ndie = 10", "face = 10"),
    ("empties =", "emptys =", "Nothing reads", "Did you mean empties?"),
    ('"Rust and Powder"', '"\\u200b"', "name"),
    ("credit =", 'turns.slots = ["Act", "act"]\ncredit =', "nearly the same name"),
    ("credit =", 'conditions = { a = { label = "B" }, b = {} }\ncredit =', "both a and b"),
    ("credit =", 'conditions.hurt.given = "damge"\ncredit =', "Did you mean damage?"),
    ("[rolls.shoot]\ndie = 10", "[rolls.shoot]", "die", "missing"),
]


@pytest.mark.parametrize("mistake", MISTAKES, ids=lambda mistake: mistake[1])
def test_a_mistake_names_its_line_what_is_wrong_and_the_nearest_name(mistake):
    old, new, *said = mistake
    line = TEXT[: TEXT.index(old)].count("\n") + 1
    message = refusal(TEXT.replace(old, new, 1))
    assert f"line {line}" in message.lower() and all(words in message for words in said), message


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("damage = 7", "damage = 8", "gives damage = 7, and not 8"),
        ("damage = 7", "damge = 7", "Did you mean damage?"),
        ("[10, 7, 6]", "[10, 7]", "takes 3d10"),
        ("[10, 7, 6]", "[11, 7, 6]", "takes 3d10"),
        ("[10, 7, 6]", "[10, 7, 6, 1]", "more dice"),
        ('["above", "cover"]', '["abve", "cover"]', "Did you mean above?"),
        ('target = "AR 6"', "", "needs its"),
    ],
)
def test_a_wrong_example_is_found_by_its_own_line(old, new, said):
    text = TEXT + TEXT[TEXT.index("[[examples]]") :].replace(old, new)
    message = refusal(text)
    assert message.startswith(f"Line {len(TEXT.splitlines()) + 1}:") and said in message, message


def test_what_is_wrong_with_the_whole_file_is_said():
    assert "newer Trailboss" in refusal(TEXT.replace("version = 1", "version = 2"))
    assert "damage" in refusal(TEXT.replace('damage = "shoot', 'harm = "shoot'))
    assert "50,000" in refusal(TEXT + "#" * 50_000)
    assert "no game in this text" in refusal("") and "missing" in refusal("version = 1")
    circle = refusal(TEXT.replace("[values]", '[values]\nhen = "egg"\negg = "hen"'))
    assert circle.startswith("Line") and "hen" in circle and "egg" in circle


def test_a_refusal_quotes_its_line():
    for slip in ("die = 0", "dye = 10"):
        assert refusal(TEXT.replace("die = 10", slip)).endswith(f" is “{slip}”.")


def test_a_die_of_thousands_of_digits_is_refused():
    assert "sides" in refusal(TEXT.replace("die = 10", f'die = "{"1" * 5_000}"'))


def test_a_name_that_is_taken_is_refused():
    with pytest.raises(UserError, match="already a game called Dinosaur Cowboys"):
        add_game(TEXT.replace("Rust and Powder", "dinosaur cowboys"))


def curly(text):
    first, *pieces = text.split('"')
    return first + "".join("“”"[n % 2] + piece for n, piece in enumerate(pieces))


SAVED = {
    "curly quotes": lambda text: curly(text).encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "Windows line ends": lambda text: text.replace("\n", "\r\n").encode(),
    "all three": lambda text: curly(text).replace("\n", "\r\n").encode("utf-8-sig"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_as_phones_and_notepad_save_it(tmp_path, way):
    (path := tmp_path / "game.txt").write_bytes(SAVED[way](TEXT))
    assert checked_game(game_text(path)).file == checked_game(TEXT).file
    wrong = TEXT.replace("target.armor", "target.armour")
    path.write_bytes(SAVED[way](wrong))
    assert refusal(game_text(path)).splitlines()[0] == refusal(wrong).splitlines()[0]


def test_a_hosts_folder_names_the_file_that_is_wrong(tmp_path):
    (tmp_path / "notes.md").write_text("Not a game")
    assert add_games_at(tmp_path) == []
    (tmp_path / "mine.toml").write_text(TEXT.replace("target.armor", "target.armour"), "utf-8")
    with pytest.raises(UserError, match=r"mine\.toml: Line \d+"):
        add_games_at(tmp_path)
    with pytest.raises(UserError, match="not a folder"):
        add_games_at(tmp_path / "nowhere")


def trailboss(folder, *arguments, script="", **settings):
    return subprocess.run(
        [sys.executable, "-c", "from bot.cli import main; main()", *map(str, arguments)],
        input=script,
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT)} | settings,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def test_check_offers_a_line_that_practice_plays(tmp_path):
    checked = trailboss(tmp_path, "check", FILE)
    assert checked.returncode == 0 and "Rust and Powder is sound, with 1 example" in checked.stdout
    line = checked.stdout.splitlines()[-1].strip()
    played = trailboss(tmp_path, "practice", "--game", FILE, "--script", "-", script=line)
    assert played.returncode == 0 and "needs 6+ (Armor 6)" in played.stdout, played


def test_a_hosts_folder_is_played(tmp_path):
    (tmp_path / FILE.name).write_text(TEXT, "utf-8")
    line, folder = "/encounter start game:Rust", str(tmp_path)
    played = trailboss(tmp_path, "practice", "--script", "-", script=line, TRAILBOSS_GAMES=folder)
    assert played.returncode == 0 and "begins: Rust and Powder" in played.stdout, played


@pytest.mark.parametrize("command", [["check"], ["practice", "--script", "-", "--game"]])
def test_the_command_line_refuses_a_mistake_with_no_traceback(tmp_path, command):
    (path := tmp_path / "mine.toml").write_text(TEXT.replace("t.armor", "t.armour"), "utf-8")
    done = trailboss(tmp_path, *command, path)
    assert done.returncode == 1 and "Did you mean target.armor?" in done.stderr
    assert "Traceback" not in done.stderr and not done.stdout


def test_a_formula_that_fails_on_the_helps_own_attack_is_refused():
    text = TEXT.partition("[[examples]]")[0].replace("shoot.criticals", "1 / 0")
    assert "divides by 0" in refusal(text)


def test_a_plug_ins_fight_is_played_by_the_file_with_its_key(monkeypatch):
    game = checked_game(TEXT)
    monkeypatch.delitem(GAMES, game.key, raising=False)
    with pytest.raises(UserError, match="no longer has"):
        game_of(game.key)
    monkeypatch.setitem(GAMES, game.key, game)
    assert game_of(game.key) is game
