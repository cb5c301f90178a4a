"""Telling a line's name from its stats."""

import re
from collections.abc import Callable, Mapping, Sequence

from bot.errors import UserError, quoted
from bot.notation._grammar import Grammar, Token
from bot.notation._text import lowered, number, resembles, squeezed, unquote
from bot.notation.declared import Stat

_QUOTE_IT = "put the name in double quotes."
_BRACKETS = {"(": ")", "[": "]", "{": "}"}


class Line:
    """Three runs, any of which may be empty: stats, the `words` of the name, and stats `after` it.
    `in_name` says whether a stat is part of the name when more of the name follows it."""

    def __init__(
        self, text: str, grammar: Grammar, tokens: Sequence[Token], in_name: Callable[[Token], bool]
    ) -> None:
        self.text, self.grammar = text, grammar

        def is_word(token: Token) -> bool:
            return text[token.start] == "X" if token.key == "count" else in_name(token)

        places = [at for at, token in enumerate(tokens) if not token.key]
        start, end = (places[0], places[-1] + 1) if places else (0, 0)
        while start and is_word(tokens[start - 1]):
            start -= 1
        self._before, self.words, self.after = tokens[:start], tokens[start:end], tokens[end:]
        if stat := next((word for word in self.words if word.key and not is_word(word)), None):
            raise self.unread(*(w for w in self.words if w.start > stat.start and not w.key))
        self.stats: dict[str, Token] = {}
        for stat in (*self._before, *self.after):
            if (earlier := self.stats.setdefault(stat.key, stat)) is not stat:
                raise self.refusal(
                    f"{title(stat.key, grammar.stats)} is given twice: {self.quote(earlier)} and "
                    f"{self.quote(stat)}. If one is part of the name, {_QUOTE_IT}"
                )
        if self.words:
            self._check_name()

    @property
    def name(self) -> str:
        start = self._before[-1].end if self._before else 0
        name = self.text[start : self.after[0].start if self.after else None]
        if self._before:
            name = name[len(name) - len(lowered(name).lstrip(" ,;:=/|·•—-)]}.")) :]
        return unquote(trim_name(name) if self.stats else name) if self.words else ""

    @property
    def gap(self) -> str:
        """What lies between the name and the stats after it."""
        has_both = self.words and self.after
        return lowered(self.text[self.words[-1].end : self.after[0].start]) if has_both else ""

    @property
    def values(self) -> dict[str, int]:
        values = {key: token.meaning for key, token in self.stats.items()}
        for key, token in self.stats.items():
            if token.digits:
                stat = self.grammar.stats[key]
                # A hyphen after the label is a minus sign, where the stat goes below 0.
                minus = "-" * (stat.min < 0 and token.text.endswith(f"-{token.digits}"))
                values[key] = read_value(stat, minus + token.digits, *self.grammar.examples)
        return values

    def quote(self, *tokens: Token) -> str:
        return quoted(self.text[tokens[0].start : tokens[-1].end])

    def refusal(self, message: str) -> UserError:
        return UserError(message, *self.grammar.examples)

    def unread(self, *tokens: Token) -> UserError:
        return self.refusal(
            f"I can't read {self.quote(*tokens)} as a stat, which is a label and a whole number. "
            f"If it is part of the name, {_QUOTE_IT}"
        )

    def two_ways(self) -> UserError:
        return self.refusal(
            f"{self.quote(self.words[-1], self.after[0])} can be read two ways. "
            "Put a comma after the name, or join each number to its label."
        )

    def _check_name(self) -> None:
        first, last = self.words[0], self.words[-1]
        if last.digits and self.gap in ("-", "/", ",", "—") and self.after[0].text[0].isdigit():
            raise self.refusal(
                f"{self.quote(last, self.after[0])} has two numbers, and a stat is one whole "
                "number. If the first is part of the name, put a space after it."
            )
        if all(stat.key == "count" for stat in self._before):
            return
        # A name that follows a stat must look nothing like one.
        long = [label for label in (*self.grammar.labels, *self.grammar.words) if label[3:]]
        if (
            re.match(r"[-+.]?\d|[a-z]{1,2}[-+ ]?\d", lowered(self.text[first.start : last.end]))
            or (squeezed(first.text) in self.grammar.labels and (first.text[1:] or first is last))
            or (last.text in self.grammar.labels and not last.text[3:])
            or any(resembles(first.text.strip("0123456789"), label) for label in long)
        ):
            raise self.unread(*self.words)


def title(key: str, stats: Mapping[str, Stat]) -> str:
    return stats[key].name if key in stats else f"“{key.replace('_', ' ')}”"


def read_value(stat: Stat, digits: str, *examples: str) -> int:
    return number(stat.name, digits, stat.min, stat.max, *examples)


def trim_name(name: str) -> str:
    """The name without the punctuation that separated it from its stats."""
    folded = lowered(name)
    end = len(folded.rstrip(" ,;:=/|·•—-([{"))
    if re.search(r"(?<!\S):\w++:$", folded[: end + 1]):  # an emoji's short code
        end += 1
    opens_line = end > 1 and folded[0] in _BRACKETS and _BRACKETS[folded[0]] not in folded
    return name[opens_line:end].strip()
