"""What only Cookie Monster solitaire has: positions in mid-game, and its own deal files."""
