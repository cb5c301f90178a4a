"""Buttons, menus and the paste box, routed by their ids onto the same paths as commands."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Any, assert_never, cast

import discord

from bot.cards.card import Card
from bot.cards.channel.by_post import catch_up_card
from bot.cards.channel.results import result_card
from bot.cards.channel.tracker import tracker_card
from bot.cards.controls import MORE, Control, Lineup, Verb, control_id, read_control
from bot.cards.menus import lineups, panels
from bot.cards.menus.moving import NAME_A_SQUARE, chosen_move
from bot.cards.replies.notices import forgotten_card, notice_card
from bot.cards.replies.rosters import saving_card
from bot.errors import UserError
from bot.fight.games.game import Game
from bot.fight.history import Correction, corrected
from bot.fight.missions.start import Take
from bot.fight.programs.auto import RunPrograms
from bot.fight.queries.view import View
from bot.fight.requests.act import Act
from bot.fight.requests.attack import Attack
from bot.fight.requests.disengage import Disengage
from bot.fight.requests.ending import End
from bot.fight.requests.initiative import NextTurn, RollInitiative
from bot.fight.requests.maps import PasteMap
from bot.fight.requests.move import Move
from bot.fight.requests.odds import Forecast, Glimpse, forecast, glimpse
from bot.fight.requests.paste import Paste
from bot.fight.requests.reload import Reload
from bot.fight.state import Combatant
from bot.fight.steps.finding import require_controlled
from bot.play.retention import Scope
from bot.ui import games, missions, onward, playtests
from bot.ui.boxes import ROOM, map_box, paste_box, roster_box, square_box, typed_in, wounds_box
from bot.ui.reply import Reply
from bot.ui.responder import Responder, in_private

_CONFIRMATION_SECONDS = 15 * 60


async def route(responder: Responder, interaction: discord.Interaction) -> None:
    """Handle a component or a modal."""
    data = cast("dict[str, Any]", interaction.data)
    control = read_control(data["custom_id"])

    async def work(reply: Reply) -> Card | None:
        if control is None:
            raise UserError("This version of the bot doesn't know that button.", "/encounter show")
        return await _Press(responder, reply, control, data).run()

    private = control is not None and control.verb in (Verb.GAME, Verb.MISSIONS, Verb.PLAYTEST)
    await responder.answer(interaction, work, private=private)


class _Press:
    def __init__(
        self, responder: Responder, reply: Reply, control: Control, data: dict[str, Any]
    ) -> None:
        self._responder = responder
        self._referee = responder.referee
        self._reply = reply
        self._call = reply.call
        self._verb, self._origin, self._args = control.verb, control.origin, control.args
        self._data = data
        self._play = partial(responder.act, reply, origin=control.origin)
        self._announce = partial(responder.announce, reply)

    async def run(self) -> Card | None:
        referee, call, origin, args = self._referee, self._call, self._origin, self._args
        rosters = self._responder.rosters
        match self._verb:
            case Verb.NEXT:
                await self._play(NextTurn())
            case Verb.ORDER:
                await self._play(RollInitiative())
            case Verb.AUTO:
                await self._play(RunPrograms())
            case Verb.TAKE:
                await self._play(Take(combatant=int(args[0])))
            case Verb.END:
                await self._play(End(winner=int(args[0]) if args else None))
            case Verb.ACT:
                await self._play(Act(combatant=int(args[0]), action=args[1]))
            case Verb.RELOAD:
                await self._play(Reload(combatant=int(args[0]), weapon=int(args[1]) or None))
            case Verb.DISENGAGE:
                await self._play(Disengage(combatant=int(args[0])))
            case Verb.PASTE:
                await self._play(Paste(text=typed_in(self._data)))
            case Verb.MAP:
                await self._play(PasteMap(text=typed_in(self._data)))
            case Verb.MAP_BOX:
                await self._reply.open(map_box())
            case Verb.MOVE:
                await self._view_as(int(args[0]))  # refuses one who may not run it
                await self._responder.offer_moves(self._reply, int(args[0]))
            case Verb.GO if self._data["values"] != [NAME_A_SQUARE]:
                await self._play(chosen_move(int(args[0]), self._data["values"][0]))
            case Verb.GO | Verb.BOX:
                again = control_id(Verb.BOX, origin, *args)
                await self._reply.open(square_box(origin, *args), again)
            case Verb.SQUARE:
                to = typed_in(self._data)
                await self._play(Move(combatant=int(args[0]), to=to, run=args[1] == "1"))
            case Verb.ROLL:
                await self._roll(Lineup.read(args))
            case Verb.UNDO | Verb.REDO:
                redo = self._verb is Verb.REDO
                await self._announce(await referee.rewind(call, redo=redo, origin=origin))
            case Verb.SAVED:
                await self._announce(await referee.take_up(call, origin, *map(int, args)))
            case Verb.OPEN:
                await self._open(int(args[0]))
            case Verb.FIX:
                view, asks = await self._view_to_fix()
                await self._panel(view, lineups.lineup_to_fix(view), asks=asks)
            case Verb.GRANT:
                await self._announce(await referee.grant(call, origin))
            case Verb.CATCH_UP:
                await self._reply.update(await self._catch_up())
            case Verb.REPORT:
                return await self._responder.show_report(self._reply, int(self._data["values"][0]))
            case Verb.WOUNDS:
                name = await rosters.usual_name(call, origin.fight_id)
                await self._reply.open(wounds_box(origin, name))
            case Verb.KEEP:
                name = typed_in(self._data)
                saving = await rosters.save(call, name, wounds=True, fight_id=origin.fight_id)
                return saving_card(saving, call.interaction)
            case Verb.EDIT:
                name = await rosters.name_of(call, int(args[0]))
                await self._reply.open(roster_box(*await rosters.as_text(call, name, ROOM)))
            case Verb.REWRITE:
                saving = await rosters.rewrite(call, int(args[0]), typed_in(self._data))
                return saving_card(saving, call.interaction)
            case Verb.SWAP:
                saving = await rosters.swap(call, *map(int, args))
                await self._reply.update(saving_card(saving, call.interaction))
            case Verb.RIVALS:
                await self._play(await rosters.rivalry(call, origin, int(args[0])))
            case Verb.TARGET | Verb.WEAPON | Verb.MODIFIERS:
                await self._choose(Lineup.read(args))
            case Verb.MEMBER:
                await self._reply.update(await self._member(int(args[0])))
            case Verb.PAGE:
                view = await self._view()
                page = tracker_card(view, int(args[0]), pictures=self._reply.can_attach)
                await self._reply.update(replace(page, private=True))
            case Verb.FULL:
                return await self._full_card()
            case Verb.ODDS:
                return await self._chosen_odds(*map(int, args))
            case Verb.SHEET:
                await self._view()  # refuses a button of an earlier fight
                return await self._responder.show_sheet(self._reply, int(args[0]))
            case Verb.REPASTE:
                await self._reply.open(await self._box_again(int(args[0])))
            case Verb.GAME:
                return await games.press(self._responder, self._reply, args, self._data)
            case Verb.MISSIONS:
                return await missions.press(self._responder, self._reply, origin, args, self._data)
            case Verb.PLAYTEST:
                return await playtests.press(self._responder.playtests, self._reply, args)
            case Verb.ONWARD:
                return await onward.press(self._responder, self._reply, origin, args, self._data)
            case Verb.FORGET:
                await self._forget(cast("Scope", args[0]))
            case Verb.CANCEL:
                await self._reply.update(notice_card("Cancelled"))
            case _:
                assert_never(self._verb)
        return None

    async def _roll(self, lineup: Lineup) -> None:
        game = await self._game()
        if lineup.fixing:
            correction = _correction(lineup, game)
            await self._announce(await self._referee.fix(self._call, self._origin, correction))
        else:
            await self._play(_attack(lineup, game))

    async def _open(self, combatant: int) -> None:
        view = await self._view_as(combatant)
        if lineup := lineups.usual_lineup(view, combatant):
            await self._panel(view, lineup)
        else:
            await self._reply.update(panels.member_card(view, combatant))

    async def _box_again(self, refused: int) -> discord.ui.Modal:
        request = next(iter(await self._referee.saved_choices(self._call, refused)), None)
        if isinstance(request, PasteMap):
            return map_box(request.text)
        if isinstance(request, Paste) and request.roster:
            return roster_box(request.roster, request.text)
        return paste_box(await self._game(), request.text if isinstance(request, Paste) else None)

    async def _game(self) -> Game:
        return (await self._referee.look(self._call.place)).view().game

    async def _view(self) -> View:
        return (await self._referee.look(self._call.place, self._origin)).view(self._call.caller.id)

    async def _view_as(self, combatant: int) -> View:
        """The caller's view, if they may run this combatant."""
        require_controlled(await self._referee.scratch(self._call, self._origin), combatant)
        return await self._view()

    async def _view_to_fix(self) -> tuple[View, bool]:
        """The fight before the attack, and whether the caller may only ask for its Fix."""
        result = await self._referee.before_fix(self._call, self._origin)
        return result.view(self._call.caller.id), result.asks

    async def _choose(self, lineup: Lineup) -> None:
        if lineup.fixing:
            view, asks = await self._view_to_fix()
        else:
            view, asks = await self._view_as(lineup.attacker), False
        chosen = lineups.chosen(view, lineup, self._verb, self._data["values"])
        await self._panel(view, chosen, asks=asks)

    async def _panel(self, view: View, lineup: Lineup, *, asks: bool = False) -> None:
        attacker, target = map(view.fight.combatants.get, (lineup.attacker, lineup.target))

        def unseen(c: Combatant | None) -> bool:
            """An asked-for Fix is lined up as its attacker would, who can't see hidden numbers."""
            return bool(c and (c.veil or (asks and c.hidden)))

        odds = None if unseen(attacker) else await self._odds(lineup, blind=unseen(target))
        await self._reply.update(panels.panel_card(view, lineup, odds, asks=asks))

    async def _catch_up(self) -> Card:
        result = await self._referee.since_their_turn(self._call, origin=self._origin)
        user = self._call.caller.id
        return await asyncio.to_thread(
            catch_up_card,
            result.view(user),
            user,
            result.acted,
            result.waits.get(user),
            pictures=self._reply.can_attach,
        )

    async def _odds(self, lineup: Lineup, *, blind: bool) -> Forecast | Glimpse | UserError:
        if lineup.fixing:
            change, old = await self._referee.scratch_before_fix(self._call, self._origin)
        else:
            change, old = await self._referee.scratch(self._call), None
        try:
            game = change.game
            attack = (
                corrected(change, old, _correction(lineup, game)) if old else _attack(lineup, game)
            )
            if blind:
                return await asyncio.to_thread(glimpse, change, attack)
            return await asyncio.to_thread(forecast, change, attack, shared=False, brief=True)
        except UserError as refusal:
            return refusal

    async def _chosen_odds(self, saved_request: int, choice: int, share: int) -> Card:
        match (await self._referee.saved_choices(self._call, saved_request))[choice : choice + 1]:
            case [Attack() as attack]:
                return await self._responder.show_odds(self._reply, attack, share=bool(share))
        raise UserError("That question is too old. Type /odds again.")

    async def _member(self, page: int) -> Card:
        (value,) = self._args[1:] or self._data["values"]
        if value == MORE:
            return panels.members_card(await self._view(), page + 1)
        return panels.member_card(await self._view_as(int(value)), int(value))

    async def _full_card(self) -> Card:
        result = await self._referee.recall(self._call.place, self._origin)
        own, public = (
            result_card(result.view(reader), pictures=self._reply.can_attach)
            for reader in (self._call.caller.id, None)
        )
        if own.lines == public.lines:
            raise UserError("Only its owner or a GM sees more of a hidden combatant than this.")
        return in_private(own)

    async def _forget(self, scope: Scope) -> None:
        asked = self._reply.interaction.message
        if asked and self._call.at - asked.created_at.timestamp() > _CONFIRMATION_SECONDS:
            raise UserError(
                "That question is too old to act on. Ask again.", f"/forget scope:{scope}"
            )
        purged = await self._responder.retention.forget(self._call, scope)
        self._responder.playtests.forget(self._call, scope)
        card = forgotten_card(scope, purged=purged)
        await (self._reply.update(card) if card.private else self._reply.send(card))


def _attack(lineup: Lineup, game: Game) -> Attack:
    return Attack(
        attacker=lineup.attacker,
        target=lineup.target,
        weapon=lineup.weapon or None,
        range=lineup.range,
        cover=lineup.has("cover") or None,
        charge=lineup.has("charge") or None,
        aim=lineup.has("aim") or None,
        bonus=lineup.bonus or None,
        modifiers=", ".join(lineup.own_modifiers(game)) or None,
    )


def _correction(lineup: Lineup, game: Game) -> Correction:
    return Correction(
        target=lineup.target,
        range=lineup.range,
        cover=lineup.has("cover"),
        charge=lineup.has("charge"),
        modifiers=lineup.own_modifiers(game),
    )
