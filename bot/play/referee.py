"""The one way in: a command, a button, the practice table and a test all come through here."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from bot.errors import UserError
from bot.fight.games import Games, default_game, game_of, key_of
from bot.fight.games.game import Game
from bot.fight.history import Correction
from bot.fight.queries.waits import Wait, waits_in
from bot.fight.requests.attack import Attack
from bot.fight.steps.change import Caller, Change, Question, Request, no_fight_here
from bot.play._attempt import Attempt, must_be_current
from bot.play._channels import Channels
from bot.play._fixes import FixAttempt
from bot.play._presence import Presence
from bot.play.results import Answered, ButtonOrigin, RequestResult, SavedChoices
from bot.play.shelf import Shelf
from bot.rules.dice import Dice
from bot.store import archive, fights, receipts
from bot.store.bounds import Quota, TooBig
from bot.store.database import Database, Unavailable
from bot.store.records import Call, ChannelState, Commit, Person, Place, Stale

_Decide = Callable[[FixAttempt], Awaitable[Commit]]

_TRIES = 3
_MISSED = 100  # the most log entries that one who comes back is shown


class Referee:
    def __init__(self, database: Database, dice: Dice) -> None:
        self._database = database
        self._dice = dice
        self._channels = Channels(database)
        self._quota = Quota()
        self.presence = Presence()
        self.shelf = Shelf(database)

    async def play(
        self, call: Call, request: Request, origin: ButtonOrigin | None = None
    ) -> RequestResult:
        """Carry out a request. When this returns, it is on disk."""
        return await self._once(call, lambda attempt: attempt.act(request, origin))

    async def take_up(
        self, call: Call, origin: ButtonOrigin, saved_request: int, slot: int, choice: int
    ) -> RequestResult:
        """Carry out the request that was stored for a button."""
        return await self._once(
            call, lambda attempt: attempt.take_up(origin, saved_request, slot, choice)
        )

    async def keep_choices(self, call: Call, refusal: UserError) -> UserError:
        """Store the choices of a refusal that came from a scratch change."""
        async with self._channels.lock(call.place):
            attempt = self._attempt(call, await self._load(call.place))
            with suppress(Stale):
                return await self._refused(attempt, refusal)
        return refusal

    async def saved_choices(self, call: Call, saved_request: int) -> list[Request]:
        """What a refusal's buttons would do, without doing it."""
        return await self._database.read(receipts.saved_request, call, saved_request, 0)

    async def rewind(
        self, call: Call, *, redo: bool, origin: ButtonOrigin | None = None
    ) -> RequestResult:
        result = await self._once(call, lambda attempt: attempt.rewind(redo, origin))
        return await self._with_latest(call, await self._state(call.place), result)

    async def fix(self, call: Call, origin: ButtonOrigin, correction: Correction) -> RequestResult:
        """Fix an attack or, for the owner of its target, ask for that."""
        return await self._once(call, lambda attempt: attempt.fix(origin, correction))

    async def grant(self, call: Call, origin: ButtonOrigin) -> RequestResult:
        return await self._once(call, lambda attempt: attempt.grant(origin))

    async def before_fix(self, call: Call, origin: ButtonOrigin) -> RequestResult:
        """An attack and the fight before it, if the caller may still fix that, or ask to."""
        async with self._channels.lock(call.place):
            found = await self._attempt(call, await self._load(call.place)).fixable(origin)
        return RequestResult(found.base, origin, found.events, asks=found.asks)

    async def scratch_before_fix(self, call: Call, origin: ButtonOrigin) -> tuple[Change, Attack]:
        """A scratch change of the fight before such an attack, and the attack."""
        async with self._channels.lock(call.place):
            attempt = self._attempt(call, await self._load(call.place))
            found = await attempt.fixable(origin)
        change = attempt.change(found.base)
        if found.asks and found.change.author:  # it is theirs to line up, whoever asks
            change.caller = Caller(found.change.author)
        return change, found.replay.attack

    async def games(self, call: Call) -> Games:
        """Those that may be played there."""
        return await self.shelf.games(call)

    async def game(self, call: Call) -> Game:
        """The fight's game or, with none settled, today's text of the channel's last."""
        if (fight := (await self._state(call.place)).fight).settled:
            return game_of(fight.game)
        key = key_of(fight.game)
        id_ = next((one.id for one in await self.shelf.listings(call) if one.key == key), key)
        return await self.shelf.ready(id_) or default_game()

    async def look(self, place: Place, origin: ButtonOrigin | None = None) -> RequestResult:
        """The fight as it stands. With an `origin`, it must be that button's, and not over."""
        state = await self._state(place)
        if origin:
            must_be_current(state, origin)
        return _result(state)

    async def scratch(self, call: Call, origin: ButtonOrigin | None = None) -> Change:
        """A change to ask questions of. Nothing done to it is kept."""
        state = await self._state(call.place)
        if origin:
            must_be_current(state, origin)
        change = self._attempt(call, state).change()
        if not state.fight.settled:
            change.games = await self.games(call)
        return change

    async def recent(self, place: Place, entries: int) -> RequestResult:
        """The fight, running or ended, with the end of its log."""
        state = await self._state(place)
        if not state.fight_id:
            raise no_fight_here(_result(state).view().game)
        log = await self._database.read(fights.log, place, state.fight_id, entries)
        return replace(_result(state), _log=tuple(log))

    async def since_their_turn(
        self, call: Call, least: int = 0, origin: ButtonOrigin | None = None
    ) -> RequestResult:
        """The fight, with the log since the caller last played, or its last `least` entries."""
        state = await self._state(call.place)
        if origin and origin.fight_id != state.fight_id:  # how it ended may be news to them
            return await self.story(call.place, origin.fight_id, _MISSED)
        acted = state.people.get(call.caller.id, Person()).acted
        missed = min(state.revision - acted + 1, _MISSED) if acted or not least else 0
        result = await self.recent(call.place, max(least, missed))
        wait = waits_in(state.fight).get(call.caller.id)
        waits = {call.caller.id: wait} if wait else {}
        result = replace(result, waits=waits, acted=acted)
        return await self._with_latest(call, state, result)

    async def recall(self, place: Place, origin: ButtonOrigin) -> RequestResult:
        """The events of the card that a button is on."""
        state = await self._state(place)
        must_be_current(state, origin, even_if_over=True)
        log = await self._database.read(fights.log, place, origin.fight_id, 1, origin.revision)
        return RequestResult(state.fight, origin, log[0].events)

    async def story(self, place: Place, kept: int | None = None, most: int = -1) -> RequestResult:
        """A fight with its whole log: the `kept` one with this id, else the current one, else the
        last one if nobody has joined that yet. With `most`, only the end of the log."""
        state = await self._state(place)
        fight_id, fight = state.fight_id, state.fight
        if kept and kept != fight_id:
            fight_id, fight = kept, await self._database.read(archive.still_kept, place, kept)
        elif not fight.combatants:
            earlier = await self._database.read(archive.last_cast, place)
            fight_id, fight = earlier or (fight_id, fight)
        if not fight_id:
            raise no_fight_here(_result(state).view().game)
        await self.shelf.ready(fight.game)
        log = await self._database.read_at_length(fights.log, place, fight_id, most, state.revision)
        return RequestResult(fight, ButtonOrigin(fight_id, state.revision), _log=tuple(log))

    async def remember_tracker(self, place: Place, fight_id: int, message: int) -> int | None:
        """Note which message is the fight's tracker, and give the one that it replaces."""
        async with self._channels.lock(place):
            state = await self._load(place)
            if state.fight_id != fight_id:
                return None
            with self._channels.replacing(place) as keep:
                revision = await self._database.write(fights.set_tracker, place, fight_id, message)
                if revision == state.revision:
                    keep.append(replace(state, tracker=message))
            return state.tracker

    def reread(self) -> None:
        """Drop all that is held in memory, after something was deleted from the file."""
        self._channels.clear()
        self.shelf.reread()

    async def _with_latest(
        self, call: Call, state: ChannelState, result: RequestResult
    ) -> RequestResult:
        """Say what the latest change is, if it is somebody else's and the caller may undo it."""
        if call.caller.id not in state.fight.undoers:
            return result
        last = await self._database.read(fights.snapshot, call.place, state.fight_id, state.head)
        return replace(result, latest=(last.token, last.gist) if last else None)

    def _attempt(self, call: Call, state: ChannelState) -> FixAttempt:
        return FixAttempt(self._database, self.shelf, self._dice, self.presence, call, state)

    async def _state(self, place: Place) -> ChannelState:
        if state := self._channels.held(place):
            return await self._with_its_game(state)
        if self._channels.lock(place).locked():
            # That request may be waiting for the file, and autocomplete can't be deferred.
            return await self._with_its_game(await self._database.read(fights.load, place))
        async with self._channels.lock(place):
            return await self._load(place)

    async def _load(self, place: Place) -> ChannelState:
        """Call with the channel's lock held."""
        return await self._with_its_game(await self._channels.load(place))

    async def _with_its_game(self, state: ChannelState) -> ChannelState:
        """A channel whose last fight was pruned may name a text that went with it."""
        if await self.shelf.ready(state.fight.game) or state.fight_id:
            return state
        return replace(state, fight=replace(state.fight, game=default_game().id))

    async def _once(self, call: Call, decide: _Decide) -> RequestResult:
        async with self._channels.lock(call.place):
            for _ in range(_TRIES):
                with suppress(Stale):
                    return await self._try(call, decide)
        raise UserError("This channel is changing too fast to keep up with. Try again.")

    async def _try(self, call: Call, decide: _Decide) -> RequestResult:
        state = await self._load(call.place)
        # Ids only grow, so one above the newest needs no look-up.
        if call.interaction <= state.newest and (
            receipt := await self._database.read(receipts.find, call)
        ):
            if not receipt.events:
                raise Answered
            origin = ButtonOrigin(receipt.fight_id, receipt.revision)
            return RequestResult(
                state.fight,
                origin,
                receipt.events,
                undoable=receipt.undoable,
                repeated=True,
                waits=_pinged(state, receipt.revision) if receipt.logged else {},
            )
        attempt = self._attempt(call, state)
        try:
            commit = await decide(attempt)
            await self._commit(commit)
        except Unavailable:
            raise
        except UserError as refusal:
            raise await self._refused(attempt, refusal) from None
        after, waits, reminds = commit.after, {}, None
        if commit.games:
            await self.shelf.ready(after.fight.game)
        if after.revision != state.revision:
            waits = _pinged(after, after.revision) | self.presence.told(commit)
            times = (at for s in after.people.values() if s.turn for at in (s.ping_at, s.remind_at))
            reminds = min(filter(None, times), default=None)
        accepts = commit.snapshot and call.caller.id in state.fight.undoers and not commit.opening
        return RequestResult(
            after.fight,
            ButtonOrigin(after.fight_id, after.revision),
            commit.events,
            changed=after.fight is not state.fight,
            undoable=bool(commit.snapshot) or commit.redone,
            tracker=after.tracker,
            waits=waits,
            reminds=reminds,
            accepted=state.fight.costs if accepts else (),
        )

    async def _refused(self, attempt: Attempt, refusal: UserError) -> UserError:
        """A refusal gets a receipt too, or a repeat of it could take effect later."""
        choices = refusal.choices if isinstance(refusal, Question) else ()
        commit = attempt.refusal(tuple(request for _, request in choices))
        try:
            await self._commit(commit)
        except Unavailable:
            return refusal
        except TooBig:  # then it goes without its buttons
            return await self._refused(attempt, UserError(refusal.message, *refusal.examples))
        if not commit.saved_requests:
            return refusal
        origin = ButtonOrigin(commit.after.fight_id, commit.after.revision)
        return SavedChoices(refusal, choices[: len(commit.saved_requests[0])], origin)

    async def _commit(self, commit: Commit) -> None:
        with self._channels.replacing(commit.call.place) as keep:
            added = await self._database.write(fights.commit, commit, self._quota.room(commit.call))
            keep.append(commit.after)
        self._quota.spend(commit.call, added)


def _result(state: ChannelState) -> RequestResult:
    origin = ButtonOrigin(state.fight_id, state.revision)
    return RequestResult(state.fight, origin, tracker=state.tracker)


def _pinged(state: ChannelState, revision: int) -> dict[int, Wait]:
    """Whom the card of this revision pings, and for what."""
    users = [user for user, person in state.people.items() if person.pinged == revision]
    waits = waits_in(state.fight) if users else {}
    return {user: wait for user, wait in waits.items() if user in users}
