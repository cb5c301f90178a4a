"""Missions: a whole fight, ready to begin, in one TOML file."""
