"""The card that a battle report is attached to."""

from bot.cards.card import Card, File, bold, dotted
from bot.cards.report import Report, Tally
from bot.encounter.games.game import counted


def summary_card(report: Report, *, attach: bool) -> Card:
    lines = [bold(report.outcome), *map(_tally, report.tallies)]
    if not attach:
        lines.insert(1, "The whole report comes as files, which takes the Attach Files permission.")
    return Card(
        above=counted(report.rounds, "round"),
        title=report.title,
        lines=lines,
        footer="Luck is damage rolled less damage expected.",
        files=[File(name, data) for name, data in report.files if attach],
    )


def _tally(tally: Tally) -> str:
    return dotted(
        [
            bold(tally.name) + " DOWN" * tally.down,
            f"dealt {tally.dealt}",
            f"took {tally.taken}",
            counted(tally.criticals, "critical") if tally.criticals else "",
            counted(tally.reloads, "reload") if tally.reloads else "",
            "" if tally.luck is None else f"luck {tally.luck:+z.1f}".replace("-", "−"),
        ]
    )
