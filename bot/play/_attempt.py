"""Working out what an interaction would commit: an action, an undo or redo, or a Fix."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from bot import limits
from bot.encounter import fixing, history
from bot.encounter.actions.attack import Attack
from bot.encounter.actions.encounter import Start
from bot.encounter.events import Attacked, Event, FixAsked, lead
from bot.encounter.history import Correction, Replay, Snapshot
from bot.encounter.scene import Action, Caller, Scene
from bot.encounter.state import Fight
from bot.errors import UserError
from bot.play._seats import Presence
from bot.play.results import ButtonOrigin
from bot.rules.dice import Dice
from bot.store import archive, fights, receipts
from bot.store.database import Database
from bot.store.records import Call, ChannelState, Commit

_IDLE_SECONDS = 12 * 3600
_SPENT = "This button is spent: that has been done, or taken back, since it was posted."
_CHOICES = 25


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


class Attempt:
    """One try at an interaction, against the channel's state as it was read."""

    def __init__(
        self, database: Database, dice: Dice, presence: Presence, call: Call, state: ChannelState
    ) -> None:
        self._presence = presence
        self._drawn: tuple[int, Replay] | None = None
        self._database = database
        self._dice = dice
        self._call = call
        self._state = state

    def scene(self, fight: Fight | None = None, replay: Replay | None = None) -> Scene:
        state = self._state
        return Scene(
            fight or state.fight,
            self._call.caller,
            self._dice,
            next_id=state.next_id,
            idle=self._call.at - state.active_at >= _IDLE_SECONDS,
            kept=replay.draws if replay else None,
        )

    async def act(self, action: Action, origin: ButtonOrigin | None) -> Commit:
        state = self._state
        if origin and origin.fight_id:
            must_be_current(state, origin)
            if state.stamps.get(action.stamp, 0) > origin.revision:
                moved_on = "The turn has moved on since this button was posted."
                raise UserError(moved_on if action.stamp == "turn" else _SPENT, "/initiative show")
        scene = self.scene()
        if isinstance(action, Start) and action.rematch:
            scene.last_cast = await self._last_cast()
        if action.slow:
            await asyncio.to_thread(history.perform, scene, action)
        else:
            history.perform(scene, action)
        if origin:
            scene.stamps.add(action.stamp)
        return self._commit(scene, action, base=state.head)

    async def take_up(
        self, origin: ButtonOrigin, interaction: int, slot: int, choice: int
    ) -> Commit:
        actions = await self._database.read(receipts.offer, self._call, interaction, slot)
        if choice >= len(actions):
            raise UserError(
                f"This button has been used, or is over {receipts.OFFER_DAYS} days old. "
                "Type the command again."
            )
        return replace(await self.act(actions[choice], origin), consumed=(interaction, slot))

    async def rewind(self, redo: bool, origin: ButtonOrigin | None) -> Commit:
        state = self._state
        head = state.head + (1 if redo else -1)
        if origin and redo:
            must_be_current(state, origin, even_if_over=True)
            if state.stamps.get("history") != origin.revision:
                raise UserError("Play has gone on since that was undone.", "/redo")
        now, then = await self.latest(None if redo else origin), await self._snapshot(head)
        if now is None or then is None:
            raise UserError(
                "There is nothing to redo: only what was just undone can be."
                if redo
                else f"There is nothing to undo. Undo reaches back at most {limits.UNDO} changes, "
                "and no further than the start of this fight."
            )
        change = then if redo else now
        redone = await self._logged(change.change) if redo else ()
        event = history.rewind(state.fight, then.fight, change, self._call.caller, redone=redone)
        if not redo and now.replay and then.replay and now.replay.base == then.replay.base:
            event = replace(event, fixable=then.token)
        after = self._moved(then.fight, [event], {"history"}, head, state.next_id)
        return Commit(call=self._call, before=state, after=after, events=(event,), redone=redo)

    async def fix(self, origin: ButtonOrigin, correction: Correction) -> Commit:
        found = await self.fixable(origin)
        if not found.asks:
            return self._fix(found, correction)
        state = self._state
        if found.later and found.change.author:
            self._must_be_grantable(found, correction)
        asked = fixing.request(
            state.fight, found.change, found.attack, correction, self._call.caller
        )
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
                "That attack can no longer be fixed: it was taken back, or is over "
                f"{limits.UNDO} changes ago."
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
        scene = self.scene(found.base, found.replay)
        try:
            attack = self._play_fixed(scene, found, correction)
        except UserError:
            # Its extra dice stand, so that pressing again can't roll them anew.
            self._drawn = found.change.token, replace(found.replay, draws=scene.draws)
            raise
        return self._commit(scene, attack, base=found.replay.base)

    def _must_be_grantable(self, found: Fixable, correction: Correction) -> None:
        """As far as can be told without rolling."""
        scene = self.scene(found.base, found.replay)
        scene.caller, scene.dice = Caller(found.change.author or 0), _NoDice()
        with suppress(_NoDice):
            self._play_fixed(scene, found, correction)

    def _play_fixed(self, scene: Scene, found: Fixable, correction: Correction) -> Attack:
        replay = found.replay
        attack = history.fix(scene, found.change.change, found.events, replay.attack, correction)
        if found.later:
            as_made = self.scene(found.base, replay)
            as_made.caller = scene.caller
            history.perform(as_made, replay.attack)
            fixing.carry_forward(scene, as_made.fight, self._state.fight, found.later)
        return attack

    async def latest(self, origin: ButtonOrigin | None) -> Snapshot | None:
        """The current snapshot. A button must be from the card of the change that made it."""
        snapshot = await self._snapshot(self._state.head)
        if origin:
            must_be_current(self._state, origin, even_if_over=True)
            if snapshot is None or snapshot.token != origin.revision:
                raise UserError(
                    "This button is spent: it is not on the latest change's card. "
                    "/undo takes changes back one at a time.",
                    "/undo",
                )
        return snapshot

    def refusal(self, choices: tuple[Action, ...]) -> Commit:
        offers = (choices[:_CHOICES],) if choices else ()
        return Commit(
            call=self._call,
            before=self._state,
            after=self._seen(),
            offers=offers,
            drawn=self._drawn,
        )

    async def _snapshot(self, position: int) -> Snapshot | None:
        place, fight_id = self._call.place, self._state.fight_id
        return await self._database.read(fights.snapshot, place, fight_id, position)

    async def _logged(self, number: int) -> tuple[Event, ...]:
        place, fight_id = self._call.place, self._state.fight_id
        (entry,) = await self._database.read(fights.log, place, fight_id, 1, number)
        return entry.events

    async def _last_cast(self) -> Fight | None:
        if self._state.fight.combatants:
            return self._state.fight
        earlier = await self._database.read(archive.last_cast, self._call.place)
        return earlier[1] if earlier else None

    def _commit(self, scene: Scene, action: Action, base: int) -> Commit:
        call, before, events = self._call, self._state, tuple(scene.events)
        offers = tuple((offer,) for offer in scene.offers)
        commit = partial(Commit, call=call, before=before, events=events, offers=offers)
        # A roll alone changes nothing, but belongs in the log of a fight that is going on.
        witnessed = not before.fight.over and any(isinstance(e, Attacked) for e in events)
        if not (scene.changed or scene.opening or witnessed):
            return commit(after=self._seen())
        head = (0 if scene.opening else before.head) + scene.changed
        opens = scene.opening is not None
        after = self._moved(scene.fight, events, scene.stamps, head, scene.next_id, opens=opens)
        if not scene.changed:
            return commit(after=after, opening=scene.opening)
        snapshot = Snapshot(
            fight=scene.fight,
            change=after.revision,
            token=after.revision,
            author=call.caller.id,
            gist=history.gist(events),
            replay=history.replay_of(action, scene, base),
        )
        return commit(after=after, opening=scene.opening, snapshot=snapshot)

    def _seen(self) -> ChannelState:
        return replace(self._state, newest=max(self._state.newest, self._call.interaction))

    def _moved(
        self,
        fight: Fight,
        events: Sequence[Event],
        stamps: set[str],
        head: int,
        next_id: int,
        *,
        opens: bool = False,
    ) -> ChannelState:
        state, revision = self._state, self._state.revision + 1
        stamps = {*stamps, *history.stamps(events)}
        if (fight.round, fight.turn) != (state.fight.round, state.fight.turn):
            stamps = stamps | {"turn"}
        after = replace(
            state,
            fight=fight,
            revision=revision,
            head=head,
            next_id=next_id,
            newest=max(state.newest, self._call.interaction),
            stamps=state.stamps | dict.fromkeys(stamps, revision),
            active_at=self._call.at,
        )
        if opens:
            after = replace(after, fight_id=self._call.interaction, stamps={}, tracker=None)
        return replace(after, seats=self._presence.seats_after(self._call, after, events))


def must_be_current(
    state: ChannelState, origin: ButtonOrigin, *, even_if_over: bool = False
) -> None:
    if origin.fight_id != state.fight_id or origin.revision > state.revision:
        raise UserError("This button is from an earlier fight.", "/encounter show")
    if state.fight.over and not even_if_over:
        raise UserError("That fight is over.", "/encounter start rematch:True")
