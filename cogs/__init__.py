"""One file to a command family: read the options, name one action. Loaded by name."""

from collections.abc import Awaitable, Callable
from functools import partial, wraps
from typing import Any

from bot.cards.card import Card
from bot.ui.host import BaseCog, Interaction


def answering(*, private: bool = False) -> Callable[[Callable[..., Awaitable[Card | None]]], Any]:
    """The command takes a `Reply` in place of the interaction, and may give a card to send."""

    def decorate(work: Callable[..., Awaitable[Card | None]]) -> Any:
        @wraps(work)
        async def command(cog: BaseCog, interaction: Interaction, **options: Any) -> None:
            await cog.responder.answer(interaction, partial(work, cog, **options), private=private)

        return command

    return decorate
