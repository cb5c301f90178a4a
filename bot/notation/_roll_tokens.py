"""The words and numbers of a dice expression, each with its place in the text."""

import re
import string
from dataclasses import dataclass

from bot.errors import UserError, quoted

NUMBER = "number"
END = "end"

# Each character maps to exactly one, so positions still match the text that the user typed.
_ASCII = {chr(code): chr(code).lower() for code in range(0x21, 0x7F)}
_PLAIN = str.maketrans(
    _ASCII
    | {chr(ord(narrow) + 0xFEE0): plain for narrow, plain in _ASCII.items()}  # full width
    | dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("\u200b\u2060\ufeff", " ")
    | {"×": "x"}
)
_TOKEN = re.compile(
    r"(?P<number>\d+)|d\s*[fhls%]|k\s*[hl]|r\s*[or]|i\s*e|t\s*l|[<>]\s*=|[-+dfkrtx!<>=≥≤]"
    r"|(?P<unknown>\S)"
)
_SPELLINGS = {"≥": ">=", "≤": "<="}


@dataclass(frozen=True, slots=True)
class Token:
    kind: str  # NUMBER, END, or the word or sign itself
    start: int
    value: int = 0


class Tokens:
    """A cursor over an expression, up to its comment."""

    def __init__(self, text: str) -> None:
        plain = text.translate(_PLAIN).partition("#")[0]
        self.comment = " ".join(text[len(plain) + 1 :].split())
        self._text = text[: len(plain)]
        self._tokens = [self._token(match) for match in _TOKEN.finditer(plain)]
        self._end = Token(END, len(plain))
        self._place = 0

    def peek(self, ahead: int = 0) -> Token:
        place = self._place + ahead
        return self._tokens[place] if place < len(self._tokens) else self._end

    def pop(self) -> Token:
        token = self.peek()
        self._place += 1
        return token

    def take(self, *kinds: str) -> Token | None:
        return self.pop() if self.peek().kind in kinds else None

    def refuse(self, token: Token, cause: str, *examples: str) -> UserError:
        if token.kind == END:
            where = f"the end of {quoted(self._text)}"
        else:
            where = f"character {token.start + 1}, {quoted(self._text[token.start :])}"
        return UserError(f"At {where}: {cause}", *examples)

    def _token(self, match: re.Match[str]) -> Token:
        if match["number"]:
            return Token(NUMBER, match.start(), int(match[0]))
        if not match["unknown"]:
            word = "".join(match[0].split())
            return Token(_SPELLINGS.get(word, word), match.start())
        start, cause = match.start(), "that is not dice notation. A comment goes after #."
        if match[0].isalpha():
            # "fire" begins like a failure rule, but the whole word is the mistake.
            start = len(match.string[:start].rstrip(string.ascii_lowercase))
        elif match[0] in "*/÷^()":
            cause = "a roll can only add and subtract, with no brackets."
        elif match[0] in ".,":
            cause = "a roll is one sum of whole numbers, with no commas or points."
        raise self.refuse(Token(match[0], start), cause, "2d6+3 # damage", "3x 2d6")
