"""Discord's rules for a command tree."""

import re

from .limits import check_choices
from .wire import Json, distinct, require, sized

SUBCOMMAND, GROUP, STRING, INTEGER, BOOLEAN, USER, CHANNEL, ROLE = range(1, 9)
MENTIONABLE, NUMBER, ATTACHMENT = 9, 10, 11
SLASH = 1
NAME = re.compile(r"[-_'\w]{1,32}")


def check_tree(commands: list[Json]) -> None:
    distinct("command names", [(c.get("type", SLASH), c["name"]) for c in commands])
    slash = [command for command in commands if command.get("type", SLASH) == SLASH]
    sized("commands", slash, 100)
    for command in slash:
        total = _check(command, "/" + command["name"], may_nest={SUBCOMMAND, GROUP})
        require(total <= 8000, f"/{command['name']} has {total} characters in all, above 8000")


def _check(node: Json, path: str, may_nest: set[int]) -> int:
    """Check a command or an option, and count the characters in and under it."""
    name = node["name"]
    require(NAME.fullmatch(name) and name == name.lower(), f"{path} is not a valid name")
    total = len(name) + sized(f"{path} description", node.get("description"), 100, 1)

    choices = node.get("choices") or []
    check_choices(choices)
    require(not (choices and node.get("autocomplete")), f"{path} has choices and autocomplete")
    total += sum(len(choice["name"]) + len(str(choice["value"])) for choice in choices)

    options = node.get("options") or []
    sized(f"{path} options", options, 25)
    distinct(f"{path} option names", [option["name"] for option in options])
    nested = [option["type"] for option in options if option["type"] in (SUBCOMMAND, GROUP)]
    require(may_nest.issuperset(nested), f"{path} is nested too deeply")
    require(len(nested) in (0, len(options)), f"{path} mixes subcommands and options")
    required = [bool(option.get("required")) for option in options]
    require(required == sorted(required, reverse=True), f"{path} has required after optional")
    for option in options:
        below = {SUBCOMMAND} if option["type"] == GROUP else set()
        total += _check(option, f"{path} {option['name']}", below)
    return total
