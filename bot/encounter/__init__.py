"""The fight. An action takes a state and gives a new state and events."""
