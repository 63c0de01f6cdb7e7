"""The commands under Watch and analyse."""
