"""`trailboss practice`: the table as a Discord-like page, on loopback."""

import asyncio
import signal
import webbrowser
from contextlib import suppress
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path
from threading import Thread

import simcord

from bot.errors import UserError
from bot.practice._notes import post_welcome
from bot.practice._seat import PageSeat
from bot.practice.script import play_lines
from bot.practice.table import Table, open_table
from bot.rules.dice import RandomDice

_HINT = "# Try: "
_EMPTY = f"{_HINT}/attack target:AR 6 weapon:3A 2D 2x1 range:short\n{_HINT}/help"
_RESUMED = f"/initiative show\n{_HINT}/encounter show\n{_HINT}/help"


async def host_page(
    sample: str | None, seed: int | None, database: Path | None, *, port: int | None, browser: bool
) -> None:
    """Serve until Ctrl+C, SIGTERM or the page's own End."""
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    script = sample_text(sample) if sample else _EMPTY
    if database and database.exists():  # noqa: ASYNC240
        script = _RESUMED
    async with open_table(RandomDice(seed), database) as table:
        async for _ in play_lines(table, script):
            pass
        hints = [line.removeprefix(_HINT) for line in script.splitlines() if line.startswith(_HINT)]
        post_welcome(table, hints)
        preview = await _serve(table, port)
        print(f"The practice table is at {preview.url}\nCtrl+C closes it.", flush=True)
        if browser:
            # Some browsers hold on to their caller until they are closed.
            Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
        async with asyncio.TaskGroup() as group:
            ends = [stop.wait(), preview.wait_closed(), _keep_time(table)]
            tasks = [group.create_task(end) for end in ends]
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in tasks:
                task.cancel()


def sample_text(name: str) -> str:
    return (files("bot.practice") / "samples" / f"{name}.txt").read_text(encoding="utf-8")


async def _serve(table: Table, port: int | None) -> simcord.Preview:
    seats = [PageSeat(table, seat, lambda: preview.refresh()) for seat in table.seats]
    preview: simcord.Preview = table.env.preview(
        table.channel, viewers=seats, layout="channel", port=port
    )
    # simcord has no public way to add a script, and is pinned. Ours goes first, and imports its.
    ours = {"/app.js": str(Path(__file__).with_suffix(".js")), "/simcord.js": "app.js"}
    vars(preview._server)["_STATIC_FILES"] = preview._server._STATIC_FILES | ours
    try:
        return await preview.__aenter__()
    except simcord.SetupError as error:
        if isinstance(error.__cause__, OSError):
            raise UserError(
                f"Port {port} is in use or not allowed: choose another, or leave out --port."
            ) from None
        raise UserError(f"The page could not be served: {error}") from None


async def _keep_time(table: Table) -> None:
    """The simulated clock stands still. `advance_time` would collide with the page's requests."""
    env = table.env
    while True:
        await asyncio.sleep(1)
        # While an interaction waits, a slow machine would run into Discord's three seconds.
        newest = next(reversed(env.backend.interactions.values()), None)
        if newest is None or newest.responded:
            env.backend.advance_clock(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
