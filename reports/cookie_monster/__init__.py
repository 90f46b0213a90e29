"""Reports that only Cookie Monster solitaire has."""
