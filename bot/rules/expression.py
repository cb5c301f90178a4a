"""Free-form dice expressions, and what rolling one gives."""

from dataclasses import dataclass, replace

from bot import limits
from bot.errors import UserError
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
    """Dice of one kind. Their rules apply in the order of these fields."""

    count: int
    sides: int
    fudge: bool = False
    reroll: Reroll | None = None
    explode: Span | None = None
    keep: Keep | None = None
    success: Span | None = None
    double: Span | None = None
    failure: Span | None = None

    @property
    def dice(self) -> str:
        return f"{self.count}d{'F' if self.fudge else self.sides}"


@dataclass(frozen=True, slots=True)
class Part:
    sign: int
    operand: DiceSet | int


@dataclass(frozen=True, slots=True)
class Expression:
    parts: tuple[Part, ...]
    repeats: int = 1
    comment: str = ""


@dataclass(frozen=True, slots=True)
class Face:
    value: int
    dropped: bool = False  # by keep or drop, or rerolled away
    exploded: bool = False
    score: int = 0  # when counting: 1 success, 2 doubled, -1 failure


@dataclass(frozen=True, slots=True)
class Term:
    sign: int
    text: str
    faces: tuple[Face, ...]
    value: int  # before `sign` is applied
    fudge: bool = False


@dataclass(frozen=True, slots=True)
class Evaluation:
    terms: tuple[Term, ...]
    total: int


@dataclass(frozen=True, slots=True)
class Roll:
    reading: str
    comment: str
    counting: bool
    throws: tuple[Evaluation, ...]
    notes: tuple[str, ...]


def roll(expression: Expression, dice: Dice) -> Roll:
    """Rolls every repeat, or refuses if explosions and rerolls pass the limit on dice."""
    dice = _Rationed(dice)
    throws = []
    for _ in range(expression.repeats):
        terms = tuple(_term(part, dice) for part in expression.parts)
        throws.append(Evaluation(terms, sum(term.sign * term.value for term in terms)))
    pools = [part.operand for part in expression.parts if isinstance(part.operand, DiceSet)]
    return Roll(
        reading=_reading(expression),
        comment=expression.comment,
        counting=any(pool.success for pool in pools),
        throws=tuple(throws),
        notes=tuple(dict.fromkeys(note for pool in pools for note in _notes(pool))),
    )


class _Rationed:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._left = limits.ROLL_DICE

    def roll(self, sides: int) -> int:
        if not self._left:
            raise UserError(
                f"With its explosions and rerolls, that went past {limits.ROLL_DICE:,} dice. "
                "Roll fewer, or explode or reroll fewer faces.",
                "100d6!",
            )
        self._left -= 1
        return self._dice.roll(sides)


def _term(part: Part, dice: Dice) -> Term:
    pool = part.operand
    if isinstance(pool, int):
        return Term(part.sign, str(pool), (), pool)
    faces = [face for _ in range(pool.count) for face in _one_die(pool, dice)]
    if pool.keep:
        faces = _keep(faces, pool.keep)
    if pool.success:
        faces = [f if f.dropped else replace(f, score=_score(f.value, pool)) for f in faces]
    value = sum(face.score if pool.success else face.value for face in faces if not face.dropped)
    text = pool.dice + "".join(code for code, _ in _rules(pool))
    return Term(part.sign, text, tuple(faces), value, pool.fudge)


def _one_die(pool: DiceSet, dice: Dice) -> list[Face]:
    """A die, with its rerolls and the dice that it explodes into."""
    if pool.fudge:
        return [Face(dice.roll(pool.sides) - 2)]
    faces = []
    while True:
        value = dice.roll(pool.sides)
        while pool.reroll and value in pool.reroll.faces:
            faces.append(Face(value, dropped=True))
            value = dice.roll(pool.sides)
            if pool.reroll.once:
                break
        exploded = pool.explode is not None and value in pool.explode
        faces.append(Face(value, exploded=exploded))
        if not exploded:
            return faces


def _keep(faces: list[Face], keep: Keep) -> list[Face]:
    standing = [place for place, face in enumerate(faces) if not face.dropped]
    standing.sort(key=lambda place: faces[place].value, reverse=keep.highest)
    lost = set(standing[: keep.count] if keep.drop else standing[keep.count :])
    return [replace(f, dropped=True) if place in lost else f for place, f in enumerate(faces)]


def _score(value: int, pool: DiceSet) -> int:
    if pool.success and value in pool.success:
        return 2 if pool.double and value in pool.double else 1
    return -1 if pool.failure and value in pool.failure else 0


def _notes(pool: DiceSet) -> list[str]:
    rerolled = pool.reroll.faces if pool.reroll else None
    return [
        f"No d{pool.sides} can reach {span.low}."
        if span.low
        else f"No d{pool.sides} can roll as low as {span.high}."
        for span in (rerolled, pool.explode, pool.success, pool.double, pool.failure)
        if span and not span.on(pool.sides)
    ]


def _reading(expression: Expression) -> str:
    pieces = []
    for part in expression.parts:
        if isinstance(part.operand, int):
            text = str(part.operand)
        else:
            text = part.operand.dice
            if words := ", ".join(words for _, words in _rules(part.operand)):
                text += f", {words}" if len(expression.parts) == 1 else f" ({words})"
        pieces.append(f"{'+' if part.sign > 0 else '−'} {text}")
    reading = " ".join(pieces).removeprefix("+ ")
    return reading if expression.repeats == 1 else f"{expression.repeats} rolls of {reading}"


def _rules(pool: DiceSet) -> list[tuple[str, str]]:
    """Each of a pool's rules, in notation and in words."""
    rules = []
    if reroll := pool.reroll:
        code, how = ("ro", "once") if reroll.once else ("rr", "every time")
        rules.append((code + _code(reroll.faces, "="), f"rerolling each {reroll.faces} {how}"))
    if span := pool.explode:
        if span.low == pool.sides:
            rules.append(("!", f"exploding each {pool.sides}"))
        else:
            rules.append(("ie" + _code(span, ">="), f"exploding each {span}"))
    if keep := pool.keep:
        verb, end = "dropping" if keep.drop else "keeping", "highest" if keep.highest else "lowest"
        rules.append((f"{verb[0]}{end[0]}{keep.count}", f"{verb} the {end} {keep.count}"))
    if span := pool.success:
        better, worse = ("<=", ">=") if span.low is None else (">=", "<=")
        code = "tl" if span.low is None else "t" if span.high is None else ""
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
    faces = span.on(pool.sides)
    return str(faces[0] if len(faces) == 1 else span)
