"""A playtest's card, from its first progress to its result, and that card's buttons."""

import asyncio
from dataclasses import replace
from typing import assert_never

from bot.cards.card import Card
from bot.cards.controls import PlaytestVerb
from bot.cards.replies.archive import summary_card
from bot.cards.replies.playtests import details_card, failed_card, progress_card, result_card
from bot.cards.report import report_of
from bot.play.playtests import Asked, Playtests
from bot.ui.reply import Reply


async def run(playtests: Playtests, reply: Reply, asked: Asked) -> Card | None:
    """Gives the result, if the card that showed its progress could not be made into it."""
    playtest, waiting = await playtests.start(reply.call, asked), playtests.waiting
    shown = None
    try:
        shown = await reply.send(progress_card(playtest))
        editable = True
        while await waiting(playtest.run.goes_on()):
            editable = editable and await reply.rewrite(shown, progress_card(playtest))
        card = await asyncio.to_thread(result_card, playtest, pictures=reply.can_attach)
    except Exception:
        await reply.rewrite(shown, failed_card(playtest, "This playtest failed."))
        raise
    finally:
        playtest.run.stop("stop")
    return None if await reply.rewrite(shown, card) else card


async def press(playtests: Playtests, reply: Reply, control: tuple[str, ...]) -> Card | None:
    call, verb, (id_, *args) = reply.call, PlaytestVerb(control[0]), map(int, control[1:])
    match verb:
        case PlaytestVerb.STOP:
            playtests.stop(call, id_)
            await reply.defer()  # the run itself redraws the card
        case PlaytestVerb.DETAILS:
            findings = playtests.findings(call, id_)
            card = await asyncio.to_thread(details_card, findings, id_, args[0] if args else 0)
            await (reply.update(card) if args else reply.send(card))
        case PlaytestVerb.TYPICAL:
            findings = playtests.findings(call, id_)
            reply.slow = True
            await reply.defer()
            view = await playtests.typical(call, findings, args[0])
            report = await asyncio.to_thread(report_of, view, reply.interaction.filesize_limit)
            card = summary_card(report, attach=reply.can_attach)
            above = f"A typical game of {view.game.title}, played by a bot · {card.above}"
            return replace(card, above=above, private=True)
        case _:
            assert_never(verb)
    return None
