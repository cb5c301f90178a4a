"""The stated limits, in one place."""

from bot.errors import UserError

COMBATANTS = 100
WEAPONS = 12
CONDITIONS = 10
OBJECTIVES = 25
NAME = 60
PROGRAM = 300
NOTES = 300
STAT_LINE = 200
ATTACK_DICE = 100
AMOUNT = 9_999
DAMAGE_KEPT = 999_999  # by a roster, for a combatant with no Hitpoints
TRACK_BOXES = 200
UNDO = 50
REMINDER_HOURS = 720

SMALLEST_MAP = (8, 8)
BIGGEST_MAP = (60, 48)
MAP_BYTES = 50_000
MISSION_BYTES = 200_000
GAME_BYTES = 50_000
GAME_IN_A_BOX = 20_000  # characters, in Discord's five fields
MISSION_ROUNDS = 100
BRIEFING = 1_000

ROLL_DICE = 1_000
ROLL_SIDES = 1_000_000
ROLL_TEXT = 500
ROLLS = 20  # with semicolons between
ROLL_NESTING = 10
ROLL_TOTAL = 10**15

ROSTER_BYTES = 1_000_000
ROSTER_UNPACKED_BYTES = 10_000_000
ROSTERS = 50

SERVER_GAMES = 25
USER_GAMES = 10  # on one server
SERVER_MISSIONS = 25
USER_MISSIONS = 10  # on one server
GAMES_IN_MEMORY = 100  # compiled, besides those that a command is using

# Reading one uploaded file: processor time once Python has started, time on the clock, and memory.
READING_SECONDS = 1.5
READING_WAIT_SECONDS = 15
READING_BYTES = 300_000_000
READINGS_AT_ONCE = 2

# One playtest: its games, its time on the clock, and its workers with the memory of each.
PLAYTEST_GAMES = 1_000  # unless another number is asked for
PLAYTEST_MOST_GAMES = 10_000
PLAYTEST_SECONDS = 60
PLAYTEST_WORKERS = 4
PLAYTEST_BYTES = 500_000_000
# All of them: the minutes in any hour, how many run at once, and those kept for their buttons.
USER_PLAYTEST_MINUTES = 10
SERVER_PLAYTEST_MINUTES = 30
SERVER_PLAYTESTS = 2
PLAYTESTS_AT_ONCE = 3
PLAYTESTS_KEPT = 100

# What is stored, as JSON.
ACTION_BYTES = 2_000_000  # its events and its offers
FIGHT_BYTES = 1_500_000  # one snapshot, past which no sheet may be added or lengthened
UNDO_BYTES = 12_500_000  # a fight keeps as many undo steps of its present size as fit in this
LOG_BYTES = 20_000_000
DAILY_FIGHT_BYTES = 100_000_000  # what one user adds to logs and snapshots
DAILY_EXTRA_BYTES = 5_000_000  # one user's offers, and receipts that hold a result
USER_ROSTER_BYTES = 5_000_000  # on all servers together
USER_GAME_BYTES = 5_000_000  # likewise
USER_MISSION_BYTES = 5_000_000  # likewise


def within(what: str, value: int, lowest: int, highest: int, *examples: str) -> int:
    """The value, or a refusal that states the range."""
    if not lowest <= value <= highest:
        raise UserError(f"{what} goes from {lowest:,} to {highest:,}, not {value:,}.", *examples)
    return value


def check_bytes(what: str, size: int, most: int, example: str) -> None:
    if size > most:
        raise UserError(f"{what} can have {most:,} bytes, and this has {size:,}.", example)


def megabytes(size: int) -> str:
    return f"{size / 1e6:g} MB"
