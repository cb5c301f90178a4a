"""The columns of a roster."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress

from bot.encounter.games import GAMES, best_fits, game_named, offers
from bot.encounter.games.game import Game
from bot.encounter.sheets.headings import (
    LONGEST_HEADING,
    OPTIONS,
    column_named,
    heading_key,
    options_near,
)
from bot.errors import UserError, quoted
from bot.notation.declared import STANDARD, value_in
from bot.notation.draft import WOUNDS
from bot.notation.editions import LATER_STATS, later_edition
from bot.notation.names import listed
from bot.roster._roster import Roster


def reader_of(headings: Collection[str], named: Iterable[str], tie: Game) -> Game:
    """The game to read the columns as: the one the file names, else the one that fits the most."""
    for name in named:
        with suppress(UserError):
            return game_named(name)

    def options(game: Game) -> list[str]:
        return [c.option for heading in headings if (c := column_named(heading, game))]

    best = best_fits(tie, options)[0]
    return tie if best.notation is tie.notation else best


def check_edition(headings: Iterable[str], game: Game) -> None:
    """Refuses headings such as `RMC` and `Speed (SPD)`."""
    keys = (heading_key(heading) for heading in headings if len(heading) <= LONGEST_HEADING)
    later = [word for key in keys for word in re.split("[()/+]", key) if word in LATER_STATS]
    if later and game.notation is STANDARD:
        raise later_edition(later, "Name,AR,HP,Weapons", "/roster export")


def unknown_note(what: str, headings: Iterable[str], game: Game) -> list[str]:
    """A note that lists the unknown headings, if there are any."""
    names = list(dict.fromkeys(headings))
    if not names:
        return []
    shown = [quoted(name) + (_hint(name, game) if at < 12 else "") for at, name in enumerate(names)]
    return [f"Unknown {what}{'s' if len(names) > 1 else ''} left out: {listed(shown)}."]


def _hint(heading: str, game: Game) -> str:
    near = options_near(heading, game)
    return f" (did you mean {listed(near, 'or')}?)" if near else ""


def table_of(roster: Roster) -> list[list[str | int | None]]:
    """A header and a row for each combatant. It has a `game` column, as stats can fit two games."""
    game = GAMES[roster.game]
    own = [stat.key for stat in game.combatant_stats if stat.key not in OPTIONS]
    options = [option for option in (*OPTIONS[:2], *own, *OPTIONS[2:]) if offers(game, option)]
    unused = WOUNDS if not roster.wounded else () if "track" in options else WOUNDS[1:]
    options = [option for option in options if option not in unused]
    table: list[list[str | int | None]] = [[*options, "game"]]
    for combatant in roster.figures:
        values = (value_in(combatant, option) for option in options)
        table.append([*("yes" if value is True else value for value in values), game.title])
    return table
