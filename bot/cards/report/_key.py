"""The key to the dice."""

from bot.cards.report._story import Story
from bot.encounter.events import Die


def key_of(story: Story) -> list[tuple[Die, str]]:
    """A sample of each kind of die that fell in this fight, and what it means."""
    dice = {die for throw in story.throws() for die in throw.dice}
    key = []
    for mark in ("miss", "hit", "critical", "save"):
        if samples := [die for die in dice if die.mark == mark]:
            sample = max(samples, key=lambda die: die.face)
            key.append((Die(sample.face, sample.mark), mark))
    if fumbles := [die.face for die in dice if die.one]:
        empties = story.game.reloads and max(fumbles) == 1
        meaning = "a 1, which can empty a gun" if empties else "a fumble"
        key.append((Die(min(fumbles), "miss", one=True), meaning))
    return key
