"""The shipped games, a file each."""
