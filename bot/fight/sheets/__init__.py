"""Writing sheets, and bringing combatants into a fight."""
