"""What changes nothing, and has both a command and a button: odds, sheets and reports."""

import asyncio

from bot.cards.archive import summary_card
from bot.cards.card import Card
from bot.cards.notices import odds_question, sheet_question
from bot.cards.odds import odds_card
from bot.cards.report import Format, report_of
from bot.cards.tracker import sheet_card
from bot.encounter.actions.attack import Attack
from bot.encounter.attacks.forecast import forecast
from bot.encounter.finding import which_one
from bot.encounter.scene import Question, Ref
from bot.errors import AmbiguousName
from bot.ui._wire import typed_command
from bot.ui.reply import Reply
from bot.ui.responder import Responder


async def show_odds(responder: Responder, reply: Reply, attack: Attack, *, share: bool) -> Card:
    try:
        chances = forecast(await responder.referee.scratch(reply.call), attack, shared=share)
    except (AmbiguousName, Question) as error:
        question = which_one(attack, error) if isinstance(error, AmbiguousName) else error
        offered = await responder.referee.keep_choices(reply.call, question)
        command = typed_command(reply.interaction)
        return odds_question(offered, reply.call.interaction, command, share=share)
    return odds_card(chances, pictures=reply.can_attach, private=not share)


async def show_sheet(responder: Responder, reply: Reply, combatant: Ref) -> Card | None:
    result = await responder.referee.look(reply.call.place)
    try:
        await responder.show(reply, result, lambda view: sheet_card(view, combatant))
    except AmbiguousName as unclear:
        return sheet_question(result.view(), unclear, typed_command(reply.interaction))
    return None


async def show_report(
    responder: Responder, reply: Reply, fight_id: int | None, format: Format | None = None
) -> Card:
    await reply.defer()
    result = await responder.referee.story(reply.call.place, fight_id)
    most = reply.interaction.filesize_limit
    report = await asyncio.to_thread(lambda: report_of(result.view(), most, format))
    return summary_card(report, attach=reply.can_attach)
