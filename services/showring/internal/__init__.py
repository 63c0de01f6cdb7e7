"""RPCs between the services themselves, with no promise of compatibility."""
