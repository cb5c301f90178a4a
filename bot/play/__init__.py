"""Carries out one request: deduplicate, lock, load, act, commit."""
