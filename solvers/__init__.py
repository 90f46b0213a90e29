"""Searches over deals and games."""
