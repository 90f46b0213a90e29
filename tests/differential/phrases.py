"""Fills the holes of the grammar's phrases at random, from a game's pieces and the variables in scope."""

import re
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from itertools import count

from . import grammar

_HOLE = re.compile(r"\{(\w+)(?::(\w+))?\}")
_RANK_WORDS = {"A": "ACE", "T": "10", "J": "JACK", "Q": "QUEEN", "K": "KING"}
_TRIES = 6
# The piece without which there is no value of a sort.
_NEEDS = {"stack": "table", "copy": "scalarset", "run": "pile"}


class Unavailable(Exception):
    """The game lacks a piece that the phrase needs."""


class Phrases:
    """`pieces` has, by kind, the ways to write each piece. `variables` are pairs of a name and a sort."""

    def __init__(self, random, players, ranks, deck):
        self.random, self.pick = random, random.choice
        self.players, self.ranks, self.deck = players, ranks, deck
        self.pieces, self.variables, self._numbers = {}, [], count(1)
        self.theme = self.pick(list(grammar.THEMES))
        # Explicit search merges states only if nothing reads a suit, so suits are a piece that a game may lack.
        if not self.chance(0.25, "fields"):
            self.pieces["suits"] = []

    def chance(self, probability, *themes):
        """In a game with one of those themes, it is likely."""
        return self.random.random() < (0.85 if self.theme in themes else probability)

    def fresh(self, stem):
        return f"{stem}{next(self._numbers)}"

    @contextmanager
    def scope(self, *variables):
        outer, self.variables = self.variables, [*self.variables, *variables]
        try:
            yield
        finally:
            self.variables = outer

    def usable(self, phrases):
        return _usable(tuple(phrases), tuple(self.pieces))

    def favour(self, phrases):
        themed = _matching(tuple(phrases), grammar.THEMES[self.theme])
        return self.pick(themed if themed and self.chance(0.4) else phrases)

    def pick_usable(self, pairs):
        """One of some pairs of a phrase and its sort."""
        written = self.favour(self.usable(phrase for phrase, _ in pairs))
        return self.pick([pair for pair in pairs if pair[0] == written])

    def fill(self, phrase, depth):
        return _HOLE.sub(lambda hole: self._hole(*hole.groups(), depth), phrase)

    def _hole(self, sort, member, depth):
        if member:
            name = self.fresh(member[0])
            with self.scope((name, member)):
                return f"lambda {name}: {self.using(name, ['{condition}' if sort == 'test' else '{number}'], depth)}"
        if sort in grammar.SIMPLE:
            return self.phrase(sort, depth)
        if sort == "rank":
            return _RANK_WORDS.get(rank := self.pick(self.ranks), rank)
        if sort == "name":
            return f'"{self.pick(self.deck)}"'
        if sort == "seat":
            return str(self.random.randint(1, min(self.players)))
        if not self.pieces.get(sort):
            raise Unavailable
        return self.fill(self.pick(self.pieces[sort]), depth - 1)

    def phrase(self, sort, depth):
        named = [name for name, its in self.variables if sort in (its, *grammar.ALSO.get(its, ()))]
        if named and self.chance(0.6):
            return self.pick([named[-1], *named])
        if depth < -2:
            raise Unavailable
        for _ in range(6):
            compound = sort in grammar.COMPOUND and depth > 0 and self.chance(0.4 if grammar.SIMPLE[sort] else 1)
            phrases = self.usable(grammar.COMPOUND[sort] if compound else grammar.SIMPLE[sort])
            try:
                return self.fill(self.favour(phrases), depth - compound) if phrases else self.any_of(named)
            except Unavailable:
                continue
        return self.any_of(named)

    def any_of(self, names):
        if not names:
            raise Unavailable
        return self.pick(names)

    def using(self, name, phrases, depth):
        """One of the phrases, filled so that it has that variable or piece if it can be."""
        found, phrases = [], self.usable(phrases)
        for attempt in range(_TRIES if phrases else 0):
            with suppress(Unavailable):
                found.append(self.fill(self.favour((attempt > 1 and self._naming(name, phrases)) or phrases), depth))
                if name is None or re.search(rf"\b{name}\b", found[-1]):
                    return found[-1]
        return self.any_of(found)

    def _naming(self, name, phrases):
        """Those that have a hole for it, with that hole filled."""
        sorts = [kind for kind, forms in self.pieces.items() if name in forms]
        sorts += [sort for each, its in self.variables if each == name for sort in (its, *grammar.ALSO.get(its, ()))]
        if phrases[0][1:-1] in grammar.COMPOUND:
            phrases = self.usable([*grammar.SIMPLE[phrases[0][1:-1]], *grammar.COMPOUND[phrases[0][1:-1]]])
        holes = [f"{{{sort}}}" for sort in sorts]
        return [phrase.replace(hole, name, 1) for phrase in phrases for hole in holes if hole in phrase]

    def condition(self, name=None):
        return self.using(name, ["{condition}"], self.pick([0, 1, 1, 2]))


@lru_cache(maxsize=4096)
def _usable(phrases, kinds):
    return [phrase for phrase in phrases if _pieces_in(phrase).issubset(kinds)]


@lru_cache(maxsize=4096)
def _matching(phrases, pattern):
    return [phrase for phrase in phrases if re.search(pattern, phrase)]


@cache
def _pieces_in(phrase):
    sorts = {_NEEDS.get(member or sort, "int" if member else sort) for sort, member in _HOLE.findall(phrase)}
    sorts |= {"suits"} if re.search(grammar.READS_SUITS, phrase) else set()
    return sorts - {*grammar.SIMPLE, "rank", "name", "seat"}
