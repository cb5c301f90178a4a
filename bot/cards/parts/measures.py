"""What the map measured, in words."""

from collections.abc import Sequence

from bot.cards.card import dotted, escape
from bot.fight.events import Attacked
from bot.fight.games.game import Game
from bot.fight.queries.field import MOVE, Measure
from bot.fight.queries.weapons import suited_weapon
from bot.fight.queries.whos_up import WhoIsUp
from bot.fight.state import Combatant
from bot.notation.weapons import Weapon


def measure_text(game: Game, measure: Measure, typed: Sequence[str] = ()) -> str:
    """`9″ · medium · cover`. What was typed says so."""
    if measure.barred:
        words = {"barred": measure.barred}
    elif measure.kind == "melee":
        plain = "no charge" if "charge" in typed else "melee"
        words = {"charge": "charge" if measure.charge else plain}
    else:
        words = {
            "range": game.short_word if measure.range == "short" else measure.range or "",
            "cover": "cover" if measure.cover else "no cover" * ("cover" in typed),
        }
    marked = (word + " (typed)" * (key in typed) for key, word in words.items() if word)
    return dotted([f"{measure.inches}″", *marked])


def measure_line(game: Game, attack: Attacked) -> str:
    """Empty for an attack that was not made on a map."""
    if attack.inches is None:
        return ""
    measure = Measure(
        inches=attack.inches,
        kind="melee" if attack.melee else "gun",
        range=attack.range,
        cover=attack.cover,
        charge=attack.charge,
    )
    return measure_text(game, measure, attack.typed)


def measured_targets(
    up: WhoIsUp,
    attacker: Combatant,
    targets: Sequence[Combatant],
    weapon: Weapon | None = None,
    *,
    stays: bool = False,
) -> list[tuple[Combatant, Measure]]:
    """Enemies nearest first, those out of reach after them, and then its own side. With no weapon,
    each is measured for the one that an attack on it would use. One that `stays` can't charge."""
    field = up.field
    assert field
    may_move = not stays and up.may(attacker, MOVE)
    attacker = attacker if stays else up.when_it_acts(attacker)

    def measure(target: Combatant) -> Measure:
        if weapon:
            return field.measure(attacker, target, weapon, may_move=may_move)
        return suited_weapon(field, attacker, target, may_move=may_move)[1]

    found = [(target, measure(target)) for target in targets]
    return sorted(
        found,
        key=lambda one: (up.sides.together(one[0], attacker), bool(one[1].barred), one[1].inches),
    )


def nearest_lines(up: WhoIsUp, one: Combatant, most: int = 3) -> list[str]:
    """Its nearest enemies, with those that it can hit before those that it can't."""
    assert up.field
    found = measured_targets(up, one, up.field.foes(one)[: 3 * most])[:most]
    return [escape(target_label(up.game, *each)) for each in found]


def target_label(game: Game, target: Combatant, measure: Measure) -> str:
    return dotted([target.name, measure_text(game, measure)])
