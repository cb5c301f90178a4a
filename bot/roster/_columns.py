"""The columns of a roster."""

import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress

from bot.errors import UserError, quoted
from bot.fight.games import Games, game_named, needs
from bot.fight.games.game import Game
from bot.fight.games.needs import Need, best_fits
from bot.fight.sheets.drafts import needs_of
from bot.fight.sheets.headings import LONGEST_HEADING, column_named, heading_key, options_near
from bot.notation.draft import LASTING, NOTES, OPTIONS, WOUNDS, Draft
from bot.notation.editions import check_headings
from bot.notation.names import listed
from bot.roster._roster import Roster
from bot.roster._weapon_columns import weapon_key


def reader_of(
    headings: Collection[str], first: Mapping[str, object], tie: Game, games: Games
) -> Game:
    """The game to read the columns as: the one that the `first` row names, else the best fit."""
    with suppress(UserError):
        return game_named(str(first.get("game", "")), games)

    def needed(game: Game) -> list[Need]:
        options = [c.option for heading in headings if (c := column_named(heading, game))]
        stats = (option for option in options if option in game.notation.keys)
        found = needs.of_stats(stats) + needs.of_options(options)
        others = [weapon_key(h, game) for h in headings if not column_named(h, game)]
        found += [needs.UNREAD] * (None in others)
        if apart := [key for key in others if key and key in game.notation.weapon]:
            return found + [Need(key, bool) for key in apart]
        if None in others and not tie.reads_like(game):
            return found  # and no grammar is built for it
        return found + needs_of(Draft(weapons=str(first.get("weapons", ""))), game.notation)

    best = best_fits(tie, needed, games)[0]
    return tie if best.reads_like(tie) else best


def check_edition(headings: Iterable[str], game: Game) -> None:
    """Refuses another edition's, even in brackets after another word."""
    keys = (heading_key(heading) for heading in headings if len(heading) <= LONGEST_HEADING)
    words = [word for key in keys for word in re.split("[()/+]", key)]
    check_headings(words, game.notation, header_of(game), "/roster export")


def header_of(game: Game) -> str:
    """One that works."""
    stats = (stat.labels[0] for stat in game.stats.values() if stat.required and stat.labels)
    return ",".join(("Name", *stats, "HP", "Weapons"))


def unknown_note(what: str, headings: Iterable[str], game: Game) -> list[str]:
    """A note that lists the unknown headings, if there are any."""
    names = list(dict.fromkeys(headings))
    if not names:
        return []
    shown = [quoted(name) + (_hint(name, game) if at < 12 else "") for at, name in enumerate(names)]
    return [f"Unknown {what}{'s' if len(names) > 1 else ''} left out: {listed(shown)}."]


def _hint(heading: str, game: Game) -> str:
    if column_named(heading, game):
        return " (a second one)"
    near = options_near(heading, game)
    if not near and weapon_key(heading, game) in game.weapon_stats:
        return " (a weapon's stat goes to the right of a Weapon column that has only names)"
    return f" (did you mean {listed(near, 'or')}?)" if near else ""


def table_of(roster: Roster, game: Game | None) -> list[list[str | int | None]]:
    """A header and a row for each combatant. It has a `game` column, as stats can fit two games.

    Whatever the roster holds has a column, even if its game no longer has that, or has gone.
    """
    traits = game.notation.traits if game else {}
    lacking = [need.name for need in needs.of_options(OPTIONS) if not (game and need.met(game))]
    own = (*OPTIONS[:2], *(game.stats if game else ()), *traits, *OPTIONS[2:])
    options = [option for option in own if option not in lacking]
    unused: tuple[str, ...] = (
        WOUNDS if not roster.wounded else () if "track" in options else WOUNDS[1:]
    )
    unused += tuple(key for key in (LASTING, NOTES) if not (game and key in game.notation.keys))
    options = [option for option in options if option not in unused]
    options = list(dict.fromkeys([*options, *(k for one in roster.figures for k in one.options)]))
    table: list[list[str | int | None]] = [[*options, "game"]]
    for combatant in roster.figures:
        row = {k: "yes" if v is True or k in traits else v for k, v in combatant.options.items()}
        table.append([*map(row.get, options), game.title if game else roster.game])
    return table
