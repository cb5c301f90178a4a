"""Users, servers and channels."""

from __future__ import annotations

from collections.abc import Callable, MutableMapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from discord import Permissions

from .wire import Json, snowflake, timestamp

if TYPE_CHECKING:
    from .messages import Message
    from .world import World

TEXT, DM, THREAD, PRIVATE_THREAD = 0, 1, 11, 12
INVITED_WITH = 2252074691709952
# What Discord reports where the bot is no member.
AS_A_GUEST = Permissions(embed_links=True, attach_files=True, mention_everyone=True).value
LONG_AGO = "2020-01-01T00:00:00+00:00"


@dataclass(eq=False)
class Role:
    name: str
    id: int = field(default_factory=snowflake)
    permissions: int = 0

    def payload(self) -> Json:
        return {"id": str(self.id), "name": self.name, "permissions": str(self.permissions)}


@dataclass(eq=False)
class User:
    """A member of every server, with the same permissions and roles in each."""

    name: str
    permissions: Permissions = field(default_factory=Permissions.none)
    roles: list[Role] = field(default_factory=list)
    bot: bool = False
    shows_embeds: bool = True
    id: int = field(default_factory=snowflake)

    def payload(self) -> Json:
        return {
            "id": str(self.id),
            "username": self.name,
            "global_name": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }

    def member(self) -> Json:
        return {
            "user": self.payload(),
            "roles": [str(role.id) for role in self.roles],
            "permissions": str(self.permissions.value),
            "joined_at": LONG_AGO,
            "flags": 0,
        }


class Server:
    """A guild. Where the bot is not `installed`, users reach it through their own accounts."""

    def __init__(self, world: World, id: int, name: str, installed: bool) -> None:
        self.world, self.id, self.name, self.installed = world, id, name, installed
        self.channels: list[Channel] = []
        self.joined_threads: list[Channel] = []
        self.roles = [Role("@everyone", id, Permissions(view_channel=True).value)]

    def channel(self, name: str = "saloon") -> Channel:
        channel = Channel(self.world, TEXT, name, self)
        self.channels.append(channel)
        self.announce("CHANNEL_CREATE", channel.payload)
        return channel

    def role(self, name: str) -> Role:
        role = Role(name)
        self.roles.append(role)
        self.announce(
            "GUILD_ROLE_CREATE", lambda: {"guild_id": str(self.id), "role": role.payload()}
        )
        return role

    def invite_bot(self) -> None:
        self.installed = True
        self.announce("GUILD_CREATE", self.payload)

    def kick_bot(self) -> None:
        self.announce("GUILD_DELETE", lambda: {"id": str(self.id)})
        self.installed = False

    def outage(self) -> None:
        """Send the GUILD_DELETE that does not mean that the bot was removed."""
        self.announce("GUILD_DELETE", lambda: {"id": str(self.id), "unavailable": True})

    def announce(self, event: str, payload: Callable[[], Json]) -> None:
        if self.installed:
            self.world.gateway.dispatch(self.id, event, payload())

    def payload(self) -> Json:
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(self.world.owner.id),
            "member_count": 2,
            "members": [self.world.me.member()],
            "roles": [role.payload() for role in self.roles],
            "channels": [channel.payload() for channel in self.channels if not channel.deleted],
            "threads": [t.payload() for t in self.joined_threads if not (t.deleted or t.archived)],
        }


class Channel:
    """A text channel, a thread or a DM. `permissions` are the bot's. `refuses_uploads` is the
    error code that any request with a file gets."""

    def __init__(
        self,
        world: World,
        kind: int,
        name: str,
        server: Server | None = None,
        parent: Channel | None = None,
        recipient: User | None = None,
        installed: bool = True,
    ) -> None:
        self.id = snowflake()
        self.world, self.kind, self.name = world, kind, name
        self.server, self.parent, self.recipient = server, parent, recipient
        self.permissions: Permissions = parent.permissions if parent else Permissions(INVITED_WITH)
        self.archived = self.locked = self.deleted = False
        self.refuses_uploads = 0
        self.member_ids: set[int] = set()
        self.by_id: MutableMapping[int, Message] = {} if world.history else WeakValueDictionary()
        self.deleted_ids: set[int] = set()
        self.pinned_ids: set[int] = set()
        self._installed = installed
        world.channels[self.id] = self

    def __repr__(self) -> str:
        return f"<Channel {self.name} {self.id}>"

    @property
    def installed(self) -> bool:
        return self.server.installed if self.server else self._installed

    @property
    def app_permissions(self) -> int:
        return self.permissions.value if self.server and self.installed else AS_A_GUEST

    @property
    def admits_bot(self) -> bool:
        invited = self.kind != PRIVATE_THREAD or self.world.me.id in self.member_ids
        may = self.permissions
        return self.installed and may.view_channel and (invited or may.manage_threads)

    @property
    def messages(self) -> list[Message]:
        """What has been sent and not deleted, private replies included, oldest first."""
        return [message for message in self.by_id.values() if not message.deleted]

    def thread(self, name: str = "back room") -> Channel:
        """A thread that the bot isn't told about, so that it is missing from the bot's cache."""
        return Channel(self.world, THREAD, name, self.server, parent=self)

    def private_thread(self, *members: User) -> Channel:
        thread = Channel(self.world, PRIVATE_THREAD, "cellar", self.server, parent=self)
        for member in members:
            thread.add(member)
        return thread

    def add(self, member: User) -> None:
        """Add someone to a thread. The bot is told of a private one only when it is added."""
        self.member_ids.add(member.id)
        if self.server and member is self.world.me:
            self.server.joined_threads.append(self)
            self.server.announce("THREAD_CREATE", self.payload)

    def delete(self) -> None:
        self.deleted = True
        if self.server:
            self.server.announce("THREAD_DELETE" if self.parent else "CHANNEL_DELETE", self.payload)

    def payload(self) -> Json:
        data: Json = {"id": str(self.id), "type": self.kind}
        if self.recipient:
            data["recipients"] = [self.recipient.payload()]
        if self.server:
            data |= {"guild_id": str(self.server.id), "name": self.name, "position": 0}
        if self.parent:
            data |= {
                "parent_id": str(self.parent.id),
                "owner_id": str(self.world.owner.id),
                "message_count": 0,
                "member_count": 1,
                "thread_metadata": {
                    "archived": self.archived,
                    "locked": self.locked,
                    "auto_archive_duration": 1440,
                    "archive_timestamp": timestamp(),
                },
            }
        return data
