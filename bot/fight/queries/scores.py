"""What a fight counts as in the standings, for each of its players."""

from collections.abc import Set
from dataclasses import replace
from functools import reduce

from bot.fight.games import game_of
from bot.fight.queries.outcome import ending_of
from bot.fight.queries.sides import Sides, side_key
from bot.fight.state import Combatant, Dispute, Ending, Fight, Outcome, Score


def scores(fight: Fight) -> tuple[Score, ...]:
    """If it ended now. While a player has yet to accept how it came to this, as it stood before."""
    return fight.dispute.scores if fight.dispute and doubters(fight) else _as_it_stands(fight)


def doubters(fight: Fight) -> set[int]:
    """Those who are worse off by changes that they have yet to accept."""
    if not fight.dispute or (fight.gms and not players_of(fight).keys() >= set(fight.gms)):
        return set()  # a GM with no stake has the last word
    was, now = fight.dispute.scores, _as_it_stands(fight)
    users = set(fight.dispute.undoers).difference(c.owner for c in fight.conceded)
    return {user for user in users if _worth(now, user) < _worth(was, user)}


def accepted(fight: Fight, user: int) -> Fight:
    """The fight, once this user has no more to object to."""
    if not fight.dispute or user not in fight.dispute.undoers:
        return fight
    others = tuple(one for one in fight.dispute.undoers if one != user)
    return replace(fight, dispute=replace(fight.dispute, undoers=others) if others else None)


def with_absent(fight: Fight, people: Set[int]) -> Fight:
    """Nobody loses a fight that they never came to. The `people` are those who have changed it."""
    absent = {c.owner for c in fight.whole_cast if c.owner}.difference(people)
    dispute = fight.dispute or Dispute()
    if absent.issubset(dispute.undoers):
        return fight
    undoers = tuple(sorted(absent.union(dispute.undoers)))
    return replace(fight, dispute=replace(dispute, undoers=undoers))


def closed_by(fight: Fight, *users: int) -> Fight:
    """Ending or replacing it accepts its result. With none, one that it had is not given up."""
    return reduce(accepted, users, fight) if fight.dispute and _as_it_stands(fight) else fight


def players_of(fight: Fight) -> dict[int, list[Combatant]]:
    """Those who play for one side, with their combatants. Running AIs is not playing, and nor is
    a GM's running of a hidden enemy."""
    sides = Sides(fight, fight.whole_cast)
    owned: dict[int, list[Combatant]] = {}
    for c in fight.whole_cast:
        if c.owner and not c.ai and c.owner not in fight.newcomers:
            owned.setdefault(c.owner, []).append(c)
    return {
        user: cast
        for user, cast in owned.items()
        if all(sides.together(c, cast[0]) for c in cast)
        and not (user in fight.gms and all(c.hidden for c in cast))
    }


def line_up(fight: Fight) -> list[list[int]]:
    """Each side's people, once each. A side of AIs is empty, and one of bare names is left out."""
    found: list[list[int]] = []
    for team in Sides(fight, fight.whole_cast).teams():
        people = list(dict.fromkeys(c.owner for c in team if c.owner and not c.ai))
        if (people or any(c.ai for c in team)) and people not in found:
            found.append(people)
    return found


def _worth(found: tuple[Score, ...], user: int) -> int:
    return sum((s.outcome == "win") - (s.outcome == "loss") for s in found if s.owner == user)


def _as_it_stands(fight: Fight) -> tuple[Score, ...]:
    if not (ending := ending_of(fight)) or not (fight.over or fight.begun):
        return ()
    sides, players = Sides(fight, fight.whole_cast), players_of(fight)
    outcomes = {user: _outcome(fight, ending, cast) for user, cast in players.items()}
    found = []
    for user, cast in players.items():
        foes = [c for c in fight.whole_cast if not sides.together(c, cast[0])]
        if not (fight.mission or any(c.ai or c.owner not in (None, user) for c in foes)):
            continue  # they played both sides
        rivals = {c.owner for c in foes if c.owner and not c.ai} & players.keys()
        outcome = outcomes[user]
        # Sides that win together, by a shared objective, were never rivals.
        rivalry = any((outcome, outcomes[rival]) != ("win", "win") for rival in rivals)
        rosters = tuple(sorted({c.deployed.roster for c in cast if c.deployed}))
        found.append(Score(owner=user, outcome=outcome, rivalry=rivalry, rosters=rosters))
    return tuple(found)


def _outcome(fight: Fight, ending: Ending, cast: list[Combatant]) -> Outcome:
    """Whoever has conceded has lost, however their side does."""
    if not (staying := [c for c in cast if c.id in fight.combatants]):
        return "loss"
    if ending.winner:
        return "win" if _is_winner(fight, ending, staying[0]) else "loss"
    if fight.ending or fight.mission or all(objective.done for objective in fight.objectives):
        return "draw"
    sides = Sides(fight)  # those with objectives have fallen short of them
    stands = sides.keys[staying[0].id] in sides.standing
    return "win" if stands and not sides.open_objectives(staying[0]) else "loss"


def _is_winner(fight: Fight, ending: Ending, member: Combatant) -> bool:
    """A side with no name goes by its members', with or without those that arrived down."""
    fit = [c for c in fight.combatants.values() if not c.arrived_down]
    sides = Sides(fight)
    names = [sides.label(member)]
    mates = [c for c in fit if sides.together(c, member)]
    names += map(Sides(fight, fit).label, mates[:1])
    if not fight.ending and any(objective.side is None for objective in fight.objectives):
        names += ["the players", game_of(fight.game).players_word]
    return side_key(ending.winner) in map(side_key, names)
