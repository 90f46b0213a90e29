"""The native code of the search for the fewest draws. docs/solver.md explains the method."""
