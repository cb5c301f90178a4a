"""The one way in: a command, a button, the practice table and a test all come through here."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from bot.encounter.actions.attack import Attack
from bot.encounter.history import Correction
from bot.encounter.scene import Action, Question, Scene, no_fight_here
from bot.errors import UserError
from bot.play._channels import Channels
from bot.play._moves import Move, must_be_current
from bot.play._quota import Quota
from bot.play.results import Answered, Drawn, Offered, Told
from bot.rules.dice import Dice
from bot.store import fights, receipts
from bot.store.bounds import TooBig
from bot.store.database import Database, Unavailable
from bot.store.records import Call, Commit, Place, Record, Stale

_TRIES = 3


class Referee:
    def __init__(self, database: Database, dice: Dice) -> None:
        self._database = database
        self._dice = dice
        self._channels = Channels(database)
        self._quota = Quota()

    async def play(self, call: Call, action: Action, drawn: Drawn | None = None) -> Told:
        """Carry out an action. When this returns, it is on disk."""
        return await self._once(call, lambda move: move.act(action, drawn))

    async def take_up(self, call: Call, drawn: Drawn, offer: int, slot: int, choice: int) -> Told:
        """Carry out the action that was stored for a button."""
        return await self._once(call, lambda move: move.take_up(drawn, offer, slot, choice))

    async def keep_choices(self, call: Call, refusal: UserError) -> UserError:
        """Store the choices of a refusal that came from a scratch scene."""
        async with self._channels.lock(call.place):
            move = self._move(call, await self._channels.load(call.place))
            with suppress(Stale):
                return await self._refused(move, refusal)
        return refusal

    async def offered(self, call: Call, offer: int) -> list[Action]:
        """What a refusal's buttons would do, without doing it."""
        return await self._database.read(receipts.offer, call, offer, 0)

    async def rewind(self, call: Call, *, redo: bool, drawn: Drawn | None = None) -> Told:
        return await self._once(call, lambda move: move.rewind(redo, drawn))

    async def fix(self, call: Call, drawn: Drawn, correction: Correction) -> Told:
        return await self._once(call, lambda move: move.fix(drawn, correction))

    async def before_fix(self, call: Call, drawn: Drawn) -> Told:
        """An attack and the fight before it, if the caller may still fix that."""
        async with self._channels.lock(call.place):
            move = self._move(call, await self._channels.load(call.place))
            step, _, base = await move.fixable(drawn)
        log = await self._database.read(fights.log, call.place, drawn.encounter, 1, step.change)
        return Told(base.fight, drawn, log[0].events)

    async def scratch_before_fix(self, call: Call, drawn: Drawn) -> tuple[Scene, Attack]:
        """A scratch scene of the fight before an attack that the caller may fix, and the attack."""
        async with self._channels.lock(call.place):
            move = self._move(call, await self._channels.load(call.place))
            _, replay, base = await move.fixable(drawn)
        return move.scene(base.fight), replay.attack

    async def look(self, place: Place, drawn: Drawn | None = None) -> Told:
        """The fight as it stands. With `drawn`, it must be the running one of that button."""
        record = await self._record(place)
        if drawn:
            must_be_current(record, drawn)
        return _told(record)

    async def scratch(self, call: Call, drawn: Drawn | None = None) -> Scene:
        """A scene to ask questions of. Nothing done to it is kept."""
        record = await self._record(call.place)
        if drawn:
            must_be_current(record, drawn)
        return self._move(call, record).scene()

    async def recent(self, place: Place, entries: int) -> Told:
        """The fight, running or ended, with the end of its log."""
        record = await self._record(place)
        if not record.encounter:
            raise no_fight_here(_told(record).view().game)
        log = await self._database.read(fights.log, place, record.encounter, entries)
        return replace(_told(record), _log=tuple(log))

    async def recall(self, place: Place, drawn: Drawn) -> Told:
        """The events of the card that a button is on."""
        record = await self._record(place)
        must_be_current(record, drawn, even_if_over=True)
        log = await self._database.read(fights.log, place, drawn.encounter, 1, drawn.revision)
        return Told(record.fight, drawn, log[0].events)

    async def story(self, place: Place) -> Told:
        """The current fight, or the last one if nobody has joined that yet, with its whole log."""
        record = await self._record(place)
        encounter, fight = record.encounter, record.fight
        if not fight.combatants:
            earlier = await self._database.read(fights.last_cast, place)
            encounter, fight = earlier or (encounter, fight)
        if not encounter:
            raise no_fight_here(_told(record).view().game)
        log = await self._database.read_at_length(fights.log, place, encounter, -1, record.revision)
        return Told(fight, Drawn(encounter, record.revision), _log=tuple(log))

    async def remember_tracker(self, place: Place, encounter: int, message: int) -> int | None:
        """Note which message is the fight's tracker, and give the one that it replaces."""
        async with self._channels.lock(place):
            record = await self._channels.load(place)
            if record.encounter != encounter:
                return None
            with self._channels.replacing(place) as keep:
                revision = await self._database.write(fights.set_tracker, place, encounter, message)
                if revision == record.revision:
                    keep.append(replace(record, tracker=message))
            return record.tracker

    def reread(self) -> None:
        """Drop all that is held in memory, after something was deleted from the file."""
        self._channels.clear()

    def _move(self, call: Call, record: Record) -> Move:
        return Move(self._database, self._dice, call, record)

    async def _record(self, place: Place) -> Record:
        if record := self._channels.held(place):
            return record
        if self._channels.lock(place).locked():
            # That action may be waiting for the file, and autocomplete can't be deferred.
            return await self._database.read(fights.load, place)
        async with self._channels.lock(place):
            return await self._channels.load(place)

    async def _once(self, call: Call, decide: Callable[[Move], Awaitable[Commit]]) -> Told:
        async with self._channels.lock(call.place):
            for _ in range(_TRIES):
                with suppress(Stale):
                    return await self._try(call, decide)
        raise UserError("This channel is changing too fast to keep up with. Try again.")

    async def _try(self, call: Call, decide: Callable[[Move], Awaitable[Commit]]) -> Told:
        record = await self._channels.load(call.place)
        # Ids only grow, so one above the newest needs no look-up.
        if call.interaction <= record.newest and (
            receipt := await self._database.read(receipts.find, call)
        ):
            if not receipt.events:
                raise Answered
            drawn = Drawn(receipt.encounter, receipt.revision)
            return Told(
                record.fight, drawn, receipt.events, undoable=receipt.undoable, repeated=True
            )
        move = self._move(call, record)
        try:
            commit = await decide(move)
            await self._commit(commit)
        except Unavailable:
            raise
        except UserError as refusal:
            raise await self._refused(move, refusal) from None
        changed = commit.after.fight is not record.fight
        undoable = bool(commit.step) or commit.redone
        told = _told(commit.after)
        return replace(told, _events=commit.events, changed=changed, undoable=undoable)

    async def _refused(self, move: Move, refusal: UserError) -> UserError:
        """A refusal gets a receipt too, or a repeat of it could take effect later."""
        choices = refusal.choices if isinstance(refusal, Question) else ()
        commit = move.refusal(tuple(action for _, action in choices))
        try:
            await self._commit(commit)
        except Unavailable:
            return refusal
        except TooBig:  # then it goes without its buttons
            return await self._refused(move, UserError(refusal.message, *refusal.examples))
        if not commit.offers:
            return refusal
        drawn = Drawn(commit.after.encounter, commit.after.revision)
        return Offered(refusal, choices[: len(commit.offers[0])], drawn)

    async def _commit(self, commit: Commit) -> None:
        with self._channels.replacing(commit.call.place) as keep:
            added = await self._database.write(fights.commit, commit, self._quota.room(commit.call))
            keep.append(commit.after)
        self._quota.spend(commit.call, added)


def _told(record: Record) -> Told:
    return Told(record.fight, Drawn(record.encounter, record.revision), tracker=record.tracker)
