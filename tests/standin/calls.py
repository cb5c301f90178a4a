"""One interaction, and what the bot has done about it."""

import asyncio
from collections.abc import Callable

from .messages import Message
from .places import Channel, User
from .wire import Json, snowflake

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
PATIENCE = 10.0


def token_of(call_id: object) -> str:
    return f"interaction-token-{call_id}"


class Call:
    """`result_at` is when the first real message, the choices or the modal arrived."""

    def __init__(
        self, kind: int, user: User, channel: Channel, data: Json, source: Message | None = None
    ) -> None:
        self.id = snowflake()
        self.token = token_of(self.id)
        self.kind, self.user, self.channel, self.data = kind, user, channel, data
        self.source = source
        self.user_installed = not channel.installed
        # A card keeps the installation that made it, whoever presses it.
        self.installer: User = (source and source.installer) or user
        guest = self.user_installed and channel.server is not None
        self.forced_private = guest and not user.permissions.use_external_apps
        self.event = ""
        self.sent_at = 0.0
        self.acknowledged_at: float | None = None
        self.result_at: float | None = None
        self.response_type: int | None = None
        self.response: Json = {}
        self.original: Message | None = None
        self.followups: list[Message] = []
        self.messages: list[Message] = []
        self.expired = False
        self._changed = asyncio.Event()

    def __repr__(self) -> str:
        return f"<Call {self.data} answered with type {self.response_type}>"

    @property
    def deferred(self) -> bool:
        return self.response_type in (5, 6)

    @property
    def thinking(self) -> bool:
        """Whether its user sees that the bot is at work. A press deferred as an update doesn't."""
        return bool(self.original and self.original.loading and not self.original.deleted)

    @property
    def latency(self) -> float:
        """Seconds from dispatch to the result."""
        if self.result_at is None:
            raise ValueError(f"{self} has no result yet")
        return self.result_at - self.sent_at

    def expire(self) -> None:
        """Act as if the token's 15 minutes had passed."""
        self.expired = True

    async def acknowledged(self, within: float = PATIENCE) -> None:
        await self._until(lambda: self.response_type, "acknowledgement", within)

    async def result(self, within: float = PATIENCE) -> Message:
        """The first real message, past any defer, that the bot hasn't deleted so far."""
        await self._until(self._standing, "result", within)
        return self._standing()[0]

    async def followup(self, number: int = 1, within: float = PATIENCE) -> Message:
        await self._until(lambda: len(self.followups) >= number, "followup", within)
        return self.followups[number - 1]

    async def choices(self, within: float = PATIENCE) -> list[Json]:
        await self._until(lambda: self.response_type == 8, "choices", within)
        return list(self.response["choices"])

    async def modal(self, within: float = PATIENCE) -> Json:
        await self._until(lambda: self.response_type == 9, "modal", within)
        return self.response

    def acknowledge(self, response_type: int, response: Json, at: float) -> None:
        self.response_type, self.response, self.acknowledged_at = response_type, response, at
        if not self.deferred:
            self.result_at = at
        self._changed.set()

    def show(self, message: Message, at: float) -> None:
        if message not in self.messages:
            self.messages.append(message)
        if self.result_at is None:
            self.result_at = at
        self._changed.set()

    def _standing(self) -> list[Message]:
        return [message for message in self.messages if not message.deleted]

    async def _until(self, done: Callable[[], object], what: str, within: float) -> None:
        try:
            async with asyncio.timeout(within):
                while not done():
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            latest = self.channel.world.violations[-3:]
            raise TimeoutError(f"No {what} for {self}. Latest violations: {latest}") from None
