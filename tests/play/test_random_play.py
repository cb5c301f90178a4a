"""Seeded runs of every action against a real file: the state stays sound, each change can be
drawn, and undoing them all passes back through every state to the first."""

import random
from itertools import count

import pytest

from bot.cards.channel.results import result_card
from bot.cards.channel.tracker import tracker_card
from bot.errors import UserError
from bot.fight.history import Correction
from bot.fight.requests import (
    act,
    combatants,
    conditions,
    editing,
    encounter,
    initiative,
    objectives,
    paste,
)
from bot.fight.requests.attack import Attack
from bot.fight.requests.disengage import Disengage
from bot.fight.requests.health import Adjust
from bot.fight.requests.reload import Reload
from bot.fight.steps.change import Caller
from bot.notation.draft import Draft
from bot.play.referee import Referee
from bot.play.results import ButtonOrigin
from bot.roster import SAMPLES
from bot.rules.dice import RandomDice
from bot.store import fights
from bot.store.records import Call, Place

PLACE = Place(1, 2)
GM = Caller(3)
STEPS = 130
UNDOABLE = 50


def cowboy_actions(rng, name, maybe):
    track = rng.choice([None, "7 frail", "4 durable"])
    sheet = Draft.of(
        name=rng.choice(["Tex", "Ripper", "Doc"]),
        count=maybe(2),
        armor=rng.randint(2, 9),
        hp=maybe(6),
        track=track,
        mount_melee=maybe(2),
        weapons="Colt 4A 1D 1x1; Knife 1A 1D melee",
    )
    return [
        combatants.Add(draft=sheet, player=maybe(4)),
        paste.Paste(text="Kid AR5 HP4; Knife 2A 1D melee"),
        Attack(target=name(), charge=maybe(True), snap=maybe(True), force=True, attacker=name()),
        Attack(target=name(), attacker=maybe(name()), weapon="Bow 2A 1D auto"),
        Reload(combatant=maybe(name()), force=rng.random() < 0.5),
        Disengage(combatant=maybe(name()), others=maybe(name())),
        editing.Edit(combatant=name(), draft=Draft(track=track), mounted=maybe(False)),
        initiative.SetInitiative(combatant=name(), value=rng.randint(1, 12)),
        encounter.SetRules(changes={"reroll_initiative": rng.random() < 0.5}),
    ]


def law_actions(rng, name, maybe):
    sheet = Draft.of(
        name=rng.choice(["Vega", "Drone"]), count=maybe(2), hp=3, ai=maybe(True), weapons="3A"
    )
    goal = rng.choice(["Door", "Relay"])
    return [
        combatants.Add(draft=sheet, player=maybe(4)),
        Attack(target=name(), attacker=maybe(name()), aim=maybe(True)),
        *(act.Act(action=action, combatant=maybe(name())) for action in ("walk", "aim", "run")),
        act.Act(action="interact", combatant=maybe(name()), force=True),
        editing.Edit(combatant=name(), draft=Draft(ai=rng.random() < 0.5)),
        objectives.AddObjective(name=goal, needs=2, below=maybe(4)),
        objectives.SetObjective(name=goal, progress=1),
        objectives.RemoveObjective(name=goal),
    ]


def any_action(rng, fight):
    def name():
        return rng.choice(
            [n for c in fight.combatants.values() for n in (c.name, c.name, c.group) if n]
            or ["Nobody"]
        )

    def maybe(value):
        return rng.choice([None, value])

    roster = rng.choice([r for r in SAMPLES.values() if r.game == fight.game])
    own = (cowboy_actions if fight.game == "dinosaur-cowboys" else law_actions)(rng, name, maybe)
    edit = Draft.of(
        hp=maybe(2),
        group=maybe(rng.choice(["none", "Pack"])),
        hidden=maybe(True),
        name=maybe("New"),
    )
    common = [
        *[Attack(target=name(), cover=maybe(True)), initiative.NextTurn()] * 3,
        initiative.RollInitiative(names=maybe("Ann, Ripper x2"), start_over=rng.random() < 0.2),
        initiative.RollInitiative(),
        Adjust(target=name(), amount=rng.randint(1, 9), heal=rng.random() < 0.4),
        conditions.AddCondition(combatant=name(), name="Dazed", rounds=maybe(1)),
        conditions.RemoveCondition(combatant=name(), name="Dazed"),
        editing.Edit(combatant=name(), draft=edit),
        editing.Remove(combatant=name()),
        encounter.NameGM(user=rng.randint(4, 9)),
        encounter.SetRules(changes={"count_actions": rng.random() < 0.7}),
    ]
    deploy = combatants.Deploy(roster="Sample", game=roster.game, figures=roster.figures[:2])
    return rng.choice([*own, *common, deploy])


def must_be_sound(fight):
    cast = fight.combatants
    assert len({c.name.casefold() for c in cast.values()}) == len(cast)
    for c in cast.values():
        assert all(c.id in cast[other].contacts for other in c.contacts)
        assert not (c.down and c.contacts)
        assert set(c.empty) <= {weapon.name for weapon in c.weapons}
    if fight.round:
        assert sorted(entry.id for entry in fight.order) == sorted({c.entry for c in cast.values()})
        assert fight.turn in [entry.id for entry in fight.order] or not cast
        rolls = [entry.rolls for entry in fight.order if entry.rolls]
        assert rolls == sorted(set(rolls), reverse=True)
    for entry in {c.entry for c in cast.values()}:
        members = fight.members(entry)
        assert len({(c.group, c.ai) for c in members}) == 1 and (
            members[0].group or len(members) == 1
        )


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", ["dinosaur-cowboys", "first-law"])
async def test_any_run_of_actions_undone_gives_back_the_first_state(database, game, seed):
    rng, ids, referee = random.Random(seed), count(1), Referee(database, RandomDice(seed))

    def call():
        return Call(PLACE, GM, next(ids), 0)

    async def stored():
        return (await database.read(fights.load, PLACE)).fight

    await referee.play(call(), encounter.Start(game=game))
    states, view = [await stored()], None
    for _ in range(STEPS):
        if len(states) == UNDOABLE:
            break
        try:
            if view and any(e.kind == "attacked" for e in view.events) and rng.random() < 0.3:
                target = rng.choice(list(states[-1].combatants))
                fix = Correction(target=target, range="short", cover=True, charge=False)
                result = await referee.fix(call(), ButtonOrigin(view.fight_id, view.revision), fix)
            else:
                result = await referee.play(call(), any_action(rng, states[-1]))
        except UserError:
            assert await stored() == states[-1]
            continue
        view = result.view()
        assert result_card(view, pictures=False).embed() and tracker_card(view).embed()
        if result.undoable:
            states.append(await stored())
            assert states[-1] == result.view(GM.id).fight
            must_be_sound(states[-1])
    await referee.play(call(), encounter.End())
    states.append(await stored())
    assert len(states) > 25
    for redo, expected in ((False, states[-2::-1]), (True, states[1:])):
        for state in expected:
            assert result_card((await referee.rewind(call(), redo=redo)).view(), pictures=False)
            assert await stored() == state
        with pytest.raises(UserError):
            await referee.rewind(call(), redo=redo)
