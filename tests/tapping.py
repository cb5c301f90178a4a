"""How a player who types nothing chooses among buttons and moves."""

import re

# What the players would rather do, best first.
TAPS = (
    *("End the fight", "^Roll$", "^Strike", "nteract", "does the same"),
    *("[Aa]ttack|[Ss]hoot", "[Rr]eload", "moves", "^Move$", "^Run the AIs", "^Next|^End turn"),
)
MOVES = ("^Charge", "^Go to", "^Get within", "^Close in", "")
MISSIONS = ("Raptors at the Ford", "Smoke at Tallow Wells", "The Bonepick Payroll")


def best(wishes, labels):
    return next(label for wish in wishes for label in labels if re.search(wish, label))
