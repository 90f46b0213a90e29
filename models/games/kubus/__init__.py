"""Games by Kimberly Kubus."""
