"""What the kernels of both searches and of hints share: sets of cards, moves on the row, and budgets."""
