"""Keeps users' text from acting on the terminal."""


def printable(text: str) -> str:
    """The text with control characters, line breaks among them, written as escapes."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
