"""The maps that come with the bot. Each is a plain map in a file named after it."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from bot.notation.map_text import read_map
from bot.rules.board import Board

_MAPS = (
    ("Fern Gulch", "dinosaur-cowboys", "A creek with three fords, between ferns and boulders"),
    ("Relay Station", "first-law", "A control room with four doors, and a way round each side"),
    ("Main Street", "dinosaur-cowboys", "A wagon blocks the street; the back doors are open"),
    ("Cargo Bay", "first-law", "Short aisles between containers, around an open lift shaft"),
    ("Bonepick Canyon", "dinosaur-cowboys", "Two bridges over a chasm, and a fossil bed between"),
    ("Reactor Ring", "first-law", "Four airlocks, a ring corridor, and catwalks to the core"),
)


@dataclass(frozen=True, slots=True)
class ReadyMade:
    name: str
    game: str
    about: str
    board: Board


@cache
def ready_made() -> dict[str, ReadyMade]:
    """By name."""
    return {name: ReadyMade(name, game, about, _board(name)) for name, game, about in _MAPS}


def _board(name: str) -> Board:
    file = files(__name__) / f"{name.lower().replace(' ', '-')}.txt"
    return read_map(file.read_text(encoding="utf-8"))
