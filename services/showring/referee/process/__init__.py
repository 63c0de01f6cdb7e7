"""Bots' processes: starting them, timing them, limiting them and ending them."""
