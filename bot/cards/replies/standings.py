"""`/standings`."""

from collections import Counter

from bot.cards.card import Card, bold, clip, code, dotted
from bot.fight.state import Outcome
from bot.notation.dates import written
from bot.play.standings import PAGE, Record, Standings

_ROSTERS = 3
_WORDS: dict[Outcome, str] = {"win": "won", "loss": "lost", "draw": "drawn"}


def standings_card(standings: Standings, page: int) -> Card:
    lines: list[str] = []
    tables = {"Against players": standings.rivals, "Against the bot or a GM": standings.apart}
    for heading, records in tables.items():
        if shown := records[(page - 1) * PAGE : page * PAGE]:
            lines += [*[""] * bool(lines), bold(heading), *map(_row, shown)]
    pages = standings.pages
    footer = [
        f"Page {page} of {pages}: /standings page:" if pages > 1 else "",
        "Narrow it with game: and since:" if lines and not standings.narrowed else "",
    ]
    if not lines and standings.narrowed:
        lines = ["No results fit that. For all of them:", code("/standings")]
    elif not lines:
        lines = [
            "No results yet. A fight counts once it has ended in a win or a draw.",
            code("/mission start"),
        ]
    return Card(
        above=dotted(standings.games),
        title=f"Standings since {written(standings.since)}" if standings.since else "Standings",
        lines=lines,
        footer=dotted(footer),
    )


def _row(record: Record) -> str:
    said = f"{code(str(record.place))} <@{record.user}> · {_counted(record.total)}"
    rosters = sorted(record.rosters.items(), key=lambda one: (-one[1].total(), one[0]))
    parts = [
        clip(name, 28, escaped=True) + f" ({_briefly(counts)})" * (counts != record.total)
        for name, counts in rosters[:_ROSTERS]
    ]
    if len(rosters) > _ROSTERS:
        parts.append(f"{len(rosters) - _ROSTERS} more")
    return f"{said}\nwith {dotted(parts)}" if parts else said


def _counted(counts: Counter[Outcome]) -> str:
    return ", ".join(f"{counts[key]} {word}" for key, word in _WORDS.items() if counts[key])


def _briefly(counts: Counter[Outcome]) -> str:
    return " ".join(f"{counts[key]}{key[0].upper()}" for key in _WORDS if counts[key])
