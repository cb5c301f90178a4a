"""The migration to database 4, before which our games' stats and rules were fields."""

import json
from sqlite3 import Connection
from typing import Any

_COLUMNS = {
    "snapshots": "state",
    "log": "events",
    "receipts": "events",
    "offers": "actions",
    "channels": "carried",
}
_OF_SHEETS = (
    "armor",
    "hp",
    "move",
    "mount_melee",
    "mount_move",
    "ballistic",
    "toughness",
    "defence",
)
_OF_WEAPONS = ("attacks", "damage", "reload", "bonus")
_OF_RULES = ("charge_damage", "damage_on_miss")


def migrate(db: Connection) -> None:
    db.create_function("upgraded", 1, upgraded, deterministic=True)
    for table, column in _COLUMNS.items():
        db.execute(f"UPDATE {table} SET {column} = upgraded({column}) WHERE json_valid({column})")


def upgraded(text: str) -> str:
    return json.dumps(_walk(json.loads(text), ""), ensure_ascii=False, separators=(",", ":"))


def _walk(value: Any, under: str) -> Any:
    if isinstance(value, list):
        return [_walk(one, under) for one in value]
    if not isinstance(value, dict):
        return value
    fields = {key: _walk(one, key) for key, one in value.items()}
    if "deed" in fields:  # as an event called its action
        fields["action"] = fields.pop("deed")
    if under == "rules":
        return _gathered(fields, _OF_RULES, "own")
    if under == "weapons":
        return _gathered(fields | {"bonus": fields.get("bonus") or None}, _OF_WEAPONS, "stats")
    is_sheet = "weapons" in fields and "hidden" in fields  # or a draft of one
    return _gathered(fields, _OF_SHEETS, "stats") if is_sheet else fields


def _gathered(fields: dict[str, Any], keys: tuple[str, ...], name: str) -> dict[str, Any]:
    values = {key: fields.pop(key, None) for key in keys} | dict(fields.pop("extra", ()))
    return fields | {name: {key: value for key, value in values.items() if value is not None}}
