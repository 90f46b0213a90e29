"""Cookie Monster solitaire, by James Banks, as an app might have it: plain Python that imports nothing of cardproof.

`python plain_cookie_monster.py GAMES` plays at random, and prints a log for `cardproof conform`.
"""

import json
import sys
from collections.abc import Iterator
from random import Random

RANKS = "A23456789TJQK"


def matches(one: str, other: str) -> bool:
    return one[0] == other[0] or one[1] == other[1]


class CookieMonster:
    def __init__(self, deal: dict[str, list[str]]) -> None:
        self.row, self.hand, self.stock = list(deal["row"]), list(deal["hand"]), list(deal["stock"])
        self.monster = ""
        self.owed = 0
        self.over = False

    def zones(self) -> dict[str, list[str]]:
        return {"row": self.row, "hand": self.hand, "monster": self.monster.split(), "stock": self.stock}

    def allows(self, verb: str, cards: list[str]) -> bool:
        mine = cards[:1] if verb == "swap" else cards
        if self.over or not mine or len(set(cards)) < len(cards) or not set(mine) <= set(self.hand):
            return False
        if self.owed:
            return verb == "discard" and len(cards) == self.owed
        if not self.monster:
            return verb == "monster" and len(cards) == 1
        if verb == "swap":
            return len(cards) == 2 and cards[1] in self.row and matches(cards[0], cards[1])
        if verb == "replace":
            return len(cards) == 1 and matches(cards[0], self.monster)
        return verb == "redraw"

    def play(self, move: str) -> None:
        """Raises ValueError for an illegal move."""
        verb, *cards = move.split()
        if not self.allows(verb, cards):
            raise ValueError(f"illegal: {move}")
        if verb == "swap":
            self.row[self.row.index(cards[1])] = cards[0]
            self.hand[self.hand.index(cards[0])] = cards[1]
        else:
            self.hand = [card for card in self.hand if card not in cards]
        if verb in ("monster", "replace"):
            self.monster = cards[0]
        if verb == "discard":
            self.owed = 0
        elif verb != "swap":
            self.draw(len(cards))
        if not self.over:
            self.bite()

    def draw(self, count: int) -> None:
        self.hand += self.stock[:count]
        del self.stock[:count]
        self.over = not self.stock

    def eats(self, cookie: str) -> bool:
        return cookie[1] == self.monster[1] and RANKS.index(cookie[0]) > RANKS.index(self.monster[0])

    def bite(self) -> None:
        while self.row and self.eats(self.row[0]):
            del self.row[0]
            self.owed += 1
        if not self.row:
            self.hand, self.over = [], True


def random_move(game: CookieMonster, random: Random) -> str:
    """Guesses until the game allows one. Most guesses are swaps, so that games last."""
    while True:
        verb = random.choices(["swap", "monster", "replace", "discard", "redraw"], [60, 3, 3, 3, 1])[0]
        count = random.randint(1, min(4, len(game.hand))) if verb == "redraw" else game.owed if verb == "discard" else 1
        cards = random.sample(game.hand, min(count, len(game.hand)))
        cards += [random.choice([game.row[0], random.choice(game.row)])] if verb == "swap" else []
        if game.allows(verb, cards):
            return " ".join([verb, *cards])


def log(games: int, size: int = 13) -> Iterator[str]:
    random = Random(0)
    for number in range(1, games + 1):
        deck = random.sample([rank + suit for rank in RANKS for suit in "CDHS"], 52)
        deal = {"row": deck[:size], "hand": deck[size : 2 * size], "stock": deck[2 * size :]}
        yield json.dumps({"game": number, "deal": deal})
        game = CookieMonster(deal)
        while game.hand and not game.over:
            game.play(move := random_move(game, random))
            yield json.dumps({"move": move, "zones": game.zones()})


if __name__ == "__main__":
    sys.stdout.writelines(line + "\n" for line in log(int(sys.argv[1])))
