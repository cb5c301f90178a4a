"""`/attack`: paying for one and rolling it."""

from bot.fight.copying import replace
from bot.fight.games.names import Situation
from bot.fight.queries.field import MOVE, Field, walk_and_run
from bot.fight.queries.weapons import arsenal
from bot.fight.queries.whos_up import ATTACK, RELOAD, who_is_up
from bot.fight.steps.attack_setup import AttackOptions, AttackSetup
from bot.fight.steps.change import Change, Postponed, Request
from bot.fight.steps.measuring import MeasuredAttack, field_for, measured
from bot.fight.steps.moving import travel
from bot.fight.steps.rights import must_run, must_see
from bot.fight.steps.rolling import strike
from bot.fight.steps.spending import must_stand, prepare, spend, take_turn
from bot.notation.names import listed


class Attack(AttackOptions):
    kind = "attack"

    def apply(self, change: Change) -> None:
        setup = AttackSetup(change, self)
        game, aim = setup.game, bool(setup.attack.aim)
        attacker, target = setup.attacker.combatant, setup.target.combatant
        if attacker.id:
            must_run(change, attacker)
        named = self.attacker if setup.attacker.stats or not attacker.id else attacker.id
        retry = replace(setup.attack, attacker=named, force=True)
        for combatant in (attacker, target):
            must_stand(change, combatant, force=self.force, retry=retry)
        if self.defence_dice is not None:
            must_see(change, target, "give its defence_dice", "defence_dice:")
        situation = setup.situation()
        if attacker.id:
            situation = self._take_turn(change, situation, retry)
        on_map = None
        if field := field_for(change.fight, situation):
            on_map = measured(field, setup.attack, situation)
            situation = self._get_there(change, field, on_map, retry)
        if attacker.id and not self.snap:
            situation = self._pay(change, situation, retry, aim=aim)
        elif aim and game.aim and not attacker.id:
            situation = replace(
                situation, attacker=game.turns.after(situation.attacker, game.aim, 0)
            )
        table = {"dice": self.dice, "defence_dice": self.defence_dice}
        strike(
            change,
            game,
            situation,
            table={option: text for option, text in table.items() if text is not None},
            aim=aim,
            refit=self.refit,
            inches=on_map.measure.inches if on_map else None,
            given=on_map.typed if on_map else (),
        )
        if self.snap and situation.attacker.id and situation.target.id:
            change.separate(situation.attacker.id, [situation.target.id])

    def _take_turn(self, change: Change, situation: Situation, retry: Request) -> Situation:
        """Gives the situation as the passing turn has left it."""
        attacker, target, gun = situation.attacker, situation.target, situation.weapon.name
        if gun in attacker.empty:
            others = [w.name for w in arsenal(attacker) if w.name not in attacker.empty]
            instead = f", or attack with {listed(others, 'or')}" if others else ""
            reload = f"/reload combatant:{attacker.name} weapon:{gun}"
            change.refuse_unless_forced(
                f"{attacker.name}'s {gun} is empty.",
                *([reload] if who_is_up(change.fight).may(attacker, RELOAD) else []),
                hint=f"Use /reload{instead}.",
                force=self.force,
                retry=retry,
            )
        if self.snap:
            return situation
        named = self.attacker is not None
        try:
            take_turn(change, attacker, ATTACK, named=named, force=self.force, retry=retry)
        except Postponed:  # an attack that can't be made must not end the round
            field = field_for(change.fight, situation)
            now = replace(situation, attacker=change[attacker.id])
            if field and (objection := measured(field, self, now).objection):
                change.refuse_unless_forced(objection, force=self.force, retry=retry)
            raise
        target = change[target.id] if target.id else target
        return replace(situation, attacker=change[attacker.id], target=target)

    def _get_there(
        self, change: Change, field: Field, on_map: MeasuredAttack, retry: Request
    ) -> Situation:
        attacker, target = change[on_map.situation.attacker.id], on_map.situation.target
        if on_map.objection:
            may_move = who_is_up(change.fight).may(attacker, MOVE) and not self.snap
            closer = [f"/move to:{target.name} combatant:{attacker.name}"] * may_move
            change.refuse_unless_forced(on_map.objection, *closer, force=self.force, retry=retry)
        move, _ = walk_and_run(change.game)[0]
        if on_map.route and not travel(change, field, attacker, on_map.route, move):
            change.note(f"{attacker.name} never reaches {target.name}, and makes no attack.")
            raise Postponed
        return replace(on_map.situation, attacker=change[attacker.id])

    def _pay(self, change: Change, situation: Situation, retry: Request, *, aim: bool) -> Situation:
        attacker = situation.attacker
        action = change.game.aim if aim else None
        if action and change.game.turns.after(attacker, action, change.fight.round) != attacker:
            prepare(change, attacker, action, force=self.force, retry=retry)
            situation = replace(situation, attacker=change[attacker.id])
        # The shot uses up the aim, so it is rolled by the attacker as it stood before paying.
        spend(change, attacker.id, ATTACK)
        return situation
