"""The commands under Operate."""
