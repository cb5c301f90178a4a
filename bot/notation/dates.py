"""A day in the past, as people type it."""

import re
import unicodedata
from calendar import monthrange
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from bot.errors import UserError, quoted
from bot.notation.names import listed, tidy

_MONTHS = "january february march april may june july august september october november december"
_DAYS = "monday tuesday wednesday thursday friday saturday sunday"
_UNITS = "days weeks fortnights months years"
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_FILLERS = {"since", "from", "the", "of", "st", "nd", "rd", "th"}
_STAMP = re.compile(r"<t:([0-9]{1,10})(?::[a-z])?>")
_WORD = re.compile(r"\d+|[^\W\d_]+")
_LONGEST = 60
_FIRST_YEAR = 2000


def read_day(typed: str, today: date, option: str) -> date:
    """With no year, the latest such day. Text that could mean two days is refused with both."""
    text = unicodedata.normalize("NFKC", tidy(typed)).casefold()
    days = sorted(set(_readings(text, today))) if len(text) <= _LONGEST else []
    days = [day for day in days if day.year >= _FIRST_YEAR]
    if not days:
        examples = (written(today.replace(day=1)), "3 weeks ago")
        raise UserError(
            f"{quoted(typed)} is not a date that the bot can read, from {_FIRST_YEAR} on.",
            *(f"{option}:{example}" for example in examples),
        )
    latest = today + timedelta(1)  # it is tomorrow already east of Greenwich
    if days[0] > latest:
        raise UserError(f"{written(days[0])} is still to come.", f"{option}:{written(today)}")
    if len(days) > 1:
        raise UserError(
            f"{quoted(typed)} could be {listed([written(day) for day in days], 'or')}. Say which:",
            *(f"{option}:{written(day)}" for day in days if day <= latest),
        )
    return days[0]


def written(day: date) -> str:
    return f"{day.day} {_MONTHS.split()[day.month - 1].title()} {day.year}"


def _readings(text: str, today: date) -> list[date]:
    if stamp := _STAMP.fullmatch(text):
        return [datetime.fromtimestamp(int(stamp[1]), UTC).date()]
    words = [word for word in _WORD.findall(text) if word not in _FILLERS]
    with suppress(ValueError, OverflowError):
        if days := _counted_back(words, today):
            return days
    if len(words) > 2 and _among(words[0], _DAYS):
        words = words[1:]
    found = []
    for year, month, day in _on_the_calendar(words, dashes="-" in text):
        years = [int(year) + 2000 * (len(year) == 2)] if year else [today.year, today.year - 1]
        for one in years:
            with suppress(ValueError, OverflowError):
                reading = date(one, int(month), int(day))
                if year or reading <= today + timedelta(1):
                    found.append(reading)
                    break
    return found


def _among(word: str, names: str, least: int = 3) -> int:
    """The place from 1 of the name that starts so, or 0."""
    starts = (at for at, name in enumerate(names.split(), 1) if name.startswith(word))
    return next(starts, 0) if len(word) >= least else 0


def _counted_back(words: Sequence[str], today: date) -> list[date]:
    match words:
        case ["today"]:
            return [today]
        case ["yesterday"]:
            return [today - timedelta(1)]
        case [name] | ["last", name] if weekday := _among(name, _DAYS):
            back = (today.isoweekday() - weekday) % 7
            return [today - timedelta(back or 7 * (words[0] == "last"))]
        case ["this", ("week" | "month" | "year") as unit]:
            return [_start_of(unit, today)]
        case ["last", ("week" | "month" | "year") as unit]:
            return [ago := _ago(1, unit, today), _start_of(unit, ago)]
        case ["past", unit]:
            return [_ago(1, unit, today)]
        case [count, unit] | [count, unit, "ago"] | ["last" | "past", count, unit]:
            count = "one" if count in ("a", "an") else count
            number = int(count) if count.isdecimal() else _NUMBERS.split().index(count) + 1
            return [_ago(number, unit, today)]
    return []


def _start_of(unit: str, day: date) -> date:
    if unit == "week":
        return day - timedelta(day.weekday())
    return day.replace(month=day.month if unit == "month" else 1, day=1)


def _ago(count: int, unit: str, today: date) -> date:
    unit = {"wk": "w", "wks": "w", "mos": "m", "yr": "y", "yrs": "y"}.get(unit, unit)
    if not (place := _among(unit, _UNITS, 1)):
        raise ValueError(unit)
    days, months = ((1, 0), (7, 0), (14, 0), (0, 1), (0, 12))[place - 1]
    year, month = divmod(today.year * 12 + today.month - 1 - months * count, 12)
    day = min(today.day, monthrange(year, month + 1)[1])
    return date(year, month + 1, day) - timedelta(days * count)


def _on_the_calendar(words: Sequence[str], *, dashes: bool) -> list[tuple[str, str, str]]:
    """Each year, month and day that the words could be. The year may be empty."""
    month = next((str(at) for word in words if (at := _among(word, _MONTHS))), "")
    numbers = [word for word in words if word.isdecimal()]
    if len(words) != len(numbers) + bool(month):
        return []
    match month, *numbers:
        case "", year if len(year) == 4:
            return [(year, "1", "1")]
        case "", whole if len(whole) == 8:
            return [(whole[:4], whole[4:6], whole[6:])]
        case "", one, other if 4 in (len(one), len(other)):
            return [(one, other, "1"), (other, one, "1")]
        case "", one, other:
            return [("", one, other), ("", other, one)]
        case "", year, month, day if len(year) == 4:
            return [(year, month, day)]
        case "", one, other, year:
            year_first = [(one, other, year)] if dashes and len(year) == 2 else []
            return [(year, one, other), (year, other, one), *year_first]
        case ("", *_):
            return []
        case (_,):
            return [("", month, "1")]
        case _, number:
            return [(number, month, "1") if len(number) == 4 else ("", month, number)]
        case _, one, other:
            return [(one, month, other) if len(one) == 4 else (other, month, one)]
    return []
