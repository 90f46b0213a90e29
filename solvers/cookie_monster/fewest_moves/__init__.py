"""The search for the fewest moves. It also finds par under the other readings."""
