"""`check`: do a game's claims hold?"""
