"""A game and a command written from the first release's architecture page. They must go on
running as they are, so never bring them up to date."""

from dataclasses import dataclass, replace

import pytest
from discord import app_commands

from bot.encounter.events import Die, Result, Throw
from bot.encounter.finding import claim
from bot.encounter.games import GAMES
from bot.encounter.games.game import NO_DAMAGE, Examples, Game, Plan
from bot.encounter.scene import Action, Caller, Scene
from bot.encounter.state import Fight
from bot.rules.dice import RandomDice
from bot.rules.odds import Odds, ways_to_score
from bot.rules.pool import pool_of
from bot.ui.host import Family, Interaction
from bot.ui.options import Actor


class Snowballs(Game):
    key = "snowballs"
    title = "Snowballs"
    credit = "made up for this test"
    examples = Examples(
        weapon="Snowball 2A",
        target="HP 3",
        sheet="name:Fox hp:3 weapons:Snowball 2A",
        enemy="name:Hare count:2 hp:1 weapons:Snowball 1A",
    )
    features = frozenset({NO_DAMAGE})
    sides = 4

    def stats(self, combatant):
        return ["woolly"]

    def plan(self, situation):
        pool = pool_of(situation.weapon.attacks, ("cover", -situation.cover))

        def roll(roller):
            faces, table = roller("dice", pool.dice, 4)
            dice = tuple(Die(face, "hit" if face == 4 else "miss") for face in faces)
            throw, hits = Throw(label="Throw", sides=4, dice=dice, table=table), faces.count(4)
            return Result(throws=(throw,), headline=f"{hits} splats", damage=hits, hits=hits)

        def odds():
            return Odds(4**pool.dice, dict(enumerate(ways_to_score([0, 0, 0, 1], pool.dice))))

        return Plan(pool, roll, odds)


async def test_a_third_game_needs_only_a_class_and_the_registry(table, monkeypatch):
    monkeypatch.setitem(GAMES, Snowballs.key, Snowballs())
    assert "Snowballs" in await table.suggest("encounter start", "game", "sn")
    await table.do("/encounter start game:snow", f"/combatant add {Snowballs.examples.sheet}")
    assert "woolly" in await table.do(
        "/combatant add name:Hare hp:2 weapons:Snowball 1A", by=table.two
    )
    table.load(4, 1)
    turn = await table.do("/initiative roll")
    assert "0.50 damage on average" in await table.do("/odds target:Hare")
    assert "belongs to Dinosaur Cowboys" in await table.refuse("/attack target:Hare charge:True")
    table.load(4, 2)
    card = await table.press(await table.press(turn, "Attack"), "Roll")
    assert "1 splats\n[4] 2\nHare · HP 1/2" in card and card.card.attachments
    assert "already acted" in await table.refuse("/attack target:Hare")
    await table.do("/attack target:Fox dice:3", by=table.two)
    await table.restart()
    assert "One side is left standing: Fox" in await table.do(
        "/attack target:Hare cover:True dice:4"
    )
    assert "Fox · dealt 2" in await table.do("/undo", "/redo", "/help", "/encounter report")


@dataclass(frozen=True, kw_only=True)
class Rally(Action):
    kind = "rally"
    combatant: str
    force: bool = False

    def apply(self, scene: Scene) -> None:
        scene.running()
        actor = claim(scene, self.combatant)
        if not actor.conditions:
            scene.object("It is fine.", force=self.force, retry=replace(self, force=True))
        scene.put(replace(actor, conditions=()))
        scene.note(f"{actor.name} rallies")


class Rallies(Family):
    @app_commands.command()
    async def rally(self, interaction: Interaction, combatant: Actor) -> None:
        """Shake off every condition."""
        await self.desk.play(interaction, Rally(combatant=combatant))


async def test_a_command_needs_only_an_action_and_a_cog(duel):
    await duel.env.bot.add_cog(Rallies(duel.env.bot))
    await duel.env.bot.tree.sync()
    await duel.do("/condition add combatant:Tex name:Dazed")
    assert "Tex rallies" in await duel.do("/rally combatant:Tex")
    assert not (await duel.get("Tex")).conditions
    assert "forced" in await duel.press(await duel.refuse("/rally combatant:Tex"), "Do it anyway")
    await duel.do("/undo", "/undo")
    assert (await duel.get("Tex")).conditions


class _Cold:
    features = frozenset({NO_DAMAGE, "armor"})


class FromAMixin(_Cold, Snowballs):
    pass


class AsAProperty(Snowballs):
    features = property(lambda self: _Cold.features)


class OnTheInstance(Snowballs):
    def __init__(self):
        self.features = _Cold.features


class WithAHelper(FromAMixin):
    def modifiers(self):
        return "its own"

    def stats(self, combatant):
        return [self.modifiers()]


@pytest.mark.parametrize("kind", [FromAMixin, AsAProperty, OnTheInstance, WithAHelper])
async def test_features_may_be_given_in_any_way(table, monkeypatch, kind):
    monkeypatch.setitem(GAMES, Snowballs.key, kind())
    await table.do("/encounter start game:snow", "/combatant add name:Fox armor:3 weapons:Ball 2A")
    assert "1 splats" in await table.do("/attack target:HP 3 attacker:Fox cover:True dice:4")
    await table.refuse("/combatant add name:Hare ballistic:4")


async def test_a_subclass_of_one_of_ours_keeps_its_sheet(table, monkeypatch):
    law = type(GAMES["first-law"])

    class Armoured(law):
        features = law.features | {"armor"}

    monkeypatch.setitem(GAMES, law.key, Armoured())
    card = await table.do("/encounter start game:First", "/combatant add name:Vega hp:6 move:4")
    assert "PC · Move 4 · Ballistic 4 · Toughness 3 · Defence 1" in card


def test_an_action_may_still_say_that_it_changed_the_scene():
    scene = Scene(Fight(game="first-law"), Caller(1), RandomDice())
    assert not scene.changed
    scene.changed = True
    assert scene.changed
