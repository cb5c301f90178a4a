"""How each weapon's exact mean damage against each enemy moves from one game to another."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from bot.errors import UserError
from bot.fight.games import game_of
from bot.fight.games.game import CHARGE, COVER, RANGE, Game
from bot.fight.games.names import Situation
from bot.fight.games.plans import WHEN_ASKED
from bot.fight.queries.weapons import arsenal
from bot.fight.state import Combatant, Fight
from bot.fight.steps.rolling import plan_for
from bot.notation.names import unnumbered
from bot.rules.odds import TooCostly

# In steps of odds: the most for all the weapons together, and the cost of lining an attack up.
_WORK, _LINING_UP = 10_000_000, 200


class Shift(NamedTuple):
    attacker: str
    weapon: str
    target: str
    when: str  # empty for a plain attack: in the open, at medium range and with no charge
    before: float
    after: float


class Shifts(NamedTuple):
    moved: list[Shift]  # the biggest first
    uncounted: int  # weapons against enemies, whose exact odds cost too much


def shifts(before: Fight, after: Fight) -> Shifts:
    """The two have the same combatants. Where a plain attack is as it was, the range, cover or
    charge that moved the most takes its place."""
    means, moved, uncounted = _Means(), list[Shift](), 0
    games, kinds = (game_of(before.game), game_of(after.game)), _kinds(before)
    for (name, one), (foe, other) in product(kinds, kinds):
        weapons = zip(arsenal(one), arsenal(after.combatants[one.id]), strict=False)
        for old, new in weapons if one.side != other.side else ():
            was = Situation(attacker=one, target=other, weapon=old, rules=before.rules)
            attacker, target = after.combatants[one.id], after.combatants[other.id]
            now = replace(was, attacker=attacker, target=target, weapon=new)
            found = []
            try:
                for when, angle in _angles(old.kind == "melee", games):
                    a, b = map(means.of, games, (replace(was, **angle), replace(now, **angle)))
                    if a != b:
                        found.append(Shift(name, old.name, foe, when, float(a), float(b)))
                        if not when:
                            break
            except TooCostly:
                uncounted += 1
            moved += sorted(found, key=_biggest_first)[:1]
    return Shifts(sorted(dict.fromkeys(moved), key=_biggest_first), uncounted)


def _biggest_first(shift: Shift) -> float:
    return -abs(shift.after - shift.before)


def _kinds(fight: Fight) -> list[tuple[str, Combatant]]:
    """Those standing, by name. One stands for all of a pack that the rules can't tell apart."""
    game, alike = game_of(fight.game), dict[object, list[Combatant]]()
    for c in fight.combatants.values():
        if not c.down:
            sheet = tuple(c.stats.items()), c.weapons, game.facts_of(c)
            alike.setdefault((unnumbered(c.name)[0], c.side, sheet), []).append(c)
    return [(unnumbered(c.name)[0] if more else c.name, c) for c, *more in alike.values()]


def _angles(melee: bool, games: tuple[Game, Game]) -> Iterator[tuple[str, dict[str, Any]]]:
    modifiers = [modifier for game in games for modifier in game.modifiers]
    yield "", {} if melee else {"range": "medium"}
    if melee and CHARGE in modifiers:
        yield "on a charge", {"charge": True}
    if not melee and COVER in modifiers:
        yield "in cover", {"range": "medium", "cover": True}
    if not melee and RANGE in modifiers:
        yield f"at {games[0].short_word} range", {"range": "short"}
        if all(len(game.gun_ranges) > 2 for game in games):
            yield "at long range", {"range": "long"}


class _Means:
    """Its work is counted and not timed, so it leaves out the same attacks on any machine."""

    def __init__(self) -> None:
        self._left = _WORK
        self._known: dict[object, Fraction | None] = {}

    def of(self, game: Game, attack: Situation) -> Fraction:
        """An attack that would be refused does no damage."""
        self._left -= _LINING_UP
        if self._left < 0:
            raise TooCostly
        key = game.id, *game.facts(attack).values()
        if key not in self._known:
            try:
                odds = plan_for(game, attack).odds("damage", min(self._left, WHEN_ASKED))
            except UserError:
                self._known[key] = Fraction(0)
            else:
                self._left -= odds.steps
                self._known[key] = None if odds.simulated else odds.mean
        if (mean := self._known[key]) is None:
            raise TooCostly
        return mean
