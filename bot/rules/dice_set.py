"""Dice of one kind with their rules: how they roll, and how they are written."""

from dataclasses import dataclass, replace

from bot import limits
from bot.rules.dice import Dice


@dataclass(frozen=True, slots=True)
class Span:
    """The faces from `low` to `high`: one face, or a range that is open at one end."""

    low: int | None = None
    high: int | None = None

    def __contains__(self, face: int) -> bool:
        return (self.low is None or face >= self.low) and (self.high is None or face <= self.high)

    def __str__(self) -> str:
        if self.high is None:
            return f"{self.low} or more"
        return f"{self.high} or less" if self.low is None else str(self.low)

    def on(self, sides: int) -> range:
        """The faces in this span that a die with this many sides has."""
        return range(
            max(self.low or 1, 1), 1 + min(sides if self.high is None else self.high, sides)
        )


@dataclass(frozen=True, slots=True)
class Reroll:
    faces: Span
    once: bool


@dataclass(frozen=True, slots=True)
class Keep:
    count: int
    highest: bool
    drop: bool = False


@dataclass(frozen=True, slots=True)
class DiceSet:
    """The rules apply as reroll, explode, floor and ceiling, keep, then count."""

    count: int
    sides: int
    fudge: bool = False
    reroll: Reroll | None = None
    explode: Span | None = None
    keep: Keep | None = None
    success: Span | None = None
    double: Span | None = None
    failure: Span | None = None
    explode_once: bool = False
    compound: bool = False  # an explosion adds to its own die
    floor: int | None = None
    ceiling: int | None = None

    @property
    def dice(self) -> str:
        return f"{self.count}d{'F' if self.fudge else self.sides}"

    @property
    def highest(self) -> int:
        """The most that one die can count as."""
        most = self.sides * (limits.ROLL_DICE if self.compound else 1)
        return max(self.floor or 0, min(most, self.ceiling or most))

    @property
    def words(self) -> str:
        return ", ".join(words for _, words in _rules(self))

    def __str__(self) -> str:
        return self.dice + "".join(code for code, _ in _rules(self))


@dataclass(frozen=True, slots=True)
class Face:
    value: int
    dropped: bool = False  # by keep or drop, or rerolled away
    exploded: bool = False
    score: int = 0  # when counting: 1 success, 2 doubled, -1 failure
    rolled: tuple[int, ...] = ()  # what the dice showed, where that is not the value


def faces_of(pool: DiceSet, dice: Dice) -> list[Face]:
    """Every die, in the order rolled."""
    faces = [face for _ in range(pool.count) for face in _one_die(pool, dice)]
    if pool.floor or pool.ceiling:
        faces = [face if face.dropped else _bounded(face, pool) for face in faces]
    if pool.keep:
        faces = _keep(faces, pool.keep)
    if pool.success:
        faces = [f if f.dropped else replace(f, score=_score(f.value, pool)) for f in faces]
    return faces


def out_of_reach(pool: DiceSet) -> list[str]:
    """A note for each rule that names faces which these dice can't show."""
    shown = [(span, pool.sides) for span in (pool.reroll and pool.reroll.faces, pool.explode)]
    counted = [(span, pool.highest) for span in (pool.success, pool.double, pool.failure)]
    return [
        f"No d{pool.sides} can reach {span.low}."
        if span.low
        else f"No d{pool.sides} can roll as low as {span.high}."
        for span, most in (*shown, *counted)
        if span and not span.on(most)
    ]


def _one_die(pool: DiceSet, dice: Dice) -> list[Face]:
    """A die, with its rerolls and the dice that it explodes into."""
    if pool.fudge:
        return [Face(dice.roll(pool.sides) - 2)]
    faces: list[Face] = []
    explode = pool.explode
    while True:
        value = dice.roll(pool.sides)
        while pool.reroll and value in pool.reroll.faces:
            faces.append(Face(value, dropped=True))
            value = dice.roll(pool.sides)
            if pool.reroll.once:
                break
        faces.append(Face(value, exploded=explode is not None and value in explode))
        if not faces[-1].exploded:
            break
        explode = None if pool.explode_once else explode
    chain = tuple(face.value for face in faces if not face.dropped)
    if pool.compound and len(chain) > 1:
        return [*(f for f in faces if f.dropped), Face(sum(chain), exploded=True, rolled=chain)]
    return faces


def _bounded(face: Face, pool: DiceSet) -> Face:
    value = max(pool.floor or 0, min(face.value, pool.ceiling or face.value))
    if value == face.value:
        return face
    return replace(face, value=value, rolled=face.rolled or (face.value,))


def _keep(faces: list[Face], keep: Keep) -> list[Face]:
    standing = [place for place, face in enumerate(faces) if not face.dropped]
    standing.sort(key=lambda place: faces[place].value, reverse=keep.highest)
    lost = set(standing[: keep.count] if keep.drop else standing[keep.count :])
    return [replace(f, dropped=True) if place in lost else f for place, f in enumerate(faces)]


def _score(value: int, pool: DiceSet) -> int:
    if pool.success and value in pool.success:
        return 2 if pool.double and value in pool.double else 1
    return -1 if pool.failure and value in pool.failure else 0


def _rules(pool: DiceSet) -> list[tuple[str, str]]:
    """Each of a pool's rules, in notation and in words."""
    rules = []
    if reroll := pool.reroll:
        code, how = ("ro", "once") if reroll.once else ("rr", "every time")
        rules.append((code + _code(reroll.faces, "="), f"rerolling each {reroll.faces} {how}"))
    if span := pool.explode:
        top = span == Span(low=pool.sides)
        code = ("e" if pool.explode_once else "ie") + _code(span, ">=")
        code = ("" if pool.compound else "!") if top and not pool.explode_once else code
        how = " once" * pool.explode_once + " onto its own die" * pool.compound
        rules.append(
            (code + "!!" * pool.compound, f"exploding each {pool.sides if top else span}{how}")
        )
    if pool.floor:
        rules.append((f"mi{pool.floor}", f"each at least {pool.floor}"))
    if pool.ceiling:
        rules.append((f"ma{pool.ceiling}", f"each at most {pool.ceiling}"))
    if keep := pool.keep:
        verb, end = "dropping" if keep.drop else "keeping", "highest" if keep.highest else "lowest"
        rules.append((f"{verb[0]}{end[0]}{keep.count}", f"{verb} the {end} {keep.count}"))
    if span := pool.success:
        better, worse = ("<=", ">=") if span.low is None else (">=", "<=")
        code = "tl" if span.low is None else "t" if span.high is None else " " * pool.compound
        rules.append((code + _code(span, better), f"counting each {span}"))
        if span := pool.double:
            rules.append(("ds" + _code(span, better), f"doubling each {_tidy(span, pool)}"))
        if span := pool.failure:
            rules.append(("f" + _code(span, worse), f"taking 1 off for each {_tidy(span, pool)}"))
    return rules


def _code(span: Span, implied: str) -> str:
    sign = ">=" if span.high is None else "<=" if span.low is None else "="
    return f"{'' if sign == implied else sign}{span.high if span.low is None else span.low}"


def _tidy(span: Span, pool: DiceSet) -> str:
    """The span in words, with "1" for "1 or less" where the two mean the same."""
    faces = span.on(pool.highest)
    return str(faces[0] if len(faces) == 1 else span)
