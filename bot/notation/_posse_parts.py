"""What one part of a pasted line says: a name, stats, weapons, or a detail such as a mount."""

import re
from dataclasses import dataclass
from typing import Literal

from bot import limits
from bot.errors import UserError, quoted
from bot.notation._combatant_line import read_combatant, read_value, scan
from bot.notation._line import trim_name
from bot.notation._stray_flags import check_flags, check_program
from bot.notation._text import lowered, number, split_commas, unquote
from bot.notation._tokens import Form
from bot.notation._weapon_line import scan as scan_weapon
from bot.notation._weapon_line import stat_keys
from bot.notation.declared import MOUNT_MELEE, Notation
from bot.notation.draft import WOUNDS
from bot.notation.editions import check_line
from bot.notation.tracks import read_track
from bot.notation.weapons import has_stats

_KEYWORD = re.compile(
    r"(mount|(?:damage )?track|program(?:me|ming)?|group|side|"
    r"(?:(?:melee |ranged )?weapons?|melee|ranged|guns?)(?= ?[:=]))"
    r"(?:(?P<mark> ?[:=] ?| [-—] )| |$)"
)
_WOUND = re.compile(
    r"(?:(?P<before>\d++) )?(?:(?:damage|wounds?)[ _]taken|hp lost|"
    r"(?P<boxes>box(?:es)?[ _]marked|marked(?: boxes)?))"
    r"(?(before)|(?: ?[:=] ?| )(?P<after>[-+]?\d.*))"
)
_FIELDS = ("mount", "track", "program", "group", "side")
_MELEE = r"(?:(?:mount )?melee(?: attacks?)?|attacks?)"
_MOUNT_DICE = re.compile(
    rf"(?:(?<![^ ,(\[]){_MELEE} ?[:=]? ?\+?(\d++)|\+ ?(\d++)(?: ?{_MELEE}|a)?"
    rf"|(?<![^ ,(\[])(\d++)(?: ?{_MELEE}|a(?: melee)?))[)\].]?$"
)
_MORE_TRACK = re.compile(r"(?:durable|frail|(?:box )?\d+\W*(?:move|melee|armou?r|ar) ?- ?\d+)\.?")


@dataclass(slots=True)
class Part:
    """`kind` is name, stats, weapon, wounds or one of `_FIELDS`. `text` follows any keyword."""

    kind: str
    text: str
    keyword: str = ""
    marked: bool = False  # a colon follows the keyword

    @property
    def weapon_kind(self) -> Literal["gun", "melee"] | None:
        """What a keyword such as `Melee weapon:` says."""
        keyword = lowered(self.keyword)
        if keyword.startswith(("gun", "ranged")):
            return "gun"
        return "melee" if keyword.startswith("melee") else None


def read_parts(text: str, notation: Notation, *, may_name: bool) -> list[Part]:
    """The parts of what lies between two semicolons, where commas may stand for more."""
    parts: list[Part] = []
    for piece in filter(None, map(str.strip, split_commas(text))):
        if may_name and not parts and (name_end := _name_end(piece, notation)):
            parts.append(Part("name", trim_name(piece[:name_end])))
            piece = piece[name_end:]
        part = _classify(piece, notation)
        if parts and _continues(parts[-1], part, piece, notation):
            parts[-1].kind = "weapon" if parts[-1].kind == "name" else parts[-1].kind
            parts[-1].text += f", {piece}"
        else:
            parts.append(part)
    return parts


def _name_end(piece: str, notation: Notation) -> int:
    """Where the weapon starts in "Tex AR6: Revolver 3A", else 0."""
    if _KEYWORD.match(lowered(piece)):
        return 0
    place = 0
    for token in scan_weapon(piece, notation)[1:]:
        if token.is_stat and token.key == notation.main.key:
            return place if _classify(piece[place:], notation).kind == "weapon" else 0
        if token.form is Form.WORD and token.gap.endswith((": ", " - ", "— ", "—")):
            place = token.start
    return 0


def _classify(piece: str, notation: Notation) -> Part:
    if _WOUND.fullmatch(lowered(piece)) and not has_combatant_stats(piece, notation):
        return Part("wounds", piece, marked=True)
    tokens = scan(piece, notation)
    if tokens and all(token.is_stat for token in tokens):
        return Part("stats", piece)
    armed = notation.main.key in stat_keys(piece, notation)
    has = {"mount": MOUNT_MELEE.key in notation.combatant, "track": notation.tracks}
    if (keyword := _KEYWORD.match(lowered(piece))) and has.get(keyword[1].split()[-1], True):
        field = next((field for field in _FIELDS if field in keyword[1]), "weapon")
        value = piece[keyword.end() :]
        is_sidearm = armed and field in ("side", "group", "track") and " " in value
        if keyword["mark"] or not is_sidearm:
            return Part(field, value, piece[: keyword.end()], bool(keyword["mark"]))
    is_model = not any(token.form is Form.NUMBER_FIRST for token in scan_weapon(piece, notation))
    if (
        has_combatant_stats(piece, notation)
        and (is_model or not armed)
        and not _is_full_weapon(piece, notation)
    ):
        return Part("name", piece)
    return Part("weapon" if has_stats(piece, notation) else "name", piece)


def _is_full_weapon(piece: str, notation: Notation) -> bool:
    return set(list(notation.weapon)[:2]) <= stat_keys(piece, notation)


def _continues(last: Part, part: Part, piece: str, notation: Notation) -> bool:
    """Whether the comma before this piece lies inside the last part."""
    if last.kind == "program":
        if part.kind == "stats" or part.marked or notation.main.key in stat_keys(piece, notation):
            raise UserError(
                f"I can't tell whether {quoted(piece)} is part of the program. "
                "End the program with a semicolon.",
                "Drone HP 4; program: run to cover, then fire; hidden",
            )
        return True
    if last.kind == "track":
        return _MORE_TRACK.fullmatch(lowered(piece)) is not None
    if last.kind == "mount":
        return _MOUNT_DICE.match(lowered(piece)) is not None
    if last.kind == "weapon":
        if re.fullmatch(r"[x×] ?\d+", lowered(piece)):
            raise UserError(
                f"{quoted(piece)} may count the weapon or the combatant. "
                "Put it right after the name.",
                *notation.examples.posse,
            )
        return part.kind in ("weapon", "name") and not part.keyword
    # "Revolver, 3A" is one weapon, but "Annie, Revolver 3A" may be a combatant and its gun.
    only_stats = all(token.is_stat for token in scan_weapon(piece, notation))
    return last.kind == "name" and part.kind == "weapon" and only_stats


def has_combatant_stats(text: str, notation: Notation) -> bool:
    """Whether AR, HP or the like is in the text. The AR-15 is a rifle, and a label that weapons
    have too proves nothing."""
    shared = {label for stat in notation.weapon.values() for label in stat.labels}
    return any(
        token.is_stat
        and token.key in notation.combatant
        and shared.isdisjoint(notation.combatant[token.key].labels)
        and not token.is_model
        and token.text != "ar-15"
        for token in scan(text, notation)
    )


def read_name(text: str, notation: Notation) -> tuple[str, dict[str, int]]:
    name, stats = read_combatant(text, notation, pasted=True)
    if "hidden" not in stats and '"' not in lowered(text):
        check_flags(name, hidden_only=True)
    return name, stats


def read_fields(part: Part, notation: Notation) -> dict[str, str | int]:
    """The fields of a `Draft` that a part other than the combatant's name gives."""
    if part.keyword and not part.text:
        raise UserError(f"Nothing follows {quoted(part.keyword)}.", notation.examples.posse[0])
    if wound := part.kind == "wounds" and _WOUND.fullmatch(lowered(part.text)):
        option, digits = WOUNDS[bool(wound["boxes"])], wound["before"] or wound["after"]
        example = f"{notation.examples.posse[0]}; damage taken 3"
        if not digits.isdecimal():
            raise UserError(f"{quoted(part.text)} needs a whole number.", example)
        return {option: number(option, digits, 0, limits.DAMAGE_KEPT, example)}
    if part.kind == "program":
        check_program(part.text)
        return {"program": unquote(part.text)}
    check_line(part.text, notation, notation.examples.posse[0])
    if part.kind not in ("stats", "name"):
        check_flags(part.text)
    match part.kind:
        case "stats":
            return dict(read_name(part.text, notation)[1])
        case "weapon" if has_combatant_stats(part.text, notation):
            raise UserError(
                f"{quoted(part.text)} has both a combatant's stats and a weapon's. "
                "Put a semicolon before each weapon, and each combatant on its own line.",
                notation.examples.posse[0],
            )
        case "weapon":
            return {"weapons": part.text}
        case "track":
            assert notation.tracks
            read_track(part.text, notation.tracks)
            return {"track": part.text}
        case "mount":
            return _read_mount(part.text, notation)
        case "group" | "side":
            example = f"{notation.examples.posse[0]}; {part.kind} Outlaws"
            return {part.kind: _plain_name(part.text, part.kind, example, notation)}
    raise UserError(
        f"I can't read {quoted(part.text)} as stats, a weapon with its Attacks, or a mount, "
        "track, program, group or side. Each combatant needs its own line.",
        notation.examples.posse[0],
    )


def _read_mount(text: str, notation: Notation) -> dict[str, str | int]:
    example = f"{notation.examples.posse[0]}; mount King +4; track 20"
    fields: dict[str, str | int] = {}
    if dice := _MOUNT_DICE.search(lowered(text)):
        digits = next(filter(None, dice.groups()))
        fields["mount_melee"] = read_value(MOUNT_MELEE, digits, example)
        text = trim_name(text[: dice.start()])
    if (
        re.search(r"(?<!\S)[-(]?\d+\)?$|\+ ?\d|\btrack\W*\d", lowered(text))
        and unquote(text) == text
    ):
        raise UserError(
            f"I can't read the number in the mount {quoted(text)}. Write its Melee Attacks as +4, "
            "then a semicolon. If the number is part of the name, put the name in double quotes.",
            example,
        )
    if text:
        fields["mount"] = _plain_name(text, "mount", example, notation)
    return fields


def _plain_name(text: str, what: str, example: str, notation: Notation) -> str:
    if has_combatant_stats(text, notation) or _is_full_weapon(text, notation):
        raise UserError(
            f"The {what} {quoted(text)} has stats in its name. Put a semicolon before them.",
            example,
        )
    return unquote(text)
