"""The one error type meant for users."""


class UserError(Exception):
    """A refusal, shown in private. Nothing was changed.

    The message is plain text, never markup, so it may quote what the user typed.
    Each example is something to type instead, and is shown as code.
    """

    def __init__(self, message: str, *examples: str) -> None:
        super().__init__(message)
        self.message = message
        self.examples = examples


class AmbiguousName(UserError):
    """A typed name that could be any of several."""

    def __init__(self, message: str, *examples: str, typed: str, candidates: list[str]) -> None:
        super().__init__(message, *examples)
        self.typed = typed
        self.candidates = candidates


def quoted(text: str) -> str:
    """The user's text, short enough to quote in a refusal."""
    text = " ".join(text.split())
    return f"“{text if len(text) <= 70 else text[:69] + '…'}”"
