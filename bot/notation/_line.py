"""Telling a line's name from its stats."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from bot import limits
from bot.errors import UserError, quoted
from bot.notation._grammar import DICE, Grammar, Token
from bot.notation._text import lowered, number, resembles, squeezed, unquote
from bot.notation.declared import DIE_SIDES, Stat
from bot.notation.names import listed

_QUOTE_IT = "put the name in double quotes."
_DICE = Stat(key="dice", min=1, max=limits.ATTACK_DICE, title="The number of dice")
_SIDES = Stat(key="sides", min=2, max=100, title="The number of sides")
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
            if "d" in token.digits:
                values |= self._dice(self.grammar.stats[key], token)
            elif token.digits:
                values[key] = self._number(self.grammar.stats[key], token)
        return values

    def _number(self, stat: Stat, token: Token) -> int:
        digits, hyphened = token.digits, token.text.rstrip('+"').endswith(f"-{token.digits}")
        if "-{}" in stat.written:
            digits = digits.removeprefix("-")
        elif hyphened and stat.min < 0:
            digits = f"-{digits}"
        elif hyphened and (stat.default == 0 or "+{}" in stat.written) and digits.strip("0"):
            # Such a stat is added to something, so its hyphen may be meant as a minus sign.
            value = read_value(stat, digits, *self.grammar.examples)
            raise self.refusal(
                f"{self.quote(token)} looks like a minus, and {stat.name} goes from {stat.min} to "
                f"{stat.max:,}. If you mean {value}, type {stat.write(value)}."
            )
        return read_value(stat, digits, *self.grammar.examples)

    def _dice(self, stat: Stat, token: Token) -> dict[str, int]:
        dice, _, rest = token.digits.replace(" ", "").partition("d")
        sides, _, added = rest.partition("+")
        examples = self.grammar.examples
        key = self.grammar.labels.get("d")
        if token.text == f"d{sides}" and (key or int(sides) not in DIE_SIDES):
            if key and int(sides) not in DIE_SIDES:
                return {key: read_value(self.grammar.stats[key], sides, *examples)}
            raise self.refusal(
                f"{self.quote(token)} may be the number {sides}, or a die. Type "
                f"{'D' if key else stat.labels[0]} {sides} for the number, or "
                f"{stat.labels[0]} d{sides} for the die."
            )
        return {
            stat.key: number(stat.name, added or "0", 0, stat.max, *examples),
            f"{stat.key}_dice": read_value(_DICE, dice or "1", *examples),
            f"{stat.key}_sides": read_value(_SIDES, sides, *examples),
        }

    def quote(self, *tokens: Token) -> str:
        return quoted(self.text[tokens[0].start : tokens[-1].end])

    def refusal(self, message: str) -> UserError:
        return UserError(message, *self.grammar.examples)

    def unread(self, *tokens: Token) -> UserError:
        if word := near_word(self.text[tokens[0].start : tokens[-1].end], self.grammar.words):
            return self.mistyped(word, *tokens)
        if any(re.fullmatch(DICE, token.text) for token in (*tokens, *self._next(tokens[-1]))):
            return self.refusal(
                f"I can't read {self.quote(*tokens, *self._next(tokens[-1]))}: this stat is one "
                f"whole number, and not dice. If it is part of the name, {_QUOTE_IT}"
            )
        known = [
            s.labels[0]
            for s in self.grammar.stats.values()
            if s.labels and s.key not in self.grammar.foreign
        ]
        return self.refusal(
            f"I can't read {self.quote(*tokens)} as a stat, which is a label and a whole number. "
            + f"The labels are {listed(known)}. " * bool(known)
            + f"If it is part of the name, {_QUOTE_IT}"
        )

    def _next(self, token: Token) -> list[Token]:
        """The dice that follow a label."""
        if squeezed(token.text) not in self.grammar.labels:
            return []
        later = [one for one in (*self.words, *self.after) if one.start > token.start][:1]
        return [one for one in later if re.fullmatch(DICE, one.text)]

    def mistyped(self, word: str, *tokens: Token) -> UserError:
        return self.refusal(
            f"I can't read {self.quote(*tokens)}. Did you mean {word}? "
            f"If it is part of the name, {_QUOTE_IT}"
        )

    def check_for_slips(self, traits: Iterable[str]) -> None:
        """Refuses a name that ends in a mistyped trait, or in a label that dice follow."""
        if self.words and self._next(self.words[-1]):
            raise self.unread(self.words[-1])
        words = {lowered(word): word for word in traits}
        for ending in (self.words[-size:] for size in (1, 2, 3) if self.words):
            if word := near_word(self.text[ending[0].start : ending[-1].end], words):
                raise self.mistyped(word, *ending)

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


def near_word(typed: str, words: Mapping[str, str]) -> str | None:
    """The word that this is one slip away from. Short words and plurals are too often names."""
    typed = squeezed(typed)
    for plain, word in ((squeezed(plain), word) for plain, word in words.items()):
        if plain[4:] and typed not in (plain, f"{plain}s") and resembles(typed, plain):
            return word
    return None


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
