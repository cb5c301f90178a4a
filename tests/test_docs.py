"""The docs against the product."""

import ast
import json
import re
import runpy
import tomllib
from pathlib import Path

import pytest
import tomli_w
from jsonschema import Draft202012Validator

from bot.fight.games import GAMES as READY_MADE
from bot.fight.games import checked_game
from bot.fight.games import file as game_file
from bot.notation.toml_text import Table

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
GAMES = (ROOT / "docs" / "games.md").read_text(encoding="utf-8")


async def test_every_command_and_option_is_documented(table):
    documented = dict(re.findall(r"^\| `/([a-z ]+)` \| ?(.*?) ?\|", COMMANDS, re.MULTILINE))
    actual = {
        command.qualified_name: ", ".join(
            f"**{option.display_name}**" if option.required else option.display_name
            for option in command.parameters
        )
        for command in table.env.bot.tree.walk_commands()
        if hasattr(command, "parameters")
    }
    assert documented == actual


async def test_the_examples_on_the_commands_page_play(table):
    blocks = re.findall(r"^```\n(.*?)```", COMMANDS, re.MULTILINE | re.DOTALL)
    assert "Tex fires Gun at Rippers 1" in await table.do(*"".join(blocks).splitlines())


async def test_the_first_game_goes_as_its_page_says(table):
    page = (ROOT / "docs" / "first-game.md").read_text(encoding="utf-8")
    shown = []
    for words, lines in re.findall(r"^([^\n]+)\n\n```\n(.*?)```", page, re.MULTILINE | re.DOTALL):
        seat = table.two if words.startswith("Your friend") else table.one
        shown += [(await table.do(line, by=seat)).text for line in lines.splitlines()]
    assert "2 hits · 4 damage" in shown[3] and "Round 2" in shown[6] and "HP 7/10" in shown[-1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"`[^`]*`", "", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', text):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings]
            assert anchor in slugs, f"{path}#{anchor}"


async def test_every_command_that_the_source_names_exists(table):
    known = {command.name for command in table.env.bot.tree.get_commands()}
    named = {
        name
        for file in (*ROOT.glob("bot/[ecpu]*/**/*.py"), *ROOT.glob("cogs/*.py"))
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        for name in re.findall(r"(?:^|[ `])/([a-z_]+)(?=[ `]|$)", node.value)
        if "practice" not in file.parts
    }
    assert {"encounter", "undo"} <= named <= known


async def test_the_mission_on_the_missions_page_starts(table):
    text = re.search(
        r"```toml\n(.*?)```", (ROOT / "docs" / "missions.md").read_text("utf-8"), re.DOTALL
    )[1]
    assert "The Well" in await table.slash("mission start", file=("well.toml", text.encode()))


def games_on_the_page():
    """Each text that its reader would have, with the words that follow it. A snippet's keys
    replace those of the text before it."""
    game = {}
    for block, words in re.findall(r"```toml\n(.*?)```(.*?)(?=```toml|\Z)", GAMES, re.DOTALL):
        new = tomllib.loads(block)
        game = new if "version" in new else merged(game, new, depth=2)
        yield block if "version" in new else tomli_w.dumps(game), words


def merged(old, new, depth):
    nested = {key for key in new if depth and isinstance(old.get(key), dict)}
    return old | new | {key: merged(old[key], new[key], depth - 1) for key in nested}


async def test_the_games_page_goes_as_it_says(table):
    promises = 0
    for text, words in games_on_the_page():
        saved = await table.slash("game import", file=("game.txt", text.encode()))
        if "Replace it" in saved.buttons:
            saved = await table.press(saved, "Replace it")
        assert not saved.refused, f"{text}\n{saved}"
        if found := re.search(r"```\n(/.*?)```\s+The card says `(.*?)`", words, re.DOTALL):
            assert found[2] in await table.do(*found[1].splitlines())
            promises += 1
    assert promises == GAMES.count("The card says") == 6


def test_the_pages_formulas_for_other_rules_are_taken():
    tin_stars = tomllib.loads([text for text, _ in games_on_the_page()][1])
    tin_stars["stats"] |= {key: {"default": 4} for key in ("skill", "fight", "shoot")}
    tin_stars["rolls"] |= {"injury": {"die": 6}, "dodge": {"die": 6}}
    tin_stars["values"]["hits"] = "fire.successes"
    section = GAMES.partition("### How other rules")[2].partition("Whole games")[0]
    lines = re.findall(r"`(\w+ = .*?)`", section)
    assert len(lines) > 10
    for line in lines:
        key = line.split()[0]
        roll = "injury" if key == "when" else "fire"
        places = {"hits": "values", "damage": "values", "slots": "turns", "ask_kind": "weapons"}
        place = places.get(key, f"rolls.{roll}")
        checked_game(tomli_w.dumps(merged(tin_stars, tomllib.loads(f"[{place}]\n{line}"), 2)))


def test_the_schema_is_current_and_takes_real_games_but_no_slip():
    schema = json.loads((ROOT / "docs" / "game.schema.json").read_text("utf-8"))
    assert schema == runpy.run_path(str(ROOT / "scripts" / "schema"))["schema"]()
    Draft202012Validator.check_schema(schema)
    texts = [*(game.text for game in READY_MADE.values()), *(t for t, _ in games_on_the_page())]
    for text in texts:
        Draft202012Validator(schema).validate(tomllib.loads(text))
    assert not Draft202012Validator(schema).is_valid(tomllib.loads(texts[-1]) | {"stat": {}})


def test_every_key_of_a_game_file_is_documented():
    tables = [one for one in Table.__subclasses__() if one.__module__ == game_file.__name__]
    keys = {key for table in tables for key in table.model_fields}
    named = set(re.findall(r"`\[*(\w+)(?:\.NAME)?\]*`", GAMES))
    assert "succeeds" in keys and keys - named == set()


def test_the_readme_says_what_the_test_script_installs_outside_the_checkout():
    script, readme = ((ROOT / name).read_text("utf-8") for name in ("scripts/test", "README.md"))
    assert all((tool in script) == (tool in readme.lower()) for tool in ("apt-get", "playwright"))


def test_the_architecture_page_names_only_files_that_exist():
    text = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    paths = {path.as_posix() for path in (ROOT / "bot").rglob("*")}
    named = re.findall(r"`([\w/]+(?:/|\.py|\.lark))`", text)
    assert len(named) > 30
    for name in named:
        assert (ROOT / name).exists() or any(p.endswith(f"/{name.rstrip('/')}") for p in paths), (
            name
        )
