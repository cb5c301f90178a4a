"""Carries out one action: deduplicate, lock, load, act, commit."""
