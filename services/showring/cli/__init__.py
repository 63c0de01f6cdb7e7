"""The `showring` command. Modules here import heavy libraries only inside the commands that use them."""
