"""The `trailboss` command. Each subcommand imports what it needs, so that all start quickly."""

import asyncio
import secrets
import sys
from contextlib import suppress
from importlib.util import find_spec
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from bot.errors import UserError
from bot.settings import load_settings

_app = typer.Typer(
    help="A Discord referee for tabletop skirmish games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # pretty tracebacks can print locals, such as the token
)
_roster = typer.Typer(help="Roster files.", no_args_is_help=True)
_app.add_typer(_roster, name="roster")


_SCRIPTS = Path(__file__).with_name("practice") / "samples"
_SAMPLES = [*sorted(file.stem for file in _SCRIPTS.iterdir()), "none"]


@_app.command("run")
def _run() -> None:
    """Run the bot, with DISCORD_TOKEN from the environment or .env."""
    from bot.hosting.run import run

    _with_games()
    with suppress(KeyboardInterrupt):
        asyncio.run(run(load_settings()))


@_app.command("practice")
def _practice(
    script: Annotated[
        typer.FileBinaryRead | None,
        typer.Option(help="Play this file's commands (- for standard input) and print the cards."),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Make the dice repeatable.")] = None,
    sample: Annotated[
        str | None,
        typer.Option(help=f"The fight that the page starts with: {', '.join(_SAMPLES)}."),
    ] = None,
    game: Annotated[list[Path] | None, typer.Option(help="A game file to make available.")] = None,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="A fixed port.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    database: Annotated[
        Path | None, typer.Option(help="Keep the table in this file, to go on with later.")
    ] = None,
    files: Annotated[
        Path | None, typer.Option(help="With --script, save the cards' files in this folder.")
    ] = None,
) -> None:
    """Try the bot on this computer, with no Discord account."""
    if find_spec("simcord") is None:
        raise UserError("The practice table is an extra: install trailboss with [practice].")
    from bot.hosting.games import add_games_at
    from bot.practice.page import host_page
    from bot.practice.script import play_script

    if database and database.resolve() == load_settings().database.resolve():
        raise UserError("That is the real bot's database: give the practice table its own file.")
    if sample not in (None, *_SAMPLES):
        raise typer.BadParameter(f"choose from {', '.join(_SAMPLES)}.", param_hint="--sample")
    added = add_games_at(load_settings().games, game or ())
    if script is None:
        opening = _opening(sample, added[-1].title if game else None)
        with suppress(KeyboardInterrupt):
            asyncio.run(host_page(opening, seed, database, port=port, browser=browser))
        return
    try:
        text = script.read().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UserError("The script is not UTF-8 text: save it again as UTF-8.") from None
    if refused := asyncio.run(play_script(text, seed, database, files)):
        raise UserError(f"Refused: line {', line '.join(map(str, refused))}.")


@_app.command("start", hidden=True)
def _start(context: typer.Context) -> None:
    """What scripts/start runs: the bot if there is a token, else the practice table."""
    context.invoke(_run if load_settings().token else _practice)


@_app.command("simulate")
def _simulate(
    mission: Annotated[str, typer.Argument(help="A mission file, or a ready-made one's name.")],
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many to play.")] = 1_000,
    seed: Annotated[int | None, typer.Option(min=0, help="Make the result repeatable.")] = None,
    json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    game: Annotated[
        str | None, typer.Option(help="A game file or name to play it by, if not its own.")
    ] = None,
    against: Annotated[
        str | None, typer.Option(help="A second game file or name, to compare on the same dice.")
    ] = None,
    chart: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Write the chart to this PNG file.")
    ] = None,
    cores: Annotated[int | None, typer.Option(min=1, help="How many to use, if not all.")] = None,
) -> None:
    """Play MISSION many times, with the tactician program for the players."""
    from bot.hosting.simulate import simulate, trial_at
    from bot.simulation.summary import summary_of, text_of

    if chart and (chart.suffix.lower() != ".png" or not chart.parent.is_dir()):
        raise UserError("--chart takes a .png file in a folder that exists.", "--chart wins.png")
    _with_games()
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    findings = simulate(trial_at(mission, game, against, games, seed), cores)
    print(summary_of(findings).model_dump_json(indent=2) if json else text_of(findings))
    if chart:
        from bot.cards.replies import playtests

        try:
            chart.write_bytes(playtests.chart(findings).data)
        except OSError as error:
            raise UserError(f"{chart} can't be written ({error.strerror}).") from None


@_app.command("check")
def _check_game(file: Path) -> None:
    """Check the game FILE, and play its examples."""
    from bot.cards.replies.help import attack_alone
    from bot.fight.games import GAMES, checked_game
    from bot.hosting.games import game_text
    from bot.notation.names import plural

    _with_games()  # it may be based on one of the host's
    game = checked_game(game_text(file), GAMES)
    print(f"{game.title} is sound, with {plural(len(game.file.examples), 'example')}. Try:")
    print(f"  {attack_alone(game)}")
    if game.key in GAMES and GAMES[game.key].ready_made:
        print("A ready-made game has its name, so give it another before you play it.")


@_app.command("backup")
def _backup(file: Path) -> None:
    """Copy the database to a new FILE. Safe while the bot runs."""
    from bot.store.files import backup

    copied = backup(load_settings().database, file)
    print(f"Backed up {copied.fights} fights and {copied.rosters} rosters to {file}.")


@_app.command("restore")
def _restore(file: Path) -> None:
    """Replace the database with the backup FILE. Stop the bot first."""
    from bot.store.files import COPY_DAYS, restore

    aside = restore(file, load_settings().database)
    kept = f" The database that it replaced is kept for {COPY_DAYS} days as {aside}."
    print(f"Restored {file}.{kept if aside else ''}")


@_app.command("doctor")
def _doctor() -> None:
    """Check the settings and the database."""
    from bot.hosting.doctor import examine, warnings

    settings = load_settings()
    findings = list(examine(settings))
    for good, finding in findings:
        print(f"{'ok     ' if good else 'PROBLEM'} {finding}")
    for warning in warnings(settings):
        print(f"WARNING {warning}")
    if not all(good for good, _ in findings):
        raise typer.Exit(1)


@_app.command("health")
def _health() -> None:
    """Exit with 0 only while the running bot is connected to Discord."""
    from bot.hosting.health import is_healthy

    if not is_healthy(load_settings()):
        raise UserError("The bot is not connected to Discord.")
    print("The bot is connected to Discord.")


@_roster.command("check")
def _check(file: Path) -> None:
    """Read FILE as /roster import would, and print the roster or its errors."""
    from bot.fight.games import GAMES
    from bot.play.uploads import roster_in
    from bot.roster import check_size, describe

    try:
        check_size(file.stat().st_size)
        data = file.read_bytes()
    except OSError as error:
        raise UserError(f"{file} can't be read ({error.strerror}).") from None
    _with_games()
    reading = asyncio.run(roster_in(file.name, data))
    roster, game = reading.roster, GAMES[reading.roster.game]
    print(f"{game.title}, {roster.size} in all:")
    print(*(describe(one, game.notation) for one in roster.figures), *reading.notes, sep="\n")


def _with_games() -> None:
    from bot.hosting.games import add_games_at

    add_games_at(load_settings().games)


def _opening(sample: str | None, game: str | None) -> str | None:
    """The script that the page starts with."""
    if game and not sample:
        return f"/encounter start game:{game}\n# Try: /help"
    return (
        None if sample == "none" else (_SCRIPTS / f"{sample or 'mission'}.txt").read_text("utf-8")
    )


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # cards hold symbols that a code page may lack
    try:
        _app()
    except UserError as error:
        print(error.message, *error.examples, sep="\n  ", file=sys.stderr)
        sys.exit(1)
