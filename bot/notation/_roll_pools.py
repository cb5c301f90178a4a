"""One group of dice in an expression, with the rules that follow it."""

from dataclasses import replace

from bot import limits
from bot.notation._roll_tokens import NUMBER, Token, Tokens
from bot.rules.expression import DiceSet, Keep, Reroll, Span

DICE = ("d", "d%", "df")
_COMPARISONS = (">=", ">", "<=", "<", "=")
RULES = {
    **dict.fromkeys(("k", "kh", "kl", "d", "dh", "dl"), "keeping or dropping"),
    **dict.fromkeys(("r", "ro", "rr"), "rerolling"),
    **dict.fromkeys(("!", "ie"), "exploding"),
    **dict.fromkeys(("t", "tl", NUMBER, *_COMPARISONS), "counting"),
    "ds": "doubling",
    "f": "failures",
}


def read_pool(tokens: Tokens) -> DiceSet:
    pool = _dice(tokens)
    seen: dict[str, Token] = {}
    # Whether a bare number means "or more" or "or less" depends on a target that may come later.
    scoring: dict[str, tuple[str | None, int]] = {}
    while rule := RULES.get(tokens.peek().kind):
        token = tokens.pop()
        if token.kind == NUMBER:
            _plus_of_a_target(tokens, token, pool)
        if rule in seen:
            cause = f"these dice already have a rule for {rule}."
            raise tokens.refuse(token, cause, "4d6 ro<=2 kh3", "5d6! t5")
        seen[rule] = token
        if rule == "keeping or dropping":
            pool = replace(pool, keep=_keep(tokens, token, pool))
        elif pool.fudge:
            raise tokens.refuse(token, "Fudge dice can only be kept or dropped.", "4dF+1", "5dFkh4")
        elif rule == "rerolling":
            pool = replace(pool, reroll=_reroll(tokens, token))
        elif rule == "exploding":
            pool = replace(pool, explode=_explode(tokens, token, pool))
        elif rule == "counting":
            pool = replace(pool, success=_success(tokens, token))
        else:
            scoring[rule] = _comparison(tokens)
    for rule, (sign, face) in scoring.items():
        pool = _scored(tokens, seen[rule], pool, sign, face)
    _must_end(tokens, pool, seen)
    return pool


def number(tokens: Tokens, token: Token, what: str, lowest: int, highest: int) -> int:
    if token.kind != NUMBER:
        raise tokens.refuse(token, f"{what} is missing.", "2d6+3", "5d6 t5")
    if not lowest <= token.value <= highest:
        cause = f"{what} goes from {lowest:,} to {highest:,}."
        raise tokens.refuse(token, cause, "2d6+3", "4d6kh3")
    return token.value


def _dice(tokens: Tokens) -> DiceSet:
    count = 1
    if token := tokens.take(NUMBER):
        count = number(tokens, token, "the number of dice", 1, limits.ROLL_DICE)
    kind = tokens.pop().kind
    if kind == "df":
        return DiceSet(count, 3, fudge=True)
    if kind == "d%":
        return DiceSet(count, 100)
    return DiceSet(count, number(tokens, tokens.pop(), "the number of sides", 1, limits.ROLL_SIDES))


def _plus_of_a_target(tokens: Tokens, token: Token, pool: DiceSet) -> None:
    """A bare number is a target only as `4+`, where the plus can't be adding anything."""
    if not tokens.take("+"):
        cause = "this number needs a sign before it, or a t if it is a target."
        raise tokens.refuse(token, cause, f"{pool.dice}+3", "2d6+1d8", "5d6 t4")
    if tokens.peek().kind in (NUMBER, *DICE):
        cause = "this could be a target or part of a sum."
        raise tokens.refuse(token, cause, "5d6 t4 + 2", "5d6 + 4 + 2")


def _keep(tokens: Tokens, token: Token, pool: DiceSet) -> Keep:
    drop = token.kind.startswith("d")
    # Nobody adds a one-sided die, so `4d6d1` alone is safe to read as a drop.
    if token.kind == "d" and tokens.peek().value != 1:
        raise tokens.refuse(token, "this could drop dice or add a die.", "4d6dl2", "4d6+d8")
    most = pool.count - 1 if drop else pool.count
    if not most:
        raise tokens.refuse(token, "that would drop the only die.", "2d20dl1")
    count = 1
    if given := tokens.take(NUMBER):
        what = f"the number to {'drop' if drop else 'keep'} from {pool.dice}"
        count = number(tokens, given, what, 1, most)
    return Keep(count, highest=token.kind in ("k", "kh", "dh"), drop=drop)


def _reroll(tokens: Tokens, token: Token) -> Reroll:
    if token.kind == "r":
        cause = "use ro to reroll once, or rr to reroll every time."
        raise tokens.refuse(token, cause, "4d6ro1", "4d6rr1")
    sign, face = _comparison(tokens)
    return Reroll(_span(sign or "=", face), once=token.kind == "ro")


def _explode(tokens: Tokens, token: Token, pool: DiceSet) -> Span:
    if token.kind == "!" and tokens.peek().kind == NUMBER and tokens.peek(1).kind != "+":
        cause = "! takes no number. Use ie to explode on more faces."
        raise tokens.refuse(token, cause, "5d6!", "5d6ie5")
    if token.kind == "!" or tokens.peek().kind not in (NUMBER, *_COMPARISONS):
        return Span(low=pool.sides)
    sign, face = _comparison(tokens)
    return _span(sign or ">=", face)


def _success(tokens: Tokens, token: Token) -> Span:
    if token.kind == NUMBER:
        return Span(low=number(tokens, token, "the face", 0, limits.ROLL_SIDES))
    sign = {"t": ">=", "tl": "<="}.get(token.kind, token.kind)
    return _span(sign, _face(tokens, sign))


def _scored(tokens: Tokens, token: Token, pool: DiceSet, sign: str | None, face: int) -> DiceSet:
    """The pool with its doubled faces or its failures."""
    if not pool.success:
        cause = "failures and doubled faces need a target to count."
        raise tokens.refuse(token, cause, "5d10 t8 f1", "4d12 t7 ds12")
    better, worse = ("<=", ">=") if pool.success.low is None else (">=", "<=")
    span = _span(sign or (better if token.kind == "ds" else worse), face)
    faces, successes = span.on(pool.sides), pool.success.on(pool.sides)
    if token.kind == "ds":
        if not _covers(successes, faces):
            raise tokens.refuse(token, "only a success can be doubled.", "4d12 t7 ds12")
        return replace(pool, double=span)
    if max(faces.start, successes.start) < min(faces.stop, successes.stop):
        raise tokens.refuse(token, "a face can't be both a success and a failure.", "5d10 t8 f1")
    return replace(pool, failure=span)


def _must_end(tokens: Tokens, pool: DiceSet, seen: dict[str, Token]) -> None:
    every = range(1, pool.sides + 1)
    rerolled = (
        pool.reroll.faces.on(pool.sides) if pool.reroll and not pool.reroll.once else range(0)
    )
    if _covers(rerolled, every):
        cause = "every face would be rerolled, so the roll would never end."
        raise tokens.refuse(seen["rerolling"], cause, "4d6rr1")
    if pool.explode:
        exploding = pool.explode.on(pool.sides)
        below, above = range(1, min(exploding.start, every.stop)), range(exploding.stop, every.stop)
        if _covers(rerolled, below) and _covers(rerolled, above):
            cause = "every die would explode, so the roll would never end."
            raise tokens.refuse(seen["exploding"], cause, "3d6!")


def _covers(outer: range, inner: range) -> bool:
    return not inner or (inner[0] in outer and inner[-1] in outer)


def _comparison(tokens: Tokens) -> tuple[str | None, int]:
    token = tokens.take(*_COMPARISONS)
    sign = token.kind if token else None
    return sign, _face(tokens, sign)


def _face(tokens: Tokens, sign: str | None) -> int:
    return number(tokens, tokens.pop(), "the face", 1 if sign == "<" else 0, limits.ROLL_SIDES)


def _span(sign: str, face: int) -> Span:
    return {
        ">=": Span(low=face),
        ">": Span(low=face + 1),
        "<=": Span(high=face),
        "<": Span(high=face - 1),
        "=": Span(face, face),
    }[sign]
