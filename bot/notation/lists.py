"""Lists: dice rolled on the table, and names with their counts."""

import re

from bot import limits
from bot.errors import UserError, quoted
from bot.notation._line import trim_name
from bot.notation._text import lowered, number, one_line, split, unquote

_NAMES = "Tex, Annie, Rippers x4"
_COUNT = re.compile(
    r"(?:(?<![^ (\[])x|(?<!\d)×|×(?=\d+$)) ?(?P<after>-?\d++)[)\]]?(?!\S)"
    r"|(?<![^ (\[])(?P<before>\d++)(?:[x×]|(?<=\d) [x×](?! \d))[)\]]?(?!\S)"
)


def read_dice(text: str, sides: int) -> tuple[int, ...]:
    """The faces that were rolled, in the order typed."""
    example = " ".join(str(min(face, sides)) for face in (5, 2, 12, 3))
    text = one_line(text)
    faces = list(re.finditer(r"[^ ,;/|()\[\]{}]+", lowered(text)))
    if not faces:
        raise UserError("There are no dice here. Type the number that each die shows.", example)
    if len(faces) > limits.ATTACK_DICE:
        raise UserError(f"That is {len(faces):,} dice. The most is {limits.ATTACK_DICE}.", example)
    for face in faces:
        if not re.fullmatch(r"-?\d+", face[0]):
            raise UserError(
                f"{quoted(text[face.start() : face.end()])} is not the face of a die. "
                "Type the number that each die shows, with spaces between them.",
                example,
            )
    return tuple(number(f"A d{sides}", face[0], 1, sides, example) for face in faces)


def read_names(text: str) -> list[tuple[str, int | None]]:
    """At least one name, each with its count if it has one."""
    names = [_read_name(item) for item in split(text, ",;")]
    if not names:
        raise UserError("There are no names here. Put commas between them.", _NAMES)
    total = sum(count or 1 for _, count in names)
    if total > limits.COMBATANTS:
        raise UserError(f"That is {total:,} combatants. The most is {limits.COMBATANTS}.", _NAMES)
    return names


def _read_name(item: str) -> tuple[str, int | None]:
    if unquote(item) not in (item, ""):
        return unquote(item), None
    # A capital X is a name's own in "X4 Droid", "Weapon X 2" and "Droid X-4".
    counts = [
        count
        for count in _COUNT.finditer(lowered(item))
        if not re.match(r"X[ -]|X\d+ ", item[count.start() :])
    ]
    if not counts:
        return item, None
    count = counts[0]
    before, after = trim_name(item[: count.start()]), item[count.end() :].strip()
    if len(counts) > 1 or (before and after):
        raise UserError(
            f"I can't tell what is counted in {quoted(item)}. "
            "Put each count after its name, and a comma before the next name.",
            _NAMES,
        )
    name = unquote(before or after)
    if not name:
        raise UserError(f"{quoted(item)} is a count with no name.", _NAMES)
    digits = count["after"] or count["before"]
    return name, number("A count", digits, 1, limits.COMBATANTS, _NAMES)
