"""The native code of hints. It is given only what the player can see."""
