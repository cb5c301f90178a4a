"""Which of the five programs a text means, if any."""

import re
from functools import lru_cache

PROGRAMS = {
    "cover and fire": "fires from the best cover, or advances",
    "rush": "goes for the nearest enemy",
    "guard": "stays within 6″ of where it began",
    "snipe": "keeps its distance, aims and fires",
    "tactician": "weighs every square and shot",
}

# A text is boiled down to these words. Any other word, such as "don't", makes it a label.
_MEANINGS = {
    "cover": "cover",
    "fire": "fire shoot blast",
    "hit": "hit attack strike bite fight maul engage melee",
    "go": "run go move get head advance close walk",
    "take": "take find seek use duck hide",
    "rush": "rush rusher charge berserk berserker aggressive",
    "guard": "guard sentry defend protect hold stay stand",
    "snipe": "snipe sniper marksman sharpshooter",
    "distance": "distance back away afar range",
    "aim": "aim",
    "from": "from",
    "tactician": "tactician tactical tactic smart clever",
}
_FILLERS = (
    "a an the and then to at for in into on behind toward towards of with it its them their "
    "nearest closest nearby straight enemy enemies foe pc player target anyone whoever keep be "
    "still put ground position post here this area spot long open your"
)
_WORDS = dict.fromkeys(_FILLERS.split(), "") | {
    word: meaning for meaning, words in _MEANINGS.items() for word in words.split()
}
_WORDINGS = {
    "cover and fire": "(go |take )*cover (fire |hit )|(fire |hit )(from )?cover "
    "|(go |take )+cover ",
    "rush": "((go )?rush (hit |fire )?|(go )+(hit )+|hit )",
    "guard": "(guard )+(fire |hit )?",
    "snipe": "(snipe |fire )(from )?distance |(guard )?distance (aim )?(fire |snipe )?"
    "|snipe |aim fire ",
    "tactician": "(hit )?tactician ",
}


@lru_cache(maxsize=256)
def program_in(text: str | None) -> str | None:
    """`Run to cover, then fire at the nearest PC.` is `cover and fire`."""
    words = re.findall(r"[^\s.,;:!&+/-]+", (text or "").casefold())
    meanings = [_meaning(word) for word in words]
    if None in meanings:
        return None
    boiled = "".join(f"{meaning} " for meaning in meanings if meaning)
    if boiled == "go " and {"enemy", "enemies", "pc", "pcs", "foe", "player", "players"} & {*words}:
        return "rush"
    return next((name for name, form in _WORDINGS.items() if re.fullmatch(form, boiled)), None)


def _meaning(word: str) -> str | None:
    bare = word.removesuffix("ing")
    undoubled = bare[:-1] if word.endswith(("nning", "tting")) else ""
    stems = (word, word.removesuffix("s"), word.removesuffix("es"), bare, f"{bare}e", undoubled)
    return next((_WORDS[stem] for stem in stems if stem in _WORDS), None)
