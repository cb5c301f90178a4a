"""`trailboss doctor`: what can be checked without calling Discord."""

import base64
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress

from bot.errors import UserError
from bot.fight.games import GAMES
from bot.hosting.games import add_games_at
from bot.settings import Settings
from bot.store import files

_LOW_DISK = 100_000_000


def examine(settings: Settings) -> Iterator[tuple[bool, str]]:
    """Each finding, with whether the check passed."""
    for check in (_token, check_shards, _games, _database, _disk):
        try:
            yield True, check(settings)
        except UserError as error:
            yield False, error.message


def warnings(settings: Settings) -> Iterator[str]:
    """What the host should know, but is no reason not to start."""
    with suppress(UserError):  # `examine` says what is wrong with the folder
        for file, due in files.own_copies(settings.database).items():
            day = time.strftime("%Y-%m-%d", time.localtime(due))
            yield f"The copy {file} is due to be deleted on {day}: move it to keep it."


def check_shards(settings: Settings) -> str:
    if settings.shard_ids is None or len(settings.shard_ids) == settings.shard_count:
        return "This process runs every shard."
    if files.has_checkpoint_race():
        raise UserError(files.UNSAFE_TO_SHARE)
    return f"This process runs shards {list(settings.shard_ids)} of {settings.shard_count}."


def _token(settings: Settings) -> str:
    parts = settings.bot_token().split(".")
    try:
        owner = base64.urlsafe_b64decode(parts[0] + "==")
    except ValueError:
        owner = b""
    if len(parts) != 3 or not owner.isdigit():
        raise UserError("DISCORD_TOKEN doesn't look like a bot token: copy it from the Bot page.")
    return f"DISCORD_TOKEN has the form of a token for the bot {owner.decode()}."


def _games(settings: Settings) -> str:
    add_games_at(settings.games)
    return f"The games are sound: {'; '.join(game.title for game in GAMES.values())}."


def _database(settings: Settings) -> str:
    path = settings.database
    if not path.exists():
        files.check_creatable(path)
        return f"There is no database yet; it will be made at {path}."
    try:
        found = files.check(path)
    except files.Damaged as error:
        remedy = "Put a backup in its place with `trailboss restore FILE`."
        raise UserError(f"{error.message} {remedy}") from None
    files.check_writable(path)
    return (
        f"{path} is sound: version {found.version}, {found.fights} fights, "
        f"{found.rosters} rosters. Finished fights are kept {settings.keep_days} days."
    )


def _disk(settings: Settings) -> str:
    free = shutil.disk_usage(files.nearest_folder(settings.database)).free
    if free < _LOW_DISK:
        raise UserError(f"Only {free // 1_000_000} MB is free on the database's disk.")
    return f"{free // 1_000_000:,} MB is free on the database's disk."
