"""Conformance testing: does another program play a game by the same rules as the model?"""
