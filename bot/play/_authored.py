"""What keeping a server's games and keeping its missions have in common."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.errors import UserError
from bot.play.referee import Referee
from bot.play.results import Answered, KeptText
from bot.play.uploads import Uploads
from bot.store import authored
from bot.store.bounds import Quota
from bot.store.database import Database
from bot.store.records import Call, GameDraft, MissionDraft, Stale


class Authored:
    _kind: authored.Kind

    def __init__(self, database: Database, referee: Referee, uploads: Uploads) -> None:
        self._database = database
        self._referee = referee
        self._shelf = referee.shelf
        self._uploads = uploads
        self._quota = Quota()  # for the drafts that buttons hold

    def must_be_free_to_delete(self, call: Call, listing: authored.Listed) -> None:
        self._kind.must_be_free_to_delete(call, listing)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            yield
        except Stale:
            raise Answered from None
        finally:
            self._shelf.reread()

    async def _keeping(
        self, call: Call, draft: GameDraft | MissionDraft, refusal: UserError
    ) -> UserError:
        """The refusal, with the draft kept for a box, since closing one throws its text away."""
        try:
            added = await self._database.write(authored.hold, call, draft, self._quota.room(call))
        except Stale:
            raise Answered from None
        except UserError:
            return refusal
        self._quota.spend(call, added)
        return KeptText(refusal.message, *refusal.examples)
