"""The notation of `/roll`: text in, an expression or a refusal out."""

from bot import limits
from bot.errors import UserError
from bot.notation._roll_pools import DICE, RULES, number, read_pool
from bot.notation._roll_tokens import END, NUMBER, Token, Tokens
from bot.rules.expression import DiceSet, Expression, Part


def read_roll(text: str) -> Expression:
    if len(text) > limits.ROLL_TEXT:
        raise UserError(
            f"A roll can be {limits.ROLL_TEXT} characters long, not {len(text):,}.", "2d6+3"
        )
    tokens = Tokens(text)
    if tokens.peek().kind == END:
        raise UserError("Say which dice to roll.", "d20", "2d6+3 # damage")
    repeats = 1
    if tokens.peek(1).kind == "x":
        repeats = number(tokens, tokens.pop(), "the number of repeats", 1, limits.ROLL_DICE)
        tokens.pop()
    parts = [_part(tokens)]
    while tokens.peek().kind in ("+", "-"):
        parts.append(_part(tokens))
    _nothing_left(tokens)
    _check(tokens, parts, repeats)
    return Expression(tuple(part for _, part in parts), repeats, tokens.comment)


def _part(tokens: Tokens) -> tuple[Token, Part]:
    # Character sheets write a penalty as `+-2`.
    tokens.take("+")
    sign = -1 if tokens.take("-") else 1
    first = tokens.peek()
    if tokens.peek(1 if first.kind == NUMBER else 0).kind in DICE:
        return first, Part(sign, read_pool(tokens))
    if first.kind != NUMBER:
        raise tokens.refuse(first, "dice or a number should come here.", "2d6+3", "5d6 4+")
    return first, Part(sign, number(tokens, tokens.pop(), "a number", 0, limits.ROLL_SIDES))


def _nothing_left(tokens: Tokens) -> None:
    token = tokens.peek()
    if token.kind == "x":
        raise tokens.refuse(token, "a repeat goes first, and only once.", "3x 2d6")
    if token.kind in (NUMBER, *DICE):
        raise tokens.refuse(token, "this needs a + or a - before it.", "2d6+3+1d4", "3x 2d6")
    if token.kind in RULES:
        cause = "this applies to each die, not to a total, so it goes right after the dice."
        raise tokens.refuse(token, cause, "5d6 t5 + 1", "2d20kh1 + 5")


def _check(tokens: Tokens, parts: list[tuple[Token, Part]], repeats: int) -> None:
    pools = [part.operand for _, part in parts if isinstance(part.operand, DiceSet)]
    if not pools:
        raise tokens.refuse(parts[0][0], "there are no dice to roll.", "d20", "2d6+3")
    dice = numbers = 0
    for token, part in parts:
        if isinstance(part.operand, int):
            numbers += repeats
        else:
            dice += part.operand.count * repeats
            if bool(part.operand.success) != bool(pools[0].success):
                cause = "successes can't be added to a sum of dice. Give all a target, or none."
                raise tokens.refuse(token, cause, "3d6 t4 + 2d8 t4", "3d6 + 2d8")
        if max(dice, numbers) > limits.ROLL_DICE:
            what = "dice" if dice > numbers else "added numbers"
            cause = f"a roll can have {limits.ROLL_DICE:,} {what} in all, repeats included."
            raise tokens.refuse(token, cause, f"{limits.ROLL_DICE}d6", "10x 4d6+2")
