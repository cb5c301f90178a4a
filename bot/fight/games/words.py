"""An attack in its game's words: the headline, the arithmetic and the notes."""

import re
from collections.abc import Collection, Mapping, Sequence

from bot.fight.games.file import GameFile
from bot.fight.games.names import formula_at
from bot.notation.names import listed
from bot.rules.attack import Outline, Pool
from bot.rules.formulas import Formula, read_formula

_PIECES = re.compile(r"\{([^{}]*)\}|(\((?:s|es)\))")
_NAME = re.compile(r"[a-z_][\w.]*", re.IGNORECASE)
_CHOICE = re.compile(r"if ((?:(?!\bif\b).)+?) then ((?:(?!\bif\b).)+?) else (.+)", re.IGNORECASE)
_OPPOSITES = {">": "≤", ">=": "<", "<": "≥", "<=": ">"}
_ONE = {"successes": "success"} | {f"{w}s": w for w in ("failure", "critical", "fumble", "hit")}


class Text:
    """`{hits} hit(s)`: a formula in braces gives its value, and `(s)` follows the last value."""

    def __init__(self, text: str, when: str, known: Collection[str], *path: str) -> None:
        self._text, self.when = text, formula_at(when, known, *path)
        found = (piece[1] for piece in _PIECES.finditer(text) if piece[1] is not None)
        self._formulas = {one: formula_at(one, known, *path) for one in found}
        self.names = self.when.names.union(*(one.names for one in self._formulas.values()))

    def said(self, names: Mapping[str, int]) -> str:
        last = 0

        def filled(piece: re.Match[str]) -> str:
            nonlocal last
            if piece[2]:
                return "" if last == 1 else piece[2].strip("()")
            return with_minus(last := self._formulas[piece[1]].value(names))

        return _PIECES.sub(filled, self._text) if self.when.value(names) else ""


class CardWords:
    def __init__(
        self, file: GameFile, values: Mapping[str, Formula], known: Collection[str]
    ) -> None:
        card, self._values = file.card, values
        name, first = next(iter(file.rolls.items()))
        # Where the dice are only numbers, there are no hits to count.
        counted = f"{name}.successes" if first.needs or first.succeeds else None
        self.hits = "hits" if "hits" in file.values else counted
        plain = f"{{{self.hits}}} hit(s) · " * bool(self.hits) + f"{{damage}} {card.damage}"
        self.plain = Text(plain, "1", known, "card", "damage")
        self.headline = Text(card.headline or plain, "1", known, "card", "headline")
        self._sums = [Text(*one, known, "card", "sums", one[0]) for one in card.sums.items()]
        self.notes = [Text(*one, known, "card", "notes", one[0]) for one in card.notes.items()]
        self.names = self.headline.names.union(*(one.names for one in self._sums + self.notes))

    def sums(self, names: Mapping[str, int]) -> str:
        """With none in the file, the formula for damage, with the value of each name in it."""
        if self._sums:
            return " ".join(filter(None, (part.said(names) for part in self._sums)))
        said = _filled_in(self._values["damage"], names)
        if "self_damage" in self._values and names["self_damage"]:
            said += f". To the attacker: {_filled_in(self._values['self_damage'], names)}"
        return said


def _filled_in(formula: Formula, names: Mapping[str, int]) -> str:
    def valued(word: re.Match[str]) -> str:
        if (name := word[0].lower()) not in formula.names:
            return word[0]
        owner, _, label = name.replace("_", " ").rpartition(".")
        if label == "total":
            owner, label = "", owner
        twice = sum(other.endswith(f".{label}") for other in formula.names) > 1
        label = _ONE.get(label, label) if names[name] == 1 else label
        return f"{with_minus(names[name])} {f'{owner} ' * twice}{label}"

    text = _as_it_went(formula, names).replace("*", "×").replace("-", "−")
    return _NAME.sub(valued, text.replace(">=", "≥").replace("<=", "≤"))


def _as_it_went(formula: Formula, names: Mapping[str, int]) -> str:
    """Of a plain choice, only the part that was taken, after the comparison that chose it."""
    if not (choice := _CHOICE.fullmatch(formula.text)):
        return formula.text
    test, then, otherwise = map(read_formula, choice.groups())
    holds = test.value(names)
    taken = _as_it_went(then if holds else otherwise, names)
    if not (isinstance(test.tree, tuple) and test.tree[0] in _OPPOSITES):
        return taken
    sign = test.tree[0]
    if holds:
        return f"{test.text}, so {taken}"
    if test.text.count(sign) > 1 or sign not in test.text or _CHOICE.fullmatch(otherwise.text):
        return taken
    return f"{test.text.replace(sign, _OPPOSITES[sign])}, so {taken}"


def roll_label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def foreseen(outline: Outline, *, named: bool) -> str:
    """A roll's arithmetic before the attack: `Wound · dice from Hit · needs 4+`."""
    pool, roll, *earlier = outline
    counted_by, judged_by = (listed(list(map(roll_label, names))) for names in earlier)
    if not (counted_by or judged_by or (pool and pool.dice)) or (pool and pool.sides == 1):
        return ""
    if pool is None or (judged_by and roll.die.names):
        dice = f"dice from {counted_by or judged_by}"
    else:
        dice = f"d{pool.sides}s from {counted_by}" if counted_by else made_of(pool)
    needs = f"depends on {judged_by}" if judged_by else needs_of(pool) if pool else ""
    label = roll_label(roll.name)
    return " · ".join(filter(None, (label * (named and label not in dice), dice, needs)))


def made_of(pool: Pool) -> str:
    """`4 dice: Attacks 3, +1 short`, or `1d20` for dice that are only numbers."""
    bound = " (at least)" if pool.dice > pool.total else " (at most)" * (pool.dice < pool.total)
    unit = f"d{pool.sides}" if not pool.roll.counts else " die" if pool.dice == 1 else " dice"
    return ": ".join(filter(None, (f"{pool.dice}{unit}{bound}", terms_of(pool.terms))))


def needs_of(pool: Pool) -> str:
    """`needs 7+ (AR 6, +1 cover) · reroll 1s · 6s explode`."""
    rerolls = f"reroll {_faces(pool.rerolls, pool)}" if pool.rerolls else ""
    explodes = f"{_faces(pool.explodes, pool)} explode" if pool.explodes else ""
    return " · ".join(filter(None, (_needed(pool) if pool.roll.counts else "", rerolls, explodes)))


def _faces(some: frozenset[int], pool: Pool) -> str:
    faces = sorted(some)
    if len(faces) > 1 and some == set(range(1, pool.sides + 1)) - pool.successes:
        return "failures"
    if len(faces) > 2 and faces[-1] - faces[0] == len(faces) - 1:
        return f"{faces[0]}s to {faces[-1]}s"
    return listed([f"{face}s" for face in faces])


def _needed(pool: Pool) -> str:
    faces = sorted(pool.successes)
    if not faces:
        needs = "can't succeed"
    elif faces == list(range(faces[0], pool.sides + 1)) and len(faces) > 1:
        needs = f"needs {faces[0]}+"
    elif faces == list(range(1, len(faces) + 1)) and len(faces) > 1:
        needs = f"needs {faces[-1]} or less"
    elif len(faces) > 2 and faces[-1] - faces[0] == len(faces) - 1:
        needs = f"needs {faces[0]} to {faces[-1]}"
    else:
        needs = f"needs {listed(list(map(str, faces)), 'or')}"
    needs += ", no criticals" * bool(pool.roll.critical and not pool.criticals)
    return f"{needs} ({why})" if (why := terms_of(pool.needs_terms)) else needs


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def house_rule(name: str, on: bool) -> str:
    return f"House rule: {name} {'on' if on else 'off'}"


def terms_of(terms: Sequence[tuple[str, int]]) -> str:
    """Each labelled one that isn't 0, or the first if they all are."""
    return ", ".join(
        f"{signed(value)} {label}" if index else f"{label} {with_minus(value)}"
        for index, (label, value) in enumerate(terms)
        if label and (value or not (index or any(n for _, n in terms)))
    )


def with_minus(value: int) -> str:
    return str(int(value)).replace("-", "−")
