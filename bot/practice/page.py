"""`trailboss practice`: the table as a Discord-like page, on loopback."""

import asyncio
import signal
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

import simcord

from bot.errors import UserError
from bot.practice._relay import Live, relaying
from bot.practice._seat import PageSeat, fight_buttons, post_welcome
from bot.practice.script import play_lines
from bot.practice.table import Table, open_table
from bot.rules.dice import RandomDice

_HINT = "# Try: "
_EMPTY = f"{_HINT}/mission start\n{_HINT}/help"
_RESUMED = f"/initiative show\n{_HINT}/encounter show\n{_HINT}/help"


async def host_page(
    opening: str | None, seed: int | None, database: Path | None, *, port: int | None, browser: bool
) -> None:
    """Serve until Ctrl+C, SIGTERM or the page's own End. `opening` is a script."""
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    script = opening or _EMPTY
    kept = database and database.exists()  # noqa: ASYNC240
    async with open_table(RandomDice(seed), database) as table:
        if kept:
            script = _EMPTY if await fight_buttons(table) is None else _RESUMED
        async for played in play_lines(table, script):
            if played.step.action.startswith("/map "):  # the tracker has the map that these lead to
                for card in played.messages:
                    table.env.backend.delete_message(table.channel.id, card.id)
        hints = [line.removeprefix(_HINT) for line in script.splitlines() if line.startswith(_HINT)]
        await post_welcome(table, hints)
        table.wait_for_playtests(False)
        preview = await _preview(table)
        live = Live(table.env, preview)
        relay = relaying(preview.url, port, table.names, live)
        async with relay as url, asyncio.TaskGroup() as group:
            print(f"The practice table is at {url}\nCtrl+C closes it.", flush=True)
            if browser:
                # With some browsers, the call that opens them blocks until they are closed.
                Thread(target=webbrowser.open, args=[url], daemon=True).start()
            ends = [stop.wait(), preview.wait_closed(), live.keep_time()]
            tasks = [group.create_task(end) for end in ends]
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in tasks:
                task.cancel()


async def _preview(table: Table) -> simcord.Preview:
    seats = [PageSeat(table, seat) for seat in table.seats]
    preview: simcord.Preview = table.env.preview(table.channel, viewers=seats, layout="channel")
    try:
        return await preview.__aenter__()
    except simcord.SetupError as error:
        raise UserError(f"The page could not be served: {error}") from None
