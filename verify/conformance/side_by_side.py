"""Follows one play with another implementation, and compares it with the model after the deal and after each move."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

from ...models import Deal, IllegalMove, InputError, Move, State, Step, Variant, legal_moves, mover
from ...models.formats.locations import Location
from ...models.interpreter.machine import machine_of
from ...models.interpreter.steps import step_by
from .differences import Deviation, difference, other_ending, plain
from .format_2 import other_counters, other_moves, other_scores
from .implementations import Refused, SystemUnderTest
from .logs import Entry, cards_by_zone, check_keys
from .resigning import MOVES_BEFORE_RESIGNING, is_resignation

KEYS_REPORTED = ("player", "legal", "zones", "scores", "winners", "counters")
# A rule can have very many choices, such as the subsets of a large hand. Only this many are listed.
MOST_CHOICES = 2000


@dataclass(frozen=True)
class FailedGame:
    """After these `moves` the implementation deviates; or then by accepting the illegal move that was `tried`.

    Unless it is `repeatable`, it did not deviate when it was given the same deal and moves again.
    """

    variant: Variant
    deal: Deal
    moves: tuple[Move, ...]
    deviation: Deviation
    tried: Move | None = None
    repeatable: bool = True

    @property
    def headline(self) -> str:
        when = f"After move {len(self.moves)}" if self.moves else "After the deal"
        return f"{when}: {self.deviation.message}"

    @property
    def details(self) -> dict[str, str]:
        """How to get there."""
        return game_in_words(self.variant, self.deal, self.moves) | (
            {} if self.repeatable else {"note": _NOT_REPEATABLE}
        )

    def __str__(self) -> str:
        fault, rule = self.deviation, self.deviation.rule
        lines = {"rule": f"{rule.name}, {rule.file}:{rule.line}: {rule.text}"}
        if fault.actual is not None:
            lines |= {"expected": plain(fault.expected), "actual": plain(fault.actual)}
        return "\n".join([self.headline, *(f"  {name:<9}{words}" for name, words in (lines | self.details).items())])


_NOT_REPEATABLE = "these moves alone did not fail again: a refused move changed the game, or it is not deterministic"


def game_in_words(variant: Variant, deal: Deal, moves: Sequence[Move]) -> dict[str, str]:
    """All the moves, since without them nobody could play it again."""
    readings = [f"{point}={reading}" for point, reading in variant.changed_readings.items()]
    lines = {
        "set-up": ", ".join([variant.setup, *readings]),
        "deal": "; ".join(f"{zone}: {' '.join(cards)}" for zone, cards in deal.to_json().items() if cards),
        "moves": ", ".join(map(str, moves)),
    }
    return {name: words for name, words in lines.items() if words}


class SideBySide:
    """Each method gives the deviation that it finds. `compared` counts the keys of the subject's reports."""

    def __init__(self, subject: SystemUnderTest) -> None:
        self._subject, self.compared = subject, Counter[str]()
        self.lists_moves = False

    def deal(self, deal: Deal, state: State) -> Deviation | None:
        try:
            self._subject.deal(state.variant, deal)
        except Refused as refusal:
            return Deviation(state.variant.book.dealing.origin, f"it refuses the deal: {refusal}", None, None)
        return self.compare(state, None)

    def move(self, before: State, step: Step) -> Deviation | None:
        try:
            self._subject.play(str(step.move))
        except Refused as refusal:
            return Deviation(
                step.firings[0].rule.origin, f"it refuses {step.move}, which is legal: {refusal}", None, None
            )
        return self.compare(before, step)

    def illegal_moves(self, state: State, moves: Iterable[tuple[Move, IllegalMove]]) -> tuple[Deviation, Move] | None:
        for move, why in moves:
            self.compared["illegal"] += 1
            try:
                self._subject.play(str(move))
            except Refused:
                continue
            rule = why.rule or state.variant.book.origin
            return Deviation(rule, f"it accepts an illegal move: {why}", None, None), move
        return None

    def compare(self, before: State, step: Step | None) -> Deviation | None:
        """The subject as it stands, with the model after that step."""
        place = Location(f"the report of {self._subject.name}")
        rule = step.firings[-1].rule.origin if step else before.variant.book.dealing.origin
        try:
            said = {
                key: value for key, value in self._subject.report().items() if value is not None or key == "winners"
            }
        except Refused as failure:
            return Deviation(rule, f"it fails to report on the game: {failure}", None, None)
        try:
            for version in 1, 2:
                check_keys(said, version, place)
            state = step.state if step else before
            # Whether chance's moves are on offer, and whose turn it is meanwhile, is each program's own affair.
            if not (is_chosen := mover(state) is not None):
                said.pop("player", None)
            if not (is_chosen or state.over):
                said.pop("legal", None)
            self.compared.update(said.keys() & KEYS_REPORTED)
            self.lists_moves |= "legal" in said
            found = _other_result(before, step, said, place)
            if not found and said.get("player", state.player) != state.player:
                message = f"it is the turn of player {state.player}, not of player {said['player']}"
                return Deviation(rule, message, {"player": state.player}, {"player": said["player"]})
            return found or (_other_offer(state, said["legal"], place) if "legal" in said else None)
        except InputError as error:
            raise (error if str(error).startswith(place.source) else place.error(error)) from None


def _other_result(before: State, step: Step | None, said: Entry, place: Location) -> Deviation | None:
    state = step.state if step else before
    return (
        difference(before, step, cards_by_zone(said.get("zones", {}), place, state.variant.book.deck))
        or (other_scores(state, step, said["scores"]) if "scores" in said else None)
        or (other_counters(state, step, said["counters"]) if "counters" in said else None)
        or other_ending(state, step, said)
    )


def _other_offer(state: State, offered: list[object], place: Location) -> Deviation | None:
    """Moves that are written just as the model writes them need not be read."""
    legal = list(map(str, islice(legal_moves(state), len(offered) + 1)))
    return None if sorted(legal) == sorted(offered, key=str) else other_moves(state, offered, place)


def random_step(state: State, random: Random) -> Step | None:
    """A rule first and then its arguments, so that one with many does not crowd out the rest. None with no move."""
    machine = machine_of(state.variant.book)
    rules = random.sample(in_force := machine.in_force(state), len(in_force))
    if any(map(is_resignation, rules)) and random.randrange(MOVES_BEFORE_RESIGNING // len(rules) + 1):
        rules.sort(key=is_resignation)
    for rule in rules:
        if choices := list(islice(machine.choices(rule, state), MOST_CHOICES)):
            return step_by(rule, random.choice(choices), state)
    return None
