"""Finding a `hidden` or `ai` that would be swallowed by a name or a program."""

import re

from bot.errors import UserError, quoted
from bot.notation._text import QUOTED, lowered

_FLAG = re.compile(rf"(?<![^ ,(]){QUOTED}|(?<![^\W_])(?P<flag>hidden|ai)(?![^\W_])")
_MORE_NAME = re.compile(
    r"[ -](?!(?:hidden|ai|yes|true|melee|ranged|group|side|mount|track|program|x ?\d+)\b)[^\W\d_]"
)
_ENDS_HIDDEN = re.compile(r"(?<![^\W_])hidden(?:[\W_]++(?:ai|yes|true))?[\W_]*+$")


def check_flags(name: str, *, hidden_only: bool = False) -> None:
    """`Hidden Valley`, `Rogue AI Core` and `AI` are names. `Wild hidden` may not be."""
    folded = lowered(name)
    for word in _FLAG.finditer(folded):
        if not word["flag"] or (word["flag"] == "ai" and (hidden_only or not word.start())):
            continue
        capital = name[word.start()].isupper()
        all_small = not word.start() and name[word.end() :][:2].islower()
        if not (_MORE_NAME.match(folded, word.end()) and (capital or all_small)):
            raise _unclear(word["flag"], name)


def check_program(program: str) -> None:
    """Refuses a program that ends in `hidden`. `ai` is never in doubt: only an AI has a program."""
    if _ENDS_HIDDEN.search(folded := lowered(program)) and not re.fullmatch(QUOTED, folded):
        raise _unclear("hidden", program)


def _unclear(flag: str, text: str) -> UserError:
    return UserError(
        f"I can't tell whether {flag} in {quoted(text)} is said of the combatant. If it is, put it "
        "last, after a semicolon. If not, put the name or the program in double quotes.",
        f"Boss HP37; side Wild; {flag}",
    )
