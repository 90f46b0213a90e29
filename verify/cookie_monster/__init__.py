"""Certificates: why a deal of the solitaire can't be won in so many draws, in a form that needs no solver to check.

`rules.py`, `counting.py`, `positions.py` and `checker.py` are all that has to be trusted.
"""
