"""Run a bot against the stand-in that listens on `STANDIN_PORT`.

Usage: python -m tests.standin.launch MODULE:FUNCTION [ARGUMENT...]

`STANDIN_SQLITE=3.51.3` makes the process report that version of SQLite, whichever it has. Tests of
several processes use it to run on any machine: they risk only a temporary database.
"""

import os
import sqlite3
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import discord
from discord.state import ConnectionState
from yarl import URL


def point_at(port: int) -> None:
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.asset.Asset.BASE = f"http://127.0.0.1:{port}"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://127.0.0.1:{port}/gateway")


def skip_start_up_waits() -> None:
    """Drop the 2 s wait for more servers and the 5 s between shards."""
    set_up = ConnectionState.__init__

    def set_up_impatiently(self: Any, **options: Any) -> None:
        set_up(self, **{**options, "guild_ready_timeout": 0.05})

    async def identify_at_once(*_: Any, **__: Any) -> None:
        pass

    ConnectionState.__init__ = set_up_impatiently  # type: ignore[method-assign]
    discord.Client.before_identify_hook = identify_at_once  # type: ignore[method-assign]


def main(command: Sequence[str]) -> None:
    point_at(int(os.environ["STANDIN_PORT"]))
    skip_start_up_waits()
    if version := os.environ.get("STANDIN_SQLITE"):
        sqlite3.sqlite_version_info = tuple(map(int, version.split(".")))  # type: ignore[assignment]
    sys.argv[:] = command
    module, _, function = sys.argv[0].partition(":")
    sys.exit(getattr(import_module(module), function)())


if __name__ == "__main__":
    main(sys.argv[1:])
