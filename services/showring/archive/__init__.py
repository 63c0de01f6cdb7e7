"""Stored tournaments and matches, read alike from a data folder or through the services."""
