"""The keys that a game's author makes up."""

import re
from collections import Counter
from collections.abc import Collection
from difflib import get_close_matches

from bot.errors import UserError
from bot.fight.games.file import GameFile
from bot.fight.games.names import OF_EVERY_ATTACK, at_key
from bot.notation.names import fold
from bot.rules.attack import Mistake

_BOTS_VALUES = ("damage", "self_damage", "empties", "hits", "saves")


def check_keys(file: GameFile, rules: Collection[str]) -> None:
    """Keys become names in formulas and in buttons' ids, so none may be odd or be used twice.
    `rules` are the house rules of every game."""
    bots = (*OF_EVERY_ATTACK, "face", "needs", "range", "remind", *rules)
    spaces = {
        ("modifiers", "house_rules", "values"): set(bots),
        ("own_stats", "traits", "conditions"): {"hp", "move"},
        ("weapon_stats", "weapon_traits"): {"count", "ranges", "melee", "ranged"},
        ("rolls",): {"attacker", "target", "weapon"},
        ("actions",): {"move", "disengage"},
    }
    for sections, taken in spaces.items():
        for section, key in ((one, key) for one in sections for key in getattr(file, one)):
            with at_key(section.removeprefix("own_"), key):
                if not re.fullmatch(r"[a-z][a-z0-9_]{0,29}", key):
                    raise UserError("A key is up to 30 small letters, digits and underscores.")
                if key in taken:
                    raise UserError(f"{key} already means something else. Choose another key.")
            taken.add(key)


def check_for_slips(file: GameFile) -> None:
    """What could be played, but not as its author meant."""
    with at_key("turns", "slots"):
        if len(set(map(fold, file.turns.slots))) < len(set(file.turns.slots)):
            raise UserError(
                "Two slots have nearly the same name. Spell them alike, or tell them apart."
            )
    owners: dict[str, str] = {}
    for key, condition in file.conditions.items():
        for word in (key, condition.label or key):
            if (owner := owners.setdefault(fold(word), key)) != key:
                raise Mistake(f"{word} is used by both {owner} and {key}.", ("conditions", key))
        if condition.lasting and condition.until:
            problem = "A lasting condition stays until it is removed. Leave out until, or lasting."
            raise Mistake(problem, ("conditions", key, "lasting"))
    _must_have_no_mistyped_value(file)


def _must_have_no_mistyped_value(file: GameFile) -> None:
    """A value that nothing reads would change nothing, and nobody would know."""
    texts = file.model_dump_json(include={"rolls", "values", "conditions", "card", "examples"})
    counts = Counter(re.findall(r"\w+", texts.replace("\\n", " ").lower()))
    read = {*_BOTS_VALUES, *(key for key in file.values if counts[key] > 1)}
    for key in sorted(file.values.keys() - read):
        if near := get_close_matches(key, sorted(read), n=1, cutoff=0.75):
            problem = f"Nothing reads the value {key}. Did you mean {near[0]}?"
            raise Mistake(problem, ("values", key))
