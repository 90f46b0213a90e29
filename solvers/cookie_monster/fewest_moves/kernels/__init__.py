"""The native code of the search for the fewest moves. docs/solver.md explains the method."""
