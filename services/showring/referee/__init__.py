"""Playing matches between bots that cannot be trusted."""
