"""Games by James Banks."""
