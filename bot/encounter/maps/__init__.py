"""The map in a fight: placing, moving and measuring."""
