"""The mission file: its keys, reading it, and writing a fight as one."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Annotated, Any

import tomli_w
from pydantic import BeforeValidator, ConfigDict, Field

from bot import limits
from bot.errors import UserError
from bot.fight.games import (
    GAMES,
    Games,
    checked_game,
    default_game,
    game_of,
    named_in_a_file,
    stored_game,
    version_of,
)
from bot.fight.games.game import Game
from bot.fight.missions.reserves import keys_of, read_key, reserve_keys
from bot.fight.queries.reserves import square_of
from bot.fight.queries.sides import Sides
from bot.fight.sheets.drafts import draft_of
from bot.fight.sheets.headings import TRAITS, Column, column_named, options_near, traits_in
from bot.fight.state import Fight
from bot.fight.steps.placing import must_have_map
from bot.notation.map_text import write_map
from bot.notation.names import listed
from bot.notation.programs import program_in
from bot.notation.toml_text import BadKey, Table, checked, key_name, nearest, read_toml
from bot.notation.weapons import under_heading

# Version 2 carries its game, and version 3 has `[players]`, a reserve or notes. A mission is
# written as the lowest that will do, which older bots read too.
CARRIES_A_GAME, VERSION = 2, 3
USUAL_ROUNDS = 20
EXAMPLE = "/mission export"


_Squares = Annotated[list[str], BeforeValidator(lambda at: [at] if isinstance(at, str) else at)]


class CombatantTable(Table):
    """Its other keys are `count`, `arrives`, `ambush` and its game's stats."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, int]

    name: str
    side: str | None = None
    at: _Squares = Field([])
    weapons: str | None = None
    mount: str | None = None
    track: Annotated[
        str | None, BeforeValidator(lambda text: str(text) if type(text) is int else text)
    ] = None
    ai: bool | None = None
    program: str | None = None
    group: str | None = None
    hidden: bool | None = None
    notes: str | int | None = None  # a number is a stat of that name

    @classmethod
    def known(cls, table: dict[str, Any], context: Game) -> dict[str, Any]:
        """Its keys go by every name that a roster's columns do."""
        game = context
        known: dict[str, Any] = {}
        keys = [*cls.model_fields, "count", *game.notation.keys, *reserve_keys(game)]
        weapons: list[tuple[Column, str]] = []
        for typed, value in table.items():
            column = column_named(typed, game) or Column(typed)
            if column.option == TRAITS and game.notation.traits:
                known |= _traits(typed, value, game)
                continue
            if column.option not in keys:
                near = [key for key in options_near(typed, game) if key in keys]
                offered = (key for key in keys if key not in game.notation.foreign)
                hint = f"Did you mean {listed(near, 'or')}?" if near else nearest(typed, offered)
                raise BadKey(typed, f"a combatant in {game.title} has no such key. {hint}")
            if column.option == "weapons":
                weapons.append((column, _weapons(typed, value, column, game)))
            elif column.option in known:
                raise BadKey(typed, f"it gives {column.option} a second time.")
            elif column.option in reserve_keys(game):
                known[column.option] = read_key(column.option, value)
            elif column.option in game.notation.traits and isinstance(value, bool):
                known[column.option] = int(value)
            else:
                known[column.option] = value
        known["weapons"] = "; ".join(text for _, text in sorted(weapons) if text) or None
        return known


def _listed(key: str, value: Any) -> str:
    lines = value if isinstance(value, list) else [value]
    if not all(isinstance(line, str) for line in lines):
        raise BadKey(key, "it must be text in double quotes, or a list of such.")
    return "; ".join(lines)


def _traits(key: str, value: Any, game: Game) -> dict[str, int]:
    try:
        return traits_in(_listed(key, value), game)
    except UserError as error:
        raise BadKey(key, error.message) from None


def _weapons(key: str, value: Any, column: Column, game: Game) -> str:
    try:
        return under_heading(_listed(key, value), column.weapon_kind, game.notation)
    except UserError as error:
        raise BadKey(key, error.message) from None


class ObjectiveTable(Table):
    what = "an objective"

    name: str
    side: str | None = None
    at: str | None = None
    needs: int | None = None
    below: int | None = None


class PlayersTable(Table):
    """A side that is left to a roster, and where it starts."""

    what = "[players]"

    side: str | None = None
    at: _Squares = Field(min_length=1, max_length=limits.COMBATANTS)


class CarriedGame(Table):
    what = "[game_file]"

    text: str


class MissionFile(Table):
    """`map` is a ready-made map's name, or map text."""

    what = "a mission"

    version: int = Field(1, ge=1)
    name: str
    game: str
    difficulty: str = Field("", max_length=limits.NAME)
    briefing: str = Field("", max_length=limits.BRIEFING)
    rounds: int = Field(USUAL_ROUNDS, ge=1, le=limits.MISSION_ROUNDS)
    winner_at_limit: str | None = None
    map: str
    players: PlayersTable | None = None
    combatants: list[CombatantTable] = Field(min_length=1, max_length=limits.COMBATANTS)
    objectives: list[ObjectiveTable] = Field([], max_length=limits.OBJECTIVES)
    game_file: CarriedGame | None = None


def check_size(size: int) -> None:
    limits.check_bytes("A mission file", size, limits.MISSION_BYTES, EXAMPLE)


def read_mission(text: str, games: Games = GAMES) -> MissionFile:
    """Text that a user sent must first pass `plain_mission`, under the cap on reading."""
    return _checked(_document(text), games)


def read_upload(text: str, games: Games, game: str | None) -> MissionFile:
    """With any game that it carries checked, or put aside for the `game` of this key."""
    document = _document(text)
    carried = document.get("game_file")
    if game:
        document |= {"game": game, "game_file": None}
    elif isinstance(carried, dict):
        source = checked(CarriedGame, carried, place=lambda *path: f"[game_file], {path[0]}").text
        try:
            document["game_file"] = {"text": checked_game(source, games).text}
        except UserError as error:
            raise UserError(
                f"The game that this mission carries, in [game_file], has a mistake. Its lines are "
                f"counted from the start of its text.\n{error.message}",
                EXAMPLE,
            ) from None
    return _checked(document, games)


def game_in(file: MissionFile, games: Games) -> Game:
    """The one that it carries, or else the one that it names."""
    return _game(file.game, file.game_file.text if file.game_file else None, games)


def _game(named: str, carried: str | None, games: Games) -> Game:
    if carried:
        return stored_game(f"@{version_of(carried)}", carried)  # its text gives the id's key
    try:
        return named_in_a_file(named, games)
    except UserError as error:
        raise UserError(
            f"{key_name('game')}: {error.message} If this server no longer has the mission's game, "
            "import that first, or name another with the option game.",
            "/game list",
        ) from None


def _document(text: str) -> dict[str, Any]:
    try:
        document = read_toml(text, MissionFile.model_fields)
    except UserError as error:
        raise UserError(
            f"This is not a mission in TOML. {error.message} This writes one to start from:",
            EXAMPLE,
        ) from None
    if document.keys() & {"rolls", "based_on"}:
        raise UserError("This is a game, and not a mission. Upload it with:", "/game import")
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise UserError(
            f"This mission is in format version {version}, from a newer Trailboss; this one reads "
            f"up to version {VERSION}. Ask the bot's host to update it."
        )
    return document


def _checked(document: dict[str, Any], games: Games) -> MissionFile:
    game, carried = default_game(), document.get("game_file")
    if isinstance(named := document.get("game"), str):
        game = _game(named, carried["text"] if isinstance(carried, dict) else None, games)
    try:
        return checked(MissionFile, document, game)
    except UserError as error:
        raise UserError(error.message, EXAMPLE) from None


@contextmanager
def at_key(*path: str | int) -> Iterator[None]:
    """A refusal in the block names this key, and keeps its examples that suit a file."""
    try:
        yield
    except UserError as error:
        values = (one for one in error.examples if not re.match(r"/|\w+:", one))
        raise UserError(f"{key_name(*path)}: {error.message}", *values, EXAMPLE) from None


@cache
def ready_missions() -> dict[str, MissionFile]:
    """By name, in the order of their files' names."""
    found = sorted((files(__package__) / "ready_made").iterdir(), key=lambda file: file.name)
    missions = (
        read_mission(file.read_text("utf-8")) for file in found if file.name.endswith(".toml")
    )
    return {mission.name: mission for mission in missions}


def missions_for(game: Game) -> dict[str, MissionFile]:
    """All the ready-made ones, with those that this game takes first."""
    named = ready_missions()
    return dict(sorted(named.items(), key=lambda one: not game.takes(game_in(one[1], GAMES).key)))


def write_mission(fight: Fight) -> str:
    """The fight's set-up: everyone fresh, where they stand now."""
    waiting = {-one.number: replace(one, at=square_of(fight, one)) for one in fight.waiting}
    holders = {c.at: c.id for c in sorted(fight.combatants.values(), key=lambda c: not c.down)}
    fight = replace(fight, reserves=tuple(waiting.values())).all_on()
    board, game, sides = must_have_map(fight).board, game_of(fight.game), Sides(fight)
    names = {
        sides.keys[team[0].id]: sides.name(team[0]) or f"Side {n}"
        for n, team in enumerate(sides.teams(), 1)
    }
    cast = list(fight.combatants.values())
    players = next((names[sides.keys[c.id]] for c in cast if not c.ai), None)
    placed = {
        *holders.values(),
        *(id_ for id_, one in waiting.items() if one.at),
    }  # one to a square
    combatants = [
        draft_of(c, game.notation).options
        | {key: True for key in game.notation.traits if key in c.stats}
        | {"side": names[sides.keys[c.id]], "at": str(c.at) if c.id in placed else None}
        | {"program": c.program if program_in(c.program) else None}
        | (keys_of(waiting[c.id], game) if c.id in waiting else {})
        for c in cast
    ]
    objectives = [
        {
            "name": o.name,
            "side": o.side or players,
            "at": o.at and str(o.at),
            "needs": o.needs,
            "below": o.below,
        }
        for o in fight.objectives
    ]
    mission = fight.mission
    posts = mission.posts if mission and players is None else {}
    left_open = [{"side": side, "at": list(map(str, at))} for side, at in posts.items()][:1]
    is_new = left_open or waiting or any(c.notes for c in cast)
    head = {
        "version": VERSION if is_new else 1 if game.ready_made else CARRIES_A_GAME,
        "name": fight.name or "My mission",
        "game": game.title,
        "difficulty": (mission and not mission.recast and mission.difficulty) or None,
        "briefing": mission.briefing if mission else "",
        "rounds": mission.rounds if mission else USUAL_ROUNDS,
        "winner_at_limit": mission and mission.winner_at_limit,
        "map": write_map(board),
    }
    # One table at a time, or short ones would be written inline, which is harder to edit.
    tables: list[tuple[str, dict[str, Any]]] = [
        ("", head),
        *(("[players]\n", table) for table in left_open),
        *(("[[combatants]]\n", c) for c in combatants),
        *(("[[objectives]]\n", o) for o in objectives),
    ]
    parts = [
        heading
        + tomli_w.dumps({k: v for k, v in table.items() if v is not None}, multiline_strings=True)
        for heading, table in tables
    ]
    return "\n".join(parts if game.ready_made else [*parts, _carried(game.text)])


def _carried(text: str) -> str:
    """Between single quotes where it can be, so that it reads as the game's own file does."""
    if re.search(r"'''|'\Z|[\x00-\x08\x0b-\x1f\x7f]", text):
        return "[game_file]\n" + tomli_w.dumps({"text": text})
    return f"[game_file]\ntext = '''\n{text}'''\n"
