"""Rosters that are always there to deploy. The stats are our own, not from either rulebook."""

from bot.notation.draft import Draft
from bot.roster._roster import Roster

_POSSE = (
    Draft(
        name="Tex",
        armor=6,
        hp=10,
        move=4,
        weapons="Laser Revolver 3A 2D 2x1; Scorchlance 1A 3D melee",
        mount="King",
        mount_melee=4,
        track="20 durable",
    ),
    Draft(
        name="Annie",
        armor=5,
        hp=8,
        move=5,
        weapons="Six-shooter 1 3A 1D 2x1; Six-shooter 2 3A 1D 2x1; Boot Knife 1A 1D melee",
    ),
    Draft(
        name="Doc",
        armor=7,
        hp=9,
        move=4,
        weapons="Long Rifle 2A 3D 1x1; Dynamite 4A 3D auto; Bonesaw 2A 1D melee",
    ),
)
_RAPTORS = (
    Draft(
        name="Old Scar",
        armor=7,
        move=6,
        weapons="Jaws 4A 2D melee",
        track="12: 5 move-2, 8 melee-1, 10 armor-1",
        side="Raptors",
    ),
    Draft(
        name="Ripper", count=4, armor=6, hp=5, move=7, weapons="Claws 2A 1D melee", side="Raptors"
    ),
    Draft(
        name="Spitter",
        armor=5,
        hp=6,
        move=5,
        weapons="Venom 2A 2D ranged; Bite 1A 1D melee",
        side="Raptors",
    ),
)
_CREW = (
    Draft(name="Vega", hp=6, move=4, weapons="Pistol 2A; Scoped Rifle 3A +1"),
    Draft(name="Brick", hp=8, move=3, weapons="Riot Gun 4A", toughness=4, defence=2),
    Draft(name="Glitch", hp=5, move=5, weapons="Needler 2A", ballistic=5),
)
_DRONES = (
    Draft(
        name="Drone",
        count=3,
        hp=2,
        move=5,
        weapons="Stinger 2A",
        ai=True,
        program="Run to cover, then fire at the nearest PC.",
    ),
    Draft(
        name="Warden",
        hp=6,
        move=3,
        weapons="Arc Cannon 4A",
        toughness=4,
        defence=2,
        ai=True,
        program="Walk toward the nearest objective, then fire at whoever is closest to it.",
    ),
)

SAMPLES = {
    "Sample posse": Roster("dinosaur-cowboys", _POSSE),
    "Sample raptors": Roster("dinosaur-cowboys", _RAPTORS),
    "Sample crew": Roster("first-law", _CREW),
    "Sample drones": Roster("first-law", _DRONES),
}
