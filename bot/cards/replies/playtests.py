"""`/playtest`: its progress, its result, and the details behind a button."""

from collections.abc import Iterable, Iterator, Sequence

from bot.cards.card import Button, Card, Colour, File, Style, bold, clip, dotted, escape, length
from bot.cards.controls import PlaytestVerb, playtest_control
from bot.cards.pictures import Share, ShareRow, playtest_chart
from bot.fight.games.words import house_rule
from bot.fight.queries.weapons import arsenal
from bot.fight.state import Combatant
from bot.notation.names import plural
from bot.play.playtests import Playtest
from bot.simulation import words
from bot.simulation.figures import Figures, interval
from bot.simulation.games import cast_of
from bot.simulation.trial import Findings, Trial

# How many of each the first card has room for.
_SIDES, _COMBATANTS, _SHIFTS = 4, 8, 3
_PAGE = 2_500
_BLOCKS = 16
_MANNERS = ("pictures", "pings", "open_table")  # house rules that change no game


def progress_card(playtest: Playtest) -> Card:
    trial, played = playtest.findings.trial, playtest.findings.games
    full = _BLOCKS * played // trial.games
    stop = playtest_control(PlaytestVerb.STOP, playtest.call.interaction)
    return Card(
        above=_above(trial),
        title=trial.name,
        lines=[
            "■" * full + "□" * (_BLOCKS - full),
            f"Playing: {played:,} of {words.games(trial.games)}",
        ],
        footer=f"It has {playtest.run.allowed:.0f} seconds. Stop gives the figures so far.",
        colour=Colour.MISS,
        rows=[[Button("Stop", stop, Style.DANGER)]],
        private=trial.private,
    )


def failed_card(playtest: Playtest, why: str = "") -> Card:
    trial = playtest.findings.trial
    return Card(
        above=_above(trial),
        title=trial.name,
        lines=[escape(why or f"{_cut_short(playtest)} No game had finished.")],
        colour=Colour.MISS,
        private=trial.private,
    )


def result_card(playtest: Playtest, *, pictures: bool) -> Card:
    findings, id_ = playtest.findings, playtest.call.interaction
    trial = findings.trial
    if not findings.games:
        return failed_card(playtest)
    lines = [bold(clip(words.verdict(findings), 160))]
    if findings.games < trial.games:
        so_far = f"These figures are from {findings.games:,} of {words.games(trial.games)}."
        lines.append(escape(f"{_cut_short(playtest)} {so_far}"))
    lines += _compared(findings) if findings.difference else _alone(findings)
    if notes := [*trial.notes, *_house_rules(trial)]:
        lines += ["", *(f"*{clip(note, 300, escaped=True)}*" for note in notes)]
    buttons = [Button("Details", playtest_control(PlaytestVerb.DETAILS, id_), Style.MAIN)]
    for n, title in enumerate(trial.titles):
        label = f"Typical: {title}" if findings.difference else "A typical game"
        buttons.append(Button(label, playtest_control(PlaytestVerb.TYPICAL, id_, n)))
    games = words.games(findings.games) + " of each" * bool(findings.difference)
    footer = f"{words.BY_A_BOT} {games}, seed {trial.seed}. ± is the 95% margin."
    return Card(
        above=_above(trial),
        title=trial.name,
        lines=lines,
        footer=footer + " It uses hidden numbers, so only you can see it." * trial.private,
        rows=[buttons],
        picture=chart(findings) if pictures and trial.fight.rules.pictures else None,
        private=trial.private,
    )


def chart(findings: Findings) -> File:
    def row(name: str, unnamed: str, counts: Sequence[int]) -> ShareRow:
        games = findings.games
        return ShareRow(name, unnamed, [Share(n / games, *interval(n, games)) for n in counts])

    figures, titles = findings.figures, findings.trial.titles
    rows = [
        row(side, f"Side {n}", [one.wins.get(side, 0) for one in figures])
        for n, side in enumerate(_leading(findings), 1)
    ]
    rows += [row(name, name, counts) for name, counts in _undecided(figures).items() if any(counts)]
    shares = (f"{r.name} {' then '.join(f'{s.value:.1%}' for s in r.shares)}" for r in rows)
    lengths = " then ".join(f"{one.median_rounds:g}" for one in figures)
    alt = f"A bar chart of wins under {' then '.join(titles)}: {', '.join(shares)}."
    alt = f"{clip(alt, 900)} The median last round is {lengths}."
    return File("playtest.png", playtest_chart(rows, [one.rounds for one in figures], titles), alt)


def details_card(findings: Findings, id_: int, page: int) -> Card:
    pages: list[list[str]] = [[]]
    for line in _details(findings):
        if sum(length(kept) + 1 for kept in (*pages[-1], line)) > _PAGE:
            pages.append([])
        pages[-1].append(line)
    page %= len(pages)
    more = playtest_control(PlaytestVerb.DETAILS, id_, page + 1)
    return Card(
        above=_above(findings.trial),
        title=f"Details: {findings.trial.name}",
        lines=pages[page],
        footer=f"Damage is as rolled, and the mean for one game. {words.BY_A_BOT}",
        rows=[[Button("More…" if pages[page + 1 :] else "First page", more)]] if pages[1:] else (),
        private=True,
    )


def _above(trial: Trial) -> str:
    return dotted(["Playtest", " → ".join(trial.titles)])


def _cut_short(playtest: Playtest) -> str:
    run = playtest.run
    if run.refusal:
        return clip(run.refusal.message, 500)
    if run.halt == "time":
        return f"Its {run.allowed:.0f} seconds ran out."
    return "The bot had to restart." if run.halt == "restart" else "It was stopped."


def _house_rules(trial: Trial) -> list[str]:
    changed = (r for v in trial.versions for r in v.game.changed_rules(trial.fight.rules))
    said = (house_rule(r.key, not r.default) + "." for r in changed if r.key not in _MANNERS)
    return [" ".join(rules)] if (rules := dict.fromkeys(said)) else []


def _leading(findings: Findings) -> list[str]:
    """The sides that the card has room for, in their own order."""
    ranked = sorted(findings.sides, key=lambda s: -sum(f.wins.get(s, 0) for f in findings.figures))
    return [side for side in findings.sides if side in ranked[:_SIDES]]


def _undecided(figures: Sequence[Figures]) -> dict[str, list[int]]:
    return {
        "Draws": [one.ends["draw"] for one in figures],
        "Stalemates": [one.stalemates for one in figures],
    }


def _side(name: str) -> str:
    """One with no name of its own goes by all its members'."""
    return bold(clip(name, 80))


def _shares(findings: Findings, sides: Sequence[str]) -> list[str]:
    lines, games = [], findings.games
    for side in sides:
        shares = [one.share(side) for one in findings.figures]
        if difference := findings.difference:
            both = " → ".join(f"{one.value:.1%}" for one in shares)
            lines.append(f"{_side(side)} {both} ({words.points(difference.wins(side))})")
        else:
            lines.append(f"{_side(side)} {words.with_margin(shares[0])}")
    if more := len(findings.sides) - len(sides):
        lines.append(f"… and {plural(more, 'more side')}, under Details")
    undecided = (
        f"{name} {' → '.join(f'{n / games:.1%}' for n in counts) if any(counts) else 'none'}"
        for name, counts in _undecided(findings.figures).items()
    )
    return [*lines, dotted(undecided)]


def _alone(findings: Findings) -> list[str]:
    (figures,), (version,) = findings.figures, findings.trial.versions
    fight = version.fight
    said = words.stalemates(figures, fight), words.rounds(figures, fight)
    lines = _shares(findings, _leading(findings))
    lines += map(escape, filter(None, (*said, words.going_first(figures, version))))
    cast = [c for c in cast_of(fight) if not c.down]
    if len(cast) <= _COMBATANTS:
        lines += ["", *(_combatant(c, findings.figures) for c in cast)]
    return lines


def _compared(findings: Findings) -> list[str]:
    moved = findings.shifts.moved
    lines = [*_shares(findings, _leading(findings)), words.length(findings), ""]
    lines += [bold("Exact mean damage")] * bool(moved)
    lines += [escape(words.shift(one)) for one in moved[:_SHIFTS]]
    lines += [f"… and {len(moved) - _SHIFTS:,} more, under Details"] * (len(moved) > _SHIFTS)
    return [*lines, *words.about_shifts(findings.shifts)]


def _changed(figures: Iterable[str]) -> str:
    """One that is the same under both games is said once."""
    return " → ".join(dict.fromkeys(figures))


def _combatant(one: Combatant, figures: Sequence[Figures]) -> str:
    dealt = _changed(f"{f.dealt(one.name):.1f}" for f in figures)
    survived = _changed(words.percent(f.survived[one.name] / f.games) for f in figures)
    return f"{bold(one.name)} deals {dealt} · survives {escape(survived)}"


def _details(findings: Findings) -> Iterator[str]:
    trial, figures, games = findings.trial, findings.figures, findings.games

    def means(totals: Sequence[int]) -> str:
        return _changed(f"{total / games:.{1 if total >= games / 10 else 2}f}" for total in totals)

    if len(findings.sides) > _SIDES:
        yield from (*_shares(findings, findings.sides), "")
    teams: dict[str, list[Combatant]] = {}
    for one in (c for c in cast_of(trial.fight) if not c.down):
        teams.setdefault(one.side or "", []).append(one)
    for side, team in teams.items():
        yield f"### {clip(side, 80, escaped=True)}"
        for one in team:
            yield _combatant(one, figures)
            for weapon in arsenal(one):
                key, name = (one.name, weapon.name), escape(weapon.name)
                damage, attacks = (
                    [f.damage[key] for f in figures],
                    [f.attacks[key] for f in figures],
                )
                used = escape(_changed(words.percent(f.used[key] / games) for f in figures))
                said = (
                    f"{means(damage)} damage in {means(attacks)} attacks · used in {used} of games"
                )
                idle = "never attacked alone" if weapon.mount else "never used"
                yield f"↳ {name}: {said if any(attacks) else idle}"
            if any(back := [f.struck_back[one.name] for f in figures]):
                yield f"↳ Striking back: {means(back)}"
    for title, version, its in zip(trial.titles, trial.versions, figures, strict=True):
        yield f"### Under {escape(title)}"
        said_of_it = [
            *(
                f"{clip(side, 80)}: {words.with_margin(its.share(side))}"
                for side in _leading(findings)
            ),
            words.stalemates(its, version.fight),
            f"Won when time ran out: {words.games(its.ends['on time'])}"
            * bool(its.ends["on time"]),
            words.rounds(its, version.fight),
            words.going_first(its, version),
            f"Turns that the rules refused the bot: {its.refusals:,}" * bool(its.refusals),
        ]
        yield from map(escape, filter(None, said_of_it))
    if findings.difference:
        yield "### Exact mean damage of one attack"
        yield from (escape(words.shift(one)) for one in findings.shifts.moved)
        yield from words.about_shifts(findings.shifts)
