import json
from pathlib import Path

import pytest

from bot.errors import UserError
from bot.notation.draft import Draft
from bot.roster import SAMPLES, Roster, from_json, read_file, to_json

FROZEN = Path(__file__).parents[1] / "fixtures/rosters/frozen-v1.json"


def test_the_frozen_version_1_file_still_reads():
    """Never regenerate or edit this file: people's exports and databases hold its like.

    If this fails, mend the reader. A new version of the format gets a frozen file of its own.
    """
    tex = Draft.of(
        name="Tex",
        armor=6,
        hp=10,
        move=4,
        weapons="200MW Laser Revolver 3A 2D 2x1; Scorchlance 1A 3D melee",
        mount="King",
        mount_melee=4,
        track="20 durable",
        side="Posse",
    )
    zoe = Draft.of(name="Zoë 🤠", armor=5, hp=7, weapons="Bow 2A 1D ranged; Dynamite 4A 3D auto")
    rippers = Draft.of(
        name="Ripper",
        count=4,
        armor=6,
        weapons="Claws 2A 1D melee",
        track="12: 5 move-2, 8 melee-1, 10 armor-1",
        group="The Pack",
        hidden=True,
    )
    reading = read_file(FROZEN.name, FROZEN.read_bytes())
    assert reading.roster == Roster("dinosaur-cowboys", (tex, zoe, rippers))
    assert reading.notes == ()


def test_a_newer_version_is_refused():
    document = json.loads(to_json(SAMPLES["Sample crew"])) | {"version": 4}
    with pytest.raises(UserError, match="newer Trailboss"):
        from_json(json.dumps(document))


def test_json_written_by_hand():
    combatant = {"Name": "Vega", "HP": 6.0, "weapons": ["Pistol 2A", "Rifle 3A"], "hat": {}}
    reading = read_file("crew.json", json.dumps({"Version": 1, "figures": [combatant]}).encode())
    weapons = "Pistol 2A; Rifle 3A"
    assert reading.roster == Roster("first-law", (Draft.of(name="Vega", hp=6, weapons=weapons),))
    assert reading.notes == ("Unknown key left out: “hat”.",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"figures": []}', "“version”"),
        ('{"version": 1}', "“figures”"),
        ('{"version": 1,\noops}', "line 2"),
        ('{"format": "other", "version": 1}', "not a Trailboss roster"),
        ("[]", "not a Trailboss roster"),
        ("[" * 200_000, "too deeply"),
        ('{"version": 1, "figures": ["Tex"]}', "Figure 1: A combatant is an object"),
        ('{"version": 1, "figures": [{"name": "Tex", "hp": true}]}', "Figure 1, “hp”"),
        ('{"version": 1, "figures": [{"name": "Tex", "hp": 1, "hp": 2}]}', "twice"),
        ('{"version": 1, "figures": [{"name": "Tex", "AR": 1, "armor": 2}]}', "second time"),
        ('{"version": 1, "figures": [{"name": "Tex", "hp": ' + "9" * 5_000 + "}]}", "too large"),
    ],
    ids=lambda text: text[:40],
)
def test_refusals_name_their_cause(refusal, text, cause):
    assert cause in refusal(text, "posse.json")
