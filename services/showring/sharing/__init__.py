"""Sharing a server among its callers: quotas, threads and reads."""
