"""Holds each engine to the truth about one generated game."""

import tempfile
import traceback
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from random import Random

from . import adapter, strategies
from .cases import FIRST_SOLITAIRE, MOST_STATES, case
from .concrete import CHOOSING, KNOWN, SHUFFLED, UNSEEN_CELLS, Player
from .declarations import TooLarge
from .executor import Executor, Fault, FiresForEver
from .expectations import Disagreement, expect, same
from .solving import Solving
from .truth import CYCLE, DEADLOCK, TRAP, Truth, stuck

CONSERVED = ("violates", "cards-conserved")
# It has no factor in common with the number of turns in `Comparison.parts`, so each part meets optimised code.
_ONE_OPTIMISED_IN = 21
_ONE_FULL_DECK_IN = 50
_SCATTERED_STATES = 30


@dataclass
class Outcome:
    """`counts` says how much was compared."""

    number: int
    counts: Counter = field(default_factory=Counter)
    disagreement: str | None = None


def compare(number, *, thorough=False, only=()):
    """Any exception counts as a disagreement, since the command line would report it as an internal error."""
    game, outcome = case(number), Outcome(number, Counter(games=1))
    with tempfile.TemporaryDirectory() as folder, adapter.compiling(optimised=number % _ONE_OPTIMISED_IN == 0):
        comparison = Comparison(game, Path(folder), outcome.counts)
        parts = comparison.parts(thorough or bool(only))
        for part in [part for part in parts if not only or part.__name__ in ("load", "interpreter", *only)]:
            comparison.random.seed(number)
            try:
                part()
            except Exception as error:
                if part == comparison.load and adapter.is_too_large(error):
                    outcome.counts["games refused for a number or expression past the limits"] += 1
                    break
                said = str(error) if isinstance(error, Disagreement) else traceback.format_exc(-4)
                outcome.disagreement = f"{part.__name__}, {comparison.executor.setup}: {said}"
                break
    return outcome


class Comparison:
    def __init__(self, game, folder, counts):
        self.case, self.folder, self.counts, self.random = game, folder, counts, Random(game.number)
        self.truth = game.truths[0]
        self.executor = self.truth.executor
        rules, claims = self.executor.game.rules, self.executor.game.claims
        rulings = [name for fact in self.executor.game.facts for name, _, _ in fact.rulings]
        self.claims = [("meets" if claim.kind == "sometimes" else "violates", claim.name) for claim in claims]
        # All the goals of one moment that the game could have.
        self.goals = [*self.claims, CONSERVED]
        self.goals += [(kind, rule.name) for rule in rules for kind in ("fires", "gap")]
        self.goals += [("contradiction", name) for name in [*(rule.name for rule in rules if rule.bans), *rulings]]
        self.goals += [("meets", name) for name in [*dict(ban for rule in rules for ban in rule.bans), *rulings]]

    def parts(self, thorough):
        """Those that compile code or call Z3 take most of the time, so they take turns."""
        if self.case.number >= FIRST_SOLITAIRE:
            return [self.load, self.notation, self.solve]
        if any(truth.fires_for_ever for truth in self.case.truths):
            return [self.load, self.interpreter, self.endless_must]
        turns = [
            [self.random_play, self.explicit_search, self.check],
            [
                self.explicit_search_of_a_deal,
                self.induction,
                self.bots,
                *[self.invariants] * (thorough or self.case.number % 3 == 1),
            ],
            [self.conform, self.mutants, self.explicit_search, self.terms, self.grounding, self.forced_wins],
            [self.native_steps, self.random_play, self.bounded_search, self.rule_order],
            [self.climbing, self.liveness, self.terms, self.bounded_search, self.bots],
        ]
        taken = dict.fromkeys(chain(*turns)) if thorough else turns[self.case.number % len(turns)]
        rare = [self.check_full_deck] * (thorough or self.case.number % _ONE_FULL_DECK_IN == 0)
        return [self.load, self.interpreter, self.notation, self.examples, self.solve, *taken, *rare]

    def load(self):
        (path := self.folder / "generated.py").write_text(self.case.source)
        self.game = adapter.load(path)
        self.engines = adapter.Engines(self.game, self.executor)

    def some_deal(self):
        return self.executor.deal_from(self.random.sample(self.executor.deck, len(self.executor.deck)))

    def truth_of(self, deal):
        return Truth(self.executor, [self.executor.lay_out(deal, order_known=True)], 100 * MOST_STATES)

    def replay(self, play, goal, engine, executor=None):
        """The executor must allow the play, and see the goal at its end."""
        executor = executor or self.executor
        same(sorted(card for cards in play.deal.values() for card in cards), list(executor.deck), "a deal of", engine)
        played = executor.play(play.deal, play.moves)
        expect(played, engine, "makes an illegal move in", play)
        shown, (*earlier, last) = played
        if goal in (DEADLOCK, TRAP):
            shown = {stuck(executor, last)}
        elif goal == CYCLE:
            # The play may have come round only in the pieces that rules read, so the same lap must be legal again.
            laps = (play.moves[start:] for start in range(len(earlier)))
            shown = {CYCLE for lap in laps if executor.play(play.deal, play.moves + 3 * lap)}
            shown |= {CYCLE} if executor.setup.whole.has_duplicates else set()  # a lap may swap equal cards
        expect(goal is None or goal in shown, engine, "says that", play, "shows", goal, "but it shows", shown)
        self.counts["plays replayed"] += 1
        return last

    def interpreter(self):
        """Every step of every state of every deal, and of some states that play may never reach."""
        self.states, *_ = [self._walk(truth) for truth in self.case.truths]

    def _walk(self, truth):
        executor, engines = truth.executor, adapter.Engines(self.game, truth.executor)
        states = dict(zip(truth.firsts, map(engines.dealt, executor.deals()), strict=True))
        scattered = []
        for true in [executor.scattered(self.random) for _ in range(_SCATTERED_STATES)]:
            with suppress(TooLarge):
                executor.node(true)
                scattered.append(true)
        states |= {true: engines.state_with(executor.held(true)) for true in scattered}
        for true, state in states.items():
            same(engines.held(state), _visible(executor, true), "laying out")
        for true in (compared := dict.fromkeys([*truth.depth, *scattered])):
            node, state, where = executor.node(true), states[true], _described(executor, true)
            same(engines.verdicts(state), node.verdicts, "judging claims in", where)
            firings = engines.firings(state)
            same(set(firings), {(step.rule, step.arguments) for step in node.steps}, "listing steps in", where)
            for step in node.steps:
                after = firings[step.rule, step.arguments]
                same(engines.held(after), _visible(executor, step.after), step[:2], "in", where)
                states.setdefault(step.after, after)
            if executor.game.estimate:
                distance = executor.evaluate(true, executor.game.estimate, Player(0))
                expect(distance is None or distance == engines.distance(state, 0), "the distance differs in", where)
            for index, function in enumerate(executor.game.measures):
                value = executor.evaluate(true, function, Player(0))
                same(engines.measure(state, index, 0), value, "measuring", where)
            self.counts.update(states=1, steps=len(node.steps))
        return {true: states[true] for true in compared}

    def some_states(self, count):
        """Those with steps, and most of them scattered, since they have the most to them."""
        moving = [true for true in self.states if self.executor.node(true).steps]
        self.random.shuffle(moving)
        moving.sort(key=lambda true: true in self.truth.depth and self.random.random() < 0.8)
        # Every second one is a state with many steps, since its zones are the fullest.
        busiest = sorted(moving, key=lambda true: -len(self.executor.node(true).steps))
        return list(dict.fromkeys(chain(*zip(moving, busiest, strict=True))))[:count]

    def notation(self):
        """Whole moves from a real deal, written and read back."""
        for _ in range(2):
            deal, line = self.some_deal(), []
            true, state = self.executor.play(deal, [])[1][-1], self.engines.start(deal)
            for _ in range(8):
                same(self.engines.held(state), _visible(self.executor, true), deal, line)
                moves = self.executor.moves(true)
                texts = self.engines.legal_moves(state)
                made = {text: self.engines.apply(state, text) for text in texts}
                self._same_moves(moves, [made[text][0] for text in texts], deal, line)
                if not isinstance(true, Fault):
                    self._views(state, true)
                if not moves:
                    break
                line.append(self.random.choice(list(made)))
                exactly, seen, state = made[line[-1]]
                if not isinstance(moves[exactly].after, Fault) and not self.executor.held(true)[CHOOSING]:
                    true_seen = [self.executor.words_seen(true, moves[exactly], seat) for seat in range(len(seen))]
                    same(seen, true_seen, "seeing the last move of", deal, line)
                true = self.executor.settle(moves[exactly].after)[1]
                self.counts["moves read back"] += 1

    def _same_moves(self, moves, texts, *where):
        """With duplicates, one move stands for all that differ only in which copy they take."""
        meant, every = [moves.get(text, (text, None)) for text in texts], moves.values()
        if self.executor.setup.whole.has_duplicates and set(texts) <= set(moves):
            results = [
                {(step.rule, self.executor.up_to_copies(step.after)) for step in each} for each in (meant, every)
            ]
            same(*results, "the results of the moves after", *where)
        else:
            same(
                Counter(step[:2] for step in meant),
                Counter({step[:2] for step in every}),
                "listing moves after",
                *where,
            )

    def _views(self, state, true):
        same(state.scores, self.executor.scores(true), "scoring", _described(self.executor, true))
        for seat in range(0 if self.executor.held(true)[CHOOSING] else self.executor.setup.players):
            cards, counters = self.executor.seen_by(true, seat)
            names = sorted(self.executor.setup.whole.faces[card].name for card in cards)
            same(self.engines.seen_by(state, seat), (names, counters), "the view of", _described(self.executor, true))
            self.counts["views"] += 1

    def examples(self):
        for example in self.executor.game.examples:
            same(self.engines.is_right(example.name), self._is_right(example), "the example", example.name)
            self.counts["examples"] += 1

    def _is_right(self, example):
        executor = Executor(self.case.rules_file, replace(self.executor.setup, players=example.players))
        return executor.is_right(next(each for each in executor.game.examples if each.name == example.name))

    def terms(self):
        for true in self.some_states(4):
            self.engines.assert_terms_agree(self.states[true], ask_z3=False)
            self.counts["states in Z3's terms"] += 1

    def grounding(self):
        for true in self.some_states(1):
            try:
                self.engines.assert_terms_agree(self.states[true], ask_z3=True)
                self.counts["states put to Z3"] += 1
            except adapter.OutOfWork:
                self.counts["states put to Z3, and too hard for it"] += 1

    def conform(self):
        if not self.executor.setup.whole.has_duplicates:
            native, alone, cleared = self.engines.conform_both_ways(self.random)
            same(native, alone, "conform, with native code and without")
            self.counts["logs cleared in native code"] += cleared
            self.counts["faulty logs"] += alone.faulty

    def mutants(self):
        plays, shown = self.engines.plays_to_mutants()
        for play in plays:
            self.replay(play, None, "the search for mutants")
        self.counts["mutants, phases and endings shown"] += shown

    def native_steps(self):
        states = [self.states[true] for true in self.some_states(30) if self._comes_to_rest(true)]
        self.engines.assert_native_steps_agree(states)
        self.counts["states in native code"] += len(states)

    def _comes_to_rest(self, state):
        """Native code takes a whole move at a time, and from a scattered state that may never end."""
        state = tuple({**self.executor.held(state), KNOWN: (), SHUFFLED: True}.values())
        try:
            for step in self.executor.moves(self.executor.settle(state)[1]).values():
                self.executor.settle(step.after)
        except (FiresForEver, TooLarge):
            return False
        return True

    def random_play(self):
        style = self.random.choice(["uniform", "swarm", "greedy", "ismcts"])
        sighted, games, wins = self.engines.play_randomly(self.goals, style, self.case.number)
        for goal, play in sighted.items():
            expect(goal in self.truth.fewest, "random play sights", goal, "which cannot happen")
            self.replay(play, None, "random play")
            cuts = (self.executor.play(play.deal, play.moves[:moves]) for moves in range(len(play.moves) + 1))
            expect(any(goal in shown for shown, _ in cuts), "random play sights", goal, "in", play)
        for play in games:
            self.replay(play, None, "random play")
        winners = {seat for state in self.truth.depth for seat in self.executor.winners(state)}
        expect({seat for seat, won in enumerate(wins, 1) if won} <= winners, "random play has wins", wins)
        self.counts["runs of random play"] += 1

    def bots(self):
        for _ in range(6):
            if found := self.engines.assert_bots_are_honest(self.some_deal(), self.random):
                self.counts["plays that a bot must not tell apart"] += found[0]
                self.counts["histories that a bot imagined" if found[1] else "histories that no bot found"] += 1

    def climbing(self):
        for goal, play in self.engines.climb([*self.goals, DEADLOCK], self.case.number).items():
            self.replay(play, goal, "climbing")
        self.counts["runs of climbing"] += 1

    def explicit_search(self):
        self._search_whole(self.truth, None, shared_code=self.random.random() < 0.3)

    def explicit_search_of_a_deal(self):
        deal = self.some_deal()
        self._search_whole(self.truth_of(deal), deal)

    def _search_whole(self, truth, deal, shared_code=False):
        searched = self.engines.search_whole([*self.goals, DEADLOCK, TRAP, CYCLE], deal, shared_code=shared_code)
        same(set(searched.plays), truth.goals, "the search of", deal or "every deal")
        same(searched.winnable, truth.winnable, "looking for a win of", deal or "every deal")
        for goal, play in searched.plays.items():
            self.replay(play, goal, "explicit search")
        # The search merges states that differ only in what no rule reads, and may merge those that differ in suits.
        resting = [self.executor.held(state) for state in truth.depth if self.executor.node(state).at_rest]
        kept = [cell for cell in self.executor.cells if cell[0] in searched.keeps]
        alike = self.executor.without_suits if searched.up_to_suits else lambda cells: tuple(cells.values())
        fewest = len({alike({cell: cells[cell] for cell in kept}) for cells in resting})
        most = len({tuple(cells[cell] for cell in [*kept, KNOWN, SHUFFLED]) for cells in resting})
        expect(fewest <= searched.positions <= most, searched.positions, "positions, not", fewest, "to", most)
        self.counts["complete searches"] += 1

    def solve(self):
        """Numbered deals need more code to be compiled, so only some games have them."""
        if self.executor.setup.players == 1:
            numbers = self.random.sample(range(1, 100_000), 3) if self.random.random() < 0.3 else []
            solving = Solving(self.case, self.engines, self.executor, self.random, self.counts)
            solving.compare([*self.case.deals, *(self.some_deal() for _ in range(2))], numbers)

    def induction(self):
        goals = [*self.goals, DEADLOCK]
        proved, lemmas = self.engines.prove(goals, self.case.number)
        same(proved & self.truth.goals, set(), "induction, among the goals that can happen,")
        self.counts["proofs"] += len(proved)
        self.counts["false goals put to induction"] += len(self.truth.goals.intersection(goals))
        self._hold(lemmas, "lemmas")

    def invariants(self):
        self._hold(self.engines.invariants(self.case.number), "invariants")

    def _hold(self, lemmas, what):
        false = self.engines.false_in(lemmas)
        same(false, set(), f"the prover's {what}, among those that fail in some state,")
        self.counts[what] += len(lemmas)

    def bounded_search(self):
        """For a goal that takes some moves, if there is one."""
        near = [goal for goal in self.goals if 1 <= self.truth.fewest.get(goal, 0) <= 3]
        near += [DEADLOCK] * (DEADLOCK in self.truth.goals)
        goal = self.random.choice(near or self.goals)
        play, cleared = self.engines.search_bounded(goal, min(self.truth.fewest.get(goal, 2), 3))
        expect(not self.truth.shown_within(goal, cleared), "bounded search clears", goal, "for", cleared, "moves")
        if play:
            self.replay(play, goal, "bounded search")
        self.counts["bounded searches"] += 1
        self.counts["plays found by bounded search"] += bool(play)

    def check(self):
        truths = self.case.truths if self.case.every_setup else (self.truth,)
        properties = {name: [(kind, name)] for kind, name in [*self.claims, CONSERVED]}
        for kind in "gap", "contradiction":
            properties[f"no-{kind}"] = [goal for goal in self.goals if goal[0] == kind]
        properties |= {"no-deadlock": [DEADLOCK], "can-finish": [DEADLOCK, TRAP]}
        asked = []
        if self.random.random() < 0.2:
            asked = list(properties := properties | {"always-ends": [CYCLE, DEADLOCK, TRAP]})
        engine = self.random.choice([None, None, None, "random", "explicit", "smt"])
        results = self.engines.check(
            asked, every_setup=self.case.every_setup, engine=engine, seed=self.case.number, folder=self.folder
        )
        # `check` plays an example with the full deck, and the executor with the small one.
        examples = [] if "game.deck" in self.case.source else self.executor.game.examples
        for example in (each for each in examples if each.name in results):
            same(results[example.name].verdict != "violated", self._is_right(example), "checking", example.name)
        for name, goals in properties.items():
            happens, wanted = any(truth.goals.intersection(goals) for truth in truths), ("meets", name) in goals
            if not (result := results.get(name)):
                spoke = (truth.executor.node(state).verdicts.get(name) for truth in truths for state in truth.depth)
                expect(set(spoke) == {None} and (goals[0] in self.claims), "check leaves out", name)
                continue
            said = f"check calls {name} {result.verdict} ({result.scope}),"
            if result.verdict in ("tested", "unknown"):
                expect(engine in ("random", "smt") or result.cut_short, said, "though the deck can be searched")
            else:
                expect((result.verdict == "violated") == (happens != wanted), said, "which is wrong")
            expect(bool(result.play) == happens or result.verdict in ("tested", "unknown"), said, "with no witness")
            if result.play:
                self._witness(result, goals, truths, said)
            self.counts[f"verdicts: {result.verdict}"] += 1

    def forced_wins(self):
        executor, truth = self.executor, self.truth
        if executor.setup.players == 1:
            return
        with suppress(TooLarge):
            for seat, answers in enumerate(zip(*self.engines.can_force_a_win(), strict=True)):
                for seeing_all, answer in enumerate(answers):
                    true = strategies.can_force_a_win(executor, truth.firsts, seat, seeing_all=seeing_all)
                    expect(answer in (None, true), "explore says", answer, "of seat", seat, "seeing all:", seeing_all)
                    self.counts["forced wins decided"] += answer is not None
            deal = self.some_deal()
            plays = {seat: self.engines.forced_win(deal, seat) for seat in range(executor.setup.players)}
            for seat in {seat for seat in plays if plays[seat]} | {self.engines.wins_by_a_plan(deal, 0)} - {None}:
                alike = strategies.deals_alike(truth, executor.lay_out(deal, order_known=False), seat)
                expect(
                    strategies.can_force_a_win(executor, alike, seat, seeing_all=False), "a false strategy", deal, seat
                )
                if plays[seat]:
                    expect(seat + 1 in executor.winners(self.replay(plays[seat], None, "a strategy")), "it is not won")
                self.counts["winning strategies"] += 1

    def rule_order(self):
        """Where cards are drawn, the executor compares all luck at once, so it can tell only that nothing differs."""
        executor, differing, draws = (
            self.executor,
            set(),
            "stock" in self.case.source or "deal_again" in self.case.source,
        )
        with suppress(TooLarge, FiresForEver):
            for true in self.truth.depth:
                for name, one, other in strategies.unordered_pairs(executor, true):
                    matters = self.engines.order_matters(self.states[true], name)
                    ends = [
                        {each if each[0] != "position" else "goes on" for each in results} for results in (one, other)
                    ]
                    expect(draws or matters or ends[0] == ends[1], "the order of", name, "is missed")
                    expect(draws or one != other or not matters, "the order of", name, "changes nothing")
                    differing |= {name} if matters else set()
                    self.counts["pairs of rules due together"] += 1
            for name, play in self.engines.plays_where_order_matters(self.case.number).items():
                if play and "simultaneous" not in self.case.source and "stock.deal" not in self.case.source:
                    expect(draws or name in differing, "random play says that the order of", name, "matters")
                    self.replay(play, None, "random play")
                self.counts["orders found by random play" if play else "false alarms of rule order"] += 1

    def liveness(self):
        ((name, *claim),) = self.executor.game.eventualities
        options = {"every_setup": False, "seed": self.case.number, "folder": self.folder}
        result = self.engines.check([name], engine=self.random.choice([None, "explicit"]), **options)[name]
        is_refuted = strategies.is_refuted(self.truth, *claim)
        same(result.verdict, "violated" if is_refuted else "exhaustive", "the verdict on", name, result.scope)
        if is_refuted:
            same(result.rejection, None, "verify")
            self.replay(result.play, None, "check")
        self.counts["claims about what must come about"] += 1

    def check_full_deck(self):
        """The truth is out of reach there, but `check` must not fail, and `verify` must accept its witnesses."""
        try:
            results = self.engines.check_full_deck(self.folder)
        except adapter.Refusal as error:
            expect("for ever" in str(error), "check refuses the full deck:", error)
            return
        same({name: result.rejection for name, result in results.items() if result.rejection}, {}, "verify")
        self.counts["checks of the full deck"] += 1

    def endless_must(self):
        try:
            self.engines.check([], every_setup=True, engine=None, seed=self.case.number, folder=self.folder)
        except adapter.Refusal as error:
            expect("for ever" in str(error), "check refuses the game:", error)
            self.counts["games refused for a must that fires for ever"] += 1
        else:
            raise Disagreement("check accepts a game in which a must fires for ever")

    def _witness(self, result, goals, truths, said):
        play = result.play
        expect(result.goal in goals, said, "with a witness of", result.goal)
        expect(result.rejection is None, said, "and verify rejects its witness:", result.rejection)
        setup = replace(self.executor.setup, players=play.players, size=play.size)
        (truth,) = [truth for truth in truths if truth.executor.setup == setup]
        self.replay(play, result.goal, "check", truth.executor)
        self.counts["witnesses verified"] += 1
        if result.fewest:
            expect(not truth.shown_within(result.goal, len(play.moves) - 1), said, "but a shorter play shows it")
            self.counts["claims of the fewest moves"] += 1


def _visible(executor, state):
    if isinstance(state, Fault):
        return state
    return {cell: value for cell, value in executor.held(state).items() if cell not in UNSEEN_CELLS}


def _described(executor, state):
    return {cell: value for cell, value in executor.held(state).items() if value not in ((), None)}
