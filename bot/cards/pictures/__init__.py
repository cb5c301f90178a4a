"""The pictures on cards, as PNG bytes."""

from bot.cards.pictures._map import map_picture
from bot.cards.pictures._odds import odds_chart
from bot.cards.pictures._playtest import Share, ShareRow, playtest_chart
from bot.cards.pictures._strip import DieFace, attack_strip, labelled_strip
from bot.cards.pictures._track import TrackMarks

__all__ = [
    "DieFace",
    "Share",
    "ShareRow",
    "TrackMarks",
    "attack_strip",
    "labelled_strip",
    "map_picture",
    "odds_chart",
    "playtest_chart",
]
