"""The kind of deal that `find` looks for and `construct` makes."""

from dataclasses import dataclass, field

from ...models.errors import InputError
from ...models.numbering import check_size
from .rules import Rules


@dataclass(frozen=True)
class DealFilter:
    """A full-deck deal of some `par`, or an `unwinnable` one, or else any winnable one."""

    size: int
    par: int | None = None
    unwinnable: bool = False
    rules: Rules = field(default_factory=Rules)

    def __post_init__(self) -> None:
        check_size(self.size)
        if self.par is not None and self.unwinnable:
            raise InputError("an unwinnable deal has no par; ask for one or the other")
        if self.par is not None and not self._least_par <= self.par < self.losing_draws:
            opening = "the first monster takes a draw, and " * self._least_par
            raise InputError(
                f"no deal of size {self.size} has par {self.par}: "
                f"{opening}the stock of {self.stock_size} allows at most {self.losing_draws - 1}"
            )

    @property
    def stock_size(self) -> int:
        return 52 - 2 * self.size

    @property
    def losing_draws(self) -> int:
        return self.rules.losing_draws(self.stock_size)

    @property
    def _least_par(self) -> int:
        return int(self.rules.settle == "draw-first")

    @property
    def fewest(self) -> int:
        """The lowest par that will do. As in the solver, `losing_draws` stands for no win."""
        return self.losing_draws if self.unwinnable else self.par or 0

    @property
    def most(self) -> int:
        return self.losing_draws if self.unwinnable else self.losing_draws - 1 if self.par is None else self.par

    def __str__(self) -> str:
        kind = "winnable deal" if self.par is None else f"deal of par {self.par}"
        return f"{'unwinnable deal' if self.unwinnable else kind} at size {self.size}"
