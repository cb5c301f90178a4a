"""The one error type meant for users."""

from collections.abc import Iterator
from contextlib import contextmanager


class UserError(Exception):
    """A refusal, shown in private. Nothing was changed.

    The message is plain text, never markup, so it may quote what the user typed.
    Each example is something to type instead, and is shown as code. One of the form
    `option:value` is shown as the command that was typed, with that option mended.
    """

    def __init__(self, message: str, *examples: str) -> None:
        super().__init__(message)
        self.message = message
        self.examples = examples


class AmbiguousName(UserError):
    """A typed name that could be any of several, or a slip for one."""

    def __init__(self, message: str, *examples: str, typed: str, candidates: list[str]) -> None:
        super().__init__(message, *examples)
        self.typed = typed
        self.candidates = candidates


def quoted(text: str) -> str:
    """The user's text, short enough to quote in a refusal."""
    text = " ".join(text.split())
    return f"“{text if len(text) <= 70 else text[:69] + '…'}”"


@contextmanager
def mending(option: str, *values: str) -> Iterator[None]:
    """While one option is read: a refusal's remedies become that option, with these values or,
    if none are given, with the refusal's own examples. An empty value leaves the option out."""
    try:
        yield
    except UserError as error:
        commands = [example for example in error.examples if example.startswith("/")]
        texts = values or [example for example in error.examples if example not in commands]
        mended = (f"{option}:{text.removeprefix(f'{option}:')}" for text in texts)
        error.examples = (*mended, *commands)
        raise
