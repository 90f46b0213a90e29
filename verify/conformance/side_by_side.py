"""Follows one play with another implementation, and compares it with the model after the deal and after each move."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from ...models import Deal, IllegalMove, InputError, Move, State, Step, legal_moves, mover
from ...models.formats.locations import Location
from .differences import Deviation, difference, other_ending
from .format_2 import other_counters, other_moves, other_scores
from .implementations import Refused, SystemUnderTest
from .logs import Entry, cards_by_zone, check_keys

KEYS_REPORTED = ("player", "legal", "zones", "scores", "winners", "counters")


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
