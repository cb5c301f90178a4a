"""The lines, buttons and map that several cards share."""
