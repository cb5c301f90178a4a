"""A mission file's `arrives` and `ambush`."""

from typing import Any

from bot.errors import UserError
from bot.fight.games.game import Game
from bot.fight.requests.maps import open_square
from bot.fight.requests.reserves import numbered
from bot.fight.state import Reserve, Sheet
from bot.fight.steps.change import Change
from bot.notation.names import plural
from bot.notation.toml_text import BadKey


def reserve_keys(game: Game) -> list[str]:
    """A game that has a stat or a trait of the same name keeps it."""
    return [key for key in ("arrives", "ambush") if key not in game.notation.keys]


def read_key(key: str, value: Any) -> int:
    """As a number, like a combatant's stats. One that has been read comes back as that."""
    if key == "ambush" and not (isinstance(value, int) and value in (0, 1)):
        raise BadKey(key, "it must be true or false, with no quotes: ambush = true")
    if key == "arrives" and not (type(value) is int and value >= 1):
        raise BadKey(key, "it must be a round's number, with no quotes: arrives = 3")
    return int(value)


def hold_back(
    change: Change, sheet: Sheet, count: int, at: list[str], terms: dict[str, int]
) -> None:
    reserve = Reserve(
        number=0, sheet=sheet, arrives=terms.get("arrives"), ambush=bool(terms.get("ambush"))
    )
    if (at or reserve.ambush) and len(at) != count:
        each = ", one for each" * (count > 1)
        raise UserError(
            f"It needs {plural(count, 'square')}{each}{' to hide on' * reserve.ambush}."
        )
    squares = [open_square(change, typed) for typed in at]
    fight = change.fight
    added = numbered(fight, reserve, squares or [None] * count)
    change.update(fight.with_reserves((*fight.reserves, *added)))


def keys_of(reserve: Reserve, game: Game) -> dict[str, Any]:
    """One that has no square to hide on comes on in the open."""
    ambush = reserve.ambush and reserve.at is not None
    keys = {"arrives": reserve.arrives or (None if ambush else 1), "ambush": ambush or None}
    return {key: keys[key] for key in reserve_keys(game)}
