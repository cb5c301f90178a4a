"""One channel as its players use it, with every reply checked."""

import re
import sqlite3
from itertools import cycle

from bot.store import fights
from bot.store.records import Place
from tests.standin import Call, Channel, Discord, Message

from ._map_script import MapScript
from ._script import Command, Script

_PATIENCE = 30.0
_HEADLINE = re.compile(r"\d+ hits? · (\d+) damage")


class Invalid(Exception):
    """What was timed is not what the measure says, so there is no figure."""


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise Invalid(complaint)


def place_of(channel: Channel) -> Place:
    assert channel.server
    return Place(channel.server.id, channel.id)


class Table:
    """The floor's: there is no fight, and the card is always the same."""

    on_map = False

    def __init__(self, discord: Discord, channel: Channel) -> None:
        self.discord, self.channel = discord, channel
        self.actions = 0
        self._attackers = cycle(["Drifter 1", "Bandit 2", "Rider 3", "Ripper 6"])

    async def act(self) -> Call:
        """Send the timed command and wait for the card, which may not be deferred."""
        call = await self.send_action()
        await self.receive_action(call)
        require(not call.deferred, f"{call} was deferred")
        return call

    async def send_action(self) -> Call:
        return await self._send(Command("attack", {"target": "Ripper 1"}))

    async def receive_action(self, call: Call) -> None:
        await self._card(call)

    async def autocomplete(self) -> Call:
        """Ask for targets with nothing typed, so that all come back. A map measures them from
        the attacker, which it leaves out. The user owns none, so has to name it."""
        user = self.discord.user()
        named = {"attacker": next(self._attackers)} if self.on_map else {}
        call = await self.discord.autocomplete(user, self.channel, "attack", **named, target="")
        names = [choice["name"] for choice in await call.choices(_PATIENCE)]
        expected = (11, 11) if self.on_map else (12, 0)
        require((len(names), sum("″" in name for name in names)) == expected, f"Targets: {names}")
        return call

    async def do_chores(self) -> None:
        """Whatever must come before the next timed command."""

    async def _send(self, command: Command) -> Call:
        user = self.discord.user()
        return await self.discord.slash(user, self.channel, command.name, **command.options)

    async def _card(self, call: Call) -> Message:
        card = await call.result(_PATIENCE)
        require(card.embeds and not card.private, f"{call} got {card}")
        self.actions += 1
        return card


class FightTable(Table):
    def __init__(
        self, discord: Discord, channel: Channel, script: Script | MapScript, pictures: bool
    ) -> None:
        super().__init__(discord, channel)
        self._script, self._pictures = script, pictures
        self.on_map = isinstance(script, MapScript)

    async def send_action(self) -> Call:
        self._action = self._script.action()
        return await self._send(self._action)

    async def receive_action(self, call: Call) -> None:
        card = await self._card(call)
        title = card.embeds[0].get("title", "")
        require(card.components and "out of turn" not in card.text, f"{card} is out of turn")
        require(("″" in card.text) == self.on_map, f"{card} is wrongly measured")
        drawn = "image" in card.embeds[0] and any(f.data[1:4] == b"PNG" for f in card.files)
        require(drawn == self._pictures, f"{card} has {'a' if drawn else 'no'} picture")
        if self._action.name == "move":
            require(title.endswith(f"→ {self._action.options['to']}"), f"{card} is not that move")
        elif headline := _HEADLINE.fullmatch(title):
            self._script.saw(self._action, int(headline[1]), emptied="**RELOAD**" in card.text)
        else:
            raise Invalid(f"{card} is not the card of an attack")

    async def do_chores(self) -> None:
        while chore := self._script.chore():
            await self._card(await self._send(chore))

    async def post_tracker(self) -> None:
        card = await (await self._send(Command("initiative show", {}))).result(_PATIENCE)
        require(_is_tracker(card), f"{card} is no tracker")

    def redraws(self) -> int:
        """How often the tracker was edited or posted anew. The stand-in must keep its history."""
        trackers = filter(_is_tracker, self.channel.by_id.values())
        return sum(1 + len(tracker.edited_at) for tracker in trackers) - 1

    def logged(self, db: sqlite3.Connection) -> int:
        """The length of the fight's log, once the fight is seen to stand where the script does."""
        place = place_of(self.channel)
        state = fights.load(db, place)
        require(state.fight.round == self._script.round, f"{self.channel} is in the wrong round")
        require(not any(c.down for c in state.fight.combatants.values()), "Someone is down")
        query = "SELECT count(*) FROM log WHERE guild_id = ? AND encounter_id = ?"
        return int(db.execute(query, (place.guild, state.fight_id)).fetchone()[0])


def _is_tracker(message: Message) -> bool:
    return any(re.fullmatch(r"Round \d+", embed.get("title", "")) for embed in message.embeds)
