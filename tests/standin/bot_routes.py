"""The routes that take the bot's token."""

from .calls import token_of
from .messages import Message
from .places import Channel
from .tree import check_tree
from .wire import Json, Refusal, Request, sized, snowflake, timestamp
from .world import World

PINS = 250


def current_user(world: World, request: Request) -> Json:
    return world.me.payload()


def application(world: World, request: Request) -> Json:
    return {
        "id": str(world.me.id),
        "name": world.me.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": world.owner.payload(),
        "verify_key": "",
    }


def gateway(world: World, request: Request) -> Json:
    left = 1000 - world.gateway.logins
    limit = {"total": 1000, "remaining": left, "reset_after": 86_400_000, "max_concurrency": 1}
    shards = world.gateway.recommended_shards
    return {"url": world.gateway.url, "shards": shards, "session_start_limit": limit}


def commands(world: World, request: Request) -> list[Json]:
    return world.commands


def sync(world: World, request: Request) -> list[Json]:
    check_tree(request.body)
    ids = {command["name"]: command["id"] for command in world.commands}
    common = {"application_id": str(world.me.id), "description": "", "version": str(snowflake())}
    world.commands = [
        common | command | {"id": ids.get(command["name"]) or str(snowflake())}
        for command in request.body
    ]
    world.syncs += 1
    return world.commands


def post(world: World, request: Request, channel_id: str) -> Json:
    channel = _channel(world, request, channel_id)
    _need(channel, "send_messages_in_threads" if channel.parent else "send_messages")
    _need_for_content(channel, request)
    if channel.locked:
        raise Refusal(160005)
    nonce = request.body.get("nonce")
    sized("nonce", str(nonce), 25)
    if nonce is not None and request.body.get("enforce_nonce"):
        for earlier in channel.messages:
            if earlier.nonce == nonce and request.at - earlier.sent_at < world.nonce_lifetime:
                return earlier.payload()
    message = Message(channel, request.at).write(request.body, request).publish()
    message.nonce = nonce
    # Discord knows of no such link. It lets a test wait for a result wherever that is shown.
    if call := world.calls.get(token_of(str(nonce).partition("-")[0])):
        call.show(message, request.at)
    # A new message reopens an archived thread; it is edits and pins that are refused there.
    channel.archived = False
    return message.payload()


def fetch(world: World, request: Request, channel_id: str, message_id: str) -> Json:
    message = _message(world, request, channel_id, message_id)
    _need(message.channel, "read_message_history")
    return message.payload()


def edit(world: World, request: Request, channel_id: str, message_id: str) -> Json:
    message = _message(world, request, channel_id, message_id)
    _need_for_content(message.channel, request)
    return message.edit(request.body, request).payload()


def delete(world: World, request: Request, channel_id: str, message_id: str) -> None:
    _message(world, request, channel_id, message_id).deleted = True


def pin_or_unpin(world: World, request: Request, channel_id: str, message_id: str) -> None:
    message = _message(world, request, channel_id, message_id)
    channel = message.channel
    _need(channel, "pin_messages")
    if channel.archived:
        raise Refusal(50083)
    if request.method == "DELETE":
        channel.pinned_ids.discard(message.id)
    elif len(channel.pinned_ids) >= PINS:
        raise Refusal(30003)
    else:
        channel.pinned_ids.add(message.id)


def thread_member(world: World, request: Request, channel_id: str, user_id: str) -> Json:
    if int(user_id) not in _channel(world, request, channel_id).member_ids:
        raise Refusal(10007)
    return {"id": channel_id, "user_id": user_id, "join_timestamp": timestamp(), "flags": 0}


def _channel(world: World, request: Request, channel_id: str) -> Channel:
    world.rates.spend_in_channel(request, int(channel_id))
    channel = world.channels.get(int(channel_id))
    if channel is None or channel.deleted:
        raise Refusal(10003)
    if not channel.admits_bot:
        raise Refusal(50001)
    return channel


def _message(world: World, request: Request, channel_id: str, message_id: str) -> Message:
    channel = _channel(world, request, channel_id)
    message = channel.by_id.get(int(message_id))
    if message is None and not world.history:
        # It may only have been forgotten, and a tracker must stay editable through a soak.
        message = Message(channel, request.at, id=int(message_id))
    if message is None or message.deleted or message.private:
        raise Refusal(10008)
    return message


def _need(channel: Channel, permission: str) -> None:
    if not getattr(channel.permissions, permission):
        raise Refusal(50013, permission)


def _need_for_content(channel: Channel, request: Request) -> None:
    if request.body.get("embeds"):
        _need(channel, "embed_links")
    if request.uploads:
        _need(channel, "attach_files")


_MESSAGE = r"/channels/(\d+)/messages/(\d+)"
_PIN = r"/channels/(\d+)/messages/pins/(\d+)"
ROUTES = [
    ("PATCH", _MESSAGE, edit),
    ("GET", _MESSAGE, fetch),
    ("DELETE", _MESSAGE, delete),
    ("POST", r"/channels/(\d+)/messages", post),
    ("GET", r"/channels/(\d+)/thread-members/(\d+)", thread_member),
    ("PUT", _PIN, pin_or_unpin),
    ("DELETE", _PIN, pin_or_unpin),
    ("GET", r"/users/@me", current_user),
    ("GET", r"(?:/oauth2)?/applications/@me", application),
    ("GET", r"/gateway/bot", gateway),
    ("GET", r"/applications/\d+/commands", commands),
    ("PUT", r"/applications/\d+/commands", sync),
]
