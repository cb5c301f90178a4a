"""What games and missions have in common: each is on one server, and belongs to its author."""

from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Protocol

from bot import limits
from bot.errors import UserError
from bot.fight.games import version_of
from bot.store import bounds, receipts
from bot.store.bounds import Share
from bot.store.records import Call, GameDraft, MissionDraft

# With no server, as in a DM, a person has only their own.
HERE = "guild_id = ?1 AND (?1 OR user_id = ?2)"
ONE = f"{HERE} AND key = ?3"


class Listed(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def author(self) -> int:
        """0 if it comes with the bot."""


@dataclass
class Kind:
    """Games or missions: the command's name, and the limits."""

    word: str
    on_a_server: int
    each: int  # of one person's, on one server
    bytes: int  # of one person's, on all servers

    def refusal(self, message: str) -> UserError:
        return UserError(message, f"/{self.word} list")

    def spent_button(self) -> UserError:
        return receipts.spent_button(f"/{self.word} list")

    def just_changed(self, one: Listed) -> UserError:
        return self.refusal(f"{one.title} has just been changed or deleted.")

    def must_have_room(self, listed: Sequence[Listed], call: Call) -> None:
        if len(own := [one for one in listed if one.author == call.caller.id]) >= self.each:
            raise UserError(
                f"You have {self.each} {self.word}s here, which is the limit. Delete one first.",
                f"/{self.word} delete name:{own[0].title}",
            )
        if len(listed) >= self.on_a_server:
            raise self.refusal(
                f"This server has {self.on_a_server} {self.word}s, which is the limit. A "
                f"{self.word}'s author, or someone with Manage Server, can delete one."
            )

    def check_bytes(self, used: int) -> None:
        if used > self.bytes:
            raise self.refusal(
                f"Your {self.word}s on all servers can take {limits.megabytes(self.bytes)}, "
                "and this one would make them more. Delete a big one first."
            )

    def must_be_free_to_delete(self, call: Call, one: Listed) -> None:
        if not one.author:
            raise self.refusal(f"{one.title} comes with the bot, and stays.")
        if not may_delete(call, one):
            raise self.refusal(
                f"Only its author, or someone with Manage Server, can delete {one.title}."
            )

    def name_taken(self, call: Call, other: Listed) -> str:
        has = {0: "The bot has", call.caller.id: "You have"}.get(other.author, "Somebody has")
        return f"{has} a {self.word} called {other.title} here. Give this another name"


def may_delete(call: Call, one: Listed) -> bool:
    return one.author == call.caller.id or bool(one.author and call.caller.manages)


def mark(name: str) -> str:
    """A key or an id, short enough for a button."""
    return version_of(name)[:16]


def here(call: Call) -> tuple[int, int]:
    """The arguments of `HERE`."""
    return call.place.guild, call.caller.id


def hold(db: Connection, call: Call, draft: GameDraft | MissionDraft, room: Share) -> Share:
    """Keep a draft for the buttons of this interaction's reply."""
    receipts.record_once(db, call)
    bounds.check_share(added := Share(0, receipts.hold(db, call, 0, [draft])), room)
    return added
