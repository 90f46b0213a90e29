"""The screen of `cardproof play`."""
