"""Witnesses: evidence that anyone can check against the rules, without trusting the search that found it."""
