"""The native code of the bots. Only `referee.py` and `observing.py` ever read the real state."""
