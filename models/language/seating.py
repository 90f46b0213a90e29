"""The part of `Game` that is about its players: their seats and teams, whose turn it is, and who wins."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ..deck import Face
from ..ir import build as b
from ..ir import nodes as n
from .dealer import Dealer
from .declaring import counts
from .players import Player, Players, player
from .tracing import current, mistake
from .values import Condition, Number, Value, truth


class Seating(Dealer):
    def __init__(
        self, players: int | Iterable[int], deck: Iterable[Face] | None, teams: Iterable[Iterable[int]]
    ) -> None:
        super().__init__(players, deck)
        self.everyone = Players(self.players)
        listed = list(teams) if isinstance(teams, Iterable) else [teams]
        self._teams = tuple(
            tuple(seat - 1 for seat in counts("a team's seats", team, max(self.players))) for team in listed
        )
        if listed and sorted(seat for team in self._teams for seat in team) != list(range(max(self.players))):
            raise mistake("each seat is in one team, as in teams=[(1, 3), (2, 4)]")

    @property
    def opponents(self) -> Players:
        """The players other than the current one, less their team."""
        if self._teams:
            return self.everyone.where(lambda other: self._team_number(other) != self._team_number(self.turn))
        return self.everyone.where(lambda other: other != self.turn)

    def player(self, seat: int) -> Player:
        """The player in that seat; player 1 has the first turn."""
        return Player(n.Const(counts("a seat", seat, min(self.players))[0] - 1))

    def _team_number(self, who: Player) -> Number:
        if not self._teams:
            raise mistake("the game has no teams; declare them with Game(..., teams=[(1, 3), (2, 4)])")
        by_seat = sorted((seat, number) for number, team in enumerate(self._teams) for seat in team)
        node, present = player(who)._read()
        return Number(b.lookup((number for _, number in by_seat), node), present)

    def team_of(self, who: Player) -> Players:
        """That player and their partners."""
        self._team_number(who)
        return self.everyone.where(lambda other: self._team_number(other) == self._team_number(who))

    def partner_of(self, who: Player) -> Player:
        """Missing unless their team has exactly one other player."""
        return self.team_of(who).the(lambda other: other != who)

    @property
    def over(self) -> Condition:
        """For claims: whether the game has ended."""
        return self._over & True

    def won(self, who: Player) -> Condition:
        """For claims: whether the game has ended, and that player has won."""
        return self._won[who] & True

    def end_turn(self) -> None:
        """The turn passes to the next player."""
        self.turn.set(self.turn.next)

    def _test_for(self, who: object, what: str) -> Callable[[Player], Condition]:
        if isinstance(who, Players):
            return who.has
        if callable(who) and not isinstance(who, Value):
            return who
        current().insist(player(who)._read()[1], f"the rule has no single {what}")
        return lambda each: each == player(who)

    def win(self, who: Player | Players | Callable[[Player], Condition] | None = None) -> None:
        """Ends the game. The winner is the current player, or `who`, or everyone who passes that test."""
        current()
        if who is None or isinstance(who, Player):
            winner = self.turn if who is None else who
            current().insist(winner._read()[1], "the rule has no single winner")
            self._won[winner].set()
        else:
            self._won.set_for(self._test_for(who, "winner"))
        self.tie()

    def lose(self, who: Player | Players | Callable[[Player], Condition] | None = None) -> None:
        """Ends the game. Everyone wins but `who`; with no `who`, everyone loses."""
        current()
        if who is not None:
            loses = self._test_for(who, "loser")
            self._won.set_for(lambda each: Condition(b.negate(truth(loses(each)))))
        self.tie()

    def tie(self) -> None:
        """Ends the game with no winner."""
        self._over.set()
        current().emit(n.Finish())
