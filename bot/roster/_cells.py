"""One cell's text as the value of an option."""

import re
import unicodedata
from dataclasses import dataclass

from bot.errors import UserError, quoted
from bot.notation.declared import COUNT, Notation
from bot.notation.draft import FLAGS, LASTING, WOUNDS
from bot.notation.names import fold, tidy


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A cell that has lost what was typed. It is a fault only in a column that is read."""

    why: str


Cell = str | Unreadable
Value = str | int | bool

RETYPE = "Format the cell as text and type it again."

_LONGEST = 10_000
_BLANKS = ("", "-", "--", "–", "—", "none", "n/a", "null")
_YES = ("yes", "y", "true", "t", "x", "1", "✓", "✔", "✅", "☑", "wahr", "vrai", "verdadero")
_NO = ("no", "n", "false", "f", "0", "☐", "falsch", "faux", "falso")
_WHOLE = re.compile(r"([+-]?[0-9]{1,9})(?:[.,]0+)?")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,15})?e\+?0?[0-9]")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}[.,'’ ][0-9]{3}")
_UNITS = {"move": re.compile(r' ?(?:"|”|′′|in|inch|inches)$'), "count": re.compile("^[x×]|[x×]$")}
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"\d+([-/.])\d+\1\d+(?:[ t][\d:]+)?|\d+\.?[- ]{_MONTH}(?:[- ]\d+)?|{_MONTH}[- ]\d+"
    r"|\d+:\d\d(?::\d\d)?(?: [ap]m)?"
)


def spreadsheet_error(code: str) -> Unreadable:
    return Unreadable(f"This holds the spreadsheet error {quoted(code)}. {RETYPE}")


def value_of(option: str, cell: Cell, notation: Notation) -> Value | None:
    """None for a cell that says nothing. Ranges and stat lines are left for the sheet to check."""
    if isinstance(cell, Unreadable):
        raise UserError(cell.why)
    if len(cell) > _LONGEST:
        raise UserError(f"This has {len(cell):,} characters, far more than any option takes.")
    # A line end separates weapons, and conditions. In any other column it counts as a space.
    lines = cell.splitlines() if option in ("weapons", LASTING) else [cell]
    text = unicodedata.normalize("NFC", "\n".join(filter(None, map(tidy, lines))))
    if option == "name":
        return text or None
    plain = _plain(text)
    if text.casefold() in _BLANKS:
        return None
    if option in FLAGS:
        return is_ticked(text)
    if word := notation.traits.get(option):
        return int(fold(word) == fold(text) or is_ticked(text)) or None
    stat = COUNT if option == "count" else notation.combatant.get(option)
    if stat and plain in stat.words:
        return stat.words[plain]
    if (stat or option in ("track", "weapons", *WOUNDS)) and _DATE.fullmatch(plain):
        raise UserError(f"A spreadsheet has made the date or time {quoted(text)} of this. {RETYPE}")
    if stat or option in WOUNDS:
        if stat and stat.key not in ("count", "hp", "move"):  # as in 4+, and as cards write it
            plain = plain.removeprefix(stat.written.partition("{}")[0].rstrip("+-").casefold())
            plain = plain.removesuffix(stat.written.partition("{}")[2].casefold()).rstrip("+")
        return _number(text, _UNITS[option].sub("", plain).strip() if option in _UNITS else plain)
    if option == "track" and _WHOLE.fullmatch(plain):
        return str(_number(text, plain))
    return text


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("−", "-").rstrip("\ufe0f")


def _number(text: str, plain: str) -> int:
    if _GROUPED.fullmatch(plain):
        raise UserError(f"{quoted(text)} could be thousands or a decimal. Write only its digits.")
    if whole := _WHOLE.fullmatch(plain):
        return int(whole[1])
    if _SCIENTIFIC.fullmatch(plain) and (value := float(plain.replace(",", "."))).is_integer():
        return int(value)
    if plain.isdecimal() and plain.isascii():
        raise UserError(f"{quoted(text)} is far too large.")
    raise UserError(f"{quoted(text)} is not a whole number.")


def is_ticked(text: str) -> bool:
    plain = _plain(text)
    word = whole[1] if (whole := _WHOLE.fullmatch(plain)) else plain
    if word not in _YES + _NO:
        raise UserError(f"{quoted(text)} is not yes or no.")
    return word in _YES
