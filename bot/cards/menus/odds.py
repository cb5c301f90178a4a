"""The `/odds` card."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby

from bot.cards.card import Card, File, bold, clip, dotted, escape, fitted
from bot.cards.parts.measures import measure_text
from bot.fight.requests.odds import Forecast, Glimpse, Prospect
from bot.rules.odds import Odds

_BAR = 20
_BARS = 20
_LISTED, _RANGES = 40, 12
_EFFECTS_ROOM = 500


def odds_card(forecast: Forecast, *, pictures: bool, private: bool) -> Card:
    odds = forecast.chosen.odds
    chances = [(damage, odds.chance(damage)) for damage in sorted(odds.ways)]
    picture = None
    if pictures and forecast.pictures:
        from bot.cards.pictures import odds_chart

        alt = f"Chance of each result: {', '.join(f'{d}: {percent(c)}' for d, c in chances)}"
        unnamed = "the mount" if forecast.fells_mount else "the target"
        bars = [(damage, float(chance)) for damage, chance in chances]
        chart = odds_chart(bars, forecast.fells_at, forecast.fells, unnamed)
        picture = File("odds.png", chart, clip(alt, 1_024))
    lines = [*_measured(forecast), *map(escape, forecast.arithmetic), *map(escape, forecast.notes)]
    if forecast.chosen.downs is not None:
        lines.append(f"**{percent(forecast.chosen.downs)}** to down {escape(forecast.fells)}")
    if forecast.reloads:
        lines.append(f"**{percent(forecast.chosen.empties)}** to empty the gun")
    if forecast.chosen.empty:
        lines.append(f"{escape(forecast.chosen.weapon)} [R] is empty now.")
    lines += [*_effects(forecast), *_simulated(forecast.chosen), "", "**Chance of each total**"]
    lines += _in_words(chances) if picture or len(chances) > _BARS else _in_bars(chances)
    if forecast.others:
        lines += ["", "**Other weapons**", *(_other(other) for other in forecast.others)]
    return Card(
        above=forecast.title,
        title=_average(odds, forecast.game.damage_word),
        lines=lines,
        picture=picture,
        private=private,
    )


def preview_lines(forecast: Forecast | Glimpse | None) -> list[str]:
    """The odds in short, for the attack menus."""
    if forecast is None:
        return ["The attacker is hidden, so there are no odds to show."]
    if isinstance(forecast, Glimpse):
        lines = [bold(forecast.weapon), *_measured(forecast), escape(forecast.made_of)]
        return [*filter(None, lines), "The target is hidden, so there are no odds to show."]
    chosen = forecast.chosen
    downs = f"{percent(chosen.downs)} to down {escape(forecast.fells)}" if chosen.downs else ""
    mean = _average(chosen.odds, escape(forecast.game.damage_word))
    return [
        _named(chosen),
        *_measured(forecast),
        *map(escape, forecast.arithmetic),
        dotted([mean, downs]),
        *fitted(_effects(forecast), _EFFECTS_ROOM),
        *_simulated(chosen),
    ]


def _average(odds: Odds, word: str = "") -> str:
    mean = f"≈{float(odds.mean):.1f}" if odds.simulated else f"{float(odds.mean):.2f}"
    return " ".join(filter(None, (mean, word, "on average")))


def _effects(forecast: Forecast) -> list[str]:
    """What the attack may do besides its damage."""
    chosen, target = forecast.chosen, escape(forecast.target)
    lines = [f"**{percent(p)}** to leave {target} {escape(label)}" for label, p in chosen.gives]
    if (own := chosen.self_damage) and own.chance_of_any:
        hurts = f"**{percent(own.chance_of_any)}** to hurt {escape(forecast.attacker)}"
        lines.insert(0, dotted([hurts, _average(own, escape(forecast.game.damage_word))]))
    return lines


def _simulated(prospect: Prospect) -> list[str]:
    trials = f"{prospect.trials:,} trial{'s' * (prospect.trials != 1)}"
    return [f"Simulated from {trials}, since exact odds would take too long."] * bool(
        prospect.trials
    )


def _measured(forecast: Forecast | Glimpse) -> list[str]:
    if (on_map := forecast.on_map) is None:
        return []
    lines = [escape(measure_text(forecast.game, on_map.measure, on_map.typed))]
    if route := on_map.route:
        lines.insert(0, f"Charges {route.path[0]} → {route.square} on the way")
    return lines


def percent(chance: Fraction) -> str:
    """Only what is certain or impossible is shown as 100% or 0%."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    hundredths = round(chance * 10_000)
    if hundredths in (0, 10_000):
        return "under 0.01%" if not hundredths else "over 99.99%"
    return f"{hundredths / 100:g}%"


def _in_words(chances: list[tuple[int, Fraction]]) -> list[str]:
    likely = [(damage, chance) for damage, chance in chances if chance >= Fraction(1, 20_000)]
    if len(likely) > _LISTED:
        return [dotted(_in_ranges(chances, likely[0][0], likely[-1][0]))]
    parts = [f"**{damage}**:\u00a0{percent(chance)}" for damage, chance in likely]
    rest = "the rest under 0.01% each" if len(likely) < len(chances) else ""
    return [dotted([*fitted(parts, 1_500), rest])]


def _in_ranges(chances: list[tuple[int, Fraction]], least: int, most: int) -> Iterator[str]:
    """The first and the last range take in the freak totals beyond them."""
    width = (most - least) // _RANGES + 1
    for _, alike in groupby(chances, lambda one: (min(max(one[0], least), most) - least) // width):
        totals, shares = zip(*alike, strict=True)
        span = f"{totals[0]}–{totals[-1]}" if len(totals) > 1 else totals[0]
        yield f"**{span}**:\u00a0{percent(sum(shares, Fraction()))}"


def _in_bars(chances: list[tuple[int, Fraction]]) -> list[str]:
    most = max(chance for _, chance in chances)
    bars = ((damage, "█" * round(_BAR * c / most / 2) or "▏", percent(c)) for damage, c in chances)
    return [f"`{damage:>2}` {bar} {text}" for damage, bar, text in bars]


def _other(prospect: Prospect) -> str:
    downs = "" if prospect.downs is None else f"{percent(prospect.downs)} to down"
    empties = f"{percent(prospect.empties)} to empty" if prospect.empties else ""
    trials = f"{prospect.trials:,} simulated" if prospect.trials else ""
    return dotted([_named(prospect), _average(prospect.odds), downs, empties, trials])


def _named(prospect: Prospect) -> str:
    return bold(prospect.weapon) + " [R]" * prospect.empty
