"""Pages: the replay viewer, the tournament report and the read-only site."""
