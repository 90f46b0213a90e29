"""Referees for FreeCell, Baker's Game and Klondike, written from their rules in words. They use nothing of cardproof.

A card is its name, such as "5H". A list of cards has the bottom one first, but the stock has the next one first.
"""

RANKS = "A23456789TJQK"


def rank(card):
    return RANKS.index(card[0]) + 1


def is_red(card):
    return card[1] in "DH"


class Referee:
    def __init__(self, columns):
        self.columns, self.foundations = [list(column) for column in columns], {suit: [] for suit in "CDHS"}

    @property
    def is_won(self):
        return sum(map(len, self.foundations.values())) == 52

    def fits(self, card, onto):
        return rank(card) + 1 == rank(onto) and is_red(card) != is_red(onto)

    def runs(self, column):
        """Each card of a column with those on it, as long as they are built on one another."""
        for start in range(len(column)):
            run = column[start:]
            if all(self.fits(run[k + 1], run[k]) for k in range(len(run) - 1)):
                yield run

    def moves(self):
        if self.is_won:
            return []
        moves = ["resign", *self.other_moves()]
        for card in [column[-1] for column in self.columns if column] + self.loose_cards():
            if rank(card) == len(self.foundations[card[1]]) + 1:
                moves.append(f"home {card}")
        runs = [run for column in self.columns for run in self.runs(column)]
        for run in runs + [[card] for card in self.loose_cards() + self.returning_cards()]:
            for number, column in enumerate(self.columns, 1):
                fits = not column or self.fits(run[0], column[-1])
                if fits and run[0] not in column and self.can_move(run, column):
                    moves.append(f"build {run[0]} {number}")
        return moves

    def play(self, move):
        assert move in self.moves(), move
        match move.split():
            case "home", card:
                self.foundations[card[1]] += self.take(card)
            case "build", card, number:
                self.columns[int(number) - 1] += self.take(card)
            case words:
                self.play_other(*words)

    def take(self, card):
        """The card, and all that lie on it."""
        cards = next(cards for cards in self.columns + self.other_places() if card in cards)
        taken = cards[cards.index(card) :]
        del cards[cards.index(card) :]
        return taken


class FreeCell(Referee):
    def __init__(self, columns, cells):
        super().__init__(columns)
        self.cells = [[] for _ in range(cells)]

    def other_places(self):
        return self.cells

    def loose_cards(self):
        return [cell[0] for cell in self.cells if cell]

    def returning_cards(self):
        return []

    def can_move(self, run, target):
        other_empty = sum(not column for column in self.columns if column is not target)
        return len(run) <= (self.cells.count([]) + 1) * 2**other_empty

    def other_moves(self):
        return [f"park {column[-1]}" for column in self.columns if column and [] in self.cells]

    def play_other(self, verb, card):
        self.cells[self.cells.index([])] = self.take(card)


class BakersGame(FreeCell):
    def fits(self, card, onto):
        return rank(card) + 1 == rank(onto) and card[1] == onto[1]


class Klondike(Referee):
    def __init__(self, columns, stock, draw):
        super().__init__(columns)
        self.stock, self.waste, self.draw = list(stock), [], draw
        self.face_down = {card for column in self.columns for card in column[:-1]}

    def other_places(self):
        return [self.waste, *self.foundations.values()]

    def loose_cards(self):
        return self.waste[-1:]

    def returning_cards(self):
        return [cards[-1] for cards in self.foundations.values() if cards]

    def can_move(self, run, target):
        return run[0] not in self.face_down and (bool(target) or run[0][0] == "K")

    def other_moves(self):
        return ["turn"] if self.stock or self.waste else []

    def play(self, move):
        super().play(move)
        self.face_down -= {column[-1] for column in self.columns if column}

    def play_other(self, verb):
        if self.stock:
            self.stock, self.waste = self.stock[self.draw :], self.waste + self.stock[: self.draw]
        else:
            self.stock, self.waste = self.waste, []
