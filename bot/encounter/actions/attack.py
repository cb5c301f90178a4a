"""`/attack`: paying for one and rolling it."""

from dataclasses import replace

from bot.encounter._rights import must_run, must_see
from bot.encounter.attacks._rolling import strike
from bot.encounter.attacks._setup import AttackOptions, AttackSetup
from bot.encounter.attacks.measuring import MeasuredAttack, field_for, measured
from bot.encounter.attacks.weapons import arsenal
from bot.encounter.games.names import Situation
from bot.encounter.maps._travel import travel
from bot.encounter.maps.field import MOVE, Field, walk_and_run
from bot.encounter.scene import Action, Postponed, Scene
from bot.encounter.turns._spending import must_stand, prepare, spend, take_turn
from bot.encounter.turns.whos_up import ATTACK, RELOAD, who_is_up
from bot.notation.names import listed


class Attack(AttackOptions):
    kind = "attack"

    def apply(self, scene: Scene) -> None:
        setup = AttackSetup(scene, self)
        game, aim = setup.game, bool(setup.attack.aim)
        attacker, target = setup.attacker.combatant, setup.target.combatant
        if attacker.id:
            must_run(scene, attacker)
        named = self.attacker if setup.attacker.stats or not attacker.id else attacker.id
        retry = replace(setup.attack, attacker=named, force=True)
        for combatant in (attacker, target):
            must_stand(scene, combatant, force=self.force, retry=retry)
        if self.defence_dice is not None:
            must_see(scene, target, "give its defence_dice", "defence_dice:")
        situation = setup.situation()
        if attacker.id:
            situation = self._take_turn(scene, situation, retry)
        on_map = None
        if field := field_for(scene.fight, situation):
            on_map = measured(field, setup.attack, situation)
            situation = self._get_there(scene, field, on_map, retry)
        if attacker.id and not self.snap:
            situation = self._pay(scene, situation, retry, aim=aim)
        elif aim and game.aim and not attacker.id:
            situation = replace(
                situation, attacker=game.turns.after(situation.attacker, game.aim, 0)
            )
        table = {"dice": self.dice, "defence_dice": self.defence_dice}
        strike(
            scene,
            game,
            situation,
            table={option: text for option, text in table.items() if text is not None},
            aim=aim,
            refit=self.refit,
            inches=on_map.measure.inches if on_map else None,
            given=on_map.typed if on_map else (),
        )
        if self.snap and situation.attacker.id and situation.target.id:
            scene.separate(situation.attacker.id, [situation.target.id])

    def _take_turn(self, scene: Scene, situation: Situation, retry: Action) -> Situation:
        """Gives the situation as the passing turn has left it."""
        attacker, target, gun = situation.attacker, situation.target, situation.weapon.name
        if gun in attacker.empty:
            others = [w.name for w in arsenal(attacker) if w.name not in attacker.empty]
            instead = f", or attack with {listed(others, 'or')}" if others else ""
            reload = f"/reload combatant:{attacker.name} weapon:{gun}"
            scene.refuse_unless_forced(
                f"{attacker.name}'s {gun} is empty.",
                *([reload] if who_is_up(scene.fight).may(attacker, RELOAD) else []),
                hint=f"Use /reload{instead}.",
                force=self.force,
                retry=retry,
            )
        if self.snap:
            return situation
        named = self.attacker is not None
        try:
            take_turn(scene, attacker, ATTACK, named=named, force=self.force, retry=retry)
        except Postponed:  # an attack that can't be made must not end the round
            field = field_for(scene.fight, situation)
            now = replace(situation, attacker=scene[attacker.id])
            if field and (objection := measured(field, self, now).objection):
                scene.refuse_unless_forced(objection, force=self.force, retry=retry)
            raise
        target = scene[target.id] if target.id else target
        return replace(situation, attacker=scene[attacker.id], target=target)

    def _get_there(
        self, scene: Scene, field: Field, on_map: MeasuredAttack, retry: Action
    ) -> Situation:
        attacker, target = scene[on_map.situation.attacker.id], on_map.situation.target
        if on_map.objection:
            may_move = who_is_up(scene.fight).may(attacker, MOVE) and not self.snap
            closer = [f"/move to:{target.name} combatant:{attacker.name}"] * may_move
            scene.refuse_unless_forced(on_map.objection, *closer, force=self.force, retry=retry)
        move, _ = walk_and_run(scene.game)[0]
        if on_map.way and not travel(scene, field, attacker, on_map.way, move):
            scene.note(f"{attacker.name} never reaches {target.name}, and makes no attack.")
            raise Postponed
        return replace(on_map.situation, attacker=scene[attacker.id])

    def _pay(self, scene: Scene, situation: Situation, retry: Action, *, aim: bool) -> Situation:
        attacker = situation.attacker
        deed = scene.game.aim if aim else None
        if deed and scene.game.turns.after(attacker, deed, scene.fight.round) != attacker:
            prepare(scene, attacker, deed, force=self.force, retry=retry)
            situation = replace(situation, attacker=scene[attacker.id])
        # The shot uses up the aim, so it is rolled by the attacker as it stood before paying.
        spend(scene, attacker.id, ATTACK)
        return situation
