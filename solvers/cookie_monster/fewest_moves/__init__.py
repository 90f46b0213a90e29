"""The search for the fewest moves. It also finds par, more slowly, under readings that the tuned search lacks."""
