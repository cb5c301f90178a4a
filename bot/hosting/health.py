"""A file beside the database that is fresh only while every shard is connected."""

import time
from contextlib import suppress
from pathlib import Path

from bot.settings import Settings

PULSE_SECONDS = 10
_STALE_SECONDS = 3 * PULSE_SECONDS


def _file(settings: Settings) -> Path:
    first = min(settings.shard_ids or [0])
    return settings.database.with_name(f"{settings.database.name}.alive-{first}")


def report(settings: Settings, *, connected: bool) -> None:
    with suppress(OSError):  # a full disk shows as ill health, and must not stop the bot
        if connected:
            _file(settings).touch()
        else:
            _file(settings).unlink(missing_ok=True)


def is_healthy(settings: Settings) -> bool:
    try:
        return time.time() - _file(settings).stat().st_mtime < _STALE_SECONDS
    except OSError:
        return False
