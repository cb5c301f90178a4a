"""A small game with something of everything that a turn can have."""

DRILL = """
version = 1
name = "Drill"

[stats]
guard = { min = 2, max = 6, default = 4 }
kits = { default = 1 }

[traits]
medic = "Medic"

[weapon_stats]
shots = { min = 0, max = 10 }

[weapon_traits]
shock = "Shock"
hot = "Hot"

[rolls.fire]
die = 6
dice = { Shots = "weapon.shots", aimed = "2 * attacker.aimed", shaken = "-2 * attacker.shaken" }
needs = { Guard = "target.guard", cover = "cover", dug = "2 * target.dug_in" }

[values]
damage = "fire.successes"
self_damage = "weapon.hot * 2 * fire.failures"

[turns]
slots = ["Move", "Main"]

[conditions]
aimed = { until = "it acts" }
dug_in = { label = "Under cover", effect = "Shots at it need 2 more.", until = "its next turn" }
stunned = { given = "weapon.shock", until = "its turn ends" }
lit = { until = "the round ends" }
shaken = {}
pinned = {}
slowed = {}

[actions.attack]
only_if = "not (attacker.stunned or attacker.pinned or did.dash)"
or_else = "{name} can't attack now."

[actions.walk]
slot = "Move"
move = "attacker.move / (1 + attacker.slowed)"
only_if = "not (attacker.stunned or attacker.pinned)"

[actions.dash]
slot = "Move"
move = "2 * attacker.move"
only_if = "not (attacker.stunned or attacker.pinned or did.attack)"

[actions.aim]
slot = "Move"
gives = "aimed"
only_if = "not (attacker.stunned or attacker.pinned or did.attack)"

[actions.dig_in]
gives = "dug_in"
only_if = "not (attacker.stunned or attacker.pinned or did.dash)"

[actions.rally]
removes = "pinned"
only_if = "not attacker.stunned"

[actions.steady]
slot = "Move"
removes = "shaken"
only_if = "not attacker.stunned"

[actions.patch]
only_if = "attacker.medic and 6 / attacker.kits > 1 and not attacker.stunned"
or_else = "Only a Medic can."
"""
