"""The tallies as a table of text."""

from dataclasses import dataclass

from bot.cards.report._story import Story

_UNKNOWN = "–"


@dataclass(frozen=True, slots=True)
class Table:
    heads: list[str]
    rows: dict[int, list[str]]  # by combatant; luck comes last
    note: str


def table_of(story: Story) -> Table:
    tallies, word = story.tallies.values(), story.game.damage_word
    columns = {
        "Attacks": [str(t.attacks) for t in tallies],
        f"{word.capitalize()} dealt": [str(t.dealt) for t in tallies],
        f"{word.capitalize()} taken": [str(t.taken) for t in tallies],
    }
    # Not every game has these two.
    if any(t.criticals for t in tallies):
        columns["Criticals"] = [_criticals(story, id_) for id_ in story.tallies]
    if any(t.reloads for t in tallies):
        columns["Reloads"] = [str(t.reloads) for t in tallies]
    columns["Luck"] = [_luck(t.luck) for t in tallies]
    note = (
        f"Luck is {word} rolled minus {word} expected. Overkill counts; "
        f"what was undone or replaced by a Fix does not. {story.caveat}"
    ).rstrip()
    rows = zip(story.tallies, *columns.values(), strict=True)
    return Table(list(columns), {id_: cells for id_, *cells in rows}, note)


def _criticals(story: Story, id_: int) -> str:
    known = story.tallies[id_].criticals
    if id_ not in story.uncounted:
        return str(known)
    return f"{known}+" if known else _UNKNOWN


def _luck(luck: float | None) -> str:
    if luck is None:
        return _UNKNOWN
    return f"{luck:+.1f}".replace("-", "−") if round(luck, 1) else "0.0"
