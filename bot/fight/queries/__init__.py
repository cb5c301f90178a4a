"""Questions about a fight as it stands. Nothing here changes it."""
