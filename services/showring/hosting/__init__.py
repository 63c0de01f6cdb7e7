"""Starting, supervising and stopping the long-running parts."""
