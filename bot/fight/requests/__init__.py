"""Everything a user can ask for, one module to a command family."""
