"""Working out what an interaction would commit: an action, an undo or redo, or a Fix."""

from dataclasses import replace

from bot import limits
from bot.encounter import history
from bot.encounter.actions.attack import Attack
from bot.encounter.actions.encounter import End, Start
from bot.encounter.events import Attacked, Event
from bot.encounter.history import Correction, Replay, Step
from bot.encounter.scene import Action, Scene
from bot.encounter.state import Fight
from bot.errors import UserError
from bot.play.results import Drawn
from bot.rules.dice import Dice
from bot.store import fights, receipts
from bot.store.database import Database
from bot.store.records import Call, Commit, Record

_IDLE_SECONDS = 12 * 3600
_SPENT = "This button is spent: that has been done, or taken back, since it was posted."
_CHOICES = 25


class Move:
    """One try at an interaction, against the channel's record as it was read."""

    def __init__(self, database: Database, dice: Dice, call: Call, record: Record) -> None:
        self._database = database
        self._dice = dice
        self._call = call
        self._record = record

    def scene(self, fight: Fight | None = None, replay: Replay | None = None) -> Scene:
        record = self._record
        return Scene(
            fight or record.fight,
            self._call.caller,
            self._dice,
            next_id=record.next_id,
            idle=self._call.at - record.active_at >= _IDLE_SECONDS,
            kept=replay.draws if replay else None,
        )

    async def act(self, action: Action, drawn: Drawn | None) -> Commit:
        record = self._record
        if drawn and drawn.encounter:
            must_be_current(record, drawn)
            if record.stamps.get(action.stamp, 0) > drawn.revision:
                moved_on = "The turn has moved on since this button was posted."
                raise UserError(moved_on if action.stamp == "turn" else _SPENT, "/initiative show")
        scene = self.scene()
        if isinstance(action, Start) and action.rematch:
            scene.last_cast = await self._last_cast()
        history.perform(scene, action)
        return self._commit(scene, base=record.head)

    async def take_up(self, drawn: Drawn, interaction: int, slot: int, choice: int) -> Commit:
        actions = await self._database.read(receipts.offer, self._call, interaction, slot)
        if choice >= len(actions):
            raise UserError(
                f"This button has been used, or is over {receipts.OFFER_DAYS} days old. "
                "Type the command again."
            )
        return replace(await self.act(actions[choice], drawn), consumed=(interaction, slot))

    async def rewind(self, redo: bool, drawn: Drawn | None) -> Commit:
        record = self._record
        head = record.head + (1 if redo else -1)
        if drawn and redo:
            must_be_current(record, drawn, even_if_over=True)
            if record.stamps.get("history") != drawn.revision:
                raise UserError("Play has gone on since that was undone.", "/redo")
        now, then = await self.latest(None if redo else drawn), await self._step(head)
        if now is None or then is None:
            raise UserError(
                "There is nothing to redo: only what was just undone can be."
                if redo
                else f"There is nothing to undo. Undo reaches back at most {limits.UNDO} changes, "
                "and no further than the start of this fight."
            )
        change = then if redo else now
        redone = await self._events(change) if redo else ()
        event = history.rewind(record.fight, then.fight, change, self._call.caller, redone=redone)
        if not redo and now.replay and then.replay and now.replay.base == then.replay.base:
            event = replace(event, fixable=then.token)
        after = replace(self._moved(then.fight, {"history", End.kind}), head=head)
        return Commit(call=self._call, before=record, after=after, events=(event,), redone=redo)

    async def fix(self, drawn: Drawn, correction: Correction) -> Commit:
        step, replay, base = await self.fixable(drawn)
        scene = self.scene(base.fight, replay)
        history.fix(scene, step, replay, correction)
        scene.stamps.add(End.kind)  # the fight may no longer be decided
        return self._commit(scene, base=replay.base)

    async def fixable(self, drawn: Drawn) -> tuple[Step, Replay, Step]:
        """The latest change, how to replay it, and the step that it started from."""
        step = await self.latest(drawn)
        base = await self._step(step.replay.base) if step and step.replay else None
        if not (step and step.replay and base):
            raise UserError("That attack can no longer be fixed.", "/undo")
        history.must_own(self._record.fight, step, self._call.caller, "fix")
        return step, step.replay, base

    async def latest(self, drawn: Drawn | None) -> Step | None:
        """The step in force, which must be the one that the button was drawn for."""
        step = await self._step(self._record.head)
        if drawn:
            must_be_current(self._record, drawn, even_if_over=True)
            if step is None or step.token != drawn.revision:
                raise UserError(
                    "This button is spent: it is not on the latest change's card. "
                    "/undo takes changes back one at a time.",
                    "/undo",
                )
        return step

    def refusal(self, choices: tuple[Action, ...]) -> Commit:
        offers = (choices[:_CHOICES],) if choices else ()
        return Commit(call=self._call, before=self._record, after=self._seen(), offers=offers)

    async def _step(self, position: int) -> Step | None:
        place, encounter = self._call.place, self._record.encounter
        return await self._database.read(fights.step, place, encounter, position)

    async def _events(self, step: Step) -> tuple[Event, ...]:
        place, encounter = self._call.place, self._record.encounter
        return (await self._database.read(fights.log, place, encounter, 1, step.change))[0].events

    async def _last_cast(self) -> Fight | None:
        if self._record.fight.combatants:
            return self._record.fight
        earlier = await self._database.read(fights.last_cast, self._call.place)
        return earlier[1] if earlier else None

    def _commit(self, scene: Scene, base: int) -> Commit:
        call, before, events = self._call, self._record, tuple(scene.events)
        commit = Commit(
            call=call,
            before=before,
            after=self._seen(),
            events=events,
            offers=tuple((action,) for action in scene.offers),
        )
        # A roll alone changes nothing, but belongs in the log of a fight that is going on.
        witnessed = not before.fight.over and any(isinstance(e, Attacked) for e in events)
        if not (scene.changed or scene.opening or witnessed):
            return commit
        after = replace(self._moved(scene.fight, scene.stamps), next_id=scene.next_id)
        if scene.opening:
            after = replace(after, encounter=call.interaction, head=0, stamps={}, tracker=None)
        if not scene.changed:
            return replace(commit, after=after, opening=scene.opening)
        attack = scene.replay
        step = Step(
            fight=scene.fight,
            change=after.revision,
            token=after.revision,
            author=call.caller.id,
            gist=history.gist(scene),
            replay=Replay(attack, scene.draws, base) if isinstance(attack, Attack) else None,
        )
        return replace(
            commit, after=replace(after, head=after.head + 1), opening=scene.opening, step=step
        )

    def _seen(self) -> Record:
        return replace(self._record, newest=max(self._record.newest, self._call.interaction))

    def _moved(self, fight: Fight, stamps: set[str]) -> Record:
        record, revision = self._seen(), self._record.revision + 1
        if (fight.round, fight.turn) != (record.fight.round, record.fight.turn):
            stamps = stamps | {"turn"}
        return replace(
            record,
            fight=fight,
            revision=revision,
            stamps=record.stamps | dict.fromkeys(stamps, revision),
            active_at=self._call.at,
        )


def must_be_current(record: Record, drawn: Drawn, *, even_if_over: bool = False) -> None:
    if drawn.encounter != record.encounter or drawn.revision > record.revision:
        raise UserError("This button is from an earlier fight.", "/encounter show")
    if record.fight.over and not even_if_over:
        raise UserError("That fight is over.", "/encounter start rematch:True")
