"""cardproof, as the comparisons see it: in the executor's cards, deals, goals and states. Only this file imports it."""

import functools
import importlib
import json
import pkgutil
import re
import warnings
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import llvmlite.binding as llvm

from cardproof import models, solvers, verify
from cardproof.models import views
from cardproof.models.deck import DeckCard
from cardproof.models.formats.move_text import read_moves
from cardproof.models.interpreter import notation
from cardproof.models.interpreter.expressions import Frame, value_of
from cardproof.models.interpreter.machine import machine_of
from cardproof.models.interpreter.observations import face_down
from cardproof.models.interpreter.picks import Draft
from cardproof.models.interpreter.state import lay_out, layout_of
from cardproof.models.interpreter.steps import dealt, legal_steps, settled, take_step
from cardproof.models.variant import numbered_order
from cardproof.solvers import codegen, smt, won_games
from cardproof.solvers.bots.kernels import games as bot_kernels
from cardproof.solvers.bots.lineup import BOTS, Lineup
from cardproof.solvers.bots.playouts import BotPlayouts
from cardproof.solvers.budget import Budget, OutOfBudget
from cardproof.solvers.codegen import compiled_game
from cardproof.solvers.codegen.env import NEVER
from cardproof.solvers.forcing.plans import plan_of, sweep_from
from cardproof.solvers.forcing.strategy import Strategy, wins_by_plan
from cardproof.solvers.goals import Goal
from cardproof.solvers.native import cache, loader
from cardproof.solvers.rule_order import conflict_at
from cardproof.solvers.search import hash_table, tree
from cardproof.solvers.search.best_first import BestFirst, Weights
from cardproof.solvers.search.dfs import DepthFirst
from cardproof.solvers.search.kernels import best_first, bfs, dfs, scc
from cardproof.solvers.search.kernels.tree import EXHAUSTED
from cardproof.solvers.search.state_space import StateSpace
from cardproof.solvers.simulation import hill_climbing
from cardproof.solvers.simulation.kernels import batches
from cardproof.solvers.simulation.kernels import hill_climbing as climbing_kernels
from cardproof.solvers.simulation.playouts import Playouts, Sampling
from cardproof.solvers.simulation.swarm import Swarm
from cardproof.solvers.smt import prover, samples
from cardproof.solvers.smt.invariants.lemmas import expression, in_words
from cardproof.solvers.solitaire import portfolio
from cardproof.solvers.solitaire.forms import Forms
from cardproof.solvers.solitaire.game import Solitaire, check_solvable
from cardproof.solvers.solitaire.numbered import NumberedSolver
from cardproof.solvers.solitaire.starts import from_state
from cardproof.verify.audit.survey import goals_of
from cardproof.verify.check import evidence
from cardproof.verify.conformance import openings, scenarios
from cardproof.verify.witness.examples import what_is_wrong

from ..solvers.bots import histories
from ..solvers.codegen.agreement import Native
from ..solvers.smt.agreement import assert_agrees
from ..verify.conformance import random_logs
from .concrete import DOWN, Mark
from .executor import Fault

# Units of work: most of these games need far less, and a few would take a minute.
_PROOF_WORK, _BOUNDED_WORK, _CLIMBING_WORK = 4_000_000, 3_000_000, 30_000
_CHECK_WORK = 0.005
# The most bytes for one search. With a limit, it caches two states, takes short turns, and relaxes the game first.
ROOMS = {"usual": None, "little": 1 << 20, "hardly any": 2000}

Refusal, OutOfWork = models.InputError, OutOfBudget
language = models.language
_STRATEGY_WORK = 2_000_000


@dataclass(frozen=True)
class Play:
    """A real deal, and moves as they are written."""

    players: int
    size: int
    deal: dict
    moves: tuple


@dataclass(frozen=True)
class Result:
    """What `check` says of one property. `goal` is what its witness shows, and `rejection` why `verify` refuses it."""

    verdict: str
    scope: str
    fewest: bool
    cut_short: bool
    goal: tuple | None = None
    play: Play | None = None
    rejection: str | None = None


@dataclass(frozen=True)
class Answer:
    """What `solve` says. `states` are those of a complete search that found no win."""

    verdict: str
    line: tuple
    moves: int | None
    bound: int | None
    optimal: bool
    score: int | None
    assumes: tuple
    states: int | None
    is_cut_short: bool


@dataclass(frozen=True)
class Unpruned:
    """Its `states` differ in the pieces that it `keeps`, in which it may know a slot's card `by_rank` alone."""

    states: int
    keeps: set
    by_rank: bool
    fewest_to_win: int | None


def _play(variant, deal, moves):
    zones = {label: tuple(map(int, cards)) for label, cards in deal.zones.items()}
    if not (moves and variant.book.deck.has_duplicates):
        return Play(variant.players, variant.size, zones, tuple(map(str, moves)))
    return Play(variant.players, variant.size, zones, _texts(models.start(variant, deal), moves))


def _texts(state, moves):
    texts = []
    for move in moves:
        texts.append(_exactly(step := take_step(state, move), state))
        state = step.state
    return tuple(texts)


def _exactly(step, state):
    """The move, with equal cards told apart as the executor does."""
    deck, firing = state.variant.book.deck, step.firings[0]
    cards = [DeckCard(card, f"{card}~{int(card)}") if deck.copies_of(card)[1:] else card for card in deck.by_number]
    return str(models.Move(step.move.verb, notation._words(firing.rule, firing.args, state, cards)))


def _real_play(play):
    play = play.with_order()
    return _play(play.variant, play.deal, play.moves)


def _budget(units=None):
    return Budget(workers=1).allowing(units) if units else Budget(workers=1)


def _unoptimised(ir, machine, *_):
    module = llvm.parse_assembly(ir)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    return _unoptimising_machine().emit_object(module)


@functools.cache
def _unoptimising_machine():
    cpu, features = llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    return llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(cpu, features, opt=0, jit=True)


def _load_kernels():
    for module in hash_table, best_first, bfs, dfs, scc, climbing_kernels, bot_kernels:
        module.KERNELS.load()
    batches.PLAYING.load()


def preload():
    """Does once what every game would otherwise do first."""
    _load_kernels()
    for module in pkgutil.iter_modules(codegen.__path__, f"{codegen.__name__}."):
        importlib.import_module(module.name)


@contextmanager
def compiling(*, optimised):
    """Code for a generated game is used once, so it is neither cached nor kept."""
    _load_kernels()
    with ExitStack() as patches:
        patches.enter_context(patch.multiple(cache, read=lambda key: None, write=lambda key, code: None))
        patches.enter_context(patch.dict(compiled_game._LOADED))
        patches.enter_context(warnings.catch_warnings(action="ignore", category=models.RulesWarning))
        if not optimised:
            patches.enter_context(patch.object(loader, "_compile", _unoptimised))
        yield


@contextmanager
def _few_samples(*, blind, bare=False):
    """The prover drops each goal that its own random play shows. Unless it is `blind`, Z3 sees few false ones.

    Random play also refutes most false lemmas, unless the prover starts `bare`, with one state.
    """

    def sample(*arguments):
        found = samples.sample(*arguments)
        return samples.Samples(found.states[:1] if bare else found.states, set() if blind else found.shown)

    with patch.object(prover, "sample", sample), patch.object(samples, "_STATES", 60):
        yield


@contextmanager
def cramped(room):
    """Small games reach the rare paths of a search for a win only if it has less room. See `ROOMS`."""
    most_bytes, set_up = ROOMS[room], tree.TreeSearch.__init__

    def with_less(search, game, env, variant, memory):
        set_up(search, game, env, variant, min(memory, most_bytes))

    with ExitStack() as patches:
        if most_bytes:
            patches.enter_context(patch.object(tree.TreeSearch, "__init__", with_less))
            patches.enter_context(patch.object(tree, "_MOST_CACHED_STATES", 2))
            patches.enter_context(patch.multiple(portfolio, _FIRST_QUOTA=1, _ROUND_OF_RELAXATION=0))
        yield


def load(path):
    return models.load_game(path)


def is_too_large(error):
    return isinstance(error, models.RulesError) and any(limit in error.message for limit in ("64 bits", "operations"))


class Engines:
    """The engines, on one set-up of a game."""

    def __init__(self, game, executor):
        setup = executor.setup
        self._options = {"readings": dict(setup.readings), "ranks": setup.ranks, "suits": setup.suits}
        self._game, self._variant = game, game.variant(players=setup.players, size=setup.size, **self._options)
        self._machine, self._executor = machine_of(game.book), executor
        # For each of the executor's cells, cardproof's label for it, and the piece that it is part of.
        pieces = [*executor.game.zones, *executor.game.counters]
        self._pieces = {(each.label, k): (executor.label(each, k), each) for each in pieces for k in each.indexes}
        for table in (zone for zone in executor.game.zones if zone.kind == "table"):
            for name, piece in [(f"{table.label} under", table), *((each.label, each) for each in table.fields)]:
                self._pieces |= {
                    (name, top): (f"{name} {game.book.deck.numbered_copy(top)}", piece) for top in executor.deck
                }
        self._readers = {cell: _reader(label, piece) for cell, (label, piece) in self._pieces.items()}
        self._readers[DOWN] = face_down

    def _deal(self, zones):
        cards = self._game.book.deck.by_number
        return models.Deal({label: tuple(cards[card] for card in held) for label, held in zones.items()})

    # The interpreter

    def held(self, state):
        """What each cell holds, or the fault at which play has stopped."""
        if state.fault:
            return Fault(state.fault.kind, state.fault.rules[0].name)
        return {cell: read(state) for cell, read in self._readers.items()}

    def dealt(self, deal):
        """Chance draws from its stock."""
        return dealt(self._variant, self._deal(deal), order_known=False)

    def state_with(self, cells):
        """The inverse of `held`."""
        layout, zones = layout_of(self._game.book), {}
        counters = list(layout.initial_counters)
        for cell, (label, piece) in self._pieces.items():
            if label in layout.zone_cells:
                zones[label] = cells[cell][:: -1 if getattr(piece, "bottom_first", False) else 1]
            elif isinstance(piece, Mark):
                counters[layout.counter_cells[label]] = 0 if cells[cell] is None else cells[cell] + 1
            else:
                counters[layout.counter_cells[label]] = int(cells[cell])
        for card in cells[DOWN]:
            counters[layout.cells[self._game.book.face_down][card]] = 1
        return replace(lay_out(self._variant, zones, order_known=False), counters=tuple(counters))

    def firings(self, state):
        """The state after each single step, by its rule and arguments."""
        machine, after = self._machine, {}
        for rule in machine.in_force(state):
            for args in machine.choices(rule, state):
                subsets = [param.notation == "cards" for param in rule.params]
                values = tuple(_cards(arg) if subset else arg for arg, subset in zip(args, subsets, strict=True))
                after[None if rule.derived else rule.name, values] = machine.fire(rule, args, state).state
        return after

    def verdicts(self, state):
        claims = self._game.book.claims
        return {claim.name: self._machine.judge(claim, state) for claim in claims if claim.kind != "applies"}

    def conform_both_ways(self, random):
        """On random logs, most of them spoilt: the result with native code, without, and the games that it cleared."""
        game = self._game
        if random.randrange(4):  # most generated claims are false, and would leave few games that conform
            book, usual = replace(game.book, claims=()), game.variant
            game = SimpleNamespace(
                book=book, players=game.players, variant=lambda *a, **k: replace(usual(*a, **k), book=book)
            )
        played = [random_logs.random_game(self._variant, random, 10, version) for version in (1, 2, 2, 2)]
        spoilt = [random_logs.spoilt(lines, random) for lines in played * 8]
        # These games are played with a part of their deck, which format 2 would refuse.
        with patch.object(openings, "undealable", lambda *_: None):
            return random_logs.both_ways(game, [line for lines in played + spoilt for line in lines])

    def plays_to_mutants(self):
        """Those that test cases are made from, and how many probes the interpreter sees in them."""
        with patch.object(scenarios, "_MOST_GAMES", 128), patch.object(scenarios, "MOST_MOVES", 30):
            found = scenarios.Scenarios([self._variant], 0, _budget(), may_shrink=False)
            chosen = list(found.chosen())
        shown = {probe for each in chosen for probe in found.shown(each, list(found.probes))}
        return [_real_play(each.trace) for each in chosen], len(shown)

    def won_games(self):
        with patch.object(won_games, "_MOST_DEALS", 2):
            return [_real_play(trace) for trace in won_games.won_games(self._variant, Random(0), _budget())]

    def start(self, deal):
        return models.start(self._variant, self._deal(deal))

    def legal_moves(self, state):
        return [str(move) for move in models.legal_moves(state)]

    def apply(self, state, text):
        """The move as the executor writes it, its arguments as each player sees them, and the state after it."""
        step = take_step(state, read_moves(self._game.book, [text], "a move")[0])
        seen = [views.move_seen(state, step.firings[0], seat + 1).split()[2:] for seat in range(self._variant.players)]
        return _exactly(step, state), seen, step.state

    def seen_by(self, state, seat):
        """The names of the cards in a player's view, and of its counters."""
        view, stacks = models.view(state, seat + 1), ", stack "
        cards = [card for name, held in view.zones.items() for card in held[stacks in name :] if card is not None]
        return sorted(map(str, cards)), {name for name in view.counters if stacks not in name}

    def is_right(self, name):
        example = next(each for each in self._game.book.examples if each.origin.name == name)
        return what_is_wrong(example, self._variant) is None

    def distance(self, state, seat):
        distance, frame = self._game.book.distance, Frame(state)
        frame.values[distance.player] = seat
        return value_of(distance.estimate, layout_of(self._game.book))(frame)

    def measure(self, state, index, seat):
        measure, frame, layout = self._game.book.measures[index], Frame(state), layout_of(self._game.book)
        frame.values[measure.player] = seat
        return value_of(measure.value, layout)(frame) if value_of(measure.premise, layout)(frame) else None

    # Single steps of the other engines, held to the interpreter

    def assert_native_steps_agree(self, states):
        """Native code deals by rules of its own, with a counter. It is given that of a finished deal."""
        native = Native(self._variant)
        native.assert_agrees(native.first)
        finished = self._variant.cards_needed + 1 - len(self._game.book.dealing.given)
        for state in map(settled, states):
            if not (state.over or state.fault):
                native.assert_agrees(replace(state, variant=native.first.variant, counters=(*state.counters, finished)))

    def assert_terms_agree(self, state, *, ask_z3):
        assert_agrees(state, ask_z3=ask_z3)

    # Searches

    def play_randomly(self, goals, style, seed):
        """For each goal sighted, the play that showed it; and a few whole games."""
        sampling = Sampling(self._variant, "uniform" if style in BOTS else style, seed, most_moves=30)
        if style in BOTS:
            playouts = BotPlayouts(sampling, Lineup.of(style, self._variant.players, 8), 40, _budget())
        else:
            playouts = Playouts(sampling, 250, _budget())
        seen = {goal: playouts.count_of(Goal(*goal)) for goal in goals}
        plays = {goal: _real_play(playouts.trace(each.where, each.steps)) for goal, each in seen.items() if each}
        return plays, [_real_play(playouts.trace(game)) for game in range(3)], playouts.wins

    def assert_bots_are_honest(self, deal, random):
        """Gives the count of plays compared, and whether the bot found a history. None if nobody has a move.

        A generated rule may ask about hidden cards, and being offered its moves is then a look at them.
        """

        def same_offers(*plays):
            seen = [views.cards_seen(play.state, play.state.player) for play in plays]
            firings = [[step.firings[0] for step in legal_steps(play.state)] for play in plays]
            offers = [[_offer(each, mask) for each in all_] for all_, mask in zip(firings, seen, strict=True)]
            return set(offers[0]) == set(offers[1]) and None not in offers[0]

        history = histories.random_history(self._variant, random, random.randrange(12), self._deal(deal))
        return history and histories.assert_honest(history, random.randrange(1000), same_offers=same_offers)

    def climb(self, goals, seed):
        """A play for each goal that it finds."""
        faults = {(fault.kind, fault.rules[0].name) for fault in self._game.book.faults}
        known = [goal for goal in goals if goal[0] not in ("gap", "contradiction") or goal in faults]
        known = [goal for goal in known if hill_climbing.can_climb_to(Goal(*goal))]
        plays = {goal: hill_climbing.climb(self._variant, Goal(*goal), _budget(_CLIMBING_WORK), seed) for goal in known}
        return {goal: _real_play(play) for goal, play in plays.items() if play}

    def search_whole(self, goals, deal=None, *, shared_code=False):
        return Searched(StateSpace(self._variant, deal and self._deal(deal), _budget(), one_of_many=shared_code), goals)

    def can_force_a_win(self):
        """By seat: as the player sees the game, and with every card showing. None stands for unknown."""
        found = verify.explore(self._game, players=self._variant.players, size=self._variant.size, **self._options)
        return found.can_force_win, found.can_force_win_seeing_all

    def forced_win(self, deal, seat):
        """A play by a winning strategy, if one is found."""
        with suppress(OutOfBudget), _budget(_STRATEGY_WORK).interpreting(within_allowance=True):
            if trace := Strategy(self._variant, seat + 1).wins(self._deal(deal)):
                return _real_play(trace)
        return None

    def wins_by_a_plan(self, deal, seed):
        """The seat that random play and then a proof find a fixed plan for, if any."""
        with suppress(OutOfBudget), _budget(_STRATEGY_WORK).interpreting(within_allowance=True):
            run = sweep_from(self._variant, self._deal(deal), seed, Budget(work=0.01))
            for player in run.final.winners if run else ():
                if wins_by_plan(self._variant, player, plan_of(run, player), self._deal(deal)):
                    return player - 1
        return None

    def order_matters(self, state, name):
        return conflict_at(state, name) is not None

    def plays_where_order_matters(self, seed):
        """For each pair of rules that native code suspects: the play, if the interpreter confirms it."""
        swarm = Swarm(self._variant, 250, 0, seed, _budget(), orders=True)
        candidates = [swarm.candidate(goal) for goal in goals_of(self._variant) if goal.kind == "rule-order"]
        traces = {each.goal.name: each.confirmed() for each in candidates if each}
        return {name: trace and _real_play(trace) for name, trace in traces.items()}

    def shows_its_size(self, deal):
        """`solve` takes the size from the deal, so it means the usual size by a deal that fits several."""
        return (
            self._game.variant(self._variant.readings, players=1).fitted_to(self._deal(deal)).size == self._variant.size
        )

    def assert_solvable(self):
        check_solvable(self._variant)

    def solve(self, state, deal, goal):
        """From the deal if there is one, or else from the state."""
        given = {"game": self._game, "readings": self._variant.readings} if deal else {}
        found = solvers.solve(self._deal(deal) if deal else state, goal=goal, memory=1, **given)
        states = re.search(r"(?:the deal,|None of) ([\d,]+) state", found.reason)
        return Answer(
            *(found.verdict, _texts(state, found.line), found.moves, found.bound, found.optimal, found.score),
            *(found.assumes, states and int(states[1].replace(",", "")), "search was stopped" in found.reason),
        )

    def search_unpruned(self, state):
        """`solve` stops at a win, and has shortened it before A* begins. So here each search runs alone, to its end."""
        game = Forms(state.variant, _budget(), state).exact
        given = game, state.variant, 1 << 20, _budget()
        whole, shortest = DepthFirst(*given), BestFirst(*given, exact=True)
        whole.begin(from_state(state), 0, best=0)
        shortest.begin(from_state(state), 0, Weights(0, 1), enough=-1)
        assert whole.run(NEVER) == shortest.run(NEVER) == EXHAUSTED
        keeps, by_rank = {piece.name for piece in game.target.live}, game.target.book.ignores_suits
        fewest = shortest.env.best if shortest.has_line else None
        return Unpruned(whole.states, keeps, by_rank and not game.target.has_links, fewest)

    def numbered(self, number):
        """The order of the deck, and the deal."""
        deal = models.numbered_deal(number, game=self._variant)
        return list(map(int, numbered_order(self._variant, number))), _play(self._variant, deal, ()).deal

    def numbered_solver(self):
        """A function from a deal's number to its verdict, what that may assume, and the line."""
        solver = NumberedSolver(Solitaire(self._game, size=self._variant.size, **self._options), 1_000_000)

        def solve(number):
            played = solver.replayed() if (verdict := solver.verdict(number)) == "winnable" else None
            return verdict, solver.assumes, played and _texts(played.start, [step.move for step in played.steps])

        return solve

    def prove(self, goals, seed):
        """The goals proved, and each lemma of the invariant by its words. The seed picks one stage, or all of them."""
        stages = [*([stage] for stage in prover._STAGES), prover._STAGES]
        with _few_samples(blind=True, bare=seed % 2), patch.object(prover, "_STAGES", stages[seed // 5 % len(stages)]):
            attempt = smt.Prover(self._variant, _budget(_PROOF_WORK), seed)
            proofs = attempt.prove([Goal(*goal) for goal in goals])
        templates = attempt.invariant.templates if proofs else []
        lemmas = [(each.subject, lemma) for each in templates for lemma in each.lemmas]
        return {(goal.kind, goal.name) for goal in proofs}, {in_words(*each): expression(*each) for each in lemmas}

    def invariants(self, seed):
        """What `invariants` would print, by its words."""
        with _few_samples(blind=False, bare=seed % 2), suppress(OutOfBudget):
            attempt = smt.Prover(self._variant, _budget(_PROOF_WORK), seed)
            return {fact.words: fact.expr for fact in (smt.proved_facts(attempt) if attempt.learn() else ())}
        return {}

    def false_in(self, lemmas):
        """The words of those lemmas that fail in some state that can follow a deal.

        A lemma may read cardproof's own counters, so the states are the interpreter's, which `interpreter` compares.
        """
        states = list(dict.fromkeys(map(self.dealt, self._executor.deals())))
        seen = set(states)
        for state in states:
            for rule in self._machine.in_force(state):
                after = {self._machine.fire(rule, args, state).state for args in self._machine.choices(rule, state)}
                states += after - seen
                seen |= after
        frames = [Frame(state) for state in states if not (state.over or state.fault)]
        tests = {words: value_of(expr, layout_of(self._game.book)) for words, expr in lemmas.items()}
        return {words for words, holds in tests.items() if not all(map(holds, frames))}

    def search_bounded(self, goal, most_moves):
        """A play or None, and the most moves within which no play shows the goal."""
        with _few_samples(blind=True):
            bounded = smt.search(self._variant, Goal(*goal), _budget(_BOUNDED_WORK), most_moves=most_moves)
        return bounded.trace and _real_play(bounded.trace), bounded.cleared

    def check(self, properties, *, every_setup, engine, seed, folder):
        options = {} if every_setup else {"players": self._variant.players, "size": self._variant.size}
        return self._check(folder, properties=properties, engine=engine, seed=seed, **options, **self._options)

    def check_full_deck(self, folder):
        return self._check(folder, readings=self._variant.readings)

    def _check(self, folder, **options):
        with _few_samples(blind=False):
            checked = verify.check(self._game, work=_CHECK_WORK, cache=False, **options)
        return {each.name: _result(each, folder / "witness.json") for each in checked.properties}


def _offer(firing, seen):
    """None if it picks a hidden card, which luck then settles."""
    draft = Draft(firing.rule, firing.args)
    chosen = [value for param, value in zip(firing.rule.params, firing.args, strict=True) if param.notation != "drawn"]
    return (firing.rule, *chosen) if all(seen >> card & 1 for card in draft.cards) else None


def _result(result, file):
    verdict, witness = (result.verdict, result.scope, "fewest" in result.scope, bool(result.cut_short)), result.witness
    if not (witness and witness.deal):
        return Result(*verdict)
    file.write_text(json.dumps(verify.witness_json(witness)))
    play = _play(witness.variant, witness.deal, witness.steps)
    return Result(*verdict, (witness.shows, witness.name), play, verify.verify(file).reason)


class Searched:
    """A complete explicit search. Its `positions` differ in the pieces that it `keeps`, and maybe not `up_to_suits`."""

    def __init__(self, space, goals):
        assert space.run() == "complete"
        self.positions, self.up_to_suits, self.winnable = space.search.positions, space.up_to_suits, space.winnable
        self.keeps = {piece.name for piece in space._game.target.live}
        plays = {goal: evidence.trace_in(space, Goal(*goal)) for goal in goals}
        self.plays = {goal: _real_play(play) for goal, play in plays.items() if play}


def _reader(label, piece):
    kind = getattr(piece, "kind", None)
    if kind == "pile":
        return lambda state: state.zone(label)[:: -1 if piece.bottom_first else 1]
    if kind:
        return lambda state: tuple(sorted(state.zone(label)))
    if isinstance(piece, Mark):
        return lambda state: state.counter(label) - 1 if state.counter(label) else None
    return lambda state: state.counter(label)


def _cards(mask):
    return tuple(card for card in range(mask.bit_length()) if mask >> card & 1)
