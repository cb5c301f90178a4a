"""Each combatant's damage dealt, damage taken and luck, and the table of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import fsum

from bot.fight import events as ev
from bot.fight.games.game import Game
from bot.fight.state import Combatant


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


def tallies_of(
    game: Game, cast: Mapping[int, Combatant], events: Iterable[ev.Event]
) -> dict[int, Tally]:
    attacks: defaultdict[int, list[ev.Attacked]] = defaultdict(list)
    luck: defaultdict[int, list[float]] = defaultdict(list)
    dealt: Counter[int] = Counter()
    taken: Counter[int] = Counter()
    reloads: Counter[int] = Counter()
    for event in events:
        match event:
            case ev.Attacked():
                attacks[event.attacker.id].append(event)
                dealt[event.attacker.id] += event.result.damage
                dealt[event.target.id] += event.result.self_damage * game.strikes_back
                taken[event.target.id] += event.result.damage
                taken[event.attacker.id] += event.result.self_damage
                if event.expected is not None:
                    luck[event.attacker.id].append(event.result.damage - event.expected)
            case ev.Harmed(healed=False):
                taken[event.harm.who.id] += event.amount
            case ev.Reloaded():
                reloads[event.who.id] += 1
    return {
        id_: Tally(
            name=combatant.name,
            attacks=len(attacks[id_]),
            dealt=dealt[id_],
            taken=taken[id_],
            criticals=sum(attack.result.criticals or 0 for attack in attacks[id_]),
            reloads=reloads[id_],
            luck=fsum(luck[id_]) if luck[id_] else None,
            down=combatant.down,
        )
        for id_, combatant in cast.items()
    }


@dataclass(frozen=True, slots=True)
class Table:
    heads: list[str]
    rows: dict[int, list[str]]  # by combatant; luck comes last
    note: str


def table_of(tallies: dict[int, Tally], word: str, uncounted: set[int], caveat: str) -> Table:
    """`word` is the game's for damage. The criticals of the `uncounted` are not all known."""
    columns = {
        "Attacks": [str(t.attacks) for t in tallies.values()],
        f"{word.capitalize()} dealt": [str(t.dealt) for t in tallies.values()],
        f"{word.capitalize()} taken": [str(t.taken) for t in tallies.values()],
    }
    # Not every game has these two.
    if any(t.criticals for t in tallies.values()):
        columns["Criticals"] = [
            str(t.criticals) if id_ not in uncounted else f"{t.criticals}+" if t.criticals else "–"
            for id_, t in tallies.items()
        ]
    if any(t.reloads for t in tallies.values()):
        columns["Reloads"] = [str(t.reloads) for t in tallies.values()]
    columns["Luck"] = [_luck_text(t.luck) for t in tallies.values()]
    note = (
        f"Luck is {word} rolled minus {word} expected. Overkill counts; "
        f"what was undone or replaced by a Fix does not. {caveat}"
    ).rstrip()
    rows = zip(tallies, *columns.values(), strict=True)
    return Table(list(columns), {id_: cells for id_, *cells in rows}, note)


def _luck_text(luck: float | None) -> str:
    if luck is None:
        return "–"
    return f"{luck:+.1f}".replace("-", "−") if round(luck, 1) else "0.0"
