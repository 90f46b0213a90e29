"""Whether a player can force a win, whatever the replies, the luck and the cards that they cannot see."""
