"""What `/mission` and its buttons share."""

from typing import Any, assert_never

from bot.cards.card import Card
from bot.cards.replies.missions import (
    MissionVerb,
    delete_question,
    mission_control,
    mistake_card,
    saving_card,
)
from bot.cards.replies.notices import notice_card
from bot.fight.missions.saving import Heading
from bot.fight.missions.start import StartMission
from bot.play.results import ButtonOrigin, KeptText
from bot.store.authored import mark
from bot.store.missions import Outcome
from bot.ui.boxes import fields_in, mission_box
from bot.ui.reply import Reply
from bot.ui.responder import Responder


async def open_box(responder: Responder, reply: Reply, name: str | None = None) -> None:
    draft = await responder.missions.to_type(reply.call, name)
    await reply.open(mission_box(draft), mission_control(MissionVerb.BOX))


def saved(reply: Reply, outcome: Outcome, *, typed: bool = False) -> Card:
    call = reply.call
    return saving_card(outcome, call.interaction, on_a_server=bool(call.place.guild), typed=typed)


async def press(
    responder: Responder,
    reply: Reply,
    origin: ButtonOrigin,
    control: tuple[str, ...],
    data: dict[str, Any],
) -> Card | None:
    missions, call = responder.missions, reply.call
    verb, args = MissionVerb(control[0]), control[1:]
    match verb:
        case MissionVerb.START | MissionVerb.MENU:
            listing = await missions.marked(call, data.get("values", args)[0])
            await responder.act(reply, StartMission(name=listing.title))
        case MissionVerb.BOX:
            await open_box(responder, reply)
        case MissionVerb.AGAIN:
            await reply.open(mission_box(await missions.held(call, int(args[0]))))
        case MissionVerb.TEXT:
            try:
                outcome = await missions.save_fight(call, origin, Heading(**fields_in(data)))
            except KeptText as refusal:
                return mistake_card(refusal, call.interaction)
            return saved(reply, outcome, typed=True)
        case MissionVerb.SAVE:
            await reply.update(saved(reply, await missions.confirm(call, int(args[0]), args[1])))
        case MissionVerb.DELETE:
            listing = await missions.marked(call, args[0])
            if mark(listing.id) == args[1]:
                await missions.delete(call, listing)
                await reply.update(notice_card(f"Deleted {listing.title}"))
            else:  # it has changed since they were asked
                missions.must_be_free_to_delete(call, listing)
                await reply.update(delete_question(listing, call.caller.id))
        case _:
            assert_never(verb)
    return None
