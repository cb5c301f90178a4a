"""Evening out what keyboards, phones and word processors do to text."""

import re
import unicodedata
from collections.abc import Iterable

from bot.errors import UserError, quoted
from bot.limits import within

QUOTED = r'"(?>(?:[^"]|"")*)"'

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_SPACES = re.compile(r"[\s\x00-\x1f\x7f]+")
_LOOKALIKES = {
    **dict.fromkeys("‐‑‒–−﹣", "-"),
    **dict.fromkeys("✕✖⨯", "×"),
    **dict.fromkeys("“”„", '"'),
    "、": ",",
}
_MOST_DIGITS = 9


def one_line(text: str) -> str:
    """One line with single spaces, less the invisible marks that pasting leaves."""
    return _SPACES.sub(" ", _INVISIBLE.sub("", text)).strip()


def lowered(text: str) -> str:
    """Lower case, with plain digits and signs. Every character keeps its position."""
    return text.lower() if text.isascii() else "".join(map(_lower_character, text))


def _lower_character(character: str) -> str:
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    if "！" <= character <= "～":
        character = unicodedata.normalize("NFKC", character)
    return _LOOKALIKES.get(character, character.lower()[0])


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of these in lower case, longest first, however their words are joined."""
    parts = (re.split("[ _-]+", lowered(word)) for word in sorted(words, key=len, reverse=True))
    return "|".join("[ _-]?".join(map(re.escape, one)) for one in parts) or "(?!)."


def squeezed(words: str) -> str:
    """The same for all that `any_of` matches for these words."""
    return re.sub("[ _-]", "", lowered(words))


def split(text: str, marks: str) -> list[str]:
    """The tidied items between line ends and any of the marks, less the empty ones."""
    items = []
    for line in text.splitlines():
        cuts = [at for at, character in enumerate(lowered(line)) if character in marks]
        items += cut(line, cuts)
    return [item for item in map(one_line, items) if item]


def cut(text: str, places: list[int]) -> list[str]:
    """The text around the characters at these places."""
    bounds = zip([-1, *places], [*places, len(text)], strict=True)
    return [text[start + 1 : end] for start, end in bounds]


def split_commas(text: str) -> list[str]:
    """The pieces between commas, other than those in quotes, brackets, 1,000 or a gun's range."""
    places, depth = [], 0
    ranges = r"\b(?:ranges?|rng) ?[:=]? ?\d++(?: ?, ?\d++(?![a-z×*]))+"
    marks = rf"{ranges}|(?<![^ ,]){QUOTED}|(?<![\d,])\d,\d{{3}}(?!\d)|[][(),]"
    for mark in re.finditer(marks, lowered(text)):
        if mark[0] in ("(", "["):
            depth += 1
        elif mark[0] in (")", "]"):
            depth = max(depth - 1, 0)
        elif mark[0] == "," and not depth:
            places.append(mark.start())
    return cut(text, places)


def quote(name: str) -> str:
    return '"' + "".join(c * 2 if lowered(c) == '"' else c for c in name) + '"'


def unquote(name: str) -> str:
    """A name that is wholly in double quotes, without them. Any other name as it is."""
    if not re.fullmatch(QUOTED, lowered(name)):
        return name
    return re.sub('(["“”„＂]).', r"\1", name[1:-1]).strip()


def number(what: str, digits: str, lowest: int, highest: int, *examples: str) -> int:
    """The value of folded digits with an optional sign, or a refusal that states the range."""
    plain = digits.replace(",", "").replace(" ", "")
    if len(plain) > _MOST_DIGITS:
        raise UserError(
            f"{what} goes from {lowest:,} to {highest:,}, not {quoted(digits)}.", *examples
        )
    return within(what, int(plain), lowest, highest, *examples)


def resembles(word: str, target: str) -> bool:
    """Whether the two words differ by at most one typo."""
    same = 0
    while same < min(len(word), len(target)) and word[same] == target[same]:
        same += 1
    a, b = word[same:], target[same:]
    swapped = a[:2] == b[1::-1] and a[2:] == b[2:]
    return a[1:] == b[1:] or a[1:] == b or a == b[1:] or swapped
