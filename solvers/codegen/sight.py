"""Native code for what a player sees. It mirrors `models/views.py`."""

from collections.abc import Iterator, Sequence
from hashlib import sha256

from ...models.ir import nodes as n
from ...models.ir.rules import Rulebook, TableSpec, written_by
from ...models.ir.walk import expressions
from ..native.emitter import Val
from ..native.references import Ref
from .bot_interface import BotEnv
from .code import Code
from .layout import counter_bytes
from .steps import Steps
from .zones import NativeState


def bot_env(code: Code) -> Ref:
    return Ref(code.env.memory, BotEnv)


def salt(*name: object) -> int:
    """An odd number of 62 bits that looks random."""
    return int.from_bytes(sha256(repr(name).encode()).digest()[:8], "little") >> 2 | 1


def face_hashes(book: Rulebook) -> list[int]:
    return [salt("face", int(card)) for card in book.deck.first_copies]


def kind_hashes(book: Rulebook) -> list[int]:
    """Equal for interchangeable cards: those that agree in all that the rules read of a card."""
    nodes, cards = list(expressions((book.rules, book.distance))), range(book.deck.span)
    tables: list[Sequence[int]] = [node.points.values for node in nodes if isinstance(node, n.Deadwood)]
    if not book.deck.is_usual:
        tables += [node.table.values for node in nodes if isinstance(node, n.Lookup)]
    if any(isinstance(node, n.Rank) for node in nodes):
        tables.append([card // 4 for card in cards])
    if any(isinstance(node, n.Suit) for node in nodes):
        tables.append([card % 4 for card in cards])
    tables = [table for table in tables if len(table) >= len(cards)]
    first = book.deck.first_copies
    return [salt("kind", [table[first[card]] for table in tables]) for card in cards]


def _mixed(value: Val, *name: object) -> Val:
    """A term of a hash. Terms are added up, so their order does not matter."""
    if value.value.type.width > 64:
        return _mixed(value.sized(64), name, "low") + _mixed((value >> 64).sized(64), name, "high")
    value = value.sized(64)
    return (value ^ value >> 32) * salt(*name)


class SightCode:
    """Emits the functions of `bot_interface.py` from `cards_seen` to `conceal`."""

    def __init__(self, steps: Steps) -> None:
        self._steps, self._target, self._book = steps, steps.target, steps.target.book
        book = self._book
        self._faces = face_hashes(book)
        self._counters = [each for each in book.counters if not each.is_internal and each not in book.fields]
        self._noted = [each for each in self._counters if each.spread == "card" and each.seen_by == "everyone"]
        self._rounds = [(rule.simultaneous, written_by(rule.body)) for rule in book.rules if rule.simultaneous]
        code, state = self._function("cards_seen")
        self._see(state, code.words[0])
        code.end()
        self._emit_look("look", self._faces)
        self._emit_look("position", kind_hashes(book), internal=True)
        self._emit_place()
        self._emit_renumber()
        self._emit_conceal()

    def _function(self, name: str) -> tuple[Code, NativeState]:
        code, scope = self._steps.function(name, exported=True)
        return code, scope.state

    def _is_undisclosed(self, item: n.Zone | n.CounterSpec | None, state: NativeState) -> Val:
        """Whether a simultaneous choice that can change it is under way; for None, whether any is."""
        under_way = state.code.truth(False)
        for flags, written in self._rounds:
            if item is None or (item in written and item.spread == "player"):
                for seat in range(self._target.players):
                    under_way |= state.counter(flags, seat).get().ne(0)
        return under_way

    def _is_shown(self, item: n.Zone | n.CounterSpec, copy: int, seat: Val, state: NativeState) -> Val:
        return ~self._is_undisclosed(item, state) | seat.eq(copy)

    def _sees(self, item: n.Zone | n.CounterSpec, copy: int, seat: Val, state: NativeState) -> Val:
        team = next((team for team in self._book.teams if copy in team), (copy,))
        seats = {
            "everyone": -1,
            "owner": 1 << min(copy, 62),
            "team": sum(1 << min(each, 62) for each in team),
            "others": ~(1 << min(copy, 62)),
            "nobody": 0,
        }[item.seen_by]
        sees = state.code.truth(True) if seats == -1 else (state.code.word(seats) >> seat & 1).ne(0)
        return sees & self._is_shown(item, copy, seat, state)

    def _face_down(self, state: NativeState) -> Val:
        counter = self._book.face_down
        return state.cards_with(counter, 1) & state.sets.everything if counter else state.sets.empty

    def _see(self, state: NativeState, seat: Val) -> Val:
        seen = state.sets.empty
        for zone in self._book.zones:
            for copy, cell in enumerate(state.mask_cells(zone)):
                seen |= self._sees(zone, copy, seat, state).select(cell.get(), state.sets.empty)
        seen &= ~self._face_down(state)
        assert isinstance(state.code, Code)
        state.sets.stored_in(bot_env(state.code).seen).set(seen)
        bot_env(state.code).is_choosing.set(self._is_undisclosed(None, state))
        return seen

    def _name(self, card: Val, names: list[int], seen: Val, state: NativeState) -> Val:
        """The same for all hidden cards."""
        return (seen & state.sets.bit(card)).ne(0).select(state.code.constants(names, 64)[card].get(), 1)

    def _set_hash(self, cards: Val, names: list[int], seen: Val, state: NativeState) -> Val:
        total = state.code.local((cards & ~seen).count)
        if len(set(names)) == len(names):
            return total.get() + _mixed(cards & seen, "cards")
        with state.code.each_bit(cards & seen) as (card, _):
            total.add(state.code.constants(names, 64)[card].get())
        return total.get()

    def _stack_hash(self, table: TableSpec, top: Val, names: list[int], seen: Val, state: NativeState) -> Val:
        total = _mixed(self._name(top, names, seen, state), "top")
        total += self._set_hash(state.contents(table.buried, top), names, seen, state)
        for field in table.fields:
            total += _mixed(state.counter(field, top).get(), field.name)
        return _mixed(total, table.tops.name)

    def _zone_terms(self, names: list[int], seat: Val, seen: Val, state: NativeState) -> Iterator[Val]:
        code, tables = state.code, {table.tops: table for table in self._book.tables}
        for zone in (zone for zone in self._book.zones if zone.spread != "card"):
            for copy, cell in enumerate(state.mask_cells(zone)):
                total = code.local(0)
                if zone in tables:
                    with code.each_bit(cell.get()) as (top, _):
                        total.add(_mixed(self._stack_hash(tables[zone], top, names, seen, state), "stack"))
                elif zone.kind == "pile":
                    total.set(cell.get().count)
                    with code.counting(0, (cell.get() & seen).eq(0).select(0, cell.get().count) - 1) as (depth, _):
                        card = state.listed(zone, code.word(copy), depth).get().sized(64) - 1
                        total.set(_mixed(total.get(), "pile") + self._name(card, names, seen, state))
                else:
                    total.set(self._set_hash(cell.get(), names, seen, state))
                yield self._is_shown(zone, copy, seat, state).select(_mixed(total.get(), zone.name, copy), 0)

    def _counter_terms(
        self, counters: list[n.CounterSpec], names: list[int], seat: Val, seen: Val, state: NativeState
    ) -> Iterator[Val]:
        for counter in (each for each in counters if each.spread != "card"):
            for copy in range(self._target.copies(counter)):
                value = state.counter(counter, copy).get().sized(64)
                if counter.holds == "card":
                    value = value.eq(0).select(0, self._name((value - 1).max(0), names, seen, state))
                yield self._sees(counter, copy, seat, state).select(_mixed(value, counter.name, copy), 0)
        for counter in self._noted:
            total = state.code.local(0)
            with state.code.each_bit(seen & ~state.cards_with(counter, counter.initial)) as (card, _):
                noted = self._name(card, names, seen, state) + state.counter(counter, card).get().sized(64)
                total.add(_mixed(_mixed(noted, "noted"), counter.name))
            yield total.get()

    def _emit_look(self, name: str, names: list[int], *, internal: bool = False) -> None:
        code, state = self._function(name)
        seat, book = code.words[0], self._book
        seen = self._see(state, seat)
        own = [each for each in book.counters if internal and each.is_internal and each is not book.top_card]
        counters = [*self._counters, *(each for each in own if each.name != "(dealt)")]
        terms = [*self._zone_terms(names, seat, seen, state), *self._counter_terms(counters, names, seat, seen, state)]
        code.end(sum(terms, code.word(0)) >> 2)

    def _emit_place(self) -> None:
        code, state = self._function("place")
        card, seen = code.words[0], state.sets.stored_in(bot_env(code).seen).get()
        bit = state.sets.bit(card)
        notes = code.word(0)
        for counter in self._noted:
            notes += _mixed(state.counter(counter, card).get(), counter.name)
        for mark in (each for each in self._counters if each.holds == "card" and each.seen_by == "everyone"):
            for copy in range(self._target.copies(mark)):
                is_marked = state.counter(mark, copy).get().sized(64).eq(card + 1)
                notes += _mixed(is_marked & ~self._is_undisclosed(mark, state), mark.name, copy)
        notes = (seen & bit).ne(0).select(notes, 0) + (self._face_down(state) & bit).ne(0).sized(64)
        tables = {zone: table for table in self._book.tables for zone in (table.tops, table.buried)}
        for zone in self._book.zones:
            for copy, cell in enumerate(state.mask_cells(zone)):
                with code.when((cell.get() & bit).ne(0)):
                    where = code.word(salt(zone.name, copy))
                    if zone in tables:
                        top = state.owner(zone, card).get().sized(64) - 1 if zone.spread == "card" else card
                        # One card in sight names its stack, so that a wrong card under it leaves the others right.
                        is_plain = (seen & bit).ne(0) & (seen & state.sets.bit(top)).ne(0)
                        is_plain &= zone.spread == "card" or not self._book.deck.has_duplicates
                        name = self._name(top, self._faces, seen, state) if zone.spread == "card" else code.word(0)
                        where += is_plain.select(name, self._stack_hash(tables[zone], top, self._faces, seen, state))
                    elif zone.kind == "pile":
                        where += _mixed(state.depth(zone, code.word(copy), card), "depth")
                    code.give(_mixed(where + notes, "place") >> 2)
        code.end()

    def _emit_renumber(self) -> None:
        code, target = Code(self._steps.module, "renumber", 2, exported=True), self._target
        old, new = (NativeState(target, memory) for memory in code.pointers)
        new.memory.copy_from(old.memory, target.shape.size)
        numbers = bot_env(code).new_numbers

        def stored(byte: Val) -> Val:
            """For a card's number plus 1, or 0."""
            return byte.eq(0).select(0, numbers[(byte.sized(64) - 1).max(0)].get() + 1).sized(8)

        for zone in self._book.zones:
            with code.counting(0, len(old.mask_cells(zone)) - 1) as (copy, _):
                cards = code.local(old.sets.empty)
                with code.each_bit(old.mask(zone, copy).get()) as (card, _):
                    cards.set(cards.get() | old.sets.bit(numbers[card].get()))
                new.mask(zone, copy).set(cards.get())
                if zone.kind == "pile":
                    with code.counting(0, cards.get().count - 1) as (depth, _):
                        new.listed(zone, copy, depth).set(stored(old.listed(zone, copy, depth).get()))
        with code.counting(0, self._book.deck.span - 1) as (card, _):
            for zone in (zone for zone in self._book.zones if zone.spread == "card"):
                new.owner(zone, numbers[card].get()).set(stored(old.owner(zone, card).get()))
            for counter in (each for each in self._book.counters if each.spread == "card"):
                new.counter(counter, numbers[card].get()).set(old.counter(counter, card).get())
        for mark in (each for each in self._book.counters if each.holds == "card"):
            for index in range(target.copies(mark)):
                new.counter(mark, index).set(stored(old.counter(mark, index).get()))
        code.end()

    def _emit_conceal(self) -> None:
        code, state = self._function("conceal")
        seat = code.words[0]
        unseen = state.sets.stored_in(code.env.deck).get() & ~self._see(state, seat)
        if top := self._book.top_card:
            state.counter(top).set(0)
        for counter in self._counters:
            if counter.spread == "card":
                state.assign_each(counter, unseen if counter in self._noted else state.sets.everything, counter.initial)
                continue
            for copy in range(self._target.copies(counter)):
                value = state.counter(counter, copy).get().sized(64)
                if counter.holds == "card":
                    value = (unseen & state.sets.single(value - 1)).ne(0).select(unseen.lowest + 1, value)
                value = self._sees(counter, copy, seat, state).select(value, counter.initial - counter.minimum)
                state.counter(counter, copy).set(value.sized(8 * counter_bytes(counter)))
        code.end()
