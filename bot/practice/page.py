"""`trailboss practice`: the table as a Discord-like page, on loopback."""

import asyncio
import signal
import webbrowser
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from importlib.resources import files
from pathlib import Path

import simcord

from bot.cards.card import Card, Colour, code, escape
from bot.errors import UserError
from bot.practice.script import play_lines
from bot.practice.table import Table, open_table
from bot.rules.dice import RandomDice

_POLL_SECONDS = 0.1
_HINT = "# Try: "


async def host_page(
    sample: str | None, seed: int | None, database: Path | None, *, port: int | None, browser: bool
) -> None:
    resumed = database is not None and database.exists()  # noqa: ASYNC240
    async with open_table(RandomDice(seed), database) as table:
        script = "" if sample is None or resumed else sample_text(sample)
        async for played in play_lines(table, script):
            assert not played.refused, played
        hints = [line.removeprefix(_HINT) for line in script.splitlines() if line.startswith(_HINT)]
        _post(table, _welcome(hints or ["/encounter show" if resumed else "/help"]))
        preview = table.env.preview(table.channel, viewers=table.seats, layout="channel", port=port)
        try:
            await preview.__aenter__()
        except (OSError, simcord.SetupError) as error:
            raise UserError(f"The page could not be served: {error}") from None
        print(f"The practice table is at {preview.url}\nCtrl+C closes it.", flush=True)
        if browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        watching = asyncio.create_task(_watch(table, preview.refresh))
        closed = asyncio.create_task(preview.wait_closed())
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, closed.cancel)
        try:
            await asyncio.wait([watching, closed], return_when=asyncio.FIRST_COMPLETED)
            if watching.done():
                watching.result()
        finally:
            watching.cancel()
            closed.cancel()
            await asyncio.wait([watching, closed])


def sample_text(name: str) -> str:
    return (files("bot.practice") / "samples" / f"{name}.txt").read_text(encoding="utf-8")


def _welcome(hints: list[str]) -> Card:
    return Card(
        title="The practice table",
        lines=[
            "Press a button above, type `/` for the commands, or paste a line:",
            *map(code, hints),
            "“Viewing as”, at the top, changes seats.",
        ],
    )


def _post(table: Table, card: Card) -> None:
    backend = table.env.backend
    backend.create_message(table.channel.id, backend.bot_user.id, "", embeds=[card.embed()])


async def _watch(table: Table, refresh: Callable[[], Awaitable[None]]) -> None:
    """The page posts a pasted command as chat. Spot that, and type it for them."""
    backend, seats = table.env.backend, {seat.id: seat for seat in table.seats}
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        for message in list(backend.messages.get(table.channel.id, {}).values()):
            seat = seats.get(message.author_id)
            if seat is None or not message.content.lstrip().startswith("/"):
                continue
            await _when_free(table.env.settle)
            backend.delete_message(table.channel.id, message.id)
            for line in filter(str.strip, message.content.splitlines()):
                try:
                    await _when_free(partial(_type, table, line, seat))
                except UserError as error:
                    lines = [code(line), escape(error.message), *map(code, error.examples)]
                    _post(
                        table, Card(title="Nothing was changed", lines=lines, colour=Colour.REFUSAL)
                    )
            # Only now: a refresh with nothing new spoils a command that is being sent.
            await _when_free(refresh)


async def _type(table: Table, line: str, seat: simcord.MemberActor) -> None:
    if (await table.say(line, seat)).modal:
        raise UserError("This page opens that box only when the command is picked from its list.")


async def _when_free(operation: Callable[[], Awaitable[object]]) -> None:
    """The simulated Discord does one thing at a time, and the page may be doing one."""
    while True:
        try:
            await operation()
            return
        except simcord.SetupError as error:
            if "overlaps" not in str(error):
                raise UserError(f"Discord would not allow that: {error}") from None
            await asyncio.sleep(_POLL_SECONDS / 5)
