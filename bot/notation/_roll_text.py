"""A roll's text: evened out, parsed by `roll.lark`, and quoted in refusals."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, UnexpectedInput, UnexpectedToken

from bot import limits
from bot.errors import UserError, quoted

Node = Any  # a rule of the grammar. Its `children` are nodes, tokens, and None for an absent `[x]`.

# Each character maps to exactly one, so positions still match the text that the user typed.
_ASCII = {chr(code): chr(code).lower() for code in range(0x21, 0x7F)}
_PLAIN = str.maketrans(
    _ASCII
    | {chr(ord(narrow) + 0xFEE0): plain for narrow, plain in _ASCII.items()}  # full width
    | dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("\u200b\u2060\ufeff", " ")
    | {"×": "x", "÷": "/"}
)
_RULE = re.compile(r"!\s*(?:k[hl]?|d[hls]|tl?|r[or]|ie|f|min?|max?|[<>=]+)\d+\b")
_LABEL_OR_REMARK = r"(?<=[^d\s])\s*\[([^\]]*)\]|(?:¡|\s!(?=\s*[^\W\d]{3}))([^;#]*)"
WORDS = re.compile(r"[a-z]{3}|[^\x00-\x7f≥≤]|\b[a-z]{2}\b(?<!k[hl]|d[hls]|r[or]|ie|tl|m[ia])")


class Unparsed(Exception):
    """The text leaves the grammar at `place`, where one of the `expected` tokens should be."""

    def __init__(self, place: int, expected: set[str]) -> None:
        self.place, self.expected = place, expected


class TwoReadings(UserError):
    """A refusal with what may have been meant: the text of each roll, by a button's label."""

    def __init__(self, message: str, readings: dict[str, str]) -> None:
        super().__init__(message, *readings.values())
        self.readings = readings


class RollText:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.plain = typed.translate(_PLAIN)

    def parse(self) -> Node:
        while True:
            try:
                return _parser().parse(self.plain)
            except UnexpectedInput as error:
                ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
                place = len(self.plain.rstrip()) if ended else error.pos_in_stream or 0
                if (bang := self._remark_before(place)) is None:
                    parser: Any = error.interactive_parser
                    raise Unparsed(place, parser.accepts()) from None
            self.plain = f"{self.plain[:bang]}¡{self.plain[bang + 1 :]}"

    def find(self, pattern: str) -> list[re.Match[str]]:
        """Its matches in the notation, with the words of labels and comments blanked out."""
        bare = self.plain
        comment = _parser().get_terminal("COMMENT").pattern.value.removeprefix("#")
        for words in re.finditer(f"{_LABEL_OR_REMARK}|#({comment})", bare, re.DOTALL):
            start, end = words.span(words.lastindex or 0)
            bare = bare[:start] + "§" * (end - start) + bare[end:]
        return list(re.finditer(pattern, bare))

    def rewritten(self, pattern: str, new: str) -> str:
        """The text as it was typed, with every match replaced. `new` may name groups, as `\\1`."""
        typed = self.typed
        for match in reversed(self.find(pattern)):
            pieces = re.split(r"\\(\d)", new)
            pieces[1::2] = (self.typed[slice(*match.span(int(group)))] for group in pieces[1::2])
            typed = typed[: match.start()] + "".join(pieces) + typed[match.end() :]
        return typed.strip()

    def as_typed(self, token: Token) -> str:
        return self.typed[token.start_pos : token.end_pos]

    def refuse(self, at: Token | int, cause: str, *examples: str) -> UserError:
        place = at if isinstance(at, int) else at.start_pos or 0
        if self.typed[place:].strip():
            where = f"character {place + 1}, {quoted(self.typed[place:])}"
        else:
            where = f"the end of {quoted(self.typed)}"
        return UserError(f"At {where}: {cause}", *examples)

    def number(self, token: Token, what: str, lowest: int, highest: int = limits.ROLL_SIDES) -> int:
        if not lowest <= (value := int(token)) <= highest:
            cause = f"{what} goes from {lowest:,} to {highest:,}."
            raise self.refuse(token, cause, "2d6+3", "4d6kh3")
        return value

    def _remark_before(self, place: int) -> int | None:
        """Where a `!` begins a remark: after a space, or where nothing could explode."""
        bang = self.plain.rfind("!", self.plain.rfind(";", 0, place) + 1, place + 1)
        apart = bang == place or self.plain[bang - 1 : bang].isspace()
        rest = re.split(r"[;#\[]", self.plain[bang:])[0]
        slip = bang < place and _RULE.match(rest)  # among rules, which must not vanish unseen
        return bang if bang > 0 and apart and WORDS.search(rest) and not slip else None


@cache
def _parser() -> Lark:
    grammar = (files("bot.notation") / "roll.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", propagate_positions=True)
