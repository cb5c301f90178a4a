"""Which game a line means, in a channel with no fight."""

import pytest

from bot.fight.games import GAMES, checked_game
from bot.fight.games.needs import RELOADING, UNREAD, Need, best_fits, owner_of

COWBOYS, LAW = GAMES["dinosaur-cowboys"], GAMES["first-law"]
OTHER = checked_game('version = 1\nname = "Other"\nrolls.a.die = 6\nvalues.damage = "1"')
MET, UNMET = Need("met", bool), Need("unmet", lambda _: False)
ITS_OWN = Need("its own", lambda game: game is OTHER)


def chosen(first, **needs):
    """Gives the game, and all that were asked."""
    asked, by_game = [], {COWBOYS: needs["cowboys"], LAW: needs["law"], OTHER: needs["other"]}
    games = {game.key: game for game in by_game}
    return best_fits(first, lambda game: asked.append(game) or by_game[game], games)[0], asked


def test_no_other_game_is_asked_while_the_last_one_or_its_twin_fits():
    more = [MET] * 3
    assert chosen(COWBOYS, cowboys=[MET], law=[MET], other=more) == (COWBOYS, [COWBOYS, LAW])
    assert chosen(COWBOYS, cowboys=[UNMET], law=[MET], other=more) == (LAW, [COWBOYS, LAW])
    assert chosen(OTHER, cowboys=more, law=more, other=[MET]) == (OTHER, [OTHER])


@pytest.mark.parametrize(
    ("cowboys", "other", "game"),
    [
        ([MET, UNREAD], [MET, ITS_OWN], OTHER),
        ([MET, UNREAD], [MET, ITS_OWN, UNREAD], OTHER),
        ([MET, UNREAD], [ITS_OWN], COWBOYS),
        ([UNREAD], [MET, MET], COWBOYS),
    ],
)
def test_another_game_must_make_more_of_the_line(cowboys, other, game):
    assert chosen(COWBOYS, cowboys=cowboys, law=[UNMET] * 2, other=other)[0] is game


async def test_a_slip_in_one_of_our_lines_is_not_taken_for_another_game(table):
    for line, words in (
        ("/attack target:AR 99 weapon:3A 2D 2x1 range:long", "Armor goes from 1 to 30"),
        ("/attack target:AR 99 weapon:2A", "Armor goes from 1 to 30"),
        ("/attack target:HP 5 weapon:Rifle", "needs its stats"),
        ("/attack target:6 weapon:2A", "no Damage"),
        ("/combatant add name:Tex hp:5 weapons:Rifle", "no number of Attacks"),
    ):
        assert words in await table.refuse(line)


def test_only_a_twin_is_named_as_having_what_a_game_lacks():
    assert owner_of(RELOADING, LAW) is COWBOYS and owner_of(RELOADING, OTHER) is None
