"""The bot as a process: starting, logging, upkeep, health and stopping."""
