"""The practice table, dressed for tests: the real cogs and store, with dice that can be loaded."""

from collections import deque

import discord

from bot.client import Trailboss
from bot.practice.script import filled_in
from bot.practice.table import is_refusal, turn_button
from bot.practice.text import card_text, controls
from bot.rules.dice import RandomDice
from bot.store import fights
from bot.store.database import Database
from bot.store.records import Place


class LoadedDice(RandomDice):
    """The faces that were loaded, and then a seeded run."""

    def __init__(self, seed=1):
        super().__init__(seed)
        self.faces = deque()
        self.rolled = 0

    def roll(self, sides):
        self.rolled += 1
        return self.faces.popleft() if self.faces else super().roll(sides)


class Reply:
    """What one interaction showed. `card` is its public card if it has one, else the private."""

    def __init__(self, table, result):
        assert result.acknowledged
        self.result, self._table = result, table
        self.messages = table.practice.shown(result)
        public = [m for m in self.messages if not m.flags.ephemeral]
        self.card = next(iter(public or self.messages), None)
        self.private = not public
        self.refused = any(map(is_refusal, self.messages))
        self.text = card_text(self.card, table.names) if self.card else ""
        secret = (m for m in self.messages if m.flags.ephemeral)
        self.private_text = "\n".join(card_text(m, table.names) for m in secret)

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return self.text

    @property
    def pings(self):
        """The users that Discord would notify."""
        stored = self._table.env.backend.messages.get(self.card.channel.id, {})
        return [
            user for m in self.messages if m.id in stored for user in stored[m.id].ping_user_ids
        ]

    @property
    def buttons(self):
        return [item.label for item in controls(self.card) if isinstance(item, discord.Button)]

    def menu(self, prompt):
        menus = (item for item in controls(self.card) if isinstance(item, discord.SelectMenu))
        return next(menu for menu in menus if menu.placeholder.startswith(prompt))

    def chosen(self, prompt):
        return [option.label for option in self.menu(prompt).options if option.default]


class Table:
    """`one` has Manage Server and speaks unless `by` says otherwise."""

    def __init__(self, practice, dice, path):
        self.practice = practice
        self._opened = []
        self.dice, self.path = dice, path
        self.env, self.server, self.channel = practice.env, practice.server, practice.channel
        self.names = practice.names
        self.one, self.two = practice.seats

    def seat(self, name):
        seat = self.server.add_member(self.env.create_user(name))
        self.practice.seats.append(seat)
        self.names[seat.id] = name
        return seat

    def load(self, *faces):
        self.dice.faces.extend(faces)

    async def say(self, line, by=None, channel=None):
        return Reply(self, await self.practice.say(line, by or self.one, channel))

    async def do(self, *lines, by=None, channel=None):
        """Lines that must all work. Gives the last reply."""
        for line in lines:
            reply = await self.say(line, by, channel)
            assert not reply.refused, f"{line}\n{reply}"
        return reply

    async def refuse(self, line, by=None):
        """A line that must be refused in private, and change nothing."""
        before = await self.record()
        reply = await self.say(line, by)
        assert reply.refused and reply.private, f"{line}\n{reply}"
        assert "Something went wrong" not in reply
        after = await self.record()
        assert (after.fight, after.revision) == (before.fight, before.revision)
        return reply

    async def slash(self, name, /, by=None, **options):
        return Reply(self, await (by or self.one).slash(self.channel, name, **options))

    async def in_dm(self, line):
        name, options = self.practice.read(line, self.one)
        return Reply(self, await self.one.user.slash(name, **options))

    async def press(self, reply, label, by=None):
        ending = turn_button(reply.card, label)
        button = {"custom_id": ending} if ending else {"label": label}
        return Reply(self, await (by or self.one).click(reply.card, **button))

    async def choose(self, reply, prompt, *labels, by=None):
        menu = reply.menu(prompt)
        values = [next(o.value for o in menu.options if o.label.startswith(n)) for n in labels]
        result = await (by or self.one).select(reply.card, values, custom_id=menu.custom_id)
        return Reply(self, result)

    async def paste(self, text, by=None, command="combatant paste"):
        return await self.fill(await self.slash(command, by=by), text, by)

    async def fill(self, box, text, by=None):
        values = filled_in(box.result, text)
        return Reply(self, await (by or self.one).submit_modal(box.result, values))

    async def lay_out(self, *rows):
        reply = await self.paste("\n".join(rows), command="map paste")
        assert not reply.refused, reply
        return reply

    async def at(self, name):
        return str((await self.get(name)).at)

    async def suggest(self, command, option, typed="", by=None, **filled):
        seat = by or self.one
        choices = await seat.autocomplete(self.channel, command, option, typed, **filled)
        return {choice["value"]: choice["name"] for choice in choices}

    async def database(self):
        """A connection of the test's own, so that what it reads is what is on disk."""
        if not self._opened:
            await self._open()
        return self._opened[0]

    async def record(self, channel=None):
        place = Place(self.server.id, (channel or self.channel).id)
        return await (await self.database()).read(fights.load, place)

    async def fight(self, channel=None):
        return (await self.record(channel)).fight

    async def get(self, name):
        return next(c for c in (await self.fight()).combatants.values() if c.name == name)

    async def turn(self):
        fight = await self.fight()
        return fight.round, fight.entry_name(fight.turn)

    async def order(self):
        fight = await self.fight()
        return [fight.entry_name(entry.id) for entry in fight.order]

    async def tracker(self):
        """The text of the live tracker, as the channel has it now."""
        id_ = (await self.record()).tracker
        return card_text(next(m for m in self.channel.history() if m.id == id_), self.names)

    async def wait(self, hours):
        """Gives the messages that the bot posted meanwhile."""
        return await self.practice.wait(hours * 3600)

    async def restart(self):
        await self.env.restart_bot(Trailboss(await self._open(), self.dice, practice=True))

    async def aclose(self):
        for database in self._opened:
            await database.close()

    async def _open(self):
        database = Database(self.path)
        await database.open()
        self._opened.append(database)
        return database
