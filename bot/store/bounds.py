"""What a commit may add to the file, and the refusals past that."""

from collections import OrderedDict
from typing import NamedTuple

from bot import limits
from bot.errors import UserError
from bot.store.records import Call

_DAY = 86_400
_HELD = 5_000


class Share(NamedTuple):
    """Bytes counted against a user: either what a commit added, or the room that is left."""

    fights: int  # logs and snapshots
    extras: int  # offers, and receipts that hold a result


DAILY = Share(limits.DAILY_FIGHT_BYTES, limits.DAILY_EXTRA_BYTES)


class TooBig(UserError):
    """Storing this would pass a limit."""


def size(text: str | None) -> int:
    return len(text.encode()) if text else 0


def undo_steps(state: int) -> int:
    """How many earlier snapshots to keep for undo, when the newest takes `state` bytes."""
    return max(1, min(limits.UNDO, limits.UNDO_BYTES // state))


def check_action(added: int) -> None:
    if added > limits.ACTION_BYTES:
        raise TooBig(
            f"One command can store {limits.megabytes(limits.ACTION_BYTES)}, and this would take "
            "more. Do it for fewer combatants at a time, or give their tracks fewer losses."
        )


def check_sheets(state: int) -> None:
    if state > limits.FIGHT_BYTES:
        raise TooBig(
            f"A fight's sheets can take {limits.megabytes(limits.FIGHT_BYTES)}, and this would "
            "make them more. Use fewer combatants, or give their tracks fewer losses."
        )


def check_log(log: int) -> None:
    if log > limits.LOG_BYTES:
        raise TooBig(
            f"This fight's log has no room for that: it holds {limits.megabytes(limits.LOG_BYTES)}"
            ". You can still get its report, end it, or start another.",
            "/encounter report",
            "/encounter end",
            "/encounter start rematch:True",
        )


def check_share(added: Share, room: Share) -> None:
    for what, wanted, left, daily in zip(
        ("fights", "rolls and buttons"), added, room, DAILY, strict=True
    ):
        if wanted > max(left, 0):
            raise TooBig(
                f"One user can store {limits.megabytes(daily)} of {what} a day, and this would "
                "take you past that. Room comes back through the day: try less, or try later."
            )


class Quota:
    """How much each user may still store. Room comes back steadily, all of it in a day."""

    def __init__(self) -> None:
        self._left: OrderedDict[int, tuple[float, Share]] = OrderedDict()

    def room(self, call: Call) -> Share:
        since, left = self._left.get(call.caller.id, (call.at, DAILY))
        days = max(0, call.at - since) / _DAY
        pairs = zip(left, DAILY, strict=True)
        return Share(*(min(daily, room + int(daily * days)) for room, daily in pairs))

    def spend(self, call: Call, added: Share) -> None:
        room = self.room(call)
        since, _ = self._left.pop(call.caller.id, (call.at, room))
        left = Share(room.fights - added.fights, room.extras - added.extras)
        self._left[call.caller.id] = max(since, call.at), left
        if len(self._left) > _HELD:
            self._left.popitem(last=False)
