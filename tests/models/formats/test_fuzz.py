"""Seeded fuzzing: damaged files get an InputError or a sound result, and restyled ones read the same."""

import json
import random

import pytest

from cardproof.models import Card, InputError, Move, numbered_deal, read_deal, read_line

DEALS = [
    "My deal\nrow: JD 2♦\nhand,9H,JC\n- stock: ['5D',\n'10h'] # cardproof format 1\n",
    json.dumps({"deal": {"row": ["JD"], "hand": ["9H"], "stock": ["5D", "TH"]}, "format": 1}),
]
LINES = [
    "My line\n1. monster AS\n2,swap,2♠,10d\ndiscard 3H 4C # done\n",
    json.dumps({"line": ["monster AS", "swap 2S 2D"], "format": 1}),
]
SCRAPS = [
    *"{}[]\"':,#=-.\\ \n\r\t\0\x1b\ufeff\ufe0f♥²٣ß",
    *["row", "deck:", "swap", "Move 1", "AS", "10", "null", "1e999", "\\ud800", '"line":', '"deal":', "9" * 5000],
]
SYMBOLS = {"C": "♣♧", "D": "♦♢", "H": "♥♡", "S": "♠♤"}


def damaged(text, rng):
    for _ in range(rng.randint(1, 3)):
        cut = rng.randrange(len(text) + 1)
        text = text[:cut] + rng.choice(["", rng.choice(SCRAPS)]) + text[cut + rng.choice([0, 0, 1, 4, 20]) :]
    data = bytearray(text.encode(rng.choice(["utf-8", "utf-8", "utf-16", "utf-16-be", "cp1252"]), "replace"))
    if data and rng.random() < 0.2:
        data[rng.randrange(len(data))] = rng.randrange(256)
    return data


def fuzz(read, texts, path, seed):
    """What `read` made of the damaged files that it accepted."""
    rng = random.Random(seed)
    results, messages = [], []
    for _ in range(1500):
        path.write_bytes(damaged(rng.choice(texts), rng))
        try:
            results.append(read(path))
        except InputError as error:
            messages.append(str(error))
    assert len(results) > 50 and len(messages) > 50
    assert all(message.startswith(str(path)) and len(message) < len(str(path)) + 600 for message in messages)
    return results


@pytest.mark.parametrize("seed", range(2))
def test_damaged_deals(tmp_path, seed):
    for deal in fuzz(read_deal, DEALS, tmp_path / "deal", seed):
        assert len(deal["row"]) == len(deal["hand"]) > 0
        assert deal["stock"]
        assert len(set(deal.cards)) == len(deal.cards)


@pytest.mark.parametrize("seed", range(2))
def test_damaged_lines(tmp_path, seed):
    for line in fuzz(read_line, LINES, tmp_path / "line", seed):
        assert all(isinstance(argument, Card) for move in line for argument in move.args)


def restyled(entries, rng, *, wrap):
    """Labels and their cards, in a random mix of ordinary spellings, separators and encodings."""
    lines = [rng.choice(["", "Game of the week", "# note: AS"])]
    for number, (label, cards) in enumerate(entries, start=1):
        quote = rng.choice(["", "", '"', "'"])
        line = rng.choice(["", "- ", f"{number}. ", "\t"]) + label + rng.choice([": ", ":", ",", "\t", " "])
        for rank, suit in map(str, cards):
            rank = rng.choice([rank, rank.replace("T", "10")])
            suit = rng.choice([suit, *SYMBOLS[suit], SYMBOLS[suit][0] + "\ufe0f"])
            line += quote + rank + suit + quote + rng.choice([" ", ", ", ";", "\t", "\xa0", "\n" if wrap else ",,"])
        lines.append(rng.choice([str, str.lower, str.upper])(line) + rng.choice(["", "\n", " # KD"]))
    text = "\n".join(lines).replace("\n", rng.choice(["\n", "\r\n", "\r"]))
    return text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "utf-16-le"]))


def test_restyled_files_read_the_same(tmp_path):
    rng, path = random.Random(0), tmp_path / "file"
    for number in range(1, 300):
        deal = numbered_deal(number, rng.randint(1, 25))
        path.write_bytes(restyled(rng.sample(list(deal.zones.items()), 3), rng, wrap=True))
        assert read_deal(path) == deal
        line = tuple(Move(rng.choice(["swap", "redraw"]), tuple(rng.sample(deal.cards, 2))) for _ in range(12))
        path.write_bytes(restyled([(move.verb, move.args) for move in line], rng, wrap=False))
        assert read_line(path) == line
