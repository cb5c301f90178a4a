"""Working out what a Fix, or a request for one, would commit."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bot import limits
from bot.errors import UserError
from bot.fight import fixing, history
from bot.fight.events import Attacked, Event, FixAsked, lead
from bot.fight.history import Correction, Replay, Snapshot
from bot.fight.requests.attack import Attack
from bot.fight.state import Fight
from bot.fight.steps.change import Caller, Change, Request
from bot.play._attempt import Attempt, must_be_current
from bot.play.results import ButtonOrigin
from bot.store import fights
from bot.store.records import Commit


@dataclass(frozen=True, slots=True)
class Fixable:
    """An attack that is in force: its change, the fight before it, and other changes since."""

    change: Snapshot
    replay: Replay
    events: tuple[Event, ...]
    attack: Attacked
    base: Fight
    later: list[tuple[Event, ...]]
    asks: bool  # the caller owns its target, and may only ask for a Fix


class _NoDice(Exception):
    """Dice that stop whatever tries to roll them."""

    def roll(self, sides: int) -> int:
        raise self


class FixAttempt(Attempt):
    """An attempt that may also be at a Fix."""

    _drawn: tuple[int, Replay] | None = None

    def refusal(self, choices: tuple[Request, ...]) -> Commit:
        return replace(super().refusal(choices), drawn=self._drawn)

    async def fix(self, origin: ButtonOrigin, correction: Correction) -> Commit:
        found = await self.fixable(origin)
        if not found.asks:
            return self._fix(found, correction)
        state = self._state
        asked = fixing.request(
            state.fight, found.change, found.attack, correction, self._call.caller
        )
        if found.later and found.change.author:
            self._must_be_grantable(found, asked.correction)
        after = self._moved(state.fight, [asked], set(), state.head, state.next_id)
        return Commit(call=self._call, before=state, after=after, events=(asked,))

    async def grant(self, origin: ButtonOrigin) -> Commit:
        """`origin` is of the card that asked."""
        must_be_current(self._state, origin)
        (asked,) = await self._logged(origin.revision)
        assert isinstance(asked, FixAsked)
        found = await self.fixable(origin._replace(revision=asked.token))
        if found.asks:
            raise UserError("Only the attacker or a GM can grant that.")
        return self._fix(found, asked.correction)

    async def fixable(self, origin: ButtonOrigin) -> Fixable:
        """The attack on the card that a button is from, if the caller may fix it or ask to."""
        state, caller = self._state, self._call.caller
        must_be_current(state, origin)
        read, where = self._database.read, (self._call.place, state.fight_id)
        position = await read(fights.position_of, *where, origin.revision)
        if position is not None and position > state.head:
            raise UserError("This button is spent: that attack has been undone.", "/redo")
        change = None if position is None else await self._snapshot(position)
        base = await self._snapshot(change.replay.base) if change and change.replay else None
        if not (change and change.replay and base):
            raise UserError(
                "That attack can no longer be fixed: it was taken back, was made from hiding, or "
                f"is over {limits.UNDO} changes ago."
            )
        replay = change.replay
        since = await read(fights.changes, *where, replay.base + 1, state.head)
        newest = [one for one in since if one.base == replay.base][-1]
        if newest.position != position:
            raise UserError("This button is spent: that attack has been fixed, on a newer card.")
        attack = lead(newest.events)
        assert isinstance(attack, Attacked)
        attacks = fixing.is_theirs(state.fight, attack.attacker, caller)
        asks = not (attacks or history.owns(state.fight, change, caller))
        if asks and not fixing.is_theirs(state.fight, attack.target, caller):
            history.must_own(state.fight, change, caller, "fix")
        later = [one.events for one in since if one.base != replay.base]
        before = fixing.with_todays_gms(base.fight, state.fight)
        return Fixable(change, replay, newest.events, attack, before, later, asks)

    def _fix(self, found: Fixable, correction: Correction) -> Commit:
        change = self.change(found.base, found.replay)
        try:
            attack = self._play_fixed(change, found, correction)
        except UserError:
            # Its extra dice stand, so that pressing again can't roll them anew.
            self._drawn = found.change.token, replace(found.replay, draws=change.draws)
            raise
        return self._commit(change, attack, base=found.replay.base)

    def _must_be_grantable(self, found: Fixable, correction: Correction) -> None:
        """As far as can be told without rolling."""
        change = self.change(found.base, found.replay)
        change.caller, change.dice = Caller(found.change.author or 0), _NoDice()
        with suppress(_NoDice):
            self._play_fixed(change, found, correction)

    def _play_fixed(self, change: Change, found: Fixable, correction: Correction) -> Attack:
        replay = found.replay
        attack = history.fix(change, found.change.change, found.events, replay.attack, correction)
        if found.later:
            as_made = self.change(found.base, replay)
            as_made.caller = change.caller
            history.repeat(as_made, replay.attack, found.attack)
            fixing.carry_forward(change, as_made.fight, self._state.fight, found.later)
        return attack
