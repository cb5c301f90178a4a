"""The answers that are no part of play."""
