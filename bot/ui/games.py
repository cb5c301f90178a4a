"""What `/game` and its buttons share."""

import asyncio
from typing import Any, assert_never

from bot.cards.card import Card
from bot.cards.controls import GameVerb, game_control
from bot.cards.replies.games import delete_question, saving_card, show_card
from bot.cards.replies.notices import notice_card
from bot.fight.games.game import Game
from bot.fight.requests.encounter import Start
from bot.store.authored import mark
from bot.store.games import Listing
from bot.store.records import GameDraft
from bot.ui.boxes import game_box, typed_in
from bot.ui.reply import Reply
from bot.ui.responder import Responder


async def open_box(responder: Responder, reply: Reply, listing: Listing | None) -> None:
    draft = await responder.games.to_edit(reply.call, listing)
    again = game_control(GameVerb.EDIT, *[mark(listing.key)] if listing else ())
    await reply.open(game_box(draft), again)


async def save(responder: Responder, reply: Reply, source: str, *box: str) -> Card:
    """`box` is what the id of the box that it was typed in carries."""
    saving = await responder.games.save(reply.call, GameDraft(source, *box))
    return saving_card(saving, reply.call.interaction)


async def explain(responder: Responder, reply: Reply, game: Game, page: int = 0) -> Card:
    listed = await responder.games.listings(reply.call)
    listing = next((one for one in listed if one.key == game.key), None)
    return await asyncio.to_thread(show_card, game, listing, reply.call.caller.id, page)


async def press(
    responder: Responder, reply: Reply, control: tuple[str, ...], data: dict[str, Any]
) -> Card | None:
    games, call, verb, args = responder.games, reply.call, GameVerb(control[0]), control[1:]
    match verb:
        case GameVerb.START:
            await responder.act(reply, Start(game=(await games.marked(call, args[0])).key))
        case GameVerb.SHOW:
            game = await responder.referee.game(call)
            if mark(game.id) != args[1]:
                game = await games.game(await games.marked(call, args[0]))
            await reply.update(await explain(responder, reply, game, int(args[2])))
        case GameVerb.EDIT:
            await open_box(responder, reply, await games.marked(call, args[0]) if args else None)
        case GameVerb.AGAIN:
            await reply.open(game_box(await games.held(call, int(args[0]))))
        case GameVerb.TEXT:
            reply.slow = True
            await reply.defer()
            return await save(responder, reply, typed_in(data), *args)
        case GameVerb.SAVE:
            saving = await games.confirm(call, int(args[0]), args[1], keep_both=args[2] == "1")
            await reply.update(saving_card(saving, call.interaction))
        case GameVerb.DELETE:
            listing = await games.marked(call, args[0])
            if mark(listing.id) == args[1]:
                await games.delete(call, listing)
                await reply.update(notice_card(f"Deleted {listing.title}"))
            else:  # it has changed since they were asked
                games.must_be_free_to_delete(call, listing)
                await reply.update(delete_question(listing))
        case _:
            assert_never(verb)
    return None
