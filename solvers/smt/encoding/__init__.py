"""A game's rules as formulas: one walk over expressions, and one over statements."""
