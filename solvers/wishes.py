"""The kind of deal that `find` looks for and `construct` makes."""

from dataclasses import dataclass

from ..models.errors import InputError
from ..models.numbering import check_size


@dataclass(frozen=True)
class Wish:
    """A full-deck deal of some `par`, or an `unwinnable` one, or else any winnable one."""

    size: int
    par: int | None = None
    unwinnable: bool = False

    def __post_init__(self) -> None:
        check_size(self.size)
        if self.par is not None and self.unwinnable:
            raise InputError("an unwinnable deal has no par; ask for one or the other")
        if self.par is not None and not 1 <= self.par < self.stock_size:
            raise InputError(
                f"no deal of size {self.size} has par {self.par}: the first monster takes a draw, "
                f"and the stock of {self.stock_size} allows at most {self.stock_size - 1}"
            )

    @property
    def stock_size(self) -> int:
        return 52 - 2 * self.size

    @property
    def fewest(self) -> int:
        """The lowest par that will do. As in the solver, the stock's size stands for no win."""
        return self.stock_size if self.unwinnable else self.par or 1

    @property
    def most(self) -> int:
        return self.stock_size if self.unwinnable else self.par or self.stock_size - 1

    def __str__(self) -> str:
        kind = "unwinnable deal" if self.unwinnable else f"deal of par {self.par}" if self.par else "winnable deal"
        return f"{kind} at size {self.size}"
