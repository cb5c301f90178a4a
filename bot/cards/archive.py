"""`/encounter history`."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.cards.card import Card, Choice, Menu, bold, clip, dotted, when
from bot.cards.controls import Verb, control_id
from bot.notation.names import plural
from bot.play.archive import PastFight, name_of
from bot.store.archive import Kept


def history_card(results: Sequence[PastFight], page: int, pages: int) -> Card:
    lines = [
        dotted([f"`{one.kept.number}` {bold(name_of(one.kept))}", when(one.kept.began, "D")])
        + f"\n{clip(_outcome(one), 90, escaped=True)}"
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


def day_of(kept: Kept) -> str:
    began = datetime.fromtimestamp(kept.began, UTC)
    return f"{began.day} {began:%B %Y}"


def _outcome(one: PastFight) -> str:
    running = one.kept.current and not one.over
    if one.ending:
        said = f"🏆 {one.ending.winner}" if one.ending.winner else one.ending.text.removesuffix(".")
    else:
        said = "No winner was named" if one.over else "" if running else "Left unfinished"
    rounds = plural(one.rounds, "round") if one.rounds else ""
    return dotted([said, "Still going" if running else "", rounds])
