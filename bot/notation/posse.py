"""A whole posse as pasted, one figure a line: `Tex AR6 HP10; Revolver 3A 2D 2x1`."""

import re
from dataclasses import dataclass, field
from typing import Any

from bot import limits
from bot.errors import UserError, quoted
from bot.notation._figure_line import TITLES
from bot.notation._posse_parts import (
    EXAMPLE,
    Part,
    has_figure_stats,
    read_fields,
    read_name,
    read_parts,
)
from bot.notation._text import fold, split, tidy
from bot.notation.draft import Draft
from bot.notation.weapons import read_weapons

_BULLET = re.compile(r"(?:[•◦▪‣·●○■►]|[-—](?!\d)|[*+>](?= )|\(?\d{1,3}(?:\)|\.(?!\d))) ?")
_HEADING = re.compile(r"#+(?![\d#]) ?")
_RULE = re.compile(r"```\w*|[-—_=*•·: ]*")
_FLAGS = ("ai", "hidden")
_PROBLEMS_SHOWN = 6


@dataclass(frozen=True, slots=True)
class _Row:
    """`depth` grows with the indent, and with a bullet."""

    number: int
    text: str
    depth: int
    is_heading: bool
    is_numbered: bool


@dataclass(slots=True)
class _Figure:
    row: _Row
    fields: dict[str, Any] = field(default_factory=dict)
    weapon_count: int = 0
    is_bare: bool = True

    @property
    def is_title(self) -> bool:
        return self.is_bare and self.row.is_heading

    @property
    def has_stats(self) -> bool:
        return bool(self.fields.keys() - {"name", "count"})

    def name(self, text: str) -> None:
        name, stats = read_name(text.rstrip(":： ") if self.row.is_heading else text)
        if not name:
            raise UserError(f"{quoted(text)} has no figure's name.", EXAMPLE)
        self.fields["name"] = name
        self.add(stats)

    def add(self, fields: dict[str, Any]) -> None:
        for key, value in fields.items():
            self.is_bare = False
            if key == "weapons":
                self.weapon_count += len(read_weapons(value))
                if self.weapon_count > limits.WEAPONS:
                    raise UserError(f"A figure carries at most {limits.WEAPONS} weapons.")
                value = f"{self.fields[key]}; {value}" if key in self.fields else value
            elif key in self.fields:
                raise UserError(f"{TITLES.get(key, f'The {key}')} is given twice.", EXAMPLE)
            self.fields[key] = True if key in _FLAGS else value


def read_posse(text: str) -> list[Draft]:
    """At least one figure, or one refusal that lists the bad lines."""
    figures: list[_Figure] = []
    problems: dict[int, UserError] = {}
    for row in _rows(text):
        try:
            _read_row(row, figures)
        except UserError as problem:
            problems[row.number] = problem
            if figures:
                figures[-1].is_bare = False
    if figures and figures[0].is_title:
        del figures[0]
    elif figures and figures[0].is_bare and any(figure.has_stats for figure in figures):
        problems[figures[0].row.number] = _title_or_figure(figures[0].row)
    for figure in figures:
        if figure.is_title:
            problems[figure.row.number] = _second_title(figure.row)
    if problems:
        raise _listed(problems)
    if not figures:
        raise UserError("There are no figures here. Write one on each line.", EXAMPLE)
    total = sum(figure.fields.get("count", 1) for figure in figures)
    if total > limits.COMBATANTS:
        raise UserError(f"That is {total:,} figures. The most is {limits.COMBATANTS}.")
    return [Draft(**figure.fields) for figure in figures]


def _rows(text: str) -> list[_Row]:
    rows = []
    for number, raw in enumerate(text.splitlines(), start=1):
        line = tidy(raw)
        depth = len(raw) - len(raw.lstrip())
        bullet = _BULLET.match(fold(line))
        is_numbered = bullet is not None and any(map(str.isdecimal, bullet[0]))
        if bullet:
            line = line[bullet.end() :]
            depth += 1 if is_numbered else 2
        if heading := _HEADING.match(line):
            line = line[heading.end() :]
        if not _RULE.fullmatch(fold(line)) and split(line, ";,"):
            is_heading = bool(heading) or fold(line).rstrip("*_").endswith(":")
            rows.append(_Row(number, line, depth, is_heading, is_numbered))
    return rows


def _read_row(row: _Row, figures: list[_Figure]) -> None:
    first, *rest = (text for text in split(row.text, ";") if split(text, ","))
    if not figures and row.is_heading and not rest and not has_figure_stats(first):
        figures.append(_read_title(row))
        return
    is_first = not figures or (len(figures) == 1 and figures[0].is_title)
    is_under = not is_first and row.depth > figures[-1].row.depth
    parts = read_parts(first, may_name=not is_under)
    parts += [part for text in rest for part in read_parts(text, may_name=False)]
    if parts[0].keyword and _is_figure(parts[0], is_under=is_under, is_first=is_first):
        parts[0] = Part("name", parts[0].keyword + parts[0].text)
    if parts[0].kind == "name":
        if is_under and len(parts) == 1 and not has_figure_stats(first):
            raise UserError(
                f"{quoted(first)} is listed under a figure, but has no stats. "
                "Give a weapon its Attacks, or line a figure up with the others.",
                EXAMPLE,
            )
        figures.append(_Figure(row))
        figures[-1].name(parts.pop(0).text)
    elif (
        not figures
        or (row.is_numbered and not is_under)
        or (parts[0].kind == "weapon" and has_figure_stats(parts[0].text))
    ):
        # Stands in for the bad figure, so that the lines under it are not refused as well.
        figures.append(_Figure(row))
        read_fields(parts[0])
        raise UserError(
            f"{quoted(first)} needs a figure's name and a semicolon before it.", EXAMPLE
        )
    for part in parts:
        figures[-1].add(read_fields(part))


def _read_title(row: _Row) -> _Figure:
    """A title may say anything. It turns out to be a figure if stats follow on their own line."""
    title = _Figure(row)
    try:
        title.name(row.text)
    except UserError:
        title.fields = {"name": row.text.rstrip(":： ")}
    title.is_bare = "count" not in title.fields
    return title


def _is_figure(part: Part, *, is_under: bool, is_first: bool) -> bool:
    """Whether a line that opens with a keyword is a figure, such as Side Winder."""
    if part.marked:
        return False
    if part.kind == "track" and any(map(str.isdecimal, part.text[:1])):
        return False
    if has_figure_stats(part.text):
        return True
    if part.kind in ("mount", "track") and any(map(str.isdecimal, part.text)):
        return False
    if is_first or is_under:
        return is_first
    raise UserError(
        f"{quoted(part.keyword + part.text)} may be a figure, or the {part.kind} of the one above. "
        f"Put a colon after {part.kind}, or a figure's name in double quotes.",
        EXAMPLE,
    )


def _title_or_figure(row: _Row) -> UserError:
    return UserError(
        f"{quoted(row.text)} has no stats, so it may be a title or a figure. "
        "End a title with a colon. Give a figure a stat, or move it down.",
        "My posse:",
    )


def _second_title(row: _Row) -> UserError:
    return UserError(
        f"{quoted(row.text)} looks like a title, and only the first line may be one. "
        "Give a side or a group on each figure's own line.",
        f"{EXAMPLE}; side Outlaws",
    )


def _listed(problems: dict[int, UserError]) -> UserError:
    shown = sorted(problems)[:_PROBLEMS_SHOWN]
    lines = [f"Line {number}: {problems[number].message}" for number in shown]
    if more := len(problems) - len(shown):
        lines.append(f"And {more:,} more {'line' if more == 1 else 'lines'}.")
    examples = dict.fromkeys(e for number in shown for e in problems[number].examples[:1])
    return UserError("\n".join(lines), *list(examples)[:3] or [EXAMPLE])
