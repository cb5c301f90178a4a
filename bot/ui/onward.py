"""The buttons of a briefing and of a fight's last card."""

from typing import Any, assert_never

from bot.cards.card import Card
from bot.cards.channel.missions import own_rosters_card
from bot.cards.controls import MORE, OnwardVerb
from bot.cards.parts.onward import OWN
from bot.cards.replies.rosters import saving_card
from bot.fight.games import next_game
from bot.fight.missions.onward import NextMission, PlayAgain, mission_after
from bot.fight.missions.posse import BringPosse, GiveToBot, Rest
from bot.play.results import ButtonOrigin
from bot.ui.reply import Reply
from bot.ui.responder import Responder


async def press(
    responder: Responder,
    reply: Reply,
    origin: ButtonOrigin,
    control: tuple[str, ...],
    data: dict[str, Any],
) -> Card | None:
    call, verb, args = reply.call, OnwardVerb(control[0]), [*map(int, control[1:])]
    match verb:
        case OnwardVerb.AGAIN | OnwardVerb.FIGHT:
            await responder.act(reply, PlayAgain(wounds=verb is OnwardVerb.FIGHT), origin)
        case OnwardVerb.MISSION:
            fight = (await responder.referee.look(call.place)).view().fight
            game = next_game(fight, await responder.referee.games(call))
            name = mission_after(fight, game, await responder.missions.playable(call, game))
            await responder.act(reply, NextMission(name=name), origin)
        case OnwardVerb.REPORT:
            return await responder.show_report(reply, origin.fight_id)
        case OnwardVerb.SAVE:
            saving = await responder.rosters.save_as_deployed(call, origin.fight_id, args[0])
            return saving_card(saving, call.interaction)
        case OnwardVerb.BOT:
            await responder.act(reply, GiveToBot(combatant=args[0]), origin)
        case OnwardVerb.REST:
            await responder.act(reply, Rest(), origin)
        case OnwardVerb.POSSE:
            await _choose_a_posse(responder, reply, origin, args[0], data["values"][0])
        case _:
            assert_never(verb)
    return None


async def _choose_a_posse(
    responder: Responder, reply: Reply, origin: ButtonOrigin, page: int, choice: str
) -> None:
    """Everyone sees the briefing's menu, so the presser's own rosters come in a private one."""
    call, rosters = reply.call, responder.rosters
    view = (await responder.referee.look(call.place, origin)).view(call.caller.id)
    if choice in (OWN, MORE):
        own = (await rosters.listed(call)).own
        await reply.update(own_rosters_card(view, own, page + (choice == MORE)))
        return
    posse = await rosters.posse(call, await rosters.name_of(call, int(choice)))
    await responder.act(reply, BringPosse(posse=posse), origin)
