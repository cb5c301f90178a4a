"""Messages that the bot has sent, and files."""

from __future__ import annotations

import mimetypes
from dataclasses import dataclass, field

from .limits import check_message, leaves
from .places import Channel, User
from .wire import Json, Refusal, Request, require, snowflake, timestamp

PRIVATE, LOADING = 1 << 6, 1 << 7


@dataclass(eq=False)
class File:
    name: str
    data: bytes = field(repr=False)
    id: int = field(default_factory=snowflake)

    def payload(self, origin: str) -> Json:
        url = f"{origin}/attachments/{self.id}"
        return {
            "id": str(self.id),
            "filename": self.name,
            "size": len(self.data),
            "url": url,
            "proxy_url": url,
            "content_type": mimetypes.types_map.get("." + self.name.rpartition(".")[2]),
        }


class Message:
    """One message as it stands now: edits change it in place."""

    def __init__(
        self, channel: Channel, at: float, reader: User | None = None, id: int | None = None
    ) -> None:
        self.id = id or snowflake()
        self.channel = channel
        self.reader = reader
        self.sent_at = at
        self.edited_at: list[float] = []
        self.loading = False
        self.nonce: str | None = None
        self.installer: User | None = None
        self.replies_to: Message | None = None
        self.picked: dict[tuple[User, str], list[str]] = {}  # what each client shows in each menu
        self.content = ""
        self.embeds: list[Json] = []
        self.rows: list[Json] = []
        self.files: list[File] = []
        self.allowed_mentions: Json | None = None
        self._timestamp = timestamp()

    def __repr__(self) -> str:
        return f"<Message {'private' if self.private else 'public'} {self.text!r}>"

    @property
    def private(self) -> bool:
        return self.reader is not None

    @property
    def dangling(self) -> bool:
        """The channel sees it under "Original message was deleted"."""
        above = self.replies_to
        return not self.private and above is not None and (above.private or above.deleted)

    @property
    def pinned(self) -> bool:
        return self.id in self.channel.pinned_ids

    @property
    def deleted(self) -> bool:
        return self.id in self.channel.deleted_ids

    @deleted.setter
    def deleted(self, deleted: bool) -> None:
        if deleted:
            self.channel.deleted_ids.add(self.id)
            self.channel.pinned_ids.discard(self.id)
        else:
            self.channel.deleted_ids.discard(self.id)

    @property
    def components(self) -> list[Json]:
        """Every button and menu, in reading order."""
        return leaves(self.rows)

    @property
    def text(self) -> str:
        """The content and all the text of the embeds."""
        parts: list[str | None] = [self.content]
        for embed in self.embeds:
            parts += [embed.get("author", {}).get("name"), embed.get("title")]
            parts.append(embed.get("description"))
            for entry in embed.get("fields", []):
                parts += [entry["name"], entry["value"]]
            parts.append(embed.get("footer", {}).get("text"))
        return "\n".join(filter(None, parts))

    def seen_by(self, user: User) -> str:
        if self.reader not in (None, user):
            return ""
        return self.text if user.shows_embeds else self.content

    def publish(self) -> Message:
        self.channel.by_id[self.id] = self
        return self

    def write(self, data: Json, request: Request) -> Message:
        """Take the parts that `data` names. A refusal changes nothing."""
        content = data.get("content", self.content) or ""
        embeds = data.get("embeds", self.embeds) or []
        rows = data.get("components", self.rows) or []
        if request.uploads and self.channel.refuses_uploads:
            raise Refusal(self.channel.refuses_uploads)
        files = self._files_after(data, request)
        check_message(content, embeds, rows, [len(file.data) for file in files])
        self.content, self.embeds, self.rows, self.files = content, embeds, rows, files
        self.allowed_mentions = data.get("allowed_mentions")
        self.loading = False
        return self

    def edit(self, data: Json, request: Request) -> Message:
        if self.deleted:
            raise Refusal(10008)
        if self.channel.archived and not self.loading:
            raise Refusal(50083)
        self.write(data, request)
        self.picked.clear()
        if not self.channel.world.history:
            self.edited_at.clear()
        self.edited_at.append(request.at)
        if data.get("flags", 0) & PRIVATE and not self.private:
            self.channel.world.record(request, 200, 0, "meant to be private, but already public")
        return self

    def payload(self) -> Json:
        world = self.channel.world
        # Discord leaves a file that an embed shows out of `attachments`.
        shown = {embed.get("image", {}).get("url") for embed in self.embeds}
        listed = [file for file in self.files if f"attachment://{file.name}" not in shown]
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": world.me.payload(),
            "content": self.content,
            "embeds": self.embeds,
            "components": self.rows,
            "attachments": [file.payload(world.origin) for file in listed],
            "flags": PRIVATE * self.private | LOADING * self.loading,
            "pinned": self.pinned,
            "timestamp": self._timestamp,
            "edited_timestamp": timestamp() if self.edited_at else None,
        }

    def _files_after(self, data: Json, request: Request) -> list[File]:
        new = {key: File(name, content) for key, (name, content) in request.uploads.items()}
        if data.get("attachments") is None:
            return [*self.files, *new.values()]
        known = {str(file.id): file for file in self.files} | new
        wanted = [str(attachment["id"]) for attachment in data["attachments"]]
        require(known.keys() >= set(wanted), "attachments name a file that wasn't uploaded")
        return [known[key] for key in wanted]
