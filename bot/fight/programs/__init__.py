"""The programs by which a combatant plays itself. They only choose ordinary requests."""
