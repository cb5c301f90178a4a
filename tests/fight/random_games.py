"""Seeded game files that are valid, and that use every part of the format."""

import tomli_w

OUTPUTS = ("successes", "failures", "criticals", "fumbles", "total", "highest", "lowest")
UNTIL = ("it acts", "its turn ends", "its next turn", "the round ends", None)
OF_ATTACKS = ("gun", "melee", "short", "long", "cover", "charge", "snap", "flank", "grim")


def formula(rng, names, depth=2):
    """One that can always be worked out."""
    if not depth or rng.random() < 0.3:
        return rng.choice([*names, *names, "0", "1", "2", "3"])
    a, b, c = (formula(rng, names, depth - 1) for _ in range(3))
    sign = rng.choice(["+", "+", "-", ">=", "<", "=", "and", "or"])
    shapes = [f"min({a}, {b})", f"max({a}, {b})", f"(not {a})", f"({a} / 2)", f"(2 * {a})"]
    return rng.choice([*shapes, f"(if {a} then {b} else {c})", *[f"({a} {sign} {b})"] * 4])


def random_game(rng, name):
    def some(*choices):
        return [one for one in choices if rng.random() < 0.6]

    def table(**keys):
        return {key: value for key, value in keys.items() if value is not None}

    def maybe(value, chance=0.4):
        return value if rng.random() < chance else None

    def stat():
        return table(min=rng.randint(0, 1), max=rng.randint(3, 9), default=maybe(2))

    stats = {key: stat() for key in some("guard", "nerve", "aim_skill")}
    weapon_stats = {key: stat() for key in some("shots", "power")}
    traits, weapon_traits = some("huge", "wily"), some("keen")
    conditions, slots = some("dazed", "ready", "on_fire"), ["Swift", "Full", "Spare"]
    slots = slots[: rng.randint(1, 3)]
    slots += slots[-1:] * (rng.random() < 0.3)
    own = [*stats, *traits, *conditions, "hp", "move"]
    names = [*OF_ATTACKS, *(f"{who}.{key}" for who in ("attacker", "target") for key in own)]
    names += [f"weapon.{key}" for key in (*weapon_stats, *weapon_traits)] * 3
    rolls, outputs = {}, []
    for roll in ("hit", "wound", "save", "harm")[: rng.randint(1, 4)]:
        known, sides = [*names, *outputs * 3], rng.choice([2, 4, 6, 6, 8, 10, 12, 20])
        rolls[roll] = table(
            die=maybe(f"max(2, min(12, {formula(rng, known, 1)}))", 0.15) or sides,
            dice=maybe({"base": "2", "more": formula(rng, known)}, 0.8),
            max_dice=rng.choice([3, 8, 20]),
            needs=maybe({"base": str(sides // 2), "more": formula(rng, known, 1)}, 0.8),
            when=maybe(f"({formula(rng, known, 1)}) >= 0") if rolls else None,
            by=maybe("target") if rolls else None,
            succeeds=maybe("face <= needs", 0.2),
            critical=maybe(f"face = {sides}"),
            fumble=maybe("face = 1"),
            reroll=maybe(rng.choice(["face = 1", "face < needs and gun"]), 0.25),
            explode=maybe(f"face = {sides}", 0.25),
        )
        outputs += [f"{roll}.{output}" for output in rng.sample(OUTPUTS, 2)]
    after = [*names, *outputs * 8]
    of_actors = ["did.attack", *(f"attacker.{key}" for key in own)]
    actions = {
        key: table(
            slot=rng.choice(slots),
            move=rng.choice(["attacker.move", "attacker.move + 2"]) if key == "dart" else None,
            gives=maybe(rng.choice([*conditions, None]), 0.7),
            removes=maybe(rng.choice([*conditions, None]), 0.2),
            only_if=maybe(f"not {rng.choice(of_actors)}", 0.25),
            objective=maybe("optional", 0.15),
        )
        for key in some("dart", "focus", "hunker")
    }
    if conditions and rng.random() < 0.3:
        actions["attack"] = {"only_if": f"not attacker.{conditions[0]}"}
    game = {
        "version": 1,
        "name": name,
        "stats": stats,
        "weapon_stats": weapon_stats,
        "traits": {key: key.title() for key in traits},
        "weapon_traits": {key: key.title() for key in weapon_traits},
        "modifiers": {"flank": "From the *flank*"},
        "house_rules": {"grim": {"label": "@everyone is grim", "default": rng.random() < 0.5}},
        "conditions": {
            key: table(given=maybe(formula(rng, after, 1)), until=rng.choice(UNTIL))
            for key in conditions
        },
        "turns": {
            "order": rng.choice(["initiative", "phases", "alternating", "alternating"]),
            "slots": slots,
            "snap_attacks": rng.random() < 0.3,
        },
        "actions": actions,
        "rolls": rolls,
        "values": table(
            damage=f"min(6, {rng.choice(outputs)} + {formula(rng, after)})",
            self_damage=maybe(f"min(2, {formula(rng, after, 1)})", 0.3),
            empties=maybe(f"{rng.choice(outputs)} = 1", 0.3),
        ),
    }
    return tomli_w.dumps(game)


def posse(rng, game, *names):
    """Lines to paste, in that game's stats."""

    def line(stats, traits):
        given = (s for s in stats.values() if s.required or rng.random() < 0.5)
        words = [word for word in traits.values() if rng.random() < 0.4]
        return " ".join([*(s.write(rng.randint(s.min, s.max)) for s in given), *words])

    own, file = {key: game.stats[key] for key in game.file.stats}, game.file
    return "\n".join(
        f"{name} HP {rng.randint(6, 14)} {line(own, file.traits)}; "
        f"Bow {line(game.weapon_stats, file.weapon_traits)} ranged; "
        f"Axe {line(game.weapon_stats, file.weapon_traits)} melee{rest}"
        for name, _, rest in (name.partition("|") for name in names)
    )
