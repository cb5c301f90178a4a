"""Telling a line's name from its stats."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.errors import UserError, quoted
from bot.notation._text import lowered, resembles, unquote
from bot.notation._tokens import Form, Token

QUOTE_IT = "If it is part of the name, put the name in double quotes."

_BEFORE_NAME = " ,;:=/|·•—-)]}"
_AFTER_NAME = " ,;:=/|·•—-([{"
_NUMBER_JOINS = ("-", "/", ",", "—")
_BRACKETS = {"(": ")", "[": "]", "{": "}"}


@dataclass(frozen=True, slots=True)
class Line:
    """A line in three runs: stats, the words of the name, and stats. Any may be empty."""

    text: str
    before: list[Token]
    words: list[Token]
    after: list[Token]

    @property
    def stats(self) -> list[Token]:
        return self.before + self.after

    @property
    def name(self) -> str:
        if not self.words:
            return ""
        start = self.before[-1].end if self.before else 0
        end = self.after[0].start if self.after else len(self.text)
        name = self.text[start:end]
        if self.before:
            name = name[len(name) - len(lowered(name).lstrip(_BEFORE_NAME + ".")) :]
        return unquote(trim_name(name) if self.stats else name)

    def quote(self, *tokens: Token) -> str:
        return quoted(self.text[tokens[0].start : tokens[-1].end])

    def unread(self, tokens: list[Token], *examples: str) -> UserError:
        return UserError(f"I can't read {self.quote(*tokens)} as a stat. {QUOTE_IT}", *examples)


def trim_name(name: str) -> str:
    """The name without the punctuation that separated it from its stats."""
    folded = lowered(name)
    end = len(folded.rstrip(_AFTER_NAME))
    if re.search(r"(?<!\S):\w++:$", folded[: end + 1]):  # an emoji's short code
        end += 1
    opens_line = end > 1 and folded[0] in _BRACKETS and _BRACKETS[folded[0]] not in folded
    return name[opens_line:end].strip()


def divide(
    text: str, tokens: list[Token], in_name: Callable[[Token], bool], *examples: str
) -> Line:
    """Splits a line around its name. `in_name` says which stat-like tokens are part of the name."""
    places = [at for at, token in enumerate(tokens) if not token.is_stat]
    if not places:
        return Line(text, [], [], tokens)
    start, end = places[0], places[-1] + 1
    while start and in_name(tokens[start - 1]):
        start -= 1
    line = Line(text, tokens[:start], tokens[start:end], tokens[end:])
    past_name = False
    strays: list[Token] = []
    for token in line.words:
        if not token.is_stat:
            strays += [token] if past_name else []
        elif strays:
            break
        elif not in_name(token):
            past_name = True
    if strays:
        raise line.unread(strays, *examples)
    _check_span(line, *examples)
    return line


def _check_span(line: Line, *examples: str) -> None:
    """The 2 of "Gun 2-3A" is no part of the name, though the 45 of "Colt 45-3A-2D" is."""
    if not line.words or not line.after:
        return
    last, stat, *rest = line.words[-1], *line.after
    joined = last.form is Form.NUMBER and stat.form is Form.NUMBER_FIRST
    if not joined or stat.gap not in _NUMBER_JOINS:
        return
    rises = (len(last.digits), last.digits) < (len(stat.digits), stat.digits)
    if rises or not rest or rest[0].gap != stat.gap:
        raise UserError(
            f"{line.quote(last, stat)} has two numbers, and a stat is one whole number. "
            "If the first is part of the name, put a space after it.",
            *examples,
        )


def check_late_name(line: Line, labels: Iterable[str], *examples: str) -> None:
    """Refuses a name that follows the stats, if it is more likely a mistyped stat."""
    if not line.words or all(stat.key == "count" for stat in line.before):
        return
    first = line.words[0]
    pattern = r"[-+.]?\d.*|[a-z]{1,2}[-+]?\d+" if len(line.words) == 1 else r"[\d.]+[a-z×]?\d*"
    letters = [word.text.strip("0123456789") for word in line.words]
    if (
        first.form in (Form.NUMBER, Form.LABEL)
        or re.fullmatch(pattern, first.text[:20])
        or (len(first.text) <= 2 and [word.form for word in line.words[1:]] == [Form.NUMBER])
        or any(resembles(letters[0], label) for label in labels)
        or (line.words[-1].form is Form.LABEL and len(letters[-1]) <= 3)
    ):
        raise line.unread(line.words, *examples)


def by_key(line: Line, titles: dict[str, str], *examples: str) -> dict[str, Token]:
    """The line's stats by key. Refuses a stat that is given twice."""
    found: dict[str, Token] = {}
    for stat in line.stats:
        if earlier := found.get(stat.key):
            raise UserError(
                f"{titles[stat.key]} is given twice: {line.quote(earlier)} and "
                f"{line.quote(stat)}. If one is part of the name, put the name in double quotes.",
                *examples,
            )
        found[stat.key] = stat
    return found
