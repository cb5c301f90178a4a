"""With no GM: what a rival must agree to first, and what is theirs to undo afterwards."""

from collections.abc import Sequence, Set

from bot.encounter import events as ev
from bot.encounter.outcome import ending_of
from bot.encounter.sides import Sides
from bot.encounter.state import Claim, Fight

_Deed = ev.Attacked | ev.Acted | ev.Reloaded | ev.Disengaged | ev.Moved
_CostlyAtAnyTime = ev.Harmed | ev.ConditionChanged | ev.RulesSet | ev.Ended


def players_of(fight: Fight, seated: Set[int]) -> set[int]:
    """Those who have a part in it. Bare names are nobody's, so in a fight that has any, or has
    nobody yet, that includes the `seated`: all who have changed it."""
    cast = fight.whole_cast
    owners = {c.owner for c in cast if c.owner}
    return (
        owners.union(seated) if not owners or any(not (c.owner or c.ai) for c in cast) else owners
    )


def must_agree(fight: Fight, claim: Claim) -> set[int]:
    """The players of whom one must agree to this end. Nobody need, if it is how the fight is
    decided, or if its claimer gives an undecided fight to another side."""
    sides, ending = Sides(fight), ending_of(fight)
    owners: dict[str | None, set[int]] = {}
    for team in sides.teams():
        owners[sides.label(team[0])] = {c.owner for c in team if c.owner}
    everyone = set[int]().union(*owners.values())
    if ending and ending.winner in owners and ending.winner != claim.winner:
        return set() if claim.owner in owners[ending.winner] else owners[ending.winner]
    if ending and ending.winner == claim.winner:
        return set()
    if claim.winner is None:
        rivals = (users for users in owners.values() if claim.owner not in users)
    elif claim.owner in owners.get(claim.winner, ()) or claim.owner not in everyone:
        rivals = (users for side, users in owners.items() if side != claim.winner)
    else:
        return set()
    return set[int]().union(*rivals) - {claim.owner or 0}


def undoers_after(
    before: Fight, after: Fight, events: Sequence[ev.Event], author: int, seated: Set[int]
) -> tuple[int, ...]:
    """Who may undo this change besides its author: those whom it cost something, and those whom an
    earlier one did, until they make a change of their own."""
    users = set(before.undoers if before.begun or not after.begun else ())
    if not before.gms:
        skipped = {n for e in events if isinstance(e, ev.TurnPassed) for n in e.passed_over}
        users |= {c.owner for c in before.combatants.values() if c.owner and c.name in skipped}
        if _is_out_of_play(before, after, events):
            users |= players_of(before, seated)
    return tuple(sorted(users - {author}))


def _is_out_of_play(before: Fight, after: Fight, events: Sequence[ev.Event]) -> bool:
    """Whether it is more than setting up, playing one's turn or giving something up."""
    if any(isinstance(event, ev.Forced | ev.Fixed) for event in events):
        return True
    match lead := ev.lead(events):
        case (
            ev.Ended(conceded=True) | ev.Left() | ev.Claimed() | ev.TurnPassed() | ev.ProgramsRan()
        ):
            return False
        case ev.Attacked(snap=True):
            return True
        case ev.MapChanged():
            return before.begun or before.map is not None
    if isinstance(lead, _Deed):
        doer = after.combatants.get(
            (lead.attacker if isinstance(lead, ev.Attacked) else lead.who).id
        )
        return bool(after.round or after.mission) and not (doer and doer.entry == after.turn)
    return before.begun or isinstance(lead, _CostlyAtAnyTime)
