"""Bot tournaments and match records for tabletop games."""
