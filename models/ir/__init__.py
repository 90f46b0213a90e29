"""A game's rules as a frozen tree: the one source that every engine walks."""
