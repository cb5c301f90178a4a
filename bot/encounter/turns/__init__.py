"""The order of play, who is up, and how the turn passes."""
