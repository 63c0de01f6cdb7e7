"""A class's work on its way into a tournament, and its results on their way back to its people."""
