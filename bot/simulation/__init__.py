"""Playtests: a fight played many times by the bot's programs, and what the games add up to."""
