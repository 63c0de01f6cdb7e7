"""The commands under Write a bot."""
