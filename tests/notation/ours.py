"""The readers, as the default game has them."""

from functools import partial

from bot.fight.games import GAMES
from bot.notation import posse, stats, tracks, weapons

NOTATION = GAMES["dinosaur-cowboys"].notation

has_stats = partial(weapons.has_stats, notation=NOTATION)
read_weapons = partial(weapons.read_weapons, notation=NOTATION)
write_stats = partial(weapons.write_stats, notation=NOTATION)
write_weapons = partial(weapons.write_weapons, notation=NOTATION)
read_stats = partial(stats.read_stats, notation=NOTATION)
read_posse = partial(posse.read_posse, notation=NOTATION)
read_track = partial(tracks.read_track, tracks=NOTATION.tracks)
write_track = partial(tracks.write_track, tracks=NOTATION.tracks)
