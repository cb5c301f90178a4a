"""A whole posse as pasted, one combatant a line: `Tex AR6 HP10; Revolver 3A 2D 2x1`."""

import re
from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, Literal

from bot import limits
from bot.errors import UserError, quoted
from bot.notation._combatant_line import titles
from bot.notation._posse_parts import (
    Part,
    has_combatant_stats,
    read_fields,
    read_name,
    read_parts,
)
from bot.notation._posse_problems import Problems
from bot.notation._text import lowered, one_line, split
from bot.notation.declared import Notation
from bot.notation.draft import FLAGS, Draft
from bot.notation.editions import check_line
from bot.notation.weapons import check_weapon_count, read_weapons, under_heading

_BULLET = re.compile(r"(?:[•◦▪‣·●○■►]|[-—](?!\d)|[*+>](?= )|\(?\d{1,3}(?:\)|\.(?!\d))) ?")
_HEADING = re.compile(r"#+(?![\d#]) ?")
_RULE = re.compile(r"```\w*|[-—_=*•·: ]*")


@dataclass(frozen=True, slots=True)
class _Row:
    """`depth` grows with the indent, and with a bullet."""

    number: int
    text: str
    depth: int
    is_heading: bool
    is_numbered: bool


@dataclass(slots=True)
class _Combatant:
    row: _Row
    notation: Notation
    fields: dict[str, Any] = field(default_factory=dict)
    parts: list[tuple[int, Draft]] = field(default_factory=list)
    weapon_count: int = 0
    weapon_kind: Literal["gun", "melee"] | None = None  # what the last heading said
    is_bare: bool = True

    @property
    def is_title(self) -> bool:
        return self.is_bare and self.row.is_heading

    @property
    def has_stats(self) -> bool:
        return bool(self.fields.keys() - {"name", "count"})

    def name(self, text: str) -> None:
        name, stats = read_name(text.rstrip(":： ") if self.row.is_heading else text, self.notation)
        if not name:
            raise UserError(
                f"{quoted(text)} has no combatant's name.", self.notation.examples.posse[0]
            )
        self.add(self.row.number, {"name": name, **stats})
        self.is_bare = not stats

    def read(self, line: int, part: Part) -> None:
        fields = read_fields(part, self.notation)
        if part.kind == "weapon":
            kind = part.weapon_kind if part.keyword else self.weapon_kind
            fields["weapons"] = under_heading(part.text, kind, self.notation)
        self.add(line, fields)

    def add(self, line: int, fields: dict[str, Any]) -> None:
        self.is_bare = False
        for key, value in fields.items():
            if key == "weapons":
                self.weapon_count += len(read_weapons(value, self.notation))
                check_weapon_count(self.weapon_count)
            elif key in self.fields:
                title = titles(self.notation).get(key, f"The {key}")
                raise UserError(f"{title} is given twice.", self.notation.examples.posse[0])
            self.fields[key] = True if key in FLAGS else value
            self.parts.append((line, Draft.of(**{key: self.fields[key]})))


@dataclass(frozen=True, slots=True)
class PastedCombatant:
    """Each part is one option that could be read, with the number of its line."""

    line: int
    name: str | None
    parts: list[tuple[int, Draft]]


@dataclass(frozen=True, slots=True)
class Posse:
    combatants: list[PastedCombatant]
    problems: Problems


def read_posse(text: str, notation: Notation) -> list[Draft]:
    """At least one combatant, or one refusal that lists the bad lines."""
    posse = survey_posse(text, notation)
    posse.problems.refuse_any()
    return [draft_from(part for _, part in combatant.parts) for combatant in posse.combatants]


def survey_posse(text: str, notation: Notation) -> Posse:
    """All that can be read, and the problems so far, for a caller that may find more."""
    combatants: list[_Combatant] = []
    problems = Problems(notation.examples.posse[0])
    for row in _rows(text):
        with problems.at(row.number):
            _read_row(row, combatants, problems, notation)
        if combatants and row.number in problems:
            combatants[-1].is_bare = False
    _take_title(combatants, problems)
    if not combatants:
        problems.refuse_any()
        raise UserError(
            "There are no combatants here. Write one on each line.", notation.examples.posse[0]
        )
    totals = list(accumulate(combatant.fields.get("count", 1) for combatant in combatants))
    if (fitting := bisect(totals, limits.COMBATANTS)) < len(combatants):
        too_many = UserError(f"That is {totals[-1]:,} combatants. The most is {limits.COMBATANTS}.")
        problems.add(combatants[fitting].row.number, too_many)
    kept = [
        PastedCombatant(c.row.number, c.fields.get("name"), c.parts) for c in combatants[:fitting]
    ]
    return Posse(kept, problems)


def draft_from(parts: Iterable[Draft]) -> Draft:
    """One combatant's parts, put together."""
    options = [item for part in parts for item in part.options.items()]
    weapons = "; ".join(value for key, value in options if key == "weapons")
    return Draft.of(**dict(options, weapons=weapons or None))


def _take_title(combatants: list[_Combatant], problems: Problems) -> None:
    if combatants and combatants[0].is_title:
        row = combatants.pop(0).row
        if "hidden" in lowered(row.text) and not any("hidden" in c.fields for c in combatants):
            problems.add(row.number, _hiding_title(row))
    elif combatants and combatants[0].is_bare and any(one.has_stats for one in combatants):
        problems.add(combatants[0].row.number, _title_or_combatant(combatants[0].row))
    for combatant in combatants:
        if combatant.is_title:
            problems.add(combatant.row.number, _second_title(combatant.row))


def _rows(text: str) -> list[_Row]:
    rows = []
    for number, raw in enumerate(text.splitlines(), start=1):
        line = one_line(raw)
        depth = len(raw) - len(raw.lstrip())
        bullet = _BULLET.match(lowered(line))
        is_numbered = bullet is not None and any(map(str.isdecimal, bullet[0]))
        if bullet:
            line = line[bullet.end() :]
            depth += 1 if is_numbered else 2
        if heading := _HEADING.match(line):
            line = line[heading.end() :]
        if not _RULE.fullmatch(lowered(line)) and split(line, ";,"):
            is_heading = bool(heading) or lowered(line).rstrip("*_").endswith(":")
            rows.append(_Row(number, line, depth, is_heading, is_numbered))
    return rows


def _read_row(
    row: _Row, combatants: list[_Combatant], problems: Problems, notation: Notation
) -> None:
    first, *rest = (text for text in split(row.text, ";") if split(text, ","))
    if not combatants and row.is_heading and not rest and not has_combatant_stats(first, notation):
        combatants.append(_read_title(row, notation))
        return
    is_first = not combatants or (len(combatants) == 1 and combatants[0].is_title)
    is_under = not is_first and row.depth > combatants[-1].row.depth
    parts = read_parts(first, notation, may_name=not is_under)
    for text in rest:
        with problems.at(row.number):
            parts += read_parts(text, notation, may_name=False)
    if parts[0].keyword and _is_combatant(parts[0], notation, is_under=is_under, is_first=is_first):
        parts[0] = Part("name", parts[0].keyword + parts[0].text)
    if parts[0].kind == "name":
        if is_under and len(parts) == 1 and not rest and not has_combatant_stats(first, notation):
            check_line(first, notation, notation.examples.posse[0])
            raise UserError(
                f"{quoted(first)} is listed under a combatant, but has no stats. "
                "Give a weapon its Attacks, or line a combatant up with the others.",
                notation.examples.posse[0],
            )
        combatants.append(_Combatant(row, notation))
        with problems.at(row.number):
            combatants[-1].name(parts.pop(0).text)
    elif (
        not combatants
        or (row.is_numbered and not is_under)
        or (parts[0].kind == "weapon" and has_combatant_stats(parts[0].text, notation))
    ):
        # Stands in for the bad combatant, so that the lines under it are not refused as well.
        combatants.append(_Combatant(row, notation))
        read_fields(parts[0], notation)
        raise UserError(
            f"{quoted(first)} needs a combatant's name and a semicolon before it.",
            notation.examples.posse[0],
        )
    if (
        len(parts) == 1
        and parts[0].kind == "weapon"
        and not parts[0].text
        and row is not combatants[-1].row
    ):
        combatants[-1].weapon_kind = parts.pop().weapon_kind
    for part in parts:
        with problems.at(row.number):
            combatants[-1].read(row.number, part)


def _read_title(row: _Row, notation: Notation) -> _Combatant:
    """A title may say anything. It becomes a combatant if stats follow on their own line."""
    title = _Combatant(row, notation)
    try:
        title.name(row.text)
    except UserError:
        title.add(row.number, {"name": row.text.rstrip(":： ")})
    title.is_bare = "count" not in title.fields
    return title


def _is_combatant(part: Part, notation: Notation, *, is_under: bool, is_first: bool) -> bool:
    """Whether a line that opens with a keyword is a combatant, such as Side Winder."""
    if part.marked:
        return False
    if part.kind == "track" and any(map(str.isdecimal, part.text[:1])):
        return False
    if has_combatant_stats(part.text, notation):
        return True
    if part.kind in ("mount", "track") and any(map(str.isdecimal, part.text)):
        return False
    if is_first or is_under:
        return is_first
    raise UserError(
        f"{quoted(part.keyword + part.text)} may be a combatant, or the {part.kind} of "
        "the one above. "
        f"Put a colon after {part.kind}, or a combatant's name in double quotes.",
        notation.examples.posse[0],
    )


def _title_or_combatant(row: _Row) -> UserError:
    return UserError(
        f"{quoted(row.text)} has no stats, so it may be a title or a combatant. "
        "End a title with a colon. Give a combatant a stat, or move it down.",
        "My posse:",
    )


def _second_title(row: _Row) -> UserError:
    return UserError(
        f"{quoted(row.text)} looks like a title, and only the first line may be one. "
        "Give a side or a group on each combatant's own line.",
        "Boss HP 9; side Outlaws",
    )


def _hiding_title(row: _Row) -> UserError:
    return UserError(
        f"{quoted(row.text)} is a title, which hides nobody. "
        "Put hidden on each combatant's own line, or take the word out of the title.",
        "Boss HP 9; hidden",
    )
