"""The card that a battle report is attached to."""

from pathlib import PurePath

from bot.cards.card import Card, File, bold, dotted
from bot.cards.report import Report, Tally
from bot.notation.names import plural

# Discord shows a page as its source.
_HOW_TO_OPEN = {
    ".html": "To read the whole fight, download the HTML file and open it in a browser.",
    ".zip": "To read the whole fight, download the zip and unpack it. HTML opens in a browser.",
}
_NO_FILES = (
    "The whole report comes as files, which the bot can't attach here. It needs Attach Files, on a "
    "server where Discord allows uploads."
)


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
