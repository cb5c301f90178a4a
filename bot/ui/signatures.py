"""Giving commands the options of one table, so that those which they share are listed once."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

from discord import app_commands

Options = Mapping[str, tuple[Any, str]]  # each name's type and description


def with_options(options: Options, *but: str) -> Callable[[Any], Any]:
    """None is required. They come after the command's own, and it takes them as `**options`."""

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
