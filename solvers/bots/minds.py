"""A game compiled for bots, and the native memory of one table of them."""

import ctypes
from dataclasses import replace
from functools import cached_property, lru_cache
from math import log, sqrt
from statistics import fmean

from ...models import Variant
from ...models.cards import mask_of
from ...models.ir import nodes as n
from ...models.ir.rules import Rule, Rulebook
from ..budget import Budget
from ..codegen.bot_interface import BotFunctions
from ..codegen.compiled_game import CompiledGame
from ..codegen.dealing import undealt, with_dealing
from ..codegen.env import halves
from ..codegen.targets import general_target
from ..native.structs import Words, allocate, write_words
from .kernels import records as r
from .kernels.games import KERNELS, UNFINISHED, play_out
from .kernels.referee import FUEL_A_MOVE
from .lineup import BOTS, Lineup

# The most steps in a rollout: alone, where random play soon goes nowhere, and with others.
_HORIZON_ALONE, _HORIZON = 10, 60
# The random games that show what a score is worth, their most steps, and their fuel.
_TRIAL_GAMES, _TRIAL_STEPS, _TRIAL_FUEL = 200, 3000, 50_000_000
_SIGHTS = {"usual": r.USUAL, "secret": r.SECRET, "shown": r.SHOWN}


class BotGame:
    """Its states have the layout of random play's."""

    def __init__(self, variant: Variant, budget: Budget) -> None:
        budget.loading(KERNELS.load)
        self.variant, self.book, self._budget = variant, with_dealing(variant.book), budget
        self.compiled = CompiledGame(general_target(self.book), budget, judging=False, for_bots=True)

    def new_mind(self, lineup: Lineup) -> r.Mind:
        mind = self._plain_mind()
        mind.fuel = FUEL_A_MOVE
        words, checkpoints = mind.state_words, (r.MOST_STEPS // r.STEPS_A_CHECKPOINT + 1) * mind.state_words
        mind.trial, mind.scratch, mind.dealt = (allocate(int, words) for _ in range(3))
        mind.trial_checkpoints = allocate(int, checkpoints, sparse=True)
        has_rounds = any(rule.simultaneous for rule in self.book.rules)
        for seat, bot in enumerate(lineup.bots):
            belief = mind.beliefs[seat]
            belief.seat, belief.kind = seat, BOTS.index(bot)
            belief.keeps_log = belief.kind == r.ISMCTS or (belief.kind == r.GREEDY and (mind.has_secrets or has_rounds))
            if belief.keeps_log:
                belief.log = allocate(r.Observation, r.MOST_STEPS, sparse=True)
                belief.guesses = allocate(r.Guess, r.MOST_STEPS, sparse=True)
                belief.checkpoints = allocate(int, checkpoints, sparse=True)
                belief.world, belief.unclear_steps = allocate(int, words), allocate(int, r.MOST_STEPS)
        mind.simulations = simulations = lineup.simulations if lineup.searches else 1
        mind.root_logs, mind.inverse_roots = _ucb_tables(simulations)
        mind.edge_mask = (1 << (4 * simulations + 2 * r.MOST_PATH).bit_length()) - 1
        mind.edges = allocate(r.TreeEdge, mind.edge_mask + 1, sparse=True)
        if lineup.searches:
            mind.win_weight, mind.score_weight = self.weights
        return mind

    def _plain_mind(self) -> r.Mind:
        book, players, mind = self.book, self.variant.players, self.compiled.set_up(r.Mind(), self.variant)
        for name in BotFunctions.__annotations__:
            setattr(mind.bot_functions, name, self.compiled.library.address(name))
        forms, faces, kinds = _tables(book)
        mind.forms[: len(forms)] = forms
        mind.span = span = book.deck.span
        mind.first_copies[:span], mind.faces[:span], mind.kinds[:span] = book.deck.first_copies, faces, kinds
        mind.given[:] = halves(mask_of(book.dealing.given))
        mind.has_secrets, mind.is_open = has_secrets(book), players == 1 or not _hides_anything(book)
        for seat in range(players):
            team = next((team for team in book.teams if seat in team), (seat,))
            mind.teams[seat] = mask_of(each for each in team if each < players)
        mind.score_floor, mind.measure_count = book.score.minimum if book.score else 0, len(book.measures)
        mind.horizon = _HORIZON_ALONE if players == 1 else _HORIZON
        return mind

    @cached_property
    def weights(self) -> tuple[int, int]:
        """What a win and a point are worth. The rules do not say whether a high score is good, so random games do.

        A score counts unless it has little to do with winning. Where no game tells, more is taken to be better.
        """
        if not self.book.score or not self.variant.can_be_dealt:
            return r.ONE, 0
        players = self.variant.players
        games = self._trial_games()
        par = fmean(scores[0] for _, scores in games)
        leads = [
            (winners != UNFINISHED and winners >> seat & 1, score - (fmean(scores) if players > 1 else par))
            for winners, scores in games
            for seat, score in enumerate(scores)
        ]
        spread = fmean(abs(lead) for _, lead in leads)
        of_winners = fmean([lead for has_won, lead in leads if has_won] or [spread])
        if not spread or abs(of_winners) < spread / 4:
            return r.ONE, 0
        point = max(round(r.ONE * 256 / (8 * max(spread, 0.25))), 1)
        return r.ONE // 32 if players > 1 else r.ONE, point if of_winners > 0 else -point

    def _trial_games(self) -> list[tuple[int, list[int]]]:
        mind, first, scores = self._plain_mind(), undealt(self.variant), allocate(int, r.MOST_SEATS)
        mind.fuel, start = _TRIAL_FUEL, self.compiled.target.shape.encode(first)
        state, games = allocate(int, mind.state_words), []
        for _ in range(_TRIAL_GAMES):
            write_words(start, state)
            games.append((KERNELS.run(play_out, mind, state, scores, _TRIAL_STEPS), scores[: mind.players]))
        return games


def has_secrets(book: Rulebook) -> bool:
    """Whether a view can leave out more than the faces of cards."""
    hides_cards = book.face_down or any(zone.seen_by != "everyone" for zone in book.zones)
    return bool(book.top_card) or any(
        counter.seen_by != "everyone" or (hides_cards and (counter.spread == "card" or counter.holds == "card"))
        for counter in book.counters
        if not counter.is_internal and counter not in book.fields
    )


def _hides_anything(book: Rulebook) -> bool:
    """Beside the order of the stock."""
    zones = (zone for zone in book.zones if zone.kind != "stock")
    in_rounds = any(rule.simultaneous for rule in book.rules)
    return has_secrets(book) or in_rounds or bool(book.face_down) or any(zone.seen_by != "everyone" for zone in zones)


@lru_cache(maxsize=64)
def _tables(book: Rulebook) -> tuple[list[r.RuleForm], list[int], list[int]]:
    from ..codegen.pruned_actions import only_loses
    from ..codegen.sight import face_hashes, kind_hashes

    looks = [_look_of(rule) for rule in book.rules]
    forms = [
        r.RuleForm(
            form=looks.index(look),
            argument_count=len(rule.params),
            sights=tuple(_SIGHTS[param.sight] for param in rule.params),
            drawn=sum(1 << k for k, param in enumerate(rule.params) if param.notation == "drawn"),
            is_simultaneous=bool(rule.simultaneous),
            only_loses=only_loses(rule, book),
        )
        for rule, look in zip(book.rules, looks, strict=True)
    ]
    own = replace(book, rules=book.rules[book.dealing_rules :])
    return forms, face_hashes(book), kind_hashes(own)


def _look_of(rule: Rule) -> object:
    """Players hear a move's verb and arguments, and not which rule allows it."""
    arguments = [
        (type(param.over), param.names, param.sight, isinstance(param.over, n.EachNumber) and param.notation)
        for param in rule.params
    ]
    return (rule.verb, rule.is_luck, rule.simultaneous, arguments) if rule.is_chosen else rule


@lru_cache(maxsize=4)
def _ucb_tables(most: int) -> tuple[Words, Words]:
    kind, counts = ctypes.c_int64 * (most + 1), range(1, most + 1)
    root_logs = kind(0, *(int(4096 * sqrt(log(count))) for count in counts))
    return root_logs, kind(0, *(int(65536 / sqrt(count)) for count in counts))
