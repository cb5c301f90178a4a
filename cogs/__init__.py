"""One file to a command family: read the options, name one request. Loaded by name."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from functools import partial, wraps
from typing import Any

from discord import app_commands

from bot.cards.card import Card
from bot.ui.host import BaseCog, Interaction

Options = Mapping[str, tuple[Any, str]]  # each name's type and description


def answering(*, private: bool = False) -> Callable[[Callable[..., Awaitable[Card | None]]], Any]:
    """The command takes a `Reply` in place of the interaction, and may give a card to send."""

    def decorate(work: Callable[..., Awaitable[Card | None]]) -> Any:
        @wraps(work)
        async def command(cog: BaseCog, interaction: Interaction, **options: Any) -> None:
            await cog.responder.answer(interaction, partial(work, cog, **options), private=private)

        return command

    return decorate


def with_options(options: Options, *but: str) -> Callable[[Any], Any]:
    """Give a command the options of a table, so that shared ones are listed once. None is required.
    They come after the command's own, and it takes them as `**options`."""

    def decorate(command: Any) -> Any:
        added = {name: one for name, one in options.items() if name not in but}
        *own, _ = inspect.signature(command).parameters.values()
        keyword = inspect.Parameter.KEYWORD_ONLY
        more = (inspect.Parameter(n, keyword, default=None, annotation=added[n][0]) for n in added)
        command.__signature__ = inspect.Signature([*own, *more])
        return app_commands.describe(**{name: one[1] for name, one in added.items()})(command)

    return decorate


def given(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
