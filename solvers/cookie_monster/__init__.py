"""The tuned solver for Cookie Monster solitaire."""
