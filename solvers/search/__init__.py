"""Explicit-state search: every state that can follow one deal, one position, or any deal of a small deck."""
