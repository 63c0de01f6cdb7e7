"""The match log: the only part that opens the database, and the only truth."""
