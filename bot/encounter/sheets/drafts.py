"""From what someone wrote down to a checked sheet, and back."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any, TypeVar

from bot import limits
from bot.encounter.games import _features, likely_game, require
from bot.encounter.games.game import Game, WeaponKind
from bot.encounter.scene import Scene
from bot.encounter.state import Combatant, Fight, Sheet
from bot.errors import UserError, mending, quoted
from bot.notation.declared import COUNT, STANDARD, Notation, given, value_in, with_values
from bot.notation.draft import WOUNDS, Draft
from bot.notation.editions import OUR_EDITION, check_name
from bot.notation.names import (
    LABEL_BREAK,
    exact,
    fold,
    listed,
    next_numbers,
    read_name,
    read_saved_name,
    spanned,
    tidy,
    unnumbered,
)
from bot.notation.programs import PROGRAMS, program_in
from bot.notation.stats import read_stats
from bot.notation.tracks import read_track, write_track
from bot.notation.weapons import Weapon, read_weapons, write_stats, write_weapons

_S = TypeVar("_S", bound=Sheet)
_CLEARING = ("none", "-", "")
_NAME_EXAMPLES = {"name": ["Doc"], "group": ["Posse"], "side": ["Outlaws"]}
_HALF_A_SPAN = re.compile(r"\b\d+ (?:to|or)$")


def features_of(draft: Draft, notation: Notation) -> list[str]:
    """What a draft asks of its game."""
    lines = _lines(draft.weapons or "", notation)
    return [*given(draft), *(feature for line in lines for feature in weapon_features(line))]


def weapon_features(line: Weapon) -> Iterator[str]:
    if line.damage is not None:
        yield _features.DAMAGE
    if line.reload is not None:
        yield _features.RELOAD
    if line.kind == "melee":
        yield _features.MELEE
    if line.bonus:
        yield _features.EQUIPMENT
    if line.damage is None and line.reload is None and line.kind != "melee":
        yield _features.NO_DAMAGE


def read_options(fight: Fight, draft: Draft, stats: str | None = None) -> tuple[Game, Draft]:
    """The game that a command's options are for, and its draft with the `stats` line written in.

    They are tried one at a time, so that a refusal's remedy mends the bad one.
    """
    game = likely_game(fight, lambda g: features_of(_with_stats(draft, stats, g), g.notation))
    with mending("stats", game.examples.target):
        typed = _with_stats(Draft(), stats, game)
        require(game, given(typed))
    with mending("weapons", game.examples.weapon):
        require(game, features_of(Draft(weapons=draft.weapons), game.notation))
    for option, value in given(draft).items():
        with mending(option, *_NAME_EXAMPLES.get(option, ())):
            revised(Sheet(name=""), with_values(Draft(), {option: value}), game)
            if given(typed).get(option, value) != value:
                raise UserError(f"{option} is given twice: by itself, and in stats.", f"{option}:")
    return game, with_values(draft, given(typed))


def _with_stats(draft: Draft, text: str | None, game: Game) -> Draft:
    if text is None:
        return draft
    if len(text) > limits.STAT_LINE:
        raise UserError(f"A stat line can have {limits.STAT_LINE} characters.")
    line = read_stats(text, game.notation)
    if line.name or not line.stats:
        raise UserError(f"I can't read {quoted(line.name or text)} as stats of {game.title}.")
    return with_values(draft, line.stats)


def sheet_from(draft: Draft, game: Game, *, saved: bool = False) -> Sheet:
    """One sheet. The draft's count and wounds are checked, and left for the caller to apply."""
    sheet = revised(Sheet(name=read_saved_name(draft.name or "")), draft, game, saved=saved)
    if draft.boxes_marked and sheet.track is None:
        raise UserError("With no Damage Track, there are no boxes to mark.", "track 20")
    if draft.damage_taken and _has_only_a_track(sheet):
        raise UserError(
            f"{sheet.name} has a Damage Track and no Hitpoints, so its damage is boxes marked.",
            f"boxes marked {draft.damage_taken}",
        )
    if sheet.track:
        limits.within("boxes_marked", draft.boxes_marked or 0, 0, sheet.track.boxes)
    if sheet.hp:
        limits.within("damage_taken", draft.damage_taken or 0, 0, sheet.hp)
    return sheet


def wounded(combatant: Combatant, draft: Draft) -> Combatant:
    """The combatant with the wounds that its draft says it arrives with."""
    hurt = replace(combatant, wounds=draft.damage_taken or 0, marks=draft.boxes_marked or 0)
    return replace(hurt, arrived_down=hurt.down)


def with_wounds(draft: Draft, combatant: Combatant) -> Draft:
    marks = min(combatant.marks, combatant.track.boxes) if combatant.track else 0
    wounds = min(combatant.wounds, combatant.hp or limits.DAMAGE_KEPT)
    wounds = 0 if _has_only_a_track(combatant) else wounds
    return replace(draft, damage_taken=wounds or None, boxes_marked=marks or None)


def _has_only_a_track(sheet: Sheet) -> bool:
    return sheet.track is not None and sheet.hp is None and sheet.mount is None


def revised(sheet: _S, draft: Draft, game: Game, *, saved: bool = False) -> _S:
    """The sheet with every option of the draft written over it. `none` clears a text option.

    A `saved` draft keeps the names that it was stored with, even those refused to a new one.
    """
    require(game, features_of(draft, game.notation))
    if not saved:
        _check_new_names(draft, game.notation)
    changes = {name: _checked(name, value, game) for name, value in given(draft).items()}
    for option in ("count", *WOUNDS):
        changes.pop(option, None)
    if changes.get("program"):
        if draft.ai is False:
            raise UserError("Only an AI has a program: leave out one of ai and program.", "ai:True")
        changes["ai"] = True
    elif draft.ai is False:
        changes["program"] = None
    if "mount" in changes and changes["mount"] is None and sheet.mount is not None:
        changes = {"mount_melee": None, "mount_move": None, "track": None} | changes
    return with_values(sheet, changes)


def low_armor_note(names: Sequence[str]) -> str:
    return (
        f"At AR 1, every die hits {spanned(names)} in the open. "
        f"{OUR_EDITION}, where AR is the roll that hits."
    )


def note_low_armor(scene: Scene, combatants: Iterable[Combatant]) -> None:
    """One note for each combatant or pack with AR 1, kept from those who can't see its numbers."""
    packs: dict[tuple[str, bool], list[Combatant]] = {}
    for combatant in combatants:
        if combatant.armor == 1:
            key = unnumbered(combatant.name)[0], combatant.hidden
            packs.setdefault(key, []).append(combatant)
    for pack in packs.values():
        scene.note(low_armor_note([c.name for c in pack]), about=pack[0])


def note_labels(scene: Scene, combatants: Iterable[Combatant]) -> None:
    """Say which programs the bot won't run, and on a map what it takes the others for."""
    for text, one in {c.program: c for c in combatants if c.program}.items():
        if (program := program_in(text)) is None:
            runs = listed(list(PROGRAMS), "or")
            scene.note(
                f"{quoted(text)} is a label for a person to follow. The bot runs {runs}.", about=one
            )
        elif program != text and scene.fight.map:
            scene.note(f"The bot runs {quoted(text)} as {program}.", about=one)


def stats_of(sheet: Sheet) -> dict[str, Any]:
    """The sheet's own fields, without what a fight has added to a combatant."""
    return {field.name: getattr(sheet, field.name) for field in fields(Sheet)}


def draft_of(sheet: Sheet, notation: Notation = STANDARD) -> Draft:
    """The options that would write this sheet again."""
    options = stats_of(sheet)
    # A weapon with no Damage is a gun unless its line says melee.
    lines = (
        replace(w, kind=None) if w.damage is None and w.kind == "gun" else w for w in sheet.weapons
    )
    options["weapons"] = write_weapons(lines, notation) or None
    options["track"] = sheet.track and write_track(sheet.track)
    options |= {"ai": sheet.ai or None, "hidden": sheet.hidden or None}
    return Draft(**options)


def armed(
    held: tuple[Weapon, ...], lines: Iterable[Weapon], game: Game, kind: WeaponKind | None = None
) -> tuple[Weapon, ...]:
    """The weapons held, then these, each under a name of its own."""
    lines = list(lines)
    _check_weapon_names(lines)
    return _armed(held, lines, game, kind)


def _check_new_names(draft: Draft, notation: Notation) -> None:
    if draft.name is not None:
        name = read_name(draft.name)
        if notation is STANDARD:
            check_name(name, "Tex")
    for option in ("mount", "group", "side"):
        if not _clears(name := getattr(draft, option) or ""):
            read_name(name, f"The {option}'s name")
    _check_weapon_names(_lines(draft.weapons or "", notation))


def _check_weapon_names(lines: Iterable[Weapon]) -> None:
    for line in lines:
        if line.name and _HALF_A_SPAN.search(read_name(line.name, "A weapon's name")):
            raise UserError(
                f"{quoted(line.name)} ends in half a stat. Each stat is one whole number.",
                "Revolver 3A 2D 2x1",
            )
        if re.search(r"(?i)\brange \d+$", line.name):
            raise UserError(
                f"{quoted(line.name)} ends in half a stat. A range has a number for each band.",
                "Rifle 3A 2D 2x1 range 6/12/24",
            )


def _armed(
    held: tuple[Weapon, ...], lines: Iterable[Weapon], game: Game, kind: WeaponKind | None = None
) -> tuple[Weapon, ...]:
    new = [_named(game.weapon(_complete(line, game), kind)) for line in lines]
    repeats = Counter(fold(weapon.name) for weapon in (*held, *new))
    taken = [w.name for w in held] + [w.name for w in new if repeats[fold(w.name)] == 1]
    for index, weapon in enumerate(new):
        if repeats[fold(weapon.name)] > 1:
            taken += next_numbers(weapon.name, taken, 1)
            new[index] = replace(weapon, name=taken[-1])
    if len(held) + len(new) > limits.WEAPONS:
        raise UserError(f"A combatant can carry {limits.WEAPONS} weapons.", game.examples.weapon)
    return (*held, *new)


def _complete(line: Weapon, game: Game) -> Weapon:
    for stat in game.weapon_stats:
        if stat.required and value_in(line, stat.key) is None:
            typed, mended = (
                f"{line.name} {write_stats(weapon, game.notation)}".strip()
                for weapon in (line, with_values(line, {stat.key: stat.sample}))
            )
            raise UserError(f"{typed} needs its {stat.name}.", mended)
    if line.ranges and len(line.ranges) != len(game.gun_ranges):
        bands = (
            "short, medium and long"
            if len(game.gun_ranges) > 2
            else f"{game.short_word} and medium"
        )
        usual = write_stats(replace(line, ranges=game.gun_ranges), game.notation)
        raise UserError(
            f"In {game.title}, a gun's range has {len(game.gun_ranges)} numbers: the inches at "
            f"which {bands} range end.",
            f"{line.name} {usual}".strip(),
        )
    return line


def _named(weapon: Weapon) -> Weapon:
    plain = "Melee weapon" if weapon.kind == "melee" else "Gun"
    return replace(weapon, name=read_saved_name(weapon.name or plain, "A weapon's name"))


@lru_cache(maxsize=256)
def _lines(text: str, notation: Notation) -> tuple[Weapon, ...]:
    """Cached, since a draft is read to find its game and again to write its sheet."""
    if len(text) > limits.WEAPONS * limits.STAT_LINE:
        raise UserError(f"That is too long for {limits.WEAPONS} weapons.", "Revolver 3A 2D 2x1")
    return () if _clears(text) else tuple(read_weapons(text, notation))


def _clears(text: str) -> bool:
    return text.strip().casefold() in _CLEARING


def _checked(option: str, value: Any, game: Game) -> Any:
    if stat := {**game.notation.combatant, "count": COUNT}.get(option):
        return limits.within(option, value, stat.low, stat.high, f"{option}:{stat.sample}")
    if option in WOUNDS:
        return limits.within(option, value, 0, limits.DAMAGE_KEPT)
    if option == "name":
        return read_saved_name(value)
    if option == "weapons":
        return _armed((), _lines(value, game.notation), game)
    if isinstance(value, bool):
        return value
    if _clears(value):
        return None
    if option == "track":
        return read_track(value)
    if option != "program":
        return read_saved_name(value, f"The {option}'s name")
    if (
        len(program := (LABEL_BREAK in value and exact(value, PROGRAMS)) or tidy(value))
        > limits.PROGRAM
    ):
        raise UserError(
            f"A program can have {limits.PROGRAM} characters; this has {len(program)}.",
            "program:run to cover and fire",
        )
    return program
