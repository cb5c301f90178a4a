"""Lining up an attack, rolling it, and what it does."""
