"""Where every interaction is received: the one error handler, and the one way out."""

import asyncio
import logging
import secrets
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.cards.card import Card
from bot.cards.channel.by_post import with_pings
from bot.cards.channel.results import result_card
from bot.cards.channel.rolls import roll_card
from bot.cards.channel.tracker import sheet_card, tracker_card
from bot.cards.menus.moving import move_card
from bot.cards.menus.odds import odds_card
from bot.cards.replies.archive import summary_card
from bot.cards.replies.notices import fault_card, odds_question, refusal_card, sheet_question
from bot.cards.report import Format, report_of
from bot.errors import AmbiguousName, UserError
from bot.fight.events import Decided, MapChanged, ProgramsRan, Rolled, TurnPassed, news
from bot.fight.queries.view import View
from bot.fight.requests.attack import Attack
from bot.fight.requests.odds import forecast
from bot.fight.steps.change import NeedsSquare, Question, Ref, Request
from bot.fight.steps.finding import which_one
from bot.play.archive import Archive
from bot.play.games import ServerGames
from bot.play.missions import ServerMissions
from bot.play.playtests import Playtests
from bot.play.posts import Posts
from bot.play.referee import Referee
from bot.play.results import Answered, ButtonOrigin, RequestResult
from bot.play.retention import Retention
from bot.play.rosters import Rosters
from bot.play.uploads import Uploads
from bot.rules.dice import Dice
from bot.store.database import Database
from bot.ui import briefings
from bot.ui._flood import Allowance
from bot.ui._tracker import LiveTracker
from bot.ui._wire import typed_command
from bot.ui.reminders import Reminders
from bot.ui.reply import Reply

_log = logging.getLogger(__name__)

_REMEMBERED = 5_000
# With more interactions than this under way, requests are deferred, then let in a few at a time.
_CROWD, _AT_A_TIME = 32, 3
_HOLD_SECONDS = 0.2  # after this, one that is stuck no longer keeps the next waiting

Work = Callable[[Reply], Awaitable[Card | None]]


class Responder:
    """`paced` turns on the flood limit and the spacing of tracker edits."""

    def __init__(
        self, client: discord.AutoShardedClient, database: Database, dice: Dice, *, paced: bool
    ) -> None:
        self.referee = referee = Referee(database, dice)
        self.uploads = Uploads()
        self.rosters = Rosters(database, referee, self.uploads)
        self.games = ServerGames(database, referee, self.uploads)
        self.missions = ServerMissions(database, referee, self.uploads)
        self.playtests = Playtests(referee, self.rosters, self.games)
        self.retention = Retention(database, referee)
        self.archive = Archive(database, referee.shelf)
        self.reminders = Reminders(client, Posts(database, referee))
        self._tracker = LiveTracker(client, referee, lambda: self._under_way > _CROWD, paced=paced)
        self._limited_until: dict[int, float] = {}
        self._commands = Allowance(burst=30, rate=2) if paced else None
        self._keystrokes = Allowance(burst=100, rate=15) if paced else None
        # The store has no receipt for one that was turned away, or that the disk had no room for.
        self._received: OrderedDict[int, None] = OrderedDict()
        self._under_way = 0
        self._crowd = asyncio.Semaphore(_AT_A_TIME)
        self._closing = False

    async def answer(
        self, interaction: discord.Interaction, work: Work, *, private: bool = False
    ) -> None:
        """Do the work and send the card that it gives, if any, or else say what went wrong."""
        if interaction.id in self._received:
            return
        self._received[interaction.id] = None
        if len(self._received) > _REMEMBERED:
            self._received.popitem(last=False)
        reply = Reply(interaction, self._limited_until, private=private)
        self.referee.presence.note(reply.call)
        self._under_way += 1
        try:
            await self._attempt(reply, work)
        except Exception:
            reference = secrets.token_hex(4)
            _log.exception("Reference %s: interaction %s failed", reference, interaction.id)
            with suppress(discord.HTTPException):
                await reply.send(fault_card(reference, saved=reply.saved))
        finally:
            await reply.settle()
            self._under_way -= 1

    async def play(
        self, interaction: discord.Interaction, request: Request, *, private: bool = False
    ) -> None:
        await self.answer(interaction, partial(self.act, request=request), private=private)

    async def act(self, reply: Reply, request: Request, origin: ButtonOrigin | None = None) -> None:
        """In a crowd, acknowledging everyone within Discord's three seconds comes first."""

        async def work() -> None:
            await self.announce(reply, await self.referee.play(reply.call, request, origin))

        reply.slow = request.slow
        if self._under_way <= _CROWD:
            await work()
            return
        await reply.defer()
        async with self._crowd:
            await asyncio.wait([working := asyncio.create_task(work())], timeout=_HOLD_SECONDS)
        await working

    async def announce(self, reply: Reply, result: RequestResult) -> None:
        """Show a result that has been committed, then let the tracker catch up."""
        reply.saved, reply.repeated = True, result.repeated
        view = result.view()

        def draw(seen: View) -> Card:
            return with_pings(result_card(seen, pictures=reply.can_attach), seen, result.waits)

        sent = None
        try:
            if isinstance(roll := view.events[0], Rolled):
                await reply.send(roll_card(roll, reply.call.interaction, attach=reply.can_attach))
            else:
                sent = await self.show(reply, result, draw)
        finally:
            if (result.changed or result.repeated) and (view.fight.round or result.tracker):
                self._tracker.touch(reply, afresh=result.changed and _moves_tracker(view))
            if result.reminds:
                self.reminders.expect(result.reminds)
        await briefings.rate(self.playtests, reply, view, sent, draw)

    async def show(
        self, reply: Reply, result: RequestResult, draw: Callable[[View], Card]
    ) -> int | None:
        """Send the channel its card, and the caller any hidden numbers that they may see."""
        public, own = result.view(), result.view(reply.call.caller.id)
        slow = any(isinstance(event, MapChanged | ProgramsRan) for event in public.events)
        card = await asyncio.to_thread(draw, public) if slow else draw(public)
        if own is public or (full := draw(own)).lines == card.lines:
            return await reply.send(card)
        if full.private:
            return await reply.send(full)
        full = in_private(full)
        # Anyone can open a public reply to read the options that were typed, but not what follows.
        if reply.pressed:
            posted = await reply.send(card)
            await reply.send(full)
            return posted
        await reply.send(full)
        return await reply.send(card)

    async def post_tracker(self, reply: Reply, page: int | None) -> None:
        result = await self.referee.look(reply.call.place)
        posted = await self.show(
            reply, result, partial(tracker_card, page=page, pictures=reply.can_attach)
        )
        view = result.view()
        if posted and page is None and not view.fight.over:
            with suppress(UserError):
                await self._tracker.adopt(reply, view.fight_id, view.revision, posted)

    async def offer_moves(self, reply: Reply, mover: int, *, run: bool = False) -> None:
        """Open the Move menu, for a caller who may run this combatant."""
        view = (await self.referee.look(reply.call.place)).view(reply.call.caller.id)
        card = await asyncio.to_thread(move_card, view, mover, run=run, pictures=reply.can_attach)
        await reply.update(card)

    async def show_odds(self, reply: Reply, attack: Attack, *, share: bool) -> Card:
        try:
            change = await self.referee.scratch(reply.call)
            if attack.names_a_game:
                change.games = await self.referee.games(reply.call)
            chances = await asyncio.to_thread(forecast, change, attack, shared=share)
        except (AmbiguousName, Question) as error:
            question = which_one(attack, error) if isinstance(error, AmbiguousName) else error
            saved_choices = await self.referee.keep_choices(reply.call, question)
            command = typed_command(reply.interaction)
            return odds_question(saved_choices, reply.call.interaction, command, share=share)
        pictures = reply.can_attach
        return await asyncio.to_thread(odds_card, chances, pictures=pictures, private=not share)

    async def show_sheet(self, reply: Reply, combatant: Ref) -> Card | None:
        result = await self.referee.look(reply.call.place)
        try:
            await self.show(reply, result, lambda view: sheet_card(view, combatant))
        except AmbiguousName as unclear:
            return sheet_question(result.view(), unclear, typed_command(reply.interaction))
        return None

    async def show_report(
        self, reply: Reply, fight_id: int | None, format: Format | None = None
    ) -> Card:
        await reply.defer()
        result = await self.referee.story(reply.call.place, fight_id)
        most = reply.interaction.filesize_limit
        report = await asyncio.to_thread(lambda: report_of(result.view(), most, format))
        return summary_card(report, attach=reply.can_attach)

    def may_suggest(self, user: int) -> bool:
        return not self._closing and (self._keystrokes is None or self._keystrokes.take(user))

    async def close(self) -> None:
        """Let the replies under way finish, within reason."""
        self._closing = True
        self.playtests.close()
        for _ in range(120):
            if not self._under_way:
                break
            await asyncio.sleep(0.05)
        await asyncio.gather(self._tracker.close(), self.reminders.close())

    async def _attempt(self, reply: Reply, work: Work) -> None:
        try:
            if self._closing:
                raise UserError("The bot is restarting. Try again in a moment.")
            if self._commands and not self._commands.take(reply.call.caller.id):
                raise UserError("That is too fast. Wait a second, then try again.")
            card = await work(reply)
        except Answered:
            return
        except NeedsSquare as asked:
            await self.offer_moves(reply, asked.mover, run=asked.run)
            return
        except UserError as refusal:
            if reply.saved:
                raise
            card = refusal_card(refusal, reply.call.interaction, typed_command(reply.interaction))
        if card:
            await reply.send(card)


def _moves_tracker(view: View) -> bool:
    """A new round posts it afresh. But on a phone that would push all that the AIs did out of
    sight, and it would cover End the fight, which it doesn't have."""
    if any(isinstance(event, ProgramsRan | Decided) for event in view.events):
        return False
    return any(isinstance(event, TurnPassed) and event.new_round for event in news(view.events))


def in_private(card: Card) -> Card:
    footer = "With the hidden numbers. Only you can see this."
    return replace(card, private=True, rows=(), content="", pings=(), footer=footer)
