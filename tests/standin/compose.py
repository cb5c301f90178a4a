"""What Discord's client sends for a command, a click or a form.

What the client would never send raises ValueError.
"""

from typing import Any

from . import tree
from .calls import Call
from .limits import BUTTON, FILE_BYTES, LABEL, MENU, TEXT_INPUT
from .messages import File, Message
from .places import Channel, Role, User
from .wire import Json

KINDS: dict[int, tuple[type, ...]] = {
    tree.STRING: (str,),
    tree.INTEGER: (int,),
    tree.BOOLEAN: (bool,),
    tree.NUMBER: (int, float),
    tree.USER: (User,),
    tree.CHANNEL: (Channel,),
    tree.ROLE: (Role,),
    tree.MENTIONABLE: (User, Role),
    tree.ATTACHMENT: (File,),
}


def interaction(call: Call) -> Json:
    channel, server = call.channel, call.channel.server
    owners = {"1": str(call.installer.id)}
    if channel.installed:
        owners = {"0": str(server.id if server else 0)}
    event: Json = {
        "id": str(call.id),
        "application_id": str(channel.world.me.id),
        "type": call.kind,
        "token": call.token,
        "version": 1,
        "data": call.data,
        "channel_id": str(channel.id),
        "channel": channel.payload(),
        "context": _context(channel),
        "authorizing_integration_owners": owners,
        "app_permissions": str(channel.app_permissions),
        "attachment_size_limit": FILE_BYTES,
        "locale": "en-US",
    }
    if server:
        event["guild_id"] = str(server.id)
        event["guild"] = {"id": str(server.id), "locale": "en-US", "features": []}
        event["member"] = call.user.member()
    else:
        event["user"] = call.user.payload()
    if call.source:
        event["message"] = call.source.payload()
    return event


def command(channel: Channel, path: str, values: Json, focused: str | None = None) -> Json:
    top, *below = path.removeprefix("/").split()
    root = node = _named(channel.world.commands, top, "command")
    installs, contexts = root.get("integration_types") or [0], root.get("contexts") or [0, 1, 2]
    if (0 if channel.installed else 1) not in installs or _context(channel) not in contexts:
        raise ValueError(f"/{top} isn't offered in {channel}")

    resolved: Json = {}
    data = level = {"id": root["id"], "name": top, "type": tree.SLASH, "resolved": resolved}
    for name in below:
        node = _named(node.get("options", []), name, "subcommand")
        level["options"] = [{"name": name, "type": node["type"]}]
        level = level["options"][0]

    specs = node.get("options", [])
    for spec in specs:
        if spec["type"] not in KINDS:
            raise ValueError(f"/{path} has subcommands, so it can't be run")
        if spec.get("required") and spec["name"] not in values and not focused:
            raise ValueError(f"/{path} needs {spec['name']}")
    level["options"] = []
    for name, value in values.items():
        spec = _named(specs, name, "option")
        option = {"name": name, "type": spec["type"]}
        if name != focused:
            option["value"] = _resolve(_checked(spec, value), channel, resolved)
        elif spec.get("autocomplete"):
            option |= {"value": str(value), "focused": True}
        else:
            raise ValueError(f"{name} has no autocomplete")
        level["options"].append(option)
    return data


def click(message: Message, label: str) -> str:
    """The custom_id of the button with this label."""
    buttons = [item for item in message.components if item["type"] == BUTTON]
    button = _named(buttons, label, "button", key="label")
    if button.get("disabled"):
        raise ValueError(f"{label} is disabled")
    return str(button["custom_id"])


def selection(message: Message, picks: tuple[str, ...], custom_id: str | None) -> Json:
    for menu in message.components:
        if menu["type"] == MENU and custom_id in (None, menu["custom_id"]):
            if menu.get("disabled"):
                raise ValueError("The menu is disabled")
            values = [_picked(menu["options"], pick, "label") for pick in picks]
            return {"component_type": MENU, "custom_id": menu["custom_id"], "values": values}
    raise ValueError(f"{message} has no such menu")


def submission(modal: Json, answers: Json) -> Json:
    left, holders = dict(answers), []
    for holder in modal["components"]:
        for field in (
            [holder["component"]] if "component" in holder else holder.get("components", [])
        ):
            label = holder.get("label") or field["label"]
            value = left.pop(label, left.pop(field["custom_id"], field.get("value") or ""))
            if not value and field.get("required", True):
                raise ValueError(f"{label} is required")
            filled = {"type": field["type"], "custom_id": field["custom_id"]}
            filled |= {"value": value} if field["type"] == TEXT_INPUT else {"values": list(value)}
            inside = {"component": filled} if holder["type"] == LABEL else {"components": [filled]}
            holders.append({"type": holder["type"], **inside})
    if left:
        raise ValueError(f"The modal has no field {list(left)}")
    return {"custom_id": modal["custom_id"], "components": holders}


def _context(channel: Channel) -> int:
    return 0 if channel.server else 1 if channel.installed else 2


def _named(items: list[Json], name: str, what: str, key: str = "name") -> Json:
    for item in items:
        if item.get(key) == name:
            return item
    raise ValueError(f"No {what} {name!r} among {[item.get(key) for item in items]}")


def _picked(choices: list[Json], pick: Any, shown: str) -> Any:
    """The value of a choice, given that value or the words shown for it."""
    if any(choice["value"] == pick for choice in choices):
        return pick
    return _named(choices, pick, "choice", key=shown)["value"]


def _checked(spec: Json, value: Any) -> Any:
    if spec.get("choices"):
        return _picked(spec["choices"], value, "name")
    if type(value) not in KINDS[spec["type"]]:
        raise ValueError(f"{spec['name']} can't be {value!r}")
    size, bound = (len(value), "length") if isinstance(value, str) else (value, "value")
    least, most = spec.get(f"min_{bound}"), spec.get(f"max_{bound}")
    if (least is not None and size < least) or (most is not None and size > most):
        raise ValueError(f"The {bound} of {spec['name']} goes from {least} to {most}")
    return value


def _resolve(value: Any, channel: Channel, resolved: Json) -> Any:
    """Plain values travel as they are; anything else goes by id, with its details in `resolved`."""
    match value:
        case User():
            details = {"users": value.payload()}
            if channel.server:
                details["members"] = value.member()
        case Role():
            details = {"roles": value.payload()}
        case Channel():
            details = {"channels": value.payload() | {"permissions": "0"}}
        case File():
            channel.world.uploads[value.id] = value
            details = {"attachments": value.payload(channel.world.origin)}
        case _:
            return value
    for kind, payload in details.items():
        resolved.setdefault(kind, {})[str(value.id)] = payload
    return str(value.id)
