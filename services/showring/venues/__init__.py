"""Where a tournament is held: in this process, or on a server."""
