"""Live matches as plain data and pure decisions. The engine service keeps them going."""
