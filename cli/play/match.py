"""One game being played by people and bots: its steps so far, undo and hints."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from ...models import Deal, Move, State, Step, mover
from ...models.interpreter.picks import Draft, drafts, next_picks
from ...models.interpreter.steps import settled, step_by
from ...solvers import SolitaireHint, hint
from ...solvers.bots.lineup import BOTS, Lineup
from ...solvers.bots.minds import BotGame
from ...solvers.bots.players import Bot
from ...solvers.budget import Budget
from ...solvers.solitaire.hints import is_open

PERSON = "you"
SEATS = (PERSON, *BOTS)
_HINT_SECONDS, _HINT_SIMULATIONS = 5, 3000


@dataclass
class Match:
    """`first` is the cards as dealt, if there is a `deal`, or else a position. The `seed` fixes luck and the bots."""

    first: State
    deal: Deal | None
    lineup: Lineup
    seed: int
    steps: list[Step] = field(default_factory=list)
    _bots: dict[int, tuple[Bot, int]] = field(default_factory=dict)  # by seat, with the steps that it has watched
    _plan: dict[State, Move] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.start = settled(self.first)

    @property
    def state(self) -> State:
        return self.before(len(self.steps))

    def before(self, index: int) -> State:
        return self.steps[index - 1].state if index else self.start

    @property
    def has_ended(self) -> bool:
        """It is over, has stopped at a fault, or has no legal move."""
        return not drafts(self.state)

    @property
    def people(self) -> list[int]:
        return [seat for seat, who in enumerate(self.lineup.bots, 1) if who == PERSON]

    @property
    def awaits_person(self) -> bool:
        return mover(self.state) in self.people and not self.has_ended

    def prepare(self, on_compile: Callable[[], None]) -> None:
        """Any compiling is done now, while it can still be announced."""
        if is_open(self.state):
            hint(self.state, seconds=0.01, on_compile=on_compile)
        if not is_open(self.state) or len(self.people) < len(self.lineup.bots):
            BotGame(self.first.variant, Budget(on_compile=on_compile))

    @property
    def luck(self) -> Random:
        """The same at the same point of a game, so that taking a move back does not draw another card."""
        return Random(f"{self.seed} {len(self.steps)}")

    def make(self, draft: Draft) -> None:
        self.steps.append(step_by(draft.rule, draft.args, self.state))

    def play_on(self) -> None:
        """One move, by luck or by a bot."""
        if (seat := mover(self.state)) is not None:
            self.steps.append(self._bot(seat, self.lineup.bots[seat - 1], self.lineup.simulations).move(self.state))
            return
        luck = self.luck
        draft = luck.choice(drafts(self.state))
        while draft.param:
            draft = draft.after(luck.choice(next_picks(draft, self.state)))
        self.make(draft)

    def _bot(self, seat: int, kind: str, simulations: int) -> Bot:
        bot, watched = self._bots.get(seat) or (
            Bot(kind, self.first, seat, Budget(), simulations=simulations, seed=self.seed, is_deal=bool(self.deal)),
            0,
        )
        for step in self.steps[watched:]:
            bot.watch(step.firings)
        self._bots[seat] = bot, len(self.steps)
        return bot

    def undo(self) -> Step | None:
        """Takes back a person's last move, and all that followed it."""
        for index in reversed(range(len(self.steps))):
            if mover(self.before(index)) in self.people:
                undone = self.steps[index]
                del self.steps[index:]
                self._bots.clear()
                return undone
        return None

    def hint(self) -> tuple[Move | None, str]:
        """A move for the person whose turn it is, and a few words on it. A win that was found is kept to."""
        state = self.state
        if is_open(state) and state not in self._plan:
            found = hint(state, seconds=_HINT_SECONDS)
            assert isinstance(found, SolitaireHint)
            if played := found.solution.replay:
                states = [played.start, *(step.state for step in played.steps)]
                self._plan = {before: step.move for before, step in zip(states, played.steps, strict=False)}
            elif found.solution.verdict == "unwinnable":
                return None, "No win is left. Press u to take moves back."
        if state in self._plan:
            return self._plan[state], "It leads to a win."
        simulations = max(self.lineup.simulations, _HINT_SIMULATIONS)
        return self._bot(state.player, "ismcts", simulations).move(state).move, "It did best in imagined games."
