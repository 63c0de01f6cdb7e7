"""The Python client. Its public names are those that `showring` exports."""
