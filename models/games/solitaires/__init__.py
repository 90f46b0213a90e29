"""Solitaires that people play. A file whose name starts with `_` holds what several of them share."""
