"""Everyone who was in the fight, and their sheets in words."""

from collections.abc import Iterable
from dataclasses import replace

from bot.encounter import events as ev
from bot.encounter.games.game import Game
from bot.encounter.sides import Sides
from bot.encounter.state import Combatant, Fight
from bot.notation.weapons import write_stats


def cast_of(fight: Fight, events: Iterable[ev.Event]) -> dict[int, Combatant]:
    """Every combatant in the order of joining, as it is now or as it was when it left."""
    cast: dict[int, Combatant] = {}
    for event in events:
        note_in(cast, event)
    return cast | fight.combatants


def note_in(cast: dict[int, Combatant], event: ev.Event) -> None:
    """Bring sheets and health up to date with an event. Squares stay as they are in `cast`."""
    match event:
        case ev.SheetsChanged():
            for c in event.combatants:
                # These fields change with no new sheet, so they'd be stale for a removed combatant.
                at = cast[c.id].at if c.id in cast else None
                cast[c.id] = replace(c, empty=(), conditions=(), at=at)
        case ev.Attacked(harm=harm) | ev.Harmed(harm=harm) if harm and harm.who.id in cast:
            id_, after = harm.who.id, harm.after
            cast[id_] = replace(cast[id_], wounds=after.wounds, marks=after.marks, veil=after.veil)


def stats_of(game: Game, combatant: Combatant) -> list[str]:
    # A game fills in defaults for what a sheet lacks, which would misstate a hidden one.
    return ["Stats hidden"] if combatant.veil else game.sheet_words(combatant)


def weapons_of(game: Game, combatant: Combatant) -> list[str]:
    return [
        f"{weapon.name}{' [R]' if weapon.name in combatant.empty else ''} "
        + write_stats(weapon, game.notation)
        for weapon in combatant.weapons
    ]


def sheet_of(game: Game, sides: Sides, combatant: Combatant) -> list[tuple[str, list[str]]]:
    """A sheet without its name and health, as labels and the clauses under each."""
    losses = combatant.track.losses if combatant.track else ()
    rows = {
        "Side": [sides.name(combatant) or ""],
        "Stats": ["Hidden"] if combatant.veil else stats_of(game, combatant),
        "Weapons": weapons_of(game, combatant),
        "Track": [f"{loss} at box {loss.box}" for loss in losses],
        "Program": [combatant.program or ""],
        "Conditions": [", ".join(map(str, combatant.conditions))],
    }
    return [(label, clauses) for label, clauses in rows.items() if any(clauses)]
