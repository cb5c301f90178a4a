"""The pings and reminders that the bot posts by itself: which are due, and which have been sent."""

from collections.abc import Collection
from typing import NamedTuple

from bot.play.archive import Waiting, waiting_in
from bot.play.referee import Referee
from bot.store import people
from bot.store.database import Database
from bot.store.records import Place

RETRY_SECONDS = 60


class Post(NamedTuple):
    """For the people that one fight is waiting for."""

    place: Place
    due: list[people.Due]
    waiting: dict[int, Waiting]

    @property
    def reminder(self) -> bool:
        return any(one.reminder for one in self.due)


class Posts:
    def __init__(self, database: Database, referee: Referee) -> None:
        self._database = database
        self._presence = referee.presence
        self._shelf = referee.shelf

    async def next_due(self, shards: Collection[int], count: int) -> float | None:
        return await self._database.read(people.next_due, shards, count)

    async def take(self, shards: Collection[int], count: int, now: float) -> Post | None:
        """One channel's post, if one is to be made. It falls due again unless it is `sent`."""
        write = self._database.write
        if not (claimed := await write(people.claim_due, shards, count, now, now + RETRY_SECONDS)):
            return None
        place, due = claimed[0], []
        waiting = await waiting_in(self._database, self._shelf, place)
        for one in claimed[1]:
            if one.user not in waiting:
                await write(people.mark_sent, place, [one])
                continue
            quiet = self._presence.quiet_from(place, [one.user, *waiting[one.user].wait.after])
            if one.reminder or quiet <= now:
                due.append(one)
            else:
                await write(people.postpone, place, [one.user], quiet)
        return Post(place, due, {one.user: waiting[one.user] for one in due}) if due else None

    async def sent(self, post: Post) -> None:
        await self._database.write(people.mark_sent, post.place, post.due)
