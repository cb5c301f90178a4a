"""With no GM: what a rival must agree to first, and what is theirs to undo afterwards."""

from collections.abc import Sequence, Set
from dataclasses import replace

from bot.fight import events as ev
from bot.fight.queries.outcome import ending_of
from bot.fight.queries.scores import accepted, scores, with_absent
from bot.fight.queries.sides import Sides
from bot.fight.queries.whos_up import who_is_up
from bot.fight.state import Claim, Combatant, Dispute, Fight

_COSTS = 5
_HARMLESS_RULES = {"remind", "pictures"}
_CostlyAtAnyTime = ev.Harmed | ev.ConditionChanged | ev.RulesSet | ev.Ended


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


def with_undoers(
    before: Fight, after: Fight, events: Sequence[ev.Event], author: int, people: Set[int]
) -> Fight:
    """The fight, saying who may undo this change besides its author: those whom it cost something,
    and those whom an earlier one did, until they make a change of their own."""
    cost = _cost(before, after, events, people)
    ends = any(isinstance(event, ev.Ended) for event in events)
    # One who joined when it was decided between others has no share in that.
    if not (before.over or (ends and any(score.rivalry for score in scores(before)))):
        after = _with_newcomers(before, after, author, people)
    if not after.over:
        # With no map, a range can only be typed, so that alone is nothing to dispute.
        wronged = _cost(before, after, _untyped(events), people) if cost else cost
        after = with_absent(_with_dispute(before, after, author, wronged), {*people, author})
    earlier = set(before.undoers) - {author}
    costs = (*(before.costs if earlier else ()), *[ev.gist(events)] * bool(cost - {author}))
    undoers = tuple(sorted(earlier | cost - {author}))
    if undoers or after.undoers:
        return replace(after, undoers=undoers, costs=costs[-_COSTS:])
    return after


def _cost(before: Fight, after: Fight, events: Sequence[ev.Event], people: Set[int]) -> set[int]:
    if before.gms:
        return set()
    cost = {c.owner for c in _played_for(before, events) if c.owner}
    return cost | before.players(people) if _is_out_of_play(before, after, events) else cost


def _with_newcomers(before: Fight, after: Fight, author: int, people: Set[int]) -> Fight:
    """Whoever lets themselves into a fight that has begun waits for a player to play on."""
    players = before.players(people).difference(before.newcomers)
    newcomers: tuple[int, ...] = ()
    if before.begun and players and author not in players and not after.gms:
        newcomers = tuple(sorted(after.players({*people, author}) - players))
    return after if newcomers == after.newcomers else replace(after, newcomers=newcomers)


def _untyped(events: Sequence[ev.Event]) -> list[ev.Event]:
    return [replace(e, typed=()) if isinstance(e, ev.Attacked) else e for e in events]


def _with_dispute(before: Fight, after: Fight, author: int, wronged: Set[int]) -> Fight:
    """Who must accept a result that is worse for them: those whom a change outside of play has
    cost, and those who had a result already."""
    before = accepted(before, author)
    stood = scores(before)
    users = {*wronged, *(before.dispute.undoers if before.dispute else ())}
    users |= {score.owner for score in stood if score.owner and not before.gms}
    undoers = tuple(sorted(users - {author}))
    dispute = Dispute(undoers, stood) if undoers else None
    return after if dispute == after.dispute else replace(after, dispute=dispute)


def _played_for(before: Fight, events: Sequence[ev.Event]) -> list[Combatant]:
    """Those whose turn was cut short, or who were made to act or to leave."""
    names = {name for e in events if isinstance(e, ev.TurnPassed) for name in e.passed_over}
    match lead := ev.lead(events):
        case ev.TurnPassed():
            up = who_is_up(before)
            names |= {c.name for c in before.members(before.turn) if up.keeps_turn(c)}
        case ev.Left():
            names |= {who.name for who in lead.who}
        case _ if isinstance(lead, ev.ActionEvent):
            names.add(ev.doer(lead).name)
    return [c for c in before.combatants.values() if c.name in names]


def _is_out_of_play(before: Fight, after: Fight, events: Sequence[ev.Event]) -> bool:
    """Whether it is more than setting up, playing one's turn or giving something up."""
    if any(isinstance(event, ev.Forced | ev.Fixed) for event in events):
        return True
    match lead := ev.lead(events):
        case (
            ev.Ended(conceded=True) | ev.Left() | ev.Claimed() | ev.TurnPassed() | ev.ProgramsRan()
        ):
            return False
        case ev.Attacked() if lead.snap or lead.again or lead.typed or lead.bonus > 0:
            return True
        case ev.Attacked() if _takes_up_a_weapon(before, after, lead.attacker.id):
            return True
        case ev.RulesSet() if _HARMLESS_RULES.issuperset(lead.changed):
            return False
        case ev.MapChanged():
            return before.begun or before.map is not None
    if isinstance(lead, ev.ActionEvent):
        doer = after.combatants.get(ev.doer(lead).id)
        return bool(after.round or after.mission) and not (doer and doer.entry == after.turn)
    return before.begun or isinstance(lead, _CostlyAtAnyTime)


def _takes_up_a_weapon(before: Fight, after: Fight, id_: int) -> bool:
    """A bare name's first weapon is only set-up."""
    held = before.combatants[id_].weapons if id_ in before.combatants else ()
    return bool(held) and after.combatants[id_].weapons != held
