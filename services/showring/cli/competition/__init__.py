"""The commands under Run a competition."""
