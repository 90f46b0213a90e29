"""The native back end: it compiles a game's tree to the functions of `interface.py`."""
