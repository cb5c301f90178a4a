"""Adding a server's results up, for each player."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from bot.fight.state import Outcome
from bot.store.results import Count

PAGE = 10  # players, in each of the two tables


@dataclass(slots=True)
class Record:
    """One player's results, in all and with each roster."""

    user: int
    place: int = 0  # shared by those with the same results
    total: Counter[Outcome] = field(default_factory=Counter)
    rosters: dict[str, Counter[Outcome]] = field(default_factory=lambda: defaultdict(Counter))

    @property
    def rank(self) -> tuple[int, int, int]:
        return -self.total["win"], -self.total["draw"], self.total["loss"]


class Standings(NamedTuple):
    rivals: list[Record]
    apart: list[Record]  # against the bot or a GM
    games: list[str]  # the title of the one asked for, or of each that has results
    since: date | None
    narrowed: bool

    @property
    def pages(self) -> int:
        return -(-max(len(self.rivals), len(self.apart), 1) // PAGE)


def ranked(counts: Sequence[Count]) -> list[Record]:
    """Most wins first, then most draws, then fewest losses."""
    records: dict[int, Record] = {}
    for count in counts:
        record = records.setdefault(count.user, Record(count.user))
        record.total[count.outcome] += count.fights
        for roster in count.rosters:
            record.rosters[roster][count.outcome] += count.fights
    places: dict[tuple[int, int, int], int] = {}
    ordered = sorted(records.values(), key=lambda record: record.rank)
    for place, record in enumerate(ordered, 1):
        record.place = places.setdefault(record.rank, place)
    return ordered
