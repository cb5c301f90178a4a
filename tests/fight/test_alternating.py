"""Seeded random play of alternating games, by the cards' own buttons and with upsets between."""

import random
from dataclasses import replace

import pytest

from bot.cards.card import ROWS, Menu
from bot.cards.channel.by_post import catch_up_card, with_pings
from bot.cards.channel.results import result_card
from bot.cards.channel.tracker import tracker_card
from bot.cards.controls import Verb, read_control
from bot.errors import UserError
from bot.fight import events as ev
from bot.fight.games import checked_game
from bot.fight.history import perform
from bot.fight.programs.auto import RunPrograms
from bot.fight.queries.likely_moves import reach_of
from bot.fight.queries.outcome import verdict
from bot.fight.queries.sides import Sides
from bot.fight.queries.view import view_of
from bot.fight.queries.waits import waits_in
from bot.fight.queries.whos_up import ATTACK, DISENGAGE, MOVE, RELOAD, who_is_up
from bot.fight.requests.act import Act
from bot.fight.requests.attack import Attack
from bot.fight.requests.combatants import Add
from bot.fight.requests.conditions import AddCondition
from bot.fight.requests.disengage import Disengage
from bot.fight.requests.editing import Edit, Remove
from bot.fight.requests.ending import Concede
from bot.fight.requests.health import Adjust
from bot.fight.requests.initiative import NextTurn, RollInitiative, SetInitiative
from bot.fight.requests.maps import PasteMap
from bot.fight.requests.move import Move
from bot.fight.requests.reload import Reload
from bot.fight.state import Fight, HouseRules
from bot.fight.steps.change import Caller, Change, Question
from bot.notation.draft import Draft
from bot.rules.dice import RandomDice

ALTERNATING = 'version = 1\nname = "Turn About"\nbased_on = "{}"\n[turns]\norder = "alternating"\n'
STUNNING = """
[conditions.stunned]
until = "its turn ends"
given = "damage >= 2"
[actions.attack]
only_if = "not attacker.stunned"
[actions.reload]
only_if = "not attacker.stunned"
"""
GAMES = {
    "one action": (
        ALTERNATING.format("Dinosaur Cowboys") + STUNNING,
        {"armor": 7, "weapons": "Colt 3A 1D 1x1; Knife 2A 1D melee"},
    ),
    "two slots": (ALTERNATING.format("First Law"), {"weapons": "Rifle 3A"}),
}
SIDES = {"Red": 1, "Blue": 2, "Green": 3}  # and each one's player
NOT_PLAY = (Verb.UNDO, Verb.FIX, Verb.FULL, Verb.END, Verb.RIVALS)
STEPS = 70


class Play:
    def __init__(self, game, seed):
        text, self.sheet = GAMES[game]
        self.game, self.rng, self.dice = checked_game(text), random.Random(seed), RandomDice(seed)
        rules = HouseRules(reroll_initiative=seed % 4 == 3)
        self.fight, self.next_id = Fight(game=self.game.id, rules=rules, declared=True), 1
        if seed % 2:
            self.do(PasteMap(text="........\n" * 8))
        for side in list(SIDES)[: 2 + (seed % 3 == 0)]:
            for _ in range(self.rng.randint(1, 2)):
                self.do(self.newcomer(side), SIDES[side])
        self.do(RollInitiative())

    def newcomer(self, side):
        maybe = lambda value: self.rng.choice([None, None, value])  # noqa: E731
        name = f"{side}{chr(ord('a') + self.next_id % 26) * (1 + self.next_id // 26)}"
        more = {"count": maybe(3), "hidden": maybe(True), "program": maybe("rush")}
        return Add(draft=Draft.of(name=name, hp=9, side=side, **more, **self.sheet))

    def do(self, request, user=1):
        change = Change(self.fight, Caller(user), self.dice, next_id=self.next_id)
        perform(change, request)
        self.fight, self.next_id, self.events = change.fight, change.next_id, change.events
        view = replace(view_of(self.fight, None, self.events), fight_id=1, undoable=True)
        waits = waits_in(self.fight)
        self.card = result_card(view, pictures=False)
        assert len(self.card.components()) < ROWS, "no room for Catch up"
        assert with_pings(self.card, view, waits).embed() and tracker_card(view).embed()
        for user, wait in waits.items():
            own = replace(view_of(self.fight, user), fight_id=1)
            assert any(catch_up_card(own, user, 0, wait, pictures=False).rows), wait

    def offers(self):
        """Each control of the card that plays, as a verb and its arguments."""
        for row in self.card.rows:
            if isinstance(row, Menu):
                yield from ((Verb.MEMBER, (0, choice.value)) for choice in row.choices)
            else:
                controls = (read_control(button.id) for button in row)
                yield from ((c.verb, c.args) for c in controls if c.verb not in NOT_PLAY)

    def press(self, verb, args):
        """As the player whom it is meant for, who must not be refused."""
        up = who_is_up(self.fight)
        if verb is Verb.AUTO:
            people = [c for c in (*up.at_turn, *up.choice) if not self.fight.plays_itself(c)]
            return self.do(RunPrograms(), self._player([*people, *up.choice, *up.at_turn]))
        if verb is Verb.NEXT:
            user = self._player(up.at_turn)
            try:
                return self.do(NextTurn(), user)
            except Question as asked:
                assert up.choosing and len(up.at_turn) > 1
                return self.do(self.rng.choice(asked.choices[:-1])[1], user)
        one = self.fight.combatants[int(args[verb is Verb.MEMBER])]
        actions = {Verb.MOVE: MOVE, Verb.RELOAD: RELOAD, Verb.DISENGAGE: DISENGAGE}
        actions[Verb.ACT] = args[-1]
        if not (options := up.options(one)) or actions.get(verb, options[0]) not in options:
            assert one.hidden  # the channel's card can't know what it has
            return None
        action = self.rng.choice(options) if verb is Verb.MEMBER else actions.get(verb, ATTACK)
        return self._act(up, one, action)

    def _player(self, likely):
        return next((c.owner for c in (*likely, *self.fight.combatants.values()) if c.owner), 1)

    def _act(self, up, one, action):
        requests = [Act(combatant=one.id, action=action)]
        if action == ATTACK:
            foes = [c for c in self.fight.combatants.values() if not up.sides.together(c, one)]
            guns = [weapon.name for weapon in one.weapons]
            requests = [Attack(attacker=one.id, target=c.id, weapon=w) for c in foes for w in guns]
        elif action == MOVE:
            squares = [square for square, run in reach_of(up, up.field, one).items() if not run]
            requests = [Move(combatant=one.id, to=square) for square in squares]
        elif action in (RELOAD, DISENGAGE):
            requests = [(Reload if action == RELOAD else Disengage)(combatant=one.id)]
        self.rng.shuffle(requests)
        for request in requests:
            try:
                return self.do(request, self._player([one]))
            except UserError as refusal:
                assert "has to wait" not in refusal.message and "already" not in refusal.message
        bare = not all(c.weapons for c in self.fight.combatants.values())
        assert one.hidden or bare or action == MOVE, (one.name, action)
        return None

    def upset(self):
        one, side = self.rng.choice(list(self.fight.combatants.values())), self.rng.choice([*SIDES])
        one = self.rng.choice([one, *who_is_up(self.fight).at_turn[:1]])
        foe = self.rng.choice(list(self.fight.combatants.values()))
        request = self.rng.choice(
            [
                self.newcomer(side),
                Remove(combatant=one.name),
                Edit(combatant=one.name, draft=Draft(side=side)),
                Edit(combatant=one.group or one.name, draft=Draft(group="none")),
                Adjust(target=one.group or one.name, amount=9, heal=False),
                Adjust(target=one.name, amount=9, heal=True),
                AddCondition(combatant=one.group or one.name, name="stunned"),
                Attack(attacker=one.id, target=foe.id, force=True),
                SetInitiative(combatant=side, value=self.rng.randint(1, 12)),
                RollInitiative(names=f"Bare{side}"),
                *[Concede()] * (len(Sides(self.fight).standing) > 2),
            ]
        )
        try:
            self.do(request, one.owner or 1)
        except UserError:
            return


def activated(fight):
    """The entries of this round's activations, in order."""
    return [*fight.done, *[fight.turn] * (fight.turn > 0)]


def must_be_sound(fight):
    teams = sorted(sorted(c.entry for c in team) for team in Sides(fight).teams())
    assert sorted(sorted(side.inside) for side in fight.order) == teams
    assert len({c.entry for c in fight.combatants.values()}) == len(fight.combatants)
    assert len(set(activated(fight))) == len(activated(fight))
    assert fight.side_of(fight.turn) or not fight.combatants
    rolls = [side.rolls for side in fight.order]
    assert rolls == sorted(set(rolls), reverse=True)
    for c in fight.combatants.values():
        assert not (c.spent or c.trail) or c.entry in activated(fight)


def must_have_alternated(before, after, events):
    standing = [c for c in after.combatants.values() if not c.down]
    if after.round > before.round:
        played = {ev.doer(e).name for e in events if isinstance(e, ev.ActionEvent)}
        played |= {e.who.name for e in events if isinstance(e, ev.Passed)}
        played |= {name for e in events for name in getattr(e, "passed_over", ())}
        for c in standing:
            stunned = "stunned" in before.combatants[c.id].flags
            assert c.entry in activated(before) or c.name in played or stunned, c.name
        return
    order = activated(after)
    assert order[: len(activated(before))] == activated(before)
    for at in range(max(1, len(activated(before))), len(order)):
        last, this = (after.order.index(after.side_of(entry)) for entry in order[at - 1 : at + 1])
        twice = after.order * 2
        between = twice[last + 1 : this + len(after.order) * (this <= last)]
        waiting = {c.entry for c in standing}.difference(order[:at])
        assert not [side for side in between if waiting.intersection(side.inside)]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", GAMES)
def test_sides_alternate_and_everyone_activates_once_a_round(game, seed):
    play = Play(game, seed)
    for _ in range(STEPS):
        if verdict(before := play.fight):
            break
        play.press(*play.rng.choice(list(play.offers())))
        must_be_sound(play.fight)
        if play.fight is not before:
            must_have_alternated(before, play.fight, play.events)
    assert play.fight.round > 2 or verdict(play.fight)


@pytest.mark.parametrize("seed", range(6, 12))
@pytest.mark.parametrize("game", GAMES)
def test_whatever_befalls_the_cast_a_button_ends_the_round(game, seed):
    play = Play(game, seed)
    for _ in range(STEPS):
        if play.fight.over or len(Sides(play.fight).standing) < 2:
            return
        if (offers := list(play.offers())) and play.rng.random() < 0.6:
            play.press(*play.rng.choice(offers))
        else:
            play.upset()
        if not play.fight.over:
            must_be_sound(play.fight)
    last = play.fight.round
    for _ in range(2 * len(play.fight.combatants)):
        ends = [offer for offer in play.offers() if offer[0] in (Verb.NEXT, Verb.AUTO)]
        if play.fight.round > last or verdict(play.fight):
            return
        play.press(*(ends[0] if ends else (Verb.NEXT, ())))
    pytest.fail("The round never ended.")
