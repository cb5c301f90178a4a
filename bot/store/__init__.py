"""SQLite, and the only SQL. `Database` runs the functions of the other modules."""
