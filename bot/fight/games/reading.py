"""From a game file's text to a game, or to the line of its mistake."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from bot import limits
from bot.errors import UserError, quoted
from bot.fight.games.file import VERSION, ExampleTable, GameFile
from bot.fight.games.game import Game
from bot.fight.games.names import OF_EVERY_ATTACK, Situation, at_key, must_be_among
from bot.fight.games.plans import Plan
from bot.fight.state import Combatant, HouseRules
from bot.notation.names import fold
from bot.notation.posse import read_posse
from bot.notation.stats import read_stats
from bot.notation.toml_text import checked, read_toml
from bot.notation.weapons import read_weapons
from bot.rules.attack import Mistake, Pool
from bot.rules.board import BANDS
from bot.rules.odds import TooCostly


def read_game(text: str, version: str = "") -> Game:
    if len(text) > limits.GAME_BYTES:
        raise UserError(f"A game file can have {limits.GAME_BYTES:,} characters.")
    document = read_toml(text, GameFile.model_fields)
    if isinstance(format_ := document.get("version"), int) and format_ > VERSION:
        raise UserError(
            f"This game is in format version {format_}, from a newer Trailboss; this one reads "
            f"version {VERSION}."
        )
    file = checked(GameFile, document, place=partial(_key_at, text))
    with _with_its_line(text):
        return Game(file, text, version)


def check_examples(game: Game) -> None:
    """Play each of the file's examples, and try the lines that its help gives."""
    with _with_its_line(game.text):
        with at_key("help"):
            read_stats(game.examples.target, game.notation)
            read_posse("\n".join(game.examples.posse), game.notation)
            weapons = [read_weapons(line, game.notation)[0] for line in game.examples.weapons]
        with at_key("values"), suppress(TooCostly):
            usual = {key: stat.sample for key, stat in game.stats.items() if stat.required}
            one, gun = Combatant(name="", stats=usual), game.weapon(weapons[0], "gun")
            Plan(game, Situation(attacker=one, target=one, weapon=gun, rules=HouseRules())).odds()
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
    situation = Situation(
        attacker=party(example.attacker, "attacker"),
        target=party(example.target, "target"),
        weapon=game.weapon(read_weapons(example.weapon, game.notation)[0], None),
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


@contextmanager
def _with_its_line(text: str) -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        raise UserError(f"{_place(text, *mistake.path)}: {mistake.message}") from None


def _key_at(text: str, *path: str | int) -> str:
    key = next(part for part in reversed(path) if isinstance(part, str) and part)
    return f"{_place(text, *path)}, {quoted(key)}"


def _place(text: str, *path: str | int) -> str:
    """`Line 19`: the last line, going down, on which the path's keys follow one another."""
    lines, at, found = text.splitlines(), 0, None
    for before, key in zip(("", *path), path, strict=False):
        skip = int(key) if before == "examples" else 0
        wanted = fold(str(before if before == "examples" else key))
        hits = [n for n in range(at, len(lines)) if wanted in _keys_on(lines[n])]
        headings = [n for n in hits if lines[n].lstrip().startswith("[")]
        if hits := (headings if not before and headings else hits)[skip:]:
            at = found = hits[0]
    return "In the file" if found is None else f"Line {found + 1}"


def _keys_on(line: str) -> list[str]:
    if heading := re.match(r"\s*\[+([^\]]*)\]", line):
        return [fold(key) for key in heading[1].split(".")]
    keys = re.findall(r"""(?:^|[{,])\s*(?:["“'](.*?)["”']|([\w -]+?))\s*=""", line)
    return [fold(quoted or plain) for quoted, plain in keys]
