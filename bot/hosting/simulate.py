"""`trailboss simulate`: from names and files to a playtest, with a progress bar."""

import asyncio
from dataclasses import replace
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from bot.errors import UserError
from bot.fight.games import GAMES, Games, checked_game, game_named
from bot.fight.games.game import Game
from bot.fight.missions.file import MissionFile, check_size, game_in, read_mission, ready_missions
from bot.hosting.games import game_text
from bot.notation.names import pick
from bot.play.runs import play_all
from bot.play.uploads import mission_in
from bot.play.workers import usable_cores
from bot.simulation.forces import of_mission, opening
from bot.simulation.trial import Findings, Trial

_MOST_CORES = 60


def _is_file(typed: str) -> bool:
    return Path(typed).suffix.lower() == ".toml" or Path(typed).is_file()


def mission_at(typed: str, games: Games = GAMES) -> MissionFile:
    """A file if there is one or it ends in .toml, and else a ready-made mission."""
    path = Path(typed)
    try:
        if _is_file(typed):
            check_size(path.stat().st_size)
            return read_mission(asyncio.run(mission_in(path.read_bytes(), games)), games)
    except OSError as error:
        raise UserError(f"{typed} can't be read ({error.strerror}).") from None
    return ready_missions()[pick(typed, list(ready_missions()), "file or mission")]


def _game_at(typed: str, games: Games) -> Game:
    if not _is_file(typed):
        try:
            return game_named(typed, games)
        except UserError as error:
            raise UserError(f"{error.message} A game file's path will do too.") from None
    text = game_text(Path(typed))
    try:
        return checked_game(text, games)
    except UserError as error:
        raise UserError(f"{typed}: {error.message}") from None


def trial_at(mission: str, game: str | None, against: str | None, games: int, seed: int) -> Trial:
    """The mission may be for either game, and the second may be based on the first."""
    known, named = dict(GAMES), list[Game | None]()
    for typed in (game, against):
        named.append(found := _game_at(typed, known) if typed else None)
        if found:
            known.setdefault(found.key, found)
    file = mission_at(mission, known)
    own = game_in(file, known)
    try:
        trial = of_mission(opening(file, own=own), [named[0] or own, *filter(None, named[1:])])
    except UserError as error:
        raise UserError(error.message) from None  # its examples are for Discord
    return replace(trial, games=games, seed=seed)


def simulate(trial: Trial, cores: int | None) -> Findings:
    screen = Console(stderr=True)
    with Progress(console=screen, transient=True, disable=not screen.is_terminal) as progress:
        bar = progress.add_task("Playing", total=trial.games)
        cores = min(cores or usable_cores(), _MOST_CORES)
        return asyncio.run(play_all(trial, cores, lambda n: progress.update(bar, completed=n)))
