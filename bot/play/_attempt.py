"""Working out what an interaction would commit: a request, an undo or a redo."""

import asyncio
from collections.abc import Sequence, Set
from dataclasses import replace
from functools import partial

from bot import limits
from bot.errors import UserError
from bot.fight import history
from bot.fight.events import Attacked, Event, gist
from bot.fight.games import GAMES, game_of
from bot.fight.history import Replay, Snapshot
from bot.fight.missions.onward import NextMission, PlayAgain
from bot.fight.missions.start import StartMission
from bot.fight.queries import rerolls
from bot.fight.queries.rivals import with_undoers
from bot.fight.requests.encounter import Start
from bot.fight.state import Fight
from bot.fight.steps.change import Change, Request
from bot.play._presence import Presence
from bot.play._saved_missions import with_its_text
from bot.play.results import ButtonOrigin
from bot.play.shelf import Shelf, briefly
from bot.rules.dice import Dice
from bot.store import archive, fights, receipts
from bot.store.database import Database
from bot.store.records import Call, ChannelState, Commit

_SPENT = "This button is spent: that has been done, or taken back, since it was posted."
_CHOICES = 25


class Attempt:
    """One try at an interaction, against the channel's state as it was read."""

    def __init__(
        self,
        database: Database,
        shelf: Shelf,
        dice: Dice,
        presence: Presence,
        call: Call,
        state: ChannelState,
    ) -> None:
        self._shelf = shelf
        self._presence = presence
        self._database = database
        self._dice = dice
        self._call = call
        self._state = state

    def change(self, fight: Fight | None = None, replay: Replay | None = None) -> Change:
        state = self._state
        return Change(
            fight or state.fight,
            self._call.caller,
            self._dice,
            next_id=state.next_id,
            idle=state.is_idle(self._call.at),
            people=state.people.keys(),
            kept=replay.draws if replay else None,
        )

    async def act(self, request: Request, origin: ButtonOrigin | None) -> Commit:
        state = self._state
        if origin and origin.fight_id:
            leads_on = isinstance(request, PlayAgain | NextMission)
            must_be_current(state, origin, even_if_over=leads_on)
            if state.last_done.get(request.done_key, 0) > origin.revision:
                moved_on = "The turn has moved on since this button was posted."
                raise UserError(
                    moved_on if request.done_key == "turn" else _SPENT, "/initiative show"
                )
        change = self.change()
        change.pressed = origin is not None
        if isinstance(request, Start) and request.rematch:
            change.last_cast = await self._last_cast()
        if isinstance(request, StartMission):
            request = await with_its_text(self._shelf, self._call, request)
        starts = isinstance(request, Start | StartMission)
        if starts or request.names_a_game or not state.fight.settled:
            change.games = await self._shelf.games(self._call)
        if request.slow:
            await asyncio.to_thread(history.perform, change, request)
        elif change.games is not GAMES or state.fight.game not in GAMES:
            await briefly(history.perform, change, request)
        else:
            history.perform(change, request)
        if origin and request.done_key:
            change.done_keys.add(request.done_key)
        return self._commit(change, request, base=state.head)

    async def take_up(
        self, origin: ButtonOrigin, interaction: int, slot: int, choice: int
    ) -> Commit:
        requests = await self._database.read(receipts.saved_request, self._call, interaction, slot)
        if choice >= len(requests):
            raise UserError(
                f"This button has been used, or is over {receipts.SAVED_DAYS} days old. "
                "Type the command again."
            )
        return replace(await self.act(requests[choice], origin), consumed=(interaction, slot))

    async def rewind(self, redo: bool, origin: ButtonOrigin | None) -> Commit:
        state = self._state
        head = state.head + (1 if redo else -1)
        now, then = await self._snapshot(state.head), await self._snapshot(head)
        if origin:
            must_be_current(state, origin, even_if_over=True)
            if redo and state.last_done.get("history") != origin.revision:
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
        undid = contested in state.last_done
        event = history.rewind(state.fight, then.fight, change, caller, redone=redone, undid=undid)
        drawn = None
        if not redo and now.replay and then.replay and now.replay.base == then.replay.base:
            # The Fix's extra dice stand, so that fixing it again can't roll them anew.
            event = replace(event, fixable=then.token)
            drawn = then.token, replace(then.replay, draws=now.replay.draws)
        rolls = rerolls.rolls_in(events, change.fight.round)
        by_rival = [] if history.owns(state.fight, change, caller) else [contested]
        done_keys = {"history"} if redo else {"history", *rolls, *by_rival}
        after = self._moved(
            then.fight, [event], done_keys, head, state.next_id, clears={*rolls, contested}
        )
        return Commit(
            call=self._call, before=state, after=after, events=(event,), redone=redo, drawn=drawn
        )

    def refusal(self, choices: tuple[Request, ...]) -> Commit:
        saved_requests = (choices[:_CHOICES],) if choices else ()
        return Commit(
            call=self._call, before=self._state, after=self._seen(), saved_requests=saved_requests
        )

    async def _snapshot(self, position: int) -> Snapshot | None:
        place, fight_id = self._call.place, self._state.fight_id
        if snapshot := await self._database.read(fights.snapshot, place, fight_id, position):
            await self._shelf.ready(snapshot.fight.game)
        return snapshot

    async def _logged(self, number: int) -> tuple[Event, ...]:
        place, fight_id = self._call.place, self._state.fight_id
        (entry,) = await self._database.read(fights.log, place, fight_id, 1, number)
        return entry.events

    async def _last_cast(self) -> Fight | None:
        if self._state.fight.combatants:
            return self._state.fight
        if earlier := await self._database.read(archive.last_cast, self._call.place):
            await self._shelf.ready(earlier[1].game)
        return earlier[1] if earlier else None

    def _commit(self, change: Change, request: Request, base: int) -> Commit:
        call, before = self._call, self._state
        if change.changed and not change.events:  # a secret, which leaves no trace in play
            return Commit(call=call, before=before, after=replace(self._seen(), fight=change.fight))
        rolls = rerolls.rolls_in(change.events, change.fight.round)
        if again := rolls & before.last_done.keys():
            change.events = rerolls.marked(change.events, change.fight.round, again)
        events = tuple(change.events)
        if change.changed and not change.opening:
            change.update(
                with_undoers(before.fight, change.fight, events, call.caller.id, change.people)
            )
        saved_requests = tuple((saved_request,) for saved_request in change.saved_requests)
        commit = partial(
            Commit, call=call, before=before, events=events, saved_requests=saved_requests
        )
        # A roll alone changes nothing, but belongs in the log of a fight that is going on.
        witnessed = not change.before.over and any(isinstance(e, Attacked) for e in events)
        if not (change.changed or change.opening or witnessed):
            return commit(after=self._seen())
        head = (0 if change.opening else before.head) + change.changed
        opens = change.opening is not None
        after = self._moved(
            change.fight, events, change.done_keys, head, change.next_id, opens=opens, clears=again
        )
        played = {fight.game for fight in (change.opening, change.fight) if fight}
        new = map(game_of, played if opens else played - {before.fight.game})
        commit = partial(commit, games=tuple(game for game in new if not game.ready_made))
        if not change.changed:
            return commit(after=after, opening=change.opening)
        snapshot = Snapshot(
            fight=change.fight,
            change=after.revision,
            token=after.revision,
            author=call.caller.id,
            gist=gist(events),
            replay=history.replay_of(request, change, base),
        )
        return commit(after=after, opening=change.opening, snapshot=snapshot)

    def _seen(self) -> ChannelState:
        return replace(self._state, newest=max(self._state.newest, self._call.interaction))

    def _moved(
        self,
        fight: Fight,
        events: Sequence[Event],
        done_keys: set[str],
        head: int,
        next_id: int,
        *,
        opens: bool = False,
        clears: Set[str] = frozenset(),
    ) -> ChannelState:
        state, revision = self._state, self._state.revision + 1
        done_keys = {*done_keys, *history.done_keys(events)}
        if (fight.round, fight.turn) != (state.fight.round, state.fight.turn):
            done_keys.add("turn")
        kept = {done_key: at for done_key, at in state.last_done.items() if done_key not in clears}
        after = replace(
            state,
            fight=fight,
            revision=revision,
            head=head,
            next_id=next_id,
            newest=max(state.newest, self._call.interaction),
            last_done=kept | dict.fromkeys(done_keys, revision),
            active_at=self._call.at,
        )
        if opens:
            after = replace(after, fight_id=self._call.interaction, last_done={}, tracker=None)
        return replace(after, people=self._presence.people_after(self._call, state, after, events))


def must_be_current(
    state: ChannelState, origin: ButtonOrigin, *, even_if_over: bool = False
) -> None:
    if origin.fight_id != state.fight_id or origin.revision > state.revision:
        raise UserError("This button is from an earlier fight.", "/encounter show")
    if state.fight.over and not even_if_over:
        raise UserError("That fight is over.", "/encounter start rematch:True")
