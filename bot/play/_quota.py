"""How much each user may still store. Room comes back steadily, all of it in a day."""

from collections import OrderedDict

from bot.store import bounds
from bot.store.bounds import Share
from bot.store.records import Call

_DAY = 86_400
_HELD = 5_000


class Quota:
    def __init__(self) -> None:
        self._left: OrderedDict[int, tuple[float, Share]] = OrderedDict()

    def room(self, call: Call) -> Share:
        since, left = self._left.get(call.caller.id, (call.at, bounds.DAILY))
        days = max(0, call.at - since) / _DAY
        pairs = zip(left, bounds.DAILY, strict=True)
        return Share(*(min(daily, room + int(daily * days)) for room, daily in pairs))

    def spend(self, call: Call, added: Share) -> None:
        room = self.room(call)
        since, _ = self._left.pop(call.caller.id, (call.at, room))
        left = Share(room.fights - added.fights, room.extras - added.extras)
        self._left[call.caller.id] = max(since, call.at), left
        if len(self._left) > _HELD:
            self._left.popitem(last=False)
