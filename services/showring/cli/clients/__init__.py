"""The commands under Integrate a client."""
