"""The maps that come with the bot. Each is a plain map in a file named after it."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from bot.notation.map_text import read_map
from bot.rules.board import Board


@dataclass(frozen=True, slots=True)
class ReadyMade:
    name: str
    game: str
    about: str
    board: Board


@cache
def ready_made() -> dict[str, ReadyMade]:
    """By name."""
    listed = tomllib.loads((files(__name__) / "maps.toml").read_text(encoding="utf-8"))
    return {name: ReadyMade(name, **one, board=_board(name)) for name, one in listed.items()}


def _board(name: str) -> Board:
    file = files(__name__) / f"{name.lower().replace(' ', '-')}.txt"
    return read_map(file.read_text(encoding="utf-8"))
