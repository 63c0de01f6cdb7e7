"""The sections of the table, by subject. Each takes a scratch folder and prints its rows."""
