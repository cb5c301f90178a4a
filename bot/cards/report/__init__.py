"""The battle report: a summary, and the whole fight as a web page, Markdown and JSON."""

from bot.cards.report._report import Report, report_of
from bot.cards.report._tallies import Tally

__all__ = ["Report", "Tally", "report_of"]
