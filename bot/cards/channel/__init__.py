"""The cards of play, which the whole channel sees."""
