"""First Law: Override at the table: its phases, its actions and its shots."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import ClassVar

from bot.encounter.events import Die, Mark, Result, Throw
from bot.encounter.games import game
from bot.encounter.games.declarations import AIM, COVER, RANGE, Ability
from bot.encounter.games.game import Deed, Plan, Roller, Situation
from bot.encounter.state import Combatant
from bot.notation.declared import BALLISTIC, BONUS, DEFENCE, MOVE, TOUGHNESS
from bot.notation.names import plural
from bot.rules import first_law as rules

_BALLISTIC = replace(BALLISTIC, default=rules.BALLISTIC)
_TOUGHNESS = replace(TOUGHNESS, default=rules.TOUGHNESS)
_DEFENCE = replace(DEFENCE, default=rules.DEFENCE)
_UTILITY = "Utility"
_INTERACT = "Interact"
_MOVES = frozenset({"walk", "run"})
# Flags: `aimed` until the shot or the turn's end, `ran` holds the round in which it ran.
_AIMED = "aimed"
_RAN = "ran"


class FirstLaw(game.Game):
    key = "first-law"
    title = "First Law: Override"
    credit = "by Doctor Loxley"
    examples = game.Examples(
        weapon="Pistol 2A",
        target="DEF 1 T 3",
        sheet="name:Vega hp:6 move:4 weapons:Pistol 2A; Scoped Rifle 3A +1",
        enemy="name:Drone count:3 hp:2 weapons:Stinger 2A program:run to cover and fire",
    )
    combatant_stats = (MOVE, _BALLISTIC, _TOUGHNESS, _DEFENCE)
    weapon_stats = (BONUS,)
    modifiers = (RANGE, COVER, AIM)
    abilities = (Ability.AIS, Ability.OBJECTIVES, Ability.DEFENCE_DICE, Ability.MELEE)
    started_by = frozenset({Ability.OBJECTIVES, Ability.DEEDS, Ability.AIS, "program"})
    sides = rules.SIDES
    phases = ("PC phase", "AI phase")
    deeds: ClassVar[Mapping[str, Deed]] = {
        "walk": Deed(slot=_UTILITY, verb="walks", distance=lambda move: move),
        "aim": Deed(
            slot=_UTILITY, verb="aims", effect="+1 die on a shot this turn.", prepares_attack=True
        ),
        "run": Deed(
            slot=_UTILITY,
            verb="runs",
            effect="Shots at the runner lose 1 die until its next phase.",
            distance=rules.run_distance,
        ),
        "interact": Deed(slot=_INTERACT, verb="interacts", works_objective=True),
    }
    attack_word = "Shoot"
    damage_word = "wounds"
    short_word = "close"
    gun_ranges = (6, 12)
    map_theme = "station"

    def stats(self, combatant: Combatant) -> list[str]:
        return ["AI" if combatant.ai else "PC", *super().stats(combatant)]

    def phase(self, combatant: Combatant) -> str:
        return self.phases[combatant.ai]

    def side(self, combatant: Combatant) -> str:
        return "The AIs" if combatant.ai else "The PCs"

    def objection(self, combatant: Combatant, deed: str) -> str | None:
        if combatant.ai:
            return None
        name, slot, used = combatant.name, self._slot(deed), self._used(combatant)
        if slot in used:
            return f"{name} has already used this turn's {slot} Action ({_shout(used[slot])})."
        if slot == _INTERACT and "run" in combatant.spent:
            return f"{name} ran, and RUN leaves no Interact Action this turn."
        if deed == "run" and _INTERACT in used:
            return f"{name} can't RUN after an Interact Action ({_shout(used[_INTERACT])})."
        if deed == "aim" and "attack" in combatant.spent:
            return f"{name} has already shot, and AIM must come before the shot."
        return None

    def ready(self, combatant: Combatant, deed: str) -> bool:
        if not combatant.ai:
            return super().ready(combatant, deed)
        # An AI has no limit, but is not likely to move twice, or to aim after its shot.
        if deed in _MOVES:
            return _MOVES.isdisjoint(combatant.spent)
        return deed not in combatant.spent and not self.is_done(combatant)

    def is_done(self, combatant: Combatant) -> bool:
        return combatant.ai and _INTERACT in self._used(combatant)

    def after(self, combatant: Combatant, deed: str, round_: int) -> Combatant:
        if not round_ and self._slot(deed) == _UTILITY:
            combatant = replace(combatant, flags={})  # with no turns, this is its next one
        if deed == "aim":
            return replace(combatant, flags=combatant.flags | {_AIMED: 1})
        if deed == "run":
            return replace(combatant, flags=combatant.flags | {_RAN: round_})
        return _without(combatant, _AIMED) if self._slot(deed) == _INTERACT else combatant

    def has_acted(self, combatant: Combatant) -> bool:
        return any(deed != "aim" or combatant.ai for deed in combatant.spent)

    def turn_ended(self, combatant: Combatant) -> Combatant:
        return _without(combatant, _AIMED)

    def phase_began(self, combatant: Combatant, round_: int) -> Combatant:
        stale = combatant.flags.get(_RAN, round_) < round_
        return _without(combatant, _RAN) if stale else combatant

    def status(self, combatant: Combatant, round_: int) -> list[str]:
        flags = [flag for flag in (_AIMED, _RAN) if flag in combatant.flags]
        if not round_:
            return flags
        if combatant.ai:
            moved = ["walked"] if "walk" in combatant.spent else []
            return [*(["✓ acted"] if self.is_done(combatant) else moved), *flags]
        slots = {_UTILITY: "walk", _INTERACT: "interact"}
        left = [slot for slot, deed in slots.items() if self.ready(combatant, deed)]
        return [f"{' + '.join(left)} left" if left else "✓ acted", *flags]

    def plan(self, situation: Situation) -> Plan:
        attacker, target = situation.attacker, situation.target
        is_shot = situation.weapon.kind != "melee"
        pool = rules.attack_pool(
            situation.weapon.attacks,
            situation.range if is_shot else None,
            cover=is_shot and situation.cover,
            aimed=is_shot and _AIMED in attacker.flags,
            target_ran=is_shot and _RAN in target.flags,
            equipment=situation.weapon.bonus,
            bonus=situation.bonus,
        )
        defence = rules.defence_pool(_DEFENCE.of(target))
        shot = rules.Shot(pool.dice, _BALLISTIC.of(attacker), defence.dice, _TOUGHNESS.of(target))
        shooting = Throw(
            label="Attack",
            sides=rules.SIDES,
            dice=(),
            made_of=game.made_of(pool, f"{pool.base} Attack", rules.SIDES),
            needs=f"hits below Ballistic {shot.ballistic}",
        )
        saving = Throw(
            label="Defence",
            sides=rules.SIDES,
            dice=(),
            made_of=game.made_of(defence, f"Defence {defence.base}", rules.SIDES),
            needs=f"saves below Toughness {shot.toughness}",
            by_target=True,
        )
        ignored = not is_shot and (situation.range or situation.cover or _AIMED in attacker.flags)
        notes = ("Range, cover and AIM have no effect in melee.",) if ignored else ()
        roll = partial(_roll, shot, shooting, saving, notes)
        arithmetic = shooting.arithmetic, saving.arithmetic
        return Plan(pool, roll, shot.odds, arithmetic, notes, shooting.made_of)

    def _slot(self, deed: str) -> str:
        return self.deeds[deed].slot if deed in self.deeds else _INTERACT

    def _used(self, combatant: Combatant) -> dict[str, str]:
        return {self._slot(deed): deed for deed in combatant.spent}


def _shout(deed: str) -> str:
    return "SHOOT" if deed == "attack" else deed.upper()


def _without(combatant: Combatant, flag: str) -> Combatant:
    if flag not in combatant.flags:
        return combatant
    return replace(combatant, flags={k: v for k, v in combatant.flags.items() if k != flag})


def _marked(faces: tuple[int, ...], stat: int, mark: Mark) -> tuple[Die, ...]:
    return tuple(Die(face, mark if rules.succeeds(face, stat) else "miss") for face in faces)


def _roll(
    shot: rules.Shot, shooting: Throw, saving: Throw, notes: tuple[str, ...], roller: Roller
) -> Result:
    faces, table = roller("dice", shot.dice, rules.SIDES)
    throws = [replace(shooting, dice=_marked(faces, shot.ballistic, "hit"), table=table)]
    hits, saves = sum(die.mark == "hit" for die in throws[0].dice), 0
    if hits:
        faces, table = roller("defence_dice", shot.defence_dice, rules.SIDES)
        throws.append(replace(saving, dice=_marked(faces, shot.toughness, "save"), table=table))
        saves = sum(die.mark == "save" for die in throws[1].dice)
    wounds = rules.wounds_for(hits, saves)
    tally = (plural(hits, "hit"), plural(saves, "save"), plural(wounds, "wound"))
    return Result(
        throws=tuple(throws),
        headline=" · ".join(tally),
        damage=wounds,
        hits=hits,
        saves=saves,
        sums="{} − {} = {}".format(*tally) if hits else "No hits, so no Defence is rolled",
        notes=notes,
    )
