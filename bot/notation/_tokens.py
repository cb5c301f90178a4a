"""Cutting a line into words and stats, given the labels that a kind of line knows."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

from bot.notation._text import QUOTED, lowered
from bot.notation.declared import Stat

_SEPARATORS = r" ,;:=/|·•—()\[\]{}\-"
# A hyphen is a minus sign only where it joins nothing to the number.
_MINUS = rf"(?<![^{_SEPARATORS}])(?<![)\]])-(?=\d)"
_DIGITS = r"(?:\d,\d{3}(?!\d)|\d++)"
_NUMBER = rf"((?:\+|{_MINUS})?{_DIGITS})"
_ENDS = rf"(?=[{_SEPARATORS}]|\.(?!\S)|$)"

_GAP = re.compile(rf"(?:(?!{_MINUS})[{_SEPARATORS}]|\.(?!\S))*")
_END = re.compile(_ENDS)
_QUOTED = re.compile(QUOTED + _ENDS)
_BARE_NUMBER = rf"((?:\+ ?|{_MINUS})?{_DIGITS})"
_WORD = re.compile(rf".(?:(?!\.(?!\S)|(?<!\d)× ?\d)[^{_SEPARATORS}])*")
_AFTER_NUMBER = re.compile("[ -]")
_AFTER_LABEL = re.compile(r"-| ?[:=(]? ?| - ")


class Form(Enum):
    WORD = auto()
    NUMBER = auto()  # with no label
    LABEL = auto()  # with no number
    NUMBER_FIRST = auto()  # 3A
    LABEL_FIRST = auto()  # A3
    FIXED = auto()  # 2x1, x2, melee


@dataclass(frozen=True, slots=True)
class Token:
    """`text`, `gap` and `digits` are folded. `gap` is what lies before the token."""

    form: Form
    text: str
    gap: str
    start: int
    key: str = ""
    digits: str = ""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_stat(self) -> bool:
        return self.form in (Form.NUMBER_FIRST, Form.LABEL_FIRST, Form.FIXED)

    @property
    def is_signed(self) -> bool:
        return self.digits.startswith(("+", "-"))

    @property
    def is_model(self) -> bool:
        """One letter and a number, as in the names R2 and T-800."""
        return self.is_stat and re.fullmatch(r"[a-z][ -]?\d+", self.text) is not None

    def as_word(self) -> "Token":
        return Token(Form.WORD, self.text, self.gap, self.start)


class Vocabulary:
    """A stat's number goes before or after its label. A `fixed` pattern may capture a number."""

    def __init__(self, stats: Collection[Stat], fixed: Mapping[str, str]) -> None:
        plus = r"(?:\+(?!\d))?" if any(stat.written.endswith("+") for stat in stats) else ""  # 4+
        self._bare_number = re.compile(_BARE_NUMBER + plus + _ENDS)
        self._stats = [(Form.FIXED, key, re.compile(form)) for key, form in fixed.items()]
        self._labels = {}
        self._signed = {stat.key for stat in stats if stat.low < 0}
        # Cached, since a part of a pasted line is scanned several times to tell what it is.
        self._recent = lru_cache(maxsize=16)(self._scan)
        for stat in (stat for stat in stats if stat.labels):
            words = (map(re.escape, label.lower().split()) for label in stat.labels)
            label = "|".join(sorted(map("[ _-]?".join, words), key=len, reverse=True))
            self._stats += [
                (Form.NUMBER_FIRST, stat.key, re.compile(f"{_NUMBER}{plus}(?:{label})")),
                (Form.LABEL_FIRST, stat.key, re.compile(f"(?:{label}){_NUMBER}{plus}")),
            ]
            # The T of T-Rex is no label.
            self._labels[stat.key] = re.compile(rf"(?![a-z]-[^\W\d])(?:{label}){_ENDS}")

    def scan(self, text: str) -> list[Token]:
        """The tokens of a tidy line. Never refuses."""
        return list(self._recent(text))

    def _scan(self, text: str) -> list[Token]:
        folded = lowered(text)
        tokens: list[Token] = []
        at = 0
        while (gap := _GAP.match(folded, at)) and gap.end() < len(folded):
            first, *rest = self._glued(folded, gap.end()) or [self._single(folded, gap.end())]
            # A capital X on its own is an initial, as in "Weapon X 2".
            if text.startswith("X ", first.start):
                first, rest = Token(Form.WORD, "x", "", first.start), []
            tokens += [replace(first, gap=gap[0]), *rest]
            at = tokens[-1].end
        paired = [token for chain in _chains(tokens) for token in _pair(chain)]
        return [self._with_sign(t) for at, t in enumerate(paired) if not _is_filler(paired, at)]

    def _with_sign(self, token: Token) -> Token:
        """The hyphen of WP-2 is a minus sign, where the stat goes below 0."""
        minus = (
            token.key in self._signed and token.digits and token.text.endswith(f"-{token.digits}")
        )
        return replace(token, digits=f"-{token.digits}") if minus else token

    def _glued(self, folded: str, at: int) -> list[Token]:
        """A word made of nothing but stats, such as 3A or 3A2D2x1."""
        tokens: list[Token] = []
        while not (tokens and _END.match(folded, at)):
            found = [
                Token(form, match[0], "", at, key, next(filter(None, match.groups()), ""))
                for form, key, pattern in self._stats
                if (match := pattern.match(folded, at))
            ]
            if not found and tokens and folded[at] == "+":
                bonus = self._bare_number.match(folded, at)
                found = [Token(Form.NUMBER, bonus[0], "", at, "", bonus[1])] if bonus else []
            if not found:
                return []
            tokens.append(max(found, key=lambda token: token.end))
            at = tokens[-1].end
        return tokens

    def _single(self, folded: str, at: int) -> Token:
        if match := self._bare_number.match(folded, at):
            return Token(Form.NUMBER, match[0], "", at, "", match[1])
        for key, label in self._labels.items():
            if match := label.match(folded, at):
                return Token(Form.LABEL, match[0], "", at, key)
        match = _QUOTED.match(folded, at) or _WORD.match(folded, at)
        return Token(Form.WORD, match[0] if match else folded[at], "", at)


def _chains(tokens: list[Token]) -> Iterator[list[Token]]:
    """Runs in which numbers and labels alternate. Any other token is a run of one."""
    links = {(Form.NUMBER, Form.LABEL): _AFTER_NUMBER, (Form.LABEL, Form.NUMBER): _AFTER_LABEL}
    chain: list[Token] = []
    for token in tokens:
        link = links.get((chain[-1].form, token.form)) if chain else None
        if chain and not (link and link.fullmatch(token.gap)):
            yield chain
            chain = []
        chain.append(token)
    if chain:
        yield chain


def _pair(chain: list[Token]) -> list[Token]:
    """Pairs numbers and labels from the right, so a spare one joins the name: Rippers 1 AR 6."""
    if len(chain) % 2 and len(chain) > 1 and chain[-1].is_signed and chain[-1].gap == " ":
        return [*_pair(chain[:-1]), chain[-1]]
    odd = len(chain) % 2
    return chain[:odd] + [
        Token(
            Form.NUMBER_FIRST if left.form is Form.NUMBER else Form.LABEL_FIRST,
            left.text + right.gap + right.text,
            left.gap,
            left.start,
            left.key or right.key,
            left.digits or right.digits,
        )
        for left, right in zip(chain[odd::2], chain[odd + 1 :: 2], strict=True)
    ]


def _is_filler(tokens: list[Token], at: int) -> bool:
    between = 0 < at < len(tokens) - 1 and tokens[at - 1].is_stat and tokens[at + 1].is_stat
    return between and tokens[at].text in ("and", "&")
