"""The native code of random play. It is the same for every game."""
