"""A game's stats, as the stat-line readers and `/help` need them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from bot.errors import UserError
from bot.fight.games.file import GameFile
from bot.fight.games.names import at_key, must_be_among
from bot.limits import within
from bot.notation import declared
from bot.notation.declared import Examples, Notation, Stat, StatTable
from bot.notation.draft import NOTES, OPTIONS
from bot.notation.names import fold

_LETTERS = re.compile(r"[^\W\d]+(?:[ -][^\W\d]+)*")
_TRAIT = re.compile(r"[^\W\d][\w '’-]*")
_UNMARKED = re.compile(r"[-\s,:=/|()\[\]{}]+")
_LABELS_IN_ALL = 1_000  # characters, which keeps the grammar of its stat lines quick to build
_TAKEN_WORDS = ("hidden", "ai", "x")
_TAKEN_KEYS = (
    *(option for option in OPTIONS if option != NOTES),
    "hp",
    "move",
    "mount_melee",
    "mount_move",
    "player",
    "game",
    "at",
    "traits",
)


def _combatant_stats(file: GameFile) -> dict[str, Stat]:
    """Those that a target needs come first, and then HP, Move and the rest."""
    own = _stats("stats", file.own_stats)
    hp, move = (_relabelled(stat, file) for stat in (declared.HP, declared.MOVE))
    formulas = file.model_dump_json(include={"rolls", "values", "conditions"}).lower()
    if re.search(r"(?:attacker|target)\.hp\b", formulas) and ".has_hp" not in formulas:
        hp = hp.model_copy(update={"optional": False})  # or it would be read as 0
    stats = [*(s for s in own.values() if s.required), hp, move, *own.values()]
    if file.mounts:
        for stat, word in ((declared.MOUNT_MELEE, "melee"), (declared.MOUNT_MOVE, "move")):
            names = (f"{name} {word}" for name in file.mounts.also_called)
            stats.append(stat.model_copy(update={"headings": [*stat.headings, *names]}))
    for key, word in file.traits.items():
        with at_key("traits", key):
            if key in _TAKEN_KEYS:
                raise UserError(f"{key} is the bot's own. Give this trait another key.")
            if not _TRAIT.fullmatch(word):
                raise UserError(
                    "A trait is a word or two, of letters. For one with a number, make a stat."
                )
    _must_not_collide("stats", stats, file.traits, _TAKEN_WORDS)
    return {stat.key: stat for stat in stats}


def _relabelled(stat: Stat, file: GameFile) -> Stat:
    """HP or Move, with the game's own words for it too."""
    table = file.stats.get(stat.key, StatTable())
    with at_key("stats", stat.key):
        if table.model_fields_set - {"labels"} or not all(map(_LETTERS.fullmatch, table.labels)):
            raise UserError(f"Every game has {stat.name}. It can only be given labels, of letters.")
    return stat.model_copy(update={"labels": [*stat.labels, *table.labels]})


def _weapon_stats(file: GameFile) -> dict[str, Stat]:
    stats = _stats("weapon_stats", file.weapon_stats)
    taken = (*_TAKEN_WORDS, "melee", "ranged")
    _must_not_collide("weapon_stats", stats.values(), file.weapon_traits, taken)
    for key in (key for key in stats if stats[key].rolled):
        for name in {f"{key}_dice", f"{key}_sides"} & {*stats, *file.weapon_traits}:
            with at_key("weapon_stats", key):
                raise UserError(f"A rolled stat needs the name {name}. Give that another key.")
    return stats


def _bands(file: GameFile, weapon: Iterable[Stat]) -> tuple[int, ...]:
    """The usual ranges, if long range ends, inches may tell a gun, and no stat is its range."""
    own = any('"' in s.written or {"range", "rng"} & {*map(fold, s.labels)} for s in weapon)
    ranges = tuple(sorted(file.weapons.ranges))
    return ranges if len(ranges) == 3 and not (file.weapons.ask_kind or own) else ()


def _examples(file: GameFile, stats: Mapping[str, Stat], weapon: Mapping[str, Stat]) -> Examples:
    """The file's, or else made from its stats."""

    def line(some: Iterable[Stat]) -> str:
        return " ".join(stat.write(stat.sample) for stat in some if stat.required)

    given, own = file.help, line(stat for stat in stats.values() if stat.key != "hp")
    arms = line(weapon.values()) or " ".join(s.write(s.sample) for s in [*weapon.values()][:1])
    rifle = " ".join(filter(None, ("Rifle", arms, "ranged" * file.weapons.ask_kind)))
    weapons = given.weapons or [rifle]
    sheet = f"hp:8{f' stats:{own}' * bool(own)} weapons:{weapons[0]}"
    ada = "Ada," if own[:1].isdigit() else "Ada"
    made = {
        "weapons": weapons,
        "target": given.target or line(stats.values()) or "HP 8",
        "hero": given.hero or f"name:Ada {sheet}",
        "enemy": given.enemy or f"name:Bandit count:3 {sheet}",
        "posse": given.posse or [f"{f'{ada} {own}'.strip()} HP 8; {weapons[0]}"],
    }
    return given.model_copy(update=made)


def notation_of(file: GameFile) -> Notation:
    stats, weapon = _combatant_stats(file), _weapon_stats(file)
    if file.tracks:
        kinds = file.tracks.kinds.items()
        for name, loss in ((name, loss) for name, kind in kinds for loss in kind.loses):
            with at_key("tracks", "kinds", name):
                must_be_among(loss, file.tracks.losses, "one of the losses")
    return Notation(
        combatant=stats,
        weapon=weapon,
        examples=_examples(file, stats, weapon),
        traits=file.traits,
        weapon_traits=file.weapon_traits,
        bands=_bands(file, weapon.values()),
        asks_kind=file.weapons.ask_kind,
        tracks=file.tracks,
        other_edition=file.other_edition,
    )


def reading_also(own: Notation, other: Notation) -> Notation:
    """A notation that reads the other's lines too, so that a refusal can say whose they are."""
    foreign = (other.combatant.keys() - own.combatant) | (other.weapon.keys() - own.weapon)
    return replace(
        own,
        combatant={**own.combatant, **other.combatant, **own.combatant},
        weapon={**own.weapon, **other.weapon, **own.weapon},
        tracks=own.tracks or other.tracks,
        other_edition=own.other_edition or other.other_edition,
        foreign=own.foreign | (foreign - other.foreign),
    )


def _stats(section: str, tables: Mapping[str, StatTable]) -> dict[str, Stat]:
    stats, forms = {}, [table.written for table in tables.values()]
    for key, table in tables.items():
        with at_key(section, key):
            # A form with no label in it tells its stat only by a mark that no other has.
            unmarked = _UNMARKED.fullmatch(table.written) and table.written != "/{}"
            shared = unmarked or forms.count(table.written) > 1
            signed = table.written == "+{}" and section == "weapon_stats" and not shared
            if section == "stats" and key in _TAKEN_KEYS:
                raise UserError(f"{key} is the bot's own. Give this stat another key.")
            if table.written and table.written.count("{}") != 1:
                raise UserError('written has {} once, for the number, as in "{}A".')
            usual = table.max if table.default is None else table.default
            if not table.min <= usual <= table.max:
                raise UserError("min can't be over max, and a default lies between them.")
            if table.example is not None and not table.min <= table.example <= table.max:
                raise UserError("An example lies between min and max.")
            if table.rolled and (section == "stats" or signed):
                raise UserError("Only a weapon's stat that has a label can be rolled.")
            if not all(map(_LETTERS.fullmatch, (*table.labels, *table.words))):
                raise UserError("A label or a word is made of letters.")
            labels = table.labels or ([] if signed else [key.replace("_", " ").title()])
            given = table.model_dump(exclude_unset=True, exclude={"labels"})
            if shared and table.written:
                given["written"] = f"{labels[0]} {table.written}"
            stats[key] = Stat(key=key, labels=labels, **given)
    return stats


def _must_not_collide(
    section: str, stats: Iterable[Stat], traits: Mapping[str, str], words: Iterable[str]
) -> None:
    taken, length = dict.fromkeys(words, "the bot"), 0
    for stat in (*stats, *(Stat(key=key, labels=[word]) for key, word in traits.items())):
        for label in (*(stat.labels or [stat.written]), *stat.words):
            if (owner := taken.setdefault(fold(label) or label, stat.key)) != stat.key:
                table = section.replace("stats", "traits") if stat.key in traits else section
                with at_key(table, owner if stat.key in ("hp", "move") else stat.key):
                    raise UserError(f"The label {label} is used by both {owner} and {stat.key}.")
            length += len(label)
    with at_key(section):
        within("The length of all its labels and traits", length, 0, _LABELS_IN_ALL)
