"""Working out what an interaction would commit: an action, an undo or a redo."""

import asyncio
from collections.abc import Sequence, Set
from dataclasses import replace
from functools import partial

from bot import limits
from bot.encounter import history, rerolls
from bot.encounter.actions.encounter import Start
from bot.encounter.events import Attacked, Event, gist
from bot.encounter.history import Replay, Snapshot
from bot.encounter.rivals import with_undoers
from bot.encounter.scene import IDLE_DAYS, Action, Scene
from bot.encounter.state import Fight
from bot.errors import UserError
from bot.play._seats import Presence
from bot.play.results import ButtonOrigin
from bot.rules.dice import Dice
from bot.store import archive, fights, receipts
from bot.store.database import Database
from bot.store.records import Call, ChannelState, Commit

_SPENT = "This button is spent: that has been done, or taken back, since it was posted."
_CHOICES = 25


class Attempt:
    """One try at an interaction, against the channel's state as it was read."""

    def __init__(
        self, database: Database, dice: Dice, presence: Presence, call: Call, state: ChannelState
    ) -> None:
        self._presence = presence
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
            idle=self._call.at - state.active_at >= IDLE_DAYS * 86_400,
            seated=state.seats.keys(),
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
        scene.pressed = origin is not None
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
        now, then = await self._snapshot(state.head), await self._snapshot(head)
        if origin:
            must_be_current(state, origin, even_if_over=True)
            if redo and state.stamps.get("history") != origin.revision:
                raise UserError("Play has gone on since that was undone.", "/redo")
            if not redo and (now is None or now.token != origin.revision):
                raise UserError(
                    "This button is spent: it is not on the latest change's card. "
                    "/undo takes changes back one at a time.",
                    "/undo",
                )
        if now is None or then is None:
            raise UserError(
                "There is nothing to redo: only what was just undone can be."
                if redo
                else f"There is nothing to undo. Undo reaches back at most {limits.UNDO} changes, "
                "and no further than the start of this fight."
            )
        change = then if redo else now
        events = await self._logged(change.change)
        redone = events if redo else ()
        caller, contested = self._call.caller, f"contested:{change.change}"
        undid = contested in state.stamps
        event = history.rewind(state.fight, then.fight, change, caller, redone=redone, undid=undid)
        drawn = None
        if not redo and now.replay and then.replay and now.replay.base == then.replay.base:
            # The Fix's extra dice stand, so that fixing it again can't roll them anew.
            event = replace(event, fixable=then.token)
            drawn = then.token, replace(then.replay, draws=now.replay.draws)
        rolls = rerolls.rolls_in(events, change.fight.round)
        by_rival = [] if history.owns(state.fight, change, caller) else [contested]
        stamps = {"history"} if redo else {"history", *rolls, *by_rival}
        after = self._moved(
            then.fight, [event], stamps, head, state.next_id, clears={*rolls, contested}
        )
        return Commit(
            call=self._call, before=state, after=after, events=(event,), redone=redo, drawn=drawn
        )

    def refusal(self, choices: tuple[Action, ...]) -> Commit:
        offers = (choices[:_CHOICES],) if choices else ()
        return Commit(call=self._call, before=self._state, after=self._seen(), offers=offers)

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
        call, before = self._call, self._state
        rolls = rerolls.rolls_in(scene.events, scene.fight.round)
        if again := rolls & before.stamps.keys():
            scene.events = rerolls.marked(scene.events, scene.fight.round, again)
        events = tuple(scene.events)
        if scene.changed and not scene.opening:
            scene.update(
                with_undoers(before.fight, scene.fight, events, call.caller.id, scene.seated)
            )
        offers = tuple((offer,) for offer in scene.offers)
        commit = partial(Commit, call=call, before=before, events=events, offers=offers)
        # A roll alone changes nothing, but belongs in the log of a fight that is going on.
        witnessed = not before.fight.over and any(isinstance(e, Attacked) for e in events)
        if not (scene.changed or scene.opening or witnessed):
            return commit(after=self._seen())
        head = (0 if scene.opening else before.head) + scene.changed
        opens = scene.opening is not None
        after = self._moved(
            scene.fight, events, scene.stamps, head, scene.next_id, opens=opens, clears=again
        )
        if not scene.changed:
            return commit(after=after, opening=scene.opening)
        snapshot = Snapshot(
            fight=scene.fight,
            change=after.revision,
            token=after.revision,
            author=call.caller.id,
            gist=gist(events),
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
        clears: Set[str] = frozenset(),
    ) -> ChannelState:
        state, revision = self._state, self._state.revision + 1
        stamps = {*stamps, *history.stamps(events)}
        if (fight.round, fight.turn) != (state.fight.round, state.fight.turn):
            stamps.add("turn")
        kept = {stamp: at for stamp, at in state.stamps.items() if stamp not in clears}
        after = replace(
            state,
            fight=fight,
            revision=revision,
            head=head,
            next_id=next_id,
            newest=max(state.newest, self._call.interaction),
            stamps=kept | dict.fromkeys(stamps, revision),
            active_at=self._call.at,
        )
        if opens:
            after = replace(after, fight_id=self._call.interaction, stamps={}, tracker=None)
        return replace(after, seats=self._presence.seats_after(self._call, state, after, events))


def must_be_current(
    state: ChannelState, origin: ButtonOrigin, *, even_if_over: bool = False
) -> None:
    if origin.fight_id != state.fight_id or origin.revision > state.revision:
        raise UserError("This button is from an earlier fight.", "/encounter show")
    if state.fight.over and not even_if_over:
        raise UserError("That fight is over.", "/encounter start rematch:True")
