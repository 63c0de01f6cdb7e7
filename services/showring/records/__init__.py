"""Finished matches: what they hold, how they are checked, and their export format."""
