"""Rosters that are always there to deploy."""

import tomllib
from importlib.resources import files

from bot.notation.draft import Draft
from bot.roster._roster import Roster

SAMPLES = {
    name: Roster(sample["game"], tuple(Draft.of(**figure) for figure in sample["figures"]))
    for name, sample in tomllib.loads(
        (files(__package__) / "samples.toml").read_text("utf-8")
    ).items()
}
