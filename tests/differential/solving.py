"""Holds the search for a win to the truth about a one-player game.

Generated pruning is mostly false. So it may cost a win, but only one that its declared meaning takes away.
"""

import re
from contextlib import suppress

from . import adapter
from .concrete import KNOWN
from .declarations import SHUFFLES, TooLarge
from .executor import Executor, Fault, FiresForEver
from .expectations import Disagreement, expect, same
from .plays import Plays

_MOST_POSITIONS = 300


class Solving:
    def __init__(self, case, engines, executor, random, counts):
        self.case, self.engines, self.executor, self.random, self.counts = case, engines, executor, random, counts
        self.pruning = executor.game.pruning

    def compare(self, deals, numbers):
        """Each deal and a position that follows it, and then each numbered deal."""
        try:
            for deal in deals:
                with suppress(TooLarge, FiresForEver):
                    self._deal(deal)
            if numbers:
                self._numbered(numbers)
                self._won_games()
        except adapter.Refusal as error:
            game = self.executor.game
            lucky = any(rule.kind == "chance" for rule in game.rules) or re.search(SHUFFLES, self.case.source)
            # A relaxed move can lead to a position that no real one does.
            endless = self.pruning.relaxed_moves and "for ever" in str(error)
            expect(endless or (lucky and "luck" in str(error)), "solve refuses:", error)
            self.counts["solitaires refused for their luck, or for an endless must"] += 1

    def _plays(self, state, executor=None):
        return Plays(executor or self.executor, state, _MOST_POSITIONS)

    def _deal(self, deal):
        self.engines.assert_solvable()
        plays, state = self._plays(self.executor.lay_out(deal, order_known=True)), self.engines.start(deal)
        self._position(plays, state, deal if self.engines.shows_its_size(deal) else None, [deal])
        true, line = plays.first, []
        for _ in range(self.random.randint(1, 6)):
            if texts := self.engines.legal_moves(state):
                exactly, _, after = self.engines.apply(state, self.random.choice(texts))
                later = self.executor.settle(self.executor.moves(true)[exactly].after)[1]
                if later in plays.unfinished or self.random.random() < 0.1:
                    state, true, line = after, later, [*line, exactly]
        if line and not isinstance(true, Fault):
            self._position(self._plays(true), state, None, [deal, "after", line])
            self.counts["positions solved in mid-game"] += 1

    def _position(self, plays, state, deal, where):
        if plays.unfinished:
            with adapter.cramped(room := self.random.choice(["usual", "little"])):
                unpruned = self.engines.search_unpruned(state)
            same(unpruned.fewest_to_win, plays.fewest_to_win, "A* from", *where, "with", room, "room")
            self._count(plays, unpruned, ["searching", *where, "with", room, "room gives", unpruned])
        has_score = self.executor.game.scores or self.executor.game.cards_placed
        for goal in ["win", *["moves"] * bool(plays.wins), *["score"] * bool(has_score)]:
            room = self.random.choice(list(adapter.ROOMS))
            with adapter.cramped(room):
                answer = self.engines.solve(state, deal, goal)
            said = ["solving", *where, "for", goal, "with", room, "room gives", answer]
            expect(not answer.is_cut_short or room == "hardly any", *said)
            self._verdict(plays, answer.verdict, answer.assumes, answer.is_cut_short, said)
            played = self.executor.play_from(plays.first, answer.line) if plays.positions else (None, [plays.first])
            expect(played, *said, "which is illegal")
            # The best of a declared score may be that of a loss.
            is_won, may_lose = played[1][-1] in plays.wins, goal == "score" and self.executor.game.scores
            expect(is_won or may_lose or answer.verdict != "winnable", *said, "but its line does not win")
            expect(not is_won or answer.verdict == "winnable", *said, "but its line wins")
            if goal == "moves" and answer.verdict == "winnable":
                self._fewest(plays, answer, played[1], said)
            if goal == "score" and plays.positions:
                self._score(plays, answer, played[1][-1], room, said)
            if goal == "win" and answer.states and not (self.pruning.claims or answer.is_cut_short):
                same(answer.states, unpruned.states, *said, "and counting its states")
            self.counts[f"deals solved: {answer.verdict}"] += 1

    def _verdict(self, plays, verdict, assumes, is_cut_short, said):
        claims = self.pruning.claims
        expect(set(assumes) <= set(claims), *said, "but the claims are", claims)
        expect(plays.wins or verdict != "winnable", *said, "but there is no win")
        if verdict == "winnable" or is_cut_short:
            return
        expect(verdict == "unwinnable" or plays.is_faulty, *said, "but play meets no fault")
        # An unknown verdict does not say what it leans on.
        kinds = {claims[name] for name in (assumes if verdict == "unwinnable" else claims)}
        if not kinds:
            same(verdict, "winnable" if plays.wins else "unknown" if plays.is_faulty else "unwinnable", *said)
        elif verdict == "unwinnable" and "relaxed" in kinds:
            with suppress(TooLarge, FiresForEver):
                easier = self._plays(plays.first, Executor(self.case.rules_file, self.executor.setup, relaxed=True))
                expect(not (easier.wins or easier.is_faulty), *said, "but the relaxed game has a win or a fault")
                self.counts["losses by a relaxed game"] += 1
        elif "key" not in kinds:
            expect(not plays.wins_when_pruned(), *said, "but the pruning leaves a win")
            self.counts["losses by pruning"] += 1
            self.counts["losses by pruning that is false"] += bool(plays.wins)

    def _fewest(self, plays, answer, states, said):
        actions = [self.executor.moves(state)[text][:2] for state, text in zip(states, answer.line, strict=False)]
        costs = {move.action: move.cost for state in states for move in plays.moves[state]}
        same(answer.moves, sum(map(costs.get, actions)), *said, "and counting its moves")
        expect(answer.bound <= plays.fewest_to_win, *said, "but a win takes", plays.fewest_to_win)
        expect(answer.optimal, *said, "which is not proved")
        same(answer.moves, plays.fewest_to_win, *said, "and its length")
        self.counts["shortest wins"] += 1

    def _score(self, plays, answer, last, room, said):
        executor, placed = self.executor, self.executor.game.cards_placed
        expect(answer.optimal or room == "hardly any", *said, "which is not proved")
        expect(not isinstance(last, Fault), *said, "which ends in a fault")
        if executor.game.scores:
            scores = [executor.scores(state)[0] for state in plays.endings]
            score = executor.scores(last)[0]
            expect(last in plays.endings or not (scores and answer.optimal), *said, "which does not end the game")
        else:
            # Of a zone that is to be emptied, the cards count that have left it since the deal.
            dealt = sum(count for zone, _, count in executor.game.shares if zone is executor.game.zones[0])
            base = 0 if "return home" in self.case.source else dealt
            scores = [base + executor.evaluate(state, placed) for state in plays.positions]
            score = base + executor.evaluate(last, placed)
            scores = [score] if last in plays.wins else scores
        same(answer.score, score, *said, "and scoring its line")
        if answer.optimal and scores:
            same((answer.score, answer.bound), (max(scores),) * 2, *said, "as the best score")
            self.counts["best scores"] += 1

    def _count(self, plays, unpruned, said):
        """The search merges positions that differ in what no rule reads, and may merge those that are alike."""
        executor, keeps, by_rank = self.executor, unpruned.keeps, unpruned.by_rank
        kept = [cell for cell in executor.cells if cell[0] in keeps]
        zones = {zone.label: zone for zone in executor.game.zones}
        unordered = {name for name, zone in zones.items() if getattr(zone, "interchangeable", False)}

        def alike(cells):
            parts = {}
            for name, index in kept:
                held, zone = cells[name, index], zones.get(name)
                held = tuple(card // 4 for card in held) if by_rank and zone and zone.kind == "slot" else held
                parts.setdefault(name, []).append(held)
            return tuple(tuple(sorted(each) if name in unordered else each) for name, each in parts.items())

        unfinished = [executor.held(each) for each in plays.unfinished]
        fewest = len(set(map(alike, unfinished)))
        most = len({tuple(cells[cell] for cell in [*kept, KNOWN]) for cells in unfinished})
        expect(fewest <= unpruned.states <= most, *said, "but it has", fewest, "to", most, "states")
        self.counts.update({"counts of states": 1, "counts of states that are exact": fewest == most})

    def _numbered(self, numbers):
        with adapter.cramped(room := self.random.choice(["usual", "little"])):
            solver = self.engines.numbered_solver()
            for number in numbers:
                order, deal = self.engines.numbered(number)
                same(deal, self.executor.deal_from(order), "dealing", order)
                with suppress(TooLarge, FiresForEver):
                    plays = self._plays(self.executor.lay_out(deal, order_known=True))
                    verdict, assumes, line = solver(number)
                    said = ["deal", number, deal, "with", room, "room is", verdict, assumes]
                    self._verdict_of_a_census(plays, verdict, assumes, said)
                    if verdict == "winnable":
                        played = self.executor.play(deal, line)
                        expect(played and played[1][-1] in plays.wins, *said, "but", line, "does not win")
                    self.counts["numbered deals"] += 1

    def _won_games(self):
        for play in self.engines.won_games():
            with suppress(TooLarge, FiresForEver):
                wins = self._plays(self.executor.lay_out(play.deal, order_known=True)).wins
                played = self.executor.play(play.deal, play.moves)
                expect(played and played[1][-1] in wins, play, "is given as a test case, but does not win")
                self.counts["won games for test cases"] += 1

    def _verdict_of_a_census(self, plays, verdict, assumes, said):
        """It names all the declarations, whichever has decided the deal."""
        relaxed = [name for name in assumes if self.pruning.claims.get(name) == "relaxed"]
        try:
            self._verdict(plays, verdict, [name for name in assumes if name not in relaxed], False, said)
        except Disagreement:
            if not relaxed or verdict != "unwinnable":
                raise
            self._verdict(plays, verdict, relaxed, False, said)
