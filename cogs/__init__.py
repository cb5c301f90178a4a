"""One file to a command family: read the options, name one action. Loaded by name."""
