"""A whole posse as pasted, one combatant a line, with a `;` before each of its weapons."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, Literal

from bot import limits
from bot.errors import UserError, quoted
from bot.notation._line import title
from bot.notation._posse_parts import (
    Part,
    has_combatant_stats,
    read_fields,
    read_name,
    read_parts,
    take_free_text,
)
from bot.notation._text import lowered, one_line, quote, split
from bot.notation.declared import Notation
from bot.notation.draft import FLAGS, LASTING, NOTES, OPTIONS, Draft
from bot.notation.editions import check_line
from bot.notation.names import plural
from bot.notation.weapons import check_weapon_count, read_weapons, under_heading

_OPENING = re.compile(
    r"(?P<bullet>[•◦▪‣·●○■►]|[-—](?!\d)|[*+>](?= )|(?P<number>\(?\d{1,3}(?:\)|\.(?!\d))))? ?"
    r"(?P<heading>#+(?![\d#]) ?)?"
)
_RULE = re.compile(r"```\w*|[-—_=*•·:;, ]*")
_KINDS: dict[str, Literal["gun", "melee"]] = {"gun": "gun", "ran": "gun", "mel": "melee"}
_LINES_SHOWN = 6
_PROBLEMS_SHOWN = 10
_EXAMPLES_SHOWN = 3
_TITLE = "Posse:"
_NAMES = ("name", "mount", "group", "side", "program", NOTES)
_PARTS = {
    "weapons": "{}",
    "mount": "mount: {}",
    "track": "track: {}",
    "group": "group: {}",
    "side": "side: {}",
    "program": "program: {}",
    "damage_taken": "damage taken: {}",
    "boxes_marked": "boxes marked: {}",
    "ai": "ai",
    "hidden": "hidden",
    LASTING: "lasting: {}",
    NOTES: "notes: {}",
}


@dataclass(slots=True)
class PastedCombatant:
    """Each part is one option that could be read, with the number of its line."""

    line: int
    text: str
    depth: int  # grows with the indent, and with a bullet
    is_heading: bool
    is_bare: bool = True  # it has nothing but a name
    options: dict[str, Any] = field(default_factory=dict)
    parts: list[tuple[int, Draft]] = field(default_factory=list)
    weapon_count: int = 0
    weapon_heading: str = ""

    @property
    def name(self) -> str | None:
        return self.options.get("name")

    @property
    def is_title(self) -> bool:
        return self.is_bare and self.is_heading

    def add(self, line: int, options: dict[str, Any], notation: Notation) -> None:
        for key, value in options.items():
            self.is_bare &= key == "name"
            if key == "weapons":
                self.weapon_count += len(read_weapons(value, notation))
                check_weapon_count(self.weapon_count)
            elif key in self.options:
                raise UserError(f"{title(key, notation.combatant)} is given twice.")
            self.options[key] = True if key in FLAGS else value
            self.parts.append((line, Draft.of(**{key: self.options[key]})))


class Problems:
    """Everything that is wrong with a paste, gathered into one refusal."""

    def __init__(self, example: str) -> None:
        self._example = example
        self._by_line: dict[int, dict[str, tuple[str, ...]]] = {}

    def __contains__(self, line: int) -> bool:
        return line in self._by_line

    def add(self, line: int, error: UserError, name: str | None = None) -> None:
        message = f"{quoted(name)}: {error.message}" if name else error.message
        self._by_line.setdefault(line, {})[message] = error.examples[:1] or (self._example,)

    @contextmanager
    def at(self, line: int, name: str | None = None) -> Iterator[None]:
        """Collects a refusal raised in the block, to report with the others."""
        try:
            yield
        except UserError as error:
            self.add(line, error, name)

    def refuse_any(self) -> None:
        if not self._by_line:
            return
        lines = sorted(self._by_line)
        found = [(line, message) for line in lines for message in self._by_line[line]]
        shown = [one for one in found[:_PROBLEMS_SHOWN] if one[0] in lines[:_LINES_SHOWN]]
        said = [f"Line {line}: {message}" for line, message in shown]
        if more := {line for line, _ in found[len(shown) :]}:
            said.append(f"And {plural(len(more), 'more line')}.")
        examples = dict.fromkeys(e for line, message in shown for e in self._by_line[line][message])
        raise UserError("\n".join(said), *list(examples)[:_EXAMPLES_SHOWN])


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
    combatants: list[PastedCombatant] = []
    problems = Problems(example := notation.examples.posse[0])
    for number, line in enumerate(text.splitlines(), start=1):
        with problems.at(number):
            _read_line(number, line, combatants, problems, notation)
        if combatants and number in problems:
            combatants[-1].is_bare = False
    _take_title(combatants, problems)
    if not combatants:
        problems.refuse_any()
        raise UserError("There are no combatants here. Write one on each line.", example)
    totals = list(accumulate(combatant.options.get("count", 1) for combatant in combatants))
    if (fitting := bisect(totals, limits.COMBATANTS)) < len(combatants):
        too_many = UserError(f"That is {totals[-1]:,} combatants. The most is {limits.COMBATANTS}.")
        problems.add(combatants[fitting].line, too_many)
    return Posse(combatants[:fitting], problems)


def draft_from(parts: Iterable[Draft]) -> Draft:
    """One combatant's parts, put together."""
    options = [item for part in parts for item in part.options.items()]
    weapons = "; ".join(value for key, value in options if key == "weapons")
    return Draft.of(**dict(options, weapons=weapons or None))


def _take_title(combatants: list[PastedCombatant], problems: Problems) -> None:
    given = {key for combatant in combatants for key in combatant.options}
    for at, one in enumerate(combatants):
        if at and one.is_title:
            why = (
                "looks like a title, and only the first line may be one. "
                "Give a side or a group on each combatant's own line."
            )
        elif one.is_title and "hidden" in lowered(one.text) and "hidden" not in given:
            why = (
                "is a title, which hides nobody. "
                "Put hidden on each combatant's own line, or take the word out of the title."
            )
        elif not at and one.is_bare and not one.is_heading and given - {"name", "count"}:
            why = (
                "has no stats, so it may be a title or a combatant. "
                "End a title with a colon. Give a combatant a stat, or move it down."
            )
        else:
            continue
        problems.add(one.line, UserError(f"{quoted(one.text)} {why}"))
    if combatants and combatants[0].is_title:
        del combatants[0]


def _read_line(
    number: int, raw: str, combatants: list[PastedCombatant], problems: Problems, notation: Notation
) -> None:
    opening = _OPENING.match(lowered(line := one_line(raw)))
    if not opening or _RULE.fullmatch(lowered(line := line[opening.end() :])):
        return
    depth = len(raw) - len(raw.lstrip()) + 2 * bool(opening["bullet"]) - bool(opening["number"])
    line, free = take_free_text(line, notation, is_first=not combatants)
    is_heading = bool(opening["heading"]) or lowered(line).rstrip("*_").endswith(":")
    new = PastedCombatant(number, line, depth, is_heading)
    if texts := [text for text in split(line, ";") if split(text, ",")]:
        _read_parts_of(
            new, texts, bool(opening["number"]), bool(free), combatants, problems, notation
        )
    for part in free:
        with problems.at(number):
            combatants[-1].add(number, read_fields(part, notation), notation)


def _read_parts_of(
    new: PastedCombatant,
    texts: list[str],
    is_numbered: bool,
    has_more: bool,
    combatants: list[PastedCombatant],
    problems: Problems,
    notation: Notation,
) -> None:
    """`new` is the line as a combatant, in case it begins one."""
    (first, *rest), number, depth, is_heading = texts, new.line, new.depth, new.is_heading
    is_alone = not (rest or has_more or has_combatant_stats(first, notation))
    if not combatants and is_heading and is_alone:
        # A title may say anything. It becomes a combatant if stats follow on their own line.
        options: dict[str, Any] = {"name": new.text.rstrip(":： ")}
        with suppress(UserError):
            options = read_name(options["name"], notation)
        new.add(number, options, notation)
        new.is_bare = "count" not in options
        combatants.append(new)
        return
    is_first = not combatants or (len(combatants) == 1 and combatants[0].is_title)
    is_under = not is_first and depth > combatants[-1].depth
    parts = read_parts(first, notation, may_name=not is_under)
    for text in rest:
        with problems.at(number):
            parts += read_parts(text, notation, may_name=False)
    head = parts[0]
    if head.kind == "name" or _is_combatant(head, notation, is_under=is_under, is_first=is_first):
        if is_under and is_alone and len(parts) == 1:
            check_line(first, notation)
            raise UserError(
                f"{quoted(first)} is listed under a combatant, but has no stats. "
                "Give a weapon its stats, or line a combatant up with the others."
            )
        combatants.append(new)
        name = head.keyword + parts.pop(0).text
        with problems.at(number):
            new.add(number, read_name(name.rstrip(":： " * is_heading), notation), notation)
    elif (
        not combatants
        or (is_numbered and not is_under)
        or (head.kind == "weapon" and has_combatant_stats(head.text, notation))
    ):
        # Stands in for the bad combatant, so that the lines under it are not refused as well.
        combatants.append(new)
        read_fields(head, notation)
        raise UserError(f"{quoted(first)} needs a combatant's name and a semicolon before it.")
    elif len(parts) == 1 and head.kind == "weapon" and not head.text:
        combatants[-1].weapon_heading = parts.pop().keyword
    for part in parts:
        with problems.at(number):
            options = read_fields(part, notation)
            if part.kind == "weapon":
                kind = _KINDS.get(lowered(part.keyword or combatants[-1].weapon_heading)[:3])
                options["weapons"] = under_heading(part.text, kind, notation)
            combatants[-1].add(number, options, notation)


def _is_combatant(part: Part, notation: Notation, *, is_under: bool, is_first: bool) -> bool:
    """Whether a line that opens with a keyword is a combatant, such as Side Winder."""
    if not part.keyword or part.is_marked or (part.kind == "track" and part.text[:1].isdecimal()):
        return False
    if has_combatant_stats(part.text, notation):
        return True
    if is_under or (part.kind in ("mount", "track") and any(map(str.isdecimal, part.text))):
        return False
    if not is_first:
        raise UserError(
            f"{quoted(part.keyword + part.text)} may be a combatant, or the {part.kind} of the one "
            f"above. Put a colon after {part.kind}, or a combatant's name in double quotes."
        )
    return True


def write_posse(drafts: Sequence[Draft], notation: Notation) -> str:
    # A bare name on the first line would be taken for a title.
    title = [_TITLE] if drafts[0].options.keys() == {"name"} else []
    return "\n".join([*title, *(_write_line(draft, notation) for draft in drafts)])


def _write_line(draft: Draft, notation: Notation) -> str:
    """Names go in quotes only where they would be misread without."""
    options = draft.options
    plain = _written(options, notation)
    with suppress(UserError):
        if read_posse(f"{_TITLE}\nFirst HP 1\n{plain}", notation)[1:] == [draft]:
            return plain
    texts = (key for key in _NAMES if isinstance(options.get(key), str))
    return _written(options | {key: quote(options[key]) for key in texts}, notation)


def _written(options: dict[str, object], notation: Notation) -> str:
    count = [f"x{options['count']}"] if "count" in options else []
    stats = [f"{s.labels[0]} {options[k]}" for k, s in notation.combatant.items() if k in options]
    known = (*OPTIONS, *notation.keys)  # a saved roster may have stats that its game has lost
    stats += [f"{key} {value}" for key, value in options.items() if key not in known]
    traits = [word for key, word in notation.traits.items() if options.get(key)]
    parts = [", ".join(traits)] * bool(traits)
    given = options.keys() - notation.keys
    parts += [part.format(options[key]) for key, part in _PARTS.items() if key in given]
    return "; ".join([" ".join([str(options["name"]), *count, *stats]), *parts])
