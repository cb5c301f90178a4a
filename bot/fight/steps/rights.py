"""Who may do what."""

from bot.errors import UserError
from bot.fight.games.words import house_rule
from bot.fight.queries.view import sees
from bot.fight.state import Combatant
from bot.fight.steps.change import IDLE_DAYS, Change


def is_gm(change: Change) -> bool:
    return change.caller.id in change.fight.gms


def is_theirs(change: Change, combatant: Combatant) -> bool:
    """Whether it is the caller's to run: their own, nobody's, or an AI that the players share."""
    return _owns(change, combatant) or _shares(change, combatant)


def _owns(change: Change, combatant: Combatant) -> bool:
    return combatant.owner in (None, change.caller.id) and can_see(change, combatant)


def _shares(change: Change, combatant: Combatant) -> bool:
    if not combatant.ai or combatant.hidden or change.fight.gms:
        return False
    return is_playing(change)


def is_playing(change: Change) -> bool:
    return any(c.owner == change.caller.id for c in change.fight.combatants.values())


def can_see(change: Change, combatant: Combatant) -> bool:
    return sees(change.fight, change.caller.id, combatant)


def must_see(change: Change, combatant: Combatant, what: str, *examples: str) -> None:
    if not can_see(change, combatant):
        raise UserError(
            f"{combatant.name} is hidden: only its owner or a GM can {what}.", *examples
        )


def may_edit(change: Change, combatant: Combatant) -> bool:
    opened = change.fight.rules.open_table and can_see(change, combatant)
    return _owns(change, combatant) or is_gm(change) or opened


def must_run(change: Change, combatant: Combatant) -> None:
    if combatant.id != change.program_for and not _shares(change, combatant):
        must_edit(change, combatant, "run it")


def must_edit(change: Change, combatant: Combatant, what: str, *examples: str) -> None:
    if _owns(change, combatant) or is_gm(change):
        return
    must_see(change, combatant, what, *examples)
    if not change.fight.rules.open_table:
        raise UserError(
            f"{combatant.name} belongs to another player: only its owner or a GM can {what}, "
            "unless whoever keeps the table sets /encounter rules open_table:True.",
            *examples,
        )
    change.note(house_rule("open_table", True))


def keeps_table(change: Change) -> bool:
    """A GM does. With none, anyone does until the fight has begun, and then its players."""
    fight, caller = change.fight, change.caller
    if change.idle or fight.gms:
        return change.idle or is_gm(change)
    players = fight.players(change.people).difference(fight.newcomers) if fight.begun else ()
    return not players or caller.id in players or caller.manages


def _must_not_be_new(change: Change, what: str) -> None:
    if change.caller.id in change.fight.newcomers:
        raise UserError(
            f"You came in after this fight began. You can {what} once one of its players has "
            "played on with you in it."
        )


def must_keep_table(change: Change, what: str) -> None:
    if keeps_table(change):
        return
    until = f"until it has lain idle for {IDLE_DAYS} days"
    if change.fight.gms:
        raise UserError(
            f"Only a GM of this fight can {what}, {until}. A GM can name you with /encounter gm."
        )
    _must_not_be_new(change, what)
    raise UserError(f"Only a player in this fight can {what}, {until}.")


def must_be_free_to_end(change: Change, what: str) -> None:
    if keeps_table(change) or change.caller.manages:
        return
    _must_not_be_new(change, f"{what} it")
    only = f"can {what} it, until it has lain idle for {IDLE_DAYS} days."
    if is_playing(change):
        raise UserError(
            f"Only a GM of this fight {only} You can give up your own part in it:",
            "/encounter concede",
        )
    who = "its GM" if change.fight.gms else "its players"
    raise UserError(
        f"Somebody else's fight is running here. Only {who} or someone with Manage Server {only} "
        "Open a thread for a fight of your own."
    )
