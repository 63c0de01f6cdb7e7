"""Child processes that do work for a command or a service."""
