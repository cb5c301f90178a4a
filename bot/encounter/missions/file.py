"""The mission file: its keys, reading it, and writing a fight as one."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated, Any

import tomli_w
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from bot import limits
from bot.encounter.games import GAMES
from bot.encounter.maps.placing import must_have_map
from bot.encounter.sheets.drafts import draft_of
from bot.encounter.sides import Sides
from bot.encounter.state import Fight
from bot.errors import UserError, quoted
from bot.notation.declared import given
from bot.notation.map_text import write_map

VERSION = 1
USUAL_ROUNDS = 20
EXAMPLE = "/mission export"

_FAULTS_SHOWN = 5


def _plain_keys(table: Any) -> Any:
    """`Winner at limit` is `winner_at_limit`."""
    if not isinstance(table, dict):
        return table
    plain = {re.sub(r"[ -]", "_", key.strip().lower()): value for key, value in table.items()}
    if len(plain) < len(table):
        raise ValueError("a key is given twice, in two spellings")
    return plain


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True)


class CombatantTable(_Table):
    """Its other keys are the numbers of `/combatant add`, or a game's own stats."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, int]

    name: str
    side: str | None = None
    at: Annotated[list[str], BeforeValidator(lambda at: [at] if isinstance(at, str) else at)] = []
    weapons: Annotated[
        str | None,
        BeforeValidator(lambda text: "; ".join(map(str, text)) if isinstance(text, list) else text),
    ] = None
    mount: str | None = None
    track: Annotated[
        str | None, BeforeValidator(lambda text: str(text) if type(text) is int else text)
    ] = None
    ai: bool | None = None
    program: str | None = None
    group: str | None = None
    hidden: bool | None = None


class ObjectiveTable(_Table):
    name: str
    side: str | None = None
    at: str | None = None
    needs: int | None = None
    below: int | None = None


class MissionFile(_Table):
    """`map` is a ready-made map's name, or map text."""

    version: int = Field(VERSION, ge=1)
    name: str
    game: str
    difficulty: str = Field("", max_length=limits.NAME)
    briefing: str = Field("", max_length=limits.BRIEFING)
    rounds: int = Field(USUAL_ROUNDS, ge=1, le=limits.MISSION_ROUNDS)
    winner_at_limit: str | None = None
    map: str
    combatants: list[Annotated[CombatantTable, BeforeValidator(_plain_keys)]] = Field(
        min_length=1, max_length=limits.COMBATANTS
    )
    objectives: list[Annotated[ObjectiveTable, BeforeValidator(_plain_keys)]] = []


def check_size(size: int) -> None:
    if size > limits.MISSION_BYTES:
        raise UserError(
            f"A mission file can have {limits.MISSION_BYTES:,} bytes, and this has {size:,}.",
            EXAMPLE,
        )


def text_of(data: bytes) -> str:
    check_size(len(data))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UserError("The mission file is not UTF-8 text. Save it again as UTF-8.") from None


def read_mission(text: str) -> MissionFile:
    try:
        document = _plain_keys(tomllib.loads(re.sub(r"\r\n?", "\n", text)))
    except (ValueError, RecursionError) as error:
        raise UserError(
            f"This is not a mission in TOML: {str(error)[:200]}. This writes one to start from:",
            EXAMPLE,
        ) from None
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise UserError(
            f"This mission is in format version {version}, from a newer Trailboss; this one reads "
            f"version {VERSION}. Ask the bot's host to update it."
        )
    try:
        return MissionFile.model_validate(document)
    except ValidationError as error:
        faults = [
            f"{key_name(*fault['loc'])}: {_said(fault['type'], fault['msg'])}"
            for fault in error.errors()
        ]
        raise UserError("\n".join(faults[:_FAULTS_SHOWN]), EXAMPLE) from None


def key_name(*path: str | int) -> str:
    """`“hp” in combatants 2`, counted from 1 as people do."""
    table = " ".join(str(part + 1 if isinstance(part, int) else part) for part in path[:2])
    if len(path) == 1:
        return f"The key {quoted(table)}"
    return f"The key {quoted(str(path[2]))} in {table}" if len(path) > 2 else table.capitalize()


def _said(kind: str, message: str) -> str:
    return {
        "missing": "it is missing.",
        "extra_forbidden": "a mission has no such key.",
        "int_type": "it must be a whole number with no quotes, or is not a key that I know.",
        "string_type": "it must be text, in double quotes.",
        "bool_type": "it must be true or false.",
    }.get(kind, f"{message}.")


@cache
def ready_missions() -> dict[str, MissionFile]:
    """By name, in the order of their files' names."""
    found = sorted((files(__package__) / "ready_made").iterdir(), key=lambda file: file.name)
    missions = (
        read_mission(file.read_text("utf-8")) for file in found if file.name.endswith(".toml")
    )
    return {mission.name: mission for mission in missions}


def write_mission(fight: Fight) -> str:
    """The fight's set-up: everyone fresh, where they stand now."""
    board, game, sides = must_have_map(fight).board, GAMES[fight.game], Sides(fight)
    names = {
        sides.keys[team[0].id]: sides.name(team[0]) or f"Side {n}"
        for n, team in enumerate(sides.teams(), 1)
    }
    cast = list(fight.combatants.values())
    players = next((names[sides.keys[c.id]] for c in cast if not c.ai), None)
    holders = {c.at: c.id for c in sorted(cast, key=lambda c: not c.down)}  # one to a square
    combatants = [
        given(draft_of(c, game.notation))
        | {"side": names[sides.keys[c.id]], "at": str(c.at) if holders[c.at] == c.id else None}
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
    head = {
        "version": VERSION,
        "name": fight.name or "My mission",
        "game": game.title,
        "briefing": mission.briefing if mission else "",
        "rounds": mission.rounds if mission else USUAL_ROUNDS,
        "winner_at_limit": mission and mission.winner_at_limit,
        "map": write_map(board),
    }
    # One table at a time, or short ones would be written inline, which is harder to edit.
    tables: list[tuple[str, dict[str, Any]]] = [
        ("", head),
        *(("[[combatants]]\n", c) for c in combatants),
        *(("[[objectives]]\n", o) for o in objectives),
    ]
    return "\n".join(
        heading
        + tomli_w.dumps({k: v for k, v in table.items() if v is not None}, multiline_strings=True)
        for heading, table in tables
    )
