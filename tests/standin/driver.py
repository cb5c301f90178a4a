"""The stand-in as a test sees it: start it, run bots on it and act as their users."""

import asyncio
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any, Self

from aiohttp import web

from . import compose, rest
from .calls import AUTOCOMPLETE, COMMAND, COMPONENT, MODAL_SUBMIT, PATIENCE, Call
from .limits import BUTTON
from .messages import Message
from .places import Channel, User
from .process import BotProcess
from .wire import Json
from .world import World


class Discord(World):
    """Use with `async with`, which also kills any bot that is still running at the end."""

    forks = False  # its bots start sooner that way, but are no good for measuring memory

    async def __aenter__(self) -> Self:
        self._bots: list[BotProcess] = []
        self._held: list[Call] | None = None
        self._directory = TemporaryDirectory(prefix="standin-")
        server = web.Server(partial(rest.serve, self), access_log=None)
        self._runner = web.ServerRunner(server, shutdown_timeout=0.1)
        await self._runner.setup()
        # A burst opens a connection per reply, and an overflowing backlog costs a second's retry.
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_: object) -> None:
        for bot in self._bots:
            if bot.running:
                await bot.kill()
        self.gateway.close()
        await self._runner.cleanup()
        self._directory.cleanup()

    def bot(
        self,
        entry: str,
        *arguments: str,
        env: Mapping[str, object] | None = None,
        preexec: Callable[[], None] | None = None,
    ) -> BotProcess:
        """A bot, not yet started. Unless `env` says otherwise, all share a temporary database."""
        command, directory = (entry, *arguments), Path(self._directory.name)
        bot = BotProcess(self, command, directory, env or {}, preexec, forks=self.forks)
        self._bots.append(bot)
        return bot

    async def slash(self, user: User, channel: Channel, command: str, /, **options: Any) -> Call:
        """Run a command. A user, role, channel or `File` is passed as itself."""
        data = compose.command(channel, command, options)
        return await self._send(Call(COMMAND, user, channel, data))

    async def autocomplete(
        self, user: User, channel: Channel, command: str, /, **options: Any
    ) -> Call:
        """Ask for suggestions. The last option given is the one being typed."""
        data = compose.command(channel, command, options, focused=list(options)[-1])
        return await self._send(Call(AUTOCOMPLETE, user, channel, data))

    async def click(
        self, user: User, message: Message, *, label: str = "", custom_id: str = ""
    ) -> Call:
        """Press a button. A `custom_id` is sent unchecked, as by a client with a stale view."""
        data = {"component_type": BUTTON, "custom_id": custom_id or compose.click(message, label)}
        return await self._use(user, message, data)

    async def select(
        self, user: User, message: Message, *picks: str, custom_id: str | None = None
    ) -> Call:
        """Pick options, by value or label, in the first menu or the one named."""
        data = compose.selection(message, picks, custom_id)
        menu = user, data["custom_id"]
        if message.picked.get(menu) == data["values"]:
            raise ValueError("That is picked already, and stays so until the message is edited")
        message.picked[menu] = data["values"]
        return await self._use(user, message, data)

    async def submit_modal(self, opener: Call, answers: Json | None = None) -> Call:
        """Fill in the modal that answered `opener`, by each field's label or custom_id."""
        data = compose.submission(await opener.modal(), answers or {})
        # discord.py listens for a modal only once it has read our response; no person is quicker.
        await asyncio.sleep(0.1)
        call = Call(MODAL_SUBMIT, opener.user, opener.channel, data, opener.source)
        return await self._send(call)

    async def redeliver(self, call: Call) -> None:
        """Send the same event again. A second answer to it is refused, and listed, as 40060."""
        self._dispatch(call)
        await asyncio.sleep(0)

    @contextmanager
    def together(self) -> Iterator[None]:
        """Hold the interactions made inside, then send them all with one `sent_at`."""
        held = self._held = []
        try:
            yield
        finally:
            self._held = None
        self._release(held)

    async def until(self, holds: Callable[[], object], within: float = PATIENCE) -> None:
        """Wait for anything that has no method of its own, such as a tracker's edit."""
        give_up = perf_counter() + within
        while not holds():
            if perf_counter() > give_up:
                raise TimeoutError(f"It never happened. Latest violations: {self.violations[-3:]}")
            await asyncio.sleep(0.005)

    async def _use(self, user: User, message: Message, data: Json) -> Call:
        if message.deleted or message.reader not in (None, user):
            raise ValueError(f"{user.name} can't see {message}")
        return await self._send(Call(COMPONENT, user, message.channel, data, message))

    async def _send(self, call: Call) -> Call:
        call.event = json.dumps(compose.interaction(call))
        self.remember(call)
        if self._held is not None:
            self._held.append(call)
        else:
            self._release([call])
            # Let the frame out before the test goes on, perhaps to kill the bot.
            await asyncio.sleep(0)
        return call

    def _release(self, calls: list[Call]) -> None:
        now = perf_counter()
        for call in calls:
            call.sent_at = now
            self._dispatch(call)

    def _dispatch(self, call: Call) -> None:
        server = call.channel.server
        self.gateway.dispatch(server.id if server else None, "INTERACTION_CREATE", call.event)
