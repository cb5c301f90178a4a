"""A server's own games, beside those that every place has."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot import limits
from bot.errors import UserError
from bot.fight.games import GAMES, Games, checked_game, key_named, stored_game
from bot.fight.games.file import GameFile
from bot.fight.games.game import Game
from bot.fight.games.starters import small_game, variant_of
from bot.notation.toml_text import read_toml
from bot.play._authored import Authored
from bot.play.capped import capped
from bot.play.uploads import to_send
from bot.store import games, receipts
from bot.store.authored import mark
from bot.store.games import KIND, Listing, Outcome
from bot.store.records import Call, GameDraft


class Saving(NamedTuple):
    game: Game
    outcome: Outcome


def check_size(size: int) -> None:
    limits.check_bytes("A game file", size, limits.GAME_BYTES, "/game edit")


class ServerGames(Authored):
    _kind = KIND

    async def listings(self, call: Call) -> list[Listing]:
        """Those that every place has come first, with no author."""
        everywhere = (Listing(game.key, game.title, game.id, 0) for game in GAMES.values())
        listed = (*everywhere, *await self._shelf.listings(call))
        return list({listing.key: listing for listing in listed}.values())

    async def find(self, call: Call, typed: str) -> Listing:
        listed = {listing.key: listing for listing in await self.listings(call)}
        return listed[key_named(typed, {key: one.title for key, one in listed.items()})]

    async def marked(self, call: Call, key_mark: str) -> Listing:
        """The game that a button names."""
        for listing in await self.listings(call):
            if mark(listing.key) == key_mark:
                return listing
        raise _gone()

    async def game(self, listing: Listing) -> Game:
        if game := await self._shelf.compiled(listing.id):
            return game
        raise UserError(
            f"{listing.title} has a mistake that this version of the bot refuses. Its author can "
            "mend it.",
            f"/game edit name:{listing.key}",
        )

    async def named_or_in_play(self, call: Call, typed: str | None) -> Game:
        if typed is None:
            return await self._referee.game(call)
        return await self.game(await self.find(call, typed))

    async def to_edit(self, call: Call, listing: Listing | None) -> GameDraft:
        """The caller's own text. Of another's game, a variant; of none, a small game."""
        listed = await self.listings(call)
        if listing is None or listing.author != call.caller.id:
            KIND.must_have_room([one for one in listed if one.author], call)
            taken = [name for one in listed for name in (one.key, one.title)]
            base = listing and await self.game(listing)
            return GameDraft(variant_of(base, taken) if base else small_game(taken))
        if (texts := await self._database.read(games.source_and_text, call, listing.key)) is None:
            raise _gone()
        source, text = texts
        if await asyncio.to_thread(_has_lost_its_base, source, text, listed):
            source = text
        return GameDraft(source, edits=mark(listing.key), over=mark(listing.id))

    async def held(self, call: Call, button: int) -> GameDraft:
        if draft := await self._database.read(receipts.held, call, button, GameDraft):
            return draft
        raise KIND.spent_button()

    async def save(self, call: Call, draft: GameDraft) -> Saving:
        """A refusal keeps the text for a box, since closing one throws it away."""
        try:
            playable = await self._shelf.games(call)
            game = await self._uploads.read(call, _game_in, draft.source, playable)
            return await self._put(call, draft, game)
        except UserError as refusal:
            if not 0 < len(draft.source.strip()) <= limits.GAME_IN_A_BOX:
                raise
            raise await self._keeping(call, draft, refusal) from None

    async def confirm(self, call: Call, button: int, over: str, *, keep_both: bool) -> Saving:
        """Save what a question's button holds, in place of the text with the mark `over`."""
        draft = replace(await self.held(call, button), over=over)
        game = await asyncio.to_thread(stored_game, draft.id, draft.text)
        return await self._put(call, draft, game, button, keep_both=keep_both)

    async def delete(self, call: Call, listing: Listing) -> None:
        self.must_be_free_to_delete(call, listing)
        with self._changing():
            await self._database.write(games.delete, call, listing)

    async def _put(
        self, call: Call, draft: GameDraft, game: Game, button: int = 0, *, keep_both: bool = False
    ) -> Saving:
        room = self._quota.room(call)
        with self._changing():
            outcome = await self._database.write(
                games.put, call, draft, game, room, button=button, keep_both=keep_both
            )
        self._quota.spend(call, outcome.added)
        return Saving(game, outcome)


async def _game_in(source: str, playable: Games) -> Game:
    check = partial(checked_game, source, to_send(playable, source.encode()))
    return await capped(check, "a game needs. Make it simpler.")


def _has_lost_its_base(source: str, text: str, listed: list[Listing]) -> bool:
    """A variant takes its base's rosters, which tells the base's key, unless it says otherwise."""
    typed, whole = (read_toml(one, GameFile.model_fields) for one in (source, text))
    keys = [one.key for one in listed]
    return "based_on" in typed and "rosters_of" not in typed and whole["rosters_of"][0] not in keys


def _gone() -> UserError:
    return UserError("That game has been deleted or renamed since.", "/game list")
