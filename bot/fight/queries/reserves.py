"""Those who wait to come on: who may know of them, where they lie, and who has sight of them."""

from collections import Counter
from collections.abc import Sequence

from bot.fight.queries.sides import Sides, side_key
from bot.fight.state import Combatant, Fight, Reserve
from bot.notation.names import fold
from bot.rules.board import Square, distance
from bot.rules.sight import Sight, sight


def knows(fight: Fight, reader: int | None, reserve: Reserve) -> bool:
    """A GM's are known to the GMs. A mission's are known to its author and, once it has begun,
    those of a players' side to its players. To be named GM of a mission shows nothing."""
    if reader is None:
        return False
    if reserve.owner or not fight.mission:
        return reader == reserve.owner or reader in fight.gms
    plays_it = fight.round and reader in players_of(fight, reserve)
    return reader == fight.mission.owner or bool(plays_it)


def known_to(fight: Fight, reader: int | None) -> list[Reserve]:
    return [one for one in fight.waiting if knows(fight, reader, one)]


def players_of(fight: Fight, reserve: Reserve) -> list[int]:
    """Of its side, unless it is an AI."""
    side, cast = side_key(reserve.sheet.side), () if reserve.sheet.ai else fight.whole_cast
    return [c.owner for c in cast if c.owner and not c.ai and side and side_key(c.side) == side]


def labelled(reserves: Sequence[Reserve]) -> dict[str, Reserve]:
    """Each by its name, with a number if that is shared."""
    uses, so_far = Counter(fold(one.sheet.name) for one in reserves), Counter[str]()
    found = {}
    for one in reserves:
        so_far[key := fold(one.sheet.name)] += 1
        found[one.sheet.name + f" ({so_far[key]})" * (uses[key] > 1)] = one
    return found


def is_there(fight: Fight, reserve: Reserve) -> bool:
    """Whether its round has come, if it has one."""
    return fight.round >= (reserve.arrives or 0)


def square_of(fight: Fight, reserve: Reserve) -> Square | None:
    """Its own or, if the map has changed under it, the nearest that can be stood on."""
    if fight.map is None or (at := reserve.at) is None:
        return None
    board = fight.map.board
    if board.can_stand(at):
        return at
    ground = filter(board.can_stand, board.squares())
    return min(ground, key=lambda square: distance(square, at), default=None)


def spotter(fight: Fight, reserve: Reserve, before: Fight | None = None) -> Combatant | None:
    """An enemy that has sight of it, or has had on a move since `before`. While the fight is being
    set up, only a move finds it."""
    if fight.map is None or (lair := square_of(fight, reserve)) is None:
        return None
    side, sides, board = side_key(reserve.sheet.side), None, fight.map.board
    for one in fight.combatants.values():
        if one.down or one.at is None or (side and side == side_key(one.side)):
            continue
        was = before and before.combatants.get(one.id)
        path = one.trail if was and was.trail != one.trail else ()
        squares = path or [one.at] * (before is None or fight.begun)
        if any(sight(board, at, lair) is not Sight.NONE for at in squares):
            sides = sides or Sides(fight.all_on())
            if sides.keys[one.id] != sides.keys[-reserve.number]:
                return one
    return None
