"""From what someone wrote down to a checked sheet, and back."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar

from bot import limits
from bot.errors import UserError, mending, quoted
from bot.fight.games import GAMES, Games, needs
from bot.fight.games.game import Game, WeaponKind
from bot.fight.games.needs import Need, likely_game, require
from bot.fight.state import Combatant, Condition, Fight, Sheet, stats_of
from bot.notation.declared import COUNT, Notation
from bot.notation.draft import LASTING, NOTES, WOUNDS, Draft
from bot.notation.editions import check_name
from bot.notation.lasting import read_lasting, write_lasting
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
)
from bot.notation.programs import PROGRAMS
from bot.notation.stats import read_stats
from bot.notation.tracks import read_track, write_track
from bot.notation.weapons import PLAIN, Weapon, read_weapons, write_stats, write_weapons

_S = TypeVar("_S", bound=Sheet)
_CLEARING = ("none", "-", "")
_NAME_EXAMPLES = {"name": ["Doc"], "group": ["Posse"], "side": ["Outlaws"]}
_HALF_A_STAT = re.compile(r"\b\d+ (?:to|or)$|\b(?i:range) \d+$")


def needs_of(draft: Draft, notation: Notation) -> list[Need]:
    """What a draft asks of its game."""
    lines = _lines(draft.weapons or "", notation)
    armed = [need for line in lines for need in needs.of_weapon(line, notation)]
    return [*needs.of_stats(draft.stats), *needs.of_options(draft.options), *armed]


def read_options(
    fight: Fight, draft: Draft, stats: str | None = None, games: Games = GAMES
) -> tuple[Game, Draft]:
    """The game that a command's options are for, and its draft with the `stats` line written in.

    They are tried one at a time, so that a refusal's remedy mends the bad one.
    """
    game = likely_game(fight, lambda g: needs_of(_with_stats(draft, stats, g), g.notation), games)
    with mending("stats", game.examples.target):
        typed = _with_stats(Draft(), stats, game)
        require(game, needs.of_stats(typed.stats))
    with mending("weapons", game.examples.weapon):
        require(game, needs_of(Draft(weapons=draft.weapons), game.notation))
    for option, value in draft.options.items():
        with mending(option, *_NAME_EXAMPLES.get(option, ())):
            revised(Sheet(name=""), Draft.of(**{option: value}), game)
            if typed.stats.get(option, value) != value:
                raise UserError(f"{option} is given twice: by itself, and in stats.", f"{option}:")
    return game, draft.with_options(typed.stats)


def _with_stats(draft: Draft, text: str | None, game: Game) -> Draft:
    if text is None:
        return draft
    if len(text) > limits.STAT_LINE:
        raise UserError(f"A stat line can have {limits.STAT_LINE} characters.")
    line = read_stats(text, game.notation)
    if line.name or not line.stats:
        labels = [game.stats[key].labels[0] for key in (*game.file.own_stats, "hp", "move")]
        traits = listed([*game.notation.traits.values()])
        raise UserError(
            f"I can't read {quoted(line.name or text)} as stats of {game.title}. "
            + f"Its stats are {listed(labels)}."
            + f" Its traits are {traits}." * bool(traits)
        )
    return draft.with_options(line.stats)


def sheet_from(draft: Draft, game: Game, *, saved: bool = False) -> Sheet:
    """One sheet. Its count, wounds and conditions are checked, and left for the caller to apply."""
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
    """The combatant with the wounds and lasting conditions that its draft says it arrives with."""
    hurt = replace(combatant, wounds=draft.damage_taken or 0, marks=draft.boxes_marked or 0)
    names = read_lasting(draft.lasting_conditions or "")
    conditions = tuple(Condition(name, lasting=True, brought=True) for name in names)
    return replace(hurt, arrived_down=hurt.down, conditions=conditions)


def unhurt(draft: Draft) -> Draft:
    """Without its damage. Its lasting conditions stay."""
    return replace(draft, damage_taken=None, boxes_marked=None)


def with_wounds(draft: Draft, combatant: Combatant) -> Draft:
    """The draft with all that the combatant carries on: its damage and lasting conditions."""
    marks = min(combatant.marks, combatant.track.boxes) if combatant.track else 0
    wounds = min(combatant.wounds, combatant.hp or limits.DAMAGE_KEPT)
    wounds = 0 if _has_only_a_track(combatant) else wounds
    lasting = write_lasting(one.name for one in combatant.conditions if one.lasting)
    return replace(
        draft, damage_taken=wounds or None, boxes_marked=marks or None, lasting_conditions=lasting
    )


def _has_only_a_track(sheet: Sheet) -> bool:
    return sheet.track is not None and sheet.hp is None and sheet.mount is None


def revised(sheet: _S, draft: Draft, game: Game, *, saved: bool = False) -> _S:
    """The sheet with every option of the draft written over it. `none` clears a text option.

    A `saved` draft keeps the names that it was stored with, even those refused to a new one.
    """
    require(game, needs_of(draft, game.notation))
    if not saved:
        _check_new_names(draft, game.notation)
        _check_lasting(read_lasting(draft.lasting_conditions or ""), game)
    if draft.notes is not None and NOTES in game.notation.keys:
        raise UserError(f"In {game.title}, notes is a stat, so there is no line of notes.")
    changes = {name: _checked(name, value, game) for name, value in draft.options.items()}
    stats = sheet.stats | {key: changes.pop(key) for key in draft.stats}
    stats = {key: n for key, n in stats.items() if n or key not in game.notation.traits}
    changes["weapons"] = changes.get("weapons", sheet.weapons) or unarmed(game)
    for option in ("count", *WOUNDS, LASTING):
        changes.pop(option, None)
    if changes.get("program"):
        if draft.ai is False:
            raise UserError("Only an AI has a program: leave out one of ai and program.", "ai:True")
        changes["ai"] = True
    elif draft.ai is False:
        changes["program"] = None
    if "mount" in changes and changes["mount"] is None and sheet.mount is not None:
        changes.setdefault("track", None)
        stats = {k: n for k, n in stats.items() if k in draft.stats or not k.startswith("mount_")}
    return replace(sheet, stats=stats, **changes)


def unarmed(game: Game) -> tuple[Weapon, ...]:
    """What a sheet with no weapon holds."""
    required = (f"weapon.{key}" for key, stat in game.weapon_stats.items() if stat.required)
    return () if any(name in game.attack.facts for name in required) else (PLAIN,)


def own_weapons(sheet: Sheet) -> tuple[Weapon, ...]:
    return () if sheet.weapons == (PLAIN,) else sheet.weapons


def warnings_of(game: Game, sheets: Iterable[Sheet | Draft]) -> list[str]:
    """What the game's file has to say about these stats."""
    names: dict[str, list[str]] = {}
    for sheet in sheets:
        for text in game.warnings(sheet.stats):
            names.setdefault(text, []).append(sheet.name or "")
    return [text.replace("{name}", spanned(about)) for text, about in names.items()]


def draft_of(sheet: Sheet, notation: Notation) -> Draft:
    """The options that would write this sheet again."""
    lines = (
        w if notation.asks_kind or w.kind != "gun" else replace(w, kind=None)
        for w in own_weapons(sheet)
    )
    options = stats_of(sheet)
    options["stats"] = {key: sheet.stats[key] for key in notation.keys if key in sheet.stats}
    options["weapons"] = write_weapons(lines, notation) or None
    options["track"] = sheet.track and notation.tracks and write_track(sheet.track, notation.tracks)
    options |= {"ai": sheet.ai or None, "hidden": sheet.hidden or None}
    return Draft(**options)


def armed(
    held: tuple[Weapon, ...], lines: Iterable[Weapon], game: Game, kind: WeaponKind | None = None
) -> tuple[Weapon, ...]:
    """The weapons held, then these, each under a name of its own."""
    lines = list(lines)
    _check_weapon_names(lines, game.notation)
    return _armed(held, lines, game, kind)


def _check_new_names(draft: Draft, notation: Notation) -> None:
    if draft.name is not None:
        check_name(read_name(draft.name), notation, "Doc")
    for option in ("mount", "group", "side"):
        if not _clears(name := getattr(draft, option) or ""):
            read_name(name, f"The {option}'s name")
    _check_weapon_names(_lines(draft.weapons or "", notation), notation)


def _check_lasting(names: list[str], game: Game) -> None:
    """The game's own don't count, since attacks can give those to one that is at the limit."""
    labels = [
        read_name(name, "A condition's name") for name in names if not game.turns.key_of(name)
    ]
    if len(labels) > limits.CONDITIONS:
        raise UserError(
            f"A combatant can have {limits.CONDITIONS} conditions; this has {len(names)}.",
            "Broken leg, One eye",
        )


def _check_weapon_names(lines: Iterable[Weapon], notation: Notation) -> None:
    for line in (line for line in lines if line.name):
        if not line.stats and not line.kind and exact(line.name, notation.traits.values()):
            raise UserError(
                f"{line.name} is a combatant's trait, and goes among its stats. "
                "For a weapon of that name, add melee or ranged.",
                notation.examples.weapon,
            )
        if _HALF_A_STAT.search(read_name(line.name, "A weapon's name")):
            raise UserError(
                f"{quoted(line.name)} ends in half a stat. Each stat is one whole number, and a "
                "range has a number for each band, as in range 6/12/24.",
                notation.examples.weapon,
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
    for stat in game.weapon_stats.values():
        if stat.required and stat.key not in line.stats:
            typed, mended = (
                f"{line.name} {write_stats(weapon, game.notation)}".strip()
                for weapon in (line, replace(line, stats=line.stats | {stat.key: stat.sample}))
            )
            raise UserError(f"{typed} needs its {stat.name}.", mended)
    if line.ranges and len(line.ranges) != len(game.gun_ranges):
        three = len(game.gun_ranges) > 2
        bands = "short, medium and long" if three else f"{game.short_word} and medium"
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
        raise UserError(f"That is too long for {limits.WEAPONS} weapons.", notation.examples.weapon)
    return () if _clears(text) else tuple(read_weapons(text, notation))


def _clears(text: str) -> bool:
    return text.strip().casefold() in _CLEARING


def _checked(option: str, value: Any, game: Game) -> Any:
    if stat := {**game.notation.combatant, "count": COUNT}.get(option):
        return limits.within(option, value, stat.min, stat.max, f"{option}:{stat.sample}")
    if option in game.notation.traits:
        return limits.within(option, int(value), 0, 1)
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
    if option == LASTING:
        return write_lasting(read_lasting(value))
    if option == NOTES:
        if len(notes := tidy(value)) > limits.NOTES:
            raise UserError(
                f"Notes can have {limits.NOTES} characters; these have {len(notes):,}.",
                "notes:12 XP, $40",
            )
        return notes or None
    if option == "track" and game.notation.tracks:
        return read_track(value, game.notation.tracks)
    if option != "program":
        return read_saved_name(value, f"The {option}'s name")
    program = (LABEL_BREAK in value and exact(value, PROGRAMS)) or tidy(value)
    if len(program) > limits.PROGRAM:
        raise UserError(
            f"A program can have {limits.PROGRAM} characters; this has {len(program)}.",
            "program:rush",
        )
    return program
