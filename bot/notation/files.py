"""A file's bytes as text."""

from bot.errors import UserError


def text_of(data: bytes, remedy: str = "Save it again with UTF-8 as its encoding.") -> str:
    try:
        text = data.decode("utf-8-sig")
        if "\0" not in text:  # as in UTF-16, which can also be valid UTF-8
            return text
    except UnicodeDecodeError:
        pass
    raise UserError(f"This file is not UTF-8 text, so its letters would be garbled. {remedy}")
