"""`/encounter end` and `/encounter concede`."""

from dataclasses import replace

from bot.errors import UserError
from bot.fight.events import Claimed, Ended
from bot.fight.queries.outcome import summary, verdict, victory
from bot.fight.queries.rivals import must_agree
from bot.fight.queries.scores import closed_by, doubters, scores, with_absent
from bot.fight.queries.sides import Sides, side_key
from bot.fight.state import Claim, Combatant, Ending, Fight
from bot.fight.steps.change import Change, Ref, Request
from bot.fight.steps.joining import take_out
from bot.fight.steps.rights import is_gm, must_be_free_to_end
from bot.notation.names import exact, pick, spanned

DRAW = "draw"
_DRAWS = (DRAW, "a draw", "tie", "a tie", "nobody", "none")


class End(Request):
    kind = "end"
    winner: Ref | None = None  # from a button, a combatant of that side, or 0 for a draw

    def apply(self, change: Change) -> None:
        fight = change.running()
        must_be_free_to_end(change, "end")
        if self.winner is None:
            _end(change, None)
            return
        if fight.gms and not is_gm(change):
            raise UserError("Only a GM can name the winner.", "winner:", "/encounter concede")
        if isinstance(self.winner, str):
            member = _member_named(fight, self.winner)
        else:
            _must_be_asked(fight, self.winner, change.caller.id)
            member = fight.combatants.get(self.winner)
        sides, caller = Sides(fight), change.caller.id
        claim = Claim(owner=caller)
        if member:
            claim = replace(claim, winner=sides.label(member), member=member.id)
        if not is_gm(change) and must_agree(fight, claim) and not _answers(fight, claim):
            change.update(replace(fight, claim=claim))
            change.tell(Claimed(claim=claim))
            return
        losers = (c for c in fight.combatants.values() if member and not sides.together(c, member))
        _end(change, victory(claim.winner), conceded={c.owner for c in losers} == {caller})


def _must_be_asked(fight: Fight, member: int, caller: int) -> None:
    if fight.claim is None or fight.claim.member != member:
        raise UserError("Play has gone on since that was asked.", "/encounter show")
    if caller not in must_agree(fight, fight.claim):
        raise UserError("Only a rival of the player who asked can agree to this.")


def _answers(fight: Fight, claim: Claim) -> bool:
    """Whether it is the end that another has just asked this player for."""
    asked = fight.claim
    return bool(asked and asked.winner == claim.winner and claim.owner in must_agree(fight, asked))


class Concede(Request):
    """The fight ends if that leaves one side, or only the bot. Otherwise it goes on without the
    caller. Once it is over, this accepts a result that was waiting for them."""

    kind = "concede"

    def apply(self, change: Change) -> None:
        if change.before.over and change.caller.id in doubters(change.before):
            change.update(change.before)
            _end(change, change.before.ending, conceded=True)
            return
        fight = change.running()
        owned = [c for c in fight.combatants.values() if c.owner == change.caller.id]
        theirs, sides = [c for c in owned if not c.ai] or owned, Sides(fight)
        if not theirs:
            raise UserError("You own no combatant in this fight.", "/encounter end")
        if verdict(fight):
            _end(change, None)
            return
        if not all(sides.together(c, theirs[0]) for c in theirs):
            raise UserError(
                "You have combatants on more than one side. Name the side that has won:",
                f"/encounter end winner:{next(iter(winners(fight)))}",
            )
        rest = [c for c in fight.combatants.values() if c not in theirs]
        standing = {sides.keys[c.id] for c in rest if not c.down}
        contested = len(standing) > 1 or sides.keys[theirs[0].id] in standing
        if contested and any(c.owner or not c.ai for c in rest):
            change.update(replace(fight, conceded=(*fight.conceded, *theirs)))
            take_out(change, theirs, conceded=True)
            return
        why = f"{spanned(list(dict.fromkeys(c.group or c.name for c in theirs)))} conceded"
        foes = [c for c in rest if not sides.together(c, theirs[0])]
        left = dict.fromkeys(map(sides.label, [c for c in foes if not c.down] or foes))
        winner = spanned([*left]) if left else "the enemy" * bool(fight.mission)
        _end(change, victory(winner, why) if winner else Ending(f"{why}."), conceded=True)


def winners(fight: Fight) -> dict[str, str]:
    """Each side under a name that is short enough to type, with what a card calls it."""
    sides = Sides(fight)
    firsts = (team[0] for team in sides.teams())
    return {sides.name(c) or c.group or c.name: sides.label(c) for c in firsts}


def _member_named(fight: Fight, typed: str) -> Combatant | None:
    """One of the side that is meant, by its own name or a member's. None is a draw."""
    sides, named = Sides(fight), winners(fight)
    firsts = {sides.label(team[0]): team[0] for team in sides.teams()}
    members = {name: c for c in fight.combatants.values() for name in (c.group, c.name) if name}
    members |= {name: firsts[label] for name, label in named.items()}
    alike = (name for name in named if side_key(name) == side_key(typed))
    if name := exact(typed, firsts | members) or next(alike, None):
        return (firsts | members)[name]
    if exact(typed, _DRAWS):
        return None
    examples = (f"winner:{name}" for name in (*list(named)[:2], DRAW))
    return members.get(pick(typed, [*members, DRAW], "side or combatant", *examples))


def _end(change: Change, ending: Ending | None, *, conceded: bool = False) -> None:
    fight = replace(change.fight, over=True, ending=ending)
    caller = change.caller.id
    change.update(fight := closed_by(with_absent(fight, {*change.people, caller}), caller))
    change.tell(Ended(outcome=summary(fight), conceded=conceded))
    if not (users := doubters(fight)):
        return
    if scores(fight):
        change.note("It was decided before the latest changes, and /standings counts it as it was.")
    else:
        names = spanned([c.name for c in fight.whole_cast if c.owner in users])
        why = "it wasn't all ordinary play" if users <= change.people else "they took no part"
        change.note(
            f"This isn't in /standings until the player of {names} accepts it, since {why}. "
            "They can /encounter concede, or start the next fight themselves."
        )
