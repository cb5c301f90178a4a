"""The routes that take an interaction's token. They need no permissions and have no rate limit."""

from .calls import AUTOCOMPLETE, COMMAND, COMPONENT, MODAL_SUBMIT, Call
from .limits import check_choices, check_modal
from .messages import PRIVATE, Message
from .wire import Json, Refusal, Request, require
from .world import World

REPLY, DEFER, DEFER_UPDATE, UPDATE, CHOICES, MODAL = range(4, 10)
ANSWERS = {
    COMMAND: {REPLY, DEFER, MODAL},
    COMPONENT: {REPLY, DEFER, DEFER_UPDATE, UPDATE, MODAL},
    AUTOCOMPLETE: {CHOICES},
    MODAL_SUBMIT: {REPLY, DEFER, DEFER_UPDATE, UPDATE},
}
USER_INSTALL_FOLLOWUPS = 5


def callback(world: World, request: Request, call_id: str, token: str) -> Json | None:
    call = world.calls.get(token)
    if call is None or call.id != int(call_id):
        raise Refusal(10062)
    if call.response_type:
        raise Refusal(40060)
    if call.expired or request.at - call.sent_at > world.deadline:
        raise Refusal(10062, f"answered after {request.at - call.sent_at:.2f} s")
    kind, data = request.body["type"], request.body.get("data") or {}
    require(kind in ANSWERS[call.kind], f"type {kind} can't answer an interaction of this kind")
    _ensure_channel(call)

    if kind == REPLY:
        call.original = _blank(call, data, request).write(data, request).publish()
    elif kind == DEFER:
        call.original = _blank(call, data, request).publish()
        call.original.loading = True
    elif kind == CHOICES:
        check_choices(data["choices"])
    elif kind == MODAL:
        check_modal(data)
    elif call.source and kind == UPDATE:
        # Unlike an edit, an update has been reported to drop the files that it doesn't name.
        call.original = call.source.edit({"attachments": []} | data, request)
    elif call.source:
        call.original = call.source
    else:
        # discord.py defers a form in this way even when a command opened it.
        require(kind == DEFER_UPDATE, "there is no message to update")
    call.acknowledge(kind, data, request.at)
    if call.original and not call.deferred:
        call.show(call.original, request.at)
    return _receipt(call) if request.with_response else None


def follow_up(world: World, request: Request, token: str) -> Json:
    call = _open_call(world, request, token)
    original = call.original
    if call.response_type == DEFER and original and original.loading and not original.deleted:
        # The first followup fills the placeholder, and so is as private or public as the defer.
        message = original.edit(request.body, request)
    elif call.user_installed and len(call.followups) >= USER_INSTALL_FOLLOWUPS:
        raise Refusal(40094)
    else:
        message = _blank(call, request.body, request).write(request.body, request).publish()
        call.followups.append(message)
    call.show(message, request.at)
    return message.payload()


def fetch(world: World, request: Request, token: str, which: str) -> Json:
    return _own_message(_open_call(world, request, token), which).payload()


def edit(world: World, request: Request, token: str, which: str) -> Json:
    call = _open_call(world, request, token)
    message = _own_message(call, which).edit(request.body, request)
    if request.body.keys() & {"content", "embeds", "components", "attachments"}:
        call.show(message, request.at)
    return message.payload()


def delete(world: World, request: Request, token: str, which: str) -> None:
    _own_message(_open_call(world, request, token), which).deleted = True


def _blank(call: Call, data: Json, request: Request) -> Message:
    reader = call.user if data.get("flags", 0) & PRIVATE or call.forced_private else None
    message = Message(call.channel, request.at, reader)
    message.installer = call.installer
    if call.channel.world.history:
        message.replies_to = call.original or call.source
    return message


def _receipt(call: Call) -> Json:
    about: Json = {"id": str(call.id), "type": call.kind}
    resource: Json = {"type": call.response_type}
    if message := call.original:
        about["response_message_id"] = str(message.id)
        about["response_message_loading"] = message.loading
        about["response_message_ephemeral"] = message.private
        if not call.deferred:
            resource["message"] = message.payload()
    return {"interaction": about, "resource": resource}


def _ensure_channel(call: Call) -> None:
    if call.channel.deleted:
        raise Refusal(10003)


def _open_call(world: World, request: Request, token: str) -> Call:
    call = world.calls.get(token)
    if call is None or call.expired or request.at - call.sent_at > world.token_lifetime:
        raise Refusal(50027)
    if not call.response_type:
        raise Refusal(10015, "the interaction hasn't been acknowledged")
    _ensure_channel(call)
    world.remember(call)
    return call


def _own_message(call: Call, which: str) -> Message:
    for message in (call.original, *call.followups):
        if message and not message.deleted:
            names = (str(message.id), "@original" if message is call.original else None)
            if which in names:
                return message
    raise Refusal(10008)


_MESSAGE = r"/webhooks/\d+/([^/]+)/messages/(@original|\d+)"
ROUTES = [
    ("POST", r"/interactions/(\d+)/([^/]+)/callback", callback),
    ("POST", r"/webhooks/\d+/([^/]+)", follow_up),
    ("GET", _MESSAGE, fetch),
    ("PATCH", _MESSAGE, edit),
    ("DELETE", _MESSAGE, delete),
]
