"""Ratings and tests of strength, as pure functions of results."""
