"""A seat that plays pasted commands, which simcord's page would otherwise post as chat."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord
import simcord

from bot.cards.card import length
from bot.errors import UserError
from bot.practice._notes import post_refusal
from bot.practice._steps import read_steps
from bot.practice.script import play_lines
from bot.practice.table import Table

_BOX = 2_000  # characters that the page's message box holds


class PageSeat(simcord.MemberActor):
    """All of this runs inside the page's own request. The simulated Discord does one thing at a
    time, so work from any other task could collide with the player's next click."""

    def __init__(
        self, table: Table, seat: simcord.MemberActor, refresh: Callable[[], Awaitable[None]]
    ) -> None:
        super().__init__(table.env, seat.guild, seat.user)
        self._table = table
        self._refresh = refresh

    async def send(
        self, channel: simcord.ChannelHandle, content: str = "", **more: Any
    ) -> discord.Message:
        if not any(step.deed.startswith("/") for step in read_steps(content)):
            return await super().send(channel, content, **more)
        if length(content) >= _BOX:
            cut = UserError(
                f"The box holds {_BOX:,} characters, so this paste was cut short, and none of it "
                "was played. Paste it in parts."
            )
            post_refusal(self._table, self, content.splitlines()[-1], cut)
        else:
            await self._play(content)
        return channel.history(viewer=self)[-1]

    # After these calls simcord redraws only this page, but the other seat may be in a second tab.

    async def click(self, *args: Any, **more: Any) -> simcord.InteractionResult:
        return await self._shared(await super().click(*args, **more))

    async def submit_modal(self, *args: Any, **more: Any) -> simcord.InteractionResult:
        return await self._shared(await super().submit_modal(*args, **more))

    async def _shared(self, result: simcord.InteractionResult) -> simcord.InteractionResult:
        await self._refresh()
        return result

    async def _play(self, script: str) -> None:
        async for played in play_lines(self._table, script, self):
            error = played.error
            if error is None and played.refused and played.seat.id != self.id:
                error = UserError(f"It was refused in private. View as {played.seat.name} to see.")
            if error:
                post_refusal(self._table, self, played.step.line, error)
