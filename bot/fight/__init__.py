"""The fight. A request takes a state and gives a new state and events."""
