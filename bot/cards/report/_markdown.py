"""The report as Markdown, for a forum or a wiki."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from bot.cards.parts.attacks import written
from bot.cards.parts.combatants import losses_since
from bot.cards.parts.maps import TERRAIN_KEY
from bot.cards.report._ledger import Item
from bot.cards.report._passages import Passage
from bot.cards.report._replay import Frame, frames_of
from bot.cards.report._story import Story
from bot.fight.events import Die
from bot.rules.board import column_name

_MARKUP = re.compile(
    r"""[\\`*_\[\]<>|~#&@$]
    | :(?=\S) | (?<=www)\.      # bare links and emoji codes
    | ^[-+=]                    # lists and rules
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NUMBERED = re.compile(r"^(\d+)([.)])")
_FACES = {"hit": "[{}]", "critical": "[{}!]", "save": "({})"}
_TERRAIN = f"{TERRAIN_KEY} · `a` to `d` where the sides start"


def markdown_of(story: Story) -> str:
    blocks = [
        f"# {_text(story.title)}",
        " · ".join([_text(story.game.byline), *story.facts]),
        f"**{'Outcome' if story.fight.over else 'So far'}:** {_text(story.outcome)}",
        "\n".join(f"- {_text(term)}" for term in story.terms),
        *_tallies(story),
        *_rounds(story),
        *_sheets(story),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _text(text: str) -> str:
    """Plain text that stays plain, wherever in a line or a table it is put."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def _tallies(story: Story) -> Iterator[str]:
    if not story.cast:
        return
    table = story.table
    rows = [["Combatant", *map(_text, table.heads)], [":--", *["--:"] * len(table.heads)]]
    for id_, cells in table.rows.items():
        rows.append([_text(story.cast[id_].name) + _tags(story.status(id_)), *cells])
    yield "## Tallies"
    yield "\n".join(f"| {' | '.join(row)} |" for row in rows)
    yield _text(table.note)


def _rounds(story: Story) -> Iterator[str]:
    if key := story.key():
        yield "Dice: " + " · ".join(f"`{_face(die)}` {meaning}" for die, meaning in key)
    # A map is written out when it is first played on, and again only if its terrain has changed.
    maps = [next(alike) for _, alike in groupby(frames_of(story), lambda frame: frame.map.board)]
    for index, round_ in enumerate(story.rounds):
        yield f"## {round_.name}"
        yield "\n".join(line for item in round_.items for line in _item(story, item))
        yield from (_map(frame) for frame in maps if frame.index == index)


def _map(frame: Frame) -> str:
    board = frame.map.board
    columns = [column_name(x) for x in range(board.width)]
    lines = [
        f"{number or '':>2} " + " ".join(cell.ljust(len(columns[-1])) for cell in row)
        for number, row in enumerate([columns, *board.rows])
    ]
    places = f"Places at this point: {_text(frame.places)}" if frame.places else ""
    return "\n".join(["```", *lines, "```", "", _TERRAIN, "", places]).rstrip()


def _item(story: Story, item: Item) -> Iterator[str]:
    number = item.entry.number
    for passage in story.told(item):
        about = "" if passage.about is None else f" (entry {passage.about})"
        headline = f": **{_text(passage.headline)}**" if passage.headline else ""
        reload = " **RELOAD**" if passage.reload else ""
        said = f"{_text(passage.text)}{about}{headline}{reload}{_tags(passage.marks)}"
        yield f"- `{number}`{_tags(item.marks)} {said}"
        yield from (f"  - {line}" for line in _details(passage))


def _details(passage: Passage) -> Iterator[str]:
    for throw in passage.throws:
        dice = f"`{' '.join(map(_face, throw.dice))}`{_tags(['table dice'] * throw.table)}"
        yield f"{_text(throw.label)}: {dice} {_text(throw.arithmetic)}".rstrip()
    yield from (_text(" · ".join(clauses)) for clauses in passage.details)
    for harm in passage.harms:
        losses = (_text(str(loss)) for loss in losses_since(harm.before.marks, harm.after))
        yield f"{_text(harm.who.name)}: {' · '.join([str(harm.after) or 'Unhurt', *losses])}"


def _sheets(story: Story) -> Iterator[str]:
    if story.cast:
        yield "## Sheets"
    for id_, combatant in story.cast.items():
        yield f"### {_text(combatant.name)}{_tags(story.status(id_))}"
        rows = [("Health", [str(combatant.health) or "Unhurt"]), *story.sheet(combatant)]
        yield "\n".join(f"- {label}: {_text(' · '.join(clauses))}" for label, clauses in rows)


def _tags(tags: Iterable[str]) -> str:
    return "".join(f" *({tag})*" for tag in tags)


def _face(die: Die) -> str:
    face = _FACES.get(die.mark, "{}").format(f"{die.face}{'*' * die.one}")
    return written(die, face)
