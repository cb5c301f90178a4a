"""Looking back: `/encounter history`, and the card that a battle report is attached to."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import PurePath

from bot.cards.card import Card, Choice, File, Menu, bold, clip, dotted, when
from bot.cards.controls import Verb, control_id
from bot.cards.report import Report, Tally
from bot.notation.dates import written
from bot.notation.names import plural
from bot.play.archive import PastFight, name_of
from bot.store.archive import Kept

_NAMED = 6
# Discord shows a page as its source.
_HOW_TO_OPEN = {
    ".html": "To read the whole fight, download the HTML file and open it in a browser.",
    ".zip": "To read the whole fight, download the zip and unpack it. HTML opens in a browser.",
}
_NO_FILES = (
    "The whole report comes as files, which the bot can't attach here. It needs Attach Files, on a "
    "server where Discord allows uploads."
)


def history_card(results: Sequence[PastFight], page: int, pages: int) -> Card:
    lines = [
        dotted([f"`{one.kept.number}` {bold(name_of(one.kept))}", when(one.kept.began, "D")])
        + f"\n{clip(_outcome(one), 90, escaped=True)}"
        + f"\n{_line_up(one.sides)}" * any(one.sides)
        for one in results
    ]
    choices = [
        Choice(
            dotted([str(one.kept.number), name_of(one.kept)]), str(one.kept.fight_id), _outcome(one)
        )
        for one in results
    ]
    return Card(
        title="Fights in this channel",
        lines=lines,
        footer=f"Page {page} of {pages}: /encounter history page:" if pages > 1 else "",
        rows=[Menu(control_id(Verb.REPORT, None), "Open a report…", choices)],
    )


def _line_up(sides: Sequence[Sequence[int]]) -> str:
    """As many people as fit on a line or two, and a count of the rest."""
    everyone = list(dict.fromkeys(user for side in sides for user in side))
    named, rest = everyone[:_NAMED], len(everyone[_NAMED:])
    shown = (
        " ".join(f"<@{user}>" for user in side if user in named) if side else "the AIs"
        for side in sides[:_NAMED]
    )
    return " vs ".join(filter(None, shown)) + f" and {rest} more" * bool(rest)


def day_of(kept: Kept) -> str:
    return written(datetime.fromtimestamp(kept.began, UTC))


def _outcome(one: PastFight) -> str:
    running = one.kept.current and not one.over
    if one.ending:
        said = f"🏆 {one.ending.winner}" if one.ending.winner else one.ending.text.removesuffix(".")
    else:
        said = "No winner was named" if one.over else "" if running else "Left unfinished"
    rounds = plural(one.rounds, "round") if one.rounds else ""
    return dotted(["Not agreed" * one.disputed, said, "Still going" if running else "", rounds])


def summary_card(report: Report, *, attach: bool) -> Card:
    advice = _HOW_TO_OPEN.get(PurePath(report.files[0][0]).suffix) if attach else _NO_FILES
    return Card(
        above=plural(report.rounds, "round"),
        title=report.title,
        lines=[bold(report.outcome), *filter(None, [advice]), *map(_tally, report.tallies)],
        footer=f"Luck is damage rolled less damage expected. {report.caveat}".rstrip(),
        files=[File(name, data) for name, data in report.files if attach],
    )


def _tally(tally: Tally) -> str:
    return dotted(
        [
            bold(tally.name) + " DOWN" * tally.down,
            f"dealt {tally.dealt}",
            f"took {tally.taken}",
            plural(tally.criticals, "critical") if tally.criticals else "",
            plural(tally.reloads, "reload") if tally.reloads else "",
            "" if tally.luck is None else f"luck {tally.luck:+z.1f}".replace("-", "−"),
        ]
    )
