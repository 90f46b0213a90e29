"""Holding another program's play against the rules."""
