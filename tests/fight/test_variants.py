"""A game that is `based_on` another."""

import pytest

from bot.fight.games import GAMES, checked_game
from tests.fight.test_game_files import refusal

HEAD = 'version = 1\nname = "Ours"\nbased_on = "dino"\n'
EXAMPLE = """
[[examples]]
weapon = "Colt 1A 2D 2x1"
target = "AR 6"
modifiers = ["short", "cover"]
dice = {}
result = {{ damage = {} }}
"""


@pytest.mark.parametrize(
    ("change", "dice", "damage"),
    [
        ("", [7, 7], 4),
        ('[rolls.attack.needs]\ncover = "2 * cover"', [7, 8], 3),
        ('[Rolls.Attack.Needs]\n"Cover" = "2 * cover"', [7, 8], 3),
        ("rolls.attack.dice.short = 0", [7], 3),
        ("rolls.attack.dice.lucky = 1", [7, 7, 7], 5),
        ("rolls.attack.needs = 2", [2, 2], 4),
        ('values.damage = "hits"', [7, 7], 2),
        ("house_rules.damage_on_miss.default = true", [2, 2], 2),
        ("stats.armor.max = 6", [7, 7], 4),
    ],
)
def test_a_variant_is_merged_key_by_key(change, dice, damage):
    text = HEAD + change
    assert checked_game(text + EXAMPLE.format(dice, damage)).title == "Ours"
    assert "and not 99" in refusal(text + EXAMPLE.format(dice, 99))


@pytest.mark.parametrize("base", list(GAMES.values()), ids=list(GAMES))
def test_its_text_stands_alone_and_keeps_the_credit(base):
    game = checked_game(f'name = "Ours"\nbased_on = "{base.title}"')
    assert checked_game(game.text, {}).file == game.file
    assert (game.key, game.credit) == ("ours", f"based on {base.byline}")
    assert game.takes(base.key) and not base.takes(game.key)
    assert game.file.rolls == base.file.rolls and not game.file.examples


def test_a_variant_of_a_variant_takes_the_rosters_of_both():
    first = checked_game(HEAD + "rolls.attack.die = 10")
    second = checked_game('name = "Theirs"\nbased_on = "Ours"', {first.key: first})
    assert second.takes("ours") and second.takes("dinosaur-cowboys")
    assert second.file.rolls["attack"].die == "10"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ('values.damage = "hitz"', "Did you mean hits?"),
        ('values.damge = "hits"', "Did you mean damage?"),
        ("rolls.attack.min_die = 6", "Did you mean min_dice?"),
        ("rolls.atack.min_dice = 2", "Did you mean attack?"),
        ("stats.armour.max = 12", "Did you mean armor?"),
        ("stats.armor.min = 40", "min can't be over max"),
    ],
)
def test_a_mistake_names_the_variants_own_line(change, said):
    message = refusal(HEAD + change)
    assert message.startswith("Line 4") and said in message, message


def test_the_base_must_exist_and_the_variant_needs_a_name():
    assert refusal(HEAD.replace("dino", "chess")).startswith("Line 3")
    assert "missing" in refusal('based_on = "dino"')
