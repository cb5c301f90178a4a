"""The game files that a host makes available."""

from collections.abc import Iterable
from pathlib import Path

from bot import limits
from bot.errors import UserError
from bot.fight.games import add_game
from bot.fight.games.game import Game
from bot.notation.files import text_of


def add_games_at(folder: Path | None, more: Iterable[Path] = ()) -> list[Game]:
    """Every `.toml` file in the folder, and then `more`."""
    if folder and not folder.is_dir():
        raise UserError(f"TRAILBOSS_GAMES is wrong: {folder} is not a folder.")
    found = (f for f in folder.iterdir() if f.suffix.lower() == ".toml") if folder else ()
    games = []
    for file in (*sorted(found), *more):
        try:
            games.append(add_game(game_text(file)))
        except UserError as error:
            raise UserError(f"{file}: {error.message}") from None
    return games


def game_text(file: Path) -> str:
    try:
        limits.within("A game file's size", file.stat().st_size, 0, limits.GAME_BYTES)
        return text_of(file.read_bytes())
    except OSError as error:
        raise UserError(f"{file} can't be read ({error.strerror}).") from None
