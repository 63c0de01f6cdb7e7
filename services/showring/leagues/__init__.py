"""Leagues: who may submit what, how versions are rated, and who plays next."""
