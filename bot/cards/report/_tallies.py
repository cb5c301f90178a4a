"""Each combatant's damage dealt, damage taken and luck."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import fsum

from bot.encounter import events as ev
from bot.encounter.state import Combatant


@dataclass(frozen=True, slots=True)
class Tally:
    """Damage counts as it was rolled or given, even where it was more than the target had left.

    `luck` is damage rolled minus damage expected, over the attacks whose odds the reader may know.
    """

    name: str
    attacks: int
    dealt: int
    taken: int
    criticals: int
    reloads: int
    luck: float | None
    down: bool


def tallies_of(cast: Mapping[int, Combatant], events: Iterable[ev.Event]) -> dict[int, Tally]:
    attacks: defaultdict[int, list[ev.Attacked]] = defaultdict(list)
    taken: Counter[int] = Counter()
    reloads: Counter[int] = Counter()
    for event in events:
        match event:
            case ev.Attacked():
                attacks[event.attacker.id].append(event)
                taken[event.target.id] += event.result.damage
            case ev.Harmed(healed=False):
                taken[event.harm.who.id] += event.amount
            case ev.Reloaded():
                reloads[event.who.id] += 1
    return {
        id_: Tally(
            name=combatant.name,
            attacks=len(attacks[id_]),
            dealt=sum(attack.result.damage for attack in attacks[id_]),
            taken=taken[id_],
            criticals=sum(attack.result.criticals or 0 for attack in attacks[id_]),
            reloads=reloads[id_],
            luck=_luck(attacks[id_]),
            down=combatant.down,
        )
        for id_, combatant in cast.items()
    }


def _luck(attacks: list[ev.Attacked]) -> float | None:
    gaps = [a.result.damage - a.expected for a in attacks if a.expected is not None]
    return fsum(gaps) if gaps else None
