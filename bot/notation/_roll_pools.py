"""One group of dice in a roll, from its part of the parse tree."""

from dataclasses import replace
from typing import Any

from lark import Token

from bot import limits
from bot.notation._roll_text import Node, RollText
from bot.rules.dice_set import DiceSet, Keep, Reroll, Span

_RULES = {
    "keep": "keeping or dropping",
    "reroll": "rerolling",
    "explode": "exploding",
    "compound": "exploding",
    "floor": "a floor",
    "ceiling": "a ceiling",
    "count": "counting",
    "double": "doubling",
    "failure": "failures",
}


def read_pool(text: RollText, dice: Node) -> DiceSet:
    count, kind, *rest = dice.children
    sides = {"PERCENTILE": 100, "FUDGE": 3}.get(kind.type)
    pool = DiceSet(
        text.number(count, "the number of dice", 1, limits.ROLL_DICE) if count else 1,
        sides or text.number(rest.pop(0), "the number of sides", 1),
        fudge=kind.type == "FUDGE",
    )
    rules: dict[str, list[Any]] = {}
    for rule in rest:
        word = rule.children[0]
        if rules.setdefault(rule.data, rule.children) is not rule.children:
            cause = f"these dice already have a rule for {_RULES[rule.data]}."
            raise text.refuse(word, cause, "4d6 ro<=2 kh3", "5d6! t5")
        if pool.fudge and rule.data != "keep":
            raise text.refuse(word, "Fudge dice can only be kept or dropped.", "4dF+1", "5dFkh4")
        pool = _with_rule(text, pool, rule.data, *rule.children)
    if pool.compound and not pool.explode:
        pool = replace(pool, explode=Span(low=pool.sides))
    if pool.floor and pool.ceiling and pool.floor > pool.ceiling:
        raise text.refuse(rules["floor"][0], "the floor is above the ceiling.", "4d6mi2ma5")
    # Whether a bare number means "or more" or "or less" depends on a target that may come later.
    for name in ("double", "failure"):
        pool = _scored(text, pool, *rules[name]) if name in rules else pool
    _must_end(text, pool, {name: parts[0] for name, parts in rules.items()})
    return pool


def sign_of(comparison: Token) -> str:
    return {"≥": ">=", "≤": "<="}.get(comparison, "".join(comparison.split()))


def span_of(text: RollText, sign: str, face: Token, most: int = limits.ROLL_SIDES) -> Span:
    value = text.number(face, "the face", 1 if sign == "<" else 0, most)
    return {
        ">=": Span(low=value),
        ">": Span(low=value + 1),
        "<=": Span(high=value),
        "<": Span(high=value - 1),
        "=": Span(value, value),
    }[sign]


def _with_rule(text: RollText, pool: DiceSet, rule: str, word: Token, value: Any = None) -> DiceSet:
    code = "".join(word.split())
    match rule:
        case "keep":
            return replace(pool, keep=_keep(text, pool, word, value))
        case "reroll":
            return replace(pool, reroll=Reroll(_faces(text, value, "="), once=code == "ro"))
        case "explode":
            faces = _faces(text, value, ">=") if value else Span(low=pool.sides)
            return replace(pool, explode=faces, explode_once=code == "e")
        case "compound":
            return replace(pool, compound=True)
        case "floor":
            return replace(pool, floor=text.number(value, "the floor", 1))
        case "ceiling":
            return replace(pool, ceiling=text.number(value, "the ceiling", 1))
        case "count" if word.type == "NUMBER":
            return replace(pool, success=span_of(text, ">=", word))
        case "count":
            sign = {"t": ">=", "tl": "<="}.get(code, sign_of(word))
            return replace(pool, success=span_of(text, sign, value))
    return pool


def _keep(text: RollText, pool: DiceSet, word: Token, given: Token | None) -> Keep:
    code = "".join(word.split())
    drop = not code.startswith("k")
    if not (most := pool.count - drop):
        raise text.refuse(word, "that would drop the only die.", "2d20dl1")
    what = f"the number to {'drop' if drop else 'keep'} from {pool.dice}"
    count = text.number(given, what, 1, most) if given else 1
    return Keep(count, highest=code == "k" or code.endswith("h"), drop=drop)


def _faces(text: RollText, faces: Node, implied: str) -> Span:
    comparison, face = faces.children
    return span_of(text, sign_of(comparison) if comparison else implied, face)


def _scored(text: RollText, pool: DiceSet, word: Token, typed: Node) -> DiceSet:
    """The pool with its doubled faces or its failures."""
    if not pool.success:
        cause = "failures and doubled faces need a target to count."
        raise text.refuse(word, cause, "5d10 t8 f1", "4d12 t7 ds12")
    better, worse = ("<=", ">=") if pool.success.low is None else (">=", "<=")
    span = _faces(text, typed, better if word.type == "DOUBLE" else worse)
    faces, successes = span.on(pool.highest), pool.success.on(pool.highest)
    if word.type == "DOUBLE":
        if not _covers(successes, faces):
            raise text.refuse(word, "only a success can be doubled.", "4d12 t7 ds12")
        return replace(pool, double=span)
    if max(faces.start, successes.start) < min(faces.stop, successes.stop):
        raise text.refuse(word, "a face can't be both a success and a failure.", "5d10 t8 f1")
    return replace(pool, failure=span)


def _must_end(text: RollText, pool: DiceSet, words: dict[str, Token]) -> None:
    every = range(1, pool.sides + 1)
    rerolled = (
        pool.reroll.faces.on(pool.sides) if pool.reroll and not pool.reroll.once else range(0)
    )
    if _covers(rerolled, every):
        cause = "every face would be rerolled, so the roll would never end."
        raise text.refuse(words["reroll"], cause, "4d6rr1")
    if pool.explode and not pool.explode_once:
        exploding = pool.explode.on(pool.sides)
        below, above = range(1, min(exploding.start, every.stop)), range(exploding.stop, every.stop)
        if _covers(rerolled, below) and _covers(rerolled, above):
            cause = "every die would explode, so the roll would never end."
            raise text.refuse(words.get("explode") or words["compound"], cause, "3d6!")


def _covers(outer: range, inner: range) -> bool:
    return not inner or (inner[0] in outer and inner[-1] in outer)
