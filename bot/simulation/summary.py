"""What `trailboss simulate` prints. Other programs read the JSON, so no key goes or changes."""

from pydantic import BaseModel

from bot.fight.queries.weapons import arsenal
from bot.simulation import words
from bot.simulation.figures import Estimate, Figures, interval
from bot.simulation.games import cast_of
from bot.simulation.trial import Findings, Trial, Version


class _Difference(BaseModel):
    value: float
    margin: float
    within_noise: bool


class _Shift(BaseModel):
    attacker: str
    weapon: str
    target: str
    when: str
    before: float
    after: float


class _Change(BaseModel):
    """From the first game to the second."""

    wins: dict[str, _Difference]  # in each side's share
    rounds: _Difference
    weapons: list[_Shift]
    uncounted: int


class Summary(BaseModel):
    """Damage is as rolled. It and `attacks` are the mean for one game."""

    mission: str
    seed: int
    games: int
    wins: dict[str, int]
    draws: int  # every game with no winner, stalemates too
    intervals: dict[str, tuple[float, float]]
    rounds: dict[str, float]
    long_range: float  # the share of attacks
    damage: dict[str, dict[str, float]]  # by combatant, then by weapon
    game: str
    true_draws: int
    stalemates: dict[str, int]
    wins_on_time: int
    going_first: _Difference | None
    survived: dict[str, float]
    struck_back: dict[str, float]
    attacks: dict[str, dict[str, float]]
    against: "Summary | None" = None
    change: _Change | None = None


def summary_of(findings: Findings) -> Summary:
    trial = findings.trial
    summary, *others = (
        _summary(trial, *one) for one in zip(trial.versions, findings.figures, strict=True)
    )
    if difference := findings.difference:
        summary.against = others[0]
        summary.change = _Change(
            wins={side: _difference(difference.wins(side)) for side in findings.sides},
            rounds=_difference(difference.rounds),
            weapons=[_Shift(**one._asdict()) for one in findings.shifts.moved],
            uncounted=findings.shifts.uncounted,
        )
    return summary


def _difference(one: Estimate) -> _Difference:
    value, margin = (round(number, 4) for number in one)
    return _Difference(value=value, margin=margin, within_noise=one.is_noise)


def _summary(trial: Trial, version: Version, figures: Figures) -> Summary:
    games, ends, edge = figures.games, figures.ends, figures.edge
    arms = {c.name: [w.name for w in arsenal(c)] for c in cast_of(version.fight)}
    damage, attacks = (
        {name: {w: round(totals[name, w] / games, 2) for w in arms[name]} for name in arms}
        for totals in (figures.damage, figures.attacks)
    )
    least, most = min(figures.rounds), max(figures.rounds)
    return Summary(
        mission=trial.name,
        seed=trial.seed,
        games=games,
        wins=figures.wins,
        draws=ends["draw"] + figures.stalemates,
        intervals={side: _rounded(*interval(won, games)) for side, won in figures.wins.items()},
        rounds={"median": figures.median_rounds, "least": least, "most": most},
        long_range=round(figures.long_shots / max(1, figures.attacks.total()), 4),
        damage=damage,
        game=version.game.title,
        true_draws=ends["draw"],
        stalemates={"still_fighting": ends["still fighting"], "standoff": ends["standoff"]},
        wins_on_time=ends["on time"],
        going_first=edge and _difference(edge),
        survived={name: round(figures.survived[name] / games, 4) for name in arms},
        struck_back={name: round(figures.struck_back[name] / games, 2) for name in arms},
        attacks=attacks,
    )


def text_of(findings: Findings) -> str:
    trial = findings.trial
    lines = [f"{trial.name}: {findings.games:,} games, seed {trial.seed}", words.verdict(findings)]
    for title, version, figures in zip(trial.titles, trial.versions, findings.figures, strict=True):
        lines += [
            "",
            f"Under {title}",
            *_figures(_summary(trial, version, figures), version, figures),
        ]
    if difference := findings.difference:
        lines += ["", f"From {trial.titles[0]} to {trial.titles[1]}, on the same dice"]
        for side in findings.sides:
            lines.append(f"  {side}: {words.in_points(difference.wins(side))}")
        lines += [f"  {words.length(findings)}", "", "Exact mean damage of one attack"]
        said = (*map(words.shift, findings.shifts.moved), *words.about_shifts(findings.shifts))
        lines += [f"  {line}" for line in said]
    return "\n".join([*lines, "", words.BY_A_BOT])


def _figures(summary: Summary, version: Version, figures: Figures) -> list[str]:
    width, games = max(map(len, [*summary.wins, *summary.damage, "Stalemates"])) + 2, summary.games
    lines = ["", "Wins, with a 95% interval"]
    for side, wins in summary.wins.items():
        low, high = summary.intervals[side]
        lines.append(f"  {side:<{width}}{wins / games:>6.1%}  ({low:.1%} to {high:.1%})")
    lines.append(f"  {'Draws':<{width}}{summary.true_draws / games:>6.1%}")
    stalemates = words.stalemates(figures, version.fight)
    lines.append(f"  {'Stalemates':<{width}}{figures.stalemates / games:>6.1%}  {stalemates}")
    lines += ["", "Rounds: median {median:g}, from {least:g} to {most:g}".format(**summary.rounds)]
    lines.append(words.going_first(figures, version))
    lines.append(f"Attacks at long range: {summary.long_range:.0%}")
    lines += ["", "Damage in a game, on average, and how often each survived"]
    for name, weapons in summary.damage.items():
        attacks = summary.attacks[name]
        each = [f"{w} {dealt:.1f} in {attacks[w]:.1f} attacks" for w, dealt in weapons.items()]
        each += [f"striking back {back:.1f}" for back in [summary.struck_back[name]] if back]
        both = f"{figures.dealt(name):>6.1f}{summary.survived[name]:>6.0%}"
        lines.append(f"  {name:<{width}}{both}  {', '.join(each)}")
    return [line.rstrip() for line in lines]


def _rounded(low: float, high: float) -> tuple[float, float]:
    return round(low, 4), round(high, 4)
