"""The moves on offer to a person, and how their keys and clicks narrow those down to one.

A rule with few moves lists them whole. One with many is made pick by pick.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random

from ...models import Card, IllegalMove, Move, State
from ...models.interpreter.machine import machine_of
from ...models.interpreter.notation import write_move
from ...models.interpreter.picks import DONE, Draft, drafts, next_picks, on_offer
from ...models.interpreter.refusals import refusal
from ...models.interpreter.steps import step_by
from ...models.ir import nodes as n
from ...models.views import HIDDEN, cards_seen

_MOST_LISTED, _MOST_TRIED = 16, 300


@dataclass(frozen=True)
class Spot:
    """A place on the screen: a zone's label, and the face of a card there that is in sight."""

    zone: str
    card: Card | None = None
    index: int = 0


@dataclass(frozen=True)
class Offer:
    """A line of the list of moves."""

    words: str
    draft: Draft


class Chooser:
    """Luck settles a card from the stock, and a pick among hidden cards. Neither is ever named."""

    def __init__(self, state: State, luck: Random) -> None:
        self._state, self._seed = state, luck.random()
        self._deck, self._seen = state.variant.book.deck, cards_seen(state, state.player)
        self._known: dict[Draft, list[int]] = {}
        self._all = self._unique([offer for draft in drafts(state) for offer in self._listing(draft)])
        self.draft: Draft | None = None
        self.held: Spot | None = None  # a card that several moves begin with
        self.offers = self._all

    def _picks(self, draft: Draft) -> list[int]:
        if draft not in self._known:
            picks = next_picks(draft, self._state)
            if draft.param and not isinstance(draft.param.over, n.EachNumber):
                is_drawn = draft.param.notation == "drawn"
                unseen = [card for card in picks if card != DONE and (is_drawn or not self._seen >> card & 1)]
                blind = [Random(f"{self._seed} {draft.picked}").choice(unseen)] if unseen else []
                picks = [card for card in picks if card not in unseen] + blind
            self._known[draft] = picks
        return self._known[draft]

    def _completions(self, draft: Draft) -> Iterator[Draft]:
        if not draft.param:
            yield draft
            return
        for pick in self._picks(draft):
            is_in_order = not draft.picked or pick == DONE or draft.picked < 1 << pick or not self._seen >> pick & 1
            yield from self._completions(draft.after(pick)) if is_in_order else ()

    def _listing(self, draft: Draft) -> list[Offer]:
        limit = _MOST_LISTED if len(draft.rule.params) > 2 or _has_subset(draft) else 4 * _MOST_LISTED
        whole = list(islice(self._completions(draft), limit + 1))
        return [Offer(self.words(each), each) for each in (whole if len(whole) <= limit else [draft])]

    @staticmethod
    def _unique(offers: list[Offer]) -> list[Offer]:
        firsts: dict[str, Offer] = {}
        for offer in offers:
            firsts.setdefault(offer.words, offer)
        return list(firsts.values())

    def _word(self, card: int) -> str:
        return str(self._deck.by_number[card]) if self._seen >> card & 1 else HIDDEN

    def words(self, draft: Draft) -> str:
        has_unseen = any(not self._seen >> card & 1 for card in draft.cards)
        if not (draft.param or has_unseen or (draft.rule.draws and not self._state.order_known)):
            return str(write_move(draft.rule, draft.args, self._state))
        words = [draft.rule.verb]
        for param, value in zip(draft.rule.params, (*draft.args, draft.picked), strict=False):
            if param.notation == "cards":
                words += sorted(map(self._word, self._deck.cards_in(value)))
            elif param is not draft.param and param.notation != "drawn":
                is_number = isinstance(param.over, n.EachNumber)
                number = param.names[value] if param.names else str(value + (param.notation == "player"))
                words.append(number if is_number else self._word(value))
        return " ".join(words + ["..."] * bool(draft.param))

    def cancel(self) -> None:
        self.draft, self.held, self.offers = None, None, self._all

    def take(self, draft: Draft) -> Draft | None:
        """Goes on from a draft, and returns the move once it is complete."""
        while draft.param and len(picks := self._picks(draft)) == 1:
            draft = draft.after(picks[0])
        if not draft.param:
            return draft
        self.draft, self.held = draft, None
        is_subset = draft.param.notation == "cards"
        picks = sorted(self._picks(draft), key=lambda pick: pick != DONE or not is_subset)
        self.offers = self._unique([Offer(self._pick_words(draft, pick), draft.after(pick)) for pick in picks])
        return None

    def _pick_words(self, draft: Draft, pick: int) -> str:
        assert draft.param
        if isinstance(draft.param.over, n.EachNumber):
            return draft.param.names[pick] if draft.param.names else str(pick + (draft.param.notation == "player"))
        return "done" if pick == DONE else self._word(pick)

    def _is_at(self, card: int, spot: Spot) -> bool:
        if not self._seen >> card & 1 or self._deck.first_copies[card] != spot.card:
            return False
        return not self._deck.has_duplicates or ", stack " in spot.zone or card in self._state.zone(spot.zone)

    def _beginning_with(self, spot: Spot) -> list[Offer]:
        """The moves whose first card it is, or whose first subset has it."""
        found = []
        for offer in self._all:
            draft = offer.draft
            if draft.param and draft.param.notation in ("card", "stack", "cards"):
                picks = [pick for pick in self._picks(draft) if pick != DONE and self._is_at(pick, spot)]
                found += [Offer(self.words(draft.after(pick)), draft.after(pick)) for pick in picks[:1]]
            elif not draft.param:
                cards = draft.cards if _has_subset(draft) else draft.cards[:1]
                found += [offer] * any(self._is_at(card, spot) for card in cards)
        return found

    def _leading_to(self, spot: Spot) -> list[Offer]:
        """Of the offers left, those that go on with that card, or else that put a card in that zone."""
        known = len(self.draft.cards) if self.draft else 0
        old = self.draft.cards if self.draft else []
        naming = [
            offer
            for offer in self.offers
            if len(offer.draft.cards) > known
            and any(self._is_at(card, spot) for card in offer.draft.cards if card not in old)
        ]
        if naming or self.draft or spot == self.held:
            return naming
        return [offer for offer in self.offers if self._change(offer.draft, spot) > 0]

    def _change(self, draft: Draft, spot: Spot) -> int:
        """How many cards a whole move adds to that zone, which everyone can see."""
        if draft.param or ", stack " in spot.zone:
            return 0
        step = step_by(draft.rule, draft.args, self._state)
        after = step.firings[0].state if draft.cards else step.state
        return len(after.zone(spot.zone)) - len(self._state.zone(spot.zone))

    def can_touch(self, spot: Spot) -> bool:
        if spot.card is None:
            offers = () if self.draft or self.held else self._all
            return any(not offer.draft.cards and self._change(offer.draft, spot) < 0 for offer in offers)
        if not (self.draft or self.held):
            return bool(self._beginning_with(spot))
        return any(self._is_at(card, spot) for offer in self.offers for card in offer.draft.cards[-1:])

    def is_picked(self, spot: Spot) -> bool:
        return spot == self.held or any(self._is_at(card, spot) for card in (self.draft.cards if self.draft else ()))

    def touch(self, spot: Spot) -> Draft | None:
        """Returns the move once only one is left. Raises `IllegalMove`, with the rule that forbids it."""
        if self.is_picked(spot):
            self._put_back(spot)
            return None
        offers = self._leading_to(spot) if self.draft or self.held else []
        if not (offers or self.draft):
            if self.held and spot.zone != self.held.zone and (error := self._objection(self.held, spot)):
                raise error
            self.cancel()
            offers = self._beginning_with(spot) if spot.card is not None else self._drawing_from(spot)
            self.held = spot if offers[1:] else None
        if not offers:
            raise self._objection(spot) or IllegalMove("no move " + ("goes on" if self.draft else "starts") + " there")
        if offers[1:]:
            self.offers = offers
            return None
        return self.take(offers[0].draft)

    def _put_back(self, spot: Spot) -> None:
        draft, picked = self.draft, self.draft.picked if self.draft else 0
        self.cancel()
        for card in self._deck.cards_in(picked):
            if draft and self._is_at(card, spot) and (draft.args or picked != 1 << card):
                self.take(Draft(draft.rule, draft.args, picked ^ 1 << card))
                return

    def _drawing_from(self, spot: Spot) -> list[Offer]:
        return [offer for offer in self._all if not offer.draft.cards and self._change(offer.draft, spot)]

    def _objection(self, spot: Spot, target: Spot | None = None) -> IllegalMove | None:
        """Against a move with that card, and if there is a `target`, to that zone or with that second card."""
        state, machine = self._state, machine_of(self._state.variant.book)
        starts = [self.draft] if self.draft else [Draft(rule) for rule in machine.in_force(state)]
        for draft in (each for start in starts for each in islice(self._attempts(start, spot), _MOST_TRIED)):
            fits = not target or any(self._is_at(card, target) for card in draft.cards[1:])
            pairs = zip(draft.rule.params, draft.args, strict=True)
            numbers = [value for param, value in pairs if param.notation == "number"]
            if target and not fits:
                fits = any(target.zone.endswith(f" {number}") for number in numbers)
            if fits and machine.objection(draft.rule, draft.args, state) is not None:
                return refusal(state, Move(draft.rule.verb, write_move(draft.rule, draft.args, state).args))
        return None

    def _attempts(self, draft: Draft, spot: Spot | None) -> Iterator[Draft]:
        """Whole moves, legal or not, whose next card is at that spot. They have no card that is hidden."""
        if not (param := draft.param):
            yield from [draft] * (spot is None)
            return
        for value in islice(on_offer(draft, self._state), _MOST_TRIED):
            onward = Draft(draft.rule, (*draft.args, value))
            cards = onward.cards[len(Draft(draft.rule, draft.args).cards) :]
            is_here = spot is not None and any(self._is_at(card, spot) for card in cards)
            is_sound = param.notation != "drawn" and all(self._seen >> card & 1 for card in cards)
            if is_sound and (is_here or spot is None or not cards) and not draft.picked & ~value:
                yield from self._attempts(onward, None if is_here else spot)


def _has_subset(draft: Draft) -> bool:
    return any(param.notation == "cards" for param in draft.rule.params)
