"""The figures in plain sentences, for the card and the terminal alike. None of it is markup."""

from statistics import median_low

from bot.fight.programs.playout import last_round
from bot.fight.state import Fight
from bot.notation.names import plural, possessive
from bot.simulation.figures import Estimate, Figures
from bot.simulation.games import QUIET_ROUNDS
from bot.simulation.shifts import Shift, Shifts
from bot.simulation.trial import Findings, Version

BY_A_BOT = "The players are a bot, and people will play differently."
_CLOSE, _ONE_SIDED = 0.1, 0.6  # the most lead that is slight, and the least that is a rout


def games(count: int) -> str:
    return f"{count:,} {'game' if count == 1 else 'games'}"


def percent(share: float) -> str:
    """Never rounds a possibility to 0%, or a risk to 100%."""
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def with_margin(share: Estimate) -> str:
    return f"{share.value:.1%} ± {100 * share.margin:.1f}"


def points(difference: Estimate) -> str:
    return f"{_signed(100 * difference.value, 1)} ± {100 * difference.margin:.1f}"


def in_points(difference: Estimate) -> str:
    return f"{points(difference)} points" + ", within the noise" * difference.is_noise


def _signed(number: float, places: int) -> str:
    return f"{number:+z.{places}f}".replace("-", "−")


def verdict(findings: Findings) -> str:
    """Is it fair or, of two games, what does the change do?"""
    if not (difference := findings.difference):
        return _balance(findings.figures[0])
    if difference.alike:
        return "No difference: every pair of games went the same way."
    title = findings.trial.titles[1]
    real = [side for side in findings.sides if not difference.wins(side).is_noise]
    if side := max(real, key=lambda side: difference.wins(side).value, default=None):
        more = "More" if difference.wins(side).value > 0 else "Fewer"
        return f"{more} wins for {side} under {title}."
    if not (undecided := difference.wins(None)).is_noise:
        return f"{'More' if undecided.value > 0 else 'Fewer'} games with no winner under {title}."
    return "The difference in wins is within the noise."


def _balance(figures: Figures) -> str:
    best, lead = figures.ranked[0], figures.lead
    if 2 * figures.stalemates > figures.games:
        return "Mostly a stalemate."
    if 2 * figures.ends["draw"] > figures.games:
        return "Mostly a draw."
    if len(figures.wins) == 1:
        return f"A win for {best} in {percent(figures.share(best).value)} of games."
    if lead.is_noise:
        close = abs(lead.value) + lead.margin <= 2 * _CLOSE
        even = f"Even between {best} and {figures.ranked[1]}" if figures.ranked[2:] else "Even"
        return f"{even}, within the margin." if close else "Too close to call on so few games."
    if lead.value - lead.margin >= _ONE_SIDED:
        return f"One-sided, for {best}."
    return f"{'Slightly favours' if lead.value <= _CLOSE else 'Favours'} {best}."


def stalemates(figures: Figures, fight: Fight) -> str:
    """Empty if there were none."""
    kinds = {
        "they were still hurting each other": figures.ends["still fighting"],
        f"nobody was hurt in the last {QUIET_ROUNDS} rounds": figures.ends["standoff"],
    }
    said = ", and ".join(f"in {games(count)} {kind}" for kind, count in kinds.items() if count)
    return said and f"Time ran out after round {last_round(fight)}: {said}."


def rounds(figures: Figures, fight: Fight) -> str:
    least, most = min(figures.rounds), max(figures.rounds)
    spread = f"usually {median_low(figures.rounds.elements())}, from {least} to {most}"
    return f"{'Last round' if fight.round else 'Rounds'}: {spread if least < most else least}"


def length(findings: Findings) -> str:
    """Of two games."""
    assert findings.difference
    moved = findings.difference.rounds
    means = (sum(f.rounds.elements()) / f.games for f in findings.figures)
    change = f"{_signed(moved.value, 2)} ± {moved.margin:.2f}"
    said = "within the noise" if moved.is_noise else change
    return f"Rounds: {' → '.join(f'{mean:.1f}' for mean in means)} ({said})"


def going_first(figures: Figures, version: Version) -> str:
    if version.fight.round:
        return "Edge from going first: not measured, since the fight has begun"
    first, *others = figures.went_first
    if len(figures.wins) == 1:
        return "Going first: there is only one side"
    if not any(figures.wins.values()):
        return "Edge from going first: none, as nobody won"
    if version.game.phases and not others and figures.games >= len(version.layouts):
        return f"Going first: always {first}, by the game's fixed order"
    if (edge := figures.edge) is None:
        return "Edge from going first: too few games to tell"
    return f"Edge from going first: {in_points(edge)}"


def shift(one: Shift) -> str:
    places = next(n for n in range(2, 7) if n == 6 or round(one.before, n) != round(one.after, n))
    attack = f"{possessive(one.attacker)} {one.weapon} on {one.target} {one.when}".rstrip()
    return f"{attack}: {one.before:.{places}f} → {one.after:.{places}f}"


def about_shifts(shifts: Shifts) -> list[str]:
    """What the list of them leaves unsaid."""
    if shifts.uncounted:
        return [f"Left out, as too costly to count exactly: {plural(shifts.uncounted, 'attack')}."]
    return [] if shifts.moved else ["No weapon's mean damage moved."]
