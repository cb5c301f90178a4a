"""From a game file's text to a game, or to the line of its mistake."""

from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from textwrap import shorten
from typing import Any

import tomli_w

from bot import limits
from bot.errors import UserError, quoted
from bot.fight.games.file import VERSION, ExampleTable, GameFile
from bot.fight.games.game import Game
from bot.fight.games.keys import check_for_slips
from bot.fight.games.lines import place_of, with_its_line
from bot.fight.games.names import OF_EVERY_ATTACK, Situation, at_key, must_be_among
from bot.fight.games.plans import Plan
from bot.fight.state import Combatant, HouseRules
from bot.notation.names import fold
from bot.notation.posse import read_posse
from bot.notation.stats import read_stats
from bot.notation.toml_text import checked, read_toml
from bot.notation.weapons import PLAIN, read_weapons
from bot.rules.attack import Mistake, Pool
from bot.rules.board import BANDS

# What a variant doesn't take from its base.
_BASES_OWN = {"name", "key", "credit", "started_by", "mistaken_for", "examples"}


def whole_text(source: str, game_named: Callable[[str], Game]) -> str:
    """A file that stands alone: this one, merged over the game that it is `based_on`."""
    document = _document(source)
    if not isinstance(name := document.pop("based_on", None), str):
        return source
    with with_its_line(source), at_key("based_on"):
        base = game_named(name)
    # Its help's lines may not fit other stats.
    left_out = _BASES_OWN | ({"help"} if document.keys() & {"stats", "weapon_stats"} else set())
    kept = base.file.model_dump(exclude_unset=True, exclude=left_out)
    kept["credit"] = shorten(f"based on {base.byline}", 100, placeholder="…")
    kept["rosters_of"] = [base.key, *base.file.rosters_of][:10]
    with with_its_line(source):
        merged = _merged(kept, document)
    file = _file(merged, source)
    return tomli_w.dumps(file.model_dump(exclude_unset=True), multiline_strings=True)


def read_game(text: str, version: str = "", source: str = "") -> Game:
    """`source` is what `text` was made from, and so where a mistake's line is."""
    source = source or text
    file = _file(_document(text), source)
    with with_its_line(source):
        if file.based_on:
            raise Mistake("This file must hold its whole game, with no based_on.", ("based_on",))
        return Game(file, text, version, source)


def _document(text: str) -> dict[str, Any]:
    limits.check_bytes("A game file", len(text.encode()), limits.GAME_BYTES, "/game edit")
    document = read_toml(text, GameFile.model_fields)
    if not document:
        raise UserError(
            "There is no game in this text. This opens one to start from:", "/game edit"
        )
    if "combatants" in document:
        raise UserError("This is a mission, and not a game. Upload it with:", "/mission start")
    if isinstance(format_ := document.get("version"), int) and format_ > VERSION:
        raise UserError(
            f"This game is in format version {format_}, from a newer Trailboss; this one reads "
            f"version {VERSION}."
        )
    return document


def _merged(base: dict[str, Any], changes: dict[str, Any], *path: str) -> dict[str, Any]:
    """Tables are merged key by key, however a key is spelled. Any other value is replaced."""
    merged, spelled = dict(base), {fold(key): key for key in base}
    for typed, new in changes.items():
        old = merged.get(key := spelled.pop(fold(typed), typed))
        if len(path) == 1 and old is None and isinstance(new, dict):
            _must_not_be_a_slip(key, base, *path)
        both = isinstance(old, dict) and isinstance(new, dict)
        merged[key] = _merged(merged[key], new, *path, key) if both else new
    return merged


def _must_not_be_a_slip(key: str, others: Iterable[str], section: str) -> None:
    """A new roll, stat or action, where one of the base's was meant."""
    letters = key.rstrip("_0123456789")
    if letters == key and (near := get_close_matches(key, list(others), n=1, cutoff=0.85)):
        raise Mistake(
            f"The game that this is based on has no {key}. Did you mean {near[0]}? "
            "To add one, give it a key that is less like that.",
            (section, key),
        )


def _file(document: dict[str, Any], source: str) -> GameFile:
    lines: list[str] = []

    def place(*path: str | int) -> str:
        where, line = place_of(source, *path)
        lines.append(line)
        key = next(part for part in reversed(path) if isinstance(part, str) and part)
        return where if where.endswith(quoted(key)) else f"{where}, {quoted(key)}"

    try:
        return checked(GameFile, document, place=place)
    except UserError as error:
        raise UserError(error.message + lines[0]) from None


def check_examples(game: Game) -> None:
    """Play each of the file's examples, and try the lines that its help gives."""
    with with_its_line(game.source):
        check_for_slips(game.file)
        with at_key("help"):
            read_stats(game.examples.target, game.notation)
            read_posse("\n".join(game.examples.posse), game.notation)
            weapons = [read_weapons(line, game.notation)[0] for line in game.examples.weapons]
        with at_key("values"):
            usual = {key: stat.sample for key, stat in game.stats.items() if stat.required}
            one, gun = Combatant(name="", stats=usual), game.weapon(weapons[0], "gun")
            situation = Situation(attacker=one, target=one, weapon=gun, rules=HouseRules())
            Plan(game, situation).estimate()
        for index, example in enumerate(game.file.examples):
            with at_key("examples", str(index)):
                _check(game, example)


def _check(game: Game, example: ExampleTable) -> None:
    def party(line: str, role: str) -> Combatant:
        one = Combatant(name=role, stats=read_stats(line, game.notation).stats if line else {})
        if lacking := game.lacks(one, role):
            raise UserError(f"This example's {role} needs its {lacking}.")
        return one

    ticked, own = example.modifiers, [modifier.key for modifier in game.own_modifiers]
    for word in ticked:
        must_be_among(word, [*OF_EVERY_ATTACK.keys() - {"gun", "melee"}, *own], "a modifier")
    if not example.weapon and game.notation.main:
        raise UserError("This example needs a weapon.")
    weapon = read_weapons(example.weapon, game.notation)[0] if example.weapon else PLAIN
    situation = Situation(
        attacker=party(example.attacker, "attacker"),
        target=party(example.target, "target"),
        weapon=game.weapon(weapon, None),
        rules=HouseRules(),
        range=next((band for band in BANDS if band in ticked), None),
        cover="cover" in ticked,
        charge="charge" in ticked,
        snap="snap" in ticked,
        modifiers=tuple(ticked),
    )
    left = {False: list(example.dice), True: list(example.defence_dice)}

    def roller(pool: Pool) -> tuple[Sequence[int], bool]:
        faces = left[pool.roll.by_target][: pool.dice]
        del left[pool.roll.by_target][: pool.dice]
        if len(faces) < pool.dice or not all(1 <= face <= pool.sides for face in faces):
            takes = f"The roll {pool.roll.name} takes {pool.dice}d{pool.sides}"
            raise UserError(f"{takes}, and this example gives it {faces}.")
        return faces, True

    outcome, _ = Plan(game, situation).resolve(roller)
    if left[False] or left[True]:
        raise UserError("This example has more dice than its attack rolls.")
    for name, expected in example.result.items():
        must_be_among(name, game.file.values, "a value")
        if (found := int(outcome.names[name])) != expected:
            raise UserError(f"This example gives {name} = {found}, and not {expected}.")
