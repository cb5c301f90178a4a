"""The battle report: a summary, and the whole fight as a web page, Markdown and JSON."""

from bot.cards.report._report import Format, Report, report_of
from bot.cards.report._tallies import Tally

__all__ = ["Format", "Report", "Tally", "report_of"]
